//! A picture file as a display that never changes.

use std::path::Path;

use vision::picture;

use super::{Display, History};
use crate::device::DeviceError;
use crate::util::clock::Timestamp;

pub struct ImageDisplay(History);

impl ImageDisplay {
    pub fn open(path: &Path) -> Result<Self, DeviceError> {
        let unavailable = |error| DeviceError::unavailable("the image display", error);
        Ok(Self(History::new(&picture::load(path).map_err(unavailable)?.into_rgb8())))
    }
}

impl Display for ImageDisplay {
    fn history(&self) -> &History {
        &self.0
    }

    fn follows_device(&self) -> bool {
        false
    }

    fn confirm(&self) -> Result<Timestamp, DeviceError> {
        Ok(Timestamp::now())
    }
}
