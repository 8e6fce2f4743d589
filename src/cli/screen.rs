//! `screen`: one frame of a bench's display or of a picture file, and what is in it.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use serde_json::json;
use vision::change::is_blank;
use vision::frame::Frame;
use vision::geometry::Rect;
use vision::layout::Element;
use vision::ocr::{EngineChoice, Ocr, OcrSettings};
use vision::picture;
use vision::widget::Widget;

use super::{ArgumentError, Exit, Status, say, warn};
use crate::config::BenchConfig;
use crate::device::DeviceError;
use crate::engine::{Devices, Finder, MatchMode, name_of, offers};
use crate::report;
use crate::step::{Query, Region};
use crate::util::clock::{Timestamp, millis, sleep_until};
use crate::util::files;

#[derive(clap::Subcommand)]
pub enum Command {
    /// Save one frame, whatever it shows
    Shot {
        #[command(flatten)]
        source: Source,
        #[arg(long, value_name = "PNG")]
        out: PathBuf,
    },
    /// Print every text element with its box
    Text {
        #[command(flatten)]
        ocr_arguments: OcrArguments,
        #[arg(long)]
        json: bool,
    },
    /// Print every widget and icon, with its label, box, state and value
    Widgets {
        #[command(flatten)]
        ocr_arguments: OcrArguments,
        #[arg(long)]
        json: bool,
    },
    /// Find texts, as whole words of an element; exit 1 if one is missing
    Find {
        #[arg(required = true, value_name = "TEXT", allow_negative_numbers = true)]
        texts: Vec<String>,
        #[command(flatten)]
        ocr_arguments: OcrArguments,
        #[arg(long)]
        json: bool,
    },
    /// Save a region, as a reference picture for `image` locators
    Crop {
        #[command(flatten)]
        source: Source,
        /// X,Y,WIDTH,HEIGHT, or a name from the bench file's [regions]
        #[arg(long, value_parser = region)]
        region: Region,
        #[arg(long, value_name = "PNG")]
        out: PathBuf,
    },
    /// Write a page of the texts and widgets, with locators to copy
    Annotate {
        #[command(flatten)]
        ocr_arguments: OcrArguments,
        #[arg(long, value_name = "HTML")]
        out: PathBuf,
    },
    #[command(flatten)]
    Ask(super::ask::Command),
}

#[derive(clap::Args)]
pub struct Source {
    /// A PNG or JPEG picture
    #[arg(long, value_name = "FILE", required_unless_present = "bench", conflicts_with = "bench")]
    image: Option<PathBuf>,
    /// A bench file, whose display is looked at
    #[arg(long, value_name = "FILE")]
    bench: Option<PathBuf>,
    /// Which of the bench's displays [default: its first]
    #[arg(long, value_name = "NAME", requires = "bench")]
    display: Option<String>,
}

#[derive(clap::Args)]
pub struct OcrArguments {
    #[command(flatten)]
    source: Source,
    /// Only here: X,Y,WIDTH,HEIGHT, or a name from the bench file's [regions]
    #[arg(long, value_parser = region)]
    region: Option<Region>,
    /// The OCR engine [default: the bench file's, else auto]
    #[arg(long, value_enum)]
    engine: Option<EngineChoice>,
    /// A language for Tesseract, such as deu or rus
    #[arg(long = "language", value_name = "NAME")]
    languages: Vec<String>,
}

fn region(text: &str) -> Result<Region, ArgumentError> {
    if text.contains(',') { rect(text).map(Region::Rect) } else { Ok(Region::Named(text.into())) }
}

pub fn rect(text: &str) -> Result<Rect, ArgumentError> {
    let numbers: Option<Vec<i32>> =
        text.trim_matches(['[', ']']).split(',').map(|number| number.trim().parse().ok()).collect();
    let numbers: [i32; 4] =
        numbers.and_then(|numbers| numbers.try_into().ok()).ok_or(ArgumentError::Form("X,Y,WIDTH,HEIGHT"))?;
    Rect::try_from(numbers).map_err(|error| ArgumentError::Rect(error.to_string()))
}

struct Screenshot {
    config: Arc<BenchConfig>,
    screen: usize,
    frame: Frame,
}

impl Source {
    /// With `takes_any`, the black of a lost signal will do.
    fn capture(&self, takes_any: bool) -> Result<Screenshot, Exit> {
        let config = Arc::new(match (&self.bench, &self.image) {
            (Some(bench), _) => BenchConfig::load(bench)?,
            (None, image) => BenchConfig::of_image(image.as_deref().unwrap_or(Path::new(""))),
        });
        let screen = config.screen(self.display.as_deref()).map_err(Exit::usage)?;
        let frame = match &self.image {
            Some(path) => Frame::new(&picture::load(path).map_err(Exit::usage)?.into_rgb8()),
            None => {
                let mut devices = Devices::new(Arc::clone(&config));
                devices.open_display(screen);
                let display = devices.display(screen)?;
                display.confirm().map_err(Exit::error)?;
                match display.history().outages().current().map(|outage| outage.cause) {
                    Some(cause @ DeviceError::NoSignal { .. }) if takes_any => warn(format!("note: {cause}")),
                    Some(cause) => return Err(Exit::error(cause)),
                    None => {}
                }
                // Some panels begin each connection with a black picture.
                let deadline = Timestamp::now() + millis(if display.follows_device() { 1000 } else { 0 });
                while is_blank(&display.history().latest().frame) && Timestamp::now() < deadline {
                    sleep_until(Timestamp::now() + millis(20));
                }
                display.history().latest().frame
            }
        };
        Ok(Screenshot { config, screen, frame })
    }
}

impl Screenshot {
    fn widgets(&self, finder: &mut Finder, region: Option<&Region>) -> Result<Vec<Widget>, Exit> {
        let area = self.area(region)?;
        Ok(finder
            .widgets(&self.frame)?
            .listed()
            .filter(|widget| area.contains(widget.rect.centre()))
            .cloned()
            .collect())
    }

    fn area(&self, region: Option<&Region>) -> Result<Rect, Exit> {
        self.config.area(region, self.screen, self.frame.bounds()).map_err(Exit::usage)
    }
}

impl OcrArguments {
    /// Runs `read` on the frame, and then says which engine stood in, if one did.
    fn with_finder<T>(&self, read: impl FnOnce(&mut Finder, &Screenshot) -> Result<T, Exit>) -> Result<T, Exit> {
        let shot = self.source.capture(false)?;
        let mut settings =
            OcrSettings { engine: self.engine.unwrap_or(shot.config.ocr.engine), ..shot.config.ocr.clone() };
        settings.languages.extend(self.languages.iter().cloned());
        let mut finder = Finder::new(Arc::clone(&shot.config), Ocr::open(&settings).map_err(Exit::error)?);
        let outcome = read(&mut finder, &shot);
        finder.ocr.take_notices().iter().for_each(|notice| warn(format!("note: {notice}")));
        outcome
    }
}

pub fn screen(command: &Command) -> Result<Status, Exit> {
    match command {
        Command::Ask(command) => super::ask::ask(command),
        Command::Shot { source, out } => save(&source.capture(true)?, None, out),
        Command::Crop { source, region, out } => save(&source.capture(false)?, Some(region), out),
        Command::Text { ocr_arguments, json } => ocr_arguments.with_finder(|finder, shot| {
            let mut elements = finder.read(&shot.frame, shot.area(ocr_arguments.region.as_ref())?, "")?;
            if elements.iter().any(Element::may_be_drawing) {
                let widgets = finder.widgets(&shot.frame)?;
                elements.retain(|element| !widgets.is_drawing(element));
            }
            if *json {
                say(serde_json::to_string(&elements).map_err(Exit::error)?);
            } else {
                elements.iter().for_each(|element| {
                    say(format!("{:24} {:.2}  {}", element.rect.to_string(), element.confidence, element.text))
                });
            }
            Ok(Status::Passed)
        }),
        Command::Widgets { ocr_arguments, json } => ocr_arguments.with_finder(|finder, shot| {
            let widgets = shot.widgets(finder, ocr_arguments.region.as_ref())?;
            if *json {
                say(serde_json::to_string(&widgets).map_err(Exit::error)?);
            } else {
                widgets.iter().for_each(|widget| say(format!("{:24} {widget}", widget.rect.to_string())));
            }
            Ok(Status::Passed)
        }),
        Command::Find { texts, ocr_arguments, json } => {
            ocr_arguments.with_finder(|finder, shot| find(finder, shot, texts, ocr_arguments.region.as_ref(), *json))
        }
        Command::Annotate { ocr_arguments, out } => ocr_arguments.with_finder(|finder, shot| {
            let area = shot.area(ocr_arguments.region.as_ref())?;
            // A locator is used on the whole screen, wherever it was copied from.
            let (frame, all) = (&shot.frame, finder.read(&shot.frame, shot.frame.bounds(), "")?);
            let elements: Vec<_> = (all.iter().filter(|element| area.contains(element.rect.centre())))
                .map(|element| (element.clone(), name_of(finder, frame, shot.screen, element, &all)))
                .collect();
            let widgets = offers(finder, frame, shot.screen, area)?;
            let page = report::annotate(&shot.frame, &elements, &widgets, finder.ocr.name()).map_err(Exit::error)?;
            files::write(out, page.as_bytes()).map_err(Exit::error)?;
            warn(format!("wrote {} with {} elements and {} widgets", out.display(), elements.len(), widgets.len()));
            Ok(Status::Passed)
        }),
    }
}

fn save(shot: &Screenshot, region: Option<&Region>, out: &Path) -> Result<Status, Exit> {
    let area = shot.area(region)?;
    picture::save_png(&shot.frame.crop(area), out).map_err(Exit::error)?;
    warn(format!("wrote {} ({}x{})", out.display(), area.w, area.h));
    Ok(Status::Passed)
}

fn find(
    finder: &mut Finder,
    shot: &Screenshot,
    texts: &[String],
    region: Option<&Region>,
    as_json: bool,
) -> Result<Status, Exit> {
    let (mut results, mut status) = (Vec::new(), Status::Passed);
    for text in texts {
        if text.trim().is_empty() {
            return Err(Exit::usage("a text to find is empty"));
        }
        let query = Query { region: region.cloned(), ..Query::contains(&text.replace("${", "$${")) };
        let matches = finder.find(&shot.frame, shot.screen, &query, MatchMode::Exact)?.matches;
        if matches.is_empty() {
            status = Status::Failed;
            warn(format!("\"{text}\" is not found: {}", finder.explain_miss(&shot.frame, shot.screen, &query)?.0));
        }
        for found in matches.iter().filter(|_| !as_json) {
            say(format!("\"{text}\" at {} in \"{}\"", found.rect, found.text.as_deref().unwrap_or_default()));
        }
        let matches: Vec<_> = matches.iter().map(|found| json!({ "text": found.text, "box": found.rect })).collect();
        results.push(json!({ "query": text, "matches": matches }));
    }
    if as_json {
        say(json!(results));
    }
    Ok(status)
}
