//! Finds what a query names in one frame.

mod anchors;
mod appearance;
mod cells;
mod colors;
mod counting;
mod description;
mod doubt;
mod memory;
mod miss;
mod naming;
mod notice;
pub mod offers;
mod options;
mod pictures;
mod qualities;
mod readout;
mod relation;
mod search;
mod status;
mod texts;
mod widgets;

use std::sync::Arc;

pub use appearance::Appearance;
use doubt::Doubt;
pub use memory::Touches;
use memory::WidgetMemory;
use pictures::Templates;
pub use vision::content::Content;
use vision::content::{self, Classification};
use vision::frame::Frame;
use vision::geometry::Rect;
use vision::layout::Element;
use vision::ocr::Ocr;
use vision::widget::{Kind, Widget, Widgets};

use crate::config::BenchConfig;
use crate::step::{Locator, Query, ReasonCode, Region, Selector, StepError, template};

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
    pub widget: Option<Box<Widget>>,
    /// The other places that make it the match: its element, its label, the anchors of its relations.
    pub context: Vec<Rect>,
    /// Of the name of a table's row or of a card: the texts that may be its value.
    row: Vec<Element>,
    /// Of a table's header: the texts under it.
    column: Vec<Element>,
    /// From the anchors of its relations.
    distance: f32,
    doubt: Option<Doubt>,
    /// Of a picture: it is the reference to the pixel.
    is_identical: bool,
    /// Of a switch: it is only the word On or Off.
    is_worded: bool,
    /// Of a field: its text is only the hint of an empty one.
    is_hinted: bool,
}

impl Match {
    fn of_widget(widget: &Widget) -> Self {
        let label = widget.label.as_ref().filter(|_| !widget.kind.is_container());
        Self {
            rect: widget.rect,
            // A button is known by its letters, and anything else by its own look.
            text: label.filter(|label| widget.rect.encloses(label.rect)).map(|label| label.text.clone()),
            captured: widget
                .text
                .as_ref()
                .map(|text| text.text.clone())
                .or(widget.number().map(|_| widget.value().to_string())),
            context: label.map(|label| label.rect).into_iter().collect(),
            widget: Some(Box::new(widget.clone())),
            ..Self::default()
        }
    }

    /// A text that is a value by itself.
    fn of_value(text: &Element) -> Self {
        Self::of_widget(&Widget { rect: text.rect, text: Some(text.clone()), ..Widget::default() })
    }

    fn doubted(rect: Rect, doubt: Doubt) -> Self {
        Self { rect, doubt: Some(doubt), ..Self::default() }
    }

    /// With the label beside it.
    fn extent(&self) -> Rect {
        let is_beside = |widget: &&Widget| widget.kind.is_toggle() || widget.kind == Kind::Label;
        let label = self.widget.as_deref().filter(is_beside).and_then(|widget| widget.label.as_ref());
        label.map_or(self.rect, |label| self.rect.union(label.rect))
    }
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
    pub memory: WidgetMemory,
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
            memory: WidgetMemory::default(),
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

    pub fn widgets(&mut self, frame: &Frame) -> Result<Arc<Widgets>, StepError> {
        self.widgets_for(frame, "")
    }

    /// With labels from an engine that knows the letters of `wanted`.
    fn widgets_for(&mut self, frame: &Frame, wanted: &str) -> Result<Arc<Widgets>, StepError> {
        let texts = self.read(frame, frame.bounds(), wanted)?;
        self.memory.read(frame, texts)
    }

    /// Of several widgets that fit a name: the nearest to its anchors, and of those the one that was last touched.
    pub fn keep_likeliest(&self, frame: &Frame, matches: &mut Vec<Match>) {
        let nearest = matches.first().map_or(0.0, |found| found.distance);
        matches.retain(|found| found.distance <= 1.2 * nearest + 4.0);
        self.memory.prefer_touched(frame, matches);
    }

    /// Whether it is not known that the screen lacks what the query names.
    pub fn is_in_doubt(&mut self, frame: &Frame, screen: usize, query: &Query) -> Result<bool, StepError> {
        let search = self.search(frame, screen, query, MatchMode::Exact, true)?;
        let lacks_widget = search
            .missing_anchor
            .as_ref()
            .and_then(Locator::query)
            .is_some_and(|anchor| anchor.selector.widget().is_some());
        Ok(lacks_widget
            || query.selector.widget().is_some() && search.matches.iter().any(|found| found.doubt.is_some()))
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
        Selector::Widget(name) => template::literal(&name.label),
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
    let describe = |found: &Match| match (&found.widget, &found.text) {
        (Some(widget), _) => format!("{widget} at {}", found.rect),
        (_, Some(text)) => format!("\"{text}\" at {}", found.rect),
        _ => format!("a match at {}", found.rect),
    };
    let more = matches.len().checked_sub(MAX_LISTED + 1).map(|more| format!("and {} more", more + 1));
    matches.iter().take(MAX_LISTED).map(describe).chain(more).collect::<Vec<_>>().join(", ")
}
