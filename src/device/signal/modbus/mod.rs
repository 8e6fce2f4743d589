//! Modbus TCP and RTU, as a server that plays the PLC or as a client of one.

mod cells;
mod client;
mod memory;
mod server;

use std::sync::Arc;

use tokio_modbus::ExceptionCode;
use tokio_serial::{SerialStream, StopBits};

use super::tags::{Disconnect, TagBus};
use crate::config::{Access, Bus, FieldBus, ModbusConfig, ModbusTransport, Parity, SerialLine};
use crate::device::{DeviceError, explain_opening, serial_port};

/// The most that one request may read, by the specification.
const MAX_READ_BITS: usize = 2000;
const MAX_READ_REGISTERS: usize = 125;
const DEFAULT_UNIT_ID: u8 = 1;

pub fn open(bus: &Arc<Bus>, field_bus: &Arc<FieldBus>, config: &Arc<ModbusConfig>) -> Result<TagBus, DeviceError> {
    let place = match &config.transport {
        ModbusTransport::Tcp(address) => address.clone(),
        ModbusTransport::Rtu(line) => line.device.display().to_string(),
    };
    let config = Arc::clone(config);
    if field_bus.access == Access::Served {
        let memory = memory::Memory::new(Arc::clone(field_bus), Arc::clone(&config));
        let (initial, memory) = (memory.initial_values(), Arc::new(memory.into()));
        let serve = async move |shared: &_| server::serve(shared, &config, &memory).await;
        TagBus::start(bus, field_bus, &format!("our Modbus server at {place}"), initial, serve)
    } else {
        let mut is_first = true;
        let poll = async move |shared: &Arc<_>| client::poll(shared, &config, std::mem::take(&mut is_first)).await;
        TagBus::start(bus, field_bus, &format!("the Modbus server at {place}"), Vec::new(), poll)
    }
}

fn describe(exception: ExceptionCode) -> String {
    format!("exception {} ({})", u8::from(exception), exception.to_string().to_lowercase())
}

fn open_port(line: &SerialLine) -> Result<SerialStream, Disconnect> {
    let parity = match line.parity {
        Parity::None => tokio_serial::Parity::None,
        Parity::Even => tokio_serial::Parity::Even,
        Parity::Odd => tokio_serial::Parity::Odd,
    };
    let stop_bits = if line.has_two_stop_bits { StopBits::Two } else { StopBits::One };
    serial_port::open(&line.device, line.baud, |port| port.parity(parity).stop_bits(stop_bits))
        .map_err(|error| Disconnect(explain_opening(&error, "dialout")))
}
