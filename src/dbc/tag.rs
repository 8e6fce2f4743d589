//! A field bus's tag as a message with one signal, so that plans name and scale it as they do a CAN signal.

use super::signal::{Coding, Decimal};
use super::{CanId, Message, Signal};

#[derive(Clone, Copy)]
pub enum NumberFormat {
    Integer {
        bits: usize,
        is_signed: bool,
        factor: f64,
        offset: f64,
    },
    /// The raw value is the bits of the physical one.
    Float,
}

impl Signal {
    pub fn of_tag(name: &str, format: NumberFormat, range: (f64, f64)) -> Self {
        let (coding, bits, factor, offset) = match format {
            NumberFormat::Integer { bits, is_signed, factor, offset } => {
                (if is_signed { Coding::Signed } else { Coding::Unsigned }, bits, factor, offset)
            }
            NumberFormat::Float => (Coding::Float, 64, 1.0, 0.0),
        };
        let signal = Self { name: name.into(), coding, bits, factor, offset, range: Some(range), ..Self::default() };
        Self { decimal: Decimal::of(&signal), ..signal }
    }
}

impl Message {
    /// It has no frame, so its id and length mean nothing.
    pub fn of_tag(name: &str, signal: Signal) -> Self {
        Self {
            name: name.into(),
            id: CanId::Standard(0),
            length: 0,
            is_fd: false,
            is_j1939: false,
            senders: Vec::new(),
            cycle: None,
            signals: vec![signal],
            layout: Default::default(),
        }
    }
}
