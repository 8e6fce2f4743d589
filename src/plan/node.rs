//! A TOML document that remembers the line of each value.

use std::sync::Arc;

use serde_json::Value;
use toml::Spanned;
use toml::de::{DeTable, DeValue};

use super::Origin;
use crate::config::{Problem, SourceText};

#[derive(Clone)]
pub struct Node {
    pub origin: Origin,
    pub content: Content,
}

#[derive(Clone)]
pub enum Content {
    Plain(Value),
    List(Vec<Node>),
    Table(Vec<(String, Node)>),
}

impl Node {
    /// `text` stands at `offset` in the source.
    pub fn parse(source: &SourceText, text: &str, offset: usize) -> Result<Self, Problem> {
        let table = DeTable::parse(text).map_err(|error| source.toml_problem(&error, offset))?;
        let file = Arc::from(source.path.as_path());
        let origin_at = |at: usize| Origin { file: Arc::clone(&file), line: source.line_at(offset + at) };
        Self::convert(&Spanned::new(0..0, DeValue::Table(table.into_inner())), &origin_at)
    }

    fn convert(value: &Spanned<DeValue>, origin_at: &impl Fn(usize) -> Origin) -> Result<Self, Problem> {
        let origin = origin_at(value.span().start);
        let number = |parsed: Option<Value>| {
            parsed.map(Content::Plain).ok_or_else(|| origin.error("this number is too large, or not finite"))
        };
        let content = match value.get_ref() {
            DeValue::String(text) => Content::Plain(text.as_ref().into()),
            DeValue::Boolean(flag) => Content::Plain((*flag).into()),
            DeValue::Datetime(time) => Content::Plain(time.to_string().into()),
            DeValue::Integer(digits) => {
                number(i64::from_str_radix(digits.as_str(), digits.radix()).ok().map(Value::from))?
            }
            DeValue::Float(digits) => {
                number(digits.as_str().parse().ok().and_then(serde_json::Number::from_f64).map(Value::Number))?
            }
            DeValue::Array(items) => {
                Content::List(items.iter().map(|item| Self::convert(item, origin_at)).collect::<Result<_, _>>()?)
            }
            DeValue::Table(table) => {
                let entries =
                    table.iter().map(|(key, item)| Ok((key.get_ref().to_string(), Self::convert(item, origin_at)?)));
                Content::Table(entries.collect::<Result<_, Problem>>()?)
            }
        };
        Ok(Self { origin, content })
    }

    /// All of it stands at one place.
    pub fn of_json(value: Value, origin: &Origin) -> Self {
        let content = match value {
            Value::Array(items) => Content::List(items.into_iter().map(|item| Self::of_json(item, origin)).collect()),
            Value::Object(table) => {
                Content::Table(table.into_iter().map(|(key, item)| (key, Self::of_json(item, origin))).collect())
            }
            plain => Content::Plain(plain),
        };
        Self { origin: origin.clone(), content }
    }

    pub fn entries(&self) -> &[(String, Node)] {
        match &self.content {
            Content::Table(entries) => entries,
            _ => &[],
        }
    }

    pub fn get(&self, key: &str) -> Option<&Node> {
        self.entries().iter().find(|entry| entry.0 == key).map(|entry| &entry.1)
    }

    pub fn items(&self) -> Option<&[Node]> {
        match &self.content {
            Content::List(items) => Some(items),
            _ => None,
        }
    }

    pub fn json(&self) -> Value {
        self.json_without(&[])
    }

    /// As JSON, with `null` for the values of `keys`, which the caller takes from the node itself.
    pub fn json_without(&self, keys: &[&str]) -> Value {
        match &self.content {
            Content::Plain(value) => value.clone(),
            Content::List(items) => items.iter().map(Self::json).collect(),
            Content::Table(entries) => entries
                .iter()
                .map(|(key, item)| (key.clone(), if keys.contains(&key.as_str()) { Value::Null } else { item.json() }))
                .collect(),
        }
    }
}
