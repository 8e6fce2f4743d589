//! One route for all values of a parameter, where the value is only ever typed, sent or read as a label.

use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::Value;

use super::{Route, RouteStep};
use crate::engine::Anchor;
use crate::step::{ActionKind, Check, Condition, template};

/// The keys under which a value may stand for any other.
const OPEN_KEYS: [&str; 12] = [
    "text",
    "contains",
    "heading",
    "switch",
    "number",
    "equals",
    "type",
    "send_line",
    "set",
    "with",
    "ramp",
    "screenshot",
];

/// Parameters and variables, by name.
pub type Values = Vec<(String, String)>;

/// `text` with each value that stands by itself replaced by its placeholder.
pub fn opened(text: &str, values: &Values) -> String {
    values.iter().fold(text.into(), |text: String, (name, value)| {
        let continues = |beside: [Option<char>; 2]| match beside {
            [Some('.' | ',' | ':'), beyond] => beyond.is_some_and(|beyond| beyond.is_ascii_digit()),
            [next, _] => next.is_some_and(|next| next.is_alphanumeric() || "_-{}".contains(next)),
        };
        let (mut open, mut copied) = (String::new(), 0);
        for (at, _) in text.match_indices(value.as_str()).filter(|_| !value.trim().is_empty()) {
            let (mut before, mut after) = (text[..at].chars().rev(), text[at + value.len()..].chars());
            if !continues([before.next(), before.next()]) && !continues([after.next(), after.next()]) {
                open += &format!("{}${{{name}}}", &text[copied..at]);
                copied = at + value.len();
            }
        }
        open + &text[copied..]
    })
}

fn open_within(value: &mut Value, is_open: bool, values: &Values) {
    match value {
        Value::String(text) if is_open => *text = opened(text, values),
        Value::Number(number) if is_open => {
            let same = values.iter().find(|(_, known)| known.parse().ok() == number.as_f64());
            same.inspect(|(name, _)| *value = format!("${{{name}}}").into());
        }
        Value::Array(items) => items.iter_mut().for_each(|item| open_within(item, is_open, values)),
        Value::Object(table) => table
            .iter_mut()
            .for_each(|(key, item)| open_within(item, is_open || OPEN_KEYS.contains(&key.as_str()), values)),
        _ => {}
    }
}

fn open<T: Serialize + DeserializeOwned>(step: &T, values: &Values) -> Option<T> {
    let mut json = serde_json::to_value(step).ok()?;
    open_within(&mut json, false, values);
    serde_json::from_value(json).ok()
}

fn names(step: &impl Serialize) -> Vec<String> {
    template::placeholders_in(step).into_iter().map(|(_, name)| name).collect()
}

fn has_number(check: &Check) -> bool {
    check.leaves().iter().any(|leaf| match &leaf.condition {
        Condition::Seen(seen) => {
            seen.value.is_some() || seen.query.selector.to_string().contains(|c: char| c.is_ascii_digit())
        }
        other => matches!(other, Condition::Signal { .. }),
    })
}

/// Whether a value is still in a step as itself, in any case or as a number, where no other could take its place.
fn has_closed_use(step: &impl Serialize, values: &Values) -> bool {
    fn is_in(json: &Value, value: &str) -> bool {
        match json {
            Value::String(text) => {
                template::expand(text, |_| Some(" ".into())).to_lowercase().contains(&value.to_lowercase())
            }
            Value::Number(number) => number.as_f64() == value.parse().ok(),
            Value::Array(items) => items.iter().any(|item| is_in(item, value)),
            Value::Object(table) => table.values().any(|item| is_in(item, value)),
            _ => false,
        }
    }
    let json = serde_json::to_value(step).unwrap_or_default();
    values.iter().any(|(_, value)| is_in(&json, value))
}

/// The route for any values, if it can be shown to be one. `values` are those in its sentence.
pub fn generalised(route: &Route, values: &Values) -> Option<Route> {
    let are_distinct =
        values.iter().all(|(name, value)| values.iter().all(|other| other.0 == *name || other.1 != *value));
    let (mut general, mut used, mut has_branched) = (route.clone(), Vec::new(), false);
    let is_goal = route.steps.iter().any(|step| matches!(step, RouteStep::Do { .. }));
    for step in &mut general.steps {
        // After a value has chosen a target, whatever does not name it may be of that value's screen alone.
        let is_sound =
            match step {
                RouteStep::Do { action, anchors, unless, .. } => {
                    *action = open(action, values)?;
                    *unless = open(unless, values)?;
                    let (own, chooses) = (names(action), !names(&action.kind.targets()).is_empty());
                    anchors
                        .iter_mut()
                        .zip(action.kind.targets())
                        .filter(|(_, target)| !names(target).is_empty())
                        .for_each(|(anchor, _)| *anchor = Anchor::default());
                    used.extend(own.clone().into_iter().filter(|_| {
                        !matches!(action.kind, ActionKind::ScrollTo { .. } | ActionKind::Screenshot { .. })
                    }));
                    has_branched |= chooses;
                    (!has_branched || !own.is_empty()) && !has_closed_use(&(&*action, &*unless), values)
                }
                RouteStep::Expect(check) => {
                    *check = open::<Check>(check, values)?;
                    used.extend(names(check).into_iter().filter(|_| !is_goal));
                    // A number that the route does not carry may have been worked out from the value, as °F from °C.
                    let is_derived = !used.is_empty() && names(check).is_empty() && has_number(check);
                    let is_own =
                        !has_branched || !names(check).is_empty() && !matches!(check.condition, Condition::Any { .. });
                    is_own && !is_derived && !has_closed_use(check, values)
                }
            };
        is_sound.then_some(())?;
    }
    (are_distinct && !values.is_empty() && values.iter().all(|(name, _)| used.contains(name))).then_some(general)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_value_is_opened_only_where_it_stands_by_itself() {
        let values = vec![("t".into(), "22".into())];
        assert_eq!(opened("22°C, 122, 22.5, -22, 11:22 and 22.", &values), "${t}°C, 122, 22.5, -22, 11:22 and ${t}.");
    }

    fn is_general(value: &str, steps: &str) -> bool {
        let steps =
            toml::from_str::<toml::Table>(&format!("steps = [{steps}]")).unwrap()["steps"].as_array().unwrap().clone();
        let step = |step: toml::Value| match step.get("expect") {
            Some(check) => RouteStep::Expect(check.clone().try_into().unwrap()),
            None => RouteStep::Do {
                action: step.try_into().unwrap(),
                anchors: Vec::new(),
                unless: None,
                is_optional: false,
            },
        };
        generalised(
            &Route { steps: steps.into_iter().map(step).collect(), ..Route::default() },
            &vec![("v".into(), value.into())],
        )
        .is_some()
    }

    #[test]
    fn a_route_is_general_only_if_its_actions_carry_the_value() {
        assert!(is_general("22", "{ set.Temp = 22 }, { expect.text = '22 °C' }"));
        assert!(is_general("Van", "{ type = 'Van' }, { tap = 'Save' }, { expect.heading = 'Settings' }"));
        assert!(is_general("Media", "{ tap = 'Media' }, { expect.heading = 'Media' }"));
        assert!(!is_general("Media", "{ tap = 'Media' }, { expect.text = 'Volume' }"));
        assert!(!is_general("22", "{ tap = 'Warmer', repeat = 22 }, { expect.text = '22 °C' }"));
        assert!(!is_general("on", "{ tap.switch = 'Wi-Fi' }, { expect = { switch = 'Wi-Fi', state = 'on' } }"));
        assert!(!is_general("3", "{ type = '3' }, { tap = 'Plus', repeat = 3 }, { expect.heading = 'Count' }"));
        assert!(!is_general("Van", "{ type = 'Van' }, { expect.regex = '(?i)van' }"));
        assert!(!is_general("22", "{ set.Temp = 22 }, { expect.text = '72 °F' }"));
        assert!(!is_general("red", "{ expect = { color = 'red', region = 'lamp' } }"));
    }
}
