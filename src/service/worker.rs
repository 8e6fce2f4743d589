//! The thread that owns the bench: it runs the queue, serves the session, and reconnects the devices in between.

use std::path::Path;
use std::sync::{Arc, Mutex};
use std::time::Duration;

use serde_json::Value;

use super::record::State;
use super::single_step::{self, StepRequest, Task};
use super::state::{Job, Lease, ServiceState};
use super::{bundle, journal};
use crate::config::{BenchConfig, CacheMode};
use crate::dbc::BusEvent;
use crate::engine::{Bench, DeviceState, Measurement, Observation, Observer, Phase, Session};
use crate::plan::Step;
use crate::planner::GoalRunner;
use crate::report::{self, Summary};
use crate::run::{self, Event, Log};
use crate::step::{PlanDuration, StepError};
use crate::util::clock::{StopFlag, Timestamp, millis};
use crate::util::files::MIB;
use crate::util::heap;
use crate::util::sync::{Worker, lock};

const RECONNECT_INTERVAL: Duration = millis(3000);
/// With less, a run could not keep its evidence.
const MIN_FREE_BYTES: u64 = 8 * MIB;

/// Hands what the bench tells to whoever is using it at the time.
pub struct Relay {
    service: Arc<ServiceState>,
    pub target: Mutex<Option<Arc<dyn Observer>>>,
}

impl Relay {
    fn pass(&self, emit: impl FnOnce(&dyn Observer)) {
        let target = lock(&self.target).clone();
        target.as_deref().map(emit);
    }
}

impl Observer for Relay {
    fn observe(&self, observation: Observation) {
        self.pass(|target| target.observe(observation));
    }

    fn step_started(&self, step: &Step, phase: Phase) {
        self.pass(|target| target.step_started(step, phase));
    }

    fn step_ended(&self, error: Option<&StepError>) {
        self.pass(|target| target.step_ended(error));
    }

    fn ensure_recorded(&self) -> Result<(), StepError> {
        let target = lock(&self.target).clone();
        target.map_or(Ok(()), |target| target.ensure_recorded())
    }

    fn console_line(&self, at: Timestamp, line: &str) {
        self.pass(|target| target.console_line(at, line));
    }

    fn can_frame(&self, interface: &str, at: Timestamp, event: &BusEvent) {
        self.pass(|target| target.can_frame(interface, at, event));
    }

    fn measured(&self, name: &str, measurement: Measurement) {
        self.pass(|target| target.measured(name, measurement));
    }

    fn pulse(&self) {
        self.service.runner.beat();
    }
}

pub struct BenchWorker {
    service: Arc<ServiceState>,
    relay: Arc<Relay>,
    bench: Option<Bench>,
    reconnected: Timestamp,
    devices: Vec<DeviceState>,
}

impl BenchWorker {
    pub fn spawn(service: &Arc<ServiceState>) -> std::io::Result<Worker> {
        let service = Arc::clone(service);
        Worker::spawn("runner", move |stop| {
            let relay = Arc::new(Relay { service: Arc::clone(&service), target: Mutex::default() });
            let mut worker =
                Self { service, relay, bench: None, reconnected: Timestamp::default(), devices: Vec::new() };
            while !stop.is_raised() {
                // A panic must cost one run and not the months after it.
                if std::panic::catch_unwind(std::panic::AssertUnwindSafe(|| worker.turn())).is_err() {
                    worker.bench = None;
                    let running = lock(&worker.service.queue_state).running.clone();
                    running.into_iter().for_each(|job| {
                        worker.finish(job, Err((State::Interrupted, "benchpilot panicked; see the journal".into())))
                    });
                }
            }
        })
    }

    fn turn(&mut self) {
        let service = Arc::clone(&self.service);
        service.runner.beat();
        service.end_lease(|lease| lease.expires < Timestamp::now());
        let mut queue_state = lock(&service.queue_state);
        if let Some(lease) = queue_state.lease.clone() {
            drop(queue_state);
            self.serve_lease(&lease);
        } else if let Some(request) = queue_state.step_requests.pop_front() {
            drop(queue_state);
            self.serve_unleased(request);
        } else if let Some(mut job) = queue_state.queue.pop_front() {
            job.record.state = State::Running;
            (queue_state.running, queue_state.activity) = (Some(job.clone()), Default::default());
            drop(queue_state);
            let outcome = self.run(&job);
            self.finish(job, outcome);
            heap::give_back();
        } else if self.reconnected.elapsed() > RECONNECT_INTERVAL && service.holds_bench {
            drop(queue_state);
            let problem = self.bench().map(Bench::reconnect_devices).err();
            self.report_devices(problem);
        } else {
            service.wait(queue_state, millis(200));
        }
    }

    /// Opens the bench, and opens it anew for a new bench file.
    fn bench(&mut self) -> Result<&mut Bench, StepError> {
        let config = self.service.config();
        let kept = self.bench.take().filter(|bench| Arc::ptr_eq(bench.config(), &config));
        let opened = kept.map_or_else(
            || {
                let mut bench = Bench::open(config, self.relay.clone(), StopFlag::default())?;
                bench.show_on(self.service.monitor.clone());
                bench.begin_test(Some(PlanDuration(Duration::MAX)));
                Ok(bench)
            },
            Ok::<_, StepError>,
        );
        lock(&self.service.queue_state).bench_problem = opened.as_ref().err().map(ToString::to_string);
        Ok(self.bench.insert(opened?))
    }

    /// Tells of the devices that have come or gone.
    fn report_devices(&mut self, problem: Option<StepError>) {
        let mut devices = self.service.monitor.devices();
        devices.push(DeviceState { name: "bench".into(), problem: problem.map(|error| error.message) });
        for device in &devices {
            let was_well =
                self.devices.iter().find(|old| old.name == device.name).is_none_or(|old| old.problem.is_none());
            if was_well != device.problem.is_none() {
                journal::device_changed(device);
            }
        }
        (self.devices, self.reconnected) = (devices, Timestamp::now());
    }

    /// A lease is one session, as a test is. It keeps its bench file until it ends.
    fn serve_lease(&mut self, lease: &Lease) {
        let opened = self.bench().map(drop);
        let (Ok(()), Some(mut bench)) = (&opened, self.bench.take()) else {
            // The bench is tried again for each request.
            let refuse = |_: &Task| opened.map(|()| Value::Null).into();
            let _ = self.next_request(lease).map(|request| request.answer(&self.relay, &Default::default(), refuse));
            return;
        };
        let config = Arc::clone(bench.config());
        bench.begin_run(lease.stop.clone());
        let planner = GoalRunner::new(&config, CacheMode::Auto.into(), |_| ());
        let (mut session, mut outcome) =
            (Session::begin(&mut bench, &planner, Some(PlanDuration(Duration::MAX))), Ok(()));
        while lock(&self.service.queue_state).lease.as_ref().is_some_and(|current| current.id == lease.id) {
            if let Some(request) = self.next_request(lease) {
                outcome = outcome.and(request.answer(&self.relay, &config.secrets, |task| match task {
                    Task::Step(step) => single_step::take_step(&mut session, step),
                    Task::Look { display, region } => {
                        single_step::look(session.bench(), display.as_deref(), region.as_ref()).into()
                    }
                }));
            } else if self.reconnected.elapsed() > RECONNECT_INTERVAL {
                session.bench().reconnect_devices();
                self.report_devices(None);
            }
        }
        let outcome = outcome.and_then(|()| session.lacks_proof().map_or(Ok(()), Err));
        // Each step has had its answer. Whatever is wrong with a device shows when it is next used.
        let _ = session.finish(outcome, &[], None);
        bench.end_run();
        self.bench = Some(bench).filter(|_| self.service.holds_bench);
    }

    /// Waits a little for a request that may be served under this lease.
    fn next_request(&self, lease: &Lease) -> Option<StepRequest> {
        self.service.runner.beat();
        if self.service.end_lease(|lease| lease.expires < Timestamp::now()) {
            return None;
        }
        let mut queue_state = lock(&self.service.queue_state);
        // What is waiting may be the next holder's.
        queue_state.lease.as_ref().filter(|current| current.id == lease.id)?;
        let request = queue_state.step_requests.pop_front();
        if request.is_none() {
            self.service.wait(queue_state, millis(200));
        }
        request.filter(|request| request.session.as_ref().is_none_or(|id| *id == lease.id))
    }

    fn serve_unleased(&mut self, request: StepRequest) {
        let (relay, config) = (Arc::clone(&self.relay), self.service.config());
        if request.session.is_none() {
            let _ = request.answer(&relay, &config.secrets, |task| match task {
                Task::Step(_) => Err(single_step::needs_session()).into(),
                Task::Look { display, region } => {
                    let look = |bench: &mut Bench| {
                        bench.begin_test(None);
                        single_step::look(bench, display.as_deref(), region.as_ref())
                    };
                    self.bench().and_then(look).into()
                }
            });
        }
    }

    fn run(&mut self, job: &Job) -> Result<Summary, (State, String)> {
        let (config, folder) = (self.service.config(), self.service.runs_folder().join(&job.record.id));
        let unusable = |why: &dyn std::fmt::Display| (State::Finished, why.to_string());
        self.service.prune();
        ensure_space(&config.state_dir).map_err(|why| unusable(&why))?;
        job.record.save(&folder).map_err(|error| unusable(&error))?;
        let tests = bundle::load(&job.request, job.root.as_deref(), &config)
            .map_err(|why| (State::Rejected, why.to_string()))?;
        journal::run_started(&job.record, tests.len());
        let log = Arc::new(
            Log::create(&folder, config.secrets.clone(), self.listener(job)).map_err(|error| unusable(&error))?,
        );

        let relay = Arc::clone(&self.relay);
        let mut bench = self.bench();
        // What the console printed while the bench was idle belongs to no test.
        bench.iter_mut().for_each(|bench| bench.begin_run(job.stop.clone()));
        *lock(&relay.target) = Some(log.clone());
        run::run_tests(bench, &config, &tests, (job.request.options, job.request.selection.shard), &log, &job.stop);
        *lock(&relay.target) = None;
        log.end();
        self.bench.iter_mut().for_each(Bench::end_run);
        write_reports(&folder, job, &config).map_err(|error| unusable(&error))
    }

    fn listener(&self, job: &Job) -> run::Listener {
        let (service, mut reporter) = (Arc::clone(&self.service), journal::Reporter::new(&job.record.id));
        Box::new(move |record| {
            service.runner.beat();
            reporter.emit(&record.event);
            match &record.event {
                Event::TestStarted { id, .. } => lock(&service.queue_state).activity = (id.clone(), String::new()),
                Event::StepStarted { text, .. } => lock(&service.queue_state).activity.1.clone_from(text),
                _ => {}
            }
        })
    }

    fn finish(&mut self, Job { mut record, stop, .. }: Job, outcome: Result<Summary, (State, String)>) {
        *lock(&self.relay.target) = None;
        match outcome {
            Ok(summary) => {
                record.state = if stop.is_raised() { State::Cancelled } else { State::Finished };
                (record.verdict, record.message, record.duration_ms) =
                    (Some(summary.verdict()), Some(summary.tally()), Some(summary.duration_ms));
            }
            Err((state, why)) => record.end_without_verdict(state, why),
        }
        self.service.conclude(&record);
        lock(&self.service.queue_state).running = None;
        self.reconnected = Timestamp::default();
    }
}

fn write_reports(folder: &Path, job: &Job, config: &BenchConfig) -> Result<Summary, report::ReportError> {
    let summary = report::write(folder, job.request.markdown)?;
    if job.request.asc {
        report::write_asc(folder, &config.catalog.interfaces())?;
    }
    Ok(summary)
}

pub fn free_bytes(folder: &Path) -> Option<u64> {
    rustix::fs::statvfs(folder).ok().map(|disk| disk.f_bavail.saturating_mul(disk.f_frsize))
}

fn ensure_space(folder: &Path) -> Result<(), String> {
    match free_bytes(folder) {
        Some(free) if free < MIN_FREE_BYTES => {
            Err(format!("the disk of {} is full; free some space, or lower `keep_megabytes`", folder.display()))
        }
        _ => Ok(()),
    }
}
