//! Tests against a real kernel's V4L2, USB gadget, uinput and SocketCAN interfaces, and against systemd and adbd.
//!
//! The one test that is not ignored boots the kernel lab, and runs the others inside it. `LAB_TESTS` narrows
//! them to those whose names contain it.
#![allow(clippy::unwrap_used, clippy::expect_used, reason = "a helper that fails must fail its test")]

mod adb;
mod can;
mod capture;
mod inputs;
mod kernel;
#[allow(dead_code, reason = "the other test program uses the rest")]
#[path = "../blackbox/support/mod.rs"]
mod support;
mod whole_path;
mod with_systemd;

use std::process::Command;

#[test]
fn everything_passes_in_one_boot_of_the_kernel_lab() {
    can::forget_recording();
    let status = Command::new(support::project("tests/kernel-lab/kernel-lab"))
        .args(["run", "--systemd", "--timeout", "1200", "--"])
        .arg(std::env::current_exe().unwrap())
        .args(["--ignored", "--test-threads", "1"])
        .args(std::env::var("LAB_TESTS").iter().flat_map(|names| names.split(' ')))
        .current_dir(env!("CARGO_TARGET_TMPDIR"))
        .status();
    assert!(
        status.unwrap().success(),
        "a test in the lab failed, or the lab did not boot; it needs Debian 12 on x86-64"
    );
    if std::env::var("LAB_TESTS").ok().is_none_or(|names| names.contains("can::")) {
        can::judge_recording();
    }
}
