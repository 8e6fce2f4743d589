//! The patterns of a vocabulary file: words, `a|b`, `(groups)`, `[optional parts]`, `verb~`, `<word lists>` and `{slots}`.

use std::iter::Peekable;

const MAX_NESTING: usize = 8;

#[derive(Clone, Debug, PartialEq)]
pub enum Node {
    Word(String),
    /// An English verb in any of its regular forms.
    Verb(String),
    /// The first alternative is tried first. An empty one makes it optional.
    Choice(Vec<Vec<Node>>),
    /// An entry of the table `[words]`.
    Words(String),
    /// Any entry of `table` if there is such a table, and else any words.
    Slot {
        name: String,
        table: String,
    },
}

#[derive(Clone, Debug, PartialEq, thiserror::Error)]
pub enum PatternError {
    #[error("its brackets do not pair up")]
    Brackets,
    #[error("its brackets are nested more than {MAX_NESTING} deep")]
    TooDeep,
}

pub fn parse(pattern: &str) -> Result<Node, PatternError> {
    let spaced = "()[]|".chars().fold(pattern.to_lowercase(), |text, mark| text.replace(mark, &format!(" {mark} ")));
    let mut words = spaced.split_whitespace().peekable();
    let choice = choice(&mut words, 0)?;
    if words.next().is_some() { Err(PatternError::Brackets) } else { Ok(Node::Choice(choice)) }
}

fn choice<'a>(
    words: &mut Peekable<impl Iterator<Item = &'a str>>,
    depth: usize,
) -> Result<Vec<Vec<Node>>, PatternError> {
    let (mut alternatives, mut sequence) = (Vec::new(), Vec::new());
    while let Some(word) = words.next_if(|word| !matches!(*word, ")" | "]")) {
        let between =
            |open: char, close: char| word.strip_prefix(open)?.strip_suffix(close).filter(|name| !name.is_empty());
        match word {
            "|" => alternatives.push(std::mem::take(&mut sequence)),
            "(" | "[" if depth == MAX_NESTING => return Err(PatternError::TooDeep),
            "(" | "[" => {
                let mut inner = choice(words, depth + 1)?;
                words.next_if_eq(if word == "(" { &")" } else { &"]" }).ok_or(PatternError::Brackets)?;
                inner.extend((word == "[").then(Vec::new));
                sequence.push(Node::Choice(inner));
            }
            _ => sequence.push(match (between('<', '>'), between('{', '}')) {
                (Some(name), _) => Node::Words(name.into()),
                (_, Some(slot)) => {
                    let (name, table) = slot.split_once(':').unwrap_or((slot, slot));
                    Node::Slot { name: name.into(), table: table.into() }
                }
                _ => word
                    .strip_suffix('~')
                    .filter(|stem| stem.len() > 1)
                    .map_or(Node::Word(word.into()), |stem| Node::Verb(stem.into())),
            }),
        }
    }
    alternatives.push(sequence);
    Ok(alternatives)
}

/// Whether `word` is `verb` with no ending, or with -s, -ed or -ing.
pub fn is_form_of(verb: &str, word: &str) -> bool {
    let is_ending = |rest: &str| ["ed", "ing"].contains(&rest);
    let is_doubled = |rest: &str| verb.chars().last().and_then(|last| rest.strip_prefix(last)).is_some_and(is_ending);
    let after = |dropped: &str| word.strip_prefix(verb.strip_suffix(dropped)?);
    after("").is_some_and(|rest| ["", "s", "es"].contains(&rest) || is_ending(rest) || is_doubled(rest))
        || after("e").is_some_and(is_ending)
        || after("y").is_some_and(|rest| ["ies", "ied"].contains(&rest))
}

impl Node {
    /// The word lists that it refers to.
    pub fn word_lists(&self) -> Vec<&str> {
        match self {
            Self::Words(name) => vec![name],
            Self::Choice(alternatives) => alternatives.iter().flatten().flat_map(Self::word_lists).collect(),
            _ => Vec::new(),
        }
    }
}
