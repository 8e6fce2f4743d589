//! Judging checks, and reporting them.
//!
//! A [`condition`] answers for one instant: it holds, it fails, or that is unknown. A [`Window`] says which time
//! counts, and [`judge`] walks it. Only "holds" passes, and only this file moves the cursor for a check.

mod absence;
mod blink;
mod checker;
mod condition;
mod formula;
mod judge;
mod never;
mod open;
mod read;
mod sample;
mod span;
mod state;
mod watch;
mod window;
mod within;

use std::sync::Arc;

pub(super) use open::{OpenChecks, await_lasting, close_never, enforce_open, open_never};
pub use read::read;
pub(super) use sample::blank_screen;
use vision::geometry::Rect;

use self::checker::{Checker, Moment};
use self::condition::Subject;
use self::formula::Formula;
use self::judge::{SIGNS_OF_LIFE, judge};
use self::sample::{CheckResult, Interrupted, Judged, Sample};
use self::window::Window;
use super::popups::{self, MAX_DISMISSALS};
use super::{Bench, ObservationKind, Stimulus, View};
use crate::device::signal::Direction;
use crate::step::{Check, Condition, Query, ReasonCode, StepError, Truth};
use crate::util::clock::Timestamp;

/// Where a check has held.
#[derive(Default)]
pub struct Held {
    /// On the screen, and none for a signal or a line.
    pub places: Vec<Rect>,
}

/// Waits for a check to hold. A widget's state must also last.
pub fn verify(bench: &mut Bench, check: &Check) -> Result<Held, StepError> {
    let is_widget = check
        .leaves()
        .iter()
        .filter_map(|leaf| leaf.condition.seen())
        .any(|seen| seen.state.is_some() || seen.value.is_some());
    verify_as(bench, check, is_widget)
}

/// As [`verify`], for a goal's evidence, which must last for the reaction time or until the next stimulus.
pub fn verify_evidence(bench: &mut Bench, check: &Check) -> Result<Held, StepError> {
    verify_as(bench, check, true)
}

fn verify_as(bench: &mut Bench, check: &Check, must_last: bool) -> Result<Held, StepError> {
    let check = bench.filled(check)?;
    bench.checks.add();
    let result = conclude(bench, &check)?;
    // A check that says how long it must hold, or that is about a stretch of time, has been watched as it asks.
    let is_watched = result.sample.looked_until.is_some() && check.condition.parts().is_empty();
    let is_state = !check.once && check.blinks.is_none() && !is_watched;
    if must_last && is_state && check.presence.lasting.is_none() && !matches!(check.condition, Condition::Watch(_)) {
        open::require_lasting(bench, &check, &result)?;
    }
    Ok(Held { places: result.sample.boxes().into() })
}

/// How many checks the bench has made in this test.
pub fn count(bench: &Bench) -> u32 {
    bench.checks.count()
}

/// For `if`: whether a check holds now, or within its own `timeout`. An unknown takes neither branch.
pub fn decide(bench: &mut Bench, check: &Check) -> Result<bool, StepError> {
    let check = bench.filled(check)?;
    let window = present(bench, &check)?;
    let deadline = window.start + bench.timeline.timeout(check.timeout);
    let window = Window { deadline, takes_any_answer: check.timeout.is_none() && check.is_momentary(), ..window };
    let result = judge_window(bench, &check, &window)?;
    bench.timeline.advance_to(result.end);
    let sample = result.sample;
    if sample.truth != Truth::Unknown {
        return Ok(sample.holds());
    }
    bench.emit(ObservationKind::Missed, &check, Some(sample.actual.clone()), sample.view);
    Err(ReasonCode::Undecided.because(format!("it cannot be told whether {check}: {}", sample.actual)))
}

/// For a planner: where a check surely holds now. It moves no cursor, and counts as no check.
pub fn holds_now(bench: &mut Bench, check: &Check) -> Result<Option<Held>, StepError> {
    let check = bench.filled(check)?;
    let window = present(bench, &check)?;
    let sample = judge_window(bench, &check, &window)?.sample;
    Ok(sample.holds().then(|| Held { places: sample.boxes().into() }))
}

/// What the console has printed since then, once it has had its time to answer.
pub fn printed_since(bench: &Bench, stimulus: &Stimulus) -> Result<Vec<String>, StepError> {
    bench.timeline.sleep_until(bench.timeline.reaction_end())?;
    let mut lines = Vec::new();
    for index in bench.config.consoles_named(None).map_err(super::invalid)? {
        lines.extend(bench.timeline.recordings().console(index)?.printed().between(stimulus.began, Timestamp::now()));
    }
    lines.sort_by_key(|line| line.at);
    Ok(lines.into_iter().map(|line| line.text).collect())
}

/// Where a check's state held as a stimulus began, or may have.
pub fn held_before(bench: &mut Bench, check: &Check, stimulus: &Stimulus) -> Result<Option<Held>, StepError> {
    if !check.is_state() {
        return Ok(None);
    }
    let (check, screen) = (bench.filled(check)?, bench.screen);
    let sampled = with_checker(bench, &check, PopUps::Leave, |checker| {
        let mut formula = Formula::new(&check, screen, checker.config)?;
        let sample = formula.sample(checker, Moment::before(stimulus))?;
        // What was on no screen was absent, and a cyclic signal that is not known yet may well have had that value.
        let is_unsure = formula.has_absence() || formula.needs(&[Subject::Value]) && sample.expires.is_some();
        Ok((sample, is_unsure))
    });
    let was_on = stimulus.frame_before(screen).is_some_and(vision::frame::Frame::has_signal);
    match sampled {
        Err(error) if error.code == ReasonCode::AmbiguousTarget => Ok(None),
        sampled => sampled.map(|(sample, is_unsure)| {
            (sample.may_hold() || is_unsure && was_on && !sample.fails())
                .then(|| Held { places: sample.boxes().into() })
        }),
    }
}

/// One look at the present, once the device has answered the last stimulus.
fn present(bench: &mut Bench, check: &Check) -> Result<Window, StepError> {
    let (timeline, window) = (&bench.timeline, Window::of(check, &bench.timeline)?);
    if check.within.is_some() || matches!(check.condition, Condition::Watch(_)) {
        return Ok(window);
    }
    let sources = Formula::new(check, bench.screen, &bench.config)?.sources;
    let mut instant = timeline.cursor().max(Timestamp::now() - timeline.rest());
    for &screen in &sources.screens {
        instant = instant.max(timeline.present(screen)?);
    }
    if !sources.groups.is_empty() || !sources.lines.is_empty() {
        instant = instant.max(timeline.stimulus().latest() + bench.config.timing.reaction.0);
    }
    Ok(Window::at(instant, window.reference))
}

/// Judges the check's own window, moves the cursor to its end, and reports what was found.
fn conclude(bench: &mut Bench, check: &Check) -> Result<CheckResult, StepError> {
    let mut result = judge_window(bench, check, &Window::of(check, &bench.timeline)?)?;
    if Window::is_plain_absence(check) {
        bench.timeline.pass_to(result.end);
    } else {
        bench.timeline.advance_to(result.end);
    }
    let Sample { actual, view, .. } = result.sample.clone();
    let holds = result.sample.holds();
    if holds {
        note_sign_of_life(bench, check, &result.sample);
    }
    let screen = bench.timeline.shown(bench.screen, result.end).ok().map(|shown| View::new(shown.frame, Vec::new()));
    let is_shown = result.keyframes.is_empty() || !holds && result.measurements.is_empty();
    let view = view.or(screen.filter(|_| !holds)).filter(|_| is_shown);
    let (kind, at) = if holds { (ObservationKind::Saw, result.since) } else { (ObservationKind::Missed, result.end) };
    bench.emit_at(at, kind, check, Some(actual.clone()), view);
    if !holds {
        check.leaves().into_iter().filter_map(Check::query).for_each(|query| show_reference(bench, query));
    }
    for (at, caption, view) in std::mem::take(&mut result.keyframes) {
        bench.emit_at(at, ObservationKind::Frame, caption, None, Some(view));
    }
    let name = check.name.clone().unwrap_or_else(|| check.to_string());
    result.measurements.iter().for_each(|measurement| bench.observer.measured(&name, measurement.clone()));
    if holds { Ok(result) } else { Err(result.sample.reason().because(format!("expected that {check}, but {actual}"))) }
}

/// Puts the picture that a query looks for, if it names one, into the report.
pub(super) fn show_reference(bench: &mut Bench, query: &Query) {
    let Some((name, _)) = query.selector.reference() else { return };
    let Some(picture) = bench.config.image(name).ok().and_then(|path| vision::picture::load(&path).ok()) else {
        return;
    };
    let (name, frame) = (name.rsplit('/').next().unwrap_or(name), vision::frame::Frame::new(&picture.into_rgb8()));
    bench.emit(ObservationKind::Reference, name, None, Some(View::new(frame, Vec::new())));
}

fn note_sign_of_life(bench: &mut Bench, check: &Check, sample: &Sample) {
    let config = Arc::clone(&bench.config);
    let Ok(formula) = Formula::new(check, bench.screen, &config) else { return };
    let health = &mut bench.timeline.health;
    if let (Some(view), &[screen], true) =
        (&sample.view, &formula.sources.screens[..], formula.needs(&[Subject::ScreenContent]))
    {
        health.note_running(screen, view.frame.clone());
        health.note_booted();
    } else if formula.needs(&SIGNS_OF_LIFE) {
        health.note_answer();
    }
}

fn judge_window(bench: &mut Bench, check: &Check, window: &Window) -> Result<CheckResult, StepError> {
    let screen = bench.screen;
    trace_signals(bench, check);
    with_checker(bench, check, PopUps::Dismiss, |checker| judge(checker, check, screen, window))
}

fn trace_signals(bench: &mut Bench, check: &Check) {
    for leaf in check.leaves() {
        if let Condition::Signal { signal, .. } = &leaf.condition
            && let Ok(found) = bench.config.catalog.find(signal)
        {
            bench.traced.add(found, Direction::Received);
        }
    }
}

#[derive(Clone, Copy, PartialEq)]
enum PopUps {
    Dismiss,
    /// The next step may be about it.
    Leave,
}

/// Does `work`, and again after closing a pop-up that was in its way. It reads the same records again, so what was
/// seen to fail stays failed.
fn with_checker<T>(
    bench: &mut Bench,
    check: &Check,
    popups: PopUps,
    mut work: impl FnMut(&mut Checker) -> Judged<T>,
) -> Result<T, StepError> {
    let named: Vec<&Query> = check.leaves().into_iter().filter_map(Check::query).collect();
    for _ in 0..=MAX_DISMISSALS {
        let mut checker = Checker {
            config: &bench.config,
            timeline: &bench.timeline,
            finder: &mut bench.finder,
            named: named.clone(),
            step_stimuli: bench.timeline.step_stimuli().into(),
            may_dismiss: popups == PopUps::Dismiss && !bench.actions.is_dismissing,
            focus: Vec::new(),
        };
        match work(&mut checker) {
            Ok(done) => return Ok(done),
            Err(Interrupted::Error(error)) => return Err(error),
            Err(Interrupted::PopUp(screen)) => {
                let own = std::mem::replace(&mut bench.screen, screen);
                let dismissed = popups::dismiss(bench, &named);
                bench.screen = own;
                // It may have gone by itself.
                dismissed.map(|_| bench.timeline.note_clear_view())?;
            }
        }
    }
    Err(ReasonCode::CheckFailed.because(format!("pop-ups keep coming, and leave no time to see whether {check}")))
}
