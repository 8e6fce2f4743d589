//! The screen as a model gets it, and the way back from its places to locators.

use std::hash::{Hash, Hasher};
use std::sync::Arc;

use serde_json::{Value, json};
use vision::frame::Frame;
use vision::geometry::Point;
use vision::layout::{self, Element};
use vision::switch;
use vision::widget::{Kind, Widget, Widgets};

use crate::config::is_image_path;
use crate::engine::{Anchor, Bench, RedactedFrame, locator_of, popups, redact};
use crate::planner::provider::{CoordinateError, CoordinateMap, Model, Part};
use crate::step::{Action, Check, Locator, ParseError, Query, Selector, StepError, template};

const MAX_ELEMENTS: usize = 200;
const MAX_CHECKS: usize = 12;

/// Why what a model wrote cannot be used. The model is told, and may try again.
#[derive(Debug, thiserror::Error)]
pub(super) enum InvalidCall {
    #[error(transparent)]
    Step(#[from] ParseError),
    #[error(transparent)]
    Json(#[from] serde_json::Error),
    #[error(transparent)]
    Coordinates(#[from] CoordinateError),
    #[error("give `x` and `y` in place of `describe`")]
    Description,
    #[error("a check can name no secret, variable, display or other step")]
    Reference,
    #[error("give a list of at most {MAX_CHECKS} checks")]
    CheckList,
    #[error("no file can be named")]
    File,
    #[error("write a point as {{x, y}} and a box as {{left, top, right, bottom}}")]
    BareNumbers,
    #[error("there is no element {0}")]
    NoElement(Value),
    #[error("there is nothing at that place")]
    EmptyPlace,
    #[error("{0}")]
    Unfit(String),
}

pub(super) struct Scene {
    pub seen: RedactedFrame,
    pub coordinates: CoordinateMap,
    widgets: Arc<Widgets>,
}

/// Each place without a label of its own, by the description that stands for it.
type DescribedPlaces = Vec<(String, Anchor)>;

impl Scene {
    pub fn take(bench: &mut Bench, model: &Model) -> Result<Self, StepError> {
        popups::dismiss(bench, &[])?;
        // The first answer to a tap is often only its highlight.
        bench.await_reaction()?;
        let frame = bench.look()?;
        Self::of(bench, model, &frame)
    }

    pub fn of(bench: &mut Bench, model: &Model, frame: &Frame) -> Result<Self, StepError> {
        let seen = redact::for_model(bench, frame)?;
        let widgets = if frame.has_signal() { bench.finder.widgets(&seen.frame)? } else { Arc::default() };
        Ok(Self { coordinates: CoordinateMap::new(&model.config, frame.bounds()), seen, widgets })
    }

    pub fn parts(&self, model: &Model, title: &str) -> Result<Vec<Part>, StepError> {
        let RedactedFrame { frame, elements, .. } = &self.seen;
        let heading = layout::heading(elements, frame.bounds());
        let line = |(element, number): (&Element, usize)| {
            let state = element
                .is_label()
                .then(|| switch::beside(frame, element, elements))
                .flatten()
                .map(|(_, state)| format!(", its switch is {state}"));
            let role = if heading == Some(element) { ", the heading" } else { "" };
            format!(
                "\n{number}: {} {}{role}{}",
                Value::from(element.text.as_str()),
                self.coordinates.describe(element.rect.centre()),
                state.unwrap_or_default()
            )
        };
        let lines: String = elements.iter().zip(1..).take(MAX_ELEMENTS).map(line).collect();
        let lines = if frame.has_signal() { &lines } else { " none, since the device gives no picture" };
        // A plain button says no more than its element does.
        let is_telling = |widget: &&Widget| {
            widget.kind != Kind::Button || widget.is_on == Some(true) || widget.is_enabled == Some(false)
        };
        let line = |widget: &Widget| format!("\n- {widget} {}", self.coordinates.describe(widget.rect.centre()));
        let widgets: String = self.widgets.listed().filter(is_telling).take(MAX_ELEMENTS).map(line).collect();
        let widgets = if widgets.is_empty() { widgets } else { format!("\nIts widgets:{widgets}") };
        let text =
            Part::Text(format!("{title}, where {}. Its elements:{lines}{widgets}", self.coordinates.convention()));
        let picture = model.config.has_vision().then(|| self.coordinates.show(&frame.picture())).transpose()?;
        Ok([text].into_iter().chain(picture).collect())
    }

    /// The same for a screen that shows the same.
    pub fn fingerprint(&self) -> u64 {
        let mut hasher = std::hash::DefaultHasher::new();
        self.seen
            .elements
            .iter()
            .filter(|element| !element.text.contains(':'))
            .for_each(|element| (&element.text, element.rect.y / 16).hash(&mut hasher));
        image::imageops::thumbnail(&self.seen.frame.picture(), 12, 8)
            .iter()
            .for_each(|value| (value / 32).hash(&mut hasher));
        hasher.finish()
    }

    /// Without the texts that were covered.
    pub fn discreet(&self, text: &str) -> String {
        self.seen
            .hidden
            .iter()
            .fold(text.into(), |text: String, hidden| text.replace(&format!("\"{hidden}\""), "(hidden)"))
    }

    /// A step as a model writes it, with an anchor for each of its targets.
    pub fn action(&self, bench: &mut Bench, mut step: Value) -> Result<(Action, Vec<Anchor>), InvalidCall> {
        let mut places = DescribedPlaces::new();
        self.translate(bench, "", &mut step, &mut places)?;
        let action = Action::try_from(step)?;
        let anchor = |description: &str| {
            places
                .iter()
                .find(|place| place.0 == description)
                .map(|place| place.1.clone())
                .ok_or(InvalidCall::Description)
        };
        let anchors = action
            .kind
            .targets()
            .iter()
            .map(|target| target.description().map_or(Ok(Anchor::default()), anchor))
            .collect::<Result<_, _>>()?;
        Ok((action, anchors))
    }

    pub fn check(&self, bench: &mut Bench, mut check: Value) -> Result<Check, InvalidCall> {
        self.translate(bench, "", &mut check, &mut DescribedPlaces::new())?;
        let check = Check::try_from(check)?;
        match (template::placeholders_in(&check).first(), check.display.is_some() || check.since.is_some()) {
            (None, false) => Ok(Check { timeout: None, ..check }),
            _ => Err(InvalidCall::Reference),
        }
    }

    pub fn checks(&self, bench: &mut Bench, list: &Value) -> Result<Vec<Check>, InvalidCall> {
        match list {
            Value::Null => Ok(Vec::new()),
            Value::Array(items) if items.len() <= MAX_CHECKS => {
                items.iter().map(|check| self.check(bench, check.clone())).collect()
            }
            _ => Err(InvalidCall::CheckList),
        }
    }

    fn translate(
        &self,
        bench: &mut Bench,
        key: &str,
        value: &mut Value,
        places: &mut DescribedPlaces,
    ) -> Result<(), InvalidCall> {
        match value {
            _ if ["with", "set", "ramp"].contains(&key) => {}
            Value::String(name) if key == "replay" || ["image", "telltale"].contains(&key) && is_image_path(name) => {
                return Err(InvalidCall::File);
            }
            Value::Array(items) if items.iter().any(Value::is_number) => {
                return Err(InvalidCall::BareNumbers);
            }
            Value::Array(items) => items.iter_mut().try_for_each(|item| self.translate(bench, key, item, places))?,
            Value::Object(table) if table.contains_key("left") => {
                *value = json!(self.coordinates.rect(serde_json::from_value(value.take())?)?);
            }
            Value::Object(table) if table.contains_key("element") || table.contains_key("x") => {
                *value = self.place(bench, value, places)?
            }
            Value::Object(table) => {
                table.shift_remove("about");
                table.iter_mut().try_for_each(|(key, item)| self.translate(bench, key, item, places))?;
                table.shift_remove("area").map(|area| table.insert("region".into(), area));
            }
            _ => {}
        }
        Ok(())
    }

    /// No route holds a bare point, which a replay would tap whatever is there.
    fn place(&self, bench: &mut Bench, given: &Value, places: &mut DescribedPlaces) -> Result<Value, InvalidCall> {
        let RedactedFrame { frame, elements, .. } = &self.seen;
        let point: Point = match given.get("element") {
            Some(number) => {
                let element = number.as_u64().and_then(|number| elements.get((number as usize).checked_sub(1)?));
                element.ok_or_else(|| InvalidCall::NoElement(number.clone()))?.rect.centre()
            }
            None => self.coordinates.point(serde_json::from_value(given.clone())?)?,
        };
        let under = elements.iter().find(|element| element.rect.grown(6, 6).contains(point));
        let by_text =
            under.filter(|element| element.is_label()).and_then(|label| bench.name_of(frame, label, elements));
        // Where on a slider or a dial the finger goes matters, and its locator would not say.
        let is_touched = |widget: &&Widget| {
            widget.name().is_some()
                && widget.handle.is_none()
                && !widget.kind.is_container()
                && widget.rect.grown(2, 2).contains(point)
        };
        let screen = bench.screen();
        let widget = self.widgets.listed().filter(is_touched).min_by_key(|widget| widget.rect.area());
        let by_widget = widget
            .and_then(|widget| locator_of(&mut bench.finder, frame, screen, widget))
            .filter(|query| query.index.is_none());
        let is_counted = by_text.as_ref().and_then(Locator::query).is_none_or(|query| query.index.is_some());
        if let Some(locator) = by_widget.filter(|_| is_counted).map(Locator::from).or(by_text) {
            return Ok(json!(locator));
        }
        let anchor = Anchor::of_spot(frame, point, elements).ok_or(InvalidCall::EmptyPlace)?;
        let about = given["about"].as_str().or(under.map(|element| element.text.as_str())).unwrap_or("the control");
        let describe = format!("{} at {point}", about.replace('$', "").chars().take(80).collect::<String>());
        places.push((describe.clone(), anchor));
        Ok(json!(Query::new(Selector::Describe { describe })))
    }
}
