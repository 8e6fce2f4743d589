//! `cache`: the stored routes.

use std::path::PathBuf;

use serde_json::{Value, json};

use super::{Exit, Status, say, warn};
use crate::config::BenchConfig;
use crate::route::{Entry, Lookup, Route, RouteStep, Store};
use crate::step::{ParseError, PlanDuration};

#[derive(clap::Args)]
pub struct Arguments {
    #[command(subcommand)]
    command: Command,
    #[arg(long, value_name = "FILE", global = true)]
    bench: Option<PathBuf>,
}

#[derive(clap::Subcommand)]
enum Command {
    /// A line for each goal and sentence
    List {
        #[arg(long)]
        json: bool,
    },
    /// The routes of one, step by step
    Show { id: String },
    /// Delete what has not been used for a while, and what is damaged
    Prune {
        #[arg(long, value_name = "DURATION", default_value = "30d", value_parser = days)]
        unused: PlanDuration,
        /// Only print what would go
        #[arg(long)]
        dry_run: bool,
    },
    /// Keep repairs, and forget the routes that they replaced
    Accept(Repairs),
    /// Go back to the routes from before their repairs
    Revert(Repairs),
}

#[derive(clap::Args)]
struct Repairs {
    /// An id from `cache list`, or the beginning of one
    #[arg(required_unless_present = "all", conflicts_with = "all")]
    id: Option<String>,
    #[arg(long)]
    all: bool,
}

fn days(text: &str) -> Result<PlanDuration, ParseError> {
    let days = text.strip_suffix('d').and_then(|days| days.parse::<u16>().ok());
    days.map_or_else(|| text.parse(), |days| Ok(PlanDuration(std::time::Duration::from_secs(86_400 * u64::from(days)))))
}

fn describe_context(route: &Route) -> String {
    let parts = [
        route.context.variant.clone(),
        route.context.size.map(|[w, h]| format!("{w}x{h}")),
        route.context.theme().map(String::from),
    ];
    parts.into_iter().flatten().reduce(|all, part| format!("{all}, {part}")).unwrap_or("any screen".into())
}

fn print_steps(steps: &[RouteStep]) {
    for step in steps {
        say(match step {
            RouteStep::Expect(check) => format!("    expect that {check}"),
            RouteStep::Do { action, anchors, unless, is_optional } => {
                let places: String = anchors
                    .iter()
                    .filter(|anchor| anchor.is_known())
                    .map(|anchor| format!(" at {}", anchor.rect))
                    .collect();
                let unless = unless.as_ref().map_or(String::new(), |reached| format!(", unless {reached}"));
                format!("    {action}{places}{unless}{}", if *is_optional { ", if it is there" } else { "" })
            }
        });
    }
}

/// Those that can be read. The others get a warning.
fn entries(store: &Store, beginning: Option<&str>) -> Result<Vec<Entry>, Exit> {
    let mut ids = store.ids();
    ids.retain(|id| id.starts_with(beginning.unwrap_or_default()));
    if let Some(beginning) = beginning.filter(|_| ids.len() != 1) {
        return Err(Exit::usage(format!("{} ids begin with `{beginning}`; see `cache list`", ids.len())));
    }
    let read = |id: &String| match store.read(id) {
        Ok(Lookup::Found(entry)) => Some(entry),
        Ok(Lookup::Missing) => None,
        Ok(Lookup::Damaged(why)) | Err(crate::step::StepError { message: why, .. }) => {
            warn(format!("warning: {why}"));
            None
        }
    };
    Ok(ids.iter().filter_map(read).collect())
}

pub fn cache(Arguments { command, bench }: &Arguments) -> Result<Status, Exit> {
    let store = Store::new(
        &BenchConfig::load(bench.as_deref().ok_or_else(|| Exit::usage("name the bench file with --bench"))?)?.state_dir,
    );
    let is_repaired = |entry: &Entry| entry.routes.iter().any(|route| route.previous.is_some());
    match command {
        Command::List { json } => {
            let (entries, day) = (entries(&store, None)?, |entry: &Entry| {
                chrono::DateTime::<chrono::Local>::from(entry.last_used).format("%Y-%m-%d").to_string()
            });
            let row = |entry: &Entry| json!({ "id": entry.id, "sentence": entry.key.sentence(), "routes": entry.routes.len(), "repaired": is_repaired(entry), "last_used": day(entry) });
            json.then(|| say(entries.iter().map(row).collect::<Value>()));
            for entry in entries.iter().filter(|_| !json) {
                let routes =
                    if entry.routes.len() > 1 { format!(", {} routes", entry.routes.len()) } else { String::new() };
                say(format!(
                    "{}\n    {} (used {}{routes}{})",
                    entry.id,
                    entry.key.sentence().escape_debug().to_string().replace("\\\"", "\""),
                    day(entry),
                    if is_repaired(entry) { ", repaired" } else { "" }
                ));
            }
        }
        Command::Show { id } => {
            for entry in entries(&store, Some(id))? {
                say(entry.key.sentence());
                entry
                    .key
                    .expect
                    .iter()
                    .filter(|_| entry.key.goal.is_some())
                    .for_each(|until| say(format!("until {until}")));
                for route in &entry.routes {
                    say(format!(
                        "  On {}{}:",
                        describe_context(route),
                        if route.is_judged { ", with a model's judgement" } else { "" }
                    ));
                    print_steps(&route.steps);
                    if let Some(steps) = &route.previous {
                        say("  Before its repair:");
                        print_steps(steps);
                    }
                }
            }
        }
        Command::Prune { unused, dry_run } => {
            for id in store.ids() {
                // One of a later release is not ours to judge.
                let is_stale = store.read(&id).is_ok_and(|found| !matches!(found, Lookup::Found(entry) if entry.last_used.elapsed().unwrap_or_default() < unused.0));
                if is_stale {
                    (!dry_run).then(|| store.remove(&id)).transpose()?;
                    say(format!("{} {id}", if *dry_run { "would delete" } else { "deleted" }));
                }
            }
        }
        Command::Accept(repairs) | Command::Revert(repairs) => {
            let (repaired, reverts): (Vec<Entry>, _) = (
                entries(&store, repairs.id.as_deref())?.into_iter().filter(is_repaired).collect(),
                matches!(command, Command::Revert(_)),
            );
            repaired.is_empty().then(|| say("There is no repair."));
            for mut entry in repaired {
                for route in &mut entry.routes {
                    route.steps = route.previous.take().filter(|_| reverts).unwrap_or(std::mem::take(&mut route.steps));
                }
                store.replace(&entry.key, &entry.routes)?;
                say(format!("{} {}", if reverts { "reverted" } else { "accepted" }, entry.id));
            }
        }
    }
    Ok(Status::Passed)
}
