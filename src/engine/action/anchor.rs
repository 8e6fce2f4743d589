//! How a target looked, and finding it again by its looks alone.

use image::{DynamicImage, RgbImage};
use vision::frame::Frame;
use vision::geometry::{Point, Rect, merge_overlapping};
use vision::layout::Element;
use vision::reference::Reference;

use crate::engine::{Match, MatchMode};

/// Stricter than for a user's image: a patch that fails costs only a reading.
const PATCH_SIMILARITY: f64 = 0.9;
/// Half the sides that are tried for the patch of a spot.
const REACHES: [i32; 4] = [28, 48, 80, 140];

/// How a target looked when it was last found. The default stands for one that was never seen.
#[derive(Clone, Default)]
pub struct Anchor {
    pub rect: Rect,
    /// The target and each label that it was told apart by, with their margins. All must be in place.
    pub patches: Vec<(Rect, RgbImage)>,
    /// Whether it was a whole element. If so, part of one must never stand in for it.
    pub is_whole: bool,
}

fn reference(patch: &RgbImage) -> Option<Reference> {
    Reference::new(&DynamicImage::from(patch.clone()).into_rgba8(), &[]).ok()
}

/// Sideways a text's margin is wider than a space, so that the patch of a word is not in a phrase.
fn with_margin(text: Rect) -> Rect {
    text.grown((text.h * 3 / 2).min(64), 4)
}

impl Anchor {
    fn of_areas(frame: &Frame, rect: Rect, areas: impl IntoIterator<Item = Rect>, is_whole: bool) -> Self {
        let areas = merge_overlapping(areas.into_iter().map(|area| area.clipped(frame.bounds())));
        Self { rect, patches: areas.into_iter().map(|area| (area, frame.crop(area))).collect(), is_whole }
    }

    pub(super) fn new(frame: &Frame, found: &Match, fit: MatchMode) -> Self {
        let is_spot = found.context.is_empty() && found.rect.area() <= 1;
        let areas = found.context.iter().chain([&found.rect]).filter(|_| !is_spot);
        Self::of_areas(
            frame,
            found.rect,
            areas.map(|rect| if found.text.is_some() { with_margin(*rect) } else { rect.grown(2, 2) }),
            fit != MatchMode::Part,
        )
    }

    /// For a place without a label of its own. `None` if there is nothing to know it by.
    pub fn of_spot(frame: &Frame, point: Point, elements: &[Element]) -> Option<Self> {
        let spot = Rect::at(point);
        let mut areas = REACHES.iter().map(|reach| spot.grown(*reach, *reach).clipped(frame.bounds()));
        let own = areas.find_map(|area| Some((area, reference(&frame.crop(area))?)));
        // Of a list's switches, only the label in its row tells which this is.
        let has_twins =
            own.as_ref().is_none_or(|(_, own)| own.search(&frame.picture(), PATCH_SIMILARITY - 0.2).len() > 1);
        let remoteness =
            |label: &&Element| (!label.rect.grown(0, label.rect.h).shares_row(spot), label.rect.distance(spot) as i32);
        let label = elements.iter().filter(|element| element.is_label() && has_twins).min_by_key(remoteness);
        let anchor = Self::of_areas(
            frame,
            spot,
            own.map(|(area, _)| area).into_iter().chain(label.map(|label| with_margin(label.rect))),
            true,
        );
        (!anchor.patches.is_empty()).then_some(anchor)
    }

    pub fn is_known(&self) -> bool {
        self.rect.area() > 0
    }

    pub fn is_in_place(&self, frame: &Frame) -> bool {
        let is_there = |(area, patch): &(Rect, RgbImage)| {
            reference(patch).is_some_and(|patch| !patch.search(&frame.crop(*area), PATCH_SIMILARITY).is_empty())
        };
        !self.patches.is_empty() && self.patches.iter().all(is_there)
    }

    /// Where it has gone together with its neighbours, if that is one place.
    pub(super) fn elsewhere(&self, frame: &Frame) -> Option<Self> {
        let (area, patch) = self.patches.first()?;
        let moved = |to: Rect| {
            let shifted = |rect: Rect| rect.moved(to.x - area.x, to.y - area.y);
            Self {
                rect: shifted(self.rect),
                patches: self.patches.iter().map(|(area, patch)| (shifted(*area), patch.clone())).collect(),
                ..*self
            }
        };
        let sightings = reference(patch)?.search(&frame.picture(), PATCH_SIMILARITY);
        let mut places =
            sightings.into_iter().map(|found| moved(found.rect)).filter(|anchor| anchor.is_in_place(frame));
        places.next().filter(|_| places.next().is_none())
    }
}
