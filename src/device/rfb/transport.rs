//! The socket to a server, with or without TLS. One thread may read while another writes.

use std::io::{self, ErrorKind, Read, Write};
use std::net::TcpStream;
use std::sync::{Arc, Mutex};

use rustls::{ClientConfig, ClientConnection};

use crate::util::clock::{StopFlag, Timestamp};
use crate::util::sync::lock;

pub struct Transport {
    pub socket: TcpStream,
    tls: Option<Arc<Mutex<ClientConnection>>>,
    /// While it is set, reading ends at that time or on that flag, however the server trickles its bytes.
    pub limit: Option<(Timestamp, StopFlag)>,
}

impl Transport {
    pub fn new(socket: TcpStream) -> Self {
        Self { socket, tls: None, limit: None }
    }

    pub fn try_clone(&self) -> io::Result<Self> {
        Ok(Self { socket: self.socket.try_clone()?, tls: self.tls.clone(), limit: self.limit.clone() })
    }

    /// The handshake goes on as the next bytes are read.
    pub fn encrypt(&mut self, config: Arc<ClientConfig>) -> io::Result<()> {
        let session = ClientConnection::new(config, self.socket.peer_addr()?.ip().into()).map_err(io::Error::other)?;
        self.tls = Some(Arc::new(Mutex::new(session)));
        self.flush()
    }

    fn ensure_time(&self) -> io::Result<()> {
        match &self.limit {
            Some((_, stop)) if stop.is_raised() => Err(io::Error::other("benchpilot is stopping")),
            Some((deadline, _)) if Timestamp::now() > *deadline => {
                Err(io::Error::other("the server is too slow with its first picture; try `compress = true`"))
            }
            _ => Ok(()),
        }
    }
}

fn send_pending(session: &mut ClientConnection, mut socket: &TcpStream) -> io::Result<()> {
    while session.wants_write() {
        session.write_tls(&mut socket)?;
    }
    Ok(())
}

impl Read for Transport {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        loop {
            self.ensure_time()?;
            let Some(tls) = &self.tls else { return self.socket.read(buffer) };
            match lock(tls).reader().read(buffer) {
                Err(error) if error.kind() == ErrorKind::WouldBlock => {}
                outcome => return outcome,
            }
            // The wait is outside the lock, which a tap needs meanwhile.
            self.socket.peek(&mut [0])?;
            let session = &mut *lock(tls);
            session.read_tls(&mut self.socket)?;
            session.process_new_packets().map_err(io::Error::other)?;
            send_pending(session, &self.socket)?;
        }
    }
}

impl Write for Transport {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        let Some(tls) = &self.tls else { return self.socket.write(bytes) };
        let count = lock(tls).writer().write(bytes)?;
        self.flush().map(|()| count)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.tls.as_ref().map_or(Ok(()), |tls| send_pending(&mut lock(tls), &self.socket))
    }
}
