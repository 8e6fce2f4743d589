//! A goal that succeeded, kept as actions with anchors and the checks that proved it.

mod recorder;
mod replay;
mod store;

pub use recorder::Recorder;
pub use replay::replay;
pub use store::{Key, Lookup, Store};

use crate::bench::{Anchor, Permit};
use crate::step::{Action, Check};

#[derive(Clone)]
pub enum RouteStep {
    Do {
        action: Action,
        /// One for each of the action's targets, or none to find them by reading alone.
        anchors: Vec<Anchor>,
        /// When this holds, the action's purpose is already served and it is left out.
        unless: Option<Check>,
    },
    Expect(Check),
}

#[derive(Clone, Default)]
pub struct Route {
    pub steps: Vec<RouteStep>,
    pub permit: Permit,
    /// For a sentence whose checks leave a part of it to a model.
    pub is_judged: bool,
}
