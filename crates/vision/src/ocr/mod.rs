//! Reading text. An engine is a detector, which finds lines, and a recogniser, which spells them.

mod backbone;
mod caret;
mod cells;
mod disk_cache;
mod engine;
mod faint;
mod grounds;
mod kernel_times;
mod legibility;
mod marks;
mod network;
mod outline_detector;
mod paddle;
mod raised;
mod reader;
mod rotated;
mod selection;
mod small_digits;
mod squeeze;
mod stacked;
mod tesseract;
mod unlit;
pub mod weights;
mod words;

use std::path::PathBuf;

pub use engine::{EngineChoice, Ocr, OcrSettings};
use image::RgbImage;
pub use kernel_times::{KernelTimes, kernel_times};

use crate::geometry::Rect;

#[derive(Debug, thiserror::Error)]
pub enum OcrError {
    #[error(
        "the PP-OCRv6 weights are not in {0}; run `benchpilot models fetch`, or name their folder in BENCHPILOT_MODELS"
    )]
    NoWeights(PathBuf),
    #[error("{path} cannot be used as OCR weights: {problem}; run `benchpilot models fetch` to replace it")]
    BadWeights { path: PathBuf, problem: String },
    #[error("PP-OCRv6 failed: {0}")]
    Inference(String),
    #[error(
        "cannot run Tesseract ({0}); install the package tesseract-ocr, or run `benchpilot models fetch` for PP-OCRv6"
    )]
    NoTesseract(std::io::Error),
    #[error("Tesseract failed: {0}")]
    Tesseract(String),
    #[error("Tesseract lacks the language `{0}`; install the package tesseract-ocr-{0}")]
    NoLanguage(String),
    #[error(
        "no OCR engine here can read '{0}'; name its Tesseract language under [ocr] languages, or check it as an `image`"
    )]
    UnknownScript(char),
    #[error("PP-OCRv6 cannot read '{0}'; allow Tesseract for it with `fallback = true` under [ocr]")]
    NoFallback(char),
}

/// One recognised character, or a space.
#[derive(Clone, Copy, Debug, serde::Serialize, serde::Deserialize)]
struct Glyph {
    char: char,
    /// About where its middle is, in the pixels of the line's picture.
    x: f32,
    confidence: f32,
}

trait Detector: Send + Sync {
    /// A box around each line of text, with a little margin.
    fn lines(&self, picture: &RgbImage) -> Result<Vec<Rect>, OcrError>;
}

trait Recogniser: Send + Sync {
    fn recognise(&self, lines: &[RgbImage]) -> Result<Vec<Vec<Glyph>>, OcrError>;
}
