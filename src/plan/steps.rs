//! From a TOML list of steps to [`Step`]s: parameters filled in, sequences spelt out, paths resolved.

use std::collections::BTreeMap;
use std::path::Path;

use serde_json::Value;

use super::node::Node;
use super::{Origin, Params, Question, Step, StepKind};
use crate::config::{Mode, OptionsError, PlannerOptions, Problem, is_image_path};
use crate::step::fields::Fields;
use crate::step::{Action, Check, Condition, ParseError, template};
use crate::util::schema::SchemaError;
use crate::util::suggest;
use crate::util::suggest::UnknownName;

const MAX_NESTING_DEPTH: usize = 16;
const MAX_STEP_BYTES: usize = 16 * 1024;
const MAX_REPEATS: f64 = 100_000.0;
/// For all tests of one file together, after parameters and sequences are expanded.
pub const MAX_STEPS: usize = 500_000;
const FILE_KEYS: [&str; 3] = ["replay", "image", "telltale"];
const NESTED: [&str; 4] = ["steps", "then", "else", "during"];

/// Why a plan's step cannot be read.
#[derive(Debug, thiserror::Error)]
pub enum PlanError {
    #[error(transparent)]
    Parse(#[from] ParseError),
    #[error(transparent)]
    Options(#[from] OptionsError),
    #[error(transparent)]
    UnknownName(#[from] UnknownName),
    #[error("with its parameters it is larger than the limit of {limit_kib} KiB")]
    TooLarge { limit_kib: usize },
    #[error("steps are nested deeper than the limit of {limit}")]
    TooDeep { limit: usize },
    #[error(
        "`timeout`, `within` and `absent` go inside the check: {{ expect = {{ text = \"Home\", timeout = \"10s\" }} }}"
    )]
    OptionOutsideCheck,
    #[error("`into`: `{name}` is a parameter; choose another name")]
    VariableIsParameter { name: String },
    #[error("`never` takes a check of one moment, with no `absent`, `timeout` or other option")]
    NeverOverTime,
    #[error("the sequence `{name}` uses itself")]
    RecursiveSequence { name: String },
    #[error("the sequence `{name}` needs with = {{ {missing} = ... }}")]
    MissingParameter { name: String, missing: String },
    #[error("each task of a `goal` is a sentence")]
    TaskNotASentence,
    #[error("`schema`: {cause}")]
    Schema { cause: SchemaError },
}

pub struct Sequence {
    pub params: Vec<String>,
    pub steps: Node,
}

#[derive(Default)]
pub struct StepReader {
    pub sequences: BTreeMap<String, std::rc::Rc<Sequence>>,
    pub problems: Vec<Problem>,
    pub count: usize,
    /// The plan's `[planning]`.
    pub options: PlannerOptions,
    /// The sequences and blocks that are being read.
    open: Vec<String>,
    /// A client gets what a `read` has read, and its request has a size limit of its own.
    is_for_client: bool,
}

/// One step that a client has sent, written as in a plan.
pub fn single_step(json: Value, origin: &Origin) -> Result<Step, PlanError> {
    let mut reader = StepReader { is_for_client: true, ..StepReader::default() };
    let step = reader.step(&Node::of_json(json, origin), &Params::new())?;
    reader.problems.into_iter().next().map_or(Ok(step), |nested| Err(ParseError::Invalid(nested.message).into()))
}

pub fn param_text(value: &Value) -> String {
    value.as_str().map_or_else(|| value.to_string(), String::from)
}

/// A text that is one parameter and nothing else takes the parameter's type, so it can be a number or a region.
pub fn fill_params(value: &mut Value, params: &Params) -> Result<(), PlanError> {
    // Before anything is filled in, since a small text can name a large parameter very often.
    let mut added = 0;
    template::visit_texts(value, &mut |_, text| {
        for param in template::names(text.as_str().unwrap_or_default()).filter_map(|name| params.get(name)) {
            added += if added > MAX_STEP_BYTES { 0 } else { param_text(param).len() };
        }
    });
    ensure_size(added)?;
    template::visit_texts(value, &mut |key, value| {
        let text = value.as_str().unwrap_or_default();
        let whole = text.strip_prefix("${").and_then(|rest| params.get(rest.strip_suffix('}')?));
        let as_text = |name: &str| {
            let param = param_text(params.get(name)?);
            Some(if template::is_pattern(key) && !template::has_placeholder(&param) {
                regex::escape(&param)
            } else {
                param
            })
        };
        *value = whole.cloned().unwrap_or_else(|| template::expand(text, as_text).into());
    });
    Ok(())
}

fn ensure_size(bytes: usize) -> Result<(), PlanError> {
    match bytes {
        ..=MAX_STEP_BYTES => Ok(()),
        _ => Err(PlanError::TooLarge { limit_kib: MAX_STEP_BYTES / 1024 }),
    }
}

/// What a text counts towards [`MAX_STEPS`], beside the step that holds it.
pub fn weight(bytes: usize) -> usize {
    bytes / 512
}

impl StepReader {
    pub fn list(&mut self, node: Option<&Node>, params: &Params) -> Vec<Step> {
        let Some(node) = node else { return Vec::new() };
        let Some(items) = node.items() else {
            self.problems.push(node.origin.error("steps are a list, like [{ tap = \"Home\" }]"));
            return Vec::new();
        };
        let mut steps = Vec::with_capacity(items.len());
        for item in items {
            self.count += 1;
            if self.count > MAX_STEPS {
                break;
            }
            match self.step(item, params) {
                Ok(step) => steps.push(step),
                Err(why) => self.problems.push(item.origin.error(why)),
            }
        }
        steps
    }

    fn nested(&mut self, name: &str, node: Option<&Node>, params: &Params) -> Result<Vec<Step>, PlanError> {
        if self.open.len() == MAX_NESTING_DEPTH {
            return Err(PlanError::TooDeep { limit: MAX_NESTING_DEPTH });
        }
        self.open.push(name.into());
        let steps = self.list(node, params);
        self.open.pop();
        Ok(steps)
    }

    fn step(&mut self, node: &Node, params: &Params) -> Result<Step, PlanError> {
        let mut json = node.json_without(&NESTED);
        let named = template::placeholders_in(&json);
        fill_params(&mut json, params)?;
        let bytes = json.to_string().len();
        self.count += weight(bytes);
        ensure_size(if self.is_for_client { 0 } else { bytes })?;
        resolve_paths(&mut json, &node.origin.file);
        let mut fields = Fields::new(json, "{ goal = \"Open Settings\" } or { tap = \"Home\" }")?;
        let (id, display) = (fields.text("id")?, fields.take("display")?);
        let verbs = [&["goal", "expect", "get", "verify", "read", "if", "never", "use"][..], &Action::VERBS].concat();
        let block = |reader: &mut Self, fields: &mut Fields, key: &'static str| {
            fields.take::<Value>(key)?;
            reader.nested("", node.get(key), params)
        };
        let (folder, mut options) = (crate::util::files::folder_of(&node.origin.file), PlannerOptions::default());
        let kind = match fields.one_of(&verbs)? {
            Some(verb @ ("goal" | "get" | "verify")) => take_model_step(verb, &mut fields, folder, &mut options)?,
            Some("expect") if ["timeout", "within", "absent"].iter().any(|key| fields.has(key)) => {
                return Err(PlanError::OptionOutsideCheck);
            }
            Some("expect") => StepKind::Expect { expect: fields.need("expect")? },
            Some("read") => {
                let into = fields.variable()?.or(self.is_for_client.then(String::new));
                match (fields.need("read")?, into.ok_or_else(|| fields.lacks("`read`", &["into"]))?) {
                    (_, into) if params.contains_key(&into) => {
                        return Err(PlanError::VariableIsParameter { name: into });
                    }
                    (read, into) => StepKind::Read { read, into, timeout: fields.take("timeout")? },
                }
            }
            Some("if") if !fields.has("then") && !fields.has("else") => {
                return Err(fields.lacks("`if`", &["then", "else"]).into());
            }
            Some("if") => {
                let (then, otherwise) = (block(self, &mut fields, "then")?, block(self, &mut fields, "else")?);
                StepKind::If { condition: fields.need("if")?, then, otherwise }
            }
            Some("never") if !fields.has("during") => return Err(fields.lacks("`never`", &["during"]).into()),
            Some("never") => match (fields.need::<Box<Check>>("never")?, block(self, &mut fields, "during")?) {
                (never, during)
                    if *never == never.bare()
                        && never.is_momentary()
                        && !matches!(never.condition, Condition::Still { .. }) =>
                {
                    StepKind::Never { never, during }
                }
                _ => {
                    return Err(PlanError::NeverOverTime);
                }
            },
            Some("use") => self.call(&fields.words("use")?, fields.or_default("with")?, params)?,
            Some(_) => StepKind::Do(Action::take(&mut fields)?),
            None if fields.has("repeat") && fields.has("steps") => {
                let steps = block(self, &mut fields, "steps")?;
                StepKind::Repeat { repeat: fields.whole("repeat", MAX_REPEATS)?.unwrap_or(1), steps }
            }
            None => return Err(fields.lacks("a step", &[&verbs[..], &["steps"]].concat()).into()),
        };
        if kind.may_use_model() {
            options = PlannerOptions::take(&mut fields, folder)?.over(&options.over(&self.options)?)?;
            let values = params.iter().filter(|(name, _)| named.iter().any(|(_, used)| used == *name));
            options.values = values.map(|(name, value)| (name.clone(), param_text(value))).collect();
            // Knowledge is copied into each step, and so counts towards the plan's size.
            self.count += options.knowledge.as_ref().map_or(0, |text| weight(text.len()));
        }
        fields.finish()?;
        Ok(Step { id, display, ..Step::new(kind, node.origin.clone()).planned_with(options) })
    }

    fn call(&mut self, name: &str, given: Params, outer: &Params) -> Result<StepKind, PlanError> {
        let sequence = self
            .sequences
            .get(name)
            .cloned()
            .ok_or_else(|| suggest::unknown("sequence", name, self.sequences.keys().map(String::as_str)))?;
        if self.open.iter().any(|open| open == name) {
            return Err(PlanError::RecursiveSequence { name: name.to_string() });
        }
        if let Some(extra) = given.keys().find(|key| !sequence.params.contains(key)) {
            return Err(suggest::unknown("parameter", extra, sequence.params.iter().map(String::as_str)).into());
        }
        let params: Params = outer.clone().into_iter().chain(given).collect();
        if let Some(missing) = sequence.params.iter().find(|key| !params.contains_key(*key)) {
            return Err(PlanError::MissingParameter { name: name.to_string(), missing: missing.clone() });
        }
        Ok(StepKind::Use { sequence: name.into(), steps: self.nested(name, Some(&sequence.steps), &params)? })
    }
}

/// A `goal`, `get` or `verify`. A goal that is a list sets the mode in `options` to tasker.
fn take_model_step(
    verb: &'static str,
    fields: &mut Fields,
    folder: &Path,
    options: &mut PlannerOptions,
) -> Result<StepKind, PlanError> {
    let text = match fields.need(verb)? {
        Value::Array(tasks) if verb == "goal" => {
            options.mode = Some(Mode::Tasker);
            let line =
                |task: &Value| task.as_str().map(|task| task.replace('\n', " ")).ok_or(PlanError::TaskNotASentence);
            tasks.iter().map(line).collect::<Result<Vec<_>, _>>()?.join("\n")
        }
        Value::String(text) => text,
        other => return Err(ParseError::NotAText { key: verb, found: other.to_string() }.into()),
    };
    if text.trim().is_empty() {
        return Err(ParseError::Empty { key: verb }.into());
    }
    Ok(match verb {
        "goal" => StepKind::Goal { goal: text, until: fields.take("until")? },
        "verify" => StepKind::Verify { verify: text },
        _ => {
            let (schema, file) =
                (fields.take::<Value>("schema")?, fields.take::<String>("file")?.map(|file| folder.join(file)));
            schema
                .iter()
                .try_for_each(|schema| crate::util::schema::check(schema, None))
                .map_err(|why| PlanError::Schema { cause: why })?;
            StepKind::Get(Question { get: text, schema, file, into: fields.variable()? })
        }
    })
}

/// The pictures and logs that steps name by a path, or by a variable that could become one.
pub fn named_files(json: &Value) -> Vec<&str> {
    fn of_entry<'a>((key, value): (&String, &'a Value)) -> Vec<&'a str> {
        let is_path = |text: &&str| key == "replay" || is_image_path(text) || template::has_placeholder(text);
        match value.as_str() {
            Some(text) => {
                Some(text).filter(|_| FILE_KEYS.contains(&key.as_str())).filter(is_path).into_iter().collect()
            }
            None => named_files(value),
        }
    }
    match json {
        Value::Object(table) if !table.get("tool").is_some_and(Value::is_string) => {
            table.iter().flat_map(of_entry).collect()
        }
        Value::Array(items) => items.iter().flat_map(named_files).collect(),
        _ => Vec::new(),
    }
}

fn resolve_paths(json: &mut Value, file: &Path) {
    if json.get("tool").is_some() {
        return;
    }
    template::visit_texts(json, &mut |key, value| {
        if let Some(path) =
            value.as_str().filter(|text| key == "replay" || FILE_KEYS.contains(&key) && is_image_path(text))
        {
            *value = crate::util::files::folder_of(file).join(path).to_string_lossy().into();
        }
    });
}
