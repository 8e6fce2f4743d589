//! One connection to the broker: what comes in on the tags' topics, and what the bench publishes.

use std::cell::RefCell;
use std::collections::{BTreeMap, HashMap, VecDeque};
use std::convert::Infallible;
use std::pin::pin;
use std::time::Duration;

use futures_util::FutureExt;
use rumqttc::{
    AsyncClient, ConnectReturnCode, ConnectionError, Event, EventLoop, MqttOptions, Packet, Publish, PublishOptions,
    QoS, SubscribeFilterInput, SubscribeReasonCode,
};

use super::payload::{self, Payload};
use crate::config::MqttConfig;
use crate::device::root_cause;
use crate::device::signal::tags::{Disconnect, SharedBus, Write};
use crate::util::clock::Timestamp;

const MAX_ECHOES: usize = 4096;
const MAX_REQUESTS: usize = 64;
/// In a burst, messages gather for this long and are read together, which is cheaper than waking for each.
const GATHERING_TIME: Duration = Duration::from_micros(500);
/// The library's pings are too rare to end a check on. Leaving a topic that was never joined is answered as well.
const UNUSED_TOPIC: &str = "benchpilot/ping";

struct BrokerConnection<'a> {
    shared: &'a SharedBus,
    config: &'a MqttConfig,
    client: AsyncClient,
    tags_by_topic: HashMap<&'a str, Vec<usize>>,
    /// What the bench has published, and the broker has still to send back.
    echoes: RefCell<VecDeque<(&'a str, Vec<u8>)>>,
}

pub async fn run(shared: &SharedBus, config: &MqttConfig, options: MqttOptions) -> Result<Infallible, Disconnect> {
    let (client, mut events) = AsyncClient::builder(options).capacity(MAX_REQUESTS).try_build()?;
    events.network_options.set_tcp_nodelay(true);
    shared.lock().log.void_values();
    let mut tags_by_topic = HashMap::<_, Vec<_>>::new();
    config.places.iter().enumerate().for_each(|(tag, place)| tags_by_topic.entry(&*place.topic).or_default().push(tag));
    let connection = BrokerConnection { shared, config, client, tags_by_topic, echoes: RefCell::default() };
    tokio::select! {
        biased;
        ended = connection.receive(&mut events) => ended,
        ended = connection.send() => ended,
    }
}

fn explain(error: ConnectionError) -> Disconnect {
    use ConnectReturnCode::{BadUserNamePassword, NotAuthorized};
    Disconnect(match error {
        ConnectionError::ConnectionRefused(BadUserNamePassword | NotAuthorized) => {
            "it refuses the login; check `user` and `password`".into()
        }
        other => root_cause(&other),
    })
}

impl<'a> BrokerConnection<'a> {
    async fn receive(&self, events: &mut EventLoop) -> Result<Infallible, Disconnect> {
        let (mut last_message, mut is_burst) = (Timestamp::default(), false);
        loop {
            let mut next = pin!(events.poll());
            let event = match next.as_mut().now_or_never() {
                Some(event) => event,
                None if std::mem::take(&mut is_burst) => {
                    // The thread is this bus's own. Tokio's sleep would let each packet wake it.
                    std::thread::sleep(GATHERING_TIME);
                    next.await
                }
                None => next.await,
            };
            if let Event::Incoming(Packet::Publish(message)) = event.map_err(explain)? {
                self.record(&message);
                let now = Timestamp::now();
                is_burst = now.since(std::mem::replace(&mut last_message, now)) < GATHERING_TIME;
            }
        }
    }

    fn record(&self, message: &Publish) {
        let topic = String::from_utf8_lossy(&message.topic);
        let mut echoes = self.echoes.borrow_mut();
        let echo =
            echoes.iter().position(|(own, payload)| !message.retain && *own == topic && *payload == message.payload);
        if echo.and_then(|echo| echoes.remove(echo)).is_some() {
            return;
        }
        let payload = Payload::parse(&message.payload);
        for &tag in self.tags_by_topic.get(&*topic).into_iter().flatten() {
            let pointer = self.config.places[tag].json.as_deref();
            match payload::decode(&self.shared.config.tags[tag], pointer, &payload) {
                Some(value) if message.retain => self.shared.lock().log.assume(tag, value),
                Some(value) => self.shared.lock().log.receive(tag, value),
                None => {}
            }
        }
    }

    async fn send(&self) -> Result<Infallible, Disconnect> {
        let mut topics = Vec::from_iter(self.tags_by_topic.keys().copied());
        topics.sort_unstable();
        for topics in topics.chunks(MAX_REQUESTS) {
            let filters = topics.iter().map(|topic| SubscribeFilterInput::new(*topic, QoS::AtLeastOnce));
            let notice = self.client.subscribe_many_tracked(filters).await?;
            let granted = self.shared.in_time(notice.wait_async()).await??.return_codes;
            if let Some((topic, _)) = topics.iter().zip(granted).find(|(_, code)| *code == SubscribeReasonCode::Failure)
            {
                return Err(Disconnect(format!("it does not let this user subscribe to {topic}")));
            }
        }
        loop {
            self.publish_queued().await?;
            let (asked, notice) = (Timestamp::now(), self.client.unsubscribe_tracked(UNUSED_TOPIC).await?);
            self.shared.in_time(notice.wait_async()).await??;
            self.shared.lock().log.note_heard(asked);
            self.shared.note_connected();
            self.shared.wake.notified().await;
        }
    }

    /// The tags of one JSON topic go out together.
    async fn publish_queued(&self) -> Result<(), Disconnect> {
        let mut messages = BTreeMap::<_, Vec<Write>>::new();
        for write in self.shared.lock().outbox.queued() {
            let place = &self.config.places[write.tag];
            let plain_tag = place.json.is_none().then_some(write.tag);
            messages.entry((place.published_topic(), plain_tag)).or_default().push(write);
        }
        for ((topic, plain_tag), writes) in messages {
            let payload = match plain_tag {
                Some(tag) => payload::plain(&self.shared.config.tags[tag], writes[0].raw),
                None => self.document(topic),
            };
            self.expect_echo(topic, &payload);
            let (sent, options) = (Timestamp::now(), PublishOptions::at_least_once().retain(self.config.retain));
            let notice = self.client.publish_tracked(topic, payload, options).await?;
            self.shared.in_time(notice.wait_async()).await??;
            writes.into_iter().for_each(|write| self.shared.lock().outbox.settle(write, Ok(sent)));
        }
        Ok(())
    }

    /// It has what this test has set, and the defaults of the topic's other tags.
    fn document(&self, topic: &str) -> Vec<u8> {
        let (state, places) = (self.shared.lock(), self.config.places.iter().enumerate());
        payload::document(places.filter(|(_, place)| place.published_topic() == topic).filter_map(|(index, place)| {
            let tag = &self.shared.config.tags[index];
            Some((tag, place.json.as_deref()?, state.set_by_test(index).or(tag.default)?))
        }))
    }

    fn expect_echo(&self, topic: &'a str, payload: &[u8]) {
        let mut echoes = self.echoes.borrow_mut();
        if echoes.len() == MAX_ECHOES {
            echoes.pop_front();
        }
        echoes.extend(self.tags_by_topic.contains_key(topic).then(|| (topic, payload.to_vec())));
    }
}
