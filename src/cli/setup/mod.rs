//! `init`, `doctor` and `calibrate`.

mod certificate;
mod doctor;
mod init;

use std::path::PathBuf;
use std::sync::Arc;

use self::doctor::probe_devices;
use self::init::Inventory;
pub(super) use certificate::write_private;

use super::run::stop_on_signals;
use super::{Exit, Status, say};
use crate::config::{BenchConfig, DisplayConfig, InputConfig, Rotation};
use crate::engine::{Bench, NullObserver, calibrate};
use crate::step::PlanDuration;
use crate::util::files;

#[derive(clap::Args)]
pub struct InitArguments {
    #[arg(long, value_name = "FILE", default_value = "bench.toml")]
    out: PathBuf,
    /// Replace the file if it is there
    #[arg(long)]
    force: bool,
    /// Make a certificate and a key for the service beside the bench file, and nothing else
    #[arg(long)]
    tls: bool,
}

#[derive(clap::Args)]
pub struct DoctorArguments {
    #[arg(long, value_name = "FILE", default_value = "bench.toml")]
    bench: PathBuf,
}

#[derive(clap::Args)]
pub struct CalibrateArguments {
    #[arg(long, value_name = "FILE", default_value = "bench.toml")]
    bench: PathBuf,
    /// Which of the bench's displays [default: its first]
    #[arg(long, value_name = "NAME")]
    display: Option<String>,
    /// Also press nine places. Bring the device to a harmless screen that shows its touches first
    #[arg(long)]
    touch: bool,
}

pub fn init(InitArguments { out, force, tls }: &InitArguments) -> Result<Status, Exit> {
    if *tls {
        return certificate::make(out, *force).map(|()| Status::Passed);
    }
    let inventory = Inventory::take();
    inventory.summary_lines().iter().for_each(say);
    if out.is_file() && !force {
        return Err(Exit::usage(format!(
            "{} is there already; name another with --out, or replace it with --force",
            out.display()
        )));
    }
    files::write(out, inventory.bench_file().map_err(Exit::error)?.as_bytes()).map_err(Exit::error)?;
    say(format!("\nWrote {0}. Read it, and then run: benchpilot doctor --bench {0}", out.display()));
    Ok(Status::Passed)
}

pub fn doctor(arguments: &DoctorArguments) -> Result<Status, Exit> {
    let (config, mut status) = (Arc::new(BenchConfig::load(&arguments.bench)?), Status::Passed);
    probe_devices(&config, &mut |what, outcome| match outcome {
        Ok(found) => say(format!("{} {what}: {found}", console::style("ok     ").green())),
        Err(error) => {
            say(format!(
                "{} {what}: {}",
                console::style("problem").red().bold(),
                config.secrets.redact(&error.message)
            ));
            status = Status::Error;
        }
    });
    Ok(status)
}

/// Prints lines for the bench file. Exits with 1 if the area, or with `--touch` the mapping, is not found.
pub fn calibrate(arguments: &CalibrateArguments) -> Result<Status, Exit> {
    let mut config = BenchConfig::load(&arguments.bench)?;
    let index = config.screen(arguments.display.as_deref()).map_err(Exit::usage)?;
    let (screen, mut rotation) = (&mut config.screens[index], Rotation::None);
    if let DisplayConfig::V4l2(capture) = &mut screen.display {
        rotation = std::mem::take(&mut capture.rotation);
        (capture.area, capture.scale_to, capture.latency) = (None, None, PlanDuration::default());
    }
    if let Some(InputConfig::HidGadget(hid) | InputConfig::Uinput(hid)) = &mut screen.input {
        hid.mapping = None;
    }
    let mut bench = Bench::open(Arc::new(config), Arc::new(NullObserver), stop_on_signals()?)?;
    bench.begin_test(None);
    bench.select_display(arguments.display.as_deref())?;
    let (frame, mut area) = calibrate::find_area(&mut bench)?;
    let touches = arguments.touch.then(|| calibrate::probe_touches(&mut bench)).transpose()?;
    let fitted =
        touches.as_ref().map_or(Err(calibrate::CalibrationGap::NotTouched), |touches| touches.panel_to_frame.clone());
    let mapping = fitted.map(|fitted| {
        let (found, mapping) = calibrate::area_and_mapping(fitted, frame, rotation.undoing());
        // The bars' edges are exact, where the touches bear them out.
        let agrees =
            |seen: &vision::geometry::Rect| seen.grown(8, 8).encloses(found) && found.grown(8, 8).encloses(*seen);
        area = Ok(area.clone().ok().filter(agrees).unwrap_or(found));
        mapping
    });

    say(format!("# The frame is {}x{}. For the display's table:", frame.w, frame.h));
    match &area {
        Ok(area) if *area == frame => say("# The picture fills the frame, so it needs no `area`."),
        Ok(area) => say(format!("area = {area}")),
        Err(why) => say(format!("# The active area was not found: {why}. Show a bright screen, or use --touch.")),
    }
    match touches.as_ref().map(|touches| touches.quickest) {
        Some(Some(took)) => say(format!(
            "# The capture latency is at most {}: a touch showed that soon. The device's own delay is part of\n\
             # that and could not be told apart, so set `latency` only to what you know the grabber to take.",
            PlanDuration(took)
        )),
        Some(None) => say("# The capture latency was not found: no touch changed the picture."),
        None => say(format!("# The capture latency was not found: {}.", calibrate::CalibrationGap::NotTouched)),
    }
    say("\n# For the input's table:");
    match &mapping {
        Ok(mapping) if *mapping == rotation.undoing() => {
            say("# Touches land where they should, so it needs no `mapping`.")
        }
        Ok(mapping) => say(format!("mapping = {mapping:?}")),
        Err(why) => say(format!("# The touch mapping was not found: {why}.")),
    }
    Ok(if area.is_err() || arguments.touch && mapping.is_err() { Status::Failed } else { Status::Passed })
}
