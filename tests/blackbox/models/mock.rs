//! A model's server that follows a script, and answers 400 to whatever its provider would reject.

use std::collections::{BTreeMap, VecDeque};
use std::io::{BufRead, BufReader, Read, Write};
use std::net::TcpListener;
use std::sync::{Arc, Mutex};

use serde_json::{Value, json};

use super::wire;

pub const KEY: &str = "sk-mock-key-0123456789";

#[derive(Clone)]
pub enum Move {
    /// The last element with this text.
    Tap(&'static str),
    /// In the cockpit's pixels.
    TapAt(u32, u32),
    /// A tool and the text of its arguments.
    Call(&'static str, String),
    Say(String),
    Refuse,
    Truncate,
    /// A status line with any headers after it, and a body.
    Http(&'static str, &'static str),
}

pub fn call(tool: &'static str, arguments: Value) -> Move {
    Move::Call(tool, arguments.to_string())
}

pub fn finish(evidence: Value) -> Move {
    call("finish", json!({ "evidence": [evidence] }))
}

pub fn say(answer: Value) -> Move {
    Move::Say(answer.to_string())
}

#[derive(Clone)]
pub struct Request {
    /// Like `POST /v1/messages`.
    pub line: String,
    pub headers: BTreeMap<String, String>,
    pub body: Value,
    pub bytes: Vec<u8>,
}

#[derive(Default)]
pub struct State {
    pub moves: VecDeque<Move>,
    pub requests: Vec<Request>,
    /// The history that each of the mock's signatures covers.
    pub signed: Vec<Value>,
    pub address: String,
}

pub struct Mock {
    provider: &'static str,
    state: Arc<Mutex<State>>,
    pub address: String,
}

pub fn read_request(stream: &mut impl Read) -> Option<Request> {
    let mut reader = BufReader::new(stream);
    let mut lines = (&mut reader).lines().map_while(Result::ok).take_while(|line| !line.is_empty());
    let line = lines.next()?.rsplit_once(' ')?.0.into();
    let headers: BTreeMap<String, String> = lines
        .filter_map(|line| line.split_once(": ").map(|(name, value)| (name.to_lowercase(), value.into())))
        .collect();
    let mut bytes = vec![0; headers.get("content-length").map_or(0, |length| length.parse().unwrap())];
    reader.read_exact(&mut bytes).ok()?;
    Some(Request { line, headers, body: serde_json::from_slice(&bytes).unwrap_or_default(), bytes })
}

pub fn respond(stream: &mut impl Write, head: &str, body: &str) {
    let _ = write!(stream, "HTTP/1.1 {head}\r\nconnection: close\r\ncontent-length: {}\r\n\r\n{body}", body.len())
        .and_then(|()| stream.flush());
}

impl Mock {
    pub fn start(provider: &'static str, moves: Vec<Move>) -> Self {
        Self::behind(provider, moves, |stream| stream)
    }

    pub fn behind<S: Read + Write>(
        provider: &'static str,
        moves: Vec<Move>,
        wrap: impl Fn(std::net::TcpStream) -> S + Send + 'static,
    ) -> Self {
        let listener = TcpListener::bind("127.0.0.1:0").unwrap();
        let address = listener.local_addr().unwrap().to_string();
        let state = Arc::new(Mutex::new(State { moves: moves.into(), address: address.clone(), ..State::default() }));
        let shared = Arc::clone(&state);
        std::thread::spawn(move || {
            for mut stream in listener.incoming().flatten().map(wrap) {
                let Some(request) = read_request(&mut stream) else { continue };
                let state = &mut *shared.lock().unwrap();
                state.requests.push(request.clone());
                match wire::answer(provider, &request, state) {
                    Ok((head, body)) => respond(&mut stream, head, &body),
                    Err(rule) => {
                        respond(&mut stream, "400 Bad Request", &json!({ "error": { "message": rule } }).to_string())
                    }
                }
            }
        });
        Self { provider, state, address }
    }

    pub fn table(&self, name: &str) -> String {
        format!(
            "[{name}]\nprovider = '{}'\nname = 'mock'\nurl = 'http://{}/v1'\nkey = '{KEY}'\n",
            self.provider, self.address
        )
    }

    pub fn play(&self, moves: Vec<Move>) {
        self.state.lock().unwrap().moves = moves.into();
    }

    /// The requests since this was last asked.
    pub fn take(&self) -> Vec<Request> {
        std::mem::take(&mut self.state.lock().unwrap().requests)
    }

    pub fn received(&self) -> String {
        self.take().iter().map(|request| wire::texts(&request.body).join("\n")).collect()
    }
}
