//! "Did you mean" for mistyped names.

/// The candidate that `typed` was most likely meant to be.
pub fn closest<'a>(typed: &str, candidates: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    let typed = typed.to_lowercase();
    candidates
        .into_iter()
        .map(|candidate| (strsim::osa_distance(&typed, &candidate.to_lowercase()), candidate))
        .filter(|(distance, candidate)| *distance <= (typed.len().max(candidate.len()) / 3).max(1))
        .min_by_key(|(distance, _)| *distance)
        .map(|(_, candidate)| candidate)
}

/// A name that is not among the known ones.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[error("unknown {kind} `{typed}`{hint}")]
pub struct UnknownName {
    pub kind: &'static str,
    pub typed: String,
    pub hint: Hint,
}

/// What to write in place of an unknown name.
#[derive(Clone, Debug, PartialEq)]
pub enum Hint {
    Closest(String),
    Choices(Vec<String>),
    TooManyToList,
}

impl std::fmt::Display for Hint {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        match self {
            Self::Closest(meant) => write!(f, "; did you mean `{meant}`?"),
            Self::Choices(known) if known.is_empty() => f.write_str("; none is defined"),
            Self::Choices(known) => write!(f, "; use one of: {}", known.join(", ")),
            Self::TooManyToList => Ok(()),
        }
    }
}

/// Says that `typed` is no known `kind`, with the likely fix or else the choices.
pub fn unknown<'a>(kind: &'static str, typed: &str, known: impl IntoIterator<Item = &'a str>) -> UnknownName {
    const MAX_LISTED: usize = 30;
    let known: Vec<&str> = known.into_iter().collect();
    let hint = match closest(typed, known.iter().copied()) {
        Some(meant) => Hint::Closest(meant.into()),
        None if known.len() > MAX_LISTED => Hint::TooManyToList,
        None => Hint::Choices(known.into_iter().map(String::from).collect()),
    };
    UnknownName { kind, typed: typed.into(), hint }
}
