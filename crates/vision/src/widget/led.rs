//! Lamps that are a plain disc or square of colour.

use image::Rgb;

use super::controls::marks;
use super::{Kind, Screen, Widget, toggle};
use crate::color::chroma;
use crate::geometry::{Point, Rect};
use crate::glyph::Glyph;
use crate::layout::Element;
use crate::picture::{channel_distance, dominant_color};
use crate::shapes::Shape;

const MIN_LIT_CHROMA: u8 = 80;
const MAX_UNLIT_CONTRAST: u8 = 70;
const MIN_SIDE: i32 = 9;
/// Of the three dots of a menu.
const MAX_DOT: i32 = 11;
/// In letter heights.
const MAX_SIDE: i32 = 4;

/// A grey one counts only where a lit one of its size shows that the screen has such lamps.
pub fn find(screen: &Screen, known: &[Widget]) -> Vec<Widget> {
    let is_sized = |rect: &Rect| {
        (MIN_SIDE.max(screen.size * 2 / 3)..=MAX_SIDE * screen.size).contains(&rect.h)
            && rect.w.abs_diff(rect.h) as i32 <= 1 + rect.h / 12
    };
    let mut places: Vec<Rect> = screen.outlines[1..].iter().flatten().map(Shape::enclosed).filter(is_sized).collect();
    places.sort_by_key(|rect| -rect.area());
    let is_free = |rect: &Rect| {
        let is_part = |other: &Widget| !other.is_tentative && other.rect.grown(2, 2).contains(rect.centre());
        // The dot of a radio button, the knob of a switch and a part of an icon lie in a larger drawing.
        let is_in_drawing = |glyph: &Glyph| {
            let is_larger = 2 * glyph.rect.area() > 3 * rect.area() && glyph.rect.h <= 3 * rect.h;
            let is_row_of_lamps =
                rect.h > MAX_DOT && glyph.rect.h <= rect.h + 2 && glyph.rect.w > 2 * rect.w && !glyph.is_toggle();
            glyph.rect.contains(rect.centre())
                && !is_row_of_lamps
                && (is_larger || glyph.name().is_some() && !glyph.is_toggle() || has_mark(screen, glyph))
        };
        let is_in_word = |text: &Element| text.is_label() && text.rect.encloses(rect.grown(-2, -2));
        !known.iter().any(is_part) && !screen.glyphs.iter().any(is_in_drawing) && !screen.texts.iter().any(is_in_word)
    };
    places.retain(is_free);
    let mut found: Vec<Widget> = Vec::new();
    for is_on in [true, false] {
        for rect in places.iter().copied() {
            let is_like_lit = |lamp: &Widget| lamp.rect.h.abs_diff(rect.h) <= 2 && lamp.is_on == Some(true);
            let fits =
                if is_on { is_lit(screen, rect) } else { found.iter().any(is_like_lit) && is_grey(screen, rect) };
            if fits && !found.iter().any(|lamp| lamp.rect.coincides(rect)) {
                found.push(Widget { is_on: Some(is_on), ..Widget::new(Kind::Lamp, rect) });
            }
        }
    }
    found.into_iter().flat_map(|lamp| radios_around(screen, &lamp).unwrap_or_else(|| vec![lamp])).collect()
}

/// A tick in a box, or a dot that stands clear of a ring of its own colour or has empty rings beside it.
fn has_mark(screen: &Screen, glyph: &Glyph) -> bool {
    let (centre, dot) = (glyph.rect.centre(), screen.color(glyph.rect.centre()));
    let has_gap = || {
        let outwards =
            (0..=glyph.rect.w / 2).map(|by| channel_distance(&screen.color(Point::new(centre.x - by, centre.y)), &dot));
        let steps: Vec<u8> = outwards.collect();
        (1..steps.len()).any(|gap| steps[gap] >= 50 && steps[gap..].iter().any(|ring| *ring < steps[gap] / 3 * 2))
    };
    glyph.name() == Some("checkbox on")
        || glyph.name() == Some("radio on") && (has_gap() || marks::is_chosen_radio(screen, glyph.rect))
}

/// A disc with its label under it is a lamp. Unlit, it looks like a radio button with a faint dot.
pub fn take_status_lamps(screen: &Screen, widgets: &mut [Widget]) {
    let is_over_label = |own: &&mut Widget| {
        own.kind == Kind::Radio && own.label.as_ref().is_some_and(|label| label.rect.y >= own.rect.bottom() - 2)
    };
    let contrast = |own: &Widget| channel_distance(&screen.color(own.rect.centre()), &screen.ground_around(own.rect));
    // An empty ring shows that its row is one of radio buttons.
    let rings: Vec<Rect> =
        widgets.iter().filter(|own| own.kind == Kind::Radio && contrast(own) < 10).map(|own| own.rect).collect();
    for lamp in
        widgets.iter_mut().filter(is_over_label).filter(|own| !rings.iter().any(|ring| ring.shares_row(own.rect)))
    {
        let color = screen.color(lamp.rect.centre());

        if chroma(color) < 40 && contrast(lamp) < MAX_UNLIT_CONTRAST {
            (lamp.kind, lamp.is_on, lamp.is_mixed) = (Kind::Lamp, Some(false), false);
        } else if is_lit(screen, lamp.rect) {
            (lamp.kind, lamp.is_on, lamp.is_mixed) = (Kind::Lamp, Some(true), false);
        }
    }
}

/// The lamps of a row that shows a level have one label between them.
pub fn share_labels(widgets: &mut [Widget]) {
    let is_next = |a: &Widget, b: &Widget| {
        (a.kind, b.kind) == (Kind::Lamp, Kind::Lamp)
            && a.rect.y.abs_diff(b.rect.y) <= 1
            && a.rect.h.abs_diff(b.rect.h) <= 2
            && a.rect.gap_x(b.rect) <= 2 * a.rect.h
    };
    let heir = |widgets: &[Widget]| {
        let mut bare = widgets.iter().enumerate().filter(|(_, own)| own.label.is_none());
        bare.find_map(|(index, own)| {
            Some((index, widgets.iter().filter(|other| is_next(own, other)).find_map(|other| other.label.clone())?))
        })
    };
    while let Some((index, label)) = heir(widgets) {
        (widgets[index].label, widgets[index].is_tentative) = (Some(label), false);
    }
}

/// A lit dot in one of a column of otherwise empty rings is the chosen radio button.
fn radios_around(screen: &Screen, lamp: &Widget) -> Option<Vec<Widget>> {
    let shapes = || screen.outlines[1..].iter().flatten().map(Shape::enclosed);
    let ring = shapes().filter(|_| lamp.is_on == Some(true)).find(|own| toggle::is_ring_around(*own, lamp.rect))?;
    let mut radios = vec![Widget { is_on: Some(true), ..Widget::new(Kind::Radio, ring) }];
    let is_next = |radios: &[Widget], own: Rect| {
        let is_new = !radios.iter().any(|radio| radio.rect.contains(own.centre()));
        is_new && radios.iter().any(|radio| toggle::is_next_in_column(radio.rect, own))
    };
    while let Some(own) = shapes().find(|own| is_next(&radios, *own)) {
        if channel_distance(&screen.color(own.centre()), &screen.ground_around(own)) >= 24 {
            return None;
        }
        radios.push(Widget { is_on: Some(false), ..Widget::new(Kind::Radio, own) });
    }
    (radios.len() > 1).then_some(radios)
}

fn is_lit(screen: &Screen, rect: Rect) -> bool {
    fill(screen, rect).is_some_and(|color| {
        chroma(color) >= MIN_LIT_CHROMA && channel_distance(&color, &screen.ground_around(rect)) >= 80
    })
}

/// An empty radio button is white, or has its page's colour.
fn is_grey(screen: &Screen, rect: Rect) -> bool {
    fill(screen, rect).is_some_and(|color| {
        color.iter().all(|level| *level < 235)
            && chroma(color) < 40
            && channel_distance(&color, &screen.ground_around(rect)) >= 24
    })
}

/// Its colour, if it has only one within its rim.
pub fn fill(screen: &Screen, rect: Rect) -> Option<[u8; 3]> {
    let (centre, reach) = (rect.centre(), rect.h * 3 / 10);
    let offsets = (-reach..=reach).flat_map(|y| (-reach..=reach).map(move |x| Point::new(x, y)));
    let mut inside = offsets.filter(|by| by.x.pow(2) + by.y.pow(2) <= reach.pow(2));
    let color = screen.color(centre);
    inside.all(|by| channel_distance(&screen.color(centre.moved(by)), &color) < 40).then_some(color)
}

/// Some themes fill an empty mark too. Then it has the colour that lies around the tick or the dot of others.
pub fn take_filled_marks(screen: &Screen, widgets: &mut [Widget]) {
    if widgets.iter().all(|own| own.kind != Kind::Lamp) {
        return;
    }
    // One that is greyed out lies between that colour and the page's.
    let tint = |own: Rect| {
        let (page, whole) = (screen.ground_around(own), screen.crop(own));
        // A dot may take up more of a mark than its face does.
        let is_face = |(x, y, pixel): &(u32, u32, &Rgb<u8>)| {
            let off_centre =
                Rect::at(own.centre()).distance(Rect::at(Point::new(own.x + *x as i32, own.y + *y as i32)));
            off_centre > own.h as f32 / 3.0 && channel_distance(&pixel.0, &page) > 8
        };
        let fill = dominant_color(whole.enumerate_pixels().filter(is_face).map(|(.., pixel)| &pixel.0[..]));
        let most = f32::from(channel_distance(&fill, &page).max(1));
        [0, 1, 2].map(|at| (f32::from(fill[at]) - f32::from(page[at])) / most)
    };
    let are_alike = |a: Rect, b: Rect| tint(a).iter().zip(tint(b)).all(|(a, b)| (a - b).abs() < 0.1);
    let marks = |is_on: bool| {
        let is_mark = move |own: &&Widget| matches!(own.kind, Kind::Checkbox | Kind::Radio) && own.is_on == Some(is_on);
        widgets.iter().filter(is_mark).map(|own| (own.kind, own.rect))
    };
    let set: Vec<(Kind, Rect)> = marks(true).collect();
    let are_all_filled = marks(false).all(|(_, own)| set.iter().any(|(_, other)| are_alike(*other, own)));
    for lamp in widgets.iter_mut().filter(|own| own.kind == Kind::Lamp) {
        let own = lamp.rect;
        let twins = || set.iter().filter(|(_, other)| other.h.abs_diff(own.h) <= 2 && are_alike(*other, own));
        let in_column = twins().find(|(_, other)| other.x.abs_diff(own.x) <= 2 && other.gap_y(own) < 8 * own.h);
        let seen = || marks::empty_one_at(screen, own).filter(|_| are_all_filled && twins().count() > 0);
        if let Some(kind) = in_column.map(|(kind, _)| *kind).or_else(seen) {
            (lamp.kind, lamp.is_on) = (kind, Some(false));
        }
    }
}

/// One full disc in a column or a row of empty rings is the chosen radio button, and the plain ones are then off.
pub fn settle_kinds(screen: &Screen, widgets: &mut [Widget]) {
    for index in 0..widgets.len() {
        let lamp = widgets[index].rect;
        let is_in_line = |other: Rect| {
            let is_in_column = other.gap_x(lamp) < 0 && other.gap_y(lamp) < 5 * other.h;
            let is_in_row = other.y.abs_diff(lamp.y) <= 1 && other.gap_x(lamp) < 10 * other.h;
            other != lamp && (is_in_column || is_in_row)
        };
        let is_peer =
            |own: &Widget| own.kind == Kind::Radio && is_in_line(own.rect) && own.rect.h.abs_diff(lamp.h) <= 3;
        let is_chosen = (widgets[index].kind, widgets[index].is_on) == (Kind::Lamp, Some(true))
            && (widgets.iter().any(is_peer) || marks::is_chosen_radio(screen, lamp))
            && !widgets.iter().any(|own| is_peer(own) && own.is_on == Some(true))
            && !widgets.iter().any(|own| own.kind == Kind::Lamp && is_in_line(own.rect));
        if is_chosen {
            widgets[index].kind = Kind::Radio;
            let is_empty = |rect: Rect| fill(screen, rect).is_some_and(|color| chroma(color) < 40);
            for peer in widgets.iter_mut().filter(|own| is_peer(own) && !own.is_mixed && is_empty(own.rect)) {
                peer.is_on = Some(false);
            }
        }
    }
}
