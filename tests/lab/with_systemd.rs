//! The service under systemd, from the shipped units.

use serde_json::Value;

use crate::kernel::{LOOPBACK, sh, start_cockpit};
use crate::support::{BINARY, Rig, project, test, wait_for};
use crate::whole_path::bench;

const TEST_ENDED: &str = "dccb1e664bd243a6b3fc3448290a2ab8";

fn install() {
    sh(&format!(
        "[ ! -e /etc/benchpilot ] || exit 0
         install {BINARY} /usr/local/bin/; make -sC {} install-units; mkdir /etc/benchpilot
         systemd-sysusers; journalctl --update-catalog; systemctl daemon-reload",
        project("").display()
    ));
}

fn await_output(command: &str, wanted: &str) -> String {
    wait_for(&format!("{wanted} from {command}"), || {
        std::thread::sleep(std::time::Duration::from_secs(1));
        let state = sh("systemctl list-units --plain --no-legend --state=failed 'benchpilot*'");
        assert!(state.is_empty(), "{}", sh("journalctl -n 40"));
        Some(sh(&format!("{command} || true"))).filter(|output| output.contains(wanted))
    })
}

#[test]
#[ignore = "runs in the kernel lab"]
fn the_unprivileged_service_runs_its_schedule_and_a_collector_gets_the_verdict() {
    install();
    let rig = bench("hid-gadget", "");
    let _cockpit = start_cockpit(
        &rig,
        &format!("--video {LOOPBACK} --fps 4 --input benchpilot --can vcan0 --console /run/console"),
    );
    let steps = "{ goal = 'Tap Media in the rail', until = { text = 'Paused', region = 'transport' } },
        { set = { ABS_Warning = 'On' } }, { expect = { color = 'amber', region = [200, 28, 60, 56] } },
        { send_line = 'defaults' }, { expect = { console = 'restored' } }";
    let failing = "{ expect = { signal = 'Media_Volume', equals = 5, timeout = '3s' } }";
    std::fs::write("/etc/benchpilot/plan.toml", test("good", steps) + &test("bad", failing)).unwrap();
    std::fs::copy(project("config/demo/cockpit.dbc"), "/etc/benchpilot/cockpit.dbc").unwrap();
    let file = format!(
        "name = 'rack1'\nstate_dir = '/var/lib/benchpilot'\n{}\n[[schedule]]\nname = 'start'\nat_start = true\nplans = ['plan.toml']",
        rig.read("bench.toml")
            .replace("'console'", "'/run/console'")
            .replace(&project("config/demo/").display().to_string(), "")
    );
    std::fs::write("/etc/benchpilot/bench.toml", file).unwrap();
    sh("systemctl start systemd-udevd; udevadm trigger --settle -c add -s video4linux; chown :dialout /run/console; chmod 660 /run/console
        systemctl start benchpilot-gadget");
    wait_for("the cockpit's inputs", || (rig.read("sim.log").matches("reading").count() >= 3).then_some(()));
    sh("systemctl start benchpilot");
    assert_eq!(sh("stat -c %U /proc/$(systemctl show -P MainPID benchpilot)/status").trim(), "benchpilot");

    sh(&format!(
        "systemd-run -u collector /lib/systemd/systemd-journal-remote --listen-http=127.0.0.1:19532 --split-mode=none -o /run/rack.journal
         mkdir -p /etc/systemd/journal-upload.conf.d
         sed s/collector.example/127.0.0.1/ {} >/etc/systemd/journal-upload.conf.d/benchpilot.conf",
        project("systemd/journal-upload.conf").display()
    ));
    let log = await_output("journalctl -u benchpilot", "the run from schedule:start is");
    assert!(log.contains("1 passed, 1 failed"), "{log}");
    sh("/lib/systemd/systemd-journal-upload --follow=no");
    let entries = await_output(
        &format!("journalctl --file /run/rack.journal -o json BENCH=rack1 MESSAGE_ID={TEST_ENDED}"),
        "\"bad\"",
    );
    let fields = |line: &str| {
        let entry: Value = line.parse().unwrap();
        assert!(
            std::path::Path::new("/var/lib/benchpilot/runs")
                .join(entry["RUN_ID"].as_str().unwrap())
                .join("report.html")
                .exists()
        );
        ["TEST_ID", "VERDICT", "PRIORITY", "STEP"].map(|field| entry[field].as_str().unwrap_or("-")).join(" ")
    };
    assert_eq!(
        entries.lines().map(fields).collect::<Vec<_>>(),
        ["good passed 6 -", "bad failed 4 expect: signal Media_Volume is 5"]
    );
    assert!(sh(&format!("journalctl --list-catalog {TEST_ENDED}")).contains("benchpilot"));
    await_output("systemctl show -P StatusText benchpilot", "idle");
    assert_eq!(
        sh("systemctl stop benchpilot benchpilot-gadget systemd-udevd; systemctl show -P Result benchpilot"),
        "success\n"
    );
}

#[test]
#[ignore = "runs in the kernel lab"]
fn the_watchdog_restarts_a_service_whose_runner_hangs() {
    install();
    let file = "state_dir = '/var/lib/benchpilot-two'\ndisplay = { kind = 'image', path = 'none.png' }\nocr.engine = 'tesseract'
        service.hung_after = '5s'\nschedule = [{ name = 'stuck', at_start = true, plans = ['pipe.toml'] }]";
    std::fs::write("/etc/benchpilot/two.toml", file).unwrap();
    // Reading a pipe without a writer hangs as a dead network mount does.
    sh("mkfifo -m 644 /etc/benchpilot/pipe.toml; systemctl start benchpilot@two");
    await_output("journalctl -u benchpilot@two", "the runner is hung");
    sh("rm /etc/benchpilot/pipe.toml");
    let log = await_output("journalctl -u benchpilot@two", "is rejected");
    assert!(log.contains("Watchdog timeout") && log.contains("is interrupted"), "{log}");
    assert_eq!(sh("systemctl show -P NRestarts benchpilot@two; systemctl stop benchpilot@two"), "1\n");
}

#[test]
#[ignore = "runs in the kernel lab"]
fn a_full_disk_is_an_error_that_damages_nothing() {
    let rig = Rig::image(&crate::support::drawing::Canvas::lines(&["Ready"]).0);
    rig.add_service("[ocr]\nengine = 'tesseract'");
    let state = rig.path("state").display().to_string();
    sh(&format!("mkdir {state}; mount -t tmpfs -o size=16M tmpfs {state}"));
    rig.write("quick.toml", test("a", "{ screenshot = 'x' }"));
    rig.write("slow.toml", test("a", "{ wait = '8s' }, { screenshot = 'x' }"));
    let served = rig.serve();
    let start = |served: &crate::support::served::Served, name: &str| {
        served.create("/api/runs", &format!(r#"{{"plans": ["{name}.toml"]}}"#))
    };
    let first = served.follow(&start(&served, "quick"));
    let slow = start(&served, "slow");
    served.await_status("\"step\":\"wait");
    sh(&format!("cat /dev/zero >{state}/filler || true"));
    for run in [served.follow(&slow), served.follow(&start(&served, "quick"))] {
        assert!(
            run["verdict"] == "error"
                && (run["message"].to_string().contains("full") || run["message"].to_string().contains("No space")),
            "{run}"
        );
    }
    drop(served);
    sh(&format!("rm {state}/filler"));
    let served = rig.serve();
    assert_eq!((&served.runs()[0], &first["verdict"]), (&first, &"passed".into()));
    assert_eq!(served.follow(&start(&served, "quick"))["verdict"], "passed");
    drop(served);
    sh(&format!("umount {state}"));
}
