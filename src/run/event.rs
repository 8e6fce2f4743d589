//! The lines of `events.jsonl`.

use serde::{Deserialize, Serialize};
use vision::geometry::{Point, Rect};

use super::Shard;
use crate::config::CacheMode;
use crate::engine::{Measurement, ObservationKind, Phase, SignalTrace};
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
        tests: usize,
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
        /// In a merged run, the one that it ran on.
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
    RunEnded,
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
