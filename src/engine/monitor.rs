//! A view of the open devices for other threads, which can neither use them nor keep them open.

use std::sync::{Arc, Mutex, Weak};

use schemars::JsonSchema;
use serde::Serialize;

use crate::device::display::Display;
use crate::device::signal::SignalBus;
use crate::util::sync::lock;

#[derive(Clone, Default)]
pub struct Monitor {
    published: Arc<Mutex<Published>>,
    question: Arc<Mutex<Option<Question>>>,
}

#[derive(Clone, Serialize, JsonSchema)]
pub struct Question {
    /// So that a late answer cannot go to the next question.
    pub id: u32,
    pub text: String,
    #[serde(skip)]
    answer: Option<String>,
}

#[derive(Default)]
pub(super) struct Published {
    pub displays: Vec<Option<Weak<dyn Display>>>,
    pub buses: Vec<Option<Weak<dyn SignalBus>>>,
    pub devices: Vec<DeviceState>,
}

#[derive(Clone, Debug, PartialEq, Serialize, JsonSchema)]
pub struct DeviceState {
    pub name: String,
    pub problem: Option<String>,
}

impl Monitor {
    pub(super) fn publish(&self, published: Published) {
        *lock(&self.published) = published;
    }

    pub(super) fn pose(&self, text: Option<&str>) {
        *lock(&self.question) =
            text.map(|text| Question { id: getrandom::u32().unwrap_or(0), text: text.into(), answer: None });
    }

    pub(super) fn take_answer(&self) -> Option<String> {
        lock(&self.question).as_mut()?.answer.take()
    }

    /// What a person is being asked.
    pub fn question(&self) -> Option<Question> {
        lock(&self.question).clone()
    }

    /// Returns whether that question was waiting.
    pub fn answer(&self, id: u32, answer: String) -> bool {
        lock(&self.question)
            .as_mut()
            .filter(|question| question.id == id)
            .map(|question| question.answer = Some(answer))
            .is_some()
    }

    pub fn display(&self, index: usize) -> Option<Arc<dyn Display>> {
        lock(&self.published).displays.get(index)?.as_ref()?.upgrade()
    }

    pub fn bus(&self, index: usize) -> Option<Arc<dyn SignalBus>> {
        lock(&self.published).buses.get(index)?.as_ref()?.upgrade()
    }

    /// As they were when they were last opened or tried.
    pub fn devices(&self) -> Vec<DeviceState> {
        lock(&self.published).devices.clone()
    }
}
