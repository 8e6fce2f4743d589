//! Single calls of a model: finding what is described, and answering a question.

use serde_json::{Value, json};
use vision::geometry::{Rect, sort_reading_order};

use super::cache::CacheSlot;
use super::document::attachment;
use super::scene::{InvalidCall, Scene};
use super::{GoalRunner, GoalStatus};
use crate::config::{ModelRole, PlannerOptions};
use crate::engine::{Anchor, Bench, ObservationKind, View, action, popups};
use crate::plan::Question;
use crate::planner::provider::Part;
use crate::route::{Key, Route, RouteContext, RouteStep};
use crate::step::{Action, Locator, ReasonCode, Region, StepError};
use crate::util::schema::{object, typed};

/// Carries out a plan's action. What it describes is found by its stored anchor, or else by a model.
pub fn perform_described(
    runner: &GoalRunner,
    bench: &mut Bench,
    action: &Action,
    options: &PlannerOptions,
) -> Result<(), StepError> {
    let action = bench.filled(action)?;
    popups::dismiss(bench, &[])?;
    let context = RouteContext::new(bench.config().variant.clone(), Some(&bench.look()?));
    let slot = CacheSlot::new(bench, Key { action: Some(action.to_string()), ..Key::default() }, options, context);
    let (stored, mut found) = (runner.cache.stored(bench, &slot)?, None);
    if let Some(RouteStep::Do { anchors, .. }) = stored.as_ref().and_then(|route| route.steps.last()) {
        runner.report(GoalStatus::Replayed);
        match action::perform_anchored(bench, &action, anchors) {
            Err(error) if error.code == ReasonCode::TargetNotFound && runner.models.may_plan(bench) => {
                bench.note(format!("healing: {error}"))
            }
            Ok(targets) if targets.iter().all(|target| target.moved_from.is_none()) => return Ok(()),
            outcome => found = Some(outcome?),
        }
        found.iter().flatten().zip(anchors).for_each(|(new, old)| action::show_repair(bench, old, new));
        runner.report(GoalStatus::Healed);
    }
    let targets = match found {
        Some(targets) => targets,
        None => {
            let anchors: Result<Vec<_>, _> =
                action.kind.targets().into_iter().map(|target| anchor_for(runner, bench, target, options)).collect();
            action::perform_anchored(bench, &action, &anchors?)?
        }
    };
    let steps = vec![RouteStep::Do {
        action,
        anchors: targets.into_iter().map(|target| target.anchor).collect(),
        unless: None,
        is_optional: false,
    }];
    runner.cache.keep(&slot, Route { steps, previous: stored.map(|route| route.steps), ..Route::default() });
    Ok(())
}

fn anchor_for(
    runner: &GoalRunner,
    bench: &mut Bench,
    target: &Locator,
    options: &PlannerOptions,
) -> Result<Anchor, StepError> {
    let (Some(description), Some(query)) = (target.description(), target.query()) else {
        return Ok(Anchor::default());
    };
    let (scene, boxes) = locate_in(runner, bench, description, query.region.as_ref(), query.index.is_some(), options)?;
    let index = query.index.unwrap_or(0);
    let found = usize::try_from(index)
        .ok()
        .or(boxes.len().checked_sub(index.unsigned_abs() as usize))
        .and_then(|index| boxes.get(index));
    let anchor = found.and_then(|found| Anchor::of_spot(&scene.seen.frame, found.centre(), &scene.seen.elements));
    anchor.ok_or_else(|| {
        ReasonCode::NotLocated
            .because(format!("the model found {} of \"{description}\", and nothing to touch for {target}", boxes.len()))
    })
}

/// The boxes in reading order: at least one, and without `wants_all` exactly one.
pub fn locate(
    runner: &GoalRunner,
    bench: &mut Bench,
    description: &str,
    region: Option<&Region>,
    wants_all: bool,
    options: &PlannerOptions,
) -> Result<Vec<Rect>, StepError> {
    Ok(locate_in(runner, bench, description, region, wants_all, &runner.begin_step(bench, options)?)?.1)
}

fn locate_in(
    runner: &GoalRunner,
    bench: &mut Bench,
    description: &str,
    region: Option<&Region>,
    wants_all: bool,
    options: &PlannerOptions,
) -> Result<(Scene, Vec<Rect>), StepError> {
    let model = runner.models.choose(bench, ModelRole::Locate, options, "`describe`")?;
    runner.report(GoalStatus::Planned);
    let scene = Scene::take(bench, &model)?;
    let area = bench.finder.area(&scene.seen.frame, bench.screen(), region)?;
    let question = Part::Text(bench.config().secrets.redact(&format!(
        "Give the box of each thing that fits this description, and none if nothing does: {description}"
    )));
    let schema =
        object(json!({ "found": { "type": "array", "items": super::llm::tool_specs::box_schema() } }), &["found"]);
    let answer = runner.models.inquire(
        bench,
        &model,
        options,
        scene.parts(&model, "The screen")?.into_iter().chain([question]).collect(),
        schema,
    )?;
    let rect = |found: &Value| Ok(scene.coordinates.rect(serde_json::from_value(found.clone())?)?);
    let boxes: Result<Vec<Rect>, InvalidCall> = answer["found"].as_array().into_iter().flatten().map(rect).collect();
    let mut boxes = boxes.map_err(|why| {
        ReasonCode::NotLocated.because(format!("the model's place for \"{description}\" cannot be used: {why}"))
    })?;
    boxes.retain(|found| area.contains(found.centre()));
    sort_reading_order(&mut boxes, |found| *found);
    let places = boxes.iter().map(Rect::to_string).collect::<Vec<_>>().join(", ");
    let (kind, view) = (
        if boxes.is_empty() { ObservationKind::Missed } else { ObservationKind::Saw },
        View::new(scene.seen.frame.clone(), boxes.clone()),
    );
    bench.emit(
        kind,
        description,
        Some(format!("the model `{}` finds {}: {places}", model.name, boxes.len())),
        Some(view),
    );
    match boxes.len() {
        0 => Err(ReasonCode::NotLocated.because(format!("the model does not find \"{description}\""))),
        2.. if !wants_all => Err(ReasonCode::AmbiguousTarget
            .because(format!("\"{description}\" fits several places: {places}; narrow it, or give an `index`"))),
        _ => Ok((scene, boxes)),
    }
}

pub fn get(
    runner: &GoalRunner,
    bench: &mut Bench,
    question: &Question,
    options: &PlannerOptions,
) -> Result<Value, StepError> {
    let text = bench.filled(&question.get)?;
    let model = runner.models.choose(bench, ModelRole::Read, options, "`get`")?;
    runner.report(GoalStatus::Planned);
    runner.report(GoalStatus::Judged);
    let (mut parts, view) = match &question.file {
        Some(path) => (vec![attachment(path, &model)?], None),
        None => Scene::take(bench, &model).and_then(|scene| {
            Ok((scene.parts(&model, "The screen")?, Some(View::new(scene.seen.frame, Vec::new()))))
        })?,
    };
    parts.push(Part::Text(bench.config().secrets.redact(&text)));
    let wanted = question.schema.clone().unwrap_or(json!({ "type": "string" }));
    let properties = json!({ "is_shown": typed("boolean", "False if what you were given does not answer the question"), "answer": wanted });
    let mut answer =
        runner.models.inquire(bench, &model, options, parts, object(properties, &["is_shown", "answer"]))?;
    if answer["is_shown"] != true {
        return Err(ReasonCode::Undecided.because(format!("the model finds no answer to \"{text}\"")));
    }
    bench.emit(
        ObservationKind::Saw,
        text,
        Some(format!("the model `{}` answers {}", model.name, answer["answer"])),
        view,
    );
    Ok(answer["answer"].take())
}
