//! Waiting for a target, by its remembered patch first and by reading second.

use vision::change::{Change, NOISE, is_blank};
use vision::frame::Frame;
use vision::geometry::{Point, Rect};
use vision::layout::Element;

use super::finder::{Match, MatchMode, list};
use super::probe::CheckResult;
use super::{Anchor, Bench, ObservationKind, View};
use crate::step::{Locator, PlanDuration, Query, ReasonCode, Region, StepError};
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

impl Bench {
    /// The texts of a frame of the current display, for a planner.
    pub fn elements(&mut self, frame: &Frame, wanted: &str) -> Result<Vec<Element>, StepError> {
        self.finder.read(frame, frame.bounds(), wanted)
    }

    pub fn elements_in(&mut self, frame: &Frame, region: Option<&Region>) -> Result<(Rect, Vec<Element>), StepError> {
        let area = self.finder.area(frame, self.screen, region)?;
        Ok((area, self.finder.read(frame, area, "")?))
    }

    pub fn matches(&mut self, frame: &Frame, query: &Query, fit: MatchMode) -> Result<Vec<Match>, StepError> {
        let query = self.filled(&Locator::from(query.clone()))?;
        query.query().map_or(Ok(Vec::new()), |query| Ok(self.finder.find(frame, self.screen, query, fit)?.matches))
    }

    pub(super) fn locate(
        &mut self,
        target: &Locator,
        timeout: Option<PlanDuration>,
        remembered: Option<&Anchor>,
    ) -> Result<Located, StepError> {
        // A touch at a point may be what wakes a display that is off.
        if let Locator::Point(point) = target
            && let frame = self.look()?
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
        let patience_end = match remembered {
            Some(_) => Timestamp::now() + self.config.timing.reaction.0,
            None => self.reaction_end(),
        };
        let timeout = self.timeout(timeout).max(patience_end.since(Timestamp::now()));
        let mut previous = None;
        let found = self.watch(timeout, |bench, frame| {
            let is_early = Timestamp::now() < patience_end;
            let area =
                bench.finder.area(frame, bench.screen, target.query().and_then(|query| query.region.as_ref()))?;
            let may_be_sought = !is_early
                && target.query().is_some_and(|query| query.index.is_none() || target.description().is_some());
            let elsewhere = || {
                remembered
                    .filter(|_| may_be_sought)?
                    .elsewhere(frame)
                    .filter(|anchor| area.contains(anchor.rect.centre()))
            };
            let anchor = match remembered.filter(|anchor| anchor.is_in_place(frame)).cloned().or_else(elsewhere) {
                Some(anchor) => anchor,
                None if target.description().is_some() => return Ok(None),
                None => match bench.find_again(frame, target, fits, remembered) {
                    Ok(Some((found, fit))) if !is_early || fit == MatchMode::Exact => Anchor::new(frame, &found, fit),
                    Err(fault) if !is_early || fault.code != ReasonCode::AmbiguousTarget => {
                        bench.tell(
                            ObservationKind::Missed,
                            target,
                            Some(fault.message.clone()),
                            Some(View::new(frame.clone(), Vec::new())),
                        );
                        return Err(fault);
                    }
                    _ => return Ok(None),
                },
            };
            let moved_from = remembered.map(|old| old.rect).filter(|old| !is_same_place(*old, anchor.rect));
            // Reading takes time. On a ground that never rests, a target found twice in one place will do.
            let is_current = bench.is_unchanged(frame, &anchor)? || previous.replace(anchor.rect) == Some(anchor.rect);
            let offset = target.query().and_then(|query| query.offset).unwrap_or_default();
            let located =
                Located { frame: frame.clone(), point: anchor.rect.centre().moved(offset), anchor, moved_from };
            Ok((is_current && !(is_early && moved_from.is_some())).then_some(located))
        })?;
        if found.is_some() && target.query().is_some() {
            self.health.has_booted();
        }
        found.map_or_else(|| Err(self.report_missing(target)?), Ok)
    }

    /// Of several that read alike, the one in the remembered place is meant.
    fn find_again(
        &mut self,
        frame: &Frame,
        target: &Locator,
        fits: &[MatchMode],
        remembered: Option<&Anchor>,
    ) -> Result<Option<(Match, MatchMode)>, StepError> {
        match (self.finder.find_target(frame, self.screen, target, fits), target.query().zip(remembered)) {
            (Err(fault), Some((query, old))) if fault.code == ReasonCode::AmbiguousTarget => {
                let mut twins = self.finder.find(frame, self.screen, query, MatchMode::Exact)?.matches.into_iter();
                twins
                    .find(|twin| is_same_place(twin.rect, old.rect))
                    .map(|twin| Some((twin, MatchMode::Exact)))
                    .ok_or(fault)
            }
            (found, _) => found,
        }
    }

    /// Whether a target is there now, without waiting for it.
    pub fn shows(&mut self, target: &Locator, remembered: Option<&Anchor>) -> Result<bool, StepError> {
        let frame = self.look()?;
        let is_known =
            remembered.is_some_and(|anchor| anchor.is_in_place(&frame) || anchor.elsewhere(&frame).is_some());
        Ok(is_known
            || target.description().is_none()
                && self
                    .finder
                    .find_target(&frame, self.screen, target, &[MatchMode::Exact])
                    .is_ok_and(|found| found.is_some()))
    }

    /// Puts the target as it was stored, and as it is, into the report.
    pub fn show_repair(&mut self, old: &Anchor, new: &Located) {
        let mut before = new.frame.picture();
        before.iter_mut().for_each(|value| *value = 96 + *value / 8);
        old.patches
            .iter()
            .for_each(|(area, patch)| image::imageops::replace(&mut before, patch, area.x.into(), area.y.into()));
        self.tell(
            ObservationKind::Frame,
            "before: the target as it was stored",
            None,
            Some(View::new(Frame::new(&before), vec![old.rect])),
        );
        self.tell(
            ObservationKind::Frame,
            "after: where it is now",
            None,
            Some(View::new(new.frame.clone(), vec![new.anchor.rect])),
        );
    }

    fn is_unchanged(&self, frame: &Frame, anchor: &Anchor) -> Result<bool, StepError> {
        let now = self.shown(self.screen, self.reach(self.screen, Timestamp::now())?)?.frame;
        Ok(!anchor.patches.iter().any(|(area, _)| Change::between(frame, &now, *area, &[], NOISE).is_visible()))
    }

    pub(super) fn report_missing(&mut self, target: &Locator) -> Result<StepError, StepError> {
        let frame = self.shown(self.screen, self.cursor)?.frame;
        let (code, (instead, boxes)) = match target.query() {
            Some(_) if target.description().is_some() && !is_blank(&frame) => {
                (ReasonCode::TargetNotFound, ("nothing looks as it did".into(), Vec::new()))
            }
            Some(query) if !is_blank(&frame) => {
                (ReasonCode::TargetNotFound, self.finder.explain_miss(&frame, self.screen, query)?)
            }
            _ => {
                let blank = CheckResult::blank(&frame);
                (blank.code.unwrap_or(ReasonCode::BlankScreen), (blank.actual, Vec::new()))
            }
        };
        self.tell(
            ObservationKind::Missed,
            format!("{target} is shown"),
            Some(instead.clone()),
            Some(View::new(frame, boxes)),
        );
        Ok(code.because(format!("{target} is not on the screen: {instead}")))
    }

    pub(super) fn read_screen(&mut self, query: &Query, timeout: Option<PlanDuration>) -> Result<String, StepError> {
        self.clear_view(&[query])?;
        // Any value would do, also one that the device is about to change.
        self.reach(self.screen, self.reaction_end())?;
        let found = self.watch(self.timeout(timeout), |bench, frame| {
            let matches = bench.finder.find(frame, bench.screen, query, MatchMode::Exact)?.matches;
            Ok((!matches.is_empty()).then(|| (frame.clone(), matches)))
        })?;
        let target = Locator::from(query.clone());
        let Some((frame, matches)) = found else { return Err(self.report_missing(&target)?) };
        let first = if matches.iter().all(|found| found.captured == matches[0].captured) {
            matches[0].clone()
        } else {
            self.finder
                .find_target(&frame, self.screen, &target, &[MatchMode::Exact])?
                .map(|(nearest, _)| nearest)
                .unwrap_or_default()
        };
        self.tell(
            ObservationKind::Saw,
            query,
            Some(list(std::slice::from_ref(&first))),
            Some(View::new(frame, vec![first.rect])),
        );
        Ok(first.captured.unwrap_or_default())
    }
}

fn is_same_place(a: Rect, b: Rect) -> bool {
    (a.centre().x - b.centre().x).abs().max((a.centre().y - b.centre().y).abs()) <= SAME_PLACE
}
