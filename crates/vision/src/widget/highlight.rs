//! Which of several peers is highlighted: by its ground, by a bar or a ring, by a tick, or by the colour of its letters.

use super::bars::{open_folder_tab, own_bars, raised_tab};
use super::greyed::{self, Contrasts};
use super::peers::Peers;
use super::tick::ticked;
use super::{Kind, Screen, Widget};
use crate::color::{Hue, brightened, chroma, hue_of, is_red, of_letters};
use crate::geometry::{Point, Rect};
use crate::layout::Element;
use crate::picture::{channel_distance, median_color};

const MIN_GROUND_STEP: u8 = 6;
/// The pointer's hover tints a ground by less.
const PLAIN_GROUND_STEP: u8 = 28;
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

pub fn has_selection(looks: &[Highlight]) -> bool {
    looks.iter().any(|look| look.is_selected == Some(true))
}

/// The box that has this text and no other in its column or row of peers.
pub fn cell(screen: &Screen, text: &Element) -> Option<Rect> {
    screen.box_around(text.rect).filter(|own| screen.texts_in(*own).filter(|other| other.is_label()).count() <= 1)
}

/// The boxes of the selected items.
pub fn selected_rows(screen: &Screen, widgets: &[Widget]) -> Vec<Rect> {
    let selected = widgets.iter().filter(|own| own.kind == Kind::Item && own.is_on == Some(true));
    selected.filter_map(|own| cell(screen, own.label.as_ref()?)).collect()
}

/// `others` are the places of other widgets, whose edges are no bars.
pub fn of(screen: &Screen, peers: &Peers, others: &[Rect]) -> Vec<Highlight> {
    let (members, contrasts) = (&peers.members, Contrasts::of(screen));
    let inks: Vec<_> = members.iter().map(|text| greyed::colors(screen, text).0).collect();
    let grounds: Vec<_> = members.iter().map(|text| ground_of(screen, peers, text)).collect();
    // The one tab that has a tinted face may have the grey letters of all the others.
    let is_only_face = |index: usize| {
        let is_plain =
            |other: usize| cell(screen, members[other]).is_none() && channel_distance(&inks[other], &inks[index]) < 24;
        members.len() > 2 && (0..members.len()).all(|other| other == index || is_plain(other))
    };
    let bars: Vec<usize> =
        (0..members.len()).map(|index| own_bars(screen, peers, index, grounds[index], others)).collect();
    let is_grey = |index: usize| contrasts.is_enabled(screen, members[index]) == Some(false);
    // Beside one that is underlined, grey is the colour of the other tabs.
    let are_tabs = peers.is_row
        && members.len() > 2
        && bars.iter().sum::<usize>() == 1
        && (0..members.len())
            .all(|index| is_grey(index) == (bars[index] == 0) && contrasts.is_merely_grey(screen, members[index]));
    let is_greyed: Vec<bool> =
        (0..members.len()).map(|index| !are_tabs && is_grey(index) && !is_only_face(index)).collect();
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
            (Odd::Unclear, _) if !peers.is_row => among_stripes(&grounds),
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
    let barred: Vec<usize> = counted.iter().copied().filter(|index| bars[*index] > 0).collect();
    let are_boxed = members.iter().all(|text| cell(screen, text).is_some());
    let (by_bar, ringed) = match barred[..] {
        [only] if bars[only] == 2 && are_boxed => (Odd::None, Some(only).filter(|_| counted.len() > 1)),
        [only] if counted.len() > 1 || !are_boxed => (Odd::One(only, 0), None),
        _ => (Odd::None, None),
    };
    let open = peers
        .is_row
        .then(|| open_folder_tab(screen, members, &grounds).or_else(|| raised_tab(screen, members)))
        .flatten();
    let selected = match (by_ground, open.map_or(by_bar, |open| Odd::One(open, 0))) {
        (Odd::One(a, step), Odd::One(b, _)) if a != b && step >= PLAIN_GROUND_STEP => Odd::Unclear,
        (_, barred @ Odd::One(..)) => barred,
        (Odd::None, _) if barred.len() > 1 && !are_boxed => Odd::Unclear,
        (Odd::None, _) => {
            ticked(screen, peers).map_or_else(|| by_letters(screen, members, &inks, &grounds), |at| Odd::One(at, 0))
        }
        _ => by_ground,
    };
    // A button that is greyed out may have no face that can be seen.
    let is_faded = |index: usize| is_greyed[index] && !contrasts.is_merely_grey(screen, members[index]);
    let selected = match selected {
        Odd::One(odd, _) if is_faded(odd) && !is_greyed.iter().all(|is_so| *is_so) => Odd::Unclear,
        // The open tab may differ only in having a face of its own.
        Odd::None if peers.is_row && members.len() > 2 && boxed.len() == 1 => Odd::Unclear,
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

/// A shaded face is darker under a letter that hangs down, so the grounds of a row are all taken at one height.
fn ground_of(screen: &Screen, peers: &Peers, text: &Element) -> [u8; 3] {
    let (own, whole) = (text.rect, peers.rect());
    let have_faces = || peers.members.iter().all(|text| cell(screen, text).is_some());
    if !peers.is_row || 2 * whole.h > 3 * own.h + 4 {
        return screen.ground_around(own);
    }
    // With no faces, the line under a tab may be close.
    let lowest = peers.members.iter().map(|text| text.rect.bottom()).min().filter(|_| !have_faces());
    screen.ground_around(Rect::from_edges(own.x, whole.y, own.right(), lowest.unwrap_or(whole.bottom())))
}

/// Letters in these colours, or a red ground, say how grave something is.
pub fn may_be_warning(screen: &Screen, text: &Element) -> bool {
    let (ink, ground) = greyed::colors(screen, text);
    is_warning(ink) || is_red(ground)
}

fn is_warning(ink: [u8; 3]) -> bool {
    matches!(hue_of(&ink), Hue::Red | Hue::Amber | Hue::Yellow)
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

/// Where every other row is shaded, the one that differs from both stripes by more than they do.
fn among_stripes(grounds: &[[u8; 3]]) -> Odd {
    let step_of = |odd: usize| {
        let stripe = |first: usize| {
            let mut rows = (first..grounds.len()).step_by(2).filter(|at| *at != odd).map(|at| grounds[at]);
            rows.next().filter(|color| rows.all(|other| channel_distance(&other, color) <= 2))
        };
        let (even, uneven) = stripe(0).zip(stripe(1)).filter(|_| grounds.len() > 3)?;
        let step = channel_distance(&grounds[odd], &even).min(channel_distance(&grounds[odd], &uneven));
        let between = channel_distance(&even, &uneven);
        (between < PLAIN_GROUND_STEP && step > between + between / 2).then_some(Odd::One(odd, step))
    };
    (0..grounds.len()).find_map(step_of).unwrap_or(Odd::Unclear)
}

/// Two differ from each other alike, so only the kind of difference can tell.
fn of_pair(screen: &Screen, peers: &Peers, [a, b]: [usize; 2], grounds: &[[u8; 3]]) -> Odd {
    let step = channel_distance(&grounds[a], &grounds[b]);
    let has_cell = |index: usize| cell(screen, peers.members[index]).is_some();
    let stands_out = |ours: usize, theirs: usize| {
        // A tab or a button over a title is no row of a list.
        let is_row = |own: Rect| {
            let pitch = (peers.members[ours].baseline() - peers.members[theirs].baseline()).abs();
            own.w > peers.members[ours].rect.w + 3 * screen.size && 4 * pitch <= 5 * own.h + 8
        };
        let is_tinted_row =
            !peers.is_row && cell(screen, peers.members[ours]).is_some_and(is_row) && !has_cell(theirs) && step < 60;
        // A coloured bar across the screen has a title on it.
        let is_own = cell(screen, peers.members[ours]).is_some_and(|own| 10 * own.w < 9 * screen.bounds.w);
        // Beside a red Stop, a blue Start is a style too.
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
        Odd::One(index, _) if is_warning(inks[index]) => Odd::Unclear,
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
