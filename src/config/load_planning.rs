//! The bench file's models, tools and guard, which refer to each other and to the rest.

use serde_json::Value;
use toml::Spanned;

use super::load::Loader;
use super::tools::{self, MODEL_TOOLS, is_tool_name};
use super::{BenchConfig, Guard, ModelConfig, ModelRole, PlannerOptions, Planning, Problem, ToolConfig};
use crate::step::PROGRAM_TOOLS;

impl Loader {
    pub(super) fn models(&mut self, mut written: Vec<(String, Spanned<ModelConfig>)>) -> Vec<(String, ModelConfig)> {
        written.sort_by_key(|(_, model)| model.span().start);
        for (_, model) in &mut written {
            model.get_ref().first_error().inspect(|why| self.report(model, why));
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
                .filter(|role| config.planning.role_models[*role as usize].is_some());
            let role_models = named
                .filter_map(|role| config.model(role, &PlannerOptions::default()).err())
                .map(|error| error.to_string());
            let errors = role_models
                .chain(config.planner_options(&PlannerOptions::default()).err().map(|error| error.to_string()))
                .chain(config.unknown_regions(&config.planning.blank));
            errors.for_each(|why| self.report(&table, why));
        }
        if let Some(guard) = guard {
            let start = guard.span().start;
            config.guard = guard.into_inner();
            let errors: Vec<Problem> =
                config.guard_errors().into_iter().map(|why| self.source.problem_at(start, why)).collect();
            self.problems.extend(errors);
        }
    }
}
