//! Helpers for unit tests.

use std::sync::LazyLock;

use proptest::prelude::*;
use proptest::sample::Index;
use proptest::test_runner::{Config, RngSeed};

use crate::config::BenchConfig;

/// With `FUZZ=N` there are N times the cases, and new ones each time.
pub fn seeded(cases: u32) -> Config {
    let (cases, rng_seed) = match std::env::var("FUZZ") {
        Ok(times) => (cases * times.parse::<u32>().unwrap(), RngSeed::Random),
        Err(_) => (cases, RngSeed::Fixed(1)),
    };
    Config { cases, rng_seed, failure_persistence: None, ..Config::default() }
}

/// One of `samples` after a few cuts, splices with the others, and values from the edges.
pub fn damaged<T: AsRef<[u8]>>(samples: &[T]) -> impl Strategy<Value = Vec<u8>> + use<T> {
    const NUMBERS: [&str; 10] = [
        "0",
        "-1",
        "0.0001",
        "1e308",
        "65536",
        "2147483647",
        "-2147483648",
        "4294967296",
        "18446744073709551615",
        "nan",
    ];
    const PIECES: [&str; 14] = ["\"", "'", " ", "\n", ",", "é", "İ", "°", "\0", "${", "null", "[]", "{}", "\u{ffff}"];
    let samples: Vec<Vec<u8>> = samples.iter().map(|sample| sample.as_ref().into()).collect();
    let edits = prop::collection::vec((0..6, any::<[Index; 3]>(), 0usize..24, any::<u8>()), 0..5);
    (any::<Index>(), edits).prop_map(move |(sample, edits)| {
        let mut bytes = sample.get(&samples).clone();
        for (kind, [place, choice, from], length, byte) in edits {
            let (at, other) = (place.index(bytes.len() + 1), choice.get(&samples));
            let number = at + bytes[at..].iter().take_while(|byte| !byte.is_ascii_digit()).count();
            let digits = bytes[number..].iter().take_while(|byte| byte.is_ascii_digit()).count();
            let (start, cut, new): (usize, usize, Vec<u8>) = match kind {
                0 => (at, length, Vec::new()),
                1 => (at, 0, other[from.index(other.len())..].iter().take(length).copied().collect()),
                2 => (at, length % 2, choice.get(&PIECES).bytes().collect()),
                3 => (at, 1 + length % 4, vec![byte; 1 + length % 4]),
                _ => (number, digits, choice.get(&NUMBERS).bytes().collect()),
            };
            bytes.splice(start..(start + cut).min(bytes.len()), new);
        }
        bytes
    })
}

pub fn demo_bench() -> &'static BenchConfig {
    const FILE: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/config/demo/bench.toml");
    static BENCH: LazyLock<BenchConfig> = LazyLock::new(|| BenchConfig::load(FILE.as_ref()).unwrap());
    &BENCH
}
