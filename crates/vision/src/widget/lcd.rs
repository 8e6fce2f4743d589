//! Seven-segment digits that are too large for a text detector, read by their segments.

use super::{Kind, Screen, Widget};
use crate::geometry::{Point, Rect, merge_overlapping};
use crate::layout::{Element, Word};
use crate::picture::{channel_distance, dominant_color};
use crate::shapes::Shape;

const HEIGHT: std::ops::RangeInclusive<i32> = 40..=300;
/// Between the upper and the lower half of a digit.
const MAX_WAIST: i32 = 12;
const MIN_CONTRAST: u8 = 100;
/// Top, upper right, lower right, bottom, lower left, upper left and middle, as shares of the way between the strokes.
const SEGMENTS: [(f32, f32); 7] =
    [(0.5, 0.0), (1.0, 0.25), (1.0, 0.75), (0.5, 1.0), (0.0, 0.75), (0.0, 0.25), (0.5, 0.5)];
/// One bit for each segment, the top one lowest. A 6 and a 9 may lack their tail.
const DIGITS: [(u8, char); 11] = [
    (0x3f, '0'),
    (0x5b, '2'),
    (0x4f, '3'),
    (0x66, '4'),
    (0x6d, '5'),
    (0x7d, '6'),
    (0x7c, '6'),
    (0x07, '7'),
    (0x7f, '8'),
    (0x6f, '9'),
    (0x67, '9'),
];

pub fn find(screen: &Screen) -> Vec<Widget> {
    let is_read = |own: &Rect| screen.texts.iter().any(|text| text.is_sure() && text.rect.overlaps(*own));
    // A frame is a thin line around far more.
    let is_stroke = |shape: &&Shape| {
        shape.rect.h <= *HEIGHT.end()
            && shape.rect.w <= *HEIGHT.end()
            && shape.pixels.len() as i64 * 20 > shape.rect.area()
            && shape.rect.area() > 4
    };
    let strokes = screen.outlines[2].iter().filter(is_stroke).map(Shape::enclosed).filter(|own| !is_read(own));
    let signs: Vec<Rect> = merge_overlapping(strokes.map(|own| own.grown(1, MAX_WAIST / 2)))
        .into_iter()
        .map(|own| own.grown(-1, -MAX_WAIST / 2))
        .collect();
    let mut found: Vec<Widget> = Vec::new();
    for first in signs.iter().filter(|own| HEIGHT.contains(&own.h) && (15 * own.w..=25 * own.w).contains(&(10 * own.h)))
    {
        if !found.iter().any(|own| own.rect.overlaps(*first)) {
            found.extend(around(screen, &signs, *first));
        }
    }
    found
}

/// Every sign in the row must be known, or the number would not be whole.
fn around(screen: &Screen, signs: &[Rect], digit: Rect) -> Option<Widget> {
    let (mut row, mut whole) = (vec![digit], digit);
    let frame = screen.boxes.iter().copied().find(|own| own.grown(-1, -1).encloses(digit)).unwrap_or(screen.bounds);
    let signs = Vec::from_iter(signs.iter().copied().filter(|own| frame.grown(-1, -1).encloses(*own)));
    while let Some(next) = signs
        .iter()
        .find(|own| !row.contains(own) && own.gap_y(digit) < 0 && own.h < 2 * digit.h && own.gap_x(whole) < 2 * digit.w)
    {
        whole = whole.union(*next);
        row.push(*next);
    }
    let is_cut = screen
        .texts
        .iter()
        .any(|text| text.rect.overlaps(whole.grown(digit.w, 0)) && text.is_sure() && 2 * text.rect.h > digit.h);
    row.sort_by_key(|own| own.x);
    let ground = dominant_color(screen.crop(whole.grown(digit.w / 4, 4)).chunks_exact(3));
    let is_ink = |at: Point| channel_distance(&screen.color(at), &ground) >= MIN_CONTRAST;
    let stroke = (digit.x..digit.centre().x)
        .filter(|x| is_ink(Point::new(*x, digit.y + digit.h / 4)))
        .count()
        .max((digit.centre().x..digit.right()).filter(|x| is_ink(Point::new(*x, digit.y + digit.h / 4))).count())
        as i32;
    if is_cut || row.len() < 2 || !(digit.w / 9..=digit.w / 3).contains(&stroke) {
        return None;
    }
    let sign = |own: &Rect| match (own.w <= stroke + 3, own.h <= stroke + 3) {
        _ if own.w <= stroke + 3 && !is_ink(own.centre().moved(Point::new(0, own.h / 4))) => None,
        (true, true) => Some(if own.bottom().abs_diff(whole.bottom()) <= 6 { '.' } else { ':' }),
        (false, true) => (own.centre().y.abs_diff(whole.centre().y) <= 3).then_some('-'),
        _ if 4 * own.h < 3 * whole.h => None,
        (true, false) => Some('1'),
        (false, false) => read(Rect { y: whole.y, h: whole.h, ..*own }, stroke, &is_ink),
    };
    // Ink that is no part of a sign may be a digit that was passed over.
    let reach = whole.grown(digit.w / 2, 0).clipped(frame.grown(-2, 0));
    let mut columns =
        (reach.x..reach.right()).filter(|x| !row.iter().any(|own| (own.x - 2..own.right() + 2).contains(x)));
    let is_frame = |x: i32| is_ink(Point::new(x, whole.y - stroke)) && is_ink(Point::new(x, whole.bottom() + stroke));
    if columns.any(|x| (whole.y..whole.bottom()).any(|y| is_ink(Point::new(x, y))) && !is_frame(x)) {
        return None;
    }
    let text: String = row.iter().map(sign).collect::<Option<_>>()?;
    // Each dot of a colon is a sign.
    let text = (text.matches(':').count() == 2 * text.matches("::").count()).then(|| text.replace("::", ":"))?;
    let is_time = text.split(':').skip(1).all(|part| part.len() == 2) && !text.starts_with(':');
    text.replace(':', "").parse::<f64>().ok().filter(|_| is_time)?;
    let word = Word { text, rect: whole, size: whole.h, confidence: 1.0, min_confidence: 1.0, ..Word::default() };
    Some(Widget { text: Some(Element::new(vec![word])), ..Widget::new(Kind::Field, whole) })
}

fn read(cell: Rect, stroke: i32, is_ink: &dyn Fn(Point) -> bool) -> Option<char> {
    let inner = cell.grown(-stroke / 2, -stroke / 2);
    // A segment is lit from end to end, or not at all.
    let is_lit = |(x, y): (f32, f32)| {
        let along = |by: f32| if x == 0.5 { (x + 1.6 * by, y) } else { (x, y + by) };
        let at = |(x, y): (f32, f32)| {
            Point::new(inner.x + (x * (inner.w - 1) as f32) as i32, inner.y + (y * (inner.h - 1) as f32) as i32)
        };
        let [a, b, c] = [-0.1, 0.0, 0.1].map(|by| is_ink(at(along(by))));
        (a == b && b == c).then_some(a)
    };
    let lit = SEGMENTS.iter().rev().try_fold(0, |bits, segment| Some(bits << 1 | u8::from(is_lit(*segment)?)))?;
    let is_hollow = [(0.5, 0.25), (0.5, 0.75)].into_iter().all(|hole| is_lit(hole) == Some(false));
    // Segments end in a point or leave a gap where they meet, which the side of a frame or a letter does not.
    let inked = |y: i32| (cell.x..cell.right()).filter(|x| is_ink(Point::new(*x, y))).count();
    let has_waist = lit != 0x3f || (-3..=3).any(|by| 4 * inked(cell.centre().y + by) < 3 * inked(cell.y + cell.h / 4));
    DIGITS.iter().find(|digit| digit.0 == lit && is_hollow && has_waist).map(|digit| digit.1)
}
