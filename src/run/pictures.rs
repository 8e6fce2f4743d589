//! The pictures of a run. A routine one is encoded while the next step goes on.

use std::fs;
use std::path::{Path, PathBuf};
use std::thread::JoinHandle;

use image::RgbImage;
use vision::frame::Frame;
use vision::picture::{self, PictureError};

use crate::engine::ObservationKind;
use crate::util::files::{self, FileError};

const FOLDER: &str = "frames";
/// Past this, only failures and screenshots get a picture.
const MAX_ROUTINE_PICTURES: usize = 5000;
const MAX_PICTURE_WIDTH: u32 = 1920;
const MAX_CLIP_WIDTH: u32 = 640;
const JPEG_QUALITY: u8 = 78;

pub struct Pictures {
    run_folder: PathBuf,
    count: usize,
    last: Option<(Frame, String)>,
    /// At most one picture is on its way to its file.
    pending: Option<JoinHandle<Result<(), PictureError>>>,
}

impl Pictures {
    pub fn new(run_folder: &Path) -> Self {
        Self { run_folder: run_folder.into(), count: 0, last: None, pending: None }
    }

    /// Returns the file's name in the run's folder.
    pub fn store_screenshot(&mut self, frame: &Frame, title: &str) -> Result<String, PictureError> {
        self.count += 1;
        let name: String = title.chars().take(60).map(|c| if c.is_alphanumeric() { c } else { '-' }).collect();
        let file = format!("{FOLDER}/{:04}-{name}.png", self.count);
        picture::save_png(&frame.picture(), &self.run_folder.join(&file)).map(|()| file)
    }

    /// Returns the name that the file will have after [`Self::flush`], unless there are too many.
    pub fn store(&mut self, frame: &Frame, kind: ObservationKind) -> Result<Option<String>, PictureError> {
        match &self.last {
            Some((last, file)) if last.is(frame) => return Ok(Some(file.clone())),
            _ if self.count >= MAX_ROUTINE_PICTURES && kind != ObservationKind::Missed => return Ok(None),
            _ => self.flush()?,
        }
        self.count += 1;
        let (file, is_clip) = (format!("{FOLDER}/{:04}.jpg", self.count), kind == ObservationKind::Clip);
        let (path, own) = (self.run_folder.join(&file), frame.clone());
        let write = move || {
            let picture = narrowed(own.picture(), if is_clip { MAX_CLIP_WIDTH } else { MAX_PICTURE_WIDTH });
            Ok(files::write(&path, &picture::jpeg(&picture, JPEG_QUALITY)?)?)
        };
        let thread = std::thread::Builder::new().name("picture".into()).spawn(write);
        self.pending = Some(thread.map_err(FileError::writing(&self.run_folder.join(&file)))?);
        self.last = (!is_clip).then(|| (frame.clone(), file.clone()));
        Ok(Some(file))
    }

    /// Waits until each picture is in its file.
    pub fn flush(&mut self) -> Result<(), PictureError> {
        let Some(thread) = self.pending.take() else { return Ok(()) };
        let written = thread.join().unwrap_or_else(|_| Err(PictureError::Encode("the encoder has crashed".into())));
        written.inspect_err(|_| self.last = None)
    }

    /// Only those that an earlier run numbered, since `--out` may hold the user's own files.
    pub fn remove_old(&self) {
        for entry in fs::read_dir(self.run_folder.join(FOLDER)).into_iter().flatten().flatten() {
            if entry.file_name().as_encoded_bytes().get(..4).is_some_and(|start| start.iter().all(u8::is_ascii_digit)) {
                // One that stays does no harm: no event refers to it.
                let _ = fs::remove_file(entry.path());
            }
        }
    }
}

impl Drop for Pictures {
    fn drop(&mut self) {
        // Nobody is left to tell, and a report counts the pictures that it lacks.
        let _ = self.flush();
    }
}

/// Scaled down to at most that width.
pub fn narrowed(picture: RgbImage, width: u32) -> RgbImage {
    if picture.width() <= width {
        return picture;
    }
    image::imageops::thumbnail(&picture, width, (picture.height() * width / picture.width()).max(1))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_picture_that_could_not_be_written_is_reported_and_not_referred_to_again() {
        let folder = tempfile::tempdir().unwrap();
        let (mut pictures, frame) = (Pictures::new(folder.path()), Frame::new(&RgbImage::new(8, 8)));
        fs::write(folder.path().join(FOLDER), "in the way").unwrap();
        pictures.store(&frame, ObservationKind::Saw).unwrap();
        assert!(pictures.flush().is_err());

        fs::remove_file(folder.path().join(FOLDER)).unwrap();
        let file = pictures.store(&frame, ObservationKind::Saw).unwrap().unwrap();
        pictures.flush().unwrap();
        assert_eq!(picture::load(&folder.path().join(file)).unwrap().width(), 8);
    }
}
