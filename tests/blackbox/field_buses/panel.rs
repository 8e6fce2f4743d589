//! A closed loop on a panel that others wrote: Qt's example of a Modbus device, which shows its registers in hexadecimal.

use crate::support::Rig;
use crate::support::xvnc::{Xvnc, free_port};

const PLAN: &str = r#"Test case ID,Test case name,Step description,Expected result
P-1,The level is shown,Set Level to 466,"The screen shows ""1234"" within 10 s"
P-2,The pump starts,"Tap the first ""0""",PumpOn is On
"#;

#[test]
fn a_csv_plan_closes_the_loop_and_catches_a_wrong_scale() {
    let (server, port) = (Xvnc::start("800x640", None), free_port());
    let rig = Rig::vnc(server.port, "");
    let example =
        format!("/usr/lib/{}-linux-gnu/qt5/examples/serialbus/modbus/slave/modbusslave", std::env::consts::ARCH);
    let _panel = server.open(&["env", "QT_SCALE_FACTOR=1.5", &example], &rig, "Connect");
    rig.cases(&[(
        &format!(
            r#"{{ goal = 'Select "TCP" from the "Connection type" drop-down' }},
               {{ tap = {{ text = 'Port:', offset = [60, 0] }} }}, {{ key = 'ctrl+a' }}, {{ type = '127.0.0.1:{port}' }},
               {{ tap = 'Connect' }}, {{ expect = {{ text = 'Disconnect' }} }}"#
        ),
        "passed",
    )]);
    let bus = format!(
        "[[modbus]]\nname = 'panel'\nrole = 'client'\naddress = '{port}'\ntimeout = '20s'\nmap = 'tags.csv'\nwritable = ['Level']"
    );
    rig.write("bench.toml", format!("{}\n{bus}", rig.read("bench.toml")));
    rig.write("plan.csv", PLAN);
    let run = |scale: &str, out: &str, more: &[&str]| {
        rig.write("tags.csv", format!("Name;Address;Scale\nLevel;40001;{scale}\nPumpOn;00001;\n"));
        let _ = std::fs::remove_dir_all(rig.path(out));
        rig.call(&[&["run", "plan.csv", "--bench", "bench.toml", "--out", out], more].concat())
    };
    run("0,1", "out", &[]).assert_verdicts(&["passed", "passed"]);
    run("1", "out", &["--test", "P-1"]).assert_verdicts(&["failed check_failed"]);
}
