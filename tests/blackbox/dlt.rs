//! DLT from COVESA's daemon, beside a serial console. A line sent there asks the test to do the next thing.

use std::fs::File;
use std::process::{Command, Stdio};

use rustix::process::Signal;

use crate::support::drawing::Canvas;
use crate::support::terminal::Terminal;
use crate::support::xvnc::free_port;
use crate::support::{Process, Rig, test, wait_for};

struct Bench {
    rig: Rig,
    terminal: Terminal,
    port: u16,
}

/// Steps that wait for [`Bench::on`].
fn ask(name: &str) -> String {
    format!("{{ send_line = '{name}' }}, {{ expect = {{ console = '^done', source = 'main' }} }}")
}

impl Bench {
    fn new(keys: &str) -> Self {
        let (rig, port) = (Rig::image(&Canvas::lines(&["Ready"]).0), free_port());
        let consoles =
            format!("\n[console]\ndevice = 'port'\n[consoles.dlt]\nkind = 'dlt'\naddress = '127.0.0.1:{port}'\n{keys}");
        rig.write("bench.toml", rig.read("bench.toml").replace("'0ms'", "'60s', boot = '200s'") + &consoles);
        let folder = rig.path("").display().to_string();
        // It takes only IPv6 addresses, and would multicast every message.
        let config = format!(
            "BindAddress = ::ffff:127.0.0.1\nUDPConnectionSetup = 0\nControlSocketPath = {folder}control\n\
             PersistanceStoragePath = {folder}\nRingbufferMinSize = 5000\nRingbufferMaxSize = 5000\nRingbufferStepSize = 5000\n"
        );
        rig.write("dlt.conf", config);
        Self { terminal: Terminal::plug_in(&rig.path("port")), rig, port }
    }

    fn start_daemon(&self) -> Process {
        let _ = std::fs::remove_file(self.rig.path("control"));
        let mut command = self.rig.inside(Command::new("dlt-daemon"));
        command.args(["-c", "dlt.conf", "-p", &self.port.to_string(), "-t"]).arg(self.rig.path(""));
        let daemon = Process::start(command.stdout(Stdio::null()).stderr(Stdio::null()));
        wait_for("dlt-daemon", || self.rig.path("control").exists().then_some(()));
        daemon
    }

    /// It logs the text after a number that counts from 0.
    fn start_application(&self, options: &str, text: &str) -> Process {
        let mut command = Command::new("stdbuf");
        command.args(["-oL", "/usr/lib/libdlt-examples/dlt-example-user", "-t", "200000", "-n", "1", "-d", "0"]);
        command.args(options.split(' ')).arg(text).env("DLT_PIPE_DIR", self.rig.path(""));
        Process::start(command.stdout(File::create(self.rig.path("sent")).unwrap()).stderr(Stdio::null()))
    }

    fn log(&self, messages: &[(&str, &str)]) {
        let started: Vec<Process> =
            messages.iter().map(|(options, text)| self.start_application(options, text)).collect();
        started.into_iter().for_each(|mut application| assert!(application.0.wait().unwrap().success()));
    }

    fn on<T>(&self, name: &str, work: impl FnOnce() -> T) -> T {
        self.terminal.await_bytes(format!("{name}\r").as_bytes());
        let result = work();
        self.terminal.print(b"done\n");
        result
    }

    /// Restarts the daemon, which buffers these messages before the bench can connect.
    fn boot(&self, run: &Process, old: Process, messages: &[(&str, &str)]) -> Process {
        run.signal(Signal::STOP);
        drop(old);
        let daemon = self.start_daemon();
        // A line's age is known only as well as a ping's way to the daemon, which is long on a busy machine.
        std::thread::sleep(std::time::Duration::from_secs(3));
        self.log(messages);
        run.signal(Signal::CONT);
        daemon
    }
}

#[test]
fn only_new_lines_that_the_filter_keeps_are_checked() {
    let bench = Bench::new(
        "timeout = '60s'\napps = ['NAV', 'HM*']\ncontexts = ['GPS']\nlevel = 'warn'\nfail_on = [' fatal: ']",
    );
    let _daemon = bench.start_daemon();
    bench.log(&[("-A NAV -C GPS -l 1", "route ready")]);
    let plan = test("old", "{ expect = { console = 'route ready', timeout = '1s' } }")
        + &test("new", &(ask("a") + ", { expect = { console = '^HMI/GPS error: 0 route ready$', source = 'dlt' } }"))
        + &test("elsewhere", &(ask("b") + ", { expect = { console = 'done', source = 'dlt', timeout = '0ms' } }"))
        + &test("filtered", &format!("{{ never.console = 'no fix', during = [{}] }}", ask("c")))
        + &test("never", &format!("{{ never.console = 'no fix', during = [{}] }}", ask("d")))
        + &test("forbidden", "{ send_line = 'e' }, { wait = '1h' }");
    let outcome = bench.rig.run_and(&plan, "step_started", |_| {
        bench.on("a", || bench.log(&[("-A HMI -C GPS -l 2", "route ready")]));
        bench.on("b", || ());
        let others = ["-A RAD -C GPS -l 1", "-A NAV -C MAP -l 1", "-A HMI -C GPS -l 4"];
        bench.on("c", || bench.log(&others.map(|options| (options, "no fix"))));
        bench.on("d", || bench.log(&[("-A NAV -C GPS -l 3", "no fix")]));
        bench.on("e", || bench.log(&[("-A NAV -C GPS -l 1", "crashed")]));
    });
    outcome.assert_verdicts(&[
        "failed check_failed: printed nothing",
        "passed",
        "failed check_failed: printed nothing",
        "passed",
        "failed check_failed: NAV/GPS warn: 0 no fix",
        "failed forbidden_line: the console dlt printed \"NAV/GPS fatal: 0 crashed\"",
    ]);
    assert_eq!(bench.rig.read("out/console.log").matches("route ready").count(), 1);
}

#[test]
fn a_killed_daemon_is_an_error_and_a_restarted_one_is_followed() {
    let bench = Bench::new("timeout = '60s'");
    let daemon = bench.start_daemon();
    let stale = "{ expect = { console = '0 stale', timeout = '0ms' } }";
    let plan = test("killed", "{ never.console = 'crashed', during = [{ send_line = 'kill' }, { wait = '1h' }] }")
        + &test("back", &(ask("a") + ", { expect.console = 'route ready' }"))
        + &test("stale", &format!("{{ dut = 'off' }}, {}, {{ dut = 'on' }}, {}, {stale}", ask("off"), ask("on")));
    let mut daemons = Vec::new();
    let outcome = bench.rig.run_and(&plan, "step_started", |_| {
        bench.terminal.await_bytes(b"kill\r");
        drop(daemon);
        bench.rig.await_event("device_lost");
        daemons.push(bench.start_daemon());
        bench.on("a", || bench.log(&[("-A NAV", "route ready")]));
        // With no daemon, the application keeps its messages, and sends them after the next stimulus.
        let _application = bench.on("off", || {
            daemons.clear();
            let application = bench.start_application("-n 2 -d 3000", "stale");
            wait_for("its second message", || bench.rig.read("sent").contains("Send 1").then_some(()));
            application
        });
        bench.on("on", || {
            daemons.push(bench.start_daemon());
            bench.rig.await_event("0 stale");
        });
    });
    outcome.assert_verdicts(&["error device_lost: the DLT daemon", "passed", "error undecided: waited in a buffer"]);
}

#[test]
fn what_a_starting_device_has_buffered_counts_unless_some_was_dropped() {
    let bench = Bench::new("timeout = '60s'\nfail_on = ['segfault']");
    let mut daemon = Some(bench.start_daemon());
    let boot = |name: &str, more: &str| test(name, &format!("{{ dut = 'on' }}, {}{more}", ask(name)));
    let plan = boot("up", ", { expect.console = 'booted' }") + &boot("crash", "") + &boot("flood", "");
    let outcome = bench.rig.run_and(&plan, "step_started", |run| {
        for (name, message) in
            [("up", ("-A SYS", "booted")), ("crash", ("-A SYS", "segfault")), ("flood", ("-n 200", "busy"))]
        {
            bench.on(name, || daemon = daemon.take().map(|old| bench.boot(run, old, &[message])));
        }
    });
    outcome.assert_verdicts(&["passed", "failed forbidden_line: segfault", "error frames_dropped: overflowed"]);
}

#[test]
fn dropped_messages_leave_an_absence_unknown_and_a_sighting_good() {
    let bench = Bench::new("timeout = '60s'");
    let mut daemon = Some(bench.start_daemon());
    let plan = test("absent", &format!("{{ dut = 'on' }}, {{ never.console = 'segfault', during = [{}] }}", ask("a")))
        + &test("seen", &format!("{{ dut = 'on' }}, {}, {{ expect.console = ': 3 busy' }}", ask("b")));
    let outcome = bench.rig.run_and(&plan, "step_started", |run| {
        for name in ["a", "b"] {
            bench.on(name, || daemon = daemon.take().map(|old| bench.boot(run, old, &[("-n 200", "busy")])));
        }
    });
    outcome.assert_verdicts(&["error frames_dropped: lines were lost", "passed"]);
}

#[test]
fn a_daemon_that_hangs_or_is_missing_is_not_a_quiet_one() {
    let bench = Bench::new("timeout = '1s'");
    bench.rig.call(&["doctor", "--bench", "bench.toml"]).assert(3, &["console dlt", "correct `address`"]);
    let daemon = bench.start_daemon();
    daemon.signal(Signal::STOP);
    bench.rig.cases(&[(
        "{ never.console = 'segfault', during = [{ wait = '1ms' }] }",
        "error device_lost: has not answered",
    )]);
}

#[test]
fn a_filter_that_could_keep_nothing_is_refused() {
    for (keys, problem) in [
        ("apps = []", "would keep no line"),
        ("contexts = ['NAVIGATION']", "one to four characters"),
        ("tags = ['Nav']", "`tags` does not go with"),
        ("[consoles.second]\ndevice = 'other'", "one console that takes lines"),
    ] {
        Bench::new(keys).rig.call(&["doctor", "--bench", "bench.toml"]).assert(2, &[problem]);
    }
    Bench::new("").rig.run(&test("a", "{ expect = { console = 'up', source = 'dtl' } }"), &[]).assert(2, &["`dlt`"]);
}
