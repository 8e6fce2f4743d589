//! The vocabulary that plans, planners and trajectories share.

mod action;
mod check;
mod color;
mod fault;
pub mod fields;
mod key;
mod locator;
pub mod template;
mod value;

pub use action::{Action, Button, Deed, Direction, DutState, PowerChange};
pub use check::{Check, Condition, Presence, SignalTest, Source, SwitchState};
pub use color::{Color, Hue};
pub use fault::{Code, Fault, Verdict};
pub use key::{Chord, Key};
pub use locator::{Locator, Query, Region, Relation, What};
pub use value::{Pattern, Scalar, Span};

fn is_default<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}

#[cfg(test)]
mod tests;
