//! The touches of a test with the screens around them, from which the map learns.

use std::time::Duration;

use vision::frame::Frame;
use vision::geometry::Rect;

use super::{Stimulus, Timeline};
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
pub struct NavigationLog {
    moves: Vec<Move>,
    /// One whose outcome is still to be seen.
    open: Option<Move>,
}

impl NavigationLog {
    pub(super) fn begin_move(&mut self, screen: usize, action: &Action, before: &Frame, place: Option<Rect>) {
        let begun = Move { screen, before: before.clone(), action: action.clone(), place, after: before.clone() };
        self.open = (self.moves.len() < MAX_MOVES).then_some(begun);
    }

    /// With what the screen showed as the `next` stimulus began.
    pub(super) fn end_move(&mut self, timeline: &Timeline, next: &Stimulus) {
        let has_stayed = timeline.has_settled() && next.began.since(timeline.stimulus().at()) >= MIN_STAY;
        let open = self.open.take().filter(|_| has_stayed);
        self.moves.extend(open.and_then(|open| Some(Move { after: next.frame_before(open.screen)?.clone(), ..open })));
    }

    /// A pop-up has come between a touch and its outcome.
    pub(super) fn abandon_move(&mut self) {
        self.open = None;
    }

    pub fn take(&mut self, timeline: &Timeline) -> Vec<Move> {
        if let Some(Ok(now)) = self.open.as_ref().map(|open| timeline.present(open.screen)) {
            self.end_move(timeline, &timeline.moment(now));
        }
        std::mem::take(self).moves
    }
}
