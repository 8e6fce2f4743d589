//! The display is on or off.

use super::{Checker, Moment, Probe, Sample, Sources, Subject};
use crate::engine::check::blank_screen;
use crate::engine::finder::Content;
use crate::step::{ReasonCode, StepError, SwitchState};

pub struct Picture {
    pub wanted: SwitchState,
    pub screen: usize,
}

impl Probe for Picture {
    fn subject(&self) -> Subject {
        Subject::Display
    }

    fn sources(&self) -> Sources {
        Sources::screen(self.screen)
    }

    fn sample(&mut self, checker: &mut Checker, moment: Moment) -> Result<Sample, StepError> {
        let (frame, is_on_wanted) = (checker.frame(self.screen, moment)?, self.wanted == SwitchState::On);
        let sample = match checker.finder.content(&frame)? {
            Content::NoSignal | Content::Black => {
                let (code, actual) = blank_screen(&frame);
                Sample::new(!is_on_wanted, actual).with_code(code)
            }
            // A panel that is stuck at white is neither on nor off.
            Content::Plain => {
                Sample::new(false, "the screen is lit, and all of one colour").with_code(ReasonCode::BlankScreen)
            }
            _ => Sample::new(is_on_wanted, "the display shows a picture"),
        };
        Ok(sample.on(&frame, Vec::new()))
    }
}
