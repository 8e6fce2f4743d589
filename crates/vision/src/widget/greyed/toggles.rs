//! Whether a check box, a radio button or a switch is greyed out.

use super::{MAX_DISABLED, MAX_OPACITY, MAX_PLAINLY_DISABLED, MIN_ENABLED, contrast, strongest_color};
use crate::color::{chroma, of_letters};
use crate::widget::{Kind, Screen, Widget};

/// No theme draws a tick or a dot so faintly while it can be used.
const MIN_SET_MARK: f32 = 80.0;

/// A theme greys out a toggle's label, or its mark, or both.
pub struct ToggleLook {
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
    pub fn of(screen: &Screen, widget: &Widget) -> Option<Self> {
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

    pub fn is_enabled(&self, all: &[Self], usual: f32) -> Option<bool> {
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
