//! Whether a widget is greyed out: its text has far less contrast than the screen's other texts.

use super::{Kind, Screen, Widget};
use crate::color::chroma;
use crate::layout::Element;
use crate::picture::channel_distance;

// Parts of the usual contrast.
const MAX_DISABLED: f32 = 0.58;
const MIN_ENABLED: f32 = 0.68;
/// Above this, a whole row of grey texts is a style.
const MAX_PLAINLY_DISABLED: f32 = 0.42;

/// The colour of a text's letters, and of its ground.
pub fn colors(screen: &Screen, text: &Element) -> ([u8; 3], [u8; 3]) {
    let ground = screen.ground_around(text.rect);
    let mut pixels: Vec<[u8; 3]> = screen.crop(text.rect).pixels().map(|pixel| pixel.0).collect();
    pixels.sort_by_key(|pixel| channel_distance(pixel, &ground));
    (pixels.get(pixels.len() * 49 / 50).copied().unwrap_or(ground), ground)
}

pub fn contrast(screen: &Screen, text: &Element) -> f32 {
    let (ink, ground) = colors(screen, text);
    channel_distance(&ink, &ground).into()
}

pub struct Contrasts {
    usual: f32,
}

impl Contrasts {
    pub fn of(screen: &Screen) -> Self {
        let mut all: Vec<f32> =
            screen.texts.iter().filter(|text| text.is_label()).map(|text| contrast(screen, text)).collect();
        all.sort_by(f32::total_cmp);
        Self { usual: all.get(all.len() * 7 / 10).map_or(200.0, |usual| usual.clamp(110.0, 225.0)) }
    }

    pub fn is_enabled(&self, screen: &Screen, text: &Element) -> Option<bool> {
        let (ink, ground) = colors(screen, text);
        let share = f32::from(channel_distance(&ink, &ground)) / self.usual;
        let is_coloured = chroma(ink).max(chroma(ground)) >= 70;
        // A coloured button that is greyed out keeps a good part of its contrast.
        let is_paled = (70..180).contains(&chroma(ground)) && share < 0.85 && ground.iter().all(|level| *level >= 80);
        match () {
            () if share >= MIN_ENABLED && !is_paled => Some(true),
            () if share <= if is_coloured { MAX_PLAINLY_DISABLED } else { MAX_DISABLED } => Some(false),
            () => None,
        }
    }

    fn is_merely_grey(&self, screen: &Screen, text: &Element) -> bool {
        contrast(screen, text) / self.usual > MAX_PLAINLY_DISABLED
    }
}

pub fn judge(screen: &Screen, widgets: &mut [Widget]) {
    let contrasts = Contrasts::of(screen);
    let mark = |widget: &Widget| {
        let ground = screen.ground_around(widget.rect);
        screen.crop(widget.rect).pixels().map(|pixel| channel_distance(&pixel.0, &ground)).max().unwrap_or(0)
    };
    let marks: Vec<(Kind, Option<bool>, u8)> =
        widgets.iter().filter(|own| own.kind.is_toggle()).map(|own| (own.kind, own.is_on, mark(own))).collect();
    for widget in widgets {
        // A browser greys the mark out and leaves its label.
        let is_pale = widget.kind.is_toggle() && {
            let strongest = marks
                .iter()
                .filter(|own| (own.0, own.1) == (widget.kind, widget.is_on))
                .map(|own| own.2)
                .max()
                .unwrap_or(0);
            mark(widget) < strongest / 2 + 4
                || widget.is_on == Some(true) && widget.kind != Kind::Switch && mark(widget) < 80
        };
        let is_entry = matches!(widget.kind, Kind::Dropdown | Kind::Spinbox | Kind::Field);
        let Some(text) = (if is_entry { &widget.text } else { &widget.label }) else { continue };
        let is_enabled = contrasts.is_enabled(screen, text);
        widget.is_enabled = match widget.kind {
            // A grey text in a field may be a hint, and tabs that are not selected are often grey.
            Kind::Field if is_enabled == Some(false) => {
                widget.label.as_ref().and_then(|label| contrasts.is_enabled(screen, label)).filter(|is_so| !is_so)
            }
            Kind::Tab | Kind::Item if is_enabled == Some(false) && contrasts.is_merely_grey(screen, text) => None,
            Kind::Slider | Kind::Progress | Kind::Gauge => None,
            _ if is_pale => is_enabled.filter(|is_so| !is_so),
            _ => is_enabled,
        };
        if widget.kind == Kind::Field && is_enabled == Some(false) && widget.label.is_none() {
            widget.label = widget.text.clone();
        }
    }
}
