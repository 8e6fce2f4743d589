//! Opens the back ends that the bench file names. No other place knows which they are.

use std::sync::Arc;

use super::monitor::Published;
use super::{DeviceState, Monitor, Observer};
use crate::config::{
    BenchConfig, Bus, CanLink, ConsoleSource, DisplayConfig, EcuLink, EcuRef, InputConfig, Link, PowerConfig, Rotation,
};
use crate::device::adb::{Adb, AdbApps, Shell};
use crate::device::apps::Apps;
use crate::device::console::{Console, Dlt, FollowedLog, Logcat, SerialConsole};
use crate::device::diag::{Doip, IsoTp, Transport};
use crate::device::display::v4l2::V4l2Display;
use crate::device::display::{Display, ImageDisplay, ScreencapDisplay, VncDisplay};
use crate::device::input::gadget::Gadget;
use crate::device::input::{AdbInput, Emulated, Input, TrackedInput, Uinput, VncInput};
use crate::device::power::{CommandSwitch, HttpSwitch, Power, RelaySwitch};
use crate::device::signal::can::{CanPort, SocketCan, Transmitter};
use crate::device::signal::{self, SignalBus};
use crate::device::{DeviceError, Outages, rfb};
use crate::sim::Simulator;
use crate::step::{ReasonCode, StepError};
use crate::util::clock::StopFlag;
use crate::util::tls;

pub(super) struct Screen {
    pub display: Result<Arc<dyn Display>, StepError>,
    input: Result<TrackedInput, StepError>,
}

/// A device that cannot be opened fails only the tests that use it.
pub struct Devices {
    config: Arc<BenchConfig>,
    pub(super) simulator: Option<Simulator>,
    pub(super) screens: Vec<Screen>,
    pub(super) buses: Vec<Result<Arc<dyn SignalBus>, StepError>>,
    /// Each connects when a test first needs it.
    pub doip: Vec<Arc<Doip>>,
    pub(super) monitor: Monitor,
    tracer: Option<Arc<dyn Observer>>,
    stop: StopFlag,
    consoles: Vec<Result<Arc<dyn Console>, StepError>>,
    adb: Option<Arc<Adb>>,
    apps: Option<Box<dyn Apps>>,
    power: Result<Box<dyn Power>, StepError>,
}

fn closed<T>() -> Result<T, StepError> {
    Err(ReasonCode::DeviceLost.because("the bench's devices are not open"))
}

/// The devices that keep a record in time, as the timeline holds them.
pub struct Recordings {
    displays: Vec<Result<Arc<dyn Display>, StepError>>,
    buses: Vec<Result<Arc<dyn SignalBus>, StepError>>,
    pub(super) doip: Vec<Arc<Doip>>,
    consoles: Vec<Result<Arc<dyn Console>, StepError>>,
}

impl Recordings {
    pub(super) fn closed(config: &BenchConfig) -> Self {
        let displays = config.screens.iter().map(|_| closed()).collect();
        let consoles = config.consoles.iter().map(|_| closed()).collect();
        Self { displays, buses: config.catalog.buses.iter().map(|_| closed()).collect(), doip: Vec::new(), consoles }
    }

    pub fn display(&self, index: usize) -> Result<&dyn Display, StepError> {
        self.displays[index].as_deref().map_err(StepError::clone)
    }

    pub fn bus(&self, index: usize) -> Result<&dyn SignalBus, StepError> {
        self.buses[index].as_deref().map_err(StepError::clone)
    }

    pub fn open_ecu(&self, ecu: EcuRef) -> Result<Arc<dyn Transport>, StepError> {
        match ecu.link {
            EcuLink::Can { bus, ecu } => Ok(Arc::new(IsoTp { bus: self.buses[bus].clone()?, ecu: ecu.clone() })),
            EcuLink::Doip { entity, address } => {
                self.doip.get(entity).map_or_else(closed, |entity| Ok(entity.open(address)?))
            }
        }
    }

    pub fn console(&self, index: usize) -> Result<&dyn Console, StepError> {
        self.consoles[index].as_deref().map_err(StepError::clone)
    }
}

impl Devices {
    pub fn new(config: Arc<BenchConfig>) -> Self {
        let lacking = |table: &'static str| ReasonCode::InvalidStep.because(BenchConfig::lacks(table));
        let adb = config.adb.as_ref().map(|adb| Arc::new(Adb::new(adb, &config.folder)));
        Self {
            simulator: None,
            screens: config.screens.iter().map(|_| Screen { display: closed(), input: closed() }).collect(),
            buses: config.catalog.buses.iter().map(|_| closed()).collect(),
            doip: config.catalog.doip.iter().map(|entity| Arc::new(Doip::new(entity))).collect(),
            tracer: None,
            stop: StopFlag::default(),
            monitor: Monitor::default(),
            consoles: config.consoles.iter().map(|_| closed()).collect(),
            apps: adb.clone().map(|adb| Box::new(AdbApps(Shell::new(adb))) as _),
            adb,
            power: Err(lacking("power")),
            config,
        }
    }

    pub(super) fn traced_by(self, observer: Arc<dyn Observer>) -> Self {
        Self { tracer: Some(observer), ..self }
    }

    /// On this flag, a device that is slow to open is given up.
    pub(super) fn stopped_by(self, stop: StopFlag) -> Self {
        Self { stop, ..self }
    }

    pub(super) fn has_wheel(&self, index: usize) -> bool {
        self.screens[index].input.as_ref().is_ok_and(TrackedInput::has_wheel)
    }

    /// With `may_send`, the rest-bus starts.
    pub fn open_missing(&mut self, may_send: bool) {
        let config = Arc::clone(&self.config);
        for (index, console) in config.consoles.iter().enumerate() {
            if self.consoles[index].is_err() {
                self.consoles[index] = self.open_console(&console.source).map_err(StepError::from);
            }
        }
        // Before the displays, since a device may need its bus to wake.
        for (index, bus) in config.catalog.buses.iter().enumerate().filter(|_| may_send) {
            // Reading up ends the outage of a link that is back.
            if !self.bus(index).is_ok_and(|open| {
                open.confirm().is_ok() && open.outages().current().is_none_or(|outage| outage.is_excusable)
            }) {
                self.buses[index] = closed();
                self.buses[index] = self.open_bus(bus).map_err(StepError::from);
            }
        }
        for index in 0..self.screens.len() {
            self.open_display(index);
            self.open_input(index);
        }
        if let (Err(_), Some(power)) = (&self.power, &config.power) {
            self.power = self.open_power(power).map_err(StepError::from);
        }
        // One that is back must be known to be so before the test begins. One that is not says so in the test.
        self.consoles.iter().flatten().for_each(|console| drop(console.confirm()));
        self.publish();
    }

    /// A picture file is read anew for each run.
    pub(super) fn close_files(&mut self) {
        let screens = self.screens.iter_mut().zip(&self.config.screens);
        screens
            .filter(|(_, config)| matches!(config.display, DisplayConfig::Image { .. }))
            .for_each(|(screen, _)| screen.display = closed());
    }

    fn publish(&self) {
        let state = |name: String, opened: Result<Option<&Outages>, StepError>| {
            let problem =
                opened.map_or_else(|error| Some(error.message), |outages| Some(outages?.current()?.cause.to_string()));
            DeviceState { name, problem }
        };
        let mut devices = Vec::new();
        for (index, (screen, config)) in self.screens.iter().zip(&self.config.screens).enumerate() {
            let display = self.display(index).map(|display| Some(display.history().outages()));
            devices.push(state(format!("display {}", config.name), display.clone()));
            devices.extend(config.input.as_ref().map(|input| {
                let own = screen.input.as_ref().map(|_| None).map_err(StepError::clone);
                let shares_connection = matches!(input, InputConfig::Vnc { .. });
                state(format!("input {}", config.name), if shares_connection { display } else { own })
            }));
        }
        let buses = self.config.catalog.buses.iter().enumerate();
        devices
            .extend(buses.map(|(index, bus)| {
                state(format!("bus {}", bus.name), self.bus(index).map(|bus| Some(bus.outages())))
            }));
        for (index, config) in self.config.consoles.iter().enumerate() {
            devices.push(state(config.title(), self.console(index).map(|console| Some(&console.printed().outages))));
        }
        self.monitor.publish(Published {
            displays: self.screens.iter().map(|screen| screen.display.as_ref().ok().map(Arc::downgrade)).collect(),
            buses: self.buses.iter().map(|bus| bus.as_ref().ok().map(Arc::downgrade)).collect(),
            devices,
        });
    }

    /// Opens a display, unless it is open and gives pictures.
    pub fn open_display(&mut self, index: usize) {
        if self
            .display(index)
            .is_ok_and(|display| display.confirm().is_ok() && display.history().outages().current().is_none())
        {
            return;
        }
        // A grabber serves one reader at a time.
        self.screens[index].display = closed();
        let config = Arc::clone(&self.config);
        self.screens[index].display = self.display_for(index, &config.screens[index].display).map_err(StepError::from);
    }

    fn display_for(&mut self, index: usize, config: &DisplayConfig) -> Result<Arc<dyn Display>, DeviceError> {
        Ok(match config {
            DisplayConfig::V4l2(capture) => Arc::new(V4l2Display::open(capture)?),
            DisplayConfig::Image { path, .. } => Arc::new(ImageDisplay::open(path)?),
            DisplayConfig::Adb { display_id, interval, .. } => {
                Arc::new(ScreencapDisplay::open(self.adb()?, *display_id, interval.map(|interval| interval.0))?)
            }
            DisplayConfig::Sim { .. } => Arc::new(self.simulator()?),
            DisplayConfig::Vnc { address, user, password, certificate, compress, poll_interval, .. } => {
                let password = password.as_ref().map(|text| self.config.secrets.fill(text)).transpose();
                let tls = certificate.as_deref().map(tls::pinned_client).transpose();
                let options = rfb::Options {
                    address: address.clone(),
                    user: user.clone(),
                    password: password.map_err(|why| DeviceError::unavailable(address, why))?,
                    tls: tls.map_err(|why| DeviceError::unavailable(address, why))?.map(Arc::new),
                    compress: *compress,
                    stop: self.stop.clone(),
                };
                let display = VncDisplay::open(options, poll_interval.map(|interval| interval.0))?;
                if let Some(InputConfig::Vnc { .. }) = self.config.screens[index].input {
                    self.screens[index].input = Ok(TrackedInput::new(Box::new(VncInput::new(display.clone()))));
                }
                Arc::new(display)
            }
        })
    }

    fn open_input(&mut self, index: usize) {
        let config = Arc::clone(&self.config);
        let screen = &config.screens[index];
        if let Ok(input) = &mut self.screens[index].input
            && input.recover()
        {
            return;
        }
        self.screens[index].input = closed();
        let rotation =
            if let DisplayConfig::V4l2(capture) = &screen.display { capture.rotation } else { Rotation::None };
        let mut open = || -> Result<Box<dyn Input>, StepError> {
            Ok(match &screen.input {
                None => return Err(ReasonCode::Refused.because(screen.lacks_input())),
                Some(InputConfig::Vnc { .. }) => return self.display(index).and_then(|_| closed()),
                Some(InputConfig::Adb { display_id }) => Box::new(AdbInput::new(Shell::new(self.adb()?), *display_id)),
                Some(InputConfig::Sim {}) => Box::new(self.simulator()?),
                Some(InputConfig::Uinput(hid)) => Box::new(Emulated::new(Uinput::open(hid)?, hid, rotation.undoing())),
                Some(InputConfig::HidGadget(hid)) => {
                    Box::new(Emulated::new(Gadget::open(hid)?, hid, rotation.undoing()))
                }
            })
        };
        self.screens[index].input = open().map(TrackedInput::new);
    }

    pub fn open_bus(&mut self, bus: &Arc<Bus>) -> Result<Arc<dyn SignalBus>, DeviceError> {
        match &bus.link {
            Link::Can(link) => Ok(Arc::new(Transmitter::start(self.open_port(link)?, Arc::clone(bus))?)),
            Link::Field(link) => signal::open_field_bus(&self.config, bus, link),
        }
    }

    pub fn open_port(&mut self, link: &CanLink) -> Result<Arc<dyn CanPort>, DeviceError> {
        let port: Arc<dyn CanPort> = match link.interface.as_str() {
            "sim" => Arc::new(self.simulator()?),
            interface => Arc::new(SocketCan::open(interface, link.switches_bit_rate)?),
        };
        if let Some(tracer) = self.tracer.clone() {
            let interface = link.interface.clone();
            port.log().set_tap(move |at, event| tracer.can_frame(&interface, at, event));
        }
        Ok(port)
    }

    fn open_console(&mut self, source: &ConsoleSource) -> Result<Arc<dyn Console>, DeviceError> {
        Ok(match source {
            ConsoleSource::Serial { device, baud, line_end } => Arc::new(SerialConsole::open(device, *baud, line_end)?),
            ConsoleSource::Dlt(dlt) => Arc::new(FollowedLog::open(Dlt::new(dlt))?),
            ConsoleSource::Logcat { tags, level } => {
                Arc::new(FollowedLog::open(Logcat::new(self.adb()?, tags, *level))?)
            }
            ConsoleSource::Sim => Arc::new(self.simulator()?),
        })
    }

    fn adb(&self) -> Result<Arc<Adb>, DeviceError> {
        self.adb.clone().ok_or_else(|| DeviceError::unavailable("the Android device", BenchConfig::lacks("adb")))
    }

    fn open_power(&mut self, config: &PowerConfig) -> Result<Box<dyn Power>, DeviceError> {
        let secrets = self.config.secrets.clone();
        Ok(match config.clone() {
            PowerConfig::Command { on, off, cycle, timeout } => {
                let (timeout, folder) = (timeout.map(|span| span.0), self.config.folder.clone());
                Box::new(CommandSwitch { on, off, cycle, timeout, folder, secrets })
            }
            PowerConfig::Http { on, off, timeout } => {
                Box::new(HttpSwitch { on, off, timeout: timeout.map(|span| span.0), secrets })
            }
            PowerConfig::Serial { device, baud, on, off } => Box::new(RelaySwitch {
                device,
                baud: baud.unwrap_or(9600),
                on: on.bytes().into(),
                off: off.bytes().into(),
                port: None,
            }),
            PowerConfig::Sim {} => Box::new(self.simulator()?),
        })
    }

    fn simulator(&mut self) -> Result<Simulator, DeviceError> {
        let running = self.simulator.take().map_or_else(|| Simulator::start(&self.config.sim), Ok)?;
        Ok(self.simulator.insert(running).clone())
    }

    pub fn display(&self, index: usize) -> Result<&dyn Display, StepError> {
        self.screens[index].display.as_deref().map_err(StepError::clone)
    }

    pub fn input(&mut self, index: usize) -> Result<&mut TrackedInput, StepError> {
        self.screens[index].input.as_mut().map_err(|error| error.clone())
    }

    fn bus(&self, index: usize) -> Result<&dyn SignalBus, StepError> {
        self.buses[index].as_deref().map_err(StepError::clone)
    }

    pub fn console(&self, index: usize) -> Result<&dyn Console, StepError> {
        self.consoles[index].as_deref().map_err(StepError::clone)
    }

    pub fn apps(&mut self) -> Result<&mut Box<dyn Apps>, StepError> {
        self.apps.as_mut().ok_or_else(|| ReasonCode::InvalidStep.because(BenchConfig::lacks("adb")))
    }

    pub fn power(&mut self) -> Result<&mut Box<dyn Power>, StepError> {
        self.power.as_mut().map_err(|error| error.clone())
    }

    #[cfg(test)]
    pub(super) fn install_input(&mut self, input: Box<dyn Input>) {
        self.screens[0].input = Ok(TrackedInput::new(input));
    }

    pub(super) fn recordings(&self) -> Recordings {
        let displays = self.screens.iter().map(|screen| screen.display.clone()).collect();
        Recordings { displays, buses: self.buses.clone(), doip: self.doip.clone(), consoles: self.consoles.clone() }
    }

    pub(super) fn release_all(&mut self) -> Result<(), StepError> {
        let hands = self.screens.iter_mut().filter_map(|screen| screen.input.as_mut().ok());
        Ok(hands.map(TrackedInput::release_all).fold(Ok(()), Result::and)?)
    }
}
