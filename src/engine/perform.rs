//! Carrying out actions.

use std::time::Duration;

use vision::field;
use vision::geometry::{Point, Rect};

use super::interruptions::MAX_DISMISSALS;
use super::{Anchor, Bench, Located, ObservationKind, View, gate};
use crate::device::input::Event;
use crate::device::input::gesture::Gesture;
use crate::step::{Action, ActionKind, Button, Key, PlanDuration, Query, ReasonCode, Selector, StepError};
use crate::util::clock::{Timestamp, millis};

const LONG_PRESS: Duration = millis(1000);
const SWIPE: Duration = millis(200);
pub(super) const DRAG: Duration = millis(400);

impl Bench {
    pub fn perform(&mut self, action: &Action) -> Result<Vec<Located>, StepError> {
        self.perform_anchored(action, &[])
    }

    /// `anchors` says how the action's targets looked before. Returns where they are now.
    pub fn perform_anchored(&mut self, action: &Action, anchors: &[Anchor]) -> Result<Vec<Located>, StepError> {
        self.ensure_running()?;
        let action = &self.filled(action)?;
        match &action.kind {
            ActionKind::Set { set } => {
                // The answer may be timed, and must not come behind a pop-up.
                self.clear_view(&[])?;
                self.set_signals(action, set)?;
            }
            ActionKind::SendLine { send_line } => {
                let line = self.admit_line(send_line)?;
                self.await_console()?;
                self.stimulate(action, |bench| {
                    let began = Timestamp::now();
                    Ok(bench.devices.console()?.send_line(&line).map(|()| began)?)
                })?;
            }
            ActionKind::Power { power, duration } => self.switch_power(action, *power, *duration)?,
            ActionKind::Bus(kind) => self.use_bus(action, kind)?,
            ActionKind::Tool { tool, with, into } => self.use_tool(action, tool, with, into.as_deref())?,
            ActionKind::Dut { dut } => self.declare(*dut),
            ActionKind::Wait { wait } => {
                // A plan that sets its own pace is not held up further.
                (self.cursor, self.stimulus.is_answered) = (self.cursor + wait.0, true);
                self.reach(self.screen, self.cursor)?;
            }
            ActionKind::Screenshot { screenshot } => {
                let frame = self.look()?;
                self.tell(ObservationKind::Screenshot, screenshot, None, Some(View::new(frame, Vec::new())));
            }
            ActionKind::ScrollTo { scroll_to, at } => {
                let named = Vec::from_iter(scroll_to.query());
                self.clear_view(&named)?;
                let (before, began) = (self.look()?, self.stimulus.began);
                match self.scroll_to(scroll_to, at.as_ref(), action.timeout) {
                    Err(fault) if fault.code == ReasonCode::TargetNotFound && self.clear_view(&named)? => {
                        self.scroll_to(scroll_to, at.as_ref(), action.timeout)?
                    }
                    outcome => outcome?,
                }
                if self.stimulus.began != began {
                    self.begin_move(action, &before, None);
                }
            }
            _ => return self.use_input_undisturbed(action, anchors),
        }
        Ok(Vec::new())
    }

    fn use_input_undisturbed(&mut self, action: &Action, anchors: &[Anchor]) -> Result<Vec<Located>, StepError> {
        let named: Vec<&Query> = action.kind.targets().into_iter().filter_map(|target| target.query()).collect();
        for _ in 0..MAX_DISMISSALS {
            if self.clear_view(&named)? {
                continue;
            }
            match self.use_input(action, anchors) {
                Err(fault)
                    if matches!(fault.code, ReasonCode::TargetNotFound | ReasonCode::AmbiguousTarget)
                        && self.clear_view(&named)? => {}
                // One that came at the last moment has taken the touch.
                Ok(_) if self.dismiss_in(&self.shown_at(&self.stimulus)?, &named)? => {}
                outcome => return outcome,
            }
        }
        Err(ReasonCode::CheckFailed.because(format!("pop-ups keep coming, and leave no time to {action}")))
    }

    fn use_input(&mut self, action: &Action, anchors: &[Anchor]) -> Result<Vec<Located>, StepError> {
        let held = self.devices.hand(self.screen)?.held_button();
        let keys = match &action.kind {
            ActionKind::Type { text, .. } => self.admit_typing(text)?,
            _ => Vec::new(),
        };
        let mut targets = Vec::new();
        for (index, target) in action.kind.targets().into_iter().enumerate() {
            targets.push(self.locate(target, action.timeout, anchors.get(index).filter(|anchor| anchor.is_known()))?);
        }
        let frame = match targets.last() {
            Some(target) => target.frame.clone(),
            None => self.look()?,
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
                let at = if targets.is_empty() { self.list_in(&frame)?.map_or(at, |(point, _)| point) } else { at };
                self.scroll_gesture(screen, at, *scroll, distance.map(|given| given as i32))
            }
            ActionKind::PointerMove { .. } => {
                gesture.then(held.map_or(Event::Hover(at), |button| Event::Press(vec![at], button)))
            }
            ActionKind::PointerDown { button, .. } => gesture.then(Event::Press(vec![at], *button)),
            ActionKind::PointerUp { .. } => gesture.then(Event::Lift),
            ActionKind::Key { key, repeat } => {
                (0..repeat.unwrap_or(1)).fold(gesture, |gesture, _| gesture.chord(&key.0))
            }
            ActionKind::KeyDown { key_down } => gesture.keys_down(&key_down.0),
            ActionKind::KeyUp { key_up } => gesture.keys_up(&key_up.0),
            ActionKind::Type { into, clear, .. } => {
                if let (Some(into), Some(target)) = (into, targets.first()) {
                    // Tapping a field's label seldom gives the field the focus.
                    let is_label = into
                        .query()
                        .is_some_and(|query| matches!(query.selector, Selector::Text { .. }) && query.offset.is_none());
                    let field = if is_label {
                        field::of(&frame, target.anchor.rect, &self.elements(&frame, "")?)
                    } else {
                        None
                    };
                    let at = field.filter(|field| !field.contains(at)).map_or(at, Rect::centre);
                    self.play(
                        "tap the field",
                        &Gesture::default().tap(at, Button::Left, 1),
                        view_of(&frame, &targets),
                    )?;
                    self.settle(self.screen)?;
                }
                let gesture =
                    if *clear { gesture.chord(&[Key::Ctrl, Key::Char('a')]).chord(&[Key::Backspace]) } else { gesture };
                keys.iter().fold(gesture, |gesture, key| gesture.chord(&[*key]))
            }
            _ => gesture,
        };
        self.play(action, &gesture, view_of(&frame, &targets))?;
        // The screen of a target in a region has not been read whole, and that of a replay is known.
        let is_new = anchors.iter().all(|anchor| !anchor.is_known());
        let is_label = |query: &Query| {
            matches!(query.selector, Selector::Text { .. }) && query.region.is_none() && query.offset.is_none()
        };
        match &action.kind {
            ActionKind::Tap { tap, repeat: None, offset: None, button: Button::Left }
                if is_new && tap.query().is_some_and(is_label) =>
            {
                self.begin_move(action, &frame, targets.first().map(|target| target.anchor.rect));
            }
            ActionKind::Key { key, repeat: None }
                if matches!(key.0[..], [Key::Escape | Key::Back | Key::HomeScreen | Key::Menu]) =>
            {
                self.begin_move(action, &frame, None)
            }
            _ => {}
        }
        Ok(targets)
    }

    pub(super) fn play(&mut self, what: impl ToString, gesture: &Gesture, view: View) -> Result<(), StepError> {
        let events = gate::admit_gesture(gesture, view.frame.bounds(), self.devices.hand(self.screen)?)?;
        self.admit_places(gesture, &view.frame)?;
        let mut stimulus = self.moment(self.reach(self.screen, Timestamp::now())?);
        // Releasing a key does nothing, so the last event that counts is the last that presses or lifts.
        let decisive = events.iter().rposition(|(_, event)| !matches!(event, Event::KeyUp(_))).unwrap_or(0);
        let (mut previous, mut sent) = (Duration::ZERO, Timestamp::now());
        for (index, (at, event)) in events.iter().enumerate() {
            // From the event before, so that a stall cannot squeeze a press into nothing.
            self.sleep_until(sent + at.saturating_sub(previous))?;
            (previous, sent) = (*at, Timestamp::now());
            self.devices.hand(self.screen)?.send(event)?;
            if index == decisive {
                stimulus.complete(sent);
            }
        }
        self.adopt(stimulus);
        self.tell(ObservationKind::Did, what, None, Some(View { strokes: gesture.strokes(), ..view }));
        // A write can succeed on a connection that is already dead.
        self.reach(self.screen, sent).map(drop)
    }
}

pub(super) fn kept_inside(screen: Rect, point: Point) -> Point {
    Point::new(point.x.clamp(0, screen.w - 1), point.y.clamp(0, screen.h - 1))
}

fn view_of(frame: &vision::frame::Frame, targets: &[Located]) -> View {
    View::new(frame.clone(), targets.iter().map(|target| target.anchor.rect).filter(|rect| rect.area() > 1).collect())
}
