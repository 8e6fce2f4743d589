//! What counts as proof of a goal or a sentence. Neither the built-in planner nor a model has a say in this.

mod sentence;
#[cfg(test)]
mod tests;
mod validator;
mod verbatim;

pub use sentence::{SentenceMatcher, stems, words};
pub use validator::{EvidenceValidator, Objection, is_label_of, proves_state};
