//! What one clause of a goal asks to be done.

use vision::widget::is_telltale;

use super::clauses::{clause, clauses};
use super::intent::{Intent, Target};
use super::place::Place;
use super::reader::{Context, Read, Reader};
use super::setting::{adjusted, each_chosen, pick, set, stepped, switched};
use super::target::{as_menu_button, is_known_word, target, touch};
use super::thing::Thing;
use super::typing::{key, keyed, typed, typed_into_both};
use super::{PhraseError, amount, earlier, expectation, listing, names, noun, place, predicate};
use crate::step::{
    Action, ActionKind, AppName, Button, Locator, PowerChange, Query, Relation, Scalar, Seen, SwitchState, ValueTest,
    WidgetKind, WidgetState,
};
use crate::vocabulary::{Fit, Phrase, Token};

pub(super) const MAX_REPEATS: u32 = 20;
const PATH_MARKS: [&str; 5] = [">", "->", "→", "›", "/"];

pub(super) fn meaning(reader: &mut Reader, fit: &Fit) -> Read<Vec<Intent>> {
    // Put elsewhere, the rest of the sentence would become a clause of its own.
    let runs_on = ["text", "value", "secret"].iter().any(|slot| !reader.cuts("join", fit.part(slot)).is_empty());
    let is_described_page = fit.words("name").is_some_and(|name| {
        name.quoted().is_none() && !name.0[0].is_capitalised() || !reader.cuts("in", name).is_empty()
    });
    if fit.reworded().is_some() && (runs_on || is_described_page) {
        return Err(PhraseError::NoFit);
    } else if let Some(outcome) = reader.reword(fit, clauses) {
        return outcome;
    }
    // "Turn it off" after "the lamp is lit" is about the switch.
    let context = &mut reader.state.context;
    let is_switched = fit.key.starts_with("turn_") || ["tick", "untick", "check"].contains(&fit.key);
    let is_lamp = is_switched
        && context.thing.as_ref().is_some_and(|thing| {
            thing.kind.is_some_and(|kind| matches!(kind, WidgetKind::Icon | WidgetKind::Button) || kind.has_value())
        });
    let is_lit = ["tap", "toggle"].contains(&fit.key)
        && context
            .thing
            .as_ref()
            .is_some_and(|thing| thing.is_lamp || thing.kind == Some(WidgetKind::Icon) && is_telltale(&thing.label));
    let is_again = is_lit || fit.words("again").is_some() && !["tap", "toggle", "choose", "open"].contains(&fit.key);
    if let Some(worked) = context.worked.clone().filter(|_| is_lamp || is_again) {
        reader.mention(&worked);
    }
    let intents = intents(reader, fit)?;
    if matches!(intents.last(), Some(Intent::Switch(..) | Intent::Adjust(..))) {
        reader.state.context.worked = reader.state.context.thing.clone();
    }
    if !["repeat", "wait"].contains(&fit.key) && intents.iter().any(Intent::acts) {
        reader.state.context.last_done.clone_from(&intents);
        reader.state.context.is_noted_late = false;
        reader.state.context.looked_at = None;
    }
    Ok(intents)
}

/// Only a package's name will do. "Start the Music app" is about a label on the screen.
fn app(reader: &Reader, fit: &Fit) -> Read<Intent> {
    let name = fit.part("app").text().filter(|_| reader.config.adb.is_some());
    let kind = match name.and_then(|name| AppName::try_from(name).ok()).ok_or(PhraseError::NoFit)? {
        start_app if fit.key == "start_app" => ActionKind::StartApp { start_app },
        stop_app => ActionKind::StopApp { stop_app },
    };
    Ok(Intent::Do(kind.into()))
}

fn intents(reader: &mut Reader, fit: &Fit) -> Read<Vec<Intent>> {
    let direction = || serde_json::from_value(fit.key_in("direction").into()).map_err(|_| PhraseError::NoFit);
    let intent = match fit.key {
        "opening" => return clause(reader, fit.part("goal")),
        "placed" => {
            reader.state.place = place::of_fit(reader, fit)?;
            return clause(reader, fit.part("goal"));
        }
        "verify" => {
            return Ok(expectation::parse(reader, fit.part("check"))?.into_iter().map(Intent::Verify).collect());
        }
        "verify_display" => return Err(PhraseError::VerifyWithoutSet),
        "open" => return open(reader, fit),
        "repeat" => return repeated(reader, fit),
        "prefixed" if fit.part("thing").0[0].is_capitalised() => {
            reader.state.is_guess = true;
            return Ok([open(reader, fit)?, clause(reader, fit.part("goal"))?].concat());
        }
        "prefixed" => return Err(PhraseError::NoFit),
        "bare" => return bare(reader, fit),
        "tick" | "untick" | "check" | "choose" => return each_chosen(reader, fit),
        "type_two" => {
            return Ok(vec![
                typed(reader, fit.part("text"), fit.words("first"))?,
                typed(reader, fit.part("value"), fit.words("thing"))?,
            ]);
        }
        "type_both" => return typed_into_both(reader, fit),
        // What is only tried may be refused, and a check must tell.
        "attempt" => {
            let mut intents = clause(reader, fit.part("goal"))?;
            for intent in &mut intents {
                if let Intent::Type { may_not_show, .. } = intent {
                    *may_not_show = true;
                }
            }
            return Ok(intents);
        }
        "keypad" => return keyed(reader, fit.part("text")),
        "command" => command(reader, fit)?,
        "view" => return view(reader, fit),
        // In `Enter Name as "Sam"`, the field comes first.
        "type"
            if fit.words("as").is_some()
                && fit.part("thing").quoted().is_some()
                && fit.part("text").words().is_some_and(|text| names::quantity(&text).is_none()) =>
        {
            return Err(PhraseError::NoFit);
        }
        "type" => typed(reader, fit.part("text"), fit.words("thing"))?,
        "wait" => {
            let wait = amount::duration(reader, fit.part("duration")).map_err(|_| PhraseError::NoFit)?;
            if let Some(Ok(watched)) =
                fit.words("what").map(|what| reader.attempt(|reader| listing::subjects(reader, "and", what)))
            {
                watched.iter().for_each(|thing| reader.mention(thing));
            }
            Intent::Do(ActionKind::Wait { wait }.into())
        }
        "power_cycle" => Intent::Power(PowerChange::Cycle),
        "power_on" => Intent::Power(PowerChange::On),
        "power_off" => Intent::Power(PowerChange::Off),
        "start_app" | "stop_app" => app(reader, fit)?,
        "key" | "bare_key" => key(reader, fit)?,
        "back" if fit.words("thing").is_none() => Intent::Back,
        "scroll" => {
            Intent::Do(ActionKind::Scroll { scroll: direction()?, at: spot(reader, fit)?, distance: None }.into())
        }
        "scroll_to_end" => {
            let way = serde_json::from_value(fit.key_in("end").into()).map_err(|_| PhraseError::NoFit)?;
            Intent::ScrollToEnd(ActionKind::Scroll { scroll: way, at: spot(reader, fit)?, distance: None }.into())
        }
        "swipe" => {
            let swipe =
                ActionKind::Swipe { swipe: direction()?, from: spot(reader, fit)?, distance: None, duration: None };
            let count = amount::times(reader, fit)?.unwrap_or(1);
            return (count <= MAX_REPEATS)
                .then(|| vec![Intent::Do(swipe.into()); count as usize])
                .ok_or(PhraseError::NoFit);
        }
        // Why it is done changes nothing about what is done. Another verb in it might.
        "purpose" if reader.cuts("join", fit.part("what")).is_empty() => {
            reader.state.is_guess = true;
            let intents = clause(reader, fit.part("goal"))?;

            return intents.iter().all(Intent::acts).then_some(intents).ok_or(PhraseError::NoFit);
        }
        "purpose" => return Err(PhraseError::NoFit),
        // A place that is not known only helps a person to find the target, which must still be the only one.
        "unknown_place" => {
            let is_plain = |word: &[Token]| {
                word[0].text.chars().all(char::is_lowercase)
                    && !reader.words.is("reserved", Phrase(word))
                    && ["zone", "color", "ordinal", "state"]
                        .iter()
                        .all(|table| reader.words.key(table, Phrase(word)).is_none())
            };
            let what = fit.part("what");
            if what.0.len() > 2 || !what.0.chunks(1).all(is_plain) || place::read(reader, what).is_ok() {
                return Err(PhraseError::NoFit);
            }
            reader.state.is_guess = true;
            let mut intents = clause(reader, fit.part("goal"))?;
            // "Choose Warning in the severity filter".
            if let [Intent::Choose(_, dropdown @ None)] = &mut intents[..] {
                let label = what.split_at(1).0.words().unwrap_or_default();
                *dropdown = Some(Box::new(
                    Thing { label, kind: Some(WidgetKind::Dropdown), is_loose: true, ..Thing::default() }.query(),
                ));
            }
            let is_touch = matches!(intents[..], [Intent::Touch(..) | Intent::Open(_) | Intent::Choose(..)]);
            return is_touch.then_some(intents).ok_or(PhraseError::NoFit);
        }
        "observe" => observe(reader, fit)?,
        "note" => {
            let context = &mut reader.state.context;
            context.is_noted_late = !context.last_done.is_empty();
            observe(reader, fit)?
        }
        // Looking changes nothing, whatever at. A second verb might.
        "look" if reader.cuts("join", fit.part("what")).is_empty() => {
            let Context { last_done, first_step, .. } = std::mem::take(&mut reader.state.context);
            (reader.state.context, reader.state.is_guess) =
                (Context { last_done, first_step, ..Context::default() }, true);
            Intent::Observe
        }
        "look" => return Err(PhraseError::NoFit),
        "set" | "set_and_verify" => set(reader, fit)?,
        _ => {
            let thing = noun::subject(reader, fit.part("thing"))?;
            on_thing(reader, fit, thing)?
        }
    };
    Ok(vec![intent])
}

/// Where a scroll or a swipe begins. The list and the page are where it would anyway.
fn spot(reader: &mut Reader, fit: &Fit) -> Read<Option<Locator>> {
    let Some(words) =
        fit.words("thing").filter(|words| place::named(reader, *words).is_none_or(|own| own.is_narrowed()))
    else {
        return Ok(None);
    };
    let thing = noun::subject(reader, words)?;
    let is_any_list = thing.kind == Some(WidgetKind::List) && thing.label.is_empty() && !thing.place.is_narrowed();
    Ok((!is_any_list).then(|| thing.anchor().into()))
}

/// `Do that two more times`.
fn repeated(reader: &mut Reader, fit: &Fit) -> Read<Vec<Intent>> {
    let (count, mut last) = (amount::times(reader, fit)?.unwrap_or(1), reader.state.context.last_done.clone());
    // "Tap it again" is one tap, whatever else the step before did.
    if fit.words("tap").is_some() {
        last.drain(..last.len().saturating_sub(1));
        if let [Intent::Touch(_, Action { kind: ActionKind::Tap { repeat, .. }, .. })] = &mut last[..] {
            *repeat = None;
        }
    }
    reader.state.refers_back = true;
    let is_done = |intent: &Intent| {
        matches!(intent, Intent::Touch(..) | Intent::TapOrElse(..) | Intent::Choose(..) | Intent::Do(_) | Intent::Back)
    };
    let is_repeatable = !last.is_empty() && count <= MAX_REPEATS && last.iter().all(is_done);
    is_repeatable.then(|| vec![last; count as usize].concat()).ok_or(PhraseError::NoFit)
}

/// `Save the recipe` and `Log out` are done by the button that says so.
fn command(reader: &mut Reader, fit: &Fit) -> Read<Intent> {
    let mut thing = match fit.words("thing") {
        Some(words) => noun::subject(reader, words)?,
        None => Thing { place: reader.state.place.clone(), ..Thing::default() },
    };
    if thing.index.is_some() || thing.only.is_some() || thing.color.is_some() || thing.is_image {
        return Err(PhraseError::NoFit);
    }
    let verb = fit.part("command").words().unwrap_or_default();
    // "Acknowledge it" is done to the row that is selected, which "it" stands for afterwards too.
    if reader.words.key("nouns", fit.part("thing")) == Some("it") && earlier::is_chosen(reader, &thing) {
        let button = Thing { label: verb, kind: Some(WidgetKind::Button), is_loose: true, ..Thing::default() };
        let tap = touch(reader, &button, &|query| Action::tap(query.into()).kind);
        reader.mention(&thing);
        return tap;
    }
    // After "Save is enabled", "save it" is done by that very button.
    let verb = if thing.label.eq_ignore_ascii_case(&verb) { String::new() } else { verb };
    let label = [verb.as_str(), &thing.label, &thing.noun].into_iter().filter(|words| !words.is_empty());
    thing =
        Thing { label: label.collect::<Vec<_>>().join(" "), kind: Some(WidgetKind::Button), is_loose: true, ..thing };
    reader.state.is_guess = true;
    touch(reader, &thing, &|query| Action::tap(query.into()).kind)
}

/// To look at a page or a tab that has a name, one must open it.
fn view(reader: &mut Reader, fit: &Fit) -> Read<Vec<Intent>> {
    let thing = noun::subject(reader, fit.part("thing"))?;
    let is_page =
        matches!(thing.kind, Some(WidgetKind::Page | WidgetKind::Tab)) && !thing.is_loose && !thing.label.is_empty();
    if !is_page || place::named(reader, fit.part("thing")).is_some() {
        return Err(PhraseError::NoFit);
    }
    Ok(vec![Intent::Open(Target { query: thing.as_text(), is_name: false, ..target(reader, &thing)? })])
}

/// A cell that holds only a name, such as `Climate tab` or `Cancel`, asks for a tap on it.
fn bare(reader: &mut Reader, fit: &Fit) -> Read<Vec<Intent>> {
    use WidgetKind::{Button, Icon, Item, Page, Tab};
    let words = fit.part("thing");
    reader.state.is_guess = true;
    if words.0.iter().any(|token| PATH_MARKS.contains(&token.keyword.as_str())) {
        return open(reader, fit);
    }
    let thing = noun::subject(reader, words)?;
    let is_numbered = |word: &Token| !word.is_initial && word.text.parse::<u8>().is_ok();
    // Its first word may be a verb that we do not know.
    let is_name = thing.is_quoted
        || words.0[..words.0.len() - usize::from(thing.kind.is_some())]
            .iter()
            .all(|word| word.is_capitalised() || is_numbered(word));
    let is_one_word = !thing.label.contains(' ') || matches!(words.0, [_, last] if is_numbered(last));
    let is_short = thing.is_quoted || is_one_word && !reader.words.is("tap", words.split_at(1).0);
    match thing.kind {
        _ if !is_name || !is_short => Err(PhraseError::NoFit),
        Some(Page | Tab) => open(reader, fit),
        None | Some(Button | Icon | Item) => {
            let Intent::Touch(target, tap) = touch(reader, &thing, &|query| Action::tap(query.into()).kind)? else {
                return Err(PhraseError::NoFit);
            };
            Ok(vec![Intent::Touch(Target { is_name: thing.is_quoted, ..target }, tap)])
        }
        _ => Err(PhraseError::NoFit),
    }
}

fn on_thing(reader: &mut Reader, fit: &Fit, thing: Thing) -> Read<Intent> {
    use WidgetKind::{Checkbox, Control, Dialog, Field, Switch};
    let tap = |button: Button, repeat: Option<u32>| {
        move |query: Query| ActionKind::Tap { tap: query.into(), button, repeat, offset: None }
    };
    match fit.key {
        "reveal" => Ok(Intent::Reveal(target(reader, &thing)?)),
        "await" => Ok(Intent::Verify(predicate::shown(reader, &thing, predicate::Assertion::Shown)?)),
        "dismiss" | "confirm" if thing.kind == Some(Dialog) => Ok(Intent::Answer(fit.key.into())),
        "dismiss" | "confirm" => Err(PhraseError::NoFit),
        "focus" if matches!(thing.kind, Some(Field | WidgetKind::Slider | WidgetKind::Spinbox)) => {
            touch(reader, &thing, &tap(Button::Left, None))
        }
        "focus" => {
            let target = target(reader, &thing)?;
            let reached = Seen::in_state(target.widget.clone(), WidgetState::Focused).into();
            Ok(Intent::Adjust(
                target.clone(),
                ActionKind::Focus { focus: target.query.into() }.into(),
                Box::new(reached),
            ))
        }
        "turn_on" | "turn_off" => {
            let (is_lamp, thing) = (thing.kind == Some(WidgetKind::Lamp), thing.as_switched());
            let state = if fit.key == "turn_on" { SwitchState::On } else { SwitchState::Off };
            // A signal that the device sends is not ours to set.
            let is_sent = names::signal(reader, fit.part("thing"))
                .is_some_and(|signal| reader.config.catalog.find_writable(&signal.name).is_ok());
            let is_plain = thing.kind.is_none_or(|kind| matches!(kind, Switch | Control))
                && thing.only.is_none()
                && !is_lamp
                && !thing.label.is_empty()
                && thing.index.is_none()
                && !(thing.is_loose && thing.place.is_narrowed());
            match fit.words("to") {
                Some(_) if is_sent => Err(PhraseError::NoFit),
                _ if is_plain && !thing.is_image && !(thing.is_loose && is_known_word(reader, &thing)) => {
                    Ok(Intent::Switch(Target { query: thing.as_text(), ..target(reader, &thing)? }, state))
                }
                _ => switched(reader, &thing, state.into()),
            }
        }
        "empty" if thing.kind.is_none_or(|kind| matches!(kind, Field | Checkbox | WidgetKind::Item)) => adjusted(
            reader,
            Thing { kind: Some(Field), ..thing },
            ValueTest { value: Some(String::new()), ..ValueTest::default() },
        ),
        "empty" => Err(PhraseError::NoFit),
        "clear" if thing.kind == Some(Checkbox) || thing.kind.is_none() && !thing.is_loose => {
            switched(reader, &thing, WidgetState::Off)
        }
        "clear" if thing.kind == Some(Field) => {
            adjusted(reader, thing, ValueTest { value: Some(String::new()), ..ValueTest::default() })
        }
        "clear" => Err(PhraseError::NoFit),
        "pick" => pick(reader, fit, thing),
        "raise" | "lower" => {
            let (by, unit) = match fit.words("amount") {
                Some(words) => amount::measure(reader, words)?,
                None => (Scalar::Number(amount::times(reader, fit)?.unwrap_or(1).into()), None),
            };
            let change = if fit.key == "raise" { by } else { by.negated() };
            // "By 2" is an amount, and "by 2 steps" and "twice" are not.
            let is_in_steps = unit.is_none()
                && change.number().is_some_and(|by| by.fract() == 0.0)
                && fit
                    .words("amount")
                    .is_none_or(|words| reader.words.key("unit", words.split_at(words.0.len() - 1).1).is_some());
            if is_in_steps {
                return stepped(reader, thing, fit.key == "raise", &change);
            }
            adjusted(reader, thing, ValueTest { change: Some(change), unit, ..ValueTest::default() })
        }
        "drag"
            if thing.kind.is_some_and(WidgetKind::has_value) || amount::numeric(reader, fit.part("target")).is_ok() =>
        {
            Err(PhraseError::NoFit)
        }
        "drag" => {
            let to = noun::read(reader, fit.part("target"))?.anchor();
            touch(reader, &thing, &|query| ActionKind::Drag {
                drag: query.into(),
                to: to.clone().into(),
                duration: None,
            })
        }
        // That would be a key of the keyboard.
        "long_press" if thing.noun == "key" && !thing.is_quoted => Err(PhraseError::NoFit),
        "long_press" => {
            let duration = fit.words("duration").map(|words| amount::duration(reader, words)).transpose()?;
            touch(reader, &thing, &|query| ActionKind::LongPress { long_press: query.into(), duration })
        }
        // A tap on its label may not work a switch.
        "toggle" if thing.is_text() && thing.kind.is_none() => {
            let Intent::Touch(target, _) = touch(reader, &thing, &tap(Button::Left, None))? else {
                return Err(PhraseError::NoFit);
            };
            let query = target.widget.clone();
            Ok(Intent::Touch(Target { query: query.clone(), ..target }, Action::tap(query.into())))
        }
        // An entry of a tree is folded by the arrow before it, and a section by its title.
        "collapse" | "expand" if thing.is_text() && thing.kind.is_none() => {
            let title = target(reader, &thing)?;
            let label = if fit.key == "collapse" { "down" } else { "forward" };
            let arrow =
                Place::related(Relation::LeftOf, title.query.clone()).narrow(Query::widget(WidgetKind::Icon, label));
            let tap = Action::tap(arrow.clone().into());
            let actions = Box::new([tap, Action::tap(title.query.clone().into())]);
            Ok(Intent::TapOrElse(Target { query: arrow.clone(), widget: arrow, short: None, ..title }, actions))
        }
        "collapse" | "expand" => Err(PhraseError::NoFit),
        "hover" => touch(reader, &thing, &|query| ActionKind::PointerMove { pointer_move: query.into() }),
        "right_click" => touch(reader, &thing, &tap(Button::Right, None)),
        "double_tap" => touch(reader, &thing, &tap(Button::Left, Some(2))),
        _ => {
            // What the tap is for, as in "close the dialog with OK", must be a plain noun.
            fit.words("what").map(|what| reader.attempt(|reader| noun::read(reader, what))).transpose()?;
            let repeat = amount::times(reader, fit)?;
            touch(reader, &thing, &tap(Button::Left, repeat))
        }
    }
}

fn open(reader: &mut Reader, fit: &Fit) -> Read<Vec<Intent>> {
    use WidgetKind::{Control, Dialog, Item, List, Page, Tab};
    let within = place::of_fit(reader, fit)?;
    let pages: Vec<Phrase> =
        fit.part("thing").0.split(|token| PATH_MARKS.contains(&token.keyword.as_str())).map(Phrase).collect();
    let page = |(index, page): (usize, &Phrase)| {
        let mut thing = noun::subject(reader, *page)?;
        thing = as_menu_button(reader, &thing);
        thing.place.add(&within, reader.config)?;
        let is_page = thing.kind.is_none_or(|kind| matches!(kind, Page | Tab | List | Dialog | Item | Control));
        let is_menu = thing.is_loose && ["menu", "more"].contains(&thing.label.as_str());
        if !is_page || thing.label.is_empty() || thing.index.is_some() || is_menu {
            return touch(reader, &thing, &|query| Action::tap(query.into()).kind);
        }
        let target = target(reader, &thing)?;
        let query = if thing.is_image { target.query.clone() } else { thing.as_text() };
        let is_waypoint = index + 1 < pages.len();
        Ok(Intent::Open(Target { query, is_waypoint, may_be_button: fit.key != "open" && !is_waypoint, ..target }))
    };
    pages.iter().enumerate().map(page).collect()
}

fn observe(reader: &mut Reader, fit: &Fit) -> Read<Intent> {
    if let Some(what) = fit.words("what").filter(|what| place::named(reader, *what).is_none()) {
        reader.state.context.looked_at = None;
        for thing in listing::subjects(reader, "and", what)? {
            reader.mention(&thing);
            reader.state.context.looked_at =
                thing.as_place().filter(|_| thing.kind == Some(WidgetKind::Group) || thing.is_plural());
            if thing.kind.is_none() && (fit.key == "note" || is_known_word(reader, &thing)) {
                reader.state.context.valued = Some(thing);
            }
        }
    }
    reader.state.is_guess = true;
    Ok(Intent::Observe)
}
