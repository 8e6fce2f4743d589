//! How a step names a widget, and its states.

use std::borrow::Cow;
use std::fmt;

use schemars::{JsonSchema, Schema, SchemaGenerator};
use serde::ser::SerializeMap;
use serde::{Deserialize, Serialize};
use serde_json::json;

use super::fields::Fields;
use super::{Color, ParseError, SwitchState};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum WidgetKind {
    Checkbox,
    Radio,
    Switch,
    Lamp,
    Button,
    Tab,
    Item,
    Dropdown,
    Field,
    Spinbox,
    Slider,
    Progress,
    Gauge,
    Icon,
    Dialog,
    List,
    Group,
    /// A title, or the selected tab.
    Page,
    /// Whatever has that label, or else an icon with that meaning.
    Control,
    /// The value that belongs to a label, in whatever widget or none.
    Readout,
    /// A message that has these words, whatever small ones stand between them.
    Notice,
    /// A word or a number on a small patch of colour.
    Badge,
    /// One of the rows or cards that its label, such as "pumps", stands for.
    Record,
    /// The note that stands for a list with no entries. Its label, such as "messages", says what that would hold.
    EmptyList,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum WidgetState {
    On,
    Off,
    Selected,
    Unselected,
    /// Of a check box that stands for several that differ.
    Mixed,
    Enabled,
    Disabled,
    Focused,
    /// Greyed out, or not the chosen one of several.
    Inactive,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Orientation {
    Horizontal,
    Vertical,
}

/// Among the widgets that fit a name.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Position {
    Top,
    Bottom,
    Left,
    Right,
    Centre,
    /// Of bars, the fullest.
    Largest,
    Smallest,
    #[serde(rename = "top left")]
    TopLeft,
    #[serde(rename = "top right")]
    TopRight,
    #[serde(rename = "bottom left")]
    BottomLeft,
    #[serde(rename = "bottom right")]
    BottomRight,
}

impl Position {
    /// The two sides that meet there.
    pub fn corner(self) -> Option<[Self; 2]> {
        match self {
            Self::TopLeft => Some([Self::Top, Self::Left]),
            Self::TopRight => Some([Self::Top, Self::Right]),
            Self::BottomLeft => Some([Self::Bottom, Self::Left]),
            Self::BottomRight => Some([Self::Bottom, Self::Right]),
            _ => None,
        }
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct WidgetName {
    pub kind: WidgetKind,
    /// Empty for any of its kind.
    pub label: String,
    /// The label may be a description in other words than the screen's, so not finding it says nothing.
    pub loose: bool,
    pub orientation: Option<Orientation>,
    pub position: Option<Position>,
    /// Only one in this state is meant.
    pub only: Option<WidgetState>,
    /// Only one in this colour is meant.
    pub colored: Option<Color>,
}

impl WidgetKind {
    pub const KEYS: [&str; 24] = [
        "checkbox",
        "radio",
        "switch",
        "lamp",
        "button",
        "tab",
        "item",
        "dropdown",
        "field",
        "spinbox",
        "slider",
        "progress",
        "gauge",
        "icon",
        "dialog",
        "list",
        "group",
        "page",
        "control",
        "readout",
        "notice",
        "badge",
        "record",
        "empty_list",
    ];

    pub fn of_key(key: &str) -> Option<Self> {
        serde_json::from_value(key.into()).ok()
    }

    pub fn has_value(self) -> bool {
        use WidgetKind::{Dropdown, Field, Gauge, Progress, Readout, Slider, Spinbox};
        matches!(self, Dropdown | Field | Spinbox | Slider | Progress | Gauge | Readout)
    }

    pub fn is_container(self) -> bool {
        matches!(self, Self::Dialog | Self::List | Self::Group)
    }
}

impl WidgetState {
    /// `None` where no one state is the other.
    pub fn opposite(self) -> Option<Self> {
        Some(match self {
            Self::On => Self::Off,
            Self::Off => Self::On,
            Self::Selected => Self::Unselected,
            Self::Unselected => Self::Selected,
            Self::Enabled => Self::Disabled,
            Self::Disabled => Self::Enabled,
            Self::Mixed | Self::Focused | Self::Inactive => return None,
        })
    }

    /// On and selected are one state under two names.
    pub fn is_on(self) -> Option<bool> {
        match self {
            Self::On | Self::Selected => Some(true),
            Self::Off | Self::Unselected => Some(false),
            _ => None,
        }
    }
}

impl From<SwitchState> for WidgetState {
    fn from(state: SwitchState) -> Self {
        if state == SwitchState::On { Self::On } else { Self::Off }
    }
}

impl WidgetName {
    pub fn new(kind: WidgetKind, label: &str) -> Self {
        Self { kind, label: label.into(), loose: false, orientation: None, position: None, only: None, colored: None }
    }

    /// Whether it is a read-out that is named by the number which it shows.
    pub fn is_number(&self) -> bool {
        self.kind == WidgetKind::Readout
            && self.label.ends_with(|c: char| c.is_ascii_digit())
            && self.label.replace(',', ".").parse::<f64>().is_ok()
    }

    /// `None` if no key names a kind of widget.
    pub(super) fn take(fields: &mut Fields) -> Result<Option<Self>, ParseError> {
        let Some((key, kind)) = fields.one_of(&WidgetKind::KEYS)?.and_then(|key| Some((key, WidgetKind::of_key(key)?)))
        else {
            return Ok(None);
        };
        Ok(Some(Self {
            kind,
            label: fields.text(key)?.unwrap_or_default().trim().into(),
            loose: fields.or_default("loose")?,
            orientation: fields.take("orientation")?,
            position: fields.take("position")?,
            only: fields.take("only")?,
            colored: fields.take::<String>("colored")?.as_deref().map(super::check::color).transpose()?,
        }))
    }
}

impl Serialize for WidgetName {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut table = serializer.serialize_map(None)?;
        table.serialize_entry(&self.kind.to_string(), &self.label)?;
        self.loose.then(|| table.serialize_entry("loose", &true)).transpose()?;
        self.orientation.map(|orientation| table.serialize_entry("orientation", &orientation)).transpose()?;
        self.position.map(|position| table.serialize_entry("position", &position)).transpose()?;
        self.only.map(|state| table.serialize_entry("only", &state)).transpose()?;
        self.colored.map(|color| table.serialize_entry("colored", &color)).transpose()?;
        table.end()
    }
}

impl JsonSchema for WidgetName {
    fn schema_name() -> Cow<'static, str> {
        "WidgetName".into()
    }

    fn inline_schema() -> bool {
        true
    }

    fn json_schema(generator: &mut SchemaGenerator) -> Schema {
        let label = json!({ "type": "string", "description": "Its label, or \"\" for any of its kind." });
        let kinds = WidgetKind::KEYS.iter().filter(|key| **key != "switch");
        let mut keys: serde_json::Map<_, _> = kinds.map(|key| (key.to_string(), label.clone())).collect();
        keys.insert("loose".into(), json!({ "type": "boolean", "description": "The label may be a description." }));
        keys.insert("orientation".into(), generator.subschema_for::<Orientation>().into());
        keys.insert("position".into(), generator.subschema_for::<Position>().into());
        keys.insert("only".into(), generator.subschema_for::<WidgetState>().into());
        keys.insert("colored".into(), generator.subschema_for::<Color>().into());
        schemars::json_schema!({ "type": "object", "properties": keys })
    }
}

impl fmt::Display for WidgetKind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.serialize(f)
    }
}

impl fmt::Display for WidgetState {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.serialize(f)
    }
}

impl fmt::Display for WidgetName {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("the ")?;
        self.position.iter().try_for_each(|side| side.serialize(&mut *f).and_then(|()| f.write_str(" ")))?;
        self.only.iter().try_for_each(|state| write!(f, "{state} "))?;
        self.colored.iter().try_for_each(|color| write!(f, "{color} "))?;
        self.orientation.iter().try_for_each(|way| way.serialize(&mut *f).and_then(|()| f.write_str(" ")))?;
        match (self.kind, self.label.as_str()) {
            (WidgetKind::Readout, "") => f.write_str("value"),
            (WidgetKind::Readout, number) if self.is_number() => write!(f, "value {number}"),
            (WidgetKind::Readout, label) => write!(f, "value of \"{label}\""),
            (WidgetKind::EmptyList, "") => f.write_str("note that the list is empty"),
            (WidgetKind::EmptyList, label) => write!(f, "note that the list of \"{label}\" is empty"),
            (WidgetKind::Record, label) => write!(f, "row or card of \"{label}\""),
            (kind, "") => kind.fmt(f),
            (kind, label) => write!(f, "{kind} \"{label}\""),
        }
    }
}
