//! Opens the back ends that the bench file names. No other place knows which they are.

use std::sync::Arc;

use super::signals::Bus;
use crate::config::{BenchConfig, ConsoleConfig, DisplayConfig, ScreenConfig};
use crate::console::Console;
use crate::device::DeviceError;
use crate::display::{Display, History, ImageDisplay};
use crate::input::{Hand, Input, VncInput};
use crate::rfb::{self, Connection};
use crate::sim::Simulator;
use crate::step::{Code, Fault};

pub(super) struct Screen {
    pub display: Box<dyn Display>,
    pub hand: Option<Hand>,
}

/// A device that cannot be opened fails only the tests that use it.
pub struct Devices {
    config: Arc<BenchConfig>,
    simulator: Option<Simulator>,
    pub(super) screens: Vec<Result<Screen, Fault>>,
    pub(super) buses: Vec<Result<Bus, Fault>>,
    console: Result<Box<dyn Console>, Fault>,
}

impl Devices {
    pub fn new(config: Arc<BenchConfig>) -> Self {
        let closed = || Code::DeviceLost.because("the bench's devices are not open");
        Self {
            simulator: None,
            screens: config.screens.iter().map(|_| Err(closed())).collect(),
            buses: config.catalog.buses.iter().map(|_| Err(closed())).collect(),
            console: Err(Code::InvalidStep.because("the bench has no console; add a [console] table to the bench file")),
            config,
        }
    }

    pub(super) fn open_missing(&mut self) {
        for index in 0..self.screens.len() {
            self.open_display(index);
        }
        for index in 0..self.buses.len() {
            if self.buses[index].is_err() {
                self.buses[index] =
                    self.simulator().map(|simulator| Bus::new(Box::new(simulator))).map_err(Fault::from);
            }
        }
        if let (Err(_), Some(ConsoleConfig::Sim {})) = (&self.console, &self.config.console) {
            self.console = self.simulator().map(|simulator| Box::new(simulator) as _).map_err(Fault::from);
        }
    }

    /// Opens a display and its input, unless they are open and live.
    pub fn open_display(&mut self, index: usize) {
        if !self.screens[index].as_ref().is_ok_and(|screen| screen.display.confirm().is_ok()) {
            let config = Arc::clone(&self.config);
            self.screens[index] = self.open_screen(&config.screens[index]);
        }
    }

    fn open_screen(&mut self, screen: &ScreenConfig) -> Result<Screen, Fault> {
        let (display, input): (Box<dyn Display>, Option<Box<dyn Input>>) = match &screen.display {
            DisplayConfig::Image { path } => (Box::new(ImageDisplay::open(path)?), None),
            DisplayConfig::Sim {} => (Box::new(self.simulator()?), Some(Box::new(self.simulator()?))),
            DisplayConfig::Vnc { address, password, compress } => {
                let password = password.as_ref().map(|text| self.config.secrets.fill(text)).transpose();
                let password = password.map_err(|why| Code::DeviceLost.because(why))?;
                let options = rfb::Options { address, password: password.as_deref(), compress: *compress };
                let connection = Arc::new(Connection::<History>::open(&options)?);
                (Box::new(Arc::clone(&connection)), Some(Box::new(VncInput::new(connection))))
            }
        };
        Ok(Screen { display, hand: input.filter(|_| screen.input.is_some()).map(Hand::new) })
    }

    fn simulator(&mut self) -> Result<Simulator, DeviceError> {
        let running = self.simulator.take().map_or_else(|| Simulator::start(&self.config.sim), Ok)?;
        Ok(self.simulator.insert(running).clone())
    }

    pub fn display(&self, index: usize) -> Result<&dyn Display, Fault> {
        self.screens[index].as_ref().map(|screen| &*screen.display).map_err(Fault::clone)
    }

    pub(super) fn hand(&mut self, index: usize) -> Result<&mut Hand, Fault> {
        let screen = self.screens[index].as_mut().map_err(|fault| fault.clone())?;
        screen.hand.as_mut().ok_or_else(|| Code::Refused.because(self.config.screens[index].lacks_input()))
    }

    pub(super) fn bus(&mut self, index: usize) -> Result<&mut Bus, Fault> {
        self.buses[index].as_mut().map_err(|fault| fault.clone())
    }

    pub(super) fn console(&mut self) -> Result<&mut Box<dyn Console>, Fault> {
        self.console.as_mut().map_err(|fault| fault.clone())
    }

    pub(super) fn release_all(&mut self) -> Result<(), Fault> {
        let hands = self.screens.iter_mut().flatten().filter_map(|screen| screen.hand.as_mut());
        Ok(hands.map(Hand::release_all).fold(Ok(()), Result::and)?)
    }

    pub(super) fn has_changed_signals(&self) -> bool {
        self.buses.iter().flatten().any(Bus::has_changed)
    }

    pub(super) fn reset_signals(&mut self) -> Result<(), Fault> {
        Ok(self.buses.iter_mut().flatten().map(Bus::reset).fold(Ok(()), Result::and)?)
    }
}
