//! Following a stored route, with no planner.

use super::{Recorder, Route, RouteStep};
use crate::bench::{Anchor, Bench};
use crate::step::{Action, Code, Deed, Fault};

/// Returns whether a target had to be found in a new place.
pub fn replay(bench: &mut Bench, route: &Route) -> Result<bool, Fault> {
    Recorder::new(bench).within(&route.permit, |Recorder { bench, .. }| {
        let (mut healed, mut has_scrolled) = (false, false);
        for step in &route.steps {
            match step {
                RouteStep::Expect(check) => bench.verify(check)?,
                RouteStep::Do { action, unless: Some(reached), .. } if bench.holds(reached)? => {
                    bench.note(format!("no need to {action}: {reached} already"));
                }
                RouteStep::Do { action, anchors, .. } => {
                    healed |= follow(bench, action, anchors, has_scrolled)?;
                    has_scrolled =
                        matches!(action.deed, Deed::Scroll { .. } | Deed::ScrollTo { .. } | Deed::Swipe { .. });
                }
            }
        }
        Ok(healed)
    })
}

/// After a scroll a target `may_move` without that being a repair: a list never stops at quite the same place.
fn follow(bench: &mut Bench, action: &Action, anchors: &[Anchor], may_move: bool) -> Result<bool, Fault> {
    let targets = bench.perform_anchored(action, anchors).map_err(|fault| match fault.code {
        Code::TargetNotFound => Code::RouteBroken.because(format!("the stored route no longer works: {fault}")),
        _ => fault,
    })?;
    let mut healed = false;
    for (target, locator) in targets.iter().zip(action.deed.targets()) {
        if let Some(old) = target.moved_from.filter(|_| !may_move) {
            bench.note(format!("healed: {locator} has moved from {old} to {}", target.anchor.rect));
            healed = true;
        }
    }
    Ok(healed)
}
