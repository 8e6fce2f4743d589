//! Frames on a CAN bus.

use std::fmt;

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
    /// Of a CAN FD frame. `None` leaves it to the bus that sends it.
    pub switches_bit_rate: Option<bool>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Origin {
    /// The bench's own. It is never the device's answer.
    Tx,
    Rx,
}

#[derive(Clone, Debug, PartialEq)]
pub enum BusEvent {
    Data(CanFrame, Origin),
    Remote(CanId),
    /// The class bits and the details of an error frame.
    Error(u32, Vec<u8>),
}

impl CanId {
    /// A number too large for 11 bits is an extended id.
    pub fn of(number: u32) -> Option<Self> {
        match number {
            ..0x800 => Some(Self::Standard(number as u16)),
            0x800..0x2000_0000 => Some(Self::Extended(number)),
            _ => None,
        }
    }

    pub fn number(self) -> u32 {
        match self {
            Self::Standard(id) => id.into(),
            Self::Extended(id) => id,
        }
    }

    /// J1939's PGN: the id without priority, source and, where it has one, destination.
    pub fn parameter_group(self) -> Option<u32> {
        let Self::Extended(id) = self else { return None };
        let group = id >> 8 & 0x3ffff;
        Some(if group & 0xff00 < 0xf000 { group & !0xff } else { group })
    }
}

impl CanFrame {
    pub const FD_LENGTHS: [usize; 7] = [12, 16, 20, 24, 32, 48, 64];

    /// The length of the shortest frame that holds this many bytes.
    pub fn padded_length(bytes: usize) -> usize {
        Self::FD_LENGTHS.into_iter().find(|length| bytes > 8 && *length >= bytes).unwrap_or(bytes)
    }
}

impl fmt::Display for CanId {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Standard(id) => write!(f, "{id:03X}"),
            Self::Extended(id) => write!(f, "{id:08X}"),
        }
    }
}

/// As `cansend` takes it.
impl fmt::Display for CanFrame {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let flags = if self.switches_bit_rate == Some(true) { "##1" } else { "##0" };
        write!(f, "{}{}{}", self.id, if self.is_fd { flags } else { "#" }, hex::encode_upper(&self.data))
    }
}
