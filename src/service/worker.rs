//! The thread that owns the bench: it runs the queue, serves the session, and reconnects the devices in between.

use std::path::Path;
use std::sync::Arc;
use std::time::Duration;

use super::lease::{self, LeaseServer};
use super::pool::{Shares, Task};
use super::record::State;
use super::relay::Relay;
use super::state::{Job, Lease, ServiceState};
use super::{bundle, journal, recovery};
use crate::config::BenchConfig;
use crate::engine::{Bench, DeviceState};
use crate::report::{self, Summary};
use crate::run::{self, Event, Log};
use crate::step::{PlanDuration, StepError};
use crate::util::clock::{StopFlag, Timestamp, millis};
use crate::util::heap;
use crate::util::sync::{Worker, lock};

pub(super) const RECONNECT_INTERVAL: Duration = millis(3000);

pub struct BenchWorker {
    service: Arc<ServiceState>,
    relay: Arc<Relay>,
    bench: Option<Bench>,
    reconnected: Timestamp,
    devices: Vec<DeviceState>,
    shares: Shares,
    stop: StopFlag,
}

impl BenchWorker {
    pub fn spawn(service: &Arc<ServiceState>) -> std::io::Result<Worker> {
        let service = Arc::clone(service);
        Worker::spawn("runner", move |stop| {
            let relay = Relay::new(&service);
            let mut worker = Self {
                service,
                relay,
                bench: None,
                reconnected: Timestamp::default(),
                devices: Vec::new(),
                shares: Shares::default(),
                stop: stop.clone(),
            };
            while !stop.is_raised() {
                // A panic must cost one run and not the months after it.
                if std::panic::catch_unwind(std::panic::AssertUnwindSafe(|| worker.turn())).is_err() {
                    (worker.bench, *lock(&worker.relay.target)) = (None, None);
                    worker.service.end_lease(|_| true);
                    let running = lock(&worker.service.queue_state).running.clone();
                    running.into_iter().for_each(|job| {
                        worker.finish(job, Err((State::Interrupted, "benchpilot panicked; see the journal".into())))
                    });
                }
            }
            worker.shares.close(&worker.service, worker.bench.as_mut());
        })
    }

    fn turn(&mut self) {
        let service = Arc::clone(&self.service);
        service.runner.beat();
        service.end_lease(|lease| lease.has_expired());
        let mut queue_state = lock(&service.queue_state);
        if let Some(task) = queue_state.pool.take_task() {
            drop(queue_state);
            self.run_for_pool(task);
        } else if queue_state.pool.has_turn() {
            service.wait(queue_state, millis(200));
        } else if let Some(lease) = queue_state.lease.clone() {
            drop(queue_state);
            self.shares.make_way(&service, self.bench.as_mut());
            self.serve_lease(&lease);
            self.give_pool_its_turn();
        } else if let Some(request) = queue_state.step_requests.pop_front() {
            drop(queue_state);
            let (relay, config) = (Arc::clone(&self.relay), service.config());
            lease::serve_unleased(request, &relay, &config, || self.bench());
        } else if let Some(mut job) = queue_state.queue.pop_front() {
            job.record.state = State::Running;
            (queue_state.running, queue_state.activity) = (Some(job.clone()), Default::default());
            drop(queue_state);
            self.shares.make_way(&service, self.bench.as_mut());
            let outcome = self.run(&job);
            self.finish(job, outcome);
            self.give_pool_its_turn();
            heap::give_back();
        } else if self.shares.is_over() {
            drop(queue_state);
            self.shares.close(&service, self.bench.as_mut());
        } else if self.reconnected.elapsed() > RECONNECT_INTERVAL && service.holds_bench {
            drop(queue_state);
            self.reconnect_devices();
            service.archive.retry();
        } else {
            service.wait(queue_state, millis(200));
        }
    }

    fn reconnect_devices(&mut self) {
        let problem = self.bench().map(Bench::reconnect_devices).err();
        self.report_devices(problem);
        if self.devices.iter().any(|device| device.problem.is_some()) {
            self.shares.forget_setup();
        }
    }

    fn give_pool_its_turn(&self) {
        lock(&self.service.queue_state).pool.give_turn();
        self.service.woken.notify_all();
    }

    fn run_for_pool(&mut self, task: Task) {
        let (service, relay, mut shares) =
            (Arc::clone(&self.service), Arc::clone(&self.relay), std::mem::take(&mut self.shares));
        let outcome = shares.run(&service, &relay, &task, self.bench());
        self.shares = shares;
        // The pool is to know whether the error was this bench's, before the bench takes another test.
        if outcome.as_ref().is_ok_and(|finished| finished.has_error()) {
            self.reconnect_devices();
        }
        task.end(outcome);
    }

    /// Opens the bench, and opens it anew for a new bench file.
    fn bench(&mut self) -> Result<&mut Bench, StepError> {
        let config = self.service.config();
        let kept = self.bench.take().filter(|bench| Arc::ptr_eq(bench.config(), &config));
        let opened = kept.map_or_else(
            || {
                let mut bench = Bench::open(config, self.relay.clone(), self.stop.clone())?;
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

    /// A lease keeps its bench file until it ends.
    fn serve_lease(&mut self, lease: &Lease) {
        let opened = self.bench().map(drop);
        let server = LeaseServer::new(&self.service, &self.relay, lease);
        match (opened, self.bench.take()) {
            (Ok(()), Some(mut bench)) => {
                server.serve(&mut bench, &mut || self.report_devices(None));
                self.bench = Some(bench).filter(|_| self.service.holds_bench);
            }
            // The bench is tried again for each request.
            (opened, _) => opened.err().into_iter().for_each(|error| server.refuse_next(error)),
        }
    }

    fn run(&mut self, job: &Job) -> Result<Summary, (State, String)> {
        let (config, folder) = (self.service.config(), self.service.runs_folder().join(&job.record.id));
        let unusable = |why: &dyn std::fmt::Display| (State::Finished, why.to_string());
        recovery::recover(&self.service);
        self.service.prune();
        self.service.archive.retry();
        self.service.lack_of_space().map_or(Ok(()), |why| Err(unusable(&why)))?;
        job.record.save(&folder).map_err(|error| unusable(&error))?;
        let tests = bundle::load(&job.request, job.root.as_deref(), &config)
            .map_err(|why| (State::Rejected, why.to_string()))?;
        journal::run_started(&job.record, Some(tests.len()));
        let log = Arc::new(
            Log::create(&folder, config.secrets.clone(), listener(&self.service, &job.record.id))
                .map_err(|error| unusable(&error))?,
        );
        run::announce(&log, &config, &tests, job.request.options, job.request.selection.shard);

        let relay = Arc::clone(&self.relay);
        let mut bench = self.bench();
        // What the console printed while the bench was idle belongs to no test.
        bench.iter_mut().for_each(|bench| bench.begin_run(job.stop.clone()));
        *lock(&relay.target) = Some(log.clone());
        let was_cut_short = run::run_tests(bench, &config, &tests, job.request.options, &log, &job.stop, &mut None);
        *lock(&relay.target) = None;
        log.end(was_cut_short);
        self.bench.iter_mut().for_each(Bench::end_run);
        write_reports(&folder, job, &config).map_err(|error| unusable(&error))
    }

    fn finish(&mut self, Job { mut record, stop, .. }: Job, outcome: Result<Summary, (State, String)>) {
        *lock(&self.relay.target) = None;
        match outcome {
            Ok(summary) => record.end(&summary, stop.is_raised()),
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

/// Tells the journal, the watchdog and the status how a run goes.
pub(super) fn listener(service: &Arc<ServiceState>, run: &str) -> run::Listener {
    let (service, mut reporter) = (Arc::clone(service), journal::Reporter::new(run));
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
