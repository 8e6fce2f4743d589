//! What the bench tells a run about its work.

use image::Rgb;
use serde::{Deserialize, Serialize};

use super::Bench;
use crate::clock::Timestamp;
use crate::frame::Frame;
use crate::geometry::{Point, Rect};
use crate::vision::text::Spelling;

pub trait Observer: Send + Sync {
    fn observe(&self, observation: Observation);

    fn console_line(&self, _at: Timestamp, _line: &str) {}
}

/// For work that leaves no report.
pub struct Unwatched;

impl Observer for Unwatched {
    fn observe(&self, _: Observation) {}
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Kind {
    /// A choice by a planner, the replay or the runner.
    Decided,
    Did,
    /// A check held, or a value was read.
    Saw,
    /// A check did not hold, or a target was not found.
    Missed,
    Screenshot,
}

pub struct Observation {
    pub kind: Kind,
    /// What was decided, done or expected.
    pub text: String,
    pub actual: Option<String>,
    pub view: Option<View>,
}

/// A frame, and what to draw on it.
#[derive(Clone)]
pub struct View {
    pub frame: Frame,
    pub boxes: Vec<Rect>,
    pub strokes: Vec<[Point; 2]>,
}

impl View {
    pub fn new(frame: Frame, boxes: Vec<Rect>) -> Self {
        Self { frame, boxes, strokes: Vec::new() }
    }
}

impl Bench {
    pub fn note(&mut self, decision: impl ToString) {
        self.tell(Kind::Decided, decision, None, None);
    }

    pub fn tell(&mut self, kind: Kind, text: impl ToString, actual: Option<String>, view: Option<View>) {
        let view = view.and_then(|view| Some(View { frame: self.without_secrets(view.frame)?, ..view }));
        self.observer.observe(Observation { kind, text: text.to_string(), actual, view });
    }

    /// Covers each text that shows a secret which was entered. A frame that cannot be read is withheld.
    fn without_secrets(&mut self, frame: Frame) -> Option<Frame> {
        let secrets: Vec<Spelling> =
            self.config.secrets.entered().iter().map(|secret| Spelling::of_text(secret)).collect();
        if secrets.is_empty() || !frame.has_signal() {
            return Some(frame);
        }
        let mut picture = frame.picture();
        for element in self.sight.ocr.read(&frame, frame.bounds(), "").ok()? {
            if secrets.iter().any(|secret| Spelling::of(&element).nearly_contains(secret, false)) {
                let cover = element.rect.grown(4, 4).clipped(frame.bounds());
                let grey = image::RgbImage::from_pixel(cover.w as u32, cover.h as u32, Rgb([128; 3]));
                image::imageops::replace(&mut picture, &grey, cover.x.into(), cover.y.into());
            }
        }
        Some(Frame::following(Some(&frame), &picture, 0))
    }
}
