//! The part of the gate that keeps fingers off forbidden labels and regions, however a place was named.

use vision::control;
use vision::frame::Frame;
use vision::geometry::{Point, Rect};

use crate::device::input::Event;
use crate::device::input::gesture::Gesture;
use crate::engine::{Bench, MatchMode};
use crate::step::{Key, Query, ReasonCode, StepError};

pub fn admit_places(bench: &mut Bench, gesture: &Gesture, frame: &Frame) -> Result<(), StepError> {
    let pressed = gesture
        .events
        .iter()
        .filter_map(|(_, event)| if let Event::Press(points, _) = event { Some(points) } else { None });
    let points: Vec<Point> = pressed.flatten().copied().collect();
    for region in &bench.config.guard.forbidden_regions {
        // A region of another display has no place on this one.
        let Ok(rect) = bench.config.region(region, bench.screen) else { continue };
        if let Some(point) = points.iter().find(|point| rect.contains(**point)) {
            return Err(ReasonCode::Refused
                .because(format!("{point} is in {region}, which is among the bench's `forbidden_regions`")));
        }
    }
    // Which control has the focus cannot be seen, so these keys are kept from a planner where any is forbidden.
    let keys: Vec<Key> = gesture
        .events
        .iter()
        .filter_map(|(_, event)| if let Event::KeyDown(key) = event { Some(*key) } else { None })
        .collect();
    let confirms =
        bench.guard.permit.is_some() && (keys.contains(&Key::Enter) || keys.first() == Some(&Key::Char(' ')));
    // A finger that leaves a control before it lifts does not work it, unless that is a slider to confirm with.
    let mut ends = Vec::from_iter(points.first().into_iter().chain(points.last()).copied());
    if matches!(ends[..], [from, to] if (to.x - from.x).abs() > (to.y - from.y).abs()) {
        ends.pop();
    }
    if points.is_empty() && !confirms {
        return Ok(());
    }
    let forbidden = bench
        .config
        .guard
        .forbidden_labels
        .iter()
        .map(|label| (label.clone(), "is among the bench's `forbidden_labels`"));
    let avoided = bench
        .guard
        .permit
        .iter()
        .flat_map(|permit| &permit.avoided)
        .map(|label| (label.clone(), "is touched only for a goal that speaks of it"));
    for (label, why) in forbidden.chain(avoided).collect::<Vec<_>>() {
        for found in bench
            .finder
            .find(frame, bench.screen, &Query::contains(&label.replace("${", "$${")), MatchMode::Possible)?
            .matches
        {
            let (element, all) = (found.context.iter().copied().fold(found.rect, Rect::union), bench.elements(frame)?);
            if confirms || ends.iter().all(|point| control::belongs_to(frame, element, &all, *point)) {
                return Err(ReasonCode::Refused.because(format!(
                    "that would work \"{}\", and \"{label}\" {why}",
                    found.text.unwrap_or_default()
                )));
            }
        }
    }
    Ok(())
}
