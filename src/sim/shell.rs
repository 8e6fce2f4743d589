//! The cockpit's console and boot sequence.

use std::time::Duration;

use super::cockpit::Cockpit;
use crate::util::clock::{Timestamp, millis};

/// Each line with its time after power-on. The interface is up with the last.
pub const BOOT_LINES: [(u64, &str); 4] = [
    (50, "bootloader: starting cockpit"),
    (400, "kernel: display up"),
    (900, "can: body bus joined"),
    (1500, "\x1b[32mcockpit: ready\x1b[0m"),
];
pub const DISPLAY_UP: Duration = millis(BOOT_LINES[1].0);
pub const BOOT_TIME: Duration = millis(BOOT_LINES[3].0);
pub const VERSION: &str = "4.2.1";

impl Cockpit {
    pub fn is_booting(&self) -> bool {
        self.boot_lines < BOOT_LINES.len()
    }

    pub fn print(&mut self, line: &str) {
        self.printed += line;
        self.printed += "\r\n";
    }

    pub(super) fn continue_boot(&mut self, now: Timestamp) {
        while let Some((_, line)) =
            BOOT_LINES.get(self.boot_lines).filter(|(at, _)| now.since(self.powered_at) >= millis(*at))
        {
            self.print(line);
            self.boot_lines += 1;
        }
    }

    pub fn run_command(&mut self, line: &str, now: Timestamp) {
        match line.trim() {
            "" => {}
            "version" => self.print(&format!("cockpit {VERSION}")),
            "reboot" => self.restart(true, now),
            "defaults" => {
                self.restart(false, now);
                self.print("defaults restored");
            }
            other => self.print(&format!("{other}: not found; try version, defaults or reboot")),
        }
    }
}
