//! An expectation in free words: made into checks by a model, or else judged by one on every run.

use serde_json::{Value, json};

use super::evidence::SentenceMatcher;
use super::llm::tool_specs::{check_schema, without_blanks};
use super::scene::{InvalidCall, Scene};
use super::{GoalRunner, GoalStatus, prompts};
use crate::config::{ModelRole, PlannerOptions};
use crate::device::tool::ToolSpec;
use crate::engine::{Bench, ObservationKind, View, check};
use crate::planner::provider::{Answer, Conversation, Part, Turn};
use crate::step::{Check, ReasonCode, StepError};
use crate::util::schema::{object, typed};

const MAX_ATTEMPTS: usize = 3;

/// How far a sentence's checks go.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Coverage {
    /// They say all that it says.
    Whole,
    /// They may, which a second opinion must confirm once.
    Doubtful,
    /// A model judges the rest on every run.
    Partial,
}

/// A model's second opinion.
pub(super) struct Opinion {
    pub is_true: bool,
    pub checks_suffice: bool,
    pub reason: String,
}

pub(super) fn interpret(
    runner: &GoalRunner,
    bench: &mut Bench,
    sentence: &str,
    options: &PlannerOptions,
) -> Result<(Vec<Check>, Coverage), StepError> {
    let (model, config) =
        (runner.models.choose(bench, ModelRole::Read, options, "the sentence")?, bench.config().clone());
    let (scene, matcher) = (Scene::take(bench, &model)?, SentenceMatcher::new(sentence, false));
    let mut conversation =
        Conversation::new(prompts::system(prompts::INTERPRETER, &model, options, &config), options.thinking.clone());
    let properties = json!({
        "checks": { "type": "array", "items": check_schema(), "description": "All must hold" },
        "judge": typed("boolean", "True only if a part of it cannot be checked at all, such as whether something looks right"),
    });
    conversation.tools = vec![ToolSpec {
        name: "expect".into(),
        description: "Gives the checks for the sentence.".into(),
        parameters: object(properties, &["checks"]),
    }];
    let head = [format!("Expectation: {}", config.secrets.redact(sentence))]
        .into_iter()
        .chain(prompts::names(sentence, &config))
        .map(Part::Text);
    let (mut turn, mut rejection) =
        (Turn::User(Vec::new(), head.chain(scene.parts(&model, "The screen")?).collect()), String::new());
    for _ in 0..MAX_ATTEMPTS {
        conversation.turns.push(turn);
        let calls = runner.models.converse(bench, &model, &mut conversation)?.calls;
        let given =
            calls.first().filter(|call| call.name == "expect").map_or(Err("`expect` was not called".into()), |call| {
                call.arguments.clone().map_err(|error| error.to_string())
            });
        match given
            .and_then(|given| understand(bench, &scene, &matcher, without_blanks(given)).map_err(|why| why.to_string()))
        {
            Ok(understood) => return Ok(understood),
            Err(why) => rejection = why,
        }
        bench.note(format!("the model's checks were not taken: {rejection}"));
        let parts = Vec::from_iter(calls.is_empty().then(|| Part::Text("Call `expect`.".into())));
        turn =
            Turn::User(calls.into_iter().map(|call| Answer { call, outcome: Err(rejection.clone()) }).collect(), parts);
    }
    Err(ReasonCode::Unproven.because(format!("the model found no checks for `{sentence}`: {rejection}")))
}

/// A model's judgement of the screen. What the sentence says literally is still checked here.
pub fn judge(
    runner: &GoalRunner,
    bench: &mut Bench,
    sentence: &str,
    options: &PlannerOptions,
) -> Result<(), StepError> {
    let sentence = &bench.filled(&sentence.to_string())?;
    if bench.config().planning.forbids_judging {
        return Err(ReasonCode::Refused
            .because(format!("only a model could judge `{sentence}`, and the bench file says judge = false")));
    }
    let model = runner.models.choose(bench, ModelRole::Read, options, &format!("`{sentence}`"))?;
    SentenceMatcher::new(sentence, false)
        .literals()
        .iter()
        .try_for_each(|check| check::verify(bench, check).map(drop))?;
    check::verify(bench, &crate::step::Condition::Picture { picture: crate::step::SwitchState::On }.into())?;
    runner.report(GoalStatus::Planned);
    runner.report(GoalStatus::Judged);
    let scene = Scene::take(bench, &model)?;
    let question =
        Part::Text(format!("Is this statement true of the screen? {}", bench.config().secrets.redact(sentence)));
    let schema = object(
        json!({ "reason": { "type": "string" }, "answer": { "type": "string", "enum": ["true", "false", "cannot tell"] } }),
        &["reason", "answer"],
    );
    let answer = runner.models.inquire(
        bench,
        &model,
        options,
        scene.parts(&model, "The screen")?.into_iter().chain([question]).collect(),
        schema,
    )?;
    let reason = format!("the model `{}` judges: {}", model.name, answer["reason"].as_str().unwrap_or_default());
    let code = match answer["answer"].as_str() {
        Some("true") => None,
        Some("false") => Some(ReasonCode::CheckFailed),
        _ => Some(ReasonCode::Undecided),
    };
    bench.emit(
        if code.is_none() { ObservationKind::Saw } else { ObservationKind::Missed },
        sentence,
        Some(reason.clone()),
        Some(View::new(scene.seen.frame, Vec::new())),
    );
    code.map_or(Ok(()), |code| Err(code.because(format!("expected that `{sentence}`, but {reason}"))))
}

/// Asked afresh, so that it owes nothing to the conversation that made the checks. `story` is how a goal went.
pub(super) fn second_opinion(
    runner: &GoalRunner,
    bench: &mut Bench,
    sentence: &str,
    checks: &[Check],
    story: Option<(&Scene, String)>,
    options: &PlannerOptions,
) -> Result<Opinion, StepError> {
    let model = runner.models.choose(
        bench,
        ModelRole::Read,
        options,
        "confirming checks that are not in the sentence's own words",
    )?;
    let mut parts = Vec::new();
    if let Some((start, done)) = &story {
        parts.extend(start.parts(&model, "The screen at the start")?);
        parts.push(Part::Text(format!("Then this was done: {done}")));
    }
    parts.extend(Scene::take(bench, &model)?.parts(&model, "The screen now")?);
    let kind = if story.is_some() { "goal has been reached" } else { "statement is true" };
    let checks = checks.iter().map(Check::to_string).collect::<Vec<_>>().join("; ");
    let question = format!(
        "Someone claims that this {kind}: {sentence}\nAs proof, a program has confirmed that: {checks}\nBe sceptical."
    );
    parts.push(Part::Text(bench.config().secrets.redact(&question)));
    let properties = json!({
        "reason": { "type": "string" },
        "claim": { "type": "string", "enum": ["false", "cannot tell", "true"] },
        "proof": { "type": "string", "enum": ["could hold although the claim is false", "would fail if the claim were false"] },
    });
    let answer =
        runner.models.inquire(bench, &model, options, parts, object(properties, &["reason", "claim", "proof"]))?;
    let said = |key: &str| answer[key].as_str().unwrap_or_default();
    bench.note(format!(
        "a second opinion by `{}`: the claim is {}, and the proof {}. {}",
        model.name,
        said("claim"),
        said("proof"),
        said("reason")
    ));
    runner.report(GoalStatus::Reviewed);
    Ok(Opinion {
        is_true: said("claim") == "true",
        checks_suffice: said("proof").starts_with("would"),
        reason: said("reason").into(),
    })
}

fn understand(
    bench: &mut Bench,
    scene: &Scene,
    matcher: &SentenceMatcher,
    given: Value,
) -> Result<(Vec<Check>, Coverage), InvalidCall> {
    let checks = scene.checks(bench, &given["checks"])?;
    matcher.objection(&checks, &[]).map_or(Ok(()), |why| Err(InvalidCall::Unfit(why)))?;
    let coverage = match (given["judge"] == true, checks.is_empty()) {
        _ if matcher.is_said_by(&checks) => Coverage::Whole,
        (true, _) => Coverage::Partial,
        (false, true) => return Err(InvalidCall::Unfit("there is no check".into())),
        (false, false) => Coverage::Doubtful,
    };
    Ok((Check::conjunction(checks), coverage))
}
