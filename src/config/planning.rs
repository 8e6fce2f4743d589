//! How models are used: the bench file's `[planning]`, and what a plan or a step may change of it.

use std::path::{Path, PathBuf};

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use super::OptionsError;
use crate::step::fields::Fields;
use crate::step::{PlanDuration, Region};
use crate::util::files::{self, MIB};

const MAX_KNOWLEDGE_BYTES: usize = 32 * 1024;

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize, clap::ValueEnum, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub enum Mode {
    /// A short, direct goal
    #[default]
    Actor,
    /// A long or vague goal
    Thinker,
    /// Each line is a goal, and they are reached strictly in order
    Tasker,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, JsonSchema)]
#[schemars(transform = with_knowledge_files)]
pub struct PlannerOptions {
    #[serde(skip_serializing_if = "Option::is_none")]
    pub model: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub thinking: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub language: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub mode: Option<Mode>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub max_steps: Option<u32>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub exclude_tools: Vec<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub knowledge: Option<String>,
    /// What was done before, which the goal goes on from.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub earlier: Option<String>,
    /// The parameters that were filled into the step, by name.
    #[serde(skip)]
    pub values: Vec<(String, String)>,
}

fn with_knowledge_files(schema: &mut schemars::Schema) {
    crate::util::schema::add_keys(
        schema,
        json!({ "knowledge_files": { "type": "array", "items": { "type": "string" } } }),
    );
}

impl PlannerOptions {
    /// Its files start at `folder`.
    pub fn take(fields: &mut Fields, folder: &Path) -> Result<Self, OptionsError> {
        let mut texts = Vec::from_iter(fields.take::<String>("knowledge")?);
        for path in fields.or_default::<Vec<PathBuf>>("knowledge_files")? {
            texts.push(files::read_text(&folder.join(path), MIB)?);
        }
        let options = Self {
            model: fields.take("model")?,
            thinking: fields.take("thinking")?,
            language: fields.take("language")?,
            mode: fields.take("mode")?,
            max_steps: fields.whole("max_steps", 1000.0)?,
            exclude_tools: fields.or_default("exclude_tools")?,
            knowledge: texts.into_iter().reduce(joined),
            earlier: fields.take("earlier")?,
            values: Vec::new(),
        };
        options.over(&Self::default())
    }

    /// Its settings replace those of `outer`, and its exclusions and knowledge add to them.
    pub fn over(&self, outer: &Self) -> Result<Self, OptionsError> {
        let (inner, outer) = (self.clone(), outer.clone());
        let knowledge = outer.knowledge.into_iter().chain(inner.knowledge).reduce(joined);
        if knowledge.as_ref().is_some_and(|text| text.len() > MAX_KNOWLEDGE_BYTES) {
            return Err(OptionsError::KnowledgeTooLarge { limit_kib: MAX_KNOWLEDGE_BYTES / 1024 });
        }
        Ok(Self {
            model: inner.model.or(outer.model),
            thinking: inner.thinking.or(outer.thinking),
            language: inner.language.or(outer.language),
            mode: inner.mode.or(outer.mode),
            max_steps: inner.max_steps.or(outer.max_steps),
            exclude_tools: [outer.exclude_tools, inner.exclude_tools].concat(),
            knowledge,
            earlier: inner.earlier,
            values: inner.values,
        })
    }
}

fn joined(first: String, second: String) -> String {
    format!("{}\n\n{second}", first.trim_end())
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum ModelRole {
    Plan,
    Locate,
    Read,
}

#[derive(Clone, Debug, Default, JsonSchema)]
#[schemars(transform = with_roles, transform = crate::util::schema::one_table)]
pub struct Planning {
    #[schemars(flatten)]
    pub planner_options: PlannerOptions,
    /// The names of the models, by [`ModelRole`].
    #[schemars(skip)]
    pub role_models: [Option<String>; 3],
    #[schemars(rename = "builtin_first")]
    pub skips_builtin: bool,
    #[schemars(rename = "judge")]
    pub forbids_judging: bool,
    pub goal_tokens: Option<u64>,
    pub run_tokens: Option<u64>,
    /// The one place that the file tools reach.
    pub folder: Option<PathBuf>,
    /// Blanked in every frame that a model gets.
    pub blank: Vec<Region>,
    pub ask_timeout: Option<PlanDuration>,
}

fn with_roles(schema: &mut schemars::Schema) {
    let model = crate::util::schema::typed("string", "The name of the model for this duty.");
    crate::util::schema::add_keys(schema, json!({ "plan": model, "locate": model, "read": model }));
}

impl Planning {
    pub(super) fn read(table: Value, folder: &Path) -> Result<Self, OptionsError> {
        let mut fields = Fields::new(table, "[planning]")?;
        let planning = Self {
            planner_options: PlannerOptions::take(&mut fields, folder)?,
            role_models: [fields.take("plan")?, fields.take("locate")?, fields.take("read")?],
            skips_builtin: fields.take("builtin_first")? == Some(false),
            forbids_judging: fields.take("judge")? == Some(false),
            goal_tokens: fields.take("goal_tokens")?,
            run_tokens: fields.take("run_tokens")?,
            folder: fields.take::<PathBuf>("folder")?.map(|path| folder.join(path)),
            blank: fields.or_default("blank")?,
            ask_timeout: fields.take("ask_timeout")?,
        };
        fields.finish()?;
        Ok(planning)
    }
}
