use super::*;
use crate::step::Check;

/// `refused`, `doubtful` or `said`.
fn standing(sentence: &str, is_goal: bool, checks: &str) -> &'static str {
    let checks: Vec<Check> =
        toml::from_str::<toml::Table>(&format!("checks = [{checks}]")).unwrap()["checks"].clone().try_into().unwrap();
    let matcher = SentenceMatcher::new(sentence, is_goal);
    match matcher.objection(&checks, &[]) {
        Some(_) => "refused",
        None if matcher.is_said_by(&checks) => "said",
        None => "doubtful",
    }
}

#[test]
fn an_expectation_keeps_its_values_and_its_sense() {
    let cases = [
        ("It shows 22 °C", "{ text = '22 °C' }", "said"),
        ("It shows 22,5°C", "{ number = 22.5, unit = '°C' }", "said"),
        ("It shows 22 °C", "{ text = '23 °C' }", "refused"),
        ("It shows 22 °C", "{ text = '-22 °C' }", "refused"),
        ("It shows 22 °C", "{ number = 22 }", "refused"),
        ("It shows 22 °C", "{ text = '22 °F' }", "refused"),
        ("It shows 22 °C", "{ regex = '22|23' }", "refused"),
        ("It shows 22 °C", "{ text = '22 °C', absent = true }", "refused"),
        ("It shows 22 °C", "{ number = 22, unit = '°C', tolerance = 5 }", "refused"),
        ("It shows 22 °C", "{ any = [{ text = '22 °C' }, { text = 'Home' }] }", "refused"),
        ("It shows 22 °C", "{ signal = 'Temp', equals = 22 }", "refused"),
        ("It shows 22 °C", "{ text = 'Home', name = '22 °C' }", "refused"),
        ("It shows 22 °C", "", "refused"),
        ("The cabin shows 14 °C", "{ text = '14 °C', left_of = 'Cabin' }", "doubtful"),
        ("It shows 14 °C below Cabin", "{ text = '14 °C', below = 'Cabin' }", "said"),
        ("It shows 14 °C below Cabin", "{ text = '14 °C', left_of = 'Cabin' }", "doubtful"),
        ("\"Fault\" is not shown", "{ text = 'Fault', absent = true, region = [0, 0, 9, 9] }", "doubtful"),
        ("\"Fault\" is not shown", "{ text = 'Fault', absent = true, region = 'corner' }", "doubtful"),
        ("\"Fault\" is not shown", "{ text = 'Fault', absent = true, index = 3 }", "doubtful"),
        ("Bluetooth is enabled", "{ signal = 'Bluetooth_Enabled', equals = 0 }", "doubtful"),
        ("The camera works", "{ console = 'camera works|.' }", "doubtful"),
        ("The console prints \"ready\"", "{ console = 'ready|.' }", "refused"),
        ("The console prints \"ready\"", "{ console = '^ready$' }", "said"),
        ("The cabin shows 14 °C", "{ text = '14 °C' }, { text = 'Cabin' }", "doubtful"),
        ("The phone is \"Connected\"", "{ text = 'Not connected' }", "refused"),
        ("The phone is \"Connected\"", "{ contains = 'Connected' }", "refused"),
        ("The phone is connected", "{ text = 'Not connected', right_of = 'Phone' }", "doubtful"),
        ("The phone is connected", "{ contains = 'connected', right_of = 'Phone' }", "doubtful"),
        ("There is no \"Fault\" on the screen", "{ text = 'Fault' }", "refused"),
        ("There is no \"Fault\" on the screen", "{ text = 'Fault', absent = true }", "said"),
        ("Bluetooth is off", "{ switch = 'Bluetooth', state = 'on' }", "refused"),
        ("Bluetooth is off", "{ text = 'Bluetooth' }", "doubtful"),
        ("Bluetooth is not on", "{ switch = 'Bluetooth', state = 'on' }", "refused"),
        ("The climate page is open", "{ text = 'Climate' }", "doubtful"),
        ("The climate screen is shown", "{ text = 'Climate' }", "doubtful"),
        ("The climate page is open", "{ heading = 'Climate' }", "said"),
        ("The lamp is amber within 200 ms", "{ color = 'amber', region = 'lamp', within = '2s' }", "refused"),
        ("The lamp is amber within 200 ms", "{ color = 'amber', region = 'lamp', for = '200ms' }", "refused"),
        ("The lamp is amber within 0.2 s", "{ color = 'amber', region = 'lamp', within = '200ms' }", "doubtful"),
        ("Speed is 50", "{ signal = 'Speed', min = 50 }", "refused"),
        ("Speed is above 50", "{ signal = 'Speed', min = 50 }", "doubtful"),
        ("The serial number is CK-20417", "{ text = 'CK-20417', right_of = 'Serial number' }", "doubtful"),
    ];
    for (sentence, checks, wanted) in cases {
        assert_eq!(standing(sentence, false, checks), wanted, "{sentence}: {checks}");
    }
}

#[test]
fn a_goal_is_said_only_by_its_own_words() {
    let cases = [
        ("Turn on Bluetooth", "{ switch = 'Bluetooth', state = 'on' }", "said"),
        ("Enable Bluetooth", "{ signal = 'Bluetooth_Enabled', equals = 'On' }", "said"),
        ("Turn on Bluetooth", "{ text = 'Bluetooth' }", "doubtful"),
        ("Make sure media is playing", "{ signal = 'Media_Playing', equals = 'Off' }", "doubtful"),
        ("Turn on Bluetooth", "{ text = 'Paused' }", "doubtful"),
        ("Turn on Bluetooth", "{ text = 'Bluetooth', absent = true }", "refused"),
        ("Turn on Bluetooth", "{ changed = true }", "refused"),
        ("Open Settings and pair the phone", "{ heading = 'Settings' }", "doubtful"),
        ("Make it warmer", "{ text = '20.5 °C' }", "doubtful"),
        ("Raise the temperature to 22", "{ text = '23 °C' }", "refused"),
    ];
    for (sentence, checks, wanted) in cases {
        assert_eq!(standing(sentence, true, checks), wanted, "{sentence}: {checks}");
    }
}

#[test]
fn only_a_plain_sentence_promises_its_literals() {
    let literals = |sentence| {
        SentenceMatcher::new(sentence, false).literals().iter().map(Check::to_string).collect::<Vec<_>>().join("; ")
    };
    assert_eq!(
        literals("The driver's 3 dials look fine at 22 °C beside 'Auto'"),
        "a text with \"Auto\" is shown; a text with \"22 °c\" is shown"
    );
    assert_eq!(literals("It is not 22 °C"), "");
}
