//! Test plans: TOML, CSV and xlsx files, checked and expanded into tests.

mod document;
mod lint;
mod load;
mod node;
mod params;
mod schema;
mod spreadsheet;
mod steps;
mod toml;
mod workbook;

use std::borrow::Cow;
use std::collections::BTreeMap;
use std::fmt;
use std::path::{Path, PathBuf};
use std::sync::Arc;

pub use lint::lint;
pub use load::load;
pub use schema::editor_schema;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_json::Value;
pub use steps::{PlanError, named_files, param_text, single_step};
pub use workbook::workbook_text;

use crate::config::{PlannerOptions, Problem};
use crate::step::{Action, Check, ParseError, PlanDuration, Source};

pub type Params = BTreeMap<String, Value>;

/// Where in the user's files something is written.
#[derive(Clone, Debug)]
pub struct Origin {
    pub file: Arc<Path>,
    pub line: usize,
}

impl Origin {
    pub fn error(&self, message: impl fmt::Display) -> Problem {
        Problem::new(&self.file, Some(self.line), message)
    }

    pub fn warning(&self, message: impl fmt::Display) -> Problem {
        Problem { is_warning: true, ..self.error(message) }
    }
}

/// One test with one row of its parameters filled in.
#[derive(Clone, Debug, Serialize)]
pub struct Test {
    pub id: String,
    pub name: String,
    pub requirements: Vec<String>,
    pub tags: Vec<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub display: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub time_limit: Option<PlanDuration>,
    /// Why it is not to be run.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub skip: Option<String>,
    /// In a pool, the tests of a group run on one bench, in their order.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub group: Option<String>,
    /// Its plan's, which is left out when the bench's last test was of that plan too.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub setup_once: Vec<Step>,
    pub setup: Vec<Step>,
    pub steps: Vec<Step>,
    pub teardown: Vec<Step>,
    #[serde(skip)]
    pub origin: Origin,
}

impl Test {
    pub fn new(id: &str, name: &str, origin: Origin) -> Self {
        Self {
            id: id.into(),
            name: name.into(),
            requirements: Vec::new(),
            tags: Vec::new(),
            display: None,
            time_limit: None,
            skip: None,
            group: None,
            setup_once: Vec::new(),
            setup: Vec::new(),
            steps: Vec::new(),
            teardown: Vec::new(),
            origin,
        }
    }

    /// Each step in the order of running, nested ones too, with the display that it is on.
    pub fn walk<'a>(&'a self, visit: &mut impl FnMut(&'a Step, Option<&'a str>)) {
        fn descend<'a>(step: &'a Step, display: Option<&'a str>, visit: &mut impl FnMut(&'a Step, Option<&'a str>)) {
            let display = step.display.as_deref().or(display);
            visit(step, display);
            step.kind.nested().for_each(|inner| descend(inner, display, visit));
        }
        self.setup_once
            .iter()
            .chain(&self.setup)
            .chain(&self.steps)
            .chain(&self.teardown)
            .for_each(|step| descend(step, self.display.as_deref(), visit));
    }
}

#[derive(Clone, Debug, Serialize)]
pub struct Step {
    #[serde(flatten)]
    pub kind: StepKind,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub id: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub display: Option<String>,
    /// Most steps have none, and a plan may have very many steps.
    #[serde(flatten)]
    planner_options: Option<Box<PlannerOptions>>,
    #[serde(skip)]
    pub origin: Origin,
}

/// A `get` step.
#[derive(Clone, Debug, Serialize)]
pub struct Question {
    pub get: String,
    /// Without one, the answer is a text.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub schema: Option<Value>,
    /// A picture or a PDF, in place of the screen.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub file: Option<PathBuf>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub into: Option<String>,
}

impl Question {
    /// `into` for the whole answer, and `INTO_KEY` for each key of an object.
    pub fn variables(&self) -> Vec<(String, Option<&str>)> {
        let Some(name) = &self.into else { return Vec::new() };
        let keys = self
            .schema
            .iter()
            .filter_map(|schema| schema["properties"].as_object())
            .flat_map(|properties| properties.keys());
        [(name.clone(), None)]
            .into_iter()
            .chain(keys.map(|key| (format!("{name}_{key}"), Some(key.as_str()))))
            .collect()
    }
}

impl Step {
    pub fn new(kind: StepKind, origin: Origin) -> Self {
        Self { kind, id: None, display: None, planner_options: None, origin }
    }

    pub fn planned_with(self, options: PlannerOptions) -> Self {
        Self { planner_options: (options != PlannerOptions::default()).then(|| options.into()), ..self }
    }

    pub fn planner_options(&self) -> Cow<'_, PlannerOptions> {
        self.planner_options.as_deref().map_or_else(Cow::default, Cow::Borrowed)
    }
}

#[derive(Clone, Debug, Serialize)]
#[serde(untagged)]
pub enum StepKind {
    Do(Action),
    Expect {
        expect: Expectation,
    },
    Goal {
        goal: String,
        #[serde(skip_serializing_if = "Option::is_none")]
        until: Option<Expectation>,
    },
    Get(Question),
    /// A model judges it on every run.
    Verify {
        verify: String,
    },
    Read {
        read: Source,
        into: String,
        #[serde(skip_serializing_if = "Option::is_none")]
        timeout: Option<PlanDuration>,
    },
    If {
        #[serde(rename = "if")]
        condition: Box<Check>,
        then: Vec<Step>,
        #[serde(rename = "else")]
        otherwise: Vec<Step>,
    },
    /// The check must not hold at any moment while the steps run.
    Never {
        never: Box<Check>,
        during: Vec<Step>,
    },
    Repeat {
        repeat: u32,
        steps: Vec<Step>,
    },
    Use {
        #[serde(rename = "use")]
        sequence: String,
        steps: Vec<Step>,
    },
}

impl StepKind {
    fn nested(&self) -> impl Iterator<Item = &Step> {
        let (first, second): (&[Step], &[Step]) = match self {
            Self::If { then, otherwise, .. } => (then, otherwise),
            Self::Never { during: steps, .. } | Self::Repeat { steps, .. } | Self::Use { steps, .. } => (steps, &[]),
            _ => (&[], &[]),
        };
        first.iter().chain(second)
    }

    /// Whether a model may be called for it.
    pub fn may_use_model(&self) -> bool {
        match self {
            Self::Do(action) => action.kind.targets().iter().any(|target| target.description().is_some()),
            Self::Expect { expect } => matches!(expect, Expectation::Sentence(_)),
            other => matches!(other, Self::Goal { .. } | Self::Get(_) | Self::Verify { .. }),
        }
    }

    pub fn expectation(&self) -> Option<&Expectation> {
        match self {
            Self::Expect { expect } => Some(expect),
            Self::Goal { until, .. } => until.as_ref(),
            _ => None,
        }
    }
}

#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
#[serde(untagged, try_from = "Value")]
#[schemars(!try_from)]
pub enum Expectation {
    Check(Box<Check>),
    Sentence(String),
}

impl TryFrom<Value> for Expectation {
    type Error = ParseError;

    fn try_from(value: Value) -> Result<Self, ParseError> {
        match value {
            Value::String(sentence) if sentence.trim().is_empty() => Err("the sentence is empty".into()),
            Value::String(sentence) => Ok(Self::Sentence(sentence)),
            table => Check::try_from(table).map(|check| Self::Check(Box::new(check))),
        }
    }
}

impl fmt::Display for Expectation {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Check(check) => check.fmt(f),
            Self::Sentence(sentence) => f.write_str(sentence),
        }
    }
}

impl fmt::Display for StepKind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Do(action) => action.fmt(f),
            Self::Expect { expect } => write!(f, "expect: {expect}"),
            Self::Goal { goal, until: None } => write!(f, "goal: {goal}"),
            Self::Goal { goal, until: Some(until) } => write!(f, "goal: {goal}, until {until}"),
            Self::Get(question) => write!(f, "get: {}", question.get),
            Self::Verify { verify } => write!(f, "verify: {verify}"),
            Self::Read { read, into, .. } => write!(f, "read {read} into {into}"),
            Self::If { condition, .. } => write!(f, "if {condition}"),
            Self::Never { never, .. } => write!(f, "never: {never}"),
            Self::Repeat { repeat, .. } => write!(f, "repeat {repeat} times"),
            Self::Use { sequence, .. } => write!(f, "use {sequence}"),
        }
    }
}
