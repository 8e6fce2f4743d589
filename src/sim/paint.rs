//! Turns marks into pixels.

use ab_glyph::{Font as _, FontRef, ScaleFont};
use image::RgbImage;
use tiny_skia::{
    Color, FillRule, GradientStop, LineCap, LineJoin, LinearGradient, Paint, Path, PathBuilder, Pixmap, SpreadMode,
    Stroke, Transform,
};
use vision::geometry::{Point, Rect};

use super::scene::{At, Figure, Font, Mark, Rgba, SCREEN};

const REGULAR: &[u8] = include_bytes!("../../assets/fonts/Inter-Regular.otf");
const BOLD: &[u8] = include_bytes!("../../assets/fonts/Inter-SemiBold.otf");

pub struct Painter {
    canvas: Pixmap,
    regular: FontRef<'static>,
    bold: FontRef<'static>,
}

impl Painter {
    pub fn new() -> Option<Self> {
        Some(Self {
            canvas: Pixmap::new(SCREEN.w as u32, SCREEN.h as u32)?,
            regular: FontRef::try_from_slice(REGULAR).ok()?,
            bold: FontRef::try_from_slice(BOLD).ok()?,
        })
    }

    pub fn paint(&mut self, marks: &[Mark]) -> RgbImage {
        self.canvas.fill(Color::BLACK);
        for mark in marks {
            self.mark(mark);
        }
        let mut picture = RgbImage::new(self.canvas.width(), self.canvas.height());
        for (to, from) in picture.chunks_exact_mut(3).zip(self.canvas.data().chunks_exact(4)) {
            to.copy_from_slice(&from[..3]);
        }
        picture
    }

    /// `None` is a figure with no extent, which leaves nothing to draw.
    fn mark(&mut self, mark: &Mark) -> Option<()> {
        let shift = Transform::from_translate(mark.shift.0, mark.shift.1);
        let mut paint = Paint::default();
        paint.set_color(color(mark.color));
        let outline = match &mark.figure {
            Figure::Panel { rect, radius, fade_to } => {
                if let Some(end) = fade_to {
                    let corner = |x: i32, y: i32| tiny_skia::Point::from_xy(x as f32, y as f32);
                    let end = color([end[0], end[1], end[2], mark.color[3]]);
                    let stops = vec![GradientStop::new(0.0, color(mark.color)), GradientStop::new(1.0, end)];
                    let (from, to) = (corner(rect.x, rect.y), corner(rect.right(), rect.bottom()));
                    paint.shader = LinearGradient::new(from, to, stops, SpreadMode::Pad, Transform::identity())?;
                }
                rounded(*rect, *radius)?
            }
            Figure::Disc { centre, radius } => PathBuilder::from_circle(centre.0, centre.1, *radius)?,
            Figure::Polygon { points } => through(points)?,
            Figure::Line { points, width } => {
                let stroke =
                    Stroke { width: *width, line_cap: LineCap::Round, line_join: LineJoin::Round, ..Stroke::default() };
                through(points)?.stroke(&stroke, 1.0)?
            }
            Figure::Text { text, at, font, align } => {
                self.write(text, (at.0 + mark.shift.0, at.1 + mark.shift.1), *font, *align, mark.color);
                return Some(());
            }
        };
        self.canvas.fill_path(&outline, &paint, FillRule::Winding, shift, None);
        Some(())
    }

    fn write(&mut self, text: &str, at: At, font: Font, align: f32, color: Rgba) {
        let (face, size) = match font {
            Font::Regular(size) => (&self.regular, size),
            Font::Bold(size) => (&self.bold, size),
        };
        let face = face.as_scaled(size * face.height_unscaled() / face.units_per_em().unwrap_or(1.0));
        let advance = |letter: char| face.h_advance(face.glyph_id(letter));
        let mut pen = (at.0 - align * text.chars().map(advance).sum::<f32>()).round();
        let pixels = self.canvas.data_mut();
        for letter in text.chars() {
            let glyph = face.glyph_id(letter).with_scale_and_position(face.scale(), (pen, at.1));
            pen += advance(letter);
            let Some(outline) = face.outline_glyph(glyph) else { continue };
            let corner = outline.px_bounds().min;
            outline.draw(|x, y, coverage| {
                let point = Point::new(corner.x as i32 + x as i32, corner.y as i32 + y as i32);
                if SCREEN.contains(point) {
                    let opacity = coverage.min(1.0) * f32::from(color[3]) / 255.0;
                    let start = (point.y * SCREEN.w + point.x) as usize * 4;
                    for (value, ink) in pixels[start..start + 3].iter_mut().zip(color) {
                        *value = (f32::from(*value) * (1.0 - opacity) + f32::from(ink) * opacity).round() as u8;
                    }
                }
            });
        }
    }
}

fn color([red, green, blue, alpha]: Rgba) -> Color {
    Color::from_rgba8(red, green, blue, alpha)
}

fn through(points: &[At]) -> Option<Path> {
    let (first, rest) = points.split_first()?;
    let mut path = PathBuilder::new();
    path.move_to(first.0, first.1);
    rest.iter().for_each(|point| path.line_to(point.0, point.1));
    path.finish()
}

fn rounded(rect: Rect, radius: f32) -> Option<Path> {
    let [left, top, right, bottom] = [rect.x, rect.y, rect.right(), rect.bottom()].map(|edge| edge as f32);
    let corners = [
        (right - radius, top + radius),
        (right - radius, bottom - radius),
        (left + radius, bottom - radius),
        (left + radius, top + radius),
    ];
    let quarter = |(centre, turn): (At, u8)| {
        (0..=10u8).map(move |step| {
            super::scene::on_circle(centre, radius, 90.0 * (f32::from(turn) - 1.0) + 9.0 * f32::from(step))
        })
    };
    through(&corners.into_iter().zip(0..).flat_map(quarter).collect::<Vec<_>>())
}
