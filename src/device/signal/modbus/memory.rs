//! A server's four tables, and its answer to a request. An address that has no tag holds what was written to it.

use std::ops::Range;
use std::sync::Arc;

use tokio_modbus::{ExceptionCode, Request, Response};

use super::{MAX_READ_BITS, MAX_READ_REGISTERS, cells};
use crate::config::{DataTable, FieldBus, ModbusConfig};
use crate::device::signal::tags::{State, Value};
use crate::util::clock::Timestamp;

const TABLE_SIZE: usize = 65_536;
const MAX_CELLS_OF_A_TAG: usize = 4;

pub struct Memory {
    bus: Arc<FieldBus>,
    config: Arc<ModbusConfig>,
    tables: [Vec<u16>; 4],
    /// The tags, by table and first cell.
    order: Vec<usize>,
}

impl Memory {
    pub fn new(bus: Arc<FieldBus>, config: Arc<ModbusConfig>) -> Self {
        let (addresses, mut order) = (&config.addresses, Vec::from_iter(0..bus.tags.len()));
        order.sort_by_key(|tag| (addresses[*tag].table, addresses[*tag].cells.start));
        let mut defaults: Vec<_> =
            bus.tags.iter().enumerate().filter_map(|(index, tag)| Some((index, tag.default?))).collect();
        // The default of a bit wins over that of its register.
        defaults.sort_by_key(|(tag, _)| addresses[*tag].bit.is_some());
        let mut memory = Self { bus, config, tables: std::array::from_fn(|_| vec![0; TABLE_SIZE]), order };
        defaults.into_iter().for_each(|(tag, raw)| memory.store(tag, raw));
        memory
    }

    pub fn initial_values(&self) -> Vec<i128> {
        (0..self.bus.tags.len()).map(|tag| self.load(tag).unwrap_or_default()).collect()
    }

    fn load(&self, tag: usize) -> Value {
        let address = &self.config.addresses[tag];
        cells::decode(&self.bus.tags[tag], address, &self.tables[address.table as usize][address.cells.clone()])
    }

    fn store(&mut self, tag: usize, raw: i128) {
        let address = &self.config.addresses[tag];
        cells::encode(
            &self.bus.tags[tag],
            address,
            raw,
            &mut self.tables[address.table as usize][address.cells.clone()],
        );
    }

    fn tags_in(&self, table: DataTable, cells: Range<usize>) -> impl Iterator<Item = usize> {
        let key = |tag: usize| (self.config.addresses[tag].table, self.config.addresses[tag].cells.start);
        let first =
            self.order.partition_point(|tag| key(*tag) < (table, cells.start.saturating_sub(MAX_CELLS_OF_A_TAG)));
        let near = self.order[first..].iter().copied().take_while(move |tag| key(*tag) < (table, cells.end));
        near.filter(move |tag| self.config.addresses[*tag].cells.end > cells.start)
    }

    /// Takes in what the bench has written. A register and its bits may each have a tag, and must agree.
    pub fn catch_up(&mut self, state: &mut State) {
        let writes = state.outbox.take_queued();
        writes.iter().for_each(|write| self.store(write.tag, write.raw));
        for write in &writes {
            let address = &self.config.addresses[write.tag];
            for other in self.tags_in(address.table, address.cells.clone()).filter(|other| *other != write.tag) {
                let value = self.load(other);
                if state.log.current(other) != Some(&value) {
                    state.log.hold_own(other, value);
                }
            }
        }
    }

    fn read(&self, state: &mut State, table: DataTable, first: u16, count: u16) -> Result<Vec<u16>, ExceptionCode> {
        let (cells, now) = (span(table, first, count.into())?, Timestamp::now());
        // A value in several registers has been read with its last.
        let is_whole = |tag: &usize| self.config.addresses[*tag].cells.end <= cells.end;
        self.tags_in(table, cells.clone()).filter(is_whole).for_each(|tag| state.note_read(tag, now));
        Ok(self.tables[table as usize][cells].to_vec())
    }

    fn write(&mut self, state: &mut State, table: DataTable, first: u16, values: &[u16]) -> Result<u16, ExceptionCode> {
        let cells = span(table, first, values.len())?;
        self.tables[table as usize][cells.clone()].copy_from_slice(values);
        self.tags_in(table, cells).for_each(|tag| state.receive_write(tag, self.load(tag)));
        Ok(values.len() as u16)
    }

    pub fn answer(&mut self, state: &mut State, request: Request) -> Result<Response, ExceptionCode> {
        use DataTable::{Coils, DiscreteInputs, HoldingRegisters, InputRegisters};
        let bits = |cells: Vec<u16>| cells.into_iter().map(|cell| cell != 0).collect();
        Ok(match request {
            Request::ReadCoils(first, count) => Response::ReadCoils(bits(self.read(state, Coils, first, count)?)),
            Request::ReadDiscreteInputs(first, count) => {
                Response::ReadDiscreteInputs(bits(self.read(state, DiscreteInputs, first, count)?))
            }
            Request::ReadInputRegisters(first, count) => {
                Response::ReadInputRegisters(self.read(state, InputRegisters, first, count)?)
            }
            Request::ReadHoldingRegisters(first, count) => {
                Response::ReadHoldingRegisters(self.read(state, HoldingRegisters, first, count)?)
            }
            Request::WriteSingleCoil(first, is_on) => {
                self.write(state, Coils, first, &[is_on.into()])?;
                Response::WriteSingleCoil(first, is_on)
            }
            Request::WriteMultipleCoils(first, coils) => {
                let values: Vec<u16> = coils.iter().map(|is_on| (*is_on).into()).collect();
                Response::WriteMultipleCoils(first, self.write(state, Coils, first, &values)?)
            }
            Request::WriteSingleRegister(first, word) => {
                self.write(state, HoldingRegisters, first, &[word])?;
                Response::WriteSingleRegister(first, word)
            }
            Request::WriteMultipleRegisters(first, words) => {
                Response::WriteMultipleRegisters(first, self.write(state, HoldingRegisters, first, &words)?)
            }
            Request::MaskWriteRegister(first, and, or) => {
                let word = self.tables[HoldingRegisters as usize][usize::from(first)] & and | or & !and;
                self.write(state, HoldingRegisters, first, &[word])?;
                Response::MaskWriteRegister(first, and, or)
            }
            Request::ReadWriteMultipleRegisters(first, count, first_written, words) => {
                span(HoldingRegisters, first, count.into())?;
                self.write(state, HoldingRegisters, first_written, &words)?;
                Response::ReadWriteMultipleRegisters(self.read(state, HoldingRegisters, first, count)?)
            }
            _ => return Err(ExceptionCode::IllegalFunction),
        })
    }
}

fn span(table: DataTable, first: u16, count: usize) -> Result<Range<usize>, ExceptionCode> {
    if !(1..=if table.has_bits() { MAX_READ_BITS } else { MAX_READ_REGISTERS }).contains(&count) {
        return Err(ExceptionCode::IllegalDataValue);
    }
    let cells = usize::from(first)..usize::from(first) + count;
    if cells.end <= TABLE_SIZE { Ok(cells) } else { Err(ExceptionCode::IllegalDataAddress) }
}
