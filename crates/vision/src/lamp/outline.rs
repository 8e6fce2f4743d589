//! Finding a shape that is not drawn quite as its reference: a little aside, larger, dimmer or partly covered.

use image::RgbImage;

use crate::geometry::Rect;
use crate::picture::{self, channel_distance};

/// The side, in cells, to which a shape is reduced to search for it, and to compare it.
const SEARCH_SIDE: usize = 12;
const COMPARED_SIDE: usize = 64;
const MIN_CORRELATION: f32 = 0.45;
const MAX_PLACES: usize = 6;
const MAX_SPREAD: f32 = 1.6;
const MAX_GROWTH: f32 = 1.2;
/// Below this, nothing stands out from the ground.
const MIN_LEVEL: f32 = 40.0;
const BRIGHTNESS: [f32; 3] = [0.299, 0.587, 0.114];
const MIN_BRIGHTNESS_STEP: f32 = 30.0;

/// Levels, row by row.
struct Plane {
    width: usize,
    height: usize,
    levels: Vec<f32>,
}

pub struct Outline {
    size: (f32, f32),
    coarse: Plane,
    /// From 0 to 1.
    fine: Plane,
    /// Pixels to a cell of each.
    steps: (usize, usize),
}

/// The best way to lay an outline over one place.
#[derive(Clone, Copy, Debug)]
pub struct Overlay {
    pub rect: Rect,
    /// Of the shape there.
    pub color: [u8; 3],
    /// The worst small block of the shape that is not there, and of ink that is not in the shape, from 0 to 1.
    pub missing: f32,
    pub extra: f32,
    /// The parts of the shape that are not there, that something of another colour covers, and that there is more.
    pub missing_share: f32,
    pub covered_share: f32,
    pub extra_share: f32,
    /// All that differs lies along one line across it, as a needle does.
    pub is_crossed: bool,
}

/// The middle, and how much larger.
type Pose = [f32; 3];

impl Plane {
    fn of(picture: &RgbImage, ground: [u8; 3], step: usize) -> Self {
        let (width, height) = ((picture.width() as usize).div_ceil(step), (picture.height() as usize).div_ceil(step));
        let mut levels = vec![0.0; width * height];
        for (y, row) in picture.chunks_exact(3 * picture.width().max(1) as usize).enumerate() {
            for (level, cell) in levels[y / step * width..].iter_mut().zip(row.chunks(3 * step)) {
                let sum: u32 = cell.chunks_exact(3).map(|pixel| u32::from(channel_distance(pixel, &ground))).sum();
                *level += sum as f32 / (step * step) as f32;
            }
        }
        Self { width, height, levels }
    }

    fn row(&self, x: usize, y: usize, length: usize) -> &[f32] {
        &self.levels[y * self.width + x..][..length]
    }

    /// The largest mean of 3 by 3 cells.
    fn worst_block(&self) -> f32 {
        let corners =
            (0..self.height.saturating_sub(2)).flat_map(|y| (0..self.width.saturating_sub(2)).map(move |x| (x, y)));
        corners.map(|(x, y)| (0..3).flat_map(|row| self.row(x, y + row, 3)).sum::<f32>() / 9.0).fold(0.0, f32::max)
    }
}

impl Outline {
    /// Of what stands out from `ground` in the picture.
    pub fn new(picture: &RgbImage, ground: [u8; 3]) -> Self {
        let (width, height) = (picture.width() as usize, picture.height() as usize);
        let steps =
            ((width * height).isqrt().div_ceil(SEARCH_SIDE).max(1), width.max(height).div_ceil(COMPARED_SIDE).max(1));
        let mut fine = Plane::of(picture, ground, steps.1);
        let full = fine.levels.iter().copied().fold(1.0, f32::max);
        fine.levels.iter_mut().for_each(|level| *level /= full);
        Self { size: (width as f32, height as f32), coarse: Plane::of(picture, ground, steps.0), fine, steps }
    }

    /// The few places that are most like it.
    pub fn overlays(&self, picture: &RgbImage, ground: [u8; 3]) -> Vec<Overlay> {
        let places = self.places(&Plane::of(picture, ground, self.steps.0));
        places.into_iter().map(|place| self.compare(picture, ground, self.fit(picture, ground, place))).collect()
    }

    fn places(&self, plane: &Plane) -> Vec<Pose> {
        let (own, step) = (&self.coarse, self.steps.0 as f32);
        let count = own.levels.len() as f32;
        let mean = own.levels.iter().sum::<f32>() / count;
        let spread = own.levels.iter().map(|level| (level - mean).powi(2)).sum::<f32>().sqrt();
        let mut scored = Vec::new();
        for y in 0..(plane.height + 1).saturating_sub(own.height) {
            // For a whole row of places at once, which takes vector instructions.
            let places = (plane.width + 1).saturating_sub(own.width);
            let [mut sums, mut squares, mut products] = [(); 3].map(|()| vec![0.0f32; places]);
            for (at, weight) in own.levels.iter().enumerate().filter(|_| places > 0) {
                let levels = plane.row(at % own.width, y + at / own.width, places);
                for (((sum, square), product), level) in
                    sums.iter_mut().zip(&mut squares).zip(&mut products).zip(levels)
                {
                    (*sum, *square, *product) =
                        (*sum + level, *square + level * level, *product + level * (weight - mean));
                }
            }
            for x in 0..places {
                let variation = (squares[x] - sums[x] * sums[x] / count).max(0.0).sqrt();
                let correlation = products[x] / (spread * variation).max(1e-3);
                if correlation >= MIN_CORRELATION && 255.0 * variation >= MIN_LEVEL * spread {
                    scored.push((
                        correlation,
                        [x as f32 * step + self.size.0 / 2.0, y as f32 * step + self.size.1 / 2.0, 1.0],
                    ));
                }
            }
        }
        scored.sort_by(|a, b| b.0.total_cmp(&a.0));
        let mut places: Vec<Pose> = Vec::new();
        for (_, place) in scored {
            let is_apart = |other: &Pose| {
                (other[0] - place[0]).abs() > self.size.0 / 2.0 || (other[1] - place[1]).abs() > self.size.1 / 2.0
            };
            if places.len() < MAX_PLACES && places.iter().all(is_apart) {
                places.push(place);
            }
        }
        places
    }

    /// Climbs to the pose that agrees best, in ever smaller steps.
    fn fit(&self, picture: &RgbImage, ground: [u8; 3], start: Pose) -> Pose {
        let view = self.rect([start[0], start[1], 1.5]).clipped(picture::bounds(picture));
        let plane = Plane::of(&picture::crop(picture, view), ground, 1);
        let level = |x: i32, y: i32| {
            let is_inside = view.contains(crate::geometry::Point::new(x, y));
            [if is_inside { plane.levels[(y - view.y) as usize * plane.width + (x - view.x) as usize] } else { 0.0 }]
        };
        let score = |pose: Pose| {
            let (mut product, mut sum, mut square, mut own) = (0.0, 0.0, 0.0, 0.0);
            for (weight, at) in self.fine.levels.iter().zip(self.points(pose)) {
                let [level] = blend(level, at);
                (product, sum, square, own) =
                    (product + weight * level, sum + level, square + level * level, own + weight);
            }
            let count = self.fine.levels.len() as f32;
            (product - own * sum / count) / (square - sum * sum / count).max(1.0).sqrt()
        };
        let (mut best, mut shift) = ((score(start), start), (self.steps.0 as f32 / 2.0).max(1.0));
        for _ in 0..24 {
            let ([x, y, scale], growth) = (best.1, 2.0 * shift / self.size.0.max(self.size.1));
            let moves =
                [[shift, 0.0, 0.0], [0.0, shift, 0.0], [0.0, 0.0, growth], [shift, shift, 0.0], [shift, -shift, 0.0]];
            let poses = moves
                .into_iter()
                .flat_map(|[dx, dy, more]| [[x + dx, y + dy, scale + more], [x - dx, y - dy, scale - more]]);
            let allowed = poses.filter(|pose| (1.0 / MAX_GROWTH..=MAX_GROWTH).contains(&pose[2]));
            match allowed.map(|pose| (score(pose), pose)).max_by(|a, b| a.0.total_cmp(&b.0)) {
                Some(better) if better.0 > best.0 => best = better,
                _ if shift <= 0.25 => break,
                _ => shift /= 2.0,
            }
        }
        best.1
    }

    fn compare(&self, picture: &RgbImage, ground: [u8; 3], pose: Pose) -> Overlay {
        let offset = |x: i32, y: i32| {
            let pixel = picture.get_pixel_checked(x as u32, y as u32).map_or(ground, |pixel| pixel.0);
            [0, 1, 2].map(|channel| f32::from(pixel[channel]) - f32::from(ground[channel]))
        };
        let seen: Vec<[f32; 3]> = self.points(pose).map(|at| blend(offset, at)).collect();
        let pairs = || self.fine.levels.iter().copied().zip(&seen);
        // By the median, so that neither a needle nor a gap counts.
        let ink = [0, 1, 2].map(|channel| {
            let mut levels: Vec<f32> =
                pairs().filter(|(own, _)| *own >= 0.7).map(|(own, seen)| seen[channel] / own).collect();
            levels.sort_by(f32::total_cmp);
            levels.get(levels.len() / 2).copied().unwrap_or(0.0)
        });
        let dot = |a: &[f32; 3], b: &[f32; 3]| a[0] * b[0] + a[1] * b[1] + a[2] * b[2];
        let full = dot(&ink, &ink).max(1.0);
        let is_covered =
            |seen: &[f32; 3]| dot(seen, seen) - dot(seen, &ink).powi(2) / full > 0.16 * full.max(dot(seen, seen));
        let area = self.fine.levels.iter().sum::<f32>().max(1.0);
        let sides = |weights: [f32; 3]| {
            let unit = dot(&ink, &weights);
            [-1.0, 1.0].map(|sign| {
                let difference = |(own, seen): (f32, &[f32; 3])| {
                    if is_covered(seen) { 0.0 } else { sign * ((dot(seen, &weights) / unit).clamp(0.0, 1.2) - own) }
                };
                let levels: Vec<f32> = pairs().map(difference).collect();
                let share = levels.iter().filter(|level| **level > 0.5).count() as f32 / area;
                (Plane { levels, ..self.fine }.worst_block(), share)
            })
        };
        // A grabber blurs colour and keeps brightness sharp.
        let by_brightness = (dot(&ink, &BRIGHTNESS).abs() >= MIN_BRIGHTNESS_STEP).then(|| sides(BRIGHTNESS));
        let (by_color, worst) = (sides(ink), |sides: &[(f32, f32); 2]| sides[0].0.max(sides[1].0));
        let [(missing, missing_share), (extra, extra_share)] =
            by_brightness.filter(|sides| worst(sides) < worst(&by_color)).unwrap_or(by_color);
        let covered = seen.iter().filter(|seen| is_covered(seen)).count() as f32;
        let along = |seen: &[f32; 3]| dot(seen, &ink) / full;
        // Blur spreads a thin stroke's colour, and does not lessen its sum.
        let spread = (seen.iter().filter(|seen| !is_covered(seen)).map(|seen| along(seen).min(1.0)).sum::<f32>()
            / area)
            .clamp(1.0, MAX_SPREAD);
        let color = [0, 1, 2].map(|channel| (f32::from(ground[channel]) + spread * ink[channel]) as u8);
        let differing =
            pairs().enumerate().filter(|(_, (own, seen))| is_covered(seen) || (along(seen).min(1.0) - own).abs() > 0.5);
        let is_crossed = self.is_line(&differing.map(|(at, _)| at).collect::<Vec<_>>());
        Overlay {
            rect: self.rect(pose),
            color,
            missing,
            extra,
            missing_share,
            covered_share: covered / area,
            extra_share,
            is_crossed,
        }
    }

    /// Whether nearly all of these fine cells lie in one narrow band that reaches across the shape.
    fn is_line(&self, cells: &[usize]) -> bool {
        let side = self.fine.width.min(self.fine.height) as f32;
        (0..36).any(|step| {
            let (sin, cos) = (step as f32 * 5.0).to_radians().sin_cos();
            let turned = |at: &usize| {
                let (x, y) = ((at % self.fine.width) as f32, (at / self.fine.width) as f32);
                (x * cos + y * sin, y * cos - x * sin)
            };
            let mut points: Vec<(f32, f32)> = cells.iter().map(turned).collect();
            points.sort_by(|a, b| a.0.total_cmp(&b.0));
            let Some(&(middle, _)) = points.get(points.len() / 2) else { return false };
            points.retain(|(across, _)| (across - middle).abs() <= (side / 10.0).max(3.0));
            let (first, last) =
                points.iter().fold((f32::MAX, f32::MIN), |(first, last), (_, at)| (first.min(*at), last.max(*at)));
            10 * points.len() >= 8 * cells.len() && last - first >= 0.6 * side
        })
    }

    /// Where the middle of each fine cell comes to lie.
    fn points(&self, [x, y, scale]: Pose) -> impl Iterator<Item = (f32, f32)> {
        let along =
            move |cell: usize, length: f32| ((cell as f32 + 0.5) * self.steps.1 as f32 - length / 2.0) * scale - 0.5;
        (0..self.fine.height).flat_map(move |row| {
            (0..self.fine.width).map(move |column| (x + along(column, self.size.0), y + along(row, self.size.1)))
        })
    }

    fn rect(&self, [x, y, scale]: Pose) -> Rect {
        let (width, height) = (self.size.0 * scale, self.size.1 * scale);
        Rect::new(
            (x - width / 2.0).round() as i32,
            (y - height / 2.0).round() as i32,
            width.round() as i32,
            height.round() as i32,
        )
    }
}

/// Between the four pixels around a point.
fn blend<const N: usize>(pixel: impl Fn(i32, i32) -> [f32; N], (x, y): (f32, f32)) -> [f32; N] {
    let (left, top) = ((x + 4096.0) as i32 - 4096, (y + 4096.0) as i32 - 4096);
    let mix =
        |a: [f32; N], b: [f32; N], share: f32| std::array::from_fn(|index| a[index] + (b[index] - a[index]) * share);
    let row = |y: i32| mix(pixel(left, y), pixel(left + 1, y), x - left as f32);
    mix(row(top), row(top + 1), y - top as f32)
}
