//! Numbers, and what belongs to them: a value is only ever matched whole.

use std::ops::Range;

use super::{TextMatcher, unit};
use crate::geometry::Rect;

const COMPARATORS: &str = "<>≤≥⩽⩾≦≧~≈±";

pub fn is_trend_arrow(character: char) -> bool {
    "▲▼△▽↑↓↗↘⬆⬇⇧⇩".contains(character)
}

impl TextMatcher {
    /// Each whole number, with its box. With a `unit`, only those that it follows.
    pub fn numbers(&self, unit: Option<&TextMatcher>) -> Vec<(f64, Rect)> {
        let unit_length = unit.map_or(0, |unit| unit.0.len());
        let has_unit = |end: usize| {
            unit.is_none_or(|unit| {
                end + unit.0.len() <= self.0.len() && self.equals_at(end, unit) && self.is_boundary(end + unit.0.len())
            })
        };
        self.boundaries()
            .windows(2)
            .filter(|cut| has_unit(cut[1]) && self.is_whole_value(&(cut[0]..cut[1] + unit_length)))
            .filter_map(|cut| Some((parse_number(&self.text_of(cut[0]..cut[1]))?, self.rect_of(cut[0]..cut[1]))))
            .collect()
    }

    /// False where the run leaves out a comparator, a trend, or a part of a range, a unit or a compound value.
    pub(super) fn is_whole_value(&self, run: &Range<usize>) -> bool {
        let digits = self.skip(run.start, |c| "+-".contains(c));
        let is_led = self.is_at(digits, |c| c.is_ascii_digit()) && self.is_continuation(run.start, digits);
        let last_digit = run.clone().rfind(|at| self.is_at(*at, |c| c.is_ascii_digit()));
        !is_led && !last_digit.is_some_and(|at| self.goes_on(at + 1, run.end))
    }

    /// Whether the letter at `at` is part of a unit that would be another one in the other case.
    pub(super) fn keeps_case(&self, at: usize) -> bool {
        let is_start = |at: &usize| self.0[*at].after_space || !self.is_at(at.wrapping_sub(1), char::is_alphabetic);
        let Some(start) = (0..=at).rfind(is_start) else { return false };
        let unit = self.unit_at(start);
        let is_alone = start == 0 && unit.len() == self.0.len();
        (is_alone || self.is_at(start.wrapping_sub(1), |c| c.is_ascii_digit()))
            && unit::is_case_significant(&self.text_of(unit), at - start)
    }

    /// Whether the number at `start`, whose digits begin at `digits`, goes on what stands before it.
    fn is_continuation(&self, start: usize, digits: usize) -> bool {
        let Some(before) = start.checked_sub(1) else { return false };
        let is_qualifier = |c: char| COMPARATORS.contains(c) || is_trend_arrow(c);
        let is_qualified = self.is_at(before, is_qualifier)
            || self.0[before].char == '=' && self.is_at(before.wrapping_sub(1), is_qualifier);
        let is_range = self.0[before].char == '-' && self.is_at(before.wrapping_sub(1), |c| c.is_ascii_digit());
        let larger = (0..start).rfind(|at| self.0[*at].char.is_ascii_digit()).map(|at| self.text_of(at + 1..start));
        let own = self.text_of(self.unit_at(self.skip(digits, is_in_number)));
        is_qualified || is_range || larger.is_some_and(|larger| unit::is_compound(&larger, &own))
    }

    /// Whether the value whose digits end at `digits_end` reaches beyond `end`.
    fn goes_on(&self, digits_end: usize, end: usize) -> bool {
        let unit = self.unit_at(digits_end);
        if end > unit.end {
            return false;
        }
        let (own, next) = (self.text_of(unit.clone()), unit.end);
        let is_range = self.is_at(digits_end, |c| c == '-')
            && self.is_at(digits_end + 1, |c| c.is_ascii_digit())
            && self.0[digits_end].after_space == self.0[digits_end + 1].after_space;
        let is_divided = self.is_at(next, |c| c == '/') && {
            let divisor = self.text_of(self.unit_at(self.skip(next + 1, |c| "10".contains(c))));
            self.is_at(next + 1, char::is_alphabetic) && divisor.len() <= 3
                || own.eq_ignore_ascii_case("l") && divisor == "km"
        };
        let is_multiplied = own.ends_with(['W', 'A', 'N']) && matches!(&*self.text_of(self.unit_at(next)), "h" | "m");
        let smaller = self.text_of(self.unit_at(self.skip(next, is_in_number)));
        let is_compound = self.is_at(next, |c| c.is_ascii_digit()) && unit::is_compound(&own, &smaller);
        let has_trend = self.is_at(next, is_trend_arrow) && next + 1 == self.0.len();
        is_range || is_compound || has_trend || end > digits_end && (is_divided || is_multiplied)
    }

    /// The letters and signs from `start` to the end of their word.
    fn unit_at(&self, start: usize) -> Range<usize> {
        let is_in_unit = |at: &usize| {
            self.is_at(*at, |c| c.is_alphabetic() || "°%'\"′".contains(c)) && (*at == start || !self.0[*at].after_space)
        };
        start..start + (start..).take_while(is_in_unit).count()
    }

    fn skip(&self, start: usize, test: impl Fn(char) -> bool) -> usize {
        start + (start..).take_while(|at| self.is_at(*at, &test)).count()
    }

    fn is_at(&self, at: usize, test: impl Fn(char) -> bool) -> bool {
        self.0.get(at).is_some_and(|letter| test(letter.char))
    }
}

fn is_in_number(character: char) -> bool {
    character.is_ascii_digit() || ".,".contains(character)
}

/// A last separator is the decimal one, unless it is a comma before exactly three digits or repeats.
fn parse_number(text: &str) -> Option<f64> {
    if !text.chars().all(|c| c.is_ascii_digit() || "-.,'".contains(c)) {
        return None;
    }
    let Some(last) = text.rfind(['.', ',', '\'']) else { return text.parse().ok() };
    let (whole, mark, rest) = (&text[..last], &text[last..=last], &text[last + 1..]);
    let mut groups = whole.trim_start_matches('-').split(['.', ',', '\'']);
    let first = groups.next()?;
    if groups.any(|group| group.len() != 3) {
        return None;
    }
    let is_grouping = mark == "'"
        || whole.contains(mark)
        || mark == "," && rest.len() == 3 && !whole.contains('.') && !first.starts_with('0');
    if is_grouping && rest.len() != 3 {
        return None;
    }
    format!("{}{}{rest}", whole.replace(['.', ',', '\''], ""), if is_grouping { "" } else { "." }).parse().ok()
}

#[cfg(test)]
mod tests {
    use crate::text::tests::contains;

    #[test]
    fn a_part_of_a_value_is_not_the_value() {
        let parts = [
            ("2 h 35 min", "35 min"),
            ("2 h 35 min", "2 h"),
            ("4min 10s", "10 s"),
            ("3 Ib 4 oz", "4 oz"),
            ("> 250 bar", "250 bar"),
            ("Range ≤40 km", "40 km"),
            ("<= -5 °C", "-5 °C"),
            ("▲ 3 %", "3 %"),
            ("3 % ↓", "3 %"),
            ("12 l / min", "12 l"),
            ("7 kW h", "7 kW"),
            ("10 - 20 km", "20 km"),
            ("10 - 20 km", "10"),
            ("8 MV", "8 mV"),
            ("16 Mb", "16 MB"),
            ("10⁵ Pa", "105 Pa"),
            ("10⁵ Pa", "5 Pa"),
            ("10⁻³", "10"),
            ("10⁻³", "-3"),
        ];
        for (screen, wanted) in parts {
            assert!(!contains(screen, wanted), "{screen} should not contain {wanted}");
            assert!(contains(screen, screen), "{screen} should contain itself");
        }
    }

    #[test]
    fn a_value_among_others_is_whole() {
        let wholes = [
            ("14 km 35 min", "35 min"),
            ("35 min 14 km", "35 min"),
            ("80 km / 120 km", "80 km"),
            ("90 km / h", "90 km/h"),
            ("90 km / h", "90"),
            ("35 MIN", "35 min"),
            ("60 MPH", "60 mph"),
            ("5 KW", "5 kW"),
            ("4 m³", "4 m3"),
            ("Zone 2 -5 °C", "Zone 2"),
        ];
        for (screen, wanted) in wholes {
            assert!(contains(screen, wanted), "{screen} should contain {wanted}");
        }
    }
}
