//! Check boxes and radio buttons, and which drawings are toggles at all.

use super::controls::marks;
use super::screen::MAX_LINE_HEIGHT;
use super::{Kind, Screen, Widget, led, mixed, sunken, switches};
use crate::color::chroma;
use crate::geometry::{Point, Rect};
use crate::glyph::Glyph;
use crate::layout::Element;
use crate::picture::channel_distance;
use crate::shapes::Shape;

/// With no chance at all of the other state.
const SURE_STATE: f32 = 0.6;
/// Of a mark that is seen to be blank too.
const NEARLY_SURE_STATE: f32 = 0.8;
/// Of a mark that its neighbours show to be a toggle.
const LIKELY_STATE: f32 = 0.15;
/// In pixels.
const MIN_SMALL_MARK: i32 = 9;
const ON: [&str; 3] = ["checkbox on", "radio on", "check"];
const OFF: [&str; 2] = ["checkbox off", "radio off"];

pub fn find(screen: &Screen, known: &[Widget]) -> Vec<Widget> {
    let is_free = |glyph: &&Glyph| {
        let is_part = |other: &Widget| !other.is_tentative && other.rect.grown(2, 2).contains(glyph.rect.centre());
        let least = if is_small_mark(glyph, &screen.glyphs, &screen.texts) { 0 } else { screen.size * 2 / 3 };
        (least..=MAX_LINE_HEIGHT * screen.size).contains(&glyph.rect.h)
            && !known.iter().any(is_part)
            && (glyph.is_switch() || !switches::is_knob(glyph.rect, known))
    };
    let mut found: Vec<Widget> =
        screen.glyphs.iter().filter(is_free).filter_map(|glyph| toggle(screen, glyph)).collect();
    // A dash or a tick in a disc is a sign, unless it stands in a column of toggles.
    let mut signs: Vec<&Glyph> =
        screen.glyphs.iter().filter(is_free).filter(|glyph| matches!(glyph.name(), Some("minus" | "check"))).collect();
    let peer = |found: &[Widget], sign: &Glyph| {
        // The box around a tick that is greyed out may be too faint to be seen.
        let is_boxed_alike = |own: &Widget| {
            let (place, tick) = (own.rect, sign.rect);
            own.kind == Kind::Checkbox
                && sign.name() == Some("check")
                && (place.w / 2..place.w).contains(&tick.w)
                && place.centre().x.abs_diff(tick.centre().x) <= 2
                && (1..place.h).contains(&place.gap_y(tick))
        };
        found.iter().find(|own| is_next_in_column(own.rect, sign.rect) || is_boxed_alike(own)).map(|own| own.kind)
    };
    while let Some((at, kind)) = signs.iter().enumerate().find_map(|(at, sign)| Some((at, peer(&found, sign)?))) {
        found.push(match signs.swap_remove(at) {
            dash if dash.name() == Some("minus") => Widget { is_mixed: true, ..Widget::new(kind, dash.rect) },
            tick => Widget { is_on: Some(true), ..Widget::new(Kind::Checkbox, tick.rect) },
        });
    }
    complete_columns(screen, known, &mut found);
    settle_rings(screen, &mut found);
    settle_empty_marks(screen, &mut found);
    doubt_discs(screen, &mut found);
    marks::review_states(screen, &mut found);
    doubt_odd_ring(screen, &mut found);
    // The tick of a box that is greyed out may be too faint for the networks.
    for widget in found.iter_mut().filter(|own| own.kind == Kind::Checkbox && own.is_on == Some(false)) {
        widget.is_on.take_if(|_| mixed::has_strokes(screen, widget.rect));
    }
    mixed::review(screen, &mut found);
    sunken::read(screen, &mut found);
    found
}

/// Some toolkits enlarge their letters and not their marks. A bullet is smaller still.
pub fn is_small_mark(glyph: &Glyph, glyphs: &[Glyph], texts: &[Element]) -> bool {
    let is_one = |own: &Glyph| {
        let is_its_label = |text: &Element| {
            marks::is_before(own.rect, text) && (text.cap_height() / 2..text.cap_height()).contains(&own.rect.h)
        };
        own.is_toggle() && own.rect.h >= MIN_SMALL_MARK && texts.iter().any(is_its_label)
    };
    let is_peer = |other: &&Glyph| other.rect != glyph.rect && marks::are_in_column(glyph.rect, other.rect);
    is_one(glyph) && glyphs.iter().filter(is_peer).any(is_one)
}

/// Whatever has the size and the column of a check box or a radio button is one too, and only its state is in question.
fn complete_columns(screen: &Screen, known: &[Widget], found: &mut Vec<Widget>) {
    let is_peer = |own: &&Widget| matches!(own.kind, Kind::Checkbox | Kind::Radio) && own.is_on.is_some();
    let places = || screen.outlines.iter().rev().flatten().map(Shape::enclosed);
    let mut judged: Vec<Rect> = Vec::new();
    while let Some((place, kind)) = places().find_map(|place| {
        let is_taken =
            |own: &Widget| own.rect.coincides(place) && !own.is_tentative && (own.is_on.is_some() || own.is_mixed);
        let peer = found.iter().filter(is_peer).find(|own| is_next_in_column(own.rect, place))?;
        let is_free = !found.iter().chain(known).any(is_taken) && !judged.iter().any(|own| own.coincides(place));
        is_free.then_some((place, peer.kind))
    }) {
        judged.push(place);
        let inside = screen.glyphs.iter().filter(|glyph| place.grown(2, 2).encloses(glyph.rect));
        let Some(mark) = inside.max_by_key(|glyph| glyph.rect.area()) else {
            // One that is greyed out may be too faint to be taken for a drawing.
            let is_faint = channel_distance(&screen.color(place.centre()), &screen.ground_around(place)) < 12;
            found.extend(
                (is_faint && is_blank(screen, place))
                    .then(|| Widget { is_on: Some(false), ..Widget::new(kind, place) }),
            );
            continue;
        };
        let [on, off] = [&ON[..], &OFF].map(|classes| mark.share(|name| classes.contains(&name)));
        // A dot by itself looks like an empty ring.
        let is_whole = mark.rect.coincides(place) && 3 * mark.rect.w > 2 * place.w || mark.name() == Some("check");
        if is_whole && on.max(off) >= LIKELY_STATE && on.min(off) == 0.0 && !mark.may_be("checkbox mixed") {
            found.retain(|own| !place.grown(2, 2).encloses(own.rect));
            let kind = if mark.may_be("check") { Kind::Checkbox } else { kind };
            let is_lit = chroma(screen.color(place.centre())) >= 80;
            found.push(Widget { is_on: Some(on > off).filter(|is_on| *is_on || !is_lit), ..Widget::new(kind, place) });
        }
    }
}

pub fn is_next_in_column(a: Rect, b: Rect) -> bool {
    [a.x - b.x, a.w - b.w, a.h - b.h].iter().all(|off| off.abs() <= 2) && a.gap_y(b) < 3 * b.h
}

pub fn is_ring_around(ring: Rect, dot: Rect) -> bool {
    let is_concentric = Rect::at(ring.centre()).distance(Rect::at(dot.centre())) < 1.5;
    is_concentric && ring.w.abs_diff(ring.h) <= 1 && (3 * dot.h / 2..=3 * dot.h).contains(&ring.h)
}

/// Whether it has nothing within its rim, and about the colour of the page.
fn is_blank(screen: &Screen, rect: Rect) -> bool {
    let (inner, page) = (screen.crop(rect.grown(-rect.w / 4, -rect.h / 4)), screen.ground_around(rect));
    let middle = screen.color(rect.centre());
    channel_distance(&middle, &page) < 64 && inner.pixels().all(|pixel| channel_distance(&pixel.0, &middle) <= 4)
}

pub fn toggle(screen: &Screen, glyph: &Glyph) -> Option<Widget> {
    let (rect, name) = (glyph.rect, glyph.best().0);
    let kind = match name.split_once(' ')?.0 {
        "checkbox" => Kind::Checkbox,
        "radio" => Kind::Radio,
        "switch" if 10 * rect.w >= 13 * rect.h => Kind::Switch,
        _ => return None,
    };
    if kind != Kind::Switch && 4 * rect.w.abs_diff(rect.h) as i32 > rect.h {
        return None;
    }
    // A box with round corners may be taken for a ring, which changes nothing about its state.
    let classes: [&[&str]; 2] = match kind {
        Kind::Switch => [&["switch right"], &["switch left"]],
        _ => [&ON, &OFF],
    };
    let [on, off] = classes.map(|classes| glyph.share(|name| classes.contains(&name)));
    let is_on =
        (on.max(off) >= SURE_STATE && on.min(off) == 0.0 && !glyph.may_be("checkbox mixed")).then_some(on > off);
    let is_on = is_on.filter(|side| {
        kind != Kind::Switch || glyph.name().is_some() && !switches::is_contradicted(screen, rect, *side)
    });
    let is_on = is_on.or_else(|| match kind {
        Kind::Switch => switches::doubted_side(screen, rect, [on, off]),
        _ => (off >= NEARLY_SURE_STATE && is_blank(screen, rect)).then_some(false),
    });
    // A sign that contradicts the drawing may be a mark on the knob.
    let signed = (kind == Kind::Switch).then(|| switches::by_sign(screen, rect)).flatten();
    let is_on = signed.or(is_on).filter(|side| is_on != Some(!side));
    let (fill, ground) = (screen.color(rect.centre()), screen.ground_around(rect));
    let is_lit = chroma(fill) >= 80 && channel_distance(&fill, &ground) >= 80;
    let is_dot = channel_distance(&fill, &ground) >= 32 && is_on == Some(false);
    // A small dot looks like a square, so then the shape around it says what it is.
    let is_round = |own: &Rect| channel_distance(&screen.color(Point::new(own.x + 1, own.y + 1)), &ground) >= 80;
    let is_ring = |own: &Rect| is_ring_around(*own, rect) && (kind == Kind::Radio || rect.h <= 8 && is_round(own));
    let outlines = || screen.outlines[1].iter().map(Shape::enclosed);
    // One that is as large as the bare marks of its column is a whole mark, and its ring is that of the focus.
    let is_bare_twin = |other: &Glyph| {
        other.is_toggle()
            && is_next_in_column(other.rect, rect)
            && !outlines().any(|own| is_ring_around(own, other.rect))
    };
    if is_dot
        && let Some(ring) = outlines().find(is_ring)
        && !screen.glyphs.iter().any(is_bare_twin)
    {
        return Some(Widget { is_on: Some(true), ..Widget::new(Kind::Radio, ring) });
    }
    Some(match is_on {
        _ if glyph.name() == Some("checkbox mixed") => Widget { is_mixed: true, ..Widget::new(kind, rect) },
        Some(false) if is_lit && kind != Kind::Switch => Widget { is_on: Some(true), ..Widget::new(Kind::Lamp, rect) },
        _ => Widget { is_on, ..Widget::new(kind, rect) },
    })
}

/// A grey disc under or over an empty ring may be the chosen one, greyed out.
fn doubt_discs(screen: &Screen, found: &mut [Widget]) {
    let filling = |own: Rect| channel_distance(&screen.color(own.centre()), &screen.ground_around(own.grown(3, 3)));
    let is_off = |own: &Widget| own.kind != Kind::Switch && own.is_on == Some(false);
    let rings: Vec<Rect> =
        found.iter().filter(|own| is_off(own) && filling(own.rect) < 12).map(|own| own.rect).collect();
    for disc in found.iter_mut().filter(|own| is_off(own) && filling(own.rect) >= 80) {
        let is_next =
            |ring: &Rect| ring.centre().x.abs_diff(disc.rect.centre().x) <= 2 && ring.gap_y(disc.rect) < 2 * ring.h;
        // What seems to be its ground may be the ring of the focus.
        let is_unlike =
            |ring: &Rect| channel_distance(&screen.color(ring.centre()), &screen.color(disc.rect.centre())) >= 12;
        disc.is_on = disc.is_on.filter(|_| !rings.iter().any(|ring| is_next(ring) && is_unlike(ring)));
    }
}

/// Where none of a column of radio buttons seems chosen, the one that is drawn far more heavily or has another middle may be.
fn doubt_odd_ring(screen: &Screen, found: &mut [Widget]) {
    let weight = |own: Rect| {
        let page = screen.ground_around(own);
        screen.crop(own).pixels().map(|pixel| i64::from(channel_distance(&pixel.0, &page))).sum::<i64>()
            / own.area().max(1)
    };
    let marks: Vec<(Rect, Option<bool>)> =
        found.iter().filter(|own| own.kind != Kind::Switch).map(|own| (own.rect, own.is_on)).collect();
    for radio in found.iter_mut().filter(|own| (own.kind, own.is_on) == (Kind::Radio, Some(false))) {
        let own = radio.rect;
        let is_peer = |other: Rect| other != own && other.gap_x(own) < 0 && other.gap_y(own) < 8 * own.h;
        let mut peers = marks.iter().filter(|(other, _)| is_peer(*other)).peekable();
        let is_odd = |other: Rect| {
            2 * weight(own) > 3 * weight(other)
                || channel_distance(&screen.color(own.centre()), &screen.color(other.centre())) >= 80
        };
        if peers.peek().is_some() && peers.all(|(other, is_on)| *is_on != Some(true) && is_odd(*other)) {
            radio.is_on = None;
        }
    }
}

/// The shading of a sunken mark looks like a dot or a square, but is far weaker than its rim.
fn settle_empty_marks(screen: &Screen, found: &mut [Widget]) {
    let is_empty = |&Widget { rect, kind, .. }: &Widget| {
        let page = screen.ground_around(rect);
        let strengths = |tenths: i32| -> Vec<usize> {
            let part = screen.crop(rect.grown(-rect.w * tenths / 10, -rect.h * tenths / 10));
            part.pixels().map(|pixel| channel_distance(&pixel.0, &page).into()).collect()
        };
        let [rim, core] = [0, if kind == Kind::Radio { 4 } else { 3 }].map(|own| strengths(own).into_iter().max());
        let inner = strengths(2);
        rim.zip(core).is_some_and(|(rim, core)| {
            rim >= 80 && 3 * core < rim && 4 * inner.iter().sum::<usize>() < rim * inner.len()
        })
    };
    for mark in found.iter_mut().filter(|own| matches!(own.kind, Kind::Checkbox | Kind::Radio) && !own.is_mixed) {
        if mark.is_on != Some(false) && is_empty(mark) {
            mark.is_on = mark.is_on.is_none().then_some(false);
        }
    }
}

/// A ring in the column of a chosen one is off if it has nothing where that has its dot.
fn settle_rings(screen: &Screen, found: &mut [Widget]) {
    let chosen: Vec<Rect> =
        found.iter().filter(|own| (own.kind, own.is_on) == (Kind::Radio, Some(true))).map(|own| own.rect).collect();
    for ring in found.iter_mut().filter(|own| own.kind == Kind::Radio && own.is_on.is_none() && !own.is_mixed) {
        let lacks_dot = |other: &Rect| {
            let is_in_column = other.x.abs_diff(ring.rect.x) <= 1
                && other.h.abs_diff(ring.rect.h) <= 1
                && other.gap_y(ring.rect) < 8 * other.h;
            is_in_column
                && led::fill(screen, ring.rect)
                    .is_some_and(|own| channel_distance(&own, &screen.color(other.centre())) >= 80 && chroma(own) < 40)
        };
        ring.is_on = chosen.iter().any(lacks_dot).then_some(false);
    }
}

/// The frame that the keyboard's focus draws around a toggle's label is no button.
pub fn drop_focus_frame(screen: &Screen, widgets: &mut Vec<Widget>) {
    let is_frame_of = |frame: &Widget, toggle: &Widget| {
        let is_snug = frame.label.as_ref().is_some_and(|text| frame.rect.w <= text.rect.w + screen.size);
        frame.kind == Kind::Button
            && is_snug
            && matches!(toggle.kind, Kind::Checkbox | Kind::Radio)
            && toggle.rect.shares_row(frame.rect)
            && (0..screen.size).contains(&(frame.rect.x - toggle.rect.right()))
    };
    let frame = widgets.iter().position(|frame| widgets.iter().any(|own| is_frame_of(frame, own)));
    if let Some(frame) = frame {
        widgets.remove(frame);
    }
}
