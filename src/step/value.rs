//! Small values that steps are made of.

use std::fmt;
use std::str::FromStr;
use std::time::Duration;

use regex::{Regex, RegexBuilder};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::{ParseError, template};

/// A duration as users write it: `300ms`, `1.5s`, `2m`, `1h`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(try_from = "Value", into = "String")]
#[schemars(!try_from, !into, with = "String", extend("pattern" = r"[0-9.] *[A-Za-z]+ *$|\$\{"))]
pub struct PlanDuration(pub Duration);

impl PlanDuration {
    const MAX_SECONDS: f64 = 7.0 * 24.0 * 3600.0;
}

impl FromStr for PlanDuration {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Self, ParseError> {
        let invalid = || ParseError::InvalidDuration { text: text.to_string() };
        let (number, unit) = text.split_at(text.find(char::is_alphabetic).ok_or_else(invalid)?);
        let unit_seconds = match unit.trim().to_lowercase().as_str() {
            "ms" | "millisecond" | "milliseconds" => 0.001,
            "s" | "sec" | "second" | "seconds" => 1.0,
            "m" | "min" | "minute" | "minutes" => 60.0,
            "h" | "hour" | "hours" => 3600.0,
            "d" | "day" | "days" => 86_400.0,
            _ => return Err(invalid()),
        };
        let seconds = number.trim().parse::<f64>().map_err(|_| invalid())? * unit_seconds;
        if !(0.0..=Self::MAX_SECONDS).contains(&seconds) {
            return Err(invalid());
        }
        Ok(Self(Duration::from_millis((seconds * 1000.0).round() as u64)))
    }
}

impl TryFrom<Value> for PlanDuration {
    type Error = ParseError;

    fn try_from(value: Value) -> Result<Self, ParseError> {
        match value {
            Value::String(text) => text.parse(),
            other => Err(ParseError::DurationWithoutUnit { found: other.to_string() }),
        }
    }
}

impl From<PlanDuration> for String {
    fn from(duration: PlanDuration) -> Self {
        duration.to_string()
    }
}

impl fmt::Display for PlanDuration {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.0.as_millis() {
            millis @ 0..1000 => write!(f, "{millis}ms"),
            millis => write!(f, "{}s", millis as f64 / 1000.0),
        }
    }
}

/// A number, or a text that is a value's name or still holds a variable.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(untagged, try_from = "Value")]
#[schemars(!try_from, with = "Value", extend("type" = ["number", "string", "boolean"]))]
pub enum Scalar {
    Number(f64),
    Text(String),
}

impl Scalar {
    pub fn number(&self) -> Option<f64> {
        match self {
            Self::Number(number) => Some(*number),
            Self::Text(text) => text.trim().parse().ok().filter(|number: &f64| number.is_finite()),
        }
    }

    /// A variable gets a minus before it.
    pub fn negated(self) -> Self {
        self.number().map_or_else(|| Self::Text(format!("-{self}")), |number| Self::Number(-number))
    }

    pub fn is_pending(&self) -> bool {
        matches!(self, Self::Text(text) if template::has_placeholder(text))
    }
}

impl TryFrom<Value> for Scalar {
    type Error = ParseError;

    fn try_from(value: Value) -> Result<Self, ParseError> {
        match value {
            Value::String(text) => Ok(Self::Text(text)),
            Value::Bool(flag) => Ok(Self::Number(f64::from(u8::from(flag)))),
            other => {
                other.as_f64().map(Self::Number).ok_or_else(|| ParseError::NotAScalar { found: other.to_string() })
            }
        }
    }
}

impl fmt::Display for Scalar {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Number(number) => write!(f, "{number}"),
            Self::Text(text) => f.write_str(text),
        }
    }
}

/// A regular expression.
#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
#[serde(try_from = "String", into = "String")]
pub struct Pattern {
    source: String,
    regex: Regex,
}

impl Pattern {
    const MAX_COMPILED_BYTES: usize = 4 << 20;

    pub fn regex(&self) -> &Regex {
        &self.regex
    }

    /// What the first group matches in `text`, or the whole match if there is no group.
    /// The match begins at the byte `from` or later.
    pub fn extract<'a>(&self, text: &'a str, from: usize) -> Option<&'a str> {
        let groups = self.regex.captures_at(text, from)?;
        groups.get(1).or(groups.get(0)).map(|found| found.as_str())
    }
}

impl TryFrom<String> for Pattern {
    type Error = ParseError;

    fn try_from(source: String) -> Result<Self, ParseError> {
        let regex = RegexBuilder::new(&template::with_dummy_values(&source))
            .size_limit(Self::MAX_COMPILED_BYTES)
            .build()
            .map_err(|error| {
                let cause = error.to_string();
                let cause = cause.lines().last().unwrap_or_default().trim_start_matches("error: ");
                ParseError::InvalidPattern { pattern: source.clone(), cause: cause.to_string() }
            })?;
        if regex.is_match("") && regex.is_match("\u{1}") {
            return Err(ParseError::PatternMatchesAnything { pattern: source });
        }
        Ok(Self { source, regex })
    }
}

impl From<Pattern> for String {
    fn from(pattern: Pattern) -> Self {
        pattern.source
    }
}

impl PartialEq for Pattern {
    fn eq(&self, other: &Self) -> bool {
        self.source == other.source
    }
}

impl fmt::Display for Pattern {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "/{}/", self.source)
    }
}
