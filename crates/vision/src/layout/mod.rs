//! From words to elements, and what an element's place says about its role.

mod compound;
mod heading;
mod wrap;

pub use compound::{Joined, compounds, loose_joins};
pub use heading::heading;
use serde::Serialize;
pub use wrap::paragraphs;

use crate::geometry::{Point, Rect, sort_reading_order};
use crate::picture::channel_distance;
use crate::text::{is_trend_arrow, is_unit};

/// Readings less sure than this can block an `absent` check, but can pass no check.
const SURE: f32 = 0.6;
/// With each letter this sure, a reading is that word and no similar one.
const CLEAR: f32 = 0.85;
/// Thin strokes never reach their full colour.
const SAME_INK: u8 = 40;
/// In letter heights. A space in a monospaced font is about 1.1, the gap in a menu bar about 1.5.
const WIDE_GAP: f32 = 1.3;

/// Why a reading cannot be trusted, however confident the recogniser is.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Flaw {
    /// The pixels show a sign or a decimal point that was not read.
    LostMark,
    /// Small digits beside a number could not be read.
    SmallDigits,
    Faint,
    StruckOut,
    MissingGlyphs,
    /// It runs up or down the screen. Such a word is a whole line, with its spaces.
    Rotated,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Word {
    pub text: String,
    pub rect: Rect,
    /// The letter height of the word's line.
    pub size: i32,
    pub confidence: f32,
    /// Of its least sure letter.
    pub min_confidence: f32,
    pub color: [u8; 3],
    pub flaw: Option<Flaw>,
    /// The edge of a button or a cell stands before it.
    pub is_walled: bool,
}

impl Word {
    /// Whether its line has only small letters without ascenders, and so measures lower than its font is.
    fn is_low(&self) -> bool {
        let is_small =
            |c: char| matches!(c, 'a' | 'c' | 'e' | 'g' | 'i' | 'j' | 'm'..='s' | 'u'..='z' | '-' | '.' | ',');
        let least = || if self.text.contains(['g', 'i', 'j', 'p', 'q', 'y']) { 12 } else { 9 };
        self.text.chars().all(is_small) && 10 * self.rect.h >= least() * self.size
    }

    fn cap_height(&self) -> i32 {
        if self.is_low() { self.size * 4 / 3 } else { self.size }
    }
}

/// A run of words with no wide gap.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Element {
    pub text: String,
    #[serde(rename = "box")]
    pub rect: Rect,
    pub confidence: f32,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub flaw: Option<Flaw>,
    #[serde(skip)]
    pub size: i32,
    #[serde(skip)]
    pub words: Vec<Word>,
}

impl Element {
    pub(crate) fn new(words: Vec<Word>) -> Self {
        Self {
            text: words.iter().map(|word| word.text.as_str()).collect::<Vec<_>>().join(" "),
            rect: words.iter().map(|word| word.rect).reduce(Rect::union).unwrap_or_default(),
            confidence: words.iter().map(|word| word.confidence).sum::<f32>() / words.len().max(1) as f32,
            flaw: words.iter().find_map(|word| word.flaw),
            size: words.iter().map(|word| word.size).max().unwrap_or(1),
            words,
        }
    }

    fn followed_by(&self, next: &Element) -> Self {
        Self::new([&self.words[..], &next.words].concat())
    }

    /// The words that reach into `area`.
    pub fn part(&self, area: Rect) -> Self {
        Self::new(self.words.iter().filter(|word| word.rect.overlaps(area)).cloned().collect())
    }

    /// The two parts of `Mode: Eco` or `Flow 12 l/min`. A bare number, as in `Motor 1`, is part of the name.
    pub fn label_and_value(&self) -> Option<[Element; 2]> {
        (1..self.words.len()).find_map(|at| {
            let [label, value] = [&self.words[..at], &self.words[at..]].map(|words| Self::new(words.into()));
            let unit = value.text.trim_start_matches(|c: char| c.is_ascii_digit() || "+-.,<> ".contains(c));
            let is_measure = value.is_quantity() && is_unit(unit) && value.words.len() <= 2;
            (label.text.ends_with(':') || is_measure && (label.is_label() || label.is_tag())).then_some([label, value])
        })
    }

    pub fn is_sure(&self) -> bool {
        self.confidence >= SURE && self.flaw.is_none()
    }

    /// Whether no letter of it can be a misreading.
    pub fn is_clear(&self) -> bool {
        let is_intact = matches!(self.flaw, None | Some(Flaw::Rotated));
        is_intact && self.words.iter().all(|word| word.min_confidence >= CLEAR)
    }

    pub fn letters(&self) -> usize {
        self.text.chars().filter(|c| c.is_alphabetic()).count()
    }

    /// Mostly letters: a name for something, rather than a value or a misread icon.
    pub fn is_label(&self) -> bool {
        let digits = self.text.chars().filter(char::is_ascii_digit).count();
        // An icon comes out as a letter or two, and seldom surely.
        self.confidence >= if self.letters() > 3 { SURE } else { 0.9 }
            && (self.letters() > 3 || self.flaw != Some(Flaw::Faint))
            && self.letters() >= 2
            && self.letters() > digits
            && !self.text.starts_with(|c: char| c.is_ascii_digit())
    }

    /// An icon or a check box is read as a letter or two.
    pub fn may_be_drawing(&self) -> bool {
        self.text.chars().count() <= 3 && self.rect.w < 2 * self.rect.h
    }

    /// The name of a piece of plant, such as `P-101` or `L1`.
    pub fn is_tag(&self) -> bool {
        let is_plain = self.text.chars().all(|c| c.is_alphanumeric() || "-_./: ".contains(c));
        self.confidence >= SURE
            && is_plain
            && self.words.len() <= 2
            && self.text.starts_with(char::is_uppercase)
            && self.text.contains(|c: char| c.is_ascii_digit())
    }

    /// A number, with or without a unit.
    pub fn is_quantity(&self) -> bool {
        let number = self.text.trim_start_matches(|c: char| !c.is_alphanumeric());
        let is_part = |word: &str| word.starts_with(|c: char| !c.is_alphabetic()) || word.len() <= 3 || is_unit(word);
        // "0xygen" is a misread word.
        let is_word = number
            .strip_prefix(['0', '1'])
            .is_some_and(|rest| rest.len() > 3 && rest.chars().all(char::is_lowercase) && !is_unit(rest));
        number.starts_with(|c: char| c.is_ascii_digit()) && !is_word && number.split(' ').all(is_part)
    }

    /// The height of a capital, also where it has only small letters.
    pub fn cap_height(&self) -> i32 {
        let is_low = self.words.iter().all(Word::is_low);
        is_low.then(|| self.words.iter().map(Word::cap_height).min()).flatten().unwrap_or(self.size)
    }

    /// The row that its letters stand on.
    pub fn baseline(&self) -> i32 {
        self.rect.y + if self.text.contains(['i', 'j']) { self.cap_height() } else { self.size }
    }

    /// Whether the two are set in one size and colour.
    pub fn has_style_of(&self, other: &Element) -> bool {
        let color = |element: &Element| element.words.iter().max_by_key(|word| word.rect.w).map(|word| word.color);
        let (ours, theirs) = (self.cap_height(), other.cap_height());
        7 * (ours - theirs).abs() <= ours.max(theirs) + 7
            && color(self).zip(color(other)).is_some_and(|(ours, theirs)| channel_distance(&ours, &theirs) <= SAME_INK)
    }
}

/// Joins words into elements, in reading order.
pub fn elements(mut words: Vec<Word>) -> Vec<Element> {
    drop_repeated(&mut words);
    restore_zeros(&mut words);
    words.sort_by_key(|word| word.rect.x);
    let mut runs: Vec<Vec<Word>> = Vec::new();
    for word in words {
        match runs.iter_mut().rev().find(|run| run.last().is_some_and(|last| !word.is_walled && continues(last, &word)))
        {
            Some(run) => {
                // Two boxes that overlap read a degree sign twice.
                run.pop_if(|last| last.text == "°" && word.text.starts_with('°'));
                if let Some(last) = run.last_mut().filter(|last| last.text.len() > 2 && word.text.starts_with('°')) {
                    last.text = last.text.trim_end_matches('°').into();
                }
                match run.last_mut() {
                    Some(last) if share_digit(last, &word) => {
                        read_twice(last, word).into_iter().for_each(|own| run.push(own))
                    }
                    _ => run.push(word),
                }
            }
            None => runs.push(vec![word]),
        }
    }
    runs.iter_mut().for_each(|run| flag_missing_glyphs(run));
    let mut elements: Vec<Element> =
        runs.into_iter().flat_map(without_icons).map(in_reading_order).map(Element::new).collect();
    sort_reading_order(&mut elements, |element| element.rect);
    elements
}

/// Whether two boxes that overlap have cut one number in two, so that both have the same ink.
fn share_digit(last: &Word, next: &Word) -> bool {
    last.text.ends_with(char::is_numeric) && next.text.starts_with(char::is_numeric) && last.rect.gap_x(next.rect) < -1
}

/// What is left of `next`. Unless it only repeats the last digit, neither reading can be trusted.
fn read_twice(last: &mut Word, next: Word) -> Option<Word> {
    if next.text.len() == 1 && last.text.ends_with(&next.text) && last.rect.contains(next.rect.centre()) {
        return None;
    }
    last.flaw = Some(Flaw::LostMark);
    Some(Word { flaw: last.flaw, ..next })
}

/// A lone zero is read as an O. It is the narrower of the two, and only it has a unit.
fn restore_zeros(words: &mut [Word]) {
    for index in 0..words.len() {
        let own = &words[index];
        let near = || words.iter().filter(|other| *other != own && other.rect.distance(own.rect) <= own.rect.h as f32);
        let is_unit_of = |other: &Word| {
            let is_after = other.rect.centre().x > own.rect.right() || other.rect.centre().y > own.rect.bottom();
            is_unit(&other.text) && other.text.chars().count() > 1 && is_after
        };
        let is_alone =
            || !near().any(|other| other.rect.shares_row(own.rect) && other.text.contains(char::is_alphabetic));
        let is_narrow = 4 * own.rect.w <= 3 * own.rect.h;
        let is_ring = 10 * own.rect.w > 9 * own.rect.h;
        if ["O", "o", "〇"].contains(&own.text.as_str())
            && (is_narrow && is_alone() || !is_ring && near().any(is_unit_of))
        {
            words[index] = Word { text: "0".into(), confidence: own.confidence.max(SURE), ..own.clone() };
        }
    }
}

fn is_right_to_left(word: &Word) -> bool {
    word.text.contains(|c: char| ('\u{590}'..='\u{8ff}').contains(&c) && c.is_alphabetic())
}

/// Arabic and Hebrew run from the right, and the Latin words and numbers within them from the left.
fn in_reading_order(run: Vec<Word>) -> Vec<Word> {
    if !run.iter().any(is_right_to_left) {
        return run;
    }
    run.chunk_by(|a, b| !is_right_to_left(a) && !is_right_to_left(b)).rev().flatten().cloned().collect()
}

/// A number's small decimals, its small unit or its trend arrow may have been found as a line of their own too.
fn drop_repeated(words: &mut Vec<Word>) {
    let is_arrow = |word: &Word| word.text.starts_with(is_trend_arrow) && word.text.chars().count() == 1;
    let repeats = |word: &Word, kept: &Word| {
        let is_small_part = 5 * word.rect.h <= 4 * kept.size
            && kept.rect.grown(2, 2).encloses(word.rect)
            && kept.text.contains(|c: char| c.is_ascii_digit())
            && kept.text.contains(&word.text);
        is_small_part || is_arrow(kept) && word.text.chars().count() == 1 && kept.rect.coincides(word.rect)
    };
    let mut index = 0;
    while let Some(word) = words.get(index) {
        if words.iter().enumerate().any(|(other, kept)| other != index && repeats(word, kept)) {
            words.remove(index);
        } else {
            index += 1;
        }
    }
}

/// The elements, with each that begins with one of the `labels` parted into that and the rest.
pub fn with_labels_apart(elements: Vec<Element>, labels: &[Rect]) -> Vec<Element> {
    let parts = |element: Element| match element.label_and_value() {
        Some(parts) if labels.contains(&parts[0].rect) => parts.into(),
        _ => vec![element],
    };
    elements.into_iter().flat_map(parts).collect()
}

/// One box beside a label is a check box. Several are letters that the font lacks.
fn flag_missing_glyphs(run: &mut [Word]) {
    let is_box = |word: &Word| word.text.chars().all(|c| "□▯☐⊠☒口\u{fffd}".contains(c));
    let has_several = run.iter().any(|word| is_box(word) && word.text.chars().count() > 1)
        || run.array_windows().any(|[first, second]| is_box(first) && is_box(second));
    if has_several {
        run.iter_mut().for_each(|word| word.flaw = Some(Flaw::MissingGlyphs));
    }
}

/// Parts a label from the check box, arrow or icon at either end that was read as a character.
fn without_icons(mut run: Vec<Word>) -> Vec<Vec<Word>> {
    let mut runs = Vec::new();
    // Arrows at both ends are the buttons of a stepper. One alone, close to a number, is its trend.
    let is_arrow = |word: &Word| word.text.chars().all(|c| is_trend_arrow(c) || is_angle(c));
    let is_stepper = matches!(&run[..], [first, _, .., last] if is_arrow(first) && is_arrow(last));
    let is_number = run
        .iter()
        .find(|word| !is_arrow(word))
        .is_some_and(|word| word.text.trim_start_matches(['-', '+']).starts_with(|c: char| c.is_ascii_digit()));
    let is_icon = |word: &Word, neighbour: &Word| {
        let is_close = word.rect.gap_x(neighbour.rect) <= neighbour.size;
        let is_trend = is_number && is_close && word.text.chars().all(is_trend_arrow);
        if is_stepper && is_arrow(word) { true } else { !is_trend && is_icon(word, neighbour) }
    };
    while matches!(&run[..], [first, next, ..] if is_icon(first, next)) {
        runs.push(vec![run.remove(0)]);
    }
    while matches!(&run[..], [.., before, last] if is_icon(last, before)) {
        runs.push(run.split_off(run.len() - 1));
    }
    runs.push(run);
    runs
}

fn is_icon(word: &Word, neighbour: &Word) -> bool {
    let [only] = word.text.chars().collect::<Vec<_>>()[..] else { return false };
    // Beside a number, a sign or a digit changes the value however unsure it is.
    if neighbour.text.contains(|c: char| c.is_ascii_digit()) && !only.is_alphabetic() {
        return is_pictogram(only);
    }
    let is_oversized = word.rect.w.min(word.rect.h) > neighbour.rect.h * 9 / 10;
    // No ideograph stands alone beside a Latin word.
    let is_ideograph = ('\u{4e00}'..='\u{9fff}').contains(&only)
        && neighbour.text.len() > 2
        && neighbour.text.bytes().all(|letter| letter.is_ascii_alphabetic());
    is_pictogram(only) || is_angle(only) || is_ideograph || word.confidence < if is_oversized { 0.9 } else { SURE }
}

pub fn is_angle(character: char) -> bool {
    "<>‹›«»".contains(character)
}

/// Bullets, arrows, shapes and dingbats.
pub fn is_pictogram(character: char) -> bool {
    matches!(character, '•' | '√' | '\u{2190}'..='\u{21ff}' | '\u{25a0}'..='\u{27bf}')
}

fn continues(last: &Word, next: &Word) -> bool {
    let (small, large) = (last.cap_height().min(next.cap_height()), last.cap_height().max(next.cap_height()));
    let size = if 2 * large > 3 * small { small } else { large };
    // A dash or a dot is much lower than its line.
    let line = |word: &Word| word.rect.grown(0, (word.size - word.rect.h).max(0) / 2);
    let is_upright = |word: &Word| word.flaw != Some(Flaw::Rotated);
    // An arc or a frame beside a text comes out as a few unsure letters, far taller than that.
    let is_drawing = |word: &Word, beside: &Word| {
        word.confidence < 0.9
            && 2 * word.rect.h > 5 * beside.size.max(beside.rect.h)
            && !word.text.contains(char::is_numeric)
    };
    is_upright(last)
        && is_upright(next)
        && !is_drawing(last, next)
        && !is_drawing(next, last)
        && line(last).shares_row(line(next))
        && last.rect.gap_x(next.rect) as f32 <= WIDE_GAP * size as f32
}

/// A point on the screen's longest list: the largest column of three or more evenly left-aligned labels.
pub fn list(elements: &[Element]) -> Option<(Point, Rect)> {
    let labels: Vec<&Element> = elements.iter().filter(|element| element.is_label()).collect();
    let column_of = |first: &&Element| -> Vec<Rect> {
        labels.iter().filter(|other| (other.rect.x - first.rect.x).abs() <= 3).map(|other| other.rect).collect()
    };
    let column = labels.iter().map(column_of).max_by_key(Vec::len).filter(|column| column.len() >= 3)?;
    Some((column[column.len() / 2].centre(), column.iter().copied().reduce(Rect::union)?))
}
