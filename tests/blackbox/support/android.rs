//! A folder that stands for an Android device, with `android.sh` as its commands.

use super::drawing::Canvas;
use super::{Rig, project};

pub const DISPLAY: &str = "[display]\nkind = 'adb'\ndisplay_id = 4619827259835644672\n";

/// The commands are in `device/bin`. The screen shows "Home", and "Route" once `com.example.nav` is started.
pub fn install(rig: &Rig, more_commands: &[&str]) {
    rig.write("device/buffer", "--------- beginning of main\n");
    std::fs::create_dir(rig.path("device/bin")).unwrap();
    for name in ["screencap", "input", "wm", "pm", "cmd", "am", "log", "logcat"].iter().chain(more_commands) {
        let link = rig.path("device/bin").join(name);
        std::os::unix::fs::symlink(project("tests/blackbox/support/android.sh"), link).unwrap();
    }
    for (name, text, color) in
        [("screen", "Home", [0, 0, 255]), ("home", "Home", [0, 0, 255]), ("app", "Route", [0, 255, 0])]
    {
        let canvas = Canvas::lines(&[text, "Map\tMusic"]).block([400, 160, 40, 40], color);
        canvas.0.save(rig.path(&format!("device/{name}.png"))).unwrap();
    }
}
