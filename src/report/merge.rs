//! Joins the event logs of several runs, such as the shards of one suite, into the log of one.

use std::path::{Path, PathBuf};

use super::summary::{read_log, write_log};
use super::{ReportError, Summary};
use crate::config::check_format;
use crate::run::{EVENTS_FILE, Event, Record, SelectedTest, Shard};
use crate::step::ReasonCode;
use crate::util::files::{self, MIB};

/// A shard that is missing, or that ended early, counts as an error: half a suite must not pass for the whole.
pub fn merge(runs: &[PathBuf], out: &Path) -> Result<(), ReportError> {
    let (mut records, mut header, mut shards, mut engines) = (Vec::new(), None, Vec::<Shard>::new(), Vec::new());
    let (mut benches, mut total, mut longest, mut cancelled) = (Vec::new(), 0, 0, false);
    for (run, number) in runs.iter().zip(1..) {
        let (summary, mut own) = (Summary::of_begun_tests(run)?, Vec::new());
        read_log(run, |record| own.push(record))?;
        own.extend(summary.unbegun_tests());
        let Some(Record { event: first @ Event::RunStarted { format, tests, shard, .. }, .. }) = own.first() else {
            return Err(ReportError::render(format!(
                "{} is not the event log of a run",
                run.join(EVENTS_FILE).display()
            )));
        };
        check_format(Some(*format)).map_err(|why| ReportError::render(format!("{}: {why}", run.display())))?;
        if let Some(twice) = shard.filter(|shard| shards.contains(shard)) {
            return Err(ReportError::render(format!("the shard {twice} is given twice")));
        }
        header.get_or_insert_with(|| first.clone());
        shards.extend(*shard);
        cancelled |= summary.was_cancelled;
        (total, longest) = (total + tests, longest.max(summary.duration_ms));
        engines.extend(summary.engine.filter(|engine| !engines.contains(engine)));
        for mut record in own {
            match &mut record.event {
                Event::RunStarted { .. } | Event::Engine { .. } | Event::RunEnded { .. } => continue,
                Event::TestStarted { bench, .. } => drop(bench.get_or_insert_with(|| summary.bench.clone())),
                Event::Observed { picture: Some(picture), .. } => {
                    let name = Path::new(&picture.file).file_name().unwrap_or_default().to_string_lossy().into_owned();
                    picture.file = format!("frames/{number:04}-{name}");
                    if let Ok(bytes) = files::read(&run.join("frames").join(name), 64 * MIB) {
                        files::write(&out.join(&picture.file), &bytes)?;
                    }
                }
                _ => {}
            }
            records.push(record);
        }
        benches.extend((!benches.contains(&summary.bench)).then_some(summary.bench));
    }
    let count = shards.iter().map(|shard| shard.count).max().unwrap_or(0);
    for missing in (1..=count).map(|index| Shard { index, count }).filter(|shard| !shards.contains(shard)) {
        let started = SelectedTest::stand_in(format!("shard {missing}")).started(None, false);
        let reason = ReasonCode::Cancelled.because("its run is not among those that were merged");
        records.extend(
            [started, Event::TestEnded { checks: None, reason: Some(reason) }].map(|event| Record { ms: 0, event }),
        );
        total += 1;
    }
    if let Some(Event::RunStarted { bench, tests, selected, shard, .. }) = &mut header {
        (*bench, *tests, *selected, *shard) = (benches.join(", "), total, Vec::new(), None);
    }
    let head =
        header.into_iter().chain([Event::Engine { name: engines.join(" and ") }]).map(|event| Record { ms: 0, event });
    let all = head.chain(records).chain([Record { ms: longest, event: Event::RunEnded { cancelled } }]);
    Ok(write_log(out, all)?)
}
