//! Choosing the pictures that `report.html` holds, so that it can still be mailed.

use std::collections::{BTreeMap, HashMap};
use std::path::Path;

use serde::Serialize;
use sha2::{Digest, Sha256};
use vision::picture;

use super::TestSummary;
use super::html::data_url;
use crate::run::{Picture, narrowed};
use crate::step::Verdict;
use crate::util::files::{self, MIB};

/// As wide as the report shows a picture until it is enlarged.
const SMALL_WIDTH: u32 = 400;
const SMALL_QUALITY: u8 = 55;
/// What a picture's element takes beside its data.
const MARKUP_BYTES: usize = 120;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Urgency {
    BrokenStep,
    BrokenTest,
    Clip,
    HealedTest,
    PassedTest,
}

#[derive(Default, Serialize)]
pub struct Embedded {
    /// Each with the size of the frame that it stands for.
    pub sources: Vec<(String, [i32; 2])>,
    /// The index of its source, by a picture's file.
    pub by_file: BTreeMap<String, usize>,
    pub reduced: usize,
    pub left_out: usize,
}

/// Files that show the same.
struct Group<'a> {
    urgency: Urgency,
    picture: &'a Picture,
    files: Vec<&'a str>,
    bytes: usize,
}

fn encoded_size(bytes: usize) -> usize {
    bytes.div_ceil(3) * 4 + MARKUP_BYTES
}

fn by_urgency<'a>(tests: impl Iterator<Item = &'a TestSummary>) -> Vec<(Urgency, &'a Picture)> {
    let mut all = Vec::new();
    for test in tests {
        all.extend(test.clip.iter().map(|(_, picture)| (Urgency::Clip, picture)));
        for step in &test.steps {
            let urgency = match (step.verdict, test.verdict) {
                (Verdict::Passed, Verdict::Passed) if test.healed => Urgency::HealedTest,
                (Verdict::Passed, Verdict::Passed) => Urgency::PassedTest,
                (Verdict::Passed, _) => Urgency::BrokenTest,
                _ => Urgency::BrokenStep,
            };
            all.extend(step.observations.iter().filter_map(|seen| Some((urgency, seen.picture.as_ref()?))));
        }
    }
    all.sort_by_key(|(urgency, _)| *urgency);
    all
}

/// The most urgent first. Also returns how many files cannot be read.
fn groups<'a>(tests: impl Iterator<Item = &'a TestSummary>, folder: &Path) -> (Vec<Group<'a>>, usize) {
    let (mut groups, mut by_content, mut is_readable) = (Vec::<Group>::new(), HashMap::new(), HashMap::new());
    for (urgency, picture) in by_urgency(tests) {
        is_readable.entry(&picture.file).or_insert_with(|| {
            let Ok(bytes) = files::read(&folder.join(&picture.file), 64 * MIB) else { return false };
            let index = *by_content.entry((Sha256::digest(&bytes), picture.size)).or_insert(groups.len());
            if index == groups.len() {
                groups.push(Group { urgency, picture, files: Vec::new(), bytes: bytes.len() });
            }
            groups[index].files.push(&picture.file);
            true
        });
    }
    (groups, is_readable.values().filter(|is_readable| !**is_readable).count())
}

fn whole(path: &Path) -> Option<String> {
    let kind = if path.extension()? == "png" { "png" } else { "jpeg" };
    Some(data_url(kind, &files::read(path, 64 * MIB).ok()?))
}

fn reduced(path: &Path) -> Option<String> {
    let small = narrowed(picture::load(path).ok()?.into_rgb8(), SMALL_WIDTH);
    Some(data_url("jpeg", &picture::jpeg(&small, SMALL_QUALITY).ok()?))
}

/// If they do not all fit in `room` bytes, those of broken steps keep their size, and the others are reduced.
pub fn embed<'a>(tests: impl Iterator<Item = &'a TestSummary>, folder: &Path, mut room: usize) -> Embedded {
    let (groups, unreadable) = groups(tests, folder);
    let mut embedded = Embedded { left_out: unreadable, ..Embedded::default() };
    let mut due: usize = groups.iter().map(|group| encoded_size(group.bytes)).sum();
    let (reserve, mut is_full) = (room / 2, false);
    for Group { urgency, picture, files, bytes } in groups {
        let (path, size) = (folder.join(&picture.file), encoded_size(bytes));
        let stays_whole = due <= room || urgency == Urgency::BrokenStep && size + reserve <= room;
        due -= size;
        let source = if stays_whole { whole(&path) } else { (!is_full).then(|| reduced(&path)).flatten() };
        is_full |= source.as_ref().is_some_and(|source| source.len() + MARKUP_BYTES > room);
        match source.filter(|_| !is_full) {
            Some(source) => {
                room -= source.len() + MARKUP_BYTES;
                embedded.reduced += if stays_whole { 0 } else { files.len() };
                embedded.by_file.extend(files.into_iter().map(|file| (file.into(), embedded.sources.len())));
                embedded.sources.push((source, picture.size));
            }
            None => embedded.left_out += files.len(),
        }
    }
    embedded
}
