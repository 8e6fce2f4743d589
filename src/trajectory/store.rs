//! Trajectories on disk: a folder for each goal, with `route.json` and its anchors as PNG files.

use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};
use serde_json::Value;
use sha2::{Digest, Sha256};

use super::{Route, RouteStep};
use crate::bench::{Anchor, Permit};
use crate::config::check_format;
use crate::files::{self, MIB};
use crate::geometry::Rect;
use crate::picture;
use crate::step::{Action, Check, Code, Fault};

const ROUTE_FILE: &str = "route.json";

/// All that a route depends on. It holds nothing of one bench alone, so that routes can be shared.
#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct Key {
    #[serde(skip_serializing_if = "Option::is_none")]
    pub goal: Option<String>,
    /// The goal's `until`, or an expectation sentence.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub expect: Option<String>,
    /// A plan's action that describes its target.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub action: Option<String>,
    /// What the goal went on from.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub earlier: Option<String>,
    pub display: String,
    /// What the bench file's names in those sentences stood for.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub names: Vec<String>,
}

#[derive(Serialize, Deserialize)]
struct RouteFile {
    format: i64,
    #[serde(flatten)]
    key: Key,
    #[serde(flatten)]
    permit: Permit,
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    judged: bool,
    steps: Vec<StoredStep>,
}

#[derive(Serialize, Deserialize)]
#[serde(untagged, deny_unknown_fields)]
enum StoredStep {
    Do {
        #[serde(rename = "do")]
        action: Action,
        #[serde(default, skip_serializing_if = "Vec::is_empty")]
        anchors: Vec<StoredAnchor>,
        #[serde(default, skip_serializing_if = "Option::is_none")]
        unless: Option<Check>,
    },
    Expect {
        expect: Check,
    },
}

#[derive(Serialize, Deserialize)]
struct StoredAnchor {
    #[serde(rename = "box")]
    rect: Rect,
    whole: bool,
    patches: Vec<StoredPatch>,
}

#[derive(Serialize, Deserialize)]
struct StoredPatch {
    #[serde(rename = "box")]
    rect: Rect,
    file: String,
}

pub struct Store {
    root: PathBuf,
}

pub enum Lookup {
    Found(Route),
    Missing,
    /// With what is wrong with it.
    Damaged(String),
}

impl Store {
    pub fn new(state_dir: &Path) -> Self {
        Self { root: state_dir.join("trajectories") }
    }

    fn folder(&self, key: &Key) -> PathBuf {
        let sentence = key
            .goal
            .as_ref()
            .or(key.expect.as_ref())
            .or(key.action.as_ref())
            .map_or(String::new(), |text| text.to_lowercase());
        let words: Vec<&str> =
            sentence.split(|c: char| !c.is_ascii_alphanumeric()).filter(|word| !word.is_empty()).collect();
        let slug: String = words.join("-").chars().take(48).collect();
        let hash = short_hash(&serde_json::to_vec(key).unwrap_or_default());
        self.root.join(format!("{slug}-{hash}").trim_start_matches('-'))
    }

    /// A file from a later release is a fault, so that it is neither misread nor replaced.
    pub fn load(&self, key: &Key) -> Result<Lookup, Fault> {
        let folder = self.folder(key);
        let path = folder.join(ROUTE_FILE);
        if !path.exists() {
            return Ok(Lookup::Missing);
        }
        let damaged = |why: String| Lookup::Damaged(format!("{} is damaged: {why}", path.display()));
        let text = files::read_text(&path, 4 * MIB).map_err(|error| Code::Storage.because(error))?;
        let json: Value = match serde_json::from_str(&text) {
            Ok(json) => json,
            Err(error) => return Ok(damaged(error.to_string())),
        };
        check_format(json["format"].as_i64())
            .map_err(|why| Code::Storage.because(format!("{} was left as it is: {why}", path.display())))?;
        Ok(decode(json, key, &folder).map_or_else(damaged, Lookup::Found))
    }

    pub fn save(&self, key: &Key, route: &Route) -> Result<(), Fault> {
        write(&self.folder(key), key, route)
            .map_err(|error| Code::Storage.because(format!("cannot store the route: {error}")))
    }
}

fn decode(json: Value, key: &Key, folder: &Path) -> Result<Route, String> {
    let file: RouteFile = serde_json::from_value(json).map_err(|error| error.to_string())?;
    if file.key != *key {
        return Err("it is the route of another goal".into());
    }
    if file.steps.is_empty() && !file.judged {
        return Err("it has no steps".into());
    }
    let patch = |patch: StoredPatch| {
        let name = Path::new(&patch.file).file_name().unwrap_or_default();
        Ok((patch.rect, picture::load(&folder.join(name)).map_err(|error| error.to_string())?.into_rgb8()))
    };
    let anchor = |anchor: StoredAnchor| {
        let patches = anchor.patches.into_iter().map(patch).collect::<Result<_, String>>()?;
        Ok(Anchor { rect: anchor.rect, is_whole: anchor.whole, patches })
    };
    let step = |step: StoredStep| match step {
        StoredStep::Expect { expect } => Ok(RouteStep::Expect(expect)),
        StoredStep::Do { action, anchors, unless } => Ok(RouteStep::Do {
            action,
            anchors: anchors.into_iter().map(anchor).collect::<Result<_, String>>()?,
            unless,
        }),
    };
    Ok(Route {
        steps: file.steps.into_iter().map(step).collect::<Result<_, String>>()?,
        permit: file.permit,
        is_judged: file.judged,
    })
}

/// Patches are named by their content and written first, so the old route stays whole until the new one is.
fn write(folder: &Path, key: &Key, route: &Route) -> Result<(), Box<dyn std::error::Error>> {
    let (mut steps, mut names) = (Vec::new(), Vec::new());
    for step in route.steps.iter().cloned() {
        steps.push(match step {
            RouteStep::Expect(expect) => StoredStep::Expect { expect },
            RouteStep::Do { action, anchors, unless } => {
                let mut stored = Vec::new();
                for anchor in anchors {
                    let mut patches = Vec::new();
                    for (rect, patch) in anchor.patches {
                        let bytes = picture::png(&patch)?;
                        let file = format!("anchor-{}.png", short_hash(&bytes));
                        files::write(&folder.join(&file), &bytes)?;
                        names.push(file.clone());
                        patches.push(StoredPatch { rect, file });
                    }
                    stored.push(StoredAnchor { rect: anchor.rect, whole: anchor.is_whole, patches });
                }
                StoredStep::Do { action, anchors: stored, unless }
            }
        });
    }
    let file = RouteFile { format: 1, key: key.clone(), permit: route.permit.clone(), judged: route.is_judged, steps };
    files::write(&folder.join(ROUTE_FILE), readable(&serde_json::to_value(file)?, 0).as_bytes())?;
    for entry in std::fs::read_dir(folder)?.flatten() {
        let name = entry.file_name().to_string_lossy().into_owned();
        if name.starts_with("anchor-") && !names.contains(&name) {
            std::fs::remove_file(entry.path())?;
        }
    }
    Ok(())
}

/// JSON with a line for each action, check and anchor, which diffs well. Pretty-printing gives one for each number.
fn readable(value: &Value, depth: usize) -> String {
    let (inner, outer) = ("  ".repeat(depth + 1), "  ".repeat(depth));
    let block = |lines: Vec<String>, [open, close]: [char; 2]| {
        format!("{open}\n{inner}{}\n{outer}{close}", lines.join(&format!(",\n{inner}")))
    };
    let text = match value {
        Value::Object(table) if depth < 3 => block(
            table
                .iter()
                .map(|(key, item)| format!("{}: {}", Value::from(key.as_str()), readable(item, depth + 1)))
                .collect(),
            ['{', '}'],
        ),
        Value::Array(items) if depth < 3 && items.iter().any(Value::is_object) => {
            block(items.iter().map(|item| readable(item, depth + 1)).collect(), ['[', ']'])
        }
        other => other.to_string(),
    };
    if depth == 0 { text + "\n" } else { text }
}

fn short_hash(bytes: &[u8]) -> String {
    hex::encode(&Sha256::digest(bytes)[..6])
}
