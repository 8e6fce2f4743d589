//! The largest or the smallest dial, the largest number, and the fullest or the emptiest bar.

use vision::widget::{Kind, Widget};

use super::WidgetSearch;
use crate::engine::finder::{Doubt, Match, counting};
use crate::step::{Position, Truth, WidgetKind};

/// Those of the matches that are so among all of their kind, whatever these are called.
pub(super) fn among(search: &WidgetSearch, mut matches: Vec<Match>, size: Position) -> Vec<Match> {
    if search.name.kind == WidgetKind::Gauge {
        let dials = search.screen.listed().filter(|own| own.kind == Kind::Gauge).map(Match::of_widget);
        let meant = counting::outermost(search.placed(dials.collect()), size, search.area);
        matches.retain(|found| meant.iter().any(|dial| dial.rect == found.rect));
        return matches;
    }
    if search.name.kind == WidgetKind::Readout {
        return with_largest_digits(matches);
    }
    let judged =
        |found: Match| match found.widget.as_ref().map_or(Truth::Unknown, |bar| outdoes_others(search, bar, size)) {
            Truth::Holds => Some(found),
            Truth::Unknown => Some(Match { doubt: Some(Doubt::NoReading), ..found }),
            Truth::Fails => None,
        };
    matches.into_iter().filter_map(judged).collect()
}

/// The others are the bars of its card. One that is quite full or empty may have been seen only as a line.
fn outdoes_others(search: &WidgetSearch, bar: &Widget, size: Position) -> Truth {
    let home = search.screen.groups_around(bar.rect).first().map_or(search.area, |card| card.rect);
    let is_rival = |other: &&Widget| {
        let is_alike =
            !other.is_tentative || other.rect.h.abs_diff(bar.rect.h) <= 1 && other.rect.w.abs_diff(bar.rect.w) <= 2;
        other.kind == bar.kind && other.rect != bar.rect && is_alike && home.encloses(other.rect)
    };
    let outdoes = |other: &Widget| {
        let Some((ours, theirs)) = bar.percent.zip(other.percent) else { return Truth::Unknown };
        match ours.value - theirs.value {
            lead if lead.abs() <= ours.margin + theirs.margin => Truth::Unknown,
            lead => ((lead > 0.0) == (size == Position::Largest)).into(),
        }
    };
    let truths: Vec<Truth> = search.screen.all.iter().filter(is_rival).map(outdoes).collect();
    if truths.is_empty() { Truth::Unknown } else { Truth::at_least(truths.len(), truths) }
}

fn with_largest_digits(mut matches: Vec<Match>) -> Vec<Match> {
    let size = |found: &Match| found.widget.as_ref().and_then(|own| own.text.as_ref()).map_or(0, |text| text.size);
    let most = matches.iter().map(size).max().unwrap_or(0);
    matches.retain(|found| 4 * size(found) >= 3 * most);
    matches
}
