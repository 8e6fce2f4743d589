//! Goals: chains of things to do.

use std::fmt;

use super::names::{self, Place, Target};
use super::tokens::Phrase;
use super::{PhraseError, expectation};
use crate::config::BenchConfig;
use crate::step::{Action, ActionKind, Button, Check, Chord, Direction, Key, PowerChange, Query, Scalar, SwitchState};

#[derive(Clone, Debug, PartialEq)]
pub enum Intent {
    Open(Target),
    Reveal(Target),
    /// An action on a target that may have to be scrolled to.
    Touch(Target, Action),
    Do(Action),
    Switch(Target, SwitchState),
    Type {
        text: String,
        into: Option<Target>,
    },
    /// `shown` is the check for "and verify display".
    Set {
        signal: String,
        value: Scalar,
        shown: Option<Check>,
    },
    Power(PowerChange),
    Verify(Check),
}

const OPEN: &str = "open|launch|go back to|go to|navigate to|return to|switch to";
const TAP: &str = "tap on|tap|click on|click|touch|press|push|select|choose";
const DOUBLE_TAP: &str = "double-tap|double tap|double-click|double click";
const LONG_PRESS: &str = "long-press|long press|press and hold|tap and hold|touch and hold";
const VERIFY: &str =
    "verify that|verify|check that|confirm that|ensure that|ensure|make sure that|make sure|wait until";
const OTHER_VERBS: &str = "turn|switch|enable|disable|activate|deactivate|set|type|enter|scroll|swipe|go|wait|check|power|power-cycle|cycle|drag|right-click";
const VERIFY_DISPLAY: &str =
    "display|the display|screen|the screen|it is shown|it is displayed|that it is shown|that it is displayed";
const PAGE_NOUNS: &str = "screen|page|menu|tab|view|app|dialog";
const PATH_MARKS: &str = ">|->|→|›|/";
const BUTTON_NOUNS: &str = "button|tab|item|entry|option|link|tile|menu";

pub fn parse(sentence: Phrase, config: &BenchConfig) -> Result<Vec<Intent>, PhraseError> {
    let mut intents = Vec::new();
    let mut last_set = None;
    for clause in clauses(sentence) {
        if clause.after("verify|check|confirm").is_some_and(|rest| rest.is(VERIFY_DISPLAY)) {
            let (Some(Intent::Set { shown, .. }), Some(set)) = (intents.last_mut(), last_set.take()) else {
                return Err(PhraseError::VerifyWithoutSet { clause: clause.to_string() });
            };
            *shown = Some(display_check(set, config)?);
        } else if let Some(expected) = clause.after(VERIFY) {
            intents.extend(expectation::parse(expected, config)?.into_iter().map(Intent::Verify));
        } else if let Some(path) = clause.after(OPEN).filter(|path| path.around(PATH_MARKS).is_some()) {
            let mut pages = path.pieces(PATH_MARKS).into_iter().peekable();
            while let Some(page) = pages.next() {
                let target = names::target(page, PAGE_NOUNS, config)?;
                intents.push(Intent::Open(Target { is_waypoint: pages.peek().is_some(), ..target }));
            }
        } else {
            last_set = clause.after("set").and_then(|rest| rest.around("to|="));
            intents.push(intent(clause, config)?);
        }
    }
    if intents.is_empty() { Err(PhraseError::Empty) } else { Ok(intents) }
}

/// A comma or `and` ends a clause only before a verb; `then` and a stop always do.
fn clauses(sentence: Phrase<'_>) -> Vec<Phrase<'_>> {
    const JOINS: &str = ",|and|first|finally|please";
    let is_verb = |phrase: Phrase| {
        [OPEN, TAP, DOUBLE_TAP, LONG_PRESS, VERIFY, OTHER_VERBS].iter().any(|verbs| phrase.after(verbs).is_some())
    };
    let mut clauses = Vec::new();
    for piece in sentence.pieces(";|, and then|, then|and then|then") {
        let mut rest = piece.trim_start(JOINS);
        loop {
            let mut cuts = (1..rest.0.len()).map(|index| rest.split_at(index));
            let Some((clause, next)) =
                cuts.find(|(_, next)| next.after(",|and").is_some() && is_verb(next.trim_start(JOINS)))
            else {
                break;
            };
            clauses.push(clause);
            rest = next.trim_start(JOINS);
        }
        clauses.push(rest);
    }
    clauses.retain(|clause| !clause.is_empty());
    clauses
}

fn intent(clause: Phrase, config: &BenchConfig) -> Result<Intent, PhraseError> {
    let target = |phrase: Phrase, nouns: &str| names::target(phrase, nouns, config);
    let touch = |phrase: Phrase, kind: &dyn Fn(Query) -> ActionKind| {
        target(phrase.trim_start("on"), BUTTON_NOUNS)
            .map(|target| Intent::Touch(target.clone(), kind(target.query).into()))
    };
    let tap = |repeat: Option<u32>| {
        move |query: Query| ActionKind::Tap { tap: query.into(), button: Button::Left, repeat, offset: None }
    };

    if let Some(action) = plain_action(clause)? {
        Ok(Intent::Do(action.into()))
    } else if let Some(change) = power_change(clause) {
        Ok(Intent::Power(change))
    } else if let Some((label, state)) = switch_change(clause, config) {
        Ok(Intent::Switch(target(label, "switch|toggle|setting|option")?, state))
    } else if let Some(rest) = clause.after(OPEN) {
        Ok(Intent::Open(target(rest, PAGE_NOUNS)?))
    } else if let Some(rest) = clause.after(LONG_PRESS) {
        let (rest, duration) = rest.lasting();
        touch(rest, &|query| ActionKind::LongPress { long_press: query.into(), duration })
    } else if let Some(rest) = clause.after("right-click|right click") {
        touch(rest, &|query| ActionKind::Tap { tap: query.into(), button: Button::Right, repeat: None, offset: None })
    } else if let Some((rest, to)) = clause.after("drag").and_then(|rest| rest.around("onto|to")) {
        let to = target(to, BUTTON_NOUNS)?.query;
        touch(rest, &|query| ActionKind::Drag { drag: query.into(), to: to.clone().into(), duration: None })
    } else if let Some(rest) = clause.after(DOUBLE_TAP) {
        touch(rest, &tap(Some(2)))
    } else if let Some(rest) = clause.after(TAP) {
        let (rest, repeat) = repetition(rest);
        touch(rest, &tap(repeat))
    } else if let Some(rest) = clause.after("scroll down to|scroll up to|scroll to").or(clause
        .after("scroll down until|scroll up until|scroll until")
        .and_then(|rest| rest.before("is visible|is shown|appears")))
    {
        Ok(Intent::Reveal(target(rest, BUTTON_NOUNS)?))
    } else if let Some(rest) = clause.after("wait for") {
        Ok(Intent::Verify(Query::text(&names::label(rest)?).into()))
    } else if let Some(rest) = clause.after("type|enter") {
        let (text, into) = rest.around("into|in").map_or((rest, None), |(text, field)| (text, Some(field)));
        let is_literal = text.quoted().is_some() || text.0.len() == 1;
        let text = text
            .text()
            .filter(|_| is_literal)
            .ok_or_else(|| PhraseError::UnquotedTextToType { clause: clause.to_string() })?;
        Ok(Intent::Type { text, into: into.map(|field| target(field, "text field|field|box")).transpose()? })
    } else if let Some((name, value)) = clause.after("set").and_then(|rest| rest.around("to|=")) {
        let signal =
            names::signal(name, config).ok_or_else(|| PhraseError::UnknownSignal { name: name.to_string() })?;
        Ok(Intent::Set { value: names::value(value, &signal)?, signal: signal.name, shown: None })
    } else {
        Err(PhraseError::UnknownAction { clause: clause.to_string() })
    }
}

/// The phrases that name nothing on the screen.
fn plain_action(clause: Phrase) -> Result<Option<ActionKind>, PhraseError> {
    let directions =
        [("up", Direction::Up), ("down", Direction::Down), ("left", Direction::Left), ("right", Direction::Right)];
    let direction = |verb: &str| {
        directions
            .iter()
            .find(|(word, _)| {
                clause.after(verb).is_some_and(|rest| rest.trim_start("from left to|from right to|to the").is(word))
            })
            .map(|entry| entry.1)
    };
    let duration = clause.after("wait for|wait").and_then(Phrase::duration);
    let (pressed, repeat) = repetition(clause.after("press|hit").unwrap_or(Phrase(&[])).trim_start("the"));
    // "Press Home" may mean a button. Only these are keys without saying so.
    let is_plainly_key = pressed.is("enter|escape|esc|backspace|f1|f2|f3|f4|f5|f6|f7|f8|f9|f10|f11|f12")
        || pressed.words().is_some_and(|words| words.len() == 1 && words[0].contains('+') && words[0].len() > 3);
    let key =
        pressed.before("key").or(pressed.after("key")).or(is_plainly_key.then_some(pressed)).and_then(Phrase::text);
    Ok(
        if let Some(key) =
            key.filter(|key| is_plainly_key || pressed.before("key").is_some() || key.parse::<Chord>().is_ok())
        {
            Some(ActionKind::Key { key: key.parse()?, repeat })
        } else if clause.is("go back") {
            Some(ActionKind::Key { key: Chord(vec![Key::Back]), repeat: None })
        } else if let Some(scroll) = direction("scroll") {
            Some(ActionKind::Scroll { scroll, at: None, distance: None })
        } else if let Some(swipe) = direction("swipe") {
            Some(ActionKind::Swipe { swipe, from: None, distance: None, duration: None })
        } else {
            duration.map(|wait| ActionKind::Wait { wait })
        },
    )
}

fn power_change(clause: Phrase) -> Option<PowerChange> {
    let is_device = |rest: Phrase| rest.trim_start("the").is("device|dut|unit");
    let is_cycle = clause.after("power-cycle|power cycle").is_some_and(|rest| rest.is_empty() || is_device(rest));
    let switched = [("on", PowerChange::On), ("off", PowerChange::Off)].into_iter().find(|(word, _)| {
        let object = clause.after("power|turn|switch").and_then(|rest| rest.after(word).or(rest.before(word)));
        // "Turn off Power" may mean a switch on the screen.
        object.is_some_and(|object| {
            is_device(object) || object.is("the power") || object.is_empty() && clause.after("power").is_some()
        })
    });
    switched.map(|(_, change)| change).or((is_cycle || clause.is("cycle the power")).then_some(PowerChange::Cycle))
}

fn repetition(phrase: Phrase<'_>) -> (Phrase<'_>, Option<u32>) {
    let counted = phrase.before("times").filter(|rest| rest.0.len() > 1).and_then(|rest| {
        let (rest, count) = rest.split_at(rest.0.len() - 1);
        let spelt = "two three four five six seven eight nine ten".split(' ').zip(2..).find(|(word, _)| count.is(word));
        let count = spelt.map(|(_, count)| count).or_else(|| count.text()?.parse().ok());
        Some((rest, Some(count.filter(|count| (1..=1000).contains(count))?)))
    });
    counted.or(phrase.before("twice").map(|rest| (rest, Some(2)))).unwrap_or((phrase, None))
}

fn switch_change<'a>(clause: Phrase<'a>, config: &BenchConfig) -> Option<(Phrase<'a>, SwitchState)> {
    let wordings = [("on", "enable|activate", SwitchState::On), ("off", "disable|deactivate", SwitchState::Off)];
    wordings.into_iter().find_map(|(word, verbs, state)| {
        let turned = clause.after("turn|switch").and_then(|rest| rest.after(word).or(rest.before(word)));
        let set = clause.after("set").and_then(|rest| rest.before(&format!("to {word}")));
        // A signal that the device sends is not ours to set.
        let is_sent = |name: &Phrase| {
            names::signal(*name, config).is_some_and(|signal| config.catalog.find_writable(&signal.name).is_ok())
        };
        turned.or(clause.after(verbs)).or(set.filter(|name| !is_sent(name))).map(|label| (label, state))
    })
}

fn display_check((name, value): (Phrase, Phrase), config: &BenchConfig) -> Result<Check, PhraseError> {
    let mut place = Place::default();
    place.add(name, config)?;
    let text = value.text().unwrap_or_default();
    let is_bare = names::quantity(&text).is_none_or(|(_, unit)| unit.is_empty());
    if is_bare && place.regions.is_empty() {
        return Err(PhraseError::UnplacedValue { value: value.to_string(), name: name.to_string() });
    }
    Ok(Check { display: place.display.clone(), ..place.narrow(expectation::text_query(&text, false, &place)).into() })
}

impl fmt::Display for Intent {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Open(target) => write!(f, "open {}", target.query),
            Self::Reveal(target) => write!(f, "scroll to {}", target.query),
            Self::Touch(_, action) | Self::Do(action) => action.fmt(f),
            Self::Switch(target, state) => write!(f, "turn {} {state}", target.query),
            Self::Type { text, into: None } => write!(f, "type \"{text}\""),
            Self::Type { text, into: Some(field) } => write!(f, "type \"{text}\" into {}", field.query),
            Self::Set { signal, value, shown: None } => write!(f, "set {signal} = {value}"),
            Self::Set { signal, value, shown: Some(check) } => {
                write!(f, "set {signal} = {value} and check that {check}")
            }
            Self::Power(power) => Action::from(ActionKind::Power { power: *power, duration: None }).fmt(f),
            Self::Verify(check) => write!(f, "check that {check}"),
        }
    }
}
