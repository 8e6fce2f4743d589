//! AUTOSAR's E2E profiles: where each has its counter and CRC, and what the CRC covers.

use std::ops::Range;

use crc::{Algorithm, CRC_8_AUTOSAR, CRC_8_SAE_J1850, CRC_16_IBM_3740, CRC_32_AUTOSAR, CRC_64_XZ, Crc};
use schemars::JsonSchema;
use serde::Deserialize;

/// Profiles 1 and 11 use SAE J1850's polynomial without its inversions.
const CRC_8_PROFILE_1: Algorithm<u8> = Algorithm { init: 0, xorout: 0, check: 0x37, residue: 0, ..CRC_8_SAE_J1850 };
static CRC_16: Crc<u16> = Crc::<u16>::new(&CRC_16_IBM_3740);

#[derive(Clone, Copy, Debug, Default, PartialEq, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub enum DataIdMode {
    #[default]
    Both,
    Low,
    Alt,
    Nibble,
}

#[derive(Clone, Debug, PartialEq, thiserror::Error)]
pub enum ProfileError {
    #[error("E2E profile {0} is none of 1, 2, 4, 5, 6, 7, 11 and 22")]
    Unknown(u8),
    #[error("E2E profile {0} takes {1}")]
    Takes(u8, &'static str),
}

/// A profile as a file states it. Offsets are in bits.
#[derive(Clone, Debug, Default)]
pub struct ProfileSettings {
    pub number: u8,
    pub data_ids: Vec<u32>,
    pub mode: Option<DataIdMode>,
    /// Of the header, which in profiles 1 and 11 is the CRC.
    pub offset: u16,
    /// In profiles 1 and 11. By default they share the byte after the CRC.
    pub counter_offset: Option<u16>,
    pub nibble_offset: Option<u16>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Profile {
    kind: Kind,
    /// The header's first byte.
    at: usize,
}

#[derive(Clone, Debug, PartialEq)]
enum Kind {
    /// Also profile 11, whose frames are the same. `counter` and `nibble` are bits.
    One {
        data_id: u16,
        mode: DataIdMode,
        counter: usize,
        nibble: usize,
    },
    /// Also profile 22, likewise.
    Two([u8; 16]),
    Four(u32),
    Five(u16),
    Six(u16),
    Seven(u32),
}

impl ProfileSettings {
    pub fn resolve(&self) -> Result<Profile, ProfileError> {
        let takes = |what| ProfileError::Takes(self.number, what);
        let long = || if let [id] = self.data_ids[..] { Ok(id) } else { Err(takes("one data id")) };
        let short = || u16::try_from(long()?).map_err(|_| takes("a data id of 16 bits"));
        let offset = usize::from(self.offset);
        let counter = self.counter_offset.map_or(offset + 8, usize::from);
        let nibble = self.nibble_offset.map_or(offset + 12, usize::from);
        if !(offset.is_multiple_of(8) && counter.is_multiple_of(4) && nibble.is_multiple_of(4)) {
            return Err(takes("a CRC that starts at a byte, and a counter that starts at a nibble"));
        }
        let kind = match (self.number, self.mode) {
            (11, Some(DataIdMode::Low | DataIdMode::Alt)) => return Err(takes("the mode \"both\" or \"nibble\"")),
            (1 | 11, mode) => Kind::One { data_id: short()?, mode: mode.unwrap_or_default(), counter, nibble },
            (2 | 4..=7 | 22, Some(_)) => return Err(takes("no mode")),
            (2 | 22, _) => {
                let bytes: Option<Vec<u8>> = self.data_ids.iter().map(|id| u8::try_from(*id).ok()).collect();
                Kind::Two(bytes.and_then(|ids| ids.try_into().ok()).ok_or(takes("sixteen data ids of 8 bits"))?)
            }
            (4, _) => Kind::Four(long()?),
            (5, _) => Kind::Five(short()?),
            (6, _) => Kind::Six(short()?),
            (7, _) => Kind::Seven(long()?),
            (other, _) => return Err(ProfileError::Unknown(other)),
        };
        Ok(Profile { kind, at: offset / 8 })
    }
}

fn put_nibble(data: &mut [u8], bit: usize, value: u8) {
    data[bit / 8] = data[bit / 8] & !(0xf << (bit % 8)) | (value & 0xf) << (bit % 8);
}

impl Profile {
    /// The bits that it overwrites.
    pub(super) fn fields(&self) -> Vec<Range<usize>> {
        let header = |bits: usize| 8 * self.at..8 * self.at + bits;
        match self.kind {
            Kind::One { mode, counter, nibble, .. } => {
                let nibble = (mode == DataIdMode::Nibble).then_some(nibble..nibble + 4);
                [header(8), counter..counter + 4].into_iter().chain(nibble).collect()
            }
            Kind::Two(_) => vec![header(12)],
            Kind::Four(_) => vec![header(96)],
            Kind::Five(_) => vec![header(24)],
            Kind::Six(_) => vec![header(40)],
            Kind::Seven(_) => vec![header(160)],
        }
    }

    pub(super) fn least_length(&self) -> usize {
        self.fields().iter().map(|bits| bits.end.div_ceil(8)).max().unwrap_or_default()
    }

    /// `corruption` is XORed into the CRC.
    pub(super) fn apply(&self, data: &mut [u8], count: u64, corruption: u8) {
        if data.len() < self.least_length() {
            return;
        }
        let (at, length) = (self.at, data.len());
        let put = |data: &mut [u8], start: usize, bytes: &[u8]| data[start..][..bytes.len()].copy_from_slice(bytes);
        // All but the CRC's own bytes.
        let covered = |data: &[u8], start: usize, size: usize| [&data[..start], &data[start + size..]].concat();
        let (start, mut crc): (usize, Vec<u8>) = match self.kind {
            Kind::One { data_id, mode, counter: counter_bit, nibble } => {
                let ([low, high], counter) = (data_id.to_le_bytes(), (count % 15) as u8);
                put_nibble(data, counter_bit, counter);
                let id: &[u8] = match mode {
                    DataIdMode::Both => &[low, high],
                    DataIdMode::Alt if counter % 2 == 1 => &[high],
                    DataIdMode::Low | DataIdMode::Alt => &[low],
                    DataIdMode::Nibble => {
                        put_nibble(data, nibble, high);
                        &[low, 0]
                    }
                };
                (at, vec![const { Crc::<u8>::new(&CRC_8_PROFILE_1) }.checksum(&[id, &covered(data, at, 1)].concat())])
            }
            Kind::Two(data_ids) => {
                put_nibble(data, 8 * (at + 1), count as u8);
                let bytes = [covered(data, at, 1), vec![data_ids[(count % 16) as usize]]].concat();
                (at, vec![const { Crc::<u8>::new(&CRC_8_AUTOSAR) }.checksum(&bytes)])
            }
            Kind::Four(data_id) => {
                put(data, at, &[length as u16, count as u16].map(u16::to_be_bytes).concat());
                put(data, at + 4, &data_id.to_be_bytes());
                let crc = const { Crc::<u32>::new(&CRC_32_AUTOSAR) }.checksum(&covered(data, at + 8, 4));
                (at + 8, crc.to_be_bytes().into())
            }
            Kind::Five(data_id) => {
                data[at + 2] = count as u8;
                let crc = CRC_16.checksum(&[covered(data, at, 2), data_id.to_le_bytes().into()].concat());
                (at, crc.to_le_bytes().into())
            }
            Kind::Six(data_id) => {
                put(data, at + 2, &(length as u16).to_be_bytes());
                data[at + 4] = count as u8;
                let crc = CRC_16.checksum(&[covered(data, at, 2), data_id.to_be_bytes().into()].concat());
                (at, crc.to_be_bytes().into())
            }
            Kind::Seven(data_id) => {
                put(data, at + 8, &[length as u32, count as u32, data_id].map(u32::to_be_bytes).concat());
                (at, const { Crc::<u64>::new(&CRC_64_XZ) }.checksum(&covered(data, at, 8)).to_be_bytes().into())
            }
        };
        crc[0] ^= corruption;
        put(data, start, &crc);
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    fn protected(settings: &ProfileSettings, mut data: [u8; 8], count: u64) -> String {
        settings.resolve().unwrap().apply(&mut data, count, 0);
        hex::encode_upper(data)
    }

    /// The vectors are those of the `autosar-e2e` projects.
    #[test]
    fn each_profile_gives_its_known_frames() {
        let profile = |number, data_ids, mode| ProfileSettings { number, data_ids, mode, ..Default::default() };
        let profile_1 = |mode| profile(1, vec![0x123], Some(mode));
        let cases = [
            (profile_1(DataIdMode::Both), ["CC00", "9101"]),
            (profile_1(DataIdMode::Nibble), ["2A10", "7711"]),
            (profile_1(DataIdMode::Low), ["CE00", "9301"]),
            (profile_1(DataIdMode::Alt), ["CE00", "0201"]),
            (profile(5, vec![0x1234], None), ["1CCA00", "CF8D01"]),
        ];
        for (settings, frames) in cases {
            assert_eq!(
                [0, 1].map(|count| protected(&settings, [0; 8], count)),
                frames.map(|start| format!("{start:0<16}"))
            );
        }
        assert_eq!(
            [1, 2].map(|count| protected(&profile(2, (0..16).collect(), None), [0, 1, 2, 3, 4, 5, 6, 7], count)),
            ["6101020304050607", "BC02020304050607"]
        );
        assert_eq!(protected(&profile_1(DataIdMode::Both), [0; 8], 15), "CC00000000000000");
    }

    proptest! {
        #![proptest_config(crate::testing::seeded(300))]

        #[test]
        fn a_profile_changes_only_its_own_bits(
            number in prop::sample::select(vec![1u8, 2, 4, 5, 6, 7, 11, 22]), byte in 0u16..30, nibble in 0u16..60,
            before in prop::collection::vec(any::<u8>(), 0..40), count: u64,
        ) {
            let data_ids = vec![7; if [2, 22].contains(&number) { 16 } else { 1 }];
            let settings = ProfileSettings { number, data_ids, offset: 8 * byte, counter_offset: Some(4 * nibble), ..Default::default() };
            let (profile, mut after) = (settings.resolve().unwrap(), before.clone());
            profile.apply(&mut after, count, 0);
            for bit in (0..8 * before.len()).filter(|bit| !profile.fields().iter().any(|own| own.contains(bit))) {
                prop_assert_eq!((before[bit / 8] ^ after[bit / 8]) >> (bit % 8) & 1, 0);
            }
        }
    }
}
