//! Reads frames, and remembers the readings so that only what changed is read again.

use std::borrow::Cow;
use std::collections::hash_map::Entry;
use std::collections::{HashMap, HashSet, VecDeque};
use std::hash::{BuildHasher, RandomState};
use std::sync::Arc;

use image::RgbImage;

use super::cells::{self, Cell};
use super::{Detector, OcrError, Recogniser, caret, grounds, raised, rotated, selection, small_digits, stacked, words};
use crate::change::Change;
use crate::frame::Frame;
use crate::geometry::{Rect, merge_overlapping};
use crate::layout::{self, Element, Word};

const MAX_PAGES: usize = 24;
const MAX_PAGE_PIXELS: i64 = 24 * 1280 * 720;
const MAX_CACHED_LINES: usize = 20_000;
const MAX_CACHED_VIEWS: usize = 2_000;
/// What the detector gets to see around a changed area.
const CONTEXT: (i32, i32) = (48, 24);

#[derive(Clone)]
struct Line {
    rect: Rect,
    words: Vec<Word>,
}

/// A frame whose lines are known wherever they reach into `area`.
struct Page {
    frame: Frame,
    area: Rect,
    lines: Vec<Line>,
}

pub struct Reader {
    detector: Arc<dyn Detector>,
    recogniser: Arc<dyn Recogniser>,
    /// The most recently used comes first.
    pages: VecDeque<Page>,
    /// Words relative to their line's surroundings, by a hash of those pixels.
    cached_lines: HashMap<u64, Vec<Word>>,
    /// What the detector has found, by a hash of what it saw. A blinking lamp shows the same again and again.
    cached_views: HashMap<u64, Vec<Rect>>,
    hasher: RandomState,
}

impl Reader {
    pub fn new(detector: Arc<dyn Detector>, recogniser: Arc<dyn Recogniser>) -> Self {
        let (pages, cached_lines, cached_views, hasher) = Default::default();
        Self { detector, recogniser, pages, cached_lines, cached_views, hasher }
    }

    pub fn forget(&mut self) {
        self.pages.clear();
        self.cached_lines.clear();
        self.cached_views.clear();
    }

    pub fn read(&mut self, frame: &Frame, area: Rect) -> Result<Vec<Element>, OcrError> {
        let Some(area) = area.intersection(frame.bounds()) else { return Ok(Vec::new()) };
        let (mut lines, stale) = match self.closest_page(frame, area) {
            Some((index, stale)) => {
                let lines = self.pages[index].lines.clone();
                // A page is replaced by its own small update, so that an animation cannot push out the other screens.
                let is_superseded =
                    !stale.is_empty() && area.encloses(self.pages[index].area) && cost(&stale) * 8 < area.area();
                if let Some(page) = self.pages.remove(index).filter(|_| !is_superseded) {
                    self.pages.push_front(page);
                }
                (lines, stale)
            }
            None => (Vec::new(), vec![area]),
        };
        let cells: Vec<Vec<Cell>> = stale.iter().map(|patch| self.cells(frame, *patch)).collect::<Result<_, _>>()?;
        // All at once, so that each core has lines of its own.
        let mut recognised = self.recognise(frame, &cells.concat())?.into_iter();
        for (patch, fresh) in stale.iter().zip(cells) {
            let is_redone = |old: &Line| {
                fresh.iter().any(|Cell { rect: new, .. }| {
                    new.shares_row(old.rect) && new.contains(old.rect.centre()) || old.rect.contains(new.centre())
                })
            };
            lines.retain(|old| !patch.encloses(old.rect) && !is_redone(old));
            lines.extend(recognised.by_ref().take(fresh.len()));
        }
        let mut elements = layout::elements(lines.iter().flat_map(|line| line.words.clone()).collect());
        elements.retain(|element| element.rect.overlaps(area));
        if !stale.is_empty() {
            self.pages.push_front(Page { frame: frame.clone(), area, lines });
            self.pages.truncate(((MAX_PAGE_PIXELS / frame.bounds().area()) as usize).clamp(4, MAX_PAGES));
        }
        Ok(elements)
    }

    /// The page that leaves the least to read, and the patches that it leaves.
    fn closest_page(&self, frame: &Frame, area: Rect) -> Option<(usize, Vec<Rect>)> {
        let usable = self
            .pages
            .iter()
            .enumerate()
            .filter(|(_, page)| page.frame.bounds() == frame.bounds() && page.area.encloses(area));
        let differing = |page: &Page| page.frame.differing_tiles(frame).count();
        let (index, page) = usable.min_by_key(|(_, page)| differing(page))?;
        // A change beside the area can still change an element that reaches into it.
        let reach = page.lines.iter().map(|line| line.rect).filter(|rect| rect.overlaps(area)).fold(area, Rect::union);
        let rows = Rect::new(0, reach.y, frame.bounds().w, reach.h);
        let changed = Change::between(&page.frame, frame, rows, &[], 0).areas;
        let with_lines = |changed: Rect| {
            let touched = page.lines.iter().filter(|line| words::surroundings(line.rect).overlaps(changed));
            touched.fold(changed, |patch, line| patch.union(line.rect)).grown(8, 8).clipped(frame.bounds())
        };
        let stale = merge_overlapping(changed.into_iter().map(with_lines));
        (cost(&stale) < cost(&[area])).then_some((index, stale))
    }

    fn cells(&mut self, frame: &Frame, patch: Rect) -> Result<Vec<Cell>, OcrError> {
        let found = self.detect(frame, patch)?;
        let whole = found.iter().map(|line| raised::with_letter(frame, *line, &found));
        let parts = whole.flat_map(|line| grounds::split(&frame.crop(line), line));
        let parts = parts.flat_map(|line| selection::parted(&frame.crop(line), line));
        Ok(parts.flat_map(|line| cells::split(&frame.crop(line), line)).collect())
    }

    /// The lines that reach into `patch` and their neighbours in the row, none of them cut off.
    fn detect(&mut self, frame: &Frame, patch: Rect) -> Result<Vec<Rect>, OcrError> {
        // A line as tall as the patch needs this much beside it, and a second look costs more than a wide first one.
        let beside = (patch.h * 5 / 2).clamp(CONTEXT.0, 2 * CONTEXT.0);
        let mut view = patch.grown(beside, CONTEXT.1).clipped(frame.bounds());
        loop {
            let found = self.lines_in(&frame.crop(view))?;
            let (mut wanted, mut others): (Vec<Rect>, Vec<Rect>) =
                found.iter().map(|line| line.moved(view.x, view.y)).partition(|line| line.overlaps(patch));
            let is_beside = |a: &Rect, b: &Rect| a.shares_row(*b) && a.gap_x(*b) <= a.h.max(b.h);
            while let Some(index) = others.iter().position(|other| wanted.iter().any(|line| is_beside(line, other))) {
                wanted.push(others.swap_remove(index));
            }
            let needed = wanted
                .iter()
                .fold(view, |view, line| view.union(line.grown(line.h * 3 / 2, 2)))
                .clipped(frame.bounds());
            if needed == view {
                return Ok(wanted);
            }
            let may_be_cut = |line: &Rect| !view.encloses(line.grown(line.h / 2, 0).clipped(frame.bounds()));
            let sideways = if wanted.iter().any(may_be_cut) { view.w / 2 } else { 8 };
            view = needed.grown(sideways, CONTEXT.1).clipped(frame.bounds());
        }
    }

    fn lines_in(&mut self, view: &RgbImage) -> Result<Vec<Rect>, OcrError> {
        if self.cached_views.len() > MAX_CACHED_VIEWS {
            self.cached_views.clear();
        }
        Ok(match self.cached_views.entry(self.hasher.hash_one((view.width(), view.as_raw()))) {
            Entry::Occupied(known) => known.get().clone(),
            Entry::Vacant(new) => new.insert(self.detector.lines(view)?).clone(),
        })
    }

    fn recognise(&mut self, frame: &Frame, cells: &[Cell]) -> Result<Vec<Line>, OcrError> {
        if self.cached_lines.len() > MAX_CACHED_LINES {
            self.cached_lines.clear();
        }
        let views: Vec<_> = cells
            .iter()
            .map(|Cell { rect, .. }| {
                let around = words::surroundings(*rect).clipped(frame.bounds());
                let (picture, inside) = (frame.crop(around), rect.moved(-around.x, -around.y));
                (self.hasher.hash_one((picture.as_raw(), inside)), around, picture, inside)
            })
            .collect();
        // A form repeats its labels, and two patches may share a line.
        let mut taken = HashSet::new();
        let is_unread =
            |view: &&(u64, Rect, RgbImage, Rect)| !self.cached_lines.contains_key(&view.0) && taken.insert(view.0);
        let unread = views.iter().filter(is_unread).map(|(key, around, picture, inside)| {
            // A line may be lower than its highlight.
            let taller = around.grown(0, inside.h / 3).clipped(frame.bounds());
            let added = around.y - taller.y;
            match selection::on_own_ground(&frame.crop(taller), words::tightened(picture, *inside).moved(0, added)) {
                Some((mended, letters)) => ((*key, added), Cow::Owned(mended), letters),
                None => {
                    ((*key, 0), caret::erased(picture, *inside).map_or(Cow::Borrowed(picture), Cow::Owned), *inside)
                }
            }
        });
        let unread: Vec<_> = unread.collect();
        if !unread.is_empty() {
            let boxes: Vec<Rect> =
                unread.iter().map(|(_, picture, inside)| words::tightened(picture, *inside)).collect();
            let pictures: Vec<_> = unread
                .iter()
                .zip(&boxes)
                .map(|((_, picture, _), line)| words::for_recognition(picture, *line))
                .collect();
            for ((((key, added), picture, inside), line), glyphs) in
                unread.iter().zip(boxes).zip(self.recogniser.recognise(&pictures)?)
            {
                let recogniser = &*self.recogniser;
                let words = if let Some(word) = rotated::read(recogniser, picture, *inside, &glyphs)? {
                    vec![word]
                } else if let Some(words) = stacked::read(recogniser, picture, *inside)? {
                    words
                } else {
                    small_digits::split(recogniser, picture, line, &glyphs)?
                };
                let in_place = |word: Word| Word { rect: word.rect.moved(0, -added), ..word };
                self.cached_lines.insert(*key, words.into_iter().map(in_place).collect());
            }
        }
        let lines = cells.iter().zip(&views).map(|(cell, (key, around, ..))| {
            let place = |(index, word): (usize, &Word)| Word {
                rect: word.rect.moved(around.x, around.y),
                is_walled: cell.is_walled && index == 0,
                ..word.clone()
            };
            let words = self.cached_lines.get(key).into_iter().flatten();
            Line { rect: cell.rect, words: words.enumerate().map(place).collect() }
        });
        Ok(lines.collect())
    }
}

fn cost(patches: &[Rect]) -> i64 {
    patches.iter().map(|patch| patch.grown(CONTEXT.0, CONTEXT.1).area()).sum()
}

#[cfg(test)]
mod tests {
    use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

    use super::*;
    use crate::ocr::Glyph;
    use crate::shapes;
    use crate::testing::painted;

    /// Takes each white block for a line, and spells it by its width.
    #[derive(Default)]
    struct Blocks {
        views: AtomicUsize,
        lines: AtomicUsize,
    }

    impl Detector for Blocks {
        fn lines(&self, picture: &RgbImage) -> Result<Vec<Rect>, OcrError> {
            self.views.fetch_add(1, Relaxed);
            let blocks =
                shapes::connected(picture.pixels().map(|pixel| pixel[0] > 0).collect(), picture.width() as i32);
            Ok(blocks.iter().map(|block| block.rect.grown(4, 4)).collect())
        }
    }

    impl Recogniser for Blocks {
        fn recognise(&self, lines: &[RgbImage]) -> Result<Vec<Vec<Glyph>>, OcrError> {
            self.lines.fetch_add(lines.len(), Relaxed);
            let spell = |line: &RgbImage| {
                let char = if line.width() > 13 { 'W' } else { 'N' };
                vec![Glyph { char, x: line.width() as f32 / 2.0, confidence: 1.0 }]
            };
            Ok(lines.iter().map(spell).collect())
        }
    }

    #[test]
    fn the_same_pixels_are_read_once_and_each_patch_keeps_its_own_reading() {
        let blocks = Arc::new(Blocks::default());
        let mut reader = Reader::new(blocks.clone(), blocks.clone());
        let mut read = |widths: [i32; 2]| {
            let marks = [(200, 100, widths[0]), (900, 500, widths[1])];
            let marks = marks.map(|(x, y, width)| (Rect::new(x, y, width, 8), [255; 3]));
            let frame = Frame::new(&painted((1280, 720), [0; 3], &marks));
            let texts: String = reader.read(&frame, frame.bounds()).unwrap().iter().map(|text| &*text.text).collect();
            (texts, [&blocks.views, &blocks.lines].map(|count| count.swap(0, Relaxed)))
        };
        assert_eq!(read([6, 6]), ("WW".into(), [1, 1]));
        assert_eq!([read([4, 6]).0, read([6, 4]).0, read([4, 6]).0], ["NW", "WN", "NW"]);
        assert_eq!(read([6, 4]), ("WN".into(), [0, 0]));
    }
}
