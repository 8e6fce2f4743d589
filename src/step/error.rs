//! Why a step did not pass, and whose fault that is.

use std::fmt;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Verdict {
    Passed,
    /// The device misbehaved.
    Failed,
    /// The bench, the plan or a planner kept the test from a verdict.
    Error,
    Skipped,
}

impl fmt::Display for Verdict {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Passed => "passed",
            Self::Failed => "failed",
            Self::Error => "error",
            Self::Skipped => "skipped",
        })
    }
}

/// The stable `reason.code` of results. Scripts rely on these names: add, never rename.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum ReasonCode {
    CheckFailed,
    TooLate,
    TargetNotFound,
    RouteBroken,
    BlankScreen,
    NoPicture,
    ForbiddenLine,
    NotStrict,
    AmbiguousTarget,
    AlreadyTrue,
    NotUnderstood,
    PlannerGaveUp,
    OutOfSteps,
    InCircles,
    Unproven,
    NotLocated,
    NeedsModel,
    ModelUnavailable,
    ModelRefused,
    ModelTruncated,
    ModelQuota,
    ModelReply,
    OverBudget,
    ToolFailed,
    AppUnavailable,
    NotCached,
    Refused,
    InvalidStep,
    DeviceLost,
    NoSignal,
    FramesDropped,
    Undecided,
    PowerNotCut,
    NothingChecked,
    Unreadable,
    SetupFailed,
    TeardownFailed,
    TimeLimit,
    Cancelled,
    Storage,
    /// A script has raised an exception of its own.
    ScriptError,
    /// A pool's bench died, froze or was stopped during the test.
    BenchLost,
    /// No bench of a pool could take the test.
    NoBench,
    Skipped,
}

impl ReasonCode {
    pub fn verdict(self) -> Verdict {
        match self {
            Self::CheckFailed
            | Self::TooLate
            | Self::TargetNotFound
            | Self::RouteBroken
            | Self::BlankScreen
            | Self::NoPicture
            | Self::ForbiddenLine
            | Self::NotStrict => Verdict::Failed,
            Self::Skipped => Verdict::Skipped,
            _ => Verdict::Error,
        }
    }

    pub fn because(self, message: impl fmt::Display) -> StepError {
        StepError { code: self, message: message.to_string() }
    }
}

impl fmt::Display for ReasonCode {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.serialize(f)
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, thiserror::Error, JsonSchema)]
#[error("{message}")]
pub struct StepError {
    pub code: ReasonCode,
    pub message: String,
}

impl StepError {
    pub fn verdict(&self) -> Verdict {
        self.code.verdict()
    }
}
