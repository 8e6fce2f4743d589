//! Finding every way in which a phrase fits the patterns of a table.

use std::cell::Cell;

use super::pattern::{Node, is_form_of};
use super::starts::Starts;
use super::{Language, Phrase, REWORDING_MARK, Token};

/// Bounds the work for one sentence, however its words and a site's patterns combine.
const MAX_STEPS: usize = 30_000_000;
/// Bounds the stack, since a word list may refer to itself.
const MAX_DEPTH: usize = 150;
/// A slot of this kind takes one number in digits, or a variable.
const NUMERAL: &str = "numeral";
/// A slot of this kind takes one English plural in lower case, unless that is in the list `no_entries`.
const PLURAL: &str = "plural";
/// A slot of this kind takes one text in quotes.
const QUOTATION: &str = "quotation";
/// A slot of this table is reworded as its entry's key, which makes a verb of a participle.
const PARTICIPLE: &str = "participle";

#[derive(Clone, Copy)]
struct Slot<'a> {
    name: &'a str,
    /// Of the table's entry that filled it.
    key: &'a str,
    words: Phrase<'a>,
}

/// One way in which a phrase fits an entry.
#[derive(Clone)]
pub struct Fit<'a> {
    pub key: &'a str,
    slots: Vec<Slot<'a>>,
}

impl<'a> Fit<'a> {
    pub fn words(&self, name: &str) -> Option<Phrase<'a>> {
        self.slots.iter().find(|slot| slot.name == name).map(|slot| slot.words)
    }

    /// Empty if the pattern left it out.
    pub fn part(&self, name: &str) -> Phrase<'a> {
        self.words(name).unwrap_or_default()
    }

    pub fn key_in(&self, name: &str) -> Option<&'a str> {
        self.slots.iter().find(|slot| slot.name == name).map(|slot| slot.key)
    }

    /// For an entry whose key says what it means in other words: those, with the slots filled in.
    pub fn reworded(&self) -> Option<Vec<Token>> {
        let filled = |word: &str| match word.strip_prefix('{').and_then(|word| word.strip_suffix('}')) {
            Some(PARTICIPLE) => self.key_in(PARTICIPLE).unwrap_or_default().split(' ').map(Token::word).collect(),
            Some(name) => self.part(name).0.to_vec(),
            None => vec![Token::word(word)],
        };
        Some(self.key.strip_prefix(REWORDING_MARK)?.split_whitespace().flat_map(filled).collect())
    }
}

fn may_begin(starts: Option<&Starts>, words: Phrase) -> bool {
    starts.is_none_or(|starts| starts.allow(words.0.first().map(|token| token.keyword.as_str())))
}

pub struct Matcher<'a> {
    pub language: &'a Language,
    steps: Cell<usize>,
}

/// What is to match after a node, given the words that are left and the slots so far.
type Next<'a, 'n> = &'n mut dyn FnMut(Phrase<'a>, &mut Vec<Slot<'a>>);

impl<'a> Matcher<'a> {
    pub fn new(language: &'a Language) -> Self {
        Self { language, steps: Cell::new(0) }
    }

    /// Then some fits were missed, and so no reading can be trusted.
    pub fn is_exhausted(&self) -> bool {
        self.steps.get() >= MAX_STEPS
    }

    /// In the order of the entries, and with shorter slots first.
    pub fn fits<'p>(&self, table: &str, phrase: Phrase<'p>) -> Vec<Fit<'p>>
    where
        'a: 'p,
    {
        let mut fits = Vec::new();
        for (key, pattern) in self.language.entries(table) {
            self.node(pattern, phrase, &mut Vec::new(), 0, &mut |rest, slots| {
                fits.extend(rest.is_empty().then(|| Fit { key, slots: slots.clone() }));
            });
        }
        fits
    }

    /// The first entry that the whole phrase fits.
    pub fn key(&self, table: &str, phrase: Phrase) -> Option<&'a str> {
        if !may_begin(self.language.table_starts.get(table), phrase) {
            return None;
        }
        let fits = |(_, pattern): &&(String, Node)| self.is_whole(pattern, phrase);
        self.language.entries(table).iter().find(fits).map(|(key, _)| key.as_str())
    }

    /// Whether the phrase is in that list of `[words]`.
    pub fn is(&self, list: &str, phrase: Phrase) -> bool {
        self.is_whole(&Node::Words(list.into()), phrase)
    }

    fn is_whole(&self, pattern: &Node, phrase: Phrase) -> bool {
        let mut is_whole = false;
        self.node(pattern, phrase, &mut Vec::new(), 0, &mut |rest, _| is_whole |= rest.is_empty());
        is_whole
    }

    fn sequence<'p>(
        &self,
        nodes: &'p [Node],
        words: Phrase<'p>,
        slots: &mut Vec<Slot<'p>>,
        depth: usize,
        next: Next<'p, '_>,
    ) where
        'a: 'p,
    {
        match nodes {
            [] => next(words, slots),
            [Node::Word(wanted), later @ ..] => {
                if words.0.first().is_some_and(|token| token.keyword == *wanted) {
                    self.sequence(later, words.split_at(1).1, slots, depth, next);
                }
            }
            [first, later @ ..] => {
                self.node(first, words, slots, depth, &mut |rest, slots| {
                    self.sequence(later, rest, slots, depth + 1, next)
                });
            }
        }
    }

    fn node<'p>(&self, node: &'p Node, words: Phrase<'p>, slots: &mut Vec<Slot<'p>>, depth: usize, next: Next<'p, '_>)
    where
        'a: 'p,
    {
        self.steps.set(if depth > MAX_DEPTH { MAX_STEPS } else { self.steps.get() + 1 });
        if self.is_exhausted() {
            return;
        }
        match node {
            Node::Word(_) => self.sequence(std::slice::from_ref(node), words, slots, depth, next),
            Node::Verb(verb) => {
                if words.0.first().is_some_and(|token| is_form_of(verb, &token.keyword)) {
                    next(words.split_at(1).1, slots);
                }
            }
            Node::Choice(alternatives) => {
                let first = words.0.first().map(|token| &token.keyword);
                for own in alternatives {
                    if !matches!(own.first(), Some(Node::Word(wanted)) if Some(wanted) != first) {
                        self.sequence(own, words, slots, depth + 1, next);
                    }
                }
            }
            Node::Words(name) if !may_begin(self.language.list_starts.get(name), words) => {}
            Node::Slot { table, .. } if !may_begin(self.language.table_starts.get(table), words) => {}
            Node::Words(name) => {
                self.language.word_list(name).iter().for_each(|own| self.node(own, words, slots, depth + 1, next));
            }
            Node::Slot { name, table } => {
                let mut fill = |key: &'p str, rest: Phrase<'p>, slots: &mut Vec<Slot<'p>>| {
                    slots.push(Slot { name, key, words: words.split_at(words.0.len() - rest.0.len()).0 });
                    next(rest, slots);
                    slots.pop();
                };
                match self.language.entries(table) {
                    [] if [NUMERAL, PLURAL, QUOTATION].contains(&table.as_str()) => {
                        let fits = |word: &Token| match table.as_str() {
                            NUMERAL => word.keyword.starts_with(|c: char| c.is_ascii_digit() || c == '$'),
                            QUOTATION => word.is_quoted,
                            _ => {
                                word.text.ends_with('s')
                                    && word.text.chars().all(char::is_lowercase)
                                    && !self.is("no_entries", Phrase(std::slice::from_ref(word)))
                            }
                        };
                        if words.0.first().is_some_and(fits) {
                            fill("", words.split_at(1).1, slots);
                        }
                    }
                    [] => (1..=words.0.len()).for_each(|length| fill("", words.split_at(length).1, slots)),
                    entries => entries.iter().for_each(|(key, pattern)| {
                        self.node(pattern, words, slots, depth + 1, &mut |rest, slots| fill(key, rest, slots));
                    }),
                }
            }
        }
    }
}
