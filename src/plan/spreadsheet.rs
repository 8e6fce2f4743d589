//! Plans in CSV files and workbooks: a description is a goal, and a result is an expectation.

use std::collections::{HashMap, HashSet};
use std::path::Path;
use std::sync::Arc;

use serde_json::Value;

use super::steps::{fill_params, param_text};
use super::workbook::Sheet;
use super::{Expectation, Origin, Params, Step, StepKind, Test};
use crate::config::table::{self, DELIMITERS, Row};
use crate::config::{Problem, SourceText};

/// Each column's names, in lower case and with letters alone.
const ID: &[&str] = &["testcaseid", "testid", "tcid", "caseid", "id"];
const NAME: &[&str] = &["testcasename", "testname", "testcasetitle", "name", "title", "summary"];
const DESCRIPTION: &[&str] = &["stepdescription", "teststep", "teststeps", "action", "goal", "steps", "description"];
const RESULT: &[&str] = &["expectedresult", "expectedresults", "expected", "expectation", "expectedoutcome"];
const PRECONDITION: &[&str] = &["precondition", "preconditions", "setup"];
const TAGS: &[&str] = &["tags", "tag"];
const GROUP: &[&str] = &["poolgroup"];
const REQUIREMENTS: &[&str] = &["requirements", "requirement", "requirementid", "requirementids"];

fn columns(header: &Row, names: &[&str]) -> Vec<usize> {
    let plain: Vec<String> =
        header.cells.iter().map(|cell| cell.to_lowercase().replace(|c: char| !c.is_alphabetic(), "")).collect();
    let named = |name: &&str| {
        Some((0..plain.len()).filter(|index| plain[*index] == *name).collect::<Vec<_>>())
            .filter(|found| !found.is_empty())
    };
    names.iter().find_map(named).unwrap_or_default()
}

fn from_header(mut rows: Vec<Row>) -> Option<Vec<Row>> {
    let is_header =
        |row: &Row| [ID, DESCRIPTION, RESULT].iter().filter(|names| !columns(row, names).is_empty()).count() >= 2;
    rows.iter().position(is_header).map(|header| rows.split_off(header))
}

/// The rows from the header on, split by the delimiter under which there is a header.
pub fn find_table(source: &SourceText) -> Option<Vec<Row>> {
    DELIMITERS.iter().find_map(|delimiter| from_header(table::rows(source, *delimiter)))
}

/// `None` if no sheet has a plan's header.
pub fn read_sheets(path: &Path, sheets: Vec<Sheet>, params: &Params, problems: &mut Vec<Problem>) -> Option<Vec<Test>> {
    let mut tests = None::<Vec<Test>>;
    for Sheet { name, is_hidden, rows, merged, uncomputed, fractions } in sheets {
        let (known, is_empty) = (problems.len(), rows.is_empty());
        match from_header(rows).filter(|_| !is_hidden) {
            Some(mut rows) => {
                let (steps, results) = (columns(&rows[0], DESCRIPTION), columns(&rows[0], RESULT));
                for (_, line) in
                    uncomputed.iter().filter(|(column, _)| steps.contains(column) || results.contains(column))
                {
                    problems.push(Problem::new(
                        path,
                        Some(*line),
                        "a formula has no value; open the workbook and save it",
                    ));
                }
                problems.extend(merged_ids(path, &rows, &fractions));
                merged
                    .into_iter()
                    .filter(|(column, ..)| results.contains(column))
                    .for_each(|cells| move_to_last_row(&mut rows[1..], cells));
                tests.get_or_insert_default().extend(read(path, &rows, params, problems));
            }
            None if is_empty => {}
            None => {
                let why = if is_hidden { "it is hidden" } else { "it has no plan's header" };
                problems
                    .push(Problem { is_warning: true, ..Problem::new(path, None, format!("{why}, and is not run")) });
            }
        }
        problems[known..]
            .iter_mut()
            .for_each(|problem| problem.message = format!("sheet `{name}`: {}", problem.message));
    }
    tests
}

/// A sheet shows 1.1 and 1.10, and holds the same number for both. `rows` begin with the header.
fn merged_ids(path: &Path, rows: &[Row], fractions: &[(usize, usize)]) -> Vec<Problem> {
    let column = columns(&rows[0], ID).first().copied();
    let is_fraction =
        |line: usize| fractions.binary_search_by_key(&(line, column), |(at, line)| (*line, Some(*at))).is_ok();
    let mut ids: Vec<(&str, usize)> = rows[1..].iter().map(|row| (row.cell(column), row.line)).collect();
    ids.retain(|(id, _)| !id.is_empty());
    ids.dedup_by_key(|(id, _)| *id);
    let mut seen = HashSet::new();
    let warning = |(id, line): (&str, usize)| {
        let message =
            format!("the id is the number {id}, as is an earlier one, so both are one test; format the ids as text");
        Problem { is_warning: true, ..Problem::new(path, Some(line), message) }
    };
    ids.into_iter().filter(|(id, line)| !seen.insert(*id) && is_fraction(*line)).map(warning).collect()
}

/// A result that spans several steps is expected after the last of them.
fn move_to_last_row(rows: &mut [Row], (column, first, last): (usize, usize, usize)) {
    let [start, end] = [first, last + 1].map(|line| rows.partition_point(|row| row.line < line));
    if let [top, .., bottom] = &mut rows[start..end] {
        bottom.cells.resize(bottom.cells.len().max(column + 1), String::new());
        top.cells.get_mut(column).into_iter().for_each(|cell| std::mem::swap(cell, &mut bottom.cells[column]));
    }
}

/// `rows` begin with the header.
pub fn read(path: &Path, rows: &[Row], params: &Params, problems: &mut Vec<Problem>) -> Vec<Test> {
    let file: Arc<Path> = path.into();
    let origin = |row: &Row| Origin { file: Arc::clone(&file), line: row.line };
    let Some((header, rows)) = rows.split_first() else { return Vec::new() };
    let known = problems.len();
    for (names, title) in [(ID, "Test case ID"), (DESCRIPTION, "Step description"), (RESULT, "Expected result")] {
        match columns(header, names).len() {
            0 => problems.push(origin(header).error(format!("the header has no column `{title}`"))),
            1 => {}
            _ => problems.push(origin(header).error(format!("the header has the column `{title}` twice"))),
        }
    }
    if problems.len() > known {
        return Vec::new();
    }
    let [id, name, description, result, precondition, tags, requirements, group] =
        [ID, NAME, DESCRIPTION, RESULT, PRECONDITION, TAGS, REQUIREMENTS, GROUP]
            .map(|names| columns(header, names).first().copied());
    let width = header.cells.iter().rposition(|cell| !cell.is_empty()).map_or(0, |last| last + 1);

    let (mut tests, mut by_id, mut current) = (Vec::<Test>::new(), HashMap::new(), None);
    for row in rows.iter().filter(|row| row.cells != header.cells) {
        if row.is_unclosed {
            problems.push(
                origin(row).error(
                    "a quote opens a cell here and is never closed; inside a quoted cell, write \"\" for a quote",
                ),
            );
        } else if row.cells.iter().skip(width).any(|cell| !cell.is_empty()) {
            problems.push(
                origin(row)
                    .error("the row has more cells than the header; put a cell that holds the separator in quotes"),
            );
        }
        if let id @ [_, ..] = row.cell(id).as_bytes() {
            current = Some(*by_id.entry(id).or_insert_with(|| {
                tests.push(Test::new(&String::from_utf8_lossy(id), "", origin(row)));
                tests.len() - 1
            }));
        }
        let Some(test) = current.map(|index| &mut tests[index]) else {
            problems.push(origin(row).error("the first row of a test needs its id"));
            continue;
        };
        if test.name.is_empty() {
            test.name = row.cell(name).into();
        }
        let mut sentence = |column: Option<usize>| {
            let mut text = Value::from(row.cell(column));
            fill_params(&mut text, params).map_err(|why| problems.push(origin(row).error(why))).ok()?;
            Some(param_text(&text)).filter(|text| !matches!(text.to_lowercase().as_str(), "" | "-" | "–" | "n/a"))
        };
        let goal = |goal: String| Step::new(StepKind::Goal { goal, until: None }, origin(row));
        test.setup.extend(sentence(precondition).map(goal));
        test.steps.extend(sentence(description).map(goal));
        test.steps.extend(
            sentence(result)
                .map(|text| Step::new(StepKind::Expect { expect: Expectation::Sentence(text) }, origin(row))),
        );
        let list = |column: Option<usize>| {
            row.cell(column).split([',', ';', '\n']).map(str::trim).filter(|item| !item.is_empty()).map(String::from)
        };
        test.group = test.group.take().or(list(group).next());
        test.tags.extend(list(tags));
        test.requirements.extend(list(requirements));
    }
    for test in &mut tests {
        if test.name.is_empty() {
            test.name = test.id.clone();
        }
        if test.steps.is_empty() {
            problems.push(test.origin.error(format!("the test `{}` has no step and no expected result", test.id)));
        }
    }
    tests
}
