//! The answer of one look, and of a whole check.

use vision::color::Hue;
use vision::frame::Frame;
use vision::geometry::Rect;

use crate::engine::{Measurement, View};
use crate::step::{ReasonCode, StepError, Truth, Verdict};
use crate::util::clock::Timestamp;

/// Why an answer is unknown, from the least worrying to the most.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Gap {
    /// There is nowhere to look yet, such as an anchor or a first value, and nothing like it is anywhere.
    NoPlace,
    /// A declared pop-up is in the way.
    Covered,
    /// The application is not running.
    NotRunning,
    /// It may be so.
    Doubt,
}

#[derive(Clone)]
pub struct Sample {
    pub truth: Truth,
    /// Set for an unknown, and for nothing else.
    pub gap: Option<Gap>,
    /// What was there. For a plain miss it is filled in only where an explanation is asked for.
    pub actual: String,
    /// A more telling one than that of its truth.
    pub code: Option<ReasonCode>,
    pub view: Option<View>,
    /// What a `read` step takes from it.
    pub value: Option<String>,
    /// When the answer may change with no new event, as when a value goes stale.
    pub expires: Option<Timestamp>,
    /// For an answer about a stretch of time, how far it has looked ahead.
    pub looked_until: Option<Timestamp>,
    /// It does not hold, and no later look in this window can change that.
    pub is_final: bool,
    pub other_color: Option<Hue>,
}

impl Sample {
    pub fn new(holds: bool, actual: impl ToString) -> Self {
        Self {
            truth: holds.into(),
            gap: None,
            actual: actual.to_string(),
            code: None,
            view: None,
            value: None,
            expires: None,
            looked_until: None,
            is_final: false,
            other_color: None,
        }
    }

    pub fn unknown(gap: Gap, why: impl ToString) -> Self {
        Self { truth: Truth::Unknown, gap: Some(gap), ..Self::new(false, why) }
    }

    pub fn blank(frame: &Frame) -> Self {
        let (code, actual) = blank_screen(frame);
        Self::unknown(Gap::NotRunning, actual).with_code(code).on(frame, Vec::new())
    }

    pub fn on(self, frame: &Frame, boxes: Vec<Rect>) -> Self {
        Self { view: Some(View::new(frame.clone(), boxes)), ..self }
    }

    pub fn with_code(self, code: ReasonCode) -> Self {
        Self { code: Some(code), ..self }
    }

    /// With other words around what was there.
    pub fn worded(self, words: impl FnOnce(&str) -> String) -> Self {
        Self { actual: words(&self.actual), ..self }
    }

    /// The same evidence, for a check that it does not satisfy.
    pub fn refuted(self) -> Self {
        if self.holds() { self.negated() } else { self }
    }

    pub fn negated(self) -> Self {
        Self { truth: !self.truth, ..self }
    }

    pub fn holds(&self) -> bool {
        self.truth == Truth::Holds
    }

    pub fn fails(&self) -> bool {
        self.truth == Truth::Fails
    }

    pub fn may_hold(&self) -> bool {
        self.holds() || self.gap == Some(Gap::Doubt)
    }

    pub fn boxes(&self) -> &[Rect] {
        self.view.as_ref().map_or(&[], |view| &view.boxes)
    }

    /// Why a check that ends with this has not passed.
    pub fn reason(&self) -> ReasonCode {
        self.code.unwrap_or(if self.fails() { ReasonCode::CheckFailed } else { ReasonCode::Undecided })
    }

    /// Whether at least `needed` of `parts` hold, with the evidence of those that decide it.
    pub fn at_least(needed: usize, mut parts: Vec<Self>) -> Self {
        let is_final = parts.iter().filter(|part| !part.is_final).count() < needed;
        let expires = parts.iter().filter_map(|part| part.expires).min();
        // Once it is decided, a part that might still have come true has no say.
        let truth = |part: &Self| if is_final && !part.is_final { Truth::Holds } else { part.truth };
        let result = Truth::at_least(needed, parts.iter().map(truth));
        parts.retain(|part| truth(part) == result);
        let mut view = parts.iter().find_map(|part| part.view.clone());
        if let Some(view) = &mut view {
            let on_same_frame =
                parts.iter().filter_map(|part| part.view.as_ref()).filter(|own| own.frame.is(&view.frame));
            view.boxes = on_same_frame.flat_map(|own| own.boxes.clone()).collect();
        }
        Self {
            truth: result,
            gap: parts.iter().filter_map(|part| part.gap).max(),
            actual: parts.iter().map(|part| part.actual.as_str()).collect::<Vec<_>>().join("; "),
            code: parts.iter().filter_map(|part| part.code).min_by_key(|code| code.verdict() != Verdict::Failed),
            view,
            value: None,
            expires,
            looked_until: parts.iter().filter_map(|part| part.looked_until).max(),
            is_final,
            other_color: parts.iter().find_map(|part| part.other_color),
        }
    }
}

/// The reason and the words for a frame that shows nothing.
pub fn blank_screen(frame: &Frame) -> (ReasonCode, &'static str) {
    if frame.has_signal() {
        (ReasonCode::BlankScreen, "the screen is blank")
    } else {
        (ReasonCode::NoPicture, "the device gives no picture")
    }
}

/// A frame, when it was shown, and its caption.
pub type Keyframe = (Timestamp, String, View);

pub struct CheckResult {
    pub sample: Sample,
    /// The end of the window that was looked at, where the cursor goes.
    pub end: Timestamp,
    /// For a check that holds, from when it was seen to.
    pub since: Timestamp,
    pub measurements: Vec<Measurement>,
    pub keyframes: Vec<Keyframe>,
}

impl CheckResult {
    pub fn new(sample: Sample, at: Timestamp) -> Self {
        let end = sample.looked_until.map_or(at, |until| until.max(at));
        Self { sample, end, since: at, measurements: Vec::new(), keyframes: Vec::new() }
    }
}

/// Why a check could not be judged to its end.
pub enum Interrupted {
    Error(StepError),
    /// A pop-up on this display must be closed, and the same window judged again.
    PopUp(usize),
}

impl From<StepError> for Interrupted {
    fn from(error: StepError) -> Self {
        Self::Error(error)
    }
}

pub type Judged<T> = Result<T, Interrupted>;
