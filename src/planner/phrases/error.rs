//! Why a sentence is not understood.

use crate::dbc::ValueError;
use crate::step::ParseError;
use crate::vocabulary::TokenError;

/// The part of a sentence that the grammar does not understand.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
pub enum PhraseError {
    #[error(transparent)]
    Parse(#[from] ParseError),
    #[error(transparent)]
    Value(#[from] ValueError),
    #[error("it is empty")]
    Empty,
    #[error(transparent)]
    Tokens(#[from] TokenError),
    /// This pattern is not the one; a later one, or the caller, says more.
    #[error("it fits none of the known phrases")]
    NoFit,
    #[error("it can be read in too many ways; write shorter sentences")]
    TooIntricate,
    #[error("{phrase} refers to something that no sentence of this test has named before")]
    NothingBefore { phrase: String },
    #[error("only a widget or an icon can be chosen by its colour; say what it is, as in `the red button`")]
    ColoredTarget,
    #[error("the region `{region}` has nothing in common with `{others}`")]
    DisjointRegions { region: String, others: String },
    #[error("it names two displays for one thing")]
    TwoDisplays,
    #[error("it gives one thing the same relation twice")]
    RepeatedRelation,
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
    #[error(
        "{phrase} is neither a known icon nor a picture under [images] in the bench file; `screen widgets` lists the icons of a screen"
    )]
    UnknownImage { phrase: String },
    #[error("{phrase} is not one value")]
    NotAValue { phrase: String },
    #[error("{signal} is in {expected}, not in {unit}")]
    WrongUnit { signal: String, expected: String, unit: String },
    #[error("the comma in {number} may part thousands or decimals; write it with a point or none")]
    AmbiguousComma { number: String },
    #[error("`verify display` must follow `set NAME to VALUE`; otherwise say what the screen shows")]
    VerifyWithoutSet,
    #[error("the text to type, {clause}, must be in quotes")]
    UnquotedTextToType { clause: String },
    #[error("{name} is neither a signal nor a name under [aliases] in the bench file")]
    UnknownSignal { name: String },
    #[error(
        "{clause} is none of the phrases for open, tap, choose, tick, turn on, set, raise, lower, type, press, scroll, swipe, drag, wait, power and verify"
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
    #[error(
        "{subject} has no one colour or state that can be checked; name a text, an icon, or a region of the bench file"
    )]
    UnknownColoredThing { subject: String },
    #[error("it says what {subject} is not; say what it is")]
    NegatedValue { subject: String },
    #[error("{phrase} is not a number")]
    NotANumber { phrase: String },
    #[error("say which colour {subject} has, such as `is amber` or `is not amber`")]
    MissingColor { subject: String },
}

impl PhraseError {
    /// This one, unless it says nothing.
    pub(super) fn or(self, other: Self) -> Self {
        if self == Self::NoFit || other.is_final() { other } else { self }
    }

    /// Whether the sentence was understood and is wrong, so that another reading would only hide the mistake.
    pub(super) fn is_final(&self) -> bool {
        matches!(
            self,
            Self::Value(_)
                | Self::WrongUnit { .. }
                | Self::AmbiguousComma { .. }
                | Self::AmbiguousEnding { .. }
                | Self::AmbiguousConjunction { .. }
                | Self::DisjointRegions { .. }
                | Self::UnplacedValue { .. }
                | Self::UnknownSignal { .. }
                | Self::MissingColor { .. }
                | Self::IncompleteBlink { .. }
                | Self::UnquotedConsoleText { .. }
                | Self::NothingBefore { .. }
                | Self::OtherDisplay
                | Self::TwoDisplays
                | Self::TooIntricate
        )
    }
}
