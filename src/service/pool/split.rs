//! Splits a run into jobs, and puts the longest first so that all benches end at about the same time.

use std::cmp::Reverse;
use std::collections::HashMap;
use std::path::Path;

use super::records::OrderedTest;
use crate::plan::Test;

struct Job<'a> {
    tests: Vec<OrderedTest>,
    ms: u64,
    /// The plan whose `setup_once` it needs.
    prepared: Option<&'a Path>,
}

/// A job is one test, or the tests of one group. One that has never run may be long, and counts as the longest.
pub fn split(tests: &[Test], rounds: usize, last_ms: impl Fn(&Test) -> Option<u64>) -> Vec<Vec<OrderedTest>> {
    let (mut jobs, mut groups) = (Vec::<Job>::new(), HashMap::new());
    let repeated = (1..=rounds).flat_map(|round| tests.iter().map(move |test| (round, test)));
    for (place, (round, test)) in repeated.enumerate() {
        let index = test.group.as_ref().map_or(jobs.len(), |group| *groups.entry((round, group)).or_insert(jobs.len()));
        if index == jobs.len() {
            let prepared = (!test.setup_once.is_empty()).then_some(&*test.origin.file);
            jobs.push(Job { tests: Vec::new(), ms: 0, prepared });
        }
        let job = &mut jobs[index];
        job.ms = job.ms.saturating_add(last_ms(test).unwrap_or(u64::MAX));
        job.tests.push(OrderedTest { place, test: test.into(), round: (rounds > 1).then_some(round) });
    }
    // A bench repeats a plan's `setup_once` after a test of another plan, so such a plan's jobs stay side by side.
    let mut blocks = HashMap::new();
    for (index, job) in jobs.iter().enumerate() {
        let (longest, _) = blocks.entry(job.prepared).or_insert((Reverse(0), index));
        *longest = Reverse(job.ms).min(*longest);
    }
    jobs.sort_by_key(|job| (blocks.get(&job.prepared).copied(), Reverse(job.ms)));
    jobs.into_iter().map(|job| job.tests).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Each test's id ends in the seconds that it took, unless it is new.
    fn jobs(plans: &[&str], rounds: usize) -> String {
        let folder = tempfile::tempdir().unwrap();
        for (index, plan) in plans.iter().enumerate() {
            let text = plan.replace('<', "\n[[test]]\nsteps = [{ wait = '1s' }]\nid = '").replace('>', "'\n");
            std::fs::write(folder.path().join(format!("{index}.toml")), text).unwrap();
        }
        let (tests, problems) = crate::plan::load(&[folder.path().into()], &Default::default());
        assert!(problems.is_empty(), "{problems:?}");
        let jobs = split(&tests, rounds, |test| test.id[1..].parse().ok());
        let ids = |job: &Vec<OrderedTest>| job.iter().map(OrderedTest::id).collect::<Vec<_>>().join("+");
        jobs.iter().map(ids).collect::<Vec<_>>().join(" ")
    }

    #[test]
    fn a_pool_gets_the_longest_first_with_groups_whole_and_prepared_plans_together() {
        assert_eq!(jobs(&["<a1><b3><c><d2>", "<e>"], 1), "c e b3 d2 a1");
        assert_eq!(jobs(&["<a1>group='g'<b3><c2>", "<d3>group='g'"], 1), "a1+d3 b3 c2");
        assert_eq!(jobs(&["ordered=true<a1><b3>", "ordered=true<c5>"], 2), "c5#1 c5#2 a1#1+b3#1 a1#2+b3#2");
        assert_eq!(jobs(&["<a2><b7>", "setup_once=[{ wait = '1s' }]<c1><d9>"], 1), "d9 c1 b7 a2");
    }
}
