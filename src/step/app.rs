//! The name of an Android app.

use std::fmt;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{ParseError, template};

const MAX_BYTES: usize = 512;

/// A package, such as `com.example.nav`, or one of its activities, such as `com.example.nav/.Main`.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(try_from = "String")]
pub struct AppName(String);

impl AppName {
    pub fn package(&self) -> &str {
        self.0.split('/').next().unwrap_or_default()
    }

    pub fn has_activity(&self) -> bool {
        self.0.contains('/')
    }
}

impl TryFrom<String> for AppName {
    type Error = ParseError;

    fn try_from(name: String) -> Result<Self, ParseError> {
        let is_dotted = |part: &str| {
            part.contains('.') && part.chars().all(|c| c.is_ascii_alphanumeric() || matches!(c, '.' | '_' | '$'))
        };
        let is_valid = name.starts_with(char::is_alphabetic) && name.splitn(2, '/').all(is_dotted);
        if name.len() <= MAX_BYTES && (is_valid || template::has_placeholder(&name)) {
            return Ok(Self(name));
        }
        Err("an app is named by its package, like \"com.example.nav\", or by \"com.example.nav/.Main\"".into())
    }
}

impl fmt::Display for AppName {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}
