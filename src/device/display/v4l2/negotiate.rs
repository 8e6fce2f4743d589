//! Bringing a grabber into a state in which it can stream: EDID, timings, then format.

use std::io;

use super::pixels::{Decoder, FORMATS};
use super::sys::{Node, Queue};
use crate::config::CaptureConfig;
use crate::device::explain_opening;

/// Width, height and frames a second.
pub type Mode = (u32, u32, u32);

/// Why no frames come.
pub enum CaptureError {
    /// The grabber is well, and its source is not.
    NoSignal(&'static str),
    Grabber(String),
}

impl CaptureError {
    pub fn during(action: &'static str) -> impl Fn(io::Error) -> Self {
        move |error| match error.raw_os_error() {
            Some(libc::ENODEV | libc::ENXIO) => Self::Grabber("it was unplugged".into()),
            Some(libc::EBUSY) => Self::Grabber(explain_opening(&error, "video")),
            Some(libc::EPIPE) => Self::Grabber(format!("cannot {action}; set its links and formats with media-ctl")),
            _ => Self::Grabber(format!("cannot {action}: {error}")),
        }
    }
}

pub struct Grabber {
    pub node: Node,
    pub queue: Queue,
    pub card: String,
    subdevice: Option<Node>,
}

impl Grabber {
    pub fn open(config: &CaptureConfig) -> Result<Self, CaptureError> {
        let open = |path: &std::path::PathBuf| {
            Node::open(path).map_err(|error| CaptureError::Grabber(explain_opening(&error, "video")))
        };
        let node = open(&config.device)?;
        let identity =
            node.identity().map_err(CaptureError::during("ask it what it is, as a video device would tell"))?;
        let queue = identity.queue.ok_or_else(|| {
            CaptureError::Grabber("it captures no video; a USB grabber has two nodes, so try its `video-index0`".into())
        })?;
        let grabber =
            Self { node, queue, card: identity.card, subdevice: config.subdevice.as_ref().map(open).transpose()? };
        // Only bridges have such events.
        let _ = grabber.receiver().subscribe_to_source_changes();
        Ok(grabber)
    }

    /// The node that faces the HDMI source.
    pub fn receiver(&self) -> &Node {
        self.subdevice.as_ref().unwrap_or(&self.node)
    }

    /// Takes over the source's timings. A USB grabber does not know them.
    pub fn follow_source(&self) -> Result<Option<Mode>, CaptureError> {
        if !self.receiver().knows_timings() {
            return Ok(None);
        }
        let timings = match self.receiver().query_timings() {
            Ok(timings) => timings,
            Err(error) => {
                return match error.raw_os_error() {
                    Some(libc::ENOLINK) => {
                        Err(CaptureError::NoSignal("check the device's power, the HDMI cable and `edid`"))
                    }
                    Some(libc::ENOLCK) => Err(CaptureError::NoSignal("the signal is unstable; check the HDMI cable")),
                    Some(libc::ERANGE) => {
                        Err(CaptureError::NoSignal("the source's mode is beyond it; offer another with `edid`"))
                    }
                    _ => Err(CaptureError::during("query the timings")(error)),
                };
            }
        };
        self.receiver().set_timings(timings).map_err(CaptureError::during("set the source's timings"))?;
        Ok(Some(timings.mode()))
    }

    /// The first format that reaches the wanted size and rate, or else the one that comes closest.
    pub fn choose_format(
        &self,
        config: &CaptureConfig,
        source: Option<Mode>,
    ) -> Result<(Decoder, Option<f64>), CaptureError> {
        let current = self.node.layout(self.queue).map_err(CaptureError::during("read its format"))?;
        let size = config.size.map(|size| (size.width, size.height));
        let (width, height) = size.or(source.map(|mode| (mode.0, mode.1))).unwrap_or((current.width, current.height));
        let offered = self.node.formats(self.queue);
        let set = |fourcc: [u8; 4]| {
            let layout = match self.node.set_layout(self.queue, fourcc, width, height) {
                // Some receivers have the format that the source chose, and refuse to be asked.
                Err(error) if fourcc == current.fourcc && error.raw_os_error() != Some(libc::EBUSY) => current.clone(),
                layout => layout?,
            };
            let decoder =
                Some(layout).filter(|layout| layout.fourcc == fourcc).and_then(|layout| Decoder::new(layout, config));
            let rate = source.map_or_else(|| self.node.set_rate(self.queue, config.fps), |mode| Some(mode.2.into()));
            io::Result::Ok(
                decoder.filter(|decoder| size.is_none_or(|size| size == decoder.size())).map(|found| (found, rate)),
            )
        };
        let mut best: Option<([u8; 4], (bool, f64))> = None;
        for (fourcc, format) in FORMATS {
            if !offered.contains(&fourcc) || config.format.is_some_and(|wanted| wanted != format) {
                continue;
            }
            match set(fourcc) {
                Ok(Some((decoder, rate))) => {
                    let score = (decoder.size() == (width, height), rate.unwrap_or(f64::MAX));
                    if score >= (true, f64::from(config.fps) - 1.0) {
                        return Ok((decoder, rate));
                    }
                    best = best.filter(|(_, other)| *other >= score).or(Some((fourcc, score)));
                }
                Err(error) if error.raw_os_error() != Some(libc::EINVAL) => {
                    return Err(CaptureError::during("set its format")(error));
                }
                _ => {}
            }
        }
        let chosen = best.map(|(fourcc, _)| set(fourcc)).transpose().map_err(CaptureError::during("set its format"))?;
        chosen.flatten().ok_or_else(|| {
            let names: Vec<_> = offered.iter().take(24).map(|fourcc| String::from_utf8_lossy(fourcc)).collect();
            CaptureError::Grabber(format!(
                "it has no usable format at {width}x{height}; it offers {}, so check `format` and `size`",
                names.join(", ")
            ))
        })
    }
}
