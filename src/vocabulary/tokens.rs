//! A sentence as words, quoted texts and stops.

use std::fmt;

const MAX_TOKENS: usize = 300;

#[derive(Clone, Debug, PartialEq, thiserror::Error)]
pub enum TokenError {
    #[error("a quote is not closed")]
    UnclosedQuote,
    #[error("a quoted text is empty")]
    EmptyQuote,
    #[error("it is longer than {MAX_TOKENS} words")]
    TooLong,
}

/// Commas, colons, `'s`, and stops as `;`, are words too.
#[derive(Clone, Debug, PartialEq)]
pub struct Token {
    pub text: String,
    /// What patterns compare with: the word in lower case, or nothing where it can only be a name.
    pub keyword: String,
    pub is_quoted: bool,
    /// It begins a sentence, so its capital says nothing.
    pub is_initial: bool,
}

impl Token {
    pub fn word(text: &str) -> Self {
        Self { text: text.into(), keyword: text.to_lowercase(), is_quoted: false, is_initial: false }
    }

    pub fn is_capitalised(&self) -> bool {
        self.text.starts_with(char::is_uppercase)
    }
}

pub fn split(sentence: &str) -> Result<Vec<Token>, TokenError> {
    let mut tokens = Vec::new();
    for line in sentence.lines() {
        let mut rest = without_list_mark(line.trim());
        while !rest.is_empty() {
            rest = match quote(rest)? {
                Some((text, after)) => {
                    tokens.push(Token { keyword: String::new(), is_quoted: true, ..Token::word(text) });
                    after.strip_prefix("'s ").inspect(|_| tokens.push(Token::word("'s"))).unwrap_or(after)
                }
                None => word(rest, &mut tokens),
            }
            .trim_start();
            if tokens.len() > MAX_TOKENS {
                return Err(TokenError::TooLong);
            }
        }
        tokens.push(Token::word(";"));
    }
    let mut is_initial = true;
    for token in &mut tokens {
        token.is_initial = std::mem::replace(&mut is_initial, token.keyword == ";");
    }
    Ok(tokens)
}

/// The quoted text that `rest` begins with, and what follows it.
fn quote(rest: &str) -> Result<Option<(&str, &str)>, TokenError> {
    let mut letters = rest.chars();
    let closers: &[char] = match letters.next() {
        Some('"' | '“' | '„') => &['"', '”', '“'],
        Some('\'' | '‘' | '‚') => &['\'', '’', '‘'],
        Some('«' | '»') => &['«', '»'],
        _ => return Ok(None),
    };
    let inside = letters.as_str();
    // An apostrophe inside a word closes nothing.
    let closes = |(at, mark): &(usize, &str)| !inside[at + mark.len()..].starts_with(char::is_alphanumeric);
    let (end, mark) = inside.match_indices(closers).find(closes).ok_or(TokenError::UnclosedQuote)?;
    if inside[..end].trim().is_empty() {
        return Err(TokenError::EmptyQuote);
    }
    Ok(Some((&inside[..end], &inside[end + mark.len()..])))
}

/// Takes one word with its marks, and returns what follows. `${t + 1}` is one word.
fn word<'a>(rest: &'a str, tokens: &mut Vec<Token>) -> &'a str {
    let ends =
        |(at, letter): &(usize, char)| letter.is_whitespace() && rest[..*at].rfind("${") <= rest[..*at].rfind('}');
    let (whole, after) = rest.split_at(rest.char_indices().find(ends).map_or(rest.len(), |(at, _)| at));
    let bare = whole.trim_end_matches([',', ';', '.', '!', ':']);
    let plain = bare.replace('’', "'");
    match plain.strip_suffix("'s").filter(|owner| !owner.is_empty()) {
        Some(owner) => tokens.extend([Token::word(owner), Token::word("'s")]),
        None => tokens.extend((!plain.is_empty()).then(|| Token::word(&plain))),
    }
    let mark = whole[bare.len()..].get(..1).map(|mark| if ",:".contains(mark) { mark } else { ";" });
    tokens.extend(mark.map(Token::word));
    after
}

/// Spreadsheet cells often hold `1. Open Settings` or `- Open Settings`.
fn without_list_mark(line: &str) -> &str {
    let Some((mark, rest)) = line.split_once(' ') else { return line };
    let is_number = mark.strip_suffix(['.', ')']).is_some_and(|digits| digits.parse::<u8>().is_ok());
    let is_bullet = matches!(mark, "-" | "*" | "•") && !rest.starts_with(|c: char| c.is_ascii_digit());
    if is_number || is_bullet { rest.trim_start() } else { line }
}

/// A run of tokens.
#[derive(Clone, Copy, Default)]
pub struct Phrase<'a>(pub &'a [Token]);

impl<'a> Phrase<'a> {
    pub fn is_empty(self) -> bool {
        self.0.is_empty()
    }

    pub fn split_at(self, index: usize) -> (Self, Self) {
        (Self(&self.0[..index]), Self(&self.0[index..]))
    }

    /// What stands between its stops.
    pub fn statements(self) -> impl Iterator<Item = Self> {
        self.0.split(|token| token.keyword == ";").filter(|part| !part.is_empty()).map(Self)
    }

    pub fn quoted(self) -> Option<&'a str> {
        match self.0 {
            [only] if only.is_quoted => Some(&only.text),
            _ => None,
        }
    }

    /// Its words, if none is quoted.
    pub fn words(self) -> Option<String> {
        let words: Option<Vec<&str>> = self.0.iter().map(|token| (!token.is_quoted).then_some(&*token.text)).collect();
        Some(words?.join(" ").replace(" 's", "'s").replace(" :", ":")).filter(|words| !words.is_empty())
    }

    /// One quoted text, or plain words.
    pub fn text(self) -> Option<String> {
        self.quoted().map(String::from).or_else(|| self.words())
    }
}

impl fmt::Display for Phrase<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let token = |token: &Token| if token.is_quoted { format!("\"{}\"", token.text) } else { token.text.clone() };
        write!(f, "`{}`", self.0.iter().map(token).collect::<Vec<_>>().join(" "))
    }
}
