//! A serial port as the console. It is opened once and kept open, since opening pulses DTR, which resets some boards.

use std::io;
use std::path::Path;
use std::sync::{Arc, mpsc};
use std::time::Duration;

use tokio::io::{AsyncReadExt, AsyncWriteExt};
use tokio::sync::mpsc::{Receiver, Sender, channel};
use tokio::time::timeout;
use tokio_serial::SerialStream;

use super::{Console, ConsoleLog};
use crate::device::{DeviceError, explain_opening, serial_port};
use crate::util::clock::{Timestamp, millis};
use crate::util::sync::Worker;

const RETRY_INTERVAL: Duration = millis(100);
const RESPONSE_TIMEOUT: Duration = Duration::from_secs(10);

/// Bytes to send, which may be none, and where to answer once they are out and all that had come is read.
type WriteRequest = (Vec<u8>, mpsc::SyncSender<Result<(), DeviceError>>);

pub struct SerialConsole {
    name: String,
    line_end: String,
    log: Arc<ConsoleLog>,
    // Dropped before the thread is joined, which ends it.
    requests: Sender<WriteRequest>,
    _thread: Worker,
}

impl SerialConsole {
    /// A port that is not there is an outage, as its adapter may take its power from the device.
    pub fn open(device: &Path, baud: u32, line_end: &str) -> Result<Self, DeviceError> {
        let name = format!("the serial port {}", device.display());
        let (log, (requests, inbox)) = (Arc::new(ConsoleLog::default()), channel(1));
        let port = Port { name: name.clone(), device: device.into(), baud, log: Arc::clone(&log) };
        let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build();
        let thread = runtime.and_then(|runtime| Worker::spawn("console", move |_| runtime.block_on(port.serve(inbox))));
        let _thread = thread.map_err(|error| DeviceError::unavailable(&name, error))?;
        Ok(Self { name, line_end: line_end.into(), log, requests, _thread })
    }

    fn run(&self, bytes: Vec<u8>) -> Result<(), DeviceError> {
        let (answer, answered) = mpsc::sync_channel(1);
        let outcome = self
            .requests
            .try_send((bytes, answer))
            .ok()
            .and_then(|()| answered.recv_timeout(2 * RESPONSE_TIMEOUT).ok());
        outcome.unwrap_or_else(|| Err(DeviceError::lost(&self.name, "its driver does not answer")))
    }
}

impl Console for SerialConsole {
    fn printed(&self) -> &ConsoleLog {
        &self.log
    }

    fn confirm(&self) -> Result<Timestamp, DeviceError> {
        let asked = Timestamp::now();
        self.run(Vec::new()).map(|()| asked)
    }

    fn send_line(&self, line: &str) -> Result<(), DeviceError> {
        self.run([line, &self.line_end].concat().into())
    }
}

struct Port {
    name: String,
    device: std::path::PathBuf,
    baud: u32,
    log: Arc<ConsoleLog>,
}

impl Port {
    async fn serve(self, mut inbox: Receiver<WriteRequest>) {
        let (mut stream, mut request) = (None, None::<WriteRequest>);
        loop {
            if stream.is_none() {
                stream = self.open();
            }
            if let Some((bytes, answer)) = request.take() {
                let _ = answer.send(self.send(&mut stream, &bytes).await);
            }
            let mut bytes = [0; 4096];
            let reading = async {
                match &mut stream {
                    Some(stream) => Some(AsyncReadExt::read(stream, &mut bytes).await),
                    None => {
                        tokio::time::sleep(RETRY_INTERVAL).await;
                        None
                    }
                }
            };
            tokio::select! {
                next = inbox.recv() => match next {
                    Some(next) => request = Some(next),
                    None => return,
                },
                read = reading => read.into_iter().for_each(|read| self.take(&mut stream, read.map(|count| &bytes[..count]))),
            }
        }
    }

    fn open(&self) -> Option<SerialStream> {
        let (outages, now) = (&self.log.outages, Timestamp::now());
        let failed = |error: &io::Error| {
            let cause = DeviceError::unavailable(&self.name, explain_opening(error, "dialout"));
            // Just after it is plugged in, udev has not yet given the node its group.
            outages.begin(
                now,
                cause,
                error.kind() == io::ErrorKind::NotFound || outages.current().is_some_and(|last| last.is_excusable),
            );
        };
        serial_port::open(&self.device, self.baud, |port| port).inspect(|_| outages.end(now)).inspect_err(failed).ok()
    }

    /// After a hang-up, reads give nothing for ever.
    fn take(&self, stream: &mut Option<SerialStream>, read: io::Result<&[u8]>) {
        match read {
            Ok(bytes @ [_, ..]) => self.log.push(bytes, Timestamp::now()),
            Err(error) if matches!(error.kind(), io::ErrorKind::WouldBlock | io::ErrorKind::Interrupted) => {}
            _ => {
                *stream = None;
                self.log.outages.begin(Timestamp::now(), DeviceError::lost(&self.name, "it has vanished"), true);
            }
        }
    }

    async fn send(&self, stream: &mut Option<SerialStream>, bytes: &[u8]) -> Result<(), DeviceError> {
        let mut waiting = [0; 16384];
        // A direct read, since the runtime may not have heard yet of what has come, or of a hang-up.
        if let Some(read) = stream.as_mut().map(|port| port.try_read(&mut waiting)) {
            self.take(stream, read.map(|count| &waiting[..count]));
        }
        let lost = |problem: &dyn ToString| DeviceError::lost(&self.name, problem.to_string());
        match stream {
            _ if bytes.is_empty() => Ok(()),
            Some(port) => match timeout(RESPONSE_TIMEOUT, AsyncWriteExt::write_all(port, bytes)).await {
                Ok(written) => written.map_err(|error| lost(&error)),
                Err(_) => Err(lost(&"it takes no more bytes")),
            },
            None => Err(self.log.outages.current().map_or_else(|| lost(&"it has vanished"), |outage| outage.cause)),
        }
    }
}
