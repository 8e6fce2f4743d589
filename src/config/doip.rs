//! A `[[doip]]` table of the bench file: a DoIP entity, and the ECUs that are reached through it.

use std::collections::BTreeMap;
use std::net::{IpAddr, SocketAddr};

use schemars::JsonSchema;
use serde::Deserialize;

const DEFAULT_PORT: u16 = 13400;

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct DoipTable {
    /// A host, with a TCP port unless that is 13400.
    address: String,
    /// The bench's own logical address. By default 0x0E00.
    tester_address: Option<u16>,
    #[serde(default)]
    activation_type: u8,
    /// The four bytes that a maker may want in the routing activation.
    oem_specific: Option<u32>,
    /// Of the protocol: 2, the default, for ISO 13400-2:2012, and 3 for that of 2019.
    version: Option<u8>,
    ecus: BTreeMap<String, DoipEcuTable>,
}

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
struct DoipEcuTable {
    logical_address: u16,
}

#[derive(Clone, Debug)]
pub struct DoipEntity {
    /// With its port.
    pub address: String,
    pub tester: u16,
    pub activation_type: u8,
    pub oem_specific: Option<u32>,
    pub version: u8,
    /// Each with its logical address.
    pub ecus: Vec<(String, u16)>,
}

impl DoipTable {
    pub fn resolve(&self, errors: &mut Vec<&'static str>) -> DoipEntity {
        let entity = DoipEntity {
            address: match self.address.parse::<IpAddr>() {
                Ok(host) => SocketAddr::new(host, DEFAULT_PORT).to_string(),
                Err(_) if self.address.contains(':') => self.address.clone(),
                Err(_) => format!("{}:{DEFAULT_PORT}", self.address),
            },
            tester: self.tester_address.unwrap_or(0x0e00),
            activation_type: self.activation_type,
            oem_specific: self.oem_specific,
            version: self.version.unwrap_or(2),
            ecus: self.ecus.iter().map(|(name, ecu)| (name.clone(), ecu.logical_address)).collect(),
        };
        let (host, port) = entity.address.rsplit_once(':').unwrap_or_default();
        let checks = [
            (
                host.is_empty() || host.contains(['/', ' ']) || port.parse::<u16>().is_err(),
                "`address` is a host with an optional TCP port, like \"192.168.0.10\" or \"192.168.0.10:13400\"",
            ),
            (!(1..=4).contains(&entity.version), "`version` must be from 1 to 4"),
            (entity.ecus.is_empty(), "`ecus` is empty; add one like ecus.head = { logical_address = 0x1010 }"),
            (entity.ecus.iter().any(|ecu| ecu.1 == entity.tester), "an ECU cannot have the `tester_address`"),
        ];
        errors.extend(checks.into_iter().filter_map(|(is_violated, why)| is_violated.then_some(why)));
        entity
    }
}
