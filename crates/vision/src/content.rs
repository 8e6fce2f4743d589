//! What kind of picture a frame is, as far as pixels tell without reading it.

use image::RgbImage;

use crate::change::{NOISE, is_blank};
use crate::frame::Frame;
use crate::geometry::{Point, Rect};
use crate::layout::Element;
use crate::picture::{self, channel_distance, dominant_color};
use crate::shapes;

/// Above the black level of a grabber with limited range, and its noise.
const MAX_BLACK: u8 = 48;
const MAX_STRAY_EDGES: usize = 40;
/// On a screen of 720 rows or fewer.
const MAX_POINTER: i32 = 40;
const MIN_BARS: usize = 5;
const MAX_LONE_TEXTS: usize = 3;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Content {
    NoSignal,
    /// What a display that is off gives.
    Black,
    /// Any other one colour all over.
    Plain,
    LonePointer,
    /// Colour bars, a chequerboard, a gradient or noise.
    TestPattern,
    /// An emblem alone in the middle, with or without a few words.
    Logo,
    /// A line or two alone in the middle, such as "Starting…". An application may look so too.
    LoneText,
    Application,
}

pub enum Survey {
    Known(Content),
    /// All that it shows is in this area in its middle, and [`of_centred`] needs the texts there.
    Centred(Rect),
}

pub fn survey(frame: &Frame) -> Survey {
    if !frame.has_signal() {
        return Survey::Known(Content::NoSignal);
    } else if is_blank(frame) {
        let is_dark = dominant_color(frame.pixels().step_by(67)).iter().all(|level| *level < MAX_BLACK);
        return Survey::Known(if is_dark { Content::Black } else { Content::Plain });
    }
    let (picture, screen) = (frame.picture(), frame.bounds());
    let Some(extent) = extent_of_edges(&picture).filter(|_| !is_test_pattern(&picture)) else {
        return Survey::Known(Content::TestPattern);
    };
    let (off_x, off_y) = (extent.centre().x - screen.centre().x, extent.centre().y - screen.centre().y);
    let is_centred = 10 * off_x.abs() <= screen.w && 5 * off_y.abs() <= screen.h;
    match () {
        () if is_pointer(&picture, extent) => Survey::Known(Content::LonePointer),
        () if is_centred && 4 * extent.w <= 3 * screen.w && 4 * extent.h <= 3 * screen.h => Survey::Centred(extent),
        () => Survey::Known(Content::Application),
    }
}

pub fn of_centred(frame: &Frame, extent: Rect, texts: &[Element]) -> Content {
    let view = extent.grown(3, 3).clipped(frame.bounds());
    let words: Vec<&Element> = texts.iter().filter(|text| text.letters() >= 3 && text.confidence >= 0.8).collect();
    let values: Vec<&Element> = texts.iter().filter(|text| text.is_quantity() && text.is_sure()).collect();
    let picture = frame.crop(view);
    let is_lettering = |rect: Rect| words.iter().chain(&values).any(|text| text.rect.grown(4, 4).encloses(rect));
    let outlines = shapes::outlines(&picture, NOISE).into_iter().map(|shape| shape.rect.moved(view.x, view.y));
    // A progress bar is no emblem.
    let is_bar = |rect: &Rect| rect.w >= 8 * rect.h;
    let (bars, figures): (Vec<Rect>, Vec<Rect>) =
        outlines.filter(|rect| rect.w.max(rect.h) >= 6 && !is_lettering(*rect)).partition(is_bar);
    let emblem = figures.iter().copied().reduce(Rect::union);
    // A ring is read as a zero, a loader counts in percent, and a logo may have its version under it.
    let is_measured = |value: &&Element| {
        let is_ring = value.text == "0" && 10 * value.rect.w >= 9 * value.rect.h;
        let is_progress = value.text.ends_with('%') && (!bars.is_empty() || !words.is_empty());
        let is_version = value.text.matches('.').count() > 1
            || words.iter().any(|word| word.size > value.size) && value.letters() == 0;
        !is_ring && !is_progress && !is_version
    };
    let in_box = |figure: &Rect| words.iter().filter(|word| figure.encloses(word.rect)).count();
    let is_dialog = figures.iter().map(in_box).sum::<usize>() >= 2;
    match emblem {
        _ if values.iter().any(is_measured) || is_dialog || words.len() > MAX_LONE_TEXTS => Content::Application,
        Some(lamp) if words.is_empty() && 3 * lamp.h <= frame.bounds().h && is_disc(&frame.crop(lamp)) => {
            Content::Application
        }
        Some(button) if in_box(&button) == 1 && words.len() == 1 && button.w >= 2 * button.h => Content::LoneText,
        None if !words.is_empty() => Content::LoneText,
        _ => Content::Logo,
    }
}

/// The box around all sharp steps in colour, unless there are next to none.
fn extent_of_edges(picture: &RgbImage) -> Option<Rect> {
    let rows: Vec<&[u8]> = picture.chunks_exact(3 * picture.width().max(1) as usize).collect();
    let (mut extent, mut count) = (None::<Rect>, 0);
    for (pair, y) in rows.windows(3).zip(1..) {
        let (row, above) = (pair[2], pair[0]);
        let steps = || {
            row.iter()
                .zip(above)
                .zip(row.iter().skip(6))
                .map(|((own, above), right)| own.abs_diff(*above).max(own.abs_diff(*right)))
        };
        if steps().fold(0, u8::max) <= NOISE {
            continue;
        }
        let (left, right) =
            (steps().position(|step| step > NOISE)? as i32 / 3, steps().rposition(|step| step > NOISE)? as i32 / 3);
        if count <= MAX_STRAY_EDGES {
            count += steps().step_by(3).filter(|step| *step > NOISE).count().max(1);
        }
        extent = extent.into_iter().chain([Rect::from_edges(left, y, right + 2, y + 1)]).reduce(Rect::union);
    }
    extent.filter(|_| count > MAX_STRAY_EDGES)
}

fn is_test_pattern(picture: &RgbImage) -> bool {
    let (width, height) = picture.dimensions();
    let row = |percent: u32| (0..width).map(|x| picture[(x, height * percent / 100)].0).collect::<Vec<_>>();
    let column = |percent: u32| (0..height).map(|y| picture[(width * percent / 100, y)].0).collect::<Vec<_>>();
    let (rows, columns) = ([3, 17, 31, 59, 83, 97].map(row), [3, 17, 31, 59, 83, 97].map(column));
    let is_noisy = |line: &Vec<[u8; 3]>| {
        2 * line.iter().zip(line.iter().skip(5)).filter(|(a, b)| channel_distance(*a, *b) > NOISE).count() > line.len()
    };
    let are_bars = |lines: &[Vec<[u8; 3]>]| {
        let colors = even_bands(&lines[0]).unwrap_or_default();
        let is_new =
            |index: &usize| colors[..*index].iter().all(|other| channel_distance(other, &colors[*index]) > NOISE / 2);
        (0..colors.len()).filter(is_new).count() >= MIN_BARS
            && lines[1..3].iter().all(|line| even_bands(line).is_some())
    };
    let is_chequered = rows.iter().chain(&columns).filter(|line| even_bands(line).is_some()).count() >= 10;
    rows.iter().all(is_noisy) || are_bars(&rows) || are_bars(&columns) || is_chequered
}

/// The colours of a line that is all plain bands of one width.
fn even_bands(line: &[[u8; 3]]) -> Option<Vec<[u8; 3]>> {
    let mut bands: Vec<&[[u8; 3]]> = Vec::new();
    let mut rest = line;
    while let Some(first) = rest.first() {
        let (band, after) =
            rest.split_at(rest.iter().take_while(|pixel| channel_distance(*pixel, first) <= NOISE / 2).count());
        // Shorter runs are the blur between two bands.
        bands.extend((band.len() >= 8).then_some(band));
        rest = after;
    }
    let inner = bands.get(1..bands.len().checked_sub(1)?).filter(|inner| inner.len() >= 2)?;
    let (narrowest, widest) = (inner.iter().map(|band| band.len()).min()?, inner.iter().map(|band| band.len()).max()?);
    let covered: usize = bands.iter().map(|band| band.len()).sum();
    let is_even = 3 * narrowest >= 2 * widest && bands.iter().all(|band| band.len() <= 2 * widest);
    (is_even && 4 * covered >= 3 * line.len()).then(|| bands.iter().map(|band| band[band.len() / 2]).collect())
}

/// Small, black and white, and no round lamp.
fn is_pointer(picture: &RgbImage, extent: Rect) -> bool {
    if extent.w.max(extent.h) > MAX_POINTER * (picture.height() as i32).max(720) / 720 + 4 {
        return false;
    }
    let figure = picture::crop(picture, extent);
    let ground = dominant_color(picture.chunks_exact(3).step_by(67));
    let own = || figure.pixels().filter(|pixel| channel_distance(&pixel.0, &ground) > 2 * NOISE);
    let coloured = own().filter(|pixel| !crate::color::hue_of(&pixel.0).is_neutral()).count();
    2 * coloured <= own().count() && !is_disc(&figure)
}

/// Whether the figure that fills the picture is round, and of one colour within its rim.
fn is_disc(figure: &RgbImage) -> bool {
    let bounds = picture::bounds(figure);
    let color = |at: Point| figure.get_pixel_checked(at.x as u32, at.y as u32).map_or([0; 3], |pixel| pixel.0);
    let (centre, ground) = (bounds.centre(), color(Point::new(0, 0)));
    let circle = |share: f32| {
        (0..24).map(move |step| {
            let ((sin, cos), radius) =
                ((step as f32 * 15.0).to_radians().sin_cos(), share * bounds.w.min(bounds.h) as f32 / 2.0);
            centre.moved(Point::new((radius * cos) as i32, (radius * sin) as i32))
        })
    };
    let is_filled = [0.2, 0.4, 0.65]
        .into_iter()
        .flat_map(circle)
        .all(|at| channel_distance(&color(at), &color(centre)) <= 3 * NOISE);
    5 * (bounds.w - bounds.h).abs() <= bounds.h && is_filled && channel_distance(&color(centre), &ground) > NOISE
}

#[cfg(test)]
mod tests {
    use image::Rgb;

    use super::*;
    use crate::testing::{element_at, through_jpeg};

    fn content(texts: &[Element], color: impl Fn(i32, i32) -> [u8; 3]) -> Content {
        let picture = RgbImage::from_fn(640, 360, |x, y| Rgb(color(x as i32, y as i32)));
        let [clean, noisy] = [through_jpeg(&picture, 85), picture].map(|picture| {
            let frame = Frame::new(&picture);
            match survey(&frame) {
                Survey::Known(content) => content,
                Survey::Centred(extent) => of_centred(&frame, extent, texts),
            }
        });
        assert_eq!(clean, noisy);
        clean
    }

    fn figure(texts: &[Element], color: [u8; 3], is_inside: impl Fn(i32, i32) -> bool) -> Content {
        content(texts, |x, y| if is_inside(x - 320, y - 180) { color } else { [12; 3] })
    }

    #[test]
    fn a_screen_without_an_application_is_known_by_its_kind() {
        assert_eq!(content(&[], |_, _| [16; 3]), Content::Black);
        assert_eq!(content(&[], |_, _| [255; 3]), Content::Plain);
        let bars = |x: i32, _| [2, 4, 1].map(|bit| if (7 - x / 80) & bit == 0 { 16 } else { 191 });
        let gradient = |x: i32, _| [(x * 255 / 640) as u8; 3];
        let chequers = |x: i32, y: i32| [if (x / 40 + y / 40) % 2 == 0 { 0 } else { 255 }; 3];
        let noise = |x: i32, y: i32| [((x * 7919 + y * 104_729) as u32).wrapping_pow(3).to_le_bytes()[2]; 3];
        for pattern in [bars, gradient, chequers, noise] {
            assert_eq!(content(&[], pattern), Content::TestPattern);
        }
        assert_eq!(
            figure(&[], [255; 3], |x, y| (0..18).contains(&y) && (0..=y * 2 / 3).contains(&x)),
            Content::LonePointer
        );
        assert_eq!(figure(&[], [40, 120, 240], |x, y| (30..60).contains(&(x.abs() + y.abs()))), Content::Logo);
    }

    #[test]
    fn a_sparse_screen_can_be_an_application() {
        assert_eq!(
            figure(&[], [90; 3], |x, y| (180..300).contains(&x) && (120..160).contains(&y)),
            Content::Application
        );
        assert_eq!(figure(&[], [240, 40, 40], |x, y| x * x + y * y < 900), Content::Application);
        let lettering = |x: i32, y: i32| (-24..24).contains(&x) && (-10..10).contains(&y) && x % 6 == 0;
        assert_eq!(figure(&[element_at("88.5", 296, 170)], [255; 3], lettering), Content::Application);
        assert_eq!(figure(&[element_at("Wait", 296, 170)], [255; 3], lettering), Content::LoneText);
    }
}
