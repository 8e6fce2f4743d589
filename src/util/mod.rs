//! Plumbing that knows nothing of benches.

pub mod clock;
pub mod heap;
pub mod http;
pub mod schema;
pub mod suggest;
pub mod sync;

pub use bounded_io::{files, process};
