//! A model as the last way to heal a route, and pop-ups that it meets.

use serde_json::json;

use super::mock::{Move, call, finish};
use super::rig;

const REPLAY: &[&str] = &["--cache", "replay"];

#[test]
fn a_model_finds_a_renamed_button_but_cannot_change_the_check_or_use_the_bus() {
    let (rig, mock) = rig("", Vec::new());
    let change = |sim: &str| rig.change_sim(&format!("{sim}\n[timing]\ntimeout = '1s'\n{}", mock.table("model")));
    let goal = "{ goal = 'Tap Climate, then tap Cooling', until = { signal = 'HVAC_AC', equals = 'On' } }";
    rig.cases(&[(goal, "passed")]);
    let done = finish(json!({ "text": "Chill" }));

    change("dead_button = 'Climate'");
    rig.cases(&[(goal, "failed route_broken: had no effect")]);
    change("misprint.Cooling = 'Chill'");
    rig.cases_after("", &[(goal, "failed route_broken")], REPLAY);
    assert!(mock.take().is_empty());
    mock.play(vec![call("set_signal", json!({ "name": "HighBeam", "value": "On" }))]);
    rig.cases(&[(goal, "error refused")]);
    mock.play(vec![Move::Tap("Auto"), done.clone()]);
    rig.cases(&[(goal, "failed check_failed")]);

    mock.play(vec![Move::Tap("Chill"), done]);
    assert_eq!(rig.cases(&[(goal, "passed")]).tests()[0]["healed"], true);
    // The part before the repair is still there, or this would not get to the page.
    assert_eq!(rig.cases_after("", &[(goal, "passed")], REPLAY).tests()[0]["healed"], false);
}

#[test]
fn a_pop_up_met_while_recording_is_optional() {
    let moves = vec![
        call("dismiss_popup", json!({ "x": 640, "y": 442 })),
        Move::Tap("Media"),
        finish(json!({ "text": "Volume" })),
    ];
    let (rig, mock) = rig("popup = '0s'", moves);
    let goal = [("{ goal = 'Get me to the music', until = { text = 'Volume' } }", "passed")];
    rig.cases(&goal);
    rig.cases_after("", &goal, REPLAY);
    rig.change_sim(&mock.table("model"));
    rig.cases_after("", &goal, &["--cache", "replay", "--strict"]);
}
