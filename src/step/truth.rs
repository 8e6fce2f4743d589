//! The three answers that a look at the device can give.

use std::ops::Not;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Truth {
    Holds,
    Fails,
    /// It could not be told. No negation turns this into a pass.
    Unknown,
}

impl Truth {
    /// Whether at least `needed` of `parts` hold. Their order does not matter.
    pub fn at_least(needed: usize, parts: impl IntoIterator<Item = Self>) -> Self {
        let (mut holding, mut possible) = (0, 0);
        for part in parts {
            holding += usize::from(part == Self::Holds);
            possible += usize::from(part != Self::Fails);
        }
        match (holding >= needed, possible >= needed) {
            (true, _) => Self::Holds,
            (_, true) => Self::Unknown,
            _ => Self::Fails,
        }
    }
}

impl From<bool> for Truth {
    fn from(holds: bool) -> Self {
        if holds { Self::Holds } else { Self::Fails }
    }
}

impl Not for Truth {
    type Output = Self;

    fn not(self) -> Self {
        match self {
            Self::Holds => Self::Fails,
            Self::Fails => Self::Holds,
            Self::Unknown => Self::Unknown,
        }
    }
}

/// Whether a check asks for something or forbids it. A doubt must count against the device either way, so each has its
/// own rule: "Not connected" does not show the text "Connected", and yet "Connected" is not absent from it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Polarity {
    Wanted,
    Forbidden,
}
