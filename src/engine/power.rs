//! Switching the device, and being told that it is off.

use std::time::Duration;

use super::{Bench, ObservationKind};
use crate::step::{Action, DutState, PlanDuration, PowerChange, ReasonCode, StepError};
use crate::util::clock::Timestamp;

impl Bench {
    pub(super) fn declare(&mut self, state: DutState) {
        match state {
            DutState::Off | DutState::Asleep => self.health.declare_off(),
            DutState::On => self.health.declare_on(self.config.timing.boot.0),
        }
    }

    pub(super) fn switch_power(
        &mut self,
        action: &Action,
        change: PowerChange,
        off_for: Option<PlanDuration>,
    ) -> Result<(), StepError> {
        if self.permit.as_ref().is_some_and(|permit| !permit.power) {
            return Err(ReasonCode::Refused.because("the goal does not speak of power, so its route may not switch it"));
        }
        self.devices.power()?;
        self.declare(DutState::Off);
        // A time counts from before the switch is asked, so that it is never measured too short.
        let mut stimulus = self.moment(Timestamp::now());
        let own_cycle =
            if change == PowerChange::Cycle && off_for.is_none() { self.devices.power()?.cycle() } else { None };
        if let Some(outcome) = own_cycle {
            outcome?;
            stimulus.complete(stimulus.began);
            // The cut came at some time during the command, and nothing from before it may pass for what follows.
            stimulus.began = Timestamp::now();
            self.adopt(stimulus);
            self.cursor = self.stimulus.began;
        } else {
            if change != PowerChange::On {
                self.health.has_cut_power = true;
                self.devices.power()?.switch(false)?;
            }
            if change == PowerChange::Cycle {
                self.sleep_until(Timestamp::now() + off_for.unwrap_or(self.config.timing.off_for).0)?;
                stimulus = self.moment(Timestamp::now());
            }
            if change != PowerChange::Off {
                self.devices.power()?.switch(true)?;
            }
            stimulus.complete(stimulus.began);
            self.adopt(stimulus);
        }
        if change != PowerChange::Off {
            self.health.has_cut_power = false;
            self.declare(DutState::On);
        }
        self.tell(ObservationKind::Did, action, None, None);
        Ok(())
    }

    /// Switches on what a test's steps left off, so that one failure does not cost the rest of the night.
    pub fn restore_power(&mut self) -> Result<(), StepError> {
        if std::mem::take(&mut self.health.has_cut_power) {
            self.devices.power()?.switch(true)?;
            self.declare(DutState::On);
        }
        Ok(())
    }

    /// Waits for a console whose adapter comes back with the device.
    pub(super) fn await_console(&self) -> Result<(), StepError> {
        let deadline = Timestamp::now() + self.timeout(None);
        loop {
            self.confirm_console()?;
            match self.devices.console()?.printed().outages.current() {
                None => return Ok(()),
                Some(outage) if Timestamp::now() > deadline => {
                    return Err(ReasonCode::CheckFailed
                        .because(format!("the device's console has not come back: {}", outage.cause)));
                }
                Some(_) => self.sleep_until(Timestamp::now() + Duration::from_millis(100))?,
            }
        }
    }
}
