//! Carrying out a model's calls. Each action goes through the bench's gate like any other.

use std::time::Duration;

use serde_json::{Value, json};

use super::tool_specs::{tool_of, without_blanks};
use super::{LlmPlanner, all_hold, invalid_call};
use crate::config::MODEL_TOOLS;
use crate::device::tool as tools;
use crate::engine::{action, check};
use crate::planner::signals;
use crate::step::{ActionKind, Check, PlanDuration, ReasonCode, Source, StepError, template};
use crate::util::suggest;

const MAX_WAIT_SECONDS: f64 = 300.0;
const MAX_FOUND_SIGNALS: usize = 20;
const MAX_CONSOLE_LINES: usize = 50;

fn span(given: &Value, usual: f64) -> Result<PlanDuration, StepError> {
    let seconds =
        Some(given["seconds"].as_f64().unwrap_or(usual)).filter(|seconds| (0.0..=MAX_WAIT_SECONDS).contains(seconds));
    seconds
        .map(|seconds| PlanDuration(Duration::from_secs_f64(seconds)))
        .ok_or_else(|| invalid_call(format!("`seconds` is from 0 to {MAX_WAIT_SECONDS}")))
}

impl LlmPlanner<'_, '_, '_> {
    /// A tool that is withheld ends the goal, whereas one that there is not is only a slip.
    fn ensure_offered(&self, name: &str) -> Result<(), StepError> {
        match self.tools.iter().any(|tool| tool.name == name) {
            true => Ok(()),
            false if MODEL_TOOLS.contains(&name) || action::find_tool(self.recorder.bench, name).is_ok() => {
                Err(ReasonCode::Refused.because(format!(
                    "the model called `{name}`, which this goal, the bench or `exclude_tools` does not allow"
                )))
            }
            false => {
                Err(invalid_call(suggest::unknown("tool", name, self.tools.iter().map(|tool| tool.name.as_str()))))
            }
        }
    }

    pub(super) fn carry_out(&mut self, name: &str, arguments: Value) -> Result<String, StepError> {
        self.ensure_offered(name)?;
        if name != "finish" && !MODEL_TOOLS.contains(&name) {
            return self.act(json!({ "tool": name, "with": arguments }));
        }
        let (given, config) = (without_blanks(arguments), self.recorder.bench.config().clone());
        let text = |key: &str| {
            given[key]
                .as_str()
                .map_or_else(|| given.get(key).map(Value::to_string), |text| Some(text.into()))
                .ok_or_else(|| invalid_call(format!("`{key}` is missing")))
        };
        let spot = || json!({ "element": given["element"], "x": given["x"], "y": given["y"], "about": given["about"], "text": given["text"] });
        let step = match name {
            "tap" => json!({ "tap": spot(), "repeat": given.get("repeat").filter(|count| count.as_u64() > Some(1)) }),
            "dismiss_popup" => {
                let done = self.act(without_blanks(json!({ "tap": spot() })))?;
                self.recorder.make_last_optional();
                return Ok(done);
            }
            "long_press" => json!({ "long_press": spot(), "duration": span(&given, 1.0)? }),
            "swipe" => json!({ "swipe": given["direction"], "from": given["from"] }),
            "drag" => json!({ "drag": given["from"], "to": given["to"] }),
            "scroll" => json!({ "scroll": given["direction"], "at": given["at"] }),
            "scroll_to" => json!({ "scroll_to": text("text")? }),
            "type_text" => json!({ "type": text("text")?, "into": given["into"], "clear": given["clear"] }),
            "press_key" => {
                json!({ "key": given["key"], "repeat": given.get("repeat").filter(|count| count.as_u64() > Some(1)) })
            }
            "step" => given["step"].as_str().and_then(|json| json.parse().ok()).unwrap_or(given["step"].clone()),
            "wait" => json!({ "wait": span(&given, 1.0)? }),
            "send_console" => json!({ "send_line": text("line")? }),
            "power" => json!({ "power": given["change"] }),
            "save_screenshot" => json!({ "screenshot": text("name")? }),
            "set_signal" => {
                let value = text("value")?;
                config
                    .catalog
                    .find(&text("name")?)
                    .map_err(invalid_call)?
                    .signal
                    .raw(&crate::step::Scalar::Text(value.clone()))
                    .map_err(invalid_call)?;
                json!({ "set": { text("name")?: value } })
            }
            "check" => {
                let check = self.scene.check(self.recorder.bench, given["check"].clone()).map_err(invalid_call)?;
                return Ok(if check::holds_now(self.recorder.bench, &check)?.is_some() {
                    "it holds"
                } else {
                    "it does not hold"
                }
                .into());
            }
            "wait_until" => {
                let check = self.scene.check(self.recorder.bench, given["check"].clone()).map_err(invalid_call)?;
                let check = Check { timeout: Some(span(&given, 30.0)?), ..check };
                check::verify(self.recorder.bench, &check)?;
                self.recorder.keep_check(check);
                return Ok("it holds".into());
            }
            "search_signals" => {
                return Ok(signals::search(&config, &text("words")?, MAX_FOUND_SIGNALS)
                    .into_iter()
                    .reduce(|all, line| format!("{all}\n{line}"))
                    .unwrap_or("none".into()));
            }
            "read_signal" => return check::read(self.recorder.bench, &Source::Signal { signal: text("name")? }, None),
            "read_console" => {
                let lines = check::printed_since(self.recorder.bench, &self.validator.start)?;
                return Ok(format!(
                    "{} lines:\n{}",
                    lines.len(),
                    lines[lines.len().saturating_sub(MAX_CONSOLE_LINES)..].join("\n")
                ));
            }
            "load_image" => {
                let path = tools::inside_granted(&config, &text("path")?).map_err(invalid_call)?;
                self.attachments.extend([
                    crate::planner::provider::Part::Text("The file:".into()),
                    crate::planner::document::attachment(&path, &self.model)?,
                ]);
                return Ok("it follows".into());
            }
            "note" => {
                return text("text")
                    .map(|note| self.recorder.bench.note(format!("the model notes: {note}")))
                    .map(|()| "noted".into());
            }
            "give_up" => {
                return Err(ReasonCode::PlannerGaveUp
                    .because(format!("the model finds the goal unreachable: {}", text("reason").unwrap_or_default())));
            }
            _ => return self.finish(&given["evidence"]),
        };
        self.act(without_blanks(step))
    }

    fn act(&mut self, step: Value) -> Result<String, StepError> {
        let (action, anchors) = self.scene.action(self.recorder.bench, step).map_err(invalid_call)?;
        self.ensure_offered(tool_of(&action.kind))?;
        let granted = [Some(self.task.goal), self.task.options.knowledge.as_deref()];
        let is_foreign = |name: &String| {
            !granted.iter().flatten().flat_map(|text| template::names(text)).any(|granted| granted == name)
        };
        if let Some((_, name)) = template::placeholders_in(&action).into_iter().find(|(_, name)| is_foreign(name)) {
            return Err(
                ReasonCode::Refused.because(format!("the model used `${{{name}}}`, which the goal does not name"))
            );
        }
        if let ActionKind::Tool { tool, into, .. } = &action.kind {
            into.as_ref().map_or(Ok(()), |_| Err(invalid_call("`into` is for plans")))?;
            let has_effect = action::find_tool(self.recorder.bench, tool).is_ok_and(|tool| tool.has_effect());
            if has_effect {
                self.recorder.act(action).map(drop)?
            } else {
                action::perform(self.recorder.bench, &action).map(drop)?
            }
            let output = Some(action::tool_output(self.recorder.bench))
                .filter(|output| !output.is_empty())
                .unwrap_or("done")
                .to_string();
            return if has_effect { self.after_action().map(|()| output) } else { Ok(output) };
        }
        let (said, is_stimulus) =
            (format!("done: {action}"), action.kind.is_stimulus() || matches!(action.kind, ActionKind::Wait { .. }));
        self.recorder.act_anchored(action, &anchors)?;
        if is_stimulus { self.after_action().map(|()| said) } else { Ok(said) }
    }

    fn after_action(&mut self) -> Result<(), StepError> {
        self.has_acted = true;
        self.recorder.bench.timeline.confirm_background()?;
        if let Some((_, checks)) = self.task.until.as_ref().filter(|(_, checks)| !checks.is_empty()) {
            // An `until` that held all along does not tell when the work is done.
            let mut is_new = false;
            for check in *checks {
                is_new |= check::held_before(self.recorder.bench, check, &self.validator.start)?.is_none();
            }
            self.is_reached = is_new && all_hold(self.recorder.bench, checks)?;
        }
        Ok(())
    }
}
