//! Starting and stopping Android's apps.

use super::{Shell, quoted};
use crate::device::apps::{AppCommand, Apps};
use crate::step::{AppName, ReasonCode, StepError};

const LAUNCHER: &str = "-a android.intent.action.MAIN -c android.intent.category.LAUNCHER";

pub struct AdbApps(pub Shell);

fn unavailable(app: &AppName, why: impl std::fmt::Display) -> StepError {
    ReasonCode::AppUnavailable.because(format!("the app {app} {why}"))
}

impl AdbApps {
    /// `am force-stop` takes any name, so a misspelt one would leave the app running unnoticed.
    fn ensure_installed(&mut self, app: &AppName) -> Result<(), StepError> {
        self.0.revive()?;
        let reply = self.0.run(&format!("pm path {}", quoted(app.package())))?;
        match reply.text() {
            Ok(paths) if paths.contains("package:") => Ok(()),
            Err(said) if !reply.bytes.is_empty() => Err(unavailable(app, format!("cannot be looked up: {said}"))),
            _ => Err(unavailable(app, "is not installed; `adb shell pm list packages` lists those that are")),
        }
    }

    fn activity(&mut self, app: &AppName) -> Result<String, StepError> {
        if app.has_activity() {
            return Ok(app.to_string());
        }
        let found =
            self.0.text(&format!("cmd package resolve-activity --brief {LAUNCHER} {}", quoted(app.package())))?;
        let own = found.lines().map(str::trim).rfind(|line| line.starts_with(&format!("{}/", app.package())));
        own.map(String::from)
            .ok_or_else(|| unavailable(app, format!("has no one launcher activity; name one, as in \"{app}/.Main\"")))
    }

    fn command(&mut self, app: &AppName, command: String) -> AppCommand<'_> {
        let app = app.clone();
        Box::new(move || match self.0.run(&command)?.text() {
            Ok(_) => Ok(()),
            Err(said) => Err(unavailable(&app, format!("was refused by Android: {said}"))),
        })
    }
}

impl Apps for AdbApps {
    fn prepare_start(&mut self, app: &AppName, display_id: Option<u32>) -> Result<AppCommand<'_>, StepError> {
        self.ensure_installed(app)?;
        let display = display_id.map_or(String::new(), |id| format!(" --display {id}"));
        let command = format!("am start{display} {LAUNCHER} -n {}", quoted(&self.activity(app)?));
        Ok(self.command(app, command))
    }

    fn prepare_stop(&mut self, app: &AppName) -> Result<AppCommand<'_>, StepError> {
        self.ensure_installed(app)?;
        Ok(self.command(app, format!("am force-stop {}", quoted(app.package()))))
    }

    fn probe(&mut self) -> Result<(), StepError> {
        Ok(self.0.text("true").map(drop)?)
    }
}
