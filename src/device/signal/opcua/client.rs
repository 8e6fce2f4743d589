//! The client: one session with one subscription. Each answer to a publish request counts as a poll of all tags.

use std::cell::Cell;
use std::convert::Infallible;
use std::pin::pin;
use std::sync::{Arc, Mutex};
use std::time::Duration;

use futures_util::{Stream, StreamExt};
use opcua::client::{
    Client, ClientBuilder, DataChangeCallback, IdentityToken, Session, SessionActivity, SessionPollResult,
    SubscriptionActivity,
};
use opcua::types::{
    AttributeId, DataValue, MonitoredItemCreateRequest, MonitoringMode, MonitoringParameters, StatusCode,
    TimestampsToReturn, VariantScalarTypeId, WriteValue,
};
use tokio::sync::Notify;

use super::{APPLICATION_NAME, APPLICATION_URI, Endpoint, MAX_ARRAY_LENGTH, MAX_CHUNKS, MAX_MESSAGE_BYTES, variant};
use crate::device::signal::tags::{Disconnect, SharedBus, Value};
use crate::util::clock::Timestamp;
use crate::util::sync::lock;

/// A PLC has few sessions, and holds that of a run that has ended for this long.
const SESSION_TIMEOUT_MS: u32 = 10_000;
const KEEP_ALIVE_INTERVAL: Duration = Duration::from_secs(1);
/// Small servers take no more in one request.
const MAX_ITEMS_PER_REQUEST: usize = 100;
const QUEUE_SIZE: u32 = 16;
/// In publishing intervals.
const SUBSCRIPTION_LIFETIME: u32 = 1000;

/// What the subscription has brought since the last poll, and each node's type.
struct Inbox {
    values: Vec<(usize, Value)>,
    types: Vec<Option<VariantScalarTypeId>>,
}

#[derive(Clone, Copy)]
struct Intervals {
    sampling: Duration,
    publishing: Duration,
}

struct OpcUaClient<'a> {
    shared: &'a Arc<SharedBus>,
    endpoint: &'a Endpoint,
    session: Arc<Session>,
    inbox: Arc<Mutex<Inbox>>,
    /// As the server has revised them, once every node is subscribed to.
    intervals: Cell<Option<Intervals>>,
    polled: Notify,
}

pub async fn subscribe(shared: &Arc<SharedBus>, endpoint: &Endpoint) -> Result<Infallible, Disconnect> {
    let client = ClientBuilder::new()
        .application_name(APPLICATION_NAME)
        .application_uri(APPLICATION_URI)
        .pki_dir(&endpoint.certificates.folder)
        .certificate_path(&endpoint.certificates.own)
        .private_key_path(&endpoint.certificates.key)
        // The certificate is pinned, and an offline box may know neither its name nor the date.
        .verify_server_certs(false)
        .ignore_clock_skew(true)
        .max_array_length(MAX_ARRAY_LENGTH)
        .max_message_size(MAX_MESSAGE_BYTES)
        .max_chunk_count(MAX_CHUNKS)
        .session_retry_limit(0)
        .session_timeout(SESSION_TIMEOUT_MS)
        .keep_alive_interval(KEEP_ALIVE_INTERVAL)
        .request_timeout(shared.config.timeout)
        .min_publish_interval(endpoint.config.poll)
        .client();
    let mut client = client.map_err(|problems| Disconnect(problems.join("; ")))?;
    let offered = shared.in_time(client.get_server_endpoints_from_url(&*endpoint.url)).await?;
    let offered = offered.map_err(|error| Disconnect(format!("no server answers there ({})", error.status())))?;
    let Some(chosen) = Client::find_matching_endpoint(&offered, &endpoint.url, endpoint.policy, endpoint.mode) else {
        let described = offered.iter().map(|offer| {
            let policy = offer.security_policy_uri.as_ref().rsplit('#').next().unwrap_or_default();
            format!("{} with {:?} and {policy}", offer.endpoint_url, offer.security_mode)
        });
        let offers = described.collect::<Vec<_>>().join(", ");
        return Err(Disconnect(format!("it has no endpoint with this `url`, `security` and `policy`, only {offers}")));
    };
    let identity =
        endpoint.login.as_ref().map(|(user, password)| IdentityToken::new_user_name(user, password.expose()));
    let (session, events) =
        client.connect_to_endpoint_directly(chosen, identity.unwrap_or(IdentityToken::Anonymous))?;
    let inbox = Arc::new(Mutex::new(Inbox { values: Vec::new(), types: vec![None; endpoint.nodes.len()] }));
    let connection =
        OpcUaClient { shared, endpoint, session, inbox, intervals: Cell::new(None), polled: Notify::new() };
    tokio::select! {
        biased;
        status = connection.receive(events.enter()) => Err(Disconnect(explain(status, endpoint))),
        ended = connection.send() => ended,
    }
}

fn explain(status: StatusCode, endpoint: &Endpoint) -> String {
    let advice = match status {
        StatusCode::BadUserAccessDenied
        | StatusCode::BadIdentityTokenRejected
        | StatusCode::BadIdentityTokenInvalid => Some("check `user` and `password`".into()),
        StatusCode::BadSecurityChecksFailed | StatusCode::BadCertificateUntrusted => {
            Some(format!("have the server trust {}", endpoint.certificates.own.display()))
        }
        _ => None,
    };
    let advice = endpoint.certificates.advice().or(advice).map(|advice| format!("; {advice}"));
    format!("the session ended with {status}{}", advice.unwrap_or_default())
}

impl OpcUaClient<'_> {
    /// Returns why the session has ended.
    async fn receive(&self, events: impl Stream<Item = Result<SessionPollResult, StatusCode>>) -> StatusCode {
        let mut events = pin!(events);
        loop {
            match events.next().await.unwrap_or(Err(StatusCode::BadConnectionClosed)) {
                Ok(SessionPollResult::Subscription(SubscriptionActivity::Publish)) => self.record_poll(),
                Err(status)
                | Ok(
                    SessionPollResult::ConnectionLost(status)
                    | SessionPollResult::ReconnectFailed(status)
                    | SessionPollResult::SessionActivity(SessionActivity::KeepAliveFailed(status))
                    | SessionPollResult::Subscription(SubscriptionActivity::FatalFailure(status)),
                ) => return if status.is_good() { StatusCode::BadConnectionClosed } else { status },
                Ok(_) => {}
            }
        }
    }

    fn record_poll(&self) {
        let Some(Intervals { sampling, publishing }) = self.intervals.get() else { return };
        let values = std::mem::take(&mut lock(&self.inbox).values);
        // A change that this answer lacks may have waited for both intervals.
        self.shared.lock().log.add_poll(Timestamp::now() - sampling - publishing, Some(sampling), values);
        self.polled.notify_one();
    }

    async fn send(&self) -> Result<Infallible, Disconnect> {
        self.shared.in_time(self.session.wait_for_connection()).await?;
        let intervals = self.monitor_all().await?;
        self.intervals.set(Some(intervals));
        let patience = self.shared.config.timeout + 2 * intervals.publishing;
        let watchdog = async {
            while tokio::time::timeout(patience, self.polled.notified()).await.is_ok() {
                self.shared.note_connected();
            }
        };
        tokio::select! {
            () = watchdog => Err(Disconnect("its subscription has gone silent".into())),
            ended = self.keep_writing() => ended,
        }
    }

    async fn monitor_all(&self) -> Result<Intervals, Disconnect> {
        let (shared, inbox, poll) = (Arc::clone(self.shared), Arc::clone(&self.inbox), self.endpoint.config.poll);
        let on_change = DataChangeCallback::new(move |value, item| {
            let (index, inbox) = (item.client_handle() as usize - 1, &mut *lock(&inbox));
            if value.status().overflow() {
                shared.lock().log.note_loss(index);
            }
            inbox.types[index] = value.value.as_ref().and_then(|value| value.scalar_type_id()).or(inbox.types[index]);
            inbox.values.push((index, variant::decode(&shared.config.tags[index], &value)));
        });
        // With a keep-alive count of 1 it answers in each interval, also when nothing has changed.
        let id = self.session.create_subscription(poll, SUBSCRIPTION_LIFETIME, 1, 0, 0, true, on_change).await?;
        let requests = self.endpoint.nodes.iter().zip(1..).map(|(node, client_handle)| MonitoredItemCreateRequest {
            item_to_monitor: node.clone().into(),
            monitoring_mode: MonitoringMode::Reporting,
            requested_parameters: MonitoringParameters {
                client_handle,
                sampling_interval: poll.as_secs_f64() * 1e3,
                queue_size: QUEUE_SIZE,
                discard_oldest: true,
                ..Default::default()
            },
        });
        let publishing = self.session.subscription_state().lock().get(id).map(|open| open.publishing_interval());
        let (mut sampling, publishing) = (Duration::ZERO, publishing.unwrap_or(poll));
        for requests in requests.collect::<Vec<_>>().chunks(MAX_ITEMS_PER_REQUEST) {
            for item in self.session.create_monitored_items(id, TimestampsToReturn::Neither, requests.into()).await? {
                let (index, status) = (item.requested_parameters.client_handle as usize - 1, item.result.status_code);
                let revised = Duration::try_from_secs_f64(item.result.revised_sampling_interval / 1e3);
                sampling = sampling.max(revised.unwrap_or(poll));
                // With no queue, each answer has only the last value, and nothing says that others were lost.
                if status.is_good() && item.result.revised_queue_size <= 1 {
                    sampling = sampling.max(publishing);
                }
                if !status.is_good() {
                    lock(&self.inbox).values.push((index, Err(format!("its status is {status}").into())));
                }
            }
        }
        Ok(Intervals { sampling, publishing })
    }

    async fn keep_writing(&self) -> Result<Infallible, Disconnect> {
        loop {
            let queued = self.shared.lock().outbox.queued();
            for write in queued {
                let outcome = self.write(write.tag, write.raw).await?;
                self.shared.lock().outbox.settle(write, outcome);
            }
            self.shared.wake.notified().await;
        }
    }

    /// Returns when the request went out, or why the value was not taken.
    async fn write(&self, index: usize, raw: i128) -> Result<Result<Timestamp, String>, Disconnect> {
        let (tag, node) = (&self.shared.config.tags[index], &self.endpoint.nodes[index]);
        let mut kind = lock(&self.inbox).types[index];
        if kind.is_none() {
            let present = self.session.read(&[node.clone().into()], TimestampsToReturn::Neither, 0.0).await?;
            kind = present.first().and_then(|present| present.value.as_ref()?.scalar_type_id());
        }
        let kind = kind.unwrap_or(variant::type_of(tag));
        let Some(value) = variant::encode(tag, raw, kind) else {
            return Ok(Err(format!("its node is of the type {kind}, which cannot hold {}", tag.signal.describe(raw))));
        };
        // Many servers refuse a write that has a status or a time.
        let value = DataValue { value: Some(value), ..Default::default() };
        let request =
            WriteValue { node_id: node.clone(), attribute_id: AttributeId::Value as u32, value, ..Default::default() };
        let sent = Timestamp::now();
        let status = self.session.write(&[request]).await?.first().copied().unwrap_or(StatusCode::BadUnknownResponse);
        Ok(if status.is_good() { Ok(sent) } else { Err(format!("the device answers with {status}")) })
    }
}
