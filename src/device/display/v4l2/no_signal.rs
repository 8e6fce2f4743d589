//! Telling the pictures that a grabber makes up for a lost signal from those of a source.

use image::RgbImage;
use vision::picture::{self, PictureError, channel_distance};

use crate::config::NoSignalSign;

const MAX_COLOR_DIFFERENCE: u8 = 40;

pub enum NoSignalPattern {
    Bars,
    Black,
    Taught(RgbImage),
}

impl NoSignalPattern {
    pub fn load(sign: &NoSignalSign) -> Result<Option<Self>, PictureError> {
        Ok(match sign {
            NoSignalSign::Bars => Some(Self::Bars),
            NoSignalSign::Black => Some(Self::Black),
            NoSignalSign::Picture(path) => Some(Self::Taught(picture::load(path)?.into_rgb8())),
            NoSignalSign::NoFrames => None,
        })
    }

    /// What to tell the user, if `frame` is this pattern.
    pub fn recognise(&self, frame: &RgbImage) -> Option<&'static str> {
        match self {
            Self::Bars => are_bars(frame).then_some("it shows its colour bars"),
            Self::Black => {
                frame.chunks_exact(3).all(|pixel| channel_distance(pixel, &[0; 3]) <= 20).then_some("it shows black")
            }
            Self::Taught(taught) => {
                let mut places = (0..90 * 160).map(|index| ((index % 160) as f32 / 160.0, (index / 160) as f32 / 90.0));
                let differing = places
                    .by_ref()
                    .filter(|at| channel_distance(&sample(frame, *at), &sample(taught, *at)) > MAX_COLOR_DIFFERENCE);
                (differing.take(8).count() < 8).then_some("it shows its no-signal picture")
            }
        }
    }
}

/// At a place from 0 to 1 on each axis.
fn sample(picture: &RgbImage, (x, y): (f32, f32)) -> [u8; 3] {
    picture[((x * picture.width() as f32) as u32, (y * picture.height() as f32) as u32)].0
}

/// Seven or eight bars in the standard order, through the top two thirds: SMPTE's pattern has more below.
fn are_bars(frame: &RgbImage) -> bool {
    const LIT: [[u8; 3]; 7] = [[1, 1, 1], [1, 1, 0], [0, 1, 1], [0, 1, 0], [1, 0, 1], [1, 0, 0], [0, 0, 1]];
    let has_bars = |count: f32| {
        LIT.iter().zip(0u8..).all(|(lit, bar)| {
            let places = (0..12u8)
                .flat_map(|row| [0.25, 0.75].map(|part| ((f32::from(bar) + part) / count, f32::from(row) / 18.0)));
            places.map(|at| sample(frame, at)).all(|pixel| {
                pixel
                    .iter()
                    .zip(lit)
                    .all(|(level, lit)| if *lit == 1 { *level > 140 } else { *level < 2 * MAX_COLOR_DIFFERENCE })
            })
        })
    };
    has_bars(8.0) || has_bars(7.0)
}
