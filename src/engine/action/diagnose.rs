//! A UDS request and its response, on whichever transport.

use std::sync::Arc;
use std::time::Duration;

use super::{stimulate, tester_present};
use crate::config::{BusCommand, EcuRef};
use crate::device::diag::{Exchange, MAX_RESPONSE_BYTES, Progress, Transport};
use crate::engine::{Bench, ObservationKind, Timeline};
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

/// Does the waiting of an exchange.
struct Conversation<'a> {
    timeline: &'a Timeline,
    transport: &'a dyn Transport,
    exchange: Box<dyn Exchange + 'a>,
    timeout: Duration,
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
    ecu: EcuRef,
    request: &[u8],
    wanted: Option<&BytePattern>,
) -> Result<Vec<u8>, StepError> {
    let (transport, mut answer) = (bench.timeline.recordings().open_ecu(ecu)?, Ok(Vec::new()));
    let may_be_silent = wanted.is_none() && suppresses_response(request);
    let silence = may_be_silent.then(|| action.timeout.map_or(REFUSAL_TIME, |given| given.0));
    stimulate(bench, action, |bench| {
        let turn = bench.actions.tester_present.turn(ecu.name);
        let (_turn, mut sent_at) = (lock(&turn), Timestamp::now());
        let mut conversation = Conversation::begin(&bench.timeline, &*transport, request, action);
        answer = conversation.deliver().and_then(|at| {
            sent_at = at;
            conversation.response(request, silence)
        });
        // Neither an answer nor silence counts if the transport was lost meanwhile.
        conversation.confirm().map(|_| sent_at)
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
    let BusCommand::Diag { ecu, request, .. } = bench.guard.admit_bus_action(&config, &kind)? else {
        return Ok(String::new());
    };
    let response = diagnose(bench, &Action { kind: ActionKind::Bus(kind), timeout }, ecu, &request, None)?;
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

pub(super) fn keep_session(bench: &mut Bench, action: &Action, ecu: EcuRef) -> Result<(), StepError> {
    let transport = bench.timeline.recordings().open_ecu(ecu)?;
    bench.actions.tester_present.stop(ecu.name);
    Conversation::begin(&bench.timeline, &*transport, &tester_present::REQUEST, action).deliver()?;
    bench.actions.tester_present.start(ecu.name, transport)
}

impl<'a> Conversation<'a> {
    fn begin(timeline: &'a Timeline, transport: &'a dyn Transport, request: &'a [u8], action: &Action) -> Self {
        let exchange = transport.begin(request, timeline.health.is_silence_expected());
        Self { timeline, transport, exchange, timeout: timeline.timeout(action.timeout) }
    }

    fn confirm(&self) -> Result<Timestamp, StepError> {
        self.timeline.confirm_transport(self.transport)
    }

    /// What happens next, unless the other side takes longer than `patience`.
    fn progress_within(&mut self, patience: Duration) -> Result<Option<Progress>, StepError> {
        let deadline = Timestamp::now() + patience;
        loop {
            let asked = self.confirm()?;
            match self.exchange.poll()? {
                Progress::Waiting if asked > deadline => return Ok(None),
                Progress::Waiting | Progress::Busy => self.timeline.sleep_until(Timestamp::now() + millis(1))?,
                progress => return self.timeline.ensure_running().map(|()| Some(progress)),
            }
        }
    }

    fn next(&mut self) -> Result<Progress, StepError> {
        self.progress_within(self.timeout)?.ok_or_else(|| self.exchange.overdue(PlanDuration(self.timeout)))
    }

    /// Returns when the request began to go out.
    fn deliver(&mut self) -> Result<Timestamp, StepError> {
        loop {
            if let Progress::Sent(at) = self.next()? {
                return Ok(at);
            }
        }
    }

    /// It is empty if the ECU has said nothing for as long as `silence`.
    fn response(&mut self, request: &[u8], mut silence: Option<Duration>) -> Result<Vec<u8>, StepError> {
        let (service, mut stray, mut delays) = (request[0], String::new(), 0);
        // The longest response has this many parts.
        for _ in 0..MAX_DELAYS + MAX_RESPONSE_BYTES / 6 {
            let progress = match silence.take() {
                Some(silence) => self.progress_within(silence)?,
                None => Some(self.next().map_err(|error| error.code.because(format!("{error}{stray}")))?),
            };
            let Some(progress) = progress else { return Ok(Vec::new()) };
            let Progress::Response(response) = progress else { continue };
            match response[..] {
                [NEGATIVE, _, RESPONSE_PENDING] if delays < MAX_DELAYS => delays += 1,
                [NEGATIVE, answered, ..] if answered == service => return Ok(response),
                [answered, ..] if answered == service | POSITIVE && response[1..].starts_with(&echo(request)) => {
                    return Ok(response);
                }
                // A late answer to an earlier request.
                _ => stray = format!("; {}, which is for another request", describe(&response)),
            }
        }
        Err(ReasonCode::CheckFailed.because("the ECU keeps sending, and nothing of it answers the request"))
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
