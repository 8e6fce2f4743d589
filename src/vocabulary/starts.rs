//! The words that each word list and each table can begin with. Most of them need then not be tried at all.

use std::collections::HashSet;

use foldhash::fast::FixedState;

use super::Language;
use super::pattern::{Node, is_form_of};

/// Deeper than this, a list refers to itself.
const MAX_DEPTH: usize = 12;

#[derive(Clone, Debug, Default)]
pub struct Starts {
    words: HashSet<String, FixedState>,
    verbs: Vec<String>,
    /// It can begin with any word, or have none.
    is_open: bool,
}

impl Starts {
    pub fn of<'a>(language: &Language, patterns: impl IntoIterator<Item = &'a Node>) -> Self {
        let mut starts = Self::default();
        for pattern in patterns {
            starts.is_open |= starts.add(language, pattern, 0);
        }
        starts
    }

    pub fn allow(&self, word: Option<&str>) -> bool {
        self.is_open
            || word
                .is_some_and(|word| self.words.contains(word) || self.verbs.iter().any(|verb| is_form_of(verb, word)))
    }

    /// Returns whether the node can be left out, so that what follows it can be the start too.
    fn add(&mut self, language: &Language, node: &Node, depth: usize) -> bool {
        let mut may_be_empty = false;
        match node {
            _ if self.is_open || depth > MAX_DEPTH => self.is_open = true,
            Node::Word(word) => drop(self.words.insert(word.clone())),
            Node::Verb(verb) => self.verbs.push(verb.clone()),
            Node::Choice(alternatives) => {
                for sequence in alternatives {
                    may_be_empty |= sequence.iter().all(|own| self.add(language, own, depth + 1));
                }
            }
            Node::Words(name) => {
                language.word_list(name).iter().for_each(|own| may_be_empty |= self.add(language, own, depth + 1))
            }
            Node::Slot { table, .. } => {
                self.is_open = language.entries(table).is_empty();
                language.entries(table).iter().for_each(|(_, own)| may_be_empty |= self.add(language, own, depth + 1));
            }
        }
        may_be_empty
    }
}
