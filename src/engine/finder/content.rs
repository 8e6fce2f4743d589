//! Whether a frame shows a running application.

use vision::change::is_blank;
use vision::frame::Frame;

use super::Finder;
use crate::step::StepError;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Content {
    NoSignal,
    /// What a display that is off gives.
    Black,
    /// Any other one colour all over.
    Plain,
    LonePointer,
    TestPattern,
    /// An emblem alone in the middle, with or without a few words.
    Logo,
    /// A line or two alone in the middle, such as "Starting…". An application may look so too.
    LoneText,
    Application,
}

impl Finder {
    pub fn content(&mut self, frame: &Frame) -> Result<Content, StepError> {
        let is_dark = || frame.pixels().step_by(67).all(|pixel| pixel.iter().all(|level| *level < 48));
        Ok(match (frame.has_signal(), is_blank(frame)) {
            (false, _) => Content::NoSignal,
            (_, true) if is_dark() => Content::Black,
            (_, true) => Content::Plain,
            _ => Content::Application,
        })
    }
}
