//! Setting a bench up: finding its devices, and trying them.

mod doctor;
mod init;

pub use doctor::examine;
pub use init::Inventory;
