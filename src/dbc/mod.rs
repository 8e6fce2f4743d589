//! DBC files: which signals travel in which CAN frames, and how they are coded.

pub mod candump;
mod e2e;
mod frame;
mod load;
mod message;
mod signal;
mod statements;

pub use e2e::{Checksum, DataIdMode, Protection};
pub use frame::{CanFrame, CanId, Heard, Origin};
pub use message::{Assignment, Message};
pub use signal::Signal;

#[derive(Clone, Debug, Default)]
pub struct Database {
    pub messages: Vec<Message>,
    /// What was left out or cannot be used.
    pub warnings: Vec<String>,
}

impl Database {
    pub fn signals(&self) -> impl Iterator<Item = (&Message, &Signal)> {
        self.messages.iter().flat_map(|message| message.signals.iter().map(move |signal| (message, signal)))
    }

    pub fn extend(&mut self, other: Database) {
        self.messages.extend(other.messages);
        self.warnings.extend(other.warnings);
    }

    /// The message with this id, or else the J1939 message of its parameter group, whoever sent it.
    pub fn identify(&self, id: CanId) -> Option<&Message> {
        let is_of_group = |message: &&Message| {
            message.is_j1939 && id.parameter_group().is_some() && message.id.parameter_group() == id.parameter_group()
        };
        self.messages.iter().find(|message| message.id == id).or_else(|| self.messages.iter().find(is_of_group))
    }
}
