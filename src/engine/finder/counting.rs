//! Which widgets "the second check box" counts through, where a screen has several groups of them.

use vision::geometry::Rect;

use super::Match;
use crate::step::Position;

/// In heights of the smaller of two neighbours.
const MAX_GAP: i32 = 4;

/// The rows and columns that the matches form, each in its own order.
pub(super) fn groups(matches: &[Match]) -> Vec<Vec<Match>> {
    let is_neighbour = |a: Rect, b: Rect| {
        let reach = MAX_GAP * a.h.min(b.h).max(16);
        a.gap_x(b) < 0 && a.gap_y(b) <= reach || a.shares_row(b) && a.gap_x(b) <= reach
    };
    // One column or one row is counted through, however far apart its parts are.
    let pairs = || matches.array_windows().map(|[a, b]| (a.extent(), b.extent()));
    if pairs().all(|(a, b)| a.gap_x(b) < 0) || pairs().all(|(a, b)| a.shares_row(b)) {
        return vec![matches.into()];
    }
    let mut group_of: Vec<usize> = (0..matches.len()).collect();
    for (a, b) in (0..matches.len()).flat_map(|a| (0..a).map(move |b| (a, b))) {
        if is_neighbour(matches[a].extent(), matches[b].extent()) {
            let (from, to) = (group_of[a], group_of[b]);
            group_of.iter_mut().filter(|group| **group == from).for_each(|group| *group = to);
        }
    }
    let members = |group: usize| {
        Vec::from_iter(matches.iter().zip(&group_of).filter(|own| *own.1 == group).map(|own| own.0.clone()))
    };
    (0..matches.len()).map(members).filter(|members| !members.is_empty()).collect()
}

/// Whether a group is likelier than others to be meant.
pub(super) type Preference<'a> = &'a dyn Fn(&[Match]) -> bool;

/// The one group that is left after each preference in turn, which is skipped if it would leave none.
pub(super) fn meant(mut groups: Vec<Vec<Match>>, preferences: &[Preference]) -> Option<Vec<Match>> {
    for is_preferred in preferences {
        if groups.iter().any(|group| is_preferred(group)) {
            groups.retain(|group| is_preferred(group));
        }
    }
    groups.pop().filter(|_| groups.is_empty())
}

/// The largest or the smallest, those furthest to that side, or the middle one.
/// One that is alone must be on that side of the area.
pub(super) fn outermost(mut matches: Vec<Match>, position: Position, area: Rect) -> Vec<Match> {
    if position == Position::Largest {
        let most = matches.iter().map(|found| found.rect.area()).max().unwrap_or(0);
        matches.retain(|found| 3 * found.rect.area() > 2 * most);
        return matches;
    } else if position == Position::Smallest {
        let least = matches.iter().map(|found| found.rect.area()).min().unwrap_or(0);
        matches.retain(|found| 2 * found.rect.area() < 3 * least);
        return matches;
    } else if let Some([row, column]) = position.corner() {
        let is_towards = |side: Position, found: &Match| !outermost(vec![found.clone()], side, area).is_empty();
        matches.retain(|found| is_towards(row, found) && is_towards(column, found));
        // The top row's left one, and the left column's top one. They differ where none is clearly in the corner.
        let [a, b] = [[row, column], [column, row]]
            .map(|[first, second]| outermost(outermost(matches.clone(), first, area), second, area));
        matches.retain(|found| a.iter().chain(&b).any(|own| own.rect == found.rect));
        return matches;
    }
    let is_row = matches.array_windows().all(|[a, b]| a.rect.shares_row(b.rect));
    // The start and the end, in the direction away from that side.
    let span = |rect: Rect| match position {
        Position::Left => (rect.x, rect.right()),
        Position::Right => (-rect.right(), -rect.x),
        Position::Bottom => (-rect.bottom(), -rect.y),
        Position::Centre if is_row => (rect.x, rect.right()),
        _ => (rect.y, rect.bottom()),
    };
    let middle = |rect: Rect| span(rect).0.midpoint(span(rect).1);
    matches.sort_by_key(|found| middle(found.rect));
    let meant = match (position, &matches[..]) {
        (Position::Centre, [only]) => {
            Some(only).filter(|only| area.grown(-area.w / 4, -area.h / 4).contains(only.rect.centre()))
        }
        (Position::Centre, all) if all.len() % 2 == 1 => all.get(all.len() / 2),
        (Position::Centre, all) => {
            return Vec::from_iter(all.iter().find(|found| found.rect.contains(area.centre())).cloned());
        }
        (_, [only]) => Some(only).filter(|only| middle(only.rect) < middle(area)),
        (_, all) => all.first(),
    };
    let (start, end) = meant.map_or((0, 0), |found| span(found.rect));
    matches.retain(|found| (start..end).contains(&middle(found.rect)));
    matches
}

/// The zone of a corner or a side is large. Of several in it, one that is far nearer to the screen's edge is meant.
pub(super) fn keep_near_edge(matches: &mut Vec<Match>, zone: &str, screen: Rect) {
    let Ok(position) = serde_json::from_value::<Position>(zone.into()) else { return };
    let edge = |side: Position| match side {
        Position::Left => Some(Rect { w: 1, ..screen }),
        Position::Right => Some(Rect { x: screen.right() - 1, w: 1, ..screen }),
        Position::Top => Some(Rect { h: 1, ..screen }),
        Position::Bottom => Some(Rect { y: screen.bottom() - 1, h: 1, ..screen }),
        _ => None,
    };
    let outermost = match position.corner() {
        Some([row, column]) => edge(row).zip(edge(column)).and_then(|(row, column)| row.intersection(column)),
        None => edge(position).filter(|_| matches!(position, Position::Left | Position::Right)),
    };
    let Some(outermost) = outermost else { return };
    let nearest = matches.iter().map(|found| found.rect.distance(outermost)).fold(f32::MAX, f32::min);
    // The neighbours of one at the very edge are there too.
    matches.retain(|found| found.rect.distance(outermost) <= (2.0 * nearest).max(screen.w as f32 / 5.0));
}

#[cfg(test)]
mod tests {
    use super::*;

    fn sizes(places: &[(i32, i32)]) -> Vec<usize> {
        let at = |(x, y): &(i32, i32)| Match { rect: Rect::new(*x, *y, 100, 20), ..Match::default() };
        groups(&Vec::from_iter(places.iter().map(at))).iter().map(Vec::len).collect()
    }

    #[test]
    fn a_stray_widget_is_not_counted_with_a_column() {
        assert_eq!(sizes(&[(900, 10), (20, 300), (20, 330), (20, 360)]), [1, 3]);
        assert_eq!(sizes(&[(20, 10), (20, 300), (20, 600)]), [3]);
        assert_eq!(sizes(&[(20, 10), (140, 10), (20, 40), (140, 40)]), [4]);
    }
}
