//! Why a step, or a part of one, cannot be read.

use crate::util::suggest::UnknownName;

/// Why a table or a value in a plan or a bench file cannot be read.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
pub enum ParseError {
    #[error(transparent)]
    UnknownName(#[from] UnknownName),
    #[error("{}", .0.iter().map(UnknownName::to_string).collect::<Vec<_>>().join("; "))]
    UnknownKeys(Vec<UnknownName>),
    #[error("expected a table such as {example}, found {found}")]
    NotATable { example: String, found: String },
    #[error("`{key}`: {cause}")]
    InvalidValue { key: &'static str, cause: String },
    #[error("`{key}` is missing")]
    MissingKey { key: &'static str },
    #[error("`{key}`: expected a text in quotes, found {found}")]
    NotAText { key: &'static str, found: String },
    #[error("`{key}` is empty")]
    Empty { key: &'static str },
    #[error("`into`: \"{name}\" is not a name of letters, digits, _ and -")]
    InvalidVariableName { name: String },
    #[error("`{key}` is {value}, but must be from {min} to {max}")]
    OutOfRange { key: &'static str, value: f64, min: f64, max: f64 },
    #[error("`{key}` is {value}, but must be a whole number")]
    NotWhole { key: &'static str, value: f64 },
    #[error("`{first}` and `{second}` cannot go together; keep one")]
    ConflictingKeys { first: &'static str, second: &'static str },
    #[error("{kind} needs one of: {keys}")]
    MissingOneOf { kind: String, keys: String },
    #[error("`type` takes at most {limit} characters")]
    TextTooLong { limit: usize },
    #[error("`{text}` is not bytes like 62 F1 90 \"ABC\" ?? *")]
    InvalidBytes { text: String },
    #[error("`{key}` must be longer than 0ms")]
    ZeroDuration { key: &'static str },
    #[error("`{key}` holds no check")]
    NoParts { key: &'static str },
    #[error(
        "the checks in `{key}` are judged at one moment: put `timeout`, `within`, `once`, `blinks` and `for` \
                 beside `{key}`, and any other check over time in a step of its own"
    )]
    PartOverTime { key: &'static str },
    #[error("{character:?} is not a key")]
    NotAKey { character: char },
    #[error("expected [x, y, width, height] or a region's name, found {found}")]
    NotARegion { found: String },
    #[error("`number`: \"{number}\" is not a number; its unit goes into `unit`")]
    NotANumber { number: String },
    #[error("expected a point [x, y] or a rectangle: {cause}")]
    NotAPointOrRect { cause: String },
    #[error("\"{text}\" is not a duration of up to a week; write it like \"300ms\", \"2s\" or \"5m\"")]
    InvalidDuration { text: String },
    #[error("{found} has no unit; write a duration like \"300ms\" or \"2s\"")]
    DurationWithoutUnit { found: String },
    #[error("expected a number or a name, found {found}")]
    NotAScalar { found: String },
    #[error("/{pattern}/ is not a regular expression: {cause}")]
    InvalidPattern { pattern: String, cause: String },
    #[error("/{pattern}/ matches any text, so it cannot fail; use + in place of * or ?")]
    PatternMatchesAnything { pattern: String },
    #[error("the variable `{name}` has not been read yet")]
    UnsetVariable { name: String },
    /// A rule that only one kind of table has.
    #[error("{0}")]
    Invalid(String),
}

impl ParseError {
    /// The same error, as one in the value of `key`.
    pub fn under(self, key: &'static str) -> Self {
        Self::InvalidValue { key, cause: self.to_string() }
    }
}

impl From<&str> for ParseError {
    fn from(rule: &str) -> Self {
        Self::Invalid(rule.into())
    }
}

impl From<serde_json::Error> for ParseError {
    fn from(error: serde_json::Error) -> Self {
        Self::Invalid(error.to_string())
    }
}
