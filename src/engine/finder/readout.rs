//! The value that belongs to a label, where no widget holds the two together.

use vision::frame::Frame;
use vision::geometry::Rect;
use vision::layout::{self, Element};
use vision::placement::{Ownership, Placement};
use vision::text::{TextMatcher, is_unit};
use vision::widget::{Kind, Widget, Widgets};

use super::options;
use super::{Doubt, Match, cells};

/// So many digits of one size are the keys of a keypad.
const MIN_KEYS: usize = 6;

/// The units that give a quantity away where it has no label.
const UNITS: [(&str, &[&str]); 6] = [
    ("speed", &["km/h", "mph"]),
    ("engine speed", &["rpm", "1/min"]),
    ("outside temperature", &["°C", "°F"]),
    ("frequency", &["MHz", "kHz", "Hz"]),
    ("pressure", &["bar", "psi", "kPa"]),
    ("voltage", &["V"]),
];

/// What a value is, by its unit.
pub(super) fn quantity_of(value: &Element) -> Option<&'static str> {
    let (quantity, _) = UNITS.iter().find(|(_, units)| units.iter().any(|unit| value.text.ends_with(unit)))?;
    quantity.rsplit(' ').next().filter(|_| value.is_quantity())
}

/// `label` is a text that is no part of a widget with a value.
pub(super) fn of_label(frame: &Frame, screen: &Widgets, label: &Widget) -> Match {
    let Some(own) = &label.label else { return Match::doubted(label.rect, Doubt::NoValue) };
    if let Some([name, value]) = own.label_and_value() {
        return Match::of_widget(&Widget { rect: value.rect, label: Some(name), text: Some(value), ..label.clone() });
    }
    if let Some(column) = cells::column(screen, own) {
        return column;
    }
    if let row @ [next, ..] = &cells::beside(screen, own.rect)[..] {
        let value = Widget { rect: next.rect, text: Some(next.clone()), ..label.clone() };
        return Match {
            row: row.into(),
            context: row.iter().map(|text| text.rect).chain([own.rect]).collect(),
            ..Match::of_widget(&value)
        };
    }
    if let Some(chosen) = options::chosen_beside(screen, own) {
        return chosen;
    }
    let is_text_area =
        |area: &&Widget| area.kind == Kind::Field && area.text.is_some() && area.label.as_ref() == Some(own);
    if let Some(area) = screen.all.iter().find(is_text_area) {
        return Match::of_widget(area);
    }
    let group = screen.group_titled(own.rect);
    // The first label of a card is no title where it has a value of its own.
    let has_own_value = |group: &&Widget| {
        screen.texts.iter().any(|text| {
            group.rect.encloses(text.rect) && text.rect.shares_row(own.rect) && text.rect.x > own.rect.right()
        })
    };
    let is_held = |text: &Element| screen.listed().any(|widget| widget.text.as_ref() == Some(text));
    let is_captioning = screen.texts.iter().any(|text| is_caption_of(own, text) && !is_held(text));
    let group = group.filter(|group| !has_own_value(group) && !is_captioning);
    let is_member =
        |widget: &&Widget| !widget.kind.is_container() && group.is_some_and(|group| group.rect.encloses(widget.rect));
    let members = || screen.listed().filter(is_member);
    let with_value: Vec<&Widget> =
        members().filter(|widget| widget.number().is_some() || widget.text.is_some()).collect();
    let is_choice = |widget: &&Widget| matches!(widget.kind, Kind::Radio | Kind::Tab | Kind::Item | Kind::Button);
    let chosen: Vec<&Widget> = members().filter(is_choice).filter(|widget| widget.is_on == Some(true)).collect();
    match (&with_value[..], &chosen[..]) {
        ([only], _) if chosen.is_empty() || only.label.is_none() && only.number().is_some() => {
            return Match::of_widget(&Widget { label: only.label.clone().or(Some(own.clone())), ..(*only).clone() });
        }
        ([], [only]) => return Match::of_widget(&Widget { text: only.label.clone(), ..(*only).clone() }),
        _ => {}
    }
    // Two numbers, one under the other, are two values.
    let apart: Vec<Rect> = screen
        .texts
        .iter()
        .filter(|text| text.is_quantity() && has_label_in_row(screen, text))
        .map(|text| text.rect)
        .chain([own.rect])
        .collect();
    let mut texts = layout::paragraphs(&screen.texts, &apart);
    texts.retain(|text| !is_on_scale(screen, text.rect));
    let is_captioned = |text: &Element| is_caption_of(own, text);
    // A number above a label is not its value where one follows in its row, or stands large under it.
    let after = texts.iter().filter(|text| text.rect.shares_row(own.rect) && text.rect.x > own.rect.right());
    if after
        .min_by_key(|text| text.rect.x)
        .is_some_and(|next| next.is_quantity() && next.cap_height() <= 2 * own.cap_height())
        || texts.iter().any(is_captioned)
    {
        texts.retain(|text| !(text.is_quantity() && text.rect.bottom() <= own.rect.y && text.rect.gap_x(own.rect) < 0));
    }
    let ownership = |text: &Element| Placement::new(frame, text.rect, own.rect, &texts, frame.bounds()).into_value();
    let is_near = |text: &&Element| {
        !text.rect.coincides(own.rect) && text.rect.gap_y(own.rect) < 9 * own.rect.h && !is_unit(&text.text)
    };
    // A value that comes before its label stands close to it.
    let is_far_before = |text: &Element| {
        text.rect.x < own.rect.x
            && text.rect.gap_x(own.rect) > 3 * own.size.max(text.size)
            && text.rect.shares_row(own.rect)
    };
    let mut values: Vec<(Ownership, &Element)> =
        texts.iter().filter(is_near).map(|text| (ownership(text), text)).collect();
    let cards = screen.groups_around(own.rect);
    let is_anothers = |text: &Element| {
        let holds_it = |widget: &Widget| {
            widget.text.as_ref().is_some_and(|held| held.rect == text.rect)
                && widget.label.as_ref().is_some_and(|other| other != own && other.rect != text.rect)
        };
        let is_apart = |card: &&Widget| {
            let is_above = |home: &&Widget| card.rect.bottom() <= home.rect.y;
            cards.first().is_some_and(|home| home.rect.gap_x(card.rect) > 0 || is_above(home))
        };
        // Nor is the title of the next frame, which stands over that.
        screen.group_titled(text.rect).is_some_and(|next| !text.is_quantity() && next.rect.gap_x(own.rect) > 0)
            || is_key(screen, text.rect) && !text.rect.shares_row(own.rect)
            || screen.listed().any(holds_it)
            || screen.groups_around(text.rect).first().is_some_and(is_apart)
    };
    values.retain(|(ownership, text)| *ownership != Ownership::Foreign && !is_anothers(text) && !is_far_before(text));
    // A value in a box looks like a button, but not like one of several to choose from.
    let is_one_of_several =
        |widget: &Widget| widget.is_on.is_some() && (widget.kind != Kind::Button || widget.is_option);
    let is_option = |text: &Element| {
        screen
            .listed()
            .any(|widget| is_one_of_several(widget) && widget.kind != Kind::Lamp && widget.label.as_ref() == Some(text))
    };
    // The next label of a column is as near as the value in the row.
    values.sort_by_key(|(ownership, text)| {
        let is_plain = text.is_quantity() || text.rect.shares_row(own.rect) || is_captioned(text);
        (!is_plain, *ownership, text.rect.distance(own.rect) as i32)
    });
    match values.first() {
        Some((Ownership::Own, text))
            if text.is_quantity() || (text.rect.shares_row(own.rect) || is_captioned(text)) && !is_option(text) =>
        {
            let text = with_unit(screen, text);
            Match::of_widget(&Widget { rect: text.rect, text: Some(text), ..label.clone() })
        }
        _ => match at_end_of_row(screen, label) {
            Some(text) => Match::of_widget(&Widget { rect: text.rect, text: Some(text.clone()), ..label.clone() }),
            None => Match { text: Some(own.text.clone()), ..Match::doubted(own.rect, Doubt::NoValue) },
        },
    }
}

/// The one other text in an item's row of its list, however far off.
fn at_end_of_row<'a>(screen: &'a Widgets, item: &Widget) -> Option<&'a Element> {
    let list = screen.list_around(item.rect).filter(|_| item.kind == Kind::Item)?;
    let mut others = screen.texts.iter().filter(|text| {
        list.rect.encloses(text.rect) && text.rect.shares_row(item.rect) && !item.rect.overlaps(text.rect)
    });
    others.next().filter(|only| only.is_quantity() && only.rect.x > item.rect.x && others.next().is_none())
}

fn has_label_in_row(screen: &Widgets, value: &Element) -> bool {
    screen.texts.iter().any(|text| text.is_label() && text.rect.shares_row(value.rect) && text.rect.x < value.rect.x)
}

/// A small caption stands over a large number or word, such as a gear.
fn is_caption_of(label: &Element, text: &Element) -> bool {
    let is_under = text.rect.y > label.rect.y && text.rect.gap_x(label.rect) < 0;
    is_under && text.rect.gap_y(label.rect) < text.size && 5 * text.cap_height() >= 7 * label.cap_height()
}

/// Whether a number is a key of a keypad or a mark of a dial's scale, which show it whatever the value is.
pub(super) fn is_lettering(screen: &Widgets, number: Rect) -> bool {
    is_key(screen, number) || is_on_scale(screen, number)
}

fn is_on_scale(screen: &Widgets, number: Rect) -> bool {
    screen.all.iter().any(|dial| {
        let is_readout = dial.text.as_ref().is_some_and(|text| text.rect.coincides(number));
        let off_centre = Rect::at(dial.rect.centre()).distance(Rect::at(number.centre()));
        dial.kind == Kind::Gauge
            && dial.measured.is_some()
            && dial.rect.overlaps(number)
            && !is_readout
            && 4.5 * off_centre > dial.rect.w as f32
            && 5 * number.w < dial.rect.w
    })
}

fn is_key(screen: &Widgets, number: Rect) -> bool {
    let is_digit = |text: &&Element| text.text.len() == 1 && text.is_quantity() && text.rect.h.abs_diff(number.h) <= 1;
    let keys: Vec<&Element> = screen.texts.iter().filter(is_digit).collect();
    let is_held = screen.listed().any(|own| own.text.as_ref().is_some_and(|text| text.rect.coincides(number)));
    let is_key = keys.iter().map(|key| &key.text).collect::<std::collections::BTreeSet<_>>().len() >= MIN_KEYS
        && keys.iter().any(|key| key.rect.coincides(number))
        && keys.iter().any(|key| key.rect.shares_row(number) && !key.rect.coincides(number));
    is_key && !is_held
}

fn with_unit(screen: &Widgets, value: &Element) -> Element {
    let is_own = |whole: &Element| whole.is_quantity() && whole.words.starts_with(&value.words);
    layout::compounds(&screen.texts).into_iter().find(is_own).unwrap_or_else(|| value.clone())
}

/// The second word of `Gear 3`, which is no name as `Pump 3` is.
pub(super) fn after_word(screen: &Widgets, is_name: impl Fn(&str) -> bool) -> Vec<Match> {
    let value = |text: &Element| match &text.words[..] {
        [name, value] if is_name(&name.text) && value.text.len() <= 2 => {
            let [label, value] = [name, value].map(|word| text.part(word.rect));
            Some(Match::of_widget(&Widget {
                rect: value.rect,
                label: Some(label),
                text: Some(value),
                ..Widget::default()
            }))
        }
        _ => None,
    };
    screen.texts.iter().filter_map(value).collect()
}

/// The values that look like that quantity, and that no label gives to another.
pub(super) fn of_quantity(screen: &Widgets, quantity: &str, is_other_quantity: impl Fn(&str) -> bool) -> Vec<Match> {
    let units = UNITS.iter().find(|known| known.0 == quantity).map_or(&[][..], |known| known.1);
    // The time is often written in one with the date or the temperature.
    let in_its_form = |text: Element| {
        let others = |is_other: fn(&str) -> bool| {
            let own = text.words.iter().filter(|word| !is_other(&word.text)).map(|word| word.rect).reduce(Rect::union);
            own.map(|own| text.part(own))
        };
        match quantity {
            "time" if text.words.iter().any(|word| is_time(&word.text)) => {
                others(|word| !is_time(word) && !["am", "pm"].contains(&word.to_lowercase().as_str()))
            }
            "date" if text.words.iter().any(|word| is_date(&word.text)) => others(is_time),
            _ => {
                let has = |unit: &&str| !TextMatcher::of(&text).numbers(Some(&TextMatcher::of_text(unit))).is_empty();
                units.iter().any(has).then(|| others(is_time)).flatten()
            }
        }
    };
    let is_dial = |gauge: &&Widget| {
        gauge.kind == Kind::Gauge
            && gauge.unit.as_ref().is_some_and(|own| units.iter().any(|unit| unit.eq_ignore_ascii_case(own)))
    };
    let dials: Vec<&Widget> = screen.all.iter().filter(is_dial).collect();
    let is_labelled = |value: &Element| {
        let is_in_widget = screen.listed().any(|widget| {
            widget.text.as_ref().is_some_and(|text| text.rect.coincides(value.rect))
                || widget.kind == Kind::Gauge && widget.rect.encloses(value.rect)
        });
        let is_caption = |text: &Element| {
            let is_before = text.rect.shares_row(value.rect)
                && text.rect.x < value.rect.x
                && text.rect.gap_x(value.rect) < 6 * value.rect.h;
            let is_stacked = text.rect.gap_x(value.rect) < 0 && text.rect.gap_y(value.rect) < value.rect.h;
            text.is_label()
                && text.label_and_value().is_none()
                && !units.is_empty()
                && (is_before || is_stacked && (text.rect.y < value.rect.y || is_other_quantity(&text.text)))
        };
        is_in_widget || screen.texts.iter().any(is_caption)
    };
    let begins_with_clock = |text: &Element| match &text.words[..] {
        [first, next, ..] => is_time(&first.text) && next.text.starts_with(|c: char| c.is_ascii_digit()),
        _ => false,
    };
    let is_value = |text: &&Element| text.is_quantity() || quantity == "time" && begins_with_clock(text);
    let values = screen.texts.iter().filter(is_value).map(|text| with_unit(screen, text));
    let values = values.filter(|value| !is_labelled(value)).filter_map(in_its_form);
    let bare =
        values.map(|value| Match::of_widget(&Widget { rect: value.rect, text: Some(value), ..Widget::default() }));
    dials.into_iter().map(Match::of_widget).chain(bare).collect()
}

fn is_time(word: &str) -> bool {
    word.split(':').filter(|group| group.starts_with(char::is_numeric)).count() >= 2
}

/// A version such as `4.12.0` is none.
fn is_date(word: &str) -> bool {
    let digits = |group: &str| group.chars().take_while(char::is_ascii_digit).count();
    let lengths = |mark: char| Vec::from_iter(word.split(mark).map(digits));
    let has_form = |mark: char| matches!(lengths(mark)[..], [1 | 2, 1 | 2, 4] | [2, 2, 2] | [4, 1 | 2, 1 | 2]);
    ['/', '.', '-'].into_iter().any(has_form) || matches!(lengths('/')[..], [1 | 2, 1 | 2, 2])
}
