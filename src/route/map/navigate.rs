//! Going by the map to a screen that has a label, and teaching the map what a test has seen.

use vision::frame::Frame;

use super::{Link, Map, ScreenSignature};
use crate::config::has_words;
use crate::engine::{Bench, DRASTIC_LABELS, Move, RedactedFrame, popups, redact};
use crate::route::Recorder;
use crate::step::{Action, ActionKind, PlanDuration, Query, ReasonCode, Selector, StepError};

const MAX_PATH_STEPS: usize = 12;
/// They lead somewhere, and do something on the way.
pub(super) const COMMITTING: [&str; 7] = ["save", "ok", "apply", "yes", "confirm", "accept", "start"];

pub fn signature_of(bench: &mut Bench, frame: &Frame) -> Result<(ScreenSignature, RedactedFrame), StepError> {
    redact::for_model(bench, frame).map(|seen| (ScreenSignature::of(frame, &seen.elements), seen))
}

/// The words of a locator that is nothing but a text.
pub fn plain_label(query: &Query) -> Option<&str> {
    match &query.selector {
        Selector::Text { text } | Selector::Switch { switch: text } if !query.is_narrowed() => Some(text),
        _ => None,
    }
}

pub(super) fn is_harmless(link: &Link) -> bool {
    link.label
        .as_ref()
        .is_none_or(|(label, _)| !COMMITTING.iter().chain(&DRASTIC_LABELS).any(|word| has_words(label, word)))
}

/// Takes a link. Returns whether its target was there.
pub(super) fn take(recorder: &mut Recorder, map: &Map, from: usize, link: &Link) -> Result<bool, StepError> {
    let mut attempt = || {
        let mut action =
            Action { timeout: Some(PlanDuration::default()).filter(|_| link.label.is_some()), ..link.action.clone() };
        if let Some((label, place)) = &link.label {
            let further = &map.screens[from].further;
            if !further.is_empty() {
                recorder.act(ActionKind::ScrollTo { scroll_to: Query::text(label).into(), at: None }.into())?;
            }
            // Its locator was made for another screen, which had other twins of it.
            let frame = recorder.bench.look()?;
            let elements = recorder.bench.elements(&frame)?;
            let heading = vision::layout::heading(&elements, frame.bounds());
            let twins = elements.iter().filter(|element| element.text == *label && Some(*element) != heading);
            let nearest = twins.min_by_key(|element| element.rect.distance(*place) as i32);
            action = nearest
                .and_then(|element| recorder.bench.name_of(&frame, element, &elements))
                .map_or(action, Action::tap);
        }
        recorder.act(action)
    };
    match attempt() {
        Err(error) if matches!(error.code, ReasonCode::TargetNotFound | ReasonCode::AmbiguousTarget) => Ok(false),
        outcome => outcome.map(|_| true),
    }
}

pub struct Navigator {
    /// Not under `--cache off`.
    is_enabled: bool,
    notice: Box<dyn Fn(String)>,
}

impl Navigator {
    pub fn new(is_enabled: bool, notice: impl Fn(String) + 'static) -> Self {
        Self { is_enabled, notice: Box::new(notice) }
    }

    pub(super) fn map(&self, bench: &Bench, screen: usize) -> Result<Map, StepError> {
        let (map, damage) = Map::load(bench.config(), screen)?;
        damage.into_iter().for_each(|text| (self.notice)(text));
        Ok(map)
    }

    /// Does nothing if the label is on this screen, or no way to it is known. Returns whether it went anywhere.
    pub fn go_to(&self, recorder: &mut Recorder, label: &str) -> Result<bool, StepError> {
        let (mut map, label) =
            (self.map(recorder.bench, recorder.bench.screen())?, recorder.bench.filled(&label.to_string())?);
        let is_known = self.is_enabled && map.screens.iter().any(|screen| screen.has(&label));
        let (start, mut last, mut closed) = (recorder.position(), None::<(usize, Link)>, Vec::new());
        for _ in (0..MAX_PATH_STEPS).filter(|_| is_known) {
            let here = self.arrive(recorder.bench, &mut map, last.as_ref().map(|(from, _)| *from))?;
            let has_it = |screen: usize| map.screens[screen].has(&label);
            // The screen that it is the title of has it too, and is where a tap on it leads.
            let offers_it = |screen: usize| {
                has_it(screen)
                    && (map.screens[screen].look.heading.as_deref() != Some(&label)
                        || map.screens.iter().filter(|other| other.has(&label)).count() == 1)
            };
            if let Some((_, link)) = last.take().filter(|(from, _)| here == Some(*from)) {
                return Err(ReasonCode::CheckFailed
                    .because(format!("to {} has always opened another screen, and now does nothing", link.action)));
            }
            let Some(here) = here.filter(|here| !has_it(*here)) else { break };
            let may_take = |from: usize, link: &Link| is_harmless(link) && !closed.contains(&(from, link.to));
            let link = match map.first_steps(here, offers_it, may_take)[..] {
                [] => break,
                [(_, link), ref others @ ..] if others.iter().all(|(_, other)| other.action == link.action) => {
                    link.clone()
                }
                _ => {
                    return Err(ReasonCode::AmbiguousTarget
                        .because(format!("the map has \"{label}\" on several screens; say which to open first")));
                }
            };
            recorder.bench.note(format!("the map leads to \"{label}\" by way of: {}", link.action));
            if take(recorder, &map, here, &link)? { last = Some((here, link)) } else { closed.push((here, link.to)) }
        }
        Ok(recorder.position() > start)
    }

    /// The screen that shows, once it is no longer the one that was `left` or has had its time to change.
    fn arrive(&self, bench: &mut Bench, map: &mut Map, left: Option<usize>) -> Result<Option<usize>, StepError> {
        popups::dismiss(bench, &[])?;
        let timeout = left.map_or(Default::default(), |_| bench.timeline.timeout(None));
        let other = bench.watch(timeout, |bench, frame| {
            let look = signature_of(bench, frame)?.0;
            // An unknown screen may still have a known navigation bar.
            Ok(Some(map.recognise(&look).unwrap_or_else(|| map.add(look, frame))).filter(|here| Some(*here) != left))
        })?;
        Ok(other.or(left))
    }

    /// A map that cannot be kept costs no test its verdict.
    pub fn learn(&self, bench: &mut Bench) {
        let moves = if self.is_enabled { bench.navigation.take(&bench.timeline) } else { Vec::new() };
        for screen in (0..bench.config().screens.len()).filter(|screen| moves.iter().any(|made| made.screen == *screen))
        {
            let mut teach = || {
                let mut map = self.map(bench, screen)?;
                bench.select_display(Some(&bench.config().screens[screen].name.clone()))?;
                moves
                    .iter()
                    .filter(|made| made.screen == screen)
                    .try_for_each(|made| teach(bench, &mut map, made).map(drop))?;
                map.save()
            };
            teach().unwrap_or_else(|error: StepError| {
                (self.notice)(format!("the map has not learnt from this test: {error}"))
            });
        }
    }
}

/// Returns the screen that the move has led to.
pub(super) fn teach(
    bench: &mut Bench,
    map: &mut Map,
    Move { before, action, place, after, .. }: &Move,
) -> Result<Option<usize>, StepError> {
    let ((old, seen), (new, now)) = (signature_of(bench, before)?, signature_of(bench, after)?);
    let Some(from) = map.enter(old, &seen)? else { return Ok(None) };
    if matches!(action.kind, ActionKind::ScrollTo { .. } | ActionKind::Scroll { .. }) {
        let screen = &mut map.screens[from];
        screen
            .further
            .extend(new.labels.difference(&screen.look.labels).filter(|_| new.heading == screen.look.heading).cloned());
        return Ok(Some(from));
    }
    let label = place
        .and_then(|place| seen.elements.iter().find(|element| element.rect.overlaps(place)))
        .map(|element| (element.text.clone(), element.rect));
    let to = map.enter(new, &now)?;
    if let Some(to) = to.filter(|_| label.is_some() == place.is_some()) {
        map.link(from, Link { action: Action { timeout: None, ..action.clone() }, label, to });
    }
    Ok(to)
}
