//! Switches: which drawings are one, where the knob is, and what that means.

use super::controls::marks;
use super::screen::MAX_LINE_HEIGHT;
use super::toggle::{is_next_in_column, toggle};
use super::{Kind, Screen, Widget, greyed, worded};
use crate::color::chroma;
use crate::geometry::{Point, Rect};
use crate::glyph::Glyph;
use crate::picture::channel_distance;
use crate::shapes::Shape;
use crate::switch::{self, SwitchState};

/// Of a knob's side that the switch's colour and its round edge agree with.
const LIKELY_SIDE: f32 = 0.6;

/// Those that say their state, or stand in a column. Any other may be a field or a short slider.
pub fn find_sure(screen: &Screen) -> Vec<Widget> {
    let switches =
        || screen.glyphs.iter().filter(|glyph| glyph.is_switch() && glyph.rect.h <= MAX_LINE_HEIGHT * screen.size);
    let is_sure = |glyph: &&Glyph| {
        screen.texts_in(glyph.rect).any(|text| text.letters() >= 2 && switch::may_be_state_word(&text.text))
            && glyph.best().1 >= 0.95
            || switches().any(|other| other.rect != glyph.rect && is_next_in_column(other.rect, glyph.rect))
    };
    let mut found: Vec<Widget> = switches().filter(is_sure).filter_map(|glyph| toggle(screen, glyph)).collect();
    complete_columns(screen, &mut found);
    marks::review_states(screen, &mut found);
    for worded in screen.texts.iter().filter_map(|word| worded::around(screen, word)) {
        match found.iter_mut().find(|own| own.rect.coincides(worded.rect)) {
            Some(drawn) => drawn.is_on = worded.is_on,
            None => found.push(worded),
        }
    }
    found
}

/// Whatever has the size and the column of a switch is one too, though it was not recognised.
fn complete_columns(screen: &Screen, found: &mut Vec<Widget>) {
    let mut peers: Vec<Rect> = screen.glyphs.iter().filter(|glyph| glyph.is_switch()).map(|glyph| glyph.rect).collect();
    let places = || screen.outlines.iter().flatten().map(Shape::enclosed);
    while let Some(place) = places().find(|place| {
        peers.iter().any(|peer| is_next_in_column(*peer, *place))
            && !peers.iter().any(|peer| peer.contains(place.centre()) && 3 * peer.w > 2 * place.w)
    }) {
        peers.push(place);
        let drawn =
            screen.glyphs.iter().find(|glyph| glyph.rect.coincides(place)).and_then(|glyph| toggle(screen, glyph));
        let side = drawn.filter(|own| own.kind == Kind::Switch).and_then(|own| own.is_on).or_else(|| {
            let by_arc =
                switch::is_knob_right(&screen.picture, place).filter(|is_right| *is_right == has_color(screen, place));
            by_sign(screen, place).or(is_lit_at_left(screen, place).then_some(true)).or(by_arc)
        });
        // A small field or button may stand in the column too.
        if !screen.texts_in(place).any(|text| text.letters() > 3 || side.is_none() && text.is_sure()) {
            found.retain(|part| !place.encloses(part.rect));
            found.push(Widget { is_on: side, ..Widget::new(Kind::Switch, place) });
        }
    }
}

/// Whether a ring or a box is the knob of a switch too faint to be seen, as it stands under or over the right end of another.
pub fn is_knob(own: Rect, known: &[Widget]) -> bool {
    let is_beside = |other: Rect| {
        (other.x..=other.right() - own.w).contains(&own.x)
            && own.h <= other.h
            && other.gap_y(own) < other.h
            && own.x > other.centre().x - own.w / 4
    };
    known.iter().any(|other| other.kind == Kind::Switch && is_beside(other.rect))
}

/// Whether the knob is at the right, where the drawing alone leaves that in doubt.
pub fn doubted_side(screen: &Screen, rect: Rect, [right, left]: [f32; 2]) -> Option<bool> {
    let is_likely = |is_right: bool| {
        let [ours, theirs] = if is_right { [right, left] } else { [left, right] };
        ours >= LIKELY_SIDE && ours >= 4.0 * theirs && is_right == has_color(screen, rect)
    };
    let by_color = (right >= LIKELY_SIDE && is_lit_at_left(screen, rect)).then_some(true);
    by_color
        .or_else(|| by_word(screen, rect))
        .or_else(|| switch::is_knob_right(&screen.picture, rect).filter(|side| is_likely(*side)))
}

/// Whether both its colour and the round edge of its knob say the other side.
pub fn is_contradicted(screen: &Screen, rect: Rect, is_right: bool) -> bool {
    has_color(screen, rect) != is_right && switch::is_knob_right(&screen.picture, rect) == Some(!is_right)
}

fn is_hollow(screen: &Screen, ring: Rect) -> bool {
    channel_distance(&screen.color(ring.centre()), &screen.ground_around(ring)) < 16
}

/// A square knob looks like the free half of its track. Where a theme colours what is on, its colour or a word must agree.
fn is_confirmed(screen: &Screen, rect: Rect, is_right: bool) -> bool {
    has_color(screen, rect) == is_right
        || [switch::is_knob_right(&screen.picture, rect), by_word(screen, rect), by_sign(screen, rect)]
            .contains(&Some(is_right))
}

/// Whether the knob is at the right, by the small O or I that it leaves free.
pub fn by_sign(screen: &Screen, switch: Rect) -> Option<bool> {
    let marks: Vec<&Shape> =
        screen.outlines[2].iter().filter(|mark| switch.grown(-2, -2).encloses(mark.rect)).collect();
    let [mark] = marks[..] else { return None };
    let (own, middle) = (mark.enclosed(), switch.centre().x);
    let is_small =
        (switch.h / 4..=switch.h * 3 / 5).contains(&own.h) && own.centre().y.abs_diff(switch.centre().y) <= 2;
    let is_o =
        own.w.abs_diff(own.h) <= 1 && own.centre().x > middle && is_hollow(screen, own) && !has_color(screen, switch);
    let is_i = 3 * own.w <= own.h && own.right() < middle;
    (is_small && (is_o || is_i)).then_some(is_i)
}

/// One that is on keeps a trace of its colour when it is greyed out.
fn has_color(screen: &Screen, rect: Rect) -> bool {
    let page = chroma(screen.ground_around(rect));
    screen.crop(rect).pixels().any(|pixel| chroma(pixel.0) >= page.saturating_add(24))
}

/// A square knob may as well be the track, but it is the track that has the colour.
fn is_lit_at_left(screen: &Screen, rect: Rect) -> bool {
    let [left, right] = [rect.x + rect.w / 4, rect.right() - rect.w / 4]
        .map(|x| chroma(screen.color(Point::new(x, rect.y + rect.h / 3))));
    left >= 60 && right < 20
}

/// Whether the knob is at the right, by the one word that it leaves free.
fn by_word(screen: &Screen, switch: Rect) -> Option<bool> {
    let [word] = screen.texts_in(switch).filter(|text| text.letters() >= 2).collect::<Vec<_>>()[..] else {
        return None;
    };
    let is_on = switch::state_word(&word.text)? == SwitchState::On;
    (is_on == (word.rect.centre().x < switch.centre().x)).then_some(is_on)
}

/// With sharp corners and neither colour nor words, its bright half may be a knob or the chosen one of two segments.
fn may_be_segmented(screen: &Screen, switch: &Widget) -> bool {
    let (rect, ground) = (switch.rect, screen.ground_around(switch.rect));
    let is_sharp = [rect.x + 1, rect.right() - 2]
        .iter()
        .all(|x| channel_distance(&screen.color(Point::new(*x, rect.y + 1)), &ground) >= 48);
    is_sharp && screen.texts_in(rect).count() == 0 && screen.crop(rect).pixels().all(|pixel| chroma(pixel.0) < 40)
}

/// Until its label is known, a switch's state is only the side of its knob.
pub fn read(screen: &Screen, widgets: &mut [Widget]) {
    let (contrasts, strength) = (greyed::Contrasts::of(screen), |own: &Widget| greyed::strength(screen, own));
    let (mut doubted, mut at_left) = (Vec::new(), Vec::new());
    let lit: Vec<Rect> = widgets
        .iter()
        .filter(|own| own.kind == Kind::Switch && own.is_on == Some(true) && has_color(screen, own.rect))
        .map(|own| own.rect)
        .collect();
    let is_alone = widgets.iter().filter(|own| own.kind == Kind::Switch).count() == 1;
    for (index, widget) in widgets.iter_mut().enumerate() {
        if widget.kind == Kind::Switch && is_alone && may_be_segmented(screen, widget) {
            widget.is_on = None;
        }
        let has_lit_peer = lit.iter().any(|other| other.x.abs_diff(widget.rect.x) <= 2);
        if widget.kind == Kind::Switch && has_lit_peer {
            widget.is_on = widget
                .is_on
                .filter(|side| is_confirmed(screen, widget.rect, *side) || marks::is_on(screen, widget) == Some(*side));
        }
        widget.is_knob_right = widget.is_on.filter(|_| widget.kind == Kind::Switch);
        if let (Kind::Switch, Some(is_knob_right), Some(label)) = (widget.kind, widget.is_on, &widget.label) {
            let signed =
                by_sign(screen, widget.rect).map(|is_on| if is_on { SwitchState::On } else { SwitchState::Off });
            let state =
                signed.or_else(|| switch::state_of(screen.frame, widget.rect, is_knob_right, label, &screen.texts));
            // A lit one of its column shows that the right is on.
            let state = state.filter(|own| !(is_knob_right && has_lit_peer && *own == SwitchState::Off));
            doubted.extend((state.is_none() && is_knob_right).then_some((index, contrasts.is_enabled(screen, label))));
            at_left.extend((!is_knob_right).then_some(index));
            widget.is_on = state.map(|state| state == SwitchState::On);
        }
    }
    // One that is on may have no colour: it is greyed out, or its theme only draws it more strongly.
    let is_read = |own: &&Widget| own.kind == Kind::Switch && own.label.is_some() && own.is_on.is_some();
    let off = widgets.iter().filter(is_read).filter(|own| own.is_on == Some(false)).map(strength).reduce(f32::max);
    let off_at_left: Vec<Rect> = at_left
        .into_iter()
        .map(|index| &widgets[index])
        .filter(|own| is_read(own) && own.is_on == Some(false))
        .map(|own| own.rect)
        .collect();
    let has_peer = widgets.iter().any(|own| is_read(&own));
    for (index, is_enabled) in doubted {
        let is_opposite = off_at_left.iter().any(|other| is_next_in_column(*other, widgets[index].rect));
        if is_opposite
            || has_peer && is_enabled == Some(false)
            || off.is_some_and(|off| strength(&widgets[index]) >= 1.6 * off)
        {
            widgets[index].is_on = Some(true);
        }
    }
}
