//! Diagnostics on a CAN bus, over ISO-TP.

use std::collections::VecDeque;
use std::sync::Arc;
use std::time::Duration;

use super::isotp::{self, Received, Receiver};
use super::{Exchange, Progress, Transport};
use crate::config::Ecu;
use crate::dbc::CanFrame;
use crate::device::signal::SignalBus;
use crate::device::signal::can::Transmitter;
use crate::device::{DeviceError, Outages};
use crate::step::{PlanDuration, ReasonCode, StepError};
use crate::util::clock::{Timestamp, millis};

/// How soon a frame that was queued must be on the wire.
const DELIVERY_TIMEOUT: Duration = millis(1500);
/// How many frames may come in place of the flow control that lets a request go on.
const MAX_WAITS: usize = 50;

pub struct IsoTp {
    pub bus: Arc<dyn SignalBus>,
    pub ecu: Ecu,
}

impl IsoTp {
    fn can(&self) -> Result<&Transmitter, DeviceError> {
        self.bus.as_can().ok_or_else(|| DeviceError::unavailable(&self.ecu.name, "its bus is not a CAN bus"))
    }

    fn segments(&self, request: &[u8]) -> Vec<Vec<u8>> {
        isotp::segments(request, self.ecu.fd_length.unwrap_or(isotp::CLASSIC_LENGTH))
    }

    fn send(&self, data: &[u8]) -> Result<(), DeviceError> {
        let Ecu { request: id, padding, fd_length, .. } = self.ecu;
        let data = isotp::padded(data, padding);
        self.can()?.send(&CanFrame { id, data, is_fd: fd_length.is_some(), switches_bit_rate: None })
    }
}

impl Transport for IsoTp {
    fn confirm(&self) -> Result<Timestamp, DeviceError> {
        self.bus.confirm()
    }

    fn outages(&self) -> &Outages {
        self.bus.outages()
    }

    fn begin<'a>(&'a self, request: &'a [u8], may_be_off: bool) -> Box<dyn Exchange + 'a> {
        let now = Timestamp::now();
        Box::new(CanExchange {
            link: self,
            may_be_off,
            began: now,
            unsent: self.segments(request).into(),
            credit: 1,
            pause: Duration::ZERO,
            last_sent: now,
            waits: 0,
            is_delivered: false,
            taken: 0,
            receiver: Receiver::default(),
        })
    }

    fn send_unanswered(&self, request: &[u8]) {
        // A bus that is lost records its own outage.
        self.segments(request).iter().for_each(|segment| _ = self.send(segment));
    }
}

struct CanExchange<'a> {
    link: &'a IsoTp,
    may_be_off: bool,
    began: Timestamp,
    unsent: VecDeque<Vec<u8>>,
    /// How many more frames the ECU takes, and the pause that it wants before each.
    credit: usize,
    pause: Duration,
    last_sent: Timestamp,
    waits: usize,
    is_delivered: bool,
    /// How many of the ECU's frames since `began` have been taken.
    taken: usize,
    receiver: Receiver,
}

impl CanExchange<'_> {
    fn receive(&mut self) -> Result<Option<Received>, StepError> {
        let (log, id) = (self.link.can()?.port().log(), self.link.ecu.response);
        let Some(data) = log.nth_after(id, self.began, self.taken) else { return Ok(None) };
        self.taken += 1;
        match self.receiver.take(&data) {
            Received::Broken(_) if !log.is_whole_since(id, self.began) => {
                Err(ReasonCode::FramesDropped.because("frames of the ECU's answer were lost before they could be read"))
            }
            Received::Broken(why) => Err(ReasonCode::CheckFailed.because(why)),
            received => Ok(Some(received)),
        }
    }

    fn on_wire(&self) -> Result<Option<Timestamp>, DeviceError> {
        Ok(self.link.can()?.sent_at(self.link.ecu.request, self.began, |_| true))
    }

    fn go_on_sending(&mut self) -> Result<Progress, StepError> {
        if self.credit == 0 {
            match self.receive()? {
                None => return Ok(Progress::Waiting),
                Some(Received::Continue(block, pause)) => {
                    (self.credit, self.pause, self.waits) = (if block == 0 { usize::MAX } else { block }, pause, 0);
                    self.last_sent = Timestamp::now();
                }
                Some(_) if self.waits == MAX_WAITS => {
                    return Err(ReasonCode::CheckFailed.because("the ECU never let the request go on"));
                }
                Some(_) => self.waits += 1,
            }
        } else if self.last_sent.elapsed() < self.pause {
            return Ok(Progress::Busy);
        } else if let Some(segment) = self.unsent.pop_front() {
            self.link.send(&segment)?;
            (self.credit, self.last_sent) = (self.credit - 1, Timestamp::now());
        }
        Ok(Progress::Moved)
    }

    fn confirm_delivery(&mut self) -> Result<Progress, StepError> {
        let is_late = self.link.confirm()?.since(self.last_sent) > DELIVERY_TIMEOUT;
        let at = match self.on_wire()? {
            Some(at) => at,
            None if !is_late => return Ok(Progress::Busy),
            None if self.may_be_off => self.began,
            None => return Err(self.link.can()?.unacknowledged().into()),
        };
        self.is_delivered = true;
        Ok(Progress::Sent(at))
    }
}

impl Exchange for CanExchange<'_> {
    fn poll(&mut self) -> Result<Progress, StepError> {
        if !self.unsent.is_empty() {
            return self.go_on_sending();
        }
        if !self.is_delivered {
            return self.confirm_delivery();
        }
        Ok(match self.receive()? {
            None => Progress::Waiting,
            Some(Received::Message(response)) => Progress::Response(response),
            Some(Received::Begun) => self.link.send(&isotp::CONTINUE).map(|()| Progress::Moved)?,
            Some(_) => Progress::Moved,
        })
    }

    fn overdue(&self, waited: PlanDuration) -> StepError {
        match self.link.can() {
            Ok(can) if !self.may_be_off && matches!(self.on_wire(), Ok(None)) => can.unacknowledged().into(),
            _ => {
                ReasonCode::CheckFailed.because(format!("no answer came on {} within {waited}", self.link.ecu.response))
            }
        }
    }
}
