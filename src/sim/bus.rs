//! The cockpit on the CAN bus: the signals that it obeys, and its status message.

use std::collections::HashMap;

use super::cockpit::{Cockpit, Toggle};
use crate::dbc::{CanFrame, Database};
use crate::step::Scalar;
use crate::util::clock::Timestamp;

pub const DBC: &str = include_str!("../../config/demo/cockpit.dbc");
const STATUS_MESSAGE: &str = "Cockpit_Status";

/// The last value of each signal that the vehicle sends, and when it changed.
#[derive(Clone, Default)]
pub struct Vehicle(HashMap<String, (f64, Timestamp)>);

impl Vehicle {
    pub fn at_rest(database: &Database) -> Self {
        let mut vehicle = Self::default();
        for message in &database.messages {
            vehicle.take(database, &message.encode(&[]), Timestamp::default());
        }
        vehicle
    }

    /// Returns whether the frame carries the signal `HVAC_TargetTemp`.
    fn take(&mut self, database: &Database, frame: &CanFrame, now: Timestamp) -> bool {
        let mut sets_temperature = false;
        for (_, signal) in database.signals().filter(|(message, _)| message.id == frame.id) {
            let Some(value) = signal.read(&frame.data).map(|raw| signal.physical(raw)) else { continue };
            sets_temperature |= signal.name == "HVAC_TargetTemp";
            if self.0.get(&signal.name).is_none_or(|(old, _)| *old != value) {
                self.0.insert(signal.name.clone(), (value, now));
            }
        }
        sets_temperature
    }

    pub fn value(&self, signal: &str) -> f64 {
        self.0.get(signal).map_or(0.0, |entry| entry.0)
    }

    pub fn changed_at(&self, signal: &str) -> Timestamp {
        self.0.get(signal).map(|entry| entry.1).unwrap_or_default()
    }
}

impl Cockpit {
    pub fn receive(&mut self, database: &Database, frame: &CanFrame, now: Timestamp) {
        if self.vehicle.take(database, frame, now) {
            self.temperature = self.vehicle.value("HVAC_TargetTemp");
        }
    }

    pub fn status(&self, database: &Database) -> Option<CanFrame> {
        let message = database.messages.iter().find(|message| message.name == STATUS_MESSAGE)?;
        let mut frame = message.encode(&[]);
        let flag = |toggle: Toggle| f64::from(u8::from(self.is_on(toggle)));
        for signal in &message.signals {
            let value = match signal.name.as_str() {
                "HVAC_SetTemp" => self.temperature,
                "HVAC_FanLevel" => self.fan.into(),
                "HVAC_Auto" => flag(Toggle::FanAuto),
                "HVAC_AC" => flag(Toggle::Cooling),
                "Seat_Auto" => flag(Toggle::SeatAuto),
                "Media_Volume" => self.volume.into(),
                "Media_Playing" => flag(Toggle::Playing),
                "Media_Track" => self.track as f64 + 1.0,
                "Bluetooth_Enabled" => flag(Toggle::Bluetooth),
                "Parking_Sensors" => flag(Toggle::ParkingSensors),
                _ => continue,
            };
            signal.write(signal.raw(&Scalar::Number(value)).ok()?, &mut frame.data);
        }
        Some(frame)
    }
}
