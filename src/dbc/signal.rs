//! One signal's bits, and the physical value that they stand for.

use std::ops::RangeInclusive;

use crate::step::Scalar;
use crate::util::suggest;

#[derive(Clone, Debug, Default)]
pub struct Signal {
    pub name: String,
    pub unit: String,
    /// As a DBC counts: the lowest bit if little-endian, the highest if big-endian.
    pub(super) start_bit: usize,
    pub(super) bits: usize,
    pub(super) big_endian: bool,
    pub(super) coding: Coding,
    pub(super) factor: f64,
    pub(super) offset: f64,
    pub(super) decimal: Option<Decimal>,
    pub(super) range: Option<(f64, f64)>,
    pub value_names: Vec<(i128, String)>,
    /// The index of its multiplexer, and the values of that with which a frame carries it.
    pub(super) selector: Option<(usize, Vec<RangeInclusive<i128>>)>,
    pub(super) start_value: i128,
    /// Why this signal can be neither set nor read.
    pub unusable: Option<&'static str>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) enum Coding {
    #[default]
    Unsigned,
    Signed,
    /// Its raw value is the bits of an IEEE number.
    Float,
}

/// A factor and an offset as whole numbers over a power of ten, with which scaling has no rounding error.
#[derive(Clone, Copy, Debug)]
pub(super) struct Decimal {
    factor: f64,
    offset: f64,
    divisor: f64,
}

impl Decimal {
    pub(super) fn of(signal: &Signal) -> Option<Self> {
        const EXACT_IN_A_FLOAT: f64 = (1u64 << 53) as f64;
        let over = |divisor: f64| {
            let whole = |value: f64| Some((value * divisor).round()).filter(|whole| whole / divisor == value);
            Some(Self { factor: whole(signal.factor)?, offset: whole(signal.offset)?, divisor })
        };
        let decimal = (0..12).find_map(|digits| over(10u64.pow(digits) as f64))?;
        let largest = (signal.bits as f64).exp2() * decimal.factor.abs() + decimal.offset.abs();
        (signal.coding != Coding::Float && largest < EXACT_IN_A_FLOAT).then_some(decimal)
    }
}

#[derive(Clone, Debug, PartialEq, thiserror::Error)]
pub enum ValueError {
    #[error("{signal} = {value} is outside its range of {min} to {max}")]
    OutOfRange { signal: String, value: f64, min: f64, max: f64 },
    #[error("{signal} cannot carry {value}; the nearest value that it can is {nearest}")]
    BetweenSteps { signal: String, value: f64, nearest: f64 },
    #[error("{signal}: {cause}")]
    UnknownName { signal: String, cause: suggest::UnknownName },
    #[error("{signal}: several values are named `{typed}`; give the number")]
    AmbiguousName { signal: String, typed: String },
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

    /// Why it cannot be coded in a message of this length.
    pub(super) fn defect(&self, length: usize) -> Option<&'static str> {
        if self.bits > 64 {
            Some("it has more than 64 bits")
        } else if !self.fits(length) {
            Some("its bits lie outside its message")
        } else if self.factor == 0.0 || !self.factor.is_finite() || !self.offset.is_finite() {
            Some("its factor is 0, or out of range")
        } else if self.coding == Coding::Float && ![32, 64].contains(&self.bits) {
            Some("a float has 32 or 64 bits")
        } else {
            None
        }
    }

    fn fits(&self, length: usize) -> bool {
        (1..=64).contains(&self.bits) && self.start_bit < length * 8 && self.positions().all(|(byte, _)| byte < length)
    }

    /// The raw value, unless the frame is too short to hold it.
    #[inline]
    pub fn read(&self, data: &[u8]) -> Option<i128> {
        let top_aligned = self.read_from_word(data).or_else(|| self.read_bit_by_bit(data))?;
        let unused = 64 - self.bits;
        Some(if self.coding == Coding::Signed {
            (top_aligned as i64 >> unused).into()
        } else {
            (top_aligned >> unused).into()
        })
    }

    /// The signal in the highest bits, if it lies in eight bytes of the frame.
    #[inline]
    fn read_from_word(&self, data: &[u8]) -> Option<u64> {
        let first = (self.start_bit / 8).min(data.len().saturating_sub(8));
        let (start, room) = (self.start_bit - 8 * first, 8 * data.len().min(8));
        let short = || data.iter().rfold(0, |word, byte| word << 8 | u64::from(*byte));
        let word = data[first..].first_chunk().map_or_else(short, |bytes| u64::from_le_bytes(*bytes));
        let end = if self.big_endian { start ^ 7 } else { start } + self.bits;
        (self.bits > 0 && end <= room)
            .then(|| if self.big_endian { word.swap_bytes() << (start ^ 7) } else { word << (64 - end) })
    }

    fn read_bit_by_bit(&self, data: &[u8]) -> Option<u64> {
        let is_valid = (1..=64).contains(&self.bits);
        let mut bits = is_valid.then(|| self.positions().map(|(byte, bit)| Some(data.get(byte)? >> bit & 1)))?;
        Some(bits.try_fold(0, |raw, bit| Some(raw << 1 | u64::from(bit?)))? << (64 - self.bits))
    }

    pub fn write(&self, raw: i128, data: &mut [u8]) {
        for (index, (byte, bit)) in self.positions().enumerate() {
            if let Some(byte) = data.get_mut(byte) {
                let value = (raw >> (self.bits - 1 - index) & 1) as u8;
                *byte = *byte & !(1 << bit) | value << bit;
            }
        }
    }

    pub(super) fn is_on_page(&self, page: i128) -> bool {
        self.selector.iter().flat_map(|(_, pages)| pages).any(|pages| pages.contains(&page))
    }

    /// The raw value nearest to a number that is not yet scaled.
    pub(super) fn coded(&self, number: f64) -> i128 {
        match (self.coding, self.bits) {
            (Coding::Float, 32) => (number as f32).to_bits().into(),
            (Coding::Float, _) => number.to_bits().into(),
            _ => number.round() as i128,
        }
    }

    #[inline]
    pub fn physical(&self, raw: i128) -> f64 {
        match (self.decimal, i64::try_from(raw)) {
            (Some(Decimal { factor, offset, divisor }), Ok(raw)) => (raw as f64 * factor + offset) / divisor,
            _ => self.scaled_and_rounded(raw),
        }
    }

    fn scaled_and_rounded(&self, raw: i128) -> f64 {
        let number = match (self.coding, self.bits) {
            (Coding::Float, 32) => f32::from_bits(raw as u32).into(),
            (Coding::Float, _) => f64::from_bits(raw as u64),
            _ => raw as f64,
        };
        let exact = number * self.factor + self.offset;
        // 137 * 0.1 is 13.700000000000001; twelve digits give the number that the file's author meant.
        if exact.fract() == 0.0 || self.coding == Coding::Float || self.bits > 32 {
            return exact;
        }
        format!("{exact:.11e}").parse().unwrap_or(exact)
    }

    /// Whether the physical value is the raw one, which may have more digits than a float holds.
    pub fn is_unscaled(&self) -> bool {
        self.coding != Coding::Float && (self.factor, self.offset) == (1.0, 0.0)
    }

    pub fn value_name(&self, raw: i128) -> Option<&str> {
        self.value_names.iter().find(|entry| self.wrapped(entry.0) == raw).map(|entry| entry.1.as_str())
    }

    /// The value as people read it: its name, or the number and unit.
    pub fn describe(&self, raw: i128) -> String {
        match self.value_name(raw) {
            Some(name) => name.into(),
            None => format!("{} {}", self.physical(raw), self.unit).trim_end().into(),
        }
    }

    /// The raw value for a physical number within the DBC's range, or for a name from the value table.
    pub fn raw(&self, value: &Scalar) -> Result<i128, ValueError> {
        self.raw_within(value, self.limits())
    }

    /// As [`Self::raw`], for whatever the bits can hold.
    pub fn raw_beyond_range(&self, value: &Scalar) -> Result<i128, ValueError> {
        self.raw_within(value, self.capacity())
    }

    fn raw_within(&self, value: &Scalar, (min, max): (f64, f64)) -> Result<i128, ValueError> {
        let (signal, typed) = (self.name.clone(), value.to_string());
        let Some(value) = value.number() else {
            let mut named = self.value_names.iter().filter(|entry| entry.1.trim().eq_ignore_ascii_case(typed.trim()));
            return match (named.next(), named.next()) {
                (Some((raw, _)), None) => Ok(self.wrapped(*raw)),
                (Some(_), Some(_)) => Err(ValueError::AmbiguousName { signal, typed }),
                _ => {
                    let known = self.value_names.iter().map(|entry| entry.1.as_str());
                    Err(ValueError::UnknownName { signal, cause: suggest::unknown("value", &typed, known) })
                }
            };
        };
        let slack = self.factor.abs() * 1e-6;
        if !(min - slack..=max + slack).contains(&value) {
            return Err(ValueError::OutOfRange { signal, value, min, max });
        }
        let raw = typed
            .trim()
            .parse()
            .ok()
            .filter(|_| self.is_unscaled())
            .map_or_else(|| self.nearest(value), |exact| self.held(exact));
        // A fine-grained signal takes the nearest step. A coarse one must not turn 22.3 into 22.5 unseen.
        let nearest = self.physical(raw);
        if self.coding != Coding::Float && (nearest - value).abs() > 0.05 + 1e-9 + value.abs() * 1e-12 {
            return Err(ValueError::BetweenSteps { signal, value, nearest });
        }
        Ok(raw)
    }

    pub fn nearest(&self, physical: f64) -> i128 {
        self.held(self.coded((physical - self.offset) / self.factor))
    }

    fn held(&self, raw: i128) -> i128 {
        let (lowest, highest) = self.raw_capacity();
        raw.clamp(lowest, highest)
    }

    /// Value tables write a signed signal's -1 as 255 at times.
    fn wrapped(&self, raw: i128) -> i128 {
        let lowest = self.raw_capacity().0;
        (raw - lowest).rem_euclid(1 << self.bits) + lowest
    }

    fn raw_capacity(&self) -> (i128, i128) {
        let span = 1i128 << self.bits;
        if self.coding == Coding::Signed { (-span / 2, span / 2 - 1) } else { (0, span - 1) }
    }

    fn capacity(&self) -> (f64, f64) {
        let (lowest, highest) = match self.coding {
            Coding::Float => [-1.0, 1.0]
                .map(|sign| self.coded(sign * if self.bits == 32 { f32::MAX.into() } else { f64::MAX }))
                .into(),
            _ => self.raw_capacity(),
        };
        let (a, b) = (self.physical(lowest), self.physical(highest));
        (a.min(b), a.max(b))
    }

    /// The DBC's range, cut to what the bits can hold.
    pub fn limits(&self) -> (f64, f64) {
        let ((lowest, highest), (min, max)) = (self.capacity(), self.range.unwrap_or((f64::MIN, f64::MAX)));
        (min.max(lowest), max.min(highest))
    }

    pub(super) fn raw_limits(&self) -> (i128, i128) {
        let (min, max) = self.limits();
        let (a, b) = (self.nearest(min), self.nearest(max));
        (a.min(b), a.max(b))
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    fn signal(start_bit: usize, bits: usize, big_endian: bool, signed: bool) -> Signal {
        let coding = if signed { Coding::Signed } else { Coding::Unsigned };
        Signal { start_bit, bits, big_endian, coding, factor: 0.5, offset: -40.0, ..Signal::default() }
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
        fn a_physical_value_gives_its_raw_value_back(bits in 1usize..=32, signed: bool, step in -4000i32..4000, data: [u8; 8], float: f32) {
            let signal = Signal { factor: (f64::from(step) + 0.5) / 1000.0, ..signal(0, bits, false, signed) };
            let raw = signal.read(&data).unwrap();
            prop_assert_eq!(signal.raw(&Scalar::Number(signal.physical(raw))), Ok(raw));
            let signal = Signal { coding: Coding::Float, bits: 32, factor: 1.0, offset: 0.0, ..signal };
            prop_assert_eq!(signal.raw(&Scalar::Number(float.into())).map(|raw| signal.physical(raw)), Ok(float.into()));
        }

        #[test]
        fn the_quick_ways_agree_with_the_plain_ones(
            start in 0usize..140, bits in 1usize..=64, big: bool, data in prop::collection::vec(any::<u8>(), 0..17),
            factor in 1i32..9999, offset in -9999i32..9999, raw: i16,
        ) {
            let placed = signal(start, bits, big, false);
            prop_assert_eq!(placed.read(&data), placed.read_bit_by_bit(&data).map(|top| (top >> (64 - bits)).into()));
            let (factor, offset) = (f64::from(factor) / 1000.0, f64::from(offset) / 10.0);
            let plain = Signal { factor, offset, ..signal(0, 16, false, true) };
            let quick = Signal { decimal: Some(Decimal::of(&plain).unwrap()), ..plain.clone() };
            prop_assert_eq!(quick.physical(raw.into()), format!("{:.3}", plain.physical(raw.into())).parse::<f64>().unwrap());
        }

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
