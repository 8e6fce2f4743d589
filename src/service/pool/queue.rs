//! The queue of a pool: one stream, and one consumer that all its benches share.

use std::collections::HashMap;
use std::sync::Arc;
use std::time::Duration;

use async_nats::jetstream::consumer::{AckPolicy, PullConsumer, pull};
use async_nats::jetstream::message::PublishMessage;
use async_nats::jetstream::stream::{self, DiscardPolicy, RetentionPolicy, Stream};
use async_nats::jetstream::{AckKind, Message};
use futures_util::{StreamExt, TryStreamExt};

use super::PoolError;
use super::connection::Connection;
use super::records::{JobId, decode, encode};
use crate::service::state::is_run_id;

const CONSUMER: &str = "benches";
/// A job that nobody keeps is offered again after this. Its holder's presence then says whether it may be taken.
const OFFER_AGAIN_AFTER: Duration = Duration::from_secs(5);
const MAX_QUEUED_JOBS: i64 = 1_000_000;
const MAX_IDLE_BENCHES: i64 = 8192;
const PUBLISH_BATCH: usize = 500;

pub(super) struct Queue {
    connection: Arc<Connection>,
    /// Each run's jobs have a subject below it.
    subject: String,
    stream: Stream,
    consumer: PullConsumer,
}

/// A job that the queue has offered to this bench.
#[derive(Clone)]
pub(super) struct Offer {
    pub job: JobId,
    message: Message,
    connection: Arc<Connection>,
}

impl Queue {
    pub fn open(connection: &Arc<Connection>, pool: &str, max_age: Duration) -> Result<Self, PoolError> {
        let subject = format!("benchpilot.{pool}.jobs");
        let config = stream::Config {
            name: format!("benchpilot_{pool}_queue"),
            subjects: vec![format!("{subject}.*")],
            retention: RetentionPolicy::WorkQueue,
            // Otherwise a full queue would drop its oldest jobs in silence.
            discard: DiscardPolicy::New,
            max_messages: MAX_QUEUED_JOBS,
            max_age,
            ..stream::Config::default()
        };
        let stream = connection.call("make the pool's queue", connection.jetstream.get_or_create_stream(config))?;
        let config = pull::Config {
            durable_name: Some(CONSUMER.into()),
            ack_policy: AckPolicy::Explicit,
            ack_wait: OFFER_AGAIN_AFTER,
            // Attempts are counted in the job's state. A job past the server's own limit would stay, with no verdict.
            max_deliver: -1,
            max_ack_pending: -1,
            max_waiting: MAX_IDLE_BENCHES,
            ..pull::Config::default()
        };
        let consumer = connection.call("make the pool's queue", stream.get_or_create_consumer(CONSUMER, config))?;
        Ok(Self { connection: Arc::clone(connection), subject, stream, consumer })
    }

    /// A job that was added in the same `round` during the last two minutes is not added again.
    pub fn add(&self, run: &str, indices: &[usize], round: &str) -> Result<(), PoolError> {
        indices.chunks(PUBLISH_BATCH).try_for_each(|batch| {
            self.connection.call("queue the tests", async {
                let mut answers = Vec::new();
                for job in batch.iter().map(|index| JobId { run: run.into(), index: *index }) {
                    let id = format!("{}.{round}", job.key());
                    let message = PublishMessage::build().payload(encode(&job).into()).message_id(id);
                    let subject = format!("{}.{run}", self.subject);
                    answers.push(self.connection.jetstream.send_publish(subject, message).await?);
                }
                for answer in answers {
                    answer.await?;
                }
                Ok::<_, async_nats::Error>(())
            })
        })
    }

    /// One job at a time, so that none waits behind a long test. Without `patience` it takes only one that is there.
    pub fn next(&self, patience: Option<Duration>) -> Result<Option<Offer>, PoolError> {
        self.connection.ensure_guarded()?;
        let pulled = self.connection.call("hand out a test", async {
            let mut batch = match patience {
                Some(patience) => self.consumer.batch().max_messages(1).expires(patience).messages().await?,
                None => self.consumer.fetch().max_messages(1).messages().await?,
            };
            batch.next().await.transpose()
        })?;
        let Some(message) = pulled else { return Ok(None) };
        match decode::<JobId>("a job", &message.payload).ok().filter(|job| is_run_id(&job.run)) {
            Some(job) => Ok(Some(Offer { job, message, connection: Arc::clone(&self.connection) })),
            None => self.connection.call("drop a job", message.ack()).map(|()| None),
        }
    }

    /// For each run, how many of its jobs are waiting or running.
    pub fn counts(&self) -> Result<HashMap<String, usize>, PoolError> {
        let counts: Vec<(String, usize)> = self.connection.call("count the queue", async {
            self.stream.info_with_subjects(format!("{}.*", self.subject)).await?.try_collect().await
        })?;
        let run_of = |subject: &str| subject.rsplit('.').next().unwrap_or_default().to_string();
        Ok(counts.into_iter().map(|(subject, count)| (run_of(&subject), count)).collect())
    }

    /// Whether each job has been offered at least once.
    pub fn is_handed_out(&self) -> Result<bool, PoolError> {
        Ok(self.connection.call("count the queue", self.stream.consumer_info(CONSUMER))?.num_pending == 0)
    }
}

impl Offer {
    /// An answer that is lost costs only another offer.
    fn answer(&self, kind: AckKind) {
        let _ = self.connection.call("take an answer", self.message.ack_with(kind));
    }

    /// Takes the job out of the queue.
    pub fn finish(&self) {
        self.answer(AckKind::Ack);
    }

    pub fn keep(&self) {
        self.answer(AckKind::Progress);
    }

    pub fn hand_back(&self, delay: Option<Duration>) {
        self.answer(AckKind::Nak(delay));
    }
}
