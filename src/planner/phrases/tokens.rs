//! A sentence as words, quoted texts and stops, and ways to take it apart.

use std::fmt;

use super::PhraseError;
use crate::step::PlanDuration;

const MAX_TOKENS: usize = 300;

#[derive(Clone, Debug, PartialEq)]
pub enum Token {
    /// Commas, and stops as `;`, are words too.
    Word(String),
    Quoted(String),
}

pub fn split(sentence: &str) -> Result<Vec<Token>, PhraseError> {
    let mut tokens = Vec::new();
    for line in sentence.lines() {
        let mut rest = without_list_mark(line.trim());
        while let Some(first) = rest.chars().next() {
            let closers: &[char] = match first {
                '"' | '“' | '„' => &['"', '”', '“'],
                '\'' | '‘' => &['\'', '’'],
                _ => &[],
            };
            if closers.is_empty() {
                let (word, after) = rest.split_at(rest.find(char::is_whitespace).unwrap_or(rest.len()));
                let bare = word.trim_end_matches([',', ';', '.', '!']);
                tokens.extend((!bare.is_empty()).then(|| Token::Word(bare.replace('’', "'"))));
                tokens.extend(
                    word[bare.len()..]
                        .chars()
                        .next()
                        .map(|mark| Token::Word(if mark == ',' { "," } else { ";" }.into())),
                );
                rest = after;
            } else {
                let inside = &rest[first.len_utf8()..];
                // An apostrophe inside a word closes nothing.
                let closes = |(at, mark): &(usize, &str)| !inside[at + mark.len()..].starts_with(char::is_alphanumeric);
                let (end, mark) = inside.match_indices(closers).find(closes).ok_or(PhraseError::UnclosedQuote)?;
                if inside[..end].trim().is_empty() {
                    return Err(PhraseError::EmptyQuote);
                }
                tokens.push(Token::Quoted(inside[..end].into()));
                rest = &inside[end + mark.len()..];
            }
            rest = rest.trim_start();
            if tokens.len() > MAX_TOKENS {
                return Err(PhraseError::TooLong { limit: MAX_TOKENS });
            }
        }
        tokens.push(Token::Word(";".into()));
    }
    Ok(tokens)
}

/// Spreadsheet cells often hold `1. Open Settings` or `- Open Settings`.
fn without_list_mark(line: &str) -> &str {
    let Some((mark, rest)) = line.split_once(' ') else { return line };
    let is_number = mark.strip_suffix(['.', ')']).is_some_and(|digits| digits.parse::<u8>().is_ok());
    let is_bullet = matches!(mark, "-" | "*" | "•") && !rest.starts_with(|c: char| c.is_ascii_digit());
    if is_number || is_bullet { rest.trim_start() } else { line }
}

/// A run of tokens. Its methods take wordings as `"turn on|switch on"`, and try them in that order.
#[derive(Clone, Copy)]
pub struct Phrase<'a>(pub &'a [Token]);

impl<'a> Phrase<'a> {
    pub fn is_empty(self) -> bool {
        self.0.is_empty()
    }

    pub fn split_at(self, index: usize) -> (Self, Self) {
        (Self(&self.0[..index]), Self(&self.0[index..]))
    }

    fn after_wording(self, wording: &str) -> Option<Self> {
        wording.split(' ').try_fold(self, |rest, wanted| match rest.0.split_first()? {
            (Token::Word(word), rest) if word.eq_ignore_ascii_case(wanted) => Some(Self(rest)),
            _ => None,
        })
    }

    /// What follows one of `wordings` at the start.
    pub fn after(self, wordings: &str) -> Option<Self> {
        wordings.split('|').find_map(|wording| self.after_wording(wording))
    }

    /// What precedes one of `wordings` at the end.
    pub fn before(self, wordings: &str) -> Option<Self> {
        (0..self.0.len()).map(|index| self.split_at(index)).find(|(_, end)| end.is(wordings)).map(|(start, _)| start)
    }

    pub fn is(self, wordings: &str) -> bool {
        wordings.split('|').any(|wording| self.after_wording(wording).is_some_and(Self::is_empty))
    }

    /// What is on either side of the first of `wordings`.
    pub fn around(self, wordings: &str) -> Option<(Self, Self)> {
        (0..self.0.len()).map(|index| self.split_at(index)).find_map(|(start, end)| Some((start, end.after(wordings)?)))
    }

    pub fn pieces(self, wordings: &str) -> Vec<Self> {
        let (mut pieces, mut rest) = (Vec::new(), self);
        while let Some((piece, after)) = rest.around(wordings) {
            pieces.push(piece);
            rest = after;
        }
        pieces.push(rest);
        pieces
    }

    /// Without any of `wordings` at its start, unless nothing else would be left.
    pub fn trim_start(self, wordings: &str) -> Self {
        self.after(wordings).filter(|rest| !rest.is_empty()).map_or(self, |rest| rest.trim_start(wordings))
    }

    pub fn trim_end(self, wordings: &str) -> Self {
        self.before(wordings).filter(|rest| !rest.is_empty()).unwrap_or(self)
    }

    /// Takes `for 2 seconds` off the end.
    pub fn lasting(self) -> (Self, Option<PlanDuration>) {
        let timed = |(start, end): (Self, Self)| Some((start, Some(end.after("for")?.duration()?)));
        (0..self.0.len()).map(|index| self.split_at(index)).find_map(timed).unwrap_or((self, None))
    }

    pub fn duration(self) -> Option<PlanDuration> {
        self.words()?.join(" ").parse().ok()
    }

    pub fn quoted(self) -> Option<&'a str> {
        match self.0 {
            [Token::Quoted(text)] => Some(text),
            _ => None,
        }
    }

    /// Its words, if none is quoted.
    pub fn words(self) -> Option<Vec<&'a str>> {
        let word = |token: &'a Token| match token {
            Token::Word(word) => Some(word.as_str()),
            Token::Quoted(_) => None,
        };
        self.0.iter().map(word).collect()
    }

    /// One quoted text, or plain words.
    pub fn text(self) -> Option<String> {
        self.quoted().map(String::from).or_else(|| Some(self.words()?.join(" "))).filter(|text| !text.is_empty())
    }
}

impl fmt::Display for Phrase<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let token = |token: &Token| match token {
            Token::Word(word) => word.clone(),
            Token::Quoted(text) => format!("\"{text}\""),
        };
        write!(f, "`{}`", self.0.iter().map(token).collect::<Vec<_>>().join(" "))
    }
}
