//! Whether one frame shows what a check names, in the colour and state that it names.

use vision::color::{Color, Hue};
use vision::frame::Frame;
use vision::geometry::Rect;

use super::{Doubt, Finder, Match, MatchMode, colors, list, miss, rects};
use crate::step::{Polarity, Query, ReasonCode, Selector, StepError, SwitchState, Truth};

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
        let is_forbidden = polarity == Polarity::Forbidden;
        let mode = if is_forbidden { MatchMode::Possible } else { MatchMode::Exact };
        let search = match self.search(frame, screen, wanted.query, mode, false) {
            Err(error) if error.code == ReasonCode::AmbiguousTarget => return Ok(Sighting::unknown(false)),
            search => search?,
        };
        let lacks_label = is_forbidden && wanted.state.is_some() && search.matches.is_empty();
        if search.missing_anchor.is_some() || lacks_label {
            let anywhere = Query::new(wanted.query.selector.clone());
            let alike = self.search(frame, screen, &anywhere, MatchMode::Possible, false)?.matches;
            return Ok(Sighting::unknown(wanted.judge(frame, alike, Polarity::Forbidden).truth == Truth::Fails));
        }
        let sighting = wanted.judge(frame, search.matches, polarity);
        // The broad rule finds more, and so an index may count to another match than the strict one does.
        if is_forbidden && sighting.truth == Truth::Fails && wanted.query.index.is_some() {
            return self.look(frame, screen, wanted, Polarity::Wanted);
        }
        Ok(sighting)
    }

    /// What the frame shows, in words for a report, and where. For a miss this may read more than `look` did.
    pub fn explain(
        &mut self,
        frame: &Frame,
        screen: usize,
        wanted: &Appearance,
        sighting: &Sighting,
    ) -> Result<(String, Vec<Rect>), StepError> {
        if let Some(doubted) = miss::describe_doubt(&sighting.matches) {
            return Ok(doubted);
        }
        let found = match &sighting.matches[..] {
            [] => match self.find(frame, screen, wanted.query, MatchMode::Exact) {
                Err(error) if error.code == ReasonCode::AmbiguousTarget => {
                    return Ok((format!("the anchor {}", error.message), Vec::new()));
                }
                search => search?.matches,
            },
            matches => matches.to_vec(),
        };
        if let Some(first) = found.first() {
            return Ok((wanted.describe(frame, first, sighting.truth), rects(&found)));
        }
        let (instead, boxes) = self.explain_miss(frame, screen, wanted.query)?;
        let advice = match sighting.truth {
            Truth::Unknown if wanted.query.relations.is_empty() => {
                "; open the switch's page first, and name its whole label"
            }
            Truth::Unknown => "; name the whole label, or give a `region` in place of the relation",
            _ => "",
        };
        Ok((instead + advice, boxes))
    }
}

impl Sighting {
    fn unknown(is_blind: bool) -> Self {
        Self { truth: Truth::Unknown, is_blind, matches: Vec::new(), other_color: None }
    }
}

impl Appearance<'_> {
    fn judge(&self, frame: &Frame, mut matches: Vec<Match>, polarity: Polarity) -> Sighting {
        let mut other_color = None;
        matches.retain(|found| {
            let color = self.color.map(|color| colors::read(frame, found, self, color, polarity));
            other_color = other_color.or(color.as_ref().and_then(|color| color.other));
            found.doubt == Some(Doubt::NoSwitch) || self.has_state(found) && color.is_none_or(|color| color.has_it)
        });
        let is_sure = matches.iter().any(|found| found.doubt.is_none());
        matches.retain(|found| !is_sure || found.doubt.is_none());
        let truth = if is_sure || matches.is_empty() { Truth::from(is_sure) } else { Truth::Unknown };
        Sighting { truth, is_blind: false, matches, other_color: other_color.filter(|_| truth == Truth::Fails) }
    }

    fn has_state(&self, found: &Match) -> bool {
        self.state.is_none_or(|state| found.state == Some(state))
    }

    fn describe(&self, frame: &Frame, found: &Match, truth: Truth) -> String {
        let is_area = self.query.selector == (Selector::Area {});
        let place = if is_area { found.rect.to_string() } else { list(std::slice::from_ref(found)) };
        // Whatever holds has the colour by the broad rule too, which also names a small spot of it.
        let polarity = if truth == Truth::Holds { Polarity::Forbidden } else { Polarity::Wanted };
        let color = self.color.map(|color| colors::read(frame, found, self, color, polarity).description);
        match color.or(found.state.map(|state| state.to_string())) {
            Some(quality) => format!("{place} is {quality}"),
            None => place,
        }
    }
}
