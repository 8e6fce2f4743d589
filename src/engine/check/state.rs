//! Waiting for a state that is the outcome of a step, and not a passing frame.

use std::ops::ControlFlow::{Break, Continue};

use vision::geometry::Rect;

use super::checker::{Checker, Moment};
use super::formula::{Depth, Formula, next_look};
use super::sample::{CheckResult, Judged, Sample};
use super::window::Window;
use crate::engine::timeline::{MAX_MOTION, frames_dropped};
use crate::util::clock::Timestamp;

/// Looks from the window's start to its deadline until the formula holds.
pub fn search(checker: &mut Checker, formula: &mut Formula, window: &Window) -> Judged<CheckResult> {
    let (timeline, sources) = (checker.timeline, formula.sources.clone());
    let (mut instant, mut deadline, mut since) = (window.start, window.deadline, None);
    if instant < deadline.min(timeline.reaction_end()) {
        formula.read_ahead(checker)?;
    }
    loop {
        for &screen in &sources.screens {
            instant = timeline.next_rest(screen, instant.min(deadline))?;
        }
        instant = instant.min(deadline);
        timeline.reach_all(&sources, instant)?;
        let (is_last, mut looked_at) = (instant == deadline, instant);
        let moment = Moment { explains: is_last, ..Moment::new(instant, &window.reference) };
        let mut sample = formula.sample_to(checker, moment, Depth::SoFar(window))?;
        if sample.holds() {
            if let Some(broken) = first_unrest(checker, formula, moment, &sample)? {
                (looked_at, sample) = broken;
            } else if instant < timeline.reaction_end() && formula.is_left_over(checker, moment)? {
                since.get_or_insert(instant);
                instant = timeline.reaction_end();
                deadline = deadline.max(instant);
                continue;
            } else if formula.has_absence() {
                sample = formula.sample_to(checker, moment, Depth::Whole(window))?;
            }
        }
        let is_answer = window.takes_any_answer && sample.fails();
        if sample.holds() || sample.is_final || is_last || is_answer {
            let gap = timeline.longest_gap(&sources, [window.start, instant])?;
            if !sample.holds() && !sample.is_final && gap >= MAX_MOTION {
                return Err(frames_dropped(gap).into());
            }
            return Ok(CheckResult { since: since.unwrap_or(instant), ..CheckResult::new(sample, instant) });
        }
        since = None;
        instant = if looked_at > instant {
            looked_at
        } else {
            let changed = timeline.next_event(&sources, instant, next_look(&sample, instant, deadline))?;
            if sources.screens.is_empty() { changed } else { changed.max(instant + timeline.rest()) }
        };
    }
}

/// The first look at which a state that `held` has gone again before it had come to rest in its own place.
/// One that holds all along while it moves, as on a map, counts after a while.
fn first_unrest(
    checker: &mut Checker,
    formula: &mut Formula,
    moment: Moment,
    held: &Sample,
) -> Judged<Option<(Timestamp, Sample)>> {
    if !formula.wants_picture() || held.looked_until.is_some() {
        return Ok(None);
    }
    let (rest, mut from, mut place) = (checker.timeline.rest(), moment.instant, held.boxes().to_vec());
    loop {
        let rested = checker.timeline.seen_for(&formula.sources.screens, from, rest)?;
        let unrest = formula.walk(checker, Moment { explains: false, ..moment.at(from) }, rested, |at, sample| {
            if sample.holds() && is_in_place(sample.boxes(), &place) { Continue(()) } else { Break((at, sample)) }
        })?;
        match unrest {
            Some((at, sample)) if !sample.holds() => {
                let sample = if moment.explains { formula.sample(checker, moment.at(at))?.refuted() } else { sample };
                return Ok(Some((at, sample)));
            }
            Some((at, moved)) if at < moment.instant + MAX_MOTION => (from, place) = (at, moved.boxes().to_vec()),
            _ => return Ok(None),
        }
    }
}

fn is_in_place(now: &[Rect], before: &[Rect]) -> bool {
    let is_same = |a: &Rect, b: &Rect| {
        4 * (a.centre().x - b.centre().x).abs().max((a.centre().y - b.centre().y).abs()) <= a.h.max(8)
    };
    now.is_empty() || before.is_empty() || now.iter().any(|a| before.iter().any(|b| is_same(a, b)))
}
