//! DBC files: which signals travel in which CAN frames, and how they are coded.

mod load;
mod signal;

pub use signal::Signal;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum CanId {
    Standard(u16),
    Extended(u32),
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct CanFrame {
    pub id: CanId,
    pub data: Vec<u8>,
    pub is_fd: bool,
}

impl std::fmt::Display for CanFrame {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "{:?}", self.id)
    }
}

#[derive(Clone, Debug)]
pub struct Message {
    pub name: String,
    pub id: CanId,
    pub length: usize,
    pub signals: Vec<Signal>,
}

impl Message {
    /// The frame with every signal at its start value.
    pub fn start_frame(&self) -> CanFrame {
        let mut data = vec![0; self.length];
        for signal in self.signals.iter().filter(|signal| signal.unusable.is_none()) {
            signal.write(signal.start_value, &mut data);
        }
        CanFrame { id: self.id, data, is_fd: self.length > 8 }
    }
}

#[derive(Clone, Debug, Default)]
pub struct Database {
    pub messages: Vec<Message>,
}

impl Database {
    pub fn signals(&self) -> impl Iterator<Item = (&Message, &Signal)> {
        self.messages.iter().flat_map(|message| message.signals.iter().map(move |signal| (message, signal)))
    }
}
