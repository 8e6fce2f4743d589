//! A signal from its place in a PDU, its base type and its COMPU-METHOD.

use super::node::{Defect, Node, integer};
use crate::dbc::Signal;
use crate::dbc::signal::{Coding, Decimal};
use crate::step::Scalar;

/// A name for a longer run of values is left out.
const MAX_VALUES_OF_A_NAME: i128 = 256;

/// `start` is the PDU's first byte in a message of `length` bytes. Returns what a user should know of it, too.
pub fn read(
    mapping: Node,
    source: Node,
    start: usize,
    length: usize,
) -> Result<(Signal, Option<&'static str>), Defect> {
    let (system, network) = (source.follow(&["SYSTEM-SIGNAL-REF"])?, source.child("NETWORK-REPRESENTATION-PROPS"));
    let property = |tag| {
        let holders = [system.and_then(|system| system.child("PHYSICAL-PROPS")), network];
        holders.into_iter().flatten().find_map(|holder| holder.find(&[tag])).map(Node::target).transpose()
    };
    let base_type = source.follow(&["NETWORK-REPRESENTATION-PROPS", "BASE-TYPE-REF"])?;
    let encoding = base_type.map_or("", |base_type| base_type.word("BASE-TYPE-ENCODING"));
    let method = property("COMPU-METHOD-REF")?;
    // Only a unit's name is lost with it.
    let unit = property("UNIT-REF").ok().flatten().or_else(|| method?.follow(&["UNIT-REF"]).ok()?);
    let mut signal = Signal {
        name: source.name().into(),
        unit: unit.map(|unit| unit.word("DISPLAY-NAME")).filter(|unit| *unit != "NoUnit").unwrap_or_default().into(),
        start_bit: 8 * start + usize::from(mapping.required::<u16>("START-POSITION")?),
        bits: source.required::<u16>("LENGTH")?.into(),
        big_endian: mapping.is_big_endian("PACKING-BYTE-ORDER"),
        coding: match encoding {
            "2C" | "1C" | "SM" => Coding::Signed,
            "IEEE754" => Coding::Float,
            _ => Coding::Unsigned,
        },
        factor: 1.0,
        ..Signal::default()
    };
    let obstacle = method.map(|method| convert(&mut signal, method)).transpose()?.flatten();
    signal.decimal = Decimal::of(&signal);
    signal.unusable = obstacle.or(signal.defect(length));
    if let (None, Some(value)) = (signal.unusable, source.child("INIT-VALUE")) {
        signal.start_value = initial(&signal, value.follow(&["CONSTANT-REF"])?.unwrap_or(value))?;
    }
    let caveat = "is read in two's complement, though its base type has another encoding of negative numbers";
    Ok((signal, matches!(encoding, "1C" | "SM").then_some(caveat)))
}

/// Takes the scale, the range and the value names. Returns why the signal cannot be used, if so.
fn convert(signal: &mut Signal, method: Node) -> Result<Option<&'static str>, Defect> {
    if method.word("CATEGORY") == "IDENTICAL" {
        return Ok(None);
    }
    let Some(scales) = method.child("COMPU-INTERNAL-TO-PHYS") else {
        return Ok(method.child("COMPU-PHYS-TO-INTERNAL").map(|_| "its COMPU-METHOD has no COMPU-INTERNAL-TO-PHYS"));
    };
    let (mut line, mut lowest, mut highest) = (None, f64::INFINITY, f64::NEG_INFINITY);
    // A scale with a mask names one bit of a bit field.
    for scale in scales.all("COMPU-SCALE").filter(|scale| scale.child("MASK").is_none()) {
        let step = f64::from(u8::from(signal.coding != Coding::Float));
        let (lower, upper) = (limit(scale, "LOWER-LIMIT", step)?, limit(scale, "UPPER-LIMIT", -step)?);
        if let Some(name) = scale.find(&["COMPU-CONST", "VT"]) {
            let exact = |tag| scale.child(tag).and_then(|limit| integer(limit.text()));
            let values = match (lower, upper) {
                (Some(lower), Some(upper)) if lower != upper => lower.ceil() as i128..=upper.floor() as i128,
                _ => match (exact("LOWER-LIMIT"), exact("UPPER-LIMIT")) {
                    (Some(only), None) | (None, Some(only)) => only..=only,
                    (Some(first), Some(last)) if first == last => first..=last,
                    _ => continue,
                },
            };
            let is_short = values.end().saturating_sub(*values.start()) < MAX_VALUES_OF_A_NAME;
            if is_short && values.start().unsigned_abs() <= u64::MAX.into() && signal.value_names.len() < 1 << 16 {
                let raw = |value: i128| if signal.coding == Coding::Float { signal.coded(value as f64) } else { value };
                let name: String = name.text().chars().take(256).collect();
                let named: Vec<_> = values.map(|value| (raw(value), name.clone())).collect();
                signal.value_names.extend(named);
            }
            continue;
        }
        if scale.child("COMPU-CONST").is_some() {
            return Ok(Some("its COMPU-METHOD is a table of numbers"));
        }
        let Some(coefficients) = scale.child("COMPU-RATIONAL-COEFFS") else { continue };
        let own = match (
            &polynomial(coefficients, "COMPU-NUMERATOR")?[..],
            &polynomial(coefficients, "COMPU-DENOMINATOR")?[..],
        ) {
            ([] | [_], _) => return Ok(Some("its COMPU-METHOD has no factor: the numerator needs two values")),
            (&[offset, factor], &[]) => (factor, offset),
            (&[offset, factor], &[divisor]) => (factor / divisor, offset / divisor),
            _ => return Ok(Some("its COMPU-METHOD is not linear")),
        };
        if line.replace(own).is_some_and(|other| other != own) {
            return Ok(Some("its COMPU-METHOD has several different scales"));
        }
        (lowest, highest) =
            (lowest.min(lower.unwrap_or(f64::NEG_INFINITY)), highest.max(upper.unwrap_or(f64::INFINITY)));
    }
    if let Some((factor, offset)) = line {
        let [a, b] = [lowest, highest].map(|raw| raw * factor + offset);
        // As in `Signal::physical`, twelve digits give the number that the file's author meant.
        let [a, b] =
            [a, b].map(|end| if end.fract() == 0.0 { end } else { format!("{end:.11e}").parse().unwrap_or(end) });
        (signal.factor, signal.offset, signal.range) =
            (factor, offset, (lowest < highest).then(|| (a.min(b), a.max(b))));
    }
    Ok(None)
}

/// An open limit is moved `inwards`.
fn limit(scale: Node, tag: &str, inwards: f64) -> Result<Option<f64>, Defect> {
    let Some(limit) = scale.child(tag).filter(|limit| !limit.text().is_empty()) else { return Ok(None) };
    Ok(match limit.word("INTERVAL-TYPE") {
        "INFINITE" => None,
        "OPEN" => Some(limit.float()? + inwards),
        _ => Some(limit.float()?),
    })
}

/// The coefficients from the lowest power up, without the zeros of higher powers than the first.
fn polynomial(coefficients: Node, tag: &str) -> Result<Vec<f64>, Defect> {
    let values = coefficients.child(tag).into_iter().flat_map(|list| list.all("V"));
    let mut values = values.map(Node::float).collect::<Result<Vec<_>, _>>()?;
    while values.len() > 1 && values.last() == Some(&0.0) {
        values.pop();
    }
    Ok(values)
}

/// A numerical value is raw, and an application's value is physical.
fn initial(signal: &Signal, value: Node) -> Result<i128, Defect> {
    if let Some(bytes) = value.find(&["ARRAY-VALUE-SPECIFICATION"]) {
        let bytes = bytes.all("VALUE").take(8).map(Node::integer).collect::<Result<Vec<u8>, _>>()?;
        let push = |raw: i128, byte: &u8| raw << 8 | i128::from(*byte);
        return Ok(if signal.big_endian { bytes.iter().fold(0, push) } else { bytes.iter().rfold(0, push) });
    }
    if let Some(number) = value.find(&["NUMERICAL-VALUE-SPECIFICATION", "VALUE"]) {
        return match integer(number.text()) {
            Some(exact) if signal.coding != Coding::Float => Ok(exact),
            _ => Ok(signal.coded(number.float()?)),
        };
    }
    if let Some(physical) = value.find(&["SW-VALUES-PHYS", "V"]) {
        return Ok(signal.nearest(physical.float()?));
    }
    let name = value.find(&["SW-VALUES-PHYS", "VT"]).or(value.find(&["TEXT-VALUE-SPECIFICATION", "VALUE"]));
    name.map_or(Ok(0), |name| {
        let raw = signal.raw_beyond_range(&Scalar::Text(name.text().into()));
        raw.map_err(|_| name.unsupported("has an initial value that is none of the signal's names"))
    })
}
