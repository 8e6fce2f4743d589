//! A run on a service: sending the plans, following them, and fetching the reports.

use std::io::Write;
use std::path::Path;
use std::time::Duration;

use reqwest::{Method, StatusCode};

use super::{Exit, warn};
use crate::report::{self, Progress, Summary};
use crate::service::client::{Client, ClientError};
use crate::service::{RunRequest, State, bundle};
use crate::util::clock::{StopFlag, Timestamp, millis};
use crate::util::files::{self, FileError};

/// The service sends a sign of life every 15 seconds.
const MAX_SILENCE: Duration = Duration::from_secs(60);
/// How long a broken connection is tried again. A service that restarts is back sooner.
const MAX_RECONNECT_TIME: Duration = Duration::from_secs(120);

impl From<ClientError> for Exit {
    fn from(error: ClientError) -> Self {
        match error {
            ClientError::Refused(StatusCode::BAD_REQUEST | StatusCode::UNAUTHORIZED | StatusCode::FORBIDDEN, _) => {
                Self::usage(error)
            }
            _ => Self::error(error),
        }
    }
}

struct Follower<'a> {
    client: &'a Client,
    path: String,
    stop: &'a StopFlag,
    progress: Progress,
    last_event: String,
    is_cancelled: bool,
}

/// `out` gives the folder for a run of that id, and whether the files must be copied there.
pub fn run(
    address: &str,
    mut request: RunRequest,
    progress: Progress,
    stop: &StopFlag,
    out: impl FnOnce(&str) -> (std::path::PathBuf, bool),
) -> Result<(Summary, std::path::PathBuf), Exit> {
    let packed = bundle::pack(&mut request).map_err(Exit::usage)?;
    let mut body = serde_json::to_value(&request).map_err(Exit::usage)?;
    body["files"] = serde_json::to_value(packed).map_err(Exit::usage)?;
    let client = Client::new(address)?;
    crate::util::http::runtime().map_err(Exit::error)?.block_on(async {
        let queued = client.call(Method::POST, "/api/runs", Some(&body)).await?;
        let id = queued["id"]
            .as_str()
            .filter(|id| bundle::is_inside(Path::new(id)))
            .ok_or_else(|| Exit::error("the service gave no run id"))?;
        warn(format!("note: the service at {address} has queued this as the run {id}"));
        let ((folder, is_copy), path) = (out(id), format!("/api/runs/{id}"));
        if is_copy {
            report::remove_old(&folder).map_err(Exit::error)?;
        }
        Follower { client: &client, path: path.clone(), stop, progress, last_event: "0".into(), is_cancelled: false }
            .follow()
            .await?;

        let mut run = client.call(Method::GET, &path, None).await?;
        let names: Vec<String> = serde_json::from_value(run["files"].take()).unwrap_or_default();
        for name in names.iter().filter(|name| is_copy && bundle::is_inside(Path::new(name))) {
            download(&client, &format!("{path}/files/{name}"), &folder.join(name)).await?;
        }
        let (state, why) =
            (serde_json::from_value(run["state"].take()).ok(), run["message"].as_str().unwrap_or_default());
        match state {
            Some(State::Rejected) => Err(Exit::usage(why)),
            Some(State::Interrupted) => Err(Exit::error(format!("{why}; what it left is in {}", folder.display()))),
            _ if run["duration_ms"].is_null() => Err(Exit::error(why)),
            _ => Ok((Summary::read(&folder).map_err(Exit::error)?, folder)),
        }
    })
}

async fn download(client: &Client, path: &str, to: &Path) -> Result<(), Exit> {
    let mut response = client.send(client.request(Method::GET, path).timeout(Duration::from_secs(3600))).await?;
    // Through a file, since a trace can be larger than memory.
    let stored = |cause| Exit::error(FileError::writing(to)(cause));
    let mut draft = tempfile::tempfile().map_err(stored)?;
    while let Some(chunk) = response.chunk().await.map_err(|error| client.lost(error))? {
        draft.write_all(&chunk).map_err(stored)?;
    }
    files::write_with(to, |out| {
        std::io::Seek::rewind(&mut draft).and_then(|()| std::io::copy(&mut draft, out)).map(drop)
    })
    .map_err(Exit::error)
}

impl Follower<'_> {
    async fn follow(&mut self) -> Result<(), ClientError> {
        let mut last_contact = Timestamp::now();
        loop {
            match self.listen(&mut last_contact).await {
                Err(ClientError::Unreachable(..))
                    if last_contact.elapsed() < MAX_RECONNECT_TIME && !self.stop.is_raised() =>
                {
                    tokio::time::sleep(millis(1000)).await
                }
                outcome => return outcome,
            }
        }
    }

    /// Until the run's end. Ctrl-C cancels the run, which then ends with its teardown and a report.
    async fn listen(&mut self, last_contact: &mut Timestamp) -> Result<(), ClientError> {
        let broken = |why: &str| ClientError::Unreachable("the bench".into(), why.into());
        let request = self
            .client
            .request(Method::GET, &format!("{}/events", self.path))
            .header("last-event-id", &self.last_event);
        let mut response = tokio::time::timeout(MAX_SILENCE, self.client.send(request))
            .await
            .map_err(|_| broken("it does not answer"))??;
        let (mut pending, mut last) = (Vec::new(), Timestamp::now());
        while last.elapsed() < MAX_SILENCE {
            if self.stop.is_raised() && !std::mem::replace(&mut self.is_cancelled, true) {
                // It may have ended meanwhile.
                let _ = self.client.call(Method::DELETE, &self.path, None).await;
            }
            let Ok(chunk) = tokio::time::timeout(millis(200), response.chunk()).await else { continue };
            pending.extend(
                chunk.map_err(|error| self.client.lost(error))?.ok_or_else(|| broken("it closed the connection"))?,
            );
            (last, *last_contact) = (Timestamp::now(), Timestamp::now());
            while let Some(end) = pending.array_windows().position(|pair| pair == b"\n\n") {
                let event = String::from_utf8_lossy(&pending.drain(..end + 2).collect::<Vec<_>>()).into_owned();
                let field = |name: &str| event.lines().find_map(|line| line.strip_prefix(name)).map(str::trim);
                if field("event:") == Some("end") {
                    return Ok(());
                }
                field("id:").inspect(|id| self.last_event = (*id).into());
                field("data:")
                    .and_then(|data| serde_json::from_str(data).ok())
                    .inspect(|record| self.progress.show(record));
            }
        }
        Err(broken("it has gone silent"))
    }
}
