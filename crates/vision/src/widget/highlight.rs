//! Which of several peers is highlighted: by its ground, by a bar or a ring, or by the colour of its letters.

use super::Screen;
use super::greyed::{self, Contrasts};
use super::peers::Peers;
use crate::color::{Hue, brightened, chroma, hue_of, of_letters};
use crate::geometry::{Point, Rect};
use crate::layout::Element;
use crate::picture::{channel_distance, median_color};

const MIN_GROUND_STEP: u8 = 6;
/// The pointer's hover tints a ground by less.
const PLAIN_GROUND_STEP: u8 = 28;
const MIN_BAR_STEP: u8 = 45;
const MIN_INK_STEP: u8 = 45;

#[derive(Clone, Copy, Default)]
pub struct Highlight {
    pub is_selected: Option<bool>,
    pub is_focused: Option<bool>,
}

#[derive(Clone, Copy, PartialEq)]
enum Odd {
    None,
    /// Which, and by how much.
    One(usize, u8),
    Unclear,
}

/// The box that has this text and no other in its column or row of peers.
pub fn cell(screen: &Screen, text: &Element) -> Option<Rect> {
    screen.box_around(text.rect).filter(|own| screen.texts_in(*own).filter(|other| other.is_label()).count() <= 1)
}

/// `others` are the places of other widgets, whose edges are no bars.
pub fn of(screen: &Screen, peers: &Peers, others: &[Rect]) -> Vec<Highlight> {
    let (members, contrasts) = (&peers.members, Contrasts::of(screen));
    let (inks, grounds): (Vec<_>, Vec<_>) = members.iter().map(|text| greyed::colors(screen, text)).unzip();
    // The one tab that has a tinted face may have the grey letters of all the others.
    let is_only_face = |index: usize| {
        let is_plain =
            |other: usize| cell(screen, members[other]).is_none() && channel_distance(&inks[other], &inks[index]) < 24;
        members.len() > 2 && (0..members.len()).all(|other| other == index || is_plain(other))
    };
    let is_greyed: Vec<bool> = (0..members.len())
        .map(|index| contrasts.is_enabled(screen, members[index]) == Some(false) && !is_only_face(index))
        .collect();
    // A button that is greyed out differs too. Tabs that are all grey but one are not greyed out.
    let is_counted = |index: &usize| !is_greyed[*index] || cell(screen, members[*index]).is_none();
    let counted: Vec<usize> = (0..members.len()).filter(is_counted).collect();
    let boxed: Vec<usize> = counted.iter().copied().filter(|index| cell(screen, members[*index]).is_some()).collect();
    let by_ground = match counted[..] {
        [] | [_] => Odd::Unclear,
        [a, b] => of_pair(screen, peers, [a, b], &grounds),
        // A flat button among two others has the page's colour, which is neither's.
        _ => match (odd_one(&counted, &grounds, MIN_GROUND_STEP), &boxed[..]) {
            (Odd::Unclear, [a, b]) if is_pressed(screen, members, [*a, *b], &grounds) => Odd::One(*a, 0),
            (Odd::Unclear, [a, b]) if is_pressed(screen, members, [*b, *a], &grounds) => Odd::One(*b, 0),
            (odd, _) => odd,
        },
    };
    // The first item of a list has the ground of the whole list, and may stand in line with what is above that.
    let is_in_other_box = |index: usize| {
        let is_other = |own: Rect| {
            own.h >= 7 * screen.size && members.iter().filter(|text| own.contains(text.rect.centre())).count() == 1
        };
        !peers.is_row
            && cell(screen, members[index]).is_none()
            && screen.box_around(members[index].rect).is_some_and(is_other)
    };
    let by_ground =
        if matches!(by_ground, Odd::One(odd, _) if is_in_other_box(odd)) { Odd::Unclear } else { by_ground };
    let bars: Vec<usize> =
        (0..members.len()).map(|index| own_bars(screen, peers, index, grounds[index], others)).collect();
    let barred: Vec<usize> = counted.iter().copied().filter(|index| bars[*index] > 0).collect();
    let are_boxed = members.iter().all(|text| cell(screen, text).is_some());
    let (by_bar, ringed) = match barred[..] {
        [only] if bars[only] == 2 && are_boxed => (Odd::None, Some(only).filter(|_| counted.len() > 1)),
        [only] if counted.len() > 1 || !are_boxed => (Odd::One(only, 0), None),
        _ => (Odd::None, None),
    };
    let open = peers.is_row.then(|| open_folder_tab(screen, members, &grounds)).flatten();
    let selected = match (by_ground, open.map_or(by_bar, |open| Odd::One(open, 0))) {
        (Odd::One(a, step), Odd::One(b, _)) if a != b && step >= PLAIN_GROUND_STEP => Odd::Unclear,
        (_, barred @ Odd::One(..)) => barred,
        (Odd::None, _) if barred.len() > 1 && !are_boxed => Odd::Unclear,
        (Odd::None, _) => by_letters(screen, members, &inks, &grounds),
        _ => by_ground,
    };
    // A button that is greyed out may have no face that can be seen.
    let is_faded = |index: usize| is_greyed[index] && !contrasts.is_merely_grey(screen, members[index]);
    let selected = match selected {
        Odd::One(odd, _) if is_faded(odd) && !is_greyed.iter().all(|is_so| *is_so) => Odd::Unclear,
        other => other,
    };
    // The median of three colours may be none of them.
    let median = median_color(grounds.iter().copied());
    let usual = grounds.iter().copied().min_by_key(|ground| channel_distance(ground, &median)).unwrap_or(median);
    let highlight = |index: usize| {
        let is_selected = match selected {
            Odd::Unclear if are_boxed && is_deeply_pressed(screen, members[index], &contrasts) => Some(true),
            Odd::None => Some(false),
            Odd::One(odd, _) => Some(odd == index),
            // Several buttons of a row may be lit.
            Odd::Unclear if grounds.iter().any(|ground| is_lit(*ground, usual)) && members.len() > 2 => {
                is_lit(grounds[index], usual)
                    .then_some(true)
                    .or((channel_distance(&grounds[index], &usual) < MIN_GROUND_STEP).then_some(false))
            }
            Odd::Unclear => None,
        };
        let is_moving_highlight = matches!(selected, Odd::One(..));
        Highlight {
            is_selected,
            is_focused: ringed.map(|ringed| ringed == index).or(is_selected.filter(|_| is_moving_highlight)),
        }
    };
    (0..members.len()).map(highlight).collect()
}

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

/// The one tab that has a lid or stands higher, and through which the line under all the others does not run.
fn open_folder_tab(screen: &Screen, members: &[&Element], grounds: &[[u8; 3]]) -> Option<usize> {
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
        other == only || (1..=reach / 6).contains(&(members[other].baseline() - members[only].baseline()))
    });
    (members.len() > 2
        && (is_raised || has_line(only, whole.y - reach..whole.y))
        && members.windows(2).all(is_unbroken))
    .then_some(only)
}

/// Beside a red Stop, a blue Start is a style too.
fn is_red(ground: [u8; 3]) -> bool {
    chroma(ground) >= 60 && hue_of(&brightened(ground)) == Hue::Red
}

/// Red is for what destroys, and not for what is chosen.
fn is_lit(ground: [u8; 3], plain: [u8; 3]) -> bool {
    chroma(ground) >= chroma(plain).saturating_add(25) && hue_of(&brightened(ground)) != Hue::Red
}

fn odd_one(counted: &[usize], colors: &[[u8; 3]], min_step: u8) -> Odd {
    let usual = median_color(counted.iter().map(|index| colors[*index]));
    let mut steps: Vec<(u8, usize)> =
        counted.iter().map(|index| (channel_distance(&colors[*index], &usual), *index)).collect();
    steps.sort_unstable_by(|a, b| b.cmp(a));
    match steps[..] {
        [(most, _), ..] if most < min_step => Odd::None,
        [(most, odd), (next, _), ..] if 2 * u32::from(most) >= 5 * u32::from(next) => Odd::One(odd, most),
        _ => Odd::Unclear,
    }
}

/// Two differ from each other alike, so only the kind of difference can tell.
fn of_pair(screen: &Screen, peers: &Peers, [a, b]: [usize; 2], grounds: &[[u8; 3]]) -> Odd {
    let step = channel_distance(&grounds[a], &grounds[b]);
    let has_cell = |index: usize| cell(screen, peers.members[index]).is_some();
    let stands_out = |ours: usize, theirs: usize| {
        let is_tinted_row = !peers.is_row && has_cell(ours) && !has_cell(theirs) && step < 60;
        // A coloured bar across the screen has a title on it.
        let is_own = cell(screen, peers.members[ours]).is_some_and(|own| 10 * own.w < 9 * screen.bounds.w);
        is_pressed(screen, &peers.members, [ours, theirs], grounds)
            || is_own && is_lit(grounds[ours], grounds[theirs]) && !is_red(grounds[theirs])
            || is_own && is_tinted_row && !is_lit(grounds[theirs], grounds[ours])
    };
    match () {
        // Each of the two may be the lit one of its own row.
        () if step < MIN_GROUND_STEP && !peers.is_row && chroma(grounds[a]) >= 90 && has_cell(a) && has_cell(b) => {
            Odd::Unclear
        }
        () if step < MIN_GROUND_STEP => Odd::None,
        () if stands_out(a, b) => Odd::One(a, step),
        () if stands_out(b, a) => Odd::One(b, step),
        () => Odd::Unclear,
    }
}

/// On a light page, a grey button that is pressed in is darker than the page, and its twin is not.
fn is_pressed(screen: &Screen, members: &[&Element], [ours, theirs]: [usize; 2], grounds: &[[u8; 3]]) -> bool {
    let Some((own, other)) = cell(screen, members[ours]).zip(cell(screen, members[theirs])) else { return false };
    let [page, ground, twin] = [screen.ground_around(own.grown(3, 3)), grounds[ours], grounds[theirs]];
    let darker_by = |color: [u8; 3]| i32::from(page[1]) - i32::from(color[1]);
    own.w.abs_diff(other.w) <= 3
        && chroma(ground).max(chroma(twin)) < 20
        && page[1] >= 200
        && (10..70).contains(&darker_by(ground))
        && darker_by(twin) <= 3
}

/// Several buttons of a group may be pressed in. They are far darker than a grey page, where a button of their size is not.
fn is_deeply_pressed(screen: &Screen, text: &Element, contrasts: &Contrasts) -> bool {
    let Some(own) = cell(screen, text) else { return false };
    let page = screen.ground_around(own.grown(3, 3));
    let darker_by = |text: &Element| {
        Some(screen.ground_around(text.rect))
            .filter(|face| chroma(*face) < 20)
            .map(|face| page[1].saturating_sub(face[1]))
    };
    let is_plain_button = |other: &Element| {
        let is_alike = |face: Rect| {
            face.h.abs_diff(own.h) <= 2
                && face.w.abs_diff(own.w) <= 2
                && face.centre().x.abs_diff(other.rect.centre().x) <= 3
        };
        other.is_label()
            && cell(screen, other).is_some_and(is_alike)
            && darker_by(other).is_some_and(|by| by <= 8)
            && contrasts.is_enabled(screen, other) == Some(true)
    };
    (200..250).contains(&page[1])
        && darker_by(text).is_some_and(|by| (24..70).contains(&by))
        && screen.texts.iter().any(is_plain_button)
}

/// On how many of its two sides a member has a line that none of the others has.
fn own_bars(screen: &Screen, peers: &Peers, index: usize, ground: [u8; 3], widgets: &[Rect]) -> usize {
    let size = peers.members[index].cap_height();
    let whole = peers.members.iter().map(|text| text.rect).reduce(Rect::union).unwrap_or_default();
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

fn by_letters(screen: &Screen, members: &[&Element], inks: &[[u8; 3]], grounds: &[[u8; 3]]) -> Odd {
    let contrast = |index: usize| i32::from(channel_distance(&inks[index], &grounds[index]));
    let all: Vec<usize> = (0..members.len()).collect();
    let odd = match all[..] {
        [a, b] if channel_distance(&inks[a], &inks[b]) < MIN_INK_STEP => Odd::None,
        [a, b] if is_lit(inks[a], inks[b]) != is_lit(inks[b], inks[a]) => {
            Odd::One(if is_lit(inks[a], inks[b]) { a } else { b }, 0)
        }
        [_, _] => Odd::Unclear,
        _ => odd_one(&all, inks, MIN_INK_STEP),
    };
    match odd {
        Odd::One(index, _) if matches!(hue_of(&inks[index]), Hue::Red | Hue::Amber | Hue::Yellow) => Odd::Unclear,
        Odd::One(index, _) => {
            let other = usize::from(index == 0);
            // The coloured fringes of smoothed letters may make one pixel of a grey text look lit.
            let whole = |index: usize| of_letters(&screen.crop(members[index].rect.grown(2, 2)));
            let is_real = channel_distance(&whole(index), &whole(other)) >= MIN_INK_STEP / 2
                || inks.iter().all(|ink| chroma(*ink) < 25);
            if is_real && (is_lit(inks[index], inks[other]) || contrast(index) > contrast(other)) {
                odd
            } else {
                Odd::None
            }
        }
        // Bold letters are a title as often as a selection.
        Odd::None => {
            let weights: Vec<f32> =
                members.iter().zip(grounds).map(|(text, ground)| weight(screen, text, *ground)).collect();
            let lightest = weights.iter().copied().fold(f32::MAX, f32::min);
            let bold =
                |times: f32| Vec::from_iter(all.iter().copied().filter(|index| weights[*index] > times * lightest));
            match bold(1.2)[..] {
                [only] if members.len() > 2 && has_faint_mark(screen, members, only, grounds) => Odd::One(only, 0),
                _ if bold(1.35).is_empty() => Odd::None,
                _ => Odd::Unclear,
            }
        }
        Odd::Unclear => odd,
    }
}

/// A tint or a coloured mark before it, which the others lack. Neither is enough without bold letters.
fn has_faint_mark(screen: &Screen, members: &[&Element], index: usize, grounds: &[[u8; 3]]) -> bool {
    let others = || (0..members.len()).filter(|other| *other != index);
    let usual = grounds[usize::from(index == 0)];
    let is_tinted = channel_distance(&grounds[index], &usual) >= 3 && others().all(|other| grounds[other] == usual);
    let has_mark = |text: &Element| {
        let before = text.rect.x - 2 * text.cap_height()..text.rect.x - 2;
        before.into_iter().any(|x| chroma(screen.color(Point::new(x, text.rect.centre().y))) >= 90)
    };
    let is_column = members[0].rect.gap_x(members[1].rect) < 0;
    is_column && (is_tinted && index > 0 || has_mark(members[index]) && !others().any(|other| has_mark(members[other])))
}

/// About the width of the strokes.
pub fn weight(screen: &Screen, text: &Element, ground: [u8; 3]) -> f32 {
    let picture = screen.crop(text.rect.grown(1, 1));
    let levels: Vec<u8> = picture.chunks_exact(3).map(|pixel| channel_distance(pixel, &ground)).collect();
    let steps = |apart: usize| {
        levels.iter().zip(levels.iter().skip(apart)).map(|(a, b)| f32::from(a.abs_diff(*b))).sum::<f32>()
    };
    levels.iter().map(|level| f32::from(*level)).sum::<f32>() / (steps(1) + steps(picture.width() as usize)).max(1.0)
}
