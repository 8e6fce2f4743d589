//! Finding plan files, and reading each by its kind.

use std::collections::HashMap;
use std::path::{Path, PathBuf};

use super::document::Document;
use super::{Params, Test, spreadsheet, toml, workbook};
use crate::config::{Problem, SourceText};
use crate::util::files::{FileError, MIB};

pub const MAX_FILE_BYTES: u64 = 16 * MIB;
const MAX_FOLDER_DEPTH: usize = 8;

struct Loader<'a> {
    params: &'a Params,
    tests: Vec<Test>,
    problems: Vec<Problem>,
}

/// The tests of these files and folders, and every error in them.
pub fn load(paths: &[PathBuf], params: &Params) -> (Vec<Test>, Vec<Problem>) {
    let mut loader = Loader { params, tests: Vec::new(), problems: Vec::new() };
    paths.iter().for_each(|path| loader.visit(path, 0));
    let Loader { tests, mut problems, .. } = loader;
    let mut first_use = HashMap::new();
    for test in &tests {
        if let Some(first) = first_use.insert(&test.id, &test.origin) {
            problems.push(test.origin.error(format!(
                "the id `{}` is also used at {}:{}",
                test.id,
                first.file.display(),
                first.line
            )));
        }
    }
    (tests, problems)
}

impl Loader<'_> {
    fn visit(&mut self, path: &Path, depth: usize) {
        let outcome = if path.is_dir() { self.folder(path, depth) } else { self.file(path, depth > 0) };
        self.problems.extend(outcome.err());
    }

    fn folder(&mut self, path: &Path, depth: usize) -> Result<(), Problem> {
        if depth == MAX_FOLDER_DEPTH {
            return Err(Problem::new(
                path,
                None,
                format!("folders are nested deeper than the limit of {MAX_FOLDER_DEPTH}"),
            ));
        }
        let entries = std::fs::read_dir(path).and_then(|entries| entries.map(|entry| Ok(entry?.path())).collect());
        let mut entries: Vec<PathBuf> =
            entries.map_err(|cause| Problem::new(path, None, FileError::reading(path)(cause)))?;
        entries.sort();
        // Editors and Excel leave such files beside the ones that are open.
        let is_hidden =
            |entry: &PathBuf| entry.file_name().is_some_and(|name| name.to_string_lossy().starts_with(['.', '~']));
        entries.iter().filter(|entry| !is_hidden(entry)).for_each(|entry| self.visit(entry, depth + 1));
        Ok(())
    }

    /// A folder may also hold bench files, pictures and parameter tables.
    fn file(&mut self, path: &Path, is_in_folder: bool) -> Result<(), Problem> {
        let extension = path.extension().unwrap_or_default().to_string_lossy().to_lowercase();
        let no_header = || match is_in_folder {
            true => Problem { is_warning: true, ..Problem::new(path, None, "it has no plan's header, and is not run") },
            false => Problem::new(
                path,
                Some(1),
                "no row is the header: Test case ID, Test case name, Step description, Expected result",
            ),
        };
        let tests = match extension.as_str() {
            "toml" => {
                let document = Document::parse(SourceText::read(path, MAX_FILE_BYTES)?)?;
                match !document.has_tests()
                    && ["display", "displays"].iter().any(|key| document.root.get(key).is_some())
                {
                    true if is_in_folder => return Ok(()),
                    true => {
                        return Err(Problem::new(
                            path,
                            None,
                            "this is a bench file; give it with --bench, beside a plan",
                        ));
                    }
                    false => toml::read(&document, self.params, &mut self.problems),
                }
            }
            "csv" | "tsv" => {
                let rows = spreadsheet::find_table(&SourceText::read(path, MAX_FILE_BYTES)?).ok_or_else(no_header)?;
                spreadsheet::read(path, &rows, self.params, &mut self.problems)
            }
            "xlsx" | "xlsm" => {
                let sheets = workbook::sheets(path, &mut self.problems)?;
                spreadsheet::read_sheets(path, sheets, self.params, &mut self.problems).ok_or_else(no_header)?
            }
            "xls" | "ods" => {
                return Err(Problem::new(path, None, "this kind of workbook is not read; save it as .xlsx"));
            }
            _ if is_in_folder => return Ok(()),
            _ if !path.exists() => return Err(Problem::new(path, None, "there is no such file or folder")),
            _ => return Err(Problem::new(path, None, "a plan is a .toml, .csv or .xlsx file, or a folder of them")),
        };
        self.tests.extend(tests);
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use crate::testing::{damaged, demo_bench, seeded};

    const STEPS: &str = r#"[[test]]
id = "a"
params = [{ n = 1 }]
steps = [
  { tap = { text = "A", index = 1, offset = [1, 2], region = [1, 2, 3, 4], below = [5, 6] }, repeat = 2, timeout = "1s" },
  { swipe = "up", distance = 3 }, { pinch = [1, 2], scale = 2 }, { key = "ctrl+f1" },
  { ramp = { VehicleSpeed = 50 }, from = 1, duration = "2s" }, { send_frame = "100#0102" }, { diag = "22 F1 90" },
  { repeat = 2, steps = [{ expect = { number = "${n}", tolerance = 1, blinks = { hz = 2, duty = 0.5 } } }] },
  { expect = { any = [{ signal = "Gear", min = 1, max = 2 }, { regex = 'a{2}' }], at_least = 1 } },
]"#;

    proptest::proptest! {
        #![proptest_config(seeded(500))]

        #[test]
        fn no_damage_to_a_plan_causes_a_panic(
            bytes in damaged(&[STEPS, include_str!("../../config/demo/plan.toml"), include_str!("../../config/demo/plan.csv")]),
        ) {
            let folder = tempfile::tempdir().unwrap();
            let paths = ["plan.toml", "plan.csv"].map(|name| folder.path().join(name));
            paths.iter().for_each(|path| std::fs::write(path, &bytes).unwrap());
            let (tests, problems) = super::load(&paths, &Default::default());
            crate::plan::lint(&tests, Some(demo_bench()));
            assert!(bytes != STEPS.as_bytes() || (tests.len(), problems.len()) == (1, 1), "{problems:?}");
        }
    }
}
