//! Choosing the engine, and going to Tesseract for scripts that PP-OCRv6 lacks.

use std::collections::BTreeMap;
use std::path::PathBuf;
use std::sync::Arc;

use schemars::JsonSchema;
use serde::Deserialize;

use super::outline_detector::OutlineDetector;
use super::paddle::{PaddleDetector, PaddleRecogniser};
use super::reader::Reader;
use super::tesseract::Tesseract;
use super::{Detector, OcrError, weights};
use crate::frame::Frame;
use crate::geometry::Rect;
use crate::layout::Element;
use crate::text::normalise;

#[derive(Clone, Copy, Debug, Default, PartialEq, Deserialize, clap::ValueEnum, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub enum EngineChoice {
    /// PP-OCRv6 if its weights are there, else Tesseract
    #[default]
    Auto,
    PpOcr,
    Tesseract,
}

#[derive(Clone, Debug, Default, PartialEq, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct OcrSettings {
    #[serde(default)]
    pub engine: EngineChoice,
    /// Whether Tesseract may stand in. Unset, it may only under `auto`.
    pub fallback: Option<bool>,
    pub models: Option<PathBuf>,
    /// Tesseract's names, such as `deu` or `rus`.
    #[serde(default)]
    pub languages: Vec<String>,
}

pub struct Ocr {
    settings: OcrSettings,
    detector: Arc<dyn Detector>,
    paddle: Option<Arc<PaddleRecogniser>>,
    /// By Tesseract language list; PP-OCRv6 is under the empty one.
    readers: BTreeMap<String, Reader>,
    notices: Vec<String>,
    notices_taken: usize,
}

impl Ocr {
    pub fn open(settings: &OcrSettings) -> Result<Self, OcrError> {
        let mut ocr = Self {
            settings: settings.clone(),
            detector: Arc::new(OutlineDetector),
            paddle: None,
            readers: BTreeMap::new(),
            notices: Vec::new(),
            notices_taken: 0,
        };
        if settings.engine == EngineChoice::Tesseract {
            return Ok(ocr);
        }
        let folder = weights::folder(settings.models.as_deref());
        if !weights::are_in(&folder) {
            let missing = OcrError::NoWeights(folder);
            if !ocr.may_fall_back() {
                return Err(missing);
            }
            ocr.notices.push(format!("reading text with Tesseract, which misses more: {missing}"));
            return Ok(ocr);
        }
        let recogniser = Arc::new(PaddleRecogniser::load(&folder)?);
        ocr.detector = Arc::new(PaddleDetector::load(&folder)?);
        ocr.readers.insert(String::new(), Reader::new(Arc::clone(&ocr.detector), recogniser.clone()));
        ocr.paddle = Some(recogniser);
        Ok(ocr)
    }

    pub fn name(&self) -> &'static str {
        if self.paddle.is_some() { "PP-OCRv6" } else { "Tesseract" }
    }

    /// What the user should be told about the engines in use, each thing once.
    pub fn take_notices(&mut self) -> Vec<String> {
        self.notices[std::mem::replace(&mut self.notices_taken, self.notices.len())..].into()
    }

    pub fn repeat_notices(&mut self) {
        self.notices_taken = 0;
    }

    /// Makes the next reading begin anew.
    pub fn forget(&mut self) {
        self.readers.values_mut().for_each(Reader::forget);
    }

    /// The elements that reach into `area`, each read whole, by an engine that knows the letters of `wanted`.
    pub fn read(&mut self, frame: &Frame, area: Rect, wanted: &str) -> Result<Vec<Element>, OcrError> {
        let languages = self.languages_for(wanted)?;
        let reader = match self.readers.entry(languages) {
            std::collections::btree_map::Entry::Occupied(known) => known.into_mut(),
            std::collections::btree_map::Entry::Vacant(new) => {
                let tesseract = Arc::new(Tesseract::open(new.key())?);
                if self.paddle.is_some() {
                    self.notices
                        .push(format!("PP-OCRv6 lacks the script of \"{wanted}\"; Tesseract ({}) reads it", new.key()));
                }
                new.insert(Reader::new(Arc::clone(&self.detector), tesseract))
            }
        };
        reader.read(frame, area)
    }

    fn may_fall_back(&self) -> bool {
        self.settings.fallback.unwrap_or(self.settings.engine == EngineChoice::Auto)
    }

    /// An engine that cannot spell a text would find it absent from every screen.
    fn languages_for(&self, wanted: &str) -> Result<String, OcrError> {
        let is_known = |letter: char| match &self.paddle {
            Some(paddle) => paddle.knows(letter),
            None => letter < '\u{250}',
        };
        let foreign = normalise(wanted).chars().find(|letter| letter.is_alphabetic() && !is_known(*letter));
        let mut languages = self.settings.languages.clone();
        match foreign {
            None if self.paddle.is_some() => return Ok(String::new()),
            None => {}
            Some(letter) if self.paddle.is_some() && !self.may_fall_back() => return Err(OcrError::NoFallback(letter)),
            Some(letter) => match script_languages(letter) {
                [] if languages.is_empty() => return Err(OcrError::UnknownScript(letter)),
                [usual, ..] if !languages.iter().any(|named| script_languages(letter).contains(&named.as_str())) => {
                    languages.insert(0, usual.to_string());
                }
                _ => {}
            },
        }
        if !languages.iter().any(|language| language == "eng") {
            languages.push("eng".into());
        }
        Ok(languages.join("+"))
    }
}

/// Tesseract's languages for a letter's script, the usual one first.
fn script_languages(letter: char) -> &'static [&'static str] {
    match letter {
        '\u{370}'..='\u{3ff}' => &["ell"],
        '\u{400}'..='\u{52f}' => &["rus", "ukr", "bul", "srp", "bel", "kaz", "mkd"],
        '\u{590}'..='\u{5ff}' => &["heb"],
        '\u{600}'..='\u{6ff}' => &["ara", "fas", "urd"],
        '\u{900}'..='\u{97f}' => &["hin", "mar", "nep"],
        '\u{e00}'..='\u{e7f}' => &["tha"],
        '\u{3040}'..='\u{30ff}' => &["jpn"],
        '\u{3400}'..='\u{9fff}' => &["chi_sim", "chi_tra", "jpn"],
        '\u{ac00}'..='\u{d7af}' => &["kor"],
        _ => &[],
    }
}
