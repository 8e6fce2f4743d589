//! When a reading counts as a text: the rules of `text` and `contains`.

mod near;
mod unit;
mod value;

use std::ops::Range;

pub use near::Resemblance;
use unicode_normalization::UnicodeNormalization;
use unicode_normalization::char::is_combining_mark;
pub use unit::{is_unit, name_and_unit};
pub use value::is_trend_arrow;

use super::layout::Element;
use crate::geometry::Rect;

/// Replaces presentation forms, so that `℃` is `°C` and `−` is `-`. A power is kept: `10³` is `10^3`.
pub fn normalise(text: &str) -> String {
    let invisible = |c: &char| matches!(c, '\u{ad}' | '\u{200b}'..='\u{200f}' | '\u{fe00}'..='\u{fe0f}' | '\u{feff}');
    let degrees = text.chars().filter(|c| !invisible(c)).map(|c| if matches!(c, 'º' | '˚') { '°' } else { c });
    let mut last = ' ';
    let powers = degrees.flat_map(|c| {
        let starts_power = std::mem::replace(&mut last, c).is_ascii_digit() && "⁰¹²³⁴⁵⁶⁷⁸⁹⁻".contains(c);
        starts_power.then_some('^').into_iter().chain([c])
    });
    let plain = powers.nfkc().map(|c| match c {
        '\u{2010}'..='\u{2015}' | '\u{2212}' => '-',
        '∼' => '~',
        '‘' | '’' => '\'',
        '“' | '”' | '„' => '"',
        other => other,
    });
    plain.collect::<String>().replace("°°", "°")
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
        Self::of_words(element.words.iter().flat_map(|word| word.text.split(' ').map(|text| (text, word.rect))))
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
        self.0.len() == wanted.0.len() && self.equals_at(0, wanted)
    }

    /// The boxes of the runs of whole words that equal `wanted`, and are no part of a longer value.
    pub fn find(&self, wanted: &TextMatcher) -> Vec<Rect> {
        self.runs(wanted).filter(|run| self.is_whole_value(run)).map(|run| self.rect_of(run)).collect()
    }

    fn runs(&self, wanted: &TextMatcher) -> impl Iterator<Item = Range<usize>> {
        let length = wanted.0.len();
        let starts = (0..(self.0.len() + 1).saturating_sub(length)).filter(move |_| length > 0);
        starts
            .map(move |start| start..start + length)
            .filter(|run| self.equals_at(run.start, wanted) && self.is_boundary(run.start) && self.is_boundary(run.end))
    }

    fn boundaries(&self) -> Vec<usize> {
        (0..=self.0.len()).filter(|&at| self.is_boundary(at)).collect()
    }

    fn text_of(&self, range: Range<usize>) -> String {
        self.0[range].iter().map(|letter| letter.char).collect()
    }

    fn rect_of(&self, range: Range<usize>) -> Rect {
        self.0[range].iter().map(|letter| letter.rect).reduce(Rect::union).unwrap_or_default()
    }

    fn equals_at(&self, start: usize, wanted: &TextMatcher) -> bool {
        let (read, wanted) = (&self.0[start..start + wanted.0.len()], &wanted.0);
        let is_wordy = wanted.len() >= 2 && !wanted.iter().any(|letter| letter.char.is_ascii_digit());
        let has_letter = read.iter().any(|letter| letter.char.is_alphabetic());
        read.iter().zip(wanted).enumerate().all(|(index, (ours, theirs))| {
            let between_digits = index > 0 && ours.char.is_ascii_digit() && read[index - 1].char.is_ascii_digit();
            let same = match (ours.char, theirs.char) {
                // Many fonts draw these pairs alike, so no reading can tell them apart.
                ('I', 'l') | ('l', 'I') => true,
                ('0', 'O') => is_wordy && has_letter,
                (a, b) => a == b || a.to_uppercase().eq(b.to_uppercase()) && !self.keeps_case(start + index),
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
        if mark.char == '^' || before.char == '^' {
            true
        } else if before.char.is_ascii_digit() && after.char.is_ascii_digit() {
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

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::testing::element;

    pub fn read(text: &str) -> TextMatcher {
        TextMatcher::of(&element(&normalise(text)))
    }

    pub fn contains(screen: &str, wanted: &str) -> bool {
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

    proptest! {
        #![proptest_config(crate::testing::seeded(300))]

        #[test]
        fn any_text_is_itself_and_no_number_is_another(text in "\\PC{1,20}", a in -3000i32..3000, b in -3000i32..3000) {
            let matcher = TextMatcher::of_text(&text);
            prop_assert!(matcher.equals(&matcher));
            matcher.numbers(None);
            matcher.nearly_contains(&matcher, false);
            prop_assert!(matcher.0.is_empty() || matches!(matcher.resemblance(&matcher, false), Some(Resemblance::Same(_))));
            let tenths = |value: i32| (f64::from(value) / 10.0).to_string();
            prop_assert_eq!(contains(&format!("at {} °C", tenths(a)), &tenths(b)), a == b);
        }
    }
}
