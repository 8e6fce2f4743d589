//! A device that plays a script after its button is tapped, and the ways of running steps on it.

use std::sync::{Arc, Mutex};

use image::{Rgb, RgbImage};
use serde_json::{Value, json};
use tempfile::TempDir;
use vision::geometry::Rect;

use crate::config::{BenchConfig, CacheMode};
use crate::device::DeviceError;
use crate::device::display::{Display, History};
use crate::device::input::{Abilities, Event, Input};
use crate::engine::{Bench, ClientSession, NullObserver, Session};
use crate::plan::{self, Step};
use crate::planner::GoalRunner;
use crate::step::{StepError, Verdict};
use crate::util::clock::{StopFlag, Timestamp, controlled, millis, sleep_until};

const GROUND: [u8; 3] = [20, 24, 34];
const LAMPS: [Rect; 2] = [Rect::new(12, 12, 24, 24), Rect::new(72, 12, 24, 24)];
const SIGN: Rect = Rect::new(12, 60, 24, 24);
const BUTTON: Rect = Rect::new(72, 60, 24, 24);
const POPUP: Rect = Rect::new(200, 60, 24, 24);

const BENCH: &str =
    "display = { kind = 'sim' }\ninput = { kind = 'sim' }\nocr.engine = 'tesseract'\ntiming.timeout = '3s'
[regions]\nA = [4, 4, 40, 40]\nB = [64, 4, 40, 40]
[images]\nsign = 'sign.png'\nstart = 'start.png'\nupdate = 'update.png'
[[interruptions]]\nwhen = { image = 'update' }\ndismiss = [{ tap = { image = 'update' } }]";

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Lamp {
    #[default]
    Off,
    Red,
    Green,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Screen {
    pub lamps: [Lamp; 2],
    pub has_sign: bool,
    pub is_black: bool,
}

#[derive(Clone, Debug, Default)]
pub struct Script {
    pub before: Screen,
    /// Each screen with its milliseconds after the tap, in order.
    pub after: Vec<(u64, Screen)>,
    /// When a declared pop-up comes, clear of all else. It stays until it is tapped.
    pub popup: Option<u64>,
}

#[derive(Default)]
struct Touches {
    is_down: bool,
    is_on_popup: bool,
    started: Option<Timestamp>,
    has_closed_popup: bool,
}

/// A square with a notch, which is in another place for each picture.
fn draw_icon(picture: &mut RgbImage, place: Rect, notch: u32) {
    for (x, y) in (4..20).flat_map(|x| (4..20).map(move |y| (x, y))) {
        if [x < 12 && y < 12, x >= 12 && (8..16).contains(&y), (8..16).contains(&x)][notch as usize] {
            continue;
        }
        picture.put_pixel(place.x as u32 + x, place.y as u32 + y, Rgb([235; 3]));
    }
}

fn paint(screen: Screen, has_popup: bool) -> RgbImage {
    let mut picture = RgbImage::from_fn(240, 120, |_, y| Rgb(if y < 104 { GROUND } else { [70, 74, 84] }));
    for (place, lamp) in LAMPS.iter().zip(screen.lamps) {
        let color = match lamp {
            Lamp::Off => [70, 74, 84],
            Lamp::Red => [240, 40, 40],
            Lamp::Green => [40, 220, 80],
        };
        image::imageops::replace(
            &mut picture,
            &RgbImage::from_pixel(24, 24, Rgb(color)),
            place.x.into(),
            place.y.into(),
        );
    }
    let icons = [(SIGN, screen.has_sign), (BUTTON, true), (POPUP, has_popup)];
    icons
        .into_iter()
        .zip(0..)
        .filter(|(icon, _)| icon.1)
        .for_each(|((place, _), notch)| draw_icon(&mut picture, place, notch));
    if screen.is_black { RgbImage::new(240, 120) } else { picture }
}

struct ScriptedDisplay(Arc<History>);

impl Display for ScriptedDisplay {
    fn history(&self) -> &History {
        &self.0
    }

    fn confirm(&self) -> Result<Timestamp, DeviceError> {
        Ok(Timestamp::now())
    }
}

struct Finger(Arc<Mutex<Touches>>);

impl Input for Finger {
    fn abilities(&self) -> Abilities {
        Abilities { fingers: 1, is_mouse: false }
    }

    fn send(&mut self, event: &Event) -> Result<(), DeviceError> {
        let touches = &mut *self.0.lock().unwrap();
        match event {
            Event::Press(points, _) => {
                (touches.is_down, touches.is_on_popup) = (true, points[0].scaled(240, 120).0 >= 180)
            }
            Event::Lift if touches.is_on_popup => (touches.is_down, touches.has_closed_popup) = (false, true),
            Event::Lift => (touches.is_down, touches.started) = (false, touches.started.or(Some(Timestamp::now()))),
            _ => {}
        }
        Ok(())
    }
}

#[derive(Clone, Copy, Debug)]
pub enum WayIn {
    Plan(CacheMode),
    /// Step by step, with a client's pause of so many milliseconds after each.
    Client(u64),
    /// The same, and the steps make a test.
    Script(u64),
}

/// A bench's folder, which keeps its routes from one run to the next.
pub struct Rig {
    folder: TempDir,
    config: Arc<BenchConfig>,
    touches: Arc<Mutex<Touches>>,
}

pub fn tap() -> Value {
    json!({ "tap": [84, 72] })
}

pub fn verdict(outcome: &Result<(), StepError>) -> Verdict {
    outcome.as_ref().map_or_else(StepError::verdict, |()| Verdict::Passed)
}

impl Rig {
    pub fn new() -> Self {
        let (folder, all) = (TempDir::new().unwrap(), paint(Screen { has_sign: true, ..Screen::default() }, true));
        for (name, place) in [("sign", SIGN), ("start", BUTTON), ("update", POPUP)] {
            vision::picture::crop(&all, place).save(folder.path().join(format!("{name}.png"))).unwrap();
        }
        std::fs::write(folder.path().join("bench.toml"), BENCH).unwrap();
        let config = Arc::new(BenchConfig::load(&folder.path().join("bench.toml")).unwrap());
        Self { folder, config, touches: Arc::default() }
    }

    pub fn steps(&self, steps: &[Value]) -> Vec<Step> {
        let path = self.folder.path().join("plan.toml");
        std::fs::write(&path, toml::to_string(&json!({ "test": [{ "id": "T", "steps": steps }] })).unwrap()).unwrap();
        let (mut tests, problems) = plan::load(&[path], &Default::default());
        assert!(problems.is_empty(), "{problems:?}");
        tests.remove(0).steps
    }

    pub fn is_finger_down(&self) -> bool {
        self.touches.lock().unwrap().is_down
    }

    pub fn has_routes(&self) -> bool {
        self.config.state_dir.join("trajectories").exists()
    }

    /// Does `work` on the device, freshly started.
    pub fn with_bench<T>(&self, script: &Script, work: impl FnOnce(&mut Bench) -> T) -> T {
        let _clock = controlled::start();
        *self.touches.lock().unwrap() = Touches::default();
        let history = Arc::new(History::new(&paint(script.before, false)));
        let (sink, touches, script, mut shown) =
            (Arc::clone(&history), Arc::clone(&self.touches), script.clone(), None);
        controlled::every(millis(5), move || {
            let touches = touches.lock().unwrap();
            let has_come = |delay: u64| touches.started.is_some_and(|started| started.elapsed() >= millis(delay));
            let screen =
                script.after.iter().rfind(|(delay, _)| has_come(*delay)).map_or(script.before, |(_, screen)| *screen);
            let now = (screen, script.popup.is_some_and(has_come) && !touches.has_closed_popup);
            if shown.replace(now) != Some(now) {
                sink.push(&paint(now.0, now.1), Timestamp::now());
            }
        });
        let mut bench = Bench::open(Arc::clone(&self.config), Arc::new(NullObserver), StopFlag::default()).unwrap();
        bench.install_screen(Arc::new(ScriptedDisplay(history)), Some(Box::new(Finger(Arc::clone(&self.touches)))));
        work(&mut bench)
    }

    pub fn run_by(&self, way_in: WayIn, script: &Script, steps: &[Value]) -> Result<(), StepError> {
        let (steps, cache) = (self.steps(steps), if let WayIn::Plan(cache) = way_in { cache } else { CacheMode::Off });
        let planner = GoalRunner::new(&self.config, cache.into(), |_| ());
        self.with_bench(script, |bench| {
            let mut session = Session::begin(bench, &planner, None);
            let outcome = match way_in {
                WayIn::Plan(_) => session.run_test(&steps, None).0,
                WayIn::Client(pause) | WayIn::Script(pause) => {
                    let mut client = ClientSession::new(&mut session, matches!(way_in, WayIn::Script(_)));
                    // The client's end gives its first error.
                    let _ = steps
                        .iter()
                        .try_for_each(|step| client.step(step).map(|_| sleep_until(Timestamp::now() + millis(pause))));
                    client.end().0
                }
            };
            session.finish(outcome, &[], None)
        })
    }

    pub fn run(&self, script: &Script, steps: &[Value]) -> Verdict {
        verdict(&self.run_by(WayIn::Plan(CacheMode::Off), script, steps))
    }
}
