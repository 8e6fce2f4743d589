//! Whether a widget is greyed out: its text or its mark has far less contrast than those of its like.

mod segments;

use std::cell::LazyCell;

use super::appearance::{Opinion, Opinions};
use super::network::log_odds;
use super::{Kind, Screen, Widget, controls};
use crate::color::{chroma, hue_of};
use crate::geometry::Rect;
use crate::layout::Element;
use crate::picture::{channel_distance, dominant_color};

// Parts of the usual contrast.
const MAX_DISABLED: f32 = 0.58;
const MIN_ENABLED: f32 = 0.68;
/// Above this, a whole row of grey texts is a style.
const MAX_PLAINLY_DISABLED: f32 = 0.42;
const MAX_ILLEGIBLE: f32 = 0.33;

// Chances of being disabled. To take a disabled widget for enabled is the likelier mistake, so that needs more certainty.
const MAX_ENABLED: f32 = 0.035;
const MIN_DISABLED: f32 = 0.86;
/// How much the detector's opinion counts. It sees no peers, and so cannot tell a faint theme from a faded control.
const DETECTOR_SAY: f32 = 0.25;

/// Few themes leave so much to the letters of a button that is greyed out.
const FULL_CONTRAST: u8 = 210;

const MIN_VIVID: u8 = 140;

/// Of a text's letters, and of its ground.
type Colors = ([u8; 3], [u8; 3]);

pub fn colors(screen: &Screen, text: &Element) -> Colors {
    let ground = screen.ground_around(text.rect);
    let mut pixels: Vec<[u8; 3]> = screen.crop(text.rect).pixels().map(|pixel| pixel.0).collect();
    pixels.sort_by_key(|pixel| channel_distance(pixel, &ground));
    (pixels.get(pixels.len() * 49 / 50).copied().unwrap_or(ground), ground)
}

pub fn contrast(screen: &Screen, text: &Element) -> f32 {
    let (ink, ground) = colors(screen, text);
    channel_distance(&ink, &ground).into()
}

/// How far a toggle stands out from its ground, where it does so most.
pub fn strength(screen: &Screen, toggle: &Widget) -> f32 {
    let ground = screen.ground_around(toggle.rect);
    screen.crop(toggle.rect).pixels().map(|pixel| channel_distance(&pixel.0, &ground)).max().unwrap_or(0).into()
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

    pub fn is_merely_grey(&self, screen: &Screen, text: &Element) -> bool {
        contrast(screen, text) / self.usual > MAX_PLAINLY_DISABLED
    }
}

pub fn judge(screen: &Screen, opinions: &Opinions, widgets: &mut [Widget]) {
    let contrasts = Contrasts::of(screen);
    let is_dimmed: Vec<bool> =
        widgets.iter().map(|own| segments::is_dimmed_option(screen, &contrasts, widgets, own)).collect();
    let buttons = widgets.iter().filter(|own| own.kind == Kind::Button);
    let buttons: Vec<_> = buttons.filter_map(|own| Some(colors(screen, own.label.as_ref()?))).collect();
    let has_white_field = widgets.iter().any(|own| own.kind == Kind::Field && is_white_on_grey(screen, own));
    let vivid_sliders: Vec<Rect> =
        widgets.iter().filter(|own| own.kind == Kind::Slider && is_vivid(screen, own)).map(|own| own.rect).collect();
    for (index, widget) in widgets.iter_mut().enumerate() {
        if widget.kind == Kind::Slider {
            widget.is_enabled = is_slider_enabled(screen, widget, &contrasts, &vivid_sliders);
            continue;
        }
        if widget.kind == Kind::Field && widget.text.is_none() {
            widget.is_enabled = is_empty_field_enabled(screen, widget, &contrasts, has_white_field);
            continue;
        }
        let Some(text) = (if widget.kind.is_entry() { &widget.text } else { &widget.label }) else { continue };
        let (by_text, own) = (contrasts.is_enabled(screen, text), LazyCell::new(|| colors(screen, text)));
        let opinion = opinions.get(&index).filter(|_| !widget.kind.is_entry() && !is_dimmed[index]);
        let compared = opinion.map(|own| is_seen_as_enabled(screen, widget, *own));
        let is_judged_disabled = compared == Some(Some(false));
        widget.is_enabled = match widget.kind {
            Kind::Button | Kind::Item | Kind::Label if buttons.iter().any(|other| is_see_through(*own, *other)) => {
                // A theme may dim the options that are not chosen.
                Some(false).filter(|_| !widget.is_option || is_judged_disabled)
            }
            // A grey text in a field may be a hint, and tabs that are not selected are often grey.
            Kind::Field if by_text == Some(false) => {
                widget.label.as_ref().and_then(|label| contrasts.is_enabled(screen, label)).filter(|is_so| !is_so)
            }
            Kind::Tab | Kind::Item if by_text == Some(false) && contrasts.is_merely_grey(screen, text) => None,
            Kind::Button if is_dimmed[index] => by_text.filter(|is_so| *is_so),
            Kind::Progress | Kind::Gauge => None,
            Kind::Button if channel_distance(&own.0, &own.1) >= FULL_CONTRAST => (!is_judged_disabled).then_some(true),
            _ => match compared {
                // Where all of a kind are greyed out, the network has none to compare with.
                Some(None) => (contrast(screen, text) < MAX_ILLEGIBLE * contrasts.usual).then_some(false),
                answer => answer.unwrap_or(by_text),
            },
        };
        if widget.kind == Kind::Field && by_text == Some(false) && widget.label.is_none() {
            widget.label = widget.text.clone();
        }
    }
}

/// `opinion` is that of the network that compares the controls.
fn is_seen_as_enabled(screen: &Screen, control: &Widget, opinion: Opinion) -> Option<bool> {
    let seen = controls::of(screen, control).map_or(opinion.disabled, |own| log_odds(own.disabled));
    let odds = (1.0 - DETECTOR_SAY) * opinion.disabled + DETECTOR_SAY * seen;
    (odds < log_odds(MAX_ENABLED)).then_some(true).or((odds > log_odds(MIN_DISABLED)).then_some(false))
}

/// Whether letters and their ground are a coloured button's, faded: that takes as much of its colour as of its contrast.
fn is_see_through((ink, fill): Colors, (full_ink, full_fill): Colors) -> bool {
    let contrast = f32::from(channel_distance(&ink, &fill)) / f32::from(channel_distance(&full_ink, &full_fill));
    let color = f32::from(chroma(fill)) / f32::from(chroma(full_fill));
    chroma(fill) >= 50
        && hue_of(&fill) == hue_of(&full_fill)
        && channel_distance(&ink, &full_ink) >= 50
        && contrast < 0.75
        && (contrast - color).abs() < 0.08
}

/// A theme that fades a field lets the page shine through, so such a one can be used.
fn is_white_on_grey(screen: &Screen, field: &Widget) -> bool {
    let page = screen.ground_around(field.rect.grown(4, 4));
    fill_of(screen, field).iter().all(|level| *level >= 254) && page.iter().any(|level| *level <= 247)
}

fn fill_of(screen: &Screen, field: &Widget) -> [u8; 3] {
    dominant_color(screen.crop(field.rect).chunks_exact(3))
}

fn is_empty_field_enabled(
    screen: &Screen,
    field: &Widget,
    contrasts: &Contrasts,
    has_white_field: bool,
) -> Option<bool> {
    let has_page_color = channel_distance(&fill_of(screen, field), &screen.ground_around(field.rect.grown(4, 4))) <= 3;
    match field.label.as_ref().filter(|label| !contrasts.is_merely_grey(screen, label)) {
        _ if field.is_tentative => None,
        Some(_) => (!is_white_on_grey(screen, field)).then_some(false),
        None if is_white_on_grey(screen, field) => Some(true),
        None => (has_white_field && has_page_color && field.label.is_some()).then_some(false),
    }
}

fn is_vivid(screen: &Screen, slider: &Widget) -> bool {
    screen.crop(slider.rect).pixels().any(|pixel| chroma(pixel.0) >= MIN_VIVID)
}

/// One with no colour may be its theme's way, so only its label or a coloured twin can say that it is greyed out.
fn is_slider_enabled(screen: &Screen, slider: &Widget, contrasts: &Contrasts, vivid: &[Rect]) -> Option<bool> {
    let (own, is_vivid) = (slider.rect, vivid.contains(&slider.rect));
    let is_twin = |other: &Rect| other.w.abs_diff(own.w) <= 2 && other.h.abs_diff(own.h) <= 2;
    let is_bare = || {
        screen.crop(own).pixels().all(|pixel| chroma(pixel.0) < 30)
            && slider.percent.is_some_and(|share| (15.0..85.0).contains(&share.value))
    };
    match slider
        .label
        .as_ref()
        .map(|label| (contrasts.is_enabled(screen, label), contrasts.is_merely_grey(screen, label)))
    {
        Some((Some(false), false)) if !is_vivid => Some(false),
        None | Some((Some(true), _)) if is_vivid => Some(true),
        None if vivid.iter().any(is_twin) && is_bare() => Some(false),
        _ => None,
    }
}
