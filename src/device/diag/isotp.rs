//! The frames of ISO-TP (ISO 15765-2) with normal addressing, on classic CAN and on CAN FD.

use std::time::Duration;

use super::MAX_RESPONSE_BYTES;
use crate::dbc::CanFrame;

pub const CLASSIC_LENGTH: usize = 8;
/// "Go on, with no pause and to the end."
pub const CONTINUE: [u8; 3] = [0x30, 0, 0];

/// The data of the frames, of at most `frame_length` bytes, that carry a message. After the first of several, the
/// sender waits for flow control.
pub fn segments(message: &[u8], frame_length: usize) -> Vec<Vec<u8>> {
    let header = match message.len() {
        length @ ..CLASSIC_LENGTH => return vec![[&[length as u8], message].concat()],
        length if length + 2 <= frame_length => return vec![[&[0, length as u8], message].concat()],
        length @ ..0x1000 => (0x1000 | length as u16).to_be_bytes().into(),
        length => [&[0x10, 0], &(length as u32).to_be_bytes()[..]].concat(),
    };
    let (first, rest) = message.split_at(frame_length - header.len());
    let numbered = rest.chunks(frame_length - 1).zip(1usize..);
    let rest = numbered.map(|(chunk, number)| [&[0x20 | (number % 16) as u8], chunk].concat());
    std::iter::once([&header, first].concat()).chain(rest).collect()
}

/// To eight bytes, or to the next length that a CAN FD frame can have.
pub fn padded(data: &[u8], padding: u8) -> Vec<u8> {
    let length = CanFrame::padded_length(data.len()).max(CLASSIC_LENGTH);
    data.iter().copied().chain(std::iter::repeat(padding)).take(length).collect()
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
    fn begin(&mut self, length: usize, first: &[u8]) -> Received {
        *self = Self::default();
        if !(first.len() + 1..=MAX_RESPONSE_BYTES).contains(&length) {
            return Received::Broken("a first frame has a wrong length, or one above the limit of 64 KiB");
        }
        (self.bytes, self.expected) = (first.into(), length);
        Received::Begun
    }

    pub fn take(&mut self, data: &[u8]) -> Received {
        let whole = |bytes: &[u8], length: u8| match bytes.get(..length.into()) {
            Some(message @ [_, ..]) => Received::Message(message.into()),
            _ => Received::Broken("a single frame has a wrong length"),
        };
        match *data {
            // CAN FD moves the length to the second byte.
            [0, length, ref rest @ ..] if data.len() > 8 => whole(rest, length),
            [length @ ..0x10, ref rest @ ..] => whole(rest, length),
            // A length above 4095 follows in four bytes of its own.
            [0x10, 0, a, b, c, d, ref rest @ ..] => self.begin(u32::from_be_bytes([a, b, c, d]) as usize, rest),
            [high @ 0x10..0x20, low, ref rest @ ..] => self.begin(u16::from_be_bytes([high & 0xf, low]).into(), rest),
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
        fn a_message_arrives_whole_or_not_at_all(
            message in prop_oneof![prop::collection::vec(any::<u8>(), 1..70), prop::collection::vec(any::<u8>(), 70..5000)],
            frame_length in prop::sample::select(vec![8, 12, 16, 20, 24, 32, 48, 64]), lost in 0usize..60, noise: Vec<u8>,
        ) {
            let mut frames = segments(&message, frame_length);
            prop_assert!(frames.iter().all(|frame| padded(frame, 0).len() <= frame_length));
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
