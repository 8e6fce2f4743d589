//! Serving a lease: single steps for the API, the page and MCP, and whole tests for a script.

mod inbox;
mod task;

use std::sync::{Arc, Mutex};
use std::time::Duration;

use serde_json::{Value, json};
pub use task::{Place, Reply, Request, Task, ToolDescription, resolve_files};
use vision::color;

use self::inbox::Inbox;
use self::task::Outcome;
use super::relay::Relay;
use super::script_run::ScriptRun;
use super::state::{Lease, ServiceState};
use super::worker::{RECONNECT_INTERVAL, listener};
use super::{RunRecord, State, journal, recording, recovery};
use crate::config::BenchConfig;
use crate::engine::{Bench, ClientSession, Pointed, Session, action, offered_steps, offers};
use crate::plan::{Origin, Step, StepKind, Test};
use crate::planner::GoalRunner;
use crate::run::{Log, Script};
use crate::step::{Color, PlanDuration, ReasonCode, StepError};
use crate::util::clock::{Timestamp, millis};
use crate::util::sync::lock;

/// A script has no time limit but its lease.
const NO_LIMIT: Option<PlanDuration> = Some(PlanDuration(Duration::MAX));
/// After so long a pause, it is worth doing something that could hold up the next step.
const IDLE_AFTER: Duration = millis(1000);

pub struct LeaseServer {
    inbox: Arc<Inbox>,
    lease: Lease,
}

fn refused(why: &str) -> Outcome {
    Err::<(), _>(ReasonCode::Refused.because(why)).into()
}

impl LeaseServer {
    pub fn new(service: &Arc<ServiceState>, relay: &Arc<Relay>, lease: &Lease) -> Self {
        let (service, relay, config) = (Arc::clone(service), Arc::clone(relay), service.config());
        let inbox = Inbox { service, relay, config, lease: lease.id.clone(), reply: Mutex::default() };
        Self { inbox: Arc::new(inbox), lease: lease.clone() }
    }

    pub fn refuse_next(&self, error: StepError) {
        if self.inbox.next().is_some() {
            self.inbox.answer(Err::<(), _>(error), None);
        }
    }

    /// Until the lease ends. `report_devices` is called each time that they have been tried.
    pub fn serve(&self, bench: &mut Bench, report_devices: &mut dyn FnMut()) {
        bench.begin_run(self.lease.stop.clone());
        match self.lease.run.clone() {
            Some(record) => self.serve_script(bench, record),
            None => self.serve_steps(bench, report_devices),
        }
        action::set_client_tools(bench, Default::default());
        bench.end_run();
    }

    /// The whole lease is one session, as a test is.
    fn serve_steps(&self, bench: &mut Bench, report_devices: &mut dyn FnMut()) {
        let planner = GoalRunner::new(&self.inbox.config, self.lease.options, |_| ());
        let (mut session, mut reconnected) = (Session::begin(bench, &planner, NO_LIMIT), Timestamp::now());
        let mut client = ClientSession::new(&mut session, false);
        while self.inbox.is_open() {
            if let Some(task) = self.next() {
                self.inbox.answer(self.take(&mut client, task), None);
            } else if reconnected.elapsed() > RECONNECT_INTERVAL {
                client.keep_up();
                client.reconnect_devices();
                report_devices();
                reconnected = Timestamp::now();
            }
        }
        let (outcome, _) = client.end();
        // Each step has had its answer. Whatever is wrong with a device shows when it is next used.
        let _ = session.finish(outcome, &[], None);
    }

    fn serve_script(&self, bench: &mut Bench, record: RunRecord) {
        let Inbox { service, relay, config, .. } = &*self.inbox;
        if service.holds_bench {
            recovery::recover(service);
            service.prune();
        }
        let listener = listener(service, &record.id);
        let mut run = match ScriptRun::begin(config, record, self.lease.options, listener) {
            Ok(run) => run,
            Err(error) => return self.refuse_next(error),
        };
        journal::run_started(&run.record, None);
        *lock(&relay.target) = Some(run.log.clone());
        let script = Script::new(bench, &run.log, self.lease.options);
        let was_cut_short = self.serve_tests(bench, &script, &run.log);
        *lock(&relay.target) = None;
        let ended = run.end(was_cut_short);
        if let Err(error) = &ended {
            run.record.end_without_verdict(State::Interrupted, error);
        }
        if !matches!(ended, Ok(None)) {
            service.conclude(&run.record);
        }
        service.end_lease(|lease| lease.id == self.lease.id);
        self.inbox.answer(ended.map(|summary| summary.map(|_| json!(run.record))), None);
    }

    /// Returns whether the script was cut short.
    fn serve_tests(&self, bench: &mut Bench, script: &Script, log: &Log) -> bool {
        let mut unnamed_tests = 0;
        while self.inbox.is_open() {
            let outcome = match self.next() {
                None => continue,
                Some(Task::EndRun(was_cut_short)) => return was_cut_short,
                Some(Task::EndTest(_)) => Ok(()).into(),
                Some(Task::TestOfPlan(test)) => script.test_of_plan(bench, &test).into(),
                Some(Task::BeginTest(test)) => self.serve_test(bench, script, log, *test, None),
                Some(Task::SetTools(tools)) => self.set_tools(bench, tools),
                Some(Task::Look(place)) => look_afresh(bench, &place).into(),
                Some(first) => {
                    unnamed_tests += 1;
                    let id = if unnamed_tests == 1 { "script".into() } else { format!("script-{unnamed_tests}") };
                    let file = self.lease.run.iter().flat_map(|run| &run.plans).next().cloned().unwrap_or_default();
                    let test = Test::new(&id, &id, Origin { file: std::path::Path::new(&file).into(), line: 0 });
                    self.serve_test(bench, script, log, test, Some(first))
                }
            };
            self.inbox.answer(outcome, Some(log));
        }
        true
    }

    /// Returns its verdict, which answers the request that ended it. A client that has caught that hears of a later error.
    fn serve_test(&self, bench: &mut Bench, script: &Script, log: &Log, test: Test, first: Option<Task>) -> Outcome {
        let mut later_error = None;
        let verdict = script.test(bench, &Test { time_limit: NO_LIMIT, ..test }, |client| {
            let outcome = first.map_or(Ok(()).into(), |task| self.take(client, task));
            self.inbox.answer(outcome, Some(log));
            let mut active = Timestamp::now();
            while self.inbox.is_open() {
                match self.next() {
                    Some(Task::EndTest(Some(found))) => return client.fail(found),
                    Some(Task::EndTest(None)) => {
                        later_error = client.later_error();
                        return;
                    }
                    Some(task) => self.inbox.answer(self.take(client, task), Some(log)),
                    None if active.elapsed() < IDLE_AFTER => continue,
                    None => client.keep_up(),
                }
                active = Timestamp::now();
            }
            client.fail(ReasonCode::Cancelled.because("the script stopped, or lost its lease, before this test ended"));
        });
        later_error.map_or(verdict, Err).into()
    }

    fn next(&self) -> Option<Task> {
        self.inbox.next().inspect(|_| self.inbox.relay.begin_notes())
    }

    fn set_tools(&self, bench: &mut Bench, tools: Vec<ToolDescription>) -> Outcome {
        self.inbox.tools(tools).map(|tools| action::set_client_tools(bench, tools)).into()
    }

    fn take(&self, client: &mut ClientSession, task: Task) -> Outcome {
        let is_script = self.lease.run.is_some();
        match task {
            Task::Step(step) if is_script => client.step(&step).into(),
            Task::Step(step) => take_final_step(client, &step),
            Task::Record(step) => recording::record(client, &step).map(|recorded| json!(recorded)).into(),
            Task::Look(place) => {
                client.reconnect_devices();
                look(client.bench(), &place).into()
            }
            Task::Locate(target, timeout, call) => {
                let located = client.locate(&target, timeout, &call);
                located.map(|found| json!({ "box": found.anchor.rect, "point": found.point })).into()
            }
            Task::OpenNever(never, call) => client.open_never(&never, &call).into(),
            Task::CloseNever { has_passed } => client.close_never(has_passed).into(),
            Task::SetTools(tools) => self.set_tools(client.bench(), tools),
            Task::ToolResult(_) => refused("no step is waiting for a tool's result"),
            _ if is_script => refused("a test is going on; end it first"),
            _ => refused("only a session that was opened as a `script` has tests and a run"),
        }
    }
}

/// For a client that gets no verdict at the end.
fn take_final_step(client: &mut ClientSession, step: &Step) -> Outcome {
    let result = client.step(step);
    let unproven =
        matches!((&step.kind, &result), (StepKind::Goal { .. }, Ok(_))).then(|| client.lacks_proof()).flatten();
    let bench = client.bench();
    // The client's check may follow, as in a plan. If none does, a dead button must still not have passed.
    let has_effect =
        || bench.timeline.answer(bench.screen(), bench.timeline.stimulus().at() + bench.timeline.timeout(None));
    match unproven {
        Some(error) if !has_effect().is_ok_and(|answered| answered.is_some()) => {
            Err::<(), _>(error.code.because(format!("the screen did not change, and {error}"))).into()
        }
        unproven => Outcome { result, unproven },
    }
}

/// A request of a lease that has ended gets no reply.
pub fn serve_unleased<'a>(
    request: Request,
    relay: &Relay,
    config: &BenchConfig,
    bench: impl FnOnce() -> Result<&'a mut Bench, StepError>,
) {
    if let Request { session: None, task: Task::Look(place), reply } = request {
        let outcome = Outcome::from(bench().and_then(|bench| look_afresh(bench, &place)));
        // The client may have gone.
        let _ = reply.send(outcome.into_reply(relay.take_notes(), None, &config.secrets));
    }
}

fn look_afresh(bench: &mut Bench, place: &Place) -> Result<Value, StepError> {
    bench.begin_test(None);
    look(bench, place)
}

fn look(bench: &mut Bench, Place { display, region, point }: &Place) -> Result<Value, StepError> {
    bench.select_display(display.as_deref())?;
    let (frame, screen) = (bench.look()?, bench.screen());
    let area = bench.finder.area(&frame, screen, region.as_ref())?;
    let (elements, hue) = (bench.finder.read(&frame, area, "")?, color::hue_of(&color::of_area(&frame.crop(area))));
    let widgets = offers(&mut bench.finder, &frame, screen, area)?;
    let pointed = point.map(Pointed::At).or(region.as_ref().map(|_| Pointed::In(area)));
    let steps = pointed.map(|pointed| offered_steps(&mut bench.finder, &frame, screen, pointed)).transpose()?;
    let steps = steps.unwrap_or_default();
    Ok(json!({ "region": area, "elements": elements, "widgets": widgets, "color": Color::Named(hue), "offers": steps }))
}
