//! What a step can expect of the device, and what it can read from it.

use std::fmt;

use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::fields::Fields;
use super::{Color, Pattern, Query, Region, Scalar, Span, What, is_default};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(try_from = "Value")]
pub struct Check {
    #[serde(flatten)]
    pub condition: Condition,
    #[serde(flatten)]
    pub presence: Presence,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub display: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub timeout: Option<Span>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub within: Option<Span>,
    /// The `id` of the step that `within` counts from.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub since: Option<String>,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
#[serde(untagged)]
pub enum Condition {
    Seen {
        #[serde(flatten)]
        query: Box<Query>,
        /// The colour of what is found, or of a bare region.
        #[serde(skip_serializing_if = "Option::is_none")]
        color: Option<Color>,
        /// The least part of a region's pixels that must have the colour.
        #[serde(skip_serializing_if = "Option::is_none")]
        share: Option<f64>,
        #[serde(skip_serializing_if = "Option::is_none")]
        state: Option<SwitchState>,
        /// Only a match that was not there before the last stimulus counts.
        #[serde(skip_serializing_if = "is_default")]
        new: bool,
    },
    /// The picture differs from the one before the last stimulus.
    Changed {
        changed: bool,
        #[serde(skip_serializing_if = "Option::is_none")]
        region: Option<Region>,
        #[serde(skip_serializing_if = "Vec::is_empty")]
        mask: Vec<Region>,
    },
    Still {
        still: Span,
        #[serde(skip_serializing_if = "Option::is_none")]
        region: Option<Region>,
        #[serde(skip_serializing_if = "Vec::is_empty")]
        mask: Vec<Region>,
    },
    /// On is a signal that is not blank.
    Picture {
        picture: SwitchState,
    },
    Signal {
        signal: String,
        #[serde(flatten)]
        test: SignalTest,
    },
    Console {
        console: Pattern,
    },
    All {
        all: Vec<Check>,
    },
    Any {
        any: Vec<Check>,
        #[serde(skip_serializing_if = "Option::is_none")]
        at_least: Option<usize>,
    },
}

#[derive(Clone, Debug, Default, PartialEq, Serialize)]
pub struct SignalTest {
    #[serde(skip_serializing_if = "Option::is_none")]
    pub equals: Option<Scalar>,
    #[serde(skip_serializing_if = "is_default")]
    pub tolerance: f64,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub min: Option<f64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub max: Option<f64>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum SwitchState {
    On,
    Off,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize)]
pub struct Presence {
    #[serde(skip_serializing_if = "is_default")]
    pub absent: bool,
    #[serde(skip_serializing_if = "is_default")]
    pub disappears: bool,
    /// How long it must stay away.
    #[serde(rename = "for", skip_serializing_if = "Option::is_none")]
    pub lasting: Option<Span>,
}

impl Presence {
    pub fn ends_absent(self) -> bool {
        self.absent || self.disappears
    }
}

impl Condition {
    const KEYS: [&str; 7] = ["picture", "signal", "console", "changed", "still", "all", "any"];

    pub fn seen(query: Query) -> Self {
        Self::Seen { query: Box::new(query), color: None, share: None, state: None, new: false }
    }

    fn take(fields: &mut Fields) -> Result<Self, String> {
        let keys = [&What::KEYS[..], &Self::KEYS].concat();
        Ok(match fields.one_of(&keys)? {
            Some("signal") => Self::Signal { signal: fields.words("signal")?, test: SignalTest::take(fields)? },
            Some("console") => Self::Console { console: fields.need("console")? },
            Some("picture") => Self::Picture { picture: fields.need("picture")? },
            Some("changed") if fields.need("changed")? => {
                Self::Changed { changed: true, region: fields.take("region")?, mask: fields.or_default("mask")? }
            }
            Some("changed") => return Err("`changed` can only be true; for no change use still = \"1s\"".into()),
            Some("still") => Self::Still {
                still: lasting(fields, "still")?.ok_or("`still` needs a duration")?,
                region: fields.take("region")?,
                mask: fields.or_default("mask")?,
            },
            Some("all") => Self::All { all: parts(fields, "all")? },
            Some("any") => {
                let any = parts(fields, "any")?;
                let at_least = fields.whole("at_least", any.len() as f64)?.map(|count| count as usize);
                Self::Any { any, at_least }
            }
            None if !fields.has("color") && !fields.has("describe") => {
                return Err(fields.lacks("a check", &[&keys[..], &["color"]].concat()));
            }
            _ => Self::take_seen(fields)?,
        })
    }

    fn take_seen(fields: &mut Fields) -> Result<Self, String> {
        let query = Query::take(fields)?;
        let color = fields.take("color")?;
        let (mut share, mut state, mut new) = (None, None, false);
        match query.what {
            What::Area {} if query.is_bare_region() => share = fields.in_range("share", 0.001, 1.0)?,
            What::Area {} => return Err("`color` needs a `region`, or a `text` or `image` that has the colour".into()),
            What::Switch { .. } => state = fields.take("state")?,
            _ => new = fields.or_default("new")?,
        }
        if query.offset.is_some() {
            return Err("`offset` moves a touch, and means nothing in a check; use `region` or a relation".into());
        }
        Ok(Self::Seen { query: Box::new(query), color, share, state, new })
    }

    pub fn parts(&self) -> &[Check] {
        match self {
            Self::All { all: parts } | Self::Any { any: parts, .. } => parts,
            _ => &[],
        }
    }
}

fn lasting(fields: &mut Fields, key: &'static str) -> Result<Option<Span>, String> {
    match fields.take::<Span>(key)? {
        Some(span) if span.0.is_zero() => Err(format!("`{key}` must be longer than 0ms")),
        span => Ok(span),
    }
}

fn parts(fields: &mut Fields, key: &'static str) -> Result<Vec<Check>, String> {
    let parts: Vec<Check> = fields.need(key)?;
    if parts.is_empty() {
        return Err(format!("`{key}` holds no check"));
    }
    if parts.iter().any(|part| part.timeout.is_some() || part.within.is_some() || part.presence.disappears) {
        return Err(format!(
            "the checks in `{key}` are judged at one moment: put `timeout` and `within` beside `{key}`, \
             and `disappears` in a step of its own"
        ));
    }
    Ok(parts)
}

impl SignalTest {
    fn take(fields: &mut Fields) -> Result<Self, String> {
        let test = Self {
            equals: fields.take("equals")?,
            tolerance: fields.in_range("tolerance", 0.0, 1e12)?.unwrap_or_default(),
            min: fields.take("min")?,
            max: fields.take("max")?,
        };
        match (&test.equals, test.min, test.max) {
            (None, None, None) => Err(fields.lacks("a signal check", &["equals", "min", "max"])),
            (_, Some(min), Some(max)) if min > max => Err("`min` is above `max`".into()),
            _ => Ok(test),
        }
    }
}

impl Check {
    /// Whether it asks for something to happen after a stimulus, rather than for a state.
    pub fn is_about_change(&self) -> bool {
        let is_event = matches!(
            self.condition,
            Condition::Seen { new: true, .. } | Condition::Changed { .. } | Condition::Console { .. }
        );
        is_event
            || self.within.is_some()
            || self.presence.disappears
            || self.condition.parts().iter().any(Check::is_about_change)
    }
}

impl From<Condition> for Check {
    fn from(condition: Condition) -> Self {
        Self { condition, presence: Presence::default(), display: None, timeout: None, within: None, since: None }
    }
}

impl From<Query> for Check {
    fn from(query: Query) -> Self {
        Condition::seen(query).into()
    }
}

impl TryFrom<Value> for Check {
    type Error = String;

    fn try_from(value: Value) -> Result<Self, String> {
        let mut fields = Fields::new(value, "{ text = \"Home\" }")?;
        let check = Self {
            condition: Condition::take(&mut fields)?,
            presence: Presence {
                absent: fields.or_default("absent")?,
                disappears: fields.or_default("disappears")?,
                lasting: lasting(&mut fields, "for")?,
            },
            display: fields.take("display")?,
            timeout: fields.take("timeout")?,
            within: fields.take("within")?,
            since: fields.take("since")?,
        };
        fields.finish()?;
        let presence = check.presence;
        let can_be_absent = matches!(check.condition, Condition::Seen { new: false, .. });
        let mistake = if presence.absent && presence.disappears {
            "`absent` and `disappears` cannot go together; keep one"
        } else if presence.ends_absent() && !can_be_absent {
            "`absent` and `disappears` go with one text, image or colour; put them on the checks inside `all` or `any`"
        } else if presence.lasting.is_some() && !presence.ends_absent() {
            "`for` goes with `absent` or `disappears`"
        } else if check.since.is_some() && check.within.is_none() {
            "`since` goes with `within`"
        } else {
            return Ok(check);
        };
        Err(mistake.into())
    }
}

/// Where a `read` step takes a variable's value from.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(untagged, try_from = "Value")]
pub enum Source {
    Signal { signal: String },
    Console { console: Pattern },
    Screen(Box<Query>),
}

impl TryFrom<Value> for Source {
    type Error = String;

    fn try_from(value: Value) -> Result<Self, String> {
        let mut fields = Fields::new(value, "{ regex = 'PIN (\\d+)' }")?;
        let source = match fields.one_of(&["signal", "console", "regex"])? {
            Some("signal") => Self::Signal { signal: fields.words("signal")? },
            Some("console") => Self::Console { console: fields.need("console")? },
            _ => {
                let mut query = Query::take(&mut fields)?;
                match query.what {
                    What::Regex { .. } => {}
                    What::Area {} if query.is_narrowed() => {
                        query.what = What::Regex { regex: ".+".to_string().try_into()? }
                    }
                    _ => {
                        return Err(
                            fields.lacks("`read`", &["regex", "region", "right_of", "below", "signal", "console"])
                        );
                    }
                }
                Self::Screen(Box::new(query))
            }
        };
        fields.finish().map(|()| source)
    }
}

impl fmt::Display for Source {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Signal { signal } => write!(f, "signal {signal}"),
            Self::Console { console } => write!(f, "a console line like {console}"),
            Self::Screen(query) => query.fmt(f),
        }
    }
}

impl fmt::Display for SwitchState {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.serialize(f)
    }
}

impl fmt::Display for SignalTest {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let margin = if self.tolerance > 0.0 { format!(" ± {}", self.tolerance) } else { String::new() };
        let terms = [
            self.equals.as_ref().map(|value| format!("{value}{margin}")),
            self.min.map(|min| format!("at least {min}")),
            self.max.map(|max| format!("at most {max}")),
        ];
        f.write_str(&terms.into_iter().flatten().collect::<Vec<_>>().join(" and "))
    }
}

impl fmt::Display for Check {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let area = |region: &Option<Region>| region.as_ref().map_or("the screen".into(), Region::to_string);
        let list = |parts: &[Check]| parts.iter().map(Check::to_string).collect::<Vec<_>>().join("; ");
        match &self.condition {
            Condition::Seen { query, color, state, new, .. } => {
                let qualities: Vec<String> =
                    [color.map(String::from), state.map(|state| state.to_string())].into_iter().flatten().collect();
                let quality = if qualities.is_empty() { "shown".into() } else { qualities.join(" and ") };
                let verb = match (self.presence.absent, self.presence.disappears, new) {
                    (true, _, _) => "is not",
                    (_, true, _) => "stops being",
                    (_, _, true) => "is newly",
                    _ => "is",
                };
                write!(f, "{query} {verb} {quality}")?;
            }
            Condition::Changed { region, .. } => write!(f, "{} changes", area(region))?,
            Condition::Still { still, region, .. } => write!(f, "{} is still for {still}", area(region))?,
            Condition::Picture { picture } => write!(f, "the picture is {picture}")?,
            Condition::Signal { signal, test } => write!(f, "signal {signal} is {test}")?,
            Condition::Console { console } => write!(f, "the console prints {console}")?,
            Condition::All { all } => write!(f, "all of ({})", list(all))?,
            Condition::Any { any, at_least: None } => write!(f, "any of ({})", list(any))?,
            Condition::Any { any, at_least: Some(count) } => write!(f, "{count} of ({})", list(any))?,
        }
        self.presence.lasting.iter().try_for_each(|span| write!(f, " for {span}"))?;
        self.display.iter().try_for_each(|name| write!(f, " on {name}"))?;
        self.within.iter().try_for_each(|span| write!(f, " within {span}"))?;
        self.since.iter().try_for_each(|id| write!(f, " of step \"{id}\""))
    }
}
