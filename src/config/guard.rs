//! The bench file's `[guard]`: what nobody may do, be that a plan, a replay or a model.

use std::collections::BTreeMap;

use schemars::JsonSchema;
use serde::Deserialize;

use super::{BenchConfig, GuardError, SignalRef};
use crate::step::{AppName, Pattern, Region};

#[derive(Debug, Default, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct Guard {
    pub forbidden_words: Vec<String>,
    pub forbidden_labels: Vec<String>,
    pub forbidden_regions: Vec<Region>,
    /// The least and the most that may be sent, by signal.
    pub ranges: BTreeMap<String, [f64; 2]>,
    /// Without it, any line may be sent.
    pub console_lines: Option<Vec<Pattern>>,
    /// The packages that may be started and stopped. Without it, any may.
    pub apps: Option<Vec<String>>,
}

/// Whether `text` has these whole words in a row, whatever their case and whatever stands between them.
pub fn has_words(text: &str, words: &str) -> bool {
    let spaced = |text: &str| {
        let text = vision::text::normalise(text).to_lowercase();
        format!(
            " {} ",
            text.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty()).collect::<Vec<_>>().join(" ")
        )
    };
    spaced(text).contains(&spaced(words))
}

impl BenchConfig {
    pub fn admit_goal(&self, goal: &str) -> Result<(), GuardError> {
        let found = self.guard.forbidden_words.iter().find(|words| has_words(goal, words));
        found.map_or(Ok(()), |words| Err(GuardError::ForbiddenWords { words: words.clone() }))
    }

    pub fn admit_value(&self, found: SignalRef, value: f64) -> Result<(), GuardError> {
        let is_it = |name: &str| self.catalog.find(name).is_ok_and(|ruled| std::ptr::eq(ruled.signal, found.signal));
        let mut ranges = self.guard.ranges.iter().filter(|(name, _)| name.ends_with(&found.signal.name));
        match ranges.find(|(name, [min, max])| !(min - 1e-9..=max + 1e-9).contains(&value) && is_it(name)) {
            Some((name, [min, max])) => {
                Err(GuardError::OutOfRange { value, min: *min, max: *max, signal: name.clone() })
            }
            None => Ok(()),
        }
    }

    /// `line` still has its secrets' names.
    pub fn admit_line(&self, line: &str) -> Result<(), GuardError> {
        let is_whole = |pattern: &Pattern| {
            regex::Regex::new(&format!("^(?:{})$", pattern.regex())).is_ok_and(|whole| whole.is_match(line))
        };
        match &self.guard.console_lines {
            Some(allowed) if !allowed.iter().any(is_whole) => Err(GuardError::ForbiddenLine { line: line.to_string() }),
            _ => Ok(()),
        }
    }

    pub fn admit_app(&self, app: &AppName) -> Result<(), GuardError> {
        match &self.guard.apps {
            Some(allowed) if !allowed.iter().any(|pattern| super::matches(pattern, app.package())) => {
                Err(GuardError::ForbiddenApp { package: app.package().into() })
            }
            _ => Ok(()),
        }
    }

    pub(super) fn guard_errors(&self) -> Vec<String> {
        let (guard, mut errors) = (&self.guard, Vec::new());
        for (name, [min, max]) in &guard.ranges {
            errors.extend(self.catalog.find(name).err().map(|error| error.to_string()));
            errors.extend(
                min.partial_cmp(max)
                    .is_none_or(|order| order.is_gt())
                    .then(|| format!("the range of `{name}` is [least, most]")),
            );
        }
        if guard.forbidden_words.iter().chain(&guard.forbidden_labels).any(|text| !text.contains(char::is_alphanumeric))
        {
            errors.push("a forbidden word or label is empty".into());
        }
        errors.extend(self.unknown_regions(&guard.forbidden_regions));
        errors
    }

    pub(super) fn unknown_regions(&self, regions: &[Region]) -> Vec<String> {
        let is_nowhere = |region: &&Region| (0..self.screens.len()).all(|screen| self.region(region, screen).is_err());
        regions
            .iter()
            .filter(is_nowhere)
            .filter_map(|region| self.region(region, 0).err())
            .map(|error| error.to_string())
            .collect()
    }
}
