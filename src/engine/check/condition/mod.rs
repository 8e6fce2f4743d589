//! The kinds of condition, a file for each. One only says whether it is so at an instant.
//!
//! `absent`, `never`, `if`, `for`, `once`, `blinks` and `within`, pop-ups and blank screens are dealt with above. So a
//! new kind is a variant of [`Condition`], a [`Probe`] in a file here, and a line in [`probe`].

mod changed;
mod console;
mod message;
mod picture;
mod seen;
mod signal;
mod still;

use std::time::Duration;

use super::checker::{Checker, Moment};
use super::sample::Sample;
use crate::config::BenchConfig;
use crate::engine::invalid;
use crate::engine::timeline::Sources;
use crate::step::{Condition, Region, StepError};

/// What a condition is about, which decides the rules that it comes under.
#[derive(Clone, Copy, PartialEq)]
pub enum Subject {
    /// Something on a display. It must be at rest, a pop-up can hide it, and finding it proves the application runs.
    ScreenContent,
    /// How a display's pixels change. A pop-up can spoil it.
    ScreenChange,
    /// Whether a display shows anything.
    Display,
    /// A value that stands until the next.
    Value,
    /// Something that happens, such as a message or a line.
    Event,
}

pub trait Probe {
    fn subject(&self) -> Subject;

    fn sources(&self) -> Sources;

    /// Whether it is so at that moment. The polarity chooses how a doubt counts, and never negates the answer.
    fn sample(&mut self, checker: &mut Checker, moment: Moment) -> Result<Sample, StepError>;

    /// As [`Self::sample`], with no regard to the place that the check names.
    fn sample_anywhere(&mut self, checker: &mut Checker, moment: Moment) -> Result<Sample, StepError> {
        self.sample(checker, moment)
    }

    /// Does now what [`Self::sample_anywhere`] would spend long on, for the screen before the last stimulus.
    fn read_ahead(&self, _checker: &mut Checker) -> Result<(), StepError> {
        Ok(())
    }

    /// The part of the display that it is confined to.
    fn region(&self) -> Option<&Region> {
        None
    }

    /// Staying away for less than this says nothing.
    fn min_absence(&self) -> Duration {
        Duration::ZERO
    }
}

pub fn probe<'a>(
    condition: &'a Condition,
    screen: usize,
    config: &'a BenchConfig,
) -> Result<Box<dyn Probe + 'a>, StepError> {
    Ok(match condition {
        Condition::Seen(wanted) => Box::new(seen::Seen::new(wanted, screen)),
        Condition::Picture { picture } => Box::new(picture::Picture { wanted: *picture, screen }),
        Condition::Changed { area, .. } => Box::new(changed::Changed { area, screen }),
        Condition::Still { still, area } => Box::new(still::Still { duration: *still, area, screen }),
        Condition::Signal { signal, test } => {
            Box::new(signal::SignalValue { found: config.catalog.find(signal).map_err(invalid)?, test })
        }
        Condition::Message { message } => Box::new(message::Message(config.catalog.message(message).map_err(invalid)?)),
        Condition::Console { console, source } => {
            let consoles = config.consoles_named(source.as_deref()).map_err(invalid)?;
            Box::new(console::ConsoleLine { pattern: console, consoles })
        }
        Condition::Watch(_) | Condition::All { .. } | Condition::Any { .. } => {
            let check = crate::step::Check::from(condition.clone());
            return Err(invalid(format!("\"{check}\" has no one moment, and needs a step of its own")));
        }
    })
}
