//! `route.json`, and its anchors as PNG files beside it.

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::error::Error;
use std::path::Path;

use serde::{Deserialize, Serialize};
use serde_json::Value;
use sha2::{Digest, Sha256};
use vision::geometry::Rect;
use vision::picture;

use super::{Key, Route, RouteContext, RouteStep};
use crate::engine::{Anchor, Permit};
use crate::step::{Action, Check, Condition};
use crate::util::files;

pub const ROUTE_FILE: &str = "route.json";

#[derive(Serialize, Deserialize)]
struct RouteFile {
    format: i64,
    #[serde(flatten)]
    key: Key,
    routes: Vec<StoredRoute>,
}

#[derive(Serialize, Deserialize)]
struct StoredRoute {
    #[serde(flatten)]
    setting: RouteContext,
    #[serde(flatten)]
    permit: Permit,
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    judged: bool,
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    travels: bool,
    steps: Vec<StoredStep>,
    #[serde(skip_serializing_if = "Option::is_none")]
    previous: Option<Vec<StoredStep>>,
}

#[derive(Serialize, Deserialize)]
#[serde(untagged, deny_unknown_fields)]
enum StoredStep {
    Do {
        #[serde(rename = "do")]
        action: Action,
        #[serde(default, skip_serializing_if = "Vec::is_empty")]
        anchors: Vec<Option<StoredAnchor>>,
        #[serde(default, skip_serializing_if = "Option::is_none")]
        unless: Option<Check>,
        #[serde(default, skip_serializing_if = "std::ops::Not::not")]
        optional: bool,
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

/// The files of a goal's folder, by name.
pub type Parts = BTreeMap<String, Vec<u8>>;

type Outcome<T> = Result<T, Box<dyn Error>>;

/// A stored goal may be proved by a mere change, or by the texts that happened to come when it was recorded, which may
/// have been a crash's. Those are left out, and the goal's own words are looked for in their place.
fn is_from_screen(step: &RouteStep) -> bool {
    let RouteStep::Expect(check) = step else { return false };
    matches!(check.condition, Condition::Changed { .. } | Condition::Any { at_least: Some(_), .. })
}

pub fn decode(json: Value, folder: &Path) -> Outcome<(Key, Vec<Route>)> {
    let file: RouteFile = serde_json::from_value(json)?;
    let is_goal = file.key.goal.is_some();
    let patch = |patch: StoredPatch| {
        Ok((
            patch.rect,
            picture::load(&folder.join(Path::new(&patch.file).file_name().unwrap_or_default()))?.into_rgb8(),
        ))
    };
    let anchor = |anchor: Option<StoredAnchor>| match anchor {
        Some(anchor) => Ok(Anchor {
            rect: anchor.rect,
            is_whole: anchor.whole,
            patches: anchor.patches.into_iter().map(patch).collect::<Outcome<_>>()?,
        }),
        None => Ok(Anchor::default()),
    };
    let step = |step: StoredStep| match step {
        StoredStep::Expect { expect } => Ok(RouteStep::Expect(expect)),
        StoredStep::Do { action, anchors, unless, optional } => Ok(RouteStep::Do {
            action,
            anchors: anchors.into_iter().map(anchor).collect::<Outcome<_>>()?,
            unless,
            is_optional: optional,
        }),
    };
    let steps = |steps: Vec<StoredStep>| steps.into_iter().map(step).collect::<Outcome<Vec<_>>>();
    let route = |StoredRoute { setting, permit, judged, travels, steps: own, previous }: StoredRoute| {
        if own.is_empty() && !judged {
            return Err("a route has no steps".into());
        }
        Ok(Route {
            context: setting,
            steps: steps(own)?.into_iter().filter(|step| !is_goal || !is_from_screen(step)).collect(),
            permit,
            is_judged: judged,
            may_travel: travels,
            previous: previous.map(steps).transpose()?,
        })
    };
    Ok((file.key, file.routes.into_iter().map(route).collect::<Outcome<_>>()?))
}

pub fn from_parts(parts: &Parts) -> Outcome<(Key, Vec<Route>)> {
    let json: Value = serde_json::from_slice(parts.get(ROUTE_FILE).ok_or("it has no route.json")?)?;
    crate::config::check_format(json["format"].as_i64())?;
    let folder = tempfile::tempdir()?;
    for (name, bytes) in parts {
        std::fs::write(folder.path().join(Path::new(name).file_name().unwrap_or_default()), bytes)?;
    }
    decode(json, folder.path())
}

pub fn encode(key: &Key, routes: &[Route]) -> Outcome<Parts> {
    let parts = RefCell::new(Parts::new());
    let patch = |(rect, patch): &(Rect, image::RgbImage)| {
        let bytes = picture::png(patch)?;
        let file = format!("anchor-{}.png", short_hash(&bytes));
        parts.borrow_mut().insert(file.clone(), bytes);
        Ok(StoredPatch { rect: *rect, file })
    };
    let anchor = |anchor: &Anchor| {
        let patches = anchor.patches.iter().map(patch).collect::<Outcome<_>>()?;
        Ok(anchor.is_known().then_some(StoredAnchor { rect: anchor.rect, whole: anchor.is_whole, patches }))
    };
    let step = |step: &RouteStep| match step.clone() {
        RouteStep::Expect(expect) => Ok(StoredStep::Expect { expect }),
        RouteStep::Do { action, anchors, unless, is_optional } => Ok(StoredStep::Do {
            action,
            anchors: anchors.iter().map(anchor).collect::<Outcome<_>>()?,
            unless,
            optional: is_optional,
        }),
    };
    let steps = |steps: &Vec<RouteStep>| steps.iter().map(step).collect::<Outcome<Vec<_>>>();
    let route = |route: &Route| {
        Ok(StoredRoute {
            setting: route.context.clone(),
            permit: route.permit.clone(),
            judged: route.is_judged,
            travels: route.may_travel,
            steps: steps(&route.steps)?,
            previous: route.previous.as_ref().map(steps).transpose()?,
        })
    };
    let file = RouteFile { format: 1, key: key.clone(), routes: routes.iter().map(route).collect::<Outcome<_>>()? };
    let text = files::readable_json(&serde_json::to_value(file)?, 5);
    parts.borrow_mut().insert(ROUTE_FILE.into(), text.into_bytes());
    Ok(parts.take())
}

/// Patches are named by their content and written first, so the old file stays whole until the new one is.
pub fn write(folder: &Path, key: &Key, routes: &[Route]) -> Outcome<()> {
    let mut parts = encode(key, routes)?;
    let text = parts.remove(ROUTE_FILE).unwrap_or_default();
    for (name, bytes) in &parts {
        if std::fs::read(folder.join(name)).ok().as_ref() != Some(bytes) {
            files::write(&folder.join(name), bytes)?;
        }
    }
    files::write(&folder.join(ROUTE_FILE), &text)?;
    for entry in std::fs::read_dir(folder)?.flatten() {
        if entry.file_name().to_str().is_some_and(|name| name.starts_with("anchor-") && !parts.contains_key(name)) {
            std::fs::remove_file(entry.path())?;
        }
    }
    Ok(())
}

pub fn short_hash(bytes: &[u8]) -> String {
    hex::encode(&Sha256::digest(bytes)[..6])
}
