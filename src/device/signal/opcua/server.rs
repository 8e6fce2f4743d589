//! The server's one endpoint, and the loop that brings the bench's values to its clients.

use std::convert::Infallible;
use std::sync::Arc;
use std::time::Duration;

use opcua::server::address_space::AddressSpace;
use opcua::server::node_manager::ServerContext;
use opcua::server::node_manager::memory::{InMemoryNodeManager, InMemoryNodeManagerBuilder};
use opcua::server::{ANONYMOUS_USER_TOKEN_ID, ServerBuilder, ServerEndpoint, ServerUserToken};
use tokio::net::TcpListener;

use super::nodes::TagNodes;
use super::{APPLICATION_NAME, APPLICATION_URI, Endpoint, MAX_ARRAY_LENGTH, MAX_CHUNKS, MAX_MESSAGE_BYTES};
use crate::device::signal::tags::{Disconnect, SharedBus};

const TICK_MS: u64 = 10;
/// In publishing intervals. A client that has only subscribed shows no other sign of life.
const MAX_KEEP_ALIVE_COUNT: u32 = 2;
const MAX_MONITORED_ITEMS: usize = 20_000;
const USER_TOKEN_ID: &str = "user";

pub async fn serve(shared: &Arc<SharedBus>, endpoint: &Endpoint) -> Result<Infallible, Disconnect> {
    let config = &endpoint.config;
    let listener =
        TcpListener::bind(format!("{}:{}", config.host, config.port)).await.map_err(Disconnect::listening)?;
    let (for_nodes, namespaces, ids) = (Arc::clone(shared), config.namespaces.clone(), endpoint.nodes.clone());
    let nodes = move |context: ServerContext, space: &mut AddressSpace| {
        TagNodes::new(for_nodes, namespaces, ids, &context, space)
    };
    let path = if config.path.is_empty() { "/" } else { &config.path };
    let token = if endpoint.login.is_some() { USER_TOKEN_ID } else { ANONYMOUS_USER_TOKEN_ID };
    let mut builder = ServerBuilder::new()
        .application_name(APPLICATION_NAME)
        .application_uri(APPLICATION_URI)
        .host(&config.host)
        .port(config.port)
        .discovery_urls(vec![endpoint.url.clone()])
        .add_endpoint("only", ServerEndpoint::new(path, endpoint.policy, endpoint.mode, &[token.into()]))
        .pki_dir(&endpoint.certificates.folder)
        .certificate_path(&endpoint.certificates.own)
        .private_key_path(&endpoint.certificates.key)
        // The certificates are pinned, and an offline box may not know the date.
        .check_cert_time(false)
        .subscription_poll_interval_ms(TICK_MS)
        .with_node_manager(InMemoryNodeManagerBuilder::new(nodes));
    if let Some((user, password)) = &endpoint.login {
        builder = builder.add_user_token(USER_TOKEN_ID, ServerUserToken::user_pass(&**user, password.expose()));
    }
    let limits = builder.limits_mut();
    limits.operational.max_monitored_items_per_call = MAX_MONITORED_ITEMS;
    (limits.max_array_length, limits.max_message_size, limits.max_chunk_count) =
        (MAX_ARRAY_LENGTH, MAX_MESSAGE_BYTES, MAX_CHUNKS);
    let limits = &mut limits.subscriptions;
    (limits.min_sampling_interval_ms, limits.min_publishing_interval_ms) = (0.0, TICK_MS as f64);
    (limits.max_keep_alive_count, limits.default_keep_alive_count) = (MAX_KEEP_ALIVE_COUNT, MAX_KEEP_ALIVE_COUNT);
    limits.max_monitored_items_per_sub = MAX_MONITORED_ITEMS;

    let (server, handle) = builder.build().map_err(Disconnect)?;
    let nodes = handle.node_managers().get_of_type::<InMemoryNodeManager<TagNodes>>();
    let nodes = nodes.ok_or_else(|| Disconnect("its nodes could not be made".into()))?;
    let follow = async {
        shared.note_connected();
        loop {
            nodes.inner().catch_up(handle.subscriptions());
            let _ = tokio::time::timeout(Duration::from_millis(TICK_MS), shared.wake.notified()).await;
        }
    };
    tokio::select! {
        biased;
        ended = server.run_with(listener) => Err(Disconnect(ended.err().unwrap_or("it has stopped".into()))),
        never = follow => never,
    }
}
