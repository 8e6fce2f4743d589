//! An open connection: a thread that keeps receiving, and the calls that write to the server.

use std::io::{BufReader, ErrorKind, Write};
use std::net::Shutdown;
use std::sync::{Arc, Condvar, Mutex, PoisonError};
use std::time::Duration;

use image::RgbImage;
use vision::geometry::PanelPoint;

use super::handshake::{self, Credentials, Desktop, Product};
use super::transport::Transport;
use super::updates::{self, Framebuffer, Received};
use super::{RfbError, Wire};
use crate::config::Secret;
use crate::device::DeviceError;
use crate::util::clock::{StopFlag, Timestamp, millis};
use crate::util::host::connect_tcp;
use crate::util::sync::{Worker, lock};

/// How long the server may take over any one thing before it counts as gone.
const SERVER_TIMEOUT: Duration = Duration::from_secs(5);
/// For the handshake and the first picture together.
const OPENING_TIMEOUT: Duration = Duration::from_secs(20);
/// Some servers answer every request at once, changed or not.
const MIN_REQUEST_INTERVAL: Duration = millis(15);

pub trait FrameSink: Send + Sync {
    /// Takes the server's whole picture after each update that may have changed it.
    fn update(&self, picture: &RgbImage, at: Timestamp);
    /// `is_gone` tells a server that has stopped from one that talks nonsense.
    fn close(&self, cause: DeviceError, is_gone: bool);
}

pub struct Options {
    pub address: String,
    pub password: Option<Secret>,
    /// Unset, only servers on other machines are asked to compress.
    pub compress: Option<bool>,
    pub user: Option<String>,
    pub tls: Option<Arc<rustls::ClientConfig>>,
    /// Ends an attempt to connect.
    pub stop: StopFlag,
}

pub struct Connection {
    pub product: Product,
    shared: Arc<Shared>,
    _receiver: Worker,
}

struct Shared {
    address: String,
    sink: Arc<dyn FrameSink>,
    socket: Mutex<Transport>,
    state: Mutex<State>,
    answered: Condvar,
}

struct State {
    size: (u16, u16),
    /// When the last update that left a whole picture began to arrive.
    last_update: Timestamp,
    last_input: Timestamp,
    loss: Option<String>,
}

impl Connection {
    /// An error comes with whether the server is merely not there.
    pub fn open(options: &Options, sink: Arc<dyn FrameSink>) -> Result<Self, (DeviceError, bool)> {
        Self::connect(options, sink).map_err(|error| {
            // What the transport itself objects to, such as a certificate, would be no better a moment later.
            let is_away = matches!(&error, RfbError::Io(cause) if cause.kind() != ErrorKind::Other);
            (DeviceError::unavailable(describe(&options.address), &error), is_away)
        })
    }

    fn connect(options: &Options, sink: Arc<dyn FrameSink>) -> Result<Self, RfbError> {
        let socket = connect_tcp(&options.address, SERVER_TIMEOUT)?;
        socket.set_nodelay(true)?;
        socket.set_read_timeout(Some(SERVER_TIMEOUT))?;
        socket.set_write_timeout(Some(SERVER_TIMEOUT))?;
        let is_remote = !socket.peer_addr()?.ip().is_loopback();
        let mut socket = Transport::new(socket);
        socket.limit = Some((Timestamp::now() + OPENING_TIMEOUT, options.stop.clone()));
        let credentials =
            Credentials { user: options.user.as_deref(), password: options.password.as_ref().map(Secret::expose) };
        let encrypt = options.tls.clone().map(|tls| move |socket: &mut Transport| socket.encrypt(tls));
        let Desktop { size, format, product } = handshake::perform(&mut socket, &credentials, encrypt)?;
        let mut framebuffer = Framebuffer::new(size.0, size.1, format)?;
        socket.write_all(&updates::preferences(format, options.compress.unwrap_or(is_remote)))?;
        // TigerVNC paints the cursor into the picture until the pointer is where this client put it.
        socket.write_all(&pointer_message(size.0 - 1, size.1 - 1, 0))?;

        let mut stream = BufReader::with_capacity(1 << 16, socket.try_clone()?);
        let mut received = Received::Update;
        while !framebuffer.is_whole() {
            if received != Received::Other {
                socket.write_all(&request(false, size_of(&framebuffer)))?;
            }
            received = framebuffer.receive(stream.u8()?, &mut stream)?;
        }
        stream.get_mut().limit = None;
        sink.update(&framebuffer.picture, Timestamp::now());
        let shared = Arc::new(Shared {
            address: options.address.clone(),
            sink,
            socket: Mutex::new(socket),
            state: Mutex::new(State {
                size: size_of(&framebuffer),
                last_update: Timestamp::now(),
                last_input: Timestamp::now(),
                loss: None,
            }),
            answered: Condvar::new(),
        });
        let for_thread = Arc::clone(&shared);
        let receiver = Worker::spawn("vnc", move |stop| {
            if let Err(error) = for_thread.receive(stream, framebuffer, &stop) {
                for_thread.close_with(&error);
            }
        })?;
        Ok(Self { product, shared, _receiver: receiver })
    }

    /// Makes the server answer, and returns when that answer began to arrive.
    pub fn round_trip(&self) -> Result<Timestamp, DeviceError> {
        let (asked, size) = (Timestamp::now(), lock(&self.shared.state).size);
        // A request for one pixel must be answered; the other brings along whatever has changed.
        self.send(&[request(true, size), request(false, (1, 1))].concat())?;
        let is_pending = |state: &mut State| state.last_update < asked && state.loss.is_none();
        let waited = self.shared.answered.wait_timeout_while(lock(&self.shared.state), SERVER_TIMEOUT, is_pending);
        let answered = waited.unwrap_or_else(PoisonError::into_inner).0.last_update;
        if answered < asked {
            return Err(self.shared.close_with(&RfbError::Io(ErrorKind::TimedOut.into())));
        }
        Ok(answered)
    }

    pub fn pointer(&self, at: PanelPoint, buttons: u8) -> Result<(), DeviceError> {
        let (width, height) = lock(&self.shared.state).size;
        let (x, y) = at.scaled(width.into(), height.into());
        self.send_input(&pointer_message(x as u16, y as u16, buttons))
    }

    pub fn key(&self, keysym: u32, down: bool) -> Result<(), DeviceError> {
        self.send_input(&[[4, down.into(), 0, 0], keysym.to_be_bytes()].concat())
    }

    pub fn last_input(&self) -> Timestamp {
        lock(&self.shared.state).last_input
    }

    fn send_input(&self, message: &[u8]) -> Result<(), DeviceError> {
        lock(&self.shared.state).last_input = Timestamp::now();
        self.send(message)
    }

    fn send(&self, message: &[u8]) -> Result<(), DeviceError> {
        self.shared.write(message).map_err(|error| self.shared.close_with(&error))
    }
}

impl Drop for Connection {
    fn drop(&mut self) {
        let _ = lock(&self.shared.socket).socket.shutdown(Shutdown::Both);
    }
}

impl Shared {
    fn write(&self, message: &[u8]) -> Result<(), RfbError> {
        Ok(lock(&self.socket).write_all(message)?)
    }

    /// Ends the connection for good. The first cause is the one that is reported.
    fn close_with(&self, cause: &RfbError) -> DeviceError {
        let problem = lock(&self.state).loss.get_or_insert_with(|| cause.to_string()).clone();
        let _ = lock(&self.socket).socket.shutdown(Shutdown::Both);
        self.answered.notify_all();
        let error = DeviceError::lost(describe(&self.address), problem);
        self.sink.close(error.clone(), matches!(cause, RfbError::Io(_)));
        error
    }

    fn receive(
        &self,
        mut stream: BufReader<Transport>,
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
                if std::mem::take(&mut framebuffer.is_changed) {
                    self.sink.update(&framebuffer.picture, began);
                }
                lock(&self.state).last_update = began;
                self.answered.notify_all();
            }
            // Behind a backlog, a new request would only make the backlog permanent.
            if !wait_for_more(&mut stream, (requested + MIN_REQUEST_INTERVAL).since(Timestamp::now()))? {
                self.write(&request(framebuffer.is_whole(), size_of(&framebuffer)))?;
                requested = Timestamp::now();
            }
        }
        Ok(())
    }
}

/// Whether another update arrives within `duration`.
fn wait_for_more(stream: &mut BufReader<Transport>, duration: Duration) -> Result<bool, RfbError> {
    use std::io::BufRead;
    stream.get_ref().socket.set_read_timeout(Some(duration.max(millis(1))))?;
    let has_update = stream.fill_buf().is_ok_and(|bytes| bytes.first() == Some(&0));
    stream.get_ref().socket.set_read_timeout(Some(SERVER_TIMEOUT))?;
    Ok(has_update)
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
