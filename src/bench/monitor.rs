//! A view of the open devices for other threads, which can neither use them nor keep them open.

use std::sync::{Arc, Mutex, Weak};

use serde::Serialize;

use crate::can::CanPort;
use crate::display::Display;
use crate::sync::lock;

#[derive(Clone, Default)]
pub struct Monitor(Arc<Mutex<Published>>);

#[derive(Default)]
pub(super) struct Published {
    pub displays: Vec<Option<Weak<dyn Display>>>,
    pub ports: Vec<Option<Weak<dyn CanPort>>>,
    pub devices: Vec<DeviceState>,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct DeviceState {
    pub name: String,
    pub problem: Option<String>,
}

impl Monitor {
    pub(super) fn publish(&self, published: Published) {
        *lock(&self.0) = published;
    }

    pub fn display(&self, index: usize) -> Option<Arc<dyn Display>> {
        lock(&self.0).displays.get(index)?.as_ref()?.upgrade()
    }

    pub fn port(&self, index: usize) -> Option<Arc<dyn CanPort>> {
        lock(&self.0).ports.get(index)?.as_ref()?.upgrade()
    }

    /// As they were when they were last opened or tried.
    pub fn devices(&self) -> Vec<DeviceState> {
        lock(&self.0).devices.clone()
    }
}
