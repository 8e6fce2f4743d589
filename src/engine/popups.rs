//! Finding and closing the pop-ups that the bench file declares. Closing one is no stimulus, and no part of a route.

use std::sync::Arc;

use vision::change::{Change, NOISE};
use vision::frame::Frame;
use vision::geometry::{Rect, merge_overlapping};

use super::timeline::PopUpArea;
use super::{Bench, Finder, MatchMode, ObservationKind, Timeline, View, action};
use crate::config::{BenchConfig, Interruption};
use crate::step::{Query, ReasonCode, StepError};
use crate::util::clock::Timestamp;

/// In one step. More is a device that does not let itself be used.
pub(super) const MAX_DISMISSALS: usize = 4;
/// Changes that are this close belong to one pop-up.
const JOINING_GAP: i32 = 12;

/// The declared pop-ups of a display, but for those that a step names: it is about them, and deals with them itself.
pub(super) fn unnamed<'a>(config: &'a BenchConfig, screen: usize, named: &[&Query]) -> Vec<&'a Interruption> {
    let is_named = |popup: &Interruption| {
        let buttons = popup.dismiss.iter().flat_map(|action| action.kind.targets()).filter_map(|target| target.query());
        buttons.chain([&popup.when]).any(|own| named.iter().any(|query| query.selector == own.selector))
    };
    let is_here = |popup: &Interruption| config.screen(popup.display.as_deref()).is_ok_and(|own| own == screen);
    config.interruptions.iter().filter(|popup| is_here(popup) && !is_named(popup)).collect()
}

/// The first of `popups` that the frame shows, and the place of what it is known by.
pub(super) fn find<'a>(
    finder: &mut Finder,
    frame: &Frame,
    screen: usize,
    popups: &[&'a Interruption],
) -> Result<Option<(&'a Interruption, Rect)>, StepError> {
    for popup in popups {
        if let Some(found) = finder.find(frame, screen, &popup.when, MatchMode::Exact)?.matches.first() {
            return Ok(Some((popup, found.rect)));
        }
    }
    Ok(None)
}

/// Where a pop-up lies, judged by what changed around its `sign` as it came.
pub(super) fn area(timeline: &Timeline, screen: usize, instant: Timestamp, sign: Rect) -> Result<PopUpArea, StepError> {
    let frame = timeline.shown(screen, instant)?.frame;
    let bounds = frame.bounds();
    let past = timeline.shown_between(screen, [Timestamp::default(), instant])?;
    let differs = |a: &Frame, b: &Frame, tolerance| Change::between(a, b, sign, &[], tolerance).is_visible();
    let mut before = past.iter().rposition(|old| differs(&old.frame, &frame, NOISE));
    // And on, to before it began to fade in.
    while let Some(index @ 1..) = before
        && past[index].until.is_some_and(|until| until.since(past[index].from) < timeline.rest())
        && differs(&past[index - 1].frame, &past[index].frame, 0)
    {
        before = Some(index - 1);
    }
    let came = before.and_then(|index| past[index..].iter().find(|new| !differs(&new.frame, &frame, NOISE)));
    let changed = before
        .zip(came)
        .map(|(index, came)| Change::between(&past[index].frame, &came.frame, bounds, &[], NOISE / 2).areas);
    let clusters = merge_overlapping(changed.into_iter().flatten().map(|area| area.grown(JOINING_GAP, JOINING_GAP)));
    let shade = clusters.into_iter().filter(|area| area.overlaps(sign)).reduce(Rect::union).unwrap_or(bounds);
    let is_local = 10 * shade.clipped(bounds).area() < 7 * bounds.area();
    let body = if is_local { shade } else { sign.grown(2 * sign.h, 2 * sign.h) };
    Ok(PopUpArea { screen, body, shade })
}

/// Closes a pop-up that the current display shows now. Returns whether there was one.
pub fn dismiss(bench: &mut Bench, named: &[&Query]) -> Result<bool, StepError> {
    if bench.actions.is_dismissing || unnamed(&bench.config, bench.screen, named).is_empty() {
        return Ok(false);
    }
    let now = bench.timeline.present(bench.screen)?;
    dismiss_shown_at(bench, now, named)
}

/// Closes a pop-up that the current display showed at `instant`. Returns whether there was one.
pub(super) fn dismiss_shown_at(bench: &mut Bench, instant: Timestamp, named: &[&Query]) -> Result<bool, StepError> {
    let (config, screen) = (Arc::clone(&bench.config), bench.screen);
    let popups = if bench.actions.is_dismissing { Vec::new() } else { unnamed(&config, screen, named) };
    let frame = bench.timeline.shown(screen, instant)?.frame;
    let Some((popup, sign)) = find(&mut bench.finder, &frame, screen, &popups)? else { return Ok(false) };
    let area = area(&bench.timeline, screen, instant, sign)?;
    let view = View::new(frame, vec![sign]);
    bench.emit_at(instant, ObservationKind::Dismissed, format!("the pop-up {}", popup.when), None, Some(view));
    bench.navigation.abandon_move();
    let (position, permit) = (bench.timeline.position(), bench.guard.set_permit(None));
    bench.actions.is_dismissing = true;
    let outcome = close(bench, popup);
    bench.actions.is_dismissing = false;
    bench.guard.set_permit(permit);
    bench.timeline.end_dismissal(position, area, instant);
    outcome.map(|()| true)
}

fn close(bench: &mut Bench, popup: &Interruption) -> Result<(), StepError> {
    popup.dismiss.iter().try_for_each(|step| action::perform(bench, step).map(drop))?;
    let is_gone = |bench: &mut Bench, frame: &Frame| {
        Ok(find(&mut bench.finder, frame, bench.screen, &[popup])?.is_none().then_some(()))
    };
    let gone = bench.watch(bench.timeline.timeout(None), is_gone)?;
    gone.ok_or_else(|| ReasonCode::CheckFailed.because(format!("the pop-up {} does not go away", popup.when)))
}
