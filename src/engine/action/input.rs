//! Touches, gestures and keys.

use std::time::Duration;

use vision::field;
use vision::frame::Frame;
use vision::geometry::{PanelPoint, Point, Rect};
use vision::widget::Kind;

use super::locate::locate;
use super::{Anchor, Located, scroll};
use crate::config::InputConfig;
use crate::device::input::Event;
use crate::device::input::gesture::Gesture;
use crate::engine::popups::{self, MAX_DISMISSALS};
use crate::engine::{Bench, ObservationKind, View, guard};
use crate::step::{Action, ActionKind, Button, Key, PlanDuration, Query, ReasonCode, Selector, StepError};
use crate::util::clock::{Timestamp, millis};

const LONG_PRESS: Duration = millis(1000);
const SWIPE: Duration = millis(200);
pub(super) const DRAG: Duration = millis(400);

/// Closes the pop-ups that are in the way.
pub(super) fn perform(bench: &mut Bench, action: &Action, anchors: &[Anchor]) -> Result<Vec<Located>, StepError> {
    let named: Vec<&Query> = action.kind.targets().into_iter().filter_map(|target| target.query()).collect();
    for _ in 0..MAX_DISMISSALS {
        if popups::dismiss(bench, &named)? {
            continue;
        }
        match use_input(bench, action, anchors) {
            Err(error)
                if matches!(error.code, ReasonCode::TargetNotFound | ReasonCode::AmbiguousTarget)
                    && popups::dismiss(bench, &named)? => {}
            // One that came at the last moment has taken the touch.
            Ok(_) if popups::dismiss_shown_at(bench, bench.timeline.stimulus().began, &named)? => {}
            outcome => return outcome,
        }
    }
    Err(ReasonCode::CheckFailed.because(format!("pop-ups keep coming, and leave no time to {action}")))
}

fn use_input(bench: &mut Bench, action: &Action, anchors: &[Anchor]) -> Result<Vec<Located>, StepError> {
    let held = bench.devices.input(bench.screen)?.held_button();
    let keys = match &action.kind {
        ActionKind::Type { text, .. } => bench.guard.admit_typing(text, bench.devices.input(bench.screen)?)?,
        _ => Vec::new(),
    };
    let mut targets = Vec::new();
    for (index, target) in action.kind.targets().into_iter().enumerate() {
        targets.push(locate(bench, target, action.timeout, anchors.get(index).filter(|anchor| anchor.is_known()))?);
    }
    let frame = match targets.last() {
        Some(target) => target.frame.clone(),
        None => bench.look()?,
    };
    let (screen, gesture) = (frame.bounds(), Gesture::default());
    let at = targets.first().map_or(screen.centre(), |target| target.point);
    let span = |given: &Option<PlanDuration>, usual: Duration| given.map_or(usual, |span| span.0);
    let gesture = match &action.kind {
        ActionKind::Tap { button, repeat, offset, .. } => {
            gesture.tap(at.moved(offset.unwrap_or_default()), *button, repeat.unwrap_or(1))
        }
        ActionKind::LongPress { duration, .. } => gesture.hold(at, Button::Left, span(duration, LONG_PRESS)),
        ActionKind::Swipe { swipe, distance, duration, .. } => {
            let usual = if swipe.is_vertical() { screen.h } else { screen.w } / 3;
            gesture.swipe(
                at,
                kept_inside(screen, at.moved(swipe.times(distance.map_or(usual, |given| given as i32)))),
                span(duration, SWIPE),
            )
        }
        ActionKind::Drag { duration, .. } => {
            gesture.drag(at, targets.last().map_or(at, |to| to.point), span(duration, DRAG))
        }
        ActionKind::Pinch { scale, duration, .. } => gesture.pinch(at, *scale, screen, span(duration, DRAG)),
        ActionKind::Scroll { scroll, distance, .. } => {
            let at =
                if targets.is_empty() { scroll::list_in(bench, &frame)?.map_or(at, |(point, _)| point) } else { at };
            scroll::gesture(bench, screen, at, *scroll, distance.map(|given| given as i32))
        }
        ActionKind::PointerMove { .. } => {
            gesture.then(held.map_or(Event::Hover(at), |button| Event::Press(vec![at], button)))
        }
        ActionKind::PointerDown { button, .. } => gesture.then(Event::Press(vec![at], *button)),
        ActionKind::PointerUp { .. } => gesture.then(Event::Lift),
        ActionKind::Key { key, repeat } => (0..repeat.unwrap_or(1)).fold(gesture, |gesture, _| gesture.chord(&key.0)),
        ActionKind::KeyDown { key_down } => gesture.keys_down(&key_down.0),
        ActionKind::KeyUp { key_up } => gesture.keys_up(&key_up.0),
        ActionKind::Type { into, clear, .. } => {
            if let (Some(into), Some(target)) = (into, targets.first()) {
                // Tapping a field's label seldom gives the field the focus.
                let is_label = into
                    .query()
                    .is_some_and(|query| matches!(query.selector, Selector::Text { .. }) && query.offset.is_none());
                let field = if is_label { field_of(bench, &frame, target.anchor.rect)? } else { None };
                let at = field.filter(|field| !field.contains(at)).map_or(at, Rect::centre);
                play(bench, "tap the field", &Gesture::default().tap(at, Button::Left, 1), view_of(&frame, &targets))?;
                bench.timeline.settle(bench.screen)?;
            }
            let gesture =
                if *clear { gesture.chord(&[Key::Ctrl, Key::Char('a')]).chord(&[Key::Backspace]) } else { gesture };
            keys.iter().fold(gesture, |gesture, key| gesture.chord(&[*key]))
        }
        _ => gesture,
    };
    play(bench, action, &gesture, view_of(&frame, &targets))?;
    // The screen of a target in a region has not been read whole, and that of a replay is known.
    let is_new = anchors.iter().all(|anchor| !anchor.is_known());
    let is_label = |query: &Query| {
        matches!(query.selector, Selector::Text { .. }) && query.region.is_none() && query.offset.is_none()
    };
    match &action.kind {
        _ if bench.actions.is_dismissing => {}
        ActionKind::Tap { tap, repeat: None, offset: None, button: Button::Left }
            if is_new && tap.query().is_some_and(is_label) =>
        {
            bench.navigation.begin_move(bench.screen, action, &frame, targets.first().map(|target| target.anchor.rect));
        }
        ActionKind::Key { key, repeat: None }
            if matches!(key.0[..], [Key::Escape | Key::Back | Key::HomeScreen | Key::Menu]) =>
        {
            bench.navigation.begin_move(bench.screen, action, &frame, None)
        }
        _ => {}
    }
    Ok(targets)
}

pub(super) fn play(bench: &mut Bench, what: impl ToString, gesture: &Gesture, view: View) -> Result<(), StepError> {
    let events = guard::admit_gesture(gesture, view.frame.bounds(), bench.devices.input(bench.screen)?)?;
    guard::admit_places(bench, gesture, &view.frame)?;
    let has_keys = gesture.events.iter().any(|(_, event)| matches!(event, Event::KeyDown(_)));
    // Without a window manager, keys go to the window under the pointer.
    let returned = bench.actions.parked_from.take().filter(|_| has_keys);
    returned.into_iter().try_for_each(|point| hover(bench, point, view.frame.bounds()))?;
    bench.devices.input(bench.screen)?.prepare(&events, view.frame.bounds())?;
    let live = bench.timeline.reach(bench.screen, Timestamp::now())?;
    // A single picture arrives long after the instant that it vouches for.
    let began = if bench.timeline.snapshots(bench.screen).is_some() { Timestamp::now() } else { live };
    let stimulus = bench.timeline.moment(began);
    // Releasing a key does nothing, so the last event that counts is the last that presses or lifts.
    let decisive = events.iter().rposition(|(_, event)| !matches!(event, Event::KeyUp(_))).unwrap_or(0);
    let (mut previous, mut sent, mut completed) = (Duration::ZERO, Timestamp::now(), [began; 2]);
    for (index, (at, event)) in events.iter().enumerate() {
        // From the event before, so that a stall cannot squeeze a press into nothing.
        bench.timeline.sleep_until(sent + at.saturating_sub(previous))?;
        (previous, sent) = (*at, Timestamp::now());
        let input = bench.devices.input(bench.screen)?;
        input.send(event)?;
        if index == decisive {
            completed = [sent, if input.is_delayed() { Timestamp::now() } else { sent }];
        }
    }
    bench.add_stimulus(stimulus.completed_between(completed[0], completed[1]));
    let strokes = gesture.strokes();
    let lifted =
        strokes.last().filter(|_| matches!(gesture.events.last(), Some((_, Event::Lift)))).map(|stroke| stroke[1]);
    lifted.and(strokes.first()).into_iter().for_each(|stroke| bench.finder.memory.note_touch(&view.frame, stroke[0]));
    if bench.config.screens[bench.screen].input.as_ref().is_some_and(InputConfig::parks_pointer)
        && let Some(point) = lifted.or(returned)
// A submenu would close again.
&& !(returned.is_none() && vision::submenu::has_arrow(&view.frame, point))
    {
        // The look of a widget under the pointer would pass for a state.
        hover(bench, Point::new(view.frame.bounds().w - 1, 0), view.frame.bounds())?;
        bench.actions.parked_from = Some(point);
    }
    bench.emit(ObservationKind::Did, what, None, Some(View { strokes, ..view }));
    // A write can succeed on a connection that is already dead.
    bench.timeline.reach(bench.screen, sent).map(drop)
}

fn hover(bench: &mut Bench, at: Point, screen: Rect) -> Result<(), StepError> {
    let input = bench.devices.input(bench.screen)?;
    Ok(PanelPoint::within(screen, at).into_iter().try_for_each(|at| input.send(&Event::Hover(at)))?)
}

pub(super) fn kept_inside(screen: Rect, point: Point) -> Point {
    Point::new(point.x.clamp(0, screen.w - 1), point.y.clamp(0, screen.h - 1))
}

fn view_of(frame: &vision::frame::Frame, targets: &[Located]) -> View {
    View::new(frame.clone(), targets.iter().map(|target| target.anchor.rect).filter(|rect| rect.area() > 1).collect())
}

/// A box is found at once. A field that is only a line is known to the reader of widgets alone.
fn field_of(bench: &mut Bench, frame: &Frame, label: Rect) -> Result<Option<Rect>, StepError> {
    if let Some(field) = field::of(frame, label, &bench.elements(frame)?) {
        return Ok(Some(field));
    }
    let widgets = bench.finder.widgets(frame)?;
    let field = widgets
        .all
        .iter()
        .find(|own| own.kind == Kind::Field && own.label.as_ref().is_some_and(|name| name.rect.coincides(label)));
    Ok(field.map(|field| field.rect))
}
