//! Why a sentence is not understood.

use crate::dbc::ValueError;
use crate::step::ParseError;

/// The part of a sentence that the grammar does not understand.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
pub enum PhraseError {
    #[error(transparent)]
    Parse(#[from] ParseError),
    #[error(transparent)]
    Value(#[from] ValueError),
    #[error("it is empty")]
    Empty,
    #[error("a quote is not closed")]
    UnclosedQuote,
    #[error("a quoted text is empty")]
    EmptyQuote,
    #[error("it is longer than {limit} words")]
    TooLong { limit: usize },
    #[error("the region `{region}` has nothing in common with `{others}`")]
    DisjointRegions { region: String, others: String },
    #[error("it names two displays for one thing")]
    TwoDisplays,
    #[error("{phrase} has the same relation twice")]
    RepeatedRelation { phrase: String },
    #[error("{phrase} is not one label")]
    NotALabel { phrase: String },
    #[error(
        "`{word}` in {phrase} has no meaning here; quote a label that has this word, and name a place under [regions] in the bench file"
    )]
    ReservedWord { word: String, phrase: String },
    #[error("{phrase} is too long to be taken for a label; quote it if it is one")]
    LabelTooLong { phrase: String },
    #[error("a goal touches the display of its step; give the step or the test a `display`")]
    OtherDisplay,
    #[error("{phrase} is not a picture under [images] in the bench file")]
    UnknownImage { phrase: String },
    #[error("{phrase} is not one value")]
    NotAValue { phrase: String },
    #[error("{signal} is in {expected}, not in {unit}")]
    WrongUnit { signal: String, expected: String, unit: String },
    #[error("the comma in {number} may part thousands or decimals; write it with a point or none")]
    AmbiguousComma { number: String },
    #[error("{clause} must follow `set NAME to VALUE`; otherwise say what the screen shows")]
    VerifyWithoutSet { clause: String },
    #[error("the text to type in {clause} must be in quotes")]
    UnquotedTextToType { clause: String },
    #[error("{name} is neither a signal nor a name under [aliases] in the bench file")]
    UnknownSignal { name: String },
    #[error(
        "{clause} is none of the phrases for open, tap, turn on, turn off, set, type, press, scroll, swipe, drag, wait, power and verify"
    )]
    UnknownAction { clause: String },
    #[error(
        "{value} could be anywhere on the screen; write a number with its unit, or give the alias {name} a `region`"
    )]
    UnplacedValue { value: String, name: String },
    #[error("the end of {statement} could mean one of its parts or all; write a sentence for each")]
    AmbiguousEnding { statement: String },
    #[error("{limit} is not a duration such as `200 ms`")]
    NotADuration { limit: String },
    #[error("{clause} has none of the forms `the screen shows \"X\"`, `\"X\" is not shown` and `NAME is VALUE`")]
    UnknownExpectation { clause: String },
    #[error("say in which colour and how fast {subject} blinks, as in `blinks green at 1.5 Hz`")]
    IncompleteBlink { subject: String },
    #[error("the console's text {printed} must be in quotes")]
    UnquotedConsoleText { printed: String },
    #[error(
        "{subject} is not the screen, a display or a name under [regions] in the bench file; if it is a label on the screen, quote it"
    )]
    UnknownPlace { subject: String },
    #[error("`and` or `or` in {phrase} can be read in two ways; write a sentence for each thing")]
    AmbiguousConjunction { phrase: String },
    #[error("{thing} may be a text or a description; put it in quotes if it is the very text")]
    TextOrDescription { thing: String },
    #[error("{subject} is not a quoted text, or a name under [regions] or [images] in the bench file")]
    UnknownColoredThing { subject: String },
    #[error("it says what {subject} is not; say what it is")]
    NegatedValue { subject: String },
    #[error("{phrase} is not a number")]
    NotANumber { phrase: String },
    #[error("say which colour {subject} has, such as `is amber` or `is not amber`")]
    MissingColor { subject: String },
    #[error("it does not say what {subject} must be")]
    MissingValue { subject: String },
    #[error(
        "{subject} is not a signal, or a name under [aliases] or [regions] in the bench file, and {value} is not `shown`, `on` or `off`"
    )]
    UnknownSubject { subject: String, value: String },
}
