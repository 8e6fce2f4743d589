//! Expectations: sentences that become checks.

use super::PhraseError;
use super::names::{self, Place};
use super::tokens::Phrase;
use crate::config::BenchConfig;
use crate::step::{
    Check, Color, Condition, ParseError, PlanDuration, Presence, Query, Relation, Selector, SignalTest, SwitchState,
    template,
};

const SHOWS: &str =
    "should show|should display|shall show|shall display|must show|must display|shows|displays|reads|says|indicates";
const CONTAINS: &str = "should contain|contains|includes";
const DOES_NOT_SHOW: &str = "does not show|does not display|does not contain|doesn't show|doesn't display|doesn't contain|\
    should not show|should not display|shall not show|must not show|no longer shows|shows no";
const IS: &str = "should be|shall be|must be|is|are";
const IS_NOT: &str = "should not be|shall not be|must not be|is not|are not|isn't|aren't|is no longer|are no longer";
const SHOWN: &str = "shown|displayed|visible|present";
const SCREEN_NOUNS: &str = "screen|page|menu|view";

#[derive(Clone, Copy, PartialEq)]
enum Assertion {
    Shown,
    Contained,
    Absent,
    Disappears,
}

pub fn parse(sentence: Phrase, config: &BenchConfig) -> Result<Vec<Check>, PhraseError> {
    let mut checks = Vec::new();
    for statement in sentence.pieces(";").into_iter().filter(|statement| !statement.is_empty()) {
        let statement = statement.trim_start("verify that|check that|ensure that|confirm that");
        let (rest, within) = time_limit(statement)?;
        let (rest, lasting) = rest.lasting();
        let (mut rest, once) = rest.before("at least once|briefly").map_or((rest, false), |rest| (rest, true));
        let first = checks.len();
        // The longest clause wins, so that `shows "A" and "B"` is not cut at its `and`.
        loop {
            let cuts = (1..rest.0.len()).rev().map(|index| rest.split_at(index));
            let mut shorter = cuts.filter_map(|(start, end)| Some((start, end.after(", and|, but|and|but|,")?)));
            let (parsed, next) = match clause(rest, config) {
                Ok(parsed) => (parsed, None),
                Err(why) => {
                    shorter.find_map(|(start, next)| Some((clause(start, config).ok()?, Some(next)))).ok_or(why)?
                }
            };
            checks.extend(parsed.into_iter().map(|check| Check { within, ..check }));
            let Some(next) = next else { break };
            rest = next;
        }
        if once || lasting.is_some() {
            let [only] = &mut checks[first..] else {
                return Err(PhraseError::AmbiguousEnding { statement: statement.to_string() });
            };
            (only.once, only.presence.lasting) = (once, lasting);
        }
        let joined = Check::conjunction(checks.split_off(first));
        checks.extend(joined);
    }
    // Words can ask for a mix that a written check may not have.
    let validated = |check: Check| Ok(Check::try_from(serde_json::to_value(check).map_err(ParseError::from)?)?);
    if checks.is_empty() { Err(PhraseError::Empty) } else { checks.into_iter().map(validated).collect() }
}

/// Takes `within 200 ms` off either end.
fn time_limit(statement: Phrase<'_>) -> Result<(Phrase<'_>, Option<PlanDuration>), PhraseError> {
    let Some((before, after)) = statement.around("within|in less than|in under") else { return Ok((statement, None)) };
    let (limit, rest) = if before.is_empty() { after.around(",").unwrap_or((after, before)) } else { (after, before) };
    let duration = limit.trim_end("of the signal|of the touch|of the tap").duration();
    Ok((rest, Some(duration.ok_or_else(|| PhraseError::NotADuration { limit: limit.to_string() })?)))
}

fn clause(clause: Phrase, config: &BenchConfig) -> Result<Vec<Check>, PhraseError> {
    if let Some((things, rest)) = clause.after("neither").and_then(|rest| rest.around(IS))
        && let (Some((first, second)), true) = (things.around("nor"), rest.is(SHOWN))
    {
        let absent = |thing: Phrase| showing(thing, Place::default(), Assertion::Absent, config);
        return Ok([absent(first)?, absent(second)?].concat());
    }
    if let Some(printed) =
        clause.trim_start("the").after("console").and_then(|rest| rest.after(&format!("prints|{SHOWS}|{CONTAINS}")))
    {
        return console(printed).map(|check| vec![check]);
    }
    if let Some((subject, rest)) = clause.around("blinks|flashes") {
        return blinking(subject, rest, config).map(|check| vec![check]);
    }
    let pictures = [
        ("is on|turns on|comes on", SwitchState::On),
        ("is off|turns off|goes off|is blank|goes blank", SwitchState::Off),
    ];
    for (wordings, picture) in pictures {
        if clause.before(wordings).is_some_and(|subject| subject.is("the display|the screen")) {
            return Ok(vec![Condition::Picture { picture }.into()]);
        }
    }
    for (verbs, assertion) in
        [(DOES_NOT_SHOW, Assertion::Absent), (SHOWS, Assertion::Shown), (CONTAINS, Assertion::Contained)]
    {
        if let Some((subject, things)) = clause.around(verbs).filter(|(subject, _)| !subject.is_empty()) {
            return showing(things, subject_place(subject, config)?, assertion, config);
        }
    }
    let passive = |verbs: &str| clause.around(verbs).and_then(|(things, rest)| Some((things, rest.after(SHOWN)?)));
    let forms = [
        (passive(IS_NOT).or(clause.around("does not appear|is absent|is hidden|is closed")), Assertion::Absent),
        (passive(IS).or(clause.around("should appear|appears|appear")), Assertion::Shown),
        (clause.around("should disappear|disappears|disappear|closes"), Assertion::Disappears),
    ];
    if let Some(((things, rest), assertion)) =
        forms.into_iter().find_map(|(parts, assertion)| Some((parts?, assertion)))
    {
        let whole = [things.0, rest.0].concat();
        return match (Phrase(&whole).after("no").filter(|_| things.0.len() > 1), assertion) {
            (Some(things), Assertion::Shown) => showing(things, Place::default(), Assertion::Absent, config),
            _ => showing(Phrase(&whole), Place::default(), assertion, config),
        };
    }
    if let Some(page) = clause.before("is open|is opened|opens") {
        return Ok(vec![Query::new(Selector::Heading { heading: names::label(page.trim_end(SCREEN_NOUNS))? }).into()]);
    }
    if let Some(title) = clause.after("the title is|the heading is").and_then(Phrase::quoted) {
        return Ok(vec![Query::new(Selector::Heading { heading: title.into() }).into()]);
    }
    let negated = clause.around(IS_NOT);
    match negated.or(clause.around(&format!("{IS}|equals|=|turns|becomes|lights up in|lights up|lights"))) {
        Some((subject, value)) => state(subject, value, negated.is_some(), config).map(|check| vec![check]),
        None => Err(PhraseError::UnknownExpectation { clause: clause.to_string() }),
    }
}

/// `The left indicator blinks green at 1.5 Hz`.
fn blinking(subject: Phrase, rest: Phrase, config: &BenchConfig) -> Result<Check, PhraseError> {
    let (color, rate) = rest.around("at").unwrap_or((rest, rest));
    let rate = rate.text().and_then(|text| names::quantity(&text)).filter(|(_, unit)| unit.eq_ignore_ascii_case("hz"));
    let hz = rate.and_then(|(number, _)| number.replace(',', ".").parse::<f64>().ok());
    let color = color.trim_start("in");
    match hz.filter(|_| color.text().is_some_and(|name| name.parse::<Color>().is_ok())) {
        Some(hz) => {
            Ok(Check { blinks: Some(serde_json::Value::from(hz).try_into()?), ..state(subject, color, false, config)? })
        }
        None => Err(PhraseError::IncompleteBlink { subject: subject.to_string() }),
    }
}

fn console(printed: Phrase) -> Result<Check, PhraseError> {
    let text = printed.quoted().ok_or_else(|| PhraseError::UnquotedConsoleText { printed: printed.to_string() })?;
    let pattern = template::names(text).fold(regex::escape(text), |pattern, name| {
        let placeholder = format!("${{{name}}}");
        pattern.replace(&regex::escape(&placeholder), &placeholder)
    });
    // Whole words and whole numbers, as on the screen.
    Ok(Condition::Console { console: format!(r"(?:^|[^\w.-])(?:{pattern})(?:$|[^\w.]|\.\s|\.$)").try_into()? }.into())
}

fn subject_place(subject: Phrase, config: &BenchConfig) -> Result<Place, PhraseError> {
    let mut place = Place::default();
    let subject = place.take(subject, config)?;
    if place.add(subject, config)? {
        return Ok(place);
    }
    let label = subject
        .trim_start("the")
        .trim_end("field|label|row")
        .quoted()
        .ok_or_else(|| PhraseError::UnknownPlace { subject: subject.to_string() })?;
    place.relations.push((Relation::Near, Query::text(label).into()));
    Ok(place)
}

/// A number with its unit may be part of an element, and so may a bare one in a named place. Anything else must be a whole one.
pub fn text_query(text: &str, is_part: bool, place: &Place) -> Query {
    let is_placed = !place.regions.is_empty() || !place.relations.is_empty();
    let is_value = names::quantity(text).is_some_and(|(_, unit)| is_placed || !unit.is_empty());
    if is_part || is_value { Query::contains(text) } else { Query::text(text) }
}

/// `"A" and "B" in red on the cluster`.
fn showing(
    phrase: Phrase,
    mut place: Place,
    assertion: Assertion,
    config: &BenchConfig,
) -> Result<Vec<Check>, PhraseError> {
    let phrase = place.take(phrase, config)?;
    let colored =
        phrase.around("in").and_then(|(rest, color)| Some((rest, color.words()?.join(" ").parse::<Color>().ok()?)));
    let (phrase, color) = colored.map_or((phrase, None), |(rest, color)| (rest, Some(color)));
    let phrase = place.take(phrase, config)?;
    let (is_negative, has_or) =
        (matches!(assertion, Assertion::Absent | Assertion::Disappears), phrase.around("or").is_some());
    // "Does not show A and B" may mean neither, or not both.
    if phrase.around("and").is_some() && (has_or || assertion == Assertion::Absent)
        || has_or && assertion == Assertion::Disappears
    {
        return Err(PhraseError::AmbiguousConjunction { phrase: phrase.to_string() });
    }
    let mut checks = Vec::new();
    for thing in phrase.pieces(", and|, or|and|or|,") {
        let query = Box::new(place.narrow(thing_query(thing, assertion, is_negative, &place, config)?));
        checks.push(Check {
            presence: Presence {
                absent: assertion == Assertion::Absent,
                disappears: assertion == Assertion::Disappears,
                lasting: None,
            },
            display: place.display.clone(),
            ..Condition::Seen { query, color, share: None, state: None, new: false }.into()
        });
    }
    Ok(match checks.len() {
        2.. if has_or && !is_negative => vec![Condition::Any { any: checks, at_least: None }.into()],
        2.. if assertion != Assertion::Disappears => vec![Condition::All { all: checks }.into()],
        _ => checks,
    })
}

fn thing_query(
    thing: Phrase,
    assertion: Assertion,
    is_negative: bool,
    place: &Place,
    config: &BenchConfig,
) -> Result<Query, PhraseError> {
    if let Some((_, query)) = names::image(thing, config, true) {
        return Ok(query);
    }
    let thing = thing.trim_start("the");
    if let Some(page) = thing.before(SCREEN_NOUNS).filter(|page| !page.is_empty() && !is_negative) {
        return Ok(Query::new(Selector::Heading { heading: names::label(page)? }));
    }
    let nouns = "text|label|message|button|value|dialog|pop-up|popup|tab";
    if let Some(text) = thing.trim_start(nouns).trim_end(nouns).quoted() {
        return Ok(text_query(text, assertion == Assertion::Contained, place));
    }
    let text = thing.text().unwrap_or_default();
    if names::quantity(&text).is_some() {
        return Ok(text_query(&text, assertion == Assertion::Contained, place));
    }
    // The word "warning" is absent from a screen full of warnings.
    let label = names::label(thing.trim_end("button|dialog|pop-up|popup|tab"))?;
    if is_negative || label.starts_with(char::is_lowercase) {
        return Err(PhraseError::TextOrDescription { thing: thing.to_string() });
    }
    Ok(text_query(&label, assertion == Assertion::Contained, place))
}

/// `NAME is VALUE`, for a colour, a signal, a switch or a region's text.
fn state(subject: Phrase, value: Phrase, is_negated: bool, config: &BenchConfig) -> Result<Check, PhraseError> {
    let mut place = Place::default();
    let (subject, value) = (place.take(subject, config)?, place.take(value, config)?);
    let seen = |query: Query, place: &Place, color: Option<Color>, state: Option<SwitchState>| Check {
        presence: Presence { absent: is_negated, ..Presence::default() },
        display: place.display.clone(),
        ..Condition::Seen { query: Box::new(place.narrow(query)), color, share: None, state, new: false }.into()
    };
    let mut own = place.clone();
    let is_region = own.add(subject, config)? && own.regions.len() > place.regions.len();
    let lamp = names::image(subject, config, false).map(|(telltale, _)| Query::new(Selector::Telltale { telltale }));
    if let Some(query) =
        lamp.clone().filter(|_| value.is("on|lit|off") && subject.before("lamp|telltale|light|indicator").is_some())
    {
        let check = seen(query, &own, None, None);
        return Ok(Check { presence: Presence { absent: value.is("off") != is_negated, ..check.presence }, ..check });
    }

    if let Some(color) = value.words().and_then(|words| words.join(" ").parse::<Color>().ok()) {
        if let Some(query) = lamp.filter(|_| !is_negated) {
            return Ok(seen(query, &own, Some(color), None));
        }
        if is_region && own.relations.is_empty() {
            own.regions.drain(..place.regions.len());
            return Ok(seen(Query::new(Selector::Area {}), &own, Some(color), None));
        }
        let query = names::image(subject, config, false)
            .map(|(_, query)| query)
            .or(subject.trim_start("the|text").quoted().map(Query::text));
        return match query {
            // "X is not red" also says that X is there.
            Some(query) if is_negated => {
                let is_there = Check { presence: Presence::default(), ..seen(query.clone(), &place, None, None) };
                Ok(Condition::All { all: vec![is_there, seen(query, &place, Some(color), None)] }.into())
            }
            Some(query) => Ok(seen(query, &place, Some(color), None)),
            None => Err(PhraseError::UnknownColoredThing { subject: subject.to_string() }),
        };
    }
    if is_negated {
        return Err(PhraseError::NegatedValue { subject: subject.to_string() });
    }
    let is_placed = place.display.is_some() || !place.regions.is_empty() || !place.relations.is_empty();
    let signal = names::signal(subject, config).filter(|_| !is_placed);
    // Our own frames are never the device's answer, so a signal that the bench sends is looked for on the screen.
    if let Some(signal) = signal.filter(|signal| !is_region || config.catalog.find_writable(&signal.name).is_err()) {
        let bound = |phrase: Option<Phrase>| {
            let number = |phrase| {
                names::value(phrase, &signal)?
                    .number()
                    .ok_or_else(|| PhraseError::NotANumber { phrase: phrase.to_string() })
            };
            phrase.map(number).transpose()
        };
        let between = value.after("between").and_then(|rest| rest.around("and"));
        let min = bound(between.map(|(low, _)| low).or(value.after("at least")))?;
        let max = bound(between.map(|(_, high)| high).or(value.after("at most")))?;
        let equals = min.or(max).is_none().then(|| names::value(value, &signal)).transpose()?;
        let test = SignalTest { equals, min, max, ..SignalTest::default() };
        return Ok(Condition::Signal { signal: signal.name, test }.into());
    }
    let states = [
        ("on|enabled|turned on|switched on", SwitchState::On),
        ("off|disabled|turned off|switched off", SwitchState::Off),
    ];
    match states.into_iter().find(|(words, _)| value.is(words)) {
        Some(_) if is_region => Err(PhraseError::MissingColor { subject: subject.to_string() }),
        Some((_, state)) => {
            let switch = names::label(subject.trim_end("switch|toggle|setting"))?;
            Ok(seen(Query::new(Selector::Switch { switch }), &place, None, Some(state)))
        }
        None if is_region => Ok(seen(thing_query(value, Assertion::Shown, false, &own, config)?, &own, None, None)),
        None if value.0.is_empty() => Err(PhraseError::MissingValue { subject: subject.to_string() }),
        None => Err(PhraseError::UnknownSubject { subject: subject.to_string(), value: value.to_string() }),
    }
}
