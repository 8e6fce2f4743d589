//! An open connection: a thread that keeps receiving, and the calls that write to the server.

use std::io::{BufReader, ErrorKind, Write};
use std::net::{Shutdown, TcpStream, ToSocketAddrs};
use std::sync::{Arc, Condvar, Mutex, PoisonError};
use std::time::Duration;

use image::RgbImage;

use super::updates::{self, Framebuffer, Received};
use super::{RfbError, Wire, handshake};
use crate::clock::{StopFlag, Timestamp, millis};
use crate::device::DeviceError;
use crate::geometry::PanelPoint;
use crate::sync::{Worker, lock};

/// How long the server may take over any one thing before it counts as gone.
const PATIENCE: Duration = Duration::from_secs(5);
/// Some servers answer every request at once, changed or not.
const SHORTEST_REQUEST_INTERVAL: Duration = millis(15);

/// Takes the server's whole picture after each update.
pub trait FrameSink: Send + Sync + 'static {
    fn start(picture: &RgbImage) -> Self;
    fn update(&self, picture: &RgbImage, at: Timestamp);
}

pub struct Options<'a> {
    pub address: &'a str,
    pub password: Option<&'a str>,
    /// Unset, only servers on other machines are asked to compress.
    pub compress: Option<bool>,
}

pub struct Connection<S> {
    shared: Arc<Shared<S>>,
    _receiver: Worker,
}

struct Shared<S> {
    address: String,
    sink: S,
    socket: Mutex<TcpStream>,
    state: Mutex<State>,
    answered: Condvar,
}

struct State {
    size: (u16, u16),
    /// When the last update that left a whole picture began to arrive.
    last_update: Timestamp,
    loss: Option<String>,
}

impl<S: FrameSink> Connection<S> {
    pub fn open(options: &Options) -> Result<Self, DeviceError> {
        Self::connect(options)
            .map_err(|error| DeviceError::Unavailable { device: describe(options.address), problem: error.to_string() })
    }

    fn connect(options: &Options) -> Result<Self, RfbError> {
        let mut socket = dial(options.address)?;
        socket.set_nodelay(true)?;
        socket.set_read_timeout(Some(PATIENCE))?;
        socket.set_write_timeout(Some(PATIENCE))?;
        let size = handshake::perform(&mut socket, options.password)?;
        let mut framebuffer = Framebuffer::new(size.0, size.1)?;
        let is_remote = !socket.peer_addr()?.ip().is_loopback();
        socket.write_all(&updates::preferences(options.compress.unwrap_or(is_remote)))?;
        // TigerVNC paints the cursor into the picture until the pointer is where this client put it.
        socket.write_all(&pointer_message(size.0 - 1, size.1 - 1, 0))?;

        let mut stream = BufReader::with_capacity(1 << 16, socket.try_clone()?);
        let deadline = Timestamp::now() + 4 * PATIENCE;
        let mut received = Received::Update;
        while !framebuffer.is_whole() {
            if Timestamp::now() > deadline {
                return Err(RfbError::Protocol("it sends no whole picture".into()));
            }
            if received != Received::Other {
                socket.write_all(&request(false, size_of(&framebuffer)))?;
            }
            received = framebuffer.receive(stream.u8()?, &mut stream)?;
        }
        let shared = Arc::new(Shared {
            address: options.address.into(),
            sink: S::start(&framebuffer.picture),
            socket: Mutex::new(socket),
            state: Mutex::new(State { size: size_of(&framebuffer), last_update: Timestamp::now(), loss: None }),
            answered: Condvar::new(),
        });
        let theirs = Arc::clone(&shared);
        let receiver = Worker::spawn("vnc", move |stop| {
            if let Err(error) = theirs.receive(stream, framebuffer, &stop) {
                theirs.give_up(&error);
            }
        })?;
        Ok(Self { shared, _receiver: receiver })
    }

    pub fn sink(&self) -> &S {
        &self.shared.sink
    }

    /// Makes the server answer, and returns when that answer began to arrive.
    pub fn round_trip(&self) -> Result<Timestamp, DeviceError> {
        let (asked, size) = (Timestamp::now(), lock(&self.shared.state).size);
        // A request for one pixel must be answered; the other brings along whatever has changed.
        self.send(&[request(true, size), request(false, (1, 1))].concat())?;
        let is_pending = |state: &mut State| state.last_update < asked && state.loss.is_none();
        let waited = self.shared.answered.wait_timeout_while(lock(&self.shared.state), PATIENCE, is_pending);
        let answered = waited.unwrap_or_else(PoisonError::into_inner).0.last_update;
        if answered < asked {
            return Err(self.shared.give_up(&RfbError::Io(ErrorKind::TimedOut.into())));
        }
        Ok(answered)
    }

    pub fn pointer(&self, at: PanelPoint, buttons: u8) -> Result<(), DeviceError> {
        let (width, height) = lock(&self.shared.state).size;
        let (x, y) = at.scaled(width.into(), height.into());
        self.send(&pointer_message(x as u16, y as u16, buttons))
    }

    pub fn key(&self, keysym: u32, down: bool) -> Result<(), DeviceError> {
        self.send(&[[4, down.into(), 0, 0], keysym.to_be_bytes()].concat())
    }

    fn send(&self, message: &[u8]) -> Result<(), DeviceError> {
        self.shared.write(message).map_err(|error| self.shared.give_up(&error))
    }
}

impl<S> Drop for Connection<S> {
    fn drop(&mut self) {
        let _ = lock(&self.shared.socket).shutdown(Shutdown::Both);
    }
}

impl<S: FrameSink> Shared<S> {
    fn write(&self, message: &[u8]) -> Result<(), RfbError> {
        Ok(lock(&self.socket).write_all(message)?)
    }

    /// Ends the connection for good. The first cause is the one that is reported.
    fn give_up(&self, cause: &RfbError) -> DeviceError {
        let problem = lock(&self.state).loss.get_or_insert_with(|| cause.to_string()).clone();
        let _ = lock(&self.socket).shutdown(Shutdown::Both);
        self.answered.notify_all();
        DeviceError::Lost { device: describe(&self.address), problem }
    }

    fn receive(
        &self,
        mut stream: BufReader<TcpStream>,
        mut framebuffer: Framebuffer,
        stop: &StopFlag,
    ) -> Result<(), RfbError> {
        self.write(&request(true, size_of(&framebuffer)))?;
        let mut requested = Timestamp::now();
        while !stop.is_raised() {
            let kind = match stream.u8() {
                // Silence between messages only means that nothing changes.
                Err(error) if matches!(error.kind(), ErrorKind::WouldBlock | ErrorKind::TimedOut) => continue,
                kind => kind?,
            };
            let began = Timestamp::now();
            if framebuffer.receive(kind, &mut stream)? == Received::Other {
                continue;
            }
            lock(&self.state).size = size_of(&framebuffer);
            if framebuffer.is_whole() {
                self.sink.update(&framebuffer.picture, began);
                lock(&self.state).last_update = began;
                self.answered.notify_all();
            }
            // Behind a backlog, a new request would only make the backlog permanent.
            if !wait_for_more(&mut stream, (requested + SHORTEST_REQUEST_INTERVAL).since(Timestamp::now()))? {
                self.write(&request(framebuffer.is_whole(), size_of(&framebuffer)))?;
                requested = Timestamp::now();
            }
        }
        Ok(())
    }
}

/// Whether another update arrives within `span`.
fn wait_for_more(stream: &mut BufReader<TcpStream>, span: Duration) -> Result<bool, RfbError> {
    use std::io::BufRead;
    stream.get_ref().set_read_timeout(Some(span.max(millis(1))))?;
    let has_update = stream.fill_buf().is_ok_and(|bytes| bytes.first() == Some(&0));
    stream.get_ref().set_read_timeout(Some(PATIENCE))?;
    Ok(has_update)
}

fn dial(address: &str) -> std::io::Result<TcpStream> {
    let mut outcome = Err(ErrorKind::AddrNotAvailable.into());
    for candidate in address.to_socket_addrs()? {
        outcome = outcome.or_else(|_| TcpStream::connect_timeout(&candidate, PATIENCE));
    }
    outcome
}

fn describe(address: &str) -> String {
    format!("the VNC server at {address}")
}

fn size_of(framebuffer: &Framebuffer) -> (u16, u16) {
    (framebuffer.picture.width() as u16, framebuffer.picture.height() as u16)
}

fn request(incremental: bool, (width, height): (u16, u16)) -> Vec<u8> {
    [[3, incremental.into()], [0; 2], [0; 2], width.to_be_bytes(), height.to_be_bytes()].concat()
}

fn pointer_message(x: u16, y: u16, buttons: u8) -> Vec<u8> {
    [[5, buttons], x.to_be_bytes(), y.to_be_bytes()].concat()
}
