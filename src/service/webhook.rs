//! Telling another system of a failure, and of the recovery from it.

use std::error::Error;
use std::sync::OnceLock;
use std::sync::mpsc::{SyncSender, sync_channel};
use std::time::Duration;

use serde_json::{Value, json};

use super::journal;
use super::record::{RunRecord, State};
use crate::config::{BenchConfig, Secret};
use crate::device::root_cause;
use crate::step::Verdict;
use crate::util::http;

const MAX_WAITING: usize = 64;
/// The pauses between attempts, in seconds.
const RETRY_DELAYS: [u64; 6] = [1, 2, 5, 15, 60, 240];

/// Its thread is not waited for at the end: a receiver that is down must not hold up a restart.
#[derive(Default)]
pub struct Webhook(OnceLock<SyncSender<(Secret, Value)>>);

impl Webhook {
    /// `before` is the verdict of the last run from the same source.
    pub fn notify(&self, config: &BenchConfig, run: &RunRecord, before: Option<&str>) {
        let Some(url) = config.service.webhook.as_ref().filter(|_| run.state != State::Cancelled) else { return };
        let event = match run.verdict {
            Some(Verdict::Failed) => "failed",
            Some(Verdict::Passed) if matches!(before, Some("failed" | "error")) => "recovered",
            Some(Verdict::Passed | Verdict::Skipped) => return,
            _ => "error",
        };
        let text = format!("{}: {} {event}: {}", config.name, run.source, run.message.as_deref().unwrap_or_default());
        let body = json!({ "event": event, "bench": config.name, "run": run, "text": text });
        let outbox = self.0.get_or_init(|| {
            let (outbox, inbox) = sync_channel::<(Secret, Value)>(MAX_WAITING);
            // If it cannot start, the inbox is gone and each message is reported as lost.
            let _ = std::thread::Builder::new()
                .name("webhook".into())
                .spawn(move || inbox.iter().for_each(|(url, body)| deliver(url.expose(), &body)));
            outbox
        });
        let queued = config
            .secrets
            .fill(url)
            .map_err(|error| error.to_string())
            .and_then(|url| outbox.try_send((url, body)).map_err(|_| "too many are waiting".into()));
        queued.unwrap_or_else(|why| journal::webhook_failed(&run.id, &why));
    }
}

fn deliver(url: &str, body: &Value) {
    let mut pauses = RETRY_DELAYS.iter();
    while let Err(error) = post(url, body) {
        match pauses.next() {
            Some(seconds) => std::thread::sleep(Duration::from_secs(*seconds)),
            None => {
                return journal::webhook_failed(body["run"]["id"].as_str().unwrap_or_default(), &root_cause(&*error));
            }
        }
    }
}

fn post(url: &str, body: &Value) -> Result<(), Box<dyn Error>> {
    let client = http::client().timeout(Duration::from_secs(15)).redirect(reqwest::redirect::Policy::none()).build()?;
    // The address itself may be the secret.
    match http::runtime()?
        .block_on(async { client.post(url).json(body).send().await })
        .map_err(reqwest::Error::without_url)?
        .status()
    {
        status if status.is_success() => Ok(()),
        status => Err(format!("it answered {status}").into()),
    }
}
