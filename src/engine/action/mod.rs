//! Carrying out actions. Each passes the guard, and each that reaches the device becomes a stimulus.

mod adjust;
mod anchor;
mod app;
mod can;
mod diagnose;
mod dropdown;
mod focus;
mod input;
mod knob;
mod locate;
mod power;
mod scroll;
mod signal;
mod tester_present;
mod tool;

use std::sync::Arc;
use std::time::Duration;

pub use anchor::Anchor;
pub(super) use diagnose::read_response;
pub use locate::{Located, is_shown, show_repair};
pub(super) use locate::{locate, report_missing};
pub(super) use power::restore_power;
pub use signal::would_change;
pub use tool::{find_tool, set_client_tools, tool_names, tool_output, tool_specs};
use vision::geometry::Point;

use super::{Bench, ObservationKind, Stimulus, View, check, invalid, popups};
use crate::config::BenchConfig;
use crate::device::tool::Toolbox;
use crate::step::{Action, ActionKind, Locator, ReasonCode, StepError};
use crate::util::clock::{Timestamp, millis};

/// What actions leave for later ones.
pub(super) struct ActionState {
    toolbox: Toolbox,
    tool_output: String,
    tester_present: tester_present::TesterPresent,
    /// Whether a service passes questions on.
    pub is_served: bool,
    pub is_dismissing: bool,
    /// Where the pointer was before it was parked.
    parked_from: Option<Point>,
    /// The moment before the test switched the power off, until it is on again.
    pub power_cut: Option<Stimulus>,
}

impl ActionState {
    pub fn new(config: Arc<BenchConfig>) -> Self {
        let toolbox = Toolbox::new(config);
        Self {
            toolbox,
            tool_output: String::new(),
            tester_present: Default::default(),
            is_served: false,
            is_dismissing: false,
            parked_from: None,
            power_cut: None,
        }
    }
}

pub fn perform(bench: &mut Bench, action: &Action) -> Result<Vec<Located>, StepError> {
    perform_anchored(bench, action, &[])
}

/// `anchors` says how the action's targets looked before. Returns where they are now.
pub fn perform_anchored(bench: &mut Bench, action: &Action, anchors: &[Anchor]) -> Result<Vec<Located>, StepError> {
    bench.timeline.ensure_running()?;
    let action = &bench.filled(action)?;
    if action.kind.is_stimulus() && action.kind.app().is_none() {
        // A touch takes its own picture, once its target is found.
        bench.timeline.refresh_snapshots(action.kind.needs_input().then_some(bench.screen));
    }
    match &action.kind {
        ActionKind::Set { set } => {
            // The answer may be timed, and must not come behind a pop-up.
            popups::dismiss(bench, &[])?;
            signal::set(bench, action, set)?;
        }
        ActionKind::SendLine { send_line } => send_to_console(bench, action, send_line)?,
        ActionKind::StartApp { start_app: name } | ActionKind::StopApp { stop_app: name } => {
            app::perform(bench, action, name)?
        }
        ActionKind::Power { power, duration } => power::switch(bench, action, *power, *duration)?,
        ActionKind::Bus(kind) => can::perform(bench, action, kind)?,
        ActionKind::Tool { tool, with, into } => tool::call(bench, action, tool, with, into.as_deref())?,
        ActionKind::Dut { dut } => power::declare(bench, *dut),
        ActionKind::Wait { wait: duration } => wait(bench, duration.0)?,
        ActionKind::Screenshot { screenshot } => {
            let frame = bench.look()?;
            bench.emit(ObservationKind::Screenshot, screenshot, None, Some(View::new(frame, Vec::new())));
        }
        ActionKind::ScrollTo { scroll_to, at } => scroll_into_view(bench, action, scroll_to, at.as_ref())?,
        ActionKind::Adjust { adjust, to, by } => adjust::adjust(bench, action, adjust, to.as_ref(), by.as_ref())?,
        ActionKind::Focus { focus } => focus::focus(bench, action, focus)?,
        _ => return input::perform(bench, action, anchors),
    }
    Ok(Vec::new())
}

/// Lifts every finger and key, and returns the signals to their defaults.
pub fn make_safe(bench: &mut Bench) -> Result<(), StepError> {
    bench.actions.tester_present.stop_all();
    bench.timeline.recordings().doip.iter().for_each(|entity| entity.close());
    let (released, stimulus) = (bench.devices.release_all(), bench.timeline.moment(Timestamp::now()));
    if signal::reset(bench)? {
        bench.add_stimulus(stimulus.completed_at(Timestamp::now()));
    }
    if !bench.config.screens.is_empty() {
        // The next test must not see this one's values or its last page. It reports a lost display itself.
        let _ = bench.uninterrupted(|bench| bench.timeline.settle(bench.screen));
    }
    released
}

/// `send` returns the instant that the stimulus counts from.
fn stimulate(
    bench: &mut Bench,
    action: &Action,
    send: impl FnOnce(&mut Bench) -> Result<Timestamp, StepError>,
) -> Result<(), StepError> {
    let stimulus = bench.timeline.moment(Timestamp::now());
    let completed = send(bench)?.max(stimulus.began);
    bench.add_stimulus(stimulus.completed_at(completed));
    bench.emit(ObservationKind::Did, action, None, None);
    Ok(())
}

/// Checks that are still open are kept up with meanwhile, before the history drops what they need.
fn wait(bench: &mut Bench, duration: Duration) -> Result<(), StepError> {
    let end = bench.timeline.begin_wait(duration);
    while Timestamp::now() + millis(1000) < end {
        bench.timeline.reach(bench.screen, Timestamp::now() + millis(1000))?;
        check::enforce_open(bench)?;
    }
    bench.timeline.reach(bench.screen, end).map(drop)
}

fn send_to_console(bench: &mut Bench, action: &Action, line: &str) -> Result<(), StepError> {
    let line = bench.guard.admit_line(line)?;
    let terminal = bench.config.terminal().map_err(invalid)?;
    power::await_console(&bench.timeline, terminal)?;
    bench.timeline.console.note_sent(line.expose());
    stimulate(bench, action, |bench| {
        let began = Timestamp::now();
        Ok(bench.timeline.recordings().console(terminal)?.send_line(line.expose()).map(|()| began)?)
    })
}

fn scroll_into_view(
    bench: &mut Bench,
    action: &Action,
    target: &Locator,
    at: Option<&Locator>,
) -> Result<(), StepError> {
    let named = Vec::from_iter(target.query());
    popups::dismiss(bench, &named)?;
    let (before, began) = (bench.look()?, bench.timeline.stimulus().began);
    match scroll::scroll_to(bench, target, at, action.timeout) {
        Err(error) if error.code == ReasonCode::TargetNotFound && popups::dismiss(bench, &named)? => {
            scroll::scroll_to(bench, target, at, action.timeout)?
        }
        outcome => outcome?,
    }
    if bench.timeline.stimulus().began != began && !bench.actions.is_dismissing {
        bench.navigation.begin_move(bench.screen, action, &before, None);
    }
    Ok(())
}
