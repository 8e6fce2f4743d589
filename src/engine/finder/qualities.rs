//! Whether a widget has the state and the value that a check names.

use vision::layout::Element;
use vision::text::{TextMatcher, is_unit, name_and_unit};
use vision::widget::{Kind, MASK, Measured, Widget};

use super::Match;
use crate::step::{Scalar, Truth, ValueTest, WidgetKind, WidgetState, template, value_test};

/// In points, between a written percentage and the place of its knob.
const MAX_DISAGREEMENT: f64 = 10.0;

/// `asked` is the kind that the plan calls it.
pub fn has_state(found: &Match, state: WidgetState, asked: WidgetKind) -> Truth {
    let known = |is_so: Option<bool>| is_so.map_or(Truth::Unknown, Truth::from);
    let Some(widget) = &found.widget else { return Truth::Unknown };
    // Of a setting, people say "enabled" for "on".
    let is_setting = widget.kind.is_toggle() && asked == WidgetKind::Switch && widget.is_enabled != Some(false);
    let is_enabled = match widget.kind {
        // Of an empty box or ring that can be used, they may mean either.
        Kind::Checkbox | Kind::Radio if is_setting => widget.is_on.filter(|is_on| *is_on),
        _ if is_setting => widget.is_on,
        _ => widget.is_enabled,
    };
    let is_bare_text = matches!(widget.kind, Kind::Label | Kind::Item)
        && !matches!(asked, WidgetKind::Button | WidgetKind::Tab | WidgetKind::Item);
    match state {
        WidgetState::Mixed if widget.is_mixed => Truth::Holds,
        WidgetState::Mixed => known(widget.is_on.map(|_| false)),
        _ if widget.is_mixed && state.is_on().is_some() => Truth::Fails,
        // A lamp that is not lit looks like a chosen radio button that is greyed out.
        WidgetState::On | WidgetState::Off
            if asked == WidgetKind::Lamp
                && widget.kind == Kind::Radio
                && (widget.is_on, widget.is_enabled) == (Some(true), Some(false)) =>
        {
            Truth::Unknown
        }
        // A text that is not highlighted may be the label of a switch that was not found.
        WidgetState::On | WidgetState::Off if is_bare_text && widget.is_on == Some(false) => Truth::Unknown,
        WidgetState::On | WidgetState::Selected => known(widget.is_on),
        WidgetState::Off | WidgetState::Unselected => !known(widget.is_on),
        WidgetState::Enabled => known(is_enabled),
        WidgetState::Disabled => !known(is_enabled),
        WidgetState::Inactive if widget.is_enabled == Some(false) => Truth::Holds,
        // A button that can be pressed is not lit either.
        WidgetState::Inactive if widget.kind == Kind::Button && !widget.is_option => {
            known(widget.is_on.filter(|is_on| *is_on).map(|_| false))
        }
        WidgetState::Inactive => !known(widget.is_on),
        WidgetState::Focused => known(widget.is_focused),
    }
}

/// `before` is the widget as it was, for a test of its change.
pub fn has_value(widget: &Widget, test: &ValueTest, before: Option<&Widget>) -> Truth {
    if test.is_about_text() {
        return has_text(widget, test);
    } else if widget.kind == Kind::Field && widget.number().is_none() && test.means_empty() {
        return has_text(widget, &ValueTest { value: Some(String::new()), ..ValueTest::default() });
    } else if test.is_about_dial() {
        return has_dial(widget, test);
    }
    let Some(mut measured) = reading(widget, test) else { return Truth::Unknown };
    // On a slider that runs to 200%, "full" and "about 100%" may be about the place or about the number.
    if let Some((place, wanted)) = widget.percent.zip(test.percent.as_ref().and_then(Scalar::number))
        && test.tolerance > 0.0
        && test.measured_from.is_none()
        && (place.value - measured.value).abs() > MAX_DISAGREEMENT + place.margin
    {
        let neither = [place, measured].iter().all(|own| equals(*own, wanted, test.tolerance) == Truth::Fails);
        return if neither { Truth::Fails } else { Truth::Unknown };
    }
    if let Some(change) = &test.change {
        let Some(old) = before.and_then(|before| reading(before, test)) else { return Truth::Unknown };
        measured = Measured { value: measured.value - old.value, margin: measured.margin.max(old.margin) };
        return match change {
            Scalar::Text(way) if way == value_test::UP => exceeds(measured, 0.0, true),
            Scalar::Text(way) if way == value_test::DOWN => exceeds(negated(measured), 0.0, true),
            // A change that is smaller than can be seen would pass for none.
            by if by.number().is_some_and(|by| by != 0.0 && by.abs() <= 2.0 * measured.margin) => Truth::Unknown,
            by => by.number().map_or(Truth::Unknown, |by| equals(measured, by, test.tolerance)),
        };
    }
    let asks = |bound: &Option<Scalar>, judge: &dyn Fn(f64) -> Truth| {
        bound.as_ref().map_or(Truth::Holds, |bound| bound.number().map_or(Truth::Unknown, judge))
    };
    let parts = [
        has_unit(widget, test),
        asks(&test.number, &|wanted| equals(measured, wanted, test.tolerance)),
        asks(&test.percent, &|wanted| equals(measured, wanted, test.tolerance)),
        asks(&test.min, &|min| exceeds(measured, min, false)),
        asks(&test.more_than, &|min| exceeds(measured, min, true)),
        asks(&test.max, &|max| exceeds(negated(measured), -max, false)),
        asks(&test.less_than, &|max| exceeds(negated(measured), -max, true)),
    ];
    Truth::at_least(parts.len(), parts)
}

fn has_dial(dial: &Widget, test: &ValueTest) -> Truth {
    if let Some(color) = test.zone {
        let sides = dial.zone.iter().flatten().map(|side| vision::color::matches(color, side));
        return sides.map(Truth::from).reduce(|a, b| if a == b { a } else { Truth::Unknown }).unwrap_or(Truth::Unknown);
    } else if let Some(color) = test.needle {
        return dial.needle.map_or(Truth::Unknown, |own| vision::color::matches(color, &own).into());
    }
    if test.red_from.is_some() || test.red_to.is_some() {
        return has_red_zone(dial, test);
    }
    let Some(scale) = dial.scale else { return Truth::Unknown };
    let ends_at = |(wanted, own): (&Option<Scalar>, f64)| {
        let is_it = |wanted: f64| {
            [1.0, dial.factor.unwrap_or(1.0)].iter().any(|factor| (own * factor - wanted).abs() < EPSILON)
        };
        wanted
            .as_ref()
            .map_or(Truth::Holds, |wanted| wanted.number().map_or(Truth::Unknown, |wanted| is_it(wanted).into()))
    };
    Truth::at_least(2, [&test.scale_from, &test.scale_to].into_iter().zip(scale).map(ends_at))
}

fn has_red_zone(dial: &Widget, test: &ValueTest) -> Truth {
    let Some(zone) = dial.red_zone else { return Truth::Unknown };
    let ends_at = |(wanted, own): (&Option<Scalar>, Measured)| {
        let Some(wanted) = wanted else { return Truth::Holds };
        let in_numbers = |wanted: f64| wanted / dial.factor.filter(|factor| wanted > factor / 10.0).unwrap_or(1.0);
        wanted.number().map_or(Truth::Unknown, |wanted| equals(own, in_numbers(wanted), 0.0))
    };
    Truth::at_least(2, [&test.red_from, &test.red_to].into_iter().zip(zone).map(ends_at))
}

/// By their numbers if they have one unit, and else by their places if they are of one kind.
pub fn compare(widget: &Widget, test: &ValueTest, other: &Widget) -> Truth {
    let numbers = widget.number().zip(other.number());
    if let (Some(text), Some(_), None) = (other.text.as_ref().filter(|text| text.is_clear()), &test.same_as, numbers) {
        return has_text(widget, &ValueTest { value: Some(text.text.replace("${", "$${")), ..ValueTest::default() });
    }
    let places = widget.percent.zip(other.percent).filter(|_| widget.kind == other.kind && numbers.is_none());
    let Some((ours, theirs)) = numbers.filter(|_| unit_of(widget) == unit_of(other)).or(places) else {
        return Truth::Unknown;
    };
    let lead = Measured { value: ours.value - theirs.value, margin: ours.margin + theirs.margin };
    match (&test.higher_than, &test.lower_than) {
        (Some(_), _) => exceeds(lead, 0.0, true),
        (_, Some(_)) => exceeds(negated(lead), 0.0, true),
        _ => equals(lead, 0.0, test.tolerance),
    }
}

/// Whether a dial's needle points at the number that its digits show.
pub fn needle_agrees(dial: &Widget) -> Truth {
    let digits = Widget { measured: None, ..dial.clone() }.number().filter(|_| dial.kind == Kind::Gauge);
    dial.measured.zip(digits).map_or(Truth::Unknown, |(needle, digits)| equals(needle, digits.value, 0.0))
}

fn has_text(widget: &Widget, test: &ValueTest) -> Truth {
    let wanted = template::literal(test.value.as_ref().or(test.contains.as_ref()).map_or("", String::as_str));
    if (test.contains.is_some() || widget.kind == Kind::Gauge) && is_unit(&wanted) && widget.number().is_some() {
        // A bare degree sign may be either scale's.
        let own = unit_of(widget).filter(|own| own != "°" || wanted == "°");
        return own
            .map_or(Truth::Unknown, |own| TextMatcher::of_text(&own).equals(&TextMatcher::of_text(&wanted)).into());
    }
    let is_chosen = matches!(widget.kind, Kind::Tab | Kind::Item | Kind::Button | Kind::Radio | Kind::Checkbox);
    let Some(text) = widget.text.as_ref().or(widget.label.as_ref().filter(|_| is_chosen)) else {
        return if widget.kind == Kind::Field { wanted.is_empty().into() } else { Truth::Unknown };
    };
    // The grey hint of an empty field is no value.
    let may_be_hint = widget.kind == Kind::Field && widget.is_enabled != Some(true);
    if let Some(truth) = has_mask(text, &wanted, test.contains.is_some()) {
        return if may_be_hint { Truth::Unknown } else { truth };
    }
    let (read, matcher) = (TextMatcher::of(text), TextMatcher::of_text(&wanted));
    // A time is the same with and without its "AM".
    let may_be_part = test.contains.is_some() || wanted.starts_with(char::is_numeric) && text.is_quantity();
    match read.equals(&matcher) || may_be_part && !read.find(&matcher).is_empty() {
        _ if !text.is_sure() => Truth::Unknown,
        true if may_be_hint && widget.is_enabled.is_none() => Truth::Unknown,
        // It may be a caret.
        false if wanted.is_empty() && ["|", "I", "l", "1"].contains(&text.text.as_str()) => Truth::Unknown,
        false if may_be_hint && wanted.is_empty() || !text.is_clear() && read.looks_like(&matcher) => Truth::Unknown,
        is_same => is_same.into(),
    }
}

/// `None` unless the text is a password's dots, or is wanted to be.
fn has_mask(text: &Element, wanted: &str, is_part: bool) -> Option<Truth> {
    let dots = |text: &str| {
        Some(text.chars().count()).filter(|count| *count > 0 && text.chars().all(|c| [MASK, '*'].contains(&c)))
    };
    Some(match (dots(&text.text), dots(wanted)) {
        (None, None) => return None,
        _ if !text.is_sure() => Truth::Unknown,
        (Some(_), Some(_)) if is_part => Truth::Holds,
        (Some(shown), Some(count)) if text.text.starts_with(MASK) => (shown == count).into(),
        (Some(_), None) if wanted.is_empty() => Truth::Fails,
        (None, _) if text.text.contains(char::is_alphanumeric) => Truth::Fails,
        _ => Truth::Unknown,
    })
}

/// The number that the test is about.
pub fn reading(widget: &Widget, test: &ValueTest) -> Option<Measured> {
    let is_written = widget.text.as_ref().is_some_and(|text| text.text.contains('%'));
    let has_no_scale =
        matches!(widget.kind, Kind::Progress | Kind::Slider) && widget.text.is_none() && widget.measured.is_none();
    // The l of `20 l` is read as a 1.
    let may_end_in_litres = widget.text.as_ref().is_some_and(|text| {
        let is_meant = test.unit.as_deref().is_some_and(|unit| unit.eq_ignore_ascii_case("l"));
        text.text.ends_with('1')
            && unit_of(widget).is_none()
            && (is_meant || text.text == "01" && test.number.is_none())
    });
    match test.is_in_percent() {
        _ if let (Some(origin), Some(share)) = (test.measured_from, widget.percent)
            && widget.kind == Kind::Slider =>
        {
            let is_reversed = widget.is_reversed(origin == value_test::Origin::Bottom);
            Some(Measured { value: if is_reversed { 100.0 - share.value } else { share.value }, ..share })
        }
        _ if widget.kind == Kind::Switch => {
            let is_right = widget.is_knob_right.filter(|_| test.measured_from == Some(value_test::Origin::Left))?;
            Some(Measured { value: if is_right { 100.0 } else { 0.0 }, margin: 0.0 })
        }
        _ if may_end_in_litres => None,
        true if widget.percent.is_some() && !is_written => widget.percent,
        // Which way it went can be seen without a scale.
        false
            if has_no_scale
                && test.change.as_ref().is_some_and(|change| change.number().is_none_or(|by| by == 0.0)) =>
        {
            widget.percent
        }
        false if has_no_scale && widget.kind == Kind::Progress && test.unit.is_none() => widget.percent,
        _ => widget.number().map(|number| multiplied(number, widget, test)),
    }
}

/// On a dial that says `x1000`, a plan may give the number at the needle or the true value.
fn multiplied(number: Measured, widget: &Widget, test: &ValueTest) -> Measured {
    let asked = [&test.number, &test.min, &test.max, &test.more_than, &test.less_than, &test.change];
    let is_true_value =
        |factor: &f64| asked.into_iter().flatten().filter_map(Scalar::number).any(|own| own.abs() > factor / 10.0);
    let margin = widget.measured.map_or(0.5, |needle| needle.margin);
    let value = widget.measured.unwrap_or(number).value;
    widget
        .factor
        .filter(is_true_value)
        .map_or(number, |factor| Measured { value: value * factor, margin: margin * factor })
}

fn unit_of(widget: &Widget) -> Option<String> {
    // A unit may have a digit of its own, as `m3/h` has.
    let own = |text: &Element| {
        text.text
            .trim_start_matches(|c: char| !c.is_numeric())
            .trim_start_matches(|c: char| c.is_ascii_digit() || ".,: ".contains(c))
            .replace(' ', "")
    };
    // As in `Pressure [bar]`.
    let in_label = || Some(name_and_unit(widget.name()?)?.1.to_string());
    let written = widget.text.as_ref().map(own).filter(|rest| is_unit(rest));
    written.or(widget.unit.clone()).or_else(in_label)
}

/// A widget that shows no unit is taken to have the plan's.
fn has_unit(widget: &Widget, test: &ValueTest) -> Truth {
    let wanted = if test.is_in_percent() { Some("%") } else { test.unit.as_deref() };
    match (wanted, unit_of(widget)) {
        (Some("%"), _) if widget.percent.is_some() || widget.kind == Kind::Switch => Truth::Holds,
        (Some("%"), None) => Truth::Unknown,
        (Some("°"), Some(own)) => own.starts_with('°').into(),
        (Some(wanted), Some(own)) if own == "°" => wanted.starts_with('°').into(),
        // The l of litres is read as a 1, and with the slash after it as a V.
        (Some(wanted), Some(own)) if own.contains("/1") && wanted.replace("/L", "/l") == own.replace("/1", "/l") => {
            Truth::Holds
        }
        (Some(wanted), Some(own)) if wanted == own.replace("V/", "l/") && wanted != own => Truth::Unknown,
        (Some(wanted), Some(own)) => TextMatcher::of_text(&own).equals(&TextMatcher::of_text(wanted)).into(),
        // It may be a unit that we do not know, as in `Output (pcs/shift)`.
        (Some(wanted), None) => {
            match widget.name().and_then(|label| label.strip_suffix([')', ']'])?.rsplit_once(['(', '['])) {
                Some((_, own)) if is_unit(own) && own != wanted => Truth::Unknown,
                _ => Truth::Holds,
            }
        }
        _ => Truth::Holds,
    }
}

const EPSILON: f64 = 1e-9;

fn negated(measured: Measured) -> Measured {
    Measured { value: -measured.value, ..measured }
}

/// What a needle or a knob shows is never exact, so its margin counts as a tolerance.
fn equals(measured: Measured, wanted: f64, tolerance: f64) -> Truth {
    match (measured.value - wanted).abs() - EPSILON {
        off if off <= tolerance.max(measured.margin) => Truth::Holds,
        off if off <= tolerance.max(measured.margin) + measured.margin => Truth::Unknown,
        _ => Truth::Fails,
    }
}

fn exceeds(measured: Measured, bound: f64, is_strict: bool) -> Truth {
    match measured.value - bound {
        lead if lead.abs() < EPSILON && (measured.margin == 0.0 || is_strict) => (!is_strict).into(),
        lead if lead.abs() <= measured.margin => Truth::Unknown,
        lead => (lead > 0.0).into(),
    }
}

#[cfg(test)]
mod tests {
    use vision::geometry::Rect;

    use super::*;

    #[test]
    fn a_text_that_is_not_highlighted_is_unselected_and_not_known_to_be_off() {
        let text = Widget { is_on: Some(false), ..Widget::new(Kind::Label, Rect::new(0, 0, 40, 12)) };
        let found = Match { widget: Some(Box::new(text)), ..Match::default() };
        let answers = [WidgetState::Off, WidgetState::On, WidgetState::Unselected];
        let answers = answers.map(|state| has_state(&found, state, WidgetKind::Control));
        assert_eq!(answers, [Truth::Unknown, Truth::Unknown, Truth::Holds]);
    }
}
