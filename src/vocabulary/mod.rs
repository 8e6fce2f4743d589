//! The words and sentence patterns of each language. They are data, so that a site can add its own.

mod matcher;
mod pattern;
mod starts;
mod tokens;

use std::sync::{Arc, LazyLock};

use foldhash::fast::FixedState;
pub use matcher::{Fit, Matcher};
use pattern::{Node, PatternError};
use serde::Deserialize;
use starts::Starts;
pub use tokens::{Phrase, Token, TokenError, split};

use crate::util::suggest::{self, UnknownName};

const BUILT_IN: [&str; 2] = [include_str!("en.toml"), include_str!("de.toml")];
const WORDS: &str = "words";
/// Begins a key that is the same phrase in other words.
const REWORDING_MARK: char = '=';
/// The tables whose keys the code gives no meaning.
const OPEN_TABLES: [&str; 10] =
    [WORDS, "quantity", "abbreviation", "command", "unit", "number", "ordinal", "times", "level", "opposite"];

type Map<T> = std::collections::HashMap<String, T, FixedState>;

#[derive(Debug, thiserror::Error)]
pub enum VocabularyError {
    #[error("{}", .0.message())]
    Toml(#[from] toml::de::Error),
    #[error(transparent)]
    Unknown(#[from] UnknownName),
    #[error("[{table}] {key}: expected a pattern in quotes, or a list of them")]
    NotAPattern { table: String, key: String },
    #[error("[{table}] {key}: {cause}")]
    Pattern { table: String, key: String, cause: PatternError },
    #[error("it has format {0}, and this benchpilot reads format 1; upgrade benchpilot")]
    NewerFormat(u32),
}

#[derive(Deserialize)]
struct VocabularyFile {
    format: Option<u32>,
    language: String,
    #[serde(default)]
    capitalises_nouns: bool,
    #[serde(flatten)]
    tables: toml::Table,
}

#[derive(Clone, Debug, Default)]
pub struct Language {
    name: String,
    /// Then a capital does not mark a label, and nouns are joined into one word, as in German.
    pub capitalises_nouns: bool,
    tables: Map<Vec<(String, Node)>>,
    word_lists: Map<Vec<Node>>,
    table_starts: Map<Starts>,
    list_starts: Map<Starts>,
}

impl Language {
    fn entries(&self, table: &str) -> &[(String, Node)] {
        self.tables.get(table).map_or(&[], Vec::as_slice)
    }

    fn word_list(&self, name: &str) -> &[Node] {
        self.word_lists.get(name).map_or(&[], Vec::as_slice)
    }

    fn index_starts(&mut self) {
        let of_table = |entries: &Vec<(String, Node)>| Starts::of(self, entries.iter().map(|(_, pattern)| pattern));
        let tables = self.tables.iter().map(|(name, entries)| (name.clone(), of_table(entries))).collect();
        self.list_starts = self.word_lists.iter().map(|(name, list)| (name.clone(), Starts::of(self, list))).collect();
        self.table_starts = tables;
    }

    /// A later pattern for a key comes before the earlier ones, and a new key before all others.
    fn add(&mut self, table: &str, entries: Vec<(String, Node)>) {
        if table == WORDS {
            return entries.into_iter().for_each(|(key, node)| self.word_lists.entry(key).or_default().push(node));
        }
        let (known, mut front) = (self.tables.entry(table.into()).or_default(), 0);
        let is_new_table = known.is_empty();
        for entry in entries {
            let place = known.iter().position(|(key, _)| *key == entry.0).filter(|_| !is_new_table);
            known.insert(place.unwrap_or(front), entry);
            front += usize::from(place.is_none());
        }
    }
}

#[derive(Clone, Debug)]
pub struct Vocabulary {
    /// English first.
    languages: Arc<Vec<Language>>,
    pub has_site_words: bool,
}

impl Default for Vocabulary {
    fn default() -> Self {
        #[expect(clippy::expect_used, reason = "the files are part of the program, and a test reads them")]
        static SHIPPED: LazyLock<Vocabulary> = LazyLock::new(|| {
            let mut vocabulary = Vocabulary { languages: Arc::default(), has_site_words: false };
            BUILT_IN.iter().try_for_each(|text| vocabulary.add(text)).expect("the built-in vocabulary is valid");
            Vocabulary { has_site_words: false, ..vocabulary }
        });
        SHIPPED.clone()
    }
}

impl Vocabulary {
    /// Adds a file's words to its language, which may be a new one.
    pub fn add(&mut self, text: &str) -> Result<(), VocabularyError> {
        let file: VocabularyFile = toml::from_str(text)?;
        if let Some(format @ 2..) = file.format {
            return Err(VocabularyError::NewerFormat(format));
        }
        let index = self.languages.iter().position(|known| known.name.eq_ignore_ascii_case(&file.language));
        let new = || Language {
            name: file.language.clone(),
            capitalises_nouns: file.capitalises_nouns,
            ..Language::default()
        };
        let (mut language, mut used) = (index.map_or_else(new, |index| self.languages[index].clone()), Vec::new());
        for (table, entries) in &file.tables {
            let entries = self.entries(table, entries)?;
            used.extend(entries.iter().flat_map(|(_, node)| node.word_lists()).map(String::from));
            language.add(table, entries);
        }
        if let Some(name) = used.iter().find(|name| language.word_list(name).is_empty()) {
            return Err(suggest::unknown("word list", name, language.word_lists.keys().map(String::as_str)).into());
        }
        language.index_starts();
        let languages = Arc::make_mut(&mut self.languages);
        match index {
            Some(index) => languages[index] = language,
            None => languages.push(language),
        }
        self.has_site_words = true;
        Ok(())
    }

    /// English says which tables and keys there are. A key may end in `#2`, to stand at two places in the order.
    fn entries(&self, table: &str, entries: &toml::Value) -> Result<Vec<(String, Node)>, VocabularyError> {
        let english = self.languages.first();
        if let Some(english) = english.filter(|english| table != WORDS && english.entries(table).is_empty()) {
            return Err(
                suggest::unknown("table", table, english.tables.keys().map(String::as_str).chain([WORDS])).into()
            );
        }
        let not_a_pattern = |key: &str| VocabularyError::NotAPattern { table: table.into(), key: key.into() };
        let mut parsed = Vec::new();
        for (key, patterns) in entries.as_table().ok_or_else(|| not_a_pattern(""))? {
            let key = key.split_once('#').map_or(key.as_str(), |(key, _)| key.trim());
            let known = || english.iter().flat_map(|english| english.entries(table)).map(|(key, _)| key.as_str());
            let is_free = OPEN_TABLES.contains(&table) || key.starts_with(REWORDING_MARK);
            if english.is_some() && !is_free && !known().any(|known| known == key) {
                let keys = known().filter(|known| !known.starts_with(REWORDING_MARK));
                return Err(suggest::unknown("key", key, keys.collect::<std::collections::BTreeSet<_>>()).into());
            }
            for pattern in patterns.as_array().map_or(std::slice::from_ref(patterns), Vec::as_slice) {
                let node = pattern::parse(pattern.as_str().ok_or_else(|| not_a_pattern(key))?);
                let node =
                    node.map_err(|cause| VocabularyError::Pattern { table: table.into(), key: key.into(), cause })?;
                parsed.push((key.into(), node));
            }
        }
        Ok(parsed)
    }

    pub fn languages(&self) -> &[Language] {
        &self.languages
    }

    /// What these words mean in a table of any language, such as `settings` for "gear" in `icon`.
    pub fn meaning(&self, table: &str, text: &str) -> Option<&str> {
        meaning_in(&self.languages, table, text)
    }

    /// Whether the words are in that list of any language.
    pub fn is(&self, list: &str, text: &str) -> bool {
        let words: Vec<Token> = text.split_whitespace().map(Token::word).collect();
        self.languages.iter().any(|language| Matcher::new(language).is(list, Phrase(&words)))
    }

    pub fn icon(&self, words: &str) -> Option<&str> {
        icon_in(&self.languages, words)
    }

    /// As [`Self::icon`], with a suggestion for a name that is not known.
    pub fn required_icon(&self, words: &str) -> Result<&str, UnknownName> {
        self.icon(words).ok_or_else(|| suggest::unknown("icon", words, vision::widget::icon_names()))
    }

    pub fn english_icon(&self, words: &str) -> Option<&str> {
        icon_in(&self.languages[..1], words)
    }
}

fn meaning_in<'a>(languages: &'a [Language], table: &str, text: &str) -> Option<&'a str> {
    let words: Vec<Token> = text.split_whitespace().map(Token::word).collect();
    languages.iter().find_map(|language| Matcher::new(language).key(table, Phrase(&words)))
}

fn icon_in<'a>(languages: &'a [Language], words: &str) -> Option<&'a str> {
    let own = vision::widget::icon_names().into_iter().find(|name| name.eq_ignore_ascii_case(words));
    own.or_else(|| meaning_in(languages, "icon", words))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_icon_with_words_is_one_that_can_be_seen() {
        let names = vision::widget::icon_names();
        for language in Vocabulary::default().languages() {
            let unseen: Vec<_> = language
                .entries("icon")
                .iter()
                .map(|(key, _)| key)
                .filter(|key| !names.contains(&key.as_str()))
                .collect();
            assert!(unseen.is_empty(), "{}: {unseen:?}", language.name);
        }
    }

    #[test]
    fn a_faulty_file_is_refused_with_its_cause_and_adds_nothing() {
        let cases = [
            ("[kind]\nslider = 'wiper'", "language"),
            ("language = 'en'\n[kinds]\nslider = 'wiper'", "kind"),
            ("language = 'en'\n[kind]\nslider = 'wiper'\nsliders = 'x'", "slider"),
            ("language = 'en'\n[kind]\nslider = '(wiper'", "brackets"),
            ("language = 'en'\n[kind]\nslider = 4", "pattern in quotes"),
            ("language = 'en'\n[kind]\nslider = 'wiper|<nowhere>'", "nowhere"),
            ("format = 2\nlanguage = 'en'", "upgrade"),
        ];
        for (text, cause) in cases {
            let mut vocabulary = Vocabulary::default();
            let message = vocabulary.add(text).unwrap_err().to_string();
            assert!(message.contains(cause), "{text}: {message}");
            assert_eq!((vocabulary.meaning("kind", "wiper"), vocabulary.has_site_words), (None, false));
        }
    }
}
