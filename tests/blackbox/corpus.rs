//! Public DBC and ARXML files, against what cantools decodes. They are not part of the project.

use std::collections::BTreeMap;
use std::path::PathBuf;

use serde_json::Value;

use crate::support::Rig;

#[test]
#[ignore = "needs a folder of DBC files with vectors.jsonl: make corpus CORPUS=FOLDER"]
fn real_files_load_and_their_vectors_decode_and_encode_exactly() {
    let folder = PathBuf::from(std::env::var_os("CORPUS").expect("CORPUS names the folder"));
    let files = std::fs::read_dir(&folder).unwrap().map(|entry| entry.unwrap().path());
    let mut vectors: BTreeMap<PathBuf, Vec<Value>> =
        files.filter(|path| path.extension().is_some_and(|end| end == "dbc")).map(|path| (path, Vec::new())).collect();
    for line in std::fs::read_to_string(folder.join("vectors.jsonl")).unwrap().lines() {
        let vector: Value = line.parse().unwrap();
        vectors.get_mut(&folder.join(vector["file"].as_str().unwrap())).unwrap().push(vector);
    }
    let rig = Rig::new("");
    for (path, vectors) in &vectors {
        let pipe = |command: &[&str], lines: Vec<String>| -> Vec<Value> {
            rig.write("input", lines.join("\n"));
            let mut command = rig.command(&[&["can"], command, &["--json", "--dbc", path.to_str().unwrap()]].concat());
            let outcome = rig.outcome(command.stdin(std::fs::File::open(rig.path("input")).unwrap()).output().unwrap());
            outcome.assert(0, &[]).stdout.lines().map(|line| line.parse().unwrap()).collect()
        };
        let text = String::from_utf8_lossy(&std::fs::read(path).unwrap()).into_owned();
        let written = text
            .lines()
            .filter(|line| line.trim_start().starts_with("BO_ ") && !line.contains("VECTOR__INDEPENDENT"))
            .count();
        assert_eq!(pipe(&["list"], Vec::new())[0].as_array().unwrap().len(), written, "{path:?}");

        let frame = |vector: &Value| {
            let (id, payload) = (vector["frame_id"].as_u64().unwrap(), vector["payload"].as_str().unwrap());
            let digits = if vector["extended"] == true { 8 } else { 3 };
            format!("(0.0) can0 {id:0digits$X}#{}{payload}", if payload.len() > 16 { "#0" } else { "" })
        };
        let decoded = pipe(&["decode"], vectors.iter().map(frame).collect());
        assert_eq!(decoded.len(), vectors.len());
        for (actual, expected) in decoded.iter().zip(vectors) {
            let (actual_signals, expected_signals) =
                (actual["signals"].as_object().unwrap(), expected["signals"].as_object().unwrap());
            assert_eq!(
                (&actual["message"], &actual["labels"], actual_signals.len()),
                (&expected["message"], &expected["labels"], expected_signals.len())
            );
            for (name, value) in expected_signals {
                let (a, b) = (actual_signals[name].as_f64().unwrap(), value.as_f64().unwrap());
                let is_exact = if value.is_f64() || actual_signals[name].is_f64() {
                    (a - b).abs() <= 1e-9 * b.abs().max(1.0)
                } else {
                    actual_signals[name] == *value
                };
                assert!(is_exact, "{name}: {} is not {value}", actual_signals[name]);
            }
        }
        // Equal values are equal raw values, since decoding is one to one.
        let encoded = pipe(&["encode", "--beyond-range"], decoded.iter().map(Value::to_string).collect());
        let again = pipe(
            &["decode"],
            encoded.iter().map(|line| format!("(0.0) can0 {}", line["frame"].as_str().unwrap())).collect(),
        );
        assert_eq!(again, decoded, "{path:?}");
    }
    let count: usize = vectors.values().map(Vec::len).sum();
    println!("{} files, {count} vectors", vectors.len());
    assert!(count > 0);
}

#[test]
#[ignore = "needs a folder of ARXML files: make corpus ARXML=FOLDER"]
fn real_arxml_files_give_the_values_of_cantools_or_name_their_defect() {
    let folder = PathBuf::from(std::env::var_os("ARXML").expect("ARXML names the folder"));
    let files = std::fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path().display().to_string());
    let files: Vec<String> = files.filter(|path| path.ends_with(".arxml")).collect();
    Rig::new("").python("arxml_values.py", &files.iter().map(String::as_str).collect::<Vec<_>>());
}
