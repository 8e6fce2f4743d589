//! Starting and stopping an app.

use crate::config::InputConfig;
use crate::engine::{Bench, ObservationKind};
use crate::step::{Action, ActionKind, AppName, StepError};
use crate::util::clock::Timestamp;

pub(super) fn perform(bench: &mut Bench, action: &Action, app: &AppName) -> Result<(), StepError> {
    bench.guard.admit_app(app)?;
    let display_id = bench.config.screens[bench.screen].input.as_ref().and_then(InputConfig::display_id);
    let apps = bench.devices.apps()?;
    let command = match action.kind {
        ActionKind::StartApp { .. } => apps.prepare_start(app, display_id)?,
        _ => apps.prepare_stop(app)?,
    };
    bench.timeline.refresh_snapshots(None);
    let stimulus = bench.timeline.moment(Timestamp::now());
    command()?;
    let began = stimulus.began;
    bench.add_stimulus(stimulus.completed_between(began, Timestamp::now()));
    bench.emit(ObservationKind::Did, action, None, None);
    Ok(())
}
