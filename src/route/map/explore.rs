//! Building the map by trying each label of each screen.

use std::collections::BTreeSet;

use vision::layout::{self, Element};
use vision::switch;

use super::{Link, Map, Navigator, is_steady, navigate};
use crate::config::has_words;
use crate::engine::{Bench, DRASTIC_LABELS, Move, Permit, RedactedFrame, action, popups};
use crate::route::Recorder;
use crate::step::{Action, ActionKind, Chord, Direction, Key, PlanDuration, Query, ReasonCode, StepError};

const ALSO_AVOIDED: [&str; 12] =
    ["update", "remove", "clear", "dial", "buy", "send", "quit", "exit", "power", "shut down", "restart", "reboot"];
const MAX_LABEL_WORDS: usize = 3;
const MAX_SCROLLS: usize = 6;
/// Among a screen's tried labels, once it has been scrolled through.
const SCROLLED: &str = "";

struct Explorer<'a, 'b> {
    recorder: &'a mut Recorder<'b>,
    map: Map,
    avoided: Vec<String>,
    /// Links that have not led where the map said.
    closed: BTreeSet<(usize, usize)>,
}

/// Until all is tried, `most_actions` are spent or the bench's time limit has passed. Returns whether all was tried.
pub fn explore(navigator: &Navigator, bench: &mut Bench, most_actions: usize) -> Result<bool, StepError> {
    let usual = || DRASTIC_LABELS.iter().chain(&ALSO_AVOIDED).map(|word| word.to_string()).collect();
    let (avoided, map): (Vec<String>, _) =
        (bench.config().explore.avoid.clone().unwrap_or_else(usual), navigator.map(bench, bench.screen())?);
    Recorder::new(bench).within(&Permit { avoided: avoided.clone(), ..Permit::default() }, |recorder| {
        let mut explorer = Explorer { recorder, map, avoided, closed: BTreeSet::new() };
        while explorer.recorder.position() < most_actions {
            let outcome = explorer.step();
            explorer.map.save()?;
            match outcome {
                Ok(false) => return Ok(true),
                Err(error) if matches!(error.code, ReasonCode::TimeLimit | ReasonCode::Cancelled) => break,
                outcome => outcome.map(drop)?,
            }
        }
        Ok(false)
    })
}

impl Explorer<'_, '_> {
    /// The screen that shows. `None` if it has no labels, or the map is full.
    fn here(&mut self) -> Result<(Option<usize>, RedactedFrame), StepError> {
        popups::dismiss(self.recorder.bench, &[])?;
        let frame = self.recorder.bench.look()?;
        let (look, seen) = navigate::signature_of(self.recorder.bench, &frame)?;
        Ok((self.map.enter(look, &seen)?, seen))
    }

    fn is_worth_trying(&self, screen: usize, label: &str) -> bool {
        let screens = &self.map.screens;
        // What is on several screens is tried on one: it is a navigation bar, or a caption.
        let is_done = |other: &crate::route::map::Screen| other.tried.contains(label);
        let is_short = label.split(' ').count() <= MAX_LABEL_WORDS;
        // On the screen that it leads to, a label of the bar does nothing, so one try tells only if it has led somewhere.
        let is_link = |link: &Link| link.label.as_ref().is_some_and(|(own, _)| own == label);
        let is_known = || {
            screens.iter().filter(|other| is_done(other)).count() > 1
                || screens.iter().flat_map(|other| &other.links).any(is_link)
        };
        let is_shared = || screens.iter().filter(|other| other.has(label)).count() > 2 && is_known();
        is_short
            && !navigate::COMMITTING.iter().any(|word| has_words(label, word))
            && !is_done(&screens[screen])
            && !is_shared()
            && !self.avoided.iter().any(|word| has_words(label, word))
    }

    fn untried(&self, screen: usize) -> impl Iterator<Item = &String> {
        let own = &self.map.screens[screen];
        own.look.labels.iter().chain(&own.further).filter(move |label| self.is_worth_trying(screen, label))
    }

    /// Returns whether there was anything left to do.
    fn step(&mut self) -> Result<bool, StepError> {
        let (here, seen) = self.here()?;
        let Some(here) = here else { return self.go_back(None) };
        let shown =
            seen.elements.iter().filter(|element| is_steady(element) && self.map.screens[here].has(&element.text));
        if let Some(label) = shown.into_iter().find(|element| self.is_worth_trying(here, &element.text)) {
            self.map.screens[here].tried.insert(label.text.clone());
            return self.try_label(label, &seen).map(|()| true);
        }
        if self.map.screens[here].tried.insert(SCROLLED.into()) && layout::list(&seen.elements).is_some() {
            return self.scroll_through(here).map(|()| true);
        }
        if let Some(label) = { self.untried(here).next().cloned() } {
            let is_further = self.map.screens[here].further.contains(&label);
            let reveal = Action {
                kind: ActionKind::ScrollTo { scroll_to: Query::text(&label).into(), at: None },
                timeout: Some(PlanDuration::default()),
            };
            if !is_further
                || self.attempt(reveal)?.is_none()
                || !self.here()?.1.elements.iter().any(|element| element.text == label && is_steady(element))
            {
                self.map.screens[here].tried.insert(label);
            }
            return Ok(true);
        }
        let may_take =
            |from: usize, link: &Link| navigate::is_harmless(link) && !self.closed.contains(&(from, link.to));
        let Some(link) = self
            .map
            .first_steps(here, |screen| self.untried(screen).next().is_some(), may_take)
            .first()
            .map(|(_, link)| (*link).clone())
        else {
            return if (0..self.map.screens.len()).any(|screen| self.untried(screen).next().is_some()) {
                self.go_back(Some(here))
            } else {
                Ok(false)
            };
        };
        if !navigate::take(self.recorder, &self.map, here, &link)? || self.here()?.0 != Some(link.to) {
            self.closed.insert((here, link.to));
        }
        Ok(true)
    }

    fn try_label(&mut self, label: &Element, seen: &RedactedFrame) -> Result<(), StepError> {
        let (frame, elements) = (&seen.frame, &seen.elements);
        let heading = layout::heading(elements, frame.bounds());
        // A switch leads nowhere, and would be left changed. A title's twin is the tab that leads here.
        let mut twins = elements.iter().filter(|twin| {
            twin.text == label.text && Some(*twin) != heading && switch::beside(frame, twin, elements).is_none()
        });
        let Some((label, locator)) =
            twins.next().and_then(|label| Some((label, self.recorder.bench.name_of(frame, label, elements)?)))
        else {
            return Ok(());
        };
        let action = Action { timeout: Some(PlanDuration::default()), ..Action::tap(locator) };
        self.observe(action, Some(label.rect)).map(drop)
    }

    /// `None` if the gate or the screen would not have it.
    fn attempt(&mut self, action: Action) -> Result<Option<()>, StepError> {
        match self.recorder.act(action) {
            Err(error)
                if matches!(
                    error.code,
                    ReasonCode::Refused | ReasonCode::TargetNotFound | ReasonCode::AmbiguousTarget
                ) =>
            {
                Ok(None)
            }
            outcome => outcome.map(|_| Some(())),
        }
    }

    /// Acts, and returns the screen that it led to.
    fn observe(&mut self, action: Action, place: Option<vision::geometry::Rect>) -> Result<Option<usize>, StepError> {
        let (before, screen) = (self.recorder.bench.look()?, self.recorder.bench.screen());
        if self.attempt(action.clone())?.is_none() {
            return Ok(None);
        }
        // A highlight answers at once, and the new screen may follow it.
        let reaction = self.recorder.bench.config().timing.reaction;
        action::perform(self.recorder.bench, &ActionKind::Wait { wait: reaction }.into())?;
        let after = self.recorder.bench.look()?;
        navigate::teach(self.recorder.bench, &mut self.map, &Move { screen, before, action, place, after })
    }

    fn scroll_through(&mut self, here: usize) -> Result<(), StepError> {
        for _ in 0..MAX_SCROLLS {
            let known = self.map.screens[here].further.len();
            self.observe(ActionKind::Scroll { scroll: Direction::Down, at: None, distance: None }.into(), None)?;
            if self.map.screens[here].further.len() == known {
                break;
            }
        }
        Ok(())
    }

    /// Returns whether a key has led to another screen.
    fn go_back(&mut self, from: Option<usize>) -> Result<bool, StepError> {
        for key in [Key::Escape, Key::Back, Key::HomeScreen] {
            let name = format!("key {key}");
            if from.is_none_or(|from| self.map.screens[from].tried.insert(name)) {
                self.observe(ActionKind::Key { key: Chord(vec![key]), repeat: None }.into(), None)?;
                if self.here()?.0 != from {
                    return Ok(true);
                }
            }
        }
        Ok(false)
    }
}
