//! The bench's models for one run: choosing one, and counting what it spends.

use std::cell::{Cell, RefCell};
use std::collections::BTreeMap;
use std::rc::Rc;

use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::{Listener, PlannerEvent};
use crate::config::{CacheMode, ModelRole, PlannerOptions};
use crate::engine::Bench;
use crate::planner::provider::{Conversation, Model, Part, Reply, Turn};
use crate::step::{ReasonCode, StepError};
use crate::util::clock::Timestamp;
use crate::util::schema;

pub(super) struct Models {
    /// Not under `--cache replay`.
    are_allowed: bool,
    listener: Listener,
    open: RefCell<BTreeMap<String, Rc<Model>>>,
    run_tokens: Cell<u64>,
    goal_tokens: Cell<u64>,
}

/// One request to a model.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Usage {
    pub model: String,
    pub input_tokens: u64,
    pub output_tokens: u64,
    pub duration_ms: u64,
}

impl Models {
    pub fn new(cache: CacheMode, listener: Listener) -> Self {
        let (open, run_tokens, goal_tokens) = Default::default();
        Self { are_allowed: cache != CacheMode::Replay, listener, open, run_tokens, goal_tokens }
    }

    pub fn begin_goal(&self) {
        self.goal_tokens.set(0);
    }

    pub fn may_plan(&self, bench: &Bench) -> bool {
        self.are_allowed && !bench.config().models.is_empty()
    }

    /// `purpose` says what needs it.
    pub(super) fn choose(
        &self,
        bench: &Bench,
        role: ModelRole,
        options: &PlannerOptions,
        purpose: &str,
    ) -> Result<Rc<Model>, StepError> {
        if !self.are_allowed {
            return Err(ReasonCode::NeedsModel
                .because(format!("{purpose} needs a model on every run, which --cache replay rules out")));
        }
        let chosen = bench
            .config()
            .model(role, options)
            .map_err(|why| ReasonCode::NeedsModel.because(format!("{purpose} needs a model, but {why}")))?;
        let known = self.open.borrow().get(&chosen.0).cloned();
        let model = known.map_or_else(|| Model::open(chosen, bench.config()).map(Rc::new), Ok)?;
        self.open.borrow_mut().insert(chosen.0.clone(), Rc::clone(&model));
        Ok(model)
    }

    pub(super) fn converse(
        &self,
        bench: &Bench,
        model: &Model,
        conversation: &mut Conversation,
    ) -> Result<Reply, StepError> {
        let (planning, began) = (&bench.config().planning, Timestamp::now());
        let counters = [
            (&self.goal_tokens, planning.goal_tokens, "goal_tokens"),
            (&self.run_tokens, planning.run_tokens, "run_tokens"),
        ];
        if let Some((spent, _, key)) =
            counters.iter().find(|(spent, budget, _)| budget.is_some_and(|budget| spent.get() >= budget))
        {
            return Err(ReasonCode::OverBudget
                .because(format!("{} tokens are spent, which is all that `{key}` allows", spent.get())));
        }
        let mut reply = model.send(conversation, &|| bench.timeline.ensure_running())?;
        let (input_tokens, output_tokens) = (reply.input_tokens, reply.output_tokens);
        counters
            .iter()
            .for_each(|(spent, ..)| spent.set(spent.get().saturating_add(input_tokens).saturating_add(output_tokens)));
        (self.listener)(PlannerEvent::Request(Usage {
            model: model.name.clone(),
            input_tokens,
            output_tokens,
            duration_ms: began.elapsed().as_millis() as u64,
        }));
        reply.defect.take().map_or(Ok(reply), Err)
    }

    /// One question whose answer must fit `schema`. A misfit gets one more try.
    pub(super) fn inquire(
        &self,
        bench: &Bench,
        model: &Model,
        options: &PlannerOptions,
        parts: Vec<Part>,
        schema: Value,
    ) -> Result<Value, StepError> {
        let system = super::prompts::system(super::prompts::READER, model, options, bench.config());
        let mut conversation = Conversation::new(
            format!("{system}\n\nAnswer with JSON alone, by this schema: {schema}"),
            options.thinking.clone(),
        );
        conversation.schema = Some(schema.clone());
        let (mut parts, mut mistake) = (parts, String::new());
        for _ in 0..2 {
            // Afresh, since the last reply may hold calls, which would want an answer.
            conversation.turns = vec![Turn::User(Vec::new(), parts.clone())];
            let text = self.converse(bench, model, &mut conversation)?.text;
            // Servers that do not enforce the schema let a model wrap its answer in a code fence.
            let json =
                text.find('{').zip(text.rfind('}')).and_then(|(start, end)| text.get(start..=end)).unwrap_or(&text);
            let answer = serde_json::from_str(json).map_err(|error| format!("it is not JSON: {error}"));
            match answer.and_then(|answer| {
                schema::check(&schema, Some(&answer)).map(|()| answer).map_err(|error| error.to_string())
            }) {
                Ok(answer) => return Ok(answer),
                Err(why) => mistake = why,
            }
            parts.push(Part::Text(format!("An earlier answer could not be used: {mistake}.")));
        }
        Err(ReasonCode::ModelReply
            .because(format!("the model `{}` gave an answer that cannot be used: {mistake}", model.name)))
    }
}
