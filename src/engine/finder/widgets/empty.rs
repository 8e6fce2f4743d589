//! A list with no entries, which is known by the note that stands in its place.

use vision::layout::Element;
use vision::widget::Kind;

use super::WidgetSearch;
use crate::engine::finder::{Doubt, Match};

/// None where the one list on the screen has entries, and in doubt where neither a list nor such a note is seen.
pub(super) fn find(search: &WidgetSearch) -> Vec<Match> {
    let (screen, vocabulary, wanted) = (search.screen, search.vocabulary, search.name.label.to_lowercase());
    let is_noun = |word: &str| [word, word.trim_end_matches('s')].contains(&wanted.trim_end_matches('s'));
    let is_note = |text: &&Element| {
        let words = text.text.trim_end_matches(['.', '!']).to_lowercase();
        let is_about_it = wanted.is_empty() || words.split(' ').any(is_noun) || vocabulary.is("any_empty_note", &words);
        text.is_sure() && vocabulary.is("empty_note", &words) && is_about_it
    };
    let notes = search.placed(screen.texts.iter().filter(is_note).map(Match::of_value).collect());
    let lists = screen.listed().filter(|own| own.kind == Kind::List && Some(own.rect) != screen.sidebar);
    let is_filled = |list: &Match| {
        !notes.iter().any(|note| list.rect.encloses(note.rect))
            || screen.texts.iter().filter(|text| list.rect.encloses(text.rect)).count() > 3
    };
    let filled = search.placed(lists.map(Match::of_widget).filter(is_filled).collect());
    match (notes.is_empty(), filled.len()) {
        (false, 0) => notes,
        (true, 1) => Vec::new(),
        _ => vec![Match::doubted(search.frame.bounds(), Doubt::UnknownName)],
    }
}
