//! A model's claim that the goal is reached, and what it takes to believe it.

use serde_json::Value;
use vision::{layout, switch};

use super::{LlmPlanner, invalid_call};
use crate::config::ModelRole;
use crate::planner::evidence::{SentenceMatcher, words};
use crate::planner::interpret;
use crate::planner::scene::Scene;
use crate::step::{Check, Condition, Query, ReasonCode, Seen, Selector, StepError};

const MAX_REJECTIONS: usize = 3;

impl LlmPlanner<'_, '_, '_> {
    pub(super) fn finish(&mut self, evidence: &Value) -> Result<String, StepError> {
        // The plan's own check follows, and needs no help.
        let outcome = if self.task.until.is_some() { Ok(()) } else { self.examine(evidence) };
        match outcome {
            Ok(()) => {
                self.is_reached = true;
                Ok("reached".into())
            }
            Err(error) if super::is_for_the_model(&error) || error.code == ReasonCode::NeedsModel => {
                self.rejections += 1;
                match self.rejections {
                    MAX_REJECTIONS => Err(ReasonCode::Unproven.because(format!(
                        "the model says that the goal is reached, but {error}; an `until` would settle it"
                    ))),
                    _ => Err(invalid_call(error)),
                }
            }
            Err(error) => Err(error),
        }
    }

    fn examine(&mut self, evidence: &Value) -> Result<(), StepError> {
        let mut checks = self.scene.checks(self.recorder.bench, evidence).map_err(invalid_call)?;
        if checks.is_empty() {
            checks = self.goal_words_shown()?;
        }
        let (matcher, done) = (SentenceMatcher::new(self.task.goal, true), self.recorder.actions());
        matcher.objection(&checks, &done).map_or(Ok(()), |why| Err(invalid_call(why)))?;
        let done: Vec<String> =
            done.iter().filter(|action| action.kind.is_stimulus()).map(ToString::to_string).collect();
        let (mut new, mut objection) = (Vec::new(), None);
        for check in &checks {
            match self.validator.examine(self.recorder, check)? {
                None => new.push(check.clone()),
                refused => objection = refused,
            }
        }
        // Until the rest is agreed, too.
        self.validator.set_proven(self.recorder, false);
        let is_said = matcher.is_said_by(&new);
        if new.is_empty() {
            return Err(invalid_call(
                objection.map_or("it gave no evidence".into(), |why| format!("the evidence is no proof: {why}")),
            ));
        } else if done.is_empty() && !is_said {
            return Err(invalid_call(
                "nothing was done, so the evidence must say in the goal's own words that it is reached",
            ));
        } else if !is_said {
            self.ask_second_opinion(&new, done.join("; "))?;
        }
        self.validator.set_proven(self.recorder, true);
        // Only the goal's own words can tell a replay that there is nothing left to do.
        if is_said && !new.iter().any(Check::is_about_change) {
            let reached = if let [only] = &new[..] { only.clone() } else { Condition::All { all: new }.into() };
            self.recorder.guard_from(0, &Check { timeout: None, ..reached });
        }
        checks.into_iter().for_each(|check| self.recorder.keep_check(check));
        Ok(())
    }

    /// For evidence in other words than the goal's.
    fn ask_second_opinion(&mut self, checks: &[Check], done: String) -> Result<(), StepError> {
        let (bench, options) = (&mut *self.recorder.bench, self.task.options);
        let model =
            self.runner.models.choose(bench, ModelRole::Read, options, "evidence in other words than the goal's")?;
        let frame = bench.timeline.frame_before(&self.validator.start, bench.screen())?;
        let start = Scene::of(bench, &model, &frame)?;
        match interpret::second_opinion(self.runner, bench, self.task.goal, checks, Some((&start, done)), options) {
            Ok(opinion) if opinion.is_true && opinion.checks_suffice => Ok(()),
            Ok(opinion) => {
                Err(invalid_call(format!("the evidence does not convince a second opinion: {}", opinion.reason)))
            }
            Err(error) if error.code == ReasonCode::ModelReply => {
                Err(invalid_call(format!("the evidence is not in the goal's words, and {error}")))
            }
            Err(error) => Err(error),
        }
    }

    /// For a model that names no evidence, such as Lux: what the screen says in words of the goal.
    fn goal_words_shown(&mut self) -> Result<Vec<Check>, StepError> {
        let (seen, goal) = (Scene::take(self.recorder.bench, &self.model)?.seen, words(self.task.goal));
        let (heading, mut checks) = (layout::heading(&seen.elements, seen.frame.bounds()), Vec::<Check>::new());
        for element in seen.elements.iter().filter(|element| element.is_sure()) {
            let (own, text) = (words(&element.text), element.text.replace("${", "$${"));
            let check = match switch::beside(&seen.frame, element, &seen.elements).filter(|_| element.is_label()) {
                _ if own.concat().chars().count() < 2 || !own.iter().all(|word| goal.contains(word)) => continue,
                _ if heading == Some(element) => Query::new(Selector::Heading { heading: text }).into(),
                Some((_, state)) => Seen::in_state(Query::new(Selector::Switch { switch: text }), state.into()).into(),
                None => Query::text(&text).into(),
            };
            checks.extend((!checks.contains(&check)).then_some(check));
        }
        Ok(checks)
    }
}
