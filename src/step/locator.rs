//! How a step names a place on the screen.

use std::collections::BTreeMap;
use std::fmt;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_json::Value;
use vision::geometry::{Point, Rect};

use super::fields::Fields;
use super::{ParseError, Pattern, Scalar, WidgetKind, WidgetName};

/// A text, a point [x, y], a rectangle [x, y, width, height], or a table that says what to look for and where.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(untagged, try_from = "Value")]
#[schemars(!try_from, extend("type" = ["object", "string", "number", "array"]), transform = crate::util::schema::one_table)]
pub enum Locator {
    Point(Point),
    Query(Box<Query>),
}

/// Something to look for, and where.
#[derive(Clone, Debug, PartialEq, Serialize, JsonSchema)]
#[schemars(inline)]
pub struct Query {
    #[serde(flatten)]
    pub selector: Selector,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub region: Option<Region>,
    #[serde(flatten)]
    pub relations: BTreeMap<Relation, Locator>,
    /// Which of several matches, from 0; negative counts from the last.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub index: Option<i32>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub offset: Option<Point>,
}

#[derive(Clone, Debug, PartialEq, Serialize, JsonSchema)]
#[serde(untagged)]
pub enum Selector {
    Text {
        text: String,
    },
    Contains {
        contains: String,
    },
    Regex {
        regex: Pattern,
    },
    Number {
        number: Scalar,
        #[serde(skip_serializing_if = "super::is_default")]
        tolerance: f64,
        #[serde(skip_serializing_if = "Option::is_none")]
        unit: Option<String>,
    },
    /// The screen's title, as opposed to a button with the same words.
    Heading {
        heading: String,
    },
    /// The switch in the row of a label.
    Switch {
        switch: String,
    },
    Widget(WidgetName),
    /// A file, or a name from the bench file's `[images]`.
    Image {
        image: String,
        #[serde(skip_serializing_if = "Option::is_none")]
        similarity: Option<f64>,
        /// Parts of the reference picture that do not count.
        #[serde(skip_serializing_if = "Vec::is_empty")]
        mask: Vec<Rect>,
    },
    /// A lit lamp with the shape of that picture, in whatever colour.
    Telltale {
        telltale: String,
    },
    /// What a model is to find. Only an action's target can be this.
    Describe {
        describe: String,
    },
    /// The query's region itself.
    Area {},
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Relation {
    Above,
    Below,
    LeftOf,
    RightOf,
    Inside,
    Near,
}

impl Relation {
    const KEYS: [(&str, Relation); 6] = [
        ("above", Self::Above),
        ("below", Self::Below),
        ("left_of", Self::LeftOf),
        ("right_of", Self::RightOf),
        ("inside", Self::Inside),
        ("near", Self::Near),
    ];

    pub fn of_key(key: &str) -> Option<Self> {
        Self::KEYS.iter().find(|known| known.0 == key).map(|known| known.1)
    }
}

/// A rectangle, or a name from the bench file's `[regions]`.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(untagged, try_from = "Value")]
#[schemars(!try_from)]
pub enum Region {
    Rect(Rect),
    Named(String),
}

impl TryFrom<Value> for Region {
    type Error = ParseError;

    fn try_from(value: Value) -> Result<Self, ParseError> {
        match value {
            Value::String(name) => Ok(Self::Named(name)),
            Value::Array(ref numbers) if numbers.len() == 4 => {
                serde_json::from_value(value).map(Self::Rect).map_err(ParseError::from)
            }
            other => Err(ParseError::NotARegion { found: other.to_string() }),
        }
    }
}

impl Selector {
    const KEYS: [&str; 7] = ["text", "contains", "regex", "number", "heading", "image", "telltale"];

    /// The keys that say what to look for.
    pub fn keys() -> Vec<&'static str> {
        [&Self::KEYS[..], &WidgetKind::KEYS].concat()
    }

    pub fn widget(&self) -> Option<&WidgetName> {
        if let Self::Widget(name) = self { Some(name) } else { None }
    }

    /// The title that it asks for.
    pub fn heading(&self) -> Option<&str> {
        match self {
            Self::Heading { heading: title }
            | Self::Widget(WidgetName { kind: WidgetKind::Page, label: title, .. }) => Some(title),
            _ => None,
        }
    }

    /// The reference picture that it names, and the parts of that which do not count.
    pub fn reference(&self) -> Option<(&str, &[Rect])> {
        match self {
            Self::Image { image, mask, .. } => Some((image, mask)),
            Self::Telltale { telltale } => Some((telltale, &[])),
            _ => None,
        }
    }

    fn take(fields: &mut Fields) -> Result<Option<Self>, ParseError> {
        if fields.has("describe") {
            return Ok(Some(Self::Describe { describe: fields.words("describe")? }));
        }
        if let Some(name) = WidgetName::take(fields)? {
            return Ok(Some(name.into()));
        }
        Ok(Some(match fields.one_of(&Self::KEYS)? {
            None => return Ok(None),
            Some("text") => Self::Text { text: fields.words("text")? },
            Some("contains") => Self::Contains { contains: fields.words("contains")? },
            Some("regex") => Self::Regex { regex: fields.need("regex")? },
            Some("heading") => Self::Heading { heading: fields.words("heading")? },
            Some("telltale") => Self::Telltale { telltale: fields.words("telltale")? },
            Some("number") => {
                let number: Scalar = fields.need("number")?;
                if number.number().is_none() && !number.is_pending() {
                    return Err(ParseError::NotANumber { number: number.to_string() });
                }
                let tolerance = fields.in_range("tolerance", 0.0, 1e12)?.unwrap_or_default();
                Self::Number { number, tolerance, unit: fields.text("unit")? }
            }
            Some(_) => Self::Image {
                image: fields.words("image")?,
                similarity: fields.in_range("similarity", 0.5, 1.0)?,
                mask: fields.or_default("mask")?,
            },
        }))
    }
}

impl From<WidgetName> for Selector {
    fn from(name: WidgetName) -> Self {
        let is_plain_switch = !name.label.is_empty() && name == WidgetName::new(WidgetKind::Switch, &name.label);
        if is_plain_switch { Self::Switch { switch: name.label } } else { Self::Widget(name) }
    }
}

impl Query {
    pub fn widget(kind: WidgetKind, label: &str) -> Self {
        Self::new(WidgetName::new(kind, label).into())
    }

    /// The same place, with a plain text taken for the label of a widget.
    pub fn as_widget(&self) -> Self {
        self.as_widget_of(WidgetKind::Control)
    }

    pub fn as_widget_of(&self, kind: WidgetKind) -> Self {
        match &self.selector {
            Selector::Text { text } => Self { selector: WidgetName::new(kind, text).into(), ..self.clone() },
            _ => self.clone(),
        }
    }

    pub fn new(selector: Selector) -> Self {
        Self { selector, region: None, relations: BTreeMap::new(), index: None, offset: None }
    }

    pub fn text(text: &str) -> Self {
        Self::new(Selector::Text { text: text.into() })
    }

    pub fn contains(words: &str) -> Self {
        Self::new(Selector::Contains { contains: words.into() })
    }

    pub fn is_narrowed(&self) -> bool {
        self.region.is_some() || !self.relations.is_empty()
    }

    /// Takes a query's keys from `fields`. With no key that says what to look for, it is an `Area`.
    pub(super) fn take(fields: &mut Fields) -> Result<Self, ParseError> {
        let mut query = Self::new(Selector::take(fields)?.unwrap_or(Selector::Area {}));
        query.region = fields.take("region")?;
        for (key, relation) in Relation::KEYS {
            query.relations.extend(fields.take(key)?.map(|other: Locator| (relation, other)));
        }
        let is_described = matches!(query.selector, Selector::Describe { .. })
            || query.relations.values().any(|other| other.description().is_some());
        if is_described && !query.relations.is_empty() {
            return Err("`describe` does not go with a relation; say it all in the description".into());
        }
        query.index = fields.take("index")?;
        query.offset = fields.take("offset")?;
        Ok(query)
    }

    pub(super) fn is_bare_region(&self) -> bool {
        self.selector == Selector::Area {} && self.region.is_some() && self.relations.is_empty() && self.index.is_none()
    }

    /// This query and all that its relations name.
    pub fn walk<'a>(&'a self, visit: &mut impl FnMut(&'a Query)) {
        visit(self);
        self.relations.values().filter_map(Locator::query).for_each(|other| other.walk(visit));
    }
}

impl Locator {
    pub fn query(&self) -> Option<&Query> {
        match self {
            Self::Point(_) => None,
            Self::Query(query) => Some(query),
        }
    }

    pub fn description(&self) -> Option<&str> {
        if let Selector::Describe { describe } = &self.query()?.selector { Some(describe) } else { None }
    }

    pub fn region(region: Region) -> Self {
        Query { region: Some(region), ..Query::new(Selector::Area {}) }.into()
    }
}

impl From<Query> for Locator {
    fn from(query: Query) -> Self {
        Self::Query(Box::new(query))
    }
}

impl TryFrom<Value> for Locator {
    type Error = ParseError;

    fn try_from(value: Value) -> Result<Self, ParseError> {
        match value {
            Value::String(text) if text.trim().is_empty() => Err("the text to look for is empty".into()),
            Value::String(text) => Ok(Query::text(&text).into()),
            Value::Number(number) => Ok(Query::text(&number.to_string()).into()),
            Value::Array(ref numbers) if numbers.len() == 2 => {
                serde_json::from_value(value).map(Self::Point).map_err(ParseError::from)
            }
            Value::Array(_) => Region::try_from(value)
                .map(Self::region)
                .map_err(|error| ParseError::NotAPointOrRect { cause: error.to_string() }),
            table => {
                let mut fields = Fields::new(table, "{ text = \"Auto\" }, a text or a point")?;
                let query = Query::take(&mut fields)?;
                if query.selector == (Selector::Area {}) && !query.is_bare_region() {
                    return Err(fields.lacks("a locator", &Selector::keys()));
                }
                fields.finish()?;
                Ok(query.into())
            }
        }
    }
}

impl fmt::Display for Selector {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Text { text } => write!(f, "\"{text}\""),
            Self::Contains { contains } => write!(f, "a text with \"{contains}\""),
            Self::Regex { regex } => write!(f, "a text like {regex}"),
            Self::Number { number, tolerance, unit } => {
                write!(f, "the number {number}")?;
                if *tolerance > 0.0 {
                    write!(f, " ± {tolerance}")?;
                }
                unit.iter().try_for_each(|unit| write!(f, " {unit}"))
            }
            Self::Heading { heading } => write!(f, "the heading \"{heading}\""),
            Self::Switch { switch } => write!(f, "the switch of \"{switch}\""),
            Self::Widget(name) => name.fmt(f),
            // The folder is left out, so that a description is the same on every bench.
            Self::Image { image, .. } => write!(f, "the image {}", image.rsplit('/').next().unwrap_or(image)),
            Self::Telltale { telltale } => {
                write!(f, "the telltale {}", telltale.rsplit('/').next().unwrap_or(telltale))
            }
            Self::Describe { describe } => f.write_str(describe),
            Self::Area {} => f.write_str("the area"),
        }
    }
}

impl fmt::Display for Region {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Rect(rect) => rect.fmt(f),
            Self::Named(name) => write!(f, "region \"{name}\""),
        }
    }
}

impl fmt::Display for Query {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match (&self.selector, &self.region) {
            (Selector::Area {}, Some(region)) => region.fmt(f)?,
            (selector, Some(region)) => write!(f, "{selector} in {region}")?,
            (selector, None) => selector.fmt(f)?,
        }
        for (key, relation) in Relation::KEYS {
            if let Some(other) = self.relations.get(&relation) {
                write!(f, " {} {other}", key.replace('_', " "))?;
            }
        }
        self.index.iter().try_for_each(|index| write!(f, " (index {index})"))?;
        self.offset.iter().try_for_each(|offset| write!(f, " offset by {offset}"))
    }
}

impl fmt::Display for Locator {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Point(point) => point.fmt(f),
            Self::Query(query) => query.fmt(f),
        }
    }
}
