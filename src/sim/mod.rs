//! The simulated cockpit. The rest of the product gets pixels, CAN frames and console bytes from it,
//! through the same traits as from hardware, and knows nothing else about it.

mod attach;
mod bus;
mod cluster;
mod cockpit;
mod device;
mod diagnostics;
mod icons;
mod injected_faults;
mod pages;
mod paint;
mod scene;
mod settings;
mod shell;
mod touch;
mod view;

pub use attach::Attachments;
pub use bus::DBC;
pub use device::Simulator;
