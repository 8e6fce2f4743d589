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

/// Says that `typed` is no known `kind`, with the likely fix or else the choices.
pub fn unknown<'a>(kind: &str, typed: &str, known: impl IntoIterator<Item = &'a str>) -> String {
    const MAX_LISTED: usize = 30;
    let known: Vec<&str> = known.into_iter().collect();
    match closest(typed, known.iter().copied()) {
        Some(meant) => format!("unknown {kind} `{typed}`; did you mean `{meant}`?"),
        None if known.is_empty() => format!("unknown {kind} `{typed}`; none is defined"),
        None if known.len() > MAX_LISTED => format!("unknown {kind} `{typed}`"),
        None => format!("unknown {kind} `{typed}`; use one of: {}", known.join(", ")),
    }
}
