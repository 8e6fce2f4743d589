//! The planner that needs no model: it carries out a fixed set of phrases, and proves each that names its own result.

use vision::widget::{Kind, Widget};

use super::arrival::{Arrival, heading_of};
use super::evidence::proves_state;
use super::phrases::{self, Context, Intent, Meaning, PhraseError, Target};
use super::proof::GoalProof;
use super::seek::{self, reveal};
use crate::config::BenchConfig;
use crate::engine::Permit;
use crate::route::Recorder;
use crate::step::{
    Action, ActionKind, Check, Chord, Condition, Key, PowerChange, Query, ReasonCode, Relation, Scalar, Seen, Selector,
    StepError, SwitchState, ValueTest, WidgetKind, WidgetState, template,
};

const MAX_LABEL_WORDS: usize = 3;

fn not_understood(sentence: &str, why: &impl std::fmt::Display) -> StepError {
    ReasonCode::NotUnderstood.because(format!(
        "the built-in planner does not understand `{sentence}`: {why}. Rephrase it (see docs/sentences.md) or write it as \
         plain steps; sentences in free words need a [model] in the bench file"
    ))
}

/// What a goal asks for. A sentence that is not understood leaves nothing for "it" to stand for.
pub fn understand(goal: &str, config: &BenchConfig, context: &mut Context) -> Result<Meaning<Intent>, StepError> {
    adopt(goal, phrases::goal(goal, config, context), config, context)
}

/// The checks that together say all that `sentence` says.
pub fn interpret(sentence: &str, config: &BenchConfig, context: &mut Context) -> Result<Meaning<Check>, StepError> {
    adopt(sentence, phrases::expectation(sentence, config, context), config, context)
}

/// A goal's `until` may be just the label to wait for, such as `Fan speed`. With a model, that decides what it means.
pub fn label_to_await(until: &str, config: &BenchConfig, context: &Context) -> Option<Check> {
    let is_short = (1..=MAX_LABEL_WORDS).contains(&until.split_whitespace().count());
    let is_label = is_short && !until.starts_with(char::is_lowercase) && !until.contains('"') && !until.ends_with('.');
    let is_no_sentence = || phrases::expectation(until, config, context).is_err();
    (is_label && config.models.is_empty() && is_no_sentence()).then(|| Query::text(until.trim()).into())
}

fn adopt<T>(
    sentence: &str,
    meaning: Result<Meaning<T>, PhraseError>,
    config: &BenchConfig,
    context: &mut Context,
) -> Result<Meaning<T>, StepError> {
    *context = Context::forgotten();
    match meaning {
        Ok(meaning) if meaning.is_guess && !config.models.is_empty() => {
            Err(not_understood(sentence, &"it has a description, which is left to the model"))
        }
        Ok(meaning) => {
            context.clone_from(&meaning.context);
            Ok(meaning)
        }
        Err(why) => Err(not_understood(sentence, &why)),
    }
}

pub(super) fn permit(intents: &[Intent], config: &BenchConfig) -> Permit {
    let mut permit = Permit::default();
    for intent in intents {
        match intent {
            Intent::Set { signal, .. } => {
                permit.signals.extend(config.catalog.find(signal).map(|found| found.signal.name.clone()))
            }
            Intent::Power(_) => permit.power = true,
            Intent::Do(action) => permit.apps.extend(action.kind.app().cloned()),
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

pub fn in_words(intents: &[Intent]) -> String {
    intents.iter().map(Intent::to_string).collect::<Vec<_>>().join(", then ")
}

/// Carries out the intents. With `has_until`, the plan's own check follows.
pub(super) fn pursue(
    intents: &[Intent],
    has_until: bool,
    recorder: &mut Recorder,
    proof: &mut GoalProof,
) -> Result<(), StepError> {
    recorder.bench.note(format!("understood as: {}", in_words(intents)));
    for (index, intent) in intents.iter().enumerate() {
        let is_checked = has_until || matches!(intents.get(index + 1), Some(Intent::Verify(_)));
        match intent {
            Intent::Open(target) => open(recorder, proof, target)?,
            Intent::Reveal(target) => {
                recorder.act(ActionKind::ScrollTo { scroll_to: target.query.clone().into(), at: None }.into())?;
                proof.prove(recorder, &target.query.clone().into())?;
            }
            Intent::Touch(target, action) => {
                let query = reveal(recorder, target)?;
                recorder.act(action.kind.clone().on(query.into()).into())?;
            }
            Intent::TapOrElse(target, actions) => {
                let ([tap, other], shown) = (&**actions, seek::shown(recorder.bench, target)?);
                recorder.act(shown.map_or(other.clone(), |query| tap.kind.clone().on(query.into()).into()))?;
            }
            Intent::Observe => {}
            Intent::Choose(target, dropdown) => choose(recorder, proof, target, dropdown.as_deref())?,
            Intent::Adjust(target, action, reached) => {
                let query = reveal(recorder, target)?;
                recorder.act(action.kind.clone().on(query.into()).into())?;
                proof.prove(recorder, reached)?;
            }
            Intent::Back => {
                let key = ActionKind::Key { key: Chord(vec![Key::Back]), repeat: None }.into();
                let action = seek::back_arrow(recorder.bench)?.map_or(key, |arrow| Action::tap(arrow.into()));
                recorder.act(action)?;
            }
            Intent::Answer(answer) => {
                let button = seek::answer(recorder.bench, answer)?;
                recorder.act(Action::tap(button.into()))?;
            }
            Intent::Do(action) => drop(recorder.act(action.clone())?),
            Intent::ScrollToEnd(scroll) => seek::scroll_to_end(recorder, scroll)?,
            Intent::Switch(target, state) => switch(recorder, proof, target, *state, is_checked)?,
            Intent::Type { text, into, may_not_show } => {
                type_text(recorder, proof, text, into.as_ref(), is_checked || *may_not_show)?
            }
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

fn choose(
    recorder: &mut Recorder,
    proof: &mut GoalProof,
    target: &Target,
    dropdown: Option<&Query>,
) -> Result<(), StepError> {
    let adjust = |query: &Query, to: &str| {
        ActionKind::Adjust { adjust: query.clone().into(), to: Some(Scalar::Text(to.into())), by: None }.into()
    };
    let mut pick = |recorder: &mut Recorder, dropdown: &Query| {
        recorder.act(adjust(dropdown, &target.words))?;
        let value = Some(ValueTest { value: Some(target.words.clone()), ..ValueTest::default() });
        proof.prove(recorder, &Seen { value, ..Seen::of(dropdown.clone()) }.into())
    };
    let option = seek::only_widget(recorder.bench, &target.widget)?;
    if let Some(dropdown) = dropdown
        && let Some(closed) = seek::only_widget(recorder.bench, dropdown)?
        && option.is_none_or(|option| {
            closed.rect.coincides(option.rect) || option.is_on.is_none() && closed.kind == Kind::Dropdown
        })
    {
        return pick(recorder, dropdown);
    }
    // An option that is nowhere on the screen may be in a drop-down.
    let any_dropdown = Query::widget(WidgetKind::Dropdown, "");
    let query = match reveal(recorder, target) {
        Err(error)
            if error.code == ReasonCode::TargetNotFound
                && !target.query.is_narrowed()
                && target.query.selector.widget().is_none() =>
        {
            let frame = recorder.bench.look()?;
            if recorder.bench.matches(&frame, &any_dropdown)?.is_empty() {
                return Err(error);
            }
            return pick(recorder, &any_dropdown).map_err(|own| match own.code {
                ReasonCode::CheckFailed => {
                    ReasonCode::TargetNotFound.because(format!("{}; {}", error.message, own.message))
                }
                _ => own,
            });
        }
        query => query?,
    };
    // A tap would clear a check box that is ticked.
    match seek::only_widget(recorder.bench, &target.widget)? {
        Some(widget) if matches!(widget.kind, Kind::Checkbox | Kind::Radio) && widget.is_on.is_some() => {
            recorder.act(adjust(&target.widget, "on"))?;
            // In a menu, it goes as soon as it is chosen.
            let is_there = seek::only_widget(recorder.bench, &target.widget)?.is_some();
            is_there
                .then(|| proof.prove(recorder, &Seen::in_state(target.widget.clone(), WidgetState::On).into()))
                .transpose()
                .map(drop)
        }
        _ => recorder.act(Action::tap(query.into())).map(drop),
    }
}

fn open(recorder: &mut Recorder, proof: &mut GoalProof, target: &Target) -> Result<(), StepError> {
    // "Open the Mode list" is about the drop-down with that label, where there is no tab of that name.
    let [dropdown, tab] = [WidgetKind::Dropdown, WidgetKind::Tab].map(|kind| Query::widget(kind, &target.words));
    let is_labelled = |own: Widget| {
        own.kind == Kind::Dropdown && own.name().is_some_and(|name| name.eq_ignore_ascii_case(&target.words))
    };
    if target.is_list
        && seek::only_widget(recorder.bench, &dropdown)?.is_some_and(is_labelled)
        && seek::only_widget(recorder.bench, &tab)?.is_none_or(|own| own.kind != Kind::Tab)
    {
        return recorder.act(Action::tap(dropdown.into())).map(drop);
    }
    let (start, titled) = (recorder.position(), Check::from(heading_of(target)));
    let tap = Action::tap(target.query.clone().into());
    if proves_state(recorder.bench, &target.words, &titled)? {
        recorder.bench.note(format!("{titled}, so it is open already"));
        recorder.keep(tap);
        proof.prove(recorder, &titled)?;
    } else {
        let tap = Action::tap(seek::reveal_page(recorder, target)?.into());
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
    Seen::in_state(switch_query(label), state.into()).into()
}

fn switch(
    recorder: &mut Recorder,
    proof: &mut GoalProof,
    label: &Target,
    state: SwitchState,
    is_checked: bool,
) -> Result<(), StepError> {
    reveal(recorder, &Target { widget: label.query.clone(), ..label.clone() })?;
    let (query, reached, position) = (switch_query(label), switch_is(label, state), recorder.position());
    let (frame, tap) = (recorder.bench.look()?, Action::tap(query.clone().into()));
    // "Activate Restore defaults" presses a button, which only a check can prove.
    let is_button = |recorder: &mut Recorder| {
        Ok::<_, StepError>(
            seek::only_widget(recorder.bench, &label.widget)?.is_some_and(|own| own.kind == Kind::Button),
        )
    };
    let matches = recorder.bench.matches(&frame, &query)?;
    match &matches.iter().filter_map(|found| found.widget.as_ref()?.is_on).collect::<Vec<_>>()[..] {
        [] if is_checked || state == SwitchState::On && is_button(recorder)? => {
            recorder.bench.note(format!("no switch can be read beside {}, so its label is tapped", label.query));
            return recorder.act(Action::tap(label.query.clone().into())).map(drop);
        }
        [] => {
            return Err(ReasonCode::PlannerGaveUp.because(format!(
                "no switch, no check box and no \"On\" or \"Off\", is in the row of {}; give the goal an `until` that tells its state",
                label.query
            )));
        }
        [is_on] if *is_on == (state == SwitchState::On) => {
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
    let field = into.map(|field| reveal(recorder, field)).transpose()?.map(Into::into);
    recorder.act(ActionKind::Type { text: text.into(), clear: field.is_some(), into: field }.into())?;
    if is_checked || template::names(text).any(|name| name.starts_with(template::SECRET_PREFIX)) {
        return Ok(());
    }
    // The same text elsewhere proves nothing. A label that has gone was the field's placeholder.
    let (frame, mut query) = (recorder.bench.look()?, Query::contains(text));
    if let Some(field) = into.filter(|field| field.query.selector.widget().is_none())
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
    proof.prove(recorder, &Seen { new, ..Seen::of(query) }.into())
}
