//! What a step can do to the device.

use std::collections::BTreeMap;
use std::fmt;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_json::Value;
use vision::geometry::{MAX_SIDE, Point};

use super::fields::Fields;
use super::{AppName, BusAction, Chord, Locator, ParseError, PlanDuration, Scalar, is_default};

const MAX_REPEAT: f64 = 1000.0;
const MAX_TYPED_CHARACTERS: usize = 4096;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(try_from = "Value")]
#[schemars(!try_from, transform = crate::util::schema::one_table)]
pub struct Action {
    #[serde(flatten)]
    pub kind: ActionKind,
    /// How long to wait for the action's targets, or for its response.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub timeout: Option<PlanDuration>,
}

// Each variant's first field is the key that names it in a file.
#[derive(Clone, Debug, PartialEq, Serialize, JsonSchema)]
#[serde(untagged)]
pub enum ActionKind {
    Tap {
        tap: Locator,
        #[serde(skip_serializing_if = "is_default")]
        button: Button,
        #[serde(skip_serializing_if = "Option::is_none")]
        repeat: Option<u32>,
        #[serde(skip_serializing_if = "Option::is_none")]
        offset: Option<Point>,
    },
    LongPress {
        long_press: Locator,
        #[serde(skip_serializing_if = "Option::is_none")]
        duration: Option<PlanDuration>,
    },
    /// A flick: the finger leaves the screen while it moves.
    Swipe {
        swipe: Direction,
        #[serde(skip_serializing_if = "Option::is_none")]
        from: Option<Locator>,
        #[serde(skip_serializing_if = "Option::is_none")]
        distance: Option<u32>,
        #[serde(skip_serializing_if = "Option::is_none")]
        duration: Option<PlanDuration>,
    },
    Drag {
        drag: Locator,
        to: Locator,
        #[serde(skip_serializing_if = "Option::is_none")]
        duration: Option<PlanDuration>,
    },
    Pinch {
        pinch: Locator,
        /// Above 1 the fingers spread.
        scale: f64,
        #[serde(skip_serializing_if = "Option::is_none")]
        duration: Option<PlanDuration>,
    },
    /// Brings into view what lies in that direction.
    Scroll {
        scroll: Direction,
        #[serde(skip_serializing_if = "Option::is_none")]
        at: Option<Locator>,
        #[serde(skip_serializing_if = "Option::is_none")]
        distance: Option<u32>,
    },
    /// Scrolls the screen's list, either way, until the target shows.
    ScrollTo {
        scroll_to: Locator,
        #[serde(skip_serializing_if = "Option::is_none")]
        at: Option<Locator>,
    },
    /// Brings a widget to a state or a value, and does nothing if it is there.
    Adjust {
        adjust: Locator,
        /// "on", "off", a number, a percentage such as "80%", or the text of an option.
        #[serde(skip_serializing_if = "Option::is_none")]
        to: Option<Scalar>,
        #[serde(skip_serializing_if = "Option::is_none")]
        by: Option<Scalar>,
    },
    /// Moves the highlight there with the arrow keys.
    Focus {
        focus: Locator,
    },
    PointerMove {
        pointer_move: Locator,
    },
    PointerDown {
        pointer_down: Locator,
        #[serde(skip_serializing_if = "is_default")]
        button: Button,
    },
    PointerUp {
        pointer_up: bool,
    },
    Key {
        key: Chord,
        #[serde(skip_serializing_if = "Option::is_none")]
        repeat: Option<u32>,
    },
    KeyDown {
        key_down: Chord,
    },
    KeyUp {
        key_up: Chord,
    },
    Type {
        #[serde(rename = "type")]
        text: String,
        #[serde(skip_serializing_if = "Option::is_none")]
        into: Option<Locator>,
        #[serde(skip_serializing_if = "is_default")]
        clear: bool,
    },
    Set {
        set: BTreeMap<String, Scalar>,
    },
    Bus(BusAction),
    SendLine {
        send_line: String,
    },
    StartApp {
        start_app: AppName,
    },
    StopApp {
        stop_app: AppName,
    },
    Power {
        power: PowerChange,
        /// How long a cycle leaves the device off.
        #[serde(skip_serializing_if = "Option::is_none")]
        duration: Option<PlanDuration>,
    },
    Tool {
        tool: String,
        #[serde(skip_serializing_if = "is_default")]
        with: serde_json::Map<String, Value>,
        /// The variable that takes its output.
        #[serde(skip_serializing_if = "Option::is_none")]
        into: Option<String>,
    },
    /// Says what state the device is meant to be in. It does nothing to the device.
    Dut {
        dut: DutState,
    },
    Wait {
        wait: PlanDuration,
    },
    Screenshot {
        screenshot: String,
    },
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Button {
    #[default]
    Left,
    Middle,
    Right,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Direction {
    Up,
    Down,
    Left,
    Right,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum PowerChange {
    On,
    Off,
    Cycle,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum DutState {
    On,
    Off,
    Asleep,
}

impl Direction {
    pub fn times(self, distance: i32) -> Point {
        match self {
            Self::Up => Point::new(0, -distance),
            Self::Down => Point::new(0, distance),
            Self::Left => Point::new(-distance, 0),
            Self::Right => Point::new(distance, 0),
        }
    }

    pub fn is_vertical(self) -> bool {
        matches!(self, Self::Up | Self::Down)
    }
}

impl Action {
    pub const VERBS: [&str; 32] = [
        "tap",
        "long_press",
        "swipe",
        "drag",
        "pinch",
        "scroll",
        "scroll_to",
        "adjust",
        "focus",
        "pointer_move",
        "pointer_down",
        "pointer_up",
        "key",
        "key_down",
        "key_up",
        "type",
        "set",
        "ramp",
        "restbus",
        "fault",
        "send_frame",
        "replay",
        "diag",
        "tester_present",
        "send_line",
        "start_app",
        "stop_app",
        "power",
        "tool",
        "dut",
        "wait",
        "screenshot",
    ];

    pub fn tap(target: Locator) -> Self {
        ActionKind::Tap { tap: target, button: Button::Left, repeat: None, offset: None }.into()
    }

    /// Takes an action's keys from `fields`, and leaves the others.
    pub fn take(fields: &mut Fields) -> Result<Self, ParseError> {
        let verb = fields.one_of(&Self::VERBS)?.ok_or_else(|| fields.lacks("an action", &Self::VERBS))?;
        let kind = ActionKind::take(verb, fields)?;
        if matches!(kind, ActionKind::ScrollTo { .. } | ActionKind::Adjust { .. } | ActionKind::Focus { .. })
            && kind.targets().iter().any(|target| target.description().is_some())
        {
            return Err(ParseError::Invalid(format!("`{verb}` cannot `describe`; make it a goal")));
        }
        let waits = !kind.targets().is_empty() || matches!(kind, ActionKind::Bus(BusAction::Diag { .. }));
        let timeout = if !waits { None } else { fields.take("timeout")? };
        Ok(Self { kind, timeout })
    }
}

impl From<ActionKind> for Action {
    fn from(kind: ActionKind) -> Self {
        Self { kind, timeout: None }
    }
}

impl TryFrom<Value> for Action {
    type Error = ParseError;

    fn try_from(value: Value) -> Result<Self, ParseError> {
        let mut fields = Fields::new(value, "{ tap = \"Auto\" }")?;
        let action = Self::take(&mut fields)?;
        fields.finish().map(|()| action)
    }
}

impl ActionKind {
    fn take(verb: &'static str, fields: &mut Fields) -> Result<Self, ParseError> {
        if let Some(kind) = BusAction::take(verb, fields)? {
            return Ok(Self::Bus(kind));
        }
        let distance = |fields: &mut Fields| fields.whole("distance", f64::from(MAX_SIDE));
        Ok(match verb {
            "tap" => Self::Tap {
                tap: fields.need(verb)?,
                button: fields.or_default("button")?,
                repeat: fields.whole("repeat", MAX_REPEAT)?,
                offset: fields.take("offset")?,
            },
            "long_press" => Self::LongPress { long_press: fields.need(verb)?, duration: fields.take("duration")? },
            "swipe" => Self::Swipe {
                swipe: fields.need(verb)?,
                from: fields.take("from")?,
                distance: distance(fields)?,
                duration: fields.take("duration")?,
            },
            "drag" => {
                Self::Drag { drag: fields.need(verb)?, to: fields.need("to")?, duration: fields.take("duration")? }
            }
            "pinch" => Self::Pinch {
                pinch: fields.need(verb)?,
                scale: fields
                    .in_range("scale", 0.1, 10.0)?
                    .ok_or("`scale` is missing: 2 spreads the fingers, 0.5 closes them")?,
                duration: fields.take("duration")?,
            },
            "scroll" => {
                Self::Scroll { scroll: fields.need(verb)?, at: fields.take("at")?, distance: distance(fields)? }
            }
            "scroll_to" => Self::ScrollTo { scroll_to: fields.need(verb)?, at: fields.take("at")? },
            "adjust" => {
                fields.one_of(&["to", "by"])?.ok_or_else(|| fields.lacks("`adjust`", &["to", "by"]))?;
                Self::Adjust { adjust: fields.need(verb)?, to: fields.take("to")?, by: fields.take("by")? }
            }
            "focus" => Self::Focus { focus: fields.need(verb)? },
            "pointer_move" => Self::PointerMove { pointer_move: fields.need(verb)? },
            "pointer_down" => {
                Self::PointerDown { pointer_down: fields.need(verb)?, button: fields.or_default("button")? }
            }
            "pointer_up" if fields.need(verb)? => Self::PointerUp { pointer_up: true },
            "pointer_up" => return Err("`pointer_up` can only be true".into()),
            "key" => Self::Key { key: chord(fields, verb)?, repeat: fields.whole("repeat", MAX_REPEAT)? },
            "key_down" => Self::KeyDown { key_down: chord(fields, verb)? },
            "key_up" => Self::KeyUp { key_up: chord(fields, verb)? },
            "type" => {
                let text = fields.text(verb)?.unwrap_or_default();
                if text.chars().count() > MAX_TYPED_CHARACTERS {
                    return Err(ParseError::TextTooLong { limit: MAX_TYPED_CHARACTERS });
                }
                Self::Type { text, into: fields.take("into")?, clear: fields.or_default("clear")? }
            }
            "set" => match fields.need::<BTreeMap<String, Scalar>>(verb)? {
                set if set.is_empty() => return Err("`set` names no signal".into()),
                set => Self::Set { set },
            },
            "send_line" => Self::SendLine { send_line: fields.text(verb)?.unwrap_or_default() },
            "start_app" => Self::StartApp { start_app: fields.need(verb)? },
            "stop_app" => Self::StopApp { stop_app: fields.need(verb)? },
            "power" => match fields.need(verb)? {
                PowerChange::Cycle => Self::Power { power: PowerChange::Cycle, duration: fields.take("duration")? },
                power => Self::Power { power, duration: None },
            },
            "tool" => {
                Self::Tool { tool: fields.words(verb)?, with: fields.or_default("with")?, into: fields.variable()? }
            }
            "dut" => Self::Dut { dut: fields.need(verb)? },
            "wait" => Self::Wait { wait: fields.need(verb)? },
            _ => Self::Screenshot { screenshot: fields.words(verb)? },
        })
    }

    /// The places that must be found on the screen before this can be done.
    pub fn targets(&self) -> Vec<&Locator> {
        match self {
            Self::Tap { tap: target, .. }
            | Self::LongPress { long_press: target, .. }
            | Self::Pinch { pinch: target, .. }
            | Self::Adjust { adjust: target, .. }
            | Self::Focus { focus: target }
            | Self::PointerMove { pointer_move: target }
            | Self::PointerDown { pointer_down: target, .. } => vec![target],
            Self::Drag { drag, to, .. } => vec![drag, to],
            Self::Swipe { from: target, .. } | Self::Scroll { at: target, .. } | Self::Type { into: target, .. } => {
                target.iter().collect()
            }
            Self::ScrollTo { scroll_to, at } => std::iter::once(scroll_to).chain(at).collect(),
            _ => Vec::new(),
        }
    }

    /// The same action on another first target.
    pub fn on(mut self, target: Locator) -> Self {
        if let Self::Tap { tap: own, .. }
        | Self::LongPress { long_press: own, .. }
        | Self::Drag { drag: own, .. }
        | Self::PointerMove { pointer_move: own }
        | Self::Focus { focus: own } = &mut self
        {
            *own = target;
        }
        self
    }

    /// The app that it starts or stops.
    pub fn app(&self) -> Option<&AppName> {
        if let Self::StartApp { start_app: app } | Self::StopApp { stop_app: app } = self { Some(app) } else { None }
    }

    pub fn needs_input(&self) -> bool {
        self.is_stimulus()
            && self.app().is_none()
            && !matches!(
                self,
                Self::Set { .. } | Self::Bus(_) | Self::SendLine { .. } | Self::Power { .. } | Self::Tool { .. }
            )
    }

    pub fn is_stimulus(&self) -> bool {
        !matches!(self, Self::Dut { .. } | Self::Wait { .. } | Self::Screenshot { .. })
    }
}

fn chord(fields: &mut Fields, key: &'static str) -> Result<Chord, ParseError> {
    fields.text(key)?.unwrap_or_default().parse().map_err(|error: ParseError| error.under(key))
}

impl fmt::Display for Direction {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.serialize(f)
    }
}

impl fmt::Display for Action {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let place = |word: &str, locator: &Option<Locator>| {
            locator.as_ref().map_or(String::new(), |at| format!(" {word} {at}"))
        };
        let times = |repeat: &Option<u32>| repeat.map_or(String::new(), |count| format!(" {count} times"));
        match &self.kind {
            ActionKind::Tap { tap, button, repeat, offset } => {
                write!(f, "tap {tap}{}", times(repeat))?;
                offset.iter().try_for_each(|offset| write!(f, " offset by {offset}"))?;
                match button {
                    Button::Left => Ok(()),
                    Button::Middle => f.write_str(" with the middle button"),
                    Button::Right => f.write_str(" with the right button"),
                }
            }
            ActionKind::LongPress { long_press, .. } => write!(f, "long-press {long_press}"),
            ActionKind::Swipe { swipe, from, .. } => write!(f, "swipe {swipe}{}", place("from", from)),
            ActionKind::Drag { drag, to, .. } => write!(f, "drag {drag} to {to}"),
            ActionKind::Pinch { pinch, scale, .. } => write!(f, "pinch {pinch} by a factor of {scale}"),
            ActionKind::Scroll { scroll, at, .. } => write!(f, "scroll {scroll}{}", place("at", at)),
            ActionKind::ScrollTo { scroll_to, .. } => write!(f, "scroll to {scroll_to}"),
            ActionKind::Adjust { adjust, to, by } => {
                write!(f, "adjust {adjust}")?;
                to.iter().try_for_each(|value| write!(f, " to {value}"))?;
                by.iter().try_for_each(|amount| write!(f, " by {amount}"))
            }
            ActionKind::Focus { focus } => write!(f, "move the focus to {focus}"),
            ActionKind::PointerMove { pointer_move } => write!(f, "move the pointer to {pointer_move}"),
            ActionKind::PointerDown { pointer_down, .. } => write!(f, "press down on {pointer_down}"),
            ActionKind::PointerUp { .. } => f.write_str("lift the pointer"),
            ActionKind::Key { key, repeat } => write!(f, "press {key}{}", times(repeat)),
            ActionKind::KeyDown { key_down } => write!(f, "hold {key_down}"),
            ActionKind::KeyUp { key_up } => write!(f, "release {key_up}"),
            ActionKind::Type { text, into, clear } => {
                write!(f, "{}type \"{text}\"{}", if *clear { "clear and " } else { "" }, place("into", into))
            }
            ActionKind::Set { set } => write!(f, "set {}", super::bus::assignments(set, "=")),
            ActionKind::Bus(kind) => kind.fmt(f),
            ActionKind::SendLine { send_line } => write!(f, "send \"{send_line}\" to the console"),
            ActionKind::StartApp { start_app } => write!(f, "start the app {start_app}"),
            ActionKind::StopApp { stop_app } => write!(f, "stop the app {stop_app}"),
            ActionKind::Power { power, .. } => f.write_str("power ").and_then(|()| power.serialize(f)),
            ActionKind::Tool { tool, with, .. } if with.is_empty() => write!(f, "call {tool}"),
            ActionKind::Tool { tool, with, .. } => write!(f, "call {tool} with {}", Value::from(with.clone())),
            ActionKind::Dut { dut } => f.write_str("declare the device ").and_then(|()| dut.serialize(f)),
            ActionKind::Wait { wait } => write!(f, "wait {wait}"),
            ActionKind::Screenshot { screenshot } => write!(f, "take the screenshot \"{screenshot}\""),
        }
    }
}
