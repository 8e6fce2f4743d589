//! AUTOSAR's Diagnostic Log and Trace, version 1, from a daemon's TCP port.

mod decode;
mod text;

use std::io::{self, ErrorKind, Read, Write};
use std::net::{TcpStream, ToSocketAddrs};
use std::time::Duration;

use self::decode::Decoder;
use super::follow::{Item, Protocol};
use crate::config::DltConfig;
use crate::device::{DeviceError, Unreachable};
use crate::util::clock::millis;

/// The control request GetLocalTime, which changes nothing: a standard header, an extended one, and the service's id.
const PING: &[u8] = b"\x21\x00\x00\x12\x16\x01BNCHPING\x0c\x00\x00\x00";

pub struct Dlt {
    config: DltConfig,
    connection: Option<(TcpStream, Decoder)>,
}

impl Dlt {
    pub fn new(config: &DltConfig) -> Self {
        Self { config: config.clone(), connection: None }
    }

    fn dial(&self) -> io::Result<TcpStream> {
        let mut failure = ErrorKind::NotFound.into();
        for address in self.config.address.to_socket_addrs()? {
            match TcpStream::connect_timeout(&address, self.config.timeout) {
                Ok(stream) => {
                    stream.set_nodelay(true)?;
                    stream.set_write_timeout(Some(self.config.timeout))?;
                    return Ok(stream);
                }
                Err(error) => failure = error,
            }
        }
        Err(failure)
    }

    fn connection(&mut self) -> io::Result<&mut (TcpStream, Decoder)> {
        self.connection.as_mut().ok_or(ErrorKind::NotConnected.into())
    }
}

impl Protocol for Dlt {
    fn name(&self) -> String {
        format!("the DLT daemon at {}", self.config.address)
    }

    fn timeout(&self) -> Duration {
        self.config.timeout
    }

    fn min_ping_interval(&self) -> Duration {
        millis(10)
    }

    fn connect(&mut self) -> Result<(), Unreachable> {
        let stream = self.dial().map_err(|error| Unreachable {
            cause: DeviceError::unavailable(self.name(), format!("{error}; start it, or correct `address`")),
            is_excusable: true,
        })?;
        self.connection = Some((stream, Decoder::new(&self.config)));
        Ok(())
    }

    fn disconnect(&mut self) {
        self.connection = None;
    }

    fn ping(&mut self) -> io::Result<()> {
        self.connection()?.0.write_all(PING)
    }

    fn receive(&mut self, wait: Duration) -> io::Result<Option<Vec<Item>>> {
        let ((stream, decoder), mut bytes) = (self.connection()?, [0; 1 << 16]);
        stream.set_read_timeout(Some(wait))?;
        match stream.read(&mut bytes) {
            Ok(0) => Err(io::Error::other("it has closed the connection")),
            Ok(count) => decoder.feed(&bytes[..count]).map(Some).map_err(io::Error::other),
            Err(error) if matches!(error.kind(), ErrorKind::WouldBlock | ErrorKind::Interrupted) => Ok(None),
            Err(error) => Err(error),
        }
    }
}
