//! A person's touch, as the step that a plan would have for it.

use std::time::Duration;

use serde::Serialize;
use serde_json::{Value, json};
use vision::frame::Frame;
use vision::geometry::Point;
use vision::widget::{Kind, Widget};

use crate::device::signal::{Direction, SignalKey};
use crate::engine::{Bench, ClientSession, OfferedStep, Pointed, locator_of, offered_steps};
use crate::plan::{Step, StepKind};
use crate::step::{Action, ActionKind, Locator, Selector, StepError};
use crate::util::clock::Timestamp;

const MAX_PROPOSALS: usize = 12;
/// A signal that has changed in this time before the step moves by itself, as a counter does.
const QUIET_TIME: Duration = Duration::from_secs(1);

#[derive(Serialize)]
pub struct Recorded {
    step: Value,
    /// Checks of the signals that the step has changed. None of them is in the plan until the person says so.
    proposals: Vec<Value>,
}

pub fn record(client: &mut ClientSession, step: &Step) -> Result<Recorded, StepError> {
    client.bench().select_display(step.display.as_deref())?;
    let (before, began) = (client.bench().look()?, Timestamp::now());
    client.step(step)?;
    let bench = client.bench();
    let mut written = json!(step);
    if let StepKind::Do(action) = &step.kind {
        // Keys come in quick succession, and must not be held up.
        if action.kind.targets().is_empty() || matches!(action.kind, ActionKind::Scroll { .. }) {
            return Ok(Recorded { step: written, proposals: Vec::new() });
        }
        bench.await_reaction()?;
        written = named(bench, &before, action)?;
        step.display.iter().for_each(|display| written["display"] = display.as_str().into());
    }
    Ok(Recorded { step: written, proposals: changed_signals(bench, began) })
}

fn named(bench: &mut Bench, before: &Frame, action: &Action) -> Result<Value, StepError> {
    let Some(&&Locator::Point(point)) = action.kind.targets().first() else { return Ok(json!(action)) };
    if let Some(adjusted) = adjustment(bench, before, point)? {
        return Ok(adjusted);
    }
    let Some(target) = target_at(bench, before, point)? else { return Ok(json!(action)) };
    Ok(match &action.kind {
        ActionKind::Tap { .. } | ActionKind::LongPress { .. } => json!(Action::from(action.kind.clone().on(target))),
        // A drag from a label moves its list.
        ActionKind::Drag { to: Locator::Point(to), .. } if (to.y - point.y).abs() > 2 * (to.x - point.x).abs() => {
            json!({ "scroll": if to.y < point.y { "down" } else { "up" }, "at": point, "distance": (to.y - point.y).abs() })
        }
        _ => json!(action),
    })
}

/// On a slider or a spin box, what counts is the value that the touch has led to, and not where it was.
fn adjustment(bench: &mut Bench, before: &Frame, point: Point) -> Result<Option<Value>, StepError> {
    let is_touched = |widget: &&Widget| {
        matches!(widget.kind, Kind::Slider | Kind::Spinbox) && widget.rect.grown(8, 8).contains(point)
    };
    let (screen, after) = (bench.screen(), bench.look()?);
    let (old, new) = (bench.finder.widgets(before)?, bench.finder.widgets(&after)?);
    let (Some(old), Some(new)) = (old.listed().find(is_touched), new.listed().find(is_touched)) else {
        return Ok(None);
    };
    let value = match (new.number().filter(|number| number.margin == 0.0), new.percent) {
        _ if old.value() == new.value() => return Ok(None),
        (Some(number), _) => json!(number.value),
        (_, Some(percent)) => json!(format!("{:.0}%", percent.value)),
        _ => return Ok(None),
    };
    Ok(locator_of(&mut bench.finder, before, screen, old).map(|locator| json!({ "adjust": locator, "to": value })))
}

/// The name that is likeliest to hold on another screen size, in another theme and in the next release.
fn target_at(bench: &mut Bench, frame: &Frame, point: Point) -> Result<Option<Locator>, StepError> {
    let screen = bench.screen();
    let offered = offered_steps(&mut bench.finder, frame, screen, Pointed::At(point))?;
    let targets =
        offered.into_iter().filter_map(|step| if let OfferedStep::Tap(target) = step { Some(*target) } else { None });
    let frailty = |target: &Locator| {
        let query = target.query()?;
        // A lone letter is more often an icon.
        let is_word = matches!(&query.selector, Selector::Text { text } if text.chars().count() > 1);
        let is_unlabelled = query.selector.widget().is_some_and(|name| name.label.is_empty());
        Some((query.index.is_some(), is_unlabelled, query.relations.len(), !is_word))
    };
    Ok(targets
        .filter_map(|target| Some((frailty(&target)?, target)))
        .min_by_key(|(frailty, _)| *frailty)
        .map(|(_, target)| target))
}

fn changed_signals(bench: &Bench, began: Timestamp) -> Vec<Value> {
    let (catalog, mut checks) = (&bench.config().catalog, Vec::new());
    for (number, bus) in catalog.buses.iter().enumerate() {
        let Ok(open) = bench.timeline.recordings().bus(number) else { continue };
        for (group, message) in bus.database.messages.iter().enumerate() {
            for (index, signal) in message.signals.iter().enumerate() {
                let key = SignalKey { group, index };
                let old = open.value_at(key, began - QUIET_TIME).and_then(|old| Some((old.at, old.value.ok()?)));
                let mut values: Vec<_> =
                    old.into_iter().chain(open.trace(key, Direction::Received, began - QUIET_TIME)).collect();
                values.dedup_by_key(|(_, raw)| *raw);
                let Some(&(changed, raw)) = values.last() else { continue };
                if changed > began && values.iter().filter(|(at, _)| *at <= began).count() <= 1 {
                    let is_unique = catalog.find(&signal.name).is_ok();
                    let name = if is_unique {
                        signal.name.clone()
                    } else {
                        format!("{}.{}.{}", bus.name, message.name, signal.name)
                    };
                    let value = signal.value_name(raw).map_or(json!(signal.physical(raw)), Value::from);
                    checks.push(json!({ "expect": { "signal": name, "equals": value } }));
                }
            }
        }
    }
    checks.truncate(MAX_PROPOSALS);
    checks
}
