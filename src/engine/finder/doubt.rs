//! Why the pixels cannot tell, and what a plan can say instead.

use std::fmt;

use vision::lamp::PictureDoubt;
use vision::layout::{Element, Flaw};

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Doubt {
    Unsure,
    Flaw(Flaw),
    /// Of a forbidden text: a misreading or an ellipsis may hide it.
    Similar,
    NoUnit,
    NoHeading,
    NoSwitch,
    NotNext,
    Picture(PictureDoubt),
}

impl Doubt {
    pub fn of(reading: &Element) -> Option<Self> {
        reading.flaw.map(Self::Flaw).or((!reading.is_sure()).then_some(Self::Unsure))
    }
}

impl fmt::Display for Doubt {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        const AS_IMAGE: &str = "if it is meant to look so, check it as an `image`";
        let (why, instead) = match self {
            Self::Unsure => ("is too small or blurred to be sure of", AS_IMAGE),
            Self::Flaw(Flaw::LostMark) => ("may have a sign or a point that was not read", AS_IMAGE),
            Self::Flaw(Flaw::SmallDigits) => ("has small digits beside it that cannot be read", AS_IMAGE),
            Self::Flaw(Flaw::Faint) => ("is too faint to be legible", AS_IMAGE),
            Self::Flaw(Flaw::StruckOut) => ("is struck out", AS_IMAGE),
            Self::Flaw(Flaw::MissingGlyphs) => ("has boxes for letters that its font lacks", AS_IMAGE),
            Self::Flaw(Flaw::Rotated) => ("is rotated", AS_IMAGE),
            Self::Similar => {
                ("may be it, misread or cut short", "if that is another text, leave it out with a `region`")
            }
            Self::NoUnit => ("may be it, as no unit can be read beside it", "check the `number` in a `region`"),
            Self::NoHeading => ("is shown, but no text stands out as a heading", "check it as a `text` in a `region`"),
            Self::NoSwitch => (
                "has no switch in its row whose knob and colour can be read and agree",
                "check the switch as an `image`, by its `color` or by a signal",
            ),
            Self::NotNext => (
                "is not clearly the anchor's own, as another value or label is as near or between",
                "name both its row and its column, as with `right_of` and `below`, or give a `region` or an `index`",
            ),
            Self::Picture(PictureDoubt::Dim) => (
                "has the lamp's shape, too dim to be surely lit and too bright to be unlit",
                "check it as an `image` taken at this brightness",
            ),
            Self::Picture(PictureDoubt::Differs) => (
                "is nearly that picture, but partly covered or drawn differently",
                "take the picture anew with `screen crop`, or check a `color` in a `region`",
            ),
        };
        write!(f, "{why}; {instead}")
    }
}
