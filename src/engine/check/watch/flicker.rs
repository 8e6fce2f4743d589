//! `no_flicker`: nothing goes and comes back at once, whatever else moves.

use std::collections::VecDeque;
use std::time::Duration;

use vision::change::is_blank;
use vision::frame::Frame;
use vision::geometry::{Rect, merge_overlapping};

use crate::engine::check::checker::Checker;
use crate::engine::check::sample::{CheckResult, Sample};
use crate::engine::timeline::Sources;
use crate::step::{Area, PlanDuration, Region, StepError};
use crate::util::clock::{Timestamp, millis};

/// A picture that goes and is back this soon has flickered.
const MAX_FLICKER: Duration = millis(150);
/// Changes this close are one thing's, such as the place that a moving thing has left and the one that it has reached.
const JOINING_GAP: i32 = 48;

pub fn judge(
    checker: &Checker,
    screen: usize,
    [start, end]: [Timestamp; 2],
    area: &Area,
) -> Result<CheckResult, StepError> {
    let (timeline, sources) = (checker.timeline, Sources::screen(screen));
    timeline.reach(screen, start)?;
    // The different pictures of the last moments, each with when it came.
    let (mut recent, mut instant) = (VecDeque::from([(start, timeline.shown(screen, start)?.frame)]), start);
    while instant < end {
        instant = timeline.next_change(screen, instant, end)?;
        let (frame, last) = (timeline.shown(screen, instant)?.frame, &recent[recent.len() - 1].1);
        if frame.has_signal() == last.has_signal() && !checker.change(last, &frame, screen, area)?.is_visible() {
            continue;
        }
        while recent.get(1).is_some_and(|(left, _)| instant.since(*left) > MAX_FLICKER) {
            recent.pop_front();
        }
        for ((came, before), (left, between)) in recent.iter().zip(recent.iter().skip(1)) {
            if let Some(place) = came_back(checker, screen, area, [before, between, &frame])? {
                let moments = [(*came, "before"), (*left, "gone"), (instant, "back")];
                let actual = format!("the picture changed for {}, and came back", PlanDuration(instant.since(*left)));
                return Ok(CheckResult {
                    since: *left,
                    keyframes: checker.keyframes(&sources, timeline.stimulus(), moments, &[place])?,
                    ..CheckResult::new(Sample::new(false, actual).on(between, vec![place]), instant)
                });
            }
        }
        recent.push_back((instant, frame));
    }
    timeline.ensure_watched(&sources, [start, end], checker.config.timing.shortest_event.0)?;
    let last = timeline.shown(screen, end)?.frame;
    let steady = Sample::new(true, "nothing went and came back at once").on(&last, Vec::new());
    Ok(CheckResult::new(if is_blank(&last) { Sample::blank(&last) } else { steady }, end))
}

/// A part of the picture that changed from `before` to `between`, and is nearly all back `after`.
fn came_back(
    checker: &Checker,
    screen: usize,
    area: &Area,
    [before, between, after]: [&Frame; 3],
) -> Result<Option<Rect>, StepError> {
    let bounds = checker.finder.area(after, screen, area.region.as_ref())?;
    let changed = checker.change(before, between, screen, area)?.areas;
    for place in merge_overlapping(changed.into_iter().map(|area| area.grown(JOINING_GAP, JOINING_GAP).clipped(bounds)))
    {
        let part = Area { region: Some(Region::Rect(place)), mask: area.mask.clone() };
        let (gone, left) =
            (checker.change(before, between, screen, &part)?, checker.change(before, after, screen, &part)?);
        if after.has_signal() && gone.is_visible() && (!left.is_visible() || 8 * left.pixels <= gone.pixels) {
            return Ok(gone.extent());
        }
    }
    Ok(None)
}
