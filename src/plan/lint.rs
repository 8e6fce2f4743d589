//! The errors that show only when a test is read whole, or beside its bench file.

use std::collections::HashMap;
use std::path::PathBuf;

use vision::geometry::{MAX_SIDE, Rect};
use vision::lamp::Template;

use super::{Expectation, Origin, Step, StepKind, Test};
use crate::config::{BenchConfig, Problem, is_image_path, zone};
use crate::step::template::{self, SECRET_PREFIX};
use crate::step::{
    Action, ActionKind, BusAction, Check, Condition, Query, Region, Scalar, Selector, Source, Watch, WidgetKind,
    WidgetName,
};
use crate::util::suggest;

struct Linter<'a> {
    bench: Option<&'a BenchConfig>,
    problems: Vec<Problem>,
    /// What is wrong with each reference picture that has been tried.
    images: HashMap<(PathBuf, Vec<Rect>, bool), Option<String>>,
    at: &'a Origin,
    variables: Vec<String>,
    step_ids: Vec<&'a str>,
    has_stimulus: bool,
}

pub fn lint(tests: &[Test], bench: Option<&BenchConfig>) -> Vec<Problem> {
    let Some(first) = tests.first() else { return Vec::new() };
    let mut linter = Linter {
        bench,
        problems: Vec::new(),
        images: HashMap::new(),
        at: &first.origin,
        variables: Vec::new(),
        step_ids: Vec::new(),
        has_stimulus: false,
    };
    for test in tests {
        (linter.variables, linter.step_ids, linter.has_stimulus) = (Vec::new(), Vec::new(), false);
        let mut checks_something = test.steps.is_empty();
        test.walk(&mut |step, display| {
            // Most tests run without their plan's `setup_once`, and so without what it has read.
            if test.setup.iter().chain(&test.steps).next().is_some_and(|first| std::ptr::eq(first, step)) {
                (linter.variables, linter.step_ids, linter.has_stimulus) = (Vec::new(), Vec::new(), false);
            }
            checks_something |= matches!(
                step.kind,
                StepKind::Expect { .. }
                    | StepKind::Goal { .. }
                    | StepKind::Read { .. }
                    | StepKind::Never { .. }
                    | StepKind::Verify { .. }
                    | StepKind::Do(Action { kind: ActionKind::Bus(BusAction::Diag { .. }), .. })
            );
            linter.step(step, display);
        });
        if !checks_something {
            linter.problems.push(
                test.origin
                    .warning("the test has no `expect` and no `goal`, so it passes whatever its actions lead to"),
            );
        }
    }
    linter.problems
}

impl<'a> Linter<'a> {
    fn error(&mut self, message: impl std::fmt::Display) {
        self.problems.push(self.at.error(message));
    }

    /// Runs a look-up in the bench file, if there is one, and reports its error.
    fn in_bench<T, E: std::fmt::Display>(
        &mut self,
        look_up: impl FnOnce(&'a BenchConfig) -> Result<T, E>,
    ) -> Option<T> {
        look_up(self.bench?).map_err(|why| self.error(why)).ok()
    }

    fn step(&mut self, step: &'a Step, display: Option<&str>) {
        self.at = &step.origin;
        let screen = self.in_bench(|bench| bench.screen(display)).unwrap_or(0);
        if step.kind.may_use_model() {
            self.in_bench(|bench| bench.planner_options(&step.planner_options()));
        }
        match &step.kind {
            StepKind::Do(action) => {
                self.placeholders(action);
                self.kind(&action.kind, screen);
            }
            StepKind::Read { read, into, .. } => {
                self.placeholders(read);
                match read {
                    Source::Screen(query) => self.query(query, screen),
                    Source::Signal { signal } => self.signal(signal, None),
                    Source::Console { source, .. } => self.console(source.as_deref()),
                    Source::Diag { request, .. } => {
                        self.bus_action(&BusAction::Diag { request: request.clone(), response: None })
                    }
                }
                self.variables.push(into.clone());
            }
            StepKind::If { condition, .. } | StepKind::Never { never: condition, .. } => {
                self.placeholders(condition);
                self.check(condition, screen);
            }
            StepKind::Get(question) => {
                self.placeholders(&question.get);
                self.variables.extend(question.variables().into_iter().map(|(name, _)| name));
            }
            StepKind::Verify { verify } => self.placeholders(verify),
            StepKind::Goal { .. } | StepKind::Expect { .. } => {
                if let StepKind::Goal { goal, .. } = &step.kind {
                    self.in_bench(|bench| bench.admit_goal(goal));
                }
                self.placeholders(&step.kind);
                self.has_stimulus |= matches!(step.kind, StepKind::Goal { .. });
                if let Some(Expectation::Check(check)) = step.kind.expectation() {
                    self.check(check, screen);
                }
            }
            StepKind::Repeat { .. } | StepKind::Use { .. } => {}
        }
        self.step_ids.extend(step.id.as_deref());
    }

    fn placeholders(&mut self, step: &impl serde::Serialize) {
        let is_tool = serde_json::to_value(step).is_ok_and(|step| step.get("tool").is_some());
        for (key, name) in template::placeholders_in(step) {
            match name.strip_prefix(SECRET_PREFIX) {
                Some(_) if !is_tool && !matches!(key.as_str(), "type" | "send_line" | "goal") => self.error("a secret can only be typed, or sent to the console or a tool"),
                Some(secret) => {
                    let missing = self.bench.and_then(|bench| bench.secrets.get(secret).err());
                    self.problems.extend(missing.map(|why| self.at.warning(why)));
                }
                None if self.variables.contains(&name) => {}
                None => self.error(match suggest::closest(&name, self.variables.iter().map(String::as_str)) {
                    Some(meant) => format!("`${{{name}}}` has no value; did you mean `${{{meant}}}`?"),
                    None => format!("`${{{name}}}` has no value; give it in `params` or with --param, or `read` it in an earlier step"),
                }),
            }
        }
    }

    fn kind(&mut self, kind: &ActionKind, screen: usize) {
        self.has_stimulus |= kind.is_stimulus();
        kind.targets().into_iter().filter_map(|target| target.query()).for_each(|query| self.query(query, screen));
        if kind.needs_input() {
            self.in_bench(|bench| {
                bench.screens[screen].input.as_ref().ok_or_else(|| bench.screens[screen].lacks_input())
            });
        }
        match kind {
            ActionKind::SendLine { .. } => drop(self.in_bench(BenchConfig::terminal)),
            ActionKind::StartApp { start_app: app } | ActionKind::StopApp { stop_app: app } => {
                self.in_bench(|bench| bench.adb.as_ref().ok_or_else(|| BenchConfig::lacks("adb")));
                if template::placeholders_in(kind).is_empty() {
                    self.in_bench(|bench| bench.admit_app(app));
                }
            }
            ActionKind::Tool { tool, with, into } => {
                if let Some((_, found)) =
                    self.in_bench(|bench| bench.tool(tool)).filter(|_| template::placeholders_in(with).is_empty())
                {
                    self.problems.extend(
                        crate::util::schema::arguments(&found.parameters, with)
                            .err()
                            .map(|why| self.at.error(format!("`with`: {why}"))),
                    );
                }
                self.variables.extend(into.clone());
            }
            ActionKind::Power { .. } => {
                self.in_bench(|bench| bench.power.as_ref().ok_or_else(|| BenchConfig::lacks("power")));
            }
            ActionKind::Bus(kind) => self.bus_action(kind),
            ActionKind::Set { set } => {
                for (name, value) in set {
                    if self.in_bench(|bench| bench.catalog.find_writable(name)).is_some() {
                        self.signal(name, Some(value));
                    }
                }
            }
            _ => {}
        }
    }

    fn bus_action(&mut self, kind: &BusAction) {
        if template::placeholders_in(kind).is_empty() {
            self.in_bench(|bench| bench.catalog.admit(kind));
        }
    }

    fn console(&mut self, name: Option<&str>) {
        self.in_bench(|bench| bench.consoles_named(name));
    }

    fn signal(&mut self, name: &str, value: Option<&Scalar>) {
        let found = self.in_bench(|bench| bench.catalog.find(name));
        if let Some(Err(error)) =
            found.zip(value.filter(|value| !value.is_pending())).map(|(found, value)| found.signal.raw(value))
        {
            self.error(error);
        }
    }

    fn check(&mut self, check: &Check, screen: usize) {
        let named = check.display.as_deref().and_then(|name| self.in_bench(|bench| bench.screen(Some(name))));
        let screen = named.unwrap_or(screen);
        match &check.since {
            Some(id) if !self.step_ids.contains(&id.as_str()) => {
                self.error(suggest::unknown("earlier step id", id, self.step_ids.clone()))
            }
            None if check.within.is_some() && !self.has_stimulus => {
                self.problems.push(
                    self.at.warning("`within` counts from an action, and none comes before it; use `timeout` to wait"),
                );
            }
            _ => {}
        }
        match &check.condition {
            Condition::Seen(seen) => {
                let query = &seen.query;
                self.query(query, screen);
                if is_bare_number(&query.selector) && !query.is_narrowed() && !check.presence.absent {
                    let advice = "a dial or a keypad shows every number; add its unit, a `region` or a relation such as `right_of`";
                    self.problems.push(self.at.warning(format!("{} is a bare number, and {advice}", query.selector)));
                }
            }
            Condition::Changed { area, .. }
            | Condition::Still { area, .. }
            | Condition::Watch(Watch::NoFreeze { area, .. } | Watch::NoFlicker { area, .. }) => {
                area.region.iter().chain(&area.mask).for_each(|region| self.region(region, screen));
            }
            Condition::Message { message } | Condition::Watch(Watch::Cycle { message, .. }) => {
                self.in_bench(|bench| bench.catalog.message(message));
            }
            Condition::Signal { signal, test } => {
                if self.bench.is_some_and(|bench| bench.catalog.is_simulated(signal)) {
                    self.problems.push(self.at.warning(format!(
                        "the rest-bus sends `{signal}`, and the bench's own frames satisfy no check"
                    )));
                }
                self.signal(
                    signal,
                    test.equals.as_ref().filter(|value| test.tolerance == 0.0 || value.number().is_none()),
                );
            }
            Condition::Console { source, .. } => self.console(source.as_deref()),
            Condition::Picture { .. } => {}
            Condition::All { all: parts } | Condition::Any { any: parts, .. } => {
                parts.iter().for_each(|part| self.check(part, screen))
            }
        }
    }

    fn region(&mut self, region: &Region, screen: usize) {
        if !matches!(region, Region::Named(name) if zone(name, Rect::new(0, 0, MAX_SIDE, MAX_SIDE)).is_some()) {
            self.in_bench(|bench| bench.region(region, screen));
        }
    }

    fn query(&mut self, query: &Query, screen: usize) {
        query.walk(&mut |query| {
            query.region.iter().for_each(|region| self.region(region, screen));
            let is_icon = |name: &&WidgetName| name.kind == WidgetKind::Icon && !name.label.is_empty();
            if let Some(icon) =
                query.selector.widget().filter(is_icon).filter(|icon| !template::has_placeholder(&icon.label))
            {
                self.in_bench(|bench| bench.vocabulary.required_icon(&icon.label));
            }
            let Some((image, mask)) = query.selector.reference() else { return };
            let path =
                if is_image_path(image) { Some(image.into()) } else { self.in_bench(|bench| bench.image(image)) };
            let Some(path) = path.filter(|_| !template::has_placeholder(image)) else { return };
            let key = (path, mask.into(), matches!(query.selector, Selector::Telltale { .. }));
            let error = self.images.entry(key).or_insert_with_key(|(path, mask, is_lamp)| {
                Template::load(path, mask, *is_lamp).err().map(|error| error.to_string())
            });
            self.problems.extend(error.as_ref().map(|why| self.at.error(why)));
        });
    }
}

fn is_bare_number(selector: &Selector) -> bool {
    match selector {
        Selector::Text { text } | Selector::Contains { contains: text } => {
            text.trim().replace(',', ".").parse::<f64>().is_ok_and(f64::is_finite)
        }
        Selector::Number { unit, .. } => unit.is_none(),
        _ => false,
    }
}
