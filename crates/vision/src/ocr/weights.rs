//! Where PP-OCRv6's weights live.

use std::path::{Path, PathBuf};

pub const DETECTOR_FILE: &str = "det.onnx";
pub const RECOGNISER_FILE: &str = "rec.onnx";
pub const DICTIONARY_FILE: &str = "rec.yml";
const SYSTEM_FOLDER: &str = "/usr/share/benchpilot/models";

/// The folder to fetch into: the one that the bench file or the environment names, else the user's.
pub fn own_folder(configured: Option<&Path>) -> PathBuf {
    named_folder(configured).unwrap_or_else(|| {
        let data = variable("XDG_DATA_HOME").or_else(|| variable("HOME").map(|home| home.join(".local/share")));
        data.map_or(SYSTEM_FOLDER.into(), |data| data.join("benchpilot/models"))
    })
}

/// The folder to read from: as [`own_folder`], or the system's if only that has the weights.
pub fn folder(configured: Option<&Path>) -> PathBuf {
    let own = own_folder(configured);
    let only_system = named_folder(configured).is_none() && !are_in(&own) && are_in(Path::new(SYSTEM_FOLDER));
    if only_system { SYSTEM_FOLDER.into() } else { own }
}

fn named_folder(configured: Option<&Path>) -> Option<PathBuf> {
    configured.map(PathBuf::from).or_else(|| variable("BENCHPILOT_MODELS"))
}

fn variable(name: &str) -> Option<PathBuf> {
    std::env::var_os(name).filter(|value| !value.is_empty()).map(PathBuf::from)
}

pub fn are_in(folder: &Path) -> bool {
    [DETECTOR_FILE, RECOGNISER_FILE].iter().all(|file| folder.join(file).is_file())
}
