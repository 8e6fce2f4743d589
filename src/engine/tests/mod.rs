//! What the binary cannot be brought to do at will.

mod history;
mod latency;
