//! The cockpit's state, and what its buttons and keys do to it. Time is always passed in.

use std::time::Duration;

use super::bus::Vehicle;
use crate::config::SimOptions;
use crate::step::Key;
use crate::util::clock::{Timestamp, millis};

pub const TRACKS: [(&str, &str); 3] =
    [("Night Drive", "Synth mix"), ("Coast Road", "Acoustic mix"), ("City Lights", "Jazz mix")];
pub const TOAST_TIME: Duration = millis(1500);
const MAX_NAME: usize = 24;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Page {
    Home,
    Climate,
    Media,
    Settings,
    VehicleName,
    System,
    SystemInformation,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Dialog {
    Pairing,
    FactoryReset,
    Update,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Toggle {
    FanAuto,
    Cooling,
    SeatAuto,
    Playing,
    Bluetooth,
    WiFi,
    KeyTones,
    LaneAssist,
    AutoLock,
    ParkingSensors,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Slider {
    Fan,
    Volume,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Command {
    Open(Page),
    Ask(Dialog),
    Flip(Toggle),
    Warmer(f64),
    Skip(isize),
    Press(Key),
    Reset,
}

pub struct Cockpit {
    pub options: SimOptions,
    pub vehicle: Vehicle,
    pub powered_at: Timestamp,
    /// How many of the boot sequence's lines are out. It is over once all are.
    pub boot_lines: usize,
    pub page: Page,
    pub page_opened: Timestamp,
    pub dialog: Option<Dialog>,
    pub popup_due: Option<Timestamp>,
    pub toast: Option<(&'static str, Timestamp)>,
    pub temperature: f64,
    pub fan: u8,
    pub volume: u8,
    pub track: usize,
    pub zoom: f32,
    pub trip_km: f64,
    pub scroll: i32,
    pub name: String,
    pub draft: String,
    pub pin: u32,
    pub printed: String,
    switched_on: Vec<Toggle>,
    is_draft_selected: bool,
    is_ctrl_down: bool,
}

impl Cockpit {
    pub fn new(options: SimOptions, vehicle: Vehicle, now: Timestamp) -> Self {
        Self {
            boot_lines: if options.boot { 0 } else { super::shell::BOOT_LINES.len() },
            popup_due: options.popup.map(|delay| now + delay.0),
            options,
            vehicle,
            powered_at: now,
            page: Page::Home,
            page_opened: Timestamp::default(),
            dialog: None,
            toast: None,
            temperature: 20.0,
            fan: 3,
            volume: 40,
            track: 0,
            zoom: 1.0,
            trip_km: 128.4,
            scroll: 0,
            name: "Test car".into(),
            draft: String::new(),
            pin: 0,
            printed: String::new(),
            switched_on: vec![Toggle::WiFi, Toggle::LaneAssist],
            is_draft_selected: false,
            is_ctrl_down: false,
        }
    }

    pub fn restart(&mut self, boot: bool, now: Timestamp) {
        let printed = std::mem::take(&mut self.printed);
        *self = Self {
            printed,
            ..Self::new(SimOptions { boot, popup: None, ..self.options.clone() }, self.vehicle.clone(), now)
        };
    }

    pub fn advance(&mut self, now: Timestamp) {
        self.continue_boot(now);
        if self.popup_due.take_if(|due| *due <= now).is_some() {
            self.dialog = Some(Dialog::Update);
        }
        self.toast.take_if(|(_, since)| now.since(*since) > TOAST_TIME);
    }

    pub fn is_on(&self, toggle: Toggle) -> bool {
        self.switched_on.contains(&toggle)
    }

    pub fn shown_temperature(&self) -> String {
        format!("{} °C", self.temperature + if self.options.wrong_value { 1.0 } else { 0.0 })
    }

    pub fn execute(&mut self, command: Command, now: Timestamp) {
        match command {
            Command::Open(page) if page == self.page => {}
            Command::Open(page) => {
                if page == Page::Settings && self.page.section() != Page::Settings {
                    self.scroll = 0;
                }
                (self.page, self.page_opened, self.draft) = (page, now, self.name.clone());
            }
            Command::Ask(dialog) => {
                self.dialog = Some(dialog);
                if dialog == Dialog::Pairing {
                    // Another one each time, as on a real device.
                    self.pin = 100_000 + (now.since(Timestamp::default()).as_micros() % 899_981) as u32;
                    self.print(&format!("bluetooth: pairing PIN {}", self.pin));
                }
            }
            Command::Flip(toggle) if self.is_on(toggle) => self.switched_on.retain(|on| *on != toggle),
            Command::Flip(toggle) => self.switched_on.push(toggle),
            Command::Warmer(degrees) => self.temperature = (self.temperature + degrees).clamp(16.0, 30.0),
            Command::Skip(by) => self.track = (self.track as isize + by).rem_euclid(TRACKS.len() as isize) as usize,
            Command::Press(key) => self.key_down(key, now),
            Command::Reset => self.restart(true, now),
        }
    }

    pub fn key_up(&mut self, key: Key) {
        self.is_ctrl_down &= key != Key::Ctrl;
    }

    pub fn key_down(&mut self, key: Key, now: Timestamp) {
        match key {
            Key::Ctrl => self.is_ctrl_down = true,
            Key::Escape | Key::Back if self.dialog.is_some() => self.dialog = None,
            Key::Escape | Key::Back if self.page.section() != self.page => {
                self.execute(Command::Open(Page::Settings), now)
            }
            Key::Escape | Key::Back | Key::HomeScreen => {
                self.dialog = None;
                self.execute(Command::Open(Page::Home), now);
            }
            Key::VolumeUp => self.volume = (self.volume + 5).min(100),
            Key::VolumeDown => self.volume = self.volume.saturating_sub(5),
            Key::PlayPause => self.execute(Command::Flip(Toggle::Playing), now),
            Key::NextTrack => self.execute(Command::Skip(1), now),
            Key::PreviousTrack => self.execute(Command::Skip(-1), now),
            _ if self.page == Page::VehicleName && self.dialog.is_none() => self.edit(key, now),
            _ => {}
        }
    }

    fn edit(&mut self, key: Key, now: Timestamp) {
        if self.is_ctrl_down {
            self.is_draft_selected = key == Key::Char('a');
            return;
        }
        if matches!(key, Key::Char(_) | Key::Backspace) && std::mem::take(&mut self.is_draft_selected) {
            self.draft.clear();
        }
        match key {
            Key::Char(letter) if self.draft.chars().count() < MAX_NAME => self.draft.push(letter),
            Key::Backspace => drop(self.draft.pop()),
            Key::Enter => {
                self.name = self.draft.clone();
                self.toast = Some(("Name saved", now));
                self.execute(Command::Open(Page::Settings), now);
            }
            _ => {}
        }
    }
}

impl Page {
    /// The entry of the navigation rail that this page is under.
    pub fn section(self) -> Self {
        match self {
            Self::VehicleName | Self::System | Self::SystemInformation => Self::Settings,
            top => top,
        }
    }

    pub fn title(self) -> &'static str {
        match self {
            Self::Home => "Home",
            Self::Climate => "Climate",
            Self::Media => "Media",
            Self::Settings => "Settings",
            Self::VehicleName => "Vehicle name",
            Self::System => "System",
            Self::SystemInformation => "System information",
        }
    }
}
