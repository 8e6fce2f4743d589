//! `${name}`, `${name + 1}` and `${secret:NAME}` in texts. `$${` stands for a literal `${`.
//!
//! Parameters are filled in when a plan is loaded. Variables are filled into a step that is already
//! parsed, so what was read from the device is data and can never become an instruction.

use std::sync::LazyLock;

use regex::{Captures, Regex};
use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::Value;

use super::ParseError;

pub const SECRET_PREFIX: &str = "secret:";

#[expect(clippy::expect_used, reason = "a constant pattern")]
static PLACEHOLDER: LazyLock<Regex> =
    LazyLock::new(|| Regex::new(r"\$\$\{|\$\{([^{}]*)\}").expect("the pattern is valid"));

/// The names between `${` and `}` in `text`.
pub fn names(text: &str) -> impl Iterator<Item = &str> {
    PLACEHOLDER.captures_iter(text).filter_map(|groups| groups.get(1)).map(|inside| sum(inside.as_str()).0)
}

/// The name in `t + 1` or `t - 0.5`, and what is to be added. A minus needs its spaces, since a name may have one.
fn sum(inside: &str) -> (&str, Option<f64>) {
    let parts =
        inside.rsplit_once('+').map(|parts| (parts, 1.0)).or(inside.rsplit_once(" - ").map(|parts| (parts, -1.0)));
    let term = parts.and_then(|((name, term), sign)| Some((name.trim(), sign * term.trim().parse::<f64>().ok()?)));
    term.filter(|(name, term)| is_name(name) && term.is_finite())
        .map_or((inside, None), |(name, term)| (name, Some(term)))
}

/// `22.5°C` and 1 are `23.5°C`. `None` if the value begins with no number.
fn added(value: &str, term: f64) -> Option<String> {
    let (number, unit) =
        value.split_at(value.find(|c: char| !c.is_ascii_digit() && !"+-.,".contains(c)).unwrap_or(value.len()));
    let decimals = |text: &str| text.split_once(['.', ',']).map_or(0, |(_, decimals)| decimals.len());
    let digits = decimals(number).max(decimals(&term.to_string()));
    let total = format!("{:.digits$}", number.replace(',', ".").parse::<f64>().ok()? + term);
    Some(if number.contains(',') { total.replace('.', ",") } else { total } + unit)
}

pub fn has_placeholder(text: &str) -> bool {
    names(text).next().is_some()
}

pub fn is_name(name: &str) -> bool {
    !name.is_empty() && name.chars().all(|c| c.is_alphanumeric() || c == '_' || c == '-')
}

/// Replaces the placeholders that `lookup` knows by other template text.
pub fn expand(text: &str, lookup: impl Fn(&str) -> Option<String>) -> String {
    let value = |inside: &str| match sum(inside) {
        (name, Some(term)) => added(&lookup(name)?, term),
        (name, None) => lookup(name),
    };
    let replace =
        |groups: &Captures| groups.get(1).and_then(|inside| value(inside.as_str())).unwrap_or_else(|| groups[0].into());
    PLACEHOLDER.replace_all(text, replace).into_owned()
}

/// The final text: every placeholder filled by `lookup`, and escapes undone.
pub fn finish<E>(text: &str, mut lookup: impl FnMut(&str) -> Result<String, E>) -> Result<String, E> {
    let (mut done, mut copied) = (String::new(), 0);
    for groups in PLACEHOLDER.captures_iter(text) {
        let whole = groups.get_match();
        done.push_str(&text[copied..whole.start()]);
        match groups.get(1) {
            Some(name) => done.push_str(&lookup(name.as_str())?),
            None => done.push_str("${"),
        }
        copied = whole.end();
    }
    Ok(done + &text[copied..])
}

/// The text of a template whose variables are all filled.
pub fn literal(text: &str) -> String {
    text.replace("$${", "${")
}

pub(super) fn with_dummy_values(text: &str) -> String {
    expand(text, |_| Some("0".into()))
}

/// Whether the text under `key` is a regular expression.
pub fn is_pattern(key: &str) -> bool {
    matches!(key, "regex" | "console")
}

/// Calls `visit` on each string in `value`, with the key that it stands under.
pub fn visit_texts(value: &mut Value, visit: &mut impl FnMut(&str, &mut Value)) {
    fn descend(key: &str, value: &mut Value, visit: &mut impl FnMut(&str, &mut Value)) {
        match value {
            Value::String(_) => visit(key, value),
            Value::Array(items) => items.iter_mut().for_each(|item| descend(key, item, visit)),
            Value::Object(table) => table.iter_mut().for_each(|(key, item)| descend(key, item, visit)),
            _ => {}
        }
    }
    descend("", value, visit);
}

/// Each placeholder's name in `step`, with the key that it stands under.
pub fn placeholders_in(step: &impl Serialize) -> Vec<(String, String)> {
    let mut found = Vec::new();
    visit_texts(&mut serde_json::to_value(step).unwrap_or_default(), &mut |key, text| {
        found.extend(names(text.as_str().unwrap_or_default()).map(|name| (key.into(), name.into())));
    });
    found
}

/// `step` with its variables filled in. Inside a regular expression, a value matches itself alone.
pub fn fill_variables<T: Serialize + DeserializeOwned>(
    step: &T,
    lookup: impl Fn(&str) -> Option<String>,
) -> Result<T, ParseError> {
    let mut value = serde_json::to_value(step)?;
    let (mut unset, mut no_number) = (None, None);
    visit_texts(&mut value, &mut |key, text| {
        let template = text.as_str().unwrap_or_default();
        let is_unset = |name: &&str| !name.starts_with(SECRET_PREFIX) && lookup(name).is_none();
        unset = unset.take().or(names(template).find(is_unset).map(String::from));
        let quote = |value: String| if is_pattern(key) { regex::escape(&value) } else { value.replace("${", "$${") };
        let filled = expand(template, |name| lookup(name).map(quote));
        no_number = no_number.take().or(names(&filled).find(|name| !name.starts_with(SECRET_PREFIX)).map(String::from));
        *text = filled.into();
    });
    match (unset, no_number) {
        (Some(name), _) => Err(ParseError::UnsetVariable { name }),
        (_, Some(name)) => {
            Err(ParseError::Invalid(format!("the variable `{name}` is no number, so nothing can be added to it")))
        }
        _ => serde_json::from_value(value).map_err(ParseError::from),
    }
}
