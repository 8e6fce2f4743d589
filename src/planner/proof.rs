//! The proof of one goal. It is found in the same way whether the goal is planned or replayed.

use vision::geometry::Rect;

use super::arrival::{self, Arrival};
use super::evidence::{EvidenceValidator, Objection, is_label_of};
use super::phrases::{Intent, Target};
use crate::engine::check::{self, Held};
use crate::engine::{Bench, Located};
use crate::route::Recorder;
use crate::step::{Action, Check, Condition, PlanDuration, ReasonCode, StepError};
use crate::util::clock::Timestamp;

pub struct GoalProof<'a> {
    pub validator: EvidenceValidator<'a>,
    /// The pages that the goal opens and that have not been tapped yet, each with the plan's checks that follow it.
    openings: Vec<(Target, Vec<Check>)>,
    /// The checks in the goal's own sentence.
    stated: Vec<Check>,
    /// Those of them that "and verify display" stands for.
    displayed: Vec<Check>,
    /// The heading of the page that was tapped last, and what came of that.
    pub arrival: Option<(Check, Arrival)>,
}

impl<'a> GoalProof<'a> {
    pub fn new(validator: EvidenceValidator<'a>, intents: &[Intent], until: &[Check]) -> Self {
        let stated = |intent: &Intent| match intent {
            Intent::Verify(check) | Intent::Set { shown: Some(check), .. } => Some(check.clone()),
            _ => None,
        };
        let opening = |(index, intent): (usize, &Intent)| {
            let Intent::Open(target) = intent else { return None };
            let verified = intents[index + 1..].iter().take_while(|next| matches!(next, Intent::Verify(_)));
            Some((target.clone(), verified.filter_map(stated).chain(until.iter().cloned()).collect()))
        };
        let openings = intents.iter().enumerate().filter_map(opening).collect();
        let displayed =
            intents.iter().filter(|intent| matches!(intent, Intent::Set { .. })).filter_map(stated).collect();
        Self { validator, openings, stated: intents.iter().filter_map(stated).collect(), displayed, arrival: None }
    }

    /// Judges a check of the route, and records it.
    pub fn prove(&mut self, recorder: &mut Recorder, check: &Check) -> Result<(), StepError> {
        // A route for any value was made with one, and "22 °C" may be part of an element where "Ready" may not.
        let filled = comparable(&recorder.bench.filled(check)?);
        let is_same = |own: &&Check| recorder.bench.filled(*own).is_ok_and(|own| comparable(&own) == filled);
        let mut own = self.stated.iter().find(is_same).unwrap_or(check).clone();
        // With no region to look in, the same value elsewhere on the screen must not be taken for the one that was set.
        if self.displayed.contains(&own)
            && let Condition::Seen(seen) = &mut own.condition
        {
            seen.new =
                seen.query.region.is_none() && recorder.performed().last().is_some_and(|done| done.has_changed_signal);
        }
        self.validator.examine(recorder, &own)?;
        recorder.keep_check(check.clone());
        Ok(())
    }

    /// Looks for the page that an action was to open, if it was to open one. Returns that page's heading.
    pub fn follow(
        &mut self,
        recorder: &mut Recorder,
        action: &Action,
        targets: &[Located],
    ) -> Result<Option<Check>, StepError> {
        let done = recorder.bench.filled(action)?;
        let is_it = |target: &Target| {
            recorder.bench.filled(&Action::tap(target.query.clone().into())).is_ok_and(|tap| tap == done)
        };
        self.arrival = None;
        let (Some(index), [tapped]) = (self.openings.iter().position(|(target, _)| is_it(target)), targets) else {
            return Ok(None);
        };
        let (target, checks) = self.openings.remove(index);
        let (heading, tap) = (Check::from(arrival::heading_of(&target)), recorder.bench.timeline.stimulus().clone());
        // Where the plan itself says what is new on that page, no weaker evidence is sought.
        for check in checks.iter().filter(|check| !matches!(check.condition, Condition::Changed { .. })) {
            if check::held_before(recorder.bench, check, &tap)?.is_none() {
                return Ok(Some(heading));
            }
        }
        let arrival = arrival::await_arrival(recorder.bench, &target, tapped)?;
        match arrival {
            Arrival::Titled => self.prove(recorder, &heading)?,
            _ => recorder
                .bench
                .note(format!("no heading says \"{}\", so a check must follow", recorder.bench.filled(&target.words)?)),
        }
        self.arrival = Some((heading.clone(), arrival));
        Ok(Some(heading))
    }
}

/// Without what depends on the values that a route was recorded with: `text` or `contains`, and `new`.
fn comparable(check: &Check) -> String {
    let mut check = check.clone();
    if let Condition::Seen(seen) = &mut check.condition {
        seen.new = false;
    }
    serde_json::to_string(&check).unwrap_or_default().replace("\"text\":", "\"contains\":")
}

/// A goal that has done what it says, and has no proof. A later check in its test makes up for that.
pub struct UnprovenGoal {
    goal: String,
    objection: Option<Objection>,
    /// How many checks the test had made by then.
    checks: u32,
    /// The heading that would prove it and may still come, and the stimulus that it would answer.
    awaited: Option<(Check, Timestamp)>,
    had_no_effect: bool,
    /// Where its targets were.
    touched: Vec<Rect>,
}

impl UnprovenGoal {
    pub fn new(recorder: &Recorder, goal: &str, proof: &GoalProof) -> Result<Self, StepError> {
        let bench = &*recorder.bench;
        let heading = proof.arrival.as_ref().filter(|(_, arrival)| *arrival == Arrival::Untitled);
        Ok(Self {
            goal: bench.filled(&goal.to_string())?,
            objection: proof.validator.last_objection,
            checks: check::count(bench),
            awaited: heading.map(|(heading, _)| (heading.clone(), bench.timeline.stimulus().at())),
            had_no_effect: proof.arrival.as_ref().is_some_and(|(_, arrival)| *arrival == Arrival::Unchanged),
            touched: recorder.performed().iter().flat_map(|done| done.places.clone()).collect(),
        })
    }

    /// For a goal that only says where to look.
    pub fn without_action(bench: &Bench, goal: &str) -> Self {
        Self {
            goal: goal.into(),
            objection: None,
            checks: check::count(bench),
            awaited: None,
            had_no_effect: false,
            touched: Vec::new(),
        }
    }

    /// The label of a button that did nothing is still shown, so a check that finds no more makes up for nothing.
    pub fn discount(&mut self, check: &Check, held: &Held) {
        let is_touched = |place: &Rect| self.touched.iter().any(|touched| touched.overlaps(*place));
        let is_in_place = !held.places.is_empty() && held.places.iter().all(is_touched);
        if (self.had_no_effect || is_in_place) && is_label_of(&self.goal, check) {
            self.checks += 1;
        }
    }

    pub fn ensure_proven(&self, bench: &mut Bench, may_wait: bool) -> Result<(), StepError> {
        if check::count(bench) > self.checks {
            return Ok(());
        }
        let is_due = |(_, tapped): &&(Check, Timestamp)| may_wait && *tapped == bench.timeline.stimulus().at();
        if let Some((heading, tapped)) = self.awaited.as_ref().filter(is_due) {
            let left = (*tapped + bench.timeline.timeout(None)).since(Timestamp::now());
            let query = heading.query().cloned();
            let is_shown = |bench: &mut Bench, frame: &_| {
                Ok(query
                    .as_ref()
                    .map(|query| bench.matches(frame, query))
                    .transpose()?
                    .and_then(|mut found| found.pop()))
            };
            if bench.watch(left, is_shown)?.is_some() {
                let timeout = Some(PlanDuration(bench.timeline.cursor().elapsed()));
                return check::verify_evidence(bench, &Check { timeout, ..heading.clone() }).map(drop);
            }
        }
        let why = self.objection.map_or(String::new(), |objection| format!(" (a check held, but {objection})"));
        Err(ReasonCode::Unproven.because(format!(
            "nothing proves the goal `{}`{why}; give it an `until`, or follow it with an expectation, that names \
             something which is there only afterwards",
            self.goal
        )))
    }
}
