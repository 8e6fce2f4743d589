//! ISO-TP (ISO 15765-2) with normal addressing: messages of up to 4095 bytes in classic frames.

use std::time::Duration;

pub const MAX_MESSAGE: usize = 4095;
/// "Go on, with no pause and to the end."
pub const CONTINUE: [u8; 3] = [0x30, 0, 0];

/// The data of the frames that carry a message. After the first of several, the sender waits for flow control.
pub fn segments(message: &[u8]) -> Vec<Vec<u8>> {
    if message.len() <= 7 {
        return vec![[&[message.len() as u8], message].concat()];
    }
    let first = [&(0x1000 | message.len() as u16).to_be_bytes(), &message[..6]].concat();
    let rest =
        message[6..].chunks(7).zip(1usize..).map(|(chunk, number)| [&[0x20 | (number % 16) as u8], chunk].concat());
    std::iter::once(first).chain(rest).collect()
}

pub fn padded(data: &[u8], padding: u8) -> Vec<u8> {
    data.iter().copied().chain(std::iter::repeat(padding)).take(8).collect()
}

#[derive(Debug, PartialEq)]
pub enum Received {
    Message(Vec<u8>),
    /// More will come once flow control has been sent.
    Begun,
    Part,
    /// The other side takes this many frames, 0 for all, with this pause between them.
    Continue(usize, Duration),
    Wait,
    Broken(&'static str),
}

#[derive(Default)]
pub struct Receiver {
    bytes: Vec<u8>,
    expected: usize,
    frames: u8,
}

impl Receiver {
    pub fn take(&mut self, data: &[u8]) -> Received {
        let whole = |bytes: &[u8], length: u8| match bytes.get(..length.into()) {
            Some(message @ [_, ..]) => Received::Message(message.into()),
            _ => Received::Broken("a single frame has a wrong length"),
        };
        match *data {
            // CAN FD moves the length to the second byte.
            [0, length, ref rest @ ..] if data.len() > 8 => whole(rest, length),
            [length @ ..0x10, ref rest @ ..] => whole(rest, length),
            [high @ 0x10..0x20, low, ref rest @ ..] => {
                *self = Self {
                    bytes: rest.into(),
                    expected: usize::from(u16::from_be_bytes([high & 0xf, low])),
                    frames: 0,
                };
                if self.expected > rest.len() {
                    Received::Begun
                } else {
                    Received::Broken("a first frame has a wrong length, or one above 4095")
                }
            }
            [number @ 0x20..=0x2f, ref rest @ ..] => {
                self.frames = (self.frames + 1) % 16;
                if self.bytes.len() >= self.expected || number & 0xf != self.frames {
                    *self = Self::default();
                    return Received::Broken("a consecutive frame is out of sequence");
                }
                self.bytes.extend(rest.iter().take(self.expected - self.bytes.len()));
                if self.bytes.len() < self.expected {
                    Received::Part
                } else {
                    Received::Message(std::mem::take(self).bytes)
                }
            }
            [0x30, block, pause, ..] => {
                let micros = if let 0xf1..=0xf9 = pause {
                    u64::from(pause & 0xf) * 100
                } else {
                    u64::from(pause.min(0x7f)) * 1000
                };
                Received::Continue(block.into(), Duration::from_micros(micros))
            }
            [0x31, ..] => Received::Wait,
            [0x32, ..] => Received::Broken("the request is too long for the ECU"),
            _ => Received::Broken("a frame is not ISO-TP"),
        }
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    proptest! {
        #![proptest_config(crate::testing::seeded(300))]

        #[test]
        fn a_message_arrives_whole_or_not_at_all(message in prop::collection::vec(any::<u8>(), 1..400), lost in 0usize..60, noise: Vec<u8>) {
            let mut frames = segments(&message);
            let receive = |frames: &[Vec<u8>]| {
                let mut receiver = Receiver::default();
                receiver.take(&noise);
                frames.iter().map(|frame| receiver.take(&padded(frame, 0xcc))).last()
            };
            prop_assert_eq!(receive(&frames), Some(Received::Message(message)));
            if (1..frames.len()).contains(&lost) {
                frames.remove(lost);
                prop_assert!(!matches!(receive(&frames), Some(Received::Message(_))));
            }
        }
    }
}
