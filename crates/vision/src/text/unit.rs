//! The units that follow a number.

const UNITS: &str = "c f k km m cm mm mi miles ft mph kph rpm v mv kv a ma ka w mw kw gw kva kvar kwh mwh wh ah mah j kj mj \
    bar mbar psi pa hpa kpa mpa n kn nm l ml m2 m3 kg g mg t s ms min h d hz khz mhz ghz db dbm kb mb gb tb ppm lx ω kω mω";
/// What can follow a prefix such as milli or mega.
const PREFIXED: &str = "w wh v va var a ah hz pa ω ohm j n nm b bit bps bar s m g l t";
/// Each from the largest to the smallest. A value may be made of several, as `1 h 20 min` is.
const COMPOUND: [&[&str]; 3] = [
    &["d day days", "h hr hrs hour hours std", "min mins m minute minutes", "s sec secs seconds"],
    &["ft ' ′", "in \" ′′"],
    &["lb lbs", "oz"],
];

fn is_among(list: &str, text: &str) -> bool {
    let text = text.to_lowercase();
    list.split_whitespace().any(|known| known == text)
}

pub fn is_unit(text: &str) -> bool {
    let text = text.replace(" / ", "/");
    // `A/C` and `Date/Time` are labels, where `KM/H` is a unit.
    let is_label = text.split('/').all(|part| part.starts_with(char::is_uppercase))
        && text.rsplit('/').next().is_some_and(|last| last == "C" || !is_among(UNITS, last));
    let is_symbol =
        text.starts_with(['°', '%']) || text.contains('/') && text.contains(char::is_alphabetic) && !is_label;
    !text.contains(' ') && (is_symbol || is_among(UNITS, &text))
}

/// Whether the other case of the letter at `index` would make another unit: `mW` and `MW`, `Mb` and `MB`.
pub(super) fn is_case_significant(unit: &str, index: usize) -> bool {
    let mut letters = unit.chars();
    let (Some(prefix), base) = (letters.next(), letters.as_str()) else { return false };
    match index {
        0 => "mMpP".contains(prefix) && is_among(PREFIXED, base),
        1 => "kKMGT".contains(prefix) && is_among("b", base),
        _ => false,
    }
}

/// Whether a number of `smaller` goes on a value of `larger`.
pub(super) fn is_compound(larger: &str, smaller: &str) -> bool {
    COMPOUND.iter().any(|family| {
        let rank = |unit: &str| family.iter().position(|names| is_among(names, unit));
        // `lb` is read as `Ib`, and that must not leave the ounces as a value of their own.
        let is_misread = |name: &str| {
            name.len() >= 2 && larger.len() >= 2 && !is_unit(larger) && strsim::levenshtein(name, larger) == 1
        };
        let misread = || family.iter().position(|names| names.split(' ').any(is_misread));
        rank(larger).or_else(misread).zip(rank(smaller)).is_some_and(|(larger, smaller)| larger < smaller)
    })
}

/// The two parts of `Timeout (s)` and `Speed km/h`. The end of `Pump A` is no unit.
pub fn name_and_unit(label: &str) -> Option<(&str, &str)> {
    let bare = || {
        label.rsplit_once(' ').filter(|(_, unit)| unit.contains(['/', '°', '%']) && !unit.contains(char::is_numeric))
    };
    let (name, unit) = label.strip_suffix([')', ']']).and_then(|rest| rest.rsplit_once(['(', '['])).or_else(bare)?;
    // `(min/max)` and `(on/off)` have a slash too.
    let is_rate = |(amount, per): (&str, &str)| {
        is_unit(per.trim_matches(|c: char| c.is_numeric() || c == ' ')) && !amount.eq_ignore_ascii_case("max")
    };
    (is_unit(unit.trim()) && unit.split_once('/').is_none_or(is_rate)).then_some((name.trim_end(), unit.trim()))
}
