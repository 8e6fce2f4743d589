//! Carries out steps on the opened devices, and reaches their verdicts.
//!
//! A [`Session`] takes each step. An [`action`] passes the [`Guard`](guard::Guard) and becomes a stimulus on the
//! [`Timeline`]. A [`check`] looks at a window of that timeline, and asks the [`Finder`] what each frame shows.

pub mod action;
mod bench;
pub mod calibrate;
pub mod check;
mod client_session;
mod clip;
mod devices;
mod finder;
mod guard;
mod monitor;
mod navigation_log;
mod observation;
pub mod popups;
pub mod redact;
mod session;
mod signal_trace;
#[cfg(test)]
mod tests;
mod timeline;

pub use action::{Anchor, Located};
pub use bench::{Bench, take_lock};
pub use client_session::{Call, ClientSession};
pub use devices::Devices;
pub use finder::offers::{OfferedStep, Pointed, WidgetOffer, locator_of, name_of, offered_steps, offers};
pub use finder::{Finder, Match, MatchMode};
pub use guard::{DRASTIC_LABELS, Permit};
pub use monitor::{DeviceState, Monitor, Question};
pub use navigation_log::Move;
pub use observation::{Measurement, NullObserver, Observation, ObservationKind, Observer, Phase, View};
pub use redact::RedactedFrame;
pub use session::{Planner, Session};
pub use signal_trace::{SignalTrace, TraceKind, signal_traces};
pub use timeline::{Stimulus, Timeline};

use crate::step::{ReasonCode, StepError};

/// For a step that names what the bench does not have.
fn invalid(why: impl std::fmt::Display) -> StepError {
    ReasonCode::InvalidStep.because(why)
}
