//! A tag: one value on a field bus, with its type and scale.

use std::collections::BTreeMap;
use std::ops::RangeInclusive;
use std::time::Duration;

use schemars::JsonSchema;
use serde::Deserialize;

use super::FieldBusError;
use crate::dbc::{NumberFormat, Signal};
use crate::step::Scalar;
use crate::util::suggest;

/// A tag as it is written. `P` has the keys that say where it is on its bus.
#[derive(Clone, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct TagTable<P> {
    #[serde(flatten)]
    pub place: P,
    /// bool, u8, i8, u16, i16, u32, i32, u64, i64, f32, f64 or text, or a PLC's name for one, such as REAL.
    #[serde(rename = "type")]
    pub kind: Option<String>,
    /// The value is the number on the bus times `scale`, plus `offset`.
    pub scale: Option<f64>,
    offset: Option<f64>,
    unit: Option<String>,
    min: Option<f64>,
    max: Option<f64>,
    /// What it returns to after each test.
    default: Option<Scalar>,
    values: Option<ValueNames>,
}

#[derive(Clone, Deserialize, JsonSchema)]
#[serde(untagged, expecting = "`values` is a list of names, or a table such as { 0 = \"Off\", 1 = \"On\" }")]
pub enum ValueNames {
    /// Counted from 0.
    Listed(Vec<String>),
    Numbered(BTreeMap<String, String>),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum TagType {
    Bool,
    Unsigned(usize),
    Signed(usize),
    Float(usize),
    /// One of the tag's `values`, which travels as its name.
    Text,
}

const TYPES: [(&[&str], TagType); 12] = [
    (&["bool", "boolean", "bit"], TagType::Bool),
    (&["u8", "uint8", "usint", "byte"], TagType::Unsigned(8)),
    (&["i8", "int8", "sint", "sbyte"], TagType::Signed(8)),
    (&["u16", "uint16", "uint", "word"], TagType::Unsigned(16)),
    (&["i16", "int16", "s16", "int", "short"], TagType::Signed(16)),
    (&["u32", "uint32", "udint", "dword"], TagType::Unsigned(32)),
    (&["i32", "int32", "s32", "dint"], TagType::Signed(32)),
    (&["u64", "uint64", "ulint", "lword"], TagType::Unsigned(64)),
    (&["i64", "int64", "lint"], TagType::Signed(64)),
    (&["f32", "float32", "float", "real"], TagType::Float(32)),
    (&["f64", "float64", "double", "lreal"], TagType::Float(64)),
    (&["text", "string"], TagType::Text),
];

/// Letters and digits alone, in lower case.
pub fn plain(word: &str) -> String {
    word.to_lowercase().replace(|c: char| !c.is_alphanumeric(), "")
}

/// The choice that has `typed` among its names, in any case and spacing.
pub fn choose<T: Copy>(kind: &'static str, typed: &str, choices: &[(&[&str], T)]) -> Result<T, FieldBusError> {
    let found = choices.iter().find(|(names, _)| names.iter().any(|name| plain(name) == plain(typed)));
    let unknown = || suggest::unknown(kind, typed, choices.iter().map(|(names, _)| names[0])).into();
    found.map(|(_, choice)| *choice).ok_or_else(unknown)
}

impl TagType {
    pub fn bits(self) -> usize {
        match self {
            Self::Bool => 1,
            Self::Unsigned(bits) | Self::Signed(bits) | Self::Float(bits) => bits,
            Self::Text => 32,
        }
    }

    fn integers(self) -> RangeInclusive<i128> {
        let span = 1i128 << self.bits();
        if matches!(self, Self::Signed(_) | Self::Text) { -span / 2..=span / 2 - 1 } else { 0..=span - 1 }
    }
}

/// A value as a bus carries it, before it is scaled.
#[derive(Clone, Debug, PartialEq)]
pub enum WireValue {
    Integer(i128),
    Float(f64),
    Text(String),
}

impl From<f32> for WireValue {
    /// By its shortest decimal, as 21.3 would otherwise become 21.299999237.
    fn from(single: f32) -> Self {
        Self::Float(single.to_string().parse().unwrap_or(f64::NAN))
    }
}

#[derive(Debug)]
pub struct Tag {
    pub name: String,
    pub kind: TagType,
    pub signal: Signal,
    /// Raw.
    pub default: Option<i128>,
    /// Whether the protocol gives the bench no way to write it.
    pub is_read_only: bool,
    pub cycle: Option<Duration>,
    scale: f64,
    offset: f64,
}

impl<P> TagTable<P> {
    pub fn written_type(&self) -> Result<Option<TagType>, FieldBusError> {
        self.kind.as_deref().map(|typed| choose("type", typed, &TYPES)).transpose()
    }

    /// For a protocol whose values say themselves what they are.
    pub fn type_or_number(&self) -> Result<TagType, FieldBusError> {
        Ok(self.written_type()?.unwrap_or(if self.values.is_some() { TagType::Signed(32) } else { TagType::Float(64) }))
    }

    pub fn resolve(&self, name: &str, kind: TagType) -> Result<Tag, FieldBusError> {
        let (scale, offset) = (self.scale.unwrap_or(1.0), self.offset.unwrap_or(0.0));
        if scale == 0.0 || !scale.is_finite() || !offset.is_finite() {
            return Err("`scale` and `offset` are finite numbers, and `scale` is not 0".into());
        }
        let largest = if kind == TagType::Float(32) { f64::from(f32::MAX) * scale.abs() } else { f64::MAX };
        let range = (self.min.unwrap_or(-largest), self.max.unwrap_or(largest));
        let format = match kind {
            TagType::Float(_) => NumberFormat::Float,
            _ => {
                let is_signed = *kind.integers().start() < 0;
                NumberFormat::Integer { bits: kind.bits(), is_signed, factor: scale, offset }
            }
        };
        let mut signal = Signal::of_tag(name.rsplit('.').next().unwrap_or(name), format, range);
        if signal.name.trim().is_empty() {
            return Err("a signal needs a name that does not end in a dot".into());
        }
        if !(signal.limits().0..=f64::MAX).contains(&signal.limits().1) {
            return Err("no value of its type lies between `min` and `max`".into());
        }
        (signal.unit, signal.value_names) = (self.unit.clone().unwrap_or_default(), self.value_names(kind)?);
        let default = self.default.as_ref().map(|value| signal.raw(value)).transpose()?;
        Ok(Tag { name: name.into(), kind, signal, default, is_read_only: false, cycle: None, scale, offset })
    }

    fn value_names(&self, kind: TagType) -> Result<Vec<(i128, String)>, FieldBusError> {
        let mut names: Vec<(i128, String)> = match (&self.values, kind) {
            (None, TagType::Text) => return Err("a text needs its possible `values`".into()),
            (None, _) => Vec::new(),
            (Some(_), TagType::Float(_)) => return Err("only a bool, an integer or a text has `values`".into()),
            (Some(ValueNames::Listed(names)), _) => (0..).zip(names.iter().cloned()).collect(),
            (Some(ValueNames::Numbered(names)), _) => {
                let numbered = |(number, name): (&String, &String)| Some((number.trim().parse().ok()?, name.clone()));
                names.iter().map(numbered).collect::<Option<_>>().ok_or("the keys of `values` are whole numbers")?
            }
        };
        if names.iter().any(|(number, _)| !kind.integers().contains(number)) {
            return Err("one of its `values` has a number that its type cannot hold".into());
        }
        for (number, name) in [(0, "Off"), (1, "On"), (0, "false"), (1, "true")] {
            if kind == TagType::Bool && !names.iter().any(|(_, own)| own.eq_ignore_ascii_case(name)) {
                names.push((number, name.into()));
            }
        }
        Ok(names)
    }
}

impl Tag {
    /// The raw value for what came over the bus, or why it is none of this tag's.
    pub fn raw(&self, value: &WireValue) -> Result<i128, String> {
        match (value, self.kind) {
            (WireValue::Text(text), _) => {
                let (text, mut names) = (text.trim(), self.signal.value_names.iter());
                match (names.find(|(_, name)| name.eq_ignore_ascii_case(text)), text.parse(), text.parse()) {
                    (Some((raw, _)), ..) => Ok(*raw),
                    (_, Ok(integer), _) => self.raw(&WireValue::Integer(integer)),
                    (_, _, Ok(float)) => self.raw(&WireValue::Float(float)),
                    _ if text.eq_ignore_ascii_case("on") || text.eq_ignore_ascii_case("off") => {
                        self.raw(&WireValue::Integer(text.eq_ignore_ascii_case("on").into()))
                    }
                    _ => {
                        let shown: String = text.chars().take(40).collect();
                        Err(format!("{shown:?} is neither a number nor one of its `values`"))
                    }
                }
            }
            (WireValue::Float(float), _) if !float.is_finite() => Err(format!("it is {float}")),
            (WireValue::Integer(integer), TagType::Float(_)) if integer.abs() > 1 << f64::MANTISSA_DIGITS => {
                Err(format!("{integer} has too many digits for a float; give it the `type` i64 or u64"))
            }
            (WireValue::Integer(integer), TagType::Float(_)) => self.raw(&WireValue::Float(*integer as f64)),
            (WireValue::Float(float), TagType::Float(_)) => {
                Ok(self.signal.nearest(self.rounded(float * self.scale + self.offset)))
            }
            (WireValue::Float(float), _) if float.fract() == 0.0 => self.raw(&WireValue::Integer(*float as i128)),
            (WireValue::Float(float), _) => Err(format!("{float} is no whole number, as its `type` would have it")),
            (WireValue::Integer(integer), kind) if kind.integers().contains(integer) => Ok(*integer),
            (WireValue::Integer(integer), _) => Err(format!("{integer} does not fit its `type`")),
        }
    }

    pub fn wire_value(&self, raw: i128) -> WireValue {
        match (self.kind, self.signal.value_name(raw)) {
            (TagType::Float(_), _) => {
                WireValue::Float(self.rounded((self.signal.physical(raw) - self.offset) / self.scale))
            }
            (TagType::Text, Some(name)) => WireValue::Text(name.into()),
            _ => WireValue::Integer(raw),
        }
    }

    /// What comes back if this value is sent.
    pub fn as_carried(&self, raw: i128) -> i128 {
        match self.wire_value(raw) {
            WireValue::Float(float) if self.kind == TagType::Float(32) => {
                self.raw(&(float as f32).into()).unwrap_or(raw)
            }
            _ => raw,
        }
    }

    /// 23 * 0.1 is 2.3000000000000003, and must equal the 2.3 of a plan. So must -0 equal 0.
    fn rounded(&self, scaled: f64) -> f64 {
        let is_scaled = (self.scale, self.offset) != (1.0, 0.0);
        (if is_scaled { format!("{scaled:.11e}").parse().unwrap_or(scaled) } else { scaled }) + 0.0
    }
}
