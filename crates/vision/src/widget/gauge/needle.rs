//! The needle of a dial: the long, straight thing that points away from its middle.

use super::{Circle, unwrapped};
use crate::geometry::Point;
use crate::picture::{channel_distance, median_color};
use crate::shapes::{self, Shape};
use crate::widget::Screen;

/// In radii: clear of the hub, and of the numbers.
const REACH: [f32; 2] = [0.14, 0.78];
const MIN_LENGTH: f32 = 0.27;
const MIN_CONTRAST: u8 = 36;

pub const ALL_ROUND: [f32; 2] = [-180.0, 180.0];

#[derive(Clone, Copy)]
pub struct Needle {
    /// At which it would cross the circle.
    pub angle: f32,
    pub color: [u8; 3],
}

/// The face of half a dial lies only within its `sweep`.
pub fn find(screen: &Screen, circle: Circle, [from, to]: [f32; 2]) -> Option<Needle> {
    let area = circle.bounds();
    // A face may be shaded from its middle outwards.
    let face = |radius: usize| {
        median_color(
            (0..36).map(|step| screen.color(circle.point(from + (to - from) * step as f32 / 36.0, radius as f32))),
        )
    };
    let faces: Vec<[u8; 3]> = (0..=circle.radius as usize).map(face).collect();
    let stands_out = |at: Point| {
        let (angle, radius) = circle.polar((at.x as f32, at.y as f32));
        (REACH[0]..REACH[1]).contains(&(radius / circle.radius))
            && (from..=to).contains(&unwrapped(angle, from.midpoint(to)))
            && channel_distance(&screen.color(at), &faces[radius as usize]) >= MIN_CONTRAST
    };
    let mask: Vec<bool> = (area.y..area.bottom())
        .flat_map(|y| (area.x..area.right()).map(move |x| Point::new(x, y)))
        .map(stands_out)
        .collect();
    let texts: Vec<_> = screen
        .texts
        .iter()
        .flat_map(|text| &text.words)
        .filter(|word| word.text.chars().count() > 1 && word.confidence >= 0.8)
        .map(|word| word.rect.grown(1, 1))
        .filter(|rect| rect.overlaps(area))
        .collect();
    let local = Circle { x: circle.x - area.x as f32, y: circle.y - area.y as f32, ..circle };
    let ray_of = |shape: &Shape| {
        // It may cross the dial's lettering.
        let clear = shape
            .pixels
            .iter()
            .filter(|at| !texts.iter().any(|text| text.contains(at.moved(Point::new(area.x, area.y)))));
        let (length, angle) = ray(&clear.map(|at| (at.x as f32, at.y as f32)).collect::<Vec<_>>(), local)?;
        let colors = shape.pixels.iter().map(|at| screen.color(at.moved(Point::new(area.x, area.y))));
        Some((length, Needle { angle, color: core_color(colors, faces[faces.len() / 2]) }))
    };
    let mut rays: Vec<(f32, Needle)> = shapes::connected(mask, area.w).iter().filter_map(ray_of).collect();
    rays.sort_by(|a, b| b.0.total_cmp(&a.0));
    match rays[..] {
        // A tail is shorter. A second hand is not.
        [(longest, _), (next, _), ..] if next > 0.85 * longest => None,
        _ => rays.first().map(|ray| ray.1),
    }
}

/// The edges of a thin needle are mixed with its face.
fn core_color(colors: impl Iterator<Item = [u8; 3]>, face: [u8; 3]) -> [u8; 3] {
    let mut colors: Vec<[u8; 3]> = colors.collect();
    colors.sort_by_key(|color| channel_distance(color, &face));
    median_color(colors[colors.len() / 2..].iter().copied())
}

/// How far out the pixels reach, and at which angle their axis crosses the circle, if they are a ray.
fn ray(pixels: &[(f32, f32)], circle: Circle) -> Option<(f32, f32)> {
    let mean =
        |term: &dyn Fn(f32, f32) -> f32| pixels.iter().map(|(x, y)| term(*x, *y)).sum::<f32>() / pixels.len() as f32;
    let (x, y) = (mean(&|x, _| x), mean(&|_, y| y));
    let (xx, xy, yy) = (mean(&|u, _| (u - x).powi(2)), mean(&|u, v| (u - x) * (v - y)), mean(&|_, v| (v - y).powi(2)));
    let (mut sin, mut cos) = ((2.0 * xy).atan2(xx - yy) / 2.0).sin_cos();
    let (dx, dy) = (x - circle.x, y - circle.y);
    if dx * cos + dy * sin < 0.0 {
        (sin, cos) = (-sin, -cos);
    }
    let along = |(u, v): &(f32, f32)| (u - circle.x) * cos + (v - circle.y) * sin;
    let (near, far) = (pixels.iter().map(along).reduce(f32::min)?, pixels.iter().map(along).reduce(f32::max)?);
    let width = mean(&|u, v| ((v - y) * cos - (u - x) * sin).powi(2)).sqrt();
    let aside = dy * cos - dx * sin;
    let is_ray = far - near.max(0.0) >= MIN_LENGTH * circle.radius
        && 9.0 * width < far - near
        && aside.abs() < 0.15 * circle.radius;
    let out = (circle.radius.powi(2) - aside.powi(2)).sqrt();
    is_ray.then(|| (far, circle.polar((circle.x + out * cos - aside * sin, circle.y + out * sin + aside * cos)).0))
}
