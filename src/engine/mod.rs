//! The opened devices. Every action goes through [`Bench::perform`] and every check through
//! [`Bench::verify`], whoever asks for it.

mod anchor;
mod ban;
mod blink;
mod calibrate;
mod course;
mod devices;
mod diagnose;
mod finder;
mod forbidden;
mod gate;
mod health;
mod interruptions;
mod latency;
mod locate;
mod monitor;
mod observation;
mod perform;
mod power;
mod probe;
mod redact;
mod scroll;
mod signals;
mod sources;
#[cfg(test)]
mod tests;
mod timeline;
mod tools;
mod traffic;
mod trail;
mod verify;
mod watch;

use std::collections::BTreeMap;
use std::fs::{File, TryLockError};
use std::sync::Arc;
use std::time::Duration;

pub use anchor::Anchor;
pub use calibrate::area_and_mapping;
pub use course::{SignalTrace, TraceKind};
pub use devices::Devices;
pub use finder::{Finder, MatchMode};
pub use gate::Permit;
pub use locate::Located;
pub use monitor::{DeviceState, Monitor};
pub use observation::{Measurement, NullObserver, Observation, ObservationKind, Observer, View};
pub use redact::RedactedFrame;
pub use timeline::Stimulus;
pub use trail::Move;
use vision::ocr::Ocr;

use self::health::Health;
use crate::config::BenchConfig;
use crate::device::tool::Toolbox;
use crate::step::{PlanDuration, ReasonCode, StepError, template};
use crate::util::clock::{StopFlag, Timestamp};
use crate::util::files;

pub struct Bench {
    config: Arc<BenchConfig>,
    devices: Devices,
    finder: Finder,
    observer: Arc<dyn Observer>,
    stop: StopFlag,
    /// The display that steps see and touch unless a check names another.
    screen: usize,
    time_limit: Option<(Timestamp, PlanDuration)>,
    variables: BTreeMap<String, String>,
    /// How far the test has come in the device's time. It lags behind the clock while we read.
    cursor: Timestamp,
    /// The last stimulus, or else the start of the test.
    stimulus: Stimulus,
    marks: BTreeMap<String, Stimulus>,
    /// While a planner or a stored route is at work.
    permit: Option<Permit>,
    health: Health,
    bans: Vec<ban::NeverCheck>,
    followed: Vec<course::Followed>,
    toolbox: Toolbox,
    tool_output: String,
    /// Whether a service passes questions on.
    is_served: bool,
    is_dismissing: bool,
    trail: trail::NavigationLog,
    _lock: File,
}

impl Bench {
    /// Takes the bench's lock. Devices are opened, and opened again after a loss, as each test begins.
    pub fn open(config: Arc<BenchConfig>, observer: Arc<dyn Observer>, stop: StopFlag) -> Result<Self, StepError> {
        let lock = take_lock(&config)?;
        let ocr = Ocr::open(&config.ocr).map_err(|error| ReasonCode::Unreadable.because(error))?;
        Ok(Self {
            devices: Devices::new(Arc::clone(&config)).traced_by(Arc::clone(&observer)),
            finder: Finder::new(Arc::clone(&config), ocr),
            toolbox: Toolbox::new(Arc::clone(&config)),
            tool_output: String::new(),
            is_served: false,
            is_dismissing: false,
            trail: Default::default(),
            config,
            observer,
            stop,
            screen: 0,
            time_limit: None,
            variables: BTreeMap::new(),
            cursor: Timestamp::now(),
            stimulus: Stimulus::none(Timestamp::now()),
            marks: BTreeMap::new(),
            permit: None,
            health: Health::default(),
            bans: Vec::new(),
            followed: Vec::new(),
            _lock: lock,
        })
    }

    pub fn config(&self) -> &Arc<BenchConfig> {
        &self.config
    }

    pub fn engine(&self) -> &'static str {
        self.finder.ocr.name()
    }

    pub fn take_notices(&mut self) -> Vec<String> {
        self.finder.ocr.take_notices()
    }

    pub fn show_on(&mut self, monitor: Monitor) {
        (self.devices.monitor, self.is_served) = (monitor, true);
    }

    /// For a bench that stays open: forgets the files and the console lines that came before.
    pub fn begin_run(&mut self, stop: StopFlag) {
        (self.stop, self.time_limit) = (stop, None);
        self.finder.forget_files();
        self.devices.close_files();
        let _ = self.pass_on_console(false);
    }

    /// For a bench that stays open: lets go of the run's frames, which would fill each display's history in time.
    pub fn end_run(&mut self) {
        self.begin_run(StopFlag::default());
        self.cursor = Timestamp::now();
        self.devices.screens.iter().flat_map(|screen| &screen.display).for_each(|shown| shown.history().forget_past());
    }

    /// Takes up the devices that have come while the bench was idle.
    pub fn tend(&mut self) {
        self.devices.open_missing(true);
        let _ = self.pass_on_console(false);
    }

    /// For a step that comes whenever its sender likes: it is about the present, not about what followed the last step.
    pub fn catch_up(&mut self) {
        self.tend();
        self.cursor = self.cursor.max(Timestamp::now());
        self.health.forget_outages();
    }

    pub fn begin_test(&mut self, time_limit: Option<PlanDuration>) {
        self.await_devices();
        self.reset_health();
        self.variables.clear();
        self.marks.clear();
        self.followed.clear();
        self.trail = Default::default();
        self.cursor = Timestamp::now();
        self.stimulus = self.moment(self.cursor);
        let limit = time_limit.unwrap_or(self.config.timing.time_limit);
        self.time_limit = Some((self.cursor + limit.0, limit));
    }

    /// Runs `work` under a limit of its own, whatever has stopped the test: teardown must still happen.
    pub fn uninterrupted<T>(&mut self, work: impl FnOnce(&mut Self) -> T) -> T {
        const LIMIT: PlanDuration = PlanDuration(Duration::from_secs(300));
        self.health.forget_outages();
        // A wait that was cut short must not be sat out now.
        self.cursor = self.cursor.min(Timestamp::now());
        let stop = std::mem::take(&mut self.stop);
        let time_limit = self.time_limit.replace((Timestamp::now() + LIMIT.0, LIMIT));
        let result = work(self);
        (self.stop, self.time_limit) = (stop, time_limit);
        result
    }

    pub fn release_all(&mut self) -> Result<(), StepError> {
        self.devices.release_all()
    }

    /// Lifts every finger and key, and returns the signals to their idle values.
    pub fn make_safe(&mut self) -> Result<(), StepError> {
        let released = self.release_all();
        let mut stimulus = self.moment(Timestamp::now());
        if self.reset_buses()? && !self.config.screens.is_empty() {
            stimulus.complete(Timestamp::now());
            self.adopt(stimulus);
            // The next test must not see this one's values. It reports a lost display itself.
            let _ = self.uninterrupted(|bench| bench.settle(bench.screen));
        }
        released
    }

    pub fn select_display(&mut self, name: Option<&str>) -> Result<(), StepError> {
        self.screen = self.config.screen(name).map_err(|why| ReasonCode::InvalidStep.because(why))?;
        Ok(())
    }

    pub fn display_name(&self) -> &str {
        &self.config.screens[self.screen].name
    }

    pub fn screen(&self) -> usize {
        self.screen
    }

    pub fn variables(&self) -> impl Iterator<Item = (String, String)> + use<> {
        self.variables.clone().into_iter()
    }

    pub fn set_variable(&mut self, name: &str, value: String) {
        self.variables.insert(name.into(), value);
    }

    /// Ends a step that must not go on: the run is cancelled, the test out of time, or the console has
    /// printed what it must not.
    pub fn ensure_running(&self) -> Result<(), StepError> {
        self.observer.pulse();
        match self.time_limit {
            _ if self.stop.is_raised() => Err(ReasonCode::Cancelled.because("the run was cancelled")),
            Some((end, limit)) if Timestamp::now() > end => Err(ReasonCode::TimeLimit
                .because(format!("the time limit of {limit} has passed; raise `time_limit` if it is too short"))),
            _ => self.pass_on_console(false),
        }
    }

    /// With its variables filled in.
    pub fn filled<T: serde::Serialize + serde::de::DeserializeOwned>(&self, step: &T) -> Result<T, StepError> {
        template::fill_variables(step, |name| self.variables.get(name).cloned())
            .map_err(|why| ReasonCode::InvalidStep.because(why))
    }
}

/// The kernel frees this lock when its holder dies, however that happens.
pub fn take_lock(config: &BenchConfig) -> Result<File, StepError> {
    let path = config.state_dir.join("bench.lock");
    let unusable = |error: &dyn std::fmt::Display| {
        ReasonCode::Storage.because(format!("{error}; name a writable `state_dir` in the bench file"))
    };
    files::create_folder(&config.state_dir).map_err(|error| unusable(&error))?;
    let file = File::create(&path).map_err(|cause| unusable(&files::FileError::writing(&path)(cause)))?;
    match file.try_lock() {
        Ok(()) => Ok(file),
        Err(TryLockError::WouldBlock) => {
            Err(ReasonCode::Refused
                .because(format!("another run holds the bench `{}`; wait until it ends", config.name)))
        }
        Err(TryLockError::Error(error)) => Err(unusable(&error)),
    }
}
