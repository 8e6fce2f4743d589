//! The server's connections, and its faults.

use std::convert::Infallible;
use std::future::{Ready, ready};
use std::sync::{Arc, Mutex};
use std::time::Duration;

use rustix::net::sockopt;
use tokio::net::{TcpListener, TcpStream};
use tokio_modbus::server::{Service, rtu, tcp};
use tokio_modbus::{ExceptionCode, Response, SlaveRequest};

use super::memory::Memory;
use super::{DEFAULT_UNIT_ID, describe, open_port};
use crate::config::{ModbusConfig, ModbusTransport};
use crate::device::signal::tags::{Disconnect, SharedBus};
use crate::step::BusFault;
use crate::util::clock::Timestamp;
use crate::util::sync::lock;

const MAX_CLIENTS: usize = 32;
/// A panel that loses its power closes no connection, and must not use up the places.
const KEEP_ALIVE: Duration = Duration::from_secs(5);
const BROADCAST: u8 = 0;

struct Responder {
    shared: Arc<SharedBus>,
    memory: Arc<Mutex<Memory>>,
    /// `None` answers to any.
    unit_id: Option<u8>,
    is_tcp: bool,
}

impl Service for Responder {
    type Request = SlaveRequest<'static>;
    type Response = Option<Response>;
    type Exception = ExceptionCode;
    type Future = Ready<Result<Option<Response>, ExceptionCode>>;

    fn call(&self, SlaveRequest { slave, request }: SlaveRequest<'static>) -> Self::Future {
        let is_broadcast = !self.is_tcp && slave == BROADCAST;
        if !is_broadcast && self.unit_id.is_some_and(|own| own != slave) {
            self.shared.lock().bad_request = Some(format!("a client asks for the unit id {slave}; check `unit_id`"));
            // On a serial line, the request may be another server's.
            return ready(if self.is_tcp { Err(ExceptionCode::GatewayTargetDevice) } else { Ok(None) });
        }
        let (memory, state) = (&mut *lock(&self.memory), &mut *self.shared.lock());
        memory.catch_up(state);
        let answer = match state.fault {
            None => memory.answer(state, request).map(Some),
            Some((BusFault::Exception, code)) => Err(ExceptionCode::new(code)),
            Some(_) => Ok(None),
        };
        match answer {
            Err(exception) if state.fault.is_none() => {
                state.bad_request = Some(format!("a client's request was answered with {}", describe(exception)));
            }
            _ => {
                state.bad_request = None;
                state.log.add_request();
            }
        }
        ready(if is_broadcast { Ok(None) } else { answer })
    }
}

impl Drop for Responder {
    fn drop(&mut self) {
        self.shared.lock().clients -= usize::from(self.is_tcp);
    }
}

pub async fn serve(
    shared: &Arc<SharedBus>,
    config: &ModbusConfig,
    memory: &Arc<Mutex<Memory>>,
) -> Result<Infallible, Disconnect> {
    let responder = |unit_id, is_tcp| {
        shared.lock().clients += usize::from(is_tcp);
        Responder { shared: Arc::clone(shared), memory: Arc::clone(memory), unit_id, is_tcp }
    };
    match &config.transport {
        ModbusTransport::Tcp(address) => {
            let listener = TcpListener::bind(address).await.map_err(Disconnect::listening)?;
            shared.note_connected();
            let accept = |stream: TcpStream, _| {
                let is_admitted = shared.lock().clients < MAX_CLIENTS && prepare(&stream).is_ok();
                ready(Ok(is_admitted.then(|| (responder(config.unit_id, true), stream))))
            };
            // A client that sends nonsense loses its connection, and may make a new one.
            tcp::Server::new(listener).serve(&accept, drop).await?;
        }
        ModbusTransport::Rtu(line) => loop {
            let server = rtu::Server::new(open_port(line)?);
            shared.note_connected();
            // After noise, the library may wait for the rest of a frame that never was one.
            tokio::select! {
                ended = server.serve_forever(responder(config.unit_id.or(Some(DEFAULT_UNIT_ID)), false)) => break ended?,
                () = silence(shared) => {}
            }
        },
    }
    Err(Disconnect("it was closed".into()))
}

/// Ends once no request has come for half of the bus's timeout.
async fn silence(shared: &SharedBus) {
    let (began, pause) = (Timestamp::now(), shared.config.timeout / 2);
    loop {
        let quiet_for = shared.lock().log.heard().map_or(began, |heard| heard.max(began)).elapsed();
        let Some(left) = pause.checked_sub(quiet_for) else { return };
        tokio::time::sleep(left).await;
    }
}

fn prepare(stream: &TcpStream) -> std::io::Result<()> {
    sockopt::set_socket_keepalive(stream, true)?;
    sockopt::set_tcp_keepidle(stream, KEEP_ALIVE)?;
    sockopt::set_tcp_keepintvl(stream, KEEP_ALIVE)?;
    stream.set_nodelay(true)
}
