//! Moving the highlight to a widget with the arrow keys, as with a remote control.

use vision::frame::Frame;
use vision::geometry::Rect;

use super::input::play;
use super::locate::locate;
use crate::device::input::gesture::Gesture;
use crate::engine::{Bench, View};
use crate::step::{Action, Key, Locator, ReasonCode, StepError};

const MAX_PRESSES: usize = 60;

pub(super) fn focus(bench: &mut Bench, action: &Action, target: &Locator) -> Result<(), StepError> {
    let (mut moving, mut tried) = (None::<Rect>, Vec::<(Rect, Key)>::new());
    for _ in 0..MAX_PRESSES {
        let goal = locate(bench, target, action.timeout, None)?;
        let (frame, goal) = (goal.frame, goal.anchor.rect);
        let lit = highlights(bench, &frame)?;
        if lit.iter().any(|place| place.coincides(goal)) && moving.is_none_or(|place| place.coincides(goal)) {
            bench.note(format!("{target} has the focus"));
            return Ok(());
        }
        // A selected tab is highlighted too. The focus is the highlight that the keys move.
        let Some(from) = moving.or(lit.iter().copied().min_by_key(|place| place.distance(goal) as i32)) else {
            return Err(ReasonCode::Undecided.because(format!("cannot {action}: no highlight can be seen")));
        };
        let Some(key) = keys_towards(from, goal).into_iter().find(|key| !tried.contains(&(from, *key))) else { break };
        tried.push((from, key));
        play(
            bench,
            format!("press {key} to {action}"),
            &Gesture::default().chord(&[key]),
            View::new(frame, vec![from, goal]),
        )?;
        let moved = bench.watch(bench.config.timing.reaction.0, |bench, frame| {
            Ok(highlights(bench, frame)?.into_iter().find(|place| !lit.iter().any(|old| old.coincides(*place))))
        })?;
        moving = moved.or(moving);
    }
    Err(ReasonCode::CheckFailed
        .because(format!("tried to {action}, but the arrow keys do not bring the highlight there")))
}

fn highlights(bench: &mut Bench, frame: &Frame) -> Result<Vec<Rect>, StepError> {
    let widgets = bench.finder.widgets(frame)?;
    // On a form, a highlighted button is not known to have the focus, but it may be what the keys move.
    let lit = widgets.all.iter().filter(|own| own.is_focused.unwrap_or(own.is_option && own.is_on == Some(true)));
    Ok(lit
        .map(|widget| {
            widget
                .label
                .as_ref()
                .filter(|label| widget.rect.encloses(label.rect))
                .map_or(widget.rect, |label| label.rect)
        })
        .collect())
}

/// The key for the row first, since lists are more usual than bars.
fn keys_towards(from: Rect, to: Rect) -> Vec<Key> {
    let vertical = (!from.shares_row(to)).then_some(if to.y > from.y { Key::Down } else { Key::Up });
    let horizontal = (from.gap_x(to) > 0).then_some(if to.x > from.x { Key::Right } else { Key::Left });
    vertical.into_iter().chain(horizontal).collect()
}
