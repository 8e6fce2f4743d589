//! The lines that mark one of several peers: a bar under or beside it, or the open side of a folder tab.

use super::peers::Peers;
use super::{Screen, highlight};
use crate::color::chroma;
use crate::geometry::{Point, Rect};
use crate::layout::Element;
use crate::picture::channel_distance;

const MIN_BAR_STEP: u8 = 45;

/// Tabs of which one has a line under it look like the headers of a table.
pub fn is_one_underlined(screen: &Screen, members: Vec<&Element>) -> bool {
    let (row, floor) =
        (Peers { members, is_row: true }, |text: &Element| text.rect.bottom()..text.rect.bottom() + 2 * text.size);
    let is_underlined = |(index, text): &(usize, &&Element)| {
        floor(text).any(|y| chroma(screen.color(Point::new(text.rect.centre().x, y))) >= 90)
            && own_bars(screen, &row, *index, screen.ground_around(text.rect), &[]) == 1
    };
    row.members.len() > 2 && row.members.iter().enumerate().filter(is_underlined).count() == 1
}

/// Folder tabs look like headers too. The open one has another style, and so may not be among these.
pub fn are_folder_tabs(screen: &Screen, alike: &[Element]) -> bool {
    let whole = alike.iter().map(|text| text.rect).reduce(Rect::union).unwrap_or_default();
    let is_in_row =
        |text: &&Element| text.is_label() && text.rect.shares_row(whole) && text.rect.gap_x(whole) < 4 * text.size;
    let mut row: Vec<&Element> = screen.texts.iter().filter(is_in_row).collect();
    row.sort_by_key(|text| text.rect.x);
    let grounds: Vec<[u8; 3]> = row.iter().map(|text| screen.ground_around(text.rect)).collect();
    open_folder_tab(screen, &row, &grounds).is_some()
}

/// The one tab that has a lid or stands higher, and through which the line under all the others does not run.
pub fn open_folder_tab(screen: &Screen, members: &[&Element], grounds: &[[u8; 3]]) -> Option<usize> {
    let whole = members.iter().map(|text| text.rect).reduce(Rect::union)?;
    let reach = 2 * members[0].cap_height();
    let has_line = |index: usize, mut rows: std::ops::Range<i32>| {
        let rect = members[index].rect;
        let is_off_ground = |x: i32, y: i32| channel_distance(&screen.color(Point::new(x, y)), &grounds[index]) >= 16;
        rows.any(|y| (rect.x..rect.right()).all(|x| is_off_ground(x, y)))
    };
    let all = || 0..members.len();
    let floor = (whole.bottom()..whole.bottom() + reach).find(|y| all().any(|index| has_line(index, *y..*y + 1)))?;
    let open: Vec<usize> = all().filter(|index| !has_line(*index, floor..floor + reach / 2)).collect();
    let [only] = open[..] else { return None };
    // Buttons stand apart, where the line under tabs runs on from one to the next.
    let is_unbroken = |pair: &[&Element]| {
        let is_line =
            |x: i32| (0..3).any(|by| channel_distance(&screen.color(Point::new(x, floor + by)), &grounds[only]) >= 12);
        pair.contains(&members[only]) || (pair[0].rect.right()..pair[1].rect.x).all(is_line)
    };
    let is_raised = all().all(|other| {
        other == only || (1..=reach / 3).contains(&(members[other].baseline() - members[only].baseline()))
    });
    (members.len() > 2
        && (is_raised || has_line(only, whole.y - reach..whole.y))
        && members.windows(2).all(is_unbroken))
    .then_some(only)
}

/// Of faces that touch, the one that stands higher than all the others, and whose letters do too.
pub fn raised_tab(screen: &Screen, members: &[&Element]) -> Option<usize> {
    let faces: Vec<Rect> = members.iter().map(|text| highlight::cell(screen, text)).collect::<Option<_>>()?;
    let highest = (0..faces.len()).min_by_key(|at| faces[*at].y)?;
    let is_lower = |at: usize| {
        (1..screen.size).contains(&(faces[at].y - faces[highest].y))
            && faces[at].h + 2 <= faces[highest].h
            && members[at].rect.y > members[highest].rect.y
    };
    let touch = faces.array_windows().all(|[a, b]| a.gap_x(*b) <= 3 + screen.size / 6);
    (faces.len() > 2 && touch && (0..faces.len()).all(|at| at == highest || is_lower(at))).then_some(highest)
}

/// On how many of its two sides a member has a line that none of the others has.
pub fn own_bars(screen: &Screen, peers: &Peers, index: usize, ground: [u8; 3], widgets: &[Rect]) -> usize {
    let size = peers.members[index].cap_height();
    let whole = peers.rect();
    // Nor is the edge of a field, a button or a badge beside the line.
    let is_foreign = |own: &&Rect| {
        let gap = if peers.is_row { own.gap_y(whole) } else { own.gap_x(peers.members[index].rect) };
        (size..5 * size).contains(&own.h) && gap > 0 && screen.texts_in(**own).count() == 1
    };

    let widgets: Vec<Rect> =
        screen.boxes.iter().filter(is_foreign).map(|own| own.grown(3, 3)).chain(widgets.iter().copied()).collect();
    // The colour of a line across a member, if that is plain.
    let plain = |text: &Element, position: i32| {
        let (rect, centre) = (text.rect, text.rect.centre());
        let reach = if peers.is_row { (rect.w / 4).max(size / 2) } else { rect.h / 2 + 1 };
        let at = |by: i32| {
            if peers.is_row { Point::new(centre.x + by, position) } else { Point::new(position, centre.y + by) }
        };
        let color = screen.color(at(0));
        let is_free = !widgets.iter().any(|widget| widget.contains(at(0)));
        (is_free && (-reach..=reach).all(|by| channel_distance(&screen.color(at(by)), &color) < 16)).then_some(color)
    };
    let (ends, reach) = if peers.is_row {
        ([whole.y - 2, whole.bottom() + 1], 3 * size)
    } else {
        ([whole.x - 2, whole.right() + 1], 5 * size)
    };
    let has_bar = |(end, way): (i32, i32)| {
        let mut beyond_edge = 0;
        for position in (0..reach).map(|by| end + way * by) {
            let Some(own) = plain(peers.members[index], position) else { continue };
            let others =
                || peers.members.iter().enumerate().filter(|(other, _)| *other != index).map(|(_, text)| *text);
            let is_shared = |text: &Element| {
                plain(text, position).is_none()
                    || (-2..=2).any(|by| {
                        plain(text, position + by).is_some_and(|color| channel_distance(&color, &own) < MIN_BAR_STEP)
                    })
            };
            let is_line = channel_distance(&own, &ground) >= MIN_BAR_STEP;
            // It must end soon, or it is the next thing on the screen.
            let is_thin = || {
                (1..=size / 2 + 2).any(|by| {
                    plain(peers.members[index], position + way * by)
                        .is_none_or(|next| channel_distance(&next, &own) >= 24)
                })
            };
            // Beside an item, a grey hairline is the edge of something else.
            let is_marked = peers.is_row
                || chroma(own) >= 40
                || plain(peers.members[index], position + 2 * way)
                    .is_some_and(|next| channel_distance(&next, &own) < 24);
            if is_line && is_marked && !others().any(is_shared) && is_thin() {
                return true;
            }
            beyond_edge += i32::from(beyond_edge > 0 || channel_distance(&own, &ground) >= 12);
            if beyond_edge > 4 {
                break;
            }
        }
        false
    };
    ends.into_iter().zip([-1, 1]).filter(|side| has_bar(*side)).count()
}
