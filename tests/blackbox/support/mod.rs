//! A folder with a bench file, and the binary run in it.

pub mod android;
pub mod drawing;
pub mod restbus;
pub mod scripted;
pub mod served;
pub mod terminal;
pub mod xvnc;

use std::fs;
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Output, Stdio};
use std::time::{Duration, Instant};

use rustix::process::{Pid, Signal, kill_process};
use serde_json::Value;
use tempfile::TempDir;

pub const BINARY: &str = env!("CARGO_BIN_EXE_benchpilot");

pub fn project(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(path)
}

pub fn weights() -> PathBuf {
    let folder = Path::new(env!("CARGO_TARGET_TMPDIR")).with_file_name("test-models");
    assert!(folder.join("rec.onnx").exists(), "no OCR weights in {}; `make test` fetches them", folder.display());
    folder
}

/// Every file below a folder, with its bytes.
pub fn contents(folder: &std::path::Path) -> Vec<(std::path::PathBuf, Vec<u8>)> {
    let paths = std::fs::read_dir(folder).into_iter().flatten().map(|entry| entry.unwrap().path());
    paths
        .flat_map(
            |path| if path.is_dir() { contents(&path) } else { vec![(path.clone(), std::fs::read(path).unwrap())] },
        )
        .collect()
}

/// The limit is for a hang, and far beyond what a busy machine needs.
pub fn wait_for<T>(what: &str, mut poll: impl FnMut() -> Option<T>) -> T {
    let began = Instant::now();
    loop {
        if let Some(value) = poll() {
            return value;
        }
        assert!(began.elapsed() < Duration::from_secs(240), "gave up waiting for {what}");
        std::thread::sleep(Duration::from_millis(20));
    }
}

/// A child process that ends with the test.
pub struct Process(pub Child);

impl Process {
    pub fn start(command: &mut Command) -> Self {
        let program = command.get_program().to_owned();
        Self(command.spawn().unwrap_or_else(|error| panic!("cannot run {program:?}: {error}; `make test` installs it")))
    }

    pub fn signal(&self, signal: Signal) {
        kill_process(Pid::from_child(&self.0), signal).unwrap();
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        let _ = self.0.kill();
        let _ = self.0.wait();
    }
}

pub struct Rig(TempDir);

impl Rig {
    pub fn new(bench: &str) -> Self {
        let rig = Self(TempDir::new().unwrap());
        rig.write("bench.toml", bench);
        rig
    }

    /// The demo's cockpit. `options` go under `[sim]`, and more tables may follow them.
    pub fn sim(options: &str) -> Self {
        let rig = Self::new("");
        for file in ["cockpit.dbc", "next-track.png", "abs.png"] {
            fs::copy(project("config/demo").join(file), rig.path(file)).unwrap();
        }
        rig.change_sim(options);
        rig
    }

    pub fn change_sim(&self, options: &str) {
        self.write("bench.toml", fs::read_to_string(project("config/demo/bench.toml")).unwrap() + options);
    }

    pub fn image(picture: &image::RgbImage) -> Self {
        let rig = Self::new("display = { kind = 'image', path = 'screen.png' }\ntiming = { timeout = '0ms' }");
        picture.save(rig.path("screen.png")).unwrap();
        rig
    }

    pub fn vnc(port: u16, more: &str) -> Self {
        Self::new(&format!("input.kind = 'vnc'\n[display]\nkind = 'vnc'\naddress = '127.0.0.1:{port}'\n{more}"))
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn write(&self, name: &str, content: impl AsRef<[u8]>) {
        fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        fs::write(self.path(name), content).unwrap();
    }

    pub fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap_or_default()
    }

    pub fn command(&self, arguments: &[&str]) -> Command {
        let mut command = self.inside(Command::new(BINARY));
        command.args(arguments);
        command
    }

    /// Makes a command run here, with the OCR weights.
    pub fn inside(&self, mut command: Command) -> Command {
        command.current_dir(self.0.path()).env("BENCHPILOT_MODELS", weights()).stdin(Stdio::null());
        // Most tests see the same few screens. An empty name turns this off.
        let readings = std::env::var_os("BENCHPILOT_READINGS").unwrap_or(env!("CARGO_TARGET_TMPDIR").into());
        command.env("BENCHPILOT_READINGS", readings);
        command
    }

    pub fn python_command(&self) -> Command {
        let mut python = self.inside(Command::new("timeout"));
        let folders = [project("python"), weights().with_file_name("python-tools"), project("tests/blackbox")];
        python.args(["600", "python3"]).env("PYTHONPATH", std::env::join_paths(folders).unwrap());
        python.env("PYTHONDONTWRITEBYTECODE", "1").env("BENCHPILOT", BINARY);
        python
    }

    /// Runs a script of `tests/blackbox` here.
    pub fn python(&self, script: &str, arguments: &[&str]) {
        let status = self.python_command().arg(project("tests/blackbox").join(script)).args(arguments).status();
        assert!(status.unwrap().success(), "{script} failed, or `make test` has not installed what it needs");
    }

    pub fn call(&self, arguments: &[&str]) -> Outcome {
        self.outcome(self.command(arguments).output().unwrap())
    }

    pub fn outcome(&self, output: Output) -> Outcome {
        let text = |bytes: Vec<u8>| String::from_utf8(bytes).unwrap();
        let outcome = Outcome {
            status: output.status.code().unwrap_or(-1),
            stdout: text(output.stdout),
            stderr: text(output.stderr),
            result: serde_json::from_str(&self.read("out/result.json")).unwrap_or_default(),
        };
        assert!(!outcome.stderr.contains("panicked"), "{outcome}");
        outcome
    }

    pub fn run_command(&self, plan: &str, more: &[&str]) -> Command {
        self.write("plan.toml", plan);
        let _ = fs::remove_dir_all(self.path("out"));
        self.command(&[&["run", "plan.toml", "--bench", "bench.toml", "--out", "out", "-v"], more].concat())
    }

    pub fn run(&self, plan: &str, more: &[&str]) -> Outcome {
        self.outcome(self.run_command(plan, more).output().unwrap())
    }

    /// Runs a plan, and calls `meanwhile` once the event log holds `mark`.
    pub fn run_and(&self, plan: &str, mark: &str, meanwhile: impl FnOnce(&Process)) -> Outcome {
        let log = |name: &str| fs::File::create(self.path(name)).unwrap();
        let mut run = Process::start(self.run_command(plan, &[]).stdout(log("stdout")).stderr(log("stderr")));
        wait_for(mark, || {
            let has_ended = run.0.try_wait().unwrap().is_some();
            let is_there = self.read("out/events.jsonl").contains(mark);
            assert!(is_there || !has_ended, "no {mark} came:\n{}{}", self.read("stdout"), self.read("stderr"));
            is_there.then_some(())
        });
        meanwhile(&run);
        let status = wait_for("the run's end", || run.0.try_wait().unwrap());
        self.outcome(Output { status, stdout: self.read("stdout").into(), stderr: self.read("stderr").into() })
    }

    pub fn await_event(&self, mark: &str) {
        wait_for(mark, || {
            let events = self.read("out/events.jsonl");
            assert!(events.contains(mark) || !events.contains("run_ended"), "no {mark} came:\n{}", self.read("stdout"));
            events.contains(mark).then_some(())
        });
    }

    /// Runs each case's steps as a test, and compares its verdict, as in `failed check_failed: part of the message`.
    #[track_caller]
    pub fn cases(&self, cases: &[(&str, &str)]) -> Outcome {
        self.cases_after("", cases, &[])
    }

    /// As [`Self::cases`], with the cockpit back on its home screen before each.
    #[track_caller]
    pub fn fresh_cases(&self, cases: &[(&str, &str)]) -> Outcome {
        self.cases_after(FRESH, cases, &[])
    }

    #[track_caller]
    pub fn cases_after(&self, head: &str, cases: &[(&str, &str)], more: &[&str]) -> Outcome {
        let tests = cases.iter().enumerate().map(|(index, (steps, _))| test(&index.to_string(), steps));
        let outcome = self.run(&format!("{head}\n{}", tests.collect::<String>()), more);
        outcome.assert_verdicts(&cases.iter().map(|case| case.1).collect::<Vec<_>>());
        outcome
    }
}

pub const FRESH: &str = "setup = [{ send_line = 'defaults' }, { expect = { console = 'restored' } }]\n";

pub const UPDATE_POP_UP: &str = "[[interruptions]]\nwhen = 'Update available'\ndismiss = [{ tap = 'Later' }]\n";

pub fn test(id: &str, steps: &str) -> String {
    format!("[[test]]\nid = '{id}'\nsteps = [{steps}]\n")
}

pub struct Outcome {
    pub status: i32,
    pub stdout: String,
    pub stderr: String,
    pub result: Value,
}

impl std::fmt::Display for Outcome {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "exit status {}\n{}{}", self.status, self.stdout, self.stderr)
    }
}

impl Outcome {
    #[track_caller]
    pub fn assert(&self, status: i32, says: &[&str]) -> &Self {
        assert_eq!(self.status, status, "{self}");
        for part in says {
            assert!(self.stdout.contains(part) || self.stderr.contains(part), "`{part}` is not in: {self}");
        }
        self
    }

    pub fn json(&self) -> Value {
        serde_json::from_str(&self.stdout).unwrap_or_else(|error| panic!("{error} in: {self}"))
    }

    pub fn tests(&self) -> &[Value] {
        self.result["tests"].as_array().unwrap_or_else(|| panic!("no result.json: {self}"))
    }

    pub fn planner_calls(&self) -> u64 {
        self.tests().iter().map(|test| test["planner_calls"].as_u64().unwrap()).sum()
    }

    /// Also checks the exit status that follows from the verdicts.
    #[track_caller]
    pub fn assert_verdicts(&self, expected: &[&str]) -> &Self {
        assert_eq!(self.tests().len(), expected.len(), "{self}");
        let mut wrong = String::new();
        for (test, expected) in self.tests().iter().zip(expected) {
            let text = |value: &Value| value.as_str().unwrap_or_default().to_string();
            let verdict = format!("{} {}", text(&test["verdict"]), text(&test["reason"]["code"]));
            let (meant, part) = expected.split_once(": ").unwrap_or((expected, ""));
            let message = text(&test["reason"]["message"]);
            if verdict.trim() != meant || !message.contains(part) {
                wrong += &format!("test {} should be `{expected}`, but is `{verdict}: {message}`\n", test["id"]);
            }
        }
        assert!(wrong.is_empty(), "{self}\n{wrong}");
        let has = |verdict: &str| expected.iter().any(|expected| expected.starts_with(verdict));
        self.assert(if has("failed") { 1 } else { 3 * i32::from(has("error")) }, &[])
    }
}
