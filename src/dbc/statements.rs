//! Parsing a DBC file so that a line which `can-dbc` refuses costs that line alone.

use std::sync::LazyLock;

use can_dbc::Dbc;
use regex::{Captures, Regex};

/// Those that say how frames are coded and sent. Comments, which are the untidiest, are not among them.
const NEEDED: [&str; 9] =
    ["BO_", "SG_", "BO_TX_BU_", "BA_DEF_", "BA_DEF_DEF_", "BA_", "VAL_", "SIG_VALTYPE_", "SG_MUL_VAL_"];
/// How many statements are parsed at a time. The parser needs thirty times the memory of its text.
const BATCH: usize = 1000;

#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[error("it defines no message; a message begins with `BO_`")]
pub struct NoMessage;

struct Statement {
    line: usize,
    keyword: String,
    text: String,
}

/// The parsed file, and a warning for each statement that was left out.
pub fn parse(text: &str) -> Result<(Dbc, Vec<String>), NoMessage> {
    let (mut statements, mut warnings) = (split(text).into_iter().peekable(), Vec::new());
    let mut whole = parse_text("BO_ 1 M: 8 N").ok_or(NoMessage)?;
    whole.messages.clear();
    while statements.peek().is_some() {
        let mut batch: Vec<Statement> = statements.by_ref().take(BATCH).collect();
        batch.extend(std::iter::from_fn(|| statements.next_if(|next| next.keyword == "SG_")));
        let Some(part) = parse_batch(batch, &mut warnings) else { continue };
        whole.messages.extend(part.messages);
        whole.message_transmitters.extend(part.message_transmitters);
        whole.attribute_definitions.extend(part.attribute_definitions);
        whole.attribute_defaults.extend(part.attribute_defaults);
        whole.attribute_values_database.extend(part.attribute_values_database);
        whole.attribute_values_message.extend(part.attribute_values_message);
        whole.attribute_values_signal.extend(part.attribute_values_signal);
        whole.value_descriptions.extend(part.value_descriptions);
        whole.signal_extended_value_type_list.extend(part.signal_extended_value_type_list);
        whole.extended_multiplex.extend(part.extended_multiplex);
    }
    if whole.messages.is_empty() { Err(NoMessage) } else { Ok((whole, warnings)) }
}

fn parse_batch(mut statements: Vec<Statement>, warnings: &mut Vec<String>) -> Option<Dbc> {
    let whole = |statements: &[Statement]| {
        parse_text(&statements.iter().map(|statement| statement.text.as_str()).collect::<Vec<_>>().join("\n"))
    };
    if let Some(dbc) = whole(&statements) {
        return Some(dbc);
    }
    let mut has_message = false;
    statements.retain(|Statement { line, keyword, text }| {
        // A signal must never join the message before its own.
        let is_good = match keyword.as_str() {
            "SG_" => has_message && parse_text(&format!("BO_ 1 M: 8 N\n{text}")).is_some(),
            _ => parse_text(text).is_some(),
        };
        has_message = keyword == "BO_" && is_good || keyword == "SG_" && has_message;
        warnings.extend(
            (!is_good).then(|| format!("line {line} is left out: {}", text.chars().take(100).collect::<String>())),
        );
        is_good
    });
    let parsed = whole(&statements);
    let lost = statements.first().zip(statements.last()).filter(|_| parsed.is_none());
    warnings.extend(lost.map(|(first, last)| format!("lines {} to {} are left out", first.line, last.line)));
    parsed
}

fn parse_text(text: &str) -> Option<Dbc> {
    Dbc::try_from(format!("{text}\n").as_str()).ok()
}

fn split(text: &str) -> Vec<Statement> {
    let mut statements: Vec<Statement> = Vec::new();
    for (content, line) in
        text.lines().map(str::trim).zip(1..).filter(|(content, _)| !content.is_empty() && !content.starts_with("//"))
    {
        let keyword = content.split(|c: char| !c.is_ascii_uppercase() && c != '_').next().unwrap_or_default();
        // A lost quote must not swallow the rest of the file, so a line that plainly begins a statement always does.
        // A quote is also lost after a path that ends in a backslash.
        let is_quoted =
            |last: &Statement| (last.text.matches('"').count() - last.text.matches("\\\"").count()) % 2 == 1;
        let is_layout = |keyword: &str| matches!(keyword, "BO_" | "SG_");
        match statements.last_mut() {
            Some(last)
                if !is_layout(&last.keyword)
                    && last.text.len() < 1 << 16
                    && (!keyword.ends_with('_')
                        || is_quoted(last) && !MESSAGE.is_match(content) && !BEGINNING.is_match(content)) =>
            {
                last.text += &format!(" {content}");
            }
            _ => statements.push(Statement { line, keyword: keyword.into(), text: content.into() }),
        }
    }
    // Under `NS_`, each keyword stands alone on its line.
    statements.retain(|statement| {
        NEEDED.contains(&statement.keyword.as_str())
            && statement.text.contains(['"', ':', ';'])
            && !statement.text.ends_with("BS_:")
    });
    statements.iter_mut().for_each(|statement| statement.text = normalised(statement));
    statements
}

#[expect(clippy::expect_used, reason = "a constant pattern")]
static MESSAGE: LazyLock<Regex> =
    LazyLock::new(|| Regex::new(r"^BO_\s+\d+\s+\w+\s*:\s*\d+").expect("the pattern is valid"));

#[expect(clippy::expect_used, reason = "a constant pattern")]
static BEGINNING: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(r#"^((VAL_|SIG_VALTYPE_|SG_MUL_VAL_|BO_TX_BU_)\s+\d+\b|BA_(DEF_(DEF_)?)?\s+(\w\w_\s+)?"\w+")"#)
        .expect("the pattern is valid")
});

fn normalised(Statement { keyword, text, .. }: &Statement) -> String {
    #[expect(clippy::expect_used, reason = "a constant pattern")]
    static MESSAGE_ID: LazyLock<Regex> = LazyLock::new(|| {
        Regex::new(r#"^((?:BO_|BO_TX_BU_|VAL_|SIG_VALTYPE_|SG_MUL_VAL_|BA_\s*"\w*"\s*(?:BO_|SG_))\s+)(\d+)\b"#)
            .expect("the pattern is valid")
    });
    // Real files hold 29-bit ids without the flag in bit 31, and `can-dbc` would cut those to 16 bits.
    let flag = |groups: &Captures| match groups[2].parse::<u32>() {
        Ok(id) if id > 0x7ff => format!("{}{}", &groups[1], id | 1 << 31),
        _ => groups[0].to_string(),
    };
    let text = MESSAGE_ID.replace(text, flag);
    match (keyword.as_str(), text.rfind('"')) {
        // Receivers are of no use here, and are often missing or listed without commas.
        ("SG_", Some(unit_end)) => format!("{} N", &text[..=unit_end]),
        ("BO_", _) if MESSAGE.find(&text).is_some_and(|head| head.end() == text.len()) => format!("{text} Vector__XXX"),
        _ => text.into(),
    }
}
