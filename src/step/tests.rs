use serde::de::DeserializeOwned;
use serde_json::{Value, json};

use super::*;

/// Trajectories and variables both rest on a step surviving a write and a read.
fn assert_round_trip<T: serde::Serialize + DeserializeOwned>(written: &Value) {
    let parsed: T = serde_json::from_value(written.clone()).unwrap_or_else(|error| panic!("{written}: {error}"));
    assert_eq!(&serde_json::to_value(&parsed).unwrap(), written);
}

#[test]
fn every_action_is_written_as_it_is_read() {
    let at = json!({"text": "A", "region": "bar", "below": {"image": "b.png", "mask": [[0, 0, 2, 2]]}, "index": -1});
    let actions = [
        json!({"tap": at, "button": "right", "repeat": 2, "offset": [3, -4], "timeout": "1.5s"}),
        json!({"long_press": [1, 2], "duration": "900ms"}),
        json!({"swipe": "left", "from": at, "distance": 80, "duration": "1s"}),
        json!({"drag": at, "to": {"region": [1, 2, 3, 4]}}),
        json!({"pinch": [5, 5], "scale": 0.5}),
        json!({"scroll": "down", "at": at, "distance": 10}),
        json!({"scroll_to": at, "at": [1, 1]}),
        json!({"pointer_move": at}),
        json!({"pointer_down": at, "button": "middle"}),
        json!({"pointer_up": true}),
        json!({"key": "ctrl+shift+f5", "repeat": 3}),
        json!({"key_down": "alt"}),
        json!({"key_up": "plus"}),
        json!({"type": "${pin}", "into": at, "clear": true}),
        json!({"set": {"A": 1.5, "B": "On"}}),
        json!({"ramp": {"A": 90.0}, "from": 10.0, "duration": "2s"}),
        json!({"restbus": "stop", "bus": "body"}),
        json!({"fault": "freeze_counter", "message": "M"}),
        json!({"send_frame": "123#00", "bus": "body"}),
        json!({"replay": "a.log", "bus": "body", "channel": "can1"}),
        json!({"diag": "22 F1 90", "ecu": "head", "response": "62 *", "timeout": "2s"}),
        json!({"tester_present": "start", "ecu": "head"}),
        json!({"send_line": "reboot"}),
        json!({"start_app": "com.example.nav/.Main"}),
        json!({"stop_app": "com.example.nav"}),
        json!({"power": "cycle", "duration": "2s"}),
        json!({"tool": "canoe", "with": {"level": 3}, "into": "answer"}),
        json!({"dut": "asleep"}),
        json!({"wait": "2s"}),
        json!({"screenshot": "home"}),
        json!({"adjust": {"slider": "Bass"}, "to": "70%"}),
        json!({"focus": at}),
    ];
    assert_eq!(actions.len(), Action::VERBS.len());
    actions.iter().for_each(assert_round_trip::<Action>);
    assert_round_trip::<Action>(&json!({"fault": "exception", "bus": "plc", "code": 2}));
}

#[test]
fn every_check_is_written_as_it_is_read() {
    [
        json!({"text": "A", "color": "amber", "new": true, "within": "300ms", "since": "go", "display": "cluster"}),
        json!({"contains": "A", "absent": true, "for": "2s", "timeout": "3s"}),
        json!({"regex": "^a${x}$", "disappears": true}),
        json!({"number": 22.5, "tolerance": 0.5, "unit": "°C", "right_of": {"heading": "T"}}),
        json!({"switch": "Wi-Fi", "state": "off"}),
        json!({"region": [0, 0, 4, 4], "color": "#ffb000", "share": 0.5}),
        json!({"changed": true, "mask": ["clock", [1, 1, 2, 2]]}),
        json!({"still": "1s", "region": "map"}),
        json!({"picture": "off"}),
        json!({"telltale": "abs", "color": "amber", "blinks": {"hz": 1.5, "tolerance": 0.1, "duty": 0.5, "duty_tolerance": 0.1}, "for": "3s"}),
        json!({"text": "Saved", "once": true, "since": "go", "name": "toast"}),
        json!({"no_freeze": "2s", "longest": "300ms", "region": "map"}),
        json!({"no_flicker": "2s", "mask": ["clock"]}),
        json!({"message": "M", "cycle": "50ms", "tolerance": "5ms", "longest": "90ms", "for": "2s"}),
        json!({"message": "M", "absent": true}),
        json!({"signal": "S", "equals": "On"}),
        json!({"signal": "S", "min": 1.0, "max": 2.0}),
        json!({"all": [{"console": "up", "source": "dlt"}, {"any": [{"text": "A"}, {"text": "B"}], "at_least": 2}]}),
    ]
    .iter()
    .for_each(assert_round_trip::<Check>);
}

#[test]
fn a_check_that_could_not_fail_is_refused() {
    for written in [
        json!({}),
        json!({"text": " "}),
        json!({"regex": ".*"}),
        json!({"all": []}),
        json!({"any": [{"text": "A"}], "at_least": 0}),
        json!({"signal": "S"}),
        json!({"region": [0, 0, 4, 4]}),
        json!({"region": [0, 0, 4, 4], "color": "red", "share": 0}),
        json!({"text": "A", "absent": true, "for": "0s"}),
        json!({"text": "A", "abesnt": true}),
        json!({"still": "0ms"}),
    ] {
        assert!(serde_json::from_value::<Check>(written.clone()).is_err(), "{written}");
    }
}

#[test]
fn a_value_read_from_the_device_stays_data() {
    let lookup = |name: &str| (name == "seen").then(|| "${secret:KEY} .*".to_string());
    let typing: Action = serde_json::from_value(json!({"type": "${seen}"})).unwrap();
    let ActionKind::Type { text, .. } = template::fill_variables(&typing, lookup).unwrap().kind else { panic!() };
    assert_eq!(template::finish(&text, |_| Err(())), Ok("${secret:KEY} .*".into()));

    let check: Check = serde_json::from_value(json!({"console": "^${seen}$"})).unwrap();
    let Condition::Console { console, .. } = template::fill_variables(&check, lookup).unwrap().condition else {
        panic!()
    };
    assert!(console.regex().is_match("${secret:KEY} .*"));
    assert!(!console.regex().is_match("${secret:KEY} anything"));
}
