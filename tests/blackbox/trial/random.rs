//! Seeded choices.

use proptest::prelude::Rng;
use proptest::test_runner::{RngAlgorithm, TestRng};

pub struct Random(TestRng);

impl Random {
    pub fn new(seed: u64) -> Self {
        Self(TestRng::from_seed(RngAlgorithm::ChaCha, &seed.to_le_bytes().repeat(4)))
    }

    /// Both ends included.
    pub fn between(&mut self, low: i32, high: i32) -> i32 {
        low + (self.0.next_u32() % (high - low + 1) as u32) as i32
    }

    pub fn pick<T: Clone>(&mut self, choices: &[T]) -> T {
        choices[self.between(1, choices.len() as i32) as usize - 1].clone()
    }

    pub fn is_one_in(&mut self, many: i32) -> bool {
        self.between(1, many) == 1
    }

    /// `text` with one of its digits changed.
    pub fn other_digit(&mut self, text: &str) -> String {
        let at = self.pick(&text.match_indices(|c: char| c.is_ascii_digit()).map(|(at, _)| at).collect::<Vec<_>>());
        let digit = (i32::from(text.as_bytes()[at] - b'0') + self.between(1, 9)) % 10;
        format!("{}{digit}{}", &text[..at], &text[at + 1..])
    }
}
