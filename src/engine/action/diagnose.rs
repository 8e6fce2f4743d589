//! A diagnostic request over ISO-TP, and its response.

use std::sync::Arc;
use std::time::Duration;

use super::can::transmitter;
use super::signal::await_delivery;
use super::{stimulate, tester_present};
use crate::config::{BusCommand, Ecu};
use crate::dbc::{CanFrame, Origin};
use crate::device::signal::can::isotp::{self, Received, Receiver};
use crate::engine::timeline::updates_lost;
use crate::engine::{Bench, ObservationKind};
use crate::step::{Action, ActionKind, BusAction, BytePattern, PlanDuration, Reading, ReasonCode, Request, StepError};
use crate::util::clock::{Timestamp, millis};
use crate::util::sync::lock;

const POSITIVE: u8 = 0x40;
const NEGATIVE: u8 = 0x7f;
const WITH_SUB_FUNCTION: [u8; 13] = [0x10, 0x11, 0x19, 0x27, 0x28, 0x29, 0x2c, 0x31, 0x3e, 0x83, 0x85, 0x86, 0x87];
const RESPONSE_PENDING: u8 = 0x78;
/// How often an ECU may ask for more time.
const MAX_DELAYS: usize = 50;
/// How long a refusal may take, unless the step has a `timeout`: the standard's 50 ms, and room for gateways.
const REFUSAL_TIME: Duration = millis(250);

struct Exchange<'a> {
    bench: &'a Bench,
    bus: usize,
    ecu: &'a Ecu,
    timeout: Duration,
    began: Timestamp,
    /// How many of the ECU's frames since then have been taken.
    taken: usize,
    receiver: Receiver,
}

/// The bytes after the service's id that a positive response repeats: an identifier, a sub-function, or both.
fn echo(request: &[u8]) -> Vec<u8> {
    match *request {
        [0x22, high, low] | [0x24 | 0x2e | 0x2f, high, low, ..] => vec![high, low],
        [0x31, function, high, low, ..] => vec![function & 0x7f, high, low],
        [service, function, ..] if WITH_SUB_FUNCTION.contains(&service) => vec![function & 0x7f],
        [0x01 | 0x09 | 0x1a | 0x21, id] | [0x36, id, ..] => vec![id],
        _ => Vec::new(),
    }
}

fn suppresses_response(request: &[u8]) -> bool {
    matches!(request, [service, 0x80..=0xff, ..] if WITH_SUB_FUNCTION.contains(service))
}

fn spaced(bytes: &[u8]) -> String {
    bytes.iter().map(|byte| format!("{byte:02X}")).collect::<Vec<_>>().join(" ")
}

fn text_of(bytes: &[u8]) -> String {
    String::from_utf8_lossy(bytes).trim_matches(|c: char| c.is_whitespace() || c.is_control() || c == '\u{fffd}').into()
}

fn describe(response: &[u8]) -> String {
    let meaning = match response {
        [NEGATIVE, _, 0x11] => ": service not supported",
        [NEGATIVE, _, 0x12] => ": sub-function not supported",
        [NEGATIVE, _, 0x13] => ": wrong length or format",
        [NEGATIVE, _, 0x22] => ": conditions not correct",
        [NEGATIVE, _, 0x31] => ": request out of range",
        [NEGATIVE, _, 0x33] => ": security access denied",
        [NEGATIVE, _, 0x7e | 0x7f] => ": not supported in this session",
        [NEGATIVE, ..] => ", a negative response",
        [_, _, _, data @ ..] if data.len() > 2 && data.iter().all(|byte| (b' '..=b'~').contains(byte)) => {
            &format!(" (\"{}\")", text_of(data))
        }
        _ => "",
    };
    format!("the ECU answered {}{meaning}", spaced(response))
}

pub(super) fn diagnose(
    bench: &mut Bench,
    action: &Action,
    bus: usize,
    ecu: &Ecu,
    request: &[u8],
    wanted: Option<&BytePattern>,
) -> Result<Vec<u8>, StepError> {
    let (timeout, mut answer) = (bench.timeline.timeout(action.timeout), Ok(Vec::new()));
    stimulate(bench, action, |bench| {
        let _turn = lock(&bench.actions.tester_present.turn);
        let began = Timestamp::now();
        let mut exchange = Exchange { bench, bus, ecu, timeout, began, taken: 0, receiver: Receiver::default() };
        let may_be_silent = wanted.is_none() && suppresses_response(request);
        answer = exchange.request(request).and_then(|()| {
            let is_silent =
                may_be_silent && exchange.frame_within(action.timeout.map_or(REFUSAL_TIME, |given| given.0))?.is_none();
            if is_silent { Ok(Vec::new()) } else { exchange.response(request) }
        });
        let can = transmitter(&bench.timeline, bus)?;
        Ok(await_delivery(&bench.timeline, bus, Duration::ZERO, || can.sent_at(ecu.request, began, |_| true))?
            .unwrap_or(began))
    })?;
    let expected = match &action.kind {
        ActionKind::Bus(BusAction::Diag { response: Some(written), .. }) => format!("the ECU answers {written}"),
        _ => "the ECU gives a positive response".into(),
    };
    let is_right =
        |response: &[u8]| wanted.map_or(response[0] == request[0] | POSITIVE, |wanted| wanted.matches(response));
    let actual = match answer {
        // Silence proves nothing, so it is not reported as something that was seen.
        Ok(silence) if silence.is_empty() => return Ok(silence),
        Ok(response) if is_right(&response) => {
            bench.emit(ObservationKind::Saw, expected, Some(describe(&response)), None);
            return Ok(response);
        }
        Ok(response) => describe(&response),
        Err(error) if error.code == ReasonCode::CheckFailed => error.message,
        Err(error) => return Err(error),
    };
    bench.emit(ObservationKind::Missed, &expected, Some(actual.clone()), None);
    Err(ReasonCode::CheckFailed.because(format!("expected that {expected}, but {actual}")))
}

pub fn read_response(
    bench: &mut Bench,
    request: Request,
    reading: Reading,
    timeout: Option<PlanDuration>,
) -> Result<String, StepError> {
    let (kind, config) = (BusAction::Diag { request, response: None }, Arc::clone(&bench.config));
    let BusCommand::Diag { bus, ecu, request, .. } = bench.guard.admit_bus_action(&config, &kind)? else {
        return Ok(String::new());
    };
    let response = diagnose(bench, &Action { kind: ActionKind::Bus(kind), timeout }, bus, ecu, &request, None)?;
    match (response.get(1 + echo(&request).len()..).unwrap_or_default(), reading) {
        _ if response.is_empty() => {
            Err(ReasonCode::InvalidStep.because("this request suppresses its response, so there is nothing to read"))
        }
        ([], _) => Err(ReasonCode::CheckFailed.because(format!("{}, which holds no data", describe(&response)))),
        (data, Reading::Hex) => Ok(spaced(data)),
        (data, Reading::Text) => Ok(text_of(data)),
        (data, Reading::Number) if data.len() <= 8 => {
            Ok(data.iter().fold(0u64, |number, byte| number << 8 | u64::from(*byte)).to_string())
        }
        (data, Reading::Number) => {
            Err(ReasonCode::InvalidStep.because(format!("{} bytes are too many for a number", data.len())))
        }
    }
}

fn frame_to(ecu: &Ecu, data: &[u8]) -> CanFrame {
    CanFrame { id: ecu.request, data: isotp::padded(data, ecu.padding), is_fd: false, switches_bit_rate: None }
}

pub(super) fn keep_session(bench: &mut Bench, bus: usize, ecu: &Ecu) -> Result<(), StepError> {
    let (can, frame) =
        (transmitter(&bench.timeline, bus)?, frame_to(ecu, &isotp::segments(&tester_present::REQUEST)[0]));
    can.send(&frame)?;
    let port = Arc::clone(can.port());
    // A bus that is lost meanwhile is an outage of its own.
    bench.actions.tester_present.start(&ecu.name, move || drop(port.send(&frame)))
}

impl Exchange<'_> {
    fn send(&self, data: &[u8]) -> Result<(), StepError> {
        Ok(transmitter(&self.bench.timeline, self.bus)?.send(&frame_to(self.ecu, data))?)
    }

    /// The ECU's next frame, which is not yet taken.
    fn frame_within(&self, patience: Duration) -> Result<Option<Vec<u8>>, StepError> {
        let (log, deadline) = (transmitter(&self.bench.timeline, self.bus)?.port().log(), Timestamp::now() + patience);
        loop {
            let asked = self.bench.timeline.confirm_bus(self.bus)?;
            let frames = log.after(self.ecu.response, Origin::Rx, self.began, self.taken + 1);
            match frames.get(self.taken) {
                Some((_, data)) => return Ok(Some(data.to_vec())),
                None if asked > deadline => return Ok(None),
                None => self.bench.timeline.sleep_until(Timestamp::now() + millis(1))?,
            }
        }
    }

    fn next(&mut self) -> Result<Received, StepError> {
        let data = self.frame_within(self.timeout)?.ok_or_else(|| {
            let (id, timeout) = (self.ecu.response, PlanDuration(self.timeout));
            ReasonCode::CheckFailed.because(format!("no answer came on {id} within {timeout}"))
        })?;
        self.taken += 1;
        let log = transmitter(&self.bench.timeline, self.bus)?.port().log();
        match self.receiver.take(&data) {
            Received::Broken(_) if !log.is_whole_since(self.ecu.response, self.began) => Err(updates_lost()),
            Received::Broken(why) => Err(ReasonCode::CheckFailed.because(why)),
            received => Ok(received),
        }
    }

    fn request(&mut self, request: &[u8]) -> Result<(), StepError> {
        let (mut credit, mut pause) = (1, Duration::ZERO);
        for segment in isotp::segments(request) {
            for _ in 0..MAX_DELAYS {
                if credit > 0 {
                    break;
                }
                if let Received::Continue(block, wanted) = self.next()? {
                    (credit, pause) = (if block == 0 { usize::MAX } else { block }, wanted);
                }
            }
            credit = credit
                .checked_sub(1)
                .ok_or_else(|| ReasonCode::CheckFailed.because("the ECU never let the request go on"))?;
            self.bench.timeline.sleep_until(Timestamp::now() + pause)?;
            self.send(&segment)?;
        }
        Ok(())
    }

    fn response(&mut self, request: &[u8]) -> Result<Vec<u8>, StepError> {
        let (service, mut stray, mut delays) = (request[0], String::new(), 0);
        for _ in 0..MAX_DELAYS + isotp::MAX_MESSAGE {
            match self.next().map_err(|error| error.code.because(format!("{error}{stray}")))? {
                Received::Begun => self.send(&isotp::CONTINUE)?,
                Received::Message(response) => match response[..] {
                    [NEGATIVE, _, RESPONSE_PENDING] if delays < MAX_DELAYS => delays += 1,
                    [NEGATIVE, answered, ..] if answered == service => return Ok(response),
                    [answered, ..] if answered == service | POSITIVE && response[1..].starts_with(&echo(request)) => {
                        return Ok(response);
                    }
                    // A late answer to an earlier request.
                    _ => stray = format!("; {}, which is for another request", describe(&response)),
                },
                _ => {}
            }
        }
        Err(ReasonCode::CheckFailed.because("the ECU sends frames, and none answers the request"))
    }
}

#[cfg(test)]
mod tests {
    #[test]
    fn only_identifiers_and_sub_functions_are_echoed() {
        assert_eq!(super::echo(&[0x19, 0x02, 0xff]), [0x02]);
        assert_eq!(super::echo(&[0x2e, 0xf1, 0x97, 0x41]), [0xf1, 0x97]);
        assert_eq!(super::echo(&[0x31, 0x81, 0x02, 0x03, 0x09]), [0x01, 0x02, 0x03]);
        assert!(super::echo(&[0x14, 0xff, 0xff, 0xff]).is_empty());
    }
}
