//! Whether a name in a tester's words fits a label, word by word: `supply temp` is `Supply temperature`, and
//! `pump 2 speed` is `Speed` on the card `Feed pump 2`.

use std::sync::LazyLock;

use regex::Regex;
use vision::text::TextMatcher;

use crate::vocabulary::Vocabulary;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Fit {
    /// Each word of the name is written there, and the label has no other.
    Whole,
    /// The label says more than the name.
    Part,
}

pub(super) struct Description<'a> {
    /// As they were written.
    words: Vec<&'a str>,
    vocabulary: &'a Vocabulary,
}

/// A number with its point is one word, and so is the sign of `Volume +`.
fn words(text: &str) -> Vec<&str> {
    #[expect(clippy::expect_used, reason = "a constant pattern")]
    static WORD: LazyLock<Regex> =
        LazyLock::new(|| Regex::new(r"\d+([.,:]\d+)+|\w+|[+−±]|^-|-$").expect("the pattern is valid"));
    WORD.find_iter(text).map(|word| word.as_str()).collect()
}

/// Whether these words, which a label has beyond a name, make it the label of something else.
pub(super) fn change_meaning<'w>(vocabulary: &Vocabulary, mut more: impl Iterator<Item = &'w str>) -> bool {
    more.any(|word| !word.contains(char::is_alphabetic) || vocabulary.is("qualifier", word.trim_end_matches('.')))
}

impl<'a> Description<'a> {
    pub fn new(name: &'a str, vocabulary: &'a Vocabulary) -> Self {
        Self { words: words(name), vocabulary }
    }

    /// `titles` are those of the groups and the row that the label stands in.
    pub fn fit(&self, label: &str, titles: &[&str]) -> Option<Fit> {
        let own = words(label);
        let (found, rest): (Vec<&str>, Vec<&str>) = self.words.iter().partition(|word| self.has(&own, word));
        let more: Vec<&str> = own.iter().copied().filter(|word| !self.has(&found, word)).collect();
        // `Left to right` is not `Right to left`, though the speed of the fan is the fan speed.
        let is_in_order = found.iter().map(|word| own.iter().position(|own| self.is_same_word(own, word))).is_sorted()
            || rest.iter().any(|word| self.is_filler(word));
        if found.is_empty() || !is_in_order || !self.is_explained(&rest, titles) {
            return None;
        } else if more.is_empty() {
            return Some(Fit::Whole);
        }
        // `Speed limit` is no speed, and `Pump 1` is not `pump 2` on a card of that name.
        let has_same_head = own.last().zip(found.last()).is_some_and(|(a, b)| self.is_same_word(a, b));
        (found.len() > 1
            && has_same_head
            && more.len() <= 2
            && !more.iter().any(|word| word.contains(char::is_numeric))
            && !change_meaning(self.vocabulary, more.into_iter()))
        .then_some(Fit::Part)
    }

    /// Whether it names a widget that has no label after the group that it stands in.
    pub fn is_title_of(&self, titles: &[&str]) -> bool {
        titles.iter().any(|title| self.words.iter().any(|word| self.has(&words(title), word)))
            && self.is_explained(&self.words, titles)
    }

    fn is_filler(&self, word: &str) -> bool {
        self.vocabulary.meaning("filler", word).is_some()
    }

    /// Only a known short form counts: `Blue` may be a `Bluetooth` that is cut off, and `Seat` is no `Seatbelt`.
    fn is_same_word(&self, a: &str, b: &str) -> bool {
        let (a, b) = (a.to_lowercase(), b.to_lowercase());
        let is_plural = |one: &str, many: &str| one.len() > 2 && many.strip_prefix(one) == Some("s");
        let written_out = |word: &str| self.vocabulary.meaning("abbreviation", word);
        let is_short = || written_out(&a).is_some_and(|word| written_out(&b) == Some(word));
        a == b || a.chars().next() == b.chars().next() && (is_plural(&a, &b) || is_plural(&b, &a) || is_short())
    }

    fn has(&self, words: &[&str], word: &str) -> bool {
        words.iter().any(|own| self.is_same_word(own, word))
    }

    /// Whether one title has all of these words that matter.
    fn is_explained(&self, rest: &[&str], titles: &[&str]) -> bool {
        let lacks_nothing = |title: &str| rest.iter().all(|word| self.has(&words(title), word) || self.is_filler(word));
        lacks_nothing("") || titles.iter().any(|title| lacks_nothing(title))
    }

    /// Whether a label is the beginning or the end of the name, and the rest is no number.
    pub fn has_part(&self, label: &str) -> bool {
        let own = words(label);
        let Some(spare) = self.words.len().checked_sub(own.len()).filter(|spare| *spare > 0 && label.len() > 1) else {
            return false;
        };
        let ((start, tail), (head, end)) = (self.words.split_at(own.len()), self.words.split_at(spare));
        [(start, tail), (end, head)].iter().any(|(part, rest)| {
            !own.is_empty()
                && part.iter().zip(&own).all(|(a, b)| self.is_same_word(a, b))
                && rest.iter().all(|word| word.chars().all(char::is_alphabetic))
        })
    }

    /// A label that is a whole sentence is known by its first words.
    pub fn begins(&self, label: &str) -> bool {
        let own = words(label);
        self.words.len() >= 3
            && own.len() >= 6
            && self.words.len() < own.len()
            && self.words.iter().zip(&own).all(|(a, b)| a.eq_ignore_ascii_case(b))
    }

    /// Whether a message has these words one after the other, but for small ones, and nothing that takes them back.
    pub fn is_stated_in(&self, message: &str) -> bool {
        let is_telling = |word: &&str| !self.vocabulary.is("small_word", word);
        let (own, wanted) = (words(message), Vec::from_iter(self.words.iter().copied().filter(is_telling)));
        let is_at = |start: usize| {
            let mut rest = own[start..].iter().copied().filter(is_telling);
            // `Sensor of fan 2 has failed` is not about the fan, and `Test passed 3 of 5` is no pass.
            let before = own[..start].iter().rfind(|word| !self.vocabulary.is("article", word));
            is_telling(&own[start])
                && wanted.iter().all(|word| rest.next().is_some_and(|own| self.is_same_word(own, word)))
                && before.is_none_or(|word| !self.vocabulary.is("attaching", word))
                && rest.next().is_none_or(|word| !word.starts_with(char::is_numeric))
        };
        let reservations = |words: &[&str]| {
            Vec::from_iter(
                words.iter().filter(|word| self.vocabulary.is("reservation", word)).map(|word| word.to_lowercase()),
            )
        };
        !wanted.is_empty() && (0..own.len()).any(is_at) && reservations(&own) == reservations(&wanted)
    }

    /// Whether a message has more than half of these words, or words that look like them.
    pub fn is_mostly_in(&self, message: &str) -> bool {
        let own: Vec<TextMatcher> = words(message).into_iter().map(TextMatcher::of_text).collect();
        let wanted = self.words.iter().filter(|word| !self.vocabulary.is("small_word", word));
        let (found, lacking): (Vec<_>, Vec<_>) = wanted
            .map(|word| TextMatcher::of_text(word))
            .partition(|word| own.iter().any(|own| own.equals(word) || own.looks_like(word)));
        found.len() > lacking.len()
    }

    /// A label that is a whole request, such as `Enter a zoom value between 0 and 1000`, is known by some of its words.
    pub fn is_subject_of(&self, label: &str) -> bool {
        let own = words(label);
        own.len() >= 5 && self.is_run_of(&own)
    }

    pub fn is_mentioned_in(&self, text: &str) -> bool {
        self.is_run_of(&words(text))
    }

    fn is_run_of(&self, words: &[&str]) -> bool {
        let is_it = |run: &[&str]| run.iter().zip(&self.words).all(|(a, b)| self.is_same_word(a, b));
        !self.words.is_empty() && words.windows(self.words.len()).any(is_it)
    }

    /// `The special offers check box` is labelled `Send information about special offers`.
    pub fn is_topic_of(&self, label: &str) -> bool {
        let own = words(label);
        let more = own.iter().copied().filter(|word| !self.has(&self.words, word));
        own.len() >= 4
            && self.is_run_of(&own)
            && (self.words.len() > 1 && own.len() > 8 || !change_meaning(self.vocabulary, more))
    }

    /// In `Sport drive mode` and `Lettuce recipe`, the last words only say what the label is an option of.
    pub fn is_option(&self, label: &str) -> bool {
        let own = words(label);
        let Some(rest) = self.words.strip_prefix(&own[..]).filter(|_| !own.is_empty()).map(|rest| rest.join(" "))
        else {
            return false;
        };
        let is_mode =
            self.vocabulary.meaning("quantity", &format!("{rest} mode")).is_some_and(|own| own.ends_with("mode"));
        rest.starts_with(char::is_lowercase) && (is_mode || self.vocabulary.meaning("choice", &rest).is_some())
    }

    /// In `pump P-101` and `contact Maria Lopez`, the first word only says what the name is a name of.
    pub fn is_apposed(&self, label: &str) -> bool {
        let (Some((noun, name)), own) = (self.words.split_first(), words(label)) else { return false };
        let is_id = |word: &str| word.len() >= 3 && word.chars().all(|c| c.is_ascii_digit());
        let is_name = name.first().is_some_and(|first| first.starts_with(char::is_uppercase) || is_id(first));
        let is_tag = name.iter().any(|word| word.contains(char::is_numeric))
            && name.iter().all(|word| word.chars().filter(|c| c.is_alphabetic()).count() <= 3);
        is_name
            && (noun.starts_with(char::is_lowercase)
                || is_tag
                || self.vocabulary.meaning("quantity", noun).is_some_and(|known| known.ends_with("mode")))
            && name == own
    }

    /// The verb of a name such as `save schedule`, and what it is done to.
    pub fn command(&self) -> Option<(&'a str, &[&'a str])> {
        let verb = |length: usize| self.vocabulary.meaning("command", &self.words.get(..length)?.join(" "));
        [2, 1].into_iter().find_map(|length| Some((verb(length)?, &self.words[length..])))
    }

    /// Of a button that has only the verb. A common noun need not be written anywhere, but a name or a number must.
    pub fn fit_as_command(&self, titles: &[&str]) -> Option<Fit> {
        let (_, object) = self.command()?;
        let is_common = object.iter().all(|word| word.chars().all(char::is_lowercase));
        // "The Sorter belt" is in the row of Sorter.
        let (nouns, name): (Vec<&str>, Vec<&str>) =
            object.iter().partition(|word| word.chars().all(char::is_lowercase));
        let is_named = nouns.len() == 1 && self.is_explained(&name, titles);
        self.is_explained(object, titles).then_some(Fit::Whole).or((is_common || is_named).then_some(Fit::Part))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_name_may_be_short_for_its_label_or_add_its_group_and_never_stands_for_a_neighbour() {
        let vocabulary = Vocabulary::default();
        let cases = [
            ("Supply temp", "Supply temperature", "", Some(Fit::Whole)),
            ("maximum pressure", "Max. pressure", "", Some(Fit::Whole)),
            ("pump 2 speed", "Speed", "Feed pump 2", Some(Fit::Whole)),
            ("current flow", "Flow", "", Some(Fit::Whole)),
            ("water level", "Feed water level", "", Some(Fit::Part)),
            ("pump 2 speed", "Speed", "Feed pump 1", None),
            ("pump 2", "Pump 1", "Pump 2", None),
            ("pump 1", "Pump 12", "", None),
            ("speed", "Speed limit", "", None),
            ("speed limit", "Speed", "", None),
            ("Supply temp", "Return temperature", "", None),
            ("out", "Outlet", "", None),
            ("Seat", "Seatbelt", "", None),
            ("Bluetooth", "Blue", "", None),
            ("Left to right", "Right to left", "", None),
            ("speed of the fan", "Fan speed", "", Some(Fit::Whole)),
            ("Surround 1.5", "Surround 5.1", "", None),
            ("Volume +", "Volume -", "", None),
            ("Volume", "Volume -", "", None),
            ("pump P 101", "Pump P-101", "", Some(Fit::Whole)),
            ("auto lock", "No auto lock", "", None),
            ("cabin temperature", "Target cabin temperature", "", None),
            ("tank level", "Min. tank level", "", None),
        ];
        for (name, label, title, fit) in cases {
            assert_eq!(Description::new(name, &vocabulary).fit(label, &[title]), fit, "{name} for {label}");
        }
    }
}
