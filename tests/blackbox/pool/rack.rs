//! A server, its benches and a client.

use std::fs::File;
use std::net::{TcpListener, TcpStream};
use std::process::{Command, Output};
use std::sync::atomic::{AtomicU32, Ordering};

use serde_json::Value;

use super::text;
use crate::support::drawing::{Canvas, DARK};
use crate::support::served::Served;
use crate::support::{Outcome, Process, Rig, contents, wait_for};

pub const GREEN: [u8; 3] = [30, 200, 60];
pub const RED: [u8; 3] = [225, 35, 35];

pub struct Rack {
    pub client: Rig,
    pub port: u16,
    server: Option<Process>,
}

pub struct Bench {
    pub served: Served,
    pub rig: Rig,
}

/// Below the ports that the kernel hands out, so that it is still free when a server is started again.
pub fn free_port() -> u16 {
    static TAKEN: AtomicU32 = AtomicU32::new(0);
    let next = || (20_000 + (std::process::id() * 101 + TAKEN.fetch_add(1, Ordering::SeqCst)) % 10_000) as u16;
    wait_for("a free port", || Some(next()).filter(|port| TcpListener::bind(("127.0.0.1", *port)).is_ok()))
}

pub fn await_port(port: u16, server: &mut Process) {
    wait_for("the server", || {
        assert!(server.0.try_wait().unwrap().is_none(), "nats-server has ended; `make test` installs it");
        TcpStream::connect(("127.0.0.1", port)).ok()
    });
}

pub fn lamp(color: [u8; 3]) -> image::RgbImage {
    Canvas::new(160, 90, DARK).block([20, 20, 40, 40], color).triangle(100, 20, [240; 3]).0
}

impl Rack {
    pub fn start() -> Self {
        let mut rack = Self { client: Rig::new(""), port: free_port(), server: None };
        rack.start_server();
        rack
    }

    pub fn start_server(&mut self) {
        let listen = format!("127.0.0.1:{}", self.port);
        let mut command = self.client.command(&["pool", "serve", "--state", "server", "--listen", &listen]);
        let server = Process::start(command.stderr(File::create(self.client.path("server.log")).unwrap()));
        await_port(self.port, self.server.insert(server));
    }

    pub fn kill_server(&mut self) {
        self.server = None;
    }

    pub fn address(&self) -> String {
        format!("nats://127.0.0.1:{}/cockpit", self.port)
    }

    /// Whether the server's files hold a text.
    pub fn has_stored(&self, text: &str) -> bool {
        let has = |bytes: &[u8]| bytes.windows(text.len()).any(|part| part == text.as_bytes());
        contents(&self.client.path("server/jetstream")).iter().any(|(_, bytes)| has(bytes))
    }

    /// Gives a bench its name, the tools `gate` and `jot`, and this rack's pool by way of `port`. `more` follows the
    /// keys of `[pool]`.
    pub fn equip(&self, rig: &Rig, name: &str, port: u16, more: &str) {
        let [server, gates] = ["server", "gates"].map(|folder| self.client.path(folder).display().to_string());
        let own = rig.read("bench.toml").replace("name = \"demo-cockpit\"", "");
        // The loop ends with the test's folder, since a bench that is killed leaves it behind.
        let gate = format!("echo at-$0 >>notes; while [ ! -e {gates}/$0 -a -e {server} ]; do sleep 0.05; done");
        rig.write(
            "bench.toml",
            format!(
                "name = '{name}'\nsecrets_dir = '{server}'\n{own}\n\
                 [tools.gate]\ndescription = 'Waits'\ncommand = ['sh', '-c', '{gate}', '${{name}}']\n\
                 parameters.name = 'string'\ntimeout = '10m'\n\
                 [tools.jot]\ndescription = 'Notes'\ncommand = ['sh', '-c', 'echo $0 >>notes', '${{word}}']\n\
                 parameters.word = 'string'\n"
            ),
        );
        rig.add_service(&format!(
            "[pool]\nurl = 'nats://127.0.0.1:{port}'\nnames = ['cockpit']\ntoken = '${{secret:token}}'\n\
             certificate = '{server}/server.crt'\n{more}"
        ));
    }

    pub fn join(&self, rig: Rig, name: &str, more: &str) -> Bench {
        self.equip(&rig, name, self.port, more);
        Bench::start(rig)
    }

    pub fn lamp_bench(&self, name: &str, color: [u8; 3], more: &str) -> Bench {
        self.join(Rig::image(&lamp(color)), name, more)
    }

    pub fn open_gate(&self, name: &str) {
        self.client.write(&format!("gates/{name}"), "");
    }

    pub fn command(&self, arguments: &[&str]) -> Command {
        let mut command = self.client.command(arguments);
        command.args(["--pool", &self.address()]).env("BENCHPILOT_POOL_TOKEN", self.client.read("server/token"));
        command.env("BENCHPILOT_POOL_CERTIFICATE", "server/server.crt");
        command
    }

    pub fn call(&self, arguments: &[&str]) -> Outcome {
        self.finish(self.begin(self.command(arguments)))
    }

    pub fn run_command(&self, plan: &str, more: &[&str]) -> Command {
        self.client.write("plan.toml", plan);
        self.command(&[&["run", "plan.toml", "--out", "out"], more].concat())
    }

    pub fn run(&self, plan: &str, more: &[&str]) -> Outcome {
        self.finish(self.begin(self.run_command(plan, more)))
    }

    /// Returns the run's id.
    pub fn detach(&self, plan: &str) -> String {
        self.client.write("plan.toml", plan);
        self.call(&["run", "plan.toml", "--detach"]).assert(0, &[]).stdout.trim().into()
    }

    pub fn fetch(&self, run: &str) -> Outcome {
        self.call(&["pool", "fetch", run, "--out", "out"])
    }

    pub fn begin(&self, mut command: Command) -> Process {
        let log = |name: &str| File::create(self.client.path(name)).unwrap();
        Process::start(command.stdout(log("stdout")).stderr(log("stderr")))
    }

    pub fn finish(&self, mut client: Process) -> Outcome {
        let status = wait_for("the client's end", || client.0.try_wait().unwrap());
        let [stdout, stderr] = ["stdout", "stderr"].map(|name| self.client.read(name).into());
        self.client.outcome(Output { status, stdout, stderr })
    }

    pub fn await_output(&self, text: &str) {
        wait_for(text, || self.client.read("stdout").contains(text).then_some(()));
    }

    pub fn status(&self) -> Value {
        let output = self.command(&["pool", "status", "--json"]).output().unwrap();
        self.client.outcome(output).assert(0, &[]).json()
    }

    /// Like `a idle, b lost`.
    pub fn await_benches(&self, expected: &str) {
        wait_for(expected, || {
            let line = |bench: &Value| format!("{} {}", text(&bench["name"]), text(&bench["state"]));
            let benches: Vec<String> = self.status()["benches"].as_array().unwrap().iter().map(line).collect();
            (benches.join(", ") == expected).then_some(())
        });
    }
}

impl Bench {
    pub fn start(rig: Rig) -> Self {
        Self { served: rig.serve(), rig }
    }

    pub fn notes(&self) -> Vec<String> {
        self.rig.read("notes").lines().map(String::from).collect()
    }

    pub fn await_note(&self, word: &str) {
        wait_for(word, || self.notes().iter().any(|note| note == word).then_some(()));
    }

    /// The event logs of its own history.
    pub fn history(&self) -> String {
        let runs = std::fs::read_dir(self.rig.path("state/runs")).into_iter().flatten().flatten();
        runs.flat_map(|run| std::fs::read_to_string(run.path().join("events.jsonl"))).collect()
    }
}
