//! "Open X": telling whether X came. The only proof is the goal's own word, as the heading.

use vision::change::{Change, NOISE};
use vision::frame::Frame;
use vision::layout::{self, Element};
use vision::text::TextMatcher;

use super::phrases::Target;
use crate::engine::{Bench, Located, ObservationKind, View, check};
use crate::step::{Check, PlanDuration, Query, ReasonCode, Selector, StepError};
use crate::util::clock::Timestamp;

/// A tooltip or a highlight changes less than one part in this many of the screen.
const NEW_SCREEN: i64 = 25;

#[derive(Clone, Copy, PartialEq)]
pub enum Arrival {
    Titled,
    /// Another screen came, and nothing tells whether it is the right one.
    Untitled,
    /// No other screen came, and nothing tells whether it was open already.
    Unchanged,
}

pub fn heading_of(target: &Target) -> Query {
    Query::new(Selector::Heading { heading: target.words.clone() })
}

/// What followed the tap on the target. It fails only where the screen says that another page is open.
pub fn await_arrival(bench: &mut Bench, target: &Target, tapped: &Located) -> Result<Arrival, StepError> {
    let (heading, name, before) = (heading_of(target), bench.filled(&target.words)?, &tapped.frame);
    let (mut last, timeout) = (Seen::default(), bench.timeline.timeout(None));
    let arrived = bench.watch(timeout, |bench, frame| {
        // The tile that was tapped may itself be the largest text.
        let is_new_screen =
            Change::between(before, frame, frame.bounds(), &[], NOISE).pixels * NEW_SCREEN > frame.bounds().area();
        if bench.matches(frame, &heading)?.iter().any(|title| is_new_screen || !title.rect.overlaps(tapped.anchor.rect))
        {
            return Ok(Some(Arrival::Titled));
        }
        last = Seen::of(bench, before, frame, &name, is_new_screen)?;
        if last.is_other_page || Timestamp::now() <= bench.timeline.reaction_end() {
            return Ok(None);
        }
        // A tab that was selected already has no other screen to bring.
        let is_selected = |bench: &mut Bench, frame: &Frame| {
            let widgets = bench.finder.widgets(frame)?;
            Ok::<_, StepError>(widgets.listed().any(|tab| tab.is_on == Some(true) && tab.rect.contains(tapped.point)))
        };
        Ok(match last.has_new_texts {
            true => Some(Arrival::Untitled),
            false => (is_selected(bench, before)? && is_selected(bench, frame)?).then_some(Arrival::Unchanged),
        })
    })?;
    let frame = bench.look()?;
    let what_came = match arrived {
        Some(arrival) => return Ok(arrival),
        None if vision::change::is_blank(&frame) => {
            let is_on = Check { timeout: Some(PlanDuration::default()), ..heading.into() };
            return check::verify(bench, &is_on).map(|_| Arrival::Titled);
        }
        None if last.is_other_page => "another page opened",
        None if last.is_new_screen => return Ok(Arrival::Untitled),
        None if last.has_other_heading && !target.may_be_button => {
            "no other screen came (if it can be open already, give the goal an `until`)"
        }
        None => return Ok(Arrival::Unchanged),
    };
    let heading = bench.filled(&Check::from(heading))?;
    bench.emit(
        ObservationKind::Missed,
        heading,
        Some(what_came.into()),
        Some(View::new(frame, vec![tapped.anchor.rect])),
    );
    let label = bench.filled(&crate::step::Locator::from(target.query.clone()))?;
    Err(ReasonCode::CheckFailed.because(format!("{label} was tapped, but {what_came}")))
}

/// Whether the title is the label of a button that leads to none of `pages`, as "Home" is beside a menu that has it.
pub fn is_other_page_open(bench: &mut Bench, pages: &[String]) -> Result<bool, StepError> {
    if pages.is_empty() {
        return Ok(false);
    }
    let (frame, pages) = (bench.look()?, bench.filled(&pages.to_vec())?);
    let texts = bench.elements(&frame)?;
    Ok(layout::heading(&texts, frame.bounds()).is_some_and(|title| {
        let is_its_button = |text: &Element| text != title && text.text.eq_ignore_ascii_case(&title.text);
        texts.iter().any(is_its_button) && !pages.iter().any(|page| is_about(title, page))
    }))
}

/// A screen after the tap, against the one before.
#[derive(Default)]
struct Seen {
    is_new_screen: bool,
    has_new_texts: bool,
    has_other_heading: bool,
    /// Its title was another button's label, so it is that button's page.
    is_other_page: bool,
}

impl Seen {
    fn of(
        bench: &mut Bench,
        before: &Frame,
        frame: &Frame,
        name: &str,
        is_new_screen: bool,
    ) -> Result<Self, StepError> {
        let (old, now) = (bench.elements(before)?, bench.elements(frame)?);
        let old_title = layout::heading(&old, before.bounds()).map(|title| &title.text);
        let title = layout::heading(&now, frame.bounds()).filter(|title| !is_about(title, name));
        // A clock or a value changes by itself.
        let is_steady = |text: &&Element| {
            text.is_label() && text.letters() >= 3 && !text.text.contains(|c: char| c.is_ascii_digit())
        };
        let new_texts = now.iter().filter(is_steady).filter(|text| !is_among(text, &old)).count();
        Ok(Self {
            is_new_screen,
            has_new_texts: new_texts >= if is_new_screen { 1 } else { 2 },
            has_other_heading: title.is_some() && new_texts == 0,
            is_other_page: title.is_some_and(|title| {
                let has_stayed = old.iter().any(|text| text.text == title.text && text.rect == title.rect);
                Some(&title.text) != old_title && is_among(title, &old) && !has_stayed
            }),
        })
    }
}

fn is_about(element: &Element, words: &str) -> bool {
    let (read, wanted) = (TextMatcher::of(element), TextMatcher::of_text(words));
    !read.find(&wanted).is_empty() || !wanted.find(&read).is_empty()
}

fn is_among(element: &Element, others: &[Element]) -> bool {
    let wanted = TextMatcher::of(element);
    others
        .iter()
        .any(|other| !TextMatcher::of(other).find(&wanted).is_empty() || TextMatcher::of(other).looks_like(&wanted))
}
