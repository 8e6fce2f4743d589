//! Expectations: sentences that become checks.

use super::place::{self, Place};
use super::predicate::{self, Assertion, all, on};
use super::reader::{Read, Reader};
use super::shown::{has_value, holding, showing};
use super::thing::Thing;
use super::{
    PhraseError, amount, blinking, comparison, contents, count, earlier, first_step, listing, names, notice, noun,
    opening, order, sharing, state, value,
};
use crate::config::WHOLE_SCREEN;
use crate::step::{
    Check, Color, Condition, ParseError, Presence, Query, Relation, Seen, Selector, SwitchState, ValueTest, WidgetKind,
    template,
};
use crate::vocabulary::{Fit, Phrase, Token};

/// So much of the screen has the shade of its theme, and of a text's box the colour of its ground.
const MOST: f64 = 0.55;

pub fn parse(reader: &mut Reader, statement: Phrase) -> Read<Vec<Check>> {
    reader.state.place = Place::default();
    let checks = match timed(reader, statement) {
        Err(error) if reader.may_be_bare && !error.is_final() => reader.first("bare_checks", statement, meaning)?,
        outcome => outcome?,
    };
    let checks = Check::conjunction(checks);
    // Words can ask for a mix that a written check may not have.
    let validated = |check: Check| Ok(Check::try_from(serde_json::to_value(check).map_err(ParseError::from)?)?);
    checks.into_iter().map(validated).collect()
}

fn timed(reader: &mut Reader, statement: Phrase) -> Read<Vec<Check>> {
    let with_time = reader.first("timings", statement, |reader, fit| {
        let duration = fit.words("duration").map(|words| amount::duration(reader, words)).transpose();
        let duration = duration.map_err(|error| if fit.key == "within" { error } else { PhraseError::NoFit })?;
        let mut checks = timed(reader, fit.part("check"))?;
        match (fit.key, &mut checks[..]) {
            ("within", checks) => checks.iter_mut().for_each(|check| check.within = duration),
            ("lasting", [only]) => only.presence.lasting = duration,
            (_, [only]) => only.once = true,
            _ => return Err(PhraseError::AmbiguousEnding { statement: statement.to_string() }),
        }
        Ok(checks)
    });
    match with_time {
        Err(error) if !error.is_final() => clauses(reader, statement).map_err(|own| error.or(own)),
        outcome => outcome,
    }
}

/// Two clauses go before one, whose list could take the second for a label.
fn clauses(reader: &mut Reader, statement: Phrase) -> Read<Vec<Check>> {
    // In `12, followed by the unit min`, no second statement begins.
    let is_unit_next =
        |(_, rest): &(Phrase, Phrase)| rest.0.len() == 3 && reader.words.is("the_unit", rest.split_at(2).0);
    let cuts = reader.cuts("join", statement);
    for (first, rest) in if cuts.iter().any(is_unit_next) { Vec::new() } else { cuts } {
        let is_number = |token: Option<&Token>| token.is_some_and(|token| names::quantity(&token.text).is_some());
        let may_be_range = is_number(first.0.last()) && is_number(rest.0.first());
        let both = reader.attempt(|reader| {
            let (done, whole) = (clause(reader, first)?, sharing::with_subject(reader, first, rest));
            let shared = whole.and_then(|whole| reader.attempt(|reader| clauses(reader, Phrase(&whole))).ok());
            let own = shared.map_or_else(|| reader.attempt(|reader| clauses(reader, rest)), Ok);
            let more = match (own, sharing::with_subject_and_verb(reader, first, rest)) {
                (Err(error), Some(whole)) if !error.is_final() => clauses(reader, Phrase(&whole)).map_err(|_| error)?,
                (outcome, _) => outcome?,
            };
            Ok([done, more].concat())
        });
        match both {
            Err(error) if !error.is_final() || may_be_range => {}
            outcome => return outcome,
        }
    }
    clause(reader, statement)
}

pub(super) fn clause(reader: &mut Reader, clause: Phrase) -> Read<Vec<Check>> {
    let masked = with_labels_masked(reader, clause);
    let checks = match reader.first_or_terse(["checks", "terse_checks"], Phrase(&masked), meaning) {
        Err(error) if !error.is_final() => reader.attempt(|reader| sharing::of_each(reader, clause)).map_err(|_| error),
        outcome => outcome,
    };
    checks.map_err(|error| error.or(PhraseError::UnknownExpectation { clause: clause.to_string() }))
}

/// In `Pump 1 is Active` and `the status is open`, the last word is what the screen says, and no widget's state.
fn with_labels_masked(reader: &Reader, clause: Phrase) -> Vec<Token> {
    let (before, last) = clause.split_at(clause.0.len().saturating_sub(1));
    let has_status = |word: &Token| {
        let word = [Token::word(&word.text)];
        reader.words.key("quantity", Phrase(&word)) == Some("status") || reader.words.is("shutters", Phrase(&word))
    };
    let is_about_status = before.0.iter().any(has_status)
        && !before.0.iter().any(|word| reader.config.vocabulary.is("message", &word.text));
    let has_kind = before.0.chunks(1).any(|word| {
        !matches!(reader.words.key("kind", Phrase(word)), None | Some("text" | "readout" | "control" | "field"))
    });

    let mut words = opening::of_statement(reader, clause);
    // An adverb with a capital is a name too, as in `Daily selected, Immediately deselected`.
    let first = clause.split_at(clause.0.len().min(1)).0;
    if reader.is_name(first) && reader.words.is("adverb", first) {
        words[0].keyword.clear();
    }
    if let Some(word) = words
        .last_mut()
        .filter(|_| reader.words.is("status", last) && !has_kind && (is_about_status || reader.is_name(last)))
    {
        *word = Token { keyword: String::new(), is_quoted: true, ..word.clone() };
    }
    words
}

fn meaning(reader: &mut Reader, fit: &Fit) -> Read<Vec<Check>> {
    // In `the list is still there`, the last word names no group.
    let is_still_there = fit.key.starts_with("= in that group")
        && fit.part("check").0.last().is_some_and(|last| reader.words.is("lead", Phrase(std::slice::from_ref(last))));
    // `Black` is an option of a drop-down, and no colour to look for.
    if reader.is_name(fit.part("color")) || is_still_there {
        return Err(PhraseError::NoFit);
    } else if let Some(outcome) = reader.reword(fit, timed) {
        return outcome;
    }
    let (within, things) = (place::of_fit(reader, fit)?, fit.part("things"));
    let color = fit.key_in("color").and_then(|name| name.parse::<Color>().ok());
    let state = fit.key_in("state").unwrap_or_default();
    let check = match fit.key {
        "opening" => return clause(reader, fit.part("check")),
        "background" => {
            let color = fit.key_in("shade").and_then(|key| key.parse().ok());
            Seen {
                color,
                share: Some(MOST),
                ..Seen::of(Place::zone(WHOLE_SCREEN).narrow(Query::new(Selector::Area {})))
            }
            .into()
        }
        "in_order" => order::listed(reader, things, &within)?,
        "between" => order::between(reader, fit)?,
        "topmost" => order::at_end_of_list(reader, fit)?,
        "placed" => {
            reader.state.place = within;
            return clause(reader, fit.part("check"));
        }
        "shown" => {
            let checks = showing(reader, things, &within, color, Assertion::Shown)?;
            earlier::note_anchor(reader, fit);
            return Ok(checks);
        }
        // `Driver is at 21 °C`.
        "opens" if things.words().is_some_and(|words| names::quantity(&words).is_some()) => {
            return Err(PhraseError::NoFit);
        }
        "opens" => return showing(reader, things, &within, None, Assertion::Opens),
        // Unlike "does not show A and B", this is said of each.
        "gone" if reader.cuts("conjunction", things).is_empty() => return Err(PhraseError::NoFit),
        "gone" => {
            let things = listing::subjects(reader, "and", things)?;
            return things.iter().map(|thing| predicate::shown(reader, thing, Assertion::Absent)).collect();
        }
        "absent" => return showing(reader, things, &within, None, Assertion::Absent),
        "closes" => {
            return earlier::closed(reader)
                .and_then(|thing| Ok(vec![predicate::shown(reader, &thing, Assertion::Disappears)?]));
        }
        "disappears" => return showing(reader, things, &within, None, Assertion::Disappears),
        "shows" => return holding(reader, fit, Assertion::Shown),
        "contains" => return holding(reader, fit, Assertion::Contained),
        "shows_not" => return holding(reader, fit, Assertion::Absent),
        "neither" => {
            let things = [noun::subject(reader, fit.part("thing"))?, noun::subject(reader, fit.part("second"))?];
            let denied = |thing: &Thing| match state {
                "" => predicate::shown(reader, thing, Assertion::Absent),
                key => state::in_state(reader, thing, key, true),
            };
            return things.iter().map(denied).collect();
        }
        "comes" => {
            let (text, _) = names::label(reader, fit.part("text"))?;
            let any = vec![
                Query::new(Selector::Heading { heading: text.clone() }).into(),
                Seen { new: true, ..Seen::of(Query::text(&text)) }.into(),
            ];
            Condition::Any { any, at_least: None }.into()
        }
        "sorted" => {
            let order = serde_json::from_value(fit.key_in("order").unwrap_or("ascending").into())
                .map_err(|_| PhraseError::NoFit)?;
            let column = noun::read(reader, fit.part("column"))?;
            let column = Thing { kind: Some(WidgetKind::Readout), is_loose: true, ..column };
            Seen { value: Some(ValueTest { order: Some(order), ..ValueTest::default() }), ..Seen::of(column.query()) }
                .into()
        }
        "grounded" => {
            let inner = match fit.words("check") {
                Some(check) => clause(reader, check)?,
                None => showing(reader, things, &within, None, Assertion::Shown)?,
            };
            let [only] = <[Check; 1]>::try_from(inner).map_err(|_| PhraseError::NoFit)?;
            on_ground(only, color.ok_or(PhraseError::NoFit)?)?
        }
        "highlighted" => predicate::highlighted(reader, fit.part("thing"), color.ok_or(PhraseError::NoFit)?)?,
        "reported" => notice::reported(reader, fit)?,
        "console" => console(fit.part("text"))?,
        "blinks" => blinking::of_one(reader, fit, color)?,
        "in_step" => return blinking::in_step(reader, things),
        "located" => predicate::located(reader, fit)?,
        "agrees" => comparison::agrees(reader, fit)?,
        "picture_on" => Condition::Picture { picture: SwitchState::On }.into(),
        "picture_off" => Condition::Picture { picture: SwitchState::Off }.into(),
        "title" => Query::new(Selector::Heading { heading: names::label(reader, fit.part("text"))?.0 }).into(),
        "heading" => {
            let (heading, _) = names::label(reader, fit.part("text"))?;
            let any = vec![
                Query::widget(WidgetKind::Group, &heading).into(),
                Query::new(Selector::Heading { heading }).into(),
            ];
            Condition::Any { any, at_least: None }.into()
        }
        "titled" => {
            let (thing, (label, _)) =
                (noun::subject(reader, fit.part("thing"))?, names::label(reader, fit.part("text"))?);
            if thing.is_dial(&reader.config.vocabulary) {
                return Ok(vec![predicate::lettered(reader, &thing, label)]);
            } else if !thing.label.is_empty() || thing.index.is_some() {
                return Err(PhraseError::NoFit);
            }
            let kind = if thing.noun == "box" { Some(WidgetKind::Group) } else { thing.kind };
            let titled = Thing { label, kind, ..thing };
            reader.mention(&titled);
            on(&titled.place, Seen::of(titled.query()))
        }
        "dialog_with" => container_with(reader, fit)?,
        "entries" | "count" | "count_in" | "shown_times" | "all" | "all_at" | "some_at" | "only" => {
            count::counted(reader, fit, &within)?
        }
        "pair" if earlier::pair(reader, things).is_none() => return Err(PhraseError::NoFit),
        "signal" => value::signal(reader, fit.part("name"), fit.part("value"))?,
        "color" | "not_color" => predicate::colored(
            reader,
            fit.part("thing"),
            &within,
            color.ok_or(PhraseError::NoFit)?,
            fit.key == "not_color",
        )?,
        "lights" | "goes_out" => state::states(reader, things, &within, "on", fit.key == "goes_out")?,
        "has_focus" => state::states(reader, things, &within, "focused", false)?,
        "chosen" => state::states(reader, things, &within, "selected", false)?,
        "state" | "not_state" | "pair" => {
            let keys = [state].into_iter().chain(fit.key_in("also"));
            return keys.map(|key| state::states(reader, things, &within, key, fit.key == "not_state")).collect();
        }
        "unchanged" | "rose" | "fell" => comparison::changed(reader, fit)?,
        "as_it_was" => first_step::as_it_was(reader, fit)?,
        "largest" | "fullest" => predicate::extreme(reader, fit)?,
        "moved" => return comparison::moved(reader, fit),
        "higher" | "lower" | "same" => comparison::compared(reader, fit)?,
        "cell" => cell(reader, fit)?,
        "colored_value" | "opposite" | "other_number" | "filled" | "masked" | "in_unit" => {
            contents::check(reader, fit, color)?
        }
        "measured" if !is_measurement(reader, fit) => return Err(PhraseError::NoFit),
        "amount" => {
            let test = amount::numeric(reader, fit.part("value"))?;
            let any = Thing { kind: Some(WidgetKind::Readout), ..Thing::default() };
            reader.state.refers_back = true;
            let thing = reader.state.context.valued.clone().unwrap_or(any);
            value::valued(reader, &thing, test)?
        }
        "none_listed" => count::none_listed(reader, fit)?,
        "other_notebooks" => count::other_notebooks(reader, fit)?,
        "records" => count::records(reader, fit)?,
        "scale" | "red_zone" => predicate::scaled(reader, fit)?,
        "zone" => predicate::pointing_at(
            reader,
            fit.part("thing"),
            color.ok_or(PhraseError::NoFit)?,
            fit.words("outside").is_some(),
        )?,
        "bare" | "bare_absent" if !is_plain_name(reader, things) => return Err(PhraseError::NoFit),
        "bare" => return showing(reader, things, &within, None, Assertion::Shown),
        "bare_absent" => return showing(reader, things, &within, None, Assertion::Absent),
        _ => return has_value(reader, fit.part("thing"), fit.part("value"), &within),
    };
    Ok(vec![check])
}

/// Most of the box of a text is its ground.
pub(super) fn on_ground(mut check: Check, color: Color) -> Read<Check> {
    match &mut check.condition {
        _ if check.presence != Presence::default() => return Err(PhraseError::NoFit),
        Condition::Seen(seen) if seen.color.is_none() && seen.count.is_none() => {
            let kind = seen.query.selector.widget().map(|name| name.kind);
            if kind.is_some_and(|kind| kind == WidgetKind::Icon || kind.is_container()) {
                return Err(PhraseError::NoFit);
            }
            (seen.color, seen.share) = (Some(color), Some(MOST));
        }
        Condition::Any { any: parts, .. } | Condition::All { all: parts } => {
            *parts = parts.drain(..).map(|part| on_ground(part, color)).collect::<Read<_>>()?;
        }
        _ => return Err(PhraseError::NoFit),
    }
    Ok(check)
}

/// `Driver 21 °C` and `Fan 3`, where `Row 3` is a label.
fn is_measurement(reader: &mut Reader, fit: &Fit) -> bool {
    let is_time = |text: String| text.contains(':') && text.chars().all(|c| c.is_ascii_digit() || c == ':');
    if fit.part("value").words().is_some_and(is_time) {
        return true;
    }
    let Ok(test) = reader.attempt(|reader| amount::numeric(reader, fit.part("value"))) else { return false };
    let is_bare = test == ValueTest { number: test.number.clone(), ..ValueTest::default() };
    let (name, is_decimal) =
        (fit.part("thing"), test.number.and_then(|own| own.number()).is_some_and(|own| own.fract() != 0.0));
    let last = name.split_at(name.0.len() - 1).1;
    !is_bare
        || is_decimal
        || reader.words.key("quantity", name).is_some()
        || reader.words.is("named_value", name) && fit.part("value").0.len() == 1
        || name.0.len() > 1 && reader.words.key("kind", last) == Some("readout")
}

/// A cell that holds only quoted texts, icons, buttons or a number with its unit says that they are shown.
fn is_plain_name(reader: &mut Reader, things: Phrase) -> bool {
    let is_measure = |text: String| names::quantity(&text).is_some_and(|(_, unit)| !unit.is_empty());
    let is_named = |thing: Thing| {
        let is_drawn =
            thing.kind == Some(WidgetKind::Icon) || thing.kind == Some(WidgetKind::Button) && !thing.is_loose;
        ((thing.is_quoted || thing.is_text() && !thing.noun.is_empty()) && thing.kind.is_none()
            || is_drawn && !thing.label.is_empty())
            && thing.only.is_none()
    };
    let (members, state) = (reader.listed("and", things), reader.state.clone());
    let is_plain = members
        .iter()
        .all(|thing| thing.words().is_some_and(is_measure) || noun::subject(reader, *thing).is_ok_and(is_named));
    reader.state = state;
    is_plain
}

/// `The Nick of Otto is X`, where both are labels.
fn cell(reader: &mut Reader, fit: &Fit) -> Read<Check> {
    let (row, column) = (noun::subject(reader, fit.part("row"))?, noun::read(reader, fit.part("column"))?);
    let is_label = |thing: &Thing| {
        thing.kind.is_none() && !thing.is_image && !thing.label.starts_with(char::is_lowercase) && !thing.is_loose
    };
    let (text, _) = names::label(reader, fit.part("value"))
        .ok()
        .filter(|_| is_label(&row) && is_label(&column))
        .ok_or(PhraseError::NoFit)?;
    let mut place = Place::related(Relation::Near, row.as_text());
    place.add(&Place::related(Relation::Below, column.as_text()), reader.config)?;
    Ok(on(&row.place, Seen::of(place.narrow(Query::new(predicate::text_selector(&text, false, &place))))))
}

/// `A dialog with Yes and No buttons appears`.
fn container_with(reader: &mut Reader, fit: &Fit) -> Read<Check> {
    let (container, contents) = (noun::subject(reader, fit.part("thing"))?, fit.part("things"));
    let kind = container.kind.filter(|kind| kind.is_container()).ok_or(PhraseError::NoFit)?;
    reader.mention(&container);
    let seen = Seen { new: kind == WidgetKind::List, ..Seen::of(container.query()) };
    if let Ok(counted) = count::with_entries(reader, seen.clone(), reader.without_end("entries", contents)) {
        return Ok(on(&container.place, counted));
    }
    let inside =
        showing(reader, contents, &Place::related(Relation::Inside, container.query()), None, Assertion::Shown)?;
    reader.mention(&container);
    Ok(all([vec![on(&container.place, seen)], inside].concat()))
}

fn console(printed: Phrase) -> Read<Check> {
    let text = printed.quoted().ok_or_else(|| PhraseError::UnquotedConsoleText { printed: printed.to_string() })?;
    let pattern = template::names(text).fold(regex::escape(text), |pattern, name| {
        let placeholder = format!("${{{name}}}");
        pattern.replace(&regex::escape(&placeholder), &placeholder)
    });
    // Whole words and whole numbers, as on the screen.
    Ok(Condition::Console {
        console: format!(r"(?:^|[^\w.-])(?:{pattern})(?:$|[^\w.]|\.\s|\.$)").try_into()?,
        source: None,
    }
    .into())
}
