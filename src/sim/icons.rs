//! Icons, drawn on a grid from -12 to 12.

use super::scene::{At, Figure, Font, Rgba, Scene, on_circle};

#[derive(Clone, Copy)]
pub enum Icon {
    Home,
    Climate,
    Media,
    Settings,
    Play,
    Pause,
    Next,
    Previous,
    Plus,
    Minus,
    Back,
    Forward,
    Erase,
    TurnLeft,
    TurnRight,
    Abs,
    Seatbelt,
    HighBeam,
}

struct Pen<'a> {
    scene: &'a mut Scene,
    centre: At,
    unit: f32,
    /// -1 mirrors the icon.
    facing: f32,
    color: Rgba,
}

impl Pen<'_> {
    fn place(&self, (x, y): At) -> At {
        (self.centre.0 + self.facing * x * self.unit, self.centre.1 + y * self.unit)
    }

    fn line(&mut self, points: &[At]) {
        let points: Vec<At> = points.iter().map(|point| self.place(*point)).collect();
        self.scene.line(points, 2.0 * self.unit, self.color);
    }

    fn fill(&mut self, points: &[At]) {
        let points = points.iter().map(|point| self.place(*point)).collect();
        self.scene.add(Figure::Polygon { points }, self.color);
    }

    fn arc(&mut self, centre: At, radius: f32, degrees: (f32, f32)) {
        self.scene.arc(self.place(centre), radius * self.unit, degrees, 1.8 * self.unit, self.color);
    }

    fn dot(&mut self, centre: At, radius: f32) {
        self.scene.disc(self.place(centre), radius * self.unit, self.color);
    }
}

pub fn draw(scene: &mut Scene, icon: Icon, centre: At, size: f32, color: Rgba) {
    let facing = if matches!(icon, Icon::Previous | Icon::Back | Icon::TurnLeft) { -1.0 } else { 1.0 };
    let mut pen = Pen { scene, centre, unit: size / 24.0, facing, color };
    match icon {
        Icon::Home => pen.line(&[
            (0.0, -10.0),
            (10.0, -1.0),
            (10.0, 10.0),
            (3.0, 10.0),
            (3.0, 3.0),
            (-3.0, 3.0),
            (-3.0, 10.0),
            (-10.0, 10.0),
            (-10.0, -1.0),
            (0.0, -10.0),
        ]),
        Icon::Climate => {
            for degrees in [30.0, 90.0, 150.0, 210.0, 270.0, 330.0] {
                let point = |radius: f32, turn: f32| on_circle((0.0, 0.0), radius, degrees + turn);
                pen.line(&[(0.0, 0.0), point(7.0, 0.0)]);
                pen.line(&[point(10.5, -17.0), point(7.0, 0.0), point(10.5, 17.0)]);
            }
        }
        Icon::Media => {
            pen.line(&[(-4.0, 7.0), (-4.0, -7.0), (9.0, -10.0), (9.0, 5.0)]);
            pen.dot((-7.0, 7.5), 4.0);
            pen.dot((6.0, 5.5), 4.0);
        }
        Icon::Settings => {
            for (y, knob) in [(-7.5, -4.0), (0.0, 5.0), (7.5, -1.0)] {
                pen.line(&[(-10.0, y), (10.0, y)]);
                pen.dot((knob, y), 3.0);
            }
        }
        Icon::Play => pen.fill(&[(-6.0, -10.0), (10.0, 0.0), (-6.0, 10.0)]),
        Icon::Pause => {
            [-7.5, 2.5].into_iter().for_each(|x| pen.fill(&[(x, -9.0), (x + 5.0, -9.0), (x + 5.0, 9.0), (x, 9.0)]))
        }
        Icon::Next | Icon::Previous => {
            pen.fill(&[(-9.0, -9.0), (5.0, 0.0), (-9.0, 9.0)]);
            pen.line(&[(8.0, -8.0), (8.0, 8.0)]);
        }
        Icon::Plus => [[(-9.0, 0.0), (9.0, 0.0)], [(0.0, -9.0), (0.0, 9.0)]].iter().for_each(|stroke| pen.line(stroke)),
        Icon::Minus => pen.line(&[(-9.0, 0.0), (9.0, 0.0)]),
        Icon::Back | Icon::Forward => pen.line(&[(-4.0, -9.0), (5.0, 0.0), (-4.0, 9.0)]),
        Icon::Erase => pen.fill(&[(-12.0, 0.0), (-5.0, -8.0), (11.0, -8.0), (11.0, 8.0), (-5.0, 8.0)]),
        Icon::TurnLeft | Icon::TurnRight => {
            pen.fill(&[(12.0, 0.0), (0.0, -11.0), (0.0, -5.0), (-11.0, -5.0), (-11.0, 5.0), (0.0, 5.0), (0.0, 11.0)]);
        }
        Icon::Abs => {
            pen.arc((0.0, 0.0), 10.0, (0.0, 360.0));
            pen.arc((0.0, 0.0), 13.5, (-40.0, 40.0));
            pen.arc((0.0, 0.0), 13.5, (140.0, 220.0));
            let font = Font::Bold(7.4 * pen.unit);
            pen.scene.centred("ABS", centre.0 as i32, (centre.1 + 2.7 * pen.unit) as i32, font, color);
        }
        Icon::Seatbelt => {
            pen.dot((0.0, -8.0), 3.6);
            pen.fill(&[(-6.0, -3.0), (3.0, -3.0), (-6.0, 5.0)]);
            pen.fill(&[(6.0, 1.0), (6.0, 7.0), (-1.0, 7.0)]);
            pen.line(&[(9.0, -6.0), (-9.0, 10.0), (9.0, 10.0)]);
        }
        Icon::HighBeam => {
            pen.arc((3.0, 0.0), 8.0, (-90.0, 90.0));
            pen.line(&[(3.0, -8.0), (1.0, -8.0), (1.0, 8.0), (3.0, 8.0)]);
            [-7.5, -2.5, 2.5, 7.5].into_iter().for_each(|y| pen.line(&[(-11.0, y), (-4.0, y)]));
        }
    }
}
