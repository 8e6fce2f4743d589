//! Small drawings: icons, tell-tales, and the marks of check boxes, radio buttons and switches.

mod network;
pub(crate) mod proposals;
mod ringed;

use image::RgbImage;
pub use network::{GlyphError, GlyphNetwork, icon_names};
use proposals::Proposal;

use crate::color::chroma;
use crate::geometry::Rect;
use crate::ink::border_color;
use crate::layout::Element;
use crate::picture::{self, channel_distance};
use crate::shapes::Shape;

/// The classes that name nothing.
const TEXT: &str = "text";
const CLUTTER: &str = "clutter";
const UNKNOWN_SYMBOL: &str = "symbol";

/// A larger one with a drawing in it is a tile or a dial.
const MAX_ICON: i32 = 56;
const SURE: f32 = 0.8;
/// A class that is less likely than this is ruled out.
const POSSIBLE: f32 = 0.03;

#[derive(Clone, Debug)]
pub struct Glyph {
    pub rect: Rect,
    has_parts: bool,
    /// The classes that are not ruled out, the likeliest first.
    guesses: Vec<(&'static str, f32)>,
}

impl Glyph {
    pub(crate) fn named(rect: Rect, name: &'static str) -> Self {
        Self { rect, has_parts: false, guesses: vec![(name, 1.0)] }
    }

    /// It is as likely the one as the other.
    pub(crate) fn either(rect: Rect, names: [&'static str; 2]) -> Self {
        Self { rect, has_parts: false, guesses: names.map(|name| (name, 0.5)).into() }
    }

    /// What it surely is.
    pub fn name(&self) -> Option<&'static str> {
        let (name, probability) = self.best();
        (probability >= SURE && ![TEXT, CLUTTER, UNKNOWN_SYMBOL].contains(&name)).then_some(name)
    }

    pub fn may_be(&self, name: &str) -> bool {
        self.guesses.iter().any(|guess| guess.0 == name)
    }

    pub fn is_likely(&self, name: &str) -> bool {
        self.share(|own| own == name) >= 0.4
    }

    pub fn is_toggle(&self) -> bool {
        is_toggle(self.best().0)
    }

    pub(crate) fn is_switch(&self) -> bool {
        self.name().is_some_and(|name| name.starts_with("switch ")) && 10 * self.rect.w >= 13 * self.rect.h
    }

    /// The likeliest class, and how likely that is.
    pub(crate) fn best(&self) -> (&'static str, f32) {
        self.guesses.first().copied().unwrap_or((CLUTTER, 0.0))
    }

    pub(crate) fn share(&self, is_counted: impl Fn(&str) -> bool) -> f32 {
        self.guesses.iter().filter(|guess| is_counted(guess.0)).map(|guess| guess.1).sum()
    }

    fn is_drawing(&self) -> bool {
        self.share(|name| name != TEXT && name != CLUTTER) > 0.6
    }
}

fn is_toggle(name: &str) -> bool {
    ["checkbox ", "radio ", "switch "].iter().any(|kind| name.starts_with(kind))
}

/// Not one that a few toggles or icons together look like, or any icon in a ring.
fn is_whole_icon(name: &str) -> bool {
    let lookalikes = ["more", "grid", "list", "menu", "tune", "pause", "stop"];
    icon_names().any(|own| own == name) && !lookalikes.contains(&name)
}

/// The drawings among the `outlines`, which are those of one picture at several contrasts.
pub(crate) fn find(
    network: &mut GlyphNetwork,
    picture: &RgbImage,
    outlines: &[Vec<Shape>],
    texts: &[Element],
    boxes: &[Rect],
) -> Result<Vec<Glyph>, GlyphError> {
    let proposals = proposals::of(outlines, texts, boxes);
    let rects: Vec<Rect> = proposals.iter().map(|proposal| proposal.rect).collect();
    let glyph = |(proposal, guesses): (&Proposal, Vec<(&'static str, f32)>)| {
        let is_more = proposal.is_dots && guesses.iter().any(|guess| guess.0 == "more" && guess.1 >= 0.25);
        let guesses = if is_more { vec![("more", 1.0)] } else { guesses };
        Some(Glyph { rect: proposal.rect, has_parts: proposal.has_parts, guesses })
            .filter(|glyph| glyph.is_drawing() && (proposal.stands_alone || glyph.is_toggle()))
    };
    let mut candidates: Vec<Glyph> =
        proposals.iter().zip(network.classify(picture, &rects)?).filter_map(glyph).collect();
    // It has taken in the first letter of a label.
    let is_cut = |glyph: &Glyph, text: &Element| {
        text.is_label() && text.rect.overlaps(glyph.rect) && text.rect.right() > glyph.rect.right() + text.size
    };
    candidates.retain(|glyph| {
        glyph.name().is_some() || !glyph.has_parts || glyph.is_toggle() || !texts.iter().any(|text| is_cut(glyph, text))
    });
    // It has taken in the shadows of the marks above and below it.
    candidates.retain(|glyph| !(glyph.has_parts && glyph.is_toggle() && 2 * glyph.rect.h > 3 * glyph.rect.w));
    let toggles: Vec<Rect> = candidates.iter().filter(|glyph| glyph.is_toggle()).map(|glyph| glyph.rect).collect();
    candidates.retain(|glyph| !toggles.iter().any(|toggle| is_halo(picture, glyph.rect, *toggle)));
    name_ticked_boxes(&mut candidates);
    let mut glyphs = one_for_each_drawing(candidates);
    ringed::find_marks(network, picture, outlines, texts, &mut glyphs)?;
    Ok(glyphs)
}

/// The grey or white drawing in `area`, though a coloured needle may cross it.
pub(crate) fn under_needle(
    network: &mut GlyphNetwork,
    picture: &RgbImage,
    area: Rect,
) -> Result<Option<Glyph>, GlyphError> {
    let (area, mut grey) = (area.clipped(picture::bounds(picture)), picture::crop(picture, area));
    let is_dark = border_color(&grey)[1] < 128;
    for pixel in grey.pixels_mut() {
        let [low, high] = [pixel.0.into_iter().min(), pixel.0.into_iter().max()].map(Option::unwrap_or_default);
        pixel.0 = [if is_dark { low } else { 255 - high }; 3];
    }
    let inner = picture::bounds(&grey).grown(-2, -2);
    let parts = crate::shapes::connected(grey.pixels().map(|pixel| pixel[0] >= 100).collect(), area.w);
    let whole = parts.iter().map(|part| part.rect).filter(|part| inner.encloses(*part)).reduce(Rect::union);
    let Some(rect) = whole.filter(|whole| whole.h >= 10) else { return Ok(None) };
    let guesses = network.classify(&grey, &[rect])?.pop().unwrap_or_default();

    Ok(Some(Glyph { rect: rect.moved(area.x, area.y), has_parts: true, guesses })
        .filter(|glyph| glyph.name().is_some() && !glyph.is_toggle()))
}

/// The pale ring that the focus draws around a toggle would make that a mark within a larger one.
fn is_halo(picture: &RgbImage, outer: Rect, toggle: Rect) -> bool {
    let width = toggle.x - outer.x;
    let is_around = [toggle.y - outer.y, outer.right() - toggle.right(), outer.bottom() - toggle.bottom()]
        .iter()
        .all(|own| own.abs_diff(width) <= 1);
    if !is_around || width < 2 || 5 * toggle.h < 3 * outer.h {
        return false;
    }
    let [ground, band] = [outer.grown(3, 3), outer.grown(-1, -1)].map(|own| border_color(&picture::crop(picture, own)));
    let strongest =
        picture::crop(picture, toggle.grown(1, 1)).pixels().map(|pixel| channel_distance(&pixel.0, &ground)).max();
    let strength = channel_distance(&band, &ground);
    chroma(band) >= 25 && strength < 90 && strongest.is_some_and(|own| own / 3 >= strength / 2)
}

/// A large tick in a solid box looks as much like a bare one, but it is a drawing of its own within the box.
fn name_ticked_boxes(candidates: &mut [Glyph]) {
    let ticks: Vec<Rect> =
        candidates.iter().filter(|glyph| glyph.name() == Some("check")).map(|glyph| glyph.rect).collect();
    for glyph in candidates.iter_mut().filter(|glyph| glyph.name().is_none() && glyph.may_be("checkbox on")) {
        let (own, share) = (glyph.rect, glyph.share(|name| ["check", "checkbox on"].contains(&name)));
        if share >= SURE && own.w.abs_diff(own.h) <= 1 && ticks.iter().any(|tick| own.grown(-1, -1).encloses(*tick)) {
            glyph.guesses = vec![("checkbox on", share)];
        }
    }
}

/// A drawing is proposed once for each contrast, and its parts are proposed too.
fn one_for_each_drawing(mut candidates: Vec<Glyph>) -> Vec<Glyph> {
    candidates.sort_by_key(|glyph| -glyph.rect.area());
    let mut kept: Vec<Glyph> = Vec::new();
    for whole in &candidates {
        let is_part = |larger: &Glyph| {
            // Something unknown may be a frame, with a small icon in it.
            let is_frame = !larger.has_parts
                && if larger.best().1 < SURE { 2 } else { 4 } * whole.rect.area() < larger.rect.area();
            // Or it may be a column of switches.
            let is_in_line = larger.rect.w <= whole.rect.w + 4 || larger.rect.h <= whole.rect.h + 4;
            // Three rings that stand apart look like the dots of a menu.
            let is_spread =
                larger.name() == Some("more") && whole.rect.h >= 11 && 10 * larger.rect.h >= 44 * whole.rect.h;
            let is_neighbour = match whole.name().and_then(|name| name.split(' ').next()) {
                Some("switch") => is_in_line && whole.rect.h >= 14,
                Some("checkbox" | "radio") if is_spread => true,
                Some("checkbox") => larger.name().is_none() && larger.has_parts && whole.rect.h >= 12,
                Some("radio") => larger.name().is_none() && larger.has_parts && is_in_line,
                _ => false,
            };
            // Or the ticks of a dial, around its icon.
            let is_amid = whole.name().is_some()
                && whole.rect.h >= 12
                && larger.best().1 < SURE
                && 12 * whole.rect.area() < larger.rect.area();
            let is_stack = is_amid || is_neighbour && 2 * whole.rect.area() <= larger.rect.area();
            // The dash on a bookmark is no minus, though the bookmark is not sure.
            let is_detail = larger.share(|name| is_whole_icon(name) && Some(name) != whole.name()) >= 0.3
                && larger.rect.w.max(larger.rect.h) <= MAX_ICON;
            larger.rect.grown(1, 1).contains(whole.rect.centre())
                && (is_detail || !is_stack && (larger.name().is_some() || !is_frame))
        };
        if kept.iter().any(is_part) {
            continue;
        }
        // The dot of a radio button is an empty one by itself.
        let least = if whole.name().is_some() && whole.is_toggle() { 0.72 } else { 0.5 };
        let is_same = |other: &&Glyph| {
            whole.rect.grown(2, 2).encloses(other.rect) && other.rect.area() as f64 >= least * whole.rect.area() as f64
        };
        let views: Vec<&Glyph> = candidates.iter().filter(is_same).collect();
        let certainty = |glyph: &Glyph| glyph.best().1 * if glyph.best().0 == UNKNOWN_SYMBOL { 0.85 } else { 1.0 };
        let mut best = (*views.iter().max_by(|a, b| certainty(a).total_cmp(&certainty(b))).unwrap_or(&whole)).clone();
        if let Some(rival) = views.iter().find(|view| view.name().is_some() && view.name() != best.name()) {
            best.guesses = [best.best(), rival.best()].map(|(name, probability)| (name, probability / 2.0)).into();
        }
        kept.push(best);
    }
    let named: Vec<Rect> = kept.iter().filter(|glyph| glyph.name().is_some()).map(|glyph| glyph.rect).collect();
    kept.retain(|glyph| {
        // At a higher contrast, the same drawing lacks its soft edge.
        let reach = if glyph.name().is_none() && glyph.has_parts { glyph.rect.grown(1, 1) } else { glyph.rect };
        !named.iter().any(|inner| glyph.rect != *inner && reach.encloses(*inner))
    });
    kept
}
