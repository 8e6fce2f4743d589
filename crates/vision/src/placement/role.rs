//! Whether a text is a label, a value, a button or none of them.

use super::Placement;
use crate::control;
use crate::geometry::Rect;
use crate::layout::Element;
use crate::text::is_unit;

/// Words that tell a state, and so are values although they are letters. So is a single word in -ed.
const STATES: &str = "on off ok auto manual hand idle ready open run running stop standby fault error alarm warning active \
    inactive good bad online offline normal high low yes no none busy local remote charging starting stopping ein aus";

impl Placement<'_> {
    /// Words in the candidate's style are values too, where labels have another.
    pub(super) fn is_value(&self, text: &Element) -> bool {
        let is_styled_as_value =
            self.candidate.text.as_ref().is_some_and(|own| own.has_style_of(text) && !self.has_anchors_style(own));
        !self.has_anchors_form(text) && (is_plain_value(text) || is_styled_as_value && !self.has_anchors_style(text))
    }

    pub(super) fn has_anchors_style(&self, text: &Element) -> bool {
        self.anchor.text.as_ref().is_some_and(|anchor| anchor.has_style_of(text))
    }

    /// `P-102` or `V-7` beside `P-101`, and `Rear left` beside `Rear right`.
    pub(super) fn has_anchors_form(&self, text: &Element) -> bool {
        self.anchor.text.as_ref().is_some_and(|anchor| {
            let has_same_start = anchor.words.len() > 1
                && anchor.words.len() == text.words.len()
                && anchor.words[0].text == text.words[0].text;
            let is_code = |text: &Element| text.is_tag() && text.words.len() == 1;
            is_code(anchor) && is_code(text) && anchor.text.contains('-') == text.text.contains('-')
                || has_same_start && !anchor.is_quantity()
        })
    }

    /// Words on a button, as opposed to a value in a field.
    pub(super) fn is_control(&self) -> bool {
        self.candidate.text.as_ref().is_some_and(|text| !text.is_quantity() && self.is_button(text.rect))
    }

    /// A box with other texts in it is a card or a row.
    pub(super) fn is_button(&self, label: Rect) -> bool {
        control::button(self.frame, label).is_some_and(|button| {
            let all = self.others.iter().map(|text| text.rect).chain([self.anchor.rect, self.candidate.rect]);
            all.filter(|text| button.contains(text.centre())).count() <= 1
        })
    }
}

pub(super) fn is_plain_value(text: &Element) -> bool {
    let word = text.text.to_lowercase();
    text.is_quantity()
        || text.letters() == 0
        || STATES.split_whitespace().any(|state| state == word)
        || text.words.len() == 1 && word.ends_with("ed") && !word.ends_with("eed")
}

/// What a recogniser makes of a picture. Dashes that stand for a missing value are a text.
pub(super) fn is_icon(text: &Element) -> bool {
    let is_placeholder = text.text.starts_with("--");
    !(text.is_label()
        || text.is_tag()
        || is_placeholder
        || text.is_quantity() && text.confidence >= 0.8
        || text.letters() > 1 && text.is_clear()
        || is_unit(&text.text))
}

/// Of those that could not also be the name of a quantity or a phase.
pub(super) fn is_bare_unit(text: &Element) -> bool {
    is_unit(text.text.trim_matches(['(', ')', '[', ']']))
        && !matches!(text.text.as_str(), "Min" | "MIN" | "N/A" | "n/a" | "A/C")
}
