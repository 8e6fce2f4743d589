//! The lines of `events.jsonl`.

use serde::{Deserialize, Serialize};
use vision::geometry::{Point, Rect};

use super::Shard;
use crate::config::{CacheMode, RunOptions};
use crate::engine::{Measurement, ObservationKind, Phase, SignalTrace};
use crate::plan::Test;
use crate::planner::{GoalStatus, Usage};
use crate::step::StepError;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Record {
    /// Since the run began.
    pub ms: u64,
    #[serde(flatten)]
    pub event: Event,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(tag = "event", rename_all = "snake_case")]
pub enum Event {
    RunStarted {
        format: i64,
        version: String,
        bench: String,
        started: String,
        cache: CacheMode,
        #[serde(skip_serializing_if = "Option::is_none")]
        report_megabytes: Option<u16>,
        tests: usize,
        /// Those of one round, so that the reports of a run that dies name them all.
        #[serde(default, skip_serializing_if = "Vec::is_empty")]
        selected: Vec<SelectedTest>,
        #[serde(skip_serializing_if = "Option::is_none")]
        shard: Option<Shard>,
    },
    /// The OCR engine, once the bench is open.
    Engine {
        name: String,
    },
    Notice {
        text: String,
    },
    TestStarted {
        id: String,
        name: String,
        requirements: Vec<String>,
        tags: Vec<String>,
        file: String,
        /// In a merged run or a pool's, the one that it ran on.
        #[serde(skip_serializing_if = "Option::is_none")]
        bench: Option<String>,
        /// Of the test before it.
        #[serde(default, rename = "retry", skip_serializing_if = "std::ops::Not::not")]
        is_retry: bool,
    },
    StepStarted {
        text: String,
        phase: Phase,
        line: usize,
        /// The one that it is written in.
        #[serde(default)]
        file: String,
    },
    Goal {
        way: GoalStatus,
    },
    ModelRequest(Usage),
    Observed {
        /// When it happened on the device, which may be well before it is recorded.
        at_ms: u64,
        kind: ObservationKind,
        text: String,
        #[serde(skip_serializing_if = "Option::is_none")]
        actual: Option<String>,
        #[serde(skip_serializing_if = "Option::is_none")]
        picture: Option<Picture>,
    },
    Measured {
        name: String,
        #[serde(flatten)]
        measurement: Measurement,
    },
    /// How the test's signals and displays went, with times in the run.
    #[serde(rename = "course")]
    SignalTrace {
        lanes: Vec<SignalTrace<u64>>,
    },
    Console {
        at_ms: u64,
        line: String,
    },
    /// By the grabbers, during the test.
    FramesLost {
        damaged: u64,
        skipped: u64,
    },
    /// Ends the innermost step that is open.
    StepEnded {
        reason: Option<StepError>,
    },
    TestEnded {
        /// How many checks its steps made.
        #[serde(skip_serializing_if = "Option::is_none")]
        checks: Option<u32>,
        reason: Option<StepError>,
    },
    RunEnded {
        /// Whether tests were left out for that. Such a run has not passed, whatever its tests did.
        #[serde(default, skip_serializing_if = "std::ops::Not::not")]
        cancelled: bool,
    },
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct SelectedTest {
    pub id: String,
    pub name: String,
    pub requirements: Vec<String>,
    pub tags: Vec<String>,
    pub file: String,
}

impl Event {
    /// The texts that may repeat what a device, a tool or a model has said, and so a secret. A new event must say.
    pub(super) fn device_texts(&mut self) -> Vec<&mut String> {
        match self {
            Self::Notice { text } | Self::Console { line: text, .. } | Self::Measured { name: text, .. } => vec![text],
            Self::Observed { text, actual, .. } => actual.iter_mut().chain([text]).collect(),
            Self::StepEnded { reason } | Self::TestEnded { reason, .. } => {
                reason.iter_mut().map(|error| &mut error.message).collect()
            }
            Self::SignalTrace { lanes } => {
                lanes.iter_mut().flat_map(|lane| &mut lane.changes).map(|(_, value)| value).collect()
            }
            Self::RunStarted { .. }
            | Self::Engine { .. }
            | Self::TestStarted { .. }
            | Self::StepStarted { .. }
            | Self::Goal { .. }
            | Self::ModelRequest(_)
            | Self::FramesLost { .. }
            | Self::RunEnded { .. } => Vec::new(),
        }
    }

    pub fn run_started(bench: &str, options: RunOptions, selected: Vec<SelectedTest>, shard: Option<Shard>) -> Self {
        Self::RunStarted {
            format: 1,
            version: env!("CARGO_PKG_VERSION").into(),
            bench: bench.into(),
            started: chrono::Local::now().to_rfc3339_opts(chrono::SecondsFormat::Secs, false),
            cache: options.cache,
            report_megabytes: options.report_megabytes,
            tests: selected.len() * usize::from(options.repeat.max(1)),
            selected,
            shard,
        }
    }
}

impl SelectedTest {
    /// Stands in a report for tests of which nothing more is known.
    pub fn stand_in(id: String) -> Self {
        Self { name: id.clone(), id, ..Self::default() }
    }

    /// `round` counts from 1, in a run that is repeated.
    pub fn started(&self, round: Option<usize>, is_retry: bool) -> Event {
        let Self { name, requirements, tags, file, .. } = self.clone();
        Event::TestStarted { id: self.id_in(round), name, requirements, tags, file, bench: None, is_retry }
    }

    pub fn id_in(&self, round: Option<usize>) -> String {
        round.map_or(self.id.clone(), |round| format!("{}#{round}", self.id))
    }
}

impl From<&Test> for SelectedTest {
    fn from(test: &Test) -> Self {
        Self {
            id: test.id.clone(),
            name: test.name.clone(),
            requirements: test.requirements.clone(),
            tags: test.tags.clone(),
            file: test.origin.file.display().to_string(),
        }
    }
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Picture {
    /// Relative to the run's folder.
    pub file: String,
    /// Of the frame, which the boxes and strokes refer to. The file may be smaller.
    pub size: [i32; 2],
    pub boxes: Vec<Rect>,
    pub strokes: Vec<[Point; 2]>,
}
