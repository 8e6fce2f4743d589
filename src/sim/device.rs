//! The cockpit behind the device traits, with a thread that keeps it running.

use std::collections::VecDeque;
use std::sync::{Arc, Mutex};
use std::time::Duration;

use vision::geometry::Point;

use super::bus::{DBC, Vehicle};
use super::cockpit::Cockpit;
use super::diagnostics::{Diagnostics, REQUEST_ID};
use super::paint::Painter;
use super::scene::{SCREEN, Scene};
use super::touch::Touch;
use super::{injected_faults, view};
use crate::config::SimOptions;
use crate::dbc::{BusEvent, CanFrame, Database, Origin};
use crate::device::DeviceError;
use crate::device::console::{Console, ConsoleLog};
use crate::device::display::{Display, History};
use crate::device::input::{Abilities, Event, Input};
use crate::device::power::Power;
use crate::device::signal::can::{CanLog, CanPort};
use crate::util::clock::{Timestamp, millis};
use crate::util::sync::{Worker, lock};

const NAME: &str = "the simulator";
const FRAME_PERIOD: Duration = millis(33);
const STATUS_PERIOD: Duration = millis(50);
const MAX_PENDING: usize = 65_536;

enum Stimulus {
    Input(Event),
    Frame(CanFrame),
    Line(String),
    Power(bool),
}

#[derive(Clone)]
pub struct Simulator {
    shared: Arc<Shared>,
    _ticker: Option<Arc<Worker>>,
}

struct Shared {
    machine: Mutex<Machine>,
    /// What has arrived, and when. Apart from the machine, so that a touch never waits for a repaint.
    pending: Mutex<VecDeque<(Timestamp, Stimulus)>>,
    history: History,
    bus: CanLog,
    printed: ConsoleLog,
}

struct Machine {
    cockpit: Cockpit,
    database: Database,
    painter: Painter,
    scene: Scene,
    touch: Option<Touch>,
    status_due: Timestamp,
    is_powered: bool,
    /// How many inputs and frames have come, a whole touch being one.
    taken: u32,
    diagnostics: Diagnostics,
}

impl Simulator {
    pub fn start(options: &SimOptions) -> Result<Self, DeviceError> {
        let shared = Self::unattended(options)?.shared;
        let for_thread = Arc::clone(&shared);
        let ticker = Worker::spawn("sim", move |stop| {
            while !stop.is_raised() {
                std::thread::sleep(FRAME_PERIOD.saturating_sub(for_thread.tick().elapsed()).max(millis(1)));
            }
        });
        Ok(Self { shared, _ticker: Some(Arc::new(ticker.map_err(|error| DeviceError::unavailable(NAME, error))?)) })
    }

    /// A cockpit that moves on only when one of its devices is confirmed.
    pub fn unattended(options: &SimOptions) -> Result<Self, DeviceError> {
        let database = Database::parse(DBC).map_err(|error| DeviceError::unavailable(NAME, error))?;
        let mut painter = Painter::new().ok_or_else(|| DeviceError::unavailable(NAME, "its fonts are damaged"))?;
        let now = Timestamp::now();
        let cockpit = Cockpit::new(options.clone(), Vehicle::at_rest(&database), now);
        let scene = view::compose(&cockpit, None, now);
        let shared = Arc::new(Shared {
            history: History::new(&injected_faults::captured(painter.paint(&scene.marks), options)),
            machine: Mutex::new(Machine {
                cockpit,
                database,
                painter,
                scene,
                touch: None,
                status_due: now,
                is_powered: true,
                taken: 0,
                diagnostics: Diagnostics::default(),
            }),
            pending: Mutex::default(),
            bus: CanLog::default(),
            printed: ConsoleLog::default(),
        });
        Ok(Self { shared, _ticker: None })
    }

    fn deliver(&self, stimulus: Stimulus) -> Result<(), DeviceError> {
        let mut pending = lock(&self.shared.pending);
        if pending.len() == MAX_PENDING {
            return Err(DeviceError::lost(NAME, "it takes no more input"));
        }
        pending.push_back((Timestamp::now(), stimulus));
        Ok(())
    }
}

impl Shared {
    /// Brings the cockpit and all its outputs up to now, and returns that instant.
    fn tick(&self) -> Timestamp {
        let machine = &mut *lock(&self.machine);
        let now = Timestamp::now();
        let delay = machine.cockpit.options.late.map_or(Duration::ZERO, |late| late.0);
        let due = || lock(&self.pending).pop_front_if(|(arrived, _)| *arrived + delay <= now);
        while let Some((arrived, stimulus)) = due() {
            machine.send_status(&self.bus, arrived + delay);
            match stimulus {
                Stimulus::Frame(frame) if frame.id == REQUEST_ID && machine.is_awake() => {
                    let answers = machine.diagnostics.take(&frame.data, &mut machine.cockpit, arrived + delay);
                    answers.into_iter().for_each(|answer| self.bus.push(now, BusEvent::Data(answer, Origin::Rx)));
                }
                other => machine.take(other, arrived + delay),
            }
        }
        machine.send_status(&self.bus, now);
        if !machine.is_powered {
            self.history.begin_outage(
                now,
                DeviceError::NoSignal { device: NAME.into(), problem: "it is off".into() },
                true,
            );
            return now;
        }
        machine.cockpit.advance(now);

        let (mut scene, options) =
            (view::compose(&machine.cockpit, machine.touch.as_ref(), now), &machine.cockpit.options);
        let has_begun = |from: Option<u32>| from.is_some_and(|from| machine.taken >= from);
        if has_begun(options.black_from) {
            scene.marks.clear();
        }
        if !has_begun(options.frozen_from)
            && (scene.marks != machine.scene.marks || self.history.outages().current().is_some())
        {
            self.history.push(&injected_faults::captured(machine.painter.paint(&scene.marks), options), now);
        }
        machine.scene = scene;
        if !machine.cockpit.printed.is_empty() {
            self.printed.push(std::mem::take(&mut machine.cockpit.printed).as_bytes(), now);
        }
        now
    }
}

impl Machine {
    fn is_awake(&self) -> bool {
        self.is_powered && !self.cockpit.is_booting()
    }

    /// The frames that were due by `now`, each at its own time, so that a late tick does not bend the cycle.
    fn send_status(&mut self, bus: &CanLog, now: Timestamp) {
        while self.status_due <= now {
            let status = self.cockpit.status(&self.database).filter(|_| self.is_awake());
            status.into_iter().for_each(|frame| bus.push(self.status_due, BusEvent::Data(frame, Origin::Rx)));
            self.status_due = self.status_due + STATUS_PERIOD;
        }
    }

    fn take(&mut self, stimulus: Stimulus, now: Timestamp) {
        let cockpit = &mut self.cockpit;
        self.taken +=
            u32::from(matches!(stimulus, Stimulus::Frame(_) | Stimulus::Input(Event::Lift | Event::KeyDown(_))));
        match stimulus {
            Stimulus::Power(true) if self.is_powered || cockpit.options.never_wakes => {}
            Stimulus::Power(is_on) => {
                cockpit.restart(true, now);
                (self.is_powered, self.touch) = (is_on, None);
            }
            Stimulus::Frame(frame) => cockpit.receive(&self.database, &frame, now),
            _ if cockpit.is_booting() => self.touch = None,
            Stimulus::Line(line) => cockpit.run_command(&line, now),
            Stimulus::Input(Event::KeyDown(key)) => cockpit.key_down(key, now),
            Stimulus::Input(Event::KeyUp(key)) => cockpit.key_up(key),
            Stimulus::Input(Event::Press(fingers, _)) => {
                let in_pixels = fingers.iter().map(|finger| finger.scaled(SCREEN.w as u32, SCREEN.h as u32));
                let fingers: Vec<Point> = in_pixels.map(|(x, y)| Point::new(x as i32, y as i32)).collect();
                self.touch = self.touch.take().or_else(|| Touch::begin(&fingers, &self.scene.controls, cockpit, now));
                self.touch.iter_mut().for_each(|touch| touch.follow(&fingers, cockpit));
            }
            Stimulus::Input(Event::Lift) => self.touch.take().into_iter().for_each(|touch| touch.end(cockpit, now)),
            Stimulus::Input(Event::Hover(_) | Event::Wheel(..)) => {}
        }
    }
}

impl Display for Simulator {
    fn history(&self) -> &History {
        &self.shared.history
    }

    fn confirm(&self) -> Result<Timestamp, DeviceError> {
        Ok(self.shared.tick())
    }
}

impl Input for Simulator {
    fn abilities(&self) -> Abilities {
        Abilities { fingers: 2, is_mouse: false }
    }

    fn send(&mut self, event: &Event) -> Result<(), DeviceError> {
        self.deliver(Stimulus::Input(event.clone()))
    }
}

impl Simulator {
    /// Leaves the cockpit's log alone, whose tap may be sending to the very bus that this frame came from.
    pub(super) fn receive_frame(&self, frame: &CanFrame) -> Result<(), DeviceError> {
        self.deliver(Stimulus::Frame(frame.clone()))
    }
}

impl CanPort for Simulator {
    fn log(&self) -> &CanLog {
        &self.shared.bus
    }

    fn confirm(&self) -> Result<Timestamp, DeviceError> {
        Ok(self.shared.tick())
    }

    fn send(&self, frame: &CanFrame) -> Result<bool, DeviceError> {
        self.shared.bus.push(Timestamp::now(), BusEvent::Data(frame.clone(), Origin::Tx));
        self.receive_frame(frame).map(|()| true)
    }
}

impl Console for Simulator {
    fn printed(&self) -> &ConsoleLog {
        &self.shared.printed
    }

    fn confirm(&self) -> Result<Timestamp, DeviceError> {
        Ok(self.shared.tick())
    }

    fn send_line(&self, line: &str) -> Result<(), DeviceError> {
        self.deliver(Stimulus::Line(line.into()))
    }
}

impl Power for Simulator {
    fn switch(&mut self, is_on: bool) -> Result<(), DeviceError> {
        self.deliver(Stimulus::Power(is_on))
    }

    fn probe(&mut self) -> Result<(), DeviceError> {
        Ok(())
    }
}
