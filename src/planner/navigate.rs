//! "Open X": finding X, tapping it, and telling that another screen came.

use vision::change::{Change, NOISE};
use vision::frame::Frame;
use vision::layout::{self, Element};
use vision::text::TextMatcher;

use super::phrases::Target;
use crate::engine::{Bench, MatchMode};
use crate::route::Recorder;
use crate::step::{
    Action, ActionKind, Area, Check, Condition, PlanDuration, Query, ReasonCode, Region, Selector, StepError, template,
};

const MAX_LANDMARKS: usize = 5;
/// A tooltip or a highlight changes less than one part in this many of the screen.
const NEW_SCREEN: i64 = 25;

/// Scrolls to the target, unless it shows.
pub(super) fn reveal(recorder: &mut Recorder, target: &Target) -> Result<(), StepError> {
    let frame = recorder.bench.look()?;
    if !recorder.bench.matches(&frame, &target.query, MatchMode::Exact)?.is_empty() {
        return Ok(());
    }
    match recorder.act(ActionKind::ScrollTo { scroll_to: target.query.clone().into(), at: None }.into()) {
        // "The latest message" is a description and no label, so its absence says nothing about the device.
        Err(fault) if fault.code == ReasonCode::TargetNotFound && !target.is_name => Err(ReasonCode::PlannerGaveUp
            .because(format!("{fault}. If that is a label, put it in quotes; a description needs a model"))),
        outcome => outcome.map(drop),
    }
}

pub(super) fn open(recorder: &mut Recorder, target: &Target, is_checked: bool) -> Result<(), StepError> {
    let start = recorder.position();
    let heading = Query::new(Selector::Heading { heading: target.words.clone() });
    let titled = Check::from(heading.clone());
    let tap = Action::tap(target.query.clone().into());

    let frame = recorder.bench.look()?;
    let was_titled = !recorder.bench.matches(&frame, &heading, MatchMode::Exact)?.is_empty();
    // Alone, the largest text may as well be a button. Beside a tab of the same name it is the title.
    if was_titled && recorder.bench.matches(&frame, &target.query, MatchMode::Exact)?.len() > 1 {
        recorder.bench.note(format!("{heading} shows that it is open already"));
        recorder.keep(tap);
    } else {
        reveal(recorder, target)?;
        let Some(tapped) = recorder.act(tap)?.pop() else { return Ok(()) };
        if is_checked {
            // A replay that starts on that screen would find the name twice.
            let frame = recorder.bench.look()?;
            if !was_titled && !recorder.bench.matches(&frame, &heading, MatchMode::Exact)?.is_empty() {
                recorder.guard_from(start, &titled);
            }
            return Ok(());
        }
        let evidence = arrival(recorder.bench, target, &tapped.frame, &heading, was_titled)?;
        if evidence != titled {
            return recorder.prove(evidence);
        }
    }
    recorder.guard_from(start, &titled);
    recorder.prove(titled)
}

/// The check that tells the screen after the tap from the one before.
fn arrival(
    bench: &mut Bench,
    target: &Target,
    before: &Frame,
    heading: &Query,
    was_titled: bool,
) -> Result<Check, StepError> {
    let old = bench.elements(before, "")?;
    let old_heading = layout::heading(&old, before.bounds()).map(|element| element.text.clone());
    let is_new_screen = |frame: &Frame| {
        Change::between(before, frame, frame.bounds(), &[], NOISE).pixels * NEW_SCREEN > frame.bounds().area()
    };
    let (mut is_other_page, mut has_changed) = (false, false);
    let timeout = bench.timeout(None);
    let evidence = bench.watch(timeout, |bench, frame| {
        if !was_titled && !bench.matches(frame, heading, MatchMode::Exact)?.is_empty() {
            return Ok(Some(heading.clone().into()));
        }
        let elements = bench.elements(frame, "")?;
        // A title that was another button's label is that button's page.
        is_other_page = layout::heading(&elements, frame.bounds()).is_some_and(|title| {
            Some(&title.text) != old_heading.as_ref() && is_among(title, &old) && !is_about(title, &target.words)
        });
        has_changed = is_new_screen(frame);
        let landmarks = landmarks(bench, &elements, &old);
        if is_other_page || landmarks.len() < if has_changed { 1 } else { 2 } {
            return Ok(None);
        }
        bench.note(format!(
            "no heading says \"{}\", so the texts that came confirm it; `until` would check more",
            target.words
        ));
        Ok(Some(if template::has_placeholder(&target.words) {
            let mask = bench
                .matches(before, &target.query, MatchMode::Exact)?
                .iter()
                .map(|found| Region::Rect(found.rect.grown(40, 20).clipped(frame.bounds())))
                .collect();
            Condition::Changed { changed: true, area: Area { region: None, mask } }.into()
        } else {
            // Most of them, since a page's content may differ from day to day.
            Condition::Any { at_least: Some(landmarks.len() / 2 + 1), any: landmarks }.into()
        }))
    })?;
    match evidence {
        Some(evidence) => Ok(evidence),
        None if !is_other_page && (was_titled || has_changed) => Err(ReasonCode::PlannerGaveUp.because(format!(
            "{} was tapped, but no new text tells whether it is open; give the goal an `until`",
            target.query
        ))),
        None => {
            let failure = bench
                .verify(&Check { timeout: Some(PlanDuration(Default::default())), ..heading.clone().into() })
                .err();
            let what_came = if is_other_page {
                "another page opened"
            } else {
                "no other screen came (if it can be open already, give the goal an `until`)"
            };
            Err(match failure {
                Some(fault) if fault.code != ReasonCode::CheckFailed => fault,
                _ => ReasonCode::CheckFailed.because(format!("{} was tapped, but {what_came}", target.query)),
            })
        }
    }
}

fn is_about(element: &Element, words: &str) -> bool {
    let (read, wanted) = (TextMatcher::of(element), TextMatcher::of_text(words));
    !read.find(&wanted).is_empty() || !wanted.find(&read).is_empty()
}

fn is_among(element: &Element, others: &[Element]) -> bool {
    let wanted = TextMatcher::of(element);
    others.iter().any(|other| TextMatcher::of(other).nearly_contains(&wanted, true))
}

/// The most prominent labels that were not on the old screen.
fn landmarks(bench: &Bench, elements: &[Element], old: &[Element]) -> Vec<Check> {
    let is_steady = |element: &&Element| {
        let text = &element.text;
        let is_plain =
            !text.contains(|c: char| c.is_ascii_digit() || c == '$') && bench.config().secrets.redact(text) == *text;
        element.is_label() && element.confidence >= 0.85 && (3..=40).contains(&element.letters()) && is_plain
    };
    let mut new: Vec<&Element> = elements.iter().filter(is_steady).filter(|element| !is_among(element, old)).collect();
    new.sort_by_key(|element| -element.size / 3);
    let mut texts: Vec<&str> = Vec::new();
    for element in new {
        if texts.len() < MAX_LANDMARKS && !texts.contains(&element.text.as_str()) {
            texts.push(&element.text);
        }
    }
    texts.into_iter().map(|text| Query::text(text).into()).collect()
}
