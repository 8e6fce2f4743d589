//! What the network is told of a widget: its place, and a few of its colours.

use super::colors;
use crate::geometry::{Point, Rect};
use crate::layout::Element;
use crate::picture::channel_distance;
use crate::widget::{Kind, Screen, Widget, controls};

/// In the order of the network's kinds.
const KINDS: [Kind; 5] = [Kind::Checkbox, Kind::Radio, Kind::Switch, Kind::Button, Kind::Label];
/// In percent of a face's pixels, from the darkest to the lightest.
const SHADES: [usize; 7] = [1, 10, 30, 50, 70, 90, 99];

pub struct Look {
    pub kind: Kind,
    pub rect: Rect,
    /// As `look_of` in scripts/widget_networks/greyed/looks.py makes them.
    pub numbers: Vec<f32>,
    /// The chance that it is disabled, as the detector has it.
    pub seen: Option<f32>,
}

impl Look {
    /// Of a toggle or a button that has a label.
    pub fn of(screen: &Screen, widget: &Widget) -> Option<Self> {
        let label = widget.label.as_ref().filter(|_| widget.kind != Kind::Label)?;
        let look =
            Self::new(screen, widget.kind, widget.is_on.filter(|_| widget.kind.is_toggle()), widget.rect, label)?;
        Some(Self { seen: controls::of(screen, widget).map(|own| own.disabled), ..look })
    }

    pub fn of_text(screen: &Screen, text: &Element) -> Option<Self> {
        Self::new(screen, Kind::Label, None, text.rect, text)
    }

    fn new(screen: &Screen, kind: Kind, is_on: Option<bool>, rect: Rect, label: &Element) -> Option<Self> {
        let kind_number = KINDS.iter().position(|known| *known == kind)?;
        // A button's box may have been found inside its border.
        let margin = if kind == Kind::Button { 2 } else { 0 };
        let area = rect.grown(margin, margin).clipped(screen.bounds);
        let (ink, ground) = colors(screen, label);
        let letters = screen.crop(label.rect);
        let purest_ink = letters.pixels().map(|pixel| pixel.0).max_by_key(|own| channel_distance(own, &ground))?;
        let is_letter = |x: u32, y: u32| {
            !kind.is_toggle() && label.rect.grown(1, 1).contains(Point { x: area.x + x as i32, y: area.y + y as i32 })
        };
        let face: Vec<[u8; 3]> = screen
            .crop(area)
            .enumerate_pixels()
            .map(|(x, y, own)| if is_letter(x, y) { ground } else { own.0 })
            .collect();
        let mean = [0, 1, 2].map(|at| face.iter().map(|own| f32::from(own[at])).sum::<f32>() / face.len() as f32);
        let most_vivid = ranked(&face, [95], |own| u16::from(crate::color::chroma(*own)))?;
        let shades = ranked(&face, SHADES, |own| own.iter().copied().map(u16::from).sum())?;

        let state = is_on.map_or(0, |is_on| if is_on { 1 } else { -1 });
        let mut numbers = [kind_number as i32, state, rect.x, rect.y, rect.h].map(|own| own as f32).to_vec();
        let levels = |colors: &[[u8; 3]]| colors.as_flattened().iter().copied().map(f32::from).collect::<Vec<_>>();
        numbers.extend(levels(&[screen.ground_around(area), ground, ink, purest_ink]));
        numbers.extend(mean);
        numbers.extend(levels(&most_vivid));
        numbers.extend(levels(&shades));
        Some(Self { kind, rect, numbers, seen: None })
    }
}

/// The pixels that so many percent of the others come before.
fn ranked<const N: usize>(pixels: &[[u8; 3]], percents: [usize; N], key: fn(&[u8; 3]) -> u16) -> Option<[[u8; 3]; N]> {
    let mut pixels = pixels.to_vec();
    pixels.sort_by_key(key);
    (!pixels.is_empty()).then(|| percents.map(|percent| pixels[pixels.len() * percent / 100]))
}
