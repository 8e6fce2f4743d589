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
    /// The label is there, and the widget is not.
    NoWidget,
    NoFrame,
    NoValue,
    NoState,
    NoReading,
    Several,
    SeveralGroups,
    UnnamedIcon,
    UnknownName,
    Picture(PictureDoubt),
}

impl Doubt {
    /// Whether the match is only a place near the thing, whose colour and state say nothing.
    pub fn hides_qualities(self) -> bool {
        matches!(self, Self::NoSwitch | Self::NoWidget | Self::NoValue | Self::UnknownName | Self::SeveralGroups)
    }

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
            Self::NoWidget => {
                ("is shown, but no such widget can be seen with it", "check it as a `text` or an `image`")
            }
            Self::NoFrame => ("may be a dialog's buttons, but no frame is around them", "check one of its texts"),
            Self::NoValue => (
                "has no value that is clearly its own",
                "check the value as a `text` with a relation such as `right_of`",
            ),
            Self::NoState => (
                "looks neither clearly so nor clearly otherwise",
                "check it as an `image`, by its `color` or by a signal",
            ),
            Self::NoReading => (
                "has no such value that can be read closely enough",
                "allow a `tolerance`, ask a slider or a bar for its `percent`, or check a signal",
            ),
            Self::Several => {
                ("is so, but another that fits the name is not", "say which by its label, its number or its place")
            }
            Self::SeveralGroups => {
                ("may be meant, but its like stand in several groups", "say in which group or place")
            }
            Self::UnnamedIcon => {
                ("is a drawing that may be it", "take a picture of it with `screen crop`, and name that under [images]")
            }
            Self::UnknownName => (
                "nothing on the screen is known by that name",
                "use the label on the screen, or add the word to a vocabulary file",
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
