//! Checks that repeat a sentence word for word.

use vision::text::normalise;

use super::sentence::{
    CheckTerms, FILLERS, NEGATIONS, OFF, ON, OPENING, PATTERNS, SentenceMatcher, has_choice, is_in, leaves, numbers,
    words,
};
use crate::step::{Check, Condition, Query, Region, Relation, Seen, template};

impl SentenceMatcher<'_> {
    /// Whether each clause is said by one check alone, word for word. Then no judgement is needed.
    pub fn is_said_by(&self, checks: &[Check]) -> bool {
        let sentence = normalise(&template::expand(self.sentence, |_| Some("secret".into())));
        let all: Vec<&Check> = checks.iter().filter(|check| !has_choice(check)).flat_map(leaves).collect();
        let is_said = |clause: &str| {
            let clause = words(&PATTERNS[3].replace_all(clause, " "));
            clause.iter().all(|word| is_in(FILLERS, word)) || all.iter().any(|check| covers(check, &clause))
        };
        !all.is_empty()
            && words(&sentence).iter().any(|word| !is_in(FILLERS, word))
            && PATTERNS[2].split(&sentence).all(is_said)
    }
}

fn covers(check: &Check, clause: &[String]) -> bool {
    let said = CheckTerms::of(check);
    // "Connected" is part of "Not connected", but a number with its unit is exact.
    let text = said
        .shown
        .as_ref()
        .filter(|(text, is_whole)| *is_whole || !numbers(text).is_empty())
        .map_or("", |(text, _)| text);
    let is_heading = check.query().is_some_and(|query| query.selector.heading().is_some());
    let implied = [
        (is_heading, OPENING),
        (said.state == Some(true), ON),
        (said.state == Some(false), OFF),
        (check.presence.ends_absent(), NEGATIONS),
    ];
    let says = |list: &str| clause.iter().any(|word| is_in(list, word));
    let is_within = |text: &String| words(text).iter().all(|word| clause.contains(word));
    let (mut directions, mut is_placed_as_said) = (Vec::new(), true);
    if let Some(Seen { query, color, .. }) = check.condition.seen() {
        query.walk(&mut |part: &Query| directions.extend(part.relations.keys().map(|relation| direction(*relation))));
        // Whatever narrows an absence weakens it.
        let is_named = |part: &Query| {
            let is_local = matches!(part.region, Some(Region::Rect(_))) || part.index.is_some();
            !is_local && part.relations.values().all(|anchor| anchor.query().is_some())
        };
        query.walk(&mut |part: &Query| is_placed_as_said &= !check.presence.ends_absent() || is_named(part));
        is_placed_as_said &= directions.iter().all(|words| says(words))
            && (!check.presence.ends_absent() || color.is_none() && said.names.iter().all(is_within));
    }
    let is_valued_as_said = match said.state {
        Some(is_on) => is_on || says(OFF),
        None if matches!(check.condition, Condition::Signal { .. } | Condition::Console { .. }) => {
            !said.values.is_empty() && said.values.iter().all(is_within)
        }
        None => true,
    };
    let own: Vec<String> =
        said.names.iter().chain(&said.values).flat_map(|name| words(name)).chain(words(text)).collect();
    let is_covered = |word: &String| {
        is_in(FILLERS, word)
            || own.contains(word)
            || directions.iter().any(|words| is_in(words, word))
            || implied.iter().any(|(is_so, list)| *is_so && is_in(list, word))
    };
    let is_denied = clause.iter().any(|word| is_in(NEGATIONS, word) && !own.contains(word));
    let adds_nothing = words(text).iter().all(|word| clause.contains(word));
    let names_something = own.iter().any(|word| clause.contains(word));
    clause.iter().all(is_covered)
        && adds_nothing
        && is_placed_as_said
        && is_valued_as_said
        && names_something
        && !said.is_loose
        && is_denied == check.presence.ends_absent()
}

fn direction(relation: Relation) -> &'static str {
    match relation {
        Relation::Above => "above over",
        Relation::Below => "below under beneath",
        Relation::LeftOf => "left",
        Relation::RightOf => "right",
        Relation::Inside => "inside",
        Relation::Near => "near beside next",
    }
}
