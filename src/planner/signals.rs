//! Signals by the words of a sentence, so that a model never gets a whole DBC.

use std::sync::Arc;

use super::evidence::stems;
use crate::config::{BenchConfig, Bus, has_words};
use crate::dbc::{Message, Signal};

const MAX_VALUE_NAMES: usize = 12;

/// A line for each of the `most` best matches.
pub fn search<'a>(config: &'a BenchConfig, words: &str, most: usize) -> Vec<String> {
    let wanted: Vec<String> = stems(words).into_iter().filter(|stem| stem.len() > 2).collect();
    let all = config
        .catalog
        .buses
        .iter()
        .flat_map(|bus| bus.database.signals().map(move |(message, signal)| (bus, message, signal)));
    let with_stems = |(bus, message, signal): (_, _, &'a Signal)| {
        let aliases =
            config.aliases.iter().filter(|(_, alias)| alias.signal == signal.name).map(|(name, _)| name.as_str());
        (stems(&aliases.chain([signal.name.as_str()]).collect::<Vec<_>>().join(" ")), bus, message, signal)
    };
    let known: Vec<_> = all.filter(|(.., signal)| signal.unusable.is_none()).map(with_stems).collect();
    // A word that half the bus shares says little.
    let weights: Vec<usize> = wanted
        .iter()
        .map(|stem| 2 + 10_000 / known.iter().filter(|entry| entry.0.contains(stem)).count().max(1))
        .collect();
    let scored = known.into_iter().map(|(own, bus, message, signal): (_, &Arc<Bus>, &Message, _)| {
        let of_message = stems(&message.name);
        let shared = wanted
            .iter()
            .zip(&weights)
            .map(|(stem, weight)| if own.contains(stem) { *weight } else { usize::from(of_message.contains(stem)) });
        (shared.sum::<usize>() + 100_000 * usize::from(has_words(words, &signal.name)), bus, message, signal)
    });
    let mut found: Vec<_> = scored.filter(|(score, ..)| *score > 0).collect();
    found.sort_by_key(|(score, .., signal)| (std::cmp::Reverse(*score), signal.name.len()));
    let lines = found.into_iter().take(most).map(|(_, bus, message, signal)| {
        let whole = format!("{}.{}.{}", bus.name, message.name, signal.name);
        let name = if config.catalog.has(&signal.name) { &signal.name } else { &whole };
        let names = signal
            .value_names
            .iter()
            .take(MAX_VALUE_NAMES)
            .map(|(_, name)| name.clone())
            .reduce(|all, name| format!("{all}, {name}"));
        let values = names.unwrap_or_else(|| format!("{} to {} {}", signal.limits().0, signal.limits().1, signal.unit));
        format!(
            "{name} ({}{})",
            values.trim_end(),
            if config.catalog.find_writable(&whole).is_ok() { ", sent by the bench" } else { "" }
        )
    });
    lines.collect()
}
