//! The opened devices, and all that steps share.

use std::collections::BTreeMap;
use std::fs::{File, TryLockError};
use std::sync::Arc;
use std::time::Duration;

use vision::frame::Frame;
use vision::layout::Element;
use vision::ocr::Ocr;

use super::action::ActionState;
use super::check::OpenChecks;
use super::devices::Recordings;
use super::guard::Guard;
use super::navigation_log::NavigationLog;
use super::signal_trace::TracedSignals;
use super::{
    Devices, Finder, Match, MatchMode, Monitor, Observation, ObservationKind, Observer, Stimulus, Timeline, View,
    invalid, redact,
};
use crate::config::{Access, BenchConfig};
use crate::step::{Locator, PlanDuration, Query, ReasonCode, StepError, template};
use crate::util::clock::{StopFlag, Timestamp, millis, sleep_until};
use crate::util::files;

pub struct Bench {
    pub(super) config: Arc<BenchConfig>,
    pub(super) devices: Devices,
    pub timeline: Timeline,
    pub finder: Finder,
    pub guard: Guard,
    pub(super) actions: ActionState,
    pub(super) checks: OpenChecks,
    pub(super) traced: TracedSignals,
    pub navigation: NavigationLog,
    pub(super) observer: Arc<dyn Observer>,
    /// The display that steps see and touch unless a check names another.
    pub(super) screen: usize,
    variables: BTreeMap<String, String>,
    _lock: File,
}

impl Bench {
    /// Takes the bench's lock. Devices are opened, and opened again after a loss, as each test begins.
    pub fn open(config: Arc<BenchConfig>, observer: Arc<dyn Observer>, stop: StopFlag) -> Result<Self, StepError> {
        let lock = take_lock(&config)?;
        let ocr = Ocr::open(&config.ocr).map_err(|error| ReasonCode::Unreadable.because(error))?;
        Ok(Self {
            devices: Devices::new(Arc::clone(&config)).traced_by(Arc::clone(&observer)).stopped_by(stop.clone()),
            timeline: Timeline::new(Arc::clone(&config), Arc::clone(&observer), stop),
            finder: Finder::new(Arc::clone(&config), ocr),
            guard: Guard::new(Arc::clone(&config)),
            actions: ActionState::new(Arc::clone(&config)),
            checks: OpenChecks::default(),
            traced: TracedSignals::default(),
            navigation: NavigationLog::default(),
            config,
            observer,
            screen: 0,
            variables: BTreeMap::new(),
            _lock: lock,
        })
    }

    pub fn config(&self) -> &Arc<BenchConfig> {
        &self.config
    }

    /// Lets a service show the devices, and pass questions on.
    pub fn show_on(&mut self, monitor: Monitor) {
        (self.devices.monitor, self.actions.is_served) = (monitor, true);
    }

    /// For a bench that stays open: forgets the files and the console lines that came before.
    pub fn begin_run(&mut self, stop: StopFlag) {
        self.timeline.limits.set_stop(stop);
        self.finder.forget_files();
        self.devices.close_files();
        // Between runs, anyone may have written to the bench's servers.
        let servers = self.devices.buses.iter().flatten().filter(|bus| bus.access() == Access::Served);
        servers.for_each(|server| drop(server.reset()));
        self.timeline.console.read(self.timeline.recordings(), false);
    }

    /// For a bench that stays open: lets go of the run's frames, which would fill each display's history in time.
    pub fn end_run(&mut self) {
        self.begin_run(StopFlag::default());
        self.timeline.restart();
        self.devices.screens.iter().flat_map(|screen| &screen.display).for_each(|shown| shown.history().forget_past());
    }

    /// Takes up the devices that have come, or come back.
    pub fn reconnect_devices(&mut self) {
        // A grabber serves one reader at a time, so the timeline must let go of one that is to be opened anew.
        self.timeline.attach(Recordings::closed(&self.config));
        self.devices.open_missing(true);
        self.timeline.attach(self.devices.recordings());
        self.timeline.console.read(self.timeline.recordings(), false);
    }

    /// Opens the devices, and gives those that have just gone the time to come back. Otherwise a drop of one second
    /// would turn every test that remains into an error. One that stays away is waited for once.
    fn await_devices(&mut self) {
        let (before, deadline) = (self.devices.monitor.devices(), Timestamp::now() + self.config.timing.timeout.0);
        let was_working = |name: &str| before.iter().any(|device| device.name == name && device.problem.is_none());
        loop {
            self.reconnect_devices();
            let devices = self.devices.monitor.devices();
            let is_awaited = devices.iter().any(|device| device.problem.is_some() && was_working(&device.name));
            let is_over = self.timeline.limits.is_stopped() || deadline <= Timestamp::now();
            if !is_awaited || is_over || self.timeline.health.is_silence_expected() {
                return;
            }
            sleep_until(Timestamp::now() + millis(250));
        }
    }

    /// Starts afresh. Unlike a [`Session`](super::Session), this leaves the bench as its steps have left it.
    pub fn begin_test(&mut self, time_limit: Option<PlanDuration>) {
        self.await_devices();
        self.timeline.restart();
        self.timeline.limits.set_time(time_limit.unwrap_or(self.config.timing.time_limit));
        self.variables.clear();
        self.finder.memory.begin_test();
        self.actions.power_cut = None;
        (self.checks, self.traced, self.navigation) = Default::default();
    }

    /// Runs `work` under a limit of its own, whatever has stopped the test: teardown must still happen.
    pub(super) fn uninterrupted<T>(&mut self, work: impl FnOnce(&mut Self) -> T) -> T {
        const LIMIT: PlanDuration = PlanDuration(Duration::from_secs(300));
        let limits = self.timeline.limits.clone();
        self.timeline.health.forget_outages();
        self.timeline.cut_wait();
        self.timeline.limits.set_stop(StopFlag::default());
        self.timeline.limits.set_time(LIMIT);
        self.timeline.console.set_muted(true);
        let result = work(self);
        self.timeline.console.set_muted(false);
        self.timeline.limits = limits;
        result
    }

    pub(super) fn add_stimulus(&mut self, stimulus: Stimulus) {
        if !self.actions.is_dismissing {
            self.navigation.end_move(&self.timeline, &stimulus);
            self.timeline.add_to_step(&stimulus);
        }
        self.timeline.add_stimulus(stimulus);
    }

    /// Puts a test's own devices in the place of the first screen's.
    #[cfg(test)]
    pub fn install_screen(
        &mut self,
        display: Arc<dyn crate::device::display::Display>,
        input: Option<Box<dyn crate::device::input::Input>>,
    ) {
        self.devices.screens[0].display = Ok(display);
        input.into_iter().for_each(|input| self.devices.install_input(input));
    }

    /// How many frames the grabbers have lost since they were opened: damaged ones, and skipped ones.
    pub fn frames_lost(&self) -> [u64; 2] {
        let stats = self.devices.screens.iter().filter_map(|screen| screen.display.as_ref().ok()?.capture_stats());
        stats.fold([0; 2], |[damaged, skipped], stats| [damaged + stats.damaged, skipped + stats.skipped])
    }

    pub fn select_display(&mut self, name: Option<&str>) -> Result<(), StepError> {
        self.screen = self.config.screen(name).map_err(invalid)?;
        Ok(())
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

    /// With its variables filled in.
    pub fn filled<T: serde::Serialize + serde::de::DeserializeOwned>(&self, step: &T) -> Result<T, StepError> {
        template::fill_variables(step, |name| self.variables.get(name).cloned()).map_err(invalid)
    }

    /// The displays as they are now, to compare with later.
    pub fn snapshot(&self) -> Result<Stimulus, StepError> {
        Ok(self.timeline.moment(self.timeline.present(self.screen)?))
    }

    /// The screen as it is now, once it has answered the last stimulus and rests.
    pub fn look(&self) -> Result<Frame, StepError> {
        Ok(self.timeline.shown(self.screen, self.timeline.present(self.screen)?)?.frame)
    }

    /// Waits until the device has had its time to answer the last stimulus.
    pub fn await_reaction(&self) -> Result<(), StepError> {
        self.timeline.reach(self.screen, self.timeline.reaction_end()).map(drop)
    }

    /// Shows `judge` the present screen, again after each change, until it returns `Some` or `timeout` is over.
    pub fn watch<T>(
        &mut self,
        timeout: Duration,
        mut judge: impl FnMut(&mut Self, &Frame) -> Result<Option<T>, StepError>,
    ) -> Result<Option<T>, StepError> {
        let (screen, rest) = (self.screen, self.timeline.rest());
        let mut instant = self.timeline.settle(screen)?;
        let deadline = Timestamp::now() + timeout;
        loop {
            instant = self.timeline.next_rest(screen, instant.max(Timestamp::now() - rest))?;
            let frame = self.timeline.shown(screen, instant)?.frame;
            let found = if frame.has_signal() { judge(self, &frame)? } else { None };
            if found.is_some() || instant >= deadline {
                return Ok(found);
            }
            // A judge may be waiting for nothing but the reaction time to pass.
            let next_look = deadline.min(instant + self.config.timing.reaction.0.max(rest));
            instant = self.timeline.next_change(screen, instant, next_look)?;
        }
    }

    /// All the texts of a frame.
    pub fn elements(&mut self, frame: &Frame) -> Result<Vec<Element>, StepError> {
        self.finder.read(frame, frame.bounds(), "")
    }

    /// The sure matches of a query, which may hold variables, in a frame of the current display.
    pub fn matches(&mut self, frame: &Frame, query: &Query) -> Result<Vec<Match>, StepError> {
        let Locator::Query(query) = self.filled(&Locator::from(query.clone()))? else { return Ok(Vec::new()) };
        Ok(self.finder.find(frame, self.screen, &query, MatchMode::Exact)?.matches)
    }

    /// The plainest locator that finds this text of the current display, and no other.
    pub fn name_of(&mut self, frame: &Frame, label: &Element, elements: &[Element]) -> Option<Locator> {
        super::name_of(&mut self.finder, frame, self.screen, label, elements).map(Locator::from)
    }

    pub fn note(&mut self, decision: impl ToString) {
        self.emit(ObservationKind::Decided, decision, None, None);
    }

    pub fn emit(&mut self, kind: ObservationKind, text: impl ToString, actual: Option<String>, view: Option<View>) {
        self.emit_at(self.timeline.cursor(), kind, text, actual, view);
    }

    pub(super) fn emit_at(
        &mut self,
        at: Timestamp,
        kind: ObservationKind,
        text: impl ToString,
        actual: Option<String>,
        view: Option<View>,
    ) {
        let view = view.and_then(|view| Some(View { frame: redact::without_secrets(self, view.frame)?, ..view }));
        self.observer.observe(Observation { at, kind, text: text.to_string(), actual, view });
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
