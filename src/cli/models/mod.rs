//! `models`.

mod fetch;

use std::path::PathBuf;

use indicatif::{ProgressBar, ProgressStyle};
use vision::ocr::weights;

use self::fetch::{HUB, PINS};
use super::{Exit, Status, say};

#[derive(clap::Subcommand)]
pub enum Command {
    /// Download the pinned PP-OCRv6 weights (31 MB) and verify their checksums
    Fetch {
        /// Where they go [default: $BENCHPILOT_MODELS, else ~/.local/share/benchpilot/models]
        #[arg(long, value_name = "DIR")]
        dir: Option<PathBuf>,
        /// A mirror of the hub, or a folder that was fetched on another machine
        #[arg(long, value_name = "URL|DIR", default_value = HUB)]
        from: String,
    },
    /// Run 24 goals and expectations on the simulator, some of them false; exit 1 for a false pass
    Eval(super::eval::Arguments),
}

pub fn models(command: &Command) -> Result<Status, Exit> {
    match command {
        Command::Fetch { dir, from } => fetch(weights::own_folder(dir.as_deref()), from),
        Command::Eval(arguments) => super::eval::eval(arguments),
    }
}

fn fetch(folder: PathBuf, from: &str) -> Result<Status, Exit> {
    for pin in PINS.iter().filter(|pin| !pin.is_in(&folder)) {
        let style = ProgressStyle::with_template("{msg:9} {wide_bar} {bytes}/{total_bytes} {bytes_per_sec}")
            .map_err(Exit::error)?;
        let bar = ProgressBar::new(pin.bytes).with_style(style).with_message(pin.file);
        let fetched = pin.fetch(from, &folder, |bytes| bar.set_position(bytes));
        bar.finish_and_clear();
        fetched.map_err(Exit::error)?;
        say(format!("fetched {}", pin.file));
    }
    say(format!("The PP-OCRv6 weights in {} have their pinned checksums.", folder.display()));
    Ok(Status::Passed)
}
