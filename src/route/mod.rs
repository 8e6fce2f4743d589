//! A goal that succeeded, kept as actions with anchors and the plan's checks that proved it.

mod context;
mod format;
mod heal;
pub mod map;
mod recorder;
mod replay;
mod store;
pub mod values;

pub use context::RouteContext;
pub use format::short_hash;
pub use recorder::Recorder;
pub use replay::{Guide, replay};
use serde::{Deserialize, Serialize};
pub use store::{Entry, Lookup, Store};

use crate::engine::{Anchor, Permit};
use crate::step::{Action, Check};

/// All that a route depends on. It holds nothing of one bench alone, so that routes can be shared.
#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct Key {
    #[serde(skip_serializing_if = "Option::is_none")]
    pub goal: Option<String>,
    /// The goal's `until`, or an expectation sentence.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub expect: Option<String>,
    /// A plan's action that describes its target.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub action: Option<String>,
    /// What the goal went on from.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub earlier: Option<String>,
    pub display: String,
    /// What the bench file's names in those sentences stood for.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub names: Vec<String>,
}

#[derive(Clone)]
pub enum RouteStep {
    Do {
        action: Action,
        /// One for each of the action's targets, or none to find them by reading alone.
        anchors: Vec<Anchor>,
        /// When this holds, the action's purpose is already served and it is left out.
        unless: Option<Check>,
        /// It closes a pop-up, which may come at another time or not at all.
        is_optional: bool,
    },
    Expect(Check),
}

#[derive(Clone, Default)]
pub struct Route {
    pub context: RouteContext,
    pub steps: Vec<RouteStep>,
    pub permit: Permit,
    /// For a sentence whose checks leave a part of it to a model.
    pub is_judged: bool,
    /// Whether its first target may be sought on other screens.
    pub may_travel: bool,
    /// What it was before it was healed, until that is accepted or reverted.
    pub previous: Option<Vec<RouteStep>>,
}

impl Route {
    /// Such a route serves only on the machine that has those files.
    fn names_files(&self) -> bool {
        let as_json = |step: &RouteStep| match step {
            RouteStep::Do { action, unless, .. } => serde_json::json!([action, unless]),
            RouteStep::Expect(check) => serde_json::json!(check),
        };
        let mut steps = self.steps.iter().chain(self.previous.iter().flatten());
        steps.any(|step| !crate::plan::named_files(&as_json(step)).is_empty())
    }
}

impl Key {
    pub fn sentence(&self) -> &str {
        self.goal.as_ref().or(self.expect.as_ref()).or(self.action.as_ref()).map_or("", String::as_str)
    }
}
