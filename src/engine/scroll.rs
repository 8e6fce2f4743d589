//! Scrolling, and scrolling until something shows.

use vision::change::{Change, NOISE};
use vision::frame::Frame;
use vision::geometry::{Point, Rect};
use vision::layout;

use super::finder::MatchMode;
use super::perform::{DRAG, kept_inside};
use super::{Bench, View};
use crate::config::{InputConfig, ScrollMethod};
use crate::device::input::gesture::Gesture;
use crate::step::{Direction, Locator, PlanDuration, ReasonCode, StepError};
use crate::util::clock::Timestamp;

/// About what toolkits move for one notch of the wheel.
const PIXELS_PER_NOTCH: i32 = 60;
const MAX_SCROLLS: usize = 50;

impl Bench {
    pub(super) fn list_in(&mut self, frame: &Frame) -> Result<Option<(Point, Rect)>, StepError> {
        Ok(layout::list(&self.elements(frame, "")?))
    }

    pub(super) fn scroll_gesture(
        &self,
        screen: Rect,
        at: Point,
        direction: Direction,
        distance: Option<i32>,
    ) -> Gesture {
        let distance = distance.unwrap_or(if direction.is_vertical() { screen.h } else { screen.w } / 3);
        match self.config.screens[self.screen].input.as_ref().map(InputConfig::scroll_method) {
            Some(ScrollMethod::Wheel) => {
                Gesture::default().wheel(at, direction, (distance / PIXELS_PER_NOTCH).max(1) as u32)
            }
            _ => Gesture::default().drag(at, kept_inside(screen, at.moved(direction.times(-distance))), DRAG),
        }
    }

    pub(super) fn scroll_to(
        &mut self,
        target: &Locator,
        at: Option<&Locator>,
        timeout: Option<PlanDuration>,
    ) -> Result<(), StepError> {
        let deadline = Timestamp::now() + self.timeout(timeout);
        let patience = self.reaction_end().since(Timestamp::now());
        if self.watch(patience, |bench, frame| bench.place_of(frame, target, &[MatchMode::Exact]))?.is_some() {
            return Ok(());
        }
        let loose = [MatchMode::Exact, MatchMode::Part, MatchMode::Misread];
        let mut searched = None;
        // A screen that is still loading may bring the target, or a list that holds it.
        let found = self.watch(deadline.since(Timestamp::now()), |bench, frame| {
            let like_it = bench.place_of(frame, target, &loose)?;
            let list = match at {
                Some(at) => Some((bench.locate(at, timeout, None)?.point, frame.bounds())),
                None => bench.list_in(frame)?,
            };
            let is_new = |(point, _): &(Point, Rect)| searched.is_none_or(|done: Point| (done.x - point.x).abs() > 40);
            // "System information" in a list is no reason to stop short of "System" further down.
            let Some((point, column)) =
                list.filter(is_new).filter(|(_, column)| like_it.is_none_or(|place| place.overlaps(*column)))
            else {
                return Ok(like_it.map(drop));
            };
            searched = Some(point);
            let (is_found, saw_like) = bench.sweep(target, &[MatchMode::Exact], point, column)?;
            Ok((is_found || saw_like && bench.sweep(target, &loose, point, column)?.0).then_some(()))
        })?;
        found.map_or_else(|| Err(self.report_missing(target)?), Ok)
    }

    /// Scrolls to the list's end and then to its start. Returns whether the target came, and whether
    /// something like it did.
    fn sweep(
        &mut self,
        target: &Locator,
        fits: &[MatchMode],
        at: Point,
        column: Rect,
    ) -> Result<(bool, bool), StepError> {
        let (mut frame, mut saw_like) = (self.look()?, false);
        for direction in [Direction::Down, Direction::Up] {
            for _ in 0..MAX_SCROLLS {
                if self.place_of(&frame, target, fits)?.is_some() {
                    return Ok((true, true));
                }
                saw_like |= self.place_of(&frame, target, &[MatchMode::Part, MatchMode::Misread])?.is_some();
                let gesture = self.scroll_gesture(
                    frame.bounds(),
                    at,
                    direction,
                    Some((column.h * 2 / 3).min(frame.bounds().h / 2)),
                );
                self.play(
                    format!("scroll {direction} to find {target}"),
                    &gesture,
                    View::new(frame.clone(), Vec::new()),
                )?;
                let mut after = self.look()?;
                let texts_before = self.texts_in(&frame, column)?;
                // A highlight under the pointer answers at once, and the list may follow it.
                if self.texts_in(&after, column)? == texts_before {
                    self.reach(self.screen, self.reaction_end())?;
                    after = self.look()?;
                }
                let has_moved = Change::between(&frame, &after, column, &[], NOISE).is_visible()
                    && self.texts_in(&after, column)? != texts_before;
                frame = after;
                if !has_moved {
                    break;
                }
            }
        }
        Ok((self.place_of(&frame, target, fits)?.is_some(), saw_like))
    }

    /// The column's labels, each with its rough height on the screen.
    fn texts_in(&mut self, frame: &Frame, column: Rect) -> Result<Vec<(String, i32)>, StepError> {
        let labels =
            self.elements(frame, "")?.into_iter().filter(|element| element.is_label() && element.rect.overlaps(column));
        Ok(labels.map(|label| (label.text, label.rect.centre().y / 8)).collect())
    }

    /// Where the target shows. That it shows twice is for whoever touches it to mind.
    fn place_of(&mut self, frame: &Frame, target: &Locator, fits: &[MatchMode]) -> Result<Option<Rect>, StepError> {
        match self.finder.find_target(frame, self.screen, target, fits) {
            Err(fault) if fault.code == ReasonCode::AmbiguousTarget => Ok(Some(frame.bounds())),
            found => Ok(found?.map(|(found, _)| found.rect)),
        }
    }
}
