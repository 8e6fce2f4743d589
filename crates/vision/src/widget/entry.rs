//! Buttons, text fields, drop-downs and spin boxes.

use super::arrows::{is_flat_arrow, with_arrows};
use super::controls::marks;
use super::screen::MAX_LINE_HEIGHT;
use super::{Kind, Screen, Widget, floating, icon, masked, panel, stepper, zero};
use crate::color::chroma;
use crate::geometry::{Point, Rect};
use crate::glyph::Glyph;
use crate::layout::{Element, Word};
use crate::picture::channel_distance;
use crate::shapes::Shape;

/// In letter heights.
const MAX_TILE_SIDE: i32 = 20;
/// A rule between two rows is fainter than the line under a field.
const MIN_UNDERLINE_CONTRAST: u8 = 60;

pub fn find(screen: &Screen, known: &[Widget]) -> Vec<Widget> {
    let mut found: Vec<Widget> = stepper::find(screen);
    let boxed = screen.texts.iter().filter_map(|text| around_text(screen, text));
    let zeros = zero::find(screen);
    let empty = screen.boxes.iter().filter_map(|own| empty(screen, *own, &zeros));
    let underlined = screen.outlines[1].iter().filter_map(|line| underlined(screen, line.enclosed()));
    let wrapped = screen.boxes.iter().filter_map(|own| wrapped_button(screen, *own));
    let bevelled = screen.texts.iter().filter_map(|text| bevelled(screen, text));
    let bevelled = bevelled.filter(|own| !marks::is_framed_by(screen, own.rect));
    let areas = screen.boxes.iter().filter_map(|own| text_area(screen, *own));
    for next in floating::find(screen)
        .into_iter()
        .chain(boxed)
        .chain(wrapped)
        .chain(bevelled)
        .chain(empty)
        .chain(underlined)
        .chain(areas)
    {
        let is_taken = |other: &Widget| !other.is_tentative && other.rect.coincides(next.rect);
        // The halves of a glossy button look like empty fields.
        let is_same = |other: &Widget| {
            other.rect.coincides(next.rect)
                || other.kind == Kind::Spinbox
                    && next.text.is_none()
                    && next.kind == Kind::Field
                    && other.rect.overlaps(next.rect)
        };
        if !known.iter().any(is_taken) && !found.iter().any(is_same) {
            found.push(next);
        }
    }
    drop_stripes(&mut found);
    join_cells(screen, &mut found);
    found
}

/// The rows of a table that are still empty touch each other, which fields do not.
fn drop_stripes(found: &mut Vec<Widget>) {
    let is_empty = |own: &Widget| own.kind == Kind::Field && own.text.is_none();
    let empty: Vec<Rect> = found.iter().filter(|own| is_empty(own)).map(|own| own.rect).collect();
    let touches =
        |own: Rect, other: &Rect| *other != own && (other.x, other.w) == (own.x, own.w) && other.gap_y(own) <= 1;
    found.retain(|own| !is_empty(own) || !empty.iter().any(|other| touches(own.rect, other)));
}

/// In a grid of names and values, a cell that has a ground of its own is the label of the next.
fn join_cells(screen: &Screen, found: &mut Vec<Widget>) {
    let ground = |cell: &Widget| cell.text.as_ref().map(|text| screen.ground_around(text.rect));
    let is_pair = |name: &Widget, value: &Widget| {
        [name, value].iter().all(|cell| cell.kind == Kind::Field && cell.label.is_none())
            && (name.rect.y, name.rect.h) == (value.rect.y, value.rect.h)
            && (0..=2).contains(&(value.rect.x - name.rect.right()))
            && name.text.as_ref().is_some_and(Element::is_label)
            && ground(name)
                .zip(ground(value))
                .is_some_and(|(a, b)| (4..40).contains(&channel_distance(&a, &b)) && (a[1] < b[1]) == (b[1] > 128))
    };
    while let Some((name, value)) =
        (0..found.len()).find_map(|name| Some((name, found.iter().position(|own| is_pair(&found[name], own))?)))
    {
        found[value].label = found[name].text.clone();
        found.remove(name);
    }
}

fn around_text(screen: &Screen, text: &Element) -> Option<Widget> {
    let (own, size) = (screen.box_around(text.rect)?, text.cap_height().max(screen.size * 3 / 4));
    // The grip of a knob is read as a letter or two.
    if !text.is_label() && !text.is_clear() && marks::switches(screen).any(|own| own.contains(text.rect.centre())) {
        return None;
    }
    let is_arrow = |other: &Element| other.text.chars().count() == 1 && is_flat_arrow(&screen.picture, other.rect);
    let inside: Vec<&Element> =
        screen.texts_in(own).filter(|other| other.is_sure() && !is_arrow(other) || *other == text).collect();
    // A button's icon may have been read as a letter.
    let lettered_icon = match inside[..] {
        [first, second] if second == text && first.text.chars().count() == 1 && text.is_label() => Some(first.rect),
        [first, arrow] if first == text && arrow.text == ">" => Some(arrow.rect),
        _ => None,
    };
    let letters = letters_in(screen, own, text.rect);
    let (before, after) =
        (letters.x - own.x, own.right() - lettered_icon.map_or(letters, |icon| icon.union(letters)).right());
    let is_centred = (before - after).abs() <= 3 + before.min(after) / 5;
    let button = || Widget { label: Some(text.clone()), ..Widget::new(Kind::Button, own) };
    let marks: Vec<&Glyph> = screen.glyphs.iter().filter(|glyph| own.encloses(glyph.rect)).collect();
    if own.h > MAX_LINE_HEIGHT * size {
        let is_tile = is_centred && inside.len() == 1 && marks.len() <= 3 && own.w.max(own.h) <= MAX_TILE_SIDE * size;
        return (is_tile && !text.is_quantity()).then(button);
    }
    let entry = with_arrows(screen, own, Some(text));
    let is_for_search = marks.iter().any(|mark| mark.name() == Some("search") && mark.rect.x < text.rect.x);
    // The Yes and the No of a message box may have a ball for their icon.
    if panel::is_answer(text)
        && marks.len() <= 1
        && before > size
        && own.w <= text.rect.w + 6 * size
        && before.abs_diff(after) as i32 <= 3 * size
        && screen.bounds.encloses(own.grown(2, 2))
        && inside.len() == 1
    {
        return Some(button());
    }
    if inside.len() > 1 && lettered_icon.is_none()
        || 10 * own.w > 9 * screen.bounds.w
            && (entry.kind == Kind::Field && !is_for_search || !screen.bounds.encloses(own.grown(4, 0)))
        || marks.iter().any(|mark| mark.is_toggle() && mark.name().is_some() && !icon::is_stop_sign(screen, mark, text))
    {
        return None;
    }
    let icon = lettered_icon.or(marks.iter().map(|mark| mark.rect).find(|mark| mark.right() <= text.rect.x));
    let is_arrow_after = |mark: &&Glyph| {
        (0..=size).contains(&(mark.rect.x - text.rect.right()))
            && before > size
            && (own.right() - mark.rect.right() - before).abs() <= size / 2
    };
    let is_centred_with_icon =
        icon.is_some_and(|icon| (icon.x - own.x - after).abs() <= size) || marks.iter().any(is_arrow_after);
    // On a light page, no field is dark or vivid. A selected row is, and is wider.
    let (fill, page) = (screen.ground_around(text.rect), screen.ground_around(own.grown(2, 2)));
    let is_solid = channel_distance(&fill, &page) >= 150
        && page.iter().all(|level| *level >= 200)
        && own.w <= text.rect.w + 8 * size;
    match entry.kind {
        // The round end of a badge looks like an arrow.
        Kind::Dropdown if is_centred && 3 * after < 2 * own.h => Some(button()),
        Kind::Field if is_centred || is_centred_with_icon || is_solid && text.is_label() => Some(button()),
        Kind::Field if lettered_icon.is_some() || screen.body_under(own).is_some() && text.is_label() => None,
        // What reaches the screen's edge is the rest of a bar.
        Kind::Field if !screen.bounds.encloses(own.grown(2, 0)) => None,
        _ => Some(entry),
    }
}

/// The OCR may take a snug box's border for a part of the text.
fn letters_in(screen: &Screen, own: Rect, text: Rect) -> Rect {
    let is_letter = |stroke: &Rect| own.grown(-2, -2).encloses(*stroke) && text.overlaps(*stroke);
    let strokes = screen.outlines[2].iter().map(Shape::enclosed).filter(is_letter);
    (text.h + 3 >= own.h).then(|| strokes.reduce(Rect::union)).flatten().unwrap_or(text)
}

/// A button or a drop-down that has its page's colour, and only a light and a dark edge.
fn bevelled(screen: &Screen, text: &Element) -> Option<Widget> {
    let (rect, ground) = (text.rect, screen.ground_around(text.rect));
    let is_edge =
        |y: i32| (rect.x..rect.right()).all(|x| channel_distance(&screen.color(Point::new(x, y)), &ground) >= 16);
    let is_around = |own: &Rect| {
        own.centre().y.abs_diff(rect.centre().y) <= 4
            && own.encloses(rect.grown(4, 2))
            && own.h <= MAX_LINE_HEIGHT * text.cap_height()
            && screen.texts_in(*own).count() == 1
            && (own.y..own.y + 2).any(is_edge)
            && (own.bottom() - 2..own.bottom()).any(is_edge)
    };
    let own = screen.outlines[1].iter().map(Shape::enclosed).find(is_around)?;
    if own.centre().x.abs_diff(rect.centre().x) <= 3 && text.is_label() {
        return Some(Widget { label: Some(text.clone()), ..Widget::new(Kind::Button, own) });
    }
    Some(with_arrows(screen, own.grown(-2, -2), Some(text))).filter(|entry| entry.kind != Kind::Field)
}

/// A button whose label takes two or three lines.
fn wrapped_button(screen: &Screen, own: Rect) -> Option<Widget> {
    let lines: Vec<&Element> = screen.texts_in(own).collect();
    let is_next = |[line, next]: &[&Element; 2]| {
        line.has_style_of(next)
            && line.rect.gap_x(next.rect) < 0
            && (0..line.size).contains(&line.rect.gap_y(next.rect))
    };
    if !(2..=3).contains(&lines.len()) || !lines.array_windows().all(is_next) || !lines[0].is_label() {
        return None;
    }
    let label = Element::new(lines.iter().flat_map(|line| line.words.clone()).collect());
    let (text, size) = (label.rect, label.size);
    let is_centred = |line: &&Element| (line.rect.centre().x - own.centre().x).abs() <= 3;
    let is_snug = own.w <= text.w + 2 * size && own.h <= text.h + 3 * size;
    let is_placed = 2 * (text.centre().y - own.centre().y).abs() <= size && 3 * text.h >= own.h;
    (is_placed && (is_snug || lines.iter().all(is_centred) && own.w <= 3 * text.w))
        .then(|| Widget { label: Some(label), ..Widget::new(Kind::Button, own) })
}

fn empty(screen: &Screen, own: Rect, zeros: &[Rect]) -> Option<Widget> {
    let is_line = (screen.size * 3 / 2..=MAX_LINE_HEIGHT * screen.size).contains(&own.h) && own.w >= 2 * own.h;
    let has_content = screen.texts.iter().any(|text| text.rect.overlaps(own.grown(-2, -2)))
        || screen.glyphs.iter().any(|glyph| glyph.is_toggle() && glyph.rect.overlaps(own));
    let is_plain = || chroma(screen.color(own.centre())) < 80 && screen.bounds.encloses(own.grown(2, 2));
    (is_line && (!has_content || masked::dots(screen, own).is_some()) && is_plain())
        .then(|| with_arrows(screen, own, unread_text(screen, own, zeros).as_ref()))
}

/// A field of several lines. Its label stands before its first line, and all that it holds begins at its left edge.
fn text_area(screen: &Screen, own: Rect) -> Option<Widget> {
    let size = screen.size;
    let is_its_label = |text: &&Element| {
        text.is_label()
            && (0..8 * size).contains(&(own.x - text.rect.right()))
            && (-2..=size).contains(&(text.rect.y - own.y))
            && screen.box_around(text.rect).is_some_and(|home| home.encloses(own))
    };
    let label =
        screen.texts.iter().find(is_its_label).filter(|_| own.h > MAX_LINE_HEIGHT * size && own.w >= 8 * size)?;
    let lines: Vec<&Element> = screen.texts_in(own).collect();
    let is_plain = !screen.glyphs.iter().any(|glyph| own.encloses(glyph.rect))
        && !screen.boxes.iter().any(|other| own.grown(-4, -4).encloses(*other));
    let is_typed = lines.iter().all(|line| line.rect.x - own.x <= size)
        && lines.first().is_none_or(|first| first.rect.y - own.y <= size);
    let text = (!lines.is_empty()).then(|| Element::new(lines.iter().flat_map(|line| line.words.clone()).collect()));
    // More lines may as well be the entries of a list.
    let is_tentative = lines.len() > 2;
    (is_plain && is_typed).then(|| Widget {
        label: Some(label.clone()),
        text,
        is_tentative,
        ..Widget::new(Kind::Field, own)
    })
}

/// A lone character that was not read does not leave its field empty. A caret is thinner.
fn unread_text(screen: &Screen, field: Rect, zeros: &[Rect]) -> Option<Element> {
    if let Some(rect) = zeros.iter().copied().find(|zero| field.encloses(*zero) && 3 * zero.h >= 2 * screen.size) {
        return Some(Element::new(vec![Word {
            text: "0".into(),
            rect,
            size: rect.h,
            confidence: 0.9,
            ..Word::default()
        }]));
    }
    let start = Rect { w: field.w - field.h, ..field }.grown(-3, -3);
    let is_letter =
        |rect: &Rect| start.encloses(*rect) && rect.w >= 4 && rect.w < rect.h && 3 * rect.h >= 2 * screen.size;
    // One that touches the border has no outline of its own.
    let at_border = || {
        let first = Rect { w: screen.size, ..field.grown(-field.h / 8, -field.h / 4) };
        let ground = screen.color(field.centre());
        let is_inked = |x: &i32| {
            (first.y..first.bottom()).any(|y| channel_distance(&screen.color(Point::new(*x, y)), &ground) >= 100)
        };
        let is_free = !screen.glyphs.iter().any(|glyph| glyph.rect.overlaps(first));
        (is_free && (first.x..first.right()).filter(is_inked).count() as i32 > 3 + screen.size / 8).then_some(first)
    };
    let rect = screen.outlines[2].iter().map(Shape::enclosed).find(is_letter).or_else(at_border)?;
    Some(Element::new(vec![Word { text: "?".into(), rect, size: rect.h, ..Word::default() }]))
}

fn underlined(screen: &Screen, line: Rect) -> Option<Widget> {
    let (size, ground) = (screen.size, screen.ground_around(line));
    let colors = [line.x + 3, line.centre().x, line.right() - 4].map(|x| screen.color(Point::new(x, line.centre().y)));
    let is_plain = colors.iter().all(|color| channel_distance(color, &colors[1]) < 16);
    if line.h > 3 || line.w < 6 * size || 10 * line.w > 9 * screen.bounds.w || !is_plain {
        return None;
    }
    let is_strong = channel_distance(&colors[1], &ground) >= MIN_UNDERLINE_CONTRAST;
    let own = Rect::from_edges(line.x, line.y - 3 * size, line.right(), line.bottom());
    let is_low = |text: &&Element| text.rect.bottom() > line.y - 2 * size;
    match screen.texts_in(own).filter(is_low).collect::<Vec<_>>()[..] {
        [] => is_strong.then(|| Widget {
            is_tentative: true,
            ..with_arrows(screen, own.grown(0, -size / 4).moved(0, size / 4), None)
        }),
        [text] if is_title(screen, text, line) => None,
        // The line under a selected tab ends equally far from its text on both sides.
        [text] if text.rect.centre().x.abs_diff(line.centre().x) <= 2 => None,
        [text] if (-2..=size).contains(&(text.rect.x - line.x)) && text.rect.w + size < line.w => {
            let top = (line.y - 5 * size / 2).min(text.rect.y - size / 2);
            let entry = with_arrows(screen, Rect::from_edges(line.x, top, line.right(), line.bottom()), Some(text));
            // A faint line is a field's where it has arrows, or a label just before it.
            let is_label_before = |other: &Element| {
                other.is_label()
                    && other.rect.shares_row(text.rect)
                    && (0..6 * size).contains(&(line.x - other.rect.right()))
                    && screen.card_around(other.rect) == screen.card_around(text.rect)
            };
            (is_strong || entry.kind != Kind::Field || line.w < 20 * size && screen.texts.iter().any(is_label_before))
                .then_some(entry)
        }
        _ => None,
    }
}

/// The title of a card may have a rule under it, from one side to the other.
fn is_title(screen: &Screen, text: &Element, rule: Rect) -> bool {
    screen.card_around(text.rect).is_some_and(|card| {
        text.cap_height() > screen.size && text.rect.y - card.y < 2 * text.size && card.w - rule.w < 4 * screen.size
    })
}
