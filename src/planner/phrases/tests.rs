use proptest::prelude::*;

use super::{Context, Meaning, PhraseError};
use crate::config::BenchConfig;
use crate::testing::{damaged, demo_bench};

fn listed<T: ToString>(meaning: Meaning<T>) -> String {
    meaning.parts.iter().map(T::to_string).collect::<Vec<_>>().join(" | ")
}

fn goal(sentence: &str) -> Result<String, PhraseError> {
    super::goal(sentence, demo_bench(), &Context::default()).map(listed)
}

fn expectation(sentence: &str) -> Result<String, PhraseError> {
    super::expectation(sentence, demo_bench(), &Context::default()).map(listed)
}

fn assert_meanings(cases: &[(&str, &str)], meaning: impl Fn(&str) -> Result<String, PhraseError>) {
    let wrong: Vec<String> = cases
        .iter()
        .filter(|(sentence, meant)| meaning(sentence).as_deref() != Ok(meant))
        .map(|(sentence, _)| format!("{sentence} => {:?}", meaning(sentence)))
        .collect();
    assert!(wrong.is_empty(), "{}", wrong.join("\n"));
}

#[test]
fn goals_become_intents() {
    let cases = [
        ("Open Settings, then turn on Bluetooth", r#"open "Settings" | turn "Bluetooth" on"#),
        ("go to the Media page and tap Play.", r#"open "Media" | tap "Play""#),
        ("1. Open Settings\n2. Disable Wi-Fi", r#"open "Settings" | turn "Wi-Fi" off"#),
        (r#"Tap "Save and exit""#, r#"tap "Save and exit""#),
        ("Tap Auto below Fan speed twice", r#"tap "Auto" below "Fan speed" 2 times"#),
        ("Tap the next track icon", "tap the image next track"),
        ("Long-press Trip", r#"long-press "Trip""#),
        (r#"Type "Blue car" into the Name field, then press enter"#, r#"type "Blue car" into "Name" | press enter"#),
        ("Press the volume up key 3 times", "press volume_up 3 times"),
        ("Open Vehicle name and tap Drive mode", r#"open "Vehicle name" | tap "Drive mode""#),
        ("Press Home", r#"tap "Home""#),
        ("Scroll down to System, wait 2 seconds and go back", r#"scroll to "System" | wait 2s | go back"#),
        ("Set speed to 50 km/h", "set VehicleSpeed = 50"),
        ("Set gear = D", "set Gear = D"),
        ("Navigate to Settings > Phone and press F9", r#"open "Settings" | open "Phone" | press f9"#),
        (r#"Tap "+" three times, then drag "A" to "B""#, r#"tap "+" 3 times | drag "A" to "B""#),
        ("Power off the device, then turn off Power", r#"power off | turn "Power" off"#),
        (
            "Set HVAC to 22,5°C and verify display",
            r#"set HVAC_TargetTemp = 22.5 and check that a text with "22,5°C" in region "climate control" is shown"#,
        ),
        (r#"Tap Phone and verify that "Pairing" is shown"#, r#"tap "Phone" | check that "Pairing" is shown"#),
    ];
    assert_meanings(&cases, goal);
}

#[test]
fn expectations_become_checks() {
    let cases = [
        (r#"The screen shows "Home""#, r#""Home" is shown"#),
        ("The screen shows “Home” and “Media”", r#"all of ("Home" is shown; "Media" is shown)"#),
        (r#"The screen shows "Home" or "Media""#, r#"any of ("Home" is shown; "Media" is shown)"#),
        (r#""Sensor fault" is not shown"#, r#""Sensor fault" is not shown"#),
        (r#"The screen doesn't show "A" or "B""#, r#"all of ("A" is not shown; "B" is not shown)"#),
        (r#""Pairing" disappears"#, r#""Pairing" stops being shown"#),
        (r#"The screen shows "Stop" in red"#, r#""Stop" is red"#),
        (
            "The ABS lamp turns amber within 200 ms of the signal",
            r#"the telltale ABS lamp in region "ABS lamp" is amber within 200ms"#,
        ),
        ("The ABS lamp is off", r#"the telltale ABS lamp in region "ABS lamp" is not shown"#),
        ("The ABS lamp is not red", r#"region "ABS lamp" is not red"#),
        (
            "HVAC_Auto is On, and Bluetooth is off",
            r#"all of (signal HVAC_Auto is On; the switch of "Bluetooth" is off)"#,
        ),
        (r#""A" is not shown for 3 seconds"#, r#""A" is not shown for 3s"#),
        ("The left indicator blinks green at 1.5 Hz", r#"region "left indicator" is green by turns, at 1.5 ± 0.15 Hz"#),
        ("The speedometer reads 87", r#"a text with "87" in region "speedometer" is shown"#),
        (
            "Within 2 s, the Pairing dialog appears",
            r#"any of ("Pairing" is newly shown; "Pairing" inside the dialog is shown) within 2s"#,
        ),
        ("HVAC_FanLevel is between 2 and 4", "signal HVAC_FanLevel is at least 2 and at most 4"),
        (r#"Neither "A" nor "B" is shown"#, r#"all of ("A" is not shown; "B" is not shown)"#),
        ("The Door warning is shown", r#"the control "Door warning" is shown"#),
        ("Sensor error is not shown", r#""Sensor error" is not shown"#),
        ("The Climate page is open", r#"the page "Climate" is shown"#),
        (
            "Climate control shows 22°C on digital cluster",
            r#"a text with "22°C" in region "climate control" inside region "digital cluster" is shown"#,
        ),
    ];
    assert_meanings(&cases, expectation);
}

#[test]
fn a_sentence_is_never_taken_by_half() {
    let goals = [
        "Do not open Settings",
        "Open Settings without touching Bluetooth",
        "Open Settings and look around",
        "Verify display",
        "Turn on Bluetooth if it is off",
        "Set HVAC to 72°F",
        "Set speed to 50 and verify that it looks right",
        r#"Tap "Auto"#,
        "Tap Save and Exit",
        "Hold the Up key for three seconds",
        "Wait for the countdown to finish",
        "",
    ];
    let expectations = [
        r#"The screen never shows "Home""#,
        r#"The screen shows "Home" in bold"#,
        r#"The screen shows "Home" in dark red"#,
        r#"The screen shows "Home" for a while"#,
        r#""A" is shown and "B" is not shown for 5 seconds"#,
        r#"The screen shows "Home" and the map looks plausible"#,
        r#"The screen shows only "Home""#,
        r#"The screen does not show "A" and "B""#,
        r#""Home" is hardly visible"#,
        r#""Home" is shown and blinks"#,
        "The screen shows a red 22°C",
        "The screen shows no warning",
        "No error is shown",
        "Keine Warnung wird angezeigt",
        "Es wird kein Fehler angezeigt",
        "Not a message is shown",
        "No warning message appears",
        "No error message is displayed",
        "No Overflow alarm is shown",
        "The Success toast is gone",
        "The Inbox badge is gone",
        "User dnovak has been removed from the list",
        "The NEW sticker is not displayed",
        "The left indicator is on",
        "Neither turn indicator lights up",
        "The temperature is correct",
        "The value is shown",
        "The dialog shows a logo",
        "The Speed bar is animated",
        "They can be used",
    ];
    let meanings = goals.map(|sentence| (sentence, goal(sentence))).into_iter();
    let meanings = meanings.chain(expectations.map(|sentence| (sentence, expectation(sentence))));
    let understood: Vec<String> =
        meanings.filter_map(|(sentence, meant)| Some(format!("{sentence} => {}", meant.ok()?))).collect();
    assert!(understood.is_empty(), "{}", understood.join("\n"));
}

#[test]
fn widgets_are_worked_by_their_names() {
    let cases = [
        ("Tick the Remember me checkbox", r#"adjust the checkbox "Remember me" to on"#),
        ("Uncheck First and Second", r#"adjust the control "First" to off | adjust the control "Second" to off"#),
        ("Open the hamburger menu", r#"tap the control "menu""#),
        ("Tap the gear icon in the top right corner", r#"tap the icon "settings" in region "top right""#),
        ("Tap the second Auto", r#"tap "Auto" (index 1)"#),
        ("Choose Eco from the Mode drop-down", r#"adjust the dropdown "Mode" to Eco"#),
        ("Drag the Volume slider to 70%", r#"adjust the slider "Volume" to 70%"#),
        ("Increase the Copies spin box by 2", r#"adjust the spinbox "Copies" by 2"#),
        ("Move the focus to Cancel", r#"move the focus to "Cancel""#),
        (r#"Click the button in the dialog labelled "OK""#, r#"tap "OK" inside the dialog"#),
        (
            r#"Enter the PIN "12" into both fields"#,
            r#"type "12" into the field (index 0) | type "12" into the field (index 1)"#,
        ),
        ("Close the dialog", "dismiss the dialog"),
        ("Tap the red button", "tap the red button"),
    ];
    assert_meanings(&cases, goal);
}

#[test]
fn states_counts_and_comparisons_become_checks() {
    let cases = [
        ("The Remember me checkbox is ticked", r#"the checkbox "Remember me" is on"#),
        ("The Save button is greyed out", r#"the button "Save" is disabled"#),
        ("The third radio button is selected", "the radio (index 2) is selected"),
        ("The Volume slider is at about 70%", r#"the slider "Volume" is 70 ± 5 %"#),
        ("The pressure gauge shows more than 50", r#"the gauge "pressure" is above 50"#),
        ("Level is between 2 and 4", r#"the value of "Level" is at least 2 and at most 4"#),
        ("There are three checkboxes", "the checkbox is shown in 3 places"),
        ("The seat belt lamp is on", r#"the icon "seat belt" is on"#),
        ("No dialog is shown", "the dialog is not shown"),
        (r#""Home" is shown twice"#, r#""Home" is shown in 2 places"#),
        ("The inlet valve is open", r#"the value of "inlet valve" is showing "open""#),
        ("At least two alarms are shown", "the list is at least 2"),
        ("541 bar is shown", r#"a text with "541 bar" is shown"#),
        ("Bluetooth is not on", r#"the switch of "Bluetooth" is off"#),
    ];
    assert_meanings(&cases, expectation);
}

#[test]
fn tables_buttons_and_keypads_are_named_as_testers_do() {
    let goals = [
        ("Press 1, 2, =", r#"tap "1" | tap "2" | tap the control "=""#),
        ("Enter 42 on the keypad", r#"tap "4" | tap "2""#),
        (r#"Enter "Sam" as Name and 7 as Age"#, r#"type "Sam" into "Name" | type "7" into "Age""#),
        (r#"Enter Name as "Sam""#, r#"type "Sam" into "Name""#),
        (r#"Fill in Name with "Sam" and save"#, r#"type "Sam" into "Name" | tap the button "save""#),
        ("Start Pump 2", r#"tap the button "Start Pump 2""#),
        ("Click Ack in the Door row", r#"tap "Ack" inside the group "Door""#),
        ("Press Auto on the Climate page", r#"open "Climate" | tap "Auto""#),
        ("Have a look at the Sound tab", r#"open "Sound""#),
        ("Uncheck Navigation bar", r#"adjust the control "Navigation bar" to off"#),
        ("The Mode selector shall be switched from Eco to Sport", r#"adjust the dropdown "Mode" to Sport"#),
    ];
    assert_meanings(&goals, goal);
    let expectations = [
        ("The display shows 8", "the value 8 is shown"),
        ("Pump 1 is Active", r#"the value of "Pump 1" is showing "Active""#),
        ("The status of Valve 2 is open", r#"the value of "status" near "Valve 2" is showing "open""#),
        ("The table is sorted by City in descending order", r#"the value of "City" is sorted descending"#),
        ("Flow should have climbed to 23 l/min", r#"the value of "Flow" is 23 l/min"#),
        ("Target level 60 %", r#"the value of "Target level" is 60 %"#),
        ("Flow does not exceed 20", r#"the value of "Flow" is at most 20"#),
        ("Select all is greyed out", r#"the control "Select all" is disabled"#),
        ("The fuel needle points at F", r#"the gauge "fuel" is 100 ± 5 %"#),
    ];
    assert_meanings(&expectations, expectation);
}

#[test]
fn a_rewording_means_what_the_plain_form_does() {
    let goals = [
        (r#"The user taps "Start""#, r#"Tap "Start""#),
        (r#"When I tap "Start""#, r#"Tap "Start""#),
        (r#""Start" is tapped"#, r#"Tap "Start""#),
        ("Tap [Start]", r#"Tap "Start""#),
        (r#"Tap "+" 3x"#, r#"Tap "+" three times"#),
        ("Change the Bass slider from 10% to 70%", "Set the Bass slider to 70%"),
        (r#"1. Tap "A" 2. Tap "B""#, r#"Tap "A", then tap "B""#),
        (r#"Tap "A", then do that again"#, r#"Tap "A", then tap "A""#),
    ];
    for (reworded, plain) in goals {
        assert_eq!(goal(reworded), Ok(goal(plain).unwrap()), "{reworded}");
    }
    let expectations = [
        ("Eco checkbox ticked", "The Eco checkbox is ticked"),
        (r#"Then "Home" should be displayed"#, r#""Home" is shown"#),
        ("The pressure gauge >50", "The pressure gauge shows more than 50"),
        ("The Bass slider exceeds the Treble slider", "The Bass slider is higher than the Treble slider"),
    ];
    for (reworded, plain) in expectations {
        assert_eq!(expectation(reworded), Ok(expectation(plain).unwrap()), "{reworded}");
    }
}

#[test]
fn what_is_said_once_holds_for_all_that_share_it() {
    let expectations = [
        ("Bass, Mid and Treble are all at 0", "Bass is at 0 and Mid is at 0 and Treble is at 0"),
        ("The Eco switch is on and has turned blue", "The Eco switch is on and the Eco switch is blue"),
        ("Eco is ticked and Sport still is", "Eco is ticked and Sport is ticked"),
        ("Eco is selected and Sport no longer is", "Eco is selected and Sport is not selected"),
        (
            "The last two check boxes are ticked",
            "The last checkbox is ticked and the second to last checkbox is ticked",
        ),
        ("First Item is no longer visible", r#""First Item" is not shown"#),
        ("The Password placeholder is gone", r#""Password" is not shown"#),
        ("Driver is at 21 °C", "Driver shows 21 °C"),
        ("The speedometer sits in the centre", "The speedometer gauge is shown in the centre"),
        ("The fuel needle is in the centre", "The fuel gauge is half full"),
        ("Passenger remains at 19 °C", "Passenger shows 19 °C"),
        ("The OK button is at the bottom right", "The OK button is shown in the bottom right corner"),
        ("Radio button 3 is disabled", "Radio button 3 is greyed out"),
        ("Der Hintergrund wird dunkel", "The background turns dark"),
    ];
    for (reworded, plain) in expectations {
        assert_eq!(expectation(reworded), Ok(expectation(plain).unwrap()), "{reworded}");
    }
    let goals = [
        ("Choose Blue as the Weekend color", r#"adjust the value of "Weekend color" to Blue"#),
        ("Click Resolved in the legend", r#"tap "Resolved""#),
        ("Flip the left switch", "tap the left switch"),
        ("Input tab", r#"open "Input""#),
    ];
    assert_meanings(&goals, goal);
}

#[test]
fn a_first_word_that_tells_which_thing_is_meant_is_kept() {
    let expectations = [
        ("First checkbox is ticked", "The first checkbox is ticked"),
        ("First and second checkbox are ticked", "The first checkbox is ticked and the second checkbox is ticked"),
        ("Next button is disabled", "The Next button is disabled"),
        ("Continue button is disabled", "The Continue button is disabled"),
        ("Off button is selected", "The Off button is selected"),
        ("First the dialog opens", "The dialog opens"),
        ("Verify checkbox Eco is ticked", "The Eco checkbox is ticked"),
    ];
    for (terse, plain) in expectations {
        assert_eq!(expectation(terse), Ok(expectation(plain).unwrap()), "{terse}");
    }
    assert_eq!(goal("First checkbox is ticked"), Ok(goal("Tick the first checkbox").unwrap()));
}

/// What the last sentence means after the others. Those that begin with `!` are goals.
fn in_turn(sentences: &[&str]) -> Result<String, PhraseError> {
    let (mut context, mut meant) = (Context::default(), String::new());
    for sentence in sentences {
        (context, meant) = match sentence.strip_prefix('!') {
            Some(goal) => super::goal(goal, demo_bench(), &context).map(|own| (own.context.clone(), listed(own)))?,
            None => {
                super::expectation(sentence, demo_bench(), &context).map(|own| (own.context.clone(), listed(own)))?
            }
        };
    }
    Ok(meant)
}

#[test]
fn a_sentence_refers_to_what_earlier_ones_have_named() {
    let cases: [(&[&str], &str); 8] = [
        (&["!Select Low oil", "!Acknowledge it", "It is no longer shown"], r#""Low oil" is not shown"#),
        (&["Settings saved is shown", "The Settings saved note goes away"], r#""Settings saved" disappears"#),
        (&["!Tap + three times", "!Tap it again"], "!Tap +"),
        (&["!Open the drop-down", "!Choose the second entry in the drop-down"], "!Tap the second item"),
        (&["Passenger is 19 °C", "!Tap + in the Driver card", "The value is 24 °C"], "The value is 24 °C"),
        (
            &[
                "The Mode drop-down shows Eco",
                "!Tap Next",
                "!Tap Reset",
                "The Mode drop-down is back to what it was in step 1",
            ],
            "The Mode drop-down shows Eco",
        ),
        (&["!Note the Bass value", "!Tap Up", "Bass is higher than in step 1"], "Bass has increased"),
        (&["Eco and Sport are shown and are greyed out"], "Eco and Sport are shown and Eco and Sport are greyed out"),
    ];
    for (sentences, plain) in cases {
        assert_eq!(in_turn(sentences), Ok(in_turn(&[plain]).unwrap()), "{sentences:?}");
    }
    assert!(in_turn(&["!Note the Bass value", "!Tap Up", "!Tap Down", "Bass is higher than in step 1"]).is_err());
}

#[test]
fn a_change_is_not_measured_from_before_the_value_was_noted() {
    let after = |goals: &[&str]| {
        let then = |context, sentence: &&str| super::goal(sentence, demo_bench(), &context).unwrap().context;
        super::expectation("The value has increased", demo_bench(), &goals.iter().fold(Context::default(), then))
    };
    assert!(after(&["Note the Energy value", "Tap Start"]).is_ok());
    assert!(after(&["Tap Start", "Note the Energy value", "Wait 10 seconds"]).is_err());
}

#[test]
fn german_means_what_english_does() {
    let goals = [
        (r#"Tippe auf "Start""#, r#"Tap "Start""#),
        (r#"Schalte "Bluetooth" ein"#, r#"Turn on "Bluetooth""#),
        (r#"Dreimal auf "+" tippen"#, r#"Tap "+" three times"#),
        (r#"Den Schieberegler "Bass" auf 70% stellen"#, r#"Set the "Bass" slider to 70%"#),
    ];
    for (german, english) in goals {
        assert_eq!(goal(german), Ok(goal(english).unwrap()), "{german}");
    }
    let expectations = [
        (r#""Fehler" wird nicht angezeigt"#, r#""Fehler" is not shown"#),
        (r#"Das Kontrollkästchen "Eco" ist angehakt"#, r#"The "Eco" checkbox is ticked"#),
        (r#"Die Schaltfläche "OK" ist ausgegraut"#, r#"The "OK" button is greyed out"#),
    ];
    for (german, english) in expectations {
        assert_eq!(expectation(german), Ok(expectation(english).unwrap()), "{german}");
    }
}

#[test]
fn it_stands_for_the_thing_of_the_sentence_before() {
    let before = super::goal("Tick the Eco checkbox", demo_bench(), &Context::default()).unwrap();
    let after = super::expectation("It is ticked", demo_bench(), &before.context).unwrap();
    assert!(after.refers_back);
    assert_eq!(Ok(listed(after)), expectation("The Eco checkbox is ticked"));
    assert!(expectation("It is ticked").is_err());
}

#[test]
fn a_site_adds_words_of_its_own() {
    let mut bench = BenchConfig::load(concat!(env!("CARGO_MANIFEST_DIR"), "/config/demo/bench.toml").as_ref()).unwrap();
    bench.vocabulary.add("language = 'en'\n[words]\ntap = 'boop'\n[kind]\nslider = 'wiper'").unwrap();
    let meaning = |sentence| super::goal(sentence, &bench, &Context::default()).map(listed);
    assert!(goal("Boop Play").is_err());
    assert_eq!(meaning("Boop Play"), Ok(goal("Tap Play").unwrap()));
    assert_eq!(meaning("Set the Bass wiper to 10%"), Ok(goal("Set the Bass slider to 10%").unwrap()));
}

proptest! {
    // A long sentence that fits no pattern is tried in every language and strictness, which is slow without optimisation.
    #![proptest_config(crate::testing::seeded(500))]

    #[test]
    fn no_sentence_causes_a_panic(sentence in damaged(&[
        r#"1. Open Settings > Phone, type "Blue car" into the Name field and press the volume up key 3 times"#,
        "Scroll down to System, wait 2 seconds, then set HVAC to 22,5°C and verify display",
        r#"Tap Auto below Fan speed twice; drag 'A' to „B“. Set speed to 50 km/h"#,
        r#"The screen shows "12 km" in red right of "Range" and "B" is not shown for 5 seconds"#,
        "The ABS lamp turns amber within 500 ms of the signal",
        "The left indicator blinks green at 1.5 Hz",
        "Signal Media_Volume is 40",
        "In the Driver group, drag the second slider to about 70% and tick Eco",
        "Den Wert der Drehzahl um zwei erhöhen, dann ist das dritte Kästchen nicht angehakt",
    ])) {
        let sentence = String::from_utf8_lossy(&sentence);
        let _ = (goal(&sentence), expectation(&sentence));
    }
}

proptest! {
    #![proptest_config(crate::testing::seeded(2000))]

    /// Whatever the word order, a sentence that is understood has not lost a negation or a colour.
    #[test]
    fn no_word_that_matters_is_dropped(words in prop::collection::vec(prop::sample::select(vec![
        "the screen", "shows", "is", "shown", "not", "red", "\"A\"", "\"B\"", "and", "in", "on", "ABS lamp", "22°C",
        "below", ",", "open", "tap", "then", "verify", "set", "HVAC", "to", "within 1 s", "é", "\"",
    ]), 1..7)) {
        let sentence = words.join(" ");
        let _ = goal(&sentence);
        if let (Ok(meaning), false) = (expectation(&sentence), words.contains(&"\"")) {
            for word in ["not", "red", "\"A\"", "\"B\"", "22°C", "below"].iter().filter(|word| words.contains(word)) {
                // What is not set is off.
                prop_assert!(meaning.replace(" °", "°").replace("is off", "is not on").contains(word), "{sentence} => {meaning}");
            }
        }
    }
}

#[test]
fn a_button_named_like_an_adverb_is_not_the_thing_before_it() {
    for name in ["Back", "Next"] {
        let meant = expectation(&format!("The Media page is open. {name} greyed out")).unwrap();
        assert!(meant.ends_with(&format!(r#"the control "{name}" is disabled"#)), "{meant}");
    }
}

#[test]
fn a_possessive_is_no_verb() {
    let meant = expectation("The passenger's + and - buttons are greyed out").unwrap();
    assert_eq!((meant.matches("passenger").count(), meant.matches("is disabled").count()), (2, 2), "{meant}");
}

#[test]
fn the_side_of_a_slider_is_not_its_value() {
    let cases = [
        ("The slider has moved to the right", "the slider is gone up, measured from the left"),
        ("The Bass slider should be at the top", r#"the slider "Bass" is 100 ± 2 %, measured from the bottom"#),
        ("The Bass slider is at the maximum", r#"the slider "Bass" is 100 ± 2 %"#),
    ];
    assert_meanings(&cases, expectation);
}

#[test]
fn a_place_that_is_said_is_checked() {
    for (sentence, place) in [
        ("The speedometer shows 40, with km/h underneath", r#""40" above the control "km/h""#),
        ("The speedometer shows 40 above km/h", r#""40" above the control "km/h""#),
        (r#"Eco is selected under the heading "Modes""#, r#"inside the group "Modes""#),
    ] {
        let meant = expectation(sentence).unwrap();
        assert!(meant.contains(place), "{meant}");
    }
}

#[test]
fn a_later_clause_is_about_what_an_earlier_one_named() {
    for (sentence, end) in [
        (
            "Copies is 5, which is below the maximum value",
            r#"the value of "Copies" is lower than the value of "maximum""#,
        ),
        (r#""Fuel level low" is shown. The fuel message is gone"#, r#""Fuel level low" is not shown"#),
    ] {
        let meant = expectation(sentence).unwrap();
        assert!(meant.contains(end), "{meant}");
    }
}

#[test]
fn an_empty_list_must_say_so() {
    assert_meanings(&[("The table has no rows", "the note that the list is empty is shown")], expectation);
}
