//! The cockpit's diagnostic services, over ISO-TP.

use super::cockpit::Cockpit;
use super::shell::VERSION;
use crate::dbc::{CanFrame, CanId};
use crate::device::diag::isotp::{self, Received, Receiver};
use crate::util::clock::Timestamp;

pub const REQUEST_ID: CanId = CanId::Standard(0x7e0);
const RESPONSE_ID: CanId = CanId::Standard(0x7e8);
const SENSOR_DTC: [u8; 4] = [0x9a, 0x61, 0x15, 0x09];

#[derive(Default)]
pub struct Diagnostics {
    receiver: Receiver,
    /// The rest of a response, which waits for flow control.
    unsent: Vec<Vec<u8>>,
}

impl Diagnostics {
    /// The frames that answer one of a request.
    pub fn take(&mut self, data: &[u8], cockpit: &mut Cockpit, now: Timestamp) -> Vec<CanFrame> {
        let answers = match self.receiver.take(data) {
            Received::Begun => vec![isotp::CONTINUE.into()],
            Received::Continue(..) => std::mem::take(&mut self.unsent),
            Received::Message(request) if request == [0x3e, 0x80] => Vec::new(),
            Received::Message(request) => {
                let mut frames = isotp::segments(&respond(&request, cockpit, now), isotp::CLASSIC_LENGTH);
                self.unsent = frames.split_off(1);
                frames
            }
            _ => Vec::new(),
        };
        answers
            .iter()
            .map(|data| CanFrame {
                id: RESPONSE_ID,
                data: isotp::padded(data, 0xaa),
                is_fd: false,
                switches_bit_rate: None,
            })
            .collect()
    }
}

fn respond(request: &[u8], cockpit: &mut Cockpit, now: Timestamp) -> Vec<u8> {
    match request {
        [0x22, 0xf1, 0x89] => [&[0x62, 0xf1, 0x89], VERSION.as_bytes()].concat(),
        [0x22, 0xf1, 0x97] => [&[0x62, 0xf1, 0x97], cockpit.name.as_bytes()].concat(),
        [0x2e, 0xf1, 0x97, name @ ..] if (1..=24).contains(&name.len()) => {
            cockpit.name = String::from_utf8_lossy(name).into();
            vec![0x6e, 0xf1, 0x97]
        }
        [0x19, 0x02, _] => {
            [&[0x59, 0x02, 0xff][..], if cockpit.vehicle.value("SensorFault") != 0.0 { &SENSOR_DTC } else { &[] }]
                .concat()
        }
        [0x3e, 0x00] => vec![0x7e, 0x00],
        [0x11, 0x01] => {
            cockpit.restart(true, now);
            vec![0x51, 0x01]
        }
        [service @ (0x11 | 0x19 | 0x22 | 0x2e), ..] => vec![0x7f, *service, 0x31],
        other => vec![0x7f, other.first().copied().unwrap_or(0), 0x11],
    }
}
