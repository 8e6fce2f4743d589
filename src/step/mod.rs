//! The vocabulary that plans, planners and trajectories share.

mod action;
mod app;
mod bus;
mod check;
mod error;
pub mod fields;
mod key;
mod locator;
mod parse_error;
mod source;
pub mod template;
mod timed;
mod tool;
mod truth;
mod value;
pub mod value_test;
mod widget;

pub use action::{Action, ActionKind, Button, Direction, DutState, PowerChange};
pub use app::AppName;
pub use bus::{BusAction, BusFault, BytePattern, Injection, Reading, Request, Running};
pub use check::{Check, Condition, Presence, Seen, SignalTest};
pub use error::{ReasonCode, StepError, Verdict};
pub use key::{Chord, Key};
pub use locator::{Locator, Query, Region, Relation, Selector};
pub use parse_error::ParseError;
pub use source::Source;
pub use timed::{Area, Blink, Watch};
pub use tool::{PROGRAM_TOOLS, Tool};
pub use truth::{Polarity, Truth};
pub use value::{Pattern, PlanDuration, Scalar};
pub use value_test::ValueTest;
pub use vision::color::Color;
pub use vision::switch::SwitchState;
pub use widget::{Orientation, Position, WidgetKind, WidgetName, WidgetState};

fn is_default<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}

#[cfg(test)]
mod tests;
