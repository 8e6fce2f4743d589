//! Pixel edits of the screenshots of real applications.

use image::imageops::{self, FilterType};
use image::{Rgb, RgbImage};

use super::random::Random;
use super::{Trial, in_parallel};
use crate::support::{Rig, project, test};

const PICTURES: [&str; 6] =
    ["widget-factory-1", "widget-factory-2", "widget-factory-3-dark", "qt-automotive", "qt-music-player", "galculator"];
const DEFECTS: [&str; 4] = ["label erased", "last character lost", "another label", "minus sign added"];
const HARMLESS: [&str; 5] =
    ["picture moved", "picture scaled", "picture as JPEG", "picture limited", "picture inverted"];

#[derive(Clone)]
struct Label {
    text: String,
    rect: [u32; 4],
}

struct Case<'a> {
    kind: &'static str,
    picture: &'a RgbImage,
    label: Label,
    other: Label,
    /// From 0 to 100.
    amount: u32,
}

/// The labels of a screenshot that benchpilot reads as they are labelled, each with its box.
fn labels_of(name: &str) -> (RgbImage, Vec<Label>) {
    let labelled: toml::Table =
        std::fs::read_to_string(project("tests/screenshots/labels.toml")).unwrap().parse().unwrap();
    let path = project(&format!("tests/screenshots/{name}.png"));
    let read = Rig::new("").call(&["screen", "text", "--json", "--image", path.to_str().unwrap()]).json();
    let label = |element: &serde_json::Value| Label {
        text: element["text"].as_str().unwrap().into(),
        rect: serde_json::from_value(element["box"].clone()).unwrap(),
    };
    let is_usable = |label: &Label| {
        labelled[name]["labels"].get(&label.text).is_some()
            && label.text.len() > 1
            && label.rect[0].min(label.rect[1]) > 12
            && !label.text.contains(['\'', '"'])
    };
    (image::open(path).unwrap().into_rgb8(), read.as_array().unwrap().iter().map(label).filter(is_usable).collect())
}

fn fill(picture: &mut RgbImage, [x, y, width, height]: [u32; 4], color: Rgb<u8>) {
    imageops::replace(picture, &RgbImage::from_pixel(width, height, color), x.into(), y.into());
}

impl Case<'_> {
    /// Returns the picture, and how much larger it is.
    fn edited(&self) -> (RgbImage, f64) {
        let (mut picture, [x, y, width, height]) = (self.picture.clone(), self.label.rect);
        let (ground, whole) = (picture[(x - 2, y - 2)], [x - 1, y - 1, width + 2, height + 2]);
        match self.kind {
            "label erased" => fill(&mut picture, whole, ground),
            "last character lost" => {
                let lost = width / self.label.text.chars().count() as u32;
                fill(&mut picture, [x + width - lost, y - 1, lost + 1, height + 2], ground);
            }
            "another label" => {
                let [left, top, wide, high] = self.other.rect;
                fill(&mut picture, whole, ground);
                let other = imageops::crop_imm(self.picture, left - 2, top - 2, wide + 4, high + 4).to_image();
                imageops::replace(&mut picture, &other, i64::from(x) - 2, i64::from(y) - 2);
            }
            "minus sign added" => {
                let text = imageops::crop_imm(self.picture, x, y, width, height).to_image();
                let ink = *text.pixels().max_by_key(|pixel| pixel[1].abs_diff(ground[1])).unwrap();
                let length = (height / 2).min(x - 3);
                fill(&mut picture, [x - 2 - length, y + height / 2, length, (height / 9).max(1)], ink);
            }
            "picture moved" => imageops::replace(
                &mut picture,
                self.picture,
                i64::from(self.amount % 11) - 5,
                i64::from(self.amount % 7) - 3,
            ),
            "picture scaled" => {
                let scale = 0.85 + f64::from(self.amount) * 0.0065;
                let [width, height] = [picture.width(), picture.height()].map(|side| (f64::from(side) * scale) as u32);
                return (imageops::resize(&picture, width, height, FilterType::Triangle), scale);
            }
            "picture as JPEG" => {
                let mut bytes = Vec::new();
                image::codecs::jpeg::JpegEncoder::new_with_quality(&mut bytes, 50 + self.amount as u8 * 2 / 5)
                    .encode_image(&picture)
                    .unwrap();
                picture = image::load_from_memory(&bytes).unwrap().into_rgb8();
            }
            "picture limited" => {
                picture.iter_mut().for_each(|value| *value = (16 + u32::from(*value) * 219 / 255) as u8)
            }
            _ => imageops::invert(&mut picture),
        }
        (picture, 1.0)
    }

    fn trial(&self) -> Trial {
        let rig = Rig::image(self.picture);
        let (bench, plan) =
            (rig.read("bench.toml"), test("a", &format!("{{ expect = 'The field shows \"{}\"' }}", self.label.text)));
        let place_field = |scale: f64| {
            let [x, y, width, height] = self.label.rect;
            let field = [x - 8, y - 4, width + 8, height + 4].map(|side| (f64::from(side) * scale) as u32);
            rig.write("bench.toml", format!("{bench}\nregions.field = {field:?}"));
        };
        place_field(1.0);
        let (story, recording) =
            (format!("{:?} at {:?}, amount {}", self.label.text, self.label.rect, self.amount), rig.run(&plan, &[]));
        if recording.status != 0 {
            let reason = &recording.tests()[0]["reason"];
            println!("recording: {reason}\n    {story}");
            return Trial { kind: "recording", is_defect: false, verdict: "failed".into(), was_interrupted: false };
        }
        let (edited, scale) = self.edited();
        edited.save(rig.path("screen.png")).unwrap();
        place_field(scale);
        Trial::new(self.kind, DEFECTS.contains(&self.kind), &story, &rig.run(&plan, &["--cache", "replay"]))
    }
}

/// So many defects, and as many harmless changes.
pub fn trials(random: &mut Random, count: usize, workers: u64) -> Vec<Trial> {
    let screenshots: Vec<_> = PICTURES.iter().take(count.div_ceil(4)).map(|name| labels_of(name)).collect();
    let all =
        || screenshots.iter().flat_map(|(picture, labels)| labels.iter().map(move |label| (picture, labels, label)));
    let case = |kind: &&'static str| {
        let fits = |(.., label): &(_, _, &Label)| {
            *kind != "minus sign added" || label.text.starts_with(|c: char| c.is_ascii_digit())
        };
        let (picture, labels, label) = random.pick(&all().filter(fits).collect::<Vec<_>>());
        let others: Vec<&Label> = labels.iter().filter(|other| !other.text.eq_ignore_ascii_case(&label.text)).collect();
        Case {
            kind,
            picture,
            label: label.clone(),
            other: random.pick(&others).clone(),
            amount: random.between(0, 100) as u32,
        }
    };
    let kinds = DEFECTS.iter().cycle().take(count).chain(HARMLESS.iter().cycle().take(count));
    in_parallel(&kinds.map(case).collect::<Vec<_>>(), workers, Case::trial)
}
