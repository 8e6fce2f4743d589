//! Which way of looking a check's options ask for.

use super::checker::{Checker, Moment};
use super::condition::Subject;
use super::formula::Formula;
use super::sample::{CheckResult, Judged};
use super::window::Window;
use super::{blink, span, state, watch, within};
use crate::engine::invalid;
use crate::step::{Check, Condition, Presence, template};
use crate::util::clock::Timestamp;

/// A condition of these kinds holds only on a device that is up.
pub const SIGNS_OF_LIFE: [Subject; 3] = [Subject::ScreenContent, Subject::Value, Subject::Event];

/// A check walks through the recorded past at its own pace, so its verdict is the one that an infinitely fast reader
/// would give.
pub fn judge(checker: &mut Checker, check: &Check, screen: usize, window: &Window) -> Judged<CheckResult> {
    if !template::placeholders_in(check).is_empty() {
        return Err(invalid("a secret can be typed or sent, but not checked").into());
    }
    let (config, timeline) = (checker.config, checker.timeline);
    let mut window = window.clone().past_popup(timeline.cleared(), config.timing.reaction.0);
    if let Condition::Watch(watch) = &check.condition {
        let screen = check.display.as_deref().map_or(Ok(screen), |name| config.screen(Some(name))).map_err(invalid)?;
        return watch::judge(checker, watch, screen, &window, check.presence.lasting);
    }
    let formula = &mut Formula::new(check, screen, config)?;
    let lasting = check.presence.lasting.filter(|_| !check.presence.ends_absent());
    let timed = [check.within.map(|_| "within"), check.blinks.map(|_| "blinks"), lasting.map(|_| "for")];
    timed.into_iter().flatten().try_for_each(|key| timeline.ensure_continuous(&formula.sources, key))?;
    if let Some(blink) = check.blinks {
        return blink::watch(checker, formula, &window, blink, check.presence.lasting);
    }
    if check.presence.disappears {
        match appearance(checker, check, screen, &window)? {
            seen if seen.sample.holds() => window = window.moved_to(seen.since.max(window.start)),
            unseen => return Ok(unseen),
        }
    } else if check.within.is_some()
        && let Some(unmeasured) = within::already_true(checker, formula, &window)?
    {
        return Ok(unmeasured);
    }
    if formula.has_absence() {
        if check.since.is_none() {
            // The second that counts is the one after the screen's answer.
            for &screen in &formula.sources.screens {
                window.absence_from = window.absence_from.max(timeline.settle(screen)?);
            }
        }
        if !formula.needs(&SIGNS_OF_LIFE) {
            let screen = formula.sources.screens.first().copied().unwrap_or(screen);
            match running_from(checker, screen)? {
                Ok(running) => window.absence_from = window.absence_from.max(running),
                Err(not_started) => return Ok(not_started),
            }
        }
    }
    let mut result = match (check.once, lasting) {
        (true, _) => span::once(checker, formula, &window)?,
        (_, Some(_)) if check.within.is_none() => span::beginning(checker, formula, &window)?,
        _ => state::search(checker, formula, &window)?,
    };
    if let Some(limit) = check.within {
        result = within::measure(checker, formula, &window.reference, result, limit)?;
    }
    if let Some(duration) = lasting.filter(|_| result.sample.holds()) {
        result = span::hold(checker, formula, &window, result, duration)?;
    }
    timeline.confirm(&formula.sources)?;
    Ok(result)
}

/// For `disappears`, which must first have been there.
fn appearance(checker: &mut Checker, check: &Check, screen: usize, window: &Window) -> Judged<CheckResult> {
    let shown = Check { presence: Presence::default(), ..check.bare() };
    let formula = &mut Formula::new(&shown, screen, checker.config)?;
    let before = formula.sample(checker, Moment::before(&window.reference))?;
    if before.holds() {
        return Ok(CheckResult::new(before, window.start));
    }
    let found = state::search(checker, formula, window)?;
    Ok(CheckResult { sample: found.sample.worded(|actual| format!("it was never seen: {actual}")), ..found })
}

/// From when the application is taken to run, after a power step: a boot logo shows nothing to be absent. The error is
/// the result of the display's `alive` check.
pub fn running_from(checker: &mut Checker, screen: usize) -> Judged<Result<Timestamp, CheckResult>> {
    let (config, timeline) = (checker.config, checker.timeline);
    let Some(boot_end) = timeline.health.boot_end() else { return Ok(Ok(Timestamp::default())) };
    let Some(alive) = config.screens[screen].display.alive() else {
        return Ok(Ok(if timeline.health.has_answered() { Timestamp::default() } else { boot_end }));
    };
    let window = Window {
        deadline: boot_end.max(timeline.cursor()),
        ..Window::at(timeline.cursor(), timeline.stimulus().clone())
    };
    let found = state::search(checker, &mut Formula::new(alive, screen, config)?, &window)?;
    if found.sample.holds() {
        return Ok(Ok(found.since));
    }
    let sample =
        found.sample.worded(|actual| format!("the device did not start: `alive` wants that {alive}, and {actual}"));
    Ok(Err(CheckResult { sample, ..found }))
}
