//! A client for RFB (RFC 6143), the protocol of VNC. One connection serves a display and its input.

mod connection;
mod handshake;
mod pixel_format;
mod transport;
mod updates;
mod zrle;

use std::io::{self, Read};

pub use connection::{Connection, FrameSink, Options};
pub use handshake::Product;

#[derive(Debug, thiserror::Error)]
enum RfbError {
    #[error("{}", explain(.0))]
    Io(#[from] io::Error),
    #[error("the server does not follow the RFB protocol: {0}")]
    Protocol(String),
    #[error("the server refused the connection: {0}")]
    Refused(String),
    #[error("the server wants a password; give `password` in the display's table")]
    NeedsPassword,
    #[error("the server rejected the password")]
    WrongPassword,
    #[error(
        "the server offers only the security types {0:?}; allow None or VncAuth on it, or else X509None or X509Vnc \
         and give its `certificate` in the display's table"
    )]
    Security(Vec<u8>),
    #[error("the server offers none of X509None, X509Vnc and X509Plain, which `certificate` asks for")]
    NotEncrypted,
    #[error("the server wants a user name and a password; give `user` and `password` in the display's table")]
    NeedsUser,
}

fn explain(error: &io::Error) -> String {
    match error.kind() {
        io::ErrorKind::UnexpectedEof => "the server closed the connection".into(),
        io::ErrorKind::WouldBlock | io::ErrorKind::TimedOut => "the server does not answer".into(),
        io::ErrorKind::ConnectionRefused => "nothing listens there; start the server, or correct `address`".into(),
        _ => error.to_string(),
    }
}

/// Big-endian reads.
trait Wire: Read + Sized {
    fn array<const N: usize>(&mut self) -> io::Result<[u8; N]> {
        let mut bytes = [0; N];
        self.read_exact(&mut bytes).map(|()| bytes)
    }

    fn u8(&mut self) -> io::Result<u8> {
        self.array().map(u8::from_be_bytes)
    }

    fn u16(&mut self) -> io::Result<u16> {
        self.array().map(u16::from_be_bytes)
    }

    fn u32(&mut self) -> io::Result<u32> {
        self.array().map(u32::from_be_bytes)
    }

    /// Memory grows only with the bytes that really arrive, whatever `length` claims.
    fn vec(&mut self, length: u64) -> io::Result<Vec<u8>> {
        let mut bytes = Vec::new();
        self.take(length).read_to_end(&mut bytes)?;
        if (bytes.len() as u64) < length { Err(io::ErrorKind::UnexpectedEof.into()) } else { Ok(bytes) }
    }

    fn skip_bytes(&mut self, length: u64) -> io::Result<()> {
        let skipped = io::copy(&mut self.take(length), &mut io::sink())?;
        if skipped < length { Err(io::ErrorKind::UnexpectedEof.into()) } else { Ok(()) }
    }
}

impl<R: Read> Wire for R {}
