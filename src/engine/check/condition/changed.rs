//! The picture differs from the one before the stimulus.

use vision::change::is_blank;

use super::{Checker, Moment, Probe, Sample, Sources, Subject};
use crate::step::{Area, Region, StepError};

pub struct Changed<'a> {
    pub area: &'a Area,
    pub screen: usize,
}

impl Probe for Changed<'_> {
    fn subject(&self) -> Subject {
        Subject::ScreenChange
    }

    fn sources(&self) -> Sources {
        Sources::screen(self.screen)
    }

    fn sample(&mut self, checker: &mut Checker, moment: Moment) -> Result<Sample, StepError> {
        let (before, frame) = (checker.frame(self.screen, moment.baseline())?, checker.frame(self.screen, moment)?);
        let change = checker.change(&before, &frame, self.screen, self.area)?;
        Ok(match change.extent().filter(|_| change.is_visible()) {
            _ if is_blank(&frame) => Sample::blank(&frame),
            Some(extent) => Sample::new(true, format!("it changed at {extent}")).on(&frame, change.areas),
            None => Sample::new(false, "nothing changed").on(&frame, Vec::new()),
        })
    }

    fn region(&self) -> Option<&Region> {
        self.area.region.as_ref()
    }
}
