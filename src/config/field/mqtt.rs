//! The `[[mqtt]]` table.

use std::collections::BTreeMap;
use std::path::PathBuf;

use schemars::JsonSchema;
use serde::Deserialize;

use super::map::Column;
use super::tag::TagTable;
use super::{Access, CommonKeys, FieldBus, FieldBusError, FieldTable, Login, Place, Protocol, Tag};
use crate::config::load::Loader;
use crate::step::PlanDuration;
use crate::util::clock::millis;

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct MqttTable {
    name: String,
    /// mqtt://HOST:PORT, or mqtts://HOST:PORT for TLS.
    url: String,
    user: Option<String>,
    password: Option<String>,
    client_id: Option<String>,
    /// A PEM file with the authority that signed the broker's certificate.
    ca: Option<PathBuf>,
    /// In place of `ca`, a PEM file with the broker's own certificate.
    certificate: Option<PathBuf>,
    client_certificate: Option<PathBuf>,
    client_key: Option<PathBuf>,
    /// Whether the broker keeps what the bench publishes.
    #[serde(default)]
    retain: bool,
    timeout: Option<PlanDuration>,
    #[serde(default)]
    writable: Vec<String>,
    /// A CSV file with more signals.
    map: Option<PathBuf>,
    #[serde(default)]
    signals: BTreeMap<String, TagTable<MqttPlace>>,
}

#[derive(Clone, Debug, Deserialize, JsonSchema)]
pub struct MqttPlace {
    pub topic: String,
    /// Where a JSON payload has it, such as "/value".
    pub json: Option<String>,
    /// Where the bench publishes it, if that is another topic.
    set_topic: Option<String>,
    /// How often the device publishes it. Without that, a value is never stale.
    cycle: Option<PlanDuration>,
}

impl Place for MqttPlace {
    const COLUMNS: &[Column] = &[&["topic"], &["json", "json pointer"], &["set_topic", "command topic"], &["cycle"]];
}

impl MqttPlace {
    pub fn published_topic(&self) -> &str {
        self.set_topic.as_ref().unwrap_or(&self.topic)
    }
}

#[derive(Debug)]
pub enum BrokerTrust {
    Pinned(PathBuf),
    /// With the bench's own certificate and key, if the broker asks for one.
    Authority(PathBuf, Option<[PathBuf; 2]>),
    System,
}

#[derive(Debug)]
pub struct MqttConfig {
    pub host: String,
    pub port: u16,
    pub tls: Option<BrokerTrust>,
    pub login: Option<Login>,
    pub client_id: Option<String>,
    pub retain: bool,
    /// For each tag.
    pub places: Vec<MqttPlace>,
}

impl FieldTable for MqttTable {
    type Place = MqttPlace;
    type Address = MqttPlace;

    fn common(&self) -> CommonKeys<'_, MqttPlace> {
        CommonKeys { name: &self.name, writable: &self.writable, map: &self.map, signals: &self.signals }
    }

    fn tag(&self, name: &str, written: &TagTable<MqttPlace>) -> Result<(Tag, MqttPlace), FieldBusError> {
        let place = &written.place;
        if [&place.topic, place.published_topic()]
            .iter()
            .any(|topic| topic.is_empty() || topic.contains(['+', '#', '\0']))
        {
            return Err("a topic is given in full, with no `+` or `#`".into());
        }
        if place.json.as_ref().is_some_and(|pointer| !pointer.starts_with('/')) {
            return Err("`json` is a JSON pointer, such as \"/value\" or \"/tank/level\"".into());
        }
        let mut tag = written.resolve(name, written.type_or_number()?)?;
        tag.cycle = place.cycle.map(|cycle| cycle.0).filter(|cycle| !cycle.is_zero());
        Ok((tag, place.clone()))
    }

    fn bus(&self, loader: &Loader, tags: Vec<Tag>, places: Vec<MqttPlace>) -> Result<FieldBus, FieldBusError> {
        let url =
            reqwest::Url::parse(&self.url).ok().filter(|url| url.username().is_empty() && url.password().is_none());
        let Some((scheme @ ("mqtt" | "mqtts"), Some(host), port)) =
            url.as_ref().map(|url| (url.scheme(), url.host_str(), url.port()))
        else {
            return Err("`url` is like \"mqtt://127.0.0.1:1883\" or \"mqtts://broker:8883\", and a login goes under `user` and `password`".into());
        };
        let files = [&self.ca, &self.certificate, &self.client_certificate, &self.client_key];
        let tls = match (scheme, files.map(|file| file.as_ref().map(|path| loader.path(path)))) {
            ("mqtt", [None, None, None, None]) => None,
            ("mqtt", _) => return Err("certificates are for TLS, so the `url` must begin with mqtts://".into()),
            (_, [None, None, None, None]) => Some(BrokerTrust::System),
            (_, [None, Some(pinned), None, None]) => Some(BrokerTrust::Pinned(pinned)),
            (_, [Some(ca), None, None, None]) => Some(BrokerTrust::Authority(ca, None)),
            (_, [Some(ca), None, Some(own), Some(key)]) => Some(BrokerTrust::Authority(ca, Some([own, key]))),
            _ => {
                return Err(
                    "give `ca` or `certificate`; `client_certificate` and `client_key` go together with `ca`".into()
                );
            }
        };
        let config = MqttConfig {
            host: host.trim_matches(['[', ']']).into(),
            port: port.unwrap_or(if tls.is_some() { 8883 } else { 1883 }),
            tls,
            login: Login::of(&self.user, &self.password)?,
            client_id: self.client_id.clone(),
            retain: self.retain,
            places,
        };
        let timeout = self.timeout.map_or(millis(5000), |timeout| timeout.0);
        Ok(FieldBus { protocol: Protocol::Mqtt(config.into()), access: Access::Published, timeout, tags })
    }
}
