//! Where a `read` step takes a variable's value from.

use std::fmt;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::fields::Fields;
use super::{ParseError, Pattern, Query, Reading, Request, Selector};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(untagged, try_from = "Value")]
#[schemars(!try_from, transform = crate::util::schema::one_table)]
pub enum Source {
    Signal {
        signal: String,
    },
    Console {
        console: Pattern,
        /// The name of the console; by default any.
        #[serde(skip_serializing_if = "Option::is_none")]
        source: Option<String>,
    },
    /// The positive response, after its echo of the request.
    Diag {
        #[serde(flatten)]
        request: Request,
        #[serde(rename = "as")]
        reading: Reading,
    },
    Screen(Box<Query>),
}

impl TryFrom<Value> for Source {
    type Error = ParseError;

    fn try_from(value: Value) -> Result<Self, ParseError> {
        let mut fields = Fields::new(value, "{ regex = 'PIN (\\d+)' }")?;
        let source = match fields.one_of(&["signal", "console", "diag", "regex"])? {
            Some("signal") => Self::Signal { signal: fields.words("signal")? },
            Some("console") => Self::Console { console: fields.need("console")?, source: fields.take("source")? },
            Some("diag") => Self::Diag { request: Request::take(&mut fields)?, reading: fields.or_default("as")? },
            _ => {
                let mut query = Query::take(&mut fields)?;
                match query.selector {
                    Selector::Regex { .. } => {}
                    Selector::Widget(ref name) if name.kind.has_value() => {}
                    Selector::Area {} if query.is_narrowed() => {
                        query.selector = Selector::Regex { regex: ".+".to_string().try_into()? }
                    }
                    _ => {
                        return Err(
                            fields.lacks("`read`", &["regex", "region", "right_of", "below", "signal", "console"])
                        );
                    }
                }
                Self::Screen(Box::new(query))
            }
        };
        fields.finish().map(|()| source)
    }
}

impl fmt::Display for Source {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Signal { signal } => write!(f, "signal {signal}"),
            Self::Console { console, .. } => write!(f, "a console line like {console}"),
            Self::Diag { request, .. } => write!(f, "the response to {request}"),
            Self::Screen(query) => query.fmt(f),
        }
    }
}
