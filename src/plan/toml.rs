//! Plans in TOML.

use std::path::{Path, PathBuf};
use std::rc::Rc;

use serde::de::DeserializeOwned;
use serde_json::Value;

use super::document::Document;
use super::load::MAX_FILE_BYTES;
use super::node::{Content, Node};
use super::steps::{MAX_STEPS, Sequence, StepReader, fill_params, param_text, weight};
use super::{Params, Test, params};
use crate::config::{OptionsError, PlannerOptions, Problem, SourceText, check_format};
use crate::step::fields::Fields;
use crate::step::template;
use crate::util::files::folder_of;
use crate::util::suggest;

pub(super) const PLAN_KEYS: [&str; 10] =
    ["format", "include", "ordered", "params", "planning", "sequences", "setup_once", "setup", "teardown", "test"];
pub(super) const TEST_KEYS: [&str; 13] = [
    "id",
    "name",
    "description",
    "requirements",
    "tags",
    "display",
    "time_limit",
    "skip",
    "group",
    "params",
    "setup",
    "steps",
    "teardown",
];

/// What a requirement or a tag takes in memory, however short it is.
const BYTES_PER_ITEM: usize = 64;

#[derive(Default)]
struct PlanReader {
    steps: StepReader,
}

/// `given` are parameters from the command line, which replace the plan's defaults.
pub fn read(document: &Document, given: &Params, problems: &mut Vec<Problem>) -> Vec<Test> {
    let mut reader = PlanReader::default();
    let tests = reader.plan(document, given);
    if reader.steps.count > MAX_STEPS {
        reader.report(
            &document.root,
            format!("with its parameters and sequences the plan has more than the limit of {MAX_STEPS} steps"),
        );
    }
    problems.append(&mut reader.steps.problems);
    tests
}

impl PlanReader {
    fn report(&mut self, at: &Node, message: impl std::fmt::Display) {
        self.steps.problems.push(at.origin.error(message));
    }

    fn refuse_unknown_keys(&mut self, table: &Node, known: &[&str]) {
        for (key, value) in table.entries().iter().filter(|(key, _)| !known.contains(&key.as_str())) {
            self.report(value, suggest::unknown("key", key, known.iter().copied()));
        }
    }

    fn value<T: DeserializeOwned>(&mut self, table: &Node, key: &str, params: &Params) -> Option<T> {
        let node = table.get(key)?;
        let mut json = node.json();
        fill_params(&mut json, params).map_err(|why| self.report(node, format!("`{key}`: {why}"))).ok()?;
        self.steps.count += weight(json.to_string().len() + json.as_array().map_or(0, Vec::len) * BYTES_PER_ITEM);
        serde_json::from_value(json).map_err(|error| self.report(node, format!("`{key}`: {error}"))).ok()
    }

    fn has_known_format(&mut self, root: &Node) -> bool {
        let format = self.value(root, "format", &Params::new());
        check_format(format).map_err(|why| self.report(root.get("format").unwrap_or(root), why)).is_ok()
    }

    fn plan(&mut self, document: &Document, given: &Params) -> Vec<Test> {
        let root = &document.root;
        if !self.has_known_format(root) {
            return Vec::new();
        }
        self.refuse_unknown_keys(root, &PLAN_KEYS);
        for path in self.value::<Vec<PathBuf>>(root, "include", given).unwrap_or_default() {
            self.include(root.get("include").unwrap_or(root), &folder_of(&root.origin.file).join(path));
        }
        self.sequences(root);
        if let Some(node) = root.get("planning") {
            let read = || -> Result<PlannerOptions, OptionsError> {
                let mut fields = Fields::new(node.json(), "[planning]")?;
                let options = PlannerOptions::take(&mut fields, folder_of(&node.origin.file))?;
                fields.finish()?;
                Ok(options)
            };
            self.steps.options = read().map_err(|why| self.report(node, why)).unwrap_or_default();
        }
        let mut shared: Params = self.value(root, "params", &Params::new()).unwrap_or_default();
        shared.extend(given.clone());
        let mut expanded = Vec::new();
        for node in document.tests() {
            let Ok(node) = &node.map_err(|problem| self.steps.problems.push(problem)) else { continue };
            if self.steps.count > MAX_STEPS {
                break;
            }
            self.refuse_unknown_keys(node, &TEST_KEYS);
            for row in self.rows(node) {
                if self.steps.count <= MAX_STEPS {
                    expanded.extend(self.test(root, node, &shared, &row));
                }
            }
        }
        expanded
    }

    fn include(&mut self, at: &Node, path: &Path) {
        match SourceText::read(path, MAX_FILE_BYTES)
            .map_err(|problem| at.origin.error(problem.message))
            .and_then(Document::parse)
        {
            Ok(included) if included.has_tests() => {
                self.report(at, format!("{} has tests, but an included file holds only sequences", path.display()))
            }
            Ok(Document { root, .. }) if self.has_known_format(&root) => {
                self.refuse_unknown_keys(&root, &["format", "sequences"]);
                self.sequences(&root);
            }
            Ok(_) => {}
            Err(problem) => self.steps.problems.push(problem),
        }
    }

    fn sequences(&mut self, root: &Node) {
        for (name, node) in root.get("sequences").map_or(&[][..], Node::entries) {
            self.refuse_unknown_keys(node, &["params", "steps"]);
            let params = self.value(node, "params", &Params::new()).unwrap_or_default();
            let sequence = Sequence { params, steps: node.get("steps").unwrap_or(node).clone() };
            if self.steps.sequences.insert(name.clone(), Rc::new(sequence)).is_some() {
                self.report(node, format!("the sequence `{name}` is defined twice"));
            }
        }
    }

    /// A test's parameter table, in the order of its columns. Without one, a single empty row.
    fn rows(&mut self, test: &Node) -> Vec<Vec<(String, Value)>> {
        let Some(node) = test.get("params") else { return vec![Vec::new()] };
        let row = |row: &Node| row.entries().iter().map(|(name, value)| (name.clone(), value.json())).collect();
        let rows: Result<Vec<Vec<_>>, Problem> = match &node.content {
            Content::Plain(Value::String(file)) => params::read(&folder_of(&node.origin.file).join(file)),
            Content::List(rows) => Ok(rows.iter().map(row).collect()),
            _ => Ok(Vec::new()),
        };
        match rows {
            Ok(rows) if !rows.is_empty() && !rows.iter().any(Vec::is_empty) => return rows,
            Ok(_) => self
                .report(node, "`params` is a list of rows, like [{ t = 18 }, { t = 22 }], or the name of a CSV file"),
            Err(why) => self.report(node, why),
        }
        Vec::new()
    }

    fn test(&mut self, root: &Node, node: &Node, shared: &Params, row: &[(String, Value)]) -> Option<Test> {
        let params: Params = shared.clone().into_iter().chain(row.iter().cloned()).collect();
        let mut text = |key: &str| {
            self.value::<Value>(node, key, &params).as_ref().map(param_text).filter(|text| !text.trim().is_empty())
        };
        let (id, name) = (text("id"), text("name"));
        if id.is_none() {
            self.report(node, "the test needs an `id`, like id = \"TC-001\"");
        }
        let mut id = id.unwrap_or_default();
        if !row.is_empty()
            && !node.get("id").is_some_and(|written| template::has_placeholder(&param_text(&written.json())))
        {
            id += &format!(
                "[{}]",
                row.iter().map(|(name, value)| format!("{name}={}", param_text(value))).collect::<Vec<_>>().join(",")
            );
        }
        if node.get("steps").is_none_or(|steps| steps.items().is_some_and(<[Node]>::is_empty)) {
            self.report(node, "the test has no `steps`");
        }
        self.steps.count += 1;
        let mut both = |first: &Node, second: &Node, key: &str| {
            [first, second].map(|table| self.steps.list(table.get(key), &params)).concat()
        };
        let (setup, teardown) = (both(root, node, "setup"), both(node, root, "teardown"));
        let is_ordered = self.value(root, "ordered", &params).unwrap_or(false);
        let test = Test {
            group: self.value(node, "group", &params).or(is_ordered.then(|| root.origin.file.display().to_string())),
            setup_once: self.steps.list(root.get("setup_once"), shared),
            steps: self.steps.list(node.get("steps"), &params),
            setup,
            teardown,
            requirements: self.value(node, "requirements", &params).unwrap_or_default(),
            tags: self.value(node, "tags", &params).unwrap_or_default(),
            display: self.value(node, "display", &params),
            time_limit: self.value(node, "time_limit", &params),
            skip: match self.value(node, "skip", &params) {
                None | Some(Value::Bool(false)) => None,
                Some(Value::Bool(true)) => Some("the plan says `skip`".into()),
                Some(why) => Some(param_text(&why)),
            },
            ..Test::new(&id, name.as_ref().unwrap_or(&id), node.origin.clone())
        };
        (!id.is_empty()).then_some(test)
    }
}
