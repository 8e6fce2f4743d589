//! Dragging the knob of a slider or a dial until it shows a value.

use vision::geometry::Point;
use vision::widget::{Handle, USUAL_SWEEP, Widget};

use super::adjust::{Adjustment, Amount};
use crate::step::StepError;

const MAX_DRAGS: usize = 14;
/// Toolkits take a shorter move for a tap.
const MIN_DRAG: f64 = 24.0;
/// A slider that snaps may get no nearer than this to a percentage.
const MAX_SNAP: f64 = 5.0;

/// The way that a knob moves along. A place on it is a share from 0 to 1.
#[derive(Clone, Copy)]
struct Way(Handle);

impl Way {
    fn share(self) -> f64 {
        match self.0 {
            Handle::Track { start, end, knob } => {
                f64::from(knob.x - start.x + knob.y - start.y) / f64::from(end.x - start.x + end.y - start.y)
            }
            Handle::Dial { angle, .. } => 0.5 + f64::from(angle) / (2.0 * USUAL_SWEEP),
            _ => 0.0,
        }
    }

    fn point(self, share: f64) -> Point {
        let moved = |from: Point, x: f64, y: f64| from.moved(Point::new(x.round() as i32, y.round() as i32));
        match self.0 {
            Handle::Track { start, end, .. } => {
                moved(start, f64::from(end.x - start.x) * share, f64::from(end.y - start.y) * share)
            }
            Handle::Dial { centre, radius, .. } => {
                let (sin, cos) = ((share - 0.5) * 2.0 * USUAL_SWEEP).to_radians().sin_cos();
                moved(centre, f64::from(radius) * sin, -f64::from(radius) * cos)
            }
            _ => Point::default(),
        }
    }

    /// In pixels.
    fn length(self) -> f64 {
        match self.0 {
            Handle::Track { start, end, .. } => f64::from((end.x - start.x + end.y - start.y).abs()),
            Handle::Dial { radius, .. } => f64::from(radius) * (2.0 * USUAL_SWEEP).to_radians(),
            _ => 0.0,
        }
        .max(1.0)
    }

    /// By a detour if the two are close, and on a dial around its rim.
    fn path(self, from: f64, to: f64) -> Vec<Point> {
        let detour = (MIN_DRAG / self.length()).copysign(0.5 - from);
        let turn = if (to - from).abs() < detour.abs() { from + detour } else { (from + to) / 2.0 };
        [from, (from + turn) / 2.0, turn, (turn + to) / 2.0, to].map(|share| self.point(share)).into()
    }
}

pub(super) fn turn(work: &mut Adjustment, amount: Amount, is_relative: bool) -> Result<(), StepError> {
    let shows_percent = work.widget.text.as_ref().is_some_and(|text| text.text.contains('%'));
    let is_by_place = matches!(amount, Amount::Percent(_)) && !shows_percent;
    let read = |widget: &Widget| if is_by_place { widget.percent } else { widget.number() };
    let unreadable = "it shows no number; give the amount in percent of its way";
    let start = read(&work.widget).ok_or_else(|| work.undecided(unreadable))?;
    let (Amount::Number(amount) | Amount::Percent(amount) | Amount::Steps(amount)) = amount;
    let goal = amount + if is_relative { start.value } else { 0.0 };
    let (mut tried, mut stalls) = (Vec::<(f64, f64)>::new(), 0);
    let mut way = work.widget.handle.map(Way).ok_or_else(|| work.undecided("its knob cannot be seen"))?;
    let mut place = way.share();
    for round in 0..=MAX_DRAGS {
        let now = read(&work.widget).ok_or_else(|| work.undecided("its value cannot be read"))?;
        let off = (now.value - goal).abs();
        let is_at_end = is_by_place && (goal <= 0.0 || goal >= 100.0);
        if off <= if is_by_place && !is_at_end { 1.0 } else { 1e-9 }
            || now.margin > 0.0 && round >= 3 && off <= now.margin.max(if is_by_place { MAX_SNAP } else { 0.0 })
        {
            return work.note_reached();
        } else if round == MAX_DRAGS || stalls >= 4 {
            break;
        }
        tried.push((place, now.value));
        let next = match is_by_place {
            true => place + (goal - now.value) / 100.0,
            false => next_place(&tried, goal, way.length()),
        };
        let overshoot = 12.0 / way.length();
        let next =
            if is_at_end { next + overshoot.copysign(goal - 50.0) } else { next }.clamp(-overshoot, 1.0 + overshoot);
        work.drag(&way.path(way.share(), next))?;
        let has_moved =
            |old: &Widget, now: &Widget| read(now).is_some() && (read(old) != read(now) || old.handle != now.handle);
        stalls = if work.await_change(has_moved, round == 0)? { 0 } else { stalls + 1 };
        keep_direction(&mut work.widget, way);
        (way, place) = (work.widget.handle.map_or(way, Way), next);
    }
    Err(work.failed(&format!("dragging its knob does not bring it to {goal}")))
}

/// With its knob at an end, a slider no longer shows that it fills from the right or from the top.
fn keep_direction(slider: &mut Widget, before: Way) {
    let (Some(Handle::Track { start, end, knob }), Handle::Track { start: from, end: to, .. }) =
        (slider.handle, before.0)
    else {
        return;
    };
    if (end.x - start.x) * (to.x - from.x) + (end.y - start.y) * (to.y - from.y) < 0 {
        slider.handle = Some(Handle::Track { start: end, end: start, knob });
        slider.percent.iter_mut().for_each(|share| share.value = 100.0 - share.value);
    }
}

/// Between the nearest places that gave too little and too much, or else beyond all that were tried.
fn next_place(tried: &[(f64, f64)], goal: f64, length: f64) -> f64 {
    let nearest = |is_above: bool| {
        let side = tried.iter().filter(|(_, value)| (*value > goal) == is_above);
        let order = |place: f64| if is_above { place } else { -place };
        side.copied()
            .min_by(|a, b| (a.1 - goal).abs().total_cmp(&(b.1 - goal).abs()).then(order(a.0).total_cmp(&order(b.0))))
    };
    let along = |a: (f64, f64), b: (f64, f64)| a.0 + (b.0 - a.0) * (goal - a.1) / (b.1 - a.1);
    match (nearest(false), nearest(true)) {
        (Some(low), Some(high)) => along(low, high),
        (Some(last), None) | (None, Some(last)) => {
            let other = tried
                .iter()
                .copied()
                .filter(|other| other.1 != last.1)
                .max_by(|a, b| (a.1 - last.1).abs().total_cmp(&(b.1 - last.1).abs()));
            // Many scales begin at 0. A move that changed nothing is doubled.
            let guess = if last.1 > 0.0 && last.0 > 0.05 {
                last.0 * goal / last.1 - last.0
            } else {
                0.1f64.copysign(goal - last.1)
            };
            let least =
                (3.0 / length).max(0.02) * 2f64.powi(tried.iter().filter(|own| own.1 == last.1).count() as i32 - 1);
            let step = other.map_or(guess, |other| along(last, other) - last.0);
            last.0
                + if other.is_some() && tried.iter().filter(|own| own.1 == last.1).count() == 1 {
                    step
                } else {
                    step.abs().max(least).copysign(step)
                }
        }
        (None, None) => 0.5,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn any_value_of_a_stepped_scale_is_reached_in_a_few_drags() {
        for (low, high, start) in
            [(0.0, 100.0, 0.42), (16.0, 30.0, 0.5), (-10.0, 10.0, 0.0), (0.0, 5.0, 1.0), (100.0, 0.0, 0.3)]
        {
            let value = |place: f64| f64::round(low + (high - low) * place.clamp(0.0, 1.0));
            for goal in (0..=20).map(|step| value(f64::from(step) / 20.0)) {
                let mut tried = vec![(start, value(start))];
                while tried.last().unwrap().1 != goal {
                    let place = next_place(&tried, goal, 200.0).clamp(-0.05, 1.05);
                    tried.push((place, value(place)));
                    assert!(tried.len() <= 8, "{goal} from {low} to {high}: {tried:?}");
                }
            }
        }
    }
}
