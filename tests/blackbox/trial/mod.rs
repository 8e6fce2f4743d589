//! The measurement of false passes and false alarms. See docs/replay.md.

mod cockpit;
mod random;
mod screenshots;

use std::collections::BTreeMap;
use std::sync::Mutex;

use random::Random;

use crate::support::{Outcome, Rig, project};

fn from_environment(name: &str, usual: u64) -> u64 {
    std::env::var(name).map_or(usual, |text| text.parse().unwrap())
}

/// A replay mostly waits, so there are more workers than cores.
fn in_parallel<T: Sync, R: Send>(jobs: &[T], workers: u64, work: impl Fn(&T) -> R + Sync) -> Vec<R> {
    let (pending, done) = (Mutex::new(jobs.iter()), Mutex::new(Vec::new()));
    let next = || pending.lock().unwrap().next();
    std::thread::scope(|scope| {
        for _ in 0..workers {
            scope.spawn(|| {
                for result in std::iter::from_fn(next).map(&work) {
                    done.lock().unwrap().push(result);
                }
            });
        }
    });
    done.into_inner().unwrap()
}

struct Trial {
    kind: &'static str,
    is_defect: bool,
    verdict: String,
    /// A pop-up of the trial's own making fell into a timed check, which then has no verdict.
    was_interrupted: bool,
}

impl Trial {
    /// Prints the story of one that did not end as it should.
    fn new(kind: &'static str, is_defect: bool, story: &str, outcome: &Outcome) -> Self {
        assert_eq!((outcome.tests().len(), outcome.planner_calls()), (1, 0), "{story}\n{outcome}");
        let test = &outcome.tests()[0];
        let verdict = test["verdict"].as_str().unwrap().to_string();
        if verdict != if is_defect { "failed" } else { "passed" } {
            println!("{kind}: {verdict} {}\n    {}", test["reason"], story.replace('\n', "; "));
        }
        let blames_pop_up =
            test["reason"]["message"].as_str().is_some_and(|why| why.ends_with("pop-up came meanwhile"));
        let was_interrupted = verdict == "error" && blames_pop_up && story.contains("popup = ");
        Self { kind, is_defect, verdict, was_interrupted }
    }
}

/// Prints the table, and returns the false passes and the false alarms. An `error` on a harmless change is one.
fn tally(trials: &[Trial]) -> (usize, usize) {
    let mut rows: BTreeMap<(bool, &str), [usize; 3]> = BTreeMap::new();
    for trial in trials {
        let column = ["passed", "failed", "error"].iter().position(|verdict| *verdict == trial.verdict).unwrap();
        for kind in [trial.kind, "ALL"] {
            rows.entry((trial.is_defect, kind)).or_default()[column] += 1;
        }
    }
    for ((is_defect, kind), [passed, failed, errors]) in &rows {
        let sort = if *is_defect { "defect" } else { "harmless" };
        println!("{sort:9}{kind:24}{passed:4} passed {failed:4} failed {errors:4} errors");
    }
    let [defects, harmless] = [true, false].map(|is_defect| rows[&(is_defect, "ALL")]);
    (defects[0], harmless[1] + harmless[2])
}

#[test]
fn a_slice_has_no_false_pass_and_no_false_alarm() {
    let mut trials = cockpit::trials(&mut Random::new(1), [12, 10], 2);
    trials.extend(screenshots::trials(&mut Random::new(1), 4, 1));
    // Where a pop-up falls depends on the machine's speed, and not on the seed.
    trials.retain(|trial| !trial.was_interrupted);
    assert_eq!(tally(&trials), (0, 0));
}

#[test]
#[ignore = "it takes a quarter of an hour; `make trial` runs it"]
fn the_whole_measurement() {
    let (seed, workers) = (from_environment("SEED", 1), from_environment("WORKERS", 3));
    let [count, edits] = [from_environment("TRIALS", 204), from_environment("EDITS", 60)].map(|count| count as usize);
    let on_cockpit = cockpit::trials(&mut Random::new(seed), [count; 2], workers);
    let on_screenshots = screenshots::trials(&mut Random::new(seed), edits, workers);
    let [cockpit, screenshots] = [&on_cockpit, &on_screenshots].map(|trials| tally(trials));
    println!("seed {seed}: false passes and alarms {cockpit:?} on the cockpit, {screenshots:?} on screenshots");
    assert_eq!(cockpit.0 + screenshots.0, 0);
    assert!(50 * (cockpit.1 + screenshots.1) <= count + edits);
}

#[test]
#[ignore = "it takes long; `make flakes` runs it"]
fn the_unchanged_demo_suite_never_flakes() {
    const ROUNDS_IN_A_RUN: u64 = 25;
    let plans = ["plan.toml", "plan.csv"].map(|name| project("config/demo").join(name).display().to_string());
    let runs = vec![(); from_environment("REPLAYS", 500).div_ceil(ROUNDS_IN_A_RUN) as usize];
    let counts = in_parallel(&runs, from_environment("WORKERS", 4), |()| {
        let (rig, rounds) = (Rig::sim(""), ROUNDS_IN_A_RUN.to_string());
        let run = ["run", &plans[0], &plans[1], "--bench", "bench.toml", "--out", "out"];
        rig.call(&run).assert(0, &[]);
        let outcome = rig.call(&[&run[..], &["--cache", "replay", "--strict", "--repeat", &rounds]].concat());
        let flakes = outcome.tests().iter().filter(|test| test["verdict"] != "passed");
        let flakes = flakes.inspect(|test| println!("{} {}", test["id"], test["reason"])).count();
        println!("{rounds} replays, {} tests, {flakes} flakes", outcome.tests().len());
        flakes
    });
    assert_eq!(counts.iter().sum::<usize>(), 0);
}
