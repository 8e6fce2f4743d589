//! What a check asks of a widget's value.

use std::fmt;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::fields::Fields;
use super::{Color, Locator, ParseError, Query, Scalar};

/// The way in which a value has changed, where the amount does not matter.
pub const UP: &str = "up";
pub const DOWN: &str = "down";

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum SortOrder {
    Ascending,
    Descending,
}

/// The end of a slider from which its knob's place is measured, whichever way it fills.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Origin {
    Left,
    Bottom,
}

impl fmt::Display for Origin {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("from the ").and_then(|()| self.serialize(f))
    }
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, JsonSchema)]
pub struct ValueTest {
    /// The whole text that the widget holds.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub value: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub contains: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub number: Option<Scalar>,
    /// How far a slider, a bar or a gauge is along its way.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub percent: Option<Scalar>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub measured_from: Option<Origin>,
    /// Since before the last step that did something: a number, "up" or "down".
    #[serde(skip_serializing_if = "Option::is_none")]
    pub change: Option<Scalar>,
    #[serde(skip_serializing_if = "super::is_default")]
    pub tolerance: f64,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub min: Option<Scalar>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub max: Option<Scalar>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub more_than: Option<Scalar>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub less_than: Option<Scalar>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub unit: Option<String>,
    /// The colour of a dial's scale where its needle stands.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub zone: Option<Color>,
    /// The colour of a dial's needle.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub needle: Option<Color>,
    /// The first number on a dial.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub scale_from: Option<Scalar>,
    /// The last number on a dial.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub scale_to: Option<Scalar>,
    /// The number at which the red zone of a dial begins.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub red_from: Option<Scalar>,
    /// The number at which it ends.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub red_to: Option<Scalar>,
    /// How the cells of a table are sorted, in the column that has this label.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub order: Option<SortOrder>,
    /// Another widget, whose value is on the same scale.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub higher_than: Option<Locator>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub lower_than: Option<Locator>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub same_as: Option<Locator>,
}

impl ValueTest {
    /// A sentence's "empty" is about 0%, until it turns out to be said of a field.
    pub fn means_empty(&self) -> bool {
        self.percent == Some(Scalar::Number(0.0)) && (0.1..5.0).contains(&self.tolerance)
    }

    /// `None` if no key asks anything of the value.
    pub(super) fn take(fields: &mut Fields) -> Result<Option<Self>, ParseError> {
        let comparison = fields.one_of(&["change", "higher_than", "lower_than", "same_as"])?;
        fields.one_of(&[
            "value",
            "text",
            "contains",
            "number",
            "percent",
            "zone",
            "needle",
            if fields.has("scale_to") { "scale_to" } else { "scale_from" },
            if fields.has("red_to") { "red_to" } else { "red_from" },
            "order",
            comparison.unwrap_or("change"),
        ])?;
        let mut number = |key: &'static str| match fields.take::<Scalar>(key)? {
            Some(Scalar::Text(way)) if key == "change" && [UP, DOWN].contains(&way.as_str()) => {
                Ok(Some(Scalar::Text(way)))
            }
            Some(given) if given.number().is_none() && !given.is_pending() => {
                Err(ParseError::InvalidValue { key, cause: format!("\"{given}\" is not a number") })
            }
            given => Ok(given),
        };
        let test = Self {
            number: number("number")?,
            percent: number("percent")?,
            change: number("change")?,
            min: number("min")?,
            max: number("max")?,
            more_than: number("more_than")?,
            less_than: number("less_than")?,
            scale_from: number("scale_from")?,
            scale_to: number("scale_to")?,
            red_from: number("red_from")?,
            red_to: number("red_to")?,
            measured_from: fields.take("measured_from")?,
            needle: fields.take::<String>("needle")?.as_deref().map(super::check::color).transpose()?,
            value: fields.text("value")?.or(fields.text("text")?),
            contains: fields.has("contains").then(|| fields.words("contains")).transpose()?,
            tolerance: fields.in_range("tolerance", 0.0, 1e12)?.unwrap_or_default(),
            unit: fields.text("unit")?,
            order: fields.take("order")?,
            zone: fields.take::<String>("zone")?.as_deref().map(super::check::color).transpose()?,
            higher_than: fields.take("higher_than")?,
            lower_than: fields.take("lower_than")?,
            same_as: fields.take("same_as")?,
        };
        let bound = |bound: &Option<Scalar>| bound.as_ref().and_then(Scalar::number);
        let asks_nothing = test == Self { tolerance: test.tolerance, unit: test.unit.clone(), ..Self::default() };
        match (bound(&test.min), bound(&test.max)) {
            (Some(min), Some(max)) if min > max => Err("`min` is above `max`".into()),
            _ if test == Self::default() => Ok(None),
            _ if (comparison.is_some_and(|key| key != "change") || test.is_about_dial())
                && [&test.min, &test.max, &test.more_than, &test.less_than] != [&None; 4] =>
            {
                Err("a zone, a needle, a scale or a comparison does not go with a bound; write a check for each".into())
            }
            _ if test.measured_from.is_some() && test.percent.is_none() && test.change.is_none() => {
                Err("`measured_from` goes with `percent` or `change`".into())
            }
            _ if comparison.is_some_and(|key| key != "change") && test.other().is_none() => {
                Err("a value is compared with a label or a widget, and not with a point".into())
            }
            _ if asks_nothing => {
                Err("`tolerance` and `unit` go with `number`, `percent`, `change`, `min` or `max`".into())
            }
            _ => Ok(Some(test)),
        }
    }

    /// The widget that it is compared with. A plain text is that widget's label.
    pub fn other(&self) -> Option<Query> {
        let other = self.higher_than.as_ref().or(self.lower_than.as_ref()).or(self.same_as.as_ref())?;
        Some(other.query()?.as_widget_of(super::WidgetKind::Readout))
    }

    pub fn is_about_text(&self) -> bool {
        self.value.is_some() || self.contains.is_some()
    }

    /// Whether it asks how a dial looks, and not what it reads.
    pub fn is_about_dial(&self) -> bool {
        self.zone.is_some()
            || self.needle.is_some()
            || [&self.scale_from, &self.scale_to, &self.red_from, &self.red_to] != [&None; 4]
    }

    pub fn is_in_percent(&self) -> bool {
        self.percent.is_some() || self.unit.as_deref() == Some("%")
    }
}

impl fmt::Display for ValueTest {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(order) = self.order {
            return f.write_str("sorted ").and_then(|()| order.serialize(f));
        }
        let unit = if self.is_in_percent() { Some("%") } else { self.unit.as_deref() };
        let unit = unit.map_or(String::new(), |unit| format!(" {unit}"));
        let margin = if self.tolerance > 0.0 { format!(" ± {}", self.tolerance) } else { String::new() };
        let bound = |words: &str, bound: &Option<Scalar>| bound.as_ref().map(|bound| format!("{words} {bound}{unit}"));
        let change = self.change.as_ref().map(|change| match change.number() {
            Some(0.0) => "unchanged".into(),
            None if !change.is_pending() => format!("gone {change}"),
            _ => format!("changed by {change}{margin}{unit}"),
        });
        let terms = [
            self.value
                .as_ref()
                .map(|text| if text.is_empty() { "empty".into() } else { format!("showing \"{text}\"") }),
            self.contains.as_ref().map(|words| format!("showing a text with \"{words}\"")),
            self.number.as_ref().or(self.percent.as_ref()).map(|number| format!("{number}{margin}{unit}")),
            change,
            bound("at least", &self.min),
            bound("above", &self.more_than),
            bound("at most", &self.max),
            bound("below", &self.less_than),
            self.zone.map(|color| format!("in the {color} zone")),
            self.needle.map(|color| format!("shown by a {color} needle")),
            self.scale_from.as_ref().map(|first| format!("on a scale from {first}")),
            self.scale_to.as_ref().map(|last| format!("on a scale up to {last}")),
            self.red_from.as_ref().map(|first| format!("on a scale that is red from {first}")),
            self.red_to.as_ref().map(|last| format!("on a scale that is red up to {last}")),
            self.higher_than.as_ref().map(|other| format!("higher than {other}")),
            self.lower_than.as_ref().map(|other| format!("lower than {other}")),
            self.same_as.as_ref().map(|other| format!("the same as {other}")),
        ];
        f.write_str(&terms.into_iter().flatten().collect::<Vec<_>>().join(" and "))?;
        self.measured_from.iter().try_for_each(|origin| write!(f, ", measured {origin}"))
    }
}
