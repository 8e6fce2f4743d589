//! Alive counters and checksums, which a receiver checks in every frame.

use crc::{Algorithm, CRC_8_AUTOSAR, CRC_8_SAE_J1850, CRC_16_IBM_3740, Crc};
use schemars::JsonSchema;
use serde::Deserialize;

use super::Message;

/// Profiles 1 and 11 use SAE J1850's polynomial without its inversions.
const CRC_8_PROFILE_1: Algorithm<u8> = Algorithm { init: 0, xorout: 0, check: 0x37, residue: 0, ..CRC_8_SAE_J1850 };

#[derive(Clone, Copy, Debug, Default, PartialEq, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub enum DataIdMode {
    #[default]
    Both,
    Low,
    Alt,
    Nibble,
}

#[derive(Clone, Copy, Debug, PartialEq, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub enum Checksum {
    Xor,
    Sum,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Protection {
    /// Also profile 11, whose frames are the same.
    Profile1 {
        data_id: u16,
        mode: DataIdMode,
    },
    Profile2 {
        data_ids: [u8; 16],
    },
    Profile5 {
        data_id: u16,
    },
    /// In signals of the message, by index. The checksum is over all bytes with its own bits at zero, and a start value.
    Plain {
        counter: Option<usize>,
        checksum: Option<(usize, Checksum, u8)>,
    },
}

impl Protection {
    pub fn least_length(&self) -> usize {
        match self {
            Self::Profile1 { .. } | Self::Profile2 { .. } => 2,
            Self::Profile5 { .. } => 3,
            Self::Plain { .. } => 0,
        }
    }

    pub fn has_counter(&self) -> bool {
        !matches!(self, Self::Plain { counter: None, .. })
    }

    pub fn has_checksum(&self) -> bool {
        !matches!(self, Self::Plain { checksum: None, .. })
    }

    /// Whether it overwrites this signal.
    pub fn owns(&self, message: &Message, index: usize) -> bool {
        let own: &[u8] = match self {
            Self::Plain { counter, checksum } => {
                return *counter == Some(index) || checksum.is_some_and(|sum| sum.0 == index);
            }
            Self::Profile1 { mode: DataIdMode::Nibble, .. } => &[0xff, 0xff],
            Self::Profile1 { .. } | Self::Profile2 { .. } => &[0xff, 0x0f],
            Self::Profile5 { .. } => &[0xff; 3],
        };
        let mut bits = vec![0; own.len()];
        message.signals[index].write(-1, &mut bits);
        bits.iter().zip(own).any(|(left, right)| left & right != 0)
    }

    /// Protects the frame that is the `count`th to be sent. With `is_corrupt`, the checksum is wrong.
    pub fn apply(&self, message: &Message, data: &mut [u8], count: u64, is_corrupt: bool) {
        if data.len() < self.least_length() {
            return;
        }
        let corruption = if is_corrupt { 0xff } else { 0 };
        match *self {
            Self::Profile1 { data_id, mode } => {
                let ([low, high], counter) = (data_id.to_le_bytes(), (count % 15) as u8);
                data[1] = if mode == DataIdMode::Nibble { high << 4 } else { data[1] & 0xf0 } | counter;
                let id: &[u8] = match mode {
                    DataIdMode::Both => &[low, high],
                    DataIdMode::Alt if counter % 2 == 1 => &[high],
                    DataIdMode::Low | DataIdMode::Alt => &[low],
                    DataIdMode::Nibble => &[low, 0],
                };
                data[0] = const { Crc::<u8>::new(&CRC_8_PROFILE_1) }.checksum(&[id, &data[1..]].concat()) ^ corruption;
            }
            Self::Profile2 { data_ids } => {
                let counter = (count % 16) as u8;
                data[1] = data[1] & 0xf0 | counter;
                data[0] = const { Crc::<u8>::new(&CRC_8_AUTOSAR) }
                    .checksum(&[&data[1..], &[data_ids[usize::from(counter)]]].concat())
                    ^ corruption;
            }
            Self::Profile5 { data_id } => {
                data[2] = count as u8;
                let crc = const { Crc::<u16>::new(&CRC_16_IBM_3740) }
                    .checksum(&[&data[2..], &data_id.to_le_bytes()].concat());
                data[..2].copy_from_slice(&(crc ^ u16::from(corruption)).to_le_bytes());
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
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::dbc::Database;

    fn protected(protection: &Protection, payload: [u8; 8], count: u64) -> String {
        let text = "BO_ 1 M: 8 A\n SG_ Alive : 48|4@1+ (1,0) [0|14] \"\" A\n SG_ Sum : 56|8@1+ (1,0) [0|0] \"\" A\n";
        let mut data = payload;
        protection.apply(&Database::parse(text).unwrap().messages[0], &mut data, count, false);
        hex::encode_upper(data)
    }

    /// The vectors are those of the `autosar-e2e` projects.
    #[test]
    fn each_profile_gives_its_known_frames() {
        let profile_1 = |mode| Protection::Profile1 { data_id: 0x123, mode };
        let cases = [
            (profile_1(DataIdMode::Both), ["CC00", "9101"]),
            (profile_1(DataIdMode::Nibble), ["2A10", "7711"]),
            (profile_1(DataIdMode::Low), ["CE00", "9301"]),
            (profile_1(DataIdMode::Alt), ["CE00", "0201"]),
            (Protection::Profile5 { data_id: 0x1234 }, ["1CCA00", "CF8D01"]),
        ];
        for (protection, frames) in cases {
            assert_eq!(
                [0, 1].map(|count| protected(&protection, [0; 8], count)),
                frames.map(|start| format!("{start:0<16}"))
            );
        }
        let profile_2 = Protection::Profile2 { data_ids: std::array::from_fn(|index| index as u8) };
        assert_eq!(
            [1, 2].map(|count| protected(&profile_2, [0, 1, 2, 3, 4, 5, 6, 7], count)),
            ["6101020304050607", "BC02020304050607"]
        );
        assert_eq!(protected(&profile_1(DataIdMode::Both), [0; 8], 15), "CC00000000000000");
    }

    #[test]
    fn a_plain_counter_wraps_at_its_range_and_is_part_of_the_checksum() {
        let plain = |kind| Protection::Plain { counter: Some(0), checksum: Some((1, kind, 0)) };
        assert_eq!(protected(&plain(Checksum::Xor), [0xf0, 0x11, 0, 0, 0, 0, 0, 0xff], 17), "F0110000000002E3");
        assert_eq!(protected(&plain(Checksum::Sum), [0xf0, 0x11, 0, 0, 0, 0, 0, 0xff], 17), "F011000000000203");
    }
}
