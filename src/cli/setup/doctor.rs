//! Tries each device of a bench, without touching or switching the device under test.

use std::sync::Arc;

use vision::change::is_blank;
use vision::frame::Frame;
use vision::ocr::Ocr;

use crate::config::BenchConfig;
use crate::device::Outages;
use crate::engine::{Devices, take_lock};
use crate::step::{PlanDuration, ReasonCode, StepError};
use crate::util::clock::{Timestamp, millis, sleep_until};

/// Calls `report` with each thing that was tried, and what is well with it or wrong.
pub fn probe_devices(config: &Arc<BenchConfig>, report: &mut impl FnMut(&str, Result<String, StepError>)) {
    let lock = take_lock(config);
    report("state folder", lock.as_ref().map(|_| config.state_dir.display().to_string()).map_err(StepError::clone));
    report("OCR", ocr(config));
    // The devices of a bench that is in use are not ours to try.
    if lock.as_ref().is_err_and(|error| error.code == ReasonCode::Refused) {
        return;
    }
    let mut devices = Devices::new(Arc::clone(config));
    devices.open_missing(false);
    for (index, screen) in config.screens.iter().enumerate() {
        report(&format!("display {}", screen.name), display(&devices, index));
        if screen.input.is_some() {
            let probed = devices.input(index).and_then(|input| Ok(input.probe()?));
            report(&format!("input {}", screen.name), probed.map(|()| "it is ready".into()));
        }
    }
    for bus in &config.catalog.buses {
        let traffic = devices.open_bus(&bus.listening_only().into()).map_err(StepError::from).and_then(|open| {
            sleep_until(Timestamp::now() + millis(1000));
            open.confirm()?;
            ensure_none(open.outages()).map(|()| open.describe_traffic())
        });
        report(&format!("bus {}", bus.name), traffic);
    }
    for (entity, open) in config.catalog.doip.iter().zip(&devices.doip) {
        let probed = open.probe().map(|()| "routing is active; no request was sent".into());
        report(&format!("DoIP {}", entity.address), probed.map_err(StepError::from));
    }
    for (index, console) in config.consoles.iter().enumerate() {
        let open = devices.console(index).and_then(|console| ensure_none(&console.printed().outages));
        report(&console.title(), open.map(|()| if console.is_log() { "it answers" } else { "it is open" }.into()));
    }
    if let Some(adb) = &config.adb {
        report("adb", devices.apps().and_then(|apps| apps.probe()).map(|()| format!("{} takes commands", adb.serial)));
    }
    if config.power.is_some() {
        report(
            "power",
            devices.power().and_then(|power| Ok(power.probe()?)).map(|()| "it is there; nothing was switched".into()),
        );
    }
}

fn ensure_none(outages: &Outages) -> Result<(), StepError> {
    outages.current().map_or(Ok(()), |outage| Err(outage.cause.into()))
}

fn display(devices: &Devices, index: usize) -> Result<String, StepError> {
    let display = devices.display(index)?;
    if display.capture_stats().is_some() {
        sleep_until(Timestamp::now() + millis(1000));
    }
    let live = display.confirm()?;
    ensure_none(display.history().outages())?;
    let frame = display.history().latest().frame;
    let mut text = format!(
        "a{} picture of {}x{}",
        if is_blank(&frame) { " blank" } else { "" },
        frame.bounds().w,
        frame.bounds().h
    );
    if let Some(capture_stats) = display.capture_stats() {
        text += &format!(
            " from {}; {} frames damaged, {} skipped",
            capture_stats.description, capture_stats.damaged, capture_stats.skipped
        );
    }
    if let Some(snapshots) = display.snapshots() {
        let blind = PlanDuration(snapshots.longest_blind(live, live));
        text +=
            &format!("; it gives single pictures, which miss what lasts under {blind}, so timed checks are refused");
    }
    Ok(text)
}

/// Has the engine read a picture whose text is known.
fn ocr(config: &BenchConfig) -> Result<String, StepError> {
    let unreadable = |error: &dyn std::fmt::Display| ReasonCode::Unreadable.because(error);
    let sample = image::load_from_memory(include_bytes!("sample.png")).map_err(|error| unreadable(&error))?;
    let frame = Frame::new(&sample.into_rgb8());
    let mut ocr = Ocr::open(&config.ocr).map_err(|error| unreadable(&error))?;
    let read = ocr.read(&frame, frame.bounds(), "").map_err(|error| unreadable(&error))?;
    if !read.iter().any(|element| element.text == "Bench 42") {
        return Err(unreadable(&format!(
            "{} misreads a clear sample; fetch its weights or install it again",
            ocr.name()
        )));
    }
    Ok([format!("{} reads a sample", ocr.name())].into_iter().chain(ocr.take_notices()).collect::<Vec<_>>().join("; "))
}
