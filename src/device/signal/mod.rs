//! Sources of signals.

pub mod can;
