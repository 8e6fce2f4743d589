//! What a step can expect of the device.

use std::fmt;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_json::Value;
use vision::color::{ColorError, NAMES};

use super::fields::Fields;
use super::{
    Area, Blink, Color, ParseError, Pattern, PlanDuration, Query, Scalar, Selector, SwitchState, ValueTest, Watch,
    WidgetKind, WidgetState, is_default,
};
use crate::util::suggest;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(try_from = "Value")]
#[schemars(!try_from, transform = crate::util::schema::one_table)]
pub struct Check {
    #[serde(flatten)]
    pub condition: Condition,
    #[serde(flatten)]
    pub presence: Presence,
    /// In any one frame since the stimulus, however briefly.
    #[serde(skip_serializing_if = "is_default")]
    pub once: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub blinks: Option<Blink>,
    /// Of the value that it measures, in results.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub name: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub display: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub timeout: Option<PlanDuration>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub within: Option<PlanDuration>,
    /// The `id` of the step that `within` or `once` counts from.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub since: Option<String>,
}

#[derive(Clone, Debug, PartialEq, Serialize, JsonSchema)]
#[serde(untagged)]
pub enum Condition {
    Seen(Box<Seen>),
    /// The picture differs from the one before the last stimulus.
    Changed {
        changed: bool,
        #[serde(flatten)]
        area: Area,
    },
    Still {
        still: PlanDuration,
        #[serde(flatten)]
        area: Area,
    },
    Watch(Watch),
    /// The device has sent it since the last stimulus.
    Message {
        message: String,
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
        /// The name of the console; by default any.
        #[serde(skip_serializing_if = "Option::is_none")]
        source: Option<String>,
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

/// Something on the screen, and what it must be like.
#[derive(Clone, Debug, PartialEq, Serialize, JsonSchema)]
#[schemars(inline)]
pub struct Seen {
    #[serde(flatten)]
    pub query: Query,
    /// The colour of what is found, or of a bare region.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub color: Option<Color>,
    /// The least part of the pixels of a region, or of a match's box, that must have the colour.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub share: Option<f64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub state: Option<WidgetState>,
    #[serde(flatten)]
    pub value: Option<ValueTest>,
    /// Exactly so many must match.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub count: Option<u32>,
    /// Only a match that was not there before the last stimulus counts.
    #[serde(skip_serializing_if = "is_default")]
    pub new: bool,
}

impl Seen {
    pub fn of(query: Query) -> Self {
        Self { query, color: None, share: None, state: None, value: None, count: None, new: false }
    }

    pub fn in_state(query: Query, state: WidgetState) -> Self {
        Self { state: Some(state), ..Self::of(query) }
    }

    /// Whether it asks for no more than that something is there.
    pub fn is_plain(&self) -> bool {
        self.color.is_none() && self.state.is_none() && self.value.is_none() && self.count.is_none()
    }

    fn is_about_change(&self) -> bool {
        self.new || self.value.as_ref().is_some_and(|test| test.change.is_some())
    }

    fn take(fields: &mut Fields) -> Result<Self, ParseError> {
        let mut seen = Self::of(Query::take(fields)?);
        seen.color = fields.take::<String>("color")?.as_deref().map(color).transpose()?;
        if seen.color.is_some() {
            seen.share = fields.in_range("share", 0.001, 1.0)?;
        }
        match seen.query.selector {
            Selector::Area {} if seen.query.is_bare_region() => {}
            Selector::Area {} => {
                return Err("`color` needs a `region`, or a `text` or `image` that has the colour".into());
            }
            Selector::Describe { .. } => {
                return Err("a check cannot `describe`; write { verify = \"...\" } for a model's judgement".into());
            }
            Selector::Switch { .. } => seen.state = fields.take("state")?,
            Selector::Widget(_) => {
                (seen.state, seen.value) = (fields.take("state")?, ValueTest::take(fields)?);
                (seen.count, seen.new) = (fields.take("count")?, fields.or_default("new")?);
            }
            // A text that has a state is a widget's label.
            Selector::Text { .. } if fields.has("state") => {
                (seen.query, seen.state) = (seen.query.as_widget(), fields.take("state")?);
            }
            _ => (seen.count, seen.new) = (fields.take("count")?, fields.or_default("new")?),
        }
        match (seen.query.offset, seen.count) {
            (Some(_), _) => {
                Err("`offset` moves a touch, and means nothing in a check; use `region` or a relation".into())
            }
            (_, Some(0)) if seen.state.is_none() => Err("for a `count` of none, write absent = true".into()),
            (_, Some(_)) if seen.query.index.is_some() => {
                Err("`count` and `index` cannot go together; keep one".into())
            }
            _ => Ok(seen),
        }
    }
}

impl From<Seen> for Check {
    fn from(seen: Seen) -> Self {
        Condition::Seen(Box::new(seen)).into()
    }
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, JsonSchema)]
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

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, JsonSchema)]
pub struct Presence {
    #[serde(skip_serializing_if = "is_default")]
    pub absent: bool,
    #[serde(skip_serializing_if = "is_default")]
    pub disappears: bool,
    /// How long it must stay away, hold, or be watched.
    #[serde(rename = "for", skip_serializing_if = "Option::is_none")]
    pub lasting: Option<PlanDuration>,
}

impl Presence {
    pub fn ends_absent(self) -> bool {
        self.absent || self.disappears
    }
}

impl Condition {
    const KEYS: [&str; 10] =
        ["no_freeze", "no_flicker", "message", "picture", "signal", "console", "changed", "still", "all", "any"];

    fn take(fields: &mut Fields) -> Result<Self, ParseError> {
        // Beside a widget's key, `number` and `contains` are about its value.
        if WidgetKind::KEYS.iter().any(|key| fields.has(key)) {
            return Ok(Self::Seen(Box::new(Seen::take(fields)?)));
        }
        let keys = [&Selector::keys()[..], &Self::KEYS].concat();
        Ok(match fields.one_of(&keys)? {
            Some("signal") => Self::Signal { signal: fields.words("signal")?, test: SignalTest::take(fields)? },
            Some("console") => Self::Console { console: fields.need("console")?, source: fields.take("source")? },
            Some("picture") => Self::Picture { picture: fields.need("picture")? },
            Some("changed") if fields.need("changed")? => Self::Changed { changed: true, area: Area::take(fields)? },
            Some("changed") => return Err("`changed` can only be true; for no change use still = \"1s\"".into()),
            Some(key @ "still") => {
                Self::Still { still: lasting(fields, key)?.unwrap_or_default(), area: Area::take(fields)? }
            }
            Some(key @ "no_flicker") => Self::Watch(Watch::NoFlicker {
                no_flicker: lasting(fields, key)?.unwrap_or_default(),
                area: Area::take(fields)?,
            }),
            Some(key @ "no_freeze") => {
                let no_freeze = lasting(fields, key)?.unwrap_or_default();
                let longest = lasting(fields, "longest")?.filter(|longest| longest.0 < no_freeze.0);
                let longest = longest.ok_or("`no_freeze` needs a shorter `longest`: how long the picture may stand")?;
                Self::Watch(Watch::NoFreeze { no_freeze, longest, area: Area::take(fields)? })
            }
            Some("message") => match (fields.words("message")?, lasting(fields, "cycle")?) {
                (message, None) => Self::Message { message },
                (message, Some(cycle)) => Self::Watch(Watch::Cycle {
                    message,
                    cycle,
                    tolerance: fields.take("tolerance")?,
                    longest: lasting(fields, "longest")?,
                }),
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
            _ => Self::Seen(Box::new(Seen::take(fields)?)),
        })
    }

    pub fn seen(&self) -> Option<&Seen> {
        if let Self::Seen(seen) = self { Some(seen) } else { None }
    }

    pub fn parts(&self) -> &[Check] {
        match self {
            Self::All { all: parts } | Self::Any { any: parts, .. } => parts,
            _ => &[],
        }
    }
}

pub(super) fn color(name: &str) -> Result<Color, ParseError> {
    name.parse().map_err(|error| match error {
        ColorError::UnknownName(_) => {
            ParseError::from(suggest::unknown("colour", name, NAMES.map(|(name, _)| name))).under("color")
        }
        ColorError::BadDigits(_) => ParseError::InvalidValue { key: "color", cause: error.to_string() },
    })
}

fn lasting(fields: &mut Fields, key: &'static str) -> Result<Option<PlanDuration>, ParseError> {
    match fields.take::<PlanDuration>(key)? {
        Some(duration) if duration.0.is_zero() => Err(ParseError::ZeroDuration { key }),
        duration => Ok(duration),
    }
}

fn parts(fields: &mut Fields, key: &'static str) -> Result<Vec<Check>, ParseError> {
    let parts: Vec<Check> = fields.need(key)?;
    if parts.is_empty() {
        return Err(ParseError::NoParts { key });
    }
    if parts.iter().any(|part| !part.is_momentary() || part.timeout.is_some()) {
        return Err(ParseError::PartOverTime { key });
    }
    Ok(parts)
}

impl SignalTest {
    fn take(fields: &mut Fields) -> Result<Self, ParseError> {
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
    /// Whether it can be judged by a look at one moment, and at most a span from there.
    pub fn is_momentary(&self) -> bool {
        let is_held = self.presence.lasting.is_some() && !self.presence.absent;
        !(self.within.is_some()
            || self.presence.disappears
            || self.once
            || self.blinks.is_some()
            || is_held
            || matches!(self.condition, Condition::Watch(_)))
    }

    /// Checks that must all hold, with those about one moment joined, so that their order cannot matter.
    pub fn conjunction(checks: Vec<Self>) -> Vec<Self> {
        let is_plain = |check: &Self| check.is_momentary() && check.timeout.is_none() && check.name.is_none();
        if checks.iter().filter(|check| is_plain(check)).count() < 2 {
            return checks;
        }
        let (all, timed) = checks.into_iter().partition(is_plain);
        [vec![Condition::All { all }.into()], timed].concat()
    }

    /// The checks in it that have no parts.
    pub fn leaves(&self) -> Vec<&Self> {
        match self.condition.parts() {
            [] => vec![self],
            parts => parts.iter().flat_map(Self::leaves).collect(),
        }
    }

    /// What it looks for on the screen.
    pub fn query(&self) -> Option<&Query> {
        self.condition.seen().map(|seen| &seen.query)
    }

    /// Its condition alone.
    pub fn bare(&self) -> Self {
        Self { display: self.display.clone(), ..self.condition.clone().into() }
    }

    /// Whether it asks for no more than a state, however long that must last.
    pub fn is_state(&self) -> bool {
        !Self { presence: Presence { lasting: None, ..self.presence }, ..self.clone() }.is_about_change()
    }

    /// Whether it asks for something to happen after a stimulus, rather than for a state.
    pub fn is_about_change(&self) -> bool {
        let is_event = self.condition.seen().is_some_and(Seen::is_about_change)
            || matches!(self.condition, Condition::Changed { .. } | Condition::Console { .. });
        is_event || !self.is_momentary() || self.condition.parts().iter().any(Check::is_about_change)
    }
}

impl From<Condition> for Check {
    fn from(condition: Condition) -> Self {
        Self {
            condition,
            presence: Presence::default(),
            once: false,
            blinks: None,
            name: None,
            display: None,
            timeout: None,
            within: None,
            since: None,
        }
    }
}

impl From<Query> for Check {
    fn from(query: Query) -> Self {
        Seen::of(query).into()
    }
}

impl TryFrom<Value> for Check {
    type Error = ParseError;

    fn try_from(value: Value) -> Result<Self, ParseError> {
        let mut fields = Fields::new(value, "{ text = \"Home\" }")?;
        let check = Self {
            condition: Condition::take(&mut fields)?,
            presence: Presence {
                absent: fields.or_default("absent")?,
                disappears: fields.or_default("disappears")?,
                lasting: lasting(&mut fields, "for")?,
            },
            once: fields.or_default("once")?,
            blinks: fields.take("blinks")?,
            name: fields.take("name")?,
            display: fields.take("display")?,
            timeout: fields.take("timeout")?,
            within: fields.take("within")?,
            since: fields.take("since")?,
        };
        fields.finish()?;
        let presence = check.presence;
        let can_be_absent = check.condition.seen().is_some_and(|seen| !seen.is_about_change() && seen.count.is_none())
            || matches!(check.condition, Condition::Message { .. } | Condition::Signal { .. });
        let spans_itself = matches!(check.condition, Condition::Watch(_) | Condition::Still { .. });
        let is_cycle = matches!(check.condition, Condition::Watch(Watch::Cycle { .. }));
        let modifiers = [presence.ends_absent(), check.once, check.blinks.is_some(), spans_itself];
        let broken_rule = if presence.absent && presence.disappears {
            "`absent` and `disappears` cannot go together; keep one"
        } else if presence.ends_absent() && !can_be_absent {
            "`absent` and `disappears` go with one text, image, colour, signal or message; put them on the checks inside `all` or `any`"
        } else if modifiers.iter().filter(|is_given| **is_given).count() > 1 {
            "`absent`, `disappears`, `once`, `blinks` and a check with its own span cannot go together; keep one"
        } else if presence.lasting.is_some()
            && (check.once || spans_itself && !is_cycle || matches!(check.condition, Condition::Console { .. }))
        {
            "`for` does not go with this check"
        } else if check.within.is_some() && (check.blinks.is_some() || matches!(check.condition, Condition::Watch(_))) {
            "`within` does not go with this check; time its beginning in a step before it"
        } else if check.since.is_some() && check.within.is_none() && !check.once {
            "`since` goes with `within` or `once`"
        } else {
            return Ok(check);
        };
        Err(broken_rule.into())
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
        let list = |parts: &[Check]| parts.iter().map(Check::to_string).collect::<Vec<_>>().join("; ");
        match &self.condition {
            Condition::Seen(seen) => {
                let Seen { query, color, state, value, count, new, .. } = &**seen;
                let qualities = [
                    color.map(String::from),
                    state.map(|state| state.to_string()),
                    value.as_ref().map(ValueTest::to_string),
                ];
                let qualities: Vec<String> = qualities.into_iter().flatten().collect();
                let quality = if qualities.is_empty() { "shown".into() } else { qualities.join(" and ") };
                let verb = match (self.presence.absent, self.presence.disappears, new) {
                    (true, _, _) => "is not",
                    (_, true, _) => "stops being",
                    (_, _, true) => "is newly",
                    _ => "is",
                };
                write!(f, "{query} {verb} {quality}")?;
                count.iter().try_for_each(|count| write!(f, " in {count} places"))?;
            }
            Condition::Changed { area, .. } => write!(f, "{area} changes")?,
            Condition::Still { still, area } => write!(f, "{area} is still for {still}")?,
            Condition::Watch(watch) => watch.fmt(f)?,
            Condition::Message { message } if self.presence.ends_absent() => write!(f, "{message} stays away")?,
            Condition::Message { message } => write!(f, "{message} comes")?,
            Condition::Picture { picture } => write!(f, "the picture is {picture}")?,
            Condition::Signal { signal, test } if self.presence.ends_absent() => {
                write!(f, "signal {signal} is not {test}")?
            }
            Condition::Signal { signal, test } => write!(f, "signal {signal} is {test}")?,
            Condition::Console { console, source: None } => write!(f, "the console prints {console}")?,
            Condition::Console { console, source: Some(name) } => write!(f, "the console {name} prints {console}")?,
            Condition::All { all } => write!(f, "all of ({})", list(all))?,
            Condition::Any { any, at_least: None } => write!(f, "any of ({})", list(any))?,
            Condition::Any { any, at_least: Some(count) } => write!(f, "{count} of ({})", list(any))?,
        }
        self.blinks.iter().try_for_each(|blink| write!(f, " by turns, at {blink}"))?;
        self.once.then(|| f.write_str(" at least once")).transpose()?;
        self.presence.lasting.iter().try_for_each(|duration| write!(f, " for {duration}"))?;
        self.display.iter().try_for_each(|name| write!(f, " on {name}"))?;
        self.within.iter().try_for_each(|duration| write!(f, " within {duration}"))?;
        self.since.iter().try_for_each(|id| write!(f, " of step \"{id}\""))
    }
}
