//! This machine's names, and connecting to another.

use std::io;
use std::net::{TcpStream, ToSocketAddrs};
use std::time::Duration;

pub fn name() -> String {
    rustix::system::uname().nodename().to_string_lossy().into()
}

/// Those by which it is reached without any set-up.
pub fn usual_names() -> [String; 3] {
    [name(), format!("{}.local", name()), "localhost".into()]
}

/// Tries each address of the host in turn.
pub fn connect_tcp(address: &str, timeout: Duration) -> io::Result<TcpStream> {
    let mut outcome = Err(io::ErrorKind::AddrNotAvailable.into());
    for candidate in address.to_socket_addrs()? {
        outcome = outcome.or_else(|_| TcpStream::connect_timeout(&candidate, timeout));
    }
    outcome
}
