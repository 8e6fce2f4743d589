//! DBC and ARXML files: which signals travel in which CAN frames, and how they are coded.

pub mod arxml;
pub mod candump;
mod container;
mod e2e;
mod frame;
mod load;
mod message;
mod profile;
mod signal;
mod statements;
mod tag;

use std::collections::HashMap;

pub use e2e::{Checksum, Protection};
pub use frame::{BusEvent, CanFrame, CanId, Origin};
pub use message::{Assignment, Message};
pub use profile::{DataIdMode, ProfileError, ProfileSettings};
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

    fn warn_of_defects(&mut self) {
        let mut first_with_id = HashMap::new();
        for message in &self.messages {
            let header_id = message.layout.contained.as_ref().map(|contained| contained.header_id);
            let first = *first_with_id.entry((message.id, header_id)).or_insert(message);
            if !std::ptr::eq(first, message) {
                self.warnings
                    .push(format!("{} has the id of {}, as which its frames are decoded", message.name, first.name));
            }
            let unusable = message.signals.iter().filter_map(|signal| Some((&signal.name, signal.unusable?)));
            self.warnings.extend(unusable.map(|(name, why)| format!("{}.{name} cannot be used: {why}", message.name)));
        }
    }

    /// The messages that travel inside the one at `position`, which follow it.
    pub fn contained_in(&self, position: usize) -> &[Message] {
        let (frame, rest) = (&self.messages[position], &self.messages[position + 1..]);
        &rest[..rest.iter().take_while(|message| message.container_name() == Some(&frame.name)).count()]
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
        database.messages.get(self.position(id)?)
    }

    fn position(&self, id: CanId) -> Option<usize> {
        self.by_id.get(&id).or_else(|| self.by_group.get(&id.parameter_group()?)).copied()
    }

    /// The frame's own message, and then each that it holds as a container, with their payloads.
    pub fn unpack<'a>(&self, database: &'a Database, frame: &'a CanFrame) -> Vec<(&'a Message, &'a [u8])> {
        let Some(position) = self.position(frame.id) else { return Vec::new() };
        let messages = std::iter::once(&database.messages[position]).chain(database.contained_in(position));
        let mut found: Vec<_> =
            messages.flat_map(|message| message.payloads(&frame.data).map(move |payload| (message, payload))).collect();
        // All are parts of one buffer, so this is their order in the frame.
        found.sort_by_key(|(_, payload)| payload.as_ptr());
        found
    }
}
