//! The picture does not move for a while from this instant on.

use std::time::Duration;

use vision::change::is_blank;

use super::{Checker, Moment, Probe, Sample, Sources, Subject};
use crate::step::{Area, PlanDuration, Region, StepError};

pub struct Still<'a> {
    pub duration: PlanDuration,
    pub area: &'a Area,
    pub screen: usize,
}

impl Probe for Still<'_> {
    fn subject(&self) -> Subject {
        Subject::ScreenChange
    }

    fn sources(&self) -> Sources {
        Sources::screen(self.screen)
    }

    fn sample(&mut self, checker: &mut Checker, moment: Moment) -> Result<Sample, StepError> {
        checker.timeline.ensure_continuous(&self.sources(), "still")?;
        let first = checker.frame(self.screen, moment)?;
        let end = if moment.is_baseline { moment.instant } else { moment.instant + self.duration.0 };
        let (mut instant, mut frame) = (moment.instant, first.clone());
        while !is_blank(&frame) {
            let change = checker.change(&first, &frame, self.screen, self.area)?;
            if let Some(extent) = change.extent().filter(|_| change.is_visible()) {
                return Ok(Sample::new(false, format!("it moved at {extent}")).on(&frame, vec![extent]));
            } else if instant >= end {
                checker.timeline.ensure_kept(&self.sources(), [moment.instant, end], Duration::ZERO)?;
                let sample = Sample::new(true, format!("nothing moved for {}", self.duration));
                return Ok(Sample { looked_until: Some(end), ..sample }.on(&first, Vec::new()));
            }
            instant = checker.timeline.next_change(self.screen, instant, end)?;
            frame = checker.timeline.shown(self.screen, instant)?.frame;
        }
        Ok(Sample::blank(&frame))
    }

    fn region(&self) -> Option<&Region> {
        self.area.region.as_ref()
    }
}
