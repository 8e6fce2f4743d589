//! PP-OCRv6's two networks.

use std::collections::HashSet;
use std::path::Path;
use std::sync::{Arc, Mutex};

use bounded_io::files::{self, MIB};
use image::RgbImage;
use image::imageops::{self, FilterType};
use rten::ThreadPool;
use rten_tensor::prelude::*;

use super::backbone::{BAND_ROWS, Tensor};
use super::disk_cache::DiskCache;
use super::network::Network;
use super::squeeze::Squeezed;
use super::weights::{DETECTOR_FILE, DICTIONARY_FILE, RECOGNISER_FILE};
use super::{Detector, Glyph, OcrError, Recogniser, faint, unlit};
use crate::geometry::Rect;
use crate::ink::border_color;
use crate::{picture, shapes};

const TEXT_PROBABILITY: f32 = 0.3;
const MIN_MEAN_PROBABILITY: f32 = 0.5;
/// The network marks a line's core; this many times area over perimeter is added around it.
const BOX_GROWTH: f32 = 1.6;
/// Larger frames are scaled down for detection, to bound its time.
const MAX_DETECTION_PIXELS: f32 = 2_400_000.0;
/// Larger pictures are taken in bands, to bound its memory. A band sees so many rows beyond its own.
const MAX_BAND_PIXELS: usize = 1_100_000;
const BAND_OVERLAP: usize = 96;
const MAX_THREADS: usize = 8;
const LINE_HEIGHT: u32 = 48;
const MAX_LINE_WIDTH: u32 = 6400;

/// In BGR from -1 to 1, padded to `width` by `height` with the picture's border colour.
fn levels(picture: &RgbImage, [width, height]: [usize; 2]) -> Tensor {
    let bgr = |rgb: &[u8]| [rgb[2], rgb[1], rgb[0]].map(|value| f32::from(value) / 127.5 - 1.0);
    let mut pixels = vec![bgr(&border_color(picture)); width * height];
    for (row, own) in pixels.chunks_exact_mut(width).zip(picture.chunks_exact(picture.width() as usize * 3)) {
        row.iter_mut().zip(own.chunks_exact(3)).for_each(|(pixel, rgb)| *pixel = bgr(rgb));
    }
    Tensor { height, width, channels: 3, values: pixels.into_flattened() }
}

pub struct PaddleDetector(Network, DiskCache);

impl PaddleDetector {
    pub fn load(folder: &Path) -> Result<Self, OcrError> {
        let path = folder.join(DETECTOR_FILE);
        Ok(Self(Network::load(&path, [BAND_ROWS + 32, 32])?, DiskCache::open(&path)))
    }

    /// How likely each pixel is in the core of a line, in rows of `width`.
    fn probabilities(&self, picture: &RgbImage, width: usize) -> Result<Vec<f32>, OcrError> {
        let height = (picture.height() as usize).next_multiple_of(32).max(64);
        let own_rows = height.div_ceil((width * height).div_ceil(MAX_BAND_PIXELS)).next_multiple_of(32);
        let mut probabilities = Vec::with_capacity(width * height);
        for start in (0..height).step_by(own_rows) {
            let end = (start + own_rows).min(height);
            let (top, bottom) = (start.saturating_sub(BAND_OVERLAP), (end + BAND_OVERLAP).min(height));
            let band = picture::crop(picture, Rect::new(0, top as i32, width as i32, (bottom - top) as i32));
            let of_band = self.0.run(levels(&band, [width, bottom - top]), None)?.into_data();
            if of_band.len() != width * (bottom - top) {
                return Err(OcrError::Inference(format!("{DETECTOR_FILE} is not a text detector")));
            }
            probabilities.extend_from_slice(&of_band[(start - top) * width..(end - top) * width]);
        }
        Ok(probabilities)
    }

    fn detect(&self, picture: &RgbImage) -> Result<Vec<Rect>, OcrError> {
        let bounds = picture::bounds(picture);
        let scale = (MAX_DETECTION_PIXELS / bounds.area() as f32).sqrt().min(1.0);
        let side = |length: i32| ((length as f32 * scale) as u32).max(1);
        let scaled =
            (scale < 1.0).then(|| imageops::resize(picture, side(bounds.w), side(bounds.h), FilterType::Triangle));
        let input = scaled.as_ref().unwrap_or(picture);
        let width = (input.width() as usize).next_multiple_of(32).max(64);
        let probabilities = self.probabilities(input, width)?;
        let cores =
            shapes::connected(probabilities.iter().map(|value| *value > TEXT_PROBABILITY).collect(), width as i32);
        let is_text = |core: &&shapes::Shape| {
            let sum: f32 = core.pixels.iter().map(|at| probabilities[at.y as usize * width + at.x as usize]).sum();
            core.rect.w.min(core.rect.h) >= 2 && sum / core.pixels.len() as f32 >= MIN_MEAN_PROBABILITY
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
        let lit = unlit::removed(picture);
        let picture = lit.as_ref().unwrap_or(picture);
        let squeezed = Squeezed::of(faint::raised(picture).as_ref().unwrap_or(picture));
        let lines = self.1.get_or_compute(&squeezed.picture, || self.detect(&squeezed.picture))?;
        Ok(lines.into_iter().filter_map(|line| squeezed.restored(line)).collect())
    }
}

/// Joins boxes of one line that overlap. Each would read a part of the other's first letter: `-29' °C`.
fn joined(mut boxes: Vec<Rect>) -> Vec<Rect> {
    boxes.sort_by_key(|rect| rect.x);
    let mut lines: Vec<Rect> = Vec::new();
    for next in boxes {
        let goes_on = |line: &&mut Rect| {
            let (whole, least, shared) = (line.union(next).h, line.h.min(next.h), -line.gap_x(next));
            // A short box has a narrower margin, so one digit is lower than the number that it ends.
            4 * whole <= 5 * least && 8 * shared > line.h || 2 * whole <= 3 * least && 4 * shared > whole
        };
        match lines.iter_mut().find(goes_on) {
            Some(line) => *line = line.union(next),
            None => lines.push(next),
        }
    }
    lines
}

pub struct PaddleRecogniser {
    network: Network,
    /// Class 0 is CTC's blank and the last is a space; these are the ones between.
    dictionary: Vec<char>,
    known: HashSet<char>,
    cache: DiskCache,
    /// Of one thread each: a line is too small to keep several cores busy.
    pools: Vec<Arc<ThreadPool>>,
}

impl PaddleRecogniser {
    pub fn load(folder: &Path) -> Result<Self, OcrError> {
        let network = Network::load(&folder.join(RECOGNISER_FILE), [LINE_HEIGHT as usize, 32])?;
        let dictionary = match network.metadata("character") {
            Some(lines) => lines.lines().map(first_char).collect(),
            None => {
                let path = folder.join(DICTIONARY_FILE);
                let text = files::read_text(&path, 4 * MIB).map_err(|error| error.to_string());
                text.and_then(|text| parse_dictionary(&text))
                    .map_err(|problem| OcrError::BadWeights { path, problem })?
            }
        };
        let cores = std::thread::available_parallelism().map_or(1, usize::from).min(MAX_THREADS);
        Ok(Self {
            pools: (0..cores).map(|_| Arc::new(ThreadPool::with_num_threads(1))).collect(),
            network,
            known: dictionary.iter().copied().collect(),
            dictionary,
            cache: DiskCache::open(&folder.join(RECOGNISER_FILE)),
        })
    }

    pub fn knows(&self, letter: char) -> bool {
        self.known.contains(&letter)
    }

    fn recognise_line(&self, line: &RgbImage, pool: Option<&Arc<ThreadPool>>) -> Result<Vec<Glyph>, OcrError> {
        let width = (line.width() * LINE_HEIGHT / line.height()).clamp(8, MAX_LINE_WIDTH);
        let scaled = imageops::resize(line, width, LINE_HEIGHT, FilterType::Triangle);
        let padded = (width as usize + 8).next_multiple_of(8).max(64);
        let scores = self.network.run(levels(&scaled, [padded, LINE_HEIGHT as usize]), pool)?;
        let classes = self.dictionary.len() + 2;
        let steps = match *scores.shape() {
            [1, steps, found] if found == classes => steps,
            _ => return Err(OcrError::Inference(format!("{RECOGNISER_FILE} does not fit its dictionary"))),
        };
        let step_width = padded as f32 / steps as f32 * line.width() as f32 / width as f32;
        let (mut glyphs, mut previous) = (Vec::<Glyph>::new(), 0);
        for (step, scores) in scores.into_data().chunks_exact(classes).enumerate() {
            let (class, confidence) = likeliest(scores);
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
    fn recognise(&self, lines: &[RgbImage]) -> Result<Vec<Vec<Glyph>>, OcrError> {
        let recognise = |line: &RgbImage, pool| self.cache.get_or_compute(line, || self.recognise_line(line, pool));
        if let [line] = lines {
            return Ok(vec![recognise(line, None)?]);
        }
        let mut readings: Vec<_> = lines.iter().map(|_| Ok(Vec::new())).collect();
        // The longest first, so that the threads end together.
        let mut pending: Vec<_> = lines.iter().zip(&mut readings).collect();
        pending.sort_by_key(|(line, _)| line.width() * LINE_HEIGHT / line.height());
        let pending = Mutex::new(pending);
        let next = || pending.lock().ok()?.pop();
        std::thread::scope(|scope| {
            self.pools.iter().take(lines.len()).try_for_each(|pool| {
                let work =
                    move || std::iter::from_fn(next).for_each(|(line, result)| *result = recognise(line, Some(pool)));
                std::thread::Builder::new().spawn_scoped(scope, move || pool.run(work)).map(drop)
            })
        })
        .map_err(|error| OcrError::Inference(error.to_string()))?;
        drop(pending);
        readings.into_iter().collect()
    }
}

/// The class and its probability. They sum to 1, so one above a half ends the search: mostly the first, the blank.
fn likeliest(scores: &[f32]) -> (usize, f32) {
    let classes = || scores.iter().copied().enumerate();
    let best = || classes().rev().max_by(|a, b| a.1.total_cmp(&b.1));
    classes().find(|(_, score)| *score > 0.5).or_else(best).unwrap_or_default()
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
