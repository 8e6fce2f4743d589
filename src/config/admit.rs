//! What the bench file lets a step do on a bus. `check` and the bench's gate both ask here.

use std::path::Path;
use std::time::Duration;

use super::{Bus, BusActionError, Catalog, EcuRef, MessageRef, SignalRef};
use crate::dbc::{BusEvent, CanFrame, Origin, Protection, candump};
use crate::step::{BusAction, BusFault, BytePattern, Injection, Running, Scalar};
use crate::util::files::{self, MIB};

const MAX_LOG_BYTES: u64 = 128 * MIB;
const DEVICE_FAILURE: u8 = 4;

/// A step that may be carried out, with all that it names looked up.
pub enum BusCommand<'a> {
    /// Each signal with its first physical value, if that is given, and its last raw one.
    Ramp(Vec<(SignalRef<'a>, Option<f64>, i128)>, Duration),
    Restbus(Vec<usize>, Running),
    InjectFault(MessageRef<'a>, Injection),
    /// With its bus and its exception code.
    BusFault(usize, BusFault, u8),
    /// Each frame with its time from the first.
    Frames {
        bus: usize,
        frames: Vec<(Duration, CanFrame)>,
        left_out: usize,
    },
    Diag {
        ecu: EcuRef<'a>,
        request: Vec<u8>,
        response: Option<BytePattern>,
    },
    TesterPresent(EcuRef<'a>, Running),
}

impl Catalog {
    pub fn admit(&self, kind: &BusAction) -> Result<BusCommand<'_>, BusActionError> {
        Ok(match kind {
            BusAction::Ramp { ramp, from, duration } => {
                let line = |(name, to): (&String, &Scalar)| {
                    let found = self.find_writable(name)?;
                    let raw = |value: &Scalar| found.signal.raw(value);
                    from.map(|from| raw(&Scalar::Number(from))).transpose()?;
                    Ok((found, *from, raw(to)?))
                };
                BusCommand::Ramp(ramp.iter().map(line).collect::<Result<_, BusActionError>>()?, duration.0)
            }
            BusAction::Restbus { restbus, bus } => {
                let mut buses =
                    if bus.is_some() { vec![self.bus(bus.as_deref())?] } else { (0..self.buses.len()).collect() };
                buses.retain(|bus| self.buses[*bus].sending.iter().any(|sending| sending.is_simulated));
                if buses.is_empty() {
                    return Err(BusActionError::NoRestbus);
                }
                BusCommand::Restbus(buses, *restbus)
            }
            BusAction::InjectFault { fault, message } => {
                let found = self.message(message)?;
                self.bus(Some(&self.buses[found.bus].name))?;
                let sending = &self.buses[found.bus].sending[found.position];
                let has = |part: fn(&Protection) -> bool| sending.protections.iter().any(part);
                let obstacle = match fault {
                    Injection::FreezeCounter => {
                        (!has(Protection::has_counter)).then_some("has no `counter` or `e2e` in the bench file")
                    }
                    Injection::CorruptCrc => {
                        (!has(Protection::has_checksum)).then_some("has no `checksum` or `e2e` in the bench file")
                    }
                    Injection::Stop => (!sending.is_simulated).then_some("is not under `simulate` in the bench file"),
                    Injection::Clear => None,
                };
                obstacle.map_or(Ok(BusCommand::InjectFault(found, *fault)), |obstacle| {
                    Err(BusActionError::CannotInject { message: message.clone(), reason: obstacle })
                })?
            }
            BusAction::BusFault { fault, bus, code } => {
                let has_it = |bus: &Bus| bus.field_bus().is_some_and(|link| link.faults().contains(fault));
                BusCommand::BusFault(self.bus_among(bus.as_deref(), has_it)?, *fault, code.unwrap_or(DEVICE_FAILURE))
            }
            BusAction::SendFrame { send_frame, bus } => {
                match (self.bus(bus.as_deref())?, candump::frame(send_frame.trim(), Origin::Tx)?) {
                    (bus, BusEvent::Data(frame, _)) if self.buses[bus].allows_id(frame.id) => {
                        BusCommand::Frames { bus, frames: vec![(Duration::ZERO, frame)], left_out: 0 }
                    }
                    (_, BusEvent::Data(frame, _)) => {
                        return Err(BusActionError::IdNotWritable { id: frame.id });
                    }
                    _ => return Err(BusActionError::NotADataFrame),
                }
            }
            BusAction::Replay { replay, bus, channel } => {
                self.log(Path::new(replay), self.bus(bus.as_deref())?, channel.as_deref())?
            }
            BusAction::Diag { request, response } => BusCommand::Diag {
                ecu: self.ecu(request.ecu.as_deref())?,
                request: request.bytes()?,
                response: response.as_deref().map(BytePattern::parse).transpose()?,
            },
            BusAction::TesterPresent { tester_present, ecu } => {
                BusCommand::TesterPresent(self.ecu(ecu.as_deref())?, *tester_present)
            }
        })
    }

    /// A recording holds the device's own frames too, so those that are not writable are left out.
    fn log(&self, path: &Path, bus: usize, channel: Option<&str>) -> Result<BusCommand<'_>, BusActionError> {
        let text = files::read_text(path, MAX_LOG_BYTES)?;
        let (mut frames, mut left_out, mut first) = (Vec::new(), 0, None::<candump::Line>);
        for (line, number) in text.lines().zip(1..).filter(|(line, _)| !line.trim().is_empty()) {
            let line: candump::Line = line.parse().map_err(|why| BusActionError::InvalidLogLine {
                path: path.into(),
                line: number,
                cause: why,
            })?;
            if channel.is_some_and(|channel| channel != line.interface) {
                continue;
            }
            let first = first.get_or_insert_with(|| line.clone());
            match line.event {
                _ if line.interface != first.interface => {
                    return Err(BusActionError::SeveralChannels {
                        path: path.into(),
                        first: first.interface.clone(),
                        second: line.interface,
                    });
                }
                BusEvent::Data(frame, _) if self.buses[bus].allows_id(frame.id) => {
                    frames.push((line.time.saturating_sub(first.time), frame))
                }
                _ => left_out += 1,
            }
        }
        if frames.is_empty() {
            return Err(BusActionError::NoWritableFrame { left_out, path: path.into() });
        }
        Ok(BusCommand::Frames { bus, frames, left_out })
    }
}
