//! One signal's bits, and the physical value that they stand for.

use crate::step::Scalar;
use crate::suggest;

#[derive(Clone, Debug, Default)]
pub struct Signal {
    pub name: String,
    pub unit: String,
    /// As a DBC counts: the lowest bit if little-endian, the highest if big-endian.
    pub(super) start_bit: usize,
    pub(super) bits: usize,
    pub(super) big_endian: bool,
    pub(super) signed: bool,
    pub(super) factor: f64,
    pub(super) offset: f64,
    pub(super) range: Option<(f64, f64)>,
    pub(super) value_names: Vec<(i128, String)>,
    pub(super) start_value: i128,
    /// Why this signal can be neither set nor read.
    pub unusable: Option<&'static str>,
}

#[derive(Debug, PartialEq, thiserror::Error)]
pub enum ValueError {
    #[error("{signal} = {value} is outside its range of {min} to {max}")]
    OutOfRange { signal: String, value: f64, min: f64, max: f64 },
    #[error("{signal} cannot carry {value}; the nearest value that it can is {nearest}")]
    BetweenSteps { signal: String, value: f64, nearest: f64 },
    #[error("{signal}: {problem}")]
    UnknownName { signal: String, problem: String },
}

impl Signal {
    /// The byte and bit of each of the signal's bits, highest first.
    fn positions(&self) -> impl Iterator<Item = (usize, usize)> {
        (0..self.bits).map(|index| {
            if self.big_endian {
                let from_top = self.start_bit / 8 * 8 + 7 - self.start_bit % 8 + index;
                (from_top / 8, 7 - from_top % 8)
            } else {
                let bit = self.start_bit + self.bits - 1 - index;
                (bit / 8, bit % 8)
            }
        })
    }

    pub(super) fn fits(&self, length: usize) -> bool {
        (1..=64).contains(&self.bits) && self.start_bit < length * 8 && self.positions().all(|(byte, _)| byte < length)
    }

    /// The raw value, unless the frame is too short to hold it.
    pub fn read(&self, data: &[u8]) -> Option<i128> {
        let raw =
            self.positions().try_fold(0, |raw, (byte, bit)| Some(raw << 1 | i128::from(data.get(byte)? >> bit & 1)))?;
        let is_negative = self.signed && raw >> (self.bits - 1) == 1;
        Some(if is_negative { raw - (1 << self.bits) } else { raw })
    }

    pub fn write(&self, raw: i128, data: &mut [u8]) {
        for (index, (byte, bit)) in self.positions().enumerate() {
            if let Some(byte) = data.get_mut(byte) {
                let value = (raw >> (self.bits - 1 - index) & 1) as u8;
                *byte = *byte & !(1 << bit) | value << bit;
            }
        }
    }

    pub fn physical(&self, raw: i128) -> f64 {
        let exact = raw as f64 * self.factor + self.offset;
        // 137 * 0.1 is 13.700000000000001; twelve digits give the number that the file's author meant.
        if exact.fract() == 0.0 { exact } else { format!("{exact:.11e}").parse().unwrap_or(exact) }
    }

    pub fn value_name(&self, raw: i128) -> Option<&str> {
        self.value_names.iter().find(|entry| entry.0 == raw).map(|entry| entry.1.as_str())
    }

    /// The value as people read it: its name, or the number and unit.
    pub fn describe(&self, raw: i128) -> String {
        match self.value_name(raw) {
            Some(name) => name.into(),
            None => format!("{} {}", self.physical(raw), self.unit).trim_end().into(),
        }
    }

    /// The raw value for a physical number or a name from the value table.
    pub fn raw(&self, value: &Scalar) -> Result<i128, ValueError> {
        let signal = self.name.clone();
        let Some(value) = value.number() else {
            let typed = value.to_string();
            let named = self.value_names.iter().find(|entry| entry.1.trim().eq_ignore_ascii_case(typed.trim()));
            return named.map(|entry| entry.0).ok_or_else(|| {
                let problem = suggest::unknown("value", &typed, self.value_names.iter().map(|entry| entry.1.as_str()));
                ValueError::UnknownName { signal, problem }
            });
        };
        let (min, max) = self.limits();
        let raw = ((value - self.offset) / self.factor).round() as i128;
        if !(min..=max).contains(&value) {
            return Err(ValueError::OutOfRange { signal, value, min, max });
        }
        // A fine-grained signal takes the nearest step. A coarse one must not turn 22.3 into 22.5 unseen.
        let nearest = self.physical(raw);
        if (nearest - value).abs() > 0.05 + 1e-9 {
            return Err(ValueError::BetweenSteps { signal, value, nearest });
        }
        Ok(raw)
    }

    /// The DBC's range, cut to what the bits can hold.
    fn limits(&self) -> (f64, f64) {
        let span = 1i128 << self.bits;
        let (lowest, highest) = if self.signed { (-span / 2, span / 2 - 1) } else { (0, span - 1) };
        let (a, b) = (self.physical(lowest), self.physical(highest));
        let (min, max) = self.range.unwrap_or((f64::MIN, f64::MAX));
        (min.max(a.min(b)), max.min(a.max(b)))
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    fn signal(start_bit: usize, bits: usize, big_endian: bool, signed: bool) -> Signal {
        Signal { start_bit, bits, big_endian, signed, factor: 0.5, offset: -40.0, ..Signal::default() }
    }

    #[test]
    fn both_byte_orders_read_known_bytes() {
        let data = [0x12, 0x34, 0xF6];
        assert_eq!(signal(4, 12, false, false).read(&data), Some(0x341));
        assert_eq!(signal(3, 12, true, false).read(&data), Some(0x234));
        assert_eq!(signal(16, 8, false, true).read(&data), Some(-10));
        assert_eq!(signal(16, 9, false, false).read(&data), None);
    }

    #[test]
    fn a_value_that_the_signal_cannot_carry_is_refused() {
        let temperature = signal(0, 8, false, false);
        assert_eq!(temperature.raw(&Scalar::Number(22.5)), Ok(125));
        assert!(matches!(temperature.raw(&Scalar::Number(88.0)), Err(ValueError::OutOfRange { .. })));
        assert!(matches!(temperature.raw(&Scalar::Number(22.3)), Err(ValueError::BetweenSteps { .. })));
    }

    proptest! {
        #![proptest_config(crate::testing::seeded(500))]

        #[test]
        fn writing_changes_only_the_signal(
            start in 0usize..64, bits in 1usize..=64, big: bool, signed: bool, old: [u8; 16], new: [u8; 16],
        ) {
            let signal = signal(start, bits, big, signed);
            let (before, wanted) = (signal.read(&old).unwrap(), signal.read(&new).unwrap());
            let mut data = old;
            signal.write(wanted, &mut data);
            prop_assert_eq!(signal.read(&data), Some(wanted));
            signal.write(before, &mut data);
            prop_assert_eq!(data, old);
        }
    }
}
