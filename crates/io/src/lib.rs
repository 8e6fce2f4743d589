//! Files and child processes, with a limit on every size and every wait.

pub mod files;
pub mod process;
pub mod text;
