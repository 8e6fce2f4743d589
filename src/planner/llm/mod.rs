//! A model at the controls: look, decide, act, and look again.

mod calls;
mod finish;
pub mod tool_specs;

use std::collections::HashMap;
use std::rc::Rc;

use super::evidence::EvidenceValidator;
use super::scene::Scene;
use super::{GoalRunner, prompts};
use crate::config::{Mode, ModelRole, PlannerOptions, Provider, matches};
use crate::device::tool::ToolSpec;
use crate::engine::{Bench, Permit, action, check};
use crate::planner::provider::{Answer, Call, Conversation, LUX_ACTIONS, Model, Part, Turn};
use crate::route::Recorder;
use crate::step::{Check, ReasonCode, StepError, template};

/// After so many screens the conversation starts anew from its notes, which bounds its size.
const MAX_SCREENS: usize = 8;
const MAX_RECALLED: usize = 60;
/// The same call on the same screen so often is a circle.
const MAX_REPEATS: usize = 3;
const MAX_MISTAKES_IN_A_ROW: usize = 4;

pub struct LlmGoal<'a> {
    pub goal: &'a str,
    /// The plan's own end, in words, and as checks if it can be told at a glance.
    pub until: Option<(String, &'a [Check])>,
    pub options: &'a PlannerOptions,
    pub permit: &'a Permit,
}

struct LlmPlanner<'a, 'b, 'c> {
    validator: &'a mut EvidenceValidator<'c>,
    runner: &'a GoalRunner,
    recorder: &'a mut Recorder<'b>,
    task: &'a LlmGoal<'a>,
    model: Rc<Model>,
    tools: Vec<ToolSpec>,
    scene: Scene,
    /// Each call with its outcome.
    call_log: Vec<String>,
    /// For the next turn.
    attachments: Vec<Part>,
    has_acted: bool,
    rejections: usize,
    is_reached: bool,
}

/// What is told to the model, which may then try something else.
fn invalid_call(why: impl std::fmt::Display) -> StepError {
    ReasonCode::InvalidStep.because(why)
}

fn is_for_the_model(error: &StepError) -> bool {
    use ReasonCode::*;
    matches!(
        error.code,
        InvalidStep
            | TargetNotFound
            | AmbiguousTarget
            | CheckFailed
            | TooLate
            | AlreadyTrue
            | ToolFailed
            | BlankScreen
            | NoPicture
            | Undecided
            | Unreadable
    )
}

/// A check about a change is never true at a glance.
pub fn all_hold(bench: &mut Bench, checks: &[Check]) -> Result<bool, StepError> {
    for check in checks {
        if check.is_about_change() || check::holds_now(bench, check)?.is_none() {
            return Ok(false);
        }
    }
    Ok(true)
}

pub fn pursue(
    runner: &GoalRunner,
    recorder: &mut Recorder,
    task: &LlmGoal,
    validator: &mut EvidenceValidator,
) -> Result<(), StepError> {
    let (config, options) = (recorder.bench.config().clone(), task.options);
    let model = runner.models.choose(recorder.bench, ModelRole::Plan, options, "the goal")?;
    // The screen may show one already, from an earlier run.
    template::names(task.goal)
        .try_for_each(|name| config.secrets.enter(&format!("${{{name}}}")).map(drop))
        .map_err(|why| ReasonCode::Refused.because(why))?;
    let is_wanted = |name: &str| {
        ["finish", "give_up"].contains(&name) || !options.exclude_tools.iter().any(|pattern| matches(pattern, name))
    };
    let screen = recorder.bench.screen();
    let mut tools = tool_specs::own(&config, screen, task.permit, model.config.has_vision());
    tools.retain(|tool| is_wanted(&tool.name));
    tools.extend(action::tool_specs(recorder.bench, is_wanted)?);
    let (scene, call_log) = (
        Scene::take(recorder.bench, &model)?,
        recorder.actions().iter().map(|action| format!("{action}: done")).collect(),
    );
    LlmPlanner {
        validator,
        runner,
        recorder,
        task,
        model,
        tools,
        scene,
        call_log,
        attachments: Vec::new(),
        has_acted: false,
        rejections: 0,
        is_reached: false,
    }
    .run()
}

impl LlmPlanner<'_, '_, '_> {
    fn is_lux(&self) -> bool {
        self.model.config.provider == Provider::Lux
    }

    fn run(&mut self) -> Result<(), StepError> {
        let is_thinker = self.task.options.mode == Some(Mode::Thinker);
        let most_steps = self.task.options.max_steps.unwrap_or(if is_thinker { 100 } else { 20 });
        let (mut conversation, mut screens, mut mistakes) = (self.begin()?, 1, 0);
        let mut visits = HashMap::<(u64, String), usize>::new();
        for _ in 0..most_steps {
            let (answers, nudge) =
                match self.runner.models.converse(self.recorder.bench, &self.model, &mut conversation) {
                    Err(error) if error.code == ReasonCode::ModelReply && mistakes < 1 => {
                        mistakes += 1;
                        continue;
                    }
                    Err(error) => return Err(error),
                    Ok(reply) => {
                        if !reply.text.trim().is_empty() {
                            self.recorder.bench.note(format!(
                                "the model: {}",
                                reply.text.trim().chars().take(600).collect::<String>()
                            ));
                        }
                        let nudge = reply
                            .calls
                            .is_empty()
                            .then(|| Part::Text("Call a tool. To end, call finish or give_up.".into()));
                        (self.answer(reply.calls, &mut visits)?, nudge)
                    }
                };
            if self.is_reached {
                return Ok(());
            }
            mistakes = if answers.iter().any(|answer| answer.outcome.is_ok()) { 0 } else { mistakes + 1 };
            if mistakes == MAX_MISTAKES_IN_A_ROW {
                let last = answers
                    .first()
                    .and_then(|answer| answer.outcome.clone().err())
                    .unwrap_or("it called no tool".into());
                return Err(ReasonCode::ModelReply.because(format!(
                    "the model `{}` made {mistakes} mistakes in a row; the last: {last}",
                    self.model.name
                )));
            }
            let (before, mut parts) = (self.scene.fingerprint(), std::mem::take(&mut self.attachments));
            let now = Scene::take(self.recorder.bench, &self.model)?;
            // The numbers of the elements must stay those of the last screen that the model was shown.
            if std::mem::take(&mut self.has_acted) || now.fingerprint() != before || self.is_lux() {
                let title =
                    if now.fingerprint() == before { "The screen, which has not changed" } else { "The screen now" };
                parts.extend(now.parts(&self.model, title)?);
                (self.scene, screens) = (now, screens + 1);
            }
            if screens > MAX_SCREENS && !self.is_lux() {
                (conversation, screens) = (self.begin()?, 1);
            } else {
                conversation.turns.push(Turn::User(answers, parts.into_iter().chain(nudge).collect()));
            }
        }
        Err(ReasonCode::OutOfSteps.because(format!(
            "the model has not reached the goal in {most_steps} steps; raise `max_steps`, or use mode = \"thinker\""
        )))
    }

    fn begin(&self) -> Result<Conversation, StepError> {
        let (config, LlmGoal { goal, until, options, .. }) = (self.recorder.bench.config(), self.task);
        let role = match options.mode {
            _ if self.is_lux() => format!("{} {LUX_ACTIONS}", prompts::LUX),
            Some(Mode::Thinker) => format!("{} {}", prompts::PLANNER, prompts::THINKER),
            _ => format!("{} {}", prompts::PLANNER, prompts::ACTOR),
        };
        let mut conversation =
            Conversation::new(prompts::system(&role, &self.model, options, config), options.thinking.clone());
        conversation.tools.clone_from(&self.tools);
        let recalled = &self.call_log[self.call_log.len().saturating_sub(MAX_RECALLED)..];
        let notes =
            self.call_log[..self.call_log.len() - recalled.len()].iter().filter(|line| line.starts_with("note "));
        let texts = [
            options.earlier.as_ref().map(|earlier| format!("Before this goal:\n{earlier}")),
            Some(format!("Goal: {goal}")),
            until
                .as_ref()
                .map(|(until, _)| format!("It is reached when this holds, which needs no evidence from you: {until}")),
            prompts::names(goal, config).filter(|_| !self.is_lux()),
            notes
                .chain(recalled)
                .cloned()
                .reduce(|all, line| format!("{all}\n{line}"))
                .map(|lines| format!("So far:\n{lines}")),
        ];
        let texts = texts.into_iter().flatten().map(|text| Part::Text(config.secrets.redact(&text)));
        conversation
            .turns
            .push(Turn::User(Vec::new(), texts.chain(self.scene.parts(&self.model, "The screen")?).collect()));
        Ok(conversation)
    }

    fn answer(
        &mut self,
        calls: Vec<Call>,
        visits: &mut HashMap<(u64, String), usize>,
    ) -> Result<Vec<Answer>, StepError> {
        let (mut answers, screen, is_lux) = (Vec::<Answer>::new(), self.scene.fingerprint(), self.is_lux());
        let written = |call: &Call| {
            format!("{} {}", call.name, call.arguments.as_ref().map_or(String::new(), ToString::to_string))
        };
        if calls.iter().any(|call| !["wait", "finish"].contains(&call.name.as_str()) && call.arguments.is_ok()) {
            let all = calls.iter().map(written).collect::<Vec<_>>().join(", ");
            if *visits.entry((screen, all.clone())).and_modify(|count| *count += 1).or_insert(1) == MAX_REPEATS {
                return Err(ReasonCode::InCircles.because(format!(
                    "the model goes in circles: it chose {all} {MAX_REPEATS} times on the same screen"
                )));
            }
        }
        for call in calls {
            // Lux means its actions as a series. Any other model has not seen what its first one led to.
            let outcome = if self.is_reached
                || if is_lux { answers.iter().any(|answer| answer.outcome.is_err()) } else { self.has_acted }
            {
                Err("not carried out; look at the screen first".into())
            } else {
                match call
                    .arguments
                    .clone()
                    .map_err(invalid_call)
                    .and_then(|arguments| self.carry_out(&call.name, arguments))
                {
                    Err(error) if !is_for_the_model(&error) => return Err(error),
                    outcome => outcome.map_err(|error| error.message),
                }
            };
            let discreet = |text: String| self.recorder.bench.config().secrets.redact(&self.scene.discreet(&text));
            let outcome = outcome.map(discreet).map_err(discreet);
            outcome
                .as_ref()
                .err()
                .inspect(|why| self.recorder.bench.note(format!("told the model that {} failed: {why}", call.name)));
            let (Ok(said) | Err(said)) = &outcome;
            self.call_log.push(format!("{}: {}", written(&call), said.chars().take(200).collect::<String>()));
            answers.push(Answer { call, outcome });
        }
        Ok(answers)
    }
}
