//! Plumbing that knows nothing of benches.

pub mod clock;
pub mod heap;
pub mod host;
pub mod http;
pub mod priority;
pub mod schema;
pub mod suggest;
pub mod sync;
pub mod tls;

pub use bounded_io::{files, process, text};
