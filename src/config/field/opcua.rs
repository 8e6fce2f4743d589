//! The `[[opcua]]` table.

use std::collections::{BTreeMap, HashSet};
use std::path::PathBuf;
use std::time::Duration;

use schemars::JsonSchema;
use serde::Deserialize;

use super::map::Column;
use super::tag::TagTable;
use super::{BusRole, CommonKeys, FieldBus, FieldBusError, FieldTable, Login, Place, Protocol, Tag};
use crate::config::load::Loader;
use crate::step::PlanDuration;
use crate::util::clock::millis;

/// The two before it are the standard's and the server's own.
pub const FIRST_NAMESPACE: u16 = 2;
const LAST_NAMESPACE: u16 = 99;

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct OpcUaTable {
    name: String,
    role: BusRole,
    /// A server's is opc.tcp://127.0.0.1:4840 by default.
    url: Option<String>,
    #[serde(default)]
    security: Security,
    #[serde(default)]
    policy: Policy,
    /// DER or PEM files with the certificates of the other ends.
    #[serde(default)]
    trust: Vec<PathBuf>,
    user: Option<String>,
    password: Option<String>,
    /// The URIs of a server's namespaces, from ns=2 on.
    #[serde(default)]
    namespaces: Vec<String>,
    /// The sampling and publishing interval that a client asks for.
    poll: Option<PlanDuration>,
    timeout: Option<PlanDuration>,
    #[serde(default)]
    writable: Vec<String>,
    /// A CSV file with more signals.
    map: Option<PathBuf>,
    #[serde(default)]
    signals: BTreeMap<String, TagTable<OpcUaPlace>>,
}

#[derive(Clone, Deserialize, JsonSchema)]
pub struct OpcUaPlace {
    /// Such as "ns=2;s=Speed" or "ns=3;i=1001". A server's is "ns=2;s=NAME" by default.
    node: Option<String>,
}

impl Place for OpcUaPlace {
    const COLUMNS: &[Column] = &[&["node", "node id"]];
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub enum Security {
    None,
    Sign,
    #[default]
    #[serde(alias = "sign_and_encrypt", alias = "SignAndEncrypt")]
    SignAndEncrypt,
}

#[derive(Clone, Copy, Debug, Default, Deserialize, JsonSchema)]
pub enum Policy {
    #[default]
    Basic256Sha256,
    #[serde(rename = "Aes128_Sha256_RsaOaep")]
    Aes128Sha256RsaOaep,
    #[serde(rename = "Aes256_Sha256_RsaPss")]
    Aes256Sha256RsaPss,
}

#[derive(Debug)]
#[cfg_attr(not(feature = "opcua"), expect(dead_code, reason = "the table is refused"))]
pub struct OpcUaConfig {
    pub host: String,
    pub port: u16,
    pub path: String,
    pub security: Security,
    pub policy: Policy,
    pub trust: Vec<PathBuf>,
    pub login: Option<Login>,
    /// From [`FIRST_NAMESPACE`] on, and enough for all the nodes of a server.
    pub namespaces: Vec<String>,
    pub poll: Duration,
    /// For each tag.
    pub nodes: Vec<String>,
}

/// Of a node id that is well formed.
fn namespace_of(node: &str) -> Option<u16> {
    let (namespace, id) = node.strip_prefix("ns=").map_or(Some(("0", node)), |rest| rest.split_once(';'))?;
    let is_id = match id.split_once('=')? {
        ("i", number) => number.parse::<u32>().is_ok(),
        (kind, rest) => ["s", "g", "b"].contains(&kind) && !rest.is_empty(),
    };
    namespace.parse().ok().filter(|_| is_id)
}

impl FieldTable for OpcUaTable {
    type Place = OpcUaPlace;
    type Address = String;

    fn common(&self) -> CommonKeys<'_, OpcUaPlace> {
        CommonKeys { name: &self.name, writable: &self.writable, map: &self.map, signals: &self.signals }
    }

    fn tag(&self, name: &str, written: &TagTable<OpcUaPlace>) -> Result<(Tag, String), FieldBusError> {
        let is_server = self.role == BusRole::Server;
        let node = written.place.node.clone().or(is_server.then(|| format!("ns={FIRST_NAMESPACE};s={name}")));
        let Some((namespace, node)) = node.and_then(|node| Some((namespace_of(&node)?, node))) else {
            return Err("it needs a `node` such as \"ns=2;s=Speed\" or \"ns=3;i=1001\"".into());
        };
        if is_server && !(FIRST_NAMESPACE..=LAST_NAMESPACE).contains(&namespace) {
            return Err("a server's nodes are in the namespaces from ns=2 to ns=99".into());
        }
        Ok((written.resolve(name, written.type_or_number()?)?, node))
    }

    fn bus(&self, loader: &Loader, tags: Vec<Tag>, nodes: Vec<String>) -> Result<FieldBus, FieldBusError> {
        if !cfg!(feature = "opcua") {
            return Err("this benchpilot was built without OPC UA; build it with the cargo feature `opcua`".into());
        }
        let is_server = self.role == BusRole::Server;
        let url = self.url.as_deref().or(is_server.then_some("opc.tcp://127.0.0.1"));
        let url = url.and_then(|url| reqwest::Url::parse(url).ok());
        let url = url.filter(|url| url.scheme() == "opc.tcp" && url.username().is_empty());
        let Some((host, url)) = url.as_ref().and_then(|url| Some((url.host_str()?, url))) else {
            return Err(
                "`url` is like \"opc.tcp://127.0.0.1:4840\", and a login goes under `user` and `password`".into()
            );
        };
        if is_server && nodes.iter().collect::<HashSet<_>>().len() < nodes.len() {
            return Err("two signals of a server have the same `node`".into());
        }
        let mut namespaces = self.namespaces.clone();
        let last = nodes.iter().filter_map(|node| namespace_of(node)).max().filter(|_| is_server).unwrap_or(0);
        let unnamed = usize::from(FIRST_NAMESPACE) + namespaces.len()..=usize::from(last);
        namespaces.extend(unnamed.map(|index| format!("urn:benchpilot:signals:{index}")));
        if namespaces.iter().collect::<HashSet<_>>().len() < namespaces.len() || !is_server && !namespaces.is_empty() {
            return Err("only a server has `namespaces`, and each has a URI of its own".into());
        }
        let config = OpcUaConfig {
            host: host.into(),
            port: url.port().unwrap_or(4840),
            path: url.path().into(),
            security: self.security,
            policy: self.policy,
            trust: self.trust.iter().map(|path| loader.path(path)).collect(),
            login: Login::of(&self.user, &self.password)?,
            namespaces,
            poll: self.role.poll_interval(self.poll)?,
            nodes,
        };
        let timeout = self.timeout.map_or(millis(5000), |timeout| timeout.0);
        Ok(FieldBus { protocol: Protocol::OpcUa(config.into()), access: self.role.access(), timeout, tags })
    }
}
