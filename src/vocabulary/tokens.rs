//! A sentence as words, quoted texts and stops.

use std::fmt;

use vision::text::is_unit;

const MAX_TOKENS: usize = 300;
/// Their point ends no sentence.
const ABBREVIATIONS: &str = "approx ca max min freq nos nr sec sel temp vol incl i.e e.g z.b bzw d.h mind";
/// Nor does theirs, though a name with a capital follows.
const TITLES: [&str; 4] = ["Mr", "Mrs", "Dr", "Prof"];
/// They may touch the number after them. The longer come first.
const OPERATORS: [&str; 11] = ["+/-", ">=", "<=", "±", "≈", "≥", "≤", ">", "<", "~", "="];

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

    /// Stands for what was spoken of last, in any language.
    pub fn last_subject() -> Self {
        Self { keyword: "<it>".into(), ..Self::word("it") }
    }

    /// As `ProgressBar` is, which no sentence's start explains.
    pub fn is_camel_case(&self) -> bool {
        self.text.as_bytes().array_windows().any(|[a, b]| a.is_ascii_lowercase() && b.is_ascii_uppercase())
    }

    pub fn is_capitalised(&self) -> bool {
        self.text.starts_with(char::is_uppercase)
    }
}

pub fn split(sentence: &str) -> Result<Vec<Token>, TokenError> {
    let mut tokens = Vec::new();
    for line in sentence.lines() {
        let listed = without_list_mark(line.trim());
        split_line(listed.unwrap_or(line.trim()), listed.is_some(), &mut tokens)?;
        tokens.push(Token::word(";"));
    }
    let mut is_initial = true;
    for token in &mut tokens {
        token.is_initial = std::mem::replace(&mut is_initial, token.keyword == ";");
    }
    Ok(tokens)
}

/// A line that `is_listed` may go on with the next numbers of its list.
fn split_line(mut rest: &str, is_listed: bool, tokens: &mut Vec<Token>) -> Result<(), TokenError> {
    while !rest.is_empty() {
        let remark = rest.strip_prefix('(').and_then(|rest| rest.split_once(')'));
        rest = if let Some((text, after)) = quote(rest)? {
            tokens.push(Token { keyword: String::new(), is_quoted: true, ..Token::word(text) });
            after.strip_prefix("'s ").inspect(|_| tokens.push(Token::word("'s"))).unwrap_or(after)
        } else if let Some((inside, after)) =
            remark.filter(|(inside, _)| !is_unit(inside) && !is_code(inside) && !inside.contains('('))
        {
            tokens.push(Token::word(","));
            split_line(inside.trim(), false, tokens)?;
            after
        } else if let Some(next) = without_list_mark(rest).filter(|next| is_listed && is_next_step(rest, next, tokens))
        {
            tokens.push(Token::word(";"));
            next
        } else {
            word(rest, tokens)
        }
        .trim_start();
        if tokens.len() > MAX_TOKENS {
            return Err(TokenError::TooLong);
        }
    }
    Ok(())
}

/// Such as the `UK` of `English (UK)`, which is a part of the name and no remark.
fn is_code(text: &str) -> bool {
    (2..=3).contains(&text.len())
        && text.bytes().all(|letter| letter.is_ascii_uppercase())
        && !["ON", "OFF", "OK"].contains(&text)
}

/// In `1. Set it to 2. Tap OK`, the 2 is a value.
fn is_next_step(rest: &str, next: &str, tokens: &[Token]) -> bool {
    let is_joined = !rest[..rest.len() - next.len()].ends_with(' ');
    let is_complete = tokens.last().is_some_and(|last| last.is_quoted || last.keyword == ";");
    rest.starts_with(char::is_numeric) && next.starts_with(char::is_uppercase) && (is_joined || is_complete)
}

/// The quoted text that `rest` begins with, and what follows it.
fn quote(rest: &str) -> Result<Option<(&str, &str)>, TokenError> {
    let mut letters = rest.chars();
    let closers: &[char] = match letters.next() {
        Some('"' | '“' | '„') => &['"', '”', '“'],
        Some('\'' | '‘' | '‚') => &['\'', '’', '‘'],
        Some('«' | '»') => &['«', '»'],
        Some('[') if rest.contains(']') => &[']'],
        Some('【' | '「') => &['】', '」'],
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
    let ends = |(at, letter): &(usize, char)| {
        (letter.is_whitespace() || *at > 0 && "【「".contains(*letter))
            && rest[..*at].rfind("${") <= rest[..*at].rfind('}')
    };
    let (whole, after) = rest.split_at(rest.char_indices().find(ends).map_or(rest.len(), |(at, _)| at));
    let bare = whole.trim_end_matches([',', ';', '.', '!', ':']);
    tokens.extend(parts(&bare.replace('’', "'")).into_iter().filter(|part| !part.is_empty()).map(Token::word));
    if let Some(title) = tokens.last_mut().filter(|_| TITLES.contains(&bare) && whole.ends_with('.')) {
        *title = Token::word(whole);
        return after;
    }
    let is_abbreviated = &whole[bare.len()..] == "."
        && ABBREVIATIONS.split(' ').any(|short| short.eq_ignore_ascii_case(bare))
        && !after.trim_start().starts_with(char::is_uppercase);
    let mark = whole[bare.len()..].get(..1).map(|mark| if ",:".contains(mark) { mark } else { ";" });
    tokens.extend(mark.filter(|_| !is_abbreviated).map(Token::word));
    after
}

/// What is written as one word and is several: `Otto's`, `>50`, `AC=ON`, `3x` and `x3`.
fn parts(word: &str) -> Vec<&str> {
    let is_number = |text: &str| text.starts_with(|c: char| c.is_ascii_digit());
    let is_count = |text: &&str| text.parse::<u8>().is_ok() && is_number(text);
    let compared =
        |operator: &&'static str| Some(vec![*operator, word.strip_prefix(operator).filter(|n| is_number(n))?]);
    (OPERATORS.iter().find_map(compared))
        .or_else(|| {
            let owner = word.strip_suffix("'s").filter(|owner| !owner.is_empty())?;
            Some(vec![
                owner,
                if ["it", "that", "there"].contains(&owner.to_lowercase().as_str()) { "is" } else { "'s" },
            ])
        })
        .or_else(|| Some(vec![word.strip_suffix(['x', '×']).filter(is_count)?, "x"]))
        .or_else(|| Some(vec!["x", word.strip_prefix(['x', '×']).filter(is_count)?]))
        .or_else(|| {
            let (name, value) = word.split_once('=').filter(|(name, _)| name.ends_with(char::is_alphanumeric))?;
            (!word.contains(['/', '$'])).then(|| vec![name, "=", value])
        })
        .unwrap_or_else(|| vec![word])
}

/// Spreadsheet cells often hold `1. Open Settings`, `1.Open Settings` or `- Open Settings`.
fn without_list_mark(line: &str) -> Option<&str> {
    let bulleted = line.strip_prefix(['-', '*', '•']).filter(|rest| rest.starts_with(' ')).map(str::trim_start);
    let numbered = line.split_once(['.', ')']).filter(|(digits, _)| digits.parse::<u8>().is_ok());
    let numbered =
        numbered.map(|(_, rest)| rest).filter(|rest| rest.starts_with(|c: char| c == ' ' || c.is_uppercase()));
    numbered.map(str::trim_start).or(bulleted.filter(|rest| !rest.starts_with(|c: char| c.is_ascii_digit())))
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
