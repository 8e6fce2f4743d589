//! Expectations: the checks that a sentence stands for, and proving them.

use super::cache::CacheSlot;
use super::interpret::Coverage;
use super::{GoalRunner, GoalStatus, builtin, prefers_builtin};
use crate::config::PlannerOptions;
use crate::engine::Bench;
use crate::plan::Expectation;
use crate::route::{Key, Route, RouteContext, RouteStep};
use crate::step::{Check, ReasonCode, StepError};

pub(super) struct Proof {
    pub checks: Vec<Check>,
    pub reach: Coverage,
    sentence: String,
    /// Where it is to be stored once it has held, if a planner has just made it.
    new: Option<CacheSlot>,
}

impl GoalRunner {
    pub fn expect(
        &self,
        bench: &mut Bench,
        expectation: &Expectation,
        of_step: &PlannerOptions,
    ) -> Result<(), StepError> {
        let guidance = self.begin(bench, of_step)?;
        let proof = self.proof_of(bench, expectation, prefers_builtin(bench.config(), of_step), &guidance)?;
        self.prove(bench, proof, &guidance)
    }

    /// A `verify` step.
    pub fn verify(&self, bench: &mut Bench, sentence: &str, of_step: &PlannerOptions) -> Result<(), StepError> {
        let guidance = self.begin(bench, of_step)?;
        self.judge(bench, sentence, &guidance)
    }

    pub(super) fn proof_of(
        &self,
        bench: &mut Bench,
        expectation: &Expectation,
        builtin_first: bool,
        guidance: &PlannerOptions,
    ) -> Result<Proof, StepError> {
        let written = match expectation {
            Expectation::Check(check) => {
                return Ok(Proof {
                    checks: vec![(**check).clone()],
                    reach: Coverage::Whole,
                    sentence: String::new(),
                    new: None,
                });
            }
            Expectation::Sentence(sentence) => sentence,
        };
        let known = Some(builtin::interpret(written, bench.config()))
            .filter(|known| builtin_first && (known.is_ok() || bench.config().models.is_empty()));
        // The built-in planner leaves variables in its checks. A model gets their values.
        let sentence = if matches!(known, Some(Ok(_))) { written.clone() } else { bench.filled(written)? };
        let slot = CacheSlot::new(
            bench,
            Key { expect: Some(sentence.clone()), ..Key::default() },
            guidance,
            RouteContext::new(bench.config().variant.clone(), None),
        );
        if let Some(route) = self.stored(bench, &slot)? {
            self.tell(GoalStatus::Replayed);
            let check = |step: RouteStep| match step {
                RouteStep::Expect(check) => Ok(check),
                RouteStep::Do { .. } => Err(ReasonCode::Storage
                    .because("the stored checks of a sentence hold an action; run with --cache record")),
            };
            let reach = if route.is_judged { Coverage::Partial } else { Coverage::Whole };
            return Ok(Proof {
                checks: route.steps.into_iter().map(check).collect::<Result<_, _>>()?,
                reach,
                sentence,
                new: None,
            });
        }
        self.tell(GoalStatus::Planned);
        let (checks, reach) = match known {
            Some(known) => (known?, Coverage::Whole),
            None => self.interpret(bench, &sentence, guidance)?,
        };
        let judged = (reach == Coverage::Partial).then(|| "a model judges it".into());
        bench.note(format!(
            "understood as: {}",
            checks.iter().map(Check::to_string).chain(judged).collect::<Vec<_>>().join(", and ")
        ));
        Ok(Proof { checks, reach, sentence, new: Some(slot) })
    }

    pub(super) fn prove(
        &self,
        bench: &mut Bench,
        Proof { checks, reach, sentence, new }: Proof,
        guidance: &PlannerOptions,
    ) -> Result<(), StepError> {
        checks.iter().try_for_each(|check| bench.verify(check))?;
        let opinion = (reach == Coverage::Doubtful)
            .then(|| self.second_opinion(bench, &sentence, &checks, None, guidance))
            .transpose()?;
        if let Some(opinion) = opinion.as_ref().filter(|opinion| !opinion.is_true) {
            return Err(ReasonCode::Unproven.because(format!(
                "the checks for `{sentence}` hold, but a second opinion doubts it: {}",
                opinion.reason
            )));
        }
        let is_judged = reach == Coverage::Partial || opinion.is_some_and(|opinion| !opinion.checks_suffice);
        if is_judged {
            self.judge(bench, &sentence, guidance)?;
        }
        let route = Route { steps: checks.into_iter().map(RouteStep::Expect).collect(), is_judged, ..Route::default() };
        new.map_or(Ok(()), |slot| self.keep(&slot, route))
    }
}
