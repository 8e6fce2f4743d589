//! Waiting for a target, by its remembered patch first and by reading second.

use vision::change::{Change, is_blank};
use vision::frame::Frame;
use vision::geometry::{Point, Rect};
use vision::widget::{Handle, Kind, Widget};

use super::Anchor;
use crate::engine::check::{blank_screen, show_reference};
use crate::engine::{Bench, Match, MatchMode, ObservationKind, View};
use crate::step::{Locator, PlanDuration, ReasonCode, StepError, WidgetKind};
use crate::util::clock::Timestamp;

/// A target that is this close to where it was has not moved.
const SAME_PLACE: i32 = 4;

pub struct Located {
    pub frame: Frame,
    pub point: Point,
    pub anchor: Anchor,
    /// Where the remembered anchor was, if the target has left that place.
    pub moved_from: Option<Rect>,
}

pub fn locate(
    bench: &mut Bench,
    target: &Locator,
    timeout: Option<PlanDuration>,
    remembered: Option<&Anchor>,
) -> Result<Located, StepError> {
    // A touch at a point may be what wakes a display that is off.
    if let Locator::Point(point) = target
        && let frame = bench.look()?
        && !frame.has_signal()
    {
        let anchor = Anchor { rect: Rect::at(*point), patches: Vec::new(), is_whole: true };
        return Ok(Located { frame, point: *point, anchor, moved_from: None });
    }
    let fits: &[MatchMode] = match remembered {
        Some(anchor) if anchor.is_whole => &[MatchMode::Exact, MatchMode::Misread],
        _ => &[MatchMode::Exact, MatchMode::Part, MatchMode::Misread],
    };
    // Until then the screen may still be the one before, where only the very target is safe to take.
    let early_until = match remembered {
        Some(_) => Timestamp::now() + bench.config.timing.reaction.0,
        None => bench.timeline.reaction_end(),
    };
    let timeout = bench.timeline.timeout(timeout).max(early_until.since(Timestamp::now()));
    let mut previous = None;
    let found = bench.watch(timeout, |bench, frame| {
        let is_early = Timestamp::now() < early_until;
        let area = bench.finder.area(frame, bench.screen, target.query().and_then(|query| query.region.as_ref()))?;
        let may_be_sought =
            !is_early && target.query().is_some_and(|query| query.index.is_none() || target.description().is_some());
        let elsewhere = || {
            remembered.filter(|_| may_be_sought)?.elsewhere(frame).filter(|anchor| area.contains(anchor.rect.centre()))
        };
        let anchor = match remembered.filter(|anchor| anchor.is_in_place(frame)).cloned().or_else(elsewhere) {
            Some(anchor) => anchor,
            None if target.description().is_some() => return Ok(None),
            None => match find_again(bench, frame, target, fits, remembered) {
                Ok(Some((found, fit))) if !is_early || fit == MatchMode::Exact => Anchor::new(frame, &found, fit),
                Err(error) if !is_early || error.code != ReasonCode::AmbiguousTarget => {
                    let view = View::new(frame.clone(), bench.finder.rivals(frame, bench.screen, target, fits));
                    bench.emit(ObservationKind::Missed, target, Some(error.message.clone()), Some(view));
                    target.query().into_iter().for_each(|query| show_reference(bench, query));
                    return Err(error);
                }
                _ => return Ok(None),
            },
        };
        let moved_from = remembered.map(|old| old.rect).filter(|old| !is_same_place(*old, anchor.rect));
        // Reading takes time. On a ground that never rests, a target found twice in one place will do.
        let is_current = is_unchanged(bench, frame, &anchor)? || previous.replace(anchor.rect) == Some(anchor.rect);
        let offset = target.query().and_then(|query| query.offset).unwrap_or_default();
        let point = handle_of(bench, frame, target, anchor.rect)?.unwrap_or(anchor.rect.centre()).moved(offset);
        let located = Located { frame: frame.clone(), point, anchor, moved_from };
        Ok((is_current && !(is_early && moved_from.is_some())).then_some(located))
    })?;
    if let Some(found) = found.as_ref().filter(|_| target.query().is_some() && !bench.actions.is_dismissing) {
        bench.timeline.health.note_running(bench.screen, found.frame.clone());
        bench.timeline.health.note_booted();
    }
    found.map_or_else(|| Err(report_missing(bench, target)?), Ok)
}

/// A drop-down that takes typing too opens only by its arrow, and a touch beside a slider's knob would move that.
fn handle_of(bench: &mut Bench, frame: &Frame, target: &Locator, place: Rect) -> Result<Option<Point>, StepError> {
    let kind = target.query().and_then(|query| query.selector.widget()).map(|name| name.kind);
    // An offset is measured from a slider's middle.
    let has_offset = target.query().is_some_and(|query| query.offset.is_some());
    let Some(kind) = kind.filter(|kind| *kind == WidgetKind::Dropdown || *kind == WidgetKind::Slider && !has_offset)
    else {
        return Ok(None);
    };
    let handle = |widget: &Widget| match (kind, widget.handle?) {
        (WidgetKind::Dropdown, Handle::Arrow(at)) | (WidgetKind::Slider, Handle::Track { knob: at, .. }) => Some(at),
        _ => None,
    };
    Ok(bench.finder.widgets(frame)?.all.iter().filter_map(handle).find(|at| place.contains(*at)))
}

/// Of several that read alike, the one in the remembered place is meant.
fn find_again(
    bench: &mut Bench,
    frame: &Frame,
    target: &Locator,
    fits: &[MatchMode],
    remembered: Option<&Anchor>,
) -> Result<Option<(Match, MatchMode)>, StepError> {
    match (bench.finder.find_target(frame, bench.screen, target, fits), target.query().zip(remembered)) {
        (Err(error), Some((query, old))) if error.code == ReasonCode::AmbiguousTarget => {
            let mut twins = bench.finder.find(frame, bench.screen, query, MatchMode::Exact)?.matches.into_iter();
            twins
                .find(|twin| is_same_place(twin.rect, old.rect))
                .map(|twin| Some((twin, MatchMode::Exact)))
                .ok_or(error)
        }
        (Err(error), None) if error.code == ReasonCode::AmbiguousTarget => {
            on_top(bench, frame, target)?.map(|found| Some((found, MatchMode::Exact))).ok_or(error)
        }
        (found, _) => found,
    }
}

/// The one match in a dialog or a menu that the last stimulus has opened. What is behind that cannot be meant.
fn on_top(bench: &mut Bench, frame: &Frame, target: &Locator) -> Result<Option<Match>, StepError> {
    let Some(query) = target.query() else { return Ok(None) };
    let before = bench.timeline.frame_before(bench.timeline.stimulus(), bench.screen)?;
    let (old, now) = (bench.finder.widgets(&before)?, bench.finder.widgets(frame)?);
    let is_new = |layer: &&Widget| match layer.kind {
        Kind::Dialog => true,
        Kind::List => !old.all.iter().any(|own| own.kind == Kind::List && own.rect.coincides(layer.rect)),
        _ => false,
    };
    let layers: Vec<Rect> = now.listed().filter(is_new).map(|layer| layer.rect).collect();
    let behind =
        bench.finder.find(&before, bench.screen, query, MatchMode::Exact).map_or(Vec::new(), |search| search.matches);
    let mut matches = bench.finder.find(frame, bench.screen, query, MatchMode::Exact)?.matches;
    let is_on_top = |found: &Match| layers.iter().any(|layer| layer.contains(found.rect.centre()));
    // On a new page, a list is no nearer than the rest.
    if !matches.iter().all(|found| is_on_top(found) || behind.iter().any(|old| is_same_place(old.rect, found.rect))) {
        return Ok(None);
    }
    matches.retain(is_on_top);
    Ok(matches.pop().filter(|_| matches.is_empty()))
}

/// Whether a target is there now, without waiting for it.
pub fn is_shown(bench: &mut Bench, target: &Locator, remembered: Option<&Anchor>) -> Result<bool, StepError> {
    let frame = bench.look()?;
    let is_known = remembered.is_some_and(|anchor| anchor.is_in_place(&frame) || anchor.elsewhere(&frame).is_some());
    Ok(is_known
        || target.description().is_none()
            && bench
                .finder
                .find_target(&frame, bench.screen, target, &[MatchMode::Exact])
                .is_ok_and(|found| found.is_some()))
}

/// Puts the target as it was stored, and as it is, into the report.
pub fn show_repair(bench: &mut Bench, old: &Anchor, new: &Located) {
    let mut before = new.frame.picture();
    before.iter_mut().for_each(|value| *value = 96 + *value / 8);
    old.patches
        .iter()
        .for_each(|(area, patch)| image::imageops::replace(&mut before, patch, area.x.into(), area.y.into()));
    bench.emit(
        ObservationKind::Frame,
        "before: the target as it was stored",
        None,
        Some(View::new(Frame::new(&before), vec![old.rect])),
    );
    bench.emit(
        ObservationKind::Frame,
        "after: where it is now",
        None,
        Some(View::new(new.frame.clone(), vec![new.anchor.rect])),
    );
}

fn is_unchanged(bench: &Bench, frame: &Frame, anchor: &Anchor) -> Result<bool, StepError> {
    let now = bench.timeline.shown(bench.screen, bench.timeline.reach(bench.screen, Timestamp::now())?)?.frame;
    Ok(!anchor.patches.iter().any(|(area, _)| Change::is_visible_between(frame, &now, *area, &[])))
}

pub fn report_missing(bench: &mut Bench, target: &Locator) -> Result<StepError, StepError> {
    let frame = bench.look()?;
    let (code, (instead, boxes)) = match target.query() {
        Some(_) if target.description().is_some() && !is_blank(&frame) => {
            (ReasonCode::TargetNotFound, ("nothing looks as it did".into(), Vec::new()))
        }
        Some(query) if !is_blank(&frame) => {
            let is_in_doubt = bench.finder.is_in_doubt(&frame, bench.screen, query)?;
            let code = if is_in_doubt { ReasonCode::NotLocated } else { ReasonCode::TargetNotFound };
            (code, bench.finder.explain_miss(&frame, bench.screen, query)?)
        }
        _ => {
            let (code, actual) = blank_screen(&frame);
            (code, (actual.into(), Vec::new()))
        }
    };
    bench.emit(
        ObservationKind::Missed,
        format!("{target} is shown"),
        Some(instead.clone()),
        Some(View::new(frame, boxes)),
    );
    target.query().into_iter().for_each(|query| show_reference(bench, query));
    let verb = if code == ReasonCode::NotLocated { "cannot be found" } else { "is not on the screen" };
    Ok(code.because(format!("{target} {verb}: {instead}")))
}

fn is_same_place(a: Rect, b: Rect) -> bool {
    (a.centre().x - b.centre().x).abs().max((a.centre().y - b.centre().y).abs()) <= SAME_PLACE
}
