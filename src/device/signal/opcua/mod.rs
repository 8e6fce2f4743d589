//! OPC UA, as a client that subscribes to a PLC or as a server that plays one.

mod certificates;
mod client;
mod nodes;
mod server;
mod variant;

use std::sync::Arc;

use certificates::Certificates;
use opcua::crypto::SecurityPolicy;
use opcua::types::{MessageSecurityMode, NodeId};

use super::tags::{Disconnect, TagBus};
use crate::config::{Access, BenchConfig, Bus, FieldBus, OpcUaConfig, Policy, Secret, Security, WireValue};
use crate::device::DeviceError;

const APPLICATION_NAME: &str = "benchpilot";
/// The bench's certificate has it too, so it must never change.
const APPLICATION_URI: &str = "urn:benchpilot";
/// One answer may hold several changes of each of 20,000 tags. The library's own limits end at 1,000 in all.
const MAX_ARRAY_LENGTH: usize = 400_000;
const MAX_MESSAGE_BYTES: usize = 16 << 20;
/// Of the smallest size that the protocol allows.
const MAX_CHUNKS: usize = MAX_MESSAGE_BYTES / 8192;

/// The bench file's table in the library's terms.
struct Endpoint {
    config: Arc<OpcUaConfig>,
    url: String,
    policy: SecurityPolicy,
    mode: MessageSecurityMode,
    login: Option<(String, Secret)>,
    certificates: Certificates,
    /// For each tag.
    nodes: Vec<NodeId>,
}

impl Endpoint {
    fn new(url: &str, bench: &BenchConfig, bus: &Bus, config: &Arc<OpcUaConfig>) -> Result<Self, Disconnect> {
        let policy = match config.policy {
            Policy::Basic256Sha256 => SecurityPolicy::Basic256Sha256,
            Policy::Aes128Sha256RsaOaep => SecurityPolicy::Aes128Sha256RsaOaep,
            Policy::Aes256Sha256RsaPss => SecurityPolicy::Aes256Sha256RsaPss,
        };
        let (policy, mode) = match config.security {
            Security::None => (SecurityPolicy::None, MessageSecurityMode::None),
            Security::Sign => (policy, MessageSecurityMode::Sign),
            Security::SignAndEncrypt => (policy, MessageSecurityMode::SignAndEncrypt),
        };
        let login = config.login.as_ref();
        let login = login.map(|login| {
            bench.secrets.fill_for_program(&login.password).map(|password| (login.user.clone(), password))
        });
        let node = |node: &String| node.parse().map_err(|_| Disconnect(format!("\"{node}\" is no node id")));
        Ok(Self {
            config: Arc::clone(config),
            url: url.into(),
            policy,
            mode,
            login: login.transpose()?,
            certificates: Certificates::prepare(&bench.state_dir, &bus.name, config)?,
            nodes: config.nodes.iter().map(node).collect::<Result<_, _>>()?,
        })
    }
}

pub fn open(
    bus: &Arc<Bus>,
    link: &Arc<FieldBus>,
    config: &Arc<OpcUaConfig>,
    bench: &BenchConfig,
) -> Result<TagBus, DeviceError> {
    let url = format!("opc.tcp://{}:{}{}", config.host, config.port, config.path);
    let peer = format!("{} OPC UA server at {url}", if link.access == Access::Served { "our" } else { "the" });
    let endpoint =
        Endpoint::new(&url, bench, bus, config).map_err(|Disconnect(why)| DeviceError::unavailable(&peer, why))?;
    if link.access == Access::Served {
        let initial = link.tags.iter().map(|tag| tag.default.or(tag.raw(&WireValue::Integer(0)).ok()).unwrap_or(0));
        TagBus::start(bus, link, &peer, initial.collect(), async move |shared: &_| {
            server::serve(shared, &endpoint).await
        })
    } else {
        TagBus::start(bus, link, &peer, Vec::new(), async move |shared: &Arc<_>| {
            client::subscribe(shared, &endpoint).await
        })
    }
}
