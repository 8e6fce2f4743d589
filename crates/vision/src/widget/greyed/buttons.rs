//! Whether a button is greyed out.

use super::{MAX_OPACITY, MAX_PLAINLY_DISABLED, colors};
use crate::color::{chroma, contrast_ratio, hue_of};
use crate::picture::channel_distance;
use crate::widget::{Kind, Screen, Widget};

// Contrast ratios, as WCAG has them. Designers keep to its 4.5 for text and 3 for buttons, except where those are disabled.
const MIN_LEGIBLE: f32 = 4.3;
const MIN_LEGIBLE_ON_COLOR: f32 = 2.95;
const MAX_ILLEGIBLE: f32 = 1.85;

pub struct ButtonLook {
    ink: [u8; 3],
    fill: [u8; 3],
    contrast: f32,
    ratio: f32,
    /// It has a colour of its own, and is not nearly that of the page.
    is_filled: bool,
    page: [u8; 3],
}

impl ButtonLook {
    pub fn of(screen: &Screen, widget: &Widget) -> Option<Self> {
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
    pub fn is_shown_fainter(&self, (ink, fill): ([u8; 3], [u8; 3])) -> bool {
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

    pub fn is_enabled(&self, all: &[Self], usual: f32, by_text: Option<bool>) -> Option<bool> {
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
