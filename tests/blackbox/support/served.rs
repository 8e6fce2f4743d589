//! A running service, and plain HTTP to it, so that nothing tidies a request on its way.

use std::fs::File;
use std::io::{Read, Write};
use std::net::TcpStream;
use std::time::Duration;

use serde_json::Value;

use super::{Process, Rig, wait_for};

pub const TOKEN: &str = "a-token-of-some-length";

pub struct Served {
    pub process: Process,
    pub address: String,
}

impl Rig {
    /// Adds to the bench file. `settings` go under `[service]`, and more tables may follow them.
    pub fn add_service(&self, settings: &str) {
        let service = format!("\n[service]\nlisten = '127.0.0.1:0'\ntoken = '{TOKEN}'\n{settings}\n");
        self.write("bench.toml", self.read("bench.toml") + &service);
    }

    pub fn start_service(&self) -> Process {
        let mut command = self.command(&["serve", "--bench", "bench.toml"]);
        // As under a CI agent that is a unit: the variable is inherited, and standard error is not the journal.
        Process::start(command.env("JOURNAL_STREAM", "8:1234").stderr(File::create(self.path("service.log")).unwrap()))
    }

    pub fn serve(&self) -> Served {
        self.await_service(self.start_service())
    }

    /// For a service that logs to `service.log`.
    pub fn await_service(&self, mut process: Process) -> Served {
        let address = wait_for("the service", || {
            let log = self.read("service.log");
            assert!(process.0.try_wait().unwrap().is_none(), "{log}");
            Some(log.split_once(" listening on ")?.1.split_once("://")?.1.split_once(' ')?.0.to_string())
        });
        Served { process, address }
    }

    pub fn await_log(&self, text: &str) {
        wait_for(text, || self.read("service.log").contains(text).then_some(()));
    }
}

impl Served {
    pub fn url(&self) -> String {
        format!("http://{}", self.address)
    }

    /// `line` is like `GET /health`, and each of the `headers` ends with its line end.
    pub fn raw(&self, line: &str, headers: &str, body: &str) -> (u16, String) {
        let (mut stream, mut answer) = (TcpStream::connect(&self.address).unwrap(), Vec::new());
        stream.set_read_timeout(Some(Duration::from_secs(240))).unwrap();
        let request = format!("{line} HTTP/1.0\r\n{headers}content-length: {}\r\n\r\n{body}", body.len());
        stream.write_all(request.as_bytes()).and_then(|()| stream.read_to_end(&mut answer)).unwrap();
        let answer = String::from_utf8_lossy(&answer);
        (answer[9..12].parse().unwrap(), answer.split_once("\r\n\r\n").unwrap().1.into())
    }

    pub fn ask(&self, line: &str, body: &str) -> (u16, String) {
        self.raw(line, &format!("host: {}\r\nauthorization: Bearer {TOKEN}\r\n", self.address), body)
    }

    #[track_caller]
    pub fn json(&self, line: &str, body: &str) -> Value {
        let (status, answer) = self.ask(line, body);
        assert!(status < 300, "{line}: {status} {answer}");
        answer.parse().unwrap()
    }

    #[track_caller]
    pub fn refuses(&self, line: &str, body: &str, status: u16, why: &str) {
        let answer = self.ask(line, body);
        assert!(answer.0 == status && answer.1.contains(why), "{line} {body}: {answer:?}");
    }

    /// The id of what a POST has made.
    #[track_caller]
    pub fn create(&self, path: &str, body: &str) -> String {
        self.json(&format!("POST {path}"), body)["id"].as_str().unwrap().into()
    }

    /// The run, once it has ended.
    pub fn follow(&self, id: &str) -> Value {
        let events = self.ask(&format!("GET /api/runs/{id}/events"), "").1;
        events.split_once("event: end\ndata: ").unwrap().1.trim().parse().unwrap()
    }

    /// The runs that have ended, oldest first.
    pub fn runs(&self) -> Vec<Value> {
        self.json("GET /api/runs?limit=1000", "").as_array().unwrap().iter().rev().cloned().collect()
    }

    pub fn await_runs(&self, source: &str, count: usize) -> Vec<Value> {
        wait_for(&format!("{count} runs from {source}"), || {
            Some(self.runs().into_iter().filter(|run| run["source"] == source).collect::<Vec<_>>())
                .filter(|runs| runs.len() >= count)
        })
    }

    pub fn await_status(&self, text: &str) {
        wait_for(text, || self.ask("GET /api/status", "").1.contains(text).then_some(()));
    }
}
