//! Whether one frame shows what a check names, in the colour and state that it names.

use vision::color::{self, Color, Hue};
use vision::frame::Frame;
use vision::geometry::Rect;

use super::{Finder, Match, MatchMode, list, rects};
use crate::step::{Polarity, Query, Selector, StepError, SwitchState, Truth};

/// Of an area that is to lack a colour, no more than this part may have it.
const STRAY_COLOR: f64 = 0.01;

pub struct Appearance<'a> {
    pub query: &'a Query,
    pub color: Option<Color>,
    pub share: Option<f64>,
    pub state: Option<SwitchState>,
}

pub struct Sighting {
    /// Whether it is shown. The polarity chooses the rule, and does not negate the answer.
    pub truth: Truth,
    /// Of an unknown: there is no place to search, such as an anchor, and nothing like it is anywhere.
    pub is_blind: bool,
    /// What holds, or what is doubted.
    pub matches: Vec<Match>,
    /// Of one that fails: it is there, and lit in this other colour.
    pub other_color: Option<Hue>,
}

impl Finder {
    pub fn look(
        &mut self,
        frame: &Frame,
        screen: usize,
        wanted: &Appearance,
        polarity: Polarity,
    ) -> Result<Sighting, StepError> {
        let mode = if polarity == Polarity::Forbidden { MatchMode::Possible } else { MatchMode::Exact };
        let search = self.find(frame, screen, wanted.query, mode)?;
        let is_unread_switch = matches!(wanted.query.selector, Selector::Switch { .. }) && search.matches.is_empty();
        let matches: Vec<Match> =
            search.matches.into_iter().filter(|found| wanted.quality(frame, found, mode).0).collect();
        let is_unknown = search.missing_anchor.is_some() || is_unread_switch;
        let truth = if is_unknown { Truth::Unknown } else { Truth::from(!matches.is_empty()) };
        Ok(Sighting { truth, is_blind: false, matches, other_color: None })
    }

    /// What the frame shows, in words for a report, and where. For a miss this may read more than `look` did.
    pub fn explain(
        &mut self,
        frame: &Frame,
        screen: usize,
        wanted: &Appearance,
        sighting: &Sighting,
    ) -> Result<(String, Vec<Rect>), StepError> {
        let found = match &sighting.matches[..] {
            [] => self.find(frame, screen, wanted.query, MatchMode::Exact)?.matches,
            matches => matches.to_vec(),
        };
        match found.first() {
            Some(first) => Ok((wanted.describe(frame, first), rects(&found))),
            None => self.explain_miss(frame, screen, wanted.query),
        }
    }
}

impl Appearance<'_> {
    /// Whether a match has the wanted colour and state, and what it has.
    fn quality(&self, frame: &Frame, found: &Match, mode: MatchMode) -> (bool, Option<String>) {
        let has_state = self.state.is_none_or(|state| found.state == Some(state));
        let Some(wanted) = self.color else { return (has_state, found.state.map(|state| state.to_string())) };
        let is_text = found.text.is_some() && found.state.is_none();
        let picture = frame.crop(if is_text { found.rect.grown(2, 2) } else { found.rect });
        let share = color::share(&picture, wanted);
        if let Some(least) = self.share {
            return (share >= least, Some(format!("{:.0}% {wanted}", 100.0 * share)));
        }
        let seen = if is_text { color::of_text(&picture) } else { color::of_area(&picture) };
        let has_some = mode == MatchMode::Possible && !is_text && share > STRAY_COLOR;
        let description = if has_some { format!("{:.0}% {wanted}", 100.0 * share) } else { color::describe(seen) };
        (has_state && (has_some || color::matches(wanted, &seen)), Some(description))
    }

    fn describe(&self, frame: &Frame, found: &Match) -> String {
        let is_area = self.query.selector == (Selector::Area {});
        let place = if is_area { found.rect.to_string() } else { list(std::slice::from_ref(found)) };
        match self.quality(frame, found, MatchMode::Exact).1 {
            Some(quality) => format!("{place} is {quality}"),
            None => place,
        }
    }
}
