//! Readings that are not a text to the letter, and may be it all the same.

use std::ops::Range;

use unicode_normalization::UnicodeNormalization;

use super::{Letter, TextMatcher};
use crate::geometry::Rect;

const IDENTIFIER_PARTS: [&str; 6] = ["Error", "ERROR", "Exception", "Fault", "Fail", "Warning"];

#[derive(Debug, PartialEq)]
pub enum Resemblance {
    Same(Vec<Rect>),
    /// It may be a misreading of it, or its beginning.
    Similar(Rect),
}

impl TextMatcher {
    /// Whether the two differ only in ways that a misreading explains: look-alike letters, accents
    /// and punctuation. Numbers must be the same.
    pub fn looks_like(&self, wanted: &TextMatcher) -> bool {
        // Without its punctuation, the key "+/-" would be the key "+".
        wanted.0.iter().filter(|letter| letter.char.is_alphanumeric()).count() >= 3
            && self.resembles(0..self.0.len(), wanted, 0)
    }

    /// Whether some run of whole words is within an edit or two of `wanted`. An unsure reading may differ more.
    pub fn nearly_contains(&self, wanted: &TextMatcher, is_sure: bool) -> bool {
        let edits = wanted.0.len() / if is_sure { 6 } else { 3 };
        self.near_run(wanted, edits.min(2)).is_some()
    }

    /// How near it comes to a forbidden text. A clear reading of another word does not come near at all.
    pub fn resemblance(&self, forbidden: &TextMatcher, is_clear: bool) -> Option<Resemblance> {
        let split = self.with_identifiers_split();
        let contained = |read: &TextMatcher| read.runs(forbidden).map(|run| read.rect_of(run)).collect::<Vec<_>>();
        if let Some(rects) = [self, &split].into_iter().map(contained).find(|rects| !rects.is_empty()) {
            return Some(Resemblance::Same(rects));
        }
        let edits = if is_clear { 0 } else { (forbidden.0.len() / 4).min(2) };
        let similar = || self.clipped(forbidden).or_else(|| self.near_run(forbidden, edits));
        self.cut_short(forbidden).or_else(|| Some(Resemblance::Similar(self.rect_of(similar()?))))
    }

    /// With `SENSOR_FAULT` and `NullPointerException` as several words. A short name, such as `CarPlay`, stays one.
    fn with_identifiers_split(&self) -> Self {
        let mut letters: Vec<Letter> = Vec::new();
        for word in self.0.chunk_by(|_, next| !next.after_space) {
            let text: String = word.iter().map(|letter| letter.char).collect();
            let is_identifier = word.len() >= 12 || IDENTIFIER_PARTS.iter().any(|part| text.contains(part));
            for (index, letter) in word.iter().enumerate().filter(|(_, letter)| letter.char != '_') {
                let [before, after] =
                    [index.wrapping_sub(1), index + 1].map(|at| word.get(at).map_or(' ', |it| it.char));
                let is_hump = letter.char.is_uppercase() && (before.is_lowercase() || after.is_lowercase());
                let is_code = before.is_alphabetic() && letter.char.is_ascii_digit();
                let is_member = before == '.' && letter.char.is_alphabetic();
                let starts_word = before == '_' || is_identifier && (is_hump || is_code || is_member);
                letters.push(Letter { after_space: letter.after_space || starts_word, ..*letter });
            }
        }
        Self(letters)
    }

    /// Whether an ellipsis stands for the rest of `whole`.
    fn cut_short(&self, whole: &TextMatcher) -> Option<Resemblance> {
        let is_dot = |at: usize| self.0.get(at).is_some_and(|letter| letter.char == '.');
        let dots = (0..self.0.len()).find(|at| is_dot(*at) && is_dot(at + 1))?;
        let after = (dots..).find(|at| !is_dot(*at))?;
        let (length, tail) = (whole.0.len(), self.0.len() - after);
        let plain = |matcher: &TextMatcher, range: Range<usize>| folded(&matcher.text_of(range));
        let has_tail = tail < length && plain(self, after..self.0.len()) == plain(whole, length - tail..length);
        // The letter that the dots touch is often misread, and a doubled one is lost.
        let edits = |start: usize| {
            let ours = plain(self, start..dots);
            let lengths = (dots - start).saturating_sub(1)..=(dots - start + 1).min(length.saturating_sub(1));
            let heads = lengths.map(|length| plain(whole, 0..length));
            heads.filter_map(|head| head_edits(&ours, &head)).min().filter(|_| dots - start <= length)
        };
        let mut starts = self.boundaries().into_iter().filter(|start| *start < dots || dots == 0 && *start == 0);
        let (start, edits) = starts.find_map(|start| Some((start, edits(start)?)))?;
        let shown = dots - start + if has_tail { tail } else { 0 };
        let (is_in_word, is_most) = (!whole.is_boundary(dots - start), 2 * shown >= length);
        // "Loading..." tells of work in progress, and is not the start of "Loading failed".
        let is_progress = !is_in_word
            && tail == 0
            && self.text_of(0..dots).to_lowercase().ends_with("ing")
            && !self.0[1..dots].iter().any(|letter| letter.after_space);
        let rect = self.rect_of(start..after);
        match shown {
            _ if is_progress => None,
            4.. if is_most && is_in_word && edits == 0 => Some(Resemblance::Same(vec![rect])),
            3.. if is_most || start == 0 => Some(Resemblance::Similar(rect)),
            _ => None,
        }
    }

    /// The run that is most of `whole` and breaks off in a word, with no ellipsis read: early, as at the edge of a box,
    /// or before a single mark. A narrow ellipsis is read as one.
    fn clipped(&self, whole: &TextMatcher) -> Option<Range<usize>> {
        let has_mark = self.0.last().is_some_and(|last| ".,:_-".contains(last.char));
        let (end, longest) = if has_mark { (self.0.len() - 1, usize::MAX) } else { (self.0.len(), 3) };
        let stub = self.0[..end].iter().rev().take(longest).position(|letter| letter.after_space)? + 1;
        let is_head = |start: &usize| {
            let shown = end.saturating_sub(*start);
            stub <= shown
                && (8.max(2 * whole.0.len() / 3)..whole.0.len()).contains(&shown)
                && !whole.is_boundary(shown)
                && folded(&self.text_of(*start..end)) == folded(&whole.text_of(0..shown))
                && self.0[end - stub].char.is_uppercase() == whole.0[shown - stub].char.is_uppercase()
        };
        let start = self.boundaries().into_iter().find(is_head)?;
        Some(start..end)
    }

    fn near_run(&self, wanted: &TextMatcher, edits: usize) -> Option<Range<usize>> {
        let cuts = self.boundaries();
        cuts.iter().find_map(|&start| {
            let is_about_as_long =
                |end: &&usize| **end > start && (**end - start).abs_diff(wanted.0.len()) <= edits + 3;
            cuts.iter()
                .filter(is_about_as_long)
                .map(|&end| start..end)
                .find(|run| self.resembles(run.clone(), wanted, edits))
        })
    }

    fn resembles(&self, range: Range<usize>, wanted: &TextMatcher, edits: usize) -> bool {
        let (ours, theirs) = (self.text_of(range.clone()), wanted.text_of(0..wanted.0.len()));
        let digits =
            |text: &str| text.chars().filter(|c| c.is_ascii_digit() || "-.,:".contains(*c)).collect::<String>();
        if theirs.contains(|c: char| c.is_ascii_digit()) {
            let as_digits = ours.replace(['O', 'o'], "0").replace(['l', 'I', '|'], "1");
            let same_digits = [&ours, &as_digits]
                .iter()
                .any(|ours| digits(ours).trim_end_matches(['.', ',', ':']) == digits(&theirs));
            if !same_digits {
                return false;
            }
        }
        if range.len() == wanted.0.len()
            && range.clone().zip(&wanted.0).any(|(at, theirs)| {
                self.0[at].char != theirs.char
                    && self.0[at].char.eq_ignore_ascii_case(&theirs.char)
                    && self.keeps_case(at)
            })
            && edits == 0
        {
            return false;
        }
        let (ours, theirs) = (folded(&ours), folded(&theirs));
        // "Disconnected" and "Unlocked" are other words than "Connected" and "Locked", not misreadings.
        let is_prefixed = ours.len() >= theirs.len() + 2 && ours.ends_with(&theirs)
            || theirs.len() >= ours.len() + 2 && theirs.ends_with(&ours);
        !theirs.is_empty() && !is_prefixed && strsim::levenshtein(&ours, &theirs) <= edits
    }

    /// From 0 to 1, to rank the texts that a miss names.
    pub fn similarity(&self, other: &TextMatcher) -> f64 {
        let plain = |matcher: &TextMatcher| matcher.text_of(0..matcher.0.len()).to_lowercase();
        strsim::normalized_levenshtein(&plain(self), &plain(other))
    }
}

/// 0 if the two are equal, and 1 if they differ only in doubled letters or in a last letter that has thin strokes.
fn head_edits(read: &str, head: &str) -> Option<usize> {
    let loose = |text: &str| {
        let mut letters: Vec<char> = text.chars().collect();
        letters.dedup();
        letters.pop_if(|last| "ljtfr".contains(*last));
        letters
    };
    if read == head { Some(0) } else { (read.len() >= 6 && loose(read) == loose(head)).then_some(1) }
}

/// What is left of a text when everything that OCR confuses is made alike.
fn folded(text: &str) -> String {
    let alike = text.nfd().filter(|c| c.is_alphanumeric() || "|+%".contains(*c)).flat_map(char::to_lowercase).map(
        |c| match c {
            'i' | '1' | '|' => 'l',
            '0' => 'o',
            'π' => 't',
            other => other,
        },
    );
    alike.collect::<String>().replace("rn", "m")
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::text::tests::read;

    #[test]
    fn a_near_match_is_a_misreading_not_another_word() {
        let looks_like = |screen: &str, wanted: &str| read(screen).looks_like(&TextMatcher::of_text(wanted));
        assert!(looks_like("Systern", "System") && looks_like("Tur", "Tür") && looks_like("Save...", "Save"));
        assert!(
            !looks_like("Exit", "Edit")
                && !looks_like("Preset", "Reset")
                && !looks_like("Page 3", "Page 2")
                && !looks_like("2.5", "25")
        );

        let nearly = |screen: &str, wanted: &str| read(screen).nearly_contains(&TextMatcher::of_text(wanted), true);
        assert!(
            nearly("Rear sensor fau1t!", "Sensor fault")
                && nearly("Sensr fault", "Sensor fault")
                && nearly("1O km", "10 km")
        );
        assert!(!nearly("Disconnected", "Connected") && !nearly("Error 43", "Error 42") && !nearly("-22", "22"));
    }

    #[test]
    fn a_forbidden_text_is_seen_in_identifiers_and_cut_short_but_not_in_other_words() {
        let (same, similar, other) = (Some(true), Some(false), None);
        let cases = [
            ("< 40 km", "40 km", same),
            ("E_PUMP_FAULT", "Pump fault", same),
            ("java.io.IOException", "Exception", same),
            ("Coolant temper…", "Coolant temperature high", same),
            ("Coolant…", "Coolant temperature high", similar),
            ("…ture high", "Coolant temperature high", similar),
            ("Oil level to 1..", "Oil level too low", similar),
            ("Outlet pressure too 1", "Outlet pressure too low", similar),
            ("Coolant level hig", "Coolant level high", similar),
            ("Damper needs service s.", "Damper needs service soon", similar),
            ("Damper needs servi_", "Damper needs service soon", similar),
            ("Damper needs service.", "Damper needs service soon", other),
            ("Rear door A", "Rear door ajar", other),
            ("Rear door open", "Rear door opening", other),
            ("Brake waming", "Brake warning", similar),
            ("Loading…", "Loading failed", other),
            ("Coolant lev…", "Coolant temperature", other),
            ("CarPlay", "Play", other),
            ("Charging", "Changing", other),
            ("Fan 2 fault", "Fan 1 fault", other),
            ("Line B down", "Line A down", other),
            ("8 MV", "8 mV", other),
        ];
        for (screen, forbidden, expected) in cases {
            let found = read(screen).resemblance(&TextMatcher::of_text(forbidden), true);
            assert_eq!(found.map(|found| matches!(found, Resemblance::Same(_))), expected, "{screen}");
        }
        assert!(read("Charging").resemblance(&TextMatcher::of_text("Changing"), false).is_some());
    }
}
