//! What the devices have recorded, when they were stimulated, and how far the test has come in that time.
//!
//! Nothing else can move the cursor. Looking at the present, as a planner does, never moves it, so a step's window
//! is the same whether its route was planned or replayed.

mod console;
mod frames;
mod health;
mod limits;
mod sources;
mod unread;

use std::cell::{Cell, RefCell};
use std::collections::{BTreeMap, VecDeque};
use std::sync::Arc;
use std::time::Duration;

pub use console::ConsoleMonitor;
pub use frames::{MAX_MOTION, POLL};
pub use health::Health;
pub use limits::Limits;
pub use sources::{LineWatch, Sources, frames_dropped, updates_lost};
pub use unread::UnreadValue;
use unread::UnreadValues;
use vision::frame::Frame;
use vision::geometry::Rect;

use super::devices::Recordings;
use super::{Observer, invalid};
use crate::config::BenchConfig;
use crate::step::{PlanDuration, StepError};
use crate::util::clock::{StopFlag, Timestamp, millis};

const MAX_STIMULI: usize = 4096;
/// Bounds the work of a long row of absences.
const MAX_LOOK_BACK: Duration = Duration::from_secs(10);
const MAX_STEP_STIMULI: usize = 8;
const MAX_DISMISSALS: usize = 256;

#[derive(Clone)]
pub struct Stimulus {
    /// Before its first event.
    pub began: Timestamp,
    /// At its last event; `None` for a moment at which nothing was done.
    pub completed: Option<Timestamp>,
    /// It put values into the bench's server, and the device had not read any when the step ended.
    pub is_unread: bool,
    /// How much later than `completed` it may have reached the device.
    pub uncertainty: Duration,
    /// What each display showed as it began, kept here because the history may drop it.
    before: Vec<Option<Frame>>,
    /// When the device was last left alone before it.
    idle_since: Timestamp,
}

impl Stimulus {
    pub fn at(&self) -> Timestamp {
        self.completed.unwrap_or(self.began)
    }

    /// By when it had surely reached the device.
    pub fn latest(&self) -> Timestamp {
        self.at() + self.uncertainty
    }

    pub fn completed_between(self, earliest: Timestamp, latest: Timestamp) -> Self {
        Self { uncertainty: latest.since(earliest), ..self.completed_at(earliest) }
    }

    pub fn completed_at(self, instant: Timestamp) -> Self {
        Self { completed: Some(instant), ..self }
    }

    pub fn frame_before(&self, screen: usize) -> Option<&Frame> {
        self.before.get(screen)?.as_ref()
    }
}

/// Where a pop-up lies on its display.
#[derive(Clone, Copy)]
pub struct PopUpArea {
    pub screen: usize,
    pub body: Rect,
    /// All that changed as it came, which is the whole screen if it dims that.
    pub shade: Rect,
}

/// The time in which a pop-up was being closed.
struct Dismissal {
    area: PopUpArea,
    from: Timestamp,
    until: Timestamp,
}

/// The cursor and the last stimulus, to be put back after input that is no stimulus.
pub struct Position([Timestamp; 2], Stimulus, Option<Timestamp>, usize);

pub struct Timeline {
    config: Arc<BenchConfig>,
    recordings: Recordings,
    pub limits: Limits,
    pub health: Health,
    pub console: ConsoleMonitor,
    pub(super) unread: UnreadValues,
    /// Up to when each display's history has been proved complete.
    confirmed: RefCell<BTreeMap<usize, Timestamp>>,
    /// How far the test has come in the device's time. It lags behind the clock while we read.
    cursor: Timestamp,
    /// Where the cursor was before the steps that waited for nothing, such as absences. The next absence begins there.
    awaited_until: Timestamp,
    /// The last stimulus, or else the start of the test.
    stimulus: Stimulus,
    /// When the screen came to rest after that stimulus, once that is known.
    settled: Cell<Option<Timestamp>>,
    /// The beginning and the end of each recent stimulus.
    stimuli: VecDeque<[Timestamp; 2]>,
    /// The end of the last stimulus of the tests before this one.
    earlier_stimulus: Option<Timestamp>,
    /// The first stimuli of the last step that had any, and whether that step is still being taken.
    step_stimuli: (Vec<Stimulus>, bool),
    marks: BTreeMap<String, Stimulus>,
    dismissals: VecDeque<Dismissal>,
    /// When the screen was last known to be free of pop-ups.
    cleared: Timestamp,
}

impl Timeline {
    pub(super) fn new(config: Arc<BenchConfig>, observer: Arc<dyn Observer>, stop: StopFlag) -> Self {
        let now = Timestamp::now();
        Self {
            recordings: Recordings::closed(&config),
            limits: Limits::new(stop, Arc::clone(&observer)),
            health: Health::default(),
            console: ConsoleMonitor::new(Arc::clone(&config), observer),
            unread: UnreadValues::default(),
            confirmed: RefCell::default(),
            cursor: now,
            awaited_until: now,
            stimulus: Stimulus {
                began: now,
                completed: None,
                is_unread: false,
                uncertainty: Duration::ZERO,
                before: Vec::new(),
                idle_since: now,
            },
            settled: Cell::new(None),
            stimuli: VecDeque::new(),
            earlier_stimulus: None,
            step_stimuli: (Vec::new(), false),
            marks: BTreeMap::new(),
            dismissals: VecDeque::new(),
            cleared: Timestamp::default(),
            config,
        }
    }

    pub(super) fn attach(&mut self, recordings: Recordings) {
        self.recordings = recordings;
        self.confirmed.take();
    }

    pub fn recordings(&self) -> &Recordings {
        &self.recordings
    }

    /// Begins a test: nothing from before now counts.
    pub(super) fn restart(&mut self) {
        self.health.begin_test();
        self.console.begin_test();
        self.marks.clear();
        self.unread = UnreadValues::default();
        self.step_stimuli.0.clear();
        self.earlier_stimulus = self.stimuli.back().map(|[_, end]| *end).or(self.earlier_stimulus);
        self.stimuli.clear();
        self.set_cursor(Timestamp::now());
        self.stimulus = self.moment(self.cursor);
        self.settled.set(None);
    }

    pub fn cursor(&self) -> Timestamp {
        self.cursor
    }

    fn set_cursor(&mut self, instant: Timestamp) {
        (self.cursor, self.awaited_until) = (instant, instant);
    }

    /// To the end of a window that has been judged. It never goes back.
    pub(super) fn advance_to(&mut self, instant: Timestamp) {
        self.set_cursor(self.cursor.max(instant));
    }

    /// As [`Self::advance_to`], for a step that waited for nothing. An absence that follows still sees that time.
    pub(super) fn pass_to(&mut self, instant: Timestamp) {
        self.cursor = self.cursor.max(instant);
    }

    /// Where an absence begins, so that two of them give one verdict in either order.
    pub fn absence_start(&self) -> Timestamp {
        self.awaited_until.max(self.cursor - MAX_LOOK_BACK).min(self.cursor)
    }

    /// For a step that is about the present. A picture at rest now has stood since then.
    pub fn skip_to_now(&mut self) {
        self.pass_to(Timestamp::now() - self.rest());
    }

    /// Returns the end of the wait. A plan that sets its own pace is not held up further for the device's answer.
    pub(super) fn begin_wait(&mut self, duration: Duration) -> Timestamp {
        self.set_cursor(self.cursor + duration);
        self.settled.set(Some(self.cursor));
        self.cursor
    }

    /// Drops what is left of a wait that was cut short.
    pub(super) fn cut_wait(&mut self) {
        self.cursor = self.cursor.min(Timestamp::now());
        self.settled.set(self.settled.get().map(|settled| settled.min(self.cursor)));
    }

    /// The state of the displays at `instant`, as the beginning of a stimulus or to compare with later.
    pub fn moment(&self, instant: Timestamp) -> Stimulus {
        (0..self.config.screens.len()).filter_map(|screen| self.snapshots(screen)).for_each(|taken| taken.pin(instant));
        let frame = |index: usize| Some(self.recordings.display(index).ok()?.history().at(instant).frame);
        let before = (0..self.config.screens.len()).map(frame).collect();
        Stimulus {
            began: instant,
            completed: None,
            is_unread: false,
            uncertainty: Duration::ZERO,
            before,
            idle_since: self.reaction_end(),
        }
    }

    pub fn stimulus(&self) -> &Stimulus {
        &self.stimulus
    }

    /// Checks see only what comes after this.
    pub(super) fn add_stimulus(&mut self, stimulus: Stimulus) {
        if self.stimuli.len() == MAX_STIMULI {
            self.stimuli.pop_front();
        }
        self.stimuli.push_back([stimulus.began, stimulus.latest()]);
        self.set_cursor(stimulus.at().max(stimulus.began));
        self.stimulus = stimulus;
        self.settled.set(None);
    }

    pub(super) fn note_unread(&mut self) {
        self.stimulus.is_unread = true;
    }

    /// Refuses a verdict that rests on no reaction, if a value set since `instant` has still not been read.
    pub fn ensure_read_since(&self, instant: Timestamp) -> Result<(), StepError> {
        self.unread.ensure_read_since(&self.recordings, instant)
    }

    pub(super) fn begin_step(&mut self) {
        self.step_stimuli.1 = false;
    }

    /// Not for the closing of a pop-up.
    pub(super) fn add_to_step(&mut self, stimulus: &Stimulus) {
        let (stimuli, is_open) = &mut self.step_stimuli;
        if !std::mem::replace(is_open, true) {
            stimuli.clear();
        }
        stimuli.extend((stimuli.len() < MAX_STEP_STIMULI).then(|| stimulus.clone()));
    }

    /// What "went up by one" is measured from.
    pub fn step_stimuli(&self) -> &[Stimulus] {
        &self.step_stimuli.0
    }

    /// When the last stimulus before `instant` ended.
    pub fn previous_stimulus(&self, instant: Timestamp) -> Option<Timestamp> {
        self.stimuli.iter().rfind(|[began, _]| *began < instant).map(|[_, end]| *end).or(self.earlier_stimulus)
    }

    /// When the first stimulus after `instant` began.
    pub fn next_stimulus(&self, instant: Timestamp) -> Option<Timestamp> {
        self.stimuli.iter().map(|[began, _]| *began).find(|began| *began > instant)
    }

    /// Until when the device may still be about to answer the last stimulus.
    pub fn reaction_end(&self) -> Timestamp {
        self.stimulus.completed.map_or(self.stimulus.began, |_| self.stimulus.latest() + self.config.timing.reaction.0)
    }

    /// Whether the device may have been between two screens at `instant`: answering a stimulus, off, or starting.
    pub fn is_in_transition(&self, instant: Timestamp) -> bool {
        let reaction = self.config.timing.reaction.0;
        // The middle of a long press or a ramp is no answer to it.
        self.health.excused_until(instant) == instant
            || self.stimuli.iter().flatten().any(|edge| (*edge..=*edge + reaction).contains(&instant))
    }

    /// A picture that stands this long is at rest. Less than a frame at 60 a second would say nothing.
    pub fn rest(&self) -> Duration {
        self.config.timing.rest.0.max(millis(20))
    }

    /// How long to wait for a check or a target.
    pub fn timeout(&self, given: Option<PlanDuration>) -> Duration {
        let booting = self.health.boot_end().map_or(Duration::ZERO, |end| end.since(self.cursor));
        given.map_or(self.config.timing.timeout.0.max(booting), |given| given.0)
    }

    /// Lets a later `since` refer to the step that has just ended, which began at `started`.
    pub(super) fn mark(&mut self, id: &str, started: Timestamp) {
        let mark = if self.stimulus.completed.is_some_and(|at| at >= started) {
            self.stimulus.clone()
        } else {
            self.moment(self.cursor).completed_at(self.cursor)
        };
        self.marks.insert(id.into(), mark);
    }

    /// The step that `since` names, or else the last stimulus.
    pub fn reference(&self, since: Option<&str>) -> Result<&Stimulus, StepError> {
        let Some(id) = since else { return Ok(&self.stimulus) };
        self.marks.get(id).ok_or_else(|| invalid(format!("the step `{id}` has not run")))
    }

    pub(super) fn position(&self) -> Position {
        Position([self.cursor, self.awaited_until], self.stimulus.clone(), self.settled.get(), self.stimuli.len())
    }

    /// Closing a pop-up is no stimulus, so it neither moves the cursor nor restarts the `within` timer.
    pub(super) fn end_dismissal(&mut self, before: Position, area: PopUpArea, from: Timestamp) {
        let Position([cursor, awaited_until], stimulus, settled, count) = before;
        (self.cursor, self.awaited_until, self.stimulus) = (cursor, awaited_until, stimulus);
        self.settled.set(settled);
        self.stimuli.truncate(count);
        self.note_clear_view();
        if self.dismissals.len() == MAX_DISMISSALS {
            self.dismissals.pop_front();
        }
        self.dismissals.push_back(Dismissal { area, from, until: self.cleared });
    }

    pub(super) fn note_clear_view(&mut self) {
        self.cleared = Timestamp::now();
    }

    /// A pop-up on a frame up to this instant has been dealt with.
    pub fn cleared(&self) -> Timestamp {
        self.cleared
    }

    /// The pop-up that was being closed at `instant`.
    pub fn closing_popup(&self, screen: usize, instant: Timestamp) -> Option<PopUpArea> {
        let is_then = |dismissal: &&Dismissal| (dismissal.from..dismissal.until).contains(&instant);
        self.dismissals.iter().filter(is_then).map(|dismissal| dismissal.area).find(|area| area.screen == screen)
    }

    /// Ends a step that must not go on: the run is cancelled, the test is out of time, or the console has printed
    /// what it must not.
    pub fn ensure_running(&self) -> Result<(), StepError> {
        self.limits.ensure_within()?;
        self.console.read(&self.recordings, false);
        self.console.take_error()
    }

    pub fn sleep_until(&self, instant: Timestamp) -> Result<(), StepError> {
        loop {
            self.ensure_running()?;
            match instant.since(Timestamp::now()) {
                Duration::ZERO => return Ok(()),
                left => crate::util::clock::sleep_until(Timestamp::now() + left.min(POLL)),
            }
        }
    }
}
