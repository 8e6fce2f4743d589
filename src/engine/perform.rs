//! Carrying out actions.

use std::time::Duration;

use vision::field;
use vision::geometry::{Point, Rect};

use super::interruptions::MOST_DISMISSALS;
use super::{Anchor, Bench, Kind, Located, View, gate};
use crate::device::input::Event;
use crate::device::input::gesture::Gesture;
use crate::step::{Action, Button, Code, Deed, Fault, Key, Query, Span, What};
use crate::util::clock::{Timestamp, millis};

const LONG_PRESS: Duration = millis(1000);
const SWIPE: Duration = millis(200);
pub(super) const DRAG: Duration = millis(400);

impl Bench {
    pub fn perform(&mut self, action: &Action) -> Result<Vec<Located>, Fault> {
        self.perform_anchored(action, &[])
    }

    /// `anchors` says how the action's targets looked before. Returns where they are now.
    pub fn perform_anchored(&mut self, action: &Action, anchors: &[Anchor]) -> Result<Vec<Located>, Fault> {
        self.ensure_running()?;
        let action = &self.filled(action)?;
        match &action.deed {
            Deed::Set { set } => {
                // The answer may be timed, and must not come behind a pop-up.
                self.clear_view(&[])?;
                self.set_signals(action, set)?;
            }
            Deed::SendLine { send_line } => {
                let line = self.admit_line(send_line)?;
                self.await_console()?;
                self.stimulate(action, |bench| {
                    let began = Timestamp::now();
                    Ok(bench.devices.console()?.send_line(&line).map(|()| began)?)
                })?;
            }
            Deed::Power { power, duration } => self.switch_power(action, *power, *duration)?,
            Deed::Bus(deed) => self.use_bus(action, deed)?,
            Deed::Tool { tool, with, into } => self.use_tool(action, tool, with, into.as_deref())?,
            Deed::Dut { dut } => self.declare(*dut),
            Deed::Wait { wait } => {
                // A plan that sets its own pace is not held up further.
                (self.cursor, self.stimulus.is_answered) = (self.cursor + wait.0, true);
                self.reach(self.screen, self.cursor)?;
            }
            Deed::Screenshot { screenshot } => {
                let frame = self.look()?;
                self.tell(Kind::Screenshot, screenshot, None, Some(View::new(frame, Vec::new())));
            }
            Deed::ScrollTo { scroll_to, at } => {
                let named = Vec::from_iter(scroll_to.query());
                self.clear_view(&named)?;
                let (before, began) = (self.look()?, self.stimulus.began);
                match self.scroll_to(scroll_to, at.as_ref(), action.timeout) {
                    Err(fault) if fault.code == Code::TargetNotFound && self.clear_view(&named)? => {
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

    fn use_input_undisturbed(&mut self, action: &Action, anchors: &[Anchor]) -> Result<Vec<Located>, Fault> {
        let named: Vec<&Query> = action.deed.targets().into_iter().filter_map(|target| target.query()).collect();
        for _ in 0..MOST_DISMISSALS {
            if self.clear_view(&named)? {
                continue;
            }
            match self.use_input(action, anchors) {
                Err(fault)
                    if matches!(fault.code, Code::TargetNotFound | Code::AmbiguousTarget)
                        && self.clear_view(&named)? => {}
                // One that came at the last moment has taken the touch.
                Ok(_) if self.dismiss_in(&self.shown_at(&self.stimulus)?, &named)? => {}
                outcome => return outcome,
            }
        }
        Err(Code::CheckFailed.because(format!("pop-ups keep coming, and leave no time to {action}")))
    }

    fn use_input(&mut self, action: &Action, anchors: &[Anchor]) -> Result<Vec<Located>, Fault> {
        let held = self.devices.hand(self.screen)?.held_button();
        let keys = match &action.deed {
            Deed::Type { text, .. } => self.admit_typing(text)?,
            _ => Vec::new(),
        };
        let mut targets = Vec::new();
        for (index, target) in action.deed.targets().into_iter().enumerate() {
            targets.push(self.locate(target, action.timeout, anchors.get(index).filter(|anchor| anchor.is_known()))?);
        }
        let frame = match targets.last() {
            Some(target) => target.frame.clone(),
            None => self.look()?,
        };
        let (screen, gesture) = (frame.bounds(), Gesture::default());
        let at = targets.first().map_or(screen.centre(), |target| target.point);
        let span = |given: &Option<Span>, usual: Duration| given.map_or(usual, |span| span.0);
        let gesture = match &action.deed {
            Deed::Tap { button, repeat, offset, .. } => {
                gesture.tap(at.moved(offset.unwrap_or_default()), *button, repeat.unwrap_or(1))
            }
            Deed::LongPress { duration, .. } => gesture.hold(at, Button::Left, span(duration, LONG_PRESS)),
            Deed::Swipe { swipe, distance, duration, .. } => {
                let usual = if swipe.is_vertical() { screen.h } else { screen.w } / 3;
                gesture.swipe(
                    at,
                    kept_inside(screen, at.moved(swipe.times(distance.map_or(usual, |given| given as i32)))),
                    span(duration, SWIPE),
                )
            }
            Deed::Drag { duration, .. } => {
                gesture.drag(at, targets.last().map_or(at, |to| to.point), span(duration, DRAG))
            }
            Deed::Pinch { scale, duration, .. } => gesture.pinch(at, *scale, screen, span(duration, DRAG)),
            Deed::Scroll { scroll, distance, .. } => {
                let at = if targets.is_empty() { self.list_in(&frame)?.map_or(at, |(point, _)| point) } else { at };
                self.scroll_gesture(screen, at, *scroll, distance.map(|given| given as i32))
            }
            Deed::PointerMove { .. } => {
                gesture.then(held.map_or(Event::Hover(at), |button| Event::Press(vec![at], button)))
            }
            Deed::PointerDown { button, .. } => gesture.then(Event::Press(vec![at], *button)),
            Deed::PointerUp { .. } => gesture.then(Event::Lift),
            Deed::Key { key, repeat } => (0..repeat.unwrap_or(1)).fold(gesture, |gesture, _| gesture.chord(&key.0)),
            Deed::KeyDown { key_down } => gesture.keys_down(&key_down.0),
            Deed::KeyUp { key_up } => gesture.keys_up(&key_up.0),
            Deed::Type { into, clear, .. } => {
                if let (Some(into), Some(target)) = (into, targets.first()) {
                    // Tapping a field's label seldom gives the field the focus.
                    let is_label = into
                        .query()
                        .is_some_and(|query| matches!(query.what, What::Text { .. }) && query.offset.is_none());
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
        let is_label =
            |query: &Query| matches!(query.what, What::Text { .. }) && query.region.is_none() && query.offset.is_none();
        match &action.deed {
            Deed::Tap { tap, repeat: None, offset: None, button: Button::Left }
                if is_new && tap.query().is_some_and(is_label) =>
            {
                self.begin_move(action, &frame, targets.first().map(|target| target.anchor.rect));
            }
            Deed::Key { key, repeat: None }
                if matches!(key.0[..], [Key::Escape | Key::Back | Key::HomeScreen | Key::Menu]) =>
            {
                self.begin_move(action, &frame, None)
            }
            _ => {}
        }
        Ok(targets)
    }

    pub(super) fn play(&mut self, what: impl ToString, gesture: &Gesture, view: View) -> Result<(), Fault> {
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
        self.tell(Kind::Did, what, None, Some(View { strokes: gesture.strokes(), ..view }));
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
