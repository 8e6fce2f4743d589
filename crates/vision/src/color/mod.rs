//! What colour a lamp, a text or an area has.

mod names;

use std::collections::BTreeMap;

use image::RgbImage;
pub use names::{Color, ColorError, Hue, NAMES};

use super::ink::border_color;
use crate::picture::channel_distance;
use crate::shapes;

/// How far a channel may be from an exact colour: grabbers shift levels, and JPEG blurs chroma.
const EXACT_TOLERANCE: u8 = 32;
const MAX_DARK: u8 = 100;
const MIN_LIGHT: u8 = 170;
/// What differs this much from the background is a thing on it.
const FOREGROUND: u8 = 48;
/// Fewer pixels are noise, or the fringe of a letter.
const MIN_SPOT: usize = 12;
/// Shading and JPEG turn a hue by less, in degrees.
const OTHER_HUE: f32 = 24.0;

pub fn hue_of(rgb: &[u8]) -> Hue {
    let [r, g, b] = [rgb[0], rgb[1], rgb[2]].map(f32::from);
    let (high, low) = (r.max(g).max(b), r.min(g).min(b));
    let chroma = high - low;
    // Tinted dark backgrounds and unlit lamps have a hue, but nobody would call them by it.
    if chroma < 60.0 || high < 100.0 || chroma < 0.3 * high {
        return match (high + low) / 2.0 {
            ..56.0 => Hue::Black,
            195.0.. => Hue::White,
            _ => Hue::Grey,
        };
    }
    match angle(rgb) {
        ..18.0 | 340.0.. => Hue::Red,
        ..50.0 => Hue::Amber,
        ..70.0 => Hue::Yellow,
        ..168.0 => Hue::Green,
        ..195.0 => Hue::Cyan,
        ..255.0 => Hue::Blue,
        ..295.0 => Hue::Purple,
        _ => Hue::Pink,
    }
}

/// How colourful it is: 0 for any grey.
pub fn chroma([r, g, b]: [u8; 3]) -> u8 {
    r.max(g).max(b) - r.min(g).min(b)
}

/// On the colour wheel, in degrees.
fn angle(rgb: &[u8]) -> f32 {
    let [r, g, b] = [rgb[0], rgb[1], rgb[2]].map(f32::from);
    let high = r.max(g).max(b);
    let chroma = (high - r.min(g).min(b)).max(1.0);
    let sector = if high == r {
        (g - b) / chroma
    } else if high == g {
        (b - r) / chroma + 2.0
    } else {
        (r - g) / chroma + 4.0
    };
    (sector * 60.0).rem_euclid(360.0)
}

pub fn matches(color: Color, rgb: &[u8]) -> bool {
    match color {
        // People call a light amber yellow as well.
        Color::Named(Hue::Yellow) if hue_of(rgb) == Hue::Amber => {
            angle(rgb) >= 44.0 && 9 * u32::from(rgb[1]) > 7 * u32::from(rgb[0])
        }
        Color::Named(hue) => hue_of(rgb) == hue,
        Color::Exact(wanted) => channel_distance(rgb, &wanted) <= EXACT_TOLERANCE,
        Color::Dark => rgb.iter().all(|level| *level < MAX_DARK),
        Color::Light => rgb.iter().all(|level| *level > MIN_LIGHT),
    }
}

/// What a dimmed colour would be at full brightness.
pub fn brightened(rgb: [u8; 3]) -> [u8; 3] {
    let high = u32::from(rgb[0].max(rgb[1]).max(rgb[2]).max(1));
    rgb.map(|level| (u32::from(level) * 255 / high) as u8)
}

/// However dark it is.
pub fn is_red(color: [u8; 3]) -> bool {
    chroma(color) >= 60 && hue_of(&brightened(color)) == Hue::Red
}

pub fn describe(rgb: [u8; 3]) -> String {
    format!("{} ({})", Color::Named(hue_of(&rgb)), Color::Exact(rgb))
}

/// The part of the picture's pixels that have `color`.
pub fn share(picture: &RgbImage, color: Color) -> f64 {
    let count = picture.chunks_exact(3).filter(|pixel| matches(color, pixel)).count();
    count as f64 / (picture.len() / 3).max(1) as f64
}

/// Whether something in the picture has `color`, be it as small as an LED in a wide bar.
pub fn has_spot(picture: &RgbImage, color: Color) -> bool {
    let mask = picture.chunks_exact(3).map(|pixel| matches(color, pixel)).collect();
    shapes::connected(mask, picture.width() as i32).iter().any(|spot| {
        let is_solid = 2 * spot.pixels.len() as i64 >= spot.rect.area() || spot.pixels.len() >= 3 * MIN_SPOT;
        spot.pixels.len() >= MIN_SPOT && spot.rect.w.min(spot.rect.h) >= 3 && is_solid
    })
}

/// The colour of a good part of the coloured things in the picture, where that is clearly not `main`.
pub fn second_color(picture: &RgbImage, main: [u8; 3]) -> Option<[u8; 3]> {
    let ground = border_color(picture);
    let mut coloured = foreground(picture, ground);
    // Edges are blends with the ground, which may have a hue of its own.
    let strength = |pixel: &[u8]| u32::from(channel_distance(pixel, &ground));
    coloured.retain(|pixel| !hue_of(pixel).is_neutral() && 5 * strength(pixel) >= 3 * strength(&main));
    let is_other = |pixel: &&[u8]| {
        let turn = (angle(pixel) - angle(&main)).abs();
        turn.min(360.0 - turn) > OTHER_HUE && hue_of(pixel) != hue_of(&main)
    };
    let others: Vec<&[u8]> = coloured.iter().copied().filter(is_other).collect();
    let is_good_part = others.len() >= MIN_SPOT && 7 * others.len() >= coloured.len();
    (is_good_part && !hue_of(&main).is_neutral() && main != ground).then(|| strongest(others, ground))
}

/// The colour that a person would give for an area: of a coloured thing in it, else of a coloured
/// ground, else of whatever stands on the ground.
pub fn of_area(picture: &RgbImage) -> [u8; 3] {
    let ground = border_color(picture);
    let things = foreground(picture, ground);
    let is_lamp_on_plain = things.len() >= 2 * MIN_SPOT
        && hue_of(&ground).is_neutral()
        && !hue_of(&strongest(things.clone(), ground)).is_neutral();
    if things.len() * 100 < picture.len() / 3 && !is_lamp_on_plain {
        return ground;
    }
    let mut by_hue: BTreeMap<Hue, Vec<&[u8]>> = BTreeMap::new();
    for pixel in &things {
        by_hue.entry(hue_of(pixel)).or_default().push(pixel);
    }
    let coloured =
        by_hue.into_iter().filter(|(hue, _)| !hue.is_neutral()).map(|(_, pixels)| pixels).max_by_key(Vec::len);
    match coloured {
        // Fewer are the fringes of grey text.
        Some(pixels) if pixels.len() * 4 >= things.len() => strongest(pixels, ground),
        _ if !hue_of(&ground).is_neutral() => ground,
        _ => strongest(things, ground),
    }
}

/// The colour of the letters in a picture of a text.
pub fn of_text(picture: &RgbImage) -> [u8; 3] {
    let ground = border_color(picture);
    strongest(foreground(picture, ground), ground)
}

/// As [`of_text`], for a verdict. Thin strokes are mostly edge, so white and black ones would come out grey.
pub fn of_letters(picture: &RgbImage) -> [u8; 3] {
    let (ground, usual) = (border_color(picture), of_text(picture));
    let purest = picture.pixels().map(|pixel| pixel.0).max_by_key(|pixel| channel_distance(pixel, &ground));
    purest.filter(|purest| hue_of(&usual) == Hue::Grey && hue_of(purest).is_neutral()).unwrap_or(usual)
}

fn foreground(picture: &RgbImage, ground: [u8; 3]) -> Vec<&[u8]> {
    picture.chunks_exact(3).filter(|pixel| channel_distance(pixel, &ground) > FOREGROUND).collect()
}

/// The mean of the third of `pixels` that is least blended with the ground.
fn strongest(mut pixels: Vec<&[u8]>, ground: [u8; 3]) -> [u8; 3] {
    if pixels.is_empty() {
        return ground;
    }
    let strength =
        |pixel: &[u8]| pixel.iter().zip(ground).map(|(value, ground)| u32::from(value.abs_diff(ground))).sum::<u32>();
    pixels.sort_by_cached_key(|pixel| std::cmp::Reverse(strength(pixel)));
    pixels.truncate(pixels.len().div_ceil(3));
    [0, 1, 2]
        .map(|channel| (pixels.iter().map(|pixel| usize::from(pixel[channel])).sum::<usize>() / pixels.len()) as u8)
}

#[cfg(test)]
mod tests {
    use image::Rgb;

    use super::*;

    fn lamp(color: [u8; 3], ground: [u8; 3], radius: i32) -> RgbImage {
        let lit = |x: u32, y: u32| (x as i32 - 20).pow(2) + (y as i32 - 20).pow(2) < radius * radius;
        RgbImage::from_fn(40, 40, |x, y| Rgb(if lit(x, y) { color } else { ground }))
    }

    #[test]
    fn a_lamp_has_its_own_colour_whatever_its_size_and_ground() {
        let lamps = [([255, 176, 0], Hue::Amber), ([235, 50, 40], Hue::Red), ([40, 210, 90], Hue::Green)];
        for (color, hue) in lamps {
            for ground in [[12, 16, 28], [240, 240, 240], [20, 60, 200]] {
                for radius in [4, 19] {
                    let noisy = crate::testing::through_jpeg(&lamp(color, ground, radius), 80);
                    assert_eq!(hue_of(&of_area(&noisy)), hue, "{color:?} on {ground:?}, radius {radius}");
                }
            }
        }
    }

    #[test]
    fn a_small_led_is_seen_and_a_lamp_of_two_colours_has_both() {
        use crate::geometry::Rect;
        use crate::testing::{painted, through_jpeg};
        let (red, amber) = ([240, 30, 30], [255, 176, 0]);
        let bar = |boxes: &[_]| through_jpeg(&painted((600, 40), [20; 3], boxes), 80);
        let (led, beside) = (Rect::new(301, 17, 7, 7), Rect::new(308, 17, 12, 7));
        assert!(has_spot(&bar(&[(led, red)]), Color::Named(Hue::Red)));
        assert!(!has_spot(&bar(&[(led, amber)]), Color::Named(Hue::Red)));
        assert_eq!(second_color(&bar(&[(led, red), (beside, amber)]), amber).map(|rgb| hue_of(&rgb)), Some(Hue::Red));
        assert_eq!(second_color(&bar(&[(led, amber), (beside, amber)]), amber), None);
    }

    #[test]
    fn an_unlit_lamp_has_no_colour() {
        assert!(hue_of(&of_area(&lamp([80, 56, 8], [10; 3], 12))).is_neutral());
    }
}
