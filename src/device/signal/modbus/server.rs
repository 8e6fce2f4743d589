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
use super::{DEFAULT_UNIT_ID, open_port};
use crate::config::{ModbusConfig, ModbusTransport};
use crate::device::signal::tags::{Disconnect, Shared};
use crate::step::BusFault;
use crate::util::sync::lock;

const MAX_CLIENTS: usize = 32;
/// A panel that loses its power closes no connection, and must not use up the places.
const KEEP_ALIVE: Duration = Duration::from_secs(5);
const BROADCAST: u8 = 0;

struct Responder {
    shared: Arc<Shared>,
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
            // On a serial line, the request is another server's.
            return ready(if self.is_tcp { Err(ExceptionCode::GatewayTargetDevice) } else { Ok(None) });
        }
        let (memory, state) = (&mut *lock(&self.memory), &mut *self.shared.lock());
        memory.catch_up(state);
        let answer = match state.fault {
            None => memory.answer(state, request).map(Some),
            Some((BusFault::Exception, code)) => Err(ExceptionCode::new(code)),
            Some(_) => Ok(None),
        };
        state.log.add_request();
        ready(if is_broadcast { Ok(None) } else { answer })
    }
}

impl Drop for Responder {
    fn drop(&mut self) {
        self.shared.lock().clients -= usize::from(self.is_tcp);
    }
}

pub async fn serve(
    shared: &Arc<Shared>,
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
        ModbusTransport::Rtu { device, baud, parity, has_two_stop_bits } => {
            let port = open_port(device, *baud, *parity, *has_two_stop_bits)?;
            shared.note_connected();
            rtu::Server::new(port).serve_forever(responder(config.unit_id.or(Some(DEFAULT_UNIT_ID)), false)).await?;
        }
    }
    Err(Disconnect("it was closed".into()))
}

fn prepare(stream: &TcpStream) -> std::io::Result<()> {
    sockopt::set_socket_keepalive(stream, true)?;
    sockopt::set_tcp_keepidle(stream, KEEP_ALIVE)?;
    sockopt::set_tcp_keepintvl(stream, KEEP_ALIVE)?;
    stream.set_nodelay(true)
}
