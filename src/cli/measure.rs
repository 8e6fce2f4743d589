//! `measure`: the times of inner parts, each with its result, so that `benches/` can check that the work was done.

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::{Duration, Instant};

use image::buffer::ConvertBuffer;
use rustix::time::{ClockId, clock_gettime};
use serde_json::{Value, json};
use vision::frame::Frame;
use vision::geometry::Rect;
use vision::ocr::{EngineChoice, KernelTimes, Ocr, OcrSettings, kernel_times, weights};
use vision::picture;
use vision::reference::{DEFAULT_SIMILARITY, Reference};
use vision::widget::{Networks, Widgets};

use super::screen::rect;
use super::{Exit, Status, say};
use crate::config::BenchConfig;
use crate::dbc::candump::Line;
use crate::dbc::{BusEvent, Database};
use crate::device::display::v4l2;
use crate::device::signal::{Direction, SignalKey};
use crate::engine::{Anchor, Devices};
use crate::util::clock::{Timestamp, sleep_until};
use crate::util::files::{self, MIB};

#[derive(clap::Subcommand)]
pub enum Command {
    /// Search a screen for an icon, and look for it at its place
    Icon { screen: PathBuf, icon: PathBuf },
    /// Read regions, each with nothing remembered
    Regions {
        screen: PathBuf,
        #[arg(value_parser = rect)]
        regions: Vec<Rect>,
    },
    /// Read screens whole, one after the other
    Screens { screens: Vec<PathBuf> },
    /// Read each screen's texts, and then its widgets and icons, with nothing remembered
    Widgets { screens: Vec<PathBuf> },
    /// Run the OCR networks with our own convolutions, and with those of rten
    Kernels,
    /// Decode each frame of a log to physical values
    Can { dbc: PathBuf, log: PathBuf },
    /// Take in a grabber's buffers, round and round. The settings are a [display] table's
    #[command(name = "intake")]
    Capture { settings: String, buffers: Vec<PathBuf> },
    /// Record a bench's first bus, whose signals each count up by one, and count the steps that are missing
    Tags { bench: PathBuf, seconds: u64 },
}

pub fn measure(command: &Command) -> Result<Status, Exit> {
    say(match command {
        Command::Tags { bench, seconds } => record_tags(bench, Duration::from_secs(*seconds))?,
        Command::Icon { screen, icon } => search(&frame(screen)?, &frame(icon)?)?,
        Command::Regions { screen, regions } => {
            let (mut ocr, screen) = (open_ocr()?, frame(screen)?);
            let uncached = |region: &Rect| {
                ocr.forget();
                read(&mut ocr, &screen, *region)
            };
            regions.iter().map(uncached).collect::<Result<_, _>>()?
        }
        Command::Screens { screens } => {
            let mut ocr = open_ocr()?;
            let whole = |path: &PathBuf| frame(path).and_then(|screen| read(&mut ocr, &screen, screen.bounds()));
            screens.iter().map(whole).collect::<Result<_, _>>()?
        }
        Command::Widgets { screens } => {
            let mut ocr = open_ocr()?;
            screens.iter().map(|path| read_widgets(&mut ocr, &frame(path)?)).collect::<Result<_, _>>()?
        }
        Command::Kernels => {
            let in_ms = |KernelTimes { work, ours, rten }| json!({ "work": work, "ours_ms": ours.as_secs_f64() * 1e3, "rten_ms": rten.as_secs_f64() * 1e3 });
            kernel_times(&weights::folder(None)).map_err(Exit::error)?.into_iter().map(in_ms).collect()
        }
        Command::Can { dbc, log } => decode(dbc, log)?,
        Command::Capture { settings, buffers } => decode_buffers(settings, buffers)?,
    });
    Ok(Status::Passed)
}

fn frame(path: &Path) -> Result<Frame, Exit> {
    Ok(Frame::new(&picture::load(path).map_err(Exit::usage)?.into_rgb8()))
}

/// The median in milliseconds, and the last result.
fn timed<T>(rounds: usize, mut work: impl FnMut() -> T) -> (f64, T) {
    let mut once = || {
        let began = Instant::now();
        let result = std::hint::black_box(work());
        (began.elapsed().as_secs_f64() * 1000.0, result)
    };
    let mut times: Vec<f64> = (1..rounds).map(|_| once().0).collect();
    let (time, result) = once();
    times.push(time);
    times.sort_by(f64::total_cmp);
    (times[times.len() / 2], result)
}

fn search(screen: &Frame, icon: &Frame) -> Result<Value, Exit> {
    let reference = Reference::new(&icon.picture().convert(), &[]).map_err(Exit::usage)?;
    let (anywhere, found) = timed(31, || reference.search(&screen.picture(), DEFAULT_SIMILARITY));
    let rect = found.first().ok_or(Exit::usage("the icon is not on the screen"))?.rect;
    let anchor = Anchor { rect, patches: vec![(rect, icon.picture())], is_whole: true };
    let (in_place, is_there) = timed(301, || anchor.is_in_place(screen));
    Ok(json!({ "anywhere_ms": anywhere, "box": rect, "in_place_ms": in_place, "is_in_place": is_there }))
}

fn open_ocr() -> Result<Ocr, Exit> {
    Ocr::open(&OcrSettings { engine: EngineChoice::PpOcr, ..OcrSettings::default() }).map_err(Exit::error)
}

fn read(ocr: &mut Ocr, screen: &Frame, area: Rect) -> Result<Value, Exit> {
    let (time, elements) = timed(1, || ocr.read(screen, area, ""));
    let texts: Vec<String> = elements.map_err(Exit::error)?.into_iter().map(|element| element.text).collect();
    Ok(json!({ "ms": time, "texts": texts }))
}

fn read_widgets(ocr: &mut Ocr, screen: &Frame) -> Result<Value, Exit> {
    ocr.forget();
    let (text_ms, texts) = timed(1, || ocr.read(screen, screen.bounds(), ""));
    let texts = texts.map_err(Exit::error)?;
    let (widgets_ms, widgets) = timed(1, || Widgets::read(&mut Networks::default(), screen, &texts));
    let count = widgets.map_err(Exit::error)?.listed().count();
    Ok(json!({ "text_ms": text_ms, "widgets_ms": widgets_ms, "widgets": count }))
}

fn decode(dbc: &Path, log: &Path) -> Result<Value, Exit> {
    let database = Database::load(dbc).map_err(Exit::usage)?;
    let log = files::read_text(log, 128 * MIB).map_err(Exit::usage)?;
    let lines: Vec<Line> = log.lines().map(str::parse).collect::<Result<_, _>>().map_err(Exit::usage)?;
    let (directory, mut values) = (database.directory(), Vec::new());
    let (time, count) = timed(9, || {
        let mut count = 0;
        for line in &lines {
            let BusEvent::Data(frame, _) = &line.event else { continue };
            let Some(message) = directory.identify(&database, frame.id) else { continue };
            values.clear();
            values.extend(message.decode(&frame.data).map(|(signal, raw)| (&signal.name, signal.physical(raw))));
            count += std::hint::black_box(&values).len();
        }
        count
    });
    Ok(json!({ "ms": time, "values": count }))
}

fn decode_buffers(settings: &str, paths: &[PathBuf]) -> Result<Value, Exit> {
    const FRAMES: usize = 600;
    let config = toml::from_str(settings).map_err(Exit::usage)?;
    let mut take = v4l2::without_driver(&config).ok_or(Exit::usage("the settings need a `size` and a `format`"))?;
    let buffers: Result<Vec<_>, _> = paths.iter().map(|path| files::read(path, 64 * MIB)).collect();
    let buffers = buffers.map_err(Exit::usage)?;
    let (time, good) = timed(1, || buffers.iter().cycle().take(FRAMES).filter(|buffer| take(buffer)).count());
    Ok(json!({ "ms": time / FRAMES as f64, "are_good": good == FRAMES }))
}

fn record_tags(bench: &Path, duration: Duration) -> Result<Value, Exit> {
    /// For the other end to connect.
    const WARM_UP: Duration = Duration::from_secs(8);
    let config = Arc::new(BenchConfig::load(bench)?);
    let bus = config.catalog.buses.first().ok_or_else(|| Exit::usage("the bench has no bus"))?;
    let open = Devices::new(Arc::clone(&config)).open_bus(bus).map_err(Exit::error)?;
    let cpu_time = || Duration::try_from(clock_gettime(ClockId::ProcessCPUTime)).unwrap_or_default();
    sleep_until(Timestamp::now() + WARM_UP);
    let (began, cpu_before) = (Timestamp::now(), cpu_time());
    sleep_until(began + duration);
    let (cpu, mut changes, mut missing) = (cpu_time() - cpu_before, 0, 0.0);
    for (group, message) in bus.database.messages.iter().enumerate() {
        let trace = open.trace(SignalKey { group, index: 0 }, Direction::Received, began);
        let counts: Vec<f64> = trace.iter().map(|(_, raw)| message.signals[0].physical(*raw)).collect();
        changes += trace.iter().filter(|(at, _)| *at <= began + duration).count();
        missing += counts.array_windows().map(|[before, after]| (after - before - 1.0).abs()).sum::<f64>();
    }
    let outages = open.outages().since(began).len();
    Ok(json!({ "cpu_seconds": cpu.as_secs_f64(), "changes": changes, "missing": missing, "outages": outages }))
}
