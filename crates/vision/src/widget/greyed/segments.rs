//! Tabs and segments that have faces look like buttons, and a theme may dim all but the chosen one.

use super::{Contrasts, colors, contrast};
use crate::geometry::Rect;
use crate::picture::channel_distance;
use crate::widget::{Kind, Screen, Widget};

/// Part of the usual contrast.
const MAX_DIMMED: f32 = 0.85;
const SAME_INK: u8 = 28;

/// Whether a button is one of several that nearly touch, and at most one of them lacks its grey letters.
pub fn is_dimmed_option(screen: &Screen, contrasts: &Contrasts, all: &[Widget], button: &Widget) -> bool {
    let is_dim = |text: &_| button.kind == Kind::Button && contrast(screen, text) < MAX_DIMMED * contrasts.usual;
    let Some(ink) = button.label.as_ref().filter(|text| is_dim(text)).map(|text| colors(screen, text).0) else {
        return false;
    };
    let strip = strip_of(screen, all, button.rect);
    let is_alike = |own: &&&Widget| {
        own.is_on != Some(true)
            && own.label.as_ref().is_some_and(|text| channel_distance(&colors(screen, text).0, &ink) <= SAME_INK)
    };
    match strip.len() - strip.iter().filter(is_alike).count() {
        // The chosen one may not have been seen.
        0 => strip.len() > 1 && button.label.as_ref().is_some_and(|text| contrasts.is_merely_grey(screen, text)),
        others => others == 1 && strip.len() > 2,
    }
}

/// The chosen tab may have no face, and is then only as wide as its letters.
fn strip_of<'a>(screen: &Screen, all: &'a [Widget], face: Rect) -> Vec<&'a Widget> {
    // At the top of the screen, a row is likelier to be one of tabs.
    let max_gap = if screen.texts.iter().all(|text| text.rect.bottom() > face.y) { face.h } else { face.h / 5 + 2 };
    let mut row: Vec<&Widget> =
        all.iter().filter(|own| matches!(own.kind, Kind::Button | Kind::Tab) && own.rect.shares_row(face)).collect();
    row.sort_by_key(|own| own.rect.x);
    let are_close =
        |a: &&Widget, b: &&Widget| a.rect.gap_x(b.rect) <= max_gap || a.kind == Kind::Tab || b.kind == Kind::Tab;
    row.chunk_by(are_close).find(|strip| strip.iter().any(|own| own.rect == face)).unwrap_or_default().to_vec()
}
