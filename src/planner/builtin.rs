//! The planner that needs no model: it carries out a fixed set of phrases, and confirms each.

use super::navigate::{self, reveal};
use super::phrases::{self, Intent, Target};
use crate::config::BenchConfig;
use crate::engine::{MatchMode, Permit};
use crate::route::Recorder;
use crate::step::{
    Action, ActionKind, Area, Check, Condition, PowerChange, Query, ReasonCode, Region, Relation, Scalar, Selector,
    StepError, SwitchState, template,
};

fn not_understood(sentence: &str, why: &impl std::fmt::Display) -> StepError {
    ReasonCode::NotUnderstood.because(format!(
        "the built-in planner does not understand `{sentence}`: {why}. Rephrase it (see docs/phrases.md) or write it as \
         plain steps; sentences in free words need a [model] in the bench file"
    ))
}

fn parse(goal: &str, config: &BenchConfig) -> Result<Vec<Intent>, StepError> {
    phrases::goal(goal, config).map_err(|why| not_understood(goal, &why))
}

pub fn permit(goal: &str, config: &BenchConfig) -> Result<Permit, StepError> {
    let mut permit = Permit::default();
    for intent in parse(goal, config)? {
        match intent {
            Intent::Set { signal, .. } => {
                permit.signals.extend(config.catalog.find(&signal).map(|found| found.signal.name.clone()))
            }
            Intent::Power(_) => permit.power = true,
            _ => {}
        }
    }
    Ok(permit)
}

/// What the goal first opens or switches, which may be on another screen.
pub fn destination(goal: &str, config: &BenchConfig) -> Option<Query> {
    match parse(goal, config).ok()?.into_iter().next()? {
        Intent::Open(target) | Intent::Switch(target, _) => Some(target.query),
        _ => None,
    }
}

/// Works towards `goal`, and proves each part of it. With `has_until`, the plan's own check follows.
pub fn pursue(goal: &str, has_until: bool, recorder: &mut Recorder) -> Result<(), StepError> {
    let intents = parse(goal, recorder.bench.config())?;
    let listed: Vec<String> = intents.iter().map(Intent::to_string).collect();
    recorder.bench.note(format!("understood as: {}", listed.join(", then ")));
    for (index, intent) in intents.iter().enumerate() {
        // Where the plan or the sentence itself says what must follow, no weaker evidence is sought.
        let is_checked = has_until || matches!(intents.get(index + 1), Some(Intent::Verify(_)));
        match intent {
            Intent::Open(target) => navigate::open(recorder, target, is_checked)?,
            Intent::Reveal(target) => {
                recorder.act(ActionKind::ScrollTo { scroll_to: target.query.clone().into(), at: None }.into())?;
                recorder.prove(target.query.clone().into())?;
            }
            Intent::Touch(target, action) => {
                reveal(recorder, target)?;
                provoke(recorder, action.clone(), is_checked)?;
            }
            Intent::Do(action) => {
                provoke(recorder, action.clone(), is_checked || matches!(action.kind, ActionKind::Wait { .. }))?
            }
            Intent::Switch(target, state) => switch(recorder, target, *state, is_checked)?,
            Intent::Type { text, into } => type_text(recorder, text, into.as_ref(), is_checked)?,
            Intent::Set { signal, value, shown } => set(recorder, signal, value, shown.clone())?,
            Intent::Power(power) => {
                recorder.act(ActionKind::Power { power: *power, duration: None }.into())?;
                let picture = if *power == PowerChange::Off { SwitchState::Off } else { SwitchState::On };
                if !is_checked {
                    recorder.prove(Condition::Picture { picture }.into())?;
                }
            }
            Intent::Verify(check) => recorder.prove(check.clone())?,
        }
    }
    Ok(())
}

/// The checks that together say all that `sentence` says.
pub fn interpret(sentence: &str, config: &BenchConfig) -> Result<Vec<Check>, StepError> {
    phrases::expectation(sentence, config).map_err(|why| not_understood(sentence, &why))
}

/// Does something whose effect the sentence does not name. The least that it must do is change the screen.
fn provoke(recorder: &mut Recorder, action: Action, is_checked: bool) -> Result<(), StepError> {
    if is_checked {
        return recorder.act(action).map(drop);
    }
    // A progress bar moves on from where it was seen to move.
    let (restless, screen) = (recorder.bench.animated_regions()?, recorder.bench.look()?.bounds());
    let mask = restless.into_iter().map(|area| Region::Rect(area.grown(screen.w / 8, 0).clipped(screen))).collect();
    recorder.act(action)?;
    recorder
        .bench
        .note("the sentence names no result, so only a change on the screen confirms it; `until` would check more");
    recorder.prove(Condition::Changed { changed: true, area: Area { region: None, mask } }.into())
}

fn switch(recorder: &mut Recorder, label: &Target, state: SwitchState, is_checked: bool) -> Result<(), StepError> {
    let query = Query { selector: Selector::Switch { switch: label.words.clone() }, ..label.query.clone() };
    let reached: Check =
        Condition::Seen { query: Box::new(query.clone()), color: None, share: None, state: Some(state), new: false }
            .into();
    reveal(recorder, label)?;
    let frame = recorder.bench.look()?;
    let tap = Action::tap(query.clone().into());
    let position = recorder.position();
    match &recorder.bench.matches(&frame, &query, MatchMode::Exact)?[..] {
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
    recorder.prove(reached)
}

fn type_text(recorder: &mut Recorder, text: &str, into: Option<&Target>, is_checked: bool) -> Result<(), StepError> {
    if let Some(field) = into {
        reveal(recorder, field)?;
    }
    let action: Action = ActionKind::Type {
        text: text.into(),
        into: into.map(|field| field.query.clone().into()),
        clear: into.is_some(),
    }
    .into();
    if template::names(text).any(|name| name.starts_with(template::SECRET_PREFIX)) {
        return provoke(recorder, action, is_checked);
    }
    recorder.act(action)?;
    if is_checked {
        return Ok(());
    }
    // The same text elsewhere proves nothing. A label that has gone was the field's placeholder.
    let (frame, mut query) = (recorder.bench.look()?, Box::new(Query::contains(text)));
    if let Some(field) = into
        && let Some(label) = recorder.bench.matches(&frame, &field.query, MatchMode::Exact)?.first()
    {
        let place = vision::field::of(&frame, label.rect, &recorder.bench.elements(&frame, "")?);
        let is_below = place.is_some_and(|place| place.y >= label.rect.bottom());
        query.relations.insert(if is_below { Relation::Below } else { Relation::RightOf }, field.query.clone().into());
    }
    let new = query.relations.is_empty();
    recorder.prove(Condition::Seen { query, color: None, share: None, state: None, new }.into())
}

fn set(recorder: &mut Recorder, signal: &str, value: &Scalar, shown: Option<Check>) -> Result<(), StepError> {
    let changes = recorder.bench.would_change(signal, value)?;
    recorder.act(ActionKind::Set { set: [(signal.into(), value.clone())].into() }.into())?;
    let Some(mut check) = shown else { return Ok(()) };
    // With no region to look in, the same value elsewhere on the screen must not be taken for it.
    if let Condition::Seen { query, new, .. } = &mut check.condition {
        *new = changes && query.region.is_none() && !value.is_pending();
    }
    recorder.prove(check)
}
