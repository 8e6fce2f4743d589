//! The client, which polls all its tags in as few requests as it can, and writes in between.

use std::convert::Infallible;
use std::ops::Range;
use std::time::Duration;

use tokio::io::AsyncReadExt;
use tokio::net::TcpStream;
use tokio::time::MissedTickBehavior;
use tokio_modbus::client::{Client, Context, rtu, tcp};
use tokio_modbus::{ExceptionCode, Request, Response, Slave};

use super::{DEFAULT_UNIT_ID, MAX_READ_BITS, MAX_READ_REGISTERS, cells, describe, open_port};
use crate::config::{DataTable, ModbusAddress, ModbusConfig, ModbusTransport, SerialLine};
use crate::device::signal::tags::{Disconnect, SharedBus, Write};
use crate::util::clock::Timestamp;

/// The silence that parts two frames on a serial line: three and a half characters of 11 bits.
const FRAME_GAP_BITS: u64 = 39;
const MIN_FRAME_GAP: Duration = Duration::from_micros(1750);
const MAX_LATE_READS: usize = 1000;

/// Tags that one request reads. It has no gap, since a device may refuse an address that it does not have.
struct Block {
    table: DataTable,
    cells: Range<usize>,
    tags: Vec<usize>,
    last_answer: Option<Result<Vec<u16>, ExceptionCode>>,
}

fn blocks(addresses: &[ModbusAddress]) -> Vec<Block> {
    let (mut sorted, mut blocks) = (Vec::from_iter(addresses.iter().enumerate()), Vec::<Block>::new());
    sorted.sort_by_key(|(_, address)| (address.table, address.cells.start));
    for (tag, ModbusAddress { table, cells, .. }) in sorted {
        let most = if table.has_bits() { MAX_READ_BITS } else { MAX_READ_REGISTERS };
        match blocks.last_mut() {
            Some(last)
                if last.table == *table && cells.start <= last.cells.end && cells.end - last.cells.start <= most =>
            {
                last.cells.end = last.cells.end.max(cells.end);
                last.tags.push(tag);
            }
            _ => blocks.push(Block { table: *table, cells: cells.clone(), tags: vec![tag], last_answer: None }),
        }
    }
    blocks
}

struct ModbusClient<'a> {
    context: Context,
    shared: &'a SharedBus,
    config: &'a ModbusConfig,
}

impl ModbusClient<'_> {
    async fn call(&mut self, request: Request<'_>) -> Result<Result<Response, ExceptionCode>, Disconnect> {
        if let ModbusTransport::Rtu(line) = &self.config.transport {
            tokio::time::sleep((Duration::from_secs(FRAME_GAP_BITS) / line.baud).max(MIN_FRAME_GAP)).await;
        }
        self.shared.in_time(self.context.call(request)).await?.map_err(|error| match error {
            // At the end of the stream, the library reports whichever error the thread last had.
            tokio_modbus::Error::Transport(error) if error.raw_os_error().is_some() => {
                Disconnect("the connection was closed".into())
            }
            other => other.into(),
        })
    }

    async fn read(
        &mut self,
        table: DataTable,
        cells: &Range<usize>,
    ) -> Result<Result<Vec<u16>, ExceptionCode>, Disconnect> {
        let request = match table {
            DataTable::Coils => Request::ReadCoils,
            DataTable::DiscreteInputs => Request::ReadDiscreteInputs,
            DataTable::InputRegisters => Request::ReadInputRegisters,
            DataTable::HoldingRegisters => Request::ReadHoldingRegisters,
        };
        let values = match self.call(request(cells.start as u16, cells.len() as u16)).await? {
            // Bits come in whole bytes.
            Ok(Response::ReadCoils(bits) | Response::ReadDiscreteInputs(bits)) => {
                bits.into_iter().take(cells.len()).map(u16::from).collect()
            }
            Ok(Response::ReadInputRegisters(words) | Response::ReadHoldingRegisters(words)) => words,
            Ok(_) => Vec::new(),
            Err(exception) => return Ok(Err(exception)),
        };
        if values.len() != cells.len() {
            return Err(Disconnect(format!("it gave {} values where {} were asked for", values.len(), cells.len())));
        }
        Ok(Ok(values))
    }

    /// Returns when the request went out.
    async fn write(&mut self, write: Write) -> Result<Result<Timestamp, ExceptionCode>, Disconnect> {
        let (tag, address) = (&self.shared.config.tags[write.tag], &self.config.addresses[write.tag]);
        // Few devices have the request that writes one bit of a register.
        let before = match address.bit {
            Some(_) => self.read(address.table, &address.cells).await?,
            None => Ok(vec![0; address.cells.len()]),
        };
        let mut words = match before {
            Ok(words) => words,
            Err(exception) => return Ok(Err(exception)),
        };
        cells::encode(tag, address, write.raw, &mut words);
        let (first, sent) = (address.cells.start as u16, Timestamp::now());
        let request = match words[..] {
            [cell] if address.table.has_bits() => Request::WriteSingleCoil(first, cell != 0),
            [word] => Request::WriteSingleRegister(first, word),
            _ => Request::WriteMultipleRegisters(first, words.into()),
        };
        Ok(self.call(request).await?.map(|_| sent))
    }

    async fn write_queued(&mut self) -> Result<(), Disconnect> {
        let queued = self.shared.lock().outbox.queued();
        for write in queued {
            let refused = |exception| format!("the device answers with {}", describe(exception));
            let outcome = self.write(write).await?.map_err(refused);
            self.shared.lock().outbox.settle(write, outcome);
        }
        Ok(())
    }

    async fn read_all(&mut self, blocks: &mut [Block]) -> Result<(), Disconnect> {
        let (asked, mut values) = (Timestamp::now(), Vec::new());
        for block in blocks {
            let answer = self.read(block.table, &block.cells).await?;
            if block.last_answer.as_ref() == Some(&answer) {
                continue;
            }
            for &tag in &block.tags {
                let address = &self.config.addresses[tag];
                let own = address.cells.start - block.cells.start..address.cells.end - block.cells.start;
                values.push(match &answer {
                    Ok(words) => (tag, cells::decode(&self.shared.config.tags[tag], address, &words[own])),
                    Err(exception) => (tag, Err(format!("the device answers with {}", describe(*exception)).into())),
                });
            }
            block.last_answer = Some(answer);
        }
        self.shared.lock().log.add_poll(asked, None, values);
        Ok(())
    }
}

/// An answer on a serial line does not say which request it is for. After a late one, each would be taken for that of
/// the next request. So once the device answers again, all that it still has to say is thrown away.
async fn drain_line(
    shared: &SharedBus,
    config: &ModbusConfig,
    line: &SerialLine,
    unit: Slave,
) -> Result<(), Disconnect> {
    let mut connection = ModbusClient { context: rtu::attach_slave(open_port(line)?, unit), shared, config };
    drop(connection.read(config.addresses[0].table, &config.addresses[0].cells).await?);
    drop(connection);
    let mut port = open_port(line)?;
    for _ in 0..MAX_LATE_READS {
        match shared.in_time(port.read(&mut [0; 256])).await {
            Ok(read) => drop(read?),
            Err(_quiet) => return Ok(()),
        }
    }
    Err(Disconnect("the line never falls silent; is another client on it?".into()))
}

pub async fn poll(shared: &SharedBus, config: &ModbusConfig, is_first: bool) -> Result<Infallible, Disconnect> {
    let unit = Slave(config.unit_id.unwrap_or(DEFAULT_UNIT_ID));
    let context = match &config.transport {
        ModbusTransport::Tcp(address) => {
            let stream = shared.in_time(TcpStream::connect(address)).await??;
            stream.set_nodelay(true)?;
            tcp::attach_slave(stream, unit)
        }
        ModbusTransport::Rtu(line) => {
            if !is_first {
                drain_line(shared, config, line, unit).await?;
            }
            rtu::attach_slave(open_port(line)?, unit)
        }
    };
    let (mut connection, mut blocks) = (ModbusClient { context, shared, config }, blocks(&config.addresses));
    let mut polls = tokio::time::interval(config.poll);
    polls.set_missed_tick_behavior(MissedTickBehavior::Delay);
    loop {
        connection.write_queued().await?;
        tokio::select! {
            _ = polls.tick() => {
                connection.read_all(&mut blocks).await?;
                shared.note_connected();
            }
            () = shared.wake.notified() => {}
        }
    }
}
