//! Plans on their way to a bench, with the files that they use.

use std::collections::BTreeMap;
use std::path::{Component, Path, PathBuf};

use base64::Engine;
use base64::engine::general_purpose::STANDARD;

use super::state::RunRequest;
use crate::config::{BenchConfig, Problem};
use crate::plan::{Question, StepKind, Test, named_files};
use crate::run::{self, SelectionError, preflight};
use crate::step::{Action, ActionKind, BusAction, template};
use crate::util::files::{self, FileError, MIB};

pub const MAX_BYTES: u64 = 48 * MIB;
pub(super) const MAX_FILES: usize = 10_000;

/// Why plans cannot be sent to a service, or run by it.
#[derive(Debug, thiserror::Error)]
pub enum BundleError {
    #[error(transparent)]
    File(#[from] FileError),
    #[error(transparent)]
    Selection(#[from] SelectionError),
    /// The errors in the plans, a line each.
    #[error("{0}")]
    Plans(String),
    #[error("the plans and their files are larger than the limit of {limit_mib} MiB")]
    TooLarge { limit_mib: u64 },
    #[error("there are more files than the limit of {limit}")]
    TooManyFiles { limit: usize },
    #[error("{path} is not in Base64")]
    NotBase64 { path: PathBuf },
    #[error("{path} is not a relative path without `..`")]
    FileOutside { path: PathBuf },
    #[error("`plans` are relative paths without `..`")]
    PlanOutside,
}

/// Each file's content in Base64, by its relative path.
pub type Files = BTreeMap<PathBuf, String>;

pub fn is_inside(path: &Path) -> bool {
    path.components().all(|part| matches!(part, Component::Normal(_) | Component::CurDir))
}

/// Paths inside `root` are given from there.
fn ensure_no_errors(problems: &[Problem], root: Option<&Path>) -> Result<(), BundleError> {
    let errors: Vec<String> =
        problems.iter().filter(|problem| !problem.is_warning).take(100).map(Problem::to_string).collect();
    let text = errors.join("\n");
    let text = root.map_or(text.clone(), |root| text.replace(&format!("{}/", root.display()), ""));
    if errors.is_empty() { Ok(()) } else { Err(BundleError::Plans(text)) }
}

/// Gathers the request's plans and whatever they read, and makes its paths relative to a folder that holds all.
pub fn pack(request: &mut RunRequest) -> Result<Files, BundleError> {
    let ((tests, problems), mut used) =
        files::watching_reads(None, || preflight(&request.plans, &request.params, None));
    ensure_no_errors(&problems, None)?;
    for test in &tests {
        test.walk(&mut |step, _| {
            if let StepKind::Do(Action { kind: ActionKind::Bus(BusAction::Replay { replay, .. }), .. }) = &step.kind {
                used.insert(replay.into());
            }
        });
    }
    let whole = |paths: &mut dyn Iterator<Item = &PathBuf>| paths.map(|path| files::resolved(path)).collect::<Vec<_>>();
    let (used, plans) = (whole(&mut used.iter()), whole(&mut request.plans.iter()));
    let holds_all = |folder: &&Path| {
        used.iter().all(|path| path.starts_with(folder) && path != folder)
            && plans.iter().all(|path| path.starts_with(folder))
    };
    // From the working folder, plans have the names that their user knows, and the history tells them apart.
    let working = files::resolved(Path::new("."));
    let mut folders = [working.as_path()].into_iter().chain(plans.iter().take(1).flat_map(|first| first.ancestors()));
    let root = folders.find(holds_all).unwrap_or(Path::new("/"));
    let relative = |path: &PathBuf| path.strip_prefix(root).unwrap_or(path).to_path_buf();
    let (mut packed, mut bytes) = (Files::new(), 0);
    for path in &used {
        let content = STANDARD.encode(files::read(path, MAX_BYTES)?);
        bytes += content.len() as u64;
        if bytes > MAX_BYTES {
            return Err(BundleError::TooLarge { limit_mib: MAX_BYTES / MIB * 3 / 4 });
        }
        packed.insert(relative(path), content);
    }
    request.plans = plans.iter().map(relative).collect();
    Ok(packed)
}

pub fn unpack(packed: &Files, folder: &Path) -> Result<(), BundleError> {
    if packed.len() > MAX_FILES {
        return Err(BundleError::TooManyFiles { limit: MAX_FILES });
    }
    packed.iter().try_for_each(|(path, content)| {
        let bytes = STANDARD.decode(content).map_err(|_| BundleError::NotBase64 { path: path.clone() })?;
        if !is_inside(path) || path.file_name().is_none() {
            return Err(BundleError::FileOutside { path: path.clone() });
        }
        files::write(&folder.join(path), &bytes).map_err(BundleError::from)
    })
}

/// The tests to run, read afresh. With a `root`, the plans start there and can read nothing outside it.
pub fn load(request: &RunRequest, root: Option<&Path>, config: &BenchConfig) -> Result<Vec<Test>, BundleError> {
    let paths = root.map_or_else(|| Ok(request.plans.clone()), |root| plans_in(request, root))?;
    let allowed = root.map(|root| readable(root, config));
    let ((tests, problems), _) = files::watching_reads(allowed, || preflight(&paths, &request.params, Some(config)));
    ensure_no_errors(&problems, root)?;
    Ok(request.selection.apply(tests)?)
}

fn plans_in(request: &RunRequest, root: &Path) -> Result<Vec<PathBuf>, BundleError> {
    let whole = |path: &PathBuf| is_inside(path).then(|| root.join(path)).ok_or(BundleError::PlanOutside);
    request.plans.iter().map(whole).collect()
}

fn readable(root: &Path, config: &BenchConfig) -> Vec<PathBuf> {
    config.images.values().cloned().chain([root.into()]).collect()
}

/// The tests that a request selects, for benches of which nothing is known.
pub fn select(request: &RunRequest) -> Result<Vec<Test>, BundleError> {
    let (tests, problems) = preflight(&request.plans, &request.params, None);
    ensure_no_errors(&problems, None)?;
    Ok(request.selection.apply(tests)?)
}

/// All the tests of the plans in `root`. Each must pass [`ensure_inside`] and [`inspect`] before it is run.
pub fn read(request: &RunRequest, root: &Path, config: &BenchConfig) -> Result<Vec<Test>, BundleError> {
    let paths = plans_in(request, root)?;
    let read = || run::read_plans(&paths, &request.params, Some(config));
    let ((tests, problems), _) = files::watching_reads(Some(vec![root.into()]), read);
    ensure_no_errors(&problems, Some(root)).map(|()| tests)
}

/// Refuses a step that would read a file outside `root` when it runs.
pub fn ensure_inside(tests: &[Test], root: &Path) -> Result<(), BundleError> {
    let mut problems = Vec::new();
    for test in tests {
        test.walk(&mut |step, _| {
            let json = serde_json::to_value(step).unwrap_or_default();
            let document = if let StepKind::Get(Question { file, .. }) = &step.kind { file.as_deref() } else { None };
            for path in named_files(&json).into_iter().map(Path::new).chain(document) {
                if template::has_placeholder(&path.to_string_lossy()) {
                    problems.push(step.origin.error("a plan that is sent to a pool cannot name a file by a variable"));
                } else if !files::resolved(path).starts_with(files::resolved(root)) {
                    problems.push(step.origin.error(FileError::Outside(path.into())));
                }
            }
        });
    }
    problems.sort();
    problems.dedup();
    ensure_no_errors(&problems, Some(root))
}

/// Refuses tests that need what this bench lacks, or what it does not allow.
pub fn inspect(tests: &[Test], root: &Path, config: &BenchConfig) -> Result<(), BundleError> {
    let (problems, _) = files::watching_reads(Some(readable(root, config)), || run::inspect(tests, Some(config)));
    ensure_no_errors(&problems, Some(root))
}
