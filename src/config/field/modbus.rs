//! The `[[modbus]]` table.

use std::collections::BTreeMap;
use std::ops::Range;
use std::path::PathBuf;
use std::time::Duration;

use schemars::JsonSchema;
use serde::Deserialize;

use super::map::Column;
use super::tag::{TagTable, choose};
use super::{BusRole, CommonKeys, FieldBus, FieldBusError, FieldTable, Place, Protocol, Tag, TagType};
use crate::config::load::Loader;
use crate::step::{PlanDuration, Scalar};
use crate::util::clock::millis;

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct ModbusTable {
    name: String,
    role: BusRole,
    /// HOST:PORT, for Modbus TCP. A port alone is on 127.0.0.1.
    address: Option<String>,
    /// A serial port, for Modbus RTU.
    device: Option<PathBuf>,
    baud: Option<u32>,
    parity: Option<Parity>,
    stop_bits: Option<u8>,
    unit_id: Option<u8>,
    /// "big" has the high word in the first register, and "little" the low word.
    word_order: Option<String>,
    /// How often a client reads all its signals.
    poll: Option<PlanDuration>,
    timeout: Option<PlanDuration>,
    #[serde(default)]
    writable: Vec<String>,
    /// A CSV file with more signals.
    map: Option<PathBuf>,
    #[serde(default)]
    signals: BTreeMap<String, TagTable<ModbusPlace>>,
}

#[derive(Clone, Deserialize, JsonSchema)]
pub struct ModbusPlace {
    /// coil, discrete, input or holding.
    table: Option<String>,
    /// In its table, counted from 0.
    register: Option<Scalar>,
    /// In place of `table` and `register`, as in 40001 for the first holding register.
    address: Option<Scalar>,
    /// Of a register, counted from 0 at the lowest.
    bit: Option<f64>,
    word_order: Option<String>,
}

impl Place for ModbusPlace {
    const COLUMNS: &[Column] = &[
        &["address", "modbus address", "reference"],
        &["register"],
        &["table", "area", "register type"],
        &["bit"],
        &["word_order"],
    ];
}

#[derive(Clone, Copy, Debug, Default, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Parity {
    #[default]
    None,
    Even,
    Odd,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum DataTable {
    Coils,
    DiscreteInputs,
    InputRegisters,
    HoldingRegisters,
}

const TABLES: [(&[&str], DataTable); 4] = [
    (&["coil", "coils", "0x"], DataTable::Coils),
    (&["discrete", "discrete input", "discrete inputs", "1x"], DataTable::DiscreteInputs),
    (&["input", "input register", "input registers", "3x"], DataTable::InputRegisters),
    (&["holding", "holding register", "holding registers", "4x"], DataTable::HoldingRegisters),
];
const IS_LOW_WORD_FIRST: [(&[&str], bool); 2] = [
    (&["big", "big endian", "high first", "abcd"], false),
    (&["little", "little endian", "low first", "cdab", "swapped"], true),
];

impl DataTable {
    pub fn has_bits(self) -> bool {
        matches!(self, Self::Coils | Self::DiscreteInputs)
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct ModbusAddress {
    pub table: DataTable,
    /// Its registers or its one bit, counted from 0.
    pub cells: Range<usize>,
    pub bit: Option<u8>,
    pub is_low_word_first: bool,
}

#[derive(Debug)]
pub enum ModbusTransport {
    Tcp(String),
    Rtu(SerialLine),
}

#[derive(Debug)]
pub struct SerialLine {
    pub device: PathBuf,
    pub baud: u32,
    pub parity: Parity,
    pub has_two_stop_bits: bool,
}

#[derive(Debug)]
pub struct ModbusConfig {
    pub transport: ModbusTransport,
    pub unit_id: Option<u8>,
    pub poll: Duration,
    /// For each tag.
    pub addresses: Vec<ModbusAddress>,
}

/// `40001`, `400001` or `4x0001`. A spreadsheet drops the zeros before a coil's number.
fn modicon(address: &str) -> Option<(DataTable, usize)> {
    let (table, number) = match address.split_once(['x', 'X']) {
        Some(parts) => parts,
        None if (5..=6).contains(&address.len()) => address.split_at_checked(1)?,
        None => ("0", address),
    };
    let table = choose("table", &format!("{table}x"), &TABLES).ok()?;
    Some((table, number.parse::<usize>().ok()?.checked_sub(1)?))
}

impl ModbusPlace {
    /// The table, the first cell and the bit. What could be counted in two ways is refused.
    fn locate(&self) -> Result<(DataTable, usize, Option<f64>), FieldBusError> {
        let named = self.table.as_deref().map(|table| choose("table", table, &TABLES)).transpose()?;
        let ((Some(written), None) | (None, Some(written))) = (&self.register, &self.address) else {
            return Err("it needs a `table` and a `register`, or else an `address` such as 40001".into());
        };
        let address = written.to_string();
        let refuse = |problem| FieldBusError::Address { address: address.clone(), problem };
        let (cell, bit) = match (address.split_once(['.', ',']), written) {
            (None, _) => (&*address, self.bit),
            (Some((cell, bit)), Scalar::Text(_)) if self.bit.is_none() => (cell, Some(bit.parse().unwrap_or(f64::NAN))),
            _ => return Err(refuse("has a fraction; give the bit once, as `bit`")),
        };
        let hexadecimal = cell.strip_prefix("0x").and_then(|digits| usize::from_str_radix(digits, 16).ok());
        let (table, first) = match (self.register.is_some(), named, modicon(cell)) {
            (true, Some(named), Some((table, _))) if named == table && cell.len() > 4 && hexadecimal.is_none() => {
                return Err(refuse(
                    "is ambiguous, as a `register` counts from 0; call it `address` if it is in the 40001 style, \
                     and otherwise write it in hexadecimal, as in \"0x9C41\"",
                ));
            }
            (true, Some(named), _) => {
                (named, hexadecimal.or(cell.parse().ok()).ok_or_else(|| refuse("is no whole number"))?)
            }
            (true, None, _) if cell.len() < 5 || hexadecimal.is_some() => return Err(refuse("needs a `table`")),
            (_, _, Some((table, first))) if named.is_none_or(|named| named == table) => (table, first),
            _ => {
                return Err(refuse(
                    "is not in the 40001 style of its table; call it `register` and give a `table` if it counts from 0",
                ));
            }
        };
        Ok((table, first, bit))
    }
}

impl FieldTable for ModbusTable {
    type Place = ModbusPlace;
    type Address = ModbusAddress;

    fn common(&self) -> CommonKeys<'_, ModbusPlace> {
        CommonKeys { name: &self.name, writable: &self.writable, map: &self.map, signals: &self.signals }
    }

    fn tag(&self, name: &str, written: &TagTable<ModbusPlace>) -> Result<(Tag, ModbusAddress), FieldBusError> {
        let (table, first, bit) = written.place.locate()?;
        let is_bit = table.has_bits() || bit.is_some();
        let kind = written.written_type()?.unwrap_or(if is_bit { TagType::Bool } else { TagType::Unsigned(16) });
        if is_bit && (kind != TagType::Bool || written.scale.is_some_and(|scale| scale != 1.0)) {
            return Err(
                "a coil, a discrete input or a bit is a bool with no scale; a register's address is like 40001".into(),
            );
        }
        if bit.is_some_and(|bit| table.has_bits() || bit.fract() != 0.0 || !(0.0..16.0).contains(&bit)) {
            return Err("`bit` is from 0 to 15, and only a register has bits".into());
        }
        if kind == TagType::Text || kind.bits() == 8 {
            return Err("on Modbus, a value is a bool or a number of 16, 32 or 64 bits".into());
        }
        let cells = first..first.saturating_add(kind.bits().div_ceil(16));
        if cells.end > 65_536 {
            return Err("it lies beyond the last register, 65535".into());
        }
        let order = written.place.word_order.as_ref().or(self.word_order.as_ref());
        let is_low_word_first = order.map_or(Ok(false), |order| choose("word order", order, &IS_LOW_WORD_FIRST))?;
        let mut tag = written.resolve(name, kind)?;
        tag.is_read_only =
            self.role == BusRole::Client && matches!(table, DataTable::DiscreteInputs | DataTable::InputRegisters);
        Ok((tag, ModbusAddress { table, cells, bit: bit.map(|bit| bit as u8), is_low_word_first }))
    }

    fn bus(&self, loader: &Loader, tags: Vec<Tag>, addresses: Vec<ModbusAddress>) -> Result<FieldBus, FieldBusError> {
        let has_serial_keys = self.baud.is_some() || self.parity.is_some() || self.stop_bits.is_some();
        let transport = match (&self.address, &self.device) {
            (Some(address), None) if !has_serial_keys => ModbusTransport::Tcp(match address.rsplit_once(':') {
                None if address.parse::<u16>().is_ok() => format!("127.0.0.1:{address}"),
                None => format!("{address}:502"),
                Some((host, port)) if !host.is_empty() && port.parse::<u16>().is_ok() => address.clone(),
                Some(_) => return Err("`address` is like \"127.0.0.1:1502\"".into()),
            }),
            (None, Some(device)) if self.baud != Some(0) && matches!(self.stop_bits, None | Some(1 | 2)) => {
                ModbusTransport::Rtu(SerialLine {
                    device: loader.path(device),
                    baud: self.baud.unwrap_or(9600),
                    parity: self.parity.unwrap_or_default(),
                    has_two_stop_bits: self.stop_bits == Some(2),
                })
            }
            _ => {
                return Err(
                    "give an `address` for Modbus TCP, or a `device` for Modbus RTU with its `baud`, `parity` \
                            and 1 or 2 `stop_bits`"
                        .into(),
                );
            }
        };
        let poll = self.role.poll_interval(self.poll)?;
        Ok(FieldBus {
            protocol: Protocol::Modbus(ModbusConfig { transport, unit_id: self.unit_id, poll, addresses }.into()),
            access: self.role.access(),
            timeout: self.timeout.map_or(millis(3000), |timeout| timeout.0),
            tags,
        })
    }
}
