//! The bench file's models, tools and guard, which refer to each other and to the rest.

use serde_json::Value;
use toml::Spanned;

use super::load::Loader;
use super::tools::{self, MODEL_TOOLS, is_tool_name};
use super::{BenchConfig, Guard, ModelConfig, ModelRole, PlannerOptions, Planning, Problem, Provider, ToolConfig};
use crate::step::PROGRAM_TOOLS;
use crate::util::suggest;

impl Loader {
    pub(super) fn models(&mut self, mut written: Vec<(String, Spanned<ModelConfig>)>) -> Vec<(String, ModelConfig)> {
        written.sort_by_key(|(_, model)| model.span().start);
        for (_, model) in &mut written {
            model.get_ref().mistake().inspect(|why| self.report(model, why));
            model.get_mut().ca_file = model.get_ref().ca_file.as_ref().map(|path| self.path(path));
        }
        written.into_iter().map(|(name, model)| (name, model.into_inner())).collect()
    }

    pub(super) fn add_tools(
        &mut self,
        config: &mut BenchConfig,
        written: impl IntoIterator<Item = (String, Spanned<ToolConfig>)>,
    ) {
        config.tools = tools::built_in();
        let of_program = PROGRAM_TOOLS
            .get()
            .into_iter()
            .flatten()
            .map(|tool| (tool.name().to_string(), Spanned::new(0..0, ToolConfig::of_program(tool))));
        for (name, tool) in of_program.chain(written) {
            if !is_tool_name(&name) {
                self.report(&tool, format!("the tool `{name}` needs a name of up to 64 letters, digits, _ and -"));
            } else if MODEL_TOOLS.contains(&name.as_str())
                || name == "finish"
                || config.tools.insert(name.clone(), tool.get_ref().clone()).is_some()
            {
                self.report(&tool, format!("there is a tool `{name}` already; choose another name"));
            }
        }
    }

    pub(super) fn add_planning(
        &mut self,
        config: &mut BenchConfig,
        planning: Option<Spanned<Value>>,
        guard: Option<Spanned<Guard>>,
    ) {
        if let Some(table) = planning {
            match Planning::read(table.get_ref().clone(), &config.folder) {
                Ok(planning) => config.planning = planning,
                Err(why) => self.report(&table, why),
            }
            let named = [ModelRole::Plan, ModelRole::Locate, ModelRole::Read]
                .into_iter()
                .filter(|duty| config.planning.duties[*duty as usize].is_some());
            let duties = named.filter_map(|duty| config.model(duty, &PlannerOptions::default()).err());
            let mistakes = duties
                .chain(config.guidance(&PlannerOptions::default()).err())
                .chain(config.unknown_regions(&config.planning.blank));
            mistakes.for_each(|why| self.report(&table, why));
        }
        if let Some(guard) = guard {
            let start = guard.span().start;
            config.guard = guard.into_inner();
            let mistakes: Vec<Problem> =
                config.guard_mistakes().into_iter().map(|why| self.source.problem_at(start, why)).collect();
            self.problems.extend(mistakes);
        }
    }
}

impl BenchConfig {
    /// A step's guidance together with the bench's.
    pub fn guidance(&self, of_step: &PlannerOptions) -> Result<PlannerOptions, String> {
        let guidance = of_step.over(&self.planning.guidance)?;
        self.ensure_tools(&guidance.exclude_tools)?;
        guidance.model.as_deref().map(|name| self.named_model(name)).transpose().map(|_| guidance)
    }

    fn named_model(&self, name: &str) -> Result<&(String, ModelConfig), String> {
        self.models
            .iter()
            .find(|model| model.0 == name)
            .ok_or_else(|| suggest::unknown("model", name, self.models.iter().map(|model| model.0.as_str())))
    }

    /// The step's model if it is fit for the duty, else the duty's own, else the first that is fit.
    pub fn model(&self, duty: ModelRole, guidance: &PlannerOptions) -> Result<&(String, ModelConfig), String> {
        let is_fit = |(_, model): &&(String, ModelConfig)| duty == ModelRole::Plan || model.provider != Provider::Lux;
        let named = |name: &Option<String>| name.as_deref().map(|name| self.named_model(name)).transpose();
        let is_own = guidance.model != self.planning.guidance.model;
        let (chosen, of_duty) = (named(&guidance.model)?.filter(is_fit), named(&self.planning.duties[duty as usize])?);
        match chosen.filter(|_| is_own).or(of_duty).or(chosen).or_else(|| self.models.iter().find(is_fit)) {
            Some(model) if is_fit(&model) => Ok(model),
            _ if self.models.is_empty() => Err(Self::lacks("model")),
            _ => Err("Lux can only plan; add another model under [models.NAME] to locate and to read".into()),
        }
    }
}
