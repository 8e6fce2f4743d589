//! Which matches an ordinal such as "the second" counts through.

use vision::widget::{Kind, Widget};

use super::WidgetSearch;
use crate::engine::finder::{Doubt, Match, counting};
use crate::step::WidgetKind;

/// "The first togglebutton" is one of those that say so, where there are several.
pub(super) fn called_so(search: &WidgetSearch, matches: Vec<Match>) -> Vec<Match> {
    let is_called_so = |found: &&Match| {
        let label = found.widget.as_ref().and_then(|widget| widget.name());
        label.and_then(|label| search.vocabulary.meaning("kind", label)).and_then(WidgetKind::of_key)
            == Some(search.name.kind)
    };
    let called: Vec<Match> = matches.iter().filter(is_called_so).cloned().collect();
    if called.len() > 1 { called } else { matches }
}

/// A sentence's ordinal counts within one group. Where that could be any of several, all are in doubt.
pub(super) fn counted_through(search: &WidgetSearch, mut matches: Vec<Match>, index: i32) -> Vec<Match> {
    // A submenu stands beside its menu, and lower.
    if search.name.kind == WidgetKind::List && matches.len() == 2 && matches[0].rect.distance(matches[1].rect) <= 4.0 {
        matches.sort_by_key(|list| list.rect.y);
        return matches;
    }
    let least = 2.max(1 + if index < 0 { !index } else { index } as usize);
    let is_in_list =
        |found: &Match| search.screen.all.iter().any(|list| list.kind == Kind::List && list.rect.encloses(found.rect));
    let preferences: [counting::Preference; 5] = [
        &|group| group.len() >= least,
        &|group| search.name.kind == WidgetKind::Item && group.iter().all(is_in_list),
        &|group| group.iter().all(|found| search.memory.has_come(search.frame, found.rect)),
        &|group| group.iter().any(|found| search.memory.is_touched(found)),
        &|group| {
            search.name.kind == WidgetKind::Item && group.iter().all(|found| search.screen.row_at(found.rect).is_some())
        },
    ];
    let doubted = |found: &Match| Match { doubt: Some(Doubt::SeveralGroups), ..found.clone() };
    let list_of = |found: &Match| {
        // A list may be seen where there is none, and must not cut a column of buttons in two.
        let is_around = |list: &Widget| list.kind == Kind::List && list.rect.contains(found.rect.centre());
        search.screen.all.iter().position(is_around).filter(|_| search.name.kind == WidgetKind::Item)
    };
    let mut by_list = matches.clone();
    by_list.sort_by_key(list_of);
    let groups = by_list.chunk_by(|a, b| list_of(a) == list_of(b)).flat_map(counting::groups).collect();
    counting::meant(groups, &preferences).unwrap_or_else(|| matches.iter().map(doubted).collect())
}
