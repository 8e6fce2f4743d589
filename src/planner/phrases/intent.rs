//! The things that a goal asks for.

use std::fmt;

use crate::step::{Action, ActionKind, Check, PowerChange, Query, Scalar, SwitchState};

/// Something to touch.
#[derive(Clone, Debug, PartialEq)]
pub struct Target {
    pub query: Query,
    /// The same as a widget, for where its words are not on the screen once, but an icon or a kind tells.
    pub widget: Query,
    /// Without a last word that may only say what it is, as in `the OutBack curve`.
    pub short: Option<Query>,
    /// Its label or its image's name.
    pub words: String,
    /// Quoted or capitalised: surely a name, and not a description.
    pub is_name: bool,
    /// It only leads to the next, as `Settings` does in `Settings > Display`.
    pub is_waypoint: bool,
    /// It ends a path that has no verb, and so need not open a page: `Alarms > Acknowledge all`.
    pub may_be_button: bool,
    /// It was called a list or a menu, and so may be a drop-down.
    pub is_list: bool,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Intent {
    /// "Look at the home screen": there is nothing to do.
    Observe,
    Open(Target),
    Reveal(Target),
    /// An action on a target that may have to be scrolled to.
    Touch(Target, Action),
    /// Ticks it if it is a check box, and else taps it. It may be an option of that drop-down.
    Choose(Target, Option<Box<Query>>),
    /// An `adjust` or a `focus`, and the check that it has worked.
    Adjust(Target, Action, Box<Check>),
    /// The first action if the target is on the screen, and else the second, such as a press of the key of that name.
    TapOrElse(Target, Box<[Action; 2]>),
    /// By the screen's arrow, or else by the key.
    Back,
    /// Taps the dialog's button of that kind in the vocabulary's `[answer]`.
    Answer(String),
    Do(Action),
    /// A scroll, to be done until nothing new comes into view.
    ScrollToEnd(Action),
    Switch(Target, SwitchState),
    Type {
        text: String,
        into: Option<Target>,
        /// The field shows dots in its place, or may refuse it.
        may_not_show: bool,
    },
    /// `shown` is the check for "and verify display".
    Set {
        signal: String,
        value: Scalar,
        shown: Option<Check>,
    },
    Power(PowerChange),
    Verify(Check),
}

impl Intent {
    /// Whether it does more than look.
    pub(super) fn acts(&self) -> bool {
        !matches!(self, Self::Verify(_) | Self::Observe)
    }
}

impl fmt::Display for Intent {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Observe => f.write_str("do nothing"),
            Self::Open(target) => write!(f, "open {}", target.query),
            Self::Reveal(target) => write!(f, "scroll to {}", target.query),
            Self::Touch(_, action) | Self::Do(action) | Self::Adjust(_, action, _) => action.fmt(f),
            Self::ScrollToEnd(scroll) => write!(f, "{scroll} to the end"),
            Self::Choose(target, _) => write!(f, "choose {}", target.query),
            Self::TapOrElse(_, actions) => write!(f, "{}, or if there is none {}", actions[0], actions[1]),
            Self::Back => f.write_str("go back"),
            Self::Answer(answer) => write!(f, "{answer} the dialog"),
            Self::Switch(target, state) => write!(f, "turn {} {state}", target.query),
            Self::Type { text, into: None, .. } => write!(f, "type \"{text}\""),
            Self::Type { text, into: Some(field), .. } => write!(f, "type \"{text}\" into {}", field.query),
            Self::Set { signal, value, shown: None } => write!(f, "set {signal} = {value}"),
            Self::Set { signal, value, shown: Some(check) } => {
                write!(f, "set {signal} = {value} and check that {check}")
            }
            Self::Power(power) => Action::from(ActionKind::Power { power: *power, duration: None }).fmt(f),
            Self::Verify(check) => write!(f, "check that {check}"),
        }
    }
}
