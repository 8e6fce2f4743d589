//! Whether a tell-tale is lit or a picture is shown, with the band of doubt between yes and no.

use std::path::Path;

use image::buffer::ConvertBuffer;
use image::{RgbImage, RgbaImage};

use super::drawing::Drawing;
use super::outline::{Outline, Overlay};
use super::{LIT, shape_of, silhouette};
use crate::color::{self, hue_of};
use crate::frame::Frame;
use crate::geometry::Rect;
use crate::ink::border_color;
use crate::picture::{self, channel_distance};
use crate::reference::{Featureless, ImageMatch, Reference, ReferenceError};

/// Lower than for a picture in its own colours, since each colour blends differently at the edges.
pub const LAMP_SIMILARITY: f64 = 0.8;
/// So much less similar than asked for, a picture may still be the one.
const BAND_OF_DOUBT: f64 = 0.07;
const MIN_ALTERED_SIMILARITY: f64 = 0.7;
const SAME_COLOR: u8 = 32;
/// A lamp that is dimmed for the night keeps this much of its colour. The ghost of an unlit one has less.
const MIN_DIMMED_CHROMA: u8 = 60;
const MIN_DIMMED_GREY: u8 = 100;
/// How much a drawing of another size may differ and be the same, and how much leaves that in doubt.
const MAX_DIFFERENCE: f32 = 0.2;
const MAX_DOUBTFUL_DIFFERENCE: f32 = 0.26;
/// Nearer to its own size, the other searches decide.
const SAME_SCALE: std::ops::Range<f32> = 0.88..1.14;
const SCALES: std::ops::Range<f32> = 0.3..3.5;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum PictureDoubt {
    /// Too bright for an unlit lamp, and too dim for a lit one.
    Dim,
    /// Partly covered, or drawn a little differently.
    Differs,
}

#[derive(Clone, Copy, Debug)]
pub struct PictureMatch {
    pub rect: Rect,
    pub similarity: f64,
    pub doubt: Option<PictureDoubt>,
}

/// A user's picture, to be searched for as it is or as a lamp.
pub struct Template {
    /// On a margin of its own ground, so that its text can be read. None for a lamp, or where parts do not count.
    pub legible: Option<Frame>,
    reference: Reference,
    /// None where parts of it do not count.
    outline: Option<Outline>,
    /// The shape of a colourless picture, which another theme draws dark on light or light on dark.
    shape: Option<Reference>,
    /// None where parts of it do not count, or it is too small to be known at another size.
    drawing: Option<Drawing>,
    kind: Kind,
}

#[derive(Clone, Copy, PartialEq)]
enum Kind {
    /// It may be lit in any colour. If the user's picture has one, though, grey is the lamp unlit.
    Lamp {
        is_coloured: bool,
    },
    Picture {
        color: [u8; 3],
        ground: [u8; 3],
    },
}

impl Template {
    pub fn load(path: &Path, mask: &[Rect], is_lamp: bool) -> Result<Self, ReferenceError> {
        let picture = crate::reference::load(path)?;
        Self::new(&picture, mask, is_lamp).map_err(|cause| ReferenceError::Featureless { path: path.into(), cause })
    }

    fn new(picture: &RgbaImage, mask: &[Rect], is_lamp: bool) -> Result<Self, Featureless> {
        if is_lamp {
            let shape = shape_of(picture);
            let (reference, outline) = (Reference::new(&shape.convert(), mask)?, Outline::new(&shape, [0; 3]));
            let is_lit = |pixel: &&image::Rgba<u8>| pixel[3] > 127 && !hue_of(&pixel.0).is_neutral();
            let is_coloured = 30 * picture.pixels().filter(is_lit).count() > picture.len() / 4;
            return Ok(Self {
                legible: None,
                reference,
                outline: Some(outline),
                shape: None,
                drawing: Drawing::of(&shape, picture::bounds(&shape)).filter(|_| mask.is_empty()),
                kind: Kind::Lamp { is_coloured },
            });
        }
        let (reference, plain): (_, RgbImage) = (Reference::new(picture, mask)?, picture.convert());
        let is_whole = mask.is_empty() && picture.pixels().all(|pixel| pixel[3] == u8::MAX);
        let ground = border_color(&plain);
        let outline = is_whole.then(|| Outline::new(&plain, ground));
        let own = outline.as_ref().and_then(|outline| outline.overlays(&plain, ground).first().map(|own| own.color));
        let is_colourless = own.is_some_and(|own| hue_of(&own).is_neutral());
        let shape = is_colourless.then(|| Reference::new(&shape_of(picture).convert(), mask).ok()).flatten();
        let mut padded = RgbImage::from_pixel(plain.width() + 32, plain.height() + 32, image::Rgb(ground));
        image::imageops::replace(&mut padded, &plain, 16, 16);
        Ok(Self {
            legible: is_whole.then(|| Frame::new(&padded)),
            reference,
            outline,
            shape,
            drawing: Drawing::of(&plain, picture::bounds(&plain)).filter(|_| is_whole),
            kind: Kind::Picture { color: own.unwrap_or(ground), ground },
        })
    }

    pub fn size(&self) -> (i32, i32) {
        self.reference.size()
    }

    /// The places about `area` that are at least so similar, best first.
    pub fn matches(&self, frame: &Frame, area: Rect, least: f64) -> Vec<PictureMatch> {
        let view = self.view(frame, area);
        let as_match = |found: ImageMatch| PictureMatch {
            rect: found.rect.moved(view.x, view.y),
            similarity: found.similarity,
            doubt: None,
        };
        let Kind::Lamp { is_coloured } = self.kind else {
            return self.reference.search(&frame.crop(view), least).into_iter().map(as_match).collect();
        };
        let ground = ground_of(frame, area);
        let is_lit =
            |found: &PictureMatch| may_be_lit(color::of_area(&frame.crop(found.rect.grown(2, 2))), ground, is_coloured);
        self.reference
            .search(&silhouette(&frame.crop(view), ground), least)
            .into_iter()
            .map(as_match)
            .filter(is_lit)
            .collect()
    }

    /// The places where a colourless picture has ink and ground the other way round. That is good enough for a touch.
    pub fn inverted_matches(&self, frame: &Frame, area: Rect) -> Vec<PictureMatch> {
        let (Some(shape), Kind::Picture { color: own, .. }) = (&self.shape, self.kind) else { return Vec::new() };
        let view = self.view(frame, area);
        let inverted = |found: ImageMatch| {
            let rect = found.rect.moved(view.x, view.y);
            let ink = color::of_area(&frame.crop(rect.grown(2, 2)));
            let is_inverted = hue_of(&ink).is_neutral() && u32::from(channel_distance(&ink, &own)) >= LIT;
            is_inverted.then_some(PictureMatch { rect, similarity: found.similarity, doubt: None })
        };
        let found = shape.search(&silhouette(&frame.crop(view), own), LAMP_SIMILARITY);
        found.into_iter().filter_map(inverted).collect()
    }

    /// Those of [`Self::matches`], and the places that are nearly as similar.
    pub fn possible_matches(&self, frame: &Frame, area: Rect, least: f64) -> Vec<PictureMatch> {
        let band = if matches!(self.kind, Kind::Lamp { .. }) { 0.0 } else { BAND_OF_DOUBT };
        let doubted = |found: PictureMatch| PictureMatch {
            doubt: (found.similarity < least && band > 0.0).then_some(PictureDoubt::Differs),
            ..found
        };
        self.matches(frame, area, least - band).into_iter().map(doubted).collect()
    }

    /// The places where it is drawn a little aside, at another size, dimmed or partly covered.
    pub fn altered_matches(&self, frame: &Frame, area: Rect) -> Vec<PictureMatch> {
        let Some(outline) = &self.outline else { return Vec::new() };
        let view = self.view(frame, area);
        let ground = if let Kind::Picture { ground, .. } = self.kind { ground } else { ground_of(frame, area) };
        let judge = |overlay: Overlay| {
            let similarity = f64::from(1.0 - overlay.missing.max(overlay.extra));
            let (is_candidate, doubt) = match self.kind {
                Kind::Lamp { is_coloured } => {
                    let is_same = similarity >= LAMP_SIMILARITY && overlay.covered_share <= 0.02;
                    let is_dim = u32::from(channel_distance(&overlay.color, &ground)) < LIT;
                    let doubt =
                        if is_dim { Some(PictureDoubt::Dim) } else { (!is_same).then_some(PictureDoubt::Differs) };
                    (
                        may_be_lit(overlay.color, ground, is_coloured)
                            && (overlay.is_crossed || !is_other_symbol(&overlay)),
                        doubt,
                    )
                }
                Kind::Picture { color, .. } => {
                    let has_color = channel_distance(&color, &overlay.color) <= SAME_COLOR;
                    (
                        has_color && similarity >= MIN_ALTERED_SIMILARITY && overlay.covered_share <= 0.3,
                        Some(PictureDoubt::Differs),
                    )
                }
            };
            is_candidate.then(|| PictureMatch { rect: overlay.rect.moved(view.x, view.y), similarity, doubt })
        };
        outline.overlays(&frame.crop(view), ground).into_iter().filter_map(judge).collect()
    }

    /// The places where a screen of another scale or theme draws it.
    pub fn redrawn_matches(&self, frame: &Frame, area: Rect) -> Vec<PictureMatch> {
        let Some(own) = &self.drawing else { return Vec::new() };
        let view = self.view(frame, area);
        let judge = |other: &Drawing| {
            let (difference, scale) = (own.difference(other), own.scale_of(other));
            let is_resized = !SAME_SCALE.contains(&scale);
            let level = u32::from(channel_distance(&other.color, &other.ground));
            let is_candidate = difference <= MAX_DOUBTFUL_DIFFERENCE
                && SCALES.contains(&scale)
                && match self.kind {
                    Kind::Lamp { is_coloured } => is_resized && may_be_lit(other.color, other.ground, is_coloured),
                    Kind::Picture { .. } if channel_distance(&own.ground, &other.ground) <= SAME_COLOR => {
                        is_resized && channel_distance(&own.color, &other.color) <= SAME_COLOR
                    }
                    Kind::Picture { .. } => is_in_opposite_theme(own, other, frame),
                };
            let is_dim = matches!(self.kind, Kind::Lamp { .. }) && level < LIT;
            let doubt =
                is_dim.then_some(PictureDoubt::Dim).or((difference > MAX_DIFFERENCE).then_some(PictureDoubt::Differs));
            is_candidate.then(|| PictureMatch {
                rect: other.rect.moved(view.x, view.y),
                similarity: f64::from(0.98 - difference),
                doubt,
            })
        };
        let mut found: Vec<PictureMatch> = own.like_it(&frame.crop(view)).iter().filter_map(judge).collect();
        found.sort_by(|a, b| b.similarity.total_cmp(&a.similarity));
        let is_best_there = |at: &usize| !found[..*at].iter().any(|better| better.rect.coincides(found[*at].rect));
        (0..found.len()).filter(is_best_there).map(|at| found[at]).collect()
    }

    fn view(&self, frame: &Frame, area: Rect) -> Rect {
        let (width, height) = self.size();
        area.grown(width / 2 + 1, height / 2 + 1).clipped(frame.bounds())
    }
}

/// The whole screen has turned from light to dark, or back, and the drawing is as plain to see as it was.
/// On a screen that still has the picture's own ground, the swap is a state, such as that of a selected button.
fn is_in_opposite_theme(own: &Drawing, other: &Drawing, frame: &Frame) -> bool {
    let is_light = |color: [u8; 3]| color.iter().map(|level| u32::from(*level)).sum::<u32>() > 3 * 128;
    let contrast = |drawing: &Drawing| f32::from(channel_distance(&drawing.color, &drawing.ground));
    let is_plain = |color: [u8; 3]| color::chroma(color) < 48;
    let has_same_ink =
        if is_plain(own.color) { is_plain(other.color) } else { hue_of(&own.color) == hue_of(&other.color) };
    let keeps_ground = || {
        let screen = frame.picture();
        let blocks = screen.as_chunks::<3>().0.chunks_exact(16);
        let is_ground = |block: &&[[u8; 3]]| block.iter().all(|pixel| channel_distance(pixel, &own.ground) <= 12);
        16 * blocks.filter(is_ground).count() as i64 > other.rect.area()
    };
    is_plain(own.ground)
        && is_plain(other.ground)
        && is_light(own.ground) != is_light(other.ground)
        && is_light(other.ground) == is_light(ground_of(frame, frame.bounds()))
        && has_same_ink
        && (0.7..1.4).contains(&(contrast(other) / contrast(own)))
        && !keeps_ground()
}

fn may_be_lit(color: [u8; 3], ground: [u8; 3], is_coloured: bool) -> bool {
    let level = channel_distance(&color, &ground);
    let chroma = color.iter().max().unwrap_or(&0) - color.iter().min().unwrap_or(&0);
    u32::from(level) >= LIT || chroma.min(level) >= MIN_DIMMED_CHROMA || !is_coloured && level >= MIN_DIMMED_GREY
}

/// A needle adds ink or hides some. Another symbol does both, or much of either.
fn is_other_symbol(overlay: &Overlay) -> bool {
    overlay.missing.min(overlay.extra) > 0.4
        || overlay.missing_share > 0.17
        || overlay.extra_share > 0.45
        || overlay.covered_share > 0.8
}

/// A region may be so tight that its lamp takes most of it.
fn ground_of(frame: &Frame, area: Rect) -> [u8; 3] {
    let picture = frame.crop(area);
    if area.area() > 200 * 200 {
        picture::dominant_color(picture.chunks_exact(3).step_by(7))
    } else {
        border_color(&picture)
    }
}

#[cfg(test)]
mod tests {
    use image::Rgb;

    use super::*;

    const GROUND: [u8; 3] = [14, 18, 26];
    const AMBER: [u8; 3] = [255, 170, 0];

    /// A ring around a bar that stands or lies, in a picture of `side` pixels.
    fn lamp(side: u32, color: [u8; 3], (shift, scale): (f32, f32), stands: bool) -> RgbImage {
        RgbImage::from_fn(side, side, |x, y| {
            let [dx, dy] = [x, y].map(|at| (at as f32 - side as f32 / 2.0 - shift) / scale);
            let (across, along) = if stands { (dx, dy) } else { (dy, dx) };
            let outside = ((dx.hypot(dy) - 17.0).abs() - 1.5).min((across.abs() - 2.0).max(along.abs() - 10.0));
            let cover = (0.5 - outside).clamp(0.0, 1.0);
            Rgb([0, 1, 2].map(|at| (f32::from(GROUND[at]) * (1.0 - cover) + f32::from(color[at]) * cover) as u8))
        })
    }

    fn doubts(screen: &RgbImage) -> Vec<Option<PictureDoubt>> {
        let template = Template::new(&lamp(48, AMBER, (0.0, 1.0), true).convert(), &[], true).unwrap();
        let frame = Frame::new(screen);
        template.altered_matches(&frame, frame.bounds()).iter().map(|found| found.doubt).collect()
    }

    #[test]
    fn a_picture_is_known_at_another_scale_and_in_the_opposite_theme_and_another_is_not() {
        let found = |reference: &RgbImage, is_lamp: bool, screen: &RgbImage| {
            let (template, frame) = (Template::new(&reference.convert(), &[], is_lamp).unwrap(), Frame::new(screen));
            Vec::from_iter(template.redrawn_matches(&frame, frame.bounds()).iter().map(|found| found.doubt))
        };
        for (is_lamp, scale) in
            [true, false].into_iter().flat_map(|is_lamp| [0.7, 1.5, 2.0].map(|scale| (is_lamp, scale)))
        {
            let own = |color, stands| {
                found(&lamp(48, AMBER, (0.0, 1.0), true), is_lamp, &lamp(140, color, (0.3, scale), stands))
            };
            assert_eq!(
                [own(AMBER, true), own(AMBER, false), own([58, 44, 20], true)],
                [vec![None], vec![], vec![]],
                "{scale}"
            );
        }
        let inverted = |color| {
            let mut screen = lamp(140, color, (0.0, 1.0), true);
            image::imageops::invert(&mut screen);
            screen
        };
        let (white, mut with_selection) = (lamp(48, [240; 3], (0.0, 1.0), true), inverted([240; 3]));
        image::imageops::replace(&mut with_selection, &RgbImage::from_pixel(140, 30, Rgb(GROUND)), 0, 0);
        let screens = [inverted([240; 3]), inverted([100; 3]), with_selection];
        assert_eq!(screens.map(|screen| found(&white, false, &screen)), [vec![None], vec![], vec![]]);
    }

    #[test]
    fn a_lit_lamp_is_never_missed_and_an_unlit_one_never_doubted() {
        for pose in [(0.5, 1.0), (0.0, 1.07), (1.3, 0.94)] {
            assert_eq!(doubts(&lamp(100, AMBER, pose, true)), [None], "{pose:?}");
        }
        assert_eq!(doubts(&lamp(100, [105, 70, 0], (0.0, 1.0), true)), [Some(PictureDoubt::Dim)]);
        for needle in [[255; 3], [230, 30, 30], AMBER, GROUND] {
            let mut crossed = lamp(100, AMBER, (0.0, 1.0), true);
            (20..160).for_each(|at| crossed.put_pixel(28 + at / 5 + at % 2, at / 2, Rgb(needle)));
            assert_eq!(doubts(&crossed), [Some(PictureDoubt::Differs)], "{needle:?}");
        }
        for (color, stands) in [(GROUND, true), ([120, 124, 130], true), ([58, 44, 20], true), (AMBER, false)] {
            assert_eq!(doubts(&lamp(100, color, (0.0, 1.0), stands)), [], "{color:?}");
        }
    }
}
