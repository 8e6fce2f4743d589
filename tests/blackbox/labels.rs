//! `screen find` on screenshots of real applications. `--nocapture` prints the figures.

use std::collections::BTreeMap;

use serde::Deserialize;

use crate::support::{Rig, project};

/// How far outside a match a label's middle may be said to lie.
const LABELLING_ERROR: i64 = 4;

#[derive(Deserialize)]
struct Screenshot {
    absent: Vec<String>,
    labels: BTreeMap<String, Vec<[i64; 2]>>,
}

/// Texts that differ from `label` by one digit, letter, sign or point.
fn near_misses(label: &str) -> Vec<String> {
    let mut letters: Vec<char> = label.chars().collect();
    let digit = letters.iter().rposition(char::is_ascii_digit);
    let at = digit.unwrap_or(letters.len() / 2);
    letters[at] = match letters[at] {
        '9' => '8',
        old if digit.is_some() => (old as u8 + 1) as char,
        'x' | 'X' => 'k',
        _ => 'x',
    };
    let numeric = [label.trim_start_matches('-').to_string(), label.replace('.', "")];
    let numeric = numeric.into_iter().filter(|other| digit.is_some() && other != label);
    numeric.chain([letters.into_iter().collect()]).collect()
}

/// The share of labels that are found in their place. No near miss may be found.
fn share_found(engine: &str) -> f64 {
    let text = std::fs::read_to_string(project("tests/screenshots/labels.toml")).unwrap();
    let screenshots: BTreeMap<String, Screenshot> = toml::from_str(&text).unwrap();
    let (mut total, mut missed, mut tried, mut mistaken) = (0, Vec::new(), 0, Vec::new());
    for (name, screenshot) in &screenshots {
        let mut queries = screenshot.absent.clone();
        queries.extend(screenshot.labels.keys().flat_map(|label| [near_misses(label), vec![label.clone()]].concat()));
        let picture = project(&format!("tests/screenshots/{name}.png"));
        let rig = Rig::new("");
        let mut command = rig.command(&["screen", "find", "--json", "--engine", engine, "--image"]);
        let answers = rig.outcome(command.arg(picture).arg("--").args(&queries).output().unwrap()).json();
        let boxes = |query: &str| -> Vec<[i64; 4]> {
            let answer = answers.as_array().unwrap().iter().find(|answer| answer["query"] == query).unwrap();
            let matches = answer["matches"].as_array().unwrap();
            matches.iter().map(|found| serde_json::from_value(found["box"].clone()).unwrap()).collect()
        };
        let is_at = |query: &str, [x, y]: [i64; 2]| {
            let holds = |start: i64, length: i64, at: i64| {
                (start - LABELLING_ERROR..start + length + LABELLING_ERROR).contains(&at)
            };
            boxes(query).iter().any(|&[left, top, width, height]| holds(left, width, x) && holds(top, height, y))
        };
        for (label, place) in
            screenshot.labels.iter().flat_map(|(label, places)| places.iter().map(move |at| (label, *at)))
        {
            total += 1;
            missed.extend((!is_at(label, place)).then(|| format!("{name}: {label} at {place:?}")));
            tried += near_misses(label).len();
            mistaken.extend(near_misses(label).into_iter().filter(|other| is_at(other, place)));
        }
        tried += screenshot.absent.len();
        mistaken.extend(screenshot.absent.iter().filter(|other| !boxes(other).is_empty()).cloned());
    }
    println!(
        "{engine}: {} of {total} labels, {} of {tried} near misses\n{missed:#?}",
        total - missed.len(),
        mistaken.len()
    );
    assert_eq!(mistaken, [""; 0]);
    1.0 - missed.len() as f64 / total as f64
}

#[test]
fn pp_ocr_finds_98_percent_of_the_labels_and_no_near_miss() {
    assert!(share_found("pp-ocr") >= 0.98);
}

#[test]
fn tesseract_finds_most_labels_and_no_near_miss() {
    assert!(share_found("tesseract") >= 0.8);
}
