//! The things that a sentence can name: labels, images, regions, signals and values.

use vision::text::{is_unit, normalise};

use super::PhraseError;
use super::tokens::Phrase;
use crate::config::{BenchConfig, SignalRef, find_named, plain_name};
use crate::step::{Color, Locator, Query, Region, Relation, Scalar, Selector, template};

const MAX_UNQUOTED_LABEL: usize = 4;

/// Words that carry meaning of their own. A label that has one must be in quotes.
const RESERVED: &str = ", ; a an the and or nor but not no never none nothing without except only if unless until when \
    while after before then than is are was were be been should must shall will can does do don't doesn't isn't in on off at \
    to from into with within by for of as above below under over beside near next inside outside left right top bottom \
    first second third last other another same different each every all any both some either it its this that again twice times \
    still correct correctly properly icon symbol lamp light telltale image picture logo colour color bold large small \
    blinking flashing highlighted selected enabled disabled greyed";

const RELATIONS: [(&str, Relation); 5] = [
    ("below|under", Relation::Below),
    ("above", Relation::Above),
    ("to the left of|left of", Relation::LeftOf),
    ("to the right of|right of", Relation::RightOf),
    ("next to|beside|near", Relation::Near),
];

pub const WHOLE_SCREEN: &str = "screen|display|page|hmi|ui|app|application";

/// Something to touch.
#[derive(Clone, Debug, PartialEq)]
pub struct Target {
    pub query: Query,
    /// Its label or its image's name.
    pub words: String,
    /// Quoted, capitalised or one word: surely a name, and not a description.
    pub is_name: bool,
    /// It only leads to the next, as `Settings` does in `Settings > Display`.
    pub is_waypoint: bool,
}

/// Where on the bench's displays something is to be.
#[derive(Clone, Default)]
pub struct Place {
    pub display: Option<String>,
    pub regions: Vec<String>,
    pub relations: Vec<(Relation, Locator)>,
}

impl Place {
    pub fn narrow(&self, mut query: Query) -> Query {
        let mut regions = self.regions.iter().cloned().map(Region::Named);
        query.region = regions.next();
        query.relations.extend(regions.next().map(|outer| (Relation::Inside, Locator::region(outer))));
        query.relations.extend(self.relations.iter().cloned());
        query
    }

    /// Adds the screen, a display, a region or an alias's region. `false` if `name` is none of those.
    pub fn add(&mut self, name: Phrase, config: &BenchConfig) -> Result<bool, PhraseError> {
        let name = name.trim_start("the");
        for text in [name, name.trim_end("region|area|display|screen|lamp|light|telltale|indicator")]
            .iter()
            .filter_map(|name| name.text())
        {
            let of_alias = || find_named(&config.regions, find_named(&config.aliases, &text)?.1.region.as_ref()?);
            let display = if let Some((key, region)) = find_named(&config.regions, &text).or_else(of_alias) {
                let is_apart =
                    |other: &String| config.regions.get(other).is_some_and(|other| !other.rect.overlaps(region.rect));
                if self.regions.len() == 2 || self.regions.iter().any(is_apart) {
                    return Err(PhraseError::DisjointRegions {
                        region: key.clone(),
                        others: self.regions.join("` and `"),
                    });
                }
                self.regions.push(key.clone());
                region.display.clone()
            } else if let Ok(index) = config.screen(Some(&text)) {
                Some(config.screens[index].name.clone())
            } else {
                continue;
            };
            if self.display.as_ref().zip(display.as_ref()).is_some_and(|(a, b)| plain_name(a) != plain_name(b)) {
                return Err(PhraseError::TwoDisplays);
            }
            self.display = display.or(self.display.take());
            return Ok(true);
        }
        Ok(name.is(WHOLE_SCREEN))
    }

    /// Takes `in the status bar` and `below "Fan speed"` off the end, and returns what is left.
    pub fn take<'a>(&mut self, phrase: Phrase<'a>, config: &BenchConfig) -> Result<Phrase<'a>, PhraseError> {
        for (start, end) in (0..phrase.0.len()).map(|index| phrase.split_at(index)) {
            if let Some(name) = end.after("on|in|inside|at")
                && self.add(name, config)?
            {
                return self.take(start, config);
            }
            for (wordings, relation) in RELATIONS {
                if let Some(Ok(anchor)) = end.after(wordings).map(label) {
                    if self.relations.iter().any(|(other, _)| *other == relation) {
                        return Err(PhraseError::RepeatedRelation { phrase: phrase.to_string() });
                    }
                    self.relations.push((relation, Query::text(&anchor).into()));
                    return self.take(start, config);
                }
            }
        }
        Ok(phrase)
    }
}

pub fn label(phrase: Phrase) -> Result<String, PhraseError> {
    let phrase = phrase.trim_start("the");
    if let Some(text) = phrase.quoted() {
        return Ok(text.into());
    }
    let words = phrase
        .words()
        .filter(|words| !words.is_empty())
        .ok_or_else(|| PhraseError::NotALabel { phrase: phrase.to_string() })?;
    let is_reserved = |word: &&&str| {
        RESERVED.split_whitespace().any(|reserved| reserved.eq_ignore_ascii_case(word)) || word.parse::<Color>().is_ok()
    };
    // One capitalised word cannot qualify anything: "Tap Next", "Select Red".
    let stands_alone = words.len() == 1 && words[0].starts_with(char::is_uppercase);
    match words.iter().find(is_reserved) {
        Some(word) if !stands_alone => {
            Err(PhraseError::ReservedWord { word: word.to_string(), phrase: phrase.to_string() })
        }
        _ if words.len() > MAX_UNQUOTED_LABEL => Err(PhraseError::LabelTooLong { phrase: phrase.to_string() }),
        _ => Ok(words.join(" ")),
    }
}

/// A picture from the bench file's `[images]`. Without `needs_noun`, its bare name will do.
pub fn image(phrase: Phrase, config: &BenchConfig, needs_noun: bool) -> Option<(String, Query)> {
    let phrase = phrase.trim_start("the");
    let bare = phrase.before("icon|symbol|image|lamp|telltale").or((!needs_noun).then(|| phrase.trim_end("button")))?;
    let (name, _) = [phrase, bare].iter().find_map(|name| find_named(&config.images, &name.words()?.join(" ")))?;
    Some((name.clone(), Query::new(Selector::Image { image: name.clone(), similarity: None, mask: Vec::new() })))
}

/// `nouns` may follow the label without being part of it.
pub fn target(phrase: Phrase, nouns: &str, config: &BenchConfig) -> Result<Target, PhraseError> {
    let mut place = Place::default();
    let phrase = place.take(phrase, config)?.trim_start("the");
    if place.display.is_some() && config.screens.len() > 1 && place.regions.is_empty() {
        return Err(PhraseError::OtherDisplay);
    }
    if let Some((words, query)) = image(phrase, config, false) {
        return Ok(Target { query: place.narrow(query), words, is_name: true, is_waypoint: false });
    }
    if phrase.before("icon|symbol").is_some_and(|name| !name.is_empty()) {
        return Err(PhraseError::UnknownImage { phrase: phrase.to_string() });
    }
    let phrase = phrase.trim_end(nouns);
    let words = label(phrase)?;
    let is_name = phrase.quoted().is_some() || !words.contains(' ') || !words.starts_with(char::is_lowercase);
    Ok(Target { query: place.narrow(Query::text(&words)), words, is_name, is_waypoint: false })
}

pub struct NamedSignal<'a> {
    /// As steps name it.
    pub name: String,
    pub found: SignalRef<'a>,
}

pub fn signal<'a>(phrase: Phrase, config: &'a BenchConfig) -> Option<NamedSignal<'a>> {
    let text = phrase.trim_start("the|signal").trim_end("signal").text()?;
    let name = find_named(&config.aliases, &text).map_or(text, |(_, alias)| alias.signal.clone());
    let name = if config.catalog.has(&name) { name } else { config.catalog.find_by_words(&name)?.into() };
    Some(NamedSignal { found: config.catalog.find(&name).ok()?, name })
}

/// A number or a variable at the start of `text`, and the unit after it.
pub fn quantity(text: &str) -> Option<(String, String)> {
    let text = normalise(text);
    let end = match text.strip_prefix("${") {
        Some(_) => text.find('}')? + 1,
        None => text.find(|c: char| !c.is_ascii_digit() && !"+-.,".contains(c)).unwrap_or(text.len()),
    };
    let (number, unit) = (&text[..end], text[end..].trim());
    let is_number = template::has_placeholder(number) || number.replace(',', ".").parse::<f64>().is_ok();
    (is_number && (unit.is_empty() || is_unit(unit))).then(|| (number.into(), unit.into()))
}

/// A value for `signal`. A unit in the sentence must be the signal's: nothing is converted.
pub fn value(phrase: Phrase, signal: &NamedSignal) -> Result<Scalar, PhraseError> {
    let text = phrase.text().ok_or_else(|| PhraseError::NotAValue { phrase: phrase.to_string() })?;
    let signal = signal.found.signal;
    let Some((number, unit)) = quantity(&text) else {
        let name = Scalar::Text(text);
        return signal.raw(&name).map(|_| name).map_err(PhraseError::from);
    };
    let plain = |unit: &str| {
        normalise(unit).to_lowercase().replace("kph", "km/h").replace("deg", "").replace(['°', ' ', '_'], "")
    };
    if !unit.is_empty() && !signal.unit.is_empty() && plain(&unit) != plain(&signal.unit) {
        return Err(PhraseError::WrongUnit { signal: signal.name.clone(), expected: signal.unit.clone(), unit });
    }
    if number.split_once(',').is_some_and(|(_, decimals)| decimals.len() == 3) {
        return Err(PhraseError::AmbiguousComma { number });
    }
    Ok(number.replace(',', ".").parse().map_or(Scalar::Text(number), Scalar::Number))
}
