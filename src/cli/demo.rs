//! `demo`: the same plan three times on the simulated cockpit.

use std::path::{Path, PathBuf};

use console::Term;
use vision::ocr::EngineChoice;

use super::check::{Plans, has_errors};
use super::run::{Job, stop_on_signals};
use super::{Exit, Status, say};
use crate::config::{BenchConfig, CacheMode};
use crate::report::{self, Progress, Summary};
use crate::step::Verdict;
use crate::util::files;

const BENCH: &str = "bench.toml";
const PLANS: [&str; 2] = ["plan.toml", "plan.csv"];
const FILES: [(&str, &[u8]); 6] = [
    (BENCH, include_bytes!("../../config/demo/bench.toml")),
    (PLANS[0], include_bytes!("../../config/demo/plan.toml")),
    (PLANS[1], include_bytes!("../../config/demo/plan.csv")),
    ("cockpit.dbc", crate::sim::DBC.as_bytes()),
    ("abs.png", include_bytes!("../../config/demo/abs.png")),
    ("next-track.png", include_bytes!("../../config/demo/next-track.png")),
];

#[derive(clap::Args)]
pub struct Arguments {
    /// Where the demo's files and reports go
    #[arg(long, value_name = "DIR", default_value = "benchpilot-demo")]
    out: PathBuf,
    /// The OCR engine
    #[arg(long, value_enum, default_value_t)]
    engine: EngineChoice,
}

struct Pass {
    folder: &'static str,
    title: &'static str,
    cache: CacheMode,
    has_defect: bool,
}

const PASSES: [Pass; 3] = [
    Pass {
        folder: "planned",
        title: "Plan each goal, and store what is verified",
        cache: CacheMode::Record,
        has_defect: false,
    },
    Pass {
        folder: "replayed",
        title: "Replay the stored routes, with no planner",
        cache: CacheMode::Replay,
        has_defect: false,
    },
    Pass {
        folder: "defect",
        title: "Replay on a cockpit that shows the temperature one degree too high",
        cache: CacheMode::Replay,
        has_defect: true,
    },
];

pub fn demo(arguments: &Arguments) -> Result<Status, Exit> {
    let (out, stop) = (&arguments.out, stop_on_signals()?);
    let folder = unpack(out)?;
    let mut summaries = Vec::new();
    for (pass, number) in PASSES.iter().zip(1..) {
        say(console::style(format!("{number}/3  {}", pass.title)).bold());
        let mut config = BenchConfig::load(&folder.join(BENCH))?;
        (config.ocr.engine, config.sim.wrong_value) = (arguments.engine, pass.has_defect);
        let (tests, problems) =
            Plans { paths: PLANS.map(|plan| folder.join(plan)).into(), params: Vec::new() }.load(Some(&config));
        if has_errors(&problems) {
            return Ok(Status::Usage);
        }
        let job = Job {
            options: pass.cache.into(),
            shard: None,
            out: &out.join(pass.folder),
            markdown: false,
            asc: false,
            stop: &stop,
        };
        summaries.push(job.execute(config, &tests, Progress::new(Term::stdout(), false))?);
        say("");
        if stop.is_raised() {
            return Ok(Status::Error);
        }
    }
    print_table(&summaries, out);
    let as_meant = |(pass, summary): (&Pass, &Summary)| {
        let totals = summary.totals();
        totals.error == 0
            && (totals.failed > 0) == pass.has_defect
            && (totals.planner_calls == 0) == (pass.cache == CacheMode::Replay)
    };
    if PASSES.iter().zip(&summaries).all(as_meant) {
        say(format!(
            "\nEdit the plan and run it yourself:\n  benchpilot run {} --bench {}",
            folder.join(PLANS[0]).display(),
            folder.join(BENCH).display()
        ));
        return Ok(Status::Passed);
    }
    say("\nThe demo did not go as it should: the first two runs must pass, and the third must fail.");
    Ok(if summaries.iter().any(|summary| summary.verdict() == Verdict::Error) { Status::Error } else { Status::Failed })
}

/// Writes the demo's files into a folder that holds no edited ones, and returns it.
pub fn unpack(out: &Path) -> Result<PathBuf, Exit> {
    let is_unedited = |folder: &PathBuf| {
        FILES.iter().all(|(name, bytes)| std::fs::read(folder.join(name)).map_or(true, |old| old == *bytes))
    };
    let mut folders = std::iter::once("cockpit".into())
        .chain((2..100).map(|number| format!("cockpit-{number}")))
        .map(|name| out.join(name));
    let folder = folders
        .find(is_unedited)
        .ok_or_else(|| Exit::usage("the folder is full of edited demos; name another with --out"))?;
    FILES.iter().try_for_each(|(name, bytes)| files::write(&folder.join(name), bytes)).map_err(Exit::error)?;
    Ok(folder)
}

fn print_table(summaries: &[Summary], out: &Path) {
    let row = |label: &str, cell: &dyn Fn(usize) -> String| {
        say(format!("{label:18}{}", (0..summaries.len()).map(|pass| format!("{:11}", cell(pass))).collect::<String>())
            .trim_end());
    };
    row("", &|pass| PASSES[pass].folder.into());
    for (index, test) in summaries[0].tests.iter().enumerate() {
        row(&test.id, &|pass| summaries[pass].tests.get(index).map_or(String::new(), |test| test.verdict.to_string()));
    }
    row("planner calls", &|pass| summaries[pass].totals().planner_calls.to_string());
    row("time", &|pass| report::duration(summaries[pass].duration_ms));
    say(format!("\nText was read by {}. Reports:", summaries[0].engine.as_deref().unwrap_or("no engine")));
    PASSES.iter().for_each(|pass| say(format!("  {}", out.join(pass.folder).join(report::HTML_FILE).display())));
}
