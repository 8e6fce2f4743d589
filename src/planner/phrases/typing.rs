//! Goals that type a text or press a key.

use vision::text::is_unit;

use super::goal::MAX_REPEATS;
use super::intent::{Intent, Target};
use super::reader::{Read, Reader};
use super::target::{target, touch};
use super::thing::Thing;
use super::{PhraseError, amount, names, noun};
use crate::step::{Action, ActionKind, Button, Chord, Query, WidgetKind};
use crate::vocabulary::{Fit, Phrase, Token};

const MAX_UNQUOTED_TYPED: usize = 4;
const PLAIN_KEYS: [&str; 7] = ["enter", "escape", "backspace", "tab", "space", "page_up", "page_down"];
/// Keys where the screen has no such button. A missing Home button must not be made up for by the key, unless that follows End.
const CURSOR_KEYS: [&str; 5] = ["up", "down", "left", "right", "end"];

/// Taps each character on the screen's own keys.
pub fn keyed(reader: &mut Reader, text: Phrase) -> Read<Vec<Intent>> {
    let is_short = |text: &String| text.len() <= MAX_REPEATS as usize && !text.contains('$');
    let text = text.text().filter(is_short).filter(|own| text.quoted().is_some() || !own.contains(char::is_alphabetic));
    let key = |key: char| {
        let thing = Thing { label: key.into(), kind: Some(WidgetKind::Button), is_quoted: true, ..Thing::default() };
        touch(reader, &thing, &|query| Action::tap(query.into()).kind)
    };
    text.ok_or(PhraseError::NoFit)?.chars().filter(|key| !key.is_whitespace()).map(key).collect()
}

pub fn typed(reader: &mut Reader, text: Phrase, into: Option<Phrase>) -> Read<Intent> {
    let is_plain =
        |word: &[Token]| !reader.words.is("reserved", Phrase(word)) && !reader.words.is("linking", Phrase(word));
    // "Enter user name" does not say what to type.
    let is_telling = |word: &Token| word.text.starts_with(|c: char| c.is_uppercase() || c.is_numeric());
    let is_literal = match text.0 {
        // `Input tab` names a tab.
        [only] if into.is_none() && reader.words.key("kind", text).is_some() && !only.is_capitalised() => false,
        [only] => only.is_quoted || !reader.words.is("reserved", text) && !is_unit(&only.text) || reader.is_name(text),
        words => {
            words.len() <= MAX_UNQUOTED_TYPED
                && words.chunks(1).all(is_plain)
                && words.last().is_some_and(is_telling)
                && !reader.words.language.capitalises_nouns
                && (into.is_some() || words.iter().all(Token::is_capitalised))
        }
    };
    let text = text
        .text()
        .filter(|_| is_literal)
        .ok_or_else(|| PhraseError::UnquotedTextToType { clause: text.to_string() })?;
    let Some(phrase) = into else { return typed_in_place(reader, text) };
    let thing = noun::subject(reader, phrase)?;
    // "Enter 4711 as PIN" and "enter PIN as 4711" mean the same.
    if thing.kind.is_none() && !thing.is_quoted && names::quantity(&thing.label).is_some() {
        return Err(PhraseError::NoFit);
    }
    // "The batch number" is the label of a field.
    let thing = match thing.kind {
        Some(WidgetKind::Readout) if !thing.noun.is_empty() => thing.with_noun_in_label(),
        _ => thing,
    };
    let field = Thing {
        kind: thing
            .kind
            .filter(|kind| *kind != WidgetKind::Checkbox && thing.noun != "entry")
            .or(Some(WidgetKind::Field)),
        ..thing.clone()
    };
    let target = target(reader, &field)?;
    let is_label =
        !thing.is_loose && !thing.label.is_empty() && thing.index.is_none() && thing.only.is_none() && !thing.is_image;
    let may_not_show = phrase.0.chunks(1).any(|word| reader.words.is("hidden", Phrase(word)));
    Ok(Intent::Type {
        text,
        into: Some(if is_label { Target { query: thing.as_text(), ..target } } else { target }),
        may_not_show,
    })
}

/// `In Name, type "Sam"` names its field as a place.
fn typed_in_place(reader: &mut Reader, text: String) -> Read<Intent> {
    let place = reader.state.place.clone();
    let field = match place.group_name() {
        Some(name) => Thing { label: name.into(), is_loose: true, ..Thing::default() },
        None => Thing { place: place.clone(), ..Thing::default() },
    };
    let into =
        place.is_narrowed().then(|| target(reader, &Thing { kind: Some(WidgetKind::Field), ..field })).transpose()?;
    Ok(Intent::Type { text, into, may_not_show: false })
}

pub fn key(reader: &mut Reader, fit: &Fit) -> Read<Intent> {
    let name = fit.part("key").text().ok_or(PhraseError::NoFit)?;
    let known = |part: &str| reader.config.vocabulary.meaning("key_name", part).unwrap_or(part).to_string();
    let name = name.split('+').map(known).collect::<Vec<_>>().join("+");
    // "Press Home" may mean a button. Only these are keys without saying so.
    let is_function = name.strip_prefix(['f', 'F']).is_some_and(|number| number.parse::<u8>().is_ok());
    let is_chord = name.contains('+') && name.len() > 3 && !name.contains(' ');
    let is_plainly_key = is_function || is_chord || PLAIN_KEYS.contains(&name.to_lowercase().as_str());
    let may_be_button = fit.key == "bare_key" && !is_plainly_key;
    let follows_key = matches!(reader.state.context.last_done.last(), Some(Intent::TapOrElse(last, _)) if last.words.eq_ignore_ascii_case("end"));
    if fit.key == "bare_key" && fit.part("key").quoted().is_some()
        || may_be_button
            && !CURSOR_KEYS.contains(&name.to_lowercase().as_str())
            && !(follows_key && name.eq_ignore_ascii_case("home"))
    {
        return Err(PhraseError::NoFit);
    }
    let repeat = amount::times(reader, fit)?;
    let press = ActionKind::Key { key: name.parse::<Chord>()?, repeat }.into();
    if !may_be_button {
        return Ok(Intent::Do(press));
    }
    let (context, button) = (reader.state.context.clone(), noun::subject(reader, fit.part("key"))?);
    let Intent::Touch(target, tap) = touch(reader, &button, &|query| ActionKind::Tap {
        tap: query.into(),
        button: Button::Left,
        repeat,
        offset: None,
    })?
    else {
        return Err(PhraseError::NoFit);
    };
    reader.state.context = context;
    Ok(Intent::TapOrElse(target, Box::new([tap, press])))
}

/// `Enter "x" into both fields`.
pub fn typed_into_both(reader: &mut Reader, fit: &Fit) -> Read<Vec<Intent>> {
    let Intent::Type { text, into: Some(fields), .. } = typed(reader, fit.part("text"), fit.words("thing"))? else {
        return Err(PhraseError::NoFit);
    };
    fit.words("what").map(|what| names::label(reader, what)).transpose()?;
    let may_not_show = fit.words("what").is_some_and(|what| reader.words.is("hidden", what));
    let nth = |index: i32| {
        let query = Query { index: Some(index), ..fields.widget.clone() };
        let into = Some(Target { query: query.clone(), widget: query, ..fields.clone() });
        Intent::Type { text: text.clone(), into, may_not_show }
    };
    Ok(vec![nth(0), nth(1)])
}
