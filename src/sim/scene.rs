//! A picture as a list of marks, and the places in it that react to a finger.

use vision::geometry::Rect;

use super::cockpit::{Command, Slider};
use crate::config::Theme;

pub const SCREEN: Rect = Rect::new(0, 0, 1280, 720);

pub type Rgba = [u8; 4];
pub type At = (f32, f32);

pub const fn rgb(hex: u32) -> Rgba {
    [(hex >> 16) as u8, (hex >> 8) as u8, hex as u8, 255]
}

pub fn faded(color: Rgba, opacity: f32) -> Rgba {
    [color[0], color[1], color[2], (f32::from(color[3]) * opacity) as u8]
}

pub const AMBER: Rgba = rgb(0xffb020);
pub const RED: Rgba = rgb(0xf5443c);
pub const GREEN: Rgba = rgb(0x2fd66b);
pub const BLUE: Rgba = rgb(0x3d7bff);
pub const WHITE: Rgba = rgb(0xffffff);

#[derive(Clone, Copy)]
pub struct Palette {
    pub ground: Rgba,
    pub card: Rgba,
    pub raised: Rgba,
    pub unlit: Rgba,
    pub text: Rgba,
    pub muted: Rgba,
    pub accent: Rgba,
}

impl Palette {
    pub fn of(theme: Theme) -> Self {
        let [ground, card, raised, unlit, text, muted, accent] = match theme {
            Theme::Dark => [0x090d14, 0x141b27, 0x243044, 0x222b3a, 0xf1f5fb, 0x9aa8bd, 0x2479f2],
            Theme::Light => [0xe4e9f0, 0xffffff, 0xd5dde9, 0xedf0f5, 0x141b27, 0x55627a, 0x1767d9],
        }
        .map(rgb);
        Self { ground, card, raised, unlit, text, muted, accent }
    }
}

#[derive(Clone, PartialEq)]
pub enum Figure {
    Panel {
        rect: Rect,
        radius: f32,
        fade_to: Option<Rgba>,
    },
    Disc {
        centre: At,
        radius: f32,
    },
    Line {
        points: Vec<At>,
        width: f32,
    },
    Polygon {
        points: Vec<At>,
    },
    /// `at` is on the baseline; `align` is the part of the width that lies left of it.
    Text {
        text: String,
        at: At,
        font: Font,
        align: f32,
    },
}

#[derive(Clone, Copy, PartialEq)]
pub enum Font {
    Regular(f32),
    Bold(f32),
}

#[derive(Clone, PartialEq)]
pub struct Mark {
    pub figure: Figure,
    pub color: Rgba,
    pub shift: At,
}

#[derive(Clone, PartialEq)]
pub enum Control {
    Button {
        label: String,
        command: Command,
    },
    Slider(Slider, Rect),
    List,
    Map,
    Artwork,
    Trip,
    /// Behind a dialog, nothing reacts.
    Shield,
}

pub struct Scene {
    pub palette: Palette,
    pub marks: Vec<Mark>,
    /// Later ones lie on top.
    pub controls: Vec<(Rect, Control)>,
    /// Applied to what is added from now on.
    pub shift: (i32, i32),
    pub opacity: f32,
    pub held: Option<Control>,
}

impl Scene {
    pub fn new(palette: Palette, held: Option<Control>) -> Self {
        Self { palette, marks: Vec::new(), controls: Vec::new(), shift: (0, 0), opacity: 1.0, held }
    }

    pub fn add(&mut self, figure: Figure, color: Rgba) {
        self.marks.push(Mark {
            figure,
            color: faded(color, self.opacity),
            shift: (self.shift.0 as f32, self.shift.1 as f32),
        });
    }

    pub fn control(&mut self, rect: Rect, control: Control) {
        self.controls.push((rect.moved(self.shift.0, self.shift.1), control));
    }

    pub fn panel(&mut self, rect: Rect, radius: f32, color: Rgba) {
        self.add(Figure::Panel { rect, radius, fade_to: None }, color);
    }

    pub fn card(&mut self, rect: Rect) {
        self.panel(rect, 20.0, self.palette.card);
    }

    pub fn disc(&mut self, centre: At, radius: f32, color: Rgba) {
        self.add(Figure::Disc { centre, radius }, color);
    }

    pub fn line(&mut self, points: impl Into<Vec<At>>, width: f32, color: Rgba) {
        self.add(Figure::Line { points: points.into(), width }, color);
    }

    /// Degrees run clockwise from three o'clock.
    pub fn arc(&mut self, centre: At, radius: f32, degrees: (f32, f32), width: f32, color: Rgba) {
        let point = |step: u8| on_circle(centre, radius, degrees.0 + (degrees.1 - degrees.0) * f32::from(step) / 64.0);
        self.line((0..=64).map(point).collect::<Vec<_>>(), width, color);
    }

    pub fn text(&mut self, text: &str, x: i32, baseline: i32, font: Font, color: Rgba) {
        self.aligned(text, x, baseline, font, color, 0.0);
    }

    pub fn centred(&mut self, text: &str, x: i32, baseline: i32, font: Font, color: Rgba) {
        self.aligned(text, x, baseline, font, color, 0.5);
    }

    pub fn aligned(&mut self, text: &str, x: i32, baseline: i32, font: Font, color: Rgba, align: f32) {
        self.add(Figure::Text { text: text.into(), at: (x as f32, baseline as f32), font, align }, color);
    }

    /// A button's face, which lights up under a finger. Returns the colour for what stands on it.
    pub fn face(&mut self, rect: Rect, radius: f32, fill: Rgba, label: &str, command: Command) -> Rgba {
        let control = Control::Button { label: label.into(), command };
        self.panel(rect, radius, fill);
        if self.held.as_ref() == Some(&control) {
            self.panel(rect, radius, faded(self.palette.text, 0.14));
        }
        self.control(rect, control);
        if fill == self.palette.accent { WHITE } else { self.palette.text }
    }

    pub fn fill_for(&self, is_active: bool) -> Rgba {
        if is_active { self.palette.accent } else { self.palette.raised }
    }

    pub fn button(&mut self, rect: Rect, label: &str, is_active: bool, command: Command) {
        let color = self.face(rect, 14.0, self.fill_for(is_active), label, command);
        self.centred(label, rect.centre().x, rect.centre().y + 8, Font::Bold(22.0), color);
    }

    pub fn bar(&mut self, track: Rect, filled: f32, color: Rgba) {
        let radius = track.h as f32 / 2.0;
        self.panel(track, radius, self.palette.raised);
        self.panel(Rect { w: ((track.w as f32 * filled) as i32).max(track.h), ..track }, radius, color);
    }

    pub fn slider(&mut self, track: Rect, filled: f32, slider: Slider) {
        self.bar(track, filled, self.palette.accent);
        let knob = (track.x as f32 + track.w as f32 * filled, track.centre().y as f32);
        self.disc(knob, 16.0, self.palette.accent);
        self.disc(knob, 12.0, WHITE);
        self.control(track.grown(20, 22), Control::Slider(slider, track.moved(self.shift.0, self.shift.1)));
    }
}

pub fn on_circle(centre: At, radius: f32, degrees: f32) -> At {
    let (sin, cos) = degrees.to_radians().sin_cos();
    (centre.0 + radius * cos, centre.1 + radius * sin)
}

pub fn middle(rect: Rect) -> At {
    (rect.centre().x as f32, rect.centre().y as f32)
}
