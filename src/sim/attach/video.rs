//! The screen on a v4l2loopback device, as a USB grabber would deliver it.

use std::borrow::Cow;
use std::error::Error;
use std::path::Path;
use std::time::Duration;

use image::{Rgb, RgbImage, imageops};
use vision::frame::Frame;
use vision::picture;
use yuv::{YuvChromaSubsampling, YuvConversionMode, YuvPlanarImageMut, YuvRange, YuvStandardMatrix};

use crate::config::{PixelFormat, Rotation, Size};
use crate::device::display::v4l2::{FORMATS, Node, Queue};
use crate::device::display::{Display, viewport};
use crate::device::{DeviceError, explain_opening};
use crate::sim::Simulator;
use crate::util::clock::{Timestamp, sleep_until};
use crate::util::sync::Worker;

pub struct Output {
    pub format: PixelFormat,
    pub fps: u32,
    pub pad: Option<Size>,
    pub rotation: Rotation,
}

impl Output {
    pub fn attach(self, cockpit: Simulator, device: &Path, log_line: fn(String)) -> Result<Worker, DeviceError> {
        let name = device.display().to_string();
        let unavailable = |problem: String| DeviceError::unavailable(&name, problem);
        let node = Node::open(device).map_err(|error| unavailable(explain_opening(&error, "video")))?;
        let (width, height) = self.compose(&cockpit.history().latest().frame).dimensions();
        let fourcc = FORMATS.iter().find(|entry| entry.1 == self.format).map_or([0; 4], |entry| entry.0);
        let layout = node.set_layout(Queue::Output, fourcc, width, height);
        if !layout.is_ok_and(|layout| (layout.fourcc, layout.width, layout.height) == (fourcc, width, height)) {
            return Err(unavailable(
                "it does not take this format; use a v4l2loopback device that nothing else has open".into(),
            ));
        }
        let (period, mut shown, mut bytes) = (Duration::from_secs(1) / self.fps, None::<Frame>, Vec::new());
        let mut write = move || {
            let frame = cockpit.history().latest().frame;
            if !shown.replace(frame.clone()).is_some_and(|shown| shown.is(&frame)) {
                bytes = encode(&self.compose(&frame), self.format)?;
            }
            Ok::<_, Box<dyn Error>>(rustix::io::write(node.fd(), &bytes)?)
        };
        // The device is a grabber only from its first frame on.
        write().map_err(|error| unavailable(error.to_string()))?;
        let thread = Worker::spawn("video", move |stop| {
            while !stop.is_raised() {
                let began = Timestamp::now();
                if let Err(error) = write() {
                    return log_line(format!("cannot write a frame: {error}"));
                }
                sleep_until(began + period);
            }
        });
        thread.map_err(|error| unavailable(error.to_string()))
    }

    fn compose(&self, frame: &Frame) -> RgbImage {
        let back = Rotation::try_from((360 - self.rotation as u16) % 360).unwrap_or_default();
        let panel = viewport::turn(Cow::Owned(frame.picture()), back).into_owned();
        let (width, height) = self.pad.map_or(panel.dimensions(), |size| (size.width & !1, size.height & !1));
        if !frame.has_signal() {
            let bars = [7, 6, 3, 2, 5, 4, 1, 0]
                .map(|lit| Rgb([4, 2, 1].map(|channel| if lit & channel != 0 { 191 } else { 0 })));
            return RgbImage::from_fn(width, height, |x, _| bars[(8 * x / width) as usize]);
        }
        if panel.dimensions() == (width, height) {
            return panel;
        }
        let (mut padded, margin) =
            (RgbImage::new(width, height), |outer: u32, inner: u32| (i64::from(outer) - i64::from(inner)) / 2);
        imageops::replace(&mut padded, &panel, margin(width, panel.width()), margin(height, panel.height()));
        padded
    }
}

fn encode(picture: &RgbImage, format: PixelFormat) -> Result<Vec<u8>, Box<dyn Error>> {
    type Convert<R, M, C, O> = fn(&mut YuvPlanarImageMut<u8>, &[u8], u32, R, M, C) -> O;
    let (sampling, convert): (_, Convert<_, _, _, _>) = match format {
        PixelFormat::Mjpeg => return Ok(picture::jpeg(picture, 85)?),
        PixelFormat::Rgb => return Ok(picture.to_vec()),
        PixelFormat::Bgr => return Ok(picture.pixels().flat_map(|Rgb([r, g, b])| [*b, *g, *r]).collect()),
        PixelFormat::Bgrx => return Ok(picture.pixels().flat_map(|Rgb([r, g, b])| [*b, *g, *r, 255]).collect()),
        PixelFormat::Nv12 => (YuvChromaSubsampling::Yuv420, yuv::rgb_to_yuv420),
        PixelFormat::Nv24 => (YuvChromaSubsampling::Yuv444, yuv::rgb_to_yuv444),
        PixelFormat::Yuyv | PixelFormat::Uyvy | PixelFormat::Nv16 => (YuvChromaSubsampling::Yuv422, yuv::rgb_to_yuv422),
    };
    let mut planes = YuvPlanarImageMut::alloc(picture.width(), picture.height(), sampling);
    convert(
        &mut planes,
        picture,
        3 * picture.width(),
        YuvRange::Limited,
        YuvStandardMatrix::Bt601,
        YuvConversionMode::Balanced,
    )?;
    let (luma, chroma) = (planes.y_plane.borrow(), planes.u_plane.borrow().iter().zip(planes.v_plane.borrow()));
    let pairs = luma.chunks_exact(2).zip(chroma.clone());
    Ok(match format {
        PixelFormat::Yuyv => pairs.flat_map(|(y, (u, v))| [y[0], *u, y[1], *v]).collect(),
        PixelFormat::Uyvy => pairs.flat_map(|(y, (u, v))| [*u, y[0], *v, y[1]]).collect(),
        _ => luma.iter().copied().chain(chroma.flat_map(|(u, v)| [*u, *v])).collect(),
    })
}
