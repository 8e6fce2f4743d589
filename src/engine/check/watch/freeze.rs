//! `no_freeze`: the longest time for which the picture stood.

use std::time::Duration;

use vision::change::is_blank;

use crate::engine::Measurement;
use crate::engine::check::checker::Checker;
use crate::engine::check::sample::{CheckResult, Sample};
use crate::engine::timeline::Sources;
use crate::step::{Area, PlanDuration, StepError};
use crate::util::clock::Timestamp;

pub fn judge(
    checker: &Checker,
    screen: usize,
    [start, end]: [Timestamp; 2],
    area: &Area,
    allowed: Duration,
) -> Result<CheckResult, StepError> {
    let (timeline, sources) = (checker.timeline, Sources::screen(screen));
    timeline.reach(screen, start)?;
    let (mut standing, mut since) = (timeline.shown(screen, start)?.frame, start);
    let (mut instant, mut longest) = (start, [start; 2]);
    while instant < end {
        instant = timeline.next_change(screen, instant, end)?;
        let frame = timeline.shown(screen, instant)?.frame;
        if instant.since(since) > longest[1].since(longest[0]) {
            longest = [since, instant];
        }
        // Going dark is no motion.
        if !is_blank(&frame) && checker.change(&standing, &frame, screen, area)?.is_visible() {
            (standing, since) = (frame, instant);
        }
    }
    let stood = longest[1].since(longest[0]);
    if stood > allowed {
        // Frames that we missed look like a picture that stands.
        timeline.ensure_watched(&sources, longest, (stood - allowed).min(allowed))?;
    }
    let moments = [(longest[0], "it stops"), (longest[1], "after its longest stand")];
    Ok(CheckResult {
        since: longest[0],
        keyframes: checker.keyframes(&sources, timeline.stimulus(), moments, &[])?,
        measurements: vec![Measurement::time("longest_stand", stood, timeline.uncertainty_at(&sources, longest[1])?)],
        ..CheckResult::new(Sample::new(stood <= allowed, format!("it stood for at most {}", PlanDuration(stood))), end)
    })
}
