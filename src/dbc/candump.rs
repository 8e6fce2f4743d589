//! The lines of `candump -L`.

use std::fmt;
use std::str::FromStr;
use std::time::Duration;

use super::{BusEvent, CanFrame, CanId, Origin};

const ERROR_FLAG: u32 = 0x2000_0000;

/// Why a text is not in `candump`'s format.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
pub enum CandumpError {
    #[error("`{text}` is not a frame like 1A0#102700: {cause}")]
    InvalidFrame { text: String, cause: &'static str },
    #[error("it is not a line like `(1700000000.250000) can0 1A0#102700`, as `candump -L` writes")]
    InvalidLine,
    #[error("it is {0}, and only the lines of `candump -L` are read; {1}")]
    OtherFormat(&'static str, &'static str),
}

#[derive(Clone, Debug, PartialEq)]
pub struct Line {
    /// Since 1970.
    pub time: Duration,
    pub interface: String,
    pub event: BusEvent,
}

/// `1A0#102700`, `18FEF100#00`, `2B0##1000102`, or `1A0#R`.
pub fn frame(text: &str, origin: Origin) -> Result<BusEvent, CandumpError> {
    let invalid =
        |why: &'static str| CandumpError::InvalidFrame { text: text.chars().take(160).collect::<String>(), cause: why };
    let (id, rest) = text.split_once('#').ok_or_else(|| invalid("it has no #"))?;
    let is_hex = id.bytes().all(|digit| digit.is_ascii_hexdigit());
    let number =
        u32::from_str_radix(id, 16).ok().filter(|_| is_hex).ok_or_else(|| invalid("its id is not hexadecimal"))?;
    let (switches_bit_rate, digits) = match rest.strip_prefix('#') {
        Some(flagged) => {
            let flags = flagged.chars().next().and_then(|flags| flags.to_digit(16));
            (Some(flags.ok_or_else(|| invalid("a flag digit must follow ##"))? & 1 != 0), &flagged[1..])
        }
        // After `_` comes a length code above 8, which changes no data.
        None => (None, rest.split('_').next().unwrap_or_default()),
    };
    let is_fd = switches_bit_rate.is_some();
    let data = || hex::decode(digits.replace('.', "")).map_err(|_| invalid("its data are not whole hexadecimal bytes"));
    let id = match (id.len(), number) {
        (3, ..0x800) => CanId::Standard(number as u16),
        (8, ..ERROR_FLAG) => CanId::Extended(number),
        (8, _) if number & ERROR_FLAG != 0 => return Ok(BusEvent::Error(number & (ERROR_FLAG - 1), data()?)),
        _ => return Err(invalid("an id has 3 digits, or 8 if it is extended")),
    };
    if !is_fd && digits.starts_with(['R', 'r']) {
        return Ok(BusEvent::Remote(id));
    }
    match data()? {
        data if data.len() <= 8 || is_fd && CanFrame::FD_LENGTHS.contains(&data.len()) => {
            Ok(BusEvent::Data(CanFrame { id, data, is_fd, switches_bit_rate }, origin))
        }
        _ => Err(invalid("it has more than 8 bytes, and is no CAN FD frame (##0) of 12, 16, 20, 24, 32, 48 or 64")),
    }
}

/// By how the first line of each looks.
fn other_format(line: &str) -> Option<CandumpError> {
    const CONVERT: &str = "convert it with python-can: can_logconvert FILE out.log";
    let line = line.trim_start_matches('\u{feff}').trim();
    let is_length =
        |word: &str| word.strip_prefix('[').and_then(|rest| rest.strip_suffix(']')?.parse::<u8>().ok()).is_some();
    let (format, remedy) = match line {
        _ if line.starts_with("LOGG") => ("a Vector BLF log", CONVERT),
        _ if line.starts_with("date ") || line.starts_with("base ") => ("a Vector ASC log", CONVERT),
        _ if line.starts_with(";$") || line.starts_with(";#") => ("a PCAN TRC log", CONVERT),
        _ if line.split_whitespace().any(is_length) => ("what plain `candump` prints", "record it again with -L"),
        _ => return None,
    };
    Some(CandumpError::OtherFormat(format, remedy))
}

impl FromStr for Line {
    type Err = CandumpError;

    fn from_str(line: &str) -> Result<Self, CandumpError> {
        let invalid = || other_format(line).unwrap_or(CandumpError::InvalidLine);
        let words: Vec<&str> = line.trim_start_matches('\u{feff}').split_whitespace().collect();
        let (stamp, interface, text, origin) = match words[..] {
            [stamp, interface, text] | [stamp, interface, text, "R"] => (stamp, interface, text, Origin::Rx),
            [stamp, interface, text, "T"] => (stamp, interface, text, Origin::Tx),
            _ => return Err(invalid()),
        };
        let (whole, fraction) =
            stamp.strip_prefix('(').and_then(|rest| rest.strip_suffix(')')?.split_once('.')).ok_or_else(invalid)?;
        let nanos = format!("{fraction:0<9}").get(..9).and_then(|digits| digits.parse().ok());
        let time = whole.parse::<u32>().ok().zip(nanos).map(|(seconds, nanos)| Duration::new(seconds.into(), nanos));
        Ok(Self { time: time.ok_or_else(invalid)?, interface: interface.into(), event: frame(text, origin)? })
    }
}

impl fmt::Display for Line {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "({}.{:06}) {} ", self.time.as_secs(), self.time.subsec_micros(), self.interface)?;
        match &self.event {
            BusEvent::Data(frame, origin) => write!(f, "{frame} {}", if *origin == Origin::Tx { 'T' } else { 'R' }),
            BusEvent::Remote(id) => write!(f, "{id}#R"),
            BusEvent::Error(class, data) => write!(f, "{:08X}#{}", class | ERROR_FLAG, hex::encode_upper(data)),
        }
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    proptest! {
        #![proptest_config(crate::testing::seeded(500))]

        #[test]
        fn a_line_is_read_as_it_is_written(micros in 0u64..4e15 as u64, id in 0u32..ERROR_FLAG, data: [u8; 8], length in 0usize..=8, kind in 0..5) {
            let (short, data) = (CanId::Standard(id as u16 & 0x7ff), data[..length].to_vec());
            let event = match kind {
                0 => BusEvent::Data(CanFrame { id: short, data, is_fd: false, switches_bit_rate: None }, Origin::Tx),
                1 => BusEvent::Data(CanFrame { id: CanId::Extended(id), data, is_fd: false, switches_bit_rate: None }, Origin::Rx),
                2 => BusEvent::Data(CanFrame { id: short, data: [&data[..], &[7; 48][length..]].concat(), is_fd: true, switches_bit_rate: Some(id % 2 == 1) }, Origin::Rx),
                3 => BusEvent::Remote(short),
                _ => BusEvent::Error(id, data),
            };
            let line = Line { time: Duration::from_micros(micros), interface: "can0".into(), event };
            prop_assert_eq!(line.to_string().parse(), Ok(line));
        }

        #[test]
        fn no_text_causes_a_panic(text in r"\([0-9é+]{0,12}\.[0-9é]{0,12}\) x [0-9A-Gé+]{0,9}#{0,3}[0-9A-Ré._]{0,20}") {
            let _ = text.parse::<Line>();
        }
    }
}
