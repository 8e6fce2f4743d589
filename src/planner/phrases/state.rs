//! The checks for a state that is said of a thing, such as on, selected or greyed out.

use vision::widget::is_telltale;

use super::place::Place;
use super::predicate::{Assertion, absent, all, mention, on, region_or_thing, shown, telltale};
use super::reader::{Read, Reader};
use super::thing::Thing;
use super::{PhraseError, listing};
use crate::step::{Check, Condition, Query, Relation, Seen, ValueTest, WidgetKind, WidgetState};
use crate::vocabulary::{Phrase, Token};

pub fn state_of(key: &str) -> WidgetState {
    match key {
        "usable" => WidgetState::Enabled,
        "greyed" => WidgetState::Disabled,
        "active" => WidgetState::Selected,
        "inactive" => WidgetState::Unselected,
        "activated" => WidgetState::On,
        "deactivated" => WidgetState::Off,
        other => serde_json::from_value(other.into()).unwrap_or(WidgetState::Focused),
    }
}

/// A button or a field that is deactivated is greyed out, where a check box is off.
pub fn state_for(thing: &Thing, key: &str) -> WidgetState {
    let is_operated = thing.kind.is_some_and(|kind| kind == WidgetKind::Button || kind.has_value());
    state_of(match key {
        "activated" if is_operated => "enabled",
        "deactivated" if is_operated => "disabled",
        other => other,
    })
}

/// `key` is one of the vocabulary's `[state]`.
pub fn states(reader: &mut Reader, subjects: Phrase, within: &Place, key: &str, is_negated: bool) -> Read<Check> {
    let things = match region_or_thing(reader, subjects)? {
        (Some(_), Ok(lamp)) if lamp.is_image && lamp.is_lamp => vec![lamp],
        (Some(_), _) => return Err(PhraseError::MissingColor { subject: subjects.to_string() }),
        (None, _) => listing::subjects(reader, "and", subjects)?,
    };
    let check = |mut thing: Thing| {
        thing.place.add(within, reader.config)?;
        let (one, said) = (in_state(reader, &thing, key, is_negated)?, state_for(&thing, key));
        // "The radio buttons are disabled" is about all of them, and not the one that was touched.
        let is_all = thing.is_plural() && thing.label.is_empty() && thing.index.is_none() && !thing.is_lamp;
        let other = if is_negated { Some(said) } else { said.opposite() }
            .filter(|_| is_all && thing.kind != Some(WidgetKind::Icon));
        let none = other.map(|state| on(&thing.place, Seen { count: Some(0), ..Seen::in_state(thing.query(), state) }));
        Ok(all([one].into_iter().chain(none).collect()))
    };
    Ok(all(things.into_iter().map(check).collect::<Read<_>>()?))
}

/// Whether its label says what it is, as `Checkbox 2` does.
pub fn is_called_toggle(reader: &Reader, thing: &Thing) -> bool {
    let words: Vec<Token> =
        thing.label.split(' ').filter(|word| !word.contains(char::is_numeric)).map(Token::word).collect();
    matches!(reader.words.key("kind", Phrase(&words)), Some("checkbox" | "radio"))
}

/// "Disabled" means off of what has just been switched, and greyed out of what is called by its kind.
fn meant_state<'k>(reader: &Reader, thing: &Thing, key: &'k str) -> &'k str {
    let context = &reader.state.context;
    let is_same = |other: &Thing| !thing.label.is_empty() && other.label.eq_ignore_ascii_case(&thing.label);
    let is_worked = context.worked.as_ref().is_some_and(is_same);
    let is_called_so = is_called_toggle(reader, thing);
    let is_setting = thing.kind.is_none_or(|kind| kind == WidgetKind::Control);
    match key {
        "enabled" if is_setting && is_called_so => "usable",
        "disabled" if is_setting && is_called_so => "greyed",
        "disabled" if thing.kind == Some(WidgetKind::Switch) && !is_worked => "greyed",
        // A switch with no label that can be used is not what "enabled" asks for.
        "enabled" if thing.kind == Some(WidgetKind::Switch) && thing.label.is_empty() => "on",
        "enabled" if is_setting && is_worked => "on",
        "disabled" if is_setting && is_worked => "off",
        key => key,
    }
}

pub fn in_state(reader: &mut Reader, thing: &Thing, key: &str, is_negated: bool) -> Read<Check> {
    use WidgetKind::{Button, Control, Icon, Page, Switch, Tab};
    if let Some(dropdown) = thing.holder(WidgetKind::Dropdown).filter(|_| key == "selected" && !is_negated) {
        let value = Some(ValueTest { value: Some(thing.label.clone()), ..ValueTest::default() });
        return Ok(on(&thing.place, Seen { value, ..Seen::of(dropdown.clone()) }));
    }
    let thing = &if ["on", "off"].contains(&key) { thing.as_setting() } else { thing.clone() };
    let key = meant_state(reader, thing, key);
    let said = state_for(thing, key);
    let state = if is_negated {
        said.opposite().ok_or(PhraseError::NegatedValue { subject: format!("`{}`", thing.label) })?
    } else {
        said
    };
    let means_lamp = thing.kind.is_none() && reader.icon(&thing.label).is_some_and(is_telltale);
    mention(reader, thing);
    if let Some(is_on) = state.is_on().filter(|_| thing.is_image && thing.is_lamp || thing.kind == Some(Icon)) {
        let lit =
            if thing.is_image { Seen::of(telltale(thing)) } else { Seen::in_state(thing.query(), WidgetState::On) };
        let check = on(&thing.place, Seen { color: thing.color.filter(|_| is_on), ..lit });
        return Ok(if is_on { check } else { absent(check) });
    } else if thing.kind == Some(WidgetKind::Lamp) && thing.color.is_some() && state == WidgetState::On {
        return Ok(on(&thing.place, Seen { color: thing.color, ..Seen::in_state(thing.query(), state) }));
    } else if let (Some(WidgetKind::Group), WidgetState::Enabled | WidgetState::Disabled) = (thing.kind, state) {
        return Ok(whole_group(thing, state));
    } else if thing.is_image || thing.color.is_some() || thing.kind.is_some_and(WidgetKind::is_container) {
        return Err(PhraseError::UnknownColoredThing { subject: format!("`{}`", thing.label) });
    }
    // An active button is one that is lit, or one that has just become usable.
    if let (Some(Button), "active" | "inactive") = (thing.kind, key) {
        let is_active = state == WidgetState::Selected;
        let usable = if is_active { WidgetState::Enabled } else { WidgetState::Disabled };
        let either = [(state, !is_active), (usable, is_active)];
        let any = either.map(|(state, new)| on(&thing.place, Seen { new, ..Seen::in_state(thing.query(), state) }));
        return Ok(Condition::Any { any: any.into(), at_least: None }.into());
    }
    // Without a kind, only the screen tells whether it is such a button.
    if thing.is_text() && thing.kind.is_none() && ["active", "inactive"].contains(&key) {
        let in_state = |state, new| on(&thing.place, Seen { new, ..Seen::in_state(thing.query(), state) });
        return Ok(match state {
            WidgetState::Selected => Condition::Any {
                any: vec![in_state(state, false), in_state(WidgetState::Enabled, true)],
                at_least: None,
            }
            .into(),
            _ => in_state(WidgetState::Inactive, false),
        });
    }
    // A setting that is "enabled" is on, and one that is "greyed out" may be either.
    let is_setting = ["on", "off", "enabled", "disabled", "activated", "deactivated"].contains(&key);
    let kind = match thing.kind {
        None | Some(Control)
            if thing.index.is_some() || thing.label.is_empty() && !thing.place.relations.is_empty() =>
        {
            Control
        }
        None | Some(Control) if is_setting && !means_lamp && (!thing.is_loose || state.is_on().is_none()) => Switch,
        Some(Switch) if !is_setting && state.is_on().is_none() && !thing.label.is_empty() => Control,
        Some(Page) if state.is_on() == Some(true) => return shown(reader, thing, Assertion::Shown),
        Some(Page) => Tab,
        kind => kind.unwrap_or(Control),
    };
    let query = Thing { kind: Some(kind), is_loose: thing.is_loose || means_lamp, ..thing.clone() }.query();
    Ok(on(&thing.place, Seen::in_state(query, state)))
}

/// A group is greyed out when nothing in it can be used.
fn whole_group(group: &Thing, state: WidgetState) -> Check {
    let inside = Place::related(Relation::Inside, group.query()).narrow(Query::widget(WidgetKind::Control, ""));
    let others = Seen { state: state.opposite(), count: Some(0), ..Seen::of(inside.clone()) };
    all(vec![on(&group.place, Seen::of(inside)), on(&group.place, others)])
}
