//! Text that runs up or down the screen.

use image::{RgbImage, imageops};

use super::{Glyph, OcrError, Recogniser};
use crate::geometry::Rect;
use crate::layout::{Flaw, Word};
use crate::picture;
use crate::text::normalise;

const MIN_CONFIDENCE: f32 = 0.8;
const MIN_LETTERS: usize = 3;

/// The `line` as one word, if it is upright and reads better on its side than as it `stands`.
pub fn read(
    recogniser: &dyn Recogniser,
    picture: &RgbImage,
    line: Rect,
    stands: &[Glyph],
) -> Result<Option<Word>, OcrError> {
    // A lone digit is tall too.
    let is_read = !stands.is_empty() && stands.iter().all(|glyph| glyph.confidence >= 0.95) && line.h < 2 * line.w;
    if 2 * line.h < 3 * line.w || is_read {
        return Ok(None);
    }
    let upright = picture::crop(picture, line);
    let readings = recogniser.recognise(&[imageops::rotate90(&upright), imageops::rotate270(&upright)])?;
    let word = |glyphs: &Vec<Glyph>| {
        let confidences = || glyphs.iter().filter(|glyph| glyph.char != ' ').map(|glyph| glyph.confidence);
        let text = normalise(&glyphs.iter().map(|glyph| glyph.char).collect::<String>());
        Word {
            text: text.split_whitespace().collect::<Vec<_>>().join(" "),
            rect: line,
            size: (line.w / 2).max(1),
            confidence: confidences().sum::<f32>() / confidences().count().max(1) as f32,
            min_confidence: confidences().fold(1.0, f32::min),
            flaw: Some(Flaw::Rotated),
            ..Word::default()
        }
    };
    let is_text = |word: &Word| {
        word.confidence >= MIN_CONFIDENCE && word.text.chars().filter(|c| c.is_alphanumeric()).count() >= MIN_LETTERS
    };
    Ok(readings.iter().map(word).filter(is_text).max_by(|a, b| a.confidence.total_cmp(&b.confidence)))
}
