//! The layout that docs/architecture.md describes.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::{Path, PathBuf};

use regex::Regex;

use crate::support::project;

/// From the bottom up. A module may use only those before it, so there can be no circle.
const LAYERS: [&str; 16] = [
    "util",
    "step",
    "vocabulary",
    "dbc",
    "config",
    "plan",
    "device",
    "sim",
    "engine",
    "route",
    "planner",
    "run",
    "report",
    "service",
    "library",
    "cli",
];
const MAX_FILES_OF_A_TYPE: usize = 3;

/// Each source file under `folder`, with its code less the comments.
fn sources(folder: &Path) -> Vec<(PathBuf, String)> {
    let read = |path: PathBuf| {
        if path.is_dir() {
            return sources(&path);
        }
        let text = if path.extension().is_some_and(|kind| kind == "rs") {
            fs::read_to_string(&path).unwrap()
        } else {
            String::new()
        };
        vec![(path, text.lines().filter(|line| !line.trim_start().starts_with("//")).collect::<Vec<_>>().join("\n"))]
    };
    fs::read_dir(folder).unwrap().flat_map(|entry| read(entry.unwrap().path())).collect()
}

#[test]
fn imports_point_downwards() {
    let entries = fs::read_dir(project("src")).unwrap().map(|entry| entry.unwrap().file_name().into_string().unwrap());
    let known: BTreeSet<String> =
        LAYERS.into_iter().chain(["lib.rs", "main.rs", "testing.rs"]).map(String::from).collect();
    assert_eq!(entries.collect::<BTreeSet<_>>(), known, "give a new module its place in LAYERS");
    let (path, mut upwards) = (Regex::new(r"\bcrate::(\w+|\{)|((?:super::)+)").unwrap(), Vec::new());
    for (level, layer) in LAYERS.iter().enumerate() {
        let root = project("src").join(layer);
        for (file, code) in sources(&root) {
            // How many times `super` can be said before it is the crate's root.
            let depth = file.strip_prefix(&root).unwrap().components().count() - usize::from(file.ends_with("mod.rs"));
            let (own, tests) = code.split_once("#[cfg(test)]\nmod tests {").unwrap_or((&code, ""));
            for (code, depth) in [(own, depth), (tests, depth + 1)] {
                let is_allowed = |found: &regex::Captures| match found.get(1) {
                    Some(name) => name.as_str() == "testing" || LAYERS[..=level].contains(&name.as_str()),
                    None => found[2].matches("super").count() <= depth,
                };
                upwards.extend(
                    path.captures_iter(code)
                        .filter(|found| !is_allowed(found))
                        .map(|found| format!("{}: {}", file.display(), &found[0])),
                );
            }
        }
    }
    assert_eq!(upwards, [""; 0]);
}

#[test]
fn no_type_has_its_methods_in_more_than_a_few_files() {
    let block = Regex::new(r"(?m)^impl(?:<[^>]*>)? (\w+)(?:<[^>]*>)? \{").unwrap();
    let roots = LAYERS.map(|layer| project("src").join(layer)).into_iter().chain([project("crates")]);
    for root in roots {
        let mut files: BTreeMap<String, BTreeSet<PathBuf>> = BTreeMap::new();
        for (file, code) in sources(&root) {
            block
                .captures_iter(&code)
                .for_each(|found| _ = files.entry(found[1].into()).or_default().insert(file.clone()));
        }
        assert!(!files.is_empty(), "no methods were found in {}", root.display());
        files.retain(|_, files| files.len() > MAX_FILES_OF_A_TYPE);
        assert_eq!(files, BTreeMap::new());
    }
}
