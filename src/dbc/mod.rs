//! DBC files: which signals travel in which CAN frames, and how they are coded.

pub mod candump;
mod e2e;
mod frame;
mod load;
mod message;
mod signal;
mod statements;
mod tag;

use std::collections::HashMap;

pub use e2e::{Checksum, DataIdMode, Protection};
pub use frame::{BusEvent, CanFrame, CanId, Origin};
pub use message::{Assignment, Message};
pub use signal::{Signal, ValueError};
pub use tag::NumberFormat;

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

    pub fn directory(&self) -> Directory {
        // Backwards, so that the first of several with one id is the one that stays.
        let messages = || self.messages.iter().enumerate().rev();
        let of_j1939 = messages().filter(|(_, message)| message.is_j1939);
        Directory {
            by_id: messages().map(|(position, message)| (message.id, position)).collect(),
            by_group: of_j1939
                .filter_map(|(position, message)| Some((message.id.parameter_group()?, position)))
                .collect(),
        }
    }
}

/// Where a database has each message, for looking up the frames of a stream.
pub struct Directory {
    by_id: HashMap<CanId, usize, foldhash::fast::FixedState>,
    by_group: HashMap<u32, usize>,
}

impl Directory {
    /// The message with this id, or else the J1939 message of its parameter group, whoever sent it.
    pub fn identify<'a>(&self, database: &'a Database, id: CanId) -> Option<&'a Message> {
        database.messages.get(*self.by_id.get(&id).or_else(|| self.by_group.get(&id.parameter_group()?))?)
    }
}
