//! Which of the plans' tests a run takes.

use std::fmt;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::plan::Test;
use crate::util::suggest;
use crate::util::suggest::UnknownName;

/// Why a selection takes no tests.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
pub enum SelectionError {
    #[error(transparent)]
    UnknownTest(#[from] UnknownName),
    #[error("no test is selected: there is none, or each is left out by its id, its tags or the shard, or says `skip`")]
    Empty,
    #[error("\"{text}\" is not a shard like 1/4, counted from 1")]
    InvalidShard { text: String },
}

#[derive(Clone, Debug, Default, Serialize, Deserialize, clap::Args, JsonSchema)]
#[serde(default)]
pub struct Selection {
    /// Run only the test with this id, with all its parameter rows
    #[arg(long = "test", value_name = "ID")]
    pub tests: Vec<String>,
    /// Run only tests with one of these tags
    #[arg(long = "tag", value_name = "TAG")]
    pub tags: Vec<String>,
    /// Leave out tests with this tag
    #[arg(long = "exclude-tag", value_name = "TAG")]
    pub exclude_tags: Vec<String>,
    /// Run every Nth of those tests, from the Ith on, so that N benches share them
    #[arg(long, value_name = "I/N", value_parser = |text: &str| Shard::try_from(text.to_string()))]
    #[schemars(with = "Option<String>")]
    pub shard: Option<Shard>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub struct Shard {
    /// From 1.
    pub index: u16,
    pub count: u16,
}

impl Selection {
    pub fn apply(&self, mut tests: Vec<Test>) -> Result<Vec<Test>, SelectionError> {
        let has_id = |test: &Test, id: &String| {
            test.id.strip_prefix(id).is_some_and(|rest| rest.is_empty() || rest.starts_with('['))
        };
        if let Some(id) = self.tests.iter().find(|id| !tests.iter().any(|test| has_id(test, id))) {
            return Err(suggest::unknown("test", id, tests.iter().map(|test| test.id.as_str())).into());
        }
        tests.retain(|test| {
            let has_tag = |tags: &[String]| tags.iter().any(|tag| test.tags.contains(tag));
            (self.tests.is_empty() || self.tests.iter().any(|id| has_id(test, id)))
                && (self.tags.is_empty() || has_tag(&self.tags))
                && !has_tag(&self.exclude_tags)
        });
        if let Some(Shard { index, count }) = self.shard {
            tests = tests.into_iter().skip(usize::from(index) - 1).step_by(count.into()).collect();
        }
        if tests.iter().all(|test| test.skip.is_some()) {
            return Err(SelectionError::Empty);
        }
        Ok(tests)
    }
}

impl TryFrom<String> for Shard {
    type Error = SelectionError;

    fn try_from(text: String) -> Result<Self, SelectionError> {
        let shard = text
            .split_once('/')
            .and_then(|(index, count)| Some(Self { index: index.parse().ok()?, count: count.parse().ok()? }));
        shard.filter(|shard| (1..=shard.count).contains(&shard.index)).ok_or(SelectionError::InvalidShard { text })
    }
}

impl From<Shard> for String {
    fn from(shard: Shard) -> Self {
        shard.to_string()
    }
}

impl fmt::Display for Shard {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}/{}", self.index, self.count)
    }
}
