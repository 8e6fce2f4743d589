//! Bringing a widget to a state or a value: act, look again, and go on until it is there.

use vision::frame::Frame;
use vision::geometry::{Point, Rect};
use vision::layout::Element;
use vision::text::TextMatcher;
use vision::widget::{Handle, Kind, Widget};

use super::input::{DRAG, play};
use super::locate::report_missing;
use super::{dropdown, knob};
use crate::device::input::gesture::Gesture;
use crate::engine::{Bench, MatchMode, ObservationKind, View, popups};
use crate::step::value_test::Origin;
use crate::step::{Action, Button, Key, Locator, ReasonCode, Scalar, StepError, WidgetKind, WidgetState, template};

/// A check box with a mixed state takes two.
const MAX_TAPS: usize = 2;
const MAX_STEPS: u32 = 300;

/// One widget, followed while it is being changed.
pub(super) struct Adjustment<'a> {
    pub bench: &'a mut Bench,
    pub action: &'a Action,
    pub frame: Frame,
    pub widget: Widget,
}

#[derive(Clone, Copy)]
pub(super) enum Amount {
    Number(f64),
    Percent(f64),
    /// Of a stepper, however large they are. A knob takes them for a number.
    Steps(f64),
}

impl Amount {
    fn of(value: &Scalar, widget: &Widget) -> Option<Self> {
        for origin in [Origin::Left, Origin::Bottom] {
            if let Some(share) = value.to_string().strip_suffix(&format!(" {origin}")) {
                return match Self::of(&Scalar::Text(share.into()), widget)? {
                    Self::Percent(share) if widget.is_reversed(origin == Origin::Bottom) => {
                        Some(Self::Percent(100.0 - share))
                    }
                    amount => Some(amount),
                };
            }
        }
        let percent =
            || value.to_string().strip_suffix('%')?.trim().parse().ok().filter(|share: &f64| share.is_finite());
        let steps =
            || value.to_string().trim_end_matches('s').strip_suffix(" step")?.parse::<i16>().ok().map(f64::from);
        value.number().map(Self::Number).or_else(|| percent().map(Self::Percent)).or_else(|| steps().map(Self::Steps))
    }
}

pub(super) fn adjust(
    bench: &mut Bench,
    action: &Action,
    target: &Locator,
    to: Option<&Scalar>,
    by: Option<&Scalar>,
) -> Result<(), StepError> {
    popups::dismiss(bench, &Vec::from_iter(target.query()))?;
    let (frame, mut widgets) = await_widgets(bench, action, target)?;
    let wanted = template::literal(&to.or(by).map(Scalar::to_string).unwrap_or_default());
    if widgets.len() > 1 && !widgets.iter().all(|widget| widget.kind == Kind::Dropdown) {
        return Err(ReasonCode::AmbiguousTarget.because(format!(
            "{target} matches {} widgets; narrow it with its label, `region`, `index` or a relation such as `below`",
            widgets.len()
        )));
    }
    let mut work = Adjustment { bench, action, frame, widget: widgets.remove(0) };
    let state = serde_json::from_value::<WidgetState>(wanted.as_str().into()).ok().and_then(WidgetState::is_on);
    // Its arrow may not have been seen.
    let is_called_dropdown =
        target.query().and_then(|query| query.selector.widget()).is_some_and(|name| name.kind == WidgetKind::Dropdown);
    match (work.widget.kind, work.widget.handle, to.or(by).and_then(|value| Amount::of(value, &work.widget)), state) {
        (Kind::Dropdown, ..) if by.is_none() => dropdown::pick(&mut work, widgets, &wanted),
        (Kind::Field, ..) if by.is_none() && is_called_dropdown => dropdown::pick(&mut work, widgets, &wanted),
        (_, Some(Handle::Stepper { down, up }), Some(Amount::Steps(count)), _) if by.is_some() => {
            work.tap_steps(if count < 0.0 { down } else { up }, count.abs() as u32)
        }
        (_, Some(Handle::Stepper { down, up }), Some(amount), _) => work.step(amount, by.is_some(), [down, up]),
        (_, Some(Handle::Track { .. } | Handle::Dial { .. }), Some(amount), _) => {
            knob::turn(&mut work, amount, by.is_some())
        }
        (Kind::Field, ..) if by.is_none() => work.type_in(&wanted),
        (.., Some(is_on)) => work.switch(is_on),
        _ if by.is_none() && work.choose_beside(&wanted)? => Ok(()),
        _ => Err(work.undecided("it has no knob, arrows or list that can be seen")),
    }
}

/// A number may be shown with its unit.
pub(super) fn says(text: &Element, value: &str) -> bool {
    let read = TextMatcher::of(text);
    read.equals(&TextMatcher::of_text(value))
        || text.is_quantity()
            && text.letters() > 0
            && matches!(read.numbers(None)[..], [(own, _)] if value.parse() == Ok(own))
}

/// A widget's new look may make it pass for another of these.
fn family(kind: Kind) -> Kind {
    match kind {
        Kind::Tab | Kind::Item | Kind::Label => Kind::Button,
        Kind::Dropdown | Kind::Spinbox => Kind::Field,
        kind if kind.is_toggle() => Kind::Checkbox,
        kind => kind,
    }
}

/// What is alike comes too, the likeliest first.
fn await_widgets(bench: &mut Bench, action: &Action, target: &Locator) -> Result<(Frame, Vec<Widget>), StepError> {
    let query = target
        .query()
        .map(|query| query.as_widget())
        .ok_or_else(|| ReasonCode::InvalidStep.because("`adjust` needs a label or a widget"))?;
    // A state that is about to change must not be taken for the one to start from.
    bench.await_reaction()?;
    let found = bench.watch(bench.timeline.timeout(action.timeout), |bench, frame| {
        let mut matches = bench.finder.find(frame, bench.screen, &query, MatchMode::Exact)?.matches;
        if matches.is_empty() {
            matches = bench.finder.find(frame, bench.screen, &query, MatchMode::Misread)?.matches;
        }
        bench.finder.keep_likeliest(frame, &mut matches);
        let widgets: Vec<Widget> = matches.into_iter().filter_map(|found| Some(*found.widget?)).collect();
        Ok((!widgets.is_empty()).then(|| (frame.clone(), widgets)))
    })?;
    found.map_or_else(|| Err(report_missing(bench, &query.into())?), Ok)
}

impl Adjustment<'_> {
    pub fn play(&mut self, what: &str, gesture: &Gesture) -> Result<(), StepError> {
        let view = View::new(self.frame.clone(), vec![self.widget.rect]);
        play(self.bench, format!("{what} to {}", self.action), gesture, view)
    }

    pub fn tap(&mut self, at: Point, count: u32) -> Result<(), StepError> {
        self.play("tap", &Gesture::default().tap(at, Button::Left, count))
    }

    pub fn drag(&mut self, path: &[Point]) -> Result<(), StepError> {
        self.play("drag", &Gesture::default().drag_along(path, DRAG / 2))
    }

    /// Looks at the widget again, until it `has_changed` or has had its time. Returns whether it has.
    pub fn await_change(
        &mut self,
        has_changed: impl Fn(&Widget, &Widget) -> bool,
        is_patient: bool,
    ) -> Result<bool, StepError> {
        let (before, timeline) = (self.widget.clone(), &self.bench.timeline);
        let patience =
            if is_patient { timeline.timeout(self.action.timeout) } else { self.bench.config.timing.reaction.0 };
        let mut last = None;
        let changed = self.bench.watch(patience, |bench, frame| {
            let is_it =
                |widget: &&Widget| family(widget.kind) == family(before.kind) && widget.rect.coincides(before.rect);
            // What it looked like before it was lost says nothing about its state.
            last = bench.finder.widgets(frame)?.all.iter().find(is_it).map(|now| (frame.clone(), now.clone()));
            Ok(last.as_ref().filter(|(_, now)| has_changed(&before, now)).map(drop))
        })?;
        let Some(last) = last else {
            let view = View::new(self.bench.look()?, vec![before.rect]);
            self.bench.emit(ObservationKind::Frame, "where it was", None, Some(view));
            return Err(self.undecided("it can no longer be seen"));
        };
        (self.frame, self.widget) = last;
        Ok(changed.is_some())
    }

    pub fn undecided(&self, why: &str) -> StepError {
        ReasonCode::Undecided.because(format!("cannot {}: there is {}, and {why}", self.action, self.widget))
    }

    pub fn failed(&mut self, why: &str) -> StepError {
        let (actual, view) =
            (format!("{why}, and there is {}", self.widget), View::new(self.frame.clone(), vec![self.widget.rect]));
        self.bench.emit(ObservationKind::Missed, self.action, Some(actual.clone()), Some(view));
        ReasonCode::CheckFailed.because(format!("tried to {}, but {actual}", self.action))
    }

    pub fn note_reached(&mut self) -> Result<(), StepError> {
        self.bench.finder.memory.note_touch(&self.frame, self.widget.rect.centre());
        self.bench.note(format!("there is {}", self.widget));
        Ok(())
    }

    fn switch(&mut self, is_on: bool) -> Result<(), StepError> {
        for _ in 0..MAX_TAPS {
            if self.widget.is_on == Some(is_on) {
                break;
            } else if self.widget.is_on.is_none() && !self.widget.is_mixed {
                return Err(self.undecided("its state cannot be read"));
            }
            self.tap(self.widget.rect.centre(), 1)?;
            let is_other = |old: &Widget, now: &Widget| now.is_on != old.is_on && (now.is_on.is_some() || now.is_mixed);
            match self.await_change(is_other, true) {
                // A check box in a menu goes with it. Whoever asked must prove the outcome another way.
                Err(error) if error.code == ReasonCode::Undecided => return Ok(()),
                Ok(true) => {}
                outcome => {
                    outcome?;
                    break;
                }
            }
        }
        match self.widget.is_on {
            Some(reached) if reached == is_on => self.note_reached(),
            Some(_) => Err(self.failed("the tap did not change it")),
            None => Err(self.undecided("its state cannot be read after the tap")),
        }
    }

    /// The first tap shows how large a step is.
    fn step(&mut self, amount: Amount, is_relative: bool, [down, up]: [Point; 2]) -> Result<(), StepError> {
        let read = |work: &Self| {
            work.widget.number().map(|number| number.value).ok_or_else(|| work.undecided("its value cannot be read"))
        };
        let (Amount::Number(amount) | Amount::Percent(amount) | Amount::Steps(amount)) = amount;
        let (goal, mut step, mut taps) = (amount + if is_relative { read(self)? } else { 0.0 }, None::<f64>, 0);
        let mut has_read_anew = false;
        loop {
            let from = read(self)?;
            let steps = step.map_or(1.0, |step| ((goal - from) / step).abs().round());
            if (goal - from).abs() < 1e-9 {
                return self.note_reached();
            } else if steps < 1.0 && !std::mem::replace(&mut has_read_anew, true) {
                // A digit that the caret hid makes a step seem too large.
                self.leave_field()?;
                step = None;
                continue;
            } else if steps < 1.0 || taps >= MAX_STEPS {
                return Err(self.failed(&format!("its steps do not lead to {goal}")));
            }
            let count = (steps as u32).min(20);
            self.tap(if goal > from { up } else { down }, count)?;
            taps += count;
            let expected = step.map(|step| from + (step * f64::from(count)).copysign(goal - from));
            let value = |widget: &Widget| widget.number().map(|number| number.value);
            let is_there = |now: &Widget| {
                value(now).is_some_and(|now| expected.map_or(now != from, |expected| (now - expected).abs() < 1e-6))
            };
            let is_lost = match self.await_change(|_, now| is_there(now), step.is_none()) {
                Err(error) if error.code == ReasonCode::Undecided => true,
                outcome => outcome.map(|_| value(&self.widget).is_none())?,
            };
            if is_lost {
                self.leave_field()?;
            }
            let moved = read(self)? - from;
            if moved * (goal - from) <= 0.0 {
                return Err(self.failed("its arrow does not take it further that way"));
            }
            step = step.or(Some(moved.abs()));
        }
    }

    /// Each tap must change the value.
    fn tap_steps(&mut self, arrow: Point, count: u32) -> Result<(), StepError> {
        let shown = |widget: &Widget| widget.text.as_ref().filter(|text| text.is_sure()).map(|text| text.text.clone());
        if count > MAX_STEPS {
            return Err(ReasonCode::InvalidStep
                .because(format!("`adjust` takes at most {MAX_STEPS} steps; give the value to reach")));
        }
        for _ in 0..count {
            let before = shown(&self.widget).ok_or_else(|| self.undecided("its value cannot be read"))?;
            self.tap(arrow, 1)?;
            match self.await_change(|_, now| shown(now).is_some_and(|now| now != before), true) {
                Err(error) if error.code != ReasonCode::Undecided => return Err(error),
                Ok(_) if shown(&self.widget).is_some() => {}
                _ => self.leave_field()?,
            }
            if shown(&self.widget) == Some(before) {
                return Err(self.failed("its arrow does not take it further that way"));
            }
        }
        self.note_reached()
    }

    /// The caret, the selection and the ring of the focus may hide the digits.
    fn leave_field(&mut self) -> Result<(), StepError> {
        self.play("leave the field", &Gesture::default().chord(&[Key::Tab]))?;
        self.await_change(|_, now| now.number().is_some(), false).map(drop)
    }

    fn type_in(&mut self, text: &str) -> Result<(), StepError> {
        let is_there = |widget: &Widget| widget.text.as_ref().map_or(text.is_empty(), |own| says(own, text));
        if !is_there(&self.widget) {
            let keys = self.bench.guard.admit_typing(text, self.bench.devices.input(self.bench.screen)?)?;
            self.tap(self.widget.rect.centre(), 1)?;
            self.bench.timeline.settle(self.bench.screen)?;
            let cleared = Gesture::default().chord(&[Key::Ctrl, Key::Char('a')]).chord(&[Key::Backspace]);
            self.play("type", &keys.iter().fold(cleared, |gesture, key| gesture.chord(&[*key])))?;
            if !self.await_change(|_, now| is_there(now), true)? && !text.is_empty() {
                return Err(self.failed("it does not show what was typed"));
            }
        }
        self.note_reached()
    }

    /// For a value that is one of a few radio buttons or segments. Returns whether there is such an option.
    fn choose_beside(&mut self, option: &str) -> Result<bool, StepError> {
        let (widgets, wanted, own) =
            (self.bench.finder.widgets(&self.frame)?, TextMatcher::of_text(option), self.widget.rect);
        let list = widgets.list_around(own);
        let is_sibling = |other: Rect| {
            other.gap_y(own) < 8 * own.h && (other.shares_row(own) || other.gap_x(own) < own.w)
                || list.is_some_and(|list| list.rect.encloses(other))
        };
        let is_it = |widget: &&Widget| {
            widget.is_on.is_some()
                && is_sibling(widget.rect)
                && widget.label.as_ref().is_some_and(|label| TextMatcher::of(label).equals(&wanted))
        };
        let mut options: Vec<&Widget> = widgets.listed().filter(is_it).collect();
        // The card beside it may have the same options.
        let cards = widgets.groups_around(own).into_iter().map(|card| card.rect);
        let shared = cards
            .chain([self.frame.bounds()])
            .find(|card| options.iter().any(|option| card.contains(option.rect.centre())));
        options.retain(|option| shared.is_some_and(|card| card.contains(option.rect.centre())));
        let [only] = options[..] else { return Ok(false) };
        self.widget = only.clone();
        self.switch(true).map(|()| true)
    }
}
