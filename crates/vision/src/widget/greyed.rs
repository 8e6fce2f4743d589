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
    let on_buttons = widgets.iter().filter(|own| own.kind == Kind::Button).filter_map(|own| own.label.as_ref());
    let buttons: Vec<f32> = on_buttons.map(|text| contrast(screen, text)).collect();
    let labels = widgets.iter().filter(|own| own.kind.is_toggle()).filter_map(|own| own.label.as_ref());
    let toggles: Vec<f32> = labels.map(|text| contrast(screen, text)).collect();
    for widget in widgets {
        // A browser greys the mark out and leaves its label.
        let is_pale = widget.kind.is_toggle() && {
            let strongest = marks
                .iter()
                .filter(|own| own.1 == widget.is_on && (own.0 == Kind::Switch) == (widget.kind == Kind::Switch))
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
            // White on grey is how some themes draw every button.
            Kind::Button if is_enabled != Some(true) && colors(screen, text).0.iter().all(|level| *level >= 240) => {
                let own = contrast(screen, text);
                match buttons.iter().all(|other| *other < 1.15 * own) {
                    true => buttons.iter().any(|other| 2.0 * other < own).then_some(true),
                    false => is_enabled,
                }
            }
            Kind::Slider | Kind::Progress | Kind::Gauge => None,
            // Where all of its like are as grey, that is the theme's colour for them.
            kind if (kind.is_toggle() || kind == Kind::Button)
                && is_enabled == Some(false)
                && contrasts.is_merely_grey(screen, text) =>
            {
                let like = if kind == Kind::Button { &buttons } else { &toggles };
                like.iter().any(|other| *other > 1.3 * contrast(screen, text)).then_some(false)
            }
            _ if is_pale => is_enabled.filter(|is_so| !is_so),
            _ => is_enabled,
        };
        if widget.kind == Kind::Field && is_enabled == Some(false) && widget.label.is_none() {
            widget.label = widget.text.clone();
        }
    }
}
