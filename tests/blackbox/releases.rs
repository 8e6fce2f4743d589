//! What each release in `tests/releases` stored and offered still works.

use std::fs;
use std::path::PathBuf;
use std::process::Command;

use serde_json::Value;

use crate::support::{Rig, project};

struct Release {
    /// A copy of its bench, with its plans, routes, map, runs and history.
    rig: Rig,
    /// What a script could rely on, a line each.
    surface: String,
}

impl Release {
    fn all() -> Vec<Self> {
        let open = |folder: PathBuf| {
            let rig = Rig::new("");
            assert!(
                Command::new("cp").arg("-r").arg(folder.join("bench/.")).arg(rig.path("")).status().unwrap().success()
            );
            Self { rig, surface: fs::read_to_string(folder.join("surface.txt")).unwrap() }
        };
        fs::read_dir(project("tests/releases")).unwrap().map(|entry| open(entry.unwrap().path())).collect()
    }

    /// The words after `kind` on each of its lines.
    fn promised(&self, kind: &str) -> Vec<Vec<&str>> {
        let lines = self.surface.lines().filter_map(|line| line.strip_prefix(kind)?.strip_prefix(' '));
        let promised: Vec<Vec<&str>> = lines.map(|line| line.split(' ').collect()).collect();
        assert!(!promised.is_empty(), "nothing is promised of `{kind}`");
        promised
    }

    fn assert_fields(&self, source: &str, value: &Value) {
        for field in self.promised("field").iter().filter_map(|words| words[0].strip_prefix(source)?.strip_prefix('.'))
        {
            assert!(has_field(value, &field.split('.').collect::<Vec<_>>()), "{source} has lost `{field}`");
        }
    }
}

fn has_field(value: &Value, path: &[&str]) -> bool {
    match (value, path) {
        (_, []) => true,
        (Value::Array(items), _) => items.iter().any(|item| has_field(item, path)),
        (_, [key, rest @ ..]) => value.get(key).is_some_and(|inner| has_field(inner, rest)),
    }
}

#[test]
fn stored_routes_replay_with_no_planner_and_stay_as_they_are() {
    for release in Release::all() {
        let routes = || {
            Command::new("sh")
                .args(["-c", "cat state/trajectories/*/route.json"])
                .current_dir(release.rig.path(""))
                .output()
                .unwrap()
                .stdout
        };
        let before = routes();
        let outcome = release.rig.call(&[
            "run",
            "plan.toml",
            "plan.csv",
            "--bench",
            "bench.toml",
            "--cache",
            "replay",
            "--out",
            "out",
        ]);
        outcome.assert_verdicts(&release.promised("replay").iter().map(|words| words[1]).collect::<Vec<_>>());
        assert_eq!((outcome.planner_calls(), routes()), (0, before));
        release.assert_fields("result.json", &outcome.result);
    }
}

#[test]
fn stored_runs_history_and_maps_open_and_every_route_and_flag_is_there() {
    for release in Release::all() {
        let (rig, runs) = (&release.rig, release.promised("run"));
        rig.call(&["report", "merge", &format!("state/runs/{}", runs[0][0]), "--out", "merged"]).assert(1, &[]);
        assert!(rig.read("merged/result.json").contains("\"checks\": 1"));
        rig.call(&["map", "--bench", "bench.toml"]).assert(0, &["5 screens"]);
        for flags in release.promised("flag").chunk_by(|a, b| a[..a.len() - 1] == b[..b.len() - 1]) {
            let command = [&flags[0][..flags[0].len() - 1], &["--help"]].concat();
            rig.call(&command).assert(0, &flags.iter().map(|words| words[words.len() - 1]).collect::<Vec<_>>());
        }
        rig.add_service("");
        let served = rig.serve();
        let get = |path: &str| served.json(&format!("GET {path}"), "");
        let (routes, history) = (get("/api/openapi.json"), get("/api/history/tests"));
        release
            .promised("route")
            .iter()
            .for_each(|words| assert!(routes["paths"][words[1]][words[0]].is_object(), "{words:?}"));
        ["/api/status", "/api/runs", "/api/history/tests"]
            .iter()
            .for_each(|path| release.assert_fields(path, &get(path)));
        runs.iter().for_each(|words| assert_eq!(get(&format!("/api/runs/{}", words[0]))["verdict"], words[1]));
        for words in release.promised("history") {
            let test = history.as_array().unwrap().iter().find(|test| test["id"] == words[0]).unwrap();
            assert!(
                test["results"]
                    .as_array()
                    .unwrap()
                    .iter()
                    .any(|result| result["run"] == words[1] && result["verdict"] == words[2])
            );
        }
        let metrics = served.ask("GET /metrics", "").1;
        release.promised("metric").iter().for_each(|words| assert!(metrics.contains(words[0]), "{words:?}"));
    }
}
