//! Whether a model's checks say what the tester's sentence says. The model has no say in this.

use std::sync::LazyLock;

use regex::Regex;
use vision::text::{is_unit, normalise};

use crate::config::has_words;
use crate::step::{
    Action, Check, Condition, PlanDuration, Query, Region, Seen, Selector, Watch, WidgetState, template,
};

/// Words that say nothing which a check could lack.
pub(super) const FILLERS: &str = "the a an is are be been should must shall will it its there now then that this to of in at as with by for and \
    show shows shown showing display displays displayed appear appears visible see seen can read reads says say text value \
    make sure ensure verify check set turn turns turned switch switched please me i want";
pub(super) const OPENING: &str = "open opens opened go navigate page screen tab menu view bring up";
pub(super) const NEGATIONS: &str = "no not never none nothing without absent gone hidden disappear disappears disappeared cannot t nor \
    kein keine nicht nie ohne pas aucun sans non sin";
const REMOVING: &str = "close closes closed dismiss dismissed hide remove removed clear cleared delete deleted cancel leave rid off away out";
const COMPARING: &str = "least most above below over under between more less than exceed exceeds about around approximately roughly tolerance";
pub(super) const ON: &str = "on enable enabled activate activated active";
pub(super) const OFF: &str = "off disable disabled deactivate deactivated inactive";
const COUNTS: &str = "times time steps step notches";

#[expect(clippy::expect_used, reason = "constant patterns")]
pub(super) static PATTERNS: LazyLock<[Regex; 4]> = LazyLock::new(|| {
    let quote = r#""([^"]+)"|(?:^|\s)'([^']+)'(?:\W|$)"#;
    let number = r"(-?[0-9]+(?:[.,:][0-9]+)*)\s*(°\s?[CF]?|%|\p{L}[\p{L}/]*)?";
    let clause = r"(?i)[;\n]|[,.]\s|\s(?:and|then)\s";
    let preposition = r"(?i)\bon\s+(the\s+(screen|display)|screen\b)|\b(the|a)\s+screen\b";
    [quote, number, clause, preposition].map(|pattern| Regex::new(pattern).expect("the pattern is valid"))
});

/// In lower case, with `HVAC_TargetTemp` as three.
pub fn words(text: &str) -> Vec<String> {
    let (mut spaced, mut last) = (String::new(), ' ');
    for character in normalise(text).chars() {
        spaced.extend((last.is_lowercase() && character.is_uppercase()).then_some(' '));
        spaced.push(if character.is_alphanumeric() { character } else { ' ' });
        last = character;
    }
    spaced.to_lowercase().split_whitespace().map(String::from).collect()
}

/// So that "temp" finds "temperature".
pub fn stems(text: &str) -> Vec<String> {
    words(text).iter().map(|word| word.chars().take(4).collect()).collect()
}

pub(super) fn is_in(list: &str, word: &str) -> bool {
    list.split(' ').any(|listed| listed == word)
}

fn squeezed(text: &str) -> String {
    normalise(text).to_lowercase().replace(char::is_whitespace, "")
}

#[derive(Debug, PartialEq)]
pub(super) struct Number {
    /// Spelt alike for equal values.
    value: String,
    before: String,
    after: String,
}

pub(super) fn numbers(text: &str) -> Vec<Number> {
    let text = normalise(text);
    let number = |found: regex::Captures| {
        let digits = found.get(1)?;
        let (lead, after) = (&text[..digits.start()], found.get(2).map_or("", |unit| unit.as_str()));
        // The 2 of "MP2" is no number, and the dash of "CK-20417" is no sign.
        let is_joined = lead.ends_with(|c: char| c.is_alphanumeric() || c == '_');
        let digits = if is_joined { digits.as_str().strip_prefix('-')? } else { digits.as_str() };
        let value = digits.replace(',', ".").parse::<f64>().map_or(digits.into(), |value| value.to_string());
        Some(Number { value, before: words(lead).pop().unwrap_or_default(), after: squeezed(after) })
    };
    PATTERNS[1].captures_iter(&text).filter_map(number).collect()
}

/// What one check names.
#[derive(Default)]
pub(super) struct CheckTerms {
    /// The text that it reads, and whether that must be a whole element.
    pub shown: Option<(String, bool)>,
    /// Its anchors, region, image, signal and colour.
    pub names: Vec<String>,
    /// A signal's value or bounds, or a console pattern.
    pub values: Vec<String>,
    pub state: Option<bool>,
    pub is_loose: bool,
}

impl CheckTerms {
    pub fn of(check: &Check) -> Self {
        let mut terms = Self::default();
        match &check.condition {
            Condition::Seen(seen) => {
                let Seen { query, color, state, value, .. } = &**seen;
                terms.shown = match &query.selector {
                    Selector::Text { text }
                    | Selector::Heading { heading: text }
                    | Selector::Switch { switch: text } => Some((text.clone(), true)),
                    Selector::Contains { contains } => Some((contains.clone(), false)),
                    Selector::Widget(name) => {
                        terms.names.extend([name.label.clone(), name.kind.to_string()]);
                        terms.is_loose = value.as_ref().is_some_and(|test| {
                            test.tolerance > 0.0
                                || test.number.is_none() && test.percent.is_none() && !test.is_about_text()
                        });
                        terms.values.extend(value.as_ref().map(ToString::to_string));
                        Some((name.label.clone(), true))
                    }
                    Selector::Number { number, tolerance, unit } => {
                        terms.is_loose = *tolerance > 0.0;
                        terms.values.extend(terms.is_loose.then(|| tolerance.to_string()));
                        Some((format!("{number} {}", unit.as_deref().unwrap_or_default()), true))
                    }
                    _ => None,
                };
                query.walk(&mut |part: &Query| {
                    let anchor = if let (Selector::Text { text }, false) = (&part.selector, std::ptr::eq(part, query)) {
                        Some(text.as_str())
                    } else {
                        None
                    };
                    let region = if let Some(Region::Named(name)) = &part.region { Some(name.as_str()) } else { None };
                    terms.names.extend(
                        [anchor, region, part.selector.reference().map(|image| image.0)]
                            .into_iter()
                            .flatten()
                            .map(String::from),
                    );
                });
                terms.names.extend(color.map(String::from));
                terms.state = state.and_then(WidgetState::is_on);
                terms.values.extend(state.filter(|state| state.is_on().is_none()).map(|state| state.to_string()));
            }
            Condition::Signal { signal, test } => {
                let bounds = [test.min, test.max, Some(test.tolerance).filter(|margin| *margin > 0.0)];
                terms.is_loose = bounds.iter().any(Option::is_some);
                terms.values = test
                    .equals
                    .iter()
                    .map(ToString::to_string)
                    .chain(bounds.iter().flatten().map(f64::to_string))
                    .collect();
                terms.state = terms
                    .values
                    .first()
                    .map(|value| value.to_lowercase())
                    .filter(|value| is_in(ON, value) || is_in(OFF, value))
                    .map(|value| is_in(ON, &value));
                terms.names = vec![signal.clone(), "signal".into()];
            }
            Condition::Console { console, .. } => {
                // A pattern with a choice or an optional part need not match its own words.
                let pattern =
                    Some(String::from(console.clone())).filter(|text| !text.contains(['|', '?', '*', '{', '[']));
                terms.values.extend(pattern.map(|pattern| pattern.replace(['\\', '^', '$'], "")));
                terms.names = vec!["console prints".into()];
            }
            Condition::Message { message } | Condition::Watch(Watch::Cycle { message, .. }) => {
                terms.names = vec![message.clone(), "message".into()]
            }
            _ => {}
        }
        terms
    }

    fn text(&self) -> &str {
        self.shown.as_ref().map_or("", |(text, _)| text)
    }
}

pub struct SentenceMatcher<'a> {
    pub(super) sentence: &'a str,
    is_goal: bool,
    quotes: Vec<String>,
    /// The sentence without its quotes and placeholders.
    rest: String,
}

impl<'a> SentenceMatcher<'a> {
    pub fn new(sentence: &'a str, is_goal: bool) -> Self {
        let plain = normalise(&template::expand(sentence, |_| Some(String::new())));
        let quotes = PATTERNS[0]
            .captures_iter(&plain)
            .filter_map(|found| Some(found.get(1).or(found.get(2))?.as_str().to_string()));
        let quotes = quotes.filter(|quote| !quote.trim().is_empty()).collect();
        Self { sentence, is_goal, quotes, rest: PATTERNS[0].replace_all(&plain, " ").into() }
    }

    fn says(&self, list: &str) -> bool {
        words(&PATTERNS[3].replace_all(&self.rest, " ")).iter().any(|word| is_in(list, word))
    }

    /// Its quoted texts and its numbers with a unit, which a plain sentence about the screen promises to be there.
    pub fn literals(&self) -> Vec<Check> {
        let measures =
            numbers(&self.rest).into_iter().filter(|number| is_unit(&number.after) && span_of(number).is_none());
        let texts =
            self.quotes.iter().cloned().chain(measures.map(|number| format!("{} {}", number.value, number.after)));
        let is_plain = ![NEGATIONS, REMOVING, COMPARING, "or if"].iter().any(|list| self.says(list));
        texts.filter(|_| is_plain).map(|text| Query::contains(&text).into()).collect()
    }

    /// Why these checks cannot stand for the sentence. `done` are a goal's actions.
    pub fn objection(&self, checks: &[Check], done: &[&Action]) -> Option<String> {
        let leaves: Vec<(&Check, CheckTerms)> =
            checks.iter().flat_map(leaves).map(|check| (check, CheckTerms::of(check))).collect();
        let actions = done.iter().map(ToString::to_string).collect::<Vec<_>>().join(" ; ");
        if checks.iter().any(has_choice) && !self.says("or either any") {
            return Some("`any` needs a sentence that allows a choice".into());
        }
        let is_negative = |(check, terms): &(&Check, CheckTerms)| {
            check.presence.ends_absent()
                || terms.state == Some(false)
                || words(terms.text()).iter().any(|word| is_in(NEGATIONS, word))
        };
        if !self.is_goal
            && self.says(NEGATIONS)
            && !self.says("than")
            && !leaves.is_empty()
            && !leaves.iter().any(is_negative)
        {
            return Some("the sentence denies something, and no check does".into());
        }
        let quotes = self.quotes.iter().filter(|quote| {
            !has_words(&actions, quote) && !leaves.iter().any(|(_, terms)| self.holds_quote(terms, quote))
        });
        let own = numbers(&self.rest);
        let is_done = |number: &&Number| {
            self.is_goal
                && (is_in(COUNTS, &number.after) || numbers(&actions).iter().any(|done| done.value == number.value))
        };
        let missing = own.iter().filter(|number| {
            !is_done(number) && !leaves.iter().any(|(check, terms)| self.holds_number(check, terms, number))
        });
        let missing: Vec<String> =
            quotes.map(|quote| format!("\"{quote}\"")).chain(missing.map(|number| number.value.clone())).collect();
        if !missing.is_empty() {
            return Some(format!("no check has {} as the sentence has it", missing.join(" or ")));
        }
        leaves.iter().find_map(|(check, terms)| Some(format!("the check that {check} {}", self.misfit(check, terms)?)))
    }

    fn misfit(&self, check: &Check, terms: &CheckTerms) -> Option<&'static str> {
        let allowed = numbers(self.sentence);
        let is_foreign =
            |text: &str| numbers(text).iter().any(|number| allowed.iter().all(|own| own.value != number.value));
        let (is_on, is_off) = (self.says(ON), self.says(OFF));
        let misfits = [
            (
                check.presence.ends_absent() && !self.says(NEGATIONS) && !self.says(REMOVING),
                "denies what the sentence does not",
            ),
            (
                terms.is_loose && !self.says(COMPARING) && !self.sentence.contains(['<', '>', '±']),
                "is looser than the sentence",
            ),
            (
                is_on != is_off && !self.says(NEGATIONS) && terms.state == Some(is_off),
                "says the opposite of the sentence",
            ),
            (
                (!self.is_goal || !allowed.is_empty()) && is_foreign(terms.text()),
                "has a number that the sentence does not",
            ),
            (
                self.is_goal && matches!(check.condition, Condition::Changed { .. } | Condition::Still { .. }),
                "would hold after any action",
            ),
        ];
        misfits.into_iter().find(|(is_so, _)| *is_so).map(|(_, why)| why)
    }

    fn holds_quote(&self, terms: &CheckTerms, quote: &str) -> bool {
        let may_be_part = self.says("contain contains include includes mention mentions part begins starts ends");
        let is_shown = terms.shown.as_ref().is_some_and(|(text, is_whole)| {
            (*is_whole || may_be_part)
                && (squeezed(text) == squeezed(quote) || has_words(text, quote) && has_words(self.sentence, text))
        });
        let is_value = terms.values.iter().any(|value| has_words(value, quote)) && !self.is_about_screen();
        is_shown || is_value || terms.names.iter().any(|name| squeezed(name) == squeezed(quote))
    }

    /// Then a signal is no proof: the screen may show something else.
    fn is_about_screen(&self) -> bool {
        self.says("show shows shown display displays displayed reads visible appears see")
            && !self.says("signal console bus")
    }

    fn holds_number(&self, check: &Check, terms: &CheckTerms, number: &Number) -> bool {
        let own_span = match &check.condition {
            Condition::Still { still: span, .. }
            | Condition::Watch(
                Watch::NoFreeze { no_freeze: span, .. }
                | Watch::NoFlicker { no_flicker: span, .. }
                | Watch::Cycle { cycle: span, .. },
            ) => Some(*span),
            _ => None,
        };
        let spans = if number.before == "within" { [check.within, None] } else { [check.presence.lasting, own_span] };
        let has_value = |text: &str| numbers(text).iter().any(|found| found.value == number.value);
        let is_shown = numbers(terms.text())
            .iter()
            .any(|found| found.value == number.value && (found.after == number.after || !is_unit(&number.after)));
        is_shown
            || span_of(number).is_some_and(|span| spans.contains(&Some(span)))
            || check.blinks.is_some_and(|blink| blink.hz.to_string() == number.value)
            || terms.values.iter().any(|value| has_value(value)) && (terms.shown.is_some() || !self.is_about_screen())
            || terms.names.iter().any(|name| has_value(name) && has_words(self.sentence, name))
    }
}

fn span_of(number: &Number) -> Option<PlanDuration> {
    format!("{}{}", number.value, number.after)
        .parse()
        .ok()
        .filter(|_| ["within", "for", "every"].contains(&number.before.as_str()))
}

pub(super) fn leaves(check: &Check) -> Vec<&Check> {
    [check].into_iter().chain(check.condition.parts().iter().flat_map(leaves)).collect()
}

pub(super) fn has_choice(check: &Check) -> bool {
    leaves(check).iter().any(|check| matches!(check.condition, Condition::Any { .. }))
}
