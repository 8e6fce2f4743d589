//! Goals against the simulator in another process, with only the kernel between the two.

use crate::kernel::{LOOPBACK, SLOW_CHECKS, SLOW_GRABBER, fresh_loopback, load_input_drivers, sh, start_cockpit};
use crate::support::{FRESH, Rig, project, wait_for};

pub fn bench(input: &str, viewport: &str) -> Rig {
    fresh_loopback();
    load_input_drivers();
    sh("ip link add vcan0 type vcan 2>/dev/null || true; ip link set vcan0 up");
    Rig::new(&format!(
        "{SLOW_CHECKS}[display]\nkind = 'v4l2'\ndevice = '{LOOPBACK}'\n{SLOW_GRABBER}{viewport}
         [input]\nkind = '{input}'\ndeadline = '10s'\nready_after = '5s'
         [console]\ndevice = 'console'
         [[can]]\nname = 'body'\ninterface = 'vcan0'\ndbc = ['{}']\nwritable = ['Vehicle_*']
         [regions]\nrail = [20, 490, 124, 50]\ntransport = [680, 235, 160, 44]",
        project("config/demo/cockpit.dbc").display()
    ))
}

fn plan_and_replay(rig: &Rig) {
    let steps = "{ goal = 'Tap Media in the rail', until = { text = 'Paused', region = 'transport' } },
        { key = 'volume_up' }, { expect = { signal = 'Media_Volume', equals = 45 } },
        { set = { ABS_Warning = 'On' } }, { expect = { color = 'amber', region = [200, 28, 60, 56] } }";
    assert_eq!(rig.cases_after(FRESH, &[(steps, "passed")], &[]).planner_calls(), 1);
    let replayed = rig.cases_after(FRESH, &[(steps, "passed")], &["--cache", "replay"]);
    assert!(replayed.planner_calls() == 0 && rig.read("out/events.jsonl").contains("\"way\":\"replayed\""));
}

#[test]
#[ignore = "runs in the kernel lab"]
fn a_goal_is_planned_and_replayed_through_the_gadget_on_a_padded_picture() {
    let rig = bench("hid-gadget", "area = [0, 40, 1280, 720]");
    let options = "--fps 4 --pad 1280x800 --input benchpilot --can vcan0 --console console";
    let _cockpit = start_cockpit(&rig, &format!("--video {LOOPBACK} {options}"));
    rig.call(&["gadget", "up", "--bench", "bench.toml"]).assert(0, &[]);
    wait_for("the cockpit's inputs", || (rig.read("sim.log").matches("reading").count() >= 3).then_some(()));
    plan_and_replay(&rig);
    rig.call(&["calibrate"]).assert(0, &["area = [0, 40, 1280, 720]", "mapping was not found"]);
    rig.call(&["gadget", "down"]).assert(0, &[]);
}

#[test]
#[ignore = "runs in the kernel lab"]
fn a_goal_is_planned_and_replayed_through_uinput_on_a_portrait_panel() {
    let rig = bench("uinput", "rotation = 90");
    let options = "--fps 4 --format rgb --rotation 90 --input benchpilot --can vcan0 --console console";
    let _cockpit = start_cockpit(&rig, &format!("--video {LOOPBACK} {options}"));
    plan_and_replay(&rig);
}
