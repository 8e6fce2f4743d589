//! Noun phrases: `the second checkbox in the Options group`.

use vision::widget::SCROLL_BAR;

use super::earlier::{self, referred};
use super::place::{self, Place};
use super::reader::{Read, Reader};
use super::thing::Thing;
use super::{PhraseError, names, state};
use crate::config::find_named;
use crate::step::{Position, Relation, WidgetKind, WidgetState};
use crate::vocabulary::{Fit, Phrase, Token};

/// In the middle of an English sentence, a word with a capital is part of a name: `the Second checkbox`.
pub fn with_names_masked(reader: &Reader, phrase: Phrase) -> Vec<Token> {
    let mask = |word: &[Token]| {
        let is_name = reader.is_name(Phrase(word)) && !reader.words.is("acronym", Phrase(word));
        let keyword = if is_name { String::new() } else { word[0].keyword.clone() };
        Token { keyword, ..word[0].clone() }
    };
    phrase.0.chunks(1).map(mask).collect()
}

/// With the place that its sentence began with.
pub fn subject(reader: &mut Reader, phrase: Phrase) -> Read<Thing> {
    let whole = ends_in_common_noun(reader, phrase).then(|| labelled(reader, phrase).ok()).flatten();
    let mut thing = whole.filter(|thing| !thing.is_loose).map_or_else(|| read(reader, phrase), Ok)?;
    thing.place.add(&reader.state.place, reader.config)?;
    Ok(earlier::if_meant(reader, phrase, thing))
}

/// With no article, `Drive mode` and `Vehicle name` are labels as they stand.
fn ends_in_common_noun(reader: &Reader, phrase: Phrase) -> bool {
    let (words, [first, .., _]) = (&reader.words, phrase.0) else { return false };
    let (start, end) = (phrase.split_at(1).0, phrase.split_at(phrase.0.len() - 1).1);
    let is_modifier = ["ordinal", "zone", "color", "state"].iter().any(|table| words.key(table, start).is_some())
        || ["article", "definite"].iter().any(|list| words.is(list, start));
    let is_name = reader.is_name(start) || first.is_capitalised() && !is_modifier && !words.language.capitalises_nouns;
    is_name
        && image(reader, phrase).is_none()
        && !is_telltale_warning(reader, phrase)
        && (matches!(words.key("kind", end), Some("text" | "control" | "readout")) || words.is("message", end))
}

fn is_telltale_warning(reader: &Reader, phrase: Phrase) -> bool {
    let name = phrase.split_at(phrase.0.len() - 1).0;
    !reader.is_name(name) && reader.words.key("icon", name).is_some_and(vision::widget::is_telltale)
}

pub fn read(reader: &mut Reader, phrase: Phrase) -> Read<Thing> {
    let masked = with_names_masked(reader, phrase);
    let phrase = Phrase(&masked);
    if phrase.0 == [Token::last_subject()] {
        return reader.state.context.thing.clone().ok_or(PhraseError::NoFit);
    } else if let Some(image) = image(reader, phrase) {
        return Ok(image);
    } else if reader.words.key("zone", phrase).is_some() && !phrase.0[0].is_capitalised() {
        return Err(PhraseError::NoFit);
    } else if reader.words.is("notebook", phrase) {
        return Ok(Thing::notebook());
    } else if reader.words.is("swatch", phrase) {
        return Ok(Thing {
            label: phrase.words().unwrap_or_default().to_lowercase(),
            kind: Some(WidgetKind::Control),
            is_loose: true,
            ..Thing::default()
        });
    } else if phrase.quoted().is_some() || is_one_name(reader, phrase) || is_measure(phrase) {
        return labelled(reader, phrase);
    }
    match reader.first("nouns", phrase, meaning) {
        Err(error) if error.is_final() => Err(error),
        Err(error) => joined(reader, phrase).or_else(|_| labelled(reader, phrase)).map_err(|own| error.or(own)),
        found => found,
    }
}

/// `5 bar` is a pressure, and no bar that is labelled 5.
fn is_measure(phrase: Phrase) -> bool {
    phrase.0.len() == 2 && phrase.words().is_some_and(|words| names::quantity(&words).is_some())
}

/// Such as `left arrow` and `fuel level`, whose words would mean something else by themselves.
fn is_one_name(reader: &Reader, phrase: Phrase) -> bool {
    let is_known = ["quantity", "icon"].iter().any(|table| reader.words.key(table, phrase).is_some());
    let has_kind =
        |at: usize| matches!(reader.words.key("kind", phrase.split_at(at).1), Some("list" | "table" | "dialog"));
    is_known && !(0..phrase.0.len()).any(has_kind) && (phrase.0.len() > 1 || reader.words.key("kind", phrase).is_none())
}

fn image(reader: &Reader, phrase: Phrase) -> Option<Thing> {
    let (name, _) = find_named(&reader.config.images, &phrase.words()?)?;
    let is_lamp = phrase.0.len() > 1 && reader.words.key("kind", phrase.split_at(phrase.0.len() - 1).1) == Some("lamp");
    Some(Thing { label: name.clone(), is_image: true, is_lamp, ..Thing::default() })
}

fn labelled(reader: &mut Reader, phrase: Phrase) -> Read<Thing> {
    let (label, is_loose) = names::label(reader, phrase)?;
    // `des Drehzahlmessers`.
    let is_known = |name: &&str| is_one_name(reader, Phrase(&[Token::word(name)]));
    let is_declined = reader.words.language.capitalises_nouns && is_loose && !is_known(&label.as_str());
    let stem = ["s", "es"].iter().filter_map(|ending| label.strip_suffix(ending)).find(is_known);
    let label = stem.filter(|_| is_declined).unwrap_or(&label).to_string();
    // A German Tachometer is a speedometer, and the label is looked up in English first.
    let quantity = reader.words.key("quantity", phrase).filter(|own| {
        is_loose && reader.config.vocabulary.meaning("quantity", &label).is_some_and(|first| first != *own)
    });
    let label = quantity.map_or(label, String::from);
    Ok(Thing {
        label,
        is_loose,
        is_quoted: phrase.quoted().is_some(),
        begins_sentence: phrase.0.first().is_some_and(|first| first.is_initial),
        ..Thing::default()
    })
}

/// `Lautstärkeregler` and `Wi-Fi-Schalter`.
fn joined(reader: &mut Reader, phrase: Phrase) -> Read<Thing> {
    let word =
        phrase.words().filter(|_| reader.words.language.capitalises_nouns && phrase.0.len() == 1).unwrap_or_default();
    for (at, _) in word.char_indices().skip(2) {
        let (name, noun) = ([Token::word(word[..at].trim_end_matches('-'))], [Token::word(&word[at..])]);
        let is_known = word[..at].ends_with('-') || is_one_name(reader, Phrase(&name));
        if let Some(key) = reader.words.key("kind", Phrase(&noun)).filter(|_| is_known) {
            return of_kind(reader, key, Some(Phrase(&name)));
        }
    }
    Err(PhraseError::NoFit)
}

fn meaning(reader: &mut Reader, fit: &Fit) -> Read<Thing> {
    // With nothing named before, "the section below" only says to look on the screen.
    if fit.key.ends_with(" below it") && reader.state.context.thing.is_none() {
        let section = read(reader, fit.part("rest"))?;
        return if section.kind == Some(WidgetKind::Group) { Ok(section) } else { Err(PhraseError::NoFit) };
    } else if is_part_of_name(reader, fit)
        || fit.key.ends_with(" of the value") && earlier::home_of_sign(reader).is_some()
    {
        return Err(PhraseError::NoFit);
    } else if let Some(outcome) = reader.reword(fit, read) {
        return outcome;
    }
    let rest = fit.part("rest");
    match fit.key {
        "one" => return earlier::another(reader),
        "in_state" => {
            let kind = referred(reader, "it")?.kind.filter(|kind| *kind != WidgetKind::Readout);
            let only = fit.key_in("state").map(state::state_of);
            return Ok(Thing { kind: kind.or(Some(WidgetKind::Control)), only, ..Thing::default() });
        }
        "largest" => {
            let kind = if fit.words("digits").is_some() { WidgetKind::Readout } else { WidgetKind::Gauge };
            return Ok(Thing { kind: Some(kind), position: Some(Position::Largest), ..Thing::default() });
        }
        "badge" if rest.0.iter().any(|word| word.keyword == "'s") => return Err(PhraseError::NoFit),
        "badge" => {
            let named = fit.words("rest").map(|name| labelled(reader, name)).transpose()?.unwrap_or_default();
            return Ok(Thing { kind: Some(WidgetKind::Badge), noun: "badge".into(), ..named });
        }
        "message" => return earlier::message(reader, fit),
        "message_about" => return earlier::message_about(reader, fit.part("what")),
        "its_part" => return earlier::its_part(reader, fit),
        "in_a_state" => {
            let (thing, only) = (read(reader, rest)?, fit.key_in("state").map(state::state_of));
            let is_telling = only == Some(WidgetState::Disabled) || thing.kind.is_some();
            let is_label = fit.part("state").0[0].is_capitalised() || thing.only.is_some() || thing.is_image;
            return (is_telling && !is_label).then_some(Thing { only, ..thing }).ok_or(PhraseError::NoFit);
        }
        // After "the left arrow", "the right one" is the right arrow.
        "zoned" if reader.words.key("one", rest).is_some() => {
            let other = referred(reader, "it")?;
            let turned = other.label.rsplit_once(' ').map(|(name, side)| (side, name));
            let sided = [other.label.split_once(' '), turned]
                .into_iter()
                .flatten()
                .find(|(side, _)| ["left", "right"].contains(side));
            if let Some(((_, name), side @ ("left" | "right"))) = sided.zip(fit.key_in("zone")) {
                let label = format!("{side} {name}");
                let label =
                    reader.icon(&label).filter(|_| other.kind == Some(WidgetKind::Icon)).map_or(label, String::from);
                return Ok(Thing { label, has_article: false, ..other });
            }
        }
        "needle" => {
            let dial = read(reader, rest)?;
            let dial = earlier::if_meant(reader, rest, dial);
            let is_dial = dial.kind.is_none_or(|kind| matches!(kind, WidgetKind::Gauge | WidgetKind::Readout));
            let noun = fit.part("part").words().unwrap_or_default();
            return is_dial.then_some(Thing { kind: Some(WidgetKind::Gauge), noun, ..dial }).ok_or(PhraseError::NoFit);
        }
        "status" => return Ok(Thing { is_status: true, ..read(reader, rest)? }),
        "apposed" => {
            let noun = fit.words("lettered").unwrap_or(fit.part("what"));
            // `Validation message "Enter a name"`.
            let is_text = noun.0.len() == 2 && reader.words.key("kind", noun.split_at(1).1) == Some("text");
            let word = noun.split_at(1).0;
            let is_plain = (noun.0.len() == 1 || is_text && !reader.is_name(noun))
                && ["state", "color", "ordinal", "zone", "number", "relation"]
                    .iter()
                    .all(|table| reader.words.key(table, word).is_none())
                && (is_text || reader.words.key("kind", word).is_none())
                && !word.0.iter().any(|token| token.is_quoted || token.text.contains(char::is_numeric))
                && ["reserved", "gone", "linking"].iter().all(|list| !reader.words.is(list, word));
            // `Gear D`.
            let is_letter = rest.words().is_some_and(|text| text.len() == 1) && reader.is_name(rest);
            let is_name = rest.quoted().is_some() || is_letter && fit.words("lettered").is_some();
            return if is_plain && is_name { labelled(reader, rest) } else { Err(PhraseError::NoFit) };
        }
        "its" => {
            let (home, mut thing) = (earlier::home(reader), read(reader, rest)?);
            let of_sign = earlier::home_of_sign(reader).filter(|_| reader.icon(&thing.label).is_some());
            reader.state.refers_back = true;
            let place = of_sign.or(home).ok_or(PhraseError::NoFit)?;
            return thing.place.add(&place, reader.config).map(|()| thing);
        }
        "counted" if is_corner(reader, fit) => return Err(PhraseError::NoFit),
        "it" | "value" => return referred(reader, fit.key),
        "named" | "labelled" | "only" => return named(reader, fit),
        // A button is known by its label, so that is not the label of its dialog.
        "labelled_in" if fit.key_in("kind") == Some("button") => {
            let mut button = named(reader, fit)?;
            button.place.add(&place::of_fit(reader, fit)?, reader.config)?;
            return Ok(button);
        }
        _ => {}
    }
    // "The number at the top" is not the one that was spoken of.
    let is_any_value = ["placed", "related"].contains(&fit.key) && reader.words.key("nouns", rest) == Some("value");
    let mut thing =
        if is_any_value { Thing { kind: Some(WidgetKind::Readout), ..Thing::default() } } else { read(reader, rest)? };
    if (fit.key.starts_with("counted")
        || fit.key == "related" && reader.words.key("nouns", fit.part("anchor")) == Some("it"))
        && is_common_noun(reader, &thing)
    {
        reader.state.is_guess = true;
        thing = Thing { kind: Some(WidgetKind::Item), place: thing.place, ..Thing::default() };
    }
    let side = serde_json::from_value::<Position>(fit.key_in("zone").into()).ok();
    let is_one_of_a_kind = thing.kind.is_some_and(|kind| !kind.is_container() && kind != WidgetKind::Page)
        && thing.index.is_none()
        && !thing.is_plural();
    let modifier = ["ordinal", "color", "zone", "orientation"].iter().find_map(|slot| fit.words(slot));
    // "Top speed" and "First name" are labels.
    let is_label = modifier.is_some_and(|word| word.0[0].is_capitalised()) && thing.kind.is_none() && !thing.is_quoted;
    let ordinal = fit.key_in("ordinal").and_then(|key| key.parse::<i32>().ok());
    let place = match fit.key {
        _ if is_label => return Err(PhraseError::NoFit),
        "counted" | "counted_back" if thing.index.is_none() => {
            thing.index = ordinal.map(|index| if fit.key == "counted" { index } else { !index });
            return Ok(thing);
        }
        "colored" if thing.color.is_none() => {
            let icon = reader.icon(&thing.label).filter(|_| thing.kind.is_none() && thing.is_loose);
            // "A red warning" may be a text. "A red warning triangle" is not.
            if let Some(icon) = icon.filter(|_| reader.words.key("kind", rest).is_none()) {
                thing = Thing { label: icon.into(), kind: Some(WidgetKind::Icon), is_loose: false, ..thing };
            }
            return Ok(Thing { color: fit.key_in("color").and_then(|name| name.parse().ok()), ..thing });
        }
        "oriented" if thing.kind.is_some() => {
            let orientation = serde_json::from_value(fit.key_in("orientation").into()).ok();
            return Ok(Thing { orientation, ..thing });
        }
        // In "says that the test passed", a clause follows.
        "article" if thing.has_article => return Err(PhraseError::NoFit),
        "article" => return Ok(Thing { has_article: true, ..thing }),
        "placed"
            if is_one_of_a_kind
                && is_told_by_place(&thing)
                && let Some(corner) = corner_of(reader, fit.part("place")) =>
        {
            return Ok(Thing { position: Some(corner), ..thing });
        }
        "placed" | "related" => place::of_fit(reader, fit)?,
        "zoned"
            if side.is_some_and(|side| side.corner().is_none() || is_told_by_place(&thing))
                && is_one_of_a_kind
                && thing.label.is_empty() =>
        {
            return Ok(Thing { position: side, ..thing });
        }
        "zoned"
            if thing.kind.is_some()
                || thing.is_text() && !thing.is_quoted && side.is_some_and(|side| side.corner().is_some())
                || thing.is_loose && reader.icon(&thing.label).is_some() =>
        {
            Place::zone(fit.key_in("zone").unwrap_or_default())
        }
        "owned" if thing.is_loose || thing.kind.is_some() => {
            let mut owner = read(reader, fit.part("anchor"))?;
            // A box that has arrows is no check box.
            if owner.noun == "box" && reader.icon(&thing.label).is_some() {
                owner.kind = Some(WidgetKind::Readout);
            }
            // `Orientation of buttons` is a label.
            if owner.is_plural() && owner.label.is_empty() && !owner.has_article {
                return Err(PhraseError::NoFit);
            } else if owner.kind.is_some_and(WidgetKind::has_value) {
                // A number that named it is about to change.
                let is_named_by_value = names::quantity(&owner.label).is_some();
                reader.state.context.valued = Some(if is_named_by_value { owner.as_touched() } else { owner.clone() });
            }
            let is_container = owner.kind.is_some_and(WidgetKind::is_container) && thing.kind.is_some();
            match place::as_subject(reader, fit.part("anchor")).filter(|_| is_container) {
                Some(place) => place,
                None => Place::related(if is_container { Relation::Inside } else { Relation::Near }, owner.anchor()),
            }
        }
        // `The passenger's Seat heating`.
        "owned" if reader.words.is("article", fit.part("anchor").split_at(1).0) || fit.part("anchor").0.len() == 1 => {
            let owner = read(reader, fit.part("anchor"))?;
            if owner.kind.is_some_and(WidgetKind::is_container) && !owner.label.is_empty() {
                thing.place.add(&Place::related(Relation::Inside, owner.query()), reader.config)?;
                return Ok(thing);
            } else if !owner.is_loose && reader.config.vocabulary.meaning("occupant", &owner.label).is_none()
                || owner.kind.is_some()
                || owner.label.contains(' ')
                || fit.words("possessive").is_none() && fit.part("anchor").0.len() == 1
            {
                return Err(PhraseError::NoFit);
            }
            Place::related(Relation::Inside, owner.as_widget(WidgetKind::Group))
        }
        _ => return Err(PhraseError::NoFit),
    };
    thing.place.add(&place, reader.config)?;
    Ok(thing)
}

/// Icons and buttons stand in rows, of which any may be meant.
fn is_told_by_place(thing: &Thing) -> bool {
    let is_control = thing.kind.is_some_and(|kind| {
        kind.has_value() || matches!(kind, WidgetKind::Checkbox | WidgetKind::Radio | WidgetKind::Switch)
    });
    is_control && thing.label.is_empty() && thing.position.is_none() && thing.kind != Some(WidgetKind::Readout)
}

fn corner_of(reader: &Reader, place: Phrase) -> Option<Position> {
    if reader.words.key("kind", place.split_at(place.0.len() - 1).1) == Some("group") {
        return None;
    }
    let fit = reader
        .words
        .fits("places", place)
        .into_iter()
        .find(|fit| fit.key == "zone" && place::named(reader, place).is_none())?;
    serde_json::from_value(fit.key_in("zone").into()).ok().filter(|side: &Position| side.corner().is_some())
}

/// Its side is no place in `Tyre pressure rear left`, `Warn above` and `the left arrow of X`.
fn is_part_of_name(reader: &Reader, fit: &Fit) -> bool {
    let is_one_word = |rest: Phrase| rest.0[0].is_capitalised() && !rest.0[0].is_quoted && rest.0.len() == 1;
    if (fit.key.ends_with(" above it") || fit.key.ends_with(" below it")) && is_one_word(fit.part("rest")) {
        return true;
    }
    let (Some(zone), Some(rest)) = (fit.words("zone"), fit.words("rest")) else { return false };
    let begins_icon = || reader.words.key("icon", Phrase(&[zone.0, rest.split_at(1).0.0].concat())).is_some();
    if fit.key == "zoned" {
        rest.0.len() > 2 && begins_icon()
    } else {
        reader.words.is("axle", rest.split_at(rest.0.len() - 1).1)
    }
}

/// "The upper left group" is not the first of those at the left.
fn is_corner(reader: &Reader, fit: &Fit) -> bool {
    let start: Vec<Token> = fit.part("ordinal").0.iter().chain(fit.part("rest").0.first()).cloned().collect();
    reader.words.key("zone", Phrase(&start)).is_some()
}

/// What a list holds, as in "the first station".
fn is_common_noun(reader: &Reader, thing: &Thing) -> bool {
    thing.kind.is_none()
        && !thing.is_quoted
        && thing.is_loose
        && reader.words.is("listed", Phrase(&[Token::word(&thing.label)]))
}

fn named(reader: &mut Reader, fit: &Fit) -> Read<Thing> {
    let (key, noun, rest) = (fit.key_in("kind").ok_or(PhraseError::NoFit)?, fit.part("kind"), fit.words("rest"));
    // At the start of a sentence, these are more likely a label or its first word: `Mode`, `Row 1`.
    let is_common = ["text", "control", "readout", "group", "page", "radio", "item"].contains(&key)
        && noun.0.len() == 1
        || noun.0[0].keyword == "input" && noun.0.len() == 1;
    let is_numbered = rest.and_then(Phrase::words).is_some_and(|name| name.starts_with(char::is_numeric));
    let is_titled_page = key == "page" && rest.is_some_and(|name| reader.is_name(name));
    let is_doubtful = is_numbered
        || rest.filter(|_| !reader.words.language.capitalises_nouns).is_some_and(|name| {
            reader.config.vocabulary.meaning("kind", &name.words().unwrap_or_default()) == Some("button")
        })
        || is_common
            && !is_titled_page
            && !reader.words.language.capitalises_nouns
            && rest.and_then(Phrase::quoted).is_none()
            && fit.key != "labelled";
    // In "two buttons", the number is no label.
    let is_count = |name: Phrase| reader.words.key("number", name).is_some() || reader.words.is("each", name);
    if rest.is_some_and(|name| is_count(name) && !reader.is_name(name)) {
        return Err(PhraseError::NoFit);
    }
    // "The greyed-out Sound check box" has no such label.
    if rest.is_some_and(|name| {
        name.0.len() > 1
            && !name.0[0].is_capitalised()
            && matches!(reader.words.key("state", name.split_at(1).0), Some("greyed" | "disabled" | "enabled"))
    }) {
        return Err(PhraseError::NoFit);
    }
    // Any icon would do for "a logo".
    if (noun.0[0].is_capitalised() || is_numbered && noun.0[0].keyword == "page") && is_doubtful
        || rest.is_none() && key == "icon" && reader.words.is("pictures", noun)
    {
        return Err(PhraseError::NoFit);
    }
    let mut thing = Thing { noun: noun.words().unwrap_or_default(), ..of_kind(reader, key, rest)? };
    if thing.is_lamp && thing.kind == Some(WidgetKind::Icon) {
        thing.spoken_as = rest.and_then(Phrase::text).map(|name| format!("{name} {}", thing.noun));
    } else if rest.is_none() && reader.words.is("sidebar", noun) {
        thing.position = Some(Position::Left);
    }
    if reader.words.is("scroll_bar", noun) {
        let bar = Thing { label: SCROLL_BAR.into(), is_loose: true, ..thing };
        return rest.is_none().then_some(bar).ok_or(PhraseError::NoFit);
    }
    // "The engine status" is no lamp, as "the engine warning" is.
    if key == "text" && thing.is_lamp && !reader.words.is("warning", noun) {
        return Err(PhraseError::NoFit);
    }
    // "The Door warning" is not the word "Door".
    let is_part_of_label = key == "text" && thing.kind.is_none() && !thing.is_quoted;
    if is_part_of_label && !reader.words.is("mere_text", noun) {
        return Err(PhraseError::NoFit);
    }
    if let Some(state) = fit.key_in("state") {
        thing.only = Some(state::state_of(state));
        thing.kind = thing.kind.filter(|kind| *kind != WidgetKind::Page).or(Some(WidgetKind::Tab));
    }
    thing.earlier = rest.is_none().then(|| earlier::of_its_kind(reader, &thing)).flatten().map(Box::new);
    Ok(thing)
}

fn of_kind(reader: &mut Reader, key: &str, name: Option<Phrase>) -> Read<Thing> {
    let (kind, is_lamp) = (WidgetKind::of_key(if key == "table" { "list" } else { key }), key == "lamp");
    let Some(name) = name else {
        if key == "table" {
            return Ok(Thing { kind, label: key.into(), is_loose: true, ..Thing::default() });
        }
        return kind.map(|kind| Thing { kind: Some(kind), is_lamp, ..Thing::default() }).ok_or(PhraseError::NoFit);
    };
    if let Some(image) = image(reader, name).filter(|_| ["icon", "lamp", "button"].contains(&key)) {
        return Ok(Thing { is_lamp, ..image });
    }
    let icon = name.text().and_then(|words| reader.icon(&words));
    match (key, icon) {
        ("icon" | "lamp", Some(icon)) => {
            Ok(Thing { label: icon.into(), kind: Some(WidgetKind::Icon), is_lamp, ..Thing::default() })
        }
        ("icon", None) => Err(PhraseError::UnknownImage { phrase: name.to_string() }),
        // "The seat belt warning" is a lamp.
        ("text", Some(icon))
            if name.quoted().is_none() && vision::widget::is_telltale(icon) && !reader.is_name(name) =>
        {
            of_kind(reader, "lamp", Some(name))
        }
        // "The speed gauge needle" and "the warning message" name their kind twice.
        _ if reader.words.key("kind", name) == Some(key) => of_kind(reader, key, None),
        _ => {
            let inner = reader.attempt(|reader| read(reader, name)).ok();
            let inner = inner.filter(|inner| {
                (inner.kind == kind || inner.is_quoted) && inner.kind.is_none_or(|own| Some(own) == kind)
            });
            let thing = inner.map_or_else(|| labelled(reader, name), Ok)?;
            // "The engine warning" is no text "engine".
            let is_described = kind.is_none() && thing.is_loose && !reader.words.language.capitalises_nouns;
            if is_described { Err(PhraseError::NoFit) } else { Ok(Thing { kind, is_lamp, ..thing }) }
        }
    }
}
