//! Joins the outcomes of a run's jobs into the event log of one run.

use std::collections::{BTreeMap, BTreeSet};
use std::fs::File;
use std::io::Write;
use std::path::{Path, PathBuf};

use base64::Engine;
use base64::engine::general_purpose::STANDARD;

use super::evidence::Evidence;
use super::records::{Attempt, Ending, OrderedTest, RunHeader, unpack};
use super::{Pool, PoolError};
use crate::report::{self, Summary};
use crate::run::{Event, Record, TRACE_FILE};
use crate::service::state::RunRequest;
use crate::step::{ReasonCode, StepError, Verdict};
use crate::util::files::{self, FileError};

/// Each bench has a bus of its own, so each has its trace in a folder below this one.
const TRACES_FOLDER: &str = "benches";

pub struct Collector {
    folder: PathBuf,
    /// The records of each test, by its place.
    tests: BTreeMap<usize, Vec<Record>>,
    notices: Vec<String>,
    engines: BTreeSet<String>,
    /// The folders that have a CAN trace, with the interfaces of their benches.
    traces: BTreeMap<PathBuf, Vec<String>>,
}

impl Collector {
    pub fn new(folder: &Path) -> Self {
        // An earlier run's trace must not be taken for this one's.
        for bench in std::fs::read_dir(folder.join(TRACES_FOLDER)).into_iter().flatten().flatten() {
            [TRACE_FILE, report::ASC_FILE].iter().for_each(|name| drop(std::fs::remove_file(bench.path().join(name))));
        }
        let (tests, notices, engines, traces) = Default::default();
        Self { folder: folder.into(), tests, notices, engines, traces }
    }

    /// `attempts` end with the one that counts. Returns the records of the job's tests.
    pub fn add(&mut self, pool: &Pool, job: &[OrderedTest], attempts: &[&Attempt]) -> Result<Vec<Record>, PoolError> {
        // Nothing is kept before all is fetched, so that a broken connection can be followed by another try.
        let fetched = attempts.iter().map(|attempt| fetch(pool, attempt, job)).collect::<Result<Vec<_>, _>>()?;
        let mut tests = vec![Vec::<Record>::new(); job.len()];
        let mut failures = BTreeMap::<usize, StepError>::new();
        for (number, (attempt, evidence)) in attempts.iter().zip(fetched).enumerate() {
            let prefix = format!("{:05}-{number}", job.first().map_or(0, |first| first.place));
            let bench = attempt.bench.as_deref().unwrap_or_default();
            let parts = self.store(evidence, &prefix, bench)?;
            for (index, (test, mut records)) in job.iter().zip(parts).enumerate() {
                for record in &mut records {
                    match &mut record.event {
                        Event::TestStarted { .. } => record.event = started(test, attempt.bench.clone(), number > 0),
                        Event::TestEnded { reason, .. } => {
                            keep_failure(reason, attempt.failures.get(&index), &mut failures, index, bench)
                        }
                        _ => {}
                    }
                }
                tests[index].extend(records);
            }
        }
        let all = tests.concat();
        self.tests.extend(job.iter().map(|test| test.place).zip(tests));
        Ok(all)
    }

    /// Stores the files of an attempt, and returns its records test by test.
    fn store(&mut self, evidence: Evidence, prefix: &str, bench: &str) -> Result<Vec<Vec<Record>>, FileError> {
        // A bench's names are taken for their last part alone.
        let own_name = |file: &Path| format!("frames/{prefix}-{}", file.file_name().unwrap_or_default().display());
        // No log names them before the run's end, and a sync for each would let the client fall behind a large pool.
        for (file, content) in &evidence.pictures {
            let path = self.folder.join(own_name(file));
            files::create_folder(files::folder_of(&path))?;
            std::fs::write(&path, STANDARD.decode(content).unwrap_or_default()).map_err(FileError::writing(&path))?;
        }
        if !evidence.trace.is_empty() {
            let name = bench.replace(|letter: char| !letter.is_alphanumeric(), "-");
            let folder = self.folder.join(TRACES_FOLDER).join(name.chars().take(60).collect::<String>());
            let (path, is_new) = (folder.join(TRACE_FILE), !self.traces.contains_key(&folder));
            files::create_folder(&folder)?;
            let file = if is_new { File::create(&path) } else { File::options().append(true).open(&path) };
            file.and_then(|mut file| file.write_all(evidence.trace.as_bytes())).map_err(FileError::writing(&path))?;
            self.traces.insert(folder, evidence.interfaces);
        }
        let (mut tests, mut is_in_test) = (Vec::<Vec<Record>>::new(), false);
        for mut record in evidence.records {
            match &mut record.event {
                Event::Engine { name } => drop(self.engines.insert(name.clone())),
                Event::Notice { text } => self.notices.push(format!("{bench}: {text}")),
                Event::RunStarted { .. } | Event::RunEnded { .. } => {}
                event => {
                    if let Event::Observed { picture: Some(picture), .. } = event {
                        picture.file = own_name(picture.file.as_ref());
                    }
                    let is_start = matches!(event, Event::TestStarted { .. });
                    let is_end = matches!(event, Event::TestEnded { .. });
                    tests.extend(is_start.then(Vec::new));
                    tests
                        .last_mut()
                        .filter(|_| is_start || is_in_test)
                        .into_iter()
                        .for_each(|test| test.push(record.clone()));
                    is_in_test = (is_in_test || is_start) && !is_end;
                }
            }
        }
        Ok(tests)
    }

    /// `first` is the run's first event, and `ms` how long it took.
    pub fn write(self, first: Event, header: &RunHeader, request: &RunRequest, ms: u64) -> Result<Summary, PoolError> {
        let engines = Vec::from_iter(self.engines).join(" and ");
        let mut seen = BTreeSet::new();
        let notices = self.notices.into_iter().filter(|text| seen.insert(text.clone()));
        let head = [first].into_iter().chain((!engines.is_empty()).then_some(Event::Engine { name: engines }));
        let head = head.chain(notices.map(|text| Event::Notice { text })).map(|event| Record { ms: 0, event });
        let last = Record { ms, event: Event::RunEnded { cancelled: header.is_cancelled() } };
        report::write_log(&self.folder, head.chain(self.tests.into_values().flatten()).chain([last]))?;
        for (folder, interfaces) in self.traces.iter().filter(|_| request.asc) {
            report::write_asc(folder, interfaces)?;
        }
        Ok(report::write(&self.folder, request.markdown)?)
    }
}

fn started(test: &OrderedTest, bench: Option<String>, is_retry: bool) -> Event {
    let mut event = test.test.started(test.round, is_retry);
    if let Event::TestStarted { bench: named, .. } = &mut event {
        *named = bench;
    }
    event
}

/// What was seen to fail stays failed, whatever became of its bench, and whatever a later attempt finds.
fn keep_failure(
    reason: &mut Option<StepError>,
    seen: Option<&StepError>,
    earlier: &mut BTreeMap<usize, StepError>,
    index: usize,
    bench: &str,
) {
    match reason.clone().filter(|reason| reason.verdict() == Verdict::Failed).or(seen.cloned()) {
        Some(failure) => {
            earlier.insert(index, failure.code.because(format!("in an earlier attempt, on {bench}: {failure}")));
            *reason = Some(failure);
        }
        None => *reason = earlier.get(&index).cloned().or(reason.take()),
    }
}

/// Evidence with exactly the job's tests. Whatever is missing or does not fit makes them errors.
fn fetch(pool: &Pool, attempt: &Attempt, job: &[OrderedTest]) -> Result<Evidence, PoolError> {
    let fetched = match &attempt.ending {
        Ending::Inline(text) => Evidence::from_inline(text),
        Ending::Stored(name) => pool.object(name).and_then(|packed| unpack("a test's result", &packed)),
        Ending::NotRun(reason) => return Ok(without_steps(job, reason)),
        Ending::Rejected(why) => return Ok(without_steps(job, &ReasonCode::Refused.because(why))),
    };
    match fetched {
        Ok(evidence) if is_of(&evidence, job) => Ok(evidence),
        Ok(_) => Ok(without_steps(job, &ReasonCode::Storage.because("the bench has sent the results of other tests"))),
        Err(error) if error.is_transient() => Err(error),
        Err(error) => Ok(without_steps(job, &ReasonCode::Storage.because(error))),
    }
}

fn is_of(evidence: &Evidence, job: &[OrderedTest]) -> bool {
    let marks = evidence.records.iter().filter_map(|record| match &record.event {
        Event::TestStarted { id, .. } => Some(Some(id.clone())),
        Event::TestEnded { .. } => Some(None),
        _ => None,
    });
    marks.eq(job.iter().flat_map(|test| [Some(test.id()), None]))
}

fn without_steps(job: &[OrderedTest], reason: &StepError) -> Evidence {
    let end = || Event::TestEnded { checks: Some(0), reason: Some(reason.clone()) };
    let events = job.iter().flat_map(|test| [started(test, None, false), end()]);
    Evidence { records: events.map(|event| Record { ms: 0, event }).collect(), ..Evidence::default() }
}
