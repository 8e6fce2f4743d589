//! The plans in the bench file's folder, for the page to offer.

use std::path::Path;

use schemars::JsonSchema;
use serde::Serialize;

use crate::config::BenchConfig;
use crate::plan::{self, Params};
use crate::util::files;

/// A bench file may lie in a home folder.
const MAX_ENTRIES: usize = 5000;
const MAX_DEPTH: usize = 5;

#[derive(Serialize, JsonSchema)]
pub struct ListedPlan {
    /// From the bench file's folder, as `plans` takes it.
    path: String,
    tests: usize,
    /// The first mistake in it.
    problem: Option<String>,
}

pub fn list(config: &BenchConfig) -> Vec<ListedPlan> {
    let (root, state_dir) = (files::resolved(&config.folder.join(".")), files::resolved(&config.state_dir));
    let (mut folders, mut plans, mut entries_left) = (vec![(root.clone(), 0)], Vec::new(), MAX_ENTRIES);
    while let Some((folder, depth)) = folders.pop() {
        for entry in std::fs::read_dir(folder).into_iter().flatten().flatten().take(entries_left) {
            entries_left -= 1;
            let path = entry.path();
            if entry.file_name().to_string_lossy().starts_with(['.', '~']) || path == state_dir {
                continue;
            } else if entry.file_type().is_ok_and(|kind| kind.is_dir()) {
                folders.extend((depth < MAX_DEPTH && path != config.runs_folder()).then_some((path, depth + 1)));
            } else if path.is_file() {
                plans.extend(describe(&path, &root));
            }
        }
    }
    plans.sort_by(|a, b| alphanumeric_sort::compare_str(&a.path, &b.path));
    plans
}

fn describe(path: &Path, root: &Path) -> Option<ListedPlan> {
    let (tests, problems) = plan::load(&[path.into()], &Params::new());
    let problem = problems.into_iter().find(|problem| !problem.is_warning).map(|problem| problem.message);
    let path = path.strip_prefix(root).ok().filter(|_| !tests.is_empty())?.to_str()?.into();
    Some(ListedPlan { path, tests: tests.len(), problem })
}
