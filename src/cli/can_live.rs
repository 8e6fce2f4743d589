//! `can set` and `can watch`, which open a bench's buses.

use std::collections::HashMap;
use std::path::PathBuf;
use std::sync::Arc;

use serde_json::json;
use vision::ocr::EngineChoice;

use super::can::is_named;
use super::can_codec::physical;
use super::run::stop_on_signals;
use super::{Exit, Status, say, warn};
use crate::config::{Access, BenchConfig};
use crate::dbc::BusEvent;
use crate::engine::{Bench, Devices, NullObserver, action};
use crate::step::{ActionKind, PlanDuration, Scalar, StepError};
use crate::util::clock::{StopFlag, Timestamp, millis, sleep_until};

#[derive(clap::Args)]
pub struct Live {
    #[arg(long, value_name = "FILE")]
    bench: PathBuf,
    /// Such as 10s
    #[arg(long = "for", value_name = "DURATION")]
    lasting: Option<PlanDuration>,
}

impl Live {
    fn wait(&self, stop: &StopFlag, confirm: impl Fn() -> Result<(), StepError>) -> Result<(), StepError> {
        let began = Timestamp::now();
        while !stop.is_raised() && self.lasting.is_none_or(|duration| began.elapsed() < duration.0) {
            sleep_until(Timestamp::now() + millis(20));
            confirm()?;
        }
        Ok(())
    }
}

pub fn set(values: &[(String, Scalar)], live: &Live) -> Result<Status, Exit> {
    let mut config = BenchConfig::load(&live.bench)?;
    let mut is_held = live.lasting.is_some();
    for (name, value) in values {
        let found = config.catalog.find_writable(name).map_err(Exit::usage)?;
        found.signal.raw(value).map_err(Exit::usage)?;
        // A server's value is gone with the server.
        let is_served = config.catalog.buses[found.bus].field_bus().is_some_and(|link| link.access == Access::Served);
        is_held |= is_served || config.catalog.is_simulated(name);
    }
    // The buses alone are opened.
    (config.screens, config.consoles, config.ocr.engine) = (Vec::new(), Vec::new(), EngineChoice::Tesseract);
    let stop = stop_on_signals()?;
    let mut bench = Bench::open(Arc::new(config), Arc::new(NullObserver), StopFlag::default())?;
    bench.begin_test(Some(PlanDuration(std::time::Duration::MAX)));
    action::perform(&mut bench, &ActionKind::Set { set: values.iter().cloned().collect() }.into())?;
    if is_held {
        warn(format!(
            "sent; holding {}",
            live.lasting.map_or("until Ctrl-C".into(), |duration| format!("for {duration}"))
        ));
        live.wait(&stop, || bench.timeline.confirm_background()).and(action::make_safe(&mut bench))?;
    }
    Ok(Status::Passed)
}

pub fn watch(names: &[String], live: &Live, as_json: bool) -> Result<Status, Exit> {
    let config = Arc::new(BenchConfig::load(&live.bench)?);
    let buses = || config.catalog.buses.iter().filter_map(|bus| Some((bus, bus.can()?)));
    let signals = || buses().flat_map(|(bus, _)| bus.database.signals());
    if let Some(name) = names
        .iter()
        .find(|name| !signals().any(|(message, signal)| is_named(std::slice::from_ref(name), message, signal)))
    {
        return Err(Exit::usage(crate::util::suggest::unknown(
            "signal",
            name,
            signals().map(|(_, signal)| signal.name.as_str()),
        )));
    }
    if signals().next().is_none() {
        return Err(Exit::usage(
            "the bench has no signals; add a [[can]] table with `dbc` or `arxml` to the bench file",
        ));
    }
    let (stop, began, mut devices, mut ports) =
        (stop_on_signals()?, Timestamp::now(), Devices::new(Arc::clone(&config)), Vec::new());
    for (bus, link) in buses() {
        let port = devices.open_port(link).map_err(Exit::error)?;
        let (bus, names, mut last) = (Arc::clone(bus), names.to_vec(), HashMap::new());
        let directory = bus.database.directory();
        port.log().set_tap(move |at, event| {
            let BusEvent::Data(frame, _) = event else { return };
            let values = directory.unpack(&bus.database, frame).into_iter().flat_map(|(message, payload)| {
                message.decode_payload(payload).map(move |(signal, raw)| (message, signal, raw))
            });
            for (message, signal, raw) in values.filter(|(message, signal, _)| is_named(&names, message, signal)) {
                if last.insert((message.id, message.name.clone(), signal.name.clone()), raw) == Some(raw) {
                    continue;
                }
                let time = at.since(began).as_secs_f64();
                say(match as_json {
                    true => json!({ "time": time, "bus": bus.name, "message": message.name, "signal": signal.name, "value": physical(signal, raw), "label": signal.value_name(raw) }).to_string(),
                    false => format!("{time:9.3} {} {}.{} = {}", bus.name, message.name, signal.name, signal.describe(raw)),
                });
            }
        });
        ports.push(port);
    }
    live.wait(&stop, || {
        ports.iter().find_map(|port| port.log().outages.current()).map_or(Ok(()), |outage| Err(outage.cause.into()))
    })?;
    Ok(Status::Passed)
}
