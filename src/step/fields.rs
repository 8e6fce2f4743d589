//! Takes a table apart key by key, so that what is left over can be named with a suggestion.

use serde::de::DeserializeOwned;
use serde_json::{Map, Value};

use super::ParseError;
use crate::util::suggest;

pub struct Fields {
    rest: Map<String, Value>,
    asked: Vec<&'static str>,
}

impl Fields {
    /// `example` shows what a right table looks like.
    pub fn new(value: Value, example: &str) -> Result<Self, ParseError> {
        match value {
            Value::Object(rest) => Ok(Self { rest, asked: Vec::new() }),
            other => Err(ParseError::NotATable { example: example.to_string(), found: other.to_string() }),
        }
    }

    pub fn has(&self, key: &str) -> bool {
        self.rest.contains_key(key)
    }

    pub fn take<T: DeserializeOwned>(&mut self, key: &'static str) -> Result<Option<T>, ParseError> {
        self.asked.push(key);
        let value = self.rest.shift_remove(key);
        value
            .map(serde_json::from_value)
            .transpose()
            .map_err(|error| ParseError::InvalidValue { key, cause: error.to_string() })
    }

    pub fn or_default<T: DeserializeOwned + Default>(&mut self, key: &'static str) -> Result<T, ParseError> {
        Ok(self.take(key)?.unwrap_or_default())
    }

    pub fn need<T: DeserializeOwned>(&mut self, key: &'static str) -> Result<T, ParseError> {
        self.take(key)?.ok_or_else(|| self.misspelt(&[key]).unwrap_or(ParseError::MissingKey { key }))
    }

    /// A string, or a number as it is written: parameters are often numbers.
    pub fn text(&mut self, key: &'static str) -> Result<Option<String>, ParseError> {
        match self.take::<Value>(key)? {
            None => Ok(None),
            Some(Value::String(text)) => Ok(Some(text)),
            Some(Value::Number(number)) => Ok(Some(number.to_string())),
            Some(other) => Err(ParseError::NotAText { key, found: other.to_string() }),
        }
    }

    /// A text that is there and holds more than white space.
    pub fn words(&mut self, key: &'static str) -> Result<String, ParseError> {
        self.text(key)?.filter(|text| !text.trim().is_empty()).ok_or(ParseError::Empty { key })
    }

    /// The name under `into`.
    pub fn variable(&mut self) -> Result<Option<String>, ParseError> {
        match self.take::<String>("into")? {
            Some(name) if !super::template::is_name(&name) => Err(ParseError::InvalidVariableName { name }),
            name => Ok(name),
        }
    }

    pub fn in_range(&mut self, key: &'static str, min: f64, max: f64) -> Result<Option<f64>, ParseError> {
        match self.take::<f64>(key)? {
            Some(value) if !(min..=max).contains(&value) => Err(ParseError::OutOfRange { key, value, min, max }),
            value => Ok(value),
        }
    }

    /// A count from 1 to `most`.
    pub fn whole(&mut self, key: &'static str, max: f64) -> Result<Option<u32>, ParseError> {
        match self.in_range(key, 1.0, max)? {
            Some(value) if value.fract() != 0.0 => Err(ParseError::NotWhole { key, value }),
            value => Ok(value.map(|value| value as u32)),
        }
    }

    /// Which of `keys` the table has. Two are an error.
    pub fn one_of(&mut self, keys: &[&'static str]) -> Result<Option<&'static str>, ParseError> {
        let mut present = keys.iter().copied().filter(|key| self.has(key));
        match (present.next(), present.next()) {
            (Some(first), Some(second)) => Err(ParseError::ConflictingKeys { first, second }),
            (first, _) => Ok(first),
        }
    }

    /// Explains a table that has none of `keys`, one of which says what `kind` of thing it is.
    pub fn lacks(&self, kind: &str, keys: &[&'static str]) -> ParseError {
        self.misspelt(keys)
            .unwrap_or_else(|| ParseError::MissingOneOf { kind: kind.to_string(), keys: keys.join(", ") })
    }

    fn misspelt(&self, keys: &[&'static str]) -> Option<ParseError> {
        let typed = self.rest.keys().find(|key| suggest::closest(key, keys.iter().copied()).is_some())?;
        Some(suggest::unknown("key", typed, keys.iter().copied()).into())
    }

    pub fn finish(self) -> Result<(), ParseError> {
        let unknown = self.rest.keys().map(|key| suggest::unknown("key", key, self.asked.iter().copied()));
        match unknown.collect::<Vec<_>>() {
            unknown if unknown.is_empty() => Ok(()),
            unknown => Err(ParseError::UnknownKeys(unknown)),
        }
    }
}
