//! Tesseract as a recogniser, run as a program so that the build does not depend on it.

use std::fs;
use std::process::Command;
use std::time::Duration;

use bounded_io::process::{self, ProcessError};
use image::imageops::{self, FilterType};
use image::{GrayImage, Luma, RgbImage};

use super::{Glyph, OcrError, Recogniser};
use crate::ink::Ink;
use crate::picture;

const TIME_LIMIT: Duration = Duration::from_secs(120);
const LINE_HEIGHT: u32 = 48;
const MARGIN: u32 = 12;

pub struct Tesseract {
    languages: String,
}

impl Tesseract {
    pub fn open(languages: &str) -> Result<Self, OcrError> {
        let installed = run(&["--list-langs"])?;
        match languages.split('+').find(|language| !installed.lines().any(|line| line.trim() == *language)) {
            Some(missing) => Err(OcrError::NoLanguage(missing.into())),
            None => Ok(Self { languages: languages.into() }),
        }
    }
}

impl Recogniser for Tesseract {
    /// All lines go through one process, as the pages of one document.
    fn recognise(&self, lines: &[RgbImage]) -> Result<Vec<Vec<Glyph>>, OcrError> {
        let folder = tempfile::tempdir().map_err(failed)?;
        let mut list = String::new();
        for (index, line) in lines.iter().enumerate() {
            let (page, path) = (as_print(line), folder.path().join(format!("{index}.pgm")));
            let header = format!("P5 {} {} 255\n", page.width(), page.height());
            fs::write(&path, [header.as_bytes(), page.as_raw()].concat()).map_err(failed)?;
            list += &format!("{}\n", path.display());
        }
        let list_path = folder.path().join("pages.txt");
        fs::write(&list_path, list).map_err(failed)?;
        let options = [
            "stdout",
            "-l",
            &self.languages,
            "--psm",
            "7",
            "--dpi",
            "300",
            "-c",
            "tessedit_create_tsv=1",
            "-c",
            "tessedit_do_invert=0",
        ];
        let table = run(&[&[list_path.to_string_lossy().as_ref()], &options[..]].concat())?;

        let mut readings = vec![Vec::new(); lines.len()];
        for row in table.lines() {
            let ["5", page, _, _, _, _, left, _, width, _, confidence, text] = row.split('\t').collect::<Vec<_>>()[..]
            else {
                continue;
            };
            let [page, left, width, confidence] =
                [page, left, width, confidence].map(|cell| cell.parse::<f32>().unwrap_or(0.0));
            let index = (page as usize).wrapping_sub(1);
            let (Some(line), Some(glyphs)) = (lines.get(index), readings.get_mut(index)) else { continue };
            let scale = line.height() as f32 / LINE_HEIGHT as f32;
            // It takes a long minus for a tilde, which would leave the number without its sign.
            let text = text.replace('~', "-");
            let pitch = width / text.chars().count().max(1) as f32;
            glyphs.extend(text.chars().chain([' ']).enumerate().map(|(at, char)| Glyph {
                char,
                x: (left - MARGIN as f32 + (at as f32 + 0.5) * pitch) * scale,
                confidence: confidence / 100.0,
            }));
        }
        // The words of Arabic and Hebrew come from the right.
        readings.iter_mut().for_each(|glyphs: &mut Vec<Glyph>| {
            let mut words: Vec<&[Glyph]> = glyphs.split_inclusive(|glyph| glyph.char == ' ').collect();
            words.sort_by(|a, b| a[0].x.total_cmp(&b[0].x));
            *glyphs = words.concat();
        });
        Ok(readings)
    }
}

/// Black letters on white at a size that Tesseract was trained on, whatever the line's own colours.
fn as_print(line: &RgbImage) -> GrayImage {
    let ink = Ink::of(line, picture::bounds(line));
    let darkness = |x: u32, y: u32| {
        u32::from(ink.strength[(y * line.width() + x) as usize]) * 255 / u32::from(ink.contrast.max(32))
    };
    let print = GrayImage::from_fn(line.width(), line.height(), |x, y| Luma([255 - darkness(x, y).min(255) as u8]));
    let width = (line.width() * LINE_HEIGHT / line.height()).clamp(1, 16_000);
    let mut page = GrayImage::from_pixel(width + 2 * MARGIN, LINE_HEIGHT + 2 * MARGIN, Luma([255]));
    imageops::replace(
        &mut page,
        &imageops::resize(&print, width, LINE_HEIGHT, FilterType::CatmullRom),
        MARGIN.into(),
        MARGIN.into(),
    );
    page
}

fn failed(error: std::io::Error) -> OcrError {
    OcrError::Tesseract(error.to_string())
}

fn run(arguments: &[&str]) -> Result<String, OcrError> {
    // Its threads spin against each other on a small box.
    process::run(Command::new("tesseract").args(arguments).env("OMP_THREAD_LIMIT", "1"), TIME_LIMIT).map_err(|error| {
        match error {
            ProcessError::Start(cause) => OcrError::NoTesseract(cause),
            other => OcrError::Tesseract(other.to_string()),
        }
    })
}
