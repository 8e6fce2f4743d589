//! Finds this machine's devices, and writes a bench file for them.

use std::fs;
use std::path::{Path, PathBuf};

use serde::Serialize;

use crate::device::display::v4l2::{FORMATS, Node};
use crate::device::input::gadget;

#[derive(Serialize)]
pub struct Inventory {
    name: String,
    grabbers: Vec<Grabber>,
    controllers: Vec<String>,
    has_uinput: bool,
    buses: Vec<String>,
    ports: Vec<PathBuf>,
    /// What could not be looked at.
    remarks: Vec<String>,
}

#[derive(Serialize)]
struct Grabber {
    path: PathBuf,
    card: String,
    formats: String,
    is_bridge: bool,
}

fn nodes(folder: &str, prefixes: &[&str]) -> Vec<PathBuf> {
    let entries = fs::read_dir(folder).into_iter().flatten().flatten();
    let named =
        entries.filter(|entry| prefixes.iter().any(|prefix| entry.file_name().to_string_lossy().starts_with(prefix)));
    let mut paths: Vec<PathBuf> = named.map(|entry| entry.path()).collect();
    paths.sort_by_key(|path| (path.as_os_str().len(), path.clone()));
    paths
}

/// Its link in `folder`, which unlike its number survives replugging.
fn stable_path(node: &Path, folder: &str) -> PathBuf {
    nodes(folder, &[""])
        .into_iter()
        .find(|link| fs::canonicalize(link).is_ok_and(|target| target == node))
        .unwrap_or(node.into())
}

impl Inventory {
    /// Opens no serial port, since that can reset a board.
    pub fn take() -> Self {
        let (mut grabbers, mut remarks) = (Vec::new(), Vec::new());
        for path in nodes("/dev", &["video"]) {
            match Node::open(&path).and_then(|node| Ok((node.identity()?, node))) {
                Ok((identity, node)) => grabbers.extend(identity.queue.and_then(|queue| {
                    let offered = node.formats(queue);
                    let mut usable: Vec<String> = FORMATS
                        .iter()
                        .filter(|entry| offered.contains(&entry.0))
                        .map(|entry| format!("{:?}", entry.1).to_lowercase())
                        .collect();
                    usable.dedup();
                    (!usable.is_empty()).then(|| Grabber {
                        // Cheap sticks share one serial number, so the port names them.
                        path: stable_path(&path, "/dev/v4l/by-path"),
                        card: identity.card.replace(char::is_control, " "),
                        formats: usable.join(", "),
                        is_bridge: node.knows_timings(),
                    })
                })),
                Err(error) => {
                    remarks.push(format!("{}: {}", path.display(), crate::device::explain_opening(&error, "video")))
                }
            }
        }
        Self {
            name: crate::util::host::name(),
            grabbers,
            controllers: gadget::controllers(),
            has_uinput: Path::new("/dev/uinput").exists(),
            buses: crate::device::signal::can::interfaces(),
            ports: nodes("/dev", &["ttyUSB", "ttyACM"])
                .iter()
                .map(|port| stable_path(port, "/dev/serial/by-id"))
                .collect(),
            remarks,
        }
    }

    /// A line for each kind of device.
    pub fn summary_lines(&self) -> Vec<String> {
        let line = |kind: &str, found: Vec<String>| {
            format!("{kind:23} {}", if found.is_empty() { "none".into() } else { found.join(", ") })
        };
        let kinds = [
            line(
                "grabbers",
                self.grabbers.iter().map(|grabber| format!("{} ({})", grabber.path.display(), grabber.card)).collect(),
            ),
            line("USB device controllers", self.controllers.clone()),
            line("uinput", self.has_uinput.then(|| "/dev/uinput".into()).into_iter().collect()),
            line("CAN interfaces", self.buses.clone()),
            line("serial ports", self.ports.iter().map(|port| port.display().to_string()).collect()),
        ];
        kinds.into_iter().chain(self.remarks.iter().map(|remark| format!("note: {remark}"))).collect()
    }

    pub fn bench_file(&self) -> Result<String, minijinja::Error> {
        let mut environment = minijinja::Environment::new();
        // A JSON string is a TOML string too, and stays on its line.
        environment.add_filter("quoted", |text: String| serde_json::Value::from(text).to_string());
        let text = environment
            .render_str(include_str!("bench.toml.in"), minijinja::Value::from(minijinja::value::Serde(self)))?;
        Ok(text + "\n")
    }
}
