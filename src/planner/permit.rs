//! What a goal's words allow a model to do beyond touching and typing.

use crate::config::{BenchConfig, has_words};
use crate::engine::{DRASTIC_LABELS, Permit};

/// A goal with one of these words frees the others, since a reset is confirmed by "Erase".
const KINDRED: [&[&str]; 4] =
    [&["reset", "erase", "delete", "wipe", "remove"], &["install", "update"], &["call", "dial"], &["emergency", "sos"]];

const TOUCHING: [&str; 18] = [
    "tap",
    "taps",
    "tapping",
    "press",
    "pressing",
    "click",
    "clicking",
    "touch",
    "touching",
    "touchscreen",
    "swipe",
    "swiping",
    "drag",
    "dragging",
    "button",
    "buttons",
    "slider",
    "knob",
];

/// How a goal begins that asks for a state, and not for something to be done.
const STATE_VERBS: &str =
    "open go navigate show bring turn switch enable disable activate deactivate set make ensure get start stop";

pub fn asks_for_state(goal: &str) -> bool {
    let words = super::evidence::words(goal);
    let names_action = |word: &String| {
        TOUCHING.contains(&word.as_str()) || ["then", "again", "next", "type", "back"].contains(&word.as_str())
    };
    words.first().is_some_and(|first| STATE_VERBS.split(' ').any(|verb| verb == first))
        && !words.iter().any(names_action)
}

pub fn of_words(goal: &str, config: &BenchConfig) -> Permit {
    let says = |wordings: &[&str]| wordings.iter().any(|words| has_words(goal, words));
    let has_name = |name: &str| goal.split(|c: char| !c.is_alphanumeric() && c != '_').any(|word| word == name);
    // Where a goal speaks of touching, a plain word such as "speed" is more likely the name of a control.
    let is_named = |name: &str| {
        if says(&TOUCHING) {
            has_name(name) && name.chars().skip(1).any(|c| c == '_' || c.is_uppercase())
        } else {
            has_words(goal, name)
        }
    };
    let spaced = |name: &str| super::evidence::words(name).join(" ");
    let signals =
        config.catalog.buses.iter().flat_map(|bus| bus.database.signals()).map(|(_, signal)| signal.name.as_str());
    let aliased = config
        .aliases
        .iter()
        .filter(|(name, _)| is_named(name) && !says(&TOUCHING))
        .filter_map(|(_, alias)| config.catalog.find(&alias.signal).ok());
    let named = signals
        .filter(|name| is_named(name) || is_named(&spaced(name)))
        .chain(aliased.map(|found| found.signal.name.as_str()));
    let verbs = [
        ("diag", says(&["diagnostic request", "diagnostic session", "uds", "dtc", "dtcs"]) || has_name("DID")),
        ("restbus", says(&["restbus", "rest bus"])),
        ("fault", says(&["inject", "corrupt", "alive counter"])),
        ("send_frame", says(&["frame"]) && goal.contains('#')),
    ];
    let is_freed = |word: &str| says(&[word]) || KINDRED.iter().any(|words| words.contains(&word) && says(words));
    Permit {
        signals: named.map(String::from).collect::<std::collections::BTreeSet<_>>().into_iter().collect(),
        power: says(&[
            "power cycle",
            "power on",
            "power off",
            "power up",
            "power down",
            "cut the power",
            "cycle the power",
            "reboot",
            "restart the device",
        ]),
        console: says(&["the console", "serial console", "console command", "shell command", "serial port"]),
        apps: Vec::new(),
        bus: verbs.into_iter().filter(|(_, is_said)| *is_said).map(|(verb, _)| verb.into()).collect(),
        avoided: DRASTIC_LABELS.into_iter().filter(|word| !is_freed(word)).map(String::from).collect(),
    }
}
