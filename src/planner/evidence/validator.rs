//! Whether a check that holds proves a goal. It serves the built-in planner, models, `until` and stored routes alike.

use vision::control;
use vision::text::is_unit;

use super::words;
use crate::config::has_words;
use crate::engine::check::{self, Held};
use crate::engine::{Bench, Stimulus};
use crate::route::Recorder;
use crate::step::{ActionKind, Check, Condition, Query, Selector, StepError};

const TYPING: [&str; 6] = ["type", "enter", "write", "fill", "input", "rename"];

/// Why a check that holds proves nothing.
#[derive(Clone, Copy, Debug, PartialEq, thiserror::Error)]
pub enum Objection {
    #[error("a change on the screen could come from anything")]
    ChangeAlone,
    #[error("it held at the start already, and so proves nothing")]
    HeldBefore,
    #[error("it is only the label that was tapped")]
    TappedLabel,
    #[error("it is only what was typed")]
    Echo,
    #[error("nothing was done, and an absence or a control's own label does not show that there was nothing to do")]
    NoState,
}

pub struct EvidenceValidator<'a> {
    goal: &'a str,
    /// Before anyone acted for this goal.
    pub start: Stimulus,
    /// How many actions had been performed at the last proof.
    proven_after: Option<usize>,
    pub last_objection: Option<Objection>,
}

impl<'a> EvidenceValidator<'a> {
    pub fn new(goal: &'a str, start: Stimulus) -> Self {
        Self { goal, start, proven_after: None, last_objection: None }
    }

    /// Has the engine judge a check, which must hold and last. Returns why it is no proof, if it is none.
    pub fn examine(&mut self, recorder: &mut Recorder, check: &Check) -> Result<Option<Objection>, StepError> {
        let held = check::verify_evidence(recorder.bench, check)?;
        let check = recorder.bench.filled(check)?;
        let objection = self.objection(recorder, &check, &held)?;
        match objection {
            None => self.proven_after = Some(recorder.performed().len()),
            Some(objection) => {
                recorder.bench.note(format!("that is no proof of the goal: {objection}"));
                self.last_objection = Some(objection);
            }
        }
        Ok(objection)
    }

    /// For a goal whose rest a model judges on every run, or whose checks a second opinion has refused.
    pub fn set_proven(&mut self, recorder: &Recorder, is_proven: bool) {
        self.proven_after = is_proven.then(|| recorder.performed().len());
    }

    /// Whether every action that can go wrong unseen has a proof after it. A signal is seen on the wire, and
    /// `scroll_to` finds its target. With `needs_any`, a goal that did nothing needs a proof too.
    pub fn is_proven(&self, recorder: &Recorder, needs_any: bool) -> bool {
        let confirms_itself = |kind: &ActionKind| {
            !kind.is_stimulus()
                || matches!(kind, ActionKind::Set { .. } | ActionKind::Bus(_) | ActionKind::ScrollTo { .. })
        };
        let since = &recorder.performed()[self.proven_after.unwrap_or(0)..];
        since.iter().all(|done| confirms_itself(&done.action.kind)) && (self.proven_after.is_some() || !needs_any)
    }

    fn objection(&self, recorder: &mut Recorder, check: &Check, held: &Held) -> Result<Option<Objection>, StepError> {
        if let Condition::All { all } = &check.condition
            && check.is_state()
        {
            let objections = all.iter().map(|part| {
                let held = check::holds_now(recorder.bench, part)?.unwrap_or_default();
                self.objection(recorder, part, &held)
            });
            return Ok(objections.collect::<Result<Option<Vec<_>>, _>>()?.and_then(|all| all.first().copied()));
        }
        let is_change = |leaf: &&Check| matches!(leaf.condition, Condition::Changed { .. } | Condition::Still { .. });
        if check.leaves().iter().all(is_change) {
            return Ok(Some(Objection::ChangeAlone));
        }
        let stimuli: Vec<_> =
            recorder.performed().iter().filter(|done| done.action.kind.is_stimulus()).cloned().collect();
        let (Some(last), bench) = (stimuli.last(), &mut *recorder.bench) else {
            return Ok((!proves_state(recorder.bench, self.goal, check)?).then_some(Objection::NoState));
        };
        // It has looked at its widget, and done nothing if that was right.
        if matches!(last.action.kind, ActionKind::Adjust { .. } | ActionKind::Focus { .. })
            && check.condition.seen().is_some_and(|seen| !seen.is_plain())
        {
            return Ok(None);
        }
        // The engine has seen the picture go.
        if matches!((&last.action.kind, &check.condition), (ActionKind::Power { .. }, Condition::Picture { .. })) {
            return Ok(None);
        }
        let before_last = bench.timeline.stimulus().clone();
        let is_answer = is_new(bench, check, held, &before_last)?;
        let text = plain_text(check);
        let is_typed = |kind: &ActionKind| match kind {
            ActionKind::Type { text: typed, .. } => text.is_some_and(|text| has_words(typed, text)),
            _ => false,
        };
        let is_tapped = |place| stimuli.iter().flat_map(|done| &done.places).any(|tapped| tapped.overlaps(place));
        Ok(if is_typed(&last.action.kind) && !TYPING.iter().any(|word| has_words(self.goal, word)) {
            Some(Objection::Echo)
        } else if is_answer {
            None
        } else if stimuli.iter().any(|done| is_typed(&done.action.kind)) && !is_typed(&last.action.kind) {
            Some(Objection::Echo)
        } else if text.is_some() && !held.places.is_empty() && held.places.iter().all(|place| is_tapped(*place)) {
            Some(Objection::TappedLabel)
        } else {
            (!is_new(bench, check, held, &self.start)?).then_some(Objection::HeldBefore)
        })
    }
}

/// Whether it did not hold before, or holds in a place where it did not.
fn is_new(bench: &mut Bench, check: &Check, now: &Held, before: &Stimulus) -> Result<bool, StepError> {
    Ok(check::held_before(bench, check, before)?.is_none_or(|old| {
        let is_elsewhere = |place| !old.places.iter().any(|old| old.overlaps(place));
        !old.places.is_empty() && now.places.iter().any(|place| is_elsewhere(*place))
    }))
}

/// The words of a check that asks for no more than that they are shown.
fn plain_text(check: &Check) -> Option<&str> {
    match &check.condition.seen().filter(|seen| seen.is_plain())?.query.selector {
        _ if check.presence.ends_absent() => None,
        Selector::Text { text } | Selector::Contains { contains: text } => Some(text),
        Selector::Heading { heading: text } | Selector::Switch { switch: text } => Some(text),
        Selector::Widget(name) if !name.label.is_empty() => Some(&name.label),
        _ => None,
    }
}

/// Whether the check only asks for words of the goal, as the control that is to be worked shows them.
pub fn is_label_of(goal: &str, check: &Check) -> bool {
    let goal = words(goal);
    let name = plain_text(check).or_else(|| match &check.condition {
        Condition::Seen(seen) if seen.color.is_none() && !check.presence.ends_absent() => {
            seen.query.selector.reference().map(|(image, _)| image)
        }
        _ => None,
    });
    name.map(words).is_some_and(|own| {
        let is_name = |word: &String| word.chars().filter(|c| c.is_alphabetic()).count() > 1 && !is_unit(word);
        own.iter().any(is_name) && own.iter().all(|word| goal.contains(word))
    })
}

/// Whether a check holds now, and shows that a goal is reached with nothing done. An absence and the label to be tapped
/// are there before as well as after.
pub fn proves_state(bench: &mut Bench, goal: &str, check: &Check) -> Result<bool, StepError> {
    let check = &bench.filled(check)?;
    if !check.is_state() || check.presence.ends_absent() || matches!(check.condition, Condition::Picture { .. }) {
        return Ok(false);
    }
    if check::holds_now(bench, check)?.is_none() {
        return Ok(false);
    } else if let parts @ [_, ..] = check.condition.parts() {
        return parts.iter().try_fold(false, |is_so, part| Ok(is_so || proves_state(bench, goal, part)?));
    }
    let goal = bench.filled(&goal.to_string())?;
    let Some((query, text)) = check.query().zip(plain_text(check)).filter(|_| is_label_of(&goal, check)) else {
        return Ok(!is_label_of(&goal, check));
    };
    // A title, or a value beside its label, says where the device is. A button may be the largest text as well.
    let (frame, is_heading) = (bench.look()?, query.selector.heading().is_some());
    let has_twin = is_heading && bench.matches(&frame, &Query::text(text))?.len() > 1;
    let is_bare = bench.matches(&frame, query)?.iter().any(|found| !control::is_on_button(&frame, found.rect));
    Ok(has_twin || is_bare && (is_heading || !query.relations.is_empty()))
}
