//! What a network made of a picture, kept from run to run. It pays where frames repeat to the pixel, as over VNC.

use std::fs;
use std::path::{Path, PathBuf};

use image::RgbImage;
use serde::Serialize;
use serde::de::DeserializeOwned;
use sha2::{Digest, Sha256};

use super::OcrError;

const VARIABLE: &str = "BENCHPILOT_READINGS";
/// Each of 256 folders begins anew at so many.
const MAX_IN_A_FOLDER: usize = 200;

pub struct DiskCache(Option<(PathBuf, Sha256)>);

impl DiskCache {
    /// Its entries are of these weights and this build alone.
    pub fn open(weights: &Path) -> Self {
        let open = || {
            let (folder, mut origin) = (std::env::var_os(VARIABLE).filter(|folder| !folder.is_empty())?, Sha256::new());
            for file in [weights, Path::new("/proc/self/exe")] {
                let about = file.metadata().ok()?;
                origin.update(format!("{} {:?};", about.len(), about.modified().ok()?));
            }
            Some((Path::new(&folder).join("readings"), origin))
        };
        Self(open())
    }

    /// An entry that cannot be read or written costs only the work.
    pub fn get_or_compute<T: Serialize + DeserializeOwned>(
        &self,
        picture: &RgbImage,
        work: impl FnOnce() -> Result<T, OcrError>,
    ) -> Result<T, OcrError> {
        let Some((root, origin)) = &self.0 else { return work() };
        let name = hex::encode(
            origin.clone().chain_update(picture.width().to_le_bytes()).chain_update(picture.as_raw()).finalize(),
        );
        let (folder, path) = (root.join(&name[..2]), root.join(&name[..2]).join(&name));
        if let Some(known) = fs::read(&path).ok().and_then(|bytes| serde_json::from_slice(&bytes).ok()) {
            return Ok(known);
        }
        let result = work()?;
        let keep = || -> std::io::Result<()> {
            if fs::read_dir(&folder).is_ok_and(|entries| entries.count() >= MAX_IN_A_FOLDER) {
                fs::remove_dir_all(&folder)?;
            }
            fs::create_dir_all(&folder)?;
            let draft = tempfile::NamedTempFile::new_in(&folder)?;
            fs::write(&draft, serde_json::to_vec(&result)?)?;
            Ok(draft.persist(&path).map(drop)?)
        };
        let _ = keep();
        Ok(result)
    }
}
