//! The widgets of the last frames, and what this test has touched, opened and seen.

use std::collections::{BTreeMap, VecDeque};
use std::sync::Arc;

use vision::change::{Change, NOISE};
use vision::frame::Frame;
use vision::geometry::{Point, Rect};
use vision::layout::Element;
use vision::widget::{Kind, Networks, Widget, Widgets};

use super::Match;
use crate::step::{ReasonCode, StepError};

const MAX_FRAMES: usize = 6;
const MAX_TOUCHES: usize = 4;

#[derive(Default)]
pub struct WidgetMemory {
    networks: Networks,
    /// The latest first, each with the texts that it was read with.
    frames: VecDeque<(Frame, Vec<Element>, Arc<Widgets>)>,
    touches: Touches,
    /// The icons that this test has seen, and so can be sure to miss, each with its last place.
    pub(super) seen_icons: BTreeMap<&'static str, Rect>,
}

/// What had been touched and opened at one time.
#[derive(Clone, Default)]
pub struct Touches {
    /// Where this test has touched, the latest first. Of several alike, "the slider" is the one that was used.
    points: VecDeque<Point>,
    /// The screen at the last touch. A list that has come since lies over the others.
    frame: Option<Frame>,
    /// The list that the last touch has opened, and the one that the touch before did.
    opened_lists: [Option<Widget>; 2],
}

impl WidgetMemory {
    pub fn touches(&self) -> Touches {
        self.touches.clone()
    }

    pub fn restore(&mut self, touches: Touches) {
        self.touches = touches;
    }

    pub fn begin_test(&mut self) {
        self.touches = Touches::default();
        self.seen_icons.clear();
    }

    pub fn note_touch(&mut self, frame: &Frame, point: Point) {
        self.touches.frame = Some(frame.clone());
        self.touches.opened_lists = [None, self.touches.opened_lists[0].take()];
        self.touches.points.push_front(point);
        self.touches.points.truncate(MAX_TOUCHES);
    }

    pub(super) fn read(&mut self, frame: &Frame, texts: Vec<Element>) -> Result<Arc<Widgets>, StepError> {
        let is_same = |known: &Frame| known.bounds() == frame.bounds() && known.differing_tiles(frame).next().is_none();
        let widgets = match self.frames.iter().find(|(known, own, _)| is_same(known) && *own == texts) {
            Some((.., widgets)) => Arc::clone(widgets),
            None => self.read_anew(frame, texts)?,
        };
        self.seen_icons.extend(widgets.all.iter().filter_map(|widget| Some((widget.icon?, widget.rect))));
        let opened = widgets.all.iter().find(|list| list.kind == Kind::List && self.has_come(frame, list.rect));
        self.touches.opened_lists[0] = self.touches.opened_lists[0].take().or(opened.cloned());
        Ok(widgets)
    }

    fn read_anew(&mut self, frame: &Frame, texts: Vec<Element>) -> Result<Arc<Widgets>, StepError> {
        let mut widgets =
            Widgets::read(&mut self.networks, frame, &texts).map_err(|error| ReasonCode::Unreadable.because(error))?;
        if let Some((before, touch)) = self.touches.frame.as_ref().zip(self.touches.points.front()) {
            widgets.add_opened(before, frame, *touch);
        }
        let widgets = Arc::new(widgets);
        self.frames.push_front((frame.clone(), texts, Arc::clone(&widgets)));
        self.frames.truncate(MAX_FRAMES);
        Ok(widgets)
    }

    pub(super) fn is_touched(&self, found: &Match) -> bool {
        self.touches.points.iter().any(|at| found.extent().grown(4, 4).contains(*at))
    }

    /// "The list closes" is about the one that was opened, and not about a table beside it.
    pub(super) fn opened_list(&self) -> Option<&Widget> {
        self.touches.opened_lists[1].as_ref().or(self.touches.opened_lists[0].as_ref())
    }

    /// Whether it was not there at the last touch, as a drawer is not. A sidebar changes only its highlight.
    pub(super) fn is_opened_sidebar(&self, sidebar: Rect) -> bool {
        let is_inside = |at: &Point| sidebar.contains(*at);
        !self.touches.points.front().is_some_and(is_inside)
            && self.touches.opened_lists[0].as_ref().is_some_and(|list| list.rect == sidebar)
    }

    /// Since the last touch.
    pub(super) fn has_come(&self, frame: &Frame, area: Rect) -> bool {
        let differs = |before: &Frame| Change::between(before, frame, area, &[], NOISE).pixels * 50 > area.area();
        self.touches.frame.as_ref().is_some_and(differs)
    }

    /// The one match in the row or on the card that was touched last.
    fn beside_touch<'a>(&self, frame: &Frame, matches: &'a [Match]) -> Option<&'a Match> {
        let (touch, (.., screen)) =
            (Rect::at(*self.touches.points.front()?), self.frames.iter().find(|known| known.0.is(frame))?);
        let home =
            screen.row_at(touch).map(|(_, row)| row).or(screen.groups_around(touch).first().map(|group| group.rect))?;
        let [only] = matches.iter().filter(|found| home.contains(found.rect.centre())).collect::<Vec<_>>()[..] else {
            return None;
        };
        Some(only)
    }

    /// Keeps only the match that was touched last, or the one list that the last touch has opened.
    pub(super) fn prefer_touched(&self, frame: &Frame, matches: &mut Vec<Match>) {
        let is_opened = |found: &&Match| {
            found.widget.as_ref().is_some_and(|widget| widget.kind == Kind::List) && self.has_come(frame, found.rect)
        };
        let is_at = |found: &Match, point: Point| found.extent().grown(4, 4).contains(point);
        // An option lies over whatever is under its drop-down.
        let is_on_option =
            |at: &Point| self.touches.opened_lists[1].as_ref().is_some_and(|list| list.rect.contains(*at));
        let is_entry = |found: &Match| {
            found.widget.as_ref().is_some_and(|own| matches!(own.kind, Kind::Dropdown | Kind::Field | Kind::Spinbox))
        };
        let has_come_down = self.touches.points.get(1).is_some_and(|point| {
            matches.iter().any(|found| {
                is_at(found, *point) && found.widget.as_ref().is_some_and(|own| own.kind == Kind::Dropdown)
            })
        });
        let was_on_option =
            has_come_down && self.touches.points.front().is_some_and(is_on_option) && matches.iter().all(is_entry);
        let touched = self
            .touches
            .points
            .iter()
            .skip(was_on_option.into())
            .find_map(|point| matches.iter().find(|found| is_at(found, *point)));
        let touched = touched.or_else(|| self.beside_touch(frame, matches));
        let opened = matches.iter().filter(is_opened).collect::<Vec<_>>();
        if let Some(only) = opened.first().copied().filter(|_| opened.len() == 1).or(touched).cloned() {
            *matches = vec![only];
        }
    }
}
