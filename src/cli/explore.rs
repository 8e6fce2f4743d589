//! `explore` and `map`.

use std::path::PathBuf;
use std::sync::Arc;

use super::{Exit, Status, say, warn};
use crate::config::{BenchConfig, DisplayConfig};
use crate::engine::{Bench, Observation, ObservationKind, Observer, action};
use crate::report;
use crate::route::map::{self, Map, Navigator};
use crate::step::PlanDuration;
use crate::util::files;

#[derive(clap::Args)]
pub struct MapArguments {
    #[arg(long, value_name = "FILE")]
    bench: PathBuf,
    /// Which of the bench's displays [default: its first]
    #[arg(long, value_name = "NAME")]
    display: Option<String>,
    /// Where the page goes [default: map.html beside the map, in the state folder]
    #[arg(long, value_name = "HTML")]
    out: Option<PathBuf>,
}

#[derive(clap::Args)]
pub struct ExploreArguments {
    #[command(flatten)]
    map: MapArguments,
    /// The most touches and keys
    #[arg(long, value_name = "N", default_value_t = 200)]
    max_actions: usize,
    #[arg(long, value_name = "DURATION", default_value = "15m")]
    time_limit: PlanDuration,
}

struct ProgressPrinter;

impl Observer for ProgressPrinter {
    fn observe(&self, observation: Observation) {
        (observation.kind == ObservationKind::Did).then(|| warn(observation.text.replace(char::is_control, " ")));
    }
}

pub fn explore(
    ExploreArguments { map: arguments, max_actions, time_limit }: &ExploreArguments,
) -> Result<Status, Exit> {
    let config = Arc::new(BenchConfig::load(&arguments.bench)?);
    let screen = &config.screens[config.screen(arguments.display.as_deref()).map_err(Exit::usage)?];
    screen.input.as_ref().ok_or_else(|| Exit::usage(screen.lacks_input()))?;
    if !config.explore.allowed && !matches!(screen.display, DisplayConfig::Sim { .. }) {
        return Err(Exit::usage(
            "exploring taps every label, and so changes settings; if this device may take that, write allowed = true under [explore]",
        ));
    }
    let navigator = Navigator::new(true, |text| warn(format!("note: {text}")));
    let bench = &mut Bench::open(Arc::clone(&config), Arc::new(ProgressPrinter), super::run::stop_on_signals()?)?;
    bench.begin_test(Some(*time_limit));
    bench.select_display(arguments.display.as_deref())?;
    let explored = map::explore(&navigator, bench, *max_actions);
    let is_whole = explored.and_then(|is_whole| action::make_safe(bench).map(|()| is_whole))?;
    say(if is_whole {
        "Every label within reach has been tried."
    } else {
        "The budget is spent. Another `explore` goes on from here."
    });
    map(arguments)
}

pub fn map(arguments: &MapArguments) -> Result<Status, Exit> {
    let config = BenchConfig::load(&arguments.bench)?;
    let (map, damage) = Map::load(&config, config.screen(arguments.display.as_deref()).map_err(Exit::usage)?)?;
    damage.iter().for_each(|text| warn(format!("note: {text}")));
    let out = arguments.out.clone().unwrap_or(map.folder.join("map.html"));
    files::write(&out, report::map_page(&config.name, &map).map_err(Exit::error)?.as_bytes()).map_err(Exit::error)?;
    say(format!(
        "{} screens, {} links\nMap: {}",
        map.screens.len(),
        map.screens.iter().map(|screen| screen.links.len()).sum::<usize>(),
        out.display()
    ));
    Ok(Status::Passed)
}
