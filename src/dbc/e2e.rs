//! Alive counters and checksums, which a receiver checks in every frame.

use std::ops::Range;

use schemars::JsonSchema;
use serde::Deserialize;

use super::profile::Profile;
use super::{Assignment, Message};

#[derive(Clone, Copy, Debug, PartialEq, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub enum Checksum {
    Xor,
    Sum,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Protection {
    Profile {
        profile: Profile,
        /// The part of the payload that it covers.
        bytes: Range<usize>,
        /// The multiplexer's value with which a frame has that part.
        page: Option<Assignment>,
    },
    /// In signals of the message, by index. The checksum is over all bytes with its own bits at zero, and a start value.
    Plain { counter: Option<usize>, checksum: Option<(usize, Checksum, u8)> },
}

impl Protection {
    /// Over all of a message.
    pub fn whole(profile: Profile, message: &Message) -> Self {
        Self::Profile { profile, bytes: 0..message.payload_length(), page: None }
    }

    pub fn fits(&self, message: &Message) -> bool {
        let Self::Profile { profile, bytes, .. } = self else { return true };
        bytes.end <= message.payload_length() && bytes.start + profile.least_length() <= bytes.end.min(message.length)
    }

    pub fn has_counter(&self) -> bool {
        !matches!(self, Self::Plain { counter: None, .. })
    }

    pub fn has_checksum(&self) -> bool {
        !matches!(self, Self::Plain { checksum: None, .. })
    }

    /// Whether it overwrites this signal.
    pub fn owns(&self, message: &Message, index: usize) -> bool {
        match self {
            Self::Plain { counter, checksum } => *counter == Some(index) || checksum.is_some_and(|sum| sum.0 == index),
            Self::Profile { page: Some(page), .. } if message.excludes(*page, index) => false,
            Self::Profile { profile, bytes, .. } => {
                let mut bits = vec![0; bytes.start + profile.least_length()];
                message.signals[index].write(-1, &mut bits);
                profile.fields().into_iter().flatten().any(|bit| bits[bytes.start + bit / 8] >> (bit % 8) & 1 == 1)
            }
        }
    }

    /// Protects a payload as the `count`th to be sent. With `is_corrupt`, the checksum is wrong. Returns whether the
    /// payload has the part that this protects.
    pub fn apply(&self, message: &Message, data: &mut [u8], count: u64, is_corrupt: bool) -> bool {
        let corruption = if is_corrupt { 0xff } else { 0 };
        match *self {
            Self::Profile { page, .. } if !message.is_on(page, data) => return false,
            Self::Profile { ref profile, ref bytes, .. } => {
                profile.apply(data.get_mut(bytes.clone()).unwrap_or_default(), count, corruption)
            }
            Self::Plain { counter, checksum } => {
                if let Some(signal) = counter.map(|index| &message.signals[index]) {
                    let (lowest, highest) = signal.raw_limits();
                    signal.write(lowest + i128::from(count) % (highest - lowest + 1).max(1), data);
                }
                if let Some((index, kind, start)) = checksum {
                    message.signals[index].write(0, data);
                    let sum = data.iter().fold(start, |sum, byte| {
                        if kind == Checksum::Xor { sum ^ byte } else { sum.wrapping_add(*byte) }
                    });
                    message.signals[index].write((sum ^ corruption).into(), data);
                }
            }
        }
        true
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::dbc::Database;

    #[test]
    fn a_plain_counter_wraps_at_its_range_and_is_part_of_the_checksum() {
        let text = "BO_ 1 M: 8 A\n SG_ Alive : 48|4@1+ (1,0) [0|14] \"\" A\n SG_ Sum : 56|8@1+ (1,0) [0|0] \"\" A\n";
        let protected = |kind| {
            let mut data = [0xf0, 0x11, 0, 0, 0, 0, 0, 0xff];
            let plain = Protection::Plain { counter: Some(0), checksum: Some((1, kind, 0)) };
            plain.apply(&Database::parse(text).unwrap().messages[0], &mut data, 17, false);
            hex::encode_upper(data)
        };
        assert_eq!([Checksum::Xor, Checksum::Sum].map(protected), ["F0110000000002E3", "F011000000000203"]);
    }
}
