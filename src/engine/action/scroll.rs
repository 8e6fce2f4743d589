//! Scrolling, and scrolling until something shows.

use vision::change::Change;
use vision::frame::Frame;
use vision::geometry::{Point, Rect};
use vision::layout;

use super::input::{DRAG, kept_inside, play};
use super::locate::{locate, report_missing};
use crate::config::ScrollMethod;
use crate::device::input::gesture::Gesture;
use crate::engine::{Bench, MatchMode, View};
use crate::step::{Direction, Locator, PlanDuration, ReasonCode, StepError};
use crate::util::clock::Timestamp;

/// About what toolkits move for one notch of the wheel.
const PIXELS_PER_NOTCH: i32 = 60;
const MAX_SCROLLS: usize = 50;

pub(super) fn list_in(bench: &mut Bench, frame: &Frame) -> Result<Option<(Point, Rect)>, StepError> {
    Ok(layout::list(&bench.elements(frame)?))
}

pub(super) fn gesture(bench: &Bench, screen: Rect, at: Point, direction: Direction, distance: Option<i32>) -> Gesture {
    let distance = distance.unwrap_or(if direction.is_vertical() { screen.h } else { screen.w } / 3);
    if uses_wheel(bench) {
        Gesture::default().wheel(at, direction, (distance / PIXELS_PER_NOTCH).max(1) as u32)
    } else {
        Gesture::default().drag(at, kept_inside(screen, at.moved(direction.times(-distance))), DRAG)
    }
}

fn uses_wheel(bench: &Bench) -> bool {
    let input = bench.config.screens[bench.screen].input.as_ref();
    input.is_some_and(|input| input.scroll_method(bench.devices.has_wheel(bench.screen)) == ScrollMethod::Wheel)
}

pub(super) fn scroll_to(
    bench: &mut Bench,
    target: &Locator,
    at: Option<&Locator>,
    timeout: Option<PlanDuration>,
) -> Result<(), StepError> {
    let deadline = Timestamp::now() + bench.timeline.timeout(timeout);
    let patience = bench.timeline.reaction_end().since(Timestamp::now());
    if bench.watch(patience, |bench, frame| place_of(bench, frame, target, &[MatchMode::Exact]))?.is_some() {
        return Ok(());
    }
    let loose = [MatchMode::Exact, MatchMode::Part, MatchMode::Misread];
    let mut searched = None;
    // A screen that is still loading may bring the target, or a list that holds it.
    let found = bench.watch(deadline.since(Timestamp::now()), |bench, frame| {
        let like_it = place_of(bench, frame, target, &loose)?;
        let list = match at {
            Some(at) => Some((locate(bench, at, timeout, None)?.point, frame.bounds())),
            None => list_in(bench, frame)?,
        };
        let is_new = |(point, _): &(Point, Rect)| searched.is_none_or(|done: Point| (done.x - point.x).abs() > 40);
        // "System information" in a list is no reason to stop short of "System" further down.
        let Some((point, column)) =
            list.filter(is_new).filter(|(_, column)| like_it.is_none_or(|place| place.overlaps(*column)))
        else {
            return Ok(like_it.map(drop));
        };
        searched = Some(point);
        let (is_found, saw_like) = sweep(bench, target, &[MatchMode::Exact], point, column)?;
        Ok((is_found || saw_like && sweep(bench, target, &loose, point, column)?.0).then_some(()))
    })?;
    found.map_or_else(|| Err(report_missing(bench, target)?), Ok)
}

/// Scrolls to the list's end and then to its start. Returns whether the target came, and whether
/// something like it did.
fn sweep(
    bench: &mut Bench,
    target: &Locator,
    fits: &[MatchMode],
    at: Point,
    column: Rect,
) -> Result<(bool, bool), StepError> {
    let (mut frame, mut saw_like) = (bench.look()?, false);
    let whole_step = (column.h * 2 / 3).min(frame.bounds().h / 2);
    let (mut step, mut directions) = (whole_step, vec![Direction::Up, Direction::Down]);
    while let Some(direction) = directions.pop() {
        for _ in 0..MAX_SCROLLS * (whole_step / step.max(1)).max(1) as usize {
            if place_of(bench, &frame, target, fits)?.is_some() {
                return Ok((true, true));
            }
            saw_like |= place_of(bench, &frame, target, &[MatchMode::Part, MatchMode::Misread])?.is_some();
            let movement = gesture(bench, frame.bounds(), at, direction, Some(step));
            play(
                bench,
                format!("scroll {direction} to find {target}"),
                &movement,
                View::new(frame.clone(), Vec::new()),
            )?;
            let mut after = bench.look()?;
            let texts_before = texts_in(bench, &frame, column)?;
            // A highlight under the pointer answers at once, and the list may follow it.
            if texts_in(bench, &after, column)? == texts_before {
                bench.await_reaction()?;
                after = bench.look()?;
            }
            let texts = texts_in(bench, &after, column)?;
            let has_moved = Change::is_visible_between(&frame, &after, column, &[]) && texts != texts_before;
            frame = after;
            if !has_moved {
                break;
            }
            // Qt Quick adds quick notches up into one long flick. Both ways are then gone notch by notch.
            if step > PIXELS_PER_NOTCH && uses_wheel(bench) && has_jumped(&texts_before, &texts) {
                (step, directions) = (PIXELS_PER_NOTCH, vec![Direction::Down, Direction::Up]);
                break;
            }
        }
    }
    Ok((place_of(bench, &frame, target, fits)?.is_some(), saw_like))
}

/// Whether no row has stayed in view. A label that has kept its place, such as a title, is no row.
fn has_jumped(before: &[(String, i32)], after: &[(String, i32)]) -> bool {
    !after.iter().any(|(text, row)| before.iter().any(|(earlier, earlier_row)| earlier == text && earlier_row != row))
}

/// The column's labels, each with its rough height on the screen.
pub(super) fn texts_in(bench: &mut Bench, frame: &Frame, column: Rect) -> Result<Vec<(String, i32)>, StepError> {
    let labels =
        bench.elements(frame)?.into_iter().filter(|element| element.is_label() && element.rect.overlaps(column));
    Ok(labels.map(|label| (label.text, label.rect.centre().y / 8)).collect())
}

/// Where the target shows. That it shows twice is for whoever touches it to mind.
fn place_of(bench: &mut Bench, frame: &Frame, target: &Locator, fits: &[MatchMode]) -> Result<Option<Rect>, StepError> {
    match bench.finder.find_target(frame, bench.screen, target, fits) {
        Err(error) if error.code == ReasonCode::AmbiguousTarget => Ok(Some(frame.bounds())),
        found => Ok(found?.map(|(found, _)| found.rect)),
    }
}
