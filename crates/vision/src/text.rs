//! When a reading counts as a text: the rules of `text`, `contains`, `number` and near matches.

use std::ops::Range;

use unicode_normalization::UnicodeNormalization;
use unicode_normalization::char::is_combining_mark;

use super::layout::Element;
use crate::geometry::Rect;

/// Replaces presentation forms, so that `℃` is `°C` and `−` is `-`.
pub fn normalise(text: &str) -> String {
    let invisible = |c: &char| matches!(c, '\u{ad}' | '\u{200b}'..='\u{200f}' | '\u{fe00}'..='\u{fe0f}' | '\u{feff}');
    let degrees = text.chars().filter(|c| !invisible(c)).map(|c| if matches!(c, 'º' | '˚') { '°' } else { c });
    let plain = degrees.nfkc().map(|c| match c {
        '\u{2010}'..='\u{2015}' | '\u{2212}' => '-',
        '‘' | '’' => '\'',
        '“' | '”' | '„' => '"',
        other => other,
    });
    plain.collect::<String>().replace("°°", "°")
}

pub fn is_unit(text: &str) -> bool {
    let units = "c f k km m mi miles ft mph kph rpm v mv a ma w kw kwh wh ah bar psi kpa nm l ml kg g s ms min h hz khz mhz db kb mb gb";
    let is_symbol = text.starts_with(['°', '%']) || text.contains('/') && text.contains(char::is_alphabetic);
    !text.contains(' ') && (is_symbol || units.split(' ').any(|known| known.eq_ignore_ascii_case(text)))
}

#[derive(Clone, Copy)]
struct Letter {
    char: char,
    after_space: bool,
    /// The part of the element's word that this letter takes, by an even split.
    rect: Rect,
}

/// A text without its spaces, which remembers where they were.
pub struct TextMatcher(Vec<Letter>);

impl TextMatcher {
    pub fn of_text(text: &str) -> Self {
        Self::of_words(normalise(text).split_whitespace().map(|word| (word, Rect::default())))
    }

    pub fn of(element: &Element) -> Self {
        Self::of_words(element.words.iter().map(|word| (word.text.as_str(), word.rect)))
    }

    fn of_words<'a>(words: impl Iterator<Item = (&'a str, Rect)>) -> Self {
        let mut letters = Vec::new();
        for (word, rect) in words {
            // Upper case writes ß as SS.
            let word = word.replace(['ß', 'ẞ'], "ss");
            let count = word.chars().count() as i32;
            letters.extend(word.chars().zip(0..).map(|(char, index)| Letter {
                char,
                after_space: index == 0,
                rect: Rect::from_edges(
                    rect.x + rect.w * index / count,
                    rect.y,
                    rect.x + rect.w * (index + 1) / count,
                    rect.bottom(),
                ),
            }));
        }
        Self(letters)
    }

    pub fn equals(&self, wanted: &TextMatcher) -> bool {
        self.0.len() == wanted.0.len() && self.spells_at(0, wanted)
    }

    /// The boxes of the runs of whole words that equal `wanted`.
    pub fn find(&self, wanted: &TextMatcher) -> Vec<Rect> {
        let length = wanted.0.len();
        let starts = (0..(self.0.len() + 1).saturating_sub(length)).filter(|_| length > 0);
        starts
            .filter(|&start| {
                self.spells_at(start, wanted) && self.is_boundary(start) && self.is_boundary(start + length)
            })
            .map(|start| self.rect_of(start..start + length))
            .collect()
    }

    /// Each whole number, with its box. With a `unit`, only those that it follows.
    pub fn numbers(&self, unit: Option<&TextMatcher>) -> Vec<(f64, Rect)> {
        let cuts: Vec<usize> = (0..=self.0.len()).filter(|&at| self.is_boundary(at)).collect();
        let has_unit = |end: usize| {
            unit.is_none_or(|unit| {
                end + unit.0.len() <= self.0.len() && self.spells_at(end, unit) && self.is_boundary(end + unit.0.len())
            })
        };
        cuts.windows(2)
            .filter(|cut| has_unit(cut[1]))
            .filter_map(|cut| Some((parse_number(&self.text_of(cut[0]..cut[1]))?, self.rect_of(cut[0]..cut[1]))))
            .collect()
    }

    /// Whether the two differ only in ways that a misreading explains: look-alike letters, accents
    /// and punctuation. Numbers must be the same.
    pub fn looks_like(&self, wanted: &TextMatcher) -> bool {
        // Without its punctuation, the key "+/-" would be the key "+".
        wanted.0.iter().filter(|letter| letter.char.is_alphanumeric()).count() >= 3
            && self.resembles(0..self.0.len(), wanted, 0)
    }

    /// Whether some run of whole words is within a slip or two of `wanted`. An unsure reading may slip more.
    pub fn nearly_contains(&self, wanted: &TextMatcher, is_sure: bool) -> bool {
        let slips = wanted.0.len() / if is_sure { 6 } else { 3 };
        let cuts: Vec<usize> = (0..=self.0.len()).filter(|&at| self.is_boundary(at)).collect();
        cuts.iter().any(|&start| {
            let is_about_as_long =
                |end: &&usize| **end > start && (**end - start).abs_diff(wanted.0.len()) <= slips + 3;
            cuts.iter().filter(is_about_as_long).any(|&end| self.resembles(start..end, wanted, slips.min(2)))
        })
    }

    fn resembles(&self, range: Range<usize>, wanted: &TextMatcher, slips: usize) -> bool {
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
        let (ours, theirs) = (skeleton(&ours), skeleton(&theirs));
        // "Disconnected" and "Unlocked" are other words than "Connected" and "Locked", not slips.
        let is_prefixed = ours.len() >= theirs.len() + 2 && ours.ends_with(&theirs)
            || theirs.len() >= ours.len() + 2 && theirs.ends_with(&ours);
        !theirs.is_empty() && !is_prefixed && strsim::levenshtein(&ours, &theirs) <= slips
    }

    /// From 0 to 1, to rank the texts that a miss names.
    pub fn similarity(&self, other: &TextMatcher) -> f64 {
        let plain = |spelling: &TextMatcher| spelling.text_of(0..spelling.0.len()).to_lowercase();
        strsim::normalized_levenshtein(&plain(self), &plain(other))
    }

    fn text_of(&self, range: Range<usize>) -> String {
        self.0[range].iter().map(|letter| letter.char).collect()
    }

    fn rect_of(&self, range: Range<usize>) -> Rect {
        self.0[range].iter().map(|letter| letter.rect).reduce(Rect::union).unwrap_or_default()
    }

    fn spells_at(&self, start: usize, wanted: &TextMatcher) -> bool {
        let (read, wanted) = (&self.0[start..start + wanted.0.len()], &wanted.0);
        let is_wordy = wanted.len() >= 2 && !wanted.iter().any(|letter| letter.char.is_ascii_digit());
        let has_letter = read.iter().any(|letter| letter.char.is_alphabetic());
        read.iter().zip(wanted).enumerate().all(|(index, (ours, theirs))| {
            let between_digits = index > 0 && ours.char.is_ascii_digit() && read[index - 1].char.is_ascii_digit();
            let same = match (ours.char, theirs.char) {
                // Many fonts draw these pairs alike, so no reading can tell them apart.
                ('I', 'l') | ('l', 'I') => true,
                ('0', 'O') => is_wordy && has_letter,
                (a, b) => a.to_uppercase().eq(b.to_uppercase()),
            };
            let is_sign = theirs.char == '-' && index == 0 && wanted.len() > 1;
            let is_spaced_alike =
                !between_digits || ours.after_space == theirs.after_space || self.starts_thousands(start + index);
            same && is_spaced_alike && !(is_sign && self.is_dash(start))
        })
    }

    /// Whether a word or number can begin or end before the letter at `at`.
    fn is_boundary(&self, at: usize) -> bool {
        let (Some(before), Some(after)) = (at.checked_sub(1).map(|at| self.0[at]), self.0.get(at).copied()) else {
            return true;
        };
        if self.is_joint(at) || self.is_joint(at - 1) {
            return false;
        }
        if after.char.is_ascii_digit() {
            let is_sign = before.char == '-' && !self.is_dash(at - 1);
            let starts_number = before.after_space || at > 1 && !self.0[at - 2].char.is_alphanumeric();
            let is_leading_point = matches!(before.char, '.' | ',') && starts_number && !after.after_space;
            if is_sign || is_leading_point || self.starts_thousands(at) {
                return false;
            }
        }
        let is_in_word = |c: char| (c.is_alphabetic() || is_combining_mark(c)) && !is_unspaced_script(c);
        let runs_on = match (before.char, after.char) {
            (a, b) if is_in_word(a) => is_in_word(b) || b.is_ascii_digit(),
            ('°', b) => is_in_word(b),
            ('-', '.' | ',') => true,
            (a, b) => a.is_ascii_digit() && b.is_ascii_digit(),
        };
        after.after_space || !runs_on
    }

    /// Whether the `-` at `at` stands midway between two words, and so is no sign.
    fn is_dash(&self, at: usize) -> bool {
        let (Some(before), mark, Some(after)) =
            (at.checked_sub(1).map(|at| self.0[at]), self.0[at], self.0.get(at + 1))
        else {
            return false;
        };
        mark.after_space && after.after_space && 3 * mark.rect.gap_x(after.rect) >= 2 * before.rect.gap_x(mark.rect)
    }

    /// Whether three digits begin at `at`, a narrow space after others, as in `12 345`.
    fn starts_thousands(&self, at: usize) -> bool {
        let is_digit = |letter: &&Letter| letter.char.is_ascii_digit();
        let group = self.0[at + 1..].iter().take_while(|letter| is_digit(letter) && !letter.after_space).count() + 1;
        let (before, after) = (self.0[at - 1], self.0[at]);
        is_digit(&&before) && group == 3 && 4 * before.rect.gap_x(after.rect) < 3 * after.rect.h
    }

    /// Whether the mark at `at` ties its neighbours into one word or number: `Wi-Fi`, `km/h`, `22.5`.
    fn is_joint(&self, at: usize) -> bool {
        let (Some(before), mark, Some(after)) =
            (at.checked_sub(1).map(|at| self.0[at]), self.0[at], self.0.get(at + 1))
        else {
            return false;
        };
        let is_tight = !mark.after_space && !after.after_space;
        if before.char.is_ascii_digit() && after.char.is_ascii_digit() {
            match mark.char {
                '.' => true,
                ':' => mark.after_space || !after.after_space,
                ',' => !after.after_space,
                other => is_tight && "/-'".contains(other),
            }
        } else {
            is_tight && before.char.is_alphanumeric() && after.char.is_alphanumeric() && "-/'_.".contains(mark.char)
        }
    }
}

/// Chinese, Japanese and Thai are written without spaces, so any letter can begin a word.
fn is_unspaced_script(c: char) -> bool {
    matches!(c, '\u{0e00}'..='\u{0e7f}' | '\u{3040}'..='\u{30ff}' | '\u{3400}'..='\u{9fff}')
}

/// What is left of a text when everything that OCR confuses is made alike.
fn skeleton(text: &str) -> String {
    let alike = text.nfd().filter(|c| c.is_alphanumeric() || "|+%".contains(*c)).flat_map(char::to_lowercase).map(
        |c| match c {
            'i' | '1' | '|' => 'l',
            '0' => 'o',
            other => other,
        },
    );
    alike.collect::<String>().replace("rn", "m")
}

/// A last separator is the decimal one, unless it is a comma before exactly three digits or repeats.
fn parse_number(text: &str) -> Option<f64> {
    if !text.chars().all(|c| c.is_ascii_digit() || "-.,'".contains(c)) {
        return None;
    }
    let Some(last) = text.rfind(['.', ',', '\'']) else { return text.parse().ok() };
    let (whole, mark, rest) = (&text[..last], &text[last..=last], &text[last + 1..]);
    let mut groups = whole.trim_start_matches('-').split(['.', ',', '\'']);
    let first = groups.next()?;
    if groups.any(|group| group.len() != 3) {
        return None;
    }
    let is_grouping = mark == "'"
        || whole.contains(mark)
        || mark == "," && rest.len() == 3 && !whole.contains('.') && !first.starts_with('0');
    if is_grouping && rest.len() != 3 {
        return None;
    }
    format!("{}{}{rest}", whole.replace(['.', ',', '\''], ""), if is_grouping { "" } else { "." }).parse().ok()
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::layout::element;

    fn read(text: &str) -> TextMatcher {
        TextMatcher::of(&element(&normalise(text)))
    }

    fn contains(screen: &str, wanted: &str) -> bool {
        !read(screen).find(&TextMatcher::of_text(wanted)).is_empty()
    }

    #[test]
    fn text_is_the_whole_element_but_for_case_spacing_and_form() {
        let same = [
            ("22 °℃", "22°C"),
            ("−5", "-5"),
            ("STRASSE", "Straße"),
            ("Ｗｉ-Ｆｉ", "wi-fi"),
            ("OD0", "ODO"),
            ("Al", "AI"),
        ];
        for (screen, wanted) in same {
            assert!(read(screen).equals(&TextMatcher::of_text(wanted)), "{screen} should be {wanted}");
        }
        let other = [
            ("Not connected", "Connected"),
            ("22 5", "225"),
            ("fail", "fall"),
            ("-22", "22"),
            ("1O", "10"),
            ("00", "OO"),
            ("Tür", "Tur"),
        ];
        for (screen, wanted) in other {
            assert!(!read(screen).equals(&TextMatcher::of_text(wanted)), "{screen} should not be {wanted}");
        }
    }

    #[test]
    fn contains_takes_whole_words() {
        assert!(
            contains("Not connected", "connected")
                && contains("Status: ready.", "Ready")
                && contains("打开蓝牙设置", "蓝牙")
        );
        for (screen, wanted) in
            [("Disconnected", "connected"), ("Wi-Fi", "Fi"), ("50 km/h", "50 km"), ("22°C", "22°"), ("Edit", "it")]
        {
            assert!(!contains(screen, wanted), "{screen} should not contain {wanted}");
        }
    }

    #[test]
    fn numbers_are_exact() {
        for screen in ["22°C", "22 %", "22km", "Zone 1: 22", "(22)", "21, 22", "Track - 22", "Set to 22."] {
            assert!(contains(screen, "22"), "{screen} should contain 22");
        }
        let others = [
            "122",
            "22.5",
            "22,5",
            "-22",
            "- 22",
            "11:22",
            "11 : 22",
            "22:11",
            "0.22",
            ".22",
            "22 .5",
            "22. 5",
            "A22",
            "12/22",
            "2026-12-22",
            "out -22",
        ];
        for screen in others {
            assert!(!contains(screen, "22"), "{screen} should not contain 22");
        }
    }

    #[test]
    fn a_group_of_thousands_is_no_number_and_a_dash_no_sign() {
        assert!(
            contains("12 345 km", "12345 km") && contains("12 345 km", "12 345") && !contains("12 345 km", "345 km")
        );
        assert!(contains("Power - 15 kW", "15 kW") && !contains("Power - 15 kW", "-15 kW"));
        assert!(!read("+").looks_like(&TextMatcher::of_text("+/-")));
    }

    #[test]
    fn numbers_are_read_with_sign_separators_and_unit() {
        let values = |screen: &str, unit: Option<&str>| -> Vec<f64> {
            read(screen).numbers(unit.map(TextMatcher::of_text).as_ref()).iter().map(|number| number.0).collect()
        };
        assert_eq!(values("-22,5 °C at 11:22, 1,234 km 1.234,5 0,125 -.5", None), [-22.5, 1234.0, 1234.5, 0.125, -0.5]);
        assert_eq!(values("80 km/h 412 km", Some("km")), [412.0]);
        assert_eq!(values("1.2.3 25.12.2026", None), [0.0; 0]);
    }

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

    proptest! {
        #![proptest_config(crate::testing::seeded(300))]

        #[test]
        fn any_text_is_itself_and_no_number_is_another(text in "\\PC{1,20}", a in -3000i32..3000, b in -3000i32..3000) {
            let spelling = TextMatcher::of_text(&text);
            prop_assert!(spelling.equals(&spelling));
            spelling.numbers(None);
            spelling.nearly_contains(&spelling, false);
            let tenths = |value: i32| (f64::from(value) / 10.0).to_string();
            prop_assert_eq!(contains(&format!("at {} °C", tenths(a)), &tenths(b)), a == b);
        }
    }
}
