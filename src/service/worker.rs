//! The thread that owns the bench: it runs the queue, serves the session, and tends the devices in between.

use std::path::Path;
use std::sync::{Arc, Mutex};
use std::time::Duration;

use super::record::State;
use super::single_step::StepRequest;
use super::state::{Job, Lease, ServiceState};
use super::{bundle, journal};
use crate::config::BenchConfig;
use crate::dbc::BusEvent;
use crate::engine::{Bench, DeviceState, Measurement, Observation, Observer};
use crate::report::{self, Summary};
use crate::run::{self, Event, Log};
use crate::step::{PlanDuration, StepError};
use crate::util::clock::{StopFlag, Timestamp, millis};
use crate::util::files::MIB;
use crate::util::heap;
use crate::util::sync::{Worker, lock};

const TENDING: Duration = millis(3000);
/// With less, a run could not keep its evidence.
const MIN_FREE_BYTES: u64 = 8 * MIB;

/// Hands what the bench tells to whoever is using it at the time.
pub struct Relay {
    hub: Arc<ServiceState>,
    pub target: Mutex<Option<Arc<dyn Observer>>>,
}

impl Relay {
    fn pass(&self, tell: impl FnOnce(&dyn Observer)) {
        let target = lock(&self.target).clone();
        target.as_deref().map(tell);
    }
}

impl Observer for Relay {
    fn observe(&self, observation: Observation) {
        self.pass(|target| target.observe(observation));
    }

    fn console_line(&self, at: Timestamp, line: &str) {
        self.pass(|target| target.console_line(at, line));
    }

    fn can_frame(&self, interface: &str, at: Timestamp, heard: &BusEvent) {
        self.pass(|target| target.can_frame(interface, at, heard));
    }

    fn measured(&self, name: &str, measurement: Measurement) {
        self.pass(|target| target.measured(name, measurement));
    }

    fn pulse(&self) {
        self.hub.runner.beat();
    }
}

pub struct BenchWorker {
    hub: Arc<ServiceState>,
    pub relay: Arc<Relay>,
    bench: Option<Bench>,
    /// The id of the lease that the bench has been made ready for.
    session: Option<String>,
    tended: Timestamp,
    devices: Vec<DeviceState>,
}

impl BenchWorker {
    pub fn spawn(hub: &Arc<ServiceState>) -> std::io::Result<Worker> {
        let hub = Arc::clone(hub);
        Worker::spawn("runner", move |stop| {
            let relay = Arc::new(Relay { hub: Arc::clone(&hub), target: Mutex::default() });
            let mut station =
                Self { hub, relay, bench: None, session: None, tended: Timestamp::default(), devices: Vec::new() };
            while !stop.is_raised() {
                // A panic must cost one run and not the months after it.
                if std::panic::catch_unwind(std::panic::AssertUnwindSafe(|| station.turn())).is_err() {
                    station.bench = None;
                    let running = lock(&station.hub.desk).running.clone();
                    running.into_iter().for_each(|job| {
                        station.finish(job, Err((State::Interrupted, "benchpilot panicked; see the journal".into())))
                    });
                }
            }
            station.follow(None);
        })
    }

    fn turn(&mut self) {
        let hub = Arc::clone(&self.hub);
        hub.runner.beat();
        hub.end_lease(|lease| lease.expires < Timestamp::now());
        let lease = lock(&hub.desk).lease.clone();
        self.follow(lease.as_ref());
        let mut desk = lock(&hub.desk);
        if desk.lease.as_ref().map(|lease| &lease.id) != self.session.as_ref() {
            return;
        }
        if let Some(errand) = desk.errands.pop_front() {
            drop(desk);
            self.serve(errand);
        } else if let Some(mut job) = desk.queue.pop_front_if(|_| lease.is_none()) {
            job.record.state = State::Running;
            (desk.running, desk.activity) = (Some(job.clone()), Default::default());
            drop(desk);
            let outcome = self.run(&job);
            self.finish(job, outcome);
            heap::give_back();
        } else if self.tended.elapsed() > TENDING && (hub.holds_bench || lease.is_some()) {
            drop(desk);
            self.tend();
        } else {
            hub.wait(desk, millis(200));
        }
    }

    /// Opens the bench, and opens it anew for a new bench file unless a session is using it.
    pub fn bench(&mut self) -> Result<&mut Bench, StepError> {
        let config = self.hub.config();
        let kept = self.bench.take().filter(|bench| self.session.is_some() || Arc::ptr_eq(bench.config(), &config));
        let opened = kept.map_or_else(
            || {
                let mut bench = Bench::open(config, self.relay.clone(), StopFlag::default())?;
                bench.show_on(self.hub.monitor.clone());
                bench.begin_test(Some(PlanDuration(Duration::MAX)));
                Ok(bench)
            },
            Ok::<_, StepError>,
        );
        lock(&self.hub.desk).bench_problem = opened.as_ref().err().map(ToString::to_string);
        Ok(self.bench.insert(opened?))
    }

    /// Takes up devices that have come, and tells of those that have gone.
    fn tend(&mut self) {
        let problem = self.bench().map(Bench::tend).err().map(|fault| fault.message);
        let mut devices = self.hub.monitor.devices();
        devices.push(DeviceState { name: "bench".into(), problem });
        for device in &devices {
            let was_well =
                self.devices.iter().find(|old| old.name == device.name).is_none_or(|old| old.problem.is_none());
            if was_well != device.problem.is_none() {
                journal::device_changed(device);
            }
        }
        (self.devices, self.tended) = (devices, Timestamp::now());
    }

    /// Makes the bench safe after a session, and ready for the next.
    fn follow(&mut self, lease: Option<&Lease>) {
        if self.session.as_ref() == lease.map(|lease| &lease.id) {
            return;
        }
        if let (Some(_), Some(bench)) = (self.session.take(), &mut self.bench) {
            bench.begin_run(StopFlag::default());
            // Whatever is wrong with a device shows when it is next used.
            let _ = bench.restore_power().and(bench.make_safe());
            self.bench.take_if(|_| !self.hub.holds_bench);
        }
        if let Some(lease) = lease {
            if let Ok(bench) = self.bench() {
                bench.begin_run(lease.stop.clone());
                bench.begin_test(Some(PlanDuration(Duration::MAX)));
            }
            self.session = Some(lease.id.clone());
        }
    }

    fn serve(&mut self, errand: StepRequest) {
        if errand.session.is_none() || errand.session == self.session {
            // The client may have gone.
            let _ = errand.answer.send(errand.task.carry_out(self));
        }
    }

    fn run(&mut self, job: &Job) -> Result<Summary, (State, String)> {
        let (config, folder) = (self.hub.config(), self.hub.runs_folder().join(&job.record.id));
        let unusable = |why: &dyn std::fmt::Display| (State::Finished, why.to_string());
        self.hub.prune();
        ensure_space(&config.state_dir).map_err(|why| unusable(&why))?;
        job.record.save(&folder).map_err(|error| unusable(&error))?;
        let tests =
            bundle::load(&job.order, job.root.as_deref(), &config).map_err(|why| (State::Rejected, why.to_string()))?;
        journal::run_started(&job.record, tests.len());
        let log = Arc::new(
            Log::create(&folder, config.secrets.clone(), self.listener(job)).map_err(|error| unusable(&error))?,
        );

        let relay = Arc::clone(&self.relay);
        let mut bench = self.bench();
        // What the console printed while the bench was idle belongs to no test.
        bench.iter_mut().for_each(|bench| bench.begin_run(job.stop.clone()));
        *lock(&relay.target) = Some(log.clone());
        run::run_tests(bench, &config, &tests, (job.order.manner, job.order.selection.shard), &log, &job.stop);
        *lock(&relay.target) = None;
        log.end();
        self.bench.iter_mut().for_each(Bench::end_run);
        write_reports(&folder, job, &config).map_err(|error| unusable(&error))
    }

    fn listener(&self, job: &Job) -> run::Listener {
        let (hub, mut reporter) = (Arc::clone(&self.hub), journal::Reporter::new(&job.record.id));
        Box::new(move |record| {
            hub.runner.beat();
            reporter.tell(&record.event);
            match &record.event {
                Event::TestStarted { id, .. } => lock(&hub.desk).activity = (id.clone(), String::new()),
                Event::StepStarted { text, .. } => lock(&hub.desk).activity.1.clone_from(text),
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
        self.hub.conclude(&record);
        lock(&self.hub.desk).running = None;
        self.tended = Timestamp::default();
    }
}

fn write_reports(folder: &Path, job: &Job, config: &BenchConfig) -> Result<Summary, report::ReportError> {
    let summary = report::write(folder, job.order.markdown)?;
    if job.order.asc {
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
