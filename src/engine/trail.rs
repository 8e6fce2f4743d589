//! The touches of a test with the screens around them, from which the map learns.

use std::time::Duration;

use vision::frame::Frame;
use vision::geometry::Rect;

use super::{Bench, Stimulus};
use crate::step::Action;
use crate::util::clock::millis;

const MAX_MOVES: usize = 30;
/// A screen that was left sooner may still have been on its way.
const MIN_STAY: Duration = millis(150);

pub struct Move {
    pub screen: usize,
    pub before: Frame,
    pub action: Action,
    /// Of the target.
    pub place: Option<Rect>,
    pub after: Frame,
}

#[derive(Default)]
pub(super) struct NavigationLog {
    moves: Vec<Move>,
    /// One whose outcome is still to be seen.
    open: Option<Move>,
}

impl Bench {
    pub(super) fn begin_move(&mut self, action: &Action, before: &Frame, place: Option<Rect>) {
        let begun =
            Move { screen: self.screen, before: before.clone(), action: action.clone(), place, after: before.clone() };
        self.trail.open = (self.trail.moves.len() < MAX_MOVES && !self.is_dismissing).then_some(begun);
    }

    /// With what the screen showed as the `next` stimulus began.
    pub(super) fn end_move(&mut self, next: &Stimulus) {
        let has_stayed = self.stimulus.is_answered && next.began.since(self.stimulus.at()) >= MIN_STAY;
        let open = self.trail.open.take().filter(|_| has_stayed && !self.is_dismissing);
        self.trail
            .moves
            .extend(open.and_then(|open| Some(Move { after: next.before.get(open.screen).cloned()??, ..open })));
    }

    pub fn take_trail(&mut self) -> Vec<Move> {
        if let Some(Ok(now)) = self.trail.open.is_some().then(|| self.remember()) {
            self.end_move(&now);
        }
        std::mem::take(&mut self.trail).moves
    }
}
