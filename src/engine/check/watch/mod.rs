//! The checks that watch a stretch of time, and have no one moment at which they hold.

mod cycle;
mod flicker;
mod freeze;

use super::checker::Checker;
use super::sample::{CheckResult, Gap, Judged};
use super::window::Window;
use crate::engine::timeline::Sources;
use crate::step::{PlanDuration, Watch};

pub fn judge(
    checker: &mut Checker,
    watch: &Watch,
    screen: usize,
    window: &Window,
    lasting: Option<PlanDuration>,
) -> Judged<CheckResult> {
    let (duration, area) = match watch {
        Watch::Cycle { message, cycle, tolerance, longest } => {
            let wanted = cycle::Cycle::new(cycle.0, *tolerance, *longest);
            return Ok(cycle::judge(checker, message, wanted, window, lasting)?);
        }
        Watch::NoFreeze { no_freeze: duration, area, .. } | Watch::NoFlicker { no_flicker: duration, area } => {
            (duration.0, area)
        }
    };
    let name = if matches!(watch, Watch::NoFreeze { .. }) { "no_freeze" } else { "no_flicker" };
    checker.timeline.ensure_continuous(&Sources::screen(screen), name)?;
    let mut start = checker.timeline.settle(screen)?;
    loop {
        let span = [start, start + duration];
        let mut result = match watch {
            Watch::NoFreeze { longest, .. } => freeze::judge(checker, screen, span, area, longest.0)?,
            _ => flicker::judge(checker, screen, span, area)?,
        };
        let frame = checker.timeline.shown(screen, result.since)?.frame;
        let region = checker.finder.area(&frame, screen, area.region.as_ref())?;
        if !result.sample.holds() {
            checker.focus = result.sample.boxes().into();
            result.sample = checker.uncovered(screen, result.since, Some(region), result.sample)?;
        }
        if result.sample.gap != Some(Gap::Covered) || checker.timeline.cleared() <= start {
            return Ok(result);
        }
        start = checker.timeline.cleared();
    }
}
