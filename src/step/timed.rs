//! The checks whose subject is how something goes over time.

use std::fmt;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::fields::Fields;
use super::{ParseError, PlanDuration, Region};

/// A check's turning true and false at a steady rate.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(try_from = "Value")]
#[schemars(!try_from, extend("type" = ["object", "number"]), transform = crate::util::schema::one_table)]
pub struct Blink {
    pub hz: f64,
    pub tolerance: f64,
    /// The part of a period in which it is true.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub duty: Option<f64>,
    pub duty_tolerance: f64,
}

impl TryFrom<Value> for Blink {
    type Error = ParseError;

    fn try_from(value: Value) -> Result<Self, ParseError> {
        let table = if value.is_number() { serde_json::json!({ "hz": value }) } else { value };
        let mut fields = Fields::new(table, "{ hz = 1.5, duty = 0.5 }, or a rate in Hz")?;
        let hz = fields.in_range("hz", 0.01, 100.0)?.ok_or_else(|| fields.lacks("`blinks`", &["hz"]))?;
        let blink = Self {
            hz,
            tolerance: fields.in_range("tolerance", 0.0, hz * 0.9)?.unwrap_or((hz * 100.0).round() / 1000.0),
            duty: fields.in_range("duty", 0.01, 0.99)?,
            duty_tolerance: fields.in_range("duty_tolerance", 0.0, 0.5)?.unwrap_or(0.15),
        };
        fields.finish().map(|()| blink)
    }
}

/// A check that watches for a span of time, and so has no one moment at which it holds.
#[derive(Clone, Debug, PartialEq, Serialize, JsonSchema)]
#[serde(untagged)]
#[schemars(inline)]
pub enum Watch {
    NoFreeze {
        no_freeze: PlanDuration,
        /// For which the picture may stand.
        longest: PlanDuration,
        #[serde(flatten)]
        area: Area,
    },
    NoFlicker {
        no_flicker: PlanDuration,
        #[serde(flatten)]
        area: Area,
    },
    Cycle {
        message: String,
        cycle: PlanDuration,
        /// Of the mean.
        #[serde(skip_serializing_if = "Option::is_none")]
        tolerance: Option<PlanDuration>,
        /// Between any two frames.
        #[serde(skip_serializing_if = "Option::is_none")]
        longest: Option<PlanDuration>,
    },
}

/// The screen or a region of it, less some masks.
#[derive(Clone, Debug, Default, PartialEq, Serialize, JsonSchema)]
pub struct Area {
    #[serde(skip_serializing_if = "Option::is_none")]
    pub region: Option<Region>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub mask: Vec<Region>,
}

impl Area {
    pub(super) fn take(fields: &mut Fields) -> Result<Self, ParseError> {
        Ok(Self { region: fields.take("region")?, mask: fields.or_default("mask")? })
    }
}

impl fmt::Display for Area {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.region {
            Some(region) => region.fmt(f),
            None => f.write_str("the screen"),
        }
    }
}

impl fmt::Display for Blink {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} ± {} Hz", self.hz, self.tolerance)?;
        self.duty.iter().try_for_each(|duty| write!(f, " and a duty of {duty} ± {}", self.duty_tolerance))
    }
}

impl fmt::Display for Watch {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::NoFreeze { no_freeze, longest, area } => {
                write!(f, "{area} never stands longer than {longest} in {no_freeze}")
            }
            Self::NoFlicker { no_flicker, area } => write!(f, "{area} does not flicker in {no_flicker}"),
            Self::Cycle { message, cycle, .. } => write!(f, "{message} comes every {cycle}"),
        }
    }
}
