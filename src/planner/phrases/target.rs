//! From the thing that a goal names to the target of its action.

use super::PhraseError;
use super::intent::{Intent, Target};
use super::reader::{Read, Reader};
use super::thing::Thing;
use crate::step::{ActionKind, Query, WidgetKind};

pub fn is_known_word(reader: &Reader, thing: &Thing) -> bool {
    reader.config.vocabulary.meaning("quantity", &thing.label).is_some()
}

pub fn target(reader: &mut Reader, thing: &Thing) -> Read<Target> {
    if thing.place.display.is_some() && reader.config.screens.len() > 1 && thing.place.regions.is_empty() {
        return Err(PhraseError::OtherDisplay);
    } else if thing.color.is_some() {
        let query = thing.kind.map(|_| thing.in_its_color()).ok_or(PhraseError::ColoredTarget)?;
        return Ok(Target { widget: query.clone(), query, is_name: false, ..target(reader, &thing.as_remembered())? });
    }
    // What it was known by is about to change.
    let is_known_by_content =
        thing.kind == Some(WidgetKind::Dropdown) || thing.kind == Some(WidgetKind::Field) && thing.only.is_some();
    reader.mention(&if is_known_by_content { thing.as_touched() } else { thing.clone() });
    let widget = match thing.kind {
        Some(WidgetKind::Page | WidgetKind::List | WidgetKind::Dialog) if !thing.label.is_empty() => {
            Thing { kind: None, ..thing.clone() }.query()
        }
        Some(WidgetKind::Page) => Thing { kind: Some(WidgetKind::Tab), ..thing.clone() }.query(),
        _ => thing.query(),
    };
    let is_text = thing.is_text()
        || !thing.is_loose
            && !thing.label.is_empty()
            && matches!(thing.kind, Some(WidgetKind::Page | WidgetKind::List | WidgetKind::Group));
    let query = if is_text { thing.as_text() } else { widget.clone() };
    Ok(Target {
        query,
        widget,
        short: thing.without_noun().map(|short| short.as_text()),
        words: thing.label.clone(),
        is_name: !thing.is_loose,
        is_waypoint: false,
        may_be_button: false,
        is_list: thing.kind == Some(WidgetKind::List),
    })
}

pub fn touch(reader: &mut Reader, thing: &Thing, kind: &dyn Fn(Query) -> ActionKind) -> Read<Intent> {
    let target = target(reader, &as_menu_button(reader, thing))?;
    // After a plus on another card, "the value" is that card's.
    let owner = thing
        .place
        .relations
        .first()
        .and_then(|(_, anchor)| Some(anchor.query()?.as_widget().selector.widget()?.label.to_lowercase()));
    if let Some(owner) = owner.filter(|_| matches!(reader.icon(&thing.label), Some("plus" | "minus"))) {
        reader
            .state
            .context
            .valued
            .take_if(|valued| !valued.label.is_empty() && !valued.label.to_lowercase().contains(&owner));
    }
    let last = reader.state.context.thing.iter_mut();
    last.for_each(|thing| thing.was_tapped = !thing.kind.is_some_and(WidgetKind::has_value));
    Ok(Intent::Touch(target.clone(), kind(target.query).into()))
}

/// "The menu" and "the hamburger menu" are opened by their icon.
pub fn as_menu_button(reader: &Reader, thing: &Thing) -> Thing {
    // "The section" is opened by its header, which has that word.
    if thing.kind == Some(WidgetKind::Group)
        && thing.label.is_empty()
        && thing.index.is_none()
        && !thing.place.is_narrowed()
    {
        return Thing { label: thing.noun.clone(), kind: Some(WidgetKind::Button), is_loose: true, ..thing.clone() };
    }
    let label = if thing.label.is_empty() { Some("menu") } else { reader.icon(&thing.label) };
    match label.filter(|label| thing.kind == Some(WidgetKind::List) && ["menu", "more"].contains(label)) {
        Some(label) => Thing { label: label.into(), kind: None, is_loose: true, ..thing.clone() },
        None => thing.clone(),
    }
}
