//! Where a frame shows an `image` or a `telltale`.

use std::collections::HashMap;
use std::collections::hash_map::Entry;

use vision::frame::Frame;
use vision::geometry::Rect;
use vision::lamp::{LAMP_SIMILARITY, PictureMatch, Template};
use vision::reference::DEFAULT_SIMILARITY;

use super::{Doubt, Match, MatchMode};
use crate::config::BenchConfig;
use crate::step::{ReasonCode, Selector, StepError};

/// By name, mask and whether it is a lamp.
#[derive(Default)]
pub(super) struct Templates(HashMap<(String, Vec<Rect>, bool), Template>);

impl Templates {
    /// None for a selector that names no picture.
    pub fn get(
        &mut self,
        config: &BenchConfig,
        frame: &Frame,
        selector: &Selector,
    ) -> Result<Option<&Template>, StepError> {
        let Some((image, mask)) = selector.reference() else { return Ok(None) };
        let is_lamp = matches!(selector, Selector::Telltale { .. });
        let invalid = |why: &dyn std::fmt::Display| {
            ReasonCode::InvalidStep.because(format!("the image {image} cannot be used: {why}"))
        };
        let template = match self.0.entry((image.into(), mask.into(), is_lamp)) {
            Entry::Occupied(known) => known.into_mut(),
            Entry::Vacant(new) => {
                let path = config.image(image).map_err(|why| invalid(&why))?;
                new.insert(Template::load(&path, mask, is_lamp).map_err(|why| ReasonCode::InvalidStep.because(why))?)
            }
        };
        let (width, height) = template.size();
        if width > frame.bounds().w || height > frame.bounds().h {
            return Err(invalid(&"it is larger than the screen"));
        }
        Ok(Some(template))
    }
}

/// With `is_narrowed`, a match that is found may yet be the wrong one, so the search cannot end at it.
pub(super) fn candidates(
    template: &Template,
    frame: &Frame,
    area: Rect,
    selector: &Selector,
    mode: MatchMode,
    is_narrowed: bool,
) -> Vec<Match> {
    let (least, may_be_altered) = match selector {
        Selector::Image { similarity, .. } => {
            (similarity.unwrap_or(DEFAULT_SIMILARITY), mode == MatchMode::Possible && similarity.is_none())
        }
        _ => (LAMP_SIMILARITY, true),
    };
    let mut found = template.possible_matches(frame, area, least);
    let is_in_area = |found: &PictureMatch| area.contains(found.rect.centre());
    if may_be_altered && (is_narrowed || mode == MatchMode::Possible || !found.iter().any(is_in_area)) {
        let mut altered = template.altered_matches(frame, area);
        altered.retain(|new| !found.iter().any(|known| known.rect.contains(new.rect.centre())));
        found.extend(altered);
    }
    // A `similarity` of the plan's own asks for those very pixels.
    let may_be_redrawn = !matches!(selector, Selector::Image { similarity: Some(_), .. });
    if may_be_redrawn && !found.iter().any(|found| is_in_area(found) && found.doubt.is_none()) {
        let redrawn = template.redrawn_matches(frame, area);
        found.retain(|known| !redrawn.iter().any(|new| new.doubt.is_none() && new.rect.coincides(known.rect)));
        found.extend(redrawn);
    }
    if mode == MatchMode::Misread && !found.iter().any(|found| is_in_area(found) && found.doubt.is_none()) {
        found.extend(template.inverted_matches(frame, area));
    }
    let as_match = |found: PictureMatch| Match {
        rect: found.rect,
        doubt: found.doubt.map(Doubt::Picture),
        is_identical: found.similarity > 0.99,
        ..Match::default()
    };
    found.into_iter().map(as_match).collect()
}
