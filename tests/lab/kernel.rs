//! The lab's virtual devices.

use std::fs::{self, File};
use std::path::Path;
use std::process::Command;
use std::sync::{Arc, Mutex};

use evdev::{Device, EventSummary};

use crate::support::{Process, Rig, wait_for};

pub const LOOPBACK: &str = "/dev/video10";
pub const VIVID: &str = "/dev/video20";
/// Emulation stalls for seconds at a time.
pub const SLOW_GRABBER: &str = "stall_after = '20s'\nmode_change = '3s'\n";
pub const SLOW_CHECKS: &str = "[timing]\ntimeout = '60s'\nreaction = '1s'\n[ocr]\nengine = 'tesseract'\n";

#[track_caller]
pub fn assert_in_lab() {
    assert_eq!(
        fs::read_to_string("/proc/sys/kernel/hostname").unwrap().trim(),
        "kernel-lab",
        "this test is not safe on a real machine"
    );
}

#[track_caller]
pub fn sh(script: &str) -> String {
    assert_in_lab();
    let output = Command::new("sh").args(["-ec", script]).output().unwrap();
    assert!(output.status.success(), "{script}: {}", String::from_utf8_lossy(&output.stderr));
    String::from_utf8_lossy(&output.stdout).into()
}

/// An HDMI receiver that gets 640x480, and shows full colour bars without captions.
pub fn fresh_vivid(options: &str) {
    sh(&format!(
        "rmmod vivid 2>/dev/null || true
         modprobe vivid node_types=0x1 num_inputs=1 input_types=3 vid_cap_nr=20 ccs_cap_mode=0 {options}
         v4l2-ctl -d {VIVID} -c dv_timings_signal_mode=4,test_pattern=1,osd_text_mode=2
         v4l2-ctl -d {VIVID} -c dv_timings=0"
    ));
}

pub fn vivid(control: &str) {
    sh(&format!("v4l2-ctl -d {VIVID} -c {control}"));
}

pub fn fresh_loopback() {
    sh("rmmod v4l2loopback 2>/dev/null || true; modprobe v4l2loopback video_nr=10 exclusive_caps=1 max_buffers=4");
}

pub fn load_input_drivers() {
    sh("modprobe -a dummy_hcd libcomposite usb_f_hid usbhid hid-generic hid-multitouch evdev uinput");
}

/// `benchpilot sim`, once it runs.
pub fn start_cockpit(rig: &Rig, arguments: &str) -> Process {
    let arguments: Vec<&str> = ["sim"].into_iter().chain(arguments.split(' ')).collect();
    let log = File::create(rig.path("sim.log")).unwrap();
    let mut cockpit = Process::start(rig.command(&arguments).stderr(log.try_clone().unwrap()).stdout(log));
    wait_for("the cockpit", || {
        assert!(cockpit.0.try_wait().unwrap().is_none(), "{}", rig.read("sim.log"));
        rig.read("sim.log").contains("running").then_some(())
    });
    cockpit
}

/// Reads the bench's input devices as a host's interface would, and notes their events.
pub struct Host {
    events: Arc<Mutex<Vec<String>>>,
    open: Arc<Mutex<Vec<String>>>,
}

impl Host {
    pub fn start() -> Self {
        let host = Self { events: Arc::default(), open: Arc::default() };
        let (events, open) = (Arc::downgrade(&host.events), Arc::clone(&host.open));
        std::thread::spawn(move || {
            let mut devices = std::collections::BTreeMap::new();
            while let Some(events) = events.upgrade() {
                for path in fs::read_dir("/dev/input").into_iter().flatten().flatten().map(|entry| entry.path()) {
                    let name = Path::new("/sys/class/input").join(path.file_name().unwrap()).join("device/name");
                    if !devices.contains_key(&path)
                        && fs::read_to_string(name).is_ok_and(|name| name.contains("benchpilot"))
                        && let Ok(device) = evdev::raw_stream::RawDevice::open(&path)
                    {
                        rustix::io::ioctl_fionbio(&device, true).unwrap();
                        devices.insert(path, device);
                    }
                }
                devices.retain(|_, device| match device.fetch_events() {
                    Ok(fetched) => {
                        events.lock().unwrap().extend(fetched.filter_map(|event| describe(event.destructure())));
                        true
                    }
                    Err(error) => error.kind() == std::io::ErrorKind::WouldBlock,
                });
                *open.lock().unwrap() = devices.keys().map(|path| path.display().to_string()).collect();
                std::thread::sleep(std::time::Duration::from_millis(5));
            }
        });
        host
    }

    pub fn await_devices(&self, count: usize) {
        wait_for("the input devices", || (self.open.lock().unwrap().len() == count).then_some(()));
    }

    pub fn has_a_touchscreen(&self) -> bool {
        self.open
            .lock()
            .unwrap()
            .iter()
            .any(|path| Device::open(path).unwrap().properties().contains(evdev::PropType::DIRECT))
    }

    /// The events so far, like `+A -A MT_POSITION_X=10 +BTN_TOUCH`, once `last` is among them.
    pub fn take_through(&self, last: &str) -> Vec<String> {
        wait_for(last, || self.events.lock().unwrap().iter().any(|event| event == last).then_some(()));
        std::mem::take(&mut self.events.lock().unwrap())
    }
}

fn describe(event: EventSummary) -> Option<String> {
    Some(match event {
        EventSummary::Key(_, code, value @ (0 | 1)) => {
            format!("{}{code:?}", ["-", "+"][value as usize]).replace("KEY_", "")
        }
        EventSummary::AbsoluteAxis(_, axis, value) => format!("{axis:?}={value}").replace("ABS_", ""),
        EventSummary::RelativeAxis(_, axis, value) => format!("{axis:?}={value}"),
        _ => return None,
    })
}
