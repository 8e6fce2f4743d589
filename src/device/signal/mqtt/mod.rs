//! MQTT 3.1.1, as a client of the broker that the device uses.

mod connection;
mod payload;

use std::path::Path;
use std::sync::Arc;

use rumqttc::{Broker, MqttOptions, TlsConfiguration, Transport};

use super::tags::{Disconnect, TagBus};
use crate::config::{BrokerTrust, Bus, FieldBus, MqttConfig, Secrets};
use crate::device::DeviceError;
use crate::util::files::{self, MIB};
use crate::util::tls;

const MAX_PACKET_BYTES: usize = MIB as usize;
const KEEP_ALIVE_SECONDS: u16 = 15;

pub fn open(
    bus: &Arc<Bus>,
    link: &Arc<FieldBus>,
    config: &Arc<MqttConfig>,
    secrets: &Secrets,
) -> Result<TagBus, DeviceError> {
    let (peer, config) = (format!("the MQTT broker at {}:{}", config.host, config.port), Arc::clone(config));
    let options = options(&config, secrets).map_err(|Disconnect(why)| DeviceError::unavailable(&peer, why))?;
    let connect = async move |shared: &Arc<_>| connection::run(shared, &config, options.clone()).await;
    TagBus::start(bus, link, &peer, Vec::new(), connect)
}

fn options(config: &MqttConfig, secrets: &Secrets) -> Result<MqttOptions, Disconnect> {
    // A broker throws out a client when another comes with its id.
    let random_id = || format!("benchpilot{:08x}", getrandom::u32().unwrap_or(std::process::id()));
    let id = config.client_id.clone().unwrap_or_else(random_id);
    let mut options = MqttOptions::new(id, Broker::tcp(&config.host, config.port));
    options.set_keep_alive(KEEP_ALIVE_SECONDS).set_max_packet_size(MAX_PACKET_BYTES, MAX_PACKET_BYTES);
    if let Some(login) = &config.login {
        options.set_credentials(&login.user, secrets.fill_for_program(&login.password)?.expose().to_string());
    }
    let Some(trust) = &config.tls else { return Ok(options) };
    // It fails only if it has been done before.
    let _ = tls::provider().install_default();
    let read = |path: &Path| files::read(path, MIB);
    options.set_transport(match trust {
        BrokerTrust::Pinned(path) => {
            Transport::tls_with_config(TlsConfiguration::Rustls(tls::pinned_client(path)?.into()))
        }
        BrokerTrust::Authority(ca, None) => Transport::tls(read(ca)?, None, None),
        BrokerTrust::Authority(ca, Some([own, key])) => Transport::tls(read(ca)?, Some((read(own)?, read(key)?)), None),
        BrokerTrust::System => Transport::try_tls_with_default_config()?,
    });
    Ok(options)
}
