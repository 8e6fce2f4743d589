//! Finds what a query names in one frame.

mod appearance;
mod colors;
mod doubt;
mod miss;
mod pictures;
mod relation;
mod search;
mod texts;

use std::sync::Arc;

pub use appearance::Appearance;
use doubt::Doubt;
use pictures::Templates;
pub use vision::content::Content;
use vision::content::{self, Classification};
use vision::frame::Frame;
use vision::geometry::Rect;
use vision::layout::Element;
use vision::ocr::Ocr;

use crate::config::BenchConfig;
use crate::step::{Locator, Query, ReasonCode, Region, Selector, StepError, SwitchState, template};

/// How closely a reading must agree with a query.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum MatchMode {
    /// As the query says, and surely read. Only this can pass a check.
    Exact,
    /// For a tap: a `text` may be whole words of an element.
    Part,
    /// For a tap: a `text` may be misread, and an `image` drawn in the opposite theme.
    Misread,
    /// For an absence: whatever might be it.
    Possible,
}

#[derive(Clone, Debug, Default)]
pub struct Match {
    pub rect: Rect,
    /// The whole element, if it is a text.
    pub text: Option<String>,
    /// What a regular expression captured.
    pub captured: Option<String>,
    pub state: Option<SwitchState>,
    /// The other places that make it the match: its element, its label, the anchors of its relations.
    pub context: Vec<Rect>,
    /// From the anchors of its relations.
    distance: f32,
    doubt: Option<Doubt>,
}

#[derive(Default)]
pub struct Search {
    pub matches: Vec<Match>,
    /// A relation's anchor that is not there, so that nothing could be searched.
    pub missing_anchor: Option<Locator>,
}

pub struct Finder {
    config: Arc<BenchConfig>,
    pub ocr: Ocr,
    templates: Templates,
    /// Of the frame that was last asked about.
    last_content: Option<(Frame, Content)>,
    /// On the test's clock.
    #[cfg(test)]
    pub reading_takes: std::time::Duration,
}

impl Finder {
    pub fn new(config: Arc<BenchConfig>, ocr: Ocr) -> Self {
        Self {
            config,
            ocr,
            templates: Templates::default(),
            last_content: None,
            #[cfg(test)]
            reading_takes: Default::default(),
        }
    }

    pub(super) fn forget_files(&mut self) {
        self.templates = Templates::default();
        self.ocr.repeat_notices();
    }

    pub fn read(&mut self, frame: &Frame, area: Rect, wanted: &str) -> Result<Vec<Element>, StepError> {
        #[cfg(test)]
        crate::util::clock::sleep_until(crate::util::clock::Timestamp::now() + self.reading_takes);
        self.ocr.read(frame, area, wanted).map_err(|error| ReasonCode::Unreadable.because(error))
    }

    pub fn area(&self, frame: &Frame, screen: usize, region: Option<&Region>) -> Result<Rect, StepError> {
        self.config.area(region, screen, frame.bounds()).map_err(|why| ReasonCode::InvalidStep.because(why))
    }

    /// Whether the frame shows a running application. Only one with all that it shows in its middle is read.
    pub fn content(&mut self, frame: &Frame) -> Result<Content, StepError> {
        if let Some((_, content)) = self.last_content.as_ref().filter(|(last, _)| last.is(frame)) {
            return Ok(*content);
        }
        let content = match content::classify(frame) {
            Classification::Known(content) => content,
            Classification::Centred(centred) => centred.content(frame, &self.read(frame, frame.bounds(), "")?),
        };
        self.last_content = Some((frame.clone(), content));
        Ok(content)
    }

    /// What the frame shows in place of a query that has no match, and where.
    pub fn explain_miss(
        &mut self,
        frame: &Frame,
        screen: usize,
        query: &Query,
    ) -> Result<(String, Vec<Rect>), StepError> {
        miss::explain(self, frame, screen, query)
    }
}

/// The letters that a query needs an OCR engine to know.
fn wanted_text(what: &Selector) -> String {
    match what {
        Selector::Text { text }
        | Selector::Contains { contains: text }
        | Selector::Heading { heading: text }
        | Selector::Switch { switch: text } => template::literal(text),
        Selector::Regex { regex } => regex.clone().into(),
        Selector::Number { number, unit, .. } => format!("{number} {}", unit.as_deref().unwrap_or_default()),
        Selector::Image { .. } | Selector::Telltale { .. } | Selector::Describe { .. } | Selector::Area {} => {
            String::new()
        }
    }
}

pub fn rects(matches: &[Match]) -> Vec<Rect> {
    matches.iter().map(|found| found.rect).collect()
}

pub fn list(matches: &[Match]) -> String {
    const MAX_LISTED: usize = 8;
    let describe = |found: &Match| match &found.text {
        Some(text) => format!("\"{text}\" at {}", found.rect),
        None => format!("a match at {}", found.rect),
    };
    let more = matches.len().checked_sub(MAX_LISTED + 1).map(|more| format!("and {} more", more + 1));
    matches.iter().take(MAX_LISTED).map(describe).chain(more).collect::<Vec<_>>().join(", ")
}
