//! The planner that needs no model: it carries out a fixed set of phrases, and proves each that names its own result.

use super::arrival::{Arrival, heading_of};
use super::evidence::proves_state;
use super::phrases::{self, Intent, Target};
use super::proof::GoalProof;
use crate::config::BenchConfig;
use crate::engine::Permit;
use crate::route::Recorder;
use crate::step::{
    Action, ActionKind, Check, Condition, PowerChange, Query, ReasonCode, Relation, Selector, StepError, SwitchState,
    template,
};

fn not_understood(sentence: &str, why: &impl std::fmt::Display) -> StepError {
    ReasonCode::NotUnderstood.because(format!(
        "the built-in planner does not understand `{sentence}`: {why}. Rephrase it (see docs/phrases.md) or write it as \
         plain steps; sentences in free words need a [model] in the bench file"
    ))
}

pub(super) fn parse(goal: &str, config: &BenchConfig) -> Result<Vec<Intent>, StepError> {
    phrases::goal(goal, config).map_err(|why| not_understood(goal, &why))
}

pub fn ensure_understood(goal: &str, config: &BenchConfig) -> Result<(), StepError> {
    parse(goal, config).map(drop)
}

/// The checks that together say all that `sentence` says.
pub fn interpret(sentence: &str, config: &BenchConfig) -> Result<Vec<Check>, StepError> {
    phrases::expectation(sentence, config).map_err(|why| not_understood(sentence, &why))
}

pub(super) fn permit(intents: &[Intent], config: &BenchConfig) -> Permit {
    let mut permit = Permit::default();
    for intent in intents {
        match intent {
            Intent::Set { signal, .. } => {
                permit.signals.extend(config.catalog.find(signal).map(|found| found.signal.name.clone()))
            }
            Intent::Power(_) => permit.power = true,
            _ => {}
        }
    }
    permit
}

pub(super) fn have_same_shape(a: &[Intent], b: &[Intent]) -> bool {
    a.iter().map(std::mem::discriminant).eq(b.iter().map(std::mem::discriminant))
}

/// What the goal first opens or switches, which may be on another screen.
pub(super) fn destination(intents: &[Intent]) -> Option<&Query> {
    match intents.first()? {
        Intent::Open(target) | Intent::Switch(target, _) => Some(&target.query),
        _ => None,
    }
}

/// The state that a goal asks for.
#[derive(Default)]
pub(super) struct WantedState {
    /// Its switches, and the heading of a page that it ends on.
    pub own: Vec<Check>,
    /// Its switches in the other state.
    pub opposites: Vec<Check>,
    /// The pages that it opens, if it does no more.
    pub pages: Vec<String>,
    /// What it verifies.
    pub stated: Vec<Check>,
}

/// `None` for a goal that names an action, or checks something on its way.
pub(super) fn wanted_state(intents: &[Intent]) -> Option<WantedState> {
    let (mut state, last) =
        (WantedState::default(), intents.iter().rposition(|intent| !matches!(intent, Intent::Verify(_)))?);
    let ends_on_page = matches!(intents[last], Intent::Open(_));
    for (index, intent) in intents.iter().enumerate() {
        match intent {
            // "Open Media, then go to Home" is about the way there too.
            Intent::Open(target) if ends_on_page && index < last && !target.is_waypoint => return None,
            Intent::Open(target) => {
                state.own.extend((index == last).then(|| heading_of(target).into()));
                state.pages.extend(ends_on_page.then(|| target.words.clone()));
            }
            Intent::Switch(..) if ends_on_page => return None,
            Intent::Switch(label, wanted) => {
                let other = if *wanted == SwitchState::On { SwitchState::Off } else { SwitchState::On };
                // "Turn it off, then on" is about the way there.
                if state.opposites.contains(&switch_is(label, *wanted)) {
                    return None;
                }
                state.own.push(switch_is(label, *wanted));
                state.opposites.push(switch_is(label, other));
            }
            Intent::Verify(check) if index > last && check.is_state() => state.stated.push(check.clone()),
            _ => return None,
        }
    }
    Some(state)
}

/// Carries out the intents. With `has_until`, the plan's own check follows.
pub(super) fn pursue(
    intents: &[Intent],
    has_until: bool,
    recorder: &mut Recorder,
    proof: &mut GoalProof,
) -> Result<(), StepError> {
    let listed: Vec<String> = intents.iter().map(Intent::to_string).collect();
    recorder.bench.note(format!("understood as: {}", listed.join(", then ")));
    for (index, intent) in intents.iter().enumerate() {
        let is_checked = has_until || matches!(intents.get(index + 1), Some(Intent::Verify(_)));
        match intent {
            Intent::Open(target) => open(recorder, proof, target)?,
            Intent::Reveal(target) => {
                recorder.act(ActionKind::ScrollTo { scroll_to: target.query.clone().into(), at: None }.into())?;
                proof.prove(recorder, &target.query.clone().into())?;
            }
            Intent::Touch(target, action) => {
                reveal(recorder, target)?;
                recorder.act(action.clone())?;
            }
            Intent::Do(action) => drop(recorder.act(action.clone())?),
            Intent::Switch(target, state) => switch(recorder, proof, target, *state, is_checked)?,
            Intent::Type { text, into } => type_text(recorder, proof, text, into.as_ref(), is_checked)?,
            Intent::Set { signal, value, shown } => {
                recorder.act(ActionKind::Set { set: [(signal.clone(), value.clone())].into() }.into())?;
                shown.iter().try_for_each(|check| proof.prove(recorder, check))?;
            }
            Intent::Power(power) => {
                recorder.act(ActionKind::Power { power: *power, duration: None }.into())?;
                let picture = if *power == PowerChange::Off { SwitchState::Off } else { SwitchState::On };
                proof.prove(recorder, &Condition::Picture { picture }.into())?;
            }
            Intent::Verify(check) => proof.prove(recorder, check)?,
        }
    }
    Ok(())
}

/// Scrolls to the target, unless it shows.
fn reveal(recorder: &mut Recorder, target: &Target) -> Result<(), StepError> {
    let frame = recorder.bench.look()?;
    if !recorder.bench.matches(&frame, &target.query)?.is_empty() {
        return Ok(());
    }
    match recorder.act(ActionKind::ScrollTo { scroll_to: target.query.clone().into(), at: None }.into()) {
        // "The latest message" is a description and no label, so its absence says nothing about the device.
        Err(error) if error.code == ReasonCode::TargetNotFound && !target.is_name => Err(ReasonCode::PlannerGaveUp
            .because(format!("{error}. If that is a label, put it in quotes; a description needs a model"))),
        outcome => outcome.map(drop),
    }
}

fn open(recorder: &mut Recorder, proof: &mut GoalProof, target: &Target) -> Result<(), StepError> {
    let (start, titled) = (recorder.position(), Check::from(heading_of(target)));
    let tap = Action::tap(target.query.clone().into());
    if proves_state(recorder.bench, &target.words, &titled)? {
        recorder.bench.note(format!("{titled}, so it is open already"));
        recorder.keep(tap);
        proof.prove(recorder, &titled)?;
    } else {
        reveal(recorder, target)?;
        let tapped = recorder.act(tap.clone())?;
        proof.follow(recorder, &tap, &tapped)?;
    }
    // A replay that starts on that page would find the name twice. The guard never holds where no heading tells.
    if proof.arrival.as_ref().is_none_or(|(_, arrival)| *arrival == Arrival::Titled) {
        recorder.guard_from(start, &titled);
    }
    Ok(())
}

fn switch_query(label: &Target) -> Query {
    Query { selector: Selector::Switch { switch: label.words.clone() }, ..label.query.clone() }
}

fn switch_is(label: &Target, state: SwitchState) -> Check {
    Condition::Seen { query: Box::new(switch_query(label)), color: None, share: None, state: Some(state), new: false }
        .into()
}

fn switch(
    recorder: &mut Recorder,
    proof: &mut GoalProof,
    label: &Target,
    state: SwitchState,
    is_checked: bool,
) -> Result<(), StepError> {
    reveal(recorder, label)?;
    let (query, reached, position) = (switch_query(label), switch_is(label, state), recorder.position());
    let (frame, tap) = (recorder.bench.look()?, Action::tap(query.clone().into()));
    match &recorder.bench.matches(&frame, &query)?[..] {
        [] if is_checked => {
            recorder.bench.note(format!("no switch can be read beside {}, so its label is tapped", label.query));
            return recorder.act(Action::tap(label.query.clone().into())).map(drop);
        }
        [] => {
            return Err(ReasonCode::PlannerGaveUp.because(format!(
                "no switch with a round knob, and no \"On\" or \"Off\", is in the row of {}; give the goal an `until` that tells its state",
                label.query
            )));
        }
        [only] if only.state == Some(state) => {
            recorder.bench.note(format!("{query} is {state} already"));
            recorder.keep(tap);
        }
        _ => drop(recorder.act(tap)?),
    }
    recorder.guard_from(position, &reached);
    proof.prove(recorder, &reached)
}

fn type_text(
    recorder: &mut Recorder,
    proof: &mut GoalProof,
    text: &str,
    into: Option<&Target>,
    is_checked: bool,
) -> Result<(), StepError> {
    into.map(|field| reveal(recorder, field)).transpose()?;
    let field = into.map(|field| field.query.clone().into());
    recorder.act(ActionKind::Type { text: text.into(), clear: field.is_some(), into: field }.into())?;
    if is_checked || template::names(text).any(|name| name.starts_with(template::SECRET_PREFIX)) {
        return Ok(());
    }
    // The same text elsewhere proves nothing. A label that has gone was the field's placeholder.
    let (frame, mut query) = (recorder.bench.look()?, Box::new(Query::contains(text)));
    if let Some(field) = into
        && let Some(label) = recorder.bench.matches(&frame, &field.query)?.first()
    {
        let place = vision::field::of(&frame, label.rect, &recorder.bench.elements(&frame)?);
        let relation = match place {
            Some(place) if place.y >= label.rect.bottom() => Relation::Below,
            Some(place) if place.right() <= label.rect.x => Relation::LeftOf,
            _ => Relation::RightOf,
        };
        query.relations.insert(relation, field.query.clone().into());
    }
    let new = query.relations.is_empty();
    proof.prove(recorder, &Condition::Seen { query, color: None, share: None, state: None, new }.into())
}
