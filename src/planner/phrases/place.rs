//! Where a sentence says that something is.

use super::reader::{Read, Reader, Strictness};
use super::thing::Thing;
use super::{PhraseError, earlier, noun};
use crate::config::{BenchConfig, find_named, plain_name};
use crate::step::{Locator, Query, Region, Relation, WidgetKind, WidgetState};
use crate::vocabulary::{Fit, Phrase};

#[derive(Clone, Default)]
pub struct Place {
    pub display: Option<String>,
    pub regions: Vec<String>,
    pub relations: Vec<(Relation, Locator)>,
}

impl Place {
    pub fn is_narrowed(&self) -> bool {
        !self.regions.is_empty() || !self.relations.is_empty()
    }

    pub fn narrow(&self, mut query: Query) -> Query {
        let mut regions = self.regions.iter().cloned().map(Region::Named);
        query.region = regions.next();
        query.relations.extend(regions.next().map(|outer| (Relation::Inside, Locator::region(outer))));
        query.relations.extend(self.relations.iter().cloned());
        query
    }

    pub fn related(relation: Relation, anchor: Query) -> Self {
        Self { relations: vec![(relation, anchor.into())], ..Self::default() }
    }

    /// X, for "in X" and nothing more.
    pub fn group_name(&self) -> Option<&str> {
        let [(Relation::Inside, anchor)] = &self.relations[..] else { return None };
        let name = anchor.query()?.selector.widget().filter(|name| name.kind == WidgetKind::Group)?;
        Some(name.label.as_str()).filter(|label| !label.is_empty())
    }

    pub fn zone(name: &str) -> Self {
        Self { regions: vec![name.into()], ..Self::default() }
    }

    /// Narrows it by another, which is as wide or wider.
    pub fn add(&mut self, other: &Self, config: &BenchConfig) -> Read<()> {
        for name in &other.regions {
            let rect = |name: &String| config.regions.get(name).map(|region| region.rect);
            let is_apart = |own: &String| rect(own).zip(rect(name)).is_some_and(|(a, b)| !a.overlaps(b));
            if self.regions.len() == 2 || self.regions.iter().any(is_apart) {
                return Err(PhraseError::DisjointRegions {
                    region: name.clone(),
                    others: self.regions.join("` and `"),
                });
            }
            self.regions.push(name.clone());
            self.regions.sort_by_key(|name| rect(name).map_or(i64::MAX, |rect| rect.area()));
        }
        for related in &other.relations {
            match self.relations.iter().find(|own| own.0 == related.0) {
                None => self.relations.push(related.clone()),
                Some(own) if own == related => {}
                Some(_) => return Err(PhraseError::RepeatedRelation),
            }
        }
        if self.regions.len() == 2 && self.relations.iter().any(|own| own.0 == Relation::Inside) {
            return Err(PhraseError::RepeatedRelation);
        } else if self.display.as_ref().zip(other.display.as_ref()).is_some_and(|(a, b)| plain_name(a) != plain_name(b))
        {
            return Err(PhraseError::TwoDisplays);
        }
        self.display = self.display.take().or(other.display.clone());
        Ok(())
    }
}

/// The whole screen, or a display, a region or an alias's region of the bench file.
pub fn named(reader: &Reader, name: Phrase) -> Option<Place> {
    let (config, name) = (reader.config, reader.without_start("article", name));
    let of_text = |text: String| {
        let of_alias = || find_named(&config.regions, find_named(&config.aliases, &text)?.1.region.as_ref()?);
        match find_named(&config.regions, &text).or_else(of_alias) {
            Some((key, region)) => Some(Place { display: region.display.clone(), ..Place::zone(key) }),
            None => Some(Place {
                display: Some(config.screens[config.screen(Some(&text)).ok()?].name.clone()),
                ..Place::default()
            }),
        }
    };
    let own = [name, reader.without_end("region", name)].iter().filter_map(|name| name.text()).find_map(of_text);
    own.or_else(|| (reader.words.is("screen", name) && !reader.is_name(name)).then(Place::default))
}

/// A subject that can only be a place: `that row`, `the status bar`.
pub fn as_subject(reader: &mut Reader, phrase: Phrase) -> Option<Place> {
    let masked = noun::with_names_masked(reader, phrase);
    let is_place = matches!(reader.words.key("places", Phrase(&masked)), Some("same" | "row" | "zone"));
    is_place.then(|| reader.attempt(|reader| read(reader, phrase)).ok()).flatten()
}

/// What follows "in" or "on".
pub fn read(reader: &mut Reader, phrase: Phrase) -> Read<Place> {
    use WidgetKind::{Button, Checkbox, Control, Dropdown, Field, Gauge, Page, Spinbox, Tab};
    if let Some(place) = named(reader, phrase) {
        return Ok(place);
    }
    let masked = noun::with_names_masked(reader, phrase);
    let place = reader.first("places", Phrase(&masked), |reader, fit| match fit.key {
        _ if let Some(outcome) = reader.reword(fit, read) => outcome,
        "same" => read_same(reader, phrase),
        "the_group" => read_same(reader, phrase).map_err(|_| PhraseError::NoFit),
        "zone" => Ok(Place::zone(fit.key_in("zone").unwrap_or_default())),
        "row" => Ok(match noun::read(reader, fit.part("anchor"))? {
            name if name.is_text() && name.kind.is_none() && name.color.is_none() => {
                Place::related(Relation::Inside, name.as_widget(WidgetKind::Group))
            }
            other => Place::related(Relation::Near, other.anchor()),
        }),
        // It may be along any edge.
        "navigation" => Ok(Place::default()),
        "nth_row" => {
            let counted = fit.key_in("ordinal").and_then(|key| key.parse().ok());
            let row = Thing {
                kind: Some(WidgetKind::Item),
                index: Some(counted.ok_or(PhraseError::NoFit)?),
                ..Thing::default()
            };
            reader.mention(&row);
            Ok(Place::related(Relation::Near, row.query()))
        }
        "row_in_state" => {
            let only = Some(WidgetState::Selected)
                .filter(|_| fit.key_in("state") == Some("selected"))
                .ok_or(PhraseError::NoFit)?;
            let row = Thing { kind: Some(WidgetKind::Item), only: Some(only), ..Thing::default() };
            Ok(Place::related(Relation::Near, row.query()))
        }
        "side" => match noun::read(reader, fit.part("anchor"))? {
            owner if owner.kind.is_none() => Ok(Place::related(Relation::Inside, owner.as_widget(WidgetKind::Group))),
            _ => Err(PhraseError::NoFit),
        },
        "column" => Ok(Place::related(Relation::Below, noun::read(reader, fit.part("anchor"))?.anchor())),
        _ => {
            let mut container = noun::read(reader, fit.part("container"))?;
            if reader.words.language.capitalises_nouns && reader.words.key("color", phrase).is_some() {
                return Err(PhraseError::NoFit);
            }
            // "It stays at 8 bar" names no place.
            let has_capital =
                container.label.starts_with(char::is_alphabetic) && container.label.contains(char::is_uppercase);
            let is_name = (container.is_quoted || has_capital) && !container.is_image;
            let kind = match container.kind {
                None | Some(Page | Tab | Button | Control | Checkbox) if is_name => Some(WidgetKind::Group),
                None if matches!(
                    reader.config.vocabulary.meaning("quantity", &container.label),
                    Some("speed" | "engine speed")
                ) =>
                {
                    Some(Gauge)
                }
                // "In the playlist" may be under that title, and is an error if it is not.
                None if reader.strictness == Strictness::AnyLabel && container.has_article && !container.is_image => {
                    Some(WidgetKind::Group)
                }
                kind => kind.filter(|kind| kind.is_container() || matches!(kind, Field | Spinbox | Dropdown | Gauge)),
            };
            match kind.filter(|_| container.color.is_none()) {
                // "The top left group" is that corner.
                Some(WidgetKind::Group)
                    if container.label.is_empty() && container.index.is_none() && container.place.is_narrowed() =>
                {
                    Ok(container.place)
                }
                Some(kind) => {
                    container.kind = Some(kind);
                    Ok(Place::related(Relation::Inside, container.query()))
                }
                None => Err(PhraseError::NoFit),
            }
        }
    });
    place.map_err(|error| error.or(PhraseError::UnknownPlace { subject: phrase.to_string() }))
}

/// The places and the relation that a pattern has slots for.
pub fn of_fit(reader: &mut Reader, fit: &Fit) -> Read<Place> {
    let mut place = Place::default();
    if let Some(key) = fit.key_in("relation") {
        let relation = Relation::of_key(key).ok_or(PhraseError::NoFit)?;
        let anchor = noun::read(reader, fit.part("anchor"))?;
        // The read-out of a dial is not the whole dial.
        let said = anchor.kind.filter(|kind| *kind == WidgetKind::Readout);
        let meant = earlier::if_meant(reader, fit.part("anchor"), anchor);
        let kind = said.filter(|_| meant.kind == Some(WidgetKind::Gauge)).or(meant.kind);
        place = Place::related(relation, Thing { kind, ..meant }.anchor());
    }
    for phrase in ["place", "second_place"].iter().filter_map(|slot| fit.words(slot)) {
        place.add(&read(reader, phrase)?, reader.config)?;
    }
    Ok(place)
}

/// `That group` and `that row`.
fn read_same(reader: &mut Reader, phrase: Phrase) -> Read<Place> {
    reader.state.refers_back = true;
    // "That row" may be the one that was just chosen by its name.
    let context = &reader.state.context;
    let row = context.thing.iter().chain(&context.earlier).find(|thing| thing.kind == Some(WidgetKind::Item));
    // And "that group" the one whose title was just ticked.
    let is_row = reader.words.is("row", phrase.split_at(phrase.0.len() - 1).1);
    let chosen = if is_row { row.or(context.thing.as_ref()) } else { context.worked.as_ref() };
    let is_title =
        |thing: &Thing| thing.kind == Some(WidgetKind::Checkbox) && !thing.label.is_empty() && !thing.is_loose;
    let chosen = chosen.filter(|thing| thing.is_text() || is_title(thing));
    let of_chosen = chosen.map(|name| Place::related(Relation::Inside, Query::widget(WidgetKind::Group, &name.label)));
    let is_named_row = is_row && context.thing.as_ref().is_some_and(|last| last.kind == Some(WidgetKind::Item));
    let [likelier, other] =
        if is_named_row { [of_chosen, context.place.clone()] } else { [context.place.clone(), of_chosen] };
    likelier.or(other).ok_or_else(|| PhraseError::NothingBefore { phrase: phrase.to_string() })
}
