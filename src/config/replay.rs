//! The bench file's `[[interruptions]]` and `[explore]`, and how a run treats routes and failures.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::CacheMode;
use crate::step::fields::Fields;
use crate::step::{Action, Locator, ParseError, Query};

/// A pop-up that may come at any time.
#[derive(Clone, Debug, Deserialize, JsonSchema)]
#[serde(try_from = "Value")]
#[schemars(!try_from, deny_unknown_fields)]
pub struct Interruption {
    /// What tells that it is there.
    #[schemars(with = "Locator")]
    pub when: Query,
    pub dismiss: Vec<Action>,
    pub display: Option<String>,
}

impl TryFrom<Value> for Interruption {
    type Error = ParseError;

    fn try_from(table: Value) -> Result<Self, ParseError> {
        let mut fields = Fields::new(table, "{ when = \"Update available\", dismiss = [{ tap = \"Later\" }] }")?;
        let (when, dismiss): (Locator, Vec<Action>) = (fields.need("when")?, fields.need("dismiss")?);
        let is_local = |target: &Locator| target.description().is_none();
        let when = when
            .query()
            .filter(|query| query.selector != crate::step::Selector::Area {} && is_local(&when))
            .ok_or("`when` is a text or an image of the pop-up")?;
        if dismiss.is_empty()
            || !dismiss
                .iter()
                .all(|action| action.kind.needs_input() && action.kind.targets().into_iter().all(is_local))
        {
            return Err("`dismiss` is a list of touches and keys, like [{ tap = \"Later\" }]".into());
        }
        let interruption = Self { when: when.clone(), dismiss, display: fields.take("display")? };
        fields.finish().map(|()| interruption)
    }
}

#[derive(Clone, Debug, Default, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct ExploreConfig {
    /// Exploring taps whatever it finds, so a real device needs its owner's word.
    pub allowed: bool,
    /// In place of the usual labels to keep away from.
    pub avoid: Option<Vec<String>>,
}

#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize, clap::Args, JsonSchema)]
#[serde(default)]
pub struct RunOptions {
    /// What to do with stored routes
    #[arg(long, value_enum, default_value_t)]
    pub cache: CacheMode,
    /// Let no test pass that needed healing or a retry, or that checked nothing, and store no repair
    #[arg(long)]
    pub strict: bool,
    /// Run the tests so many times
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = clap::value_parser!(u16).range(1..))]
    pub repeat: u16,
    /// Try a test that does not pass again, up to so many times. One that then passes is flaky
    #[arg(long, value_name = "N", default_value_t = 0)]
    pub retries: u8,
    /// Keep report.html under this size, by smaller and fewer pictures [default: 10]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..))]
    #[serde(skip_serializing_if = "Option::is_none")]
    pub report_megabytes: Option<u16>,
}

impl From<CacheMode> for RunOptions {
    fn from(cache: CacheMode) -> Self {
        Self { cache, ..Self::default() }
    }
}
