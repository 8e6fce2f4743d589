//! A second look at the controls. Outlines miss a faint one, or take a part for the whole, which a detector does not.

pub mod boxes;
mod detector;
pub mod marks;
pub mod missed;

use image::RgbImage;

pub use self::detector::Detector;
use self::detector::{Part, Role};
use super::{Kind, Screen, Widget};
use crate::geometry::Rect;
use crate::glyph::GlyphError;
use crate::shapes::Shape;

/// The chance that there is a control at all.
const SURE: f32 = 0.9;

/// Its numbers are chances.
#[derive(Clone, Copy, Debug)]
pub struct Control {
    kind: Kind,
    rect: Rect,
    chance: f32,
    kind_chance: f32,
    /// Off and on. A switch is on if its knob is at the right.
    states: [f32; 2],
    pub disabled: f32,
    pub focused: f32,
}

impl Control {
    pub fn is_sure(&self) -> bool {
        self.chance >= SURE
    }

    /// Whether a box has about its place and its size.
    fn fits(&self, rect: Rect) -> bool {
        let own = self.rect;
        own.coincides(rect) && [(own.w, rect.w), (own.h, rect.h)].iter().all(|(a, b)| 4 * a.min(b) >= 3 * a.max(b))
    }

    /// An outline is more exact, where there is one.
    fn exact_rect(&self, outlines: &[Vec<Shape>]) -> Rect {
        let own = self.rect;
        let error = |other: &Rect| {
            let steps = [own.x - other.x, own.y - other.y, own.right() - other.right(), own.bottom() - other.bottom()];
            steps.map(i32::abs).into_iter().fold(0, i32::max)
        };
        let near = outlines.iter().flatten().map(Shape::enclosed).filter(|other| error(other) <= 1 + own.h / 10);
        near.min_by_key(error).unwrap_or(own)
    }
}

pub fn find(detector: &mut Detector, picture: &RgbImage, letter_height: i32) -> Result<Vec<Control>, GlyphError> {
    let parts = detector.find(picture, letter_height)?;
    let whole = |part: &Part| match part.role {
        Role::Mark if marks::has_knob_in_middle(picture, &part.control) => {
            Some(Control { states: [0.0; 2], ..part.control })
        }
        Role::Mark => Some(part.control),
        Role::Start => None,
        Role::End => with_start(&part.control, &parts),
    };
    Ok(parts.iter().filter_map(whole).collect())
}

/// The whole of a button or an entry, if what comes before its right end is a left end like it.
fn with_start(end: &Control, parts: &[Part]) -> Option<Control> {
    let before = parts.iter().filter(|own| own.control.rect.shares_row(end.rect) && own.control.rect.x < end.rect.x);
    let start = before.max_by_key(|own| own.control.rect.x).filter(|own| own.role == Role::Start)?.control;
    let (own, other) = (end.rect, start.rect);
    let is_level = 4 * (own.y - other.y).abs().max((own.bottom() - other.bottom()).abs()) <= own.h;
    let is_alike = (start.kind == Kind::Button) == (end.kind == Kind::Button);
    is_level.then(|| Control {
        rect: Rect::from_edges(other.x, own.y.midpoint(other.y), own.right(), own.bottom().midpoint(other.bottom())),
        chance: start.chance.min(end.chance),
        kind_chance: end.kind_chance * if is_alike { 1.0 } else { 1.0 - start.kind_chance },
        disabled: start.disabled.midpoint(end.disabled),
        focused: start.focused.midpoint(end.focused),
        ..*end
    })
}

/// What the detector saw of a widget.
pub fn of<'a>(screen: &'a Screen, widget: &Widget) -> Option<&'a Control> {
    let family = |kind: Kind| (kind.is_toggle(), kind == Kind::Switch);
    screen.controls.iter().find(|own| own.rect.coincides(widget.rect) && family(own.kind) == family(widget.kind))
}

/// Whether a text stands on a control that looks focused.
pub fn may_have_focus(screen: &Screen, text: Rect) -> bool {
    screen.controls.iter().any(|own| own.rect.contains(text.centre()) && own.focused > 0.5)
}
