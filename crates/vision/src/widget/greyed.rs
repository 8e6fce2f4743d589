//! Whether a widget is greyed out: its text or its mark has far less contrast than those of its like.

use std::cell::LazyCell;

use super::{Kind, Screen, Widget};
use crate::color::{chroma, contrast_ratio, hue_of, of_letters};
use crate::geometry::Rect;
use crate::layout::Element;
use crate::picture::{channel_distance, dominant_color};

// Parts of the usual contrast.
const MAX_DISABLED: f32 = 0.58;
const MIN_ENABLED: f32 = 0.68;
/// Above this, a whole row of grey texts is a style.
const MAX_PLAINLY_DISABLED: f32 = 0.42;

// Contrast ratios, as WCAG has them. Designers keep to its 4.5 for text and 3 for buttons, except where those are disabled.
const MIN_LEGIBLE: f32 = 4.3;
const MIN_LEGIBLE_ON_COLOR: f32 = 2.95;
const MAX_ILLEGIBLE: f32 = 1.85;

/// Of a theme that disables a widget by letting the page show through it.
const MAX_OPACITY: f32 = 0.8;

const MIN_VIVID: u8 = 140;

/// No theme draws a tick or a dot so faintly while it can be used.
const MIN_SET_MARK: f32 = 80.0;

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

/// The colour of a toggle that stands out most from its ground, and by how much.
pub fn strongest_color(screen: &Screen, toggle: &Widget) -> ([u8; 3], f32) {
    let (ground, picture) = (screen.ground_around(toggle.rect), screen.crop(toggle.rect));
    let color = picture.pixels().map(|pixel| pixel.0).max_by_key(|color| channel_distance(color, &ground));
    color.map_or((ground, 0.0), |color| (color, channel_distance(&color, &ground).into()))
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

pub fn judge(screen: &Screen, widgets: &mut [Widget]) {
    let contrasts = Contrasts::of(screen);
    let toggles: Vec<ToggleLook> = widgets.iter().filter_map(|widget| ToggleLook::of(screen, widget)).collect();
    let buttons: Vec<ButtonLook> = widgets.iter().filter_map(|widget| ButtonLook::of(screen, widget)).collect();
    let has_white_field = widgets.iter().any(|own| own.kind == Kind::Field && is_white_on_grey(screen, own));
    let vivid_sliders: Vec<Rect> =
        widgets.iter().filter(|own| own.kind == Kind::Slider && is_vivid(screen, own)).map(|own| own.rect).collect();
    for widget in widgets {
        let is_entry = matches!(widget.kind, Kind::Dropdown | Kind::Spinbox | Kind::Field);
        if widget.kind == Kind::Slider {
            widget.is_enabled = is_slider_enabled(screen, widget, &contrasts, &vivid_sliders);
            continue;
        }
        if widget.kind == Kind::Field && widget.text.is_none() {
            widget.is_enabled = is_empty_field_enabled(screen, widget, &contrasts, has_white_field);
            continue;
        }
        let Some(text) = (if is_entry { &widget.text } else { &widget.label }) else { continue };
        let (by_text, own) = (contrasts.is_enabled(screen, text), LazyCell::new(|| colors(screen, text)));
        widget.is_enabled = match widget.kind {
            Kind::Button | Kind::Item | Kind::Label if buttons.iter().any(|other| other.is_shown_fainter(*own)) => {
                // A theme may dim the options that are not chosen.
                Some(false).filter(|_| widget.is_focused.is_none())
            }
            // A grey text in a field may be a hint, and tabs that are not selected are often grey.
            Kind::Field if by_text == Some(false) => {
                widget.label.as_ref().and_then(|label| contrasts.is_enabled(screen, label)).filter(|is_so| !is_so)
            }
            Kind::Tab | Kind::Item if by_text == Some(false) && contrasts.is_merely_grey(screen, text) => None,
            Kind::Progress | Kind::Gauge => None,
            _ => match (ToggleLook::of(screen, widget), ButtonLook::of(screen, widget)) {
                (Some(toggle), _) => toggle.is_enabled(&toggles, contrasts.usual),
                (_, Some(button)) => button.is_enabled(&buttons, contrasts.usual, by_text),
                _ => by_text,
            },
        };
        if widget.kind == Kind::Field && by_text == Some(false) && widget.label.is_none() {
            widget.label = widget.text.clone();
        }
    }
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

/// A theme greys out a toggle's label, or its mark, or both.
struct ToggleLook {
    kind: Kind,
    height: i32,
    is_on: Option<bool>,
    column: i32,
    label: f32,
    is_label_coloured: bool,
    mark: f32,
    chroma: u8,
}

impl ToggleLook {
    fn of(screen: &Screen, widget: &Widget) -> Option<Self> {
        let label = widget.label.as_ref().filter(|_| widget.kind.is_toggle() && widget.kind != Kind::Lamp)?;
        let (color, mark) = strongest_color(screen, widget);
        Some(Self {
            kind: widget.kind,
            height: widget.rect.h,
            is_on: widget.is_on,
            label: contrast(screen, label),
            column: widget.rect.x,
            is_label_coloured: chroma(of_letters(&screen.crop(label.rect.grown(2, 2)))) >= 60,
            mark,
            chroma: chroma(color),
        })
    }

    /// Against the strongest mark in the same state. The coloured ring of the focus does not count.
    fn mark_share(&self, all: &[Self]) -> f32 {
        let is_alike = |other: &&Self| match self.is_on {
            Some(true) => other.is_on == Some(true) && (other.kind != Kind::Switch || self.kind == Kind::Switch),
            _ => {
                other.is_on == self.is_on
                    && other.kind == self.kind
                    && other.height.abs_diff(self.height) <= 3
                    && other.label >= 0.8 * self.label
                    && other.chroma <= self.chroma.saturating_add(25)
            }
        };
        self.mark / all.iter().filter(is_alike).map(|other| other.mark).fold(self.mark.max(1.0), f32::max)
    }

    fn is_enabled(&self, all: &[Self], usual: f32) -> Option<bool> {
        let family = || all.iter().filter(|other| (other.kind == Kind::Switch) == (self.kind == Kind::Switch));
        let label_share = self.label / family().map(|other| other.label).fold(self.label.max(1.0), f32::max);
        let (mark_share, is_set) = (self.mark_share(all), self.is_on == Some(true));
        // Where another has as grey a label and a paler mark, grey is the theme's colour for labels.
        let is_paler_twin = |other: &Self| {
            (other.label / self.label - 1.0).abs() < 0.15 && other.mark_share(all) <= MAX_DISABLED && mark_share > 0.9
        };
        // A theme may draw its rings and its boxes differently, so the one says less of the other.
        let is_far_stronger = |other: &Self| {
            let is_alike =
                other.is_on == self.is_on && other.height.abs_diff(self.height) <= 4 && other.label >= 0.8 * self.label;
            is_alike && other.mark >= 1.9 * self.mark && other.chroma < 60
        };
        // A theme may brighten the label of one that is set.
        let is_faded_from = |other: &Self| {
            other.kind == self.kind && (is_set || other.is_on == self.is_on) && self.label < MAX_OPACITY * other.label
        };
        let is_in_column = |other: &&Self| other.column.abs_diff(self.column) <= 2 && !self.is_label_coloured;
        let column = || all.iter().filter(is_in_column);
        match self.label / usual {
            share if share <= MAX_PLAINLY_DISABLED => Some(false),
            share if share <= MAX_DISABLED && label_share < 0.77 => Some(false),
            _ if mark_share <= 0.55 || label_share < 0.85 && label_share * mark_share < 0.52 => Some(false),
            _ if is_set && self.kind != Kind::Switch && self.mark < MIN_SET_MARK => Some(false),
            _ if column().any(is_faded_from) => Some(false),
            _ if column().any(|other| self.label < 0.86 * other.label) && !column().any(is_paler_twin) => None,
            _ if mark_share < MAX_OPACITY && self.is_on == Some(false)
                || mark_share < MIN_ENABLED && self.mark < 140.0
                || family().any(is_far_stronger) =>
            {
                None
            }
            _ if self.is_on != Some(false) && self.mark < 0.6 * self.label => None,
            // All of a short column may be greyed out.
            share if share < MAX_OPACITY && (1..=2).contains(&column().count()) => None,
            share if share >= MIN_ENABLED => Some(true),
            share => (share > MAX_DISABLED && label_share > 0.9 && family().count() > 2
                || all.iter().any(is_paler_twin))
            .then_some(true),
        }
    }
}

struct ButtonLook {
    ink: [u8; 3],
    fill: [u8; 3],
    contrast: f32,
    ratio: f32,
    /// It has a colour of its own, and is not nearly that of the page.
    is_filled: bool,
    page: [u8; 3],
}

impl ButtonLook {
    fn of(screen: &Screen, widget: &Widget) -> Option<Self> {
        let (ink, fill) = colors(screen, widget.label.as_ref().filter(|_| widget.kind == Kind::Button)?);
        let page = screen.ground_around(widget.rect.grown(2, 2));
        Some(Self {
            ink,
            fill,
            contrast: channel_distance(&ink, &fill).into(),
            ratio: contrast_ratio(ink, fill),
            is_filled: channel_distance(&fill, &page) >= 60,
            page,
        })
    }

    /// Whether those colours are this button's, made see-through: that takes as much of its colour as of its contrast.
    fn is_shown_fainter(&self, (ink, fill): ([u8; 3], [u8; 3])) -> bool {
        let contrast = f32::from(channel_distance(&ink, &fill)) / self.contrast;
        let color = f32::from(chroma(fill)) / f32::from(chroma(self.fill));
        chroma(fill) >= 50
            && hue_of(&fill) == hue_of(&self.fill)
            && channel_distance(&ink, &self.ink) >= 50
            && contrast < 0.75
            && (contrast - color).abs() < 0.08
    }

    /// Whether its letters and its face are those of the other, with the page showing through both alike.
    fn is_see_through(&self, other: &Self) -> bool {
        let strength =
            |own: &Self| f32::from(channel_distance(&own.ink, &own.page).max(channel_distance(&own.fill, &own.page)));
        let opacity = strength(self) / strength(other).max(1.0);
        let is_blend = |own: [u8; 3], full: [u8; 3], slack: f32| {
            (0..3).all(|at| {
                (f32::from(own[at])
                    - f32::from(self.page[at])
                    - opacity * (f32::from(full[at]) - f32::from(self.page[at])))
                .abs()
                    <= slack
            })
        };
        self.page == other.page
            && opacity < MAX_OPACITY
            && is_blend(self.fill, other.fill, 6.0)
            && is_blend(self.ink, other.ink, 20.0)
    }

    fn is_enabled(&self, all: &[Self], usual: f32, by_text: Option<bool>) -> Option<bool> {
        let has_stronger = |times: f32| all.iter().any(|other| other.contrast >= times * self.contrast);
        let is_faded_copy = |other: &Self| {
            let has_same_hue = chroma(self.fill) >= 50 && hue_of(&self.fill) == hue_of(&other.fill);
            has_same_hue && other.ratio > 1.4 * self.ratio && other.contrast > 1.4 * self.contrast
        };
        let is_white_on_fill = self.is_filled && self.ink.iter().all(|level| *level >= 240);
        match () {
            () if all.iter().any(|other| self.is_see_through(other)) => Some(false),
            () if !self.is_filled
                && chroma(self.ink) < 40
                && (0.55..0.72).contains(&(self.contrast / usual))
                && has_stronger(1.2) =>
            {
                None
            }
            () if self.ratio >= MIN_LEGIBLE && self.contrast > 0.55 * usual => Some(true),
            () if all.iter().any(is_faded_copy) => Some(false),
            () if is_white_on_fill && self.ratio >= MIN_LEGIBLE_ON_COLOR => Some(true),
            () if self.ratio < MAX_ILLEGIBLE && self.contrast < 0.5 * usual => Some(false),
            // White on grey is how some themes draw every button.
            () if is_white_on_fill && by_text != Some(true) && !has_stronger(1.15) => {
                all.iter().any(|other| 2.0 * other.contrast < self.contrast).then_some(true)
            }
            () if self.is_filled && self.ratio < 3.5 && self.contrast < 135.0 && has_stronger(1.9) => Some(false),
            // Where all of its like are as grey, that is the theme's colour for them.
            () if by_text == Some(false) && self.contrast > MAX_PLAINLY_DISABLED * usual => {
                has_stronger(1.3).then_some(false)
            }
            () => by_text,
        }
    }
}
