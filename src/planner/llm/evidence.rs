//! A model's claim that the goal is reached, and what it takes to believe it.

use serde_json::Value;
use vision::{layout, switch};

use super::{LlmPlanner, mistake};
use crate::config::ModelRole;
use crate::planner::evidence::{SentenceMatcher, words};
use crate::planner::provider::CoordinateMap;
use crate::planner::scene::Scene;
use crate::step::{Check, Condition, Query, ReasonCode, Selector, StepError};

const MAX_REJECTIONS: usize = 3;

impl LlmPlanner<'_, '_> {
    pub(super) fn finish(&mut self, evidence: &Value) -> Result<String, StepError> {
        // The plan's own check follows, and needs no help.
        let outcome = if self.mission.until.is_some() { Ok(()) } else { self.examine(evidence) };
        match outcome {
            Ok(()) => {
                self.is_reached = true;
                Ok("reached".into())
            }
            Err(fault) if super::is_for_the_model(&fault) || fault.code == ReasonCode::NeedsModel => {
                self.rejections += 1;
                match self.rejections {
                    MAX_REJECTIONS => Err(ReasonCode::Unproven.because(format!(
                        "the model says that the goal is reached, but {fault}; an `until` would settle it"
                    ))),
                    _ => Err(mistake(fault)),
                }
            }
            Err(fault) => Err(fault),
        }
    }

    fn examine(&mut self, evidence: &Value) -> Result<(), StepError> {
        let mut checks = self.scene.checks(self.recorder.bench, evidence).map_err(mistake)?;
        if checks.is_empty() {
            checks = self.evident()?;
        }
        let (claim, done) = (SentenceMatcher::new(self.mission.goal, true), self.recorder.actions());
        claim.objection(&checks, &done).map_or(Ok(()), |why| Err(mistake(why)))?;
        let deeds: Vec<String> =
            done.iter().filter(|action| action.kind.is_stimulus()).map(ToString::to_string).collect();
        let (bench, mut new) = (&mut *self.recorder.bench, Vec::new());
        bench.look()?;
        for check in &checks {
            bench.verify(check)?;
            new.extend((deeds.is_empty() || !bench.held_at(check, self.mission.start)?).then(|| check.clone()));
        }
        let is_said = claim.is_said_by(&new);
        if new.is_empty() {
            return Err(mistake(if checks.is_empty() {
                "it gave no evidence"
            } else {
                "all of the evidence held at the start already, and so proves nothing"
            }));
        } else if deeds.is_empty() && !is_said {
            return Err(mistake(
                "nothing was done, so the evidence must say in the goal's own words that it is reached",
            ));
        } else if !is_said {
            let (model, frame) = (
                self.agent.model(
                    bench,
                    ModelRole::Read,
                    self.mission.guidance,
                    "evidence in other words than the goal's",
                )?,
                bench.shown_at(self.mission.start)?,
            );
            let start =
                Scene { coordinates: CoordinateMap::new(&model.config, frame.bounds()), seen: bench.redact(&frame)? };
            let opinion = self.agent.second_opinion(
                bench,
                self.mission.goal,
                &new,
                Some((&start, deeds.join("; "))),
                self.mission.guidance,
            );
            match opinion {
                Ok(opinion) if opinion.is_true && opinion.checks_suffice => {}
                Ok(opinion) => {
                    return Err(mistake(format!(
                        "the evidence does not convince a second opinion: {}",
                        opinion.reason
                    )));
                }
                Err(fault) if fault.code == ReasonCode::ModelReply => {
                    return Err(mistake(format!("the evidence is not in the goal's words, and {fault}")));
                }
                Err(fault) => return Err(fault),
            }
        }
        // Only the goal's own words can tell a replay that there is nothing left to do.
        if is_said && !new.iter().any(Check::is_about_change) {
            let reached = if let [only] = &new[..] { only.clone() } else { Condition::All { all: new }.into() };
            self.recorder.guard_from(0, &Check { timeout: None, ..reached });
        }
        checks.into_iter().for_each(|check| self.recorder.keep_check(check));
        Ok(())
    }

    /// For a model that names no evidence, such as Lux: what the screen says in words of the goal.
    fn evident(&mut self) -> Result<Vec<Check>, StepError> {
        let (seen, goal) = (Scene::take(self.recorder.bench, &self.model)?.seen, words(self.mission.goal));
        let (heading, mut checks) = (layout::heading(&seen.elements, seen.frame.bounds()), Vec::<Check>::new());
        for element in seen.elements.iter().filter(|element| element.is_sure()) {
            let (own, text) = (words(&element.text), element.text.replace("${", "$${"));
            let check = match switch::beside(&seen.frame, element, &seen.elements).filter(|_| element.is_label()) {
                _ if own.concat().chars().count() < 2 || !own.iter().all(|word| goal.contains(word)) => continue,
                _ if heading == Some(element) => Query::new(Selector::Heading { heading: text }).into(),
                Some((_, state)) => Condition::Seen {
                    query: Box::new(Query::new(Selector::Switch { switch: text })),
                    color: None,
                    share: None,
                    state: Some(state),
                    new: false,
                }
                .into(),
                None => Query::text(&text).into(),
            };
            checks.extend((!checks.contains(&check)).then_some(check));
        }
        Ok(checks)
    }
}
