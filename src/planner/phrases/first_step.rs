//! Expectations that refer to the first step of their test, as in `higher than in step 1`.

use super::error::PhraseError;
use super::intent::Intent;
use super::reader::{Read, Reader};
use super::{noun, value};
use crate::step::{Check, Condition, Scalar, ValueTest};
use crate::vocabulary::Fit;

const MAX_VALUES: usize = 16;

#[derive(Clone, Default)]
pub(super) struct FirstStep {
    has_begun: bool,
    /// The goals after it that have done something.
    actions_since: u32,
    /// What has been checked before any of those, by the widget's label.
    values: Vec<(String, ValueTest)>,
}

impl FirstStep {
    /// After a sentence that was not understood, anything may have been done.
    pub fn unknown() -> Self {
        Self { has_begun: true, actions_since: u32::MAX, values: Vec::new() }
    }

    pub fn note_goal(&mut self, intents: &[Intent]) {
        let acts = self.has_begun && intents.iter().any(Intent::acts);
        (self.has_begun, self.actions_since) = (true, self.actions_since.saturating_add(acts.into()));
    }

    pub fn note_checks(&mut self, checks: &[Check]) {
        let stated = |check: &Check| {
            let Condition::Seen(seen) = &check.condition else { return None };
            let label = &seen.query.selector.widget()?.label;
            let test = seen
                .value
                .as_ref()
                .filter(|test| test.value.is_some() || test.number.is_some() || test.percent.is_some())?;
            let is_plain = !label.is_empty() && !seen.query.is_narrowed() && !check.presence.absent;
            is_plain.then(|| (label.to_lowercase(), test.clone()))
        };
        self.has_begun = true;
        if self.actions_since == 0 {
            self.values.extend(checks.iter().filter_map(stated));
            self.values.truncate(MAX_VALUES);
        }
    }

    /// A change is measured from before the last action, and so that must be the only one since.
    pub fn is_before_last_action(&self) -> bool {
        self.actions_since == 1
    }
}

/// `The mode is back to what it was in step 1`.
pub fn as_it_was(reader: &mut Reader, fit: &Fit) -> Read<Check> {
    let thing = noun::subject(reader, fit.part("thing"))?;
    let first = &reader.state.context.first_step;
    let names = [thing.label.to_lowercase(), thing.with_noun_in_label().label.to_lowercase()];
    let stated = first.values.iter().find(|(label, _)| names.contains(label) && !thing.place.is_narrowed());
    let unchanged = ValueTest { change: Some(Scalar::Number(0.0)), ..ValueTest::default() };
    let test = stated.map(|(_, test)| test.clone()).or(first.is_before_last_action().then_some(unchanged));
    value::valued(reader, &thing, test.ok_or(PhraseError::NoFit)?)
}
