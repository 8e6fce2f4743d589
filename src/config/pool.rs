//! The bench file's `[pool]` table, and the address of a pool.

use std::net::IpAddr;
use std::path::PathBuf;
use std::str::FromStr;

use reqwest::Url;
use schemars::JsonSchema;
use serde::Deserialize;

use crate::step::PlanDuration;
use crate::util::clock::millis;

#[derive(Clone, Debug, PartialEq, thiserror::Error)]
pub enum PoolAddressError {
    #[error("write the server's address like nats://HOST:4222")]
    Server,
    #[error("write the pool's address like nats://HOST:4222/NAME")]
    Pool,
    #[error("an address is shown in logs, so it holds no token or password; set BENCHPILOT_POOL_TOKEN")]
    HoldsSecret,
    #[error("a pool's name has up to 40 letters, digits, _ and -")]
    Name,
}

#[derive(Clone, Debug, PartialEq, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct PoolConfig {
    /// Of the NATS server, like "nats://rack3:4222".
    pub url: ServerUrl,
    /// The pools that this bench takes tests from.
    pub names: Vec<PoolName>,
    /// Like "${secret:POOL_TOKEN}". By default it is read from BENCHPILOT_POOL_TOKEN.
    pub token: Option<String>,
    /// In place of a token, a NATS credentials file, or a file with an NKey's seed.
    pub credentials: Option<PathBuf>,
    /// The server's certificate as PEM, which is then the only one that is trusted.
    pub certificate: Option<PathBuf>,
    /// Once this bench has been silent for so long, its test goes to another. By default 30s.
    #[serde(default = "PoolConfig::default_lost_after")]
    pub lost_after: PlanDuration,
}

impl PoolConfig {
    pub fn default_lost_after() -> PlanDuration {
        PlanDuration(millis(30_000))
    }

    pub(super) fn first_error(&self) -> Option<&'static str> {
        let errors = [
            (self.names.is_empty(), "`names` lists the pools that this bench serves, like [\"cockpit\"]"),
            (self.token.is_some() && self.credentials.is_some(), "`token` and `credentials` cannot go together"),
            (self.lost_after.0 < millis(3000), "`lost_after` is at least 3s"),
        ];
        errors.into_iter().find(|(is_violated, _)| *is_violated).map(|(_, why)| why)
    }
}

#[derive(Clone, Debug, PartialEq, Deserialize, JsonSchema)]
#[serde(try_from = "String")]
#[schemars(!try_from, with = "String")]
pub struct ServerUrl(Url);

impl ServerUrl {
    pub fn as_str(&self) -> &str {
        self.0.as_str()
    }

    pub fn is_loopback(&self) -> bool {
        self.0.host_str().is_some_and(is_loopback)
    }
}

/// By the text alone, since whatever a name resolves to can change.
pub fn is_loopback(host: &str) -> bool {
    host == "localhost" || host.trim_matches(['[', ']']).parse::<IpAddr>().is_ok_and(|address| address.is_loopback())
}

impl TryFrom<String> for ServerUrl {
    type Error = PoolAddressError;

    fn try_from(text: String) -> Result<Self, PoolAddressError> {
        let url = Url::parse(text.trim_end_matches('/')).map_err(|_| PoolAddressError::Server)?;
        if !url.username().is_empty() || url.password().is_some() {
            return Err(PoolAddressError::HoldsSecret);
        }
        let is_bare = url.path().is_empty() && url.query().is_none() && url.fragment().is_none();
        let is_server = ["nats", "tls"].contains(&url.scheme()) && url.has_host() && is_bare;
        is_server.then_some(Self(url)).ok_or(PoolAddressError::Server)
    }
}

/// It becomes a part of subjects and of the names of streams.
#[derive(Clone, Debug, PartialEq, Deserialize, JsonSchema)]
#[serde(try_from = "String")]
#[schemars(!try_from, with = "String")]
pub struct PoolName(String);

impl PoolName {
    pub fn as_str(&self) -> &str {
        &self.0
    }
}

impl TryFrom<String> for PoolName {
    type Error = PoolAddressError;

    fn try_from(name: String) -> Result<Self, PoolAddressError> {
        let is_plain = name.bytes().all(|byte| byte.is_ascii_alphanumeric() || b"_-".contains(&byte));
        (is_plain && (1..=40).contains(&name.len())).then_some(Self(name)).ok_or(PoolAddressError::Name)
    }
}

/// `nats://HOST:PORT/NAME`.
#[derive(Clone, Debug)]
pub struct PoolAddress {
    pub server: ServerUrl,
    pub name: PoolName,
}

impl FromStr for PoolAddress {
    type Err = PoolAddressError;

    fn from_str(text: &str) -> Result<Self, PoolAddressError> {
        let parts = text.rsplit_once('/').filter(|(server, name)| !server.ends_with('/') && !name.is_empty());
        let (server, name) = parts.ok_or(PoolAddressError::Pool)?;
        Ok(Self { server: server.to_string().try_into()?, name: name.to_string().try_into()? })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_pool_address_is_loopback_only_where_its_text_says_so() {
        let is_loopback = |text: &str| text.parse::<PoolAddress>().map(|address| address.server.is_loopback());
        for text in ["nats://127.0.0.1:4222/a", "nats://localhost/a-1", "tls://[::1]:1/a"] {
            assert_eq!(is_loopback(text), Ok(true), "{text}");
        }
        for text in ["nats://127.0.0.1.example:4222/a", "nats://localhost.example/a", "nats://0.0.0.0/a"] {
            assert_eq!(is_loopback(text), Ok(false), "{text}");
        }
        assert_eq!(is_loopback("nats://localhost:4222"), Err(PoolAddressError::Pool));
        assert_eq!(is_loopback("nats://word@localhost/a"), Err(PoolAddressError::HoldsSecret));
        assert_eq!(is_loopback("nats://localhost/a.>"), Err(PoolAddressError::Name));
        assert_eq!(is_loopback("http://localhost/a"), Err(PoolAddressError::Server));
    }
}
