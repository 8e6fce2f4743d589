//! PP-OCRv6's two networks on `rten`.

use std::collections::HashSet;
use std::path::Path;

use image::RgbImage;
use image::imageops::{self, FilterType};
use rten::Model;
use rten_tensor::prelude::*;
use rten_tensor::{NdTensor, Tensor};

use super::archive::Archive;
use super::weights::{DETECTOR_FILE, DICTIONARY_FILE, RECOGNISER_FILE};
use super::{Detector, Glyph, OcrError, Recogniser};
use crate::files::{self, MIB};
use crate::geometry::Rect;
use crate::picture;
use crate::vision::ink::border_color;
use crate::vision::shapes;

const TEXT_PROBABILITY: f32 = 0.3;
const LEAST_MEAN_PROBABILITY: f32 = 0.5;
/// The network marks a line's core; this many times area over perimeter is added around it.
const BOX_GROWTH: f32 = 1.6;
/// Larger frames are scaled down for detection, to bound its memory.
const MOST_DETECTION_PIXELS: f32 = 2_400_000.0;
const LINE_HEIGHT: u32 = 48;
const LONGEST_LINE: u32 = 6400;

fn load(path: &Path) -> Result<Model, OcrError> {
    Model::load_file(path).map_err(|error| OcrError::BadWeights { path: path.into(), problem: error.to_string() })
}

/// Runs `model` on BGR planes in [-1, 1], padded to `width` by `height` with the picture's border colour.
fn infer(model: &Model, picture: &RgbImage, width: usize, height: usize) -> Result<Tensor<f32>, OcrError> {
    let level = |value: u8| f32::from(value) / 127.5 - 1.0;
    let padding = border_color(picture);
    let mut planes = Vec::with_capacity(3 * width * height);
    for channel in [2, 1, 0] {
        let start = planes.len();
        for (y, row) in picture.chunks_exact(picture.width() as usize * 3).enumerate() {
            planes.extend(row.chunks_exact(3).map(|pixel| level(pixel[channel])));
            planes.resize(start + (y + 1) * width, level(padding[channel]));
        }
        planes.resize(start + height * width, level(padding[channel]));
    }
    let failed = |error: &dyn std::fmt::Display| OcrError::Inference(error.to_string());
    let input = NdTensor::from_data([1, 3, height, width], planes);
    model.run_one(input.into(), None).map_err(|error| failed(&error))?.try_into().map_err(|error| failed(&error))
}

pub struct PaddleDetector(Model, Archive);

impl PaddleDetector {
    pub fn load(folder: &Path) -> Result<Self, OcrError> {
        let path = folder.join(DETECTOR_FILE);
        Ok(Self(load(&path)?, Archive::open(&path)))
    }

    fn detect(&self, picture: &RgbImage) -> Result<Vec<Rect>, OcrError> {
        let bounds = picture::bounds(picture);
        let scale = (MOST_DETECTION_PIXELS / bounds.area() as f32).sqrt().min(1.0);
        let side = |length: i32| ((length as f32 * scale) as u32).max(1);
        let scaled =
            (scale < 1.0).then(|| imageops::resize(picture, side(bounds.w), side(bounds.h), FilterType::Triangle));
        let input = scaled.as_ref().unwrap_or(picture);
        let [width, height] = [input.width(), input.height()].map(|side| side.next_multiple_of(32).max(64) as usize);
        let probabilities = infer(&self.0, input, width, height)?.into_data();
        if probabilities.len() != width * height {
            return Err(OcrError::Inference(format!("{DETECTOR_FILE} is not a text detector")));
        }
        let cores =
            shapes::connected(probabilities.iter().map(|value| *value > TEXT_PROBABILITY).collect(), width as i32);
        let is_text = |core: &&shapes::Shape| {
            let sum: f32 = core.pixels.iter().map(|at| probabilities[at.y as usize * width + at.x as usize]).sum();
            core.rect.w.min(core.rect.h) >= 2 && sum / core.pixels.len() as f32 >= LEAST_MEAN_PROBABILITY
        };
        let grow = |core: &shapes::Shape| {
            let margin =
                (BOX_GROWTH * core.rect.area() as f32 / (2 * (core.rect.w + core.rect.h)) as f32).round() as i32;
            let edges: [i32; 4] = core.rect.grown(margin, margin).into();
            let [x, y, w, h] = edges.map(|value| (value as f32 / scale).round() as i32);
            Rect::new(x, y, w, h).intersection(bounds)
        };
        Ok(joined(cores.iter().filter(is_text).filter_map(grow).collect()))
    }
}

impl Detector for PaddleDetector {
    fn lines(&self, picture: &RgbImage) -> Result<Vec<Rect>, OcrError> {
        self.1.recall(picture, || self.detect(picture))
    }
}

/// Joins boxes of one line that overlap. Each would read a part of the other's first letter: `-29' °C`.
fn joined(mut boxes: Vec<Rect>) -> Vec<Rect> {
    boxes.sort_by_key(|rect| rect.x);
    let mut lines: Vec<Rect> = Vec::new();
    for next in boxes {
        let goes_on =
            |line: &&mut Rect| 4 * line.union(next).h <= 5 * line.h.min(next.h) && 8 * line.gap_x(next) < -line.h;
        match lines.iter_mut().find(goes_on) {
            Some(line) => *line = line.union(next),
            None => lines.push(next),
        }
    }
    lines
}

pub struct PaddleRecogniser {
    model: Model,
    /// Class 0 is CTC's blank and the last is a space; these are the ones between.
    dictionary: Vec<char>,
    known: HashSet<char>,
    archive: Archive,
}

impl PaddleRecogniser {
    pub fn load(folder: &Path) -> Result<Self, OcrError> {
        let model = load(&folder.join(RECOGNISER_FILE))?;
        let dictionary = match model.metadata().get("character") {
            Some(lines) => lines.lines().map(first_char).collect(),
            None => {
                let path = folder.join(DICTIONARY_FILE);
                let text = files::read_text(&path, 4 * MIB).map_err(|error| error.to_string());
                text.and_then(|text| parse_dictionary(&text))
                    .map_err(|problem| OcrError::BadWeights { path, problem })?
            }
        };
        Ok(Self {
            model,
            known: dictionary.iter().copied().collect(),
            dictionary,
            archive: Archive::open(&folder.join(RECOGNISER_FILE)),
        })
    }

    pub fn knows(&self, letter: char) -> bool {
        self.known.contains(&letter)
    }

    fn spell_line(&self, line: &RgbImage) -> Result<Vec<Glyph>, OcrError> {
        let width = (line.width() * LINE_HEIGHT / line.height()).clamp(8, LONGEST_LINE);
        let scaled = imageops::resize(line, width, LINE_HEIGHT, FilterType::Triangle);
        let padded = (width as usize + 8).next_multiple_of(8).max(64);
        let scores = infer(&self.model, &scaled, padded, LINE_HEIGHT as usize)?;
        let classes = self.dictionary.len() + 2;
        let steps = match *scores.shape() {
            [1, steps, found] if found == classes => steps,
            _ => return Err(OcrError::Inference(format!("{RECOGNISER_FILE} does not fit its dictionary"))),
        };
        let step_width = padded as f32 / steps as f32 * line.width() as f32 / width as f32;
        let (mut glyphs, mut previous) = (Vec::<Glyph>::new(), 0);
        for (step, scores) in scores.into_data().chunks_exact(classes).enumerate() {
            let confidence = scores.iter().copied().fold(0.0, f32::max);
            let class = scores.iter().position(|score| *score == confidence).unwrap_or(0);
            if class != 0 && class != previous {
                let char = self.dictionary.get(class - 1).copied().unwrap_or(' ');
                glyphs.push(Glyph { char, x: (step as f32 + 0.5) * step_width, confidence });
            } else if let Some(repeated) = glyphs.last_mut().filter(|_| class != 0) {
                repeated.x += step_width / 2.0;
                repeated.confidence = repeated.confidence.max(confidence);
            }
            previous = class;
        }
        Ok(glyphs)
    }
}

impl Recogniser for PaddleRecogniser {
    fn spell(&self, lines: &[RgbImage]) -> Result<Vec<Vec<Glyph>>, OcrError> {
        lines.iter().map(|line| self.archive.recall(line, || self.spell_line(line))).collect()
    }
}

fn first_char(entry: &str) -> char {
    entry.chars().next().unwrap_or(' ')
}

fn parse_dictionary(text: &str) -> Result<Vec<char>, String> {
    use yaml_rust2::Yaml;
    let documents = yaml_rust2::YamlLoader::load_from_str(text).map_err(|error| error.to_string())?;
    let entries = documents.first().and_then(|document| document["PostProcess"]["character_dict"].as_vec());
    let letter = |entry: &Yaml| match entry {
        Yaml::String(text) => first_char(text),
        Yaml::Integer(digit) => first_char(&digit.to_string()),
        _ => ' ',
    };
    Ok(entries.ok_or("it has no PostProcess.character_dict")?.iter().map(letter).collect())
}

#[cfg(test)]
mod tests {
    #[test]
    fn the_dictionary_is_read_from_paddles_yaml() {
        let text = "Global:\n  model_name: rec\nPostProcess:\n  name: CTCLabelDecode\n  character_dict:\n  - '!'\n  - ''''\n  - '0'\n  - \\\n  - \u{3000}\n  - \"\\U0001F600\"\n  - ü\n";
        assert_eq!(super::parse_dictionary(text).unwrap(), ['!', '\'', '0', '\\', '\u{3000}', '😀', 'ü']);
        assert!(super::parse_dictionary("PostProcess: {}").is_err());
    }
}
