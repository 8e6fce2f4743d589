//! What kind of picture a frame is, as far as pixels tell without reading it.

use image::RgbImage;

use crate::change::{NOISE, is_blank};
use crate::frame::Frame;
use crate::geometry::{Point, Rect, merge_overlapping};
use crate::layout::Element;
use crate::picture::{self, channel_distance, dominant_color};
use crate::shapes;

/// Above the black level of a grabber with limited range, and its noise.
const MAX_BLACK: u8 = 48;
const MAX_STRAY_EDGES: usize = 40;
/// On a screen of 720 rows or fewer.
const MAX_POINTER: i32 = 40;
const MIN_BARS: usize = 4;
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

pub enum Classification {
    Known(Content),
    /// Only its texts can tell.
    Centred(Centred),
}

/// All that a frame shows is in its middle, but perhaps for a pointer or a footnote.
pub struct Centred {
    extent: Rect,
    has_footnote: bool,
}

pub fn classify(frame: &Frame) -> Classification {
    if !frame.has_signal() {
        return Classification::Known(Content::NoSignal);
    }
    let ground = dominant_color(frame.pixels().step_by(67));
    if is_blank(frame) {
        return Classification::Known(if ground.iter().all(|level| *level < MAX_BLACK) {
            Content::Black
        } else {
            Content::Plain
        });
    }
    let (picture, screen) = (frame.picture(), frame.bounds());
    let bands = bands_with_edges(&picture);
    let is_gradient = || {
        let others = frame.pixels().step_by(67).filter(|pixel| channel_distance(pixel, &ground) > NOISE);
        bands.is_empty() && 67 * 8 * others.count() as i64 > screen.area()
    };
    if is_gradient() || is_test_pattern(&picture) {
        return Classification::Known(Content::TestPattern);
    }
    let is_footnote = |band: &Rect| 20 * band.y >= 17 * screen.h && 20 * band.h <= screen.h && 2 * band.w <= screen.w;
    let (pointers, things): (Vec<Rect>, Vec<Rect>) =
        bands.iter().partition(|band| is_pointer(&picture, **band, ground));
    if pointers.len() == 1 && things.is_empty() {
        return Classification::Known(Content::LonePointer);
    }
    let is_centred = |extent: &Rect| {
        let (off_x, off_y) = (extent.centre().x - screen.centre().x, extent.centre().y - screen.centre().y);
        10 * off_x.abs() <= screen.w
            && 5 * off_y.abs() <= screen.h
            && 4 * extent.w <= 3 * screen.w
            && 4 * extent.h <= 3 * screen.h
    };
    let all = bands.iter().copied().reduce(Rect::union).filter(is_centred);
    let main = things.iter().copied().filter(|band| !is_footnote(band)).reduce(Rect::union).filter(is_centred);
    match all.or(main.filter(|_| pointers.len() <= 1)) {
        Some(extent) => {
            Classification::Centred(Centred { extent, has_footnote: all.is_none() && things.iter().any(is_footnote) })
        }
        None => Classification::Known(Content::Application),
    }
}

impl Centred {
    pub fn content(&self, frame: &Frame, texts: &[Element]) -> Content {
        let (screen, view) = (frame.bounds(), self.extent.grown(3, 3).clipped(frame.bounds()));
        let texts = || texts.iter().filter(|text| text.rect.overlaps(view));
        let words: Vec<&Element> =
            texts().filter(|text| text.is_label() && text.letters() >= 3 && !text.is_quantity()).collect();
        let values: Vec<&Element> = texts().filter(|text| text.is_quantity() && text.is_sure()).collect();
        let is_lettering = |rect: Rect| words.iter().chain(&values).any(|text| text.rect.grown(4, 4).encloses(rect));
        let outlines =
            shapes::outlines(&frame.crop(view), NOISE).into_iter().map(|shape| shape.rect.moved(view.x, view.y));
        // A progress bar is no emblem.
        let (bars, figures): (Vec<Rect>, Vec<Rect>) = outlines
            .filter(|rect| rect.w.max(rect.h) >= 6 && !is_lettering(*rect))
            .partition(|rect| rect.w >= 8 * rect.h);
        // A ring is read as a zero, a loader counts in percent, and a logo may have its version under it.
        let is_measured = |value: &&Element| {
            let is_ring = value.letters() == 0 && value.text.len() == 1 && 10 * value.rect.w >= 9 * value.rect.h;
            let is_small = words.iter().any(|word| 5 * word.size >= 4 * value.size)
                || !bars.is_empty() && 16 * value.size < screen.h;
            let is_progress = value.text.ends_with('%') && is_small && (!bars.is_empty() || !figures.is_empty());
            let is_version = value.text.matches('.').count() > 1;
            !is_ring && !is_progress && !is_version
        };
        let labels_in = |figure: &Rect| words.iter().filter(|word| figure.encloses(word.rect)).count();
        let is_button = |figure: &Rect| labels_in(figure) == 1 && 2 * figure.w >= 3 * figure.h;
        let has_controls = words.len() > 1 && figures.iter().any(|figure| is_button(figure) || labels_in(figure) > 1);
        let is_lamp =
            |figure: Rect| if words.is_empty() { 3 } else { 7 } * figure.h <= screen.h && is_disc(&frame.crop(figure));
        match figures.iter().copied().reduce(Rect::union) {
            _ if values.iter().any(is_measured) || has_controls || words.len() > MAX_LONE_TEXTS => Content::Application,
            _ if is_scattered(&figures, &words, screen) => Content::Application,
            Some(figure) if is_lamp(figure) => Content::Application,
            Some(figure) if !is_button(&figure) => Content::Logo,
            _ if self.has_footnote => Content::Application,
            _ if words.is_empty() => Content::Logo,
            _ => Content::LoneText,
        }
    }
}

/// A logo's parts stand together, and its words are centred or beside its emblem. A row of lamps is no logo.
fn is_scattered(figures: &[Rect], words: &[&Element], screen: Rect) -> bool {
    let large = figures.iter().filter(|figure| 20 * figure.h >= screen.h && 3 * figure.w >= figure.h);
    let groups = merge_overlapping(large.map(|figure| figure.grown(figure.h / 2, figure.h / 2)));
    let is_astray = |word: &&Element| {
        8 * (word.rect.centre().x - screen.centre().x).abs() > screen.w
            && !figures.iter().any(|figure| figure.shares_row(word.rect))
    };
    groups.len() > 1 || words.iter().any(is_astray)
}

/// The box around the sharp steps in colour, for each run of rows that has more than a few.
fn bands_with_edges(picture: &RgbImage) -> Vec<Rect> {
    let rows: Vec<&[u8]> = picture.chunks_exact(3 * picture.width().max(1) as usize).collect();
    let mut bands: Vec<(Rect, usize)> = Vec::new();
    for (three, y) in rows.windows(3).zip(1..) {
        let (row, above) = (three[2], three[0]);
        let steps = || {
            let neighbours = row.iter().zip(above).zip(row.get(6..).unwrap_or_default());
            neighbours.map(|((own, above), right)| own.abs_diff(*above).max(own.abs_diff(*right)))
        };
        let count = steps().map(|step| u32::from(step > NOISE)).sum::<u32>() as usize;
        let ends = || steps().position(|step| step > NOISE).zip(steps().rposition(|step| step > NOISE));
        let Some((left, right)) = (count > 0).then(ends).flatten() else { continue };
        let edges = Rect::from_edges(left as i32 / 3, y, right as i32 / 3 + 2, y + 1);
        match bands.last_mut().filter(|(band, _)| band.gap_y(edges) <= 2) {
            Some((band, total)) => (*band, *total) = (band.union(edges), *total + count),
            None => bands.push((edges, count)),
        }
    }
    bands.into_iter().filter(|(_, count)| *count > MAX_STRAY_EDGES).map(|(band, _)| band).collect()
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
        let count = (0..colors.len()).filter(is_new).count();
        // Broadcast bars have other patches in their lower part.
        let plain = if count > MIN_BARS + 1 { &lines[1..3] } else { &lines[1..] };
        count >= MIN_BARS && plain.iter().all(|line| even_bands(line).is_some())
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
fn is_pointer(picture: &RgbImage, extent: Rect, ground: [u8; 3]) -> bool {
    if extent.w.max(extent.h) > MAX_POINTER * (picture.height() as i32).max(720) / 720 + 4 {
        return false;
    }
    let figure = picture::crop(picture, extent);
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
            match classify(&frame) {
                Classification::Known(content) => content,
                Classification::Centred(centred) => centred.content(&frame, texts),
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
        assert_eq!(figure(&[], [240, 40, 40], |x, y| x * x + y * y < 150), Content::Application);
        let two_lamps = |x: i32, y: i32| (60..100).contains(&x.abs()) && y.abs() < 20;
        assert_eq!(figure(&[], [255, 176, 0], two_lamps), Content::Application);
        let lettering = |x: i32, y: i32| (-24..24).contains(&x) && (-10..10).contains(&y) && x % 6 == 0;
        assert_eq!(figure(&[element_at("88.5", 296, 170)], [255; 3], lettering), Content::Application);
        assert_eq!(figure(&[element_at("Wait", 296, 170)], [255; 3], lettering), Content::LoneText);
    }
}
