//! Round outlines: a dial's rim, or an arc that is open at the bottom.

use super::{Circle, fit, middle};
use crate::geometry::Rect;
use crate::picture::{channel_distance, median_color};
use crate::shapes::Shape;
use crate::widget::Screen;

const MIN_DIAMETER: i32 = 64;
const MAX_STROKE_ANGLE: i32 = 20;
/// Of the radius of its knob.
const DIMPLE_RADIUS: f32 = 0.68;

pub struct Ring {
    pub circle: Circle,
    /// With the other rings around the same centre.
    pub face: Rect,
    /// The angles of an arc's two ends.
    pub sweep: Option<[f32; 2]>,
}

pub fn find(screen: &Screen) -> Vec<Ring> {
    let mut all: Vec<Ring> = screen.outlines.iter().flatten().filter_map(ring).collect();
    all.sort_by_key(|ring| (ring.sweep.is_none(), -(ring.circle.radius as i32 / 4)));
    let mut rings: Vec<Ring> = Vec::new();
    for next in all {
        match rings.iter_mut().find(|known| known.face.coincides(next.face)) {
            Some(known) => known.face = known.face.union(next.face),
            None => rings.push(next),
        }
    }
    rings
}

fn ring(shape: &Shape) -> Option<Ring> {
    let rect = shape.enclosed();
    if rect.w < MIN_DIAMETER || !(47 * rect.w..=108 * rect.w).contains(&(100 * rect.h)) {
        return None;
    }
    // The lines of a table cross every circle.
    let has_corner = |x: i32| shape.pixels.iter().any(|at| at.x.abs_diff(x) <= 3 && at.y - rect.y <= 3);
    if has_corner(rect.x) && has_corner(rect.right() - 1) {
        return None;
    }
    let radius = rect.w as f32 / 2.0;
    let circle = Circle { x: middle(rect).0, y: rect.y as f32 + radius - 0.5, radius };
    on_circle(shape, circle).or_else(|| on_circle(shape, along_top(shape)?))
}

/// The circle that most of an outline's upper edge follows, where numbers or a needle touch it and spoil its box.
fn along_top(shape: &Shape) -> Option<Circle> {
    let mut tops = vec![i32::MAX; shape.rect.w as usize];
    for at in &shape.pixels {
        let top = &mut tops[(at.x - shape.rect.x) as usize];
        *top = at.y.min(*top);
    }
    let places: Vec<(f32, f32)> =
        tops.iter().zip(shape.rect.x..).map(|(y, x)| (x as f32 + 0.5, *y as f32 + 0.5)).collect();
    let on = |circle: Circle| {
        Vec::from_iter(places.iter().copied().filter(|at| (circle.polar(*at).1 - circle.radius).abs() < 1.5))
    };
    let at = |twentieths: usize| places[places.len() * twentieths / 20];
    let threes = (2..6).flat_map(|a| (8..13).flat_map(move |b| (15..19).map(move |c| [at(a), at(b), at(c)])));
    let most = threes.filter_map(|three| fit(&three)).map(on).max_by_key(Vec::len)?;
    fit(&most).filter(|circle| {
        2 * most.len() > places.len() && (0.7..1.05).contains(&(2.0 * circle.radius / places.len() as f32))
    })
}

fn on_circle(shape: &Shape, circle: Circle) -> Option<Ring> {
    let radius = circle.radius;
    let places: Vec<(f32, f32)> =
        shape.pixels.iter().map(|at| circle.polar((at.x as f32 + 0.5, at.y as f32 + 0.5))).collect();
    let mut on_rim = [false; 16];
    let is_near = |place: &&(f32, f32)| place.0.abs() < 80.0 && (place.1 - radius).abs() <= 1.5 + 0.03 * radius;
    places.iter().filter(is_near).for_each(|(angle, _)| on_rim[((angle + 80.0) / 10.0) as usize % 16] = true);
    let beyond = places.iter().filter(|place| place.0.abs() < 80.0 && place.1 > 1.5 + 1.03 * radius).count();
    if on_rim.iter().filter(|is_on| **is_on).count() < 15 || 3 * beyond > places.len() {
        return None;
    }
    // Round caps reach beyond the arc's true end, and its outer edge does not.
    let on_rim = places.iter().filter(|place| (place.1 - radius).abs() <= 1.5 + 0.005 * radius);
    let (left, right) = on_rim.fold((0.0f32, 0.0f32), |(left, right), place| (left.min(place.0), right.max(place.0)));
    let is_open = right < 172.0 && (left + right).abs() < 8.0;
    let half = (right - left) / 2.0;
    Some(Ring { circle, face: shape.enclosed(), sweep: is_open.then_some([-half, half]) })
}

impl Ring {
    /// The angle and the distance of the one small mark near the rim, by which a dial is turned.
    pub fn marker(&self, screen: &Screen) -> Option<(f32, f32)> {
        let radius = self.circle.radius;
        let is_marker = |rect: &Rect| {
            let (distance, side) = (self.circle.polar(middle(*rect)).1, rect.w.max(rect.h) as f32);
            // The rim of a faint disc falls into pieces.
            let is_rim = rect.w.min(rect.h) <= 3 && distance > radius - 3.0;
            (0.5 * radius..radius).contains(&distance)
                && !is_rim
                && (4.0..0.5 * radius).contains(&side)
                && !screen
                    .texts
                    .iter()
                    .any(|text| text.is_sure() && text.rect.w > text.rect.h && text.rect.overlaps(*rect))
        };
        let apart = screen.outlines[1..].iter().rev().find_map(|shapes| {
            let marks: Vec<Rect> = shapes.iter().map(Shape::enclosed).filter(is_marker).collect();
            let largest = *marks.iter().max_by_key(|mark| mark.area())?;
            marks.iter().all(|mark| mark.distance(largest) < 4.0).then(|| self.circle.polar(middle(largest)))
        });
        apart.or_else(|| self.sweep.is_none().then(|| self.stroke(screen).or_else(|| self.dimple(screen)))?)
    }

    /// A faint dent in a shaded knob: the one place on a circle that differs from what is before and after it.
    fn dimple(&self, screen: &Screen) -> Option<(f32, f32)> {
        let radius = DIMPLE_RADIUS * self.circle.radius;
        let contrast = |angle: i32| {
            let at = |share: f32| {
                let level =
                    |by: i32| i32::from(screen.color(self.circle.point((angle + by) as f32, share * radius))[1]);
                (2 * level(0) - level(-8) - level(8)).abs()
            };
            [0.85, 1.0, 1.15].map(at).iter().sum::<i32>()
        };
        let all: Vec<(i32, i32)> = (-180..180).step_by(2).map(|angle| (angle, contrast(angle))).collect();
        let (peak, most) = *all.iter().max_by_key(|own| own.1)?;
        let turn = |angle: i32| (angle - peak + 180).rem_euclid(360) - 180;
        let is_only = all.iter().all(|(angle, own)| turn(*angle).abs() <= 40 || 2 * own < most);
        let dent = || all.iter().filter(|(_, own)| 2 * own >= most).map(|(angle, _)| turn(*angle));
        let middle = peak + (dent().min()? + dent().max()?) / 2;
        (most >= 24 && is_only).then_some((middle as f32, radius))
    }

    /// A line on a plain knob that runs into its rim, and so has no outline of its own.
    fn stroke(&self, screen: &Screen) -> Option<(f32, f32)> {
        let angle_at = |share: f32| {
            let color = |angle: i32| screen.color(self.circle.point(angle as f32, share * self.circle.radius));
            let face = median_color((-180..180).map(color));
            let marked: Vec<i32> = (-180..180).filter(|angle| channel_distance(&color(*angle), &face) >= 60).collect();
            let (first, last) = (*marked.first()?, *marked.last()?);
            (last - first <= MAX_STROKE_ANGLE).then_some((first + last) as f32 / 2.0)
        };
        let (inner, outer) = angle_at(0.6).zip(angle_at(0.8))?;
        ((inner - outer).abs() <= 3.0).then_some((outer, 0.8 * self.circle.radius))
    }
}
