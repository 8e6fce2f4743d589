//! A message that a sentence reports in its own words, as in "a warning says that the door is locked".

use vision::layout::{self, Element};
use vision::widget::{Kind, Widgets};

use super::Match;
use super::description::Description;
use crate::vocabulary::Vocabulary;

pub(super) fn stating(screen: &Widgets, words: &str, vocabulary: &Vocabulary) -> Vec<Match> {
    let reported = Description::new(words, vocabulary);
    // The label of a lamp or a button is there whatever the state is.
    let is_label = |text: &Element| {
        let is_control = |kind: Kind| kind.is_toggle() || matches!(kind, Kind::Button | Kind::Tab);
        screen
            .all
            .iter()
            .any(|own| is_control(own.kind) && own.label.as_ref().is_some_and(|label| label.rect.overlaps(text.rect)))
    };
    let is_it = |text: &Element| text.is_sure() && reported.is_stated_in(&text.text) && !is_label(text);
    let as_match = |text: Element| Match { rect: text.rect, text: Some(text.text), ..Match::default() };
    layout::paragraphs(&screen.texts, &[]).into_iter().filter(is_it).map(as_match).collect()
}
