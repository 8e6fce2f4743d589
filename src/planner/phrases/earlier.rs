//! Words that stand for what an earlier sentence has named: `it`, `both`, `the slider`, `that message`.

use vision::widget::SCROLL_BAR;

use super::PhraseError;
use super::intent::Intent;
use super::place::Place;
use super::reader::{Read, Reader};
use super::thing::Thing;
use super::{names, noun};
use crate::step::{Locator, Relation, WidgetKind};
use crate::vocabulary::{Fit, Phrase, Token};

/// "The slider" is the one that was spoken of, unless more is said of it.
pub fn if_meant(reader: &mut Reader, phrase: Phrase, mut thing: Thing) -> Thing {
    // "The Settings saved note" is the text that was seen.
    let is_noun_after =
        |known: &&Thing| {
            thing.label.strip_prefix(&known.label).and_then(|rest| rest.strip_prefix(' ')).is_some_and(|noun| {
                noun.starts_with(char::is_lowercase) && reader.config.vocabulary.is("message", noun)
            })
        };
    let context = &reader.state.context;
    let mut texts = context
        .thing
        .iter()
        .chain(&context.earlier)
        .filter(|known| known.kind.is_none() && known.is_text() && !known.was_tapped && known.label.contains(' '));
    if let Some(label) =
        texts.find(is_noun_after).filter(|_| thing.kind.is_none() && !thing.is_quoted).map(|known| known.label.clone())
    {
        reader.state.refers_back = true;
        return Thing { label, is_loose: false, ..thing };
    }
    let is_bare = thing.index.is_none()
        && thing.only.is_none()
        && thing.orientation.is_none()
        && thing.position.is_none()
        && thing.color.is_none();
    let start = phrase.split_at(phrase.0.len().min(1)).0;
    let is_clipped = start.0.iter().any(|first| first.is_initial) && !reader.words.is("article", start);
    let is_definite = is_clipped || reader.words.is("definite", start);
    if let Some(earlier) =
        thing.earlier.take().filter(|_| is_bare && is_definite && !thing.place.is_narrowed() && !thing.is_plural())
    {
        reader.state.refers_back = true;
        let is_part =
            |noun: &str| ["arc", "needle"].iter().any(|list| reader.words.is(list, Phrase(&[Token::word(noun)])));
        return if is_part(&thing.noun) || is_part(&earlier.noun) {
            Thing { noun: thing.noun, ..*earlier }
        } else {
            *earlier
        };
    }
    thing
}

/// The two things that were spoken of last, for "both" and "both buttons".
pub fn pair(reader: &mut Reader, phrase: Phrase) -> Option<Vec<Thing>> {
    let fits = reader.words.fits("pair", phrase);
    let kind = fits.first()?.key_in("kind").map(WidgetKind::of_key);
    let context = &reader.state.context;
    let pair = vec![context.earlier.first()?.clone(), context.thing.clone()?];
    let are_alike = pair[0].kind.is_some_and(WidgetKind::has_value) == pair[1].kind.is_some_and(WidgetKind::has_value);
    let is_meant = are_alike
        && pair.iter().all(|thing| {
            kind.is_none_or(|kind| thing.kind.is_none() && !thing.was_tapped || kind == thing.kind)
                && (!thing.label.is_empty() || thing.position.is_some() || thing.index.is_some())
        });
    reader.state.refers_back |= is_meant;
    is_meant.then_some(pair)
}

/// "The message" is the last text that was said to be shown, and "that message" may be the row that was worked.
pub fn message(reader: &mut Reader, fit: &Fit) -> Read<Thing> {
    let context = &reader.state.context;
    let row = context.thing.iter().flat_map(|thing| &thing.place.relations).find_map(|(relation, anchor)| {
        let name = anchor.query()?.as_widget().selector.widget()?.clone();
        let is_row = matches!(relation, Relation::Inside | Relation::Near) && !name.loose && !name.label.is_empty();
        is_row.then_some(Thing { label: name.label, is_quoted: true, ..Thing::default() })
    });
    let thing = row.filter(|_| fit.words("demonstrative").is_some()).or(context.message.clone());
    reader.state.refers_back = true;
    thing.ok_or(PhraseError::NoFit)
}

pub fn referred(reader: &mut Reader, key: &str) -> Read<Thing> {
    reader.state.refers_back = true;
    let context = &reader.state.context;
    match key {
        "it" => context.thing.clone().ok_or(PhraseError::NothingBefore { phrase: "`it`".into() }),
        _ => Ok(context.valued.clone().unwrap_or(Thing { kind: Some(WidgetKind::Readout), ..Thing::default() })),
    }
}

/// The last thing of that kind that was spoken of.
pub fn of_its_kind(reader: &Reader, thing: &Thing) -> Option<Thing> {
    use WidgetKind::{Checkbox, Control, Field, Gauge, Item, Readout, Switch};
    let context = &reader.state.context;
    let is_quantity = |own: &Thing| reader.config.vocabulary.meaning("quantity", &own.label).is_some();
    let is_row = reader.config.vocabulary.is("row", &thing.noun);
    let is_same = |earlier: &&Thing| match (thing.kind, earlier.kind) {
        _ if earlier.label == SCROLL_BAR => false,
        (ours, theirs) if ours == theirs || thing.is_lamp && earlier.is_lamp => true,
        (Some(Field), Some(Readout)) => !earlier.label.is_empty(),
        (Some(Checkbox | Switch), None | Some(Control)) => {
            !earlier.label.is_empty() && context.worked.as_ref().is_some_and(|worked| worked.label == earlier.label)
        }
        (Some(Item), None) => is_row && is_chosen(reader, earlier),
        (Some(Gauge), Some(Switch | WidgetKind::Slider)) => {
            thing.noun == "knob" && context.thing.as_ref().is_some_and(|last| last.kind == earlier.kind)
        }
        (Some(Readout), Some(kind)) => kind.has_value(),
        (Some(Readout), None) => earlier.is_loose && is_quantity(earlier),
        (Some(Gauge), None) => earlier.is_loose && (reader.icon(&earlier.label).is_none() || is_quantity(earlier)),
        _ => false,
    };
    let earlier = context.thing.iter().chain(&context.valued).chain(&context.earlier).find(is_same)?;
    Some(Thing {
        kind: earlier.kind.filter(|kind| *kind != Control).or(thing.kind),
        was_tapped: false,
        ..earlier.clone()
    })
}

/// Whether the last action has chosen it by its name.
pub fn is_chosen(reader: &Reader, thing: &Thing) -> bool {
    thing.is_text()
        && matches!(reader.state.context.last_done.last(), Some(Intent::Choose(target, _)) if target.words == thing.label)
}

/// Where `its status` is: with the thing that was spoken of last, or in the place that was given for that.
pub fn home(reader: &mut Reader) -> Option<Place> {
    let owner = reader.state.context.thing.as_ref()?;
    let is_named =
        owner.kind.map_or(!owner.label.is_empty() && !owner.was_tapped && !owner.is_image, |kind| kind.has_value());
    let place = Some(owner.place.clone())
        .filter(Place::is_narrowed)
        .or_else(|| is_named.then(|| Place::related(Relation::Near, owner.anchor())))?;
    reader.state.refers_back = true;
    Some(place)
}

/// "It closes", after a tap on a button or an entry, is said of the dialog or the menu that has it.
pub fn closed(reader: &mut Reader) -> Read<Thing> {
    let context = &reader.state.context;
    let is_popup = |own: &&Thing| matches!(own.kind, Some(WidgetKind::Dialog | WidgetKind::List));
    let popup = context
        .earlier
        .iter()
        .take(3)
        .find(is_popup)
        .filter(|_| context.thing.as_ref().is_some_and(|last| last.was_tapped));
    let popup = popup.cloned().ok_or(PhraseError::NoFit)?;
    reader.state.refers_back = true;
    Ok(popup)
}

/// Where the last arrow or sign that was tapped is, for `its left arrow`.
pub fn home_of_sign(reader: &Reader) -> Option<Place> {
    let context = &reader.state.context;
    let tapped = context.thing.iter().chain(&context.earlier).find(|own| own.was_tapped)?;
    // A box that was named by its number has another by now.
    let is_number = |anchor: &Locator| {
        anchor.query().and_then(|own| own.selector.widget()).is_some_and(|name| names::quantity(&name.label).is_some())
    };
    let is_lasting =
        |place: &Place| place.is_narrowed() && !place.relations.iter().any(|(_, anchor)| is_number(anchor));
    Some(tapped.place.clone()).filter(|place| is_lasting(place) && reader.icon(&tapped.label).is_some())
}

/// "The fuel message" is the one text that was spoken of and has that word.
pub fn message_about(reader: &mut Reader, topic: Phrase) -> Read<Thing> {
    let topic = topic.words().filter(|word| word.chars().all(char::is_lowercase)).ok_or(PhraseError::NoFit)?;
    let context = &reader.state.context;
    let things = || context.thing.iter().chain(&context.earlier);
    let rows = things().flat_map(|thing| &thing.place.relations).filter_map(|(_, anchor)| {
        anchor.query()?.as_widget().selector.widget().filter(|name| !name.loose).map(|name| name.label.clone())
    });
    let mut labels: Vec<String> =
        things().filter(|own| own.is_text()).map(|own| own.label.clone()).chain(rows).collect();
    labels.retain(|label| label.contains(' ') && label.split(' ').any(|word| word.eq_ignore_ascii_case(&topic)));
    labels.sort();
    labels.dedup();
    let [label] = <[String; 1]>::try_from(labels).map_err(|_| PhraseError::NoFit)?;
    reader.state.refers_back = true;
    Ok(Thing { label, is_quoted: true, ..Thing::default() })
}

/// After "A is above B", of two of a kind, "both" are A and B.
pub fn note_anchor(reader: &mut Reader, fit: &Fit) {
    let Some(Ok(anchor)) = fit.words("anchor").map(|words| noun::read(reader, words)) else { return };
    let context = &mut reader.state.context;
    if anchor.kind.is_some()
        && context.thing.as_ref().is_some_and(|last| last.kind == anchor.kind && last.label != anchor.label)
    {
        context.earlier.insert(0, anchor.as_remembered());
    }
}

/// `Its needle`, `its box` and `its lamp`.
pub fn its_part(reader: &mut Reader, fit: &Fit) -> Read<Thing> {
    // After "it shows 6 above RPM", the number has no needle.
    let is_number = reader.state.context.thing.as_ref().is_some_and(|last| names::quantity(&last.label).is_some());
    let owner = referred(reader, if is_number { "value" } else { "it" })?;
    let is_dial = owner.kind.is_none_or(|kind| matches!(kind, WidgetKind::Gauge | WidgetKind::Readout));
    let noun = fit.part("kind").words().unwrap_or_default();
    match WidgetKind::of_key(fit.key_in("kind").unwrap_or_default()) {
        Some(WidgetKind::Gauge)
            if noun == "knob" && matches!(owner.kind, Some(WidgetKind::Switch | WidgetKind::Slider)) =>
        {
            Ok(owner)
        }
        kind @ Some(WidgetKind::Gauge) if is_dial => Ok(Thing { kind, noun, ..owner }),
        kind @ Some(WidgetKind::Progress | WidgetKind::Slider) if !owner.label.is_empty() && is_dial => {
            Ok(Thing { kind, noun, ..owner })
        }
        kind @ Some(WidgetKind::Checkbox)
            if !owner.label.is_empty() && owner.kind.is_none_or(|own| !own.has_value()) =>
        {
            Ok(Thing { kind, noun: "checkbox".into(), was_tapped: false, ..owner })
        }
        Some(WidgetKind::Item) if owner.is_text() => Ok(owner),
        Some(WidgetKind::Lamp | WidgetKind::Icon)
            if let Some(icon) = reader.icon(&owner.label).filter(|_| !owner.is_lamp) =>
        {
            Ok(Thing {
                label: icon.into(),
                kind: Some(WidgetKind::Icon),
                is_lamp: fit.key_in("kind") == Some("lamp"),
                ..Thing::default()
            })
        }
        _ => Err(PhraseError::NoFit),
    }
}

/// In `the lower one`, any of the kind that was spoken of last.
pub fn another(reader: &mut Reader) -> Read<Thing> {
    let last = referred(reader, "it")?;
    // "The lower one", after "the upper gauge has a pump icon".
    let is_on_dial = last.place.relations.iter().any(|(relation, anchor)| {
        *relation == Relation::Inside
            && anchor.query().and_then(|own| own.selector.widget()).is_some_and(|name| name.kind == WidgetKind::Gauge)
    });
    let kind = match last.kind {
        _ if is_on_dial => WidgetKind::Gauge,
        Some(WidgetKind::List) => WidgetKind::Item,
        None | Some(WidgetKind::Readout) => WidgetKind::Control,
        Some(kind) => kind,
    };
    Ok(Thing { kind: Some(kind), ..Thing::default() })
}
