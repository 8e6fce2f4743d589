//! Modbus TCP and RTU, as a server that plays the PLC or as a client of one.

mod cells;
mod client;
mod memory;
mod server;

use std::sync::Arc;

use tokio_serial::{SerialStream, StopBits};

use super::tags::{Disconnect, TagBus};
use crate::config::{Access, Bus, FieldBus, ModbusConfig, ModbusTransport, Parity};
use crate::device::{DeviceError, explain_opening, serial_port};

/// The most that one request may read, by the specification.
const MAX_READ_BITS: usize = 2000;
const MAX_READ_REGISTERS: usize = 125;
const DEFAULT_UNIT_ID: u8 = 1;

pub fn open(bus: &Arc<Bus>, field_bus: &Arc<FieldBus>, config: &Arc<ModbusConfig>) -> Result<TagBus, DeviceError> {
    let place = match &config.transport {
        ModbusTransport::Tcp(address) => address.clone(),
        ModbusTransport::Rtu { device, .. } => device.display().to_string(),
    };
    let config = Arc::clone(config);
    if field_bus.access == Access::Served {
        let memory = memory::Memory::new(Arc::clone(field_bus), Arc::clone(&config));
        let (initial, memory) = (memory.initial_values(), Arc::new(memory.into()));
        let serve = async move |shared: &_| server::serve(shared, &config, &memory).await;
        TagBus::start(bus, field_bus, &format!("our Modbus server at {place}"), initial, serve)
    } else {
        let poll = async move |shared: &Arc<_>| client::poll(shared, &config).await;
        TagBus::start(bus, field_bus, &format!("the Modbus server at {place}"), Vec::new(), poll)
    }
}

fn open_port(
    device: &std::path::Path,
    baud: u32,
    parity: Parity,
    has_two_stop_bits: bool,
) -> Result<SerialStream, Disconnect> {
    let parity = match parity {
        Parity::None => tokio_serial::Parity::None,
        Parity::Even => tokio_serial::Parity::Even,
        Parity::Odd => tokio_serial::Parity::Odd,
    };
    let stop_bits = if has_two_stop_bits { StopBits::Two } else { StopBits::One };
    serial_port::open(device, baud, |port| port.parity(parity).stop_bits(stop_bits))
        .map_err(|error| Disconnect(explain_opening(&error, "dialout")))
}
