//! What a client can ask of the bench, and the answer.

use std::path::Path;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_json::Value;
use vision::geometry::Point;

use crate::config::{Secrets, is_image_path};
use crate::engine::Call;
use crate::plan::{Step, Test};
use crate::service::bundle;
use crate::service::relay::Notes;
use crate::step::{Check, Locator, PlanDuration, Region, StepError, Verdict, template};

pub struct Request {
    /// The lease that it needs, if it needs one.
    pub session: Option<String>,
    pub task: Task,
    pub reply: tokio::sync::oneshot::Sender<Reply>,
}

pub enum Task {
    Look(Place),
    Step(Box<Step>),
    /// Takes a person's step, and tells how a plan would have it.
    Record(Box<Step>),
    Locate(Box<Locator>, Option<PlanDuration>, Call),
    OpenNever(Box<Check>, Call),
    CloseNever {
        has_passed: bool,
    },
    BeginTest(Box<Test>),
    /// With what the script itself has found.
    EndTest(Option<StepError>),
    TestOfPlan(Box<Test>),
    SetTools(Vec<ToolDescription>),
    ToolResult(Result<String, String>),
    /// With whether the script was cut short.
    EndRun(bool),
}

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Place {
    pub display: Option<String>,
    pub region: Option<Region>,
    /// Makes the `offers` about what is there alone.
    pub point: Option<Point>,
}

#[derive(Clone, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct ToolDescription {
    pub name: String,
    pub description: String,
    /// A JSON schema of the object that holds its arguments.
    pub parameters: Value,
}

#[derive(Serialize, JsonSchema)]
#[serde(untagged)]
pub enum Reply {
    Answer(Answer),
    /// A step needs one of the client's tools. Its result is answered with the rest of the step.
    Call {
        tool: String,
        arguments: Value,
    },
}

#[derive(Serialize, JsonSchema)]
pub struct Answer {
    verdict: Verdict,
    reason: Option<StepError>,
    /// What a `read`, a `get`, an `if` or a look has given.
    value: Option<Value>,
    /// For a goal that was carried out and has no proof, what is missing. Send a check next.
    unproven: Option<String>,
    /// Among the files of a script's run, the picture of what went wrong, or a screenshot.
    picture: Option<String>,
    #[serde(flatten)]
    notes: Notes,
}

/// What came of a task.
pub struct Outcome {
    pub result: Result<Value, StepError>,
    /// For a goal that was carried out and needs a check after it.
    pub unproven: Option<StepError>,
}

impl<T: Into<Value>> From<Result<T, StepError>> for Outcome {
    fn from(result: Result<T, StepError>) -> Self {
        Self { result: result.map(Into::into), unproven: None }
    }
}

impl Outcome {
    pub fn into_reply(self, mut notes: Notes, picture: Option<String>, secrets: &Secrets) -> Reply {
        let (mut reason, mut unproven) = (self.result.clone().err(), self.unproven.map(|error| error.message));
        let seen = notes.observations.iter_mut().flat_map(|seen| seen.actual.iter_mut().chain([&mut seen.text]));
        for text in seen.chain(&mut unproven).chain(reason.iter_mut().map(|error| &mut error.message)) {
            *text = secrets.redact(text);
        }
        let mut value = self.result.ok();
        if let Some(value) = &mut value {
            template::visit_texts(value, &mut |_, text| {
                *text = secrets.redact(text.as_str().unwrap_or_default()).into()
            });
        }
        let verdict = reason.as_ref().map_or(Verdict::Passed, StepError::verdict);
        Reply::Answer(Answer { verdict, reason, value, unproven, picture, notes })
    }
}

#[derive(Debug, thiserror::Error)]
#[error(
    "a single step cannot name a file of the bench, such as {0}; send it to the session's `files` first, or use a name from \
     the bench file's [images]"
)]
pub struct UnsentFile(String);

/// Makes the files that a step names those in `folder`, which the client has sent.
pub fn resolve_files(step: &mut Value, key: &str, folder: &Path) -> Result<(), UnsentFile> {
    match step {
        // These hold the client's own data.
        _ if matches!(key, "with" | "schema" | "set" | "ramp") => Ok(()),
        Value::Object(table) => table.iter_mut().try_for_each(|(key, item)| resolve_files(item, key, folder)),
        Value::Array(items) => items.iter_mut().try_for_each(|item| resolve_files(item, key, folder)),
        Value::String(name)
            if matches!(key, "replay" | "file" | "knowledge_files")
                || matches!(key, "image" | "telltale") && is_image_path(name) =>
        {
            let is_plain = bundle::is_inside(name.as_ref()) && !name.contains("${");
            let path = Some(folder.join(&name)).filter(|path| is_plain && path.is_file());
            *name = path.ok_or_else(|| UnsentFile(name.clone()))?.to_string_lossy().into();
            Ok(())
        }
        _ => Ok(()),
    }
}
