//! A TOML plan as it is written, for editors. Actions, checks and locators bring their own schemas.
#![expect(dead_code, reason = "plans are read node by node, so that each mistake gets its line")]

use std::collections::BTreeMap;

use schemars::transform::{RecursiveTransform, Transform};
use schemars::{JsonSchema, Schema};
use serde_json::{Value, json};

use super::{Expectation, Params};
use crate::config::PlannerOptions;
use crate::step::{Action, Check, PlanDuration, Source};
use crate::util::schema::{for_editors, one_table};

#[derive(JsonSchema)]
#[schemars(transform = one_table)]
struct Plan {
    format: u32,
    /// Files of sequences.
    include: Vec<String>,
    /// In a pool, all its tests run on one bench, in their order.
    ordered: bool,
    /// Defaults, which `--param` replaces.
    params: Params,
    planning: Planning,
    sequences: BTreeMap<String, Sequence>,
    /// Before the first test, on each bench that runs any.
    setup_once: Vec<Step>,
    /// Before each test.
    setup: Vec<Step>,
    /// After each test, however it ends.
    teardown: Vec<Step>,
    test: Vec<Test>,
}

#[derive(JsonSchema)]
#[schemars(transform = one_table)]
struct Planning {
    #[schemars(flatten)]
    planner_options: PlannerOptions,
}

#[derive(JsonSchema)]
#[schemars(deny_unknown_fields)]
struct Sequence {
    params: Option<Vec<String>>,
    steps: Vec<Step>,
}

#[derive(JsonSchema)]
#[schemars(deny_unknown_fields)]
struct Test {
    id: String,
    name: Option<String>,
    description: Option<String>,
    requirements: Option<Vec<String>>,
    tags: Option<Vec<String>>,
    display: Option<String>,
    time_limit: Option<PlanDuration>,
    /// True, or the reason.
    #[schemars(extend("type" = ["boolean", "string"]))]
    skip: Option<Value>,
    /// In a pool, the tests of a group run on one bench, in their order.
    group: Option<String>,
    /// Rows like [{ t = 18 }, { t = 22 }], or a CSV file of them. The test runs once for each.
    #[schemars(extend("type" = ["array", "string"]))]
    params: Option<Value>,
    setup: Option<Vec<Step>>,
    steps: Vec<Step>,
    teardown: Option<Vec<Step>>,
}

#[derive(JsonSchema)]
#[schemars(transform = one_table)]
struct Step {
    /// A sentence, or a list of tasks.
    #[schemars(extend("type" = ["string", "array"]))]
    goal: Value,
    /// What shows that the goal is reached.
    until: Expectation,
    expect: Expectation,
    /// A question for a model.
    get: String,
    /// The JSON schema of the answer to `get`.
    schema: Value,
    /// What `get` asks about, in place of the screen.
    file: String,
    /// A statement for a model to judge.
    verify: String,
    /// Stores a value in the variable that `into` names.
    read: Source,
    r#if: Check,
    then: Vec<Step>,
    r#else: Vec<Step>,
    /// Must hold in no frame while the steps of `during` run.
    never: Check,
    during: Vec<Step>,
    /// A sequence, whose parameters go into `with`.
    r#use: String,
    /// Run as often as `repeat` says.
    steps: Vec<Step>,
    /// For a later check's `since`.
    id: String,
    display: String,
    #[schemars(flatten)]
    action: Action,
    #[schemars(flatten)]
    planner_options: PlannerOptions,
}

pub fn editor_schema() -> Schema {
    let mut schema = for_editors::<Plan>();
    RecursiveTransform(allow_parameter).transform(&mut schema);
    schema.insert("title".into(), "A benchpilot plan".into());
    schema
}

/// Any value may be a `${parameter}`, and any text a number.
fn allow_parameter(schema: &mut Schema) {
    const PARAMETER: &str = r"^\$\{.+\}$";
    let Some(keywords) = schema.as_object_mut() else { return };
    let mut types = match keywords.get("type") {
        Some(Value::Array(types)) => types.clone(),
        Some(name) => vec![name.clone()],
        None => return,
    };
    if keywords.contains_key("const") || keywords.contains_key("pattern") {
        return;
    }
    if let Some(words) = keywords.shift_remove("enum") {
        keywords.insert("anyOf".into(), json!([{ "enum": words }, { "pattern": PARAMETER }]));
    } else if !types.contains(&"string".into()) {
        types.push("string".into());
        keywords.insert("pattern".into(), PARAMETER.into());
    } else if !types.contains(&"number".into()) {
        types.push("number".into());
    }
    keywords.insert("type".into(), types.into());
}

#[cfg(test)]
mod tests {
    use super::super::toml::{PLAN_KEYS, TEST_KEYS};

    #[test]
    fn the_schema_has_the_keys_that_are_read() {
        let schema = super::editor_schema().to_value();
        let keys =
            |table: &serde_json::Value| table["properties"].as_object().unwrap().keys().cloned().collect::<Vec<_>>();
        assert_eq!(keys(&schema), PLAN_KEYS);
        assert_eq!(keys(&schema["definitions"]["Test"]), TEST_KEYS);
        let of_step = keys(&schema["definitions"]["Step"]);
        assert!(crate::step::Action::VERBS.iter().all(|verb| of_step.contains(&verb.to_string())));
    }
}
