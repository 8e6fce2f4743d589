//! A message that a sentence reports in its own words, as in "a warning says that the door is locked".

use vision::layout::{self, Element};
use vision::widget::{Kind, Widgets};

use super::description::Description;
use super::{Doubt, Match, MatchMode};
use crate::vocabulary::Vocabulary;

pub(super) fn stating(screen: &Widgets, words: &str, vocabulary: &Vocabulary, mode: MatchMode) -> Vec<Match> {
    let reported = Description::new(words, vocabulary);
    // The label of a lamp or a button is there whatever the state is.
    let is_label = |text: &Element| {
        let is_control = |kind: Kind| kind.is_toggle() || matches!(kind, Kind::Button | Kind::Tab);
        screen
            .all
            .iter()
            .any(|own| is_control(own.kind) && own.label.as_ref().is_some_and(|label| label.rect.overlaps(text.rect)))
    };
    let found = |text: Element| {
        let is_it = text.is_sure() && reported.is_stated_in(&text.text);
        // One that is misread, or has gained a word, has not gone.
        let may_be_it = mode == MatchMode::Possible && reported.is_mostly_in(&text.text);
        let doubt = (!is_it).then_some(Doubt::Similar);
        ((is_it || may_be_it) && !is_label(&text)).then(|| Match {
            rect: text.rect,
            text: Some(text.text),
            doubt,
            ..Match::default()
        })
    };
    layout::paragraphs(&screen.texts, &[]).into_iter().filter_map(found).collect()
}
