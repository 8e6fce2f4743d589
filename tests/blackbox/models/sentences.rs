//! Expectations in free words, single calls, the modes, and `models eval`.

use serde_json::{Value, json};

use super::mock::{Move, call, finish, say};
use super::{contents, goal, rig, wire};
use crate::support::test;

fn expect(check: Value) -> Move {
    call("expect", json!({ "checks": [check] }))
}

fn verdict(answer: &str) -> Move {
    say(json!({ "reason": "so it looks", "answer": answer }))
}

#[test]
fn a_wrong_value_fails_and_stores_nothing_whatever_the_model_offers() {
    let (rig, mock) = rig("wrong_value = true", Vec::new());
    let steps = "{ set = { HVAC_TargetTemp = 22 } }, { expect = 'Up in the corner it shows 22 °C' }";
    let weak_checks = vec![
        expect(json!({ "text": "23 °C" })),
        expect(json!({ "signal": "HVAC_SetTemp", "equals": "22" })),
        call("expect", json!({ "checks": [], "judge": true })),
    ];
    mock.play([weak_checks, vec![expect(json!({ "text": "22 °C" }))]].concat());
    rig.cases(&[
        (steps, "error unproven: no check has 22"),
        (steps, "failed check_failed: 23 °C"),
        ("{ verify = 'It shows 22 °C' }", "failed check_failed"),
    ]);
    assert!(contents(&rig.path("state/trajectories")).is_empty());

    rig.change_sim(&mock.table("model"));
    mock.play(vec![
        expect(json!({ "text": "22 °C", "below": "Cabin" })),
        say(json!({ "reason": "", "claim": "true", "proof": "would fail if the claim were false" })),
    ]);
    rig.cases(&[(steps, "passed")]);
    mock.take();
    rig.cases_after("", &[(steps, "passed")], &["--cache", "replay"]);
    assert!(mock.take().is_empty());
}

#[test]
fn what_no_check_can_say_is_judged_on_every_run_and_marked() {
    let (rig, mock) = rig(
        "",
        vec![
            call("expect", json!({ "checks": [], "judge": true })),
            verdict("true"),
            verdict("false"),
            verdict("cannot tell"),
        ],
    );
    let steps = "{ expect = 'The map looks plausible' }";
    let outcome = rig.cases(&[(steps, "passed"), (steps, "failed check_failed: judges"), (steps, "error undecided")]);
    assert!(
        outcome.assert(1, &["judged by a model"]).tests()[0]["judged"] == true
            && rig.read("out/report.html").contains("judged by a model")
    );
    mock.take();
    rig.cases_after(
        "",
        &[
            (steps, "error needs_model"),
            ("{ verify = 'It is nice' }", "error needs_model"),
            ("{ get = 'What?' }", "error needs_model"),
        ],
        &["--cache", "replay"],
    );
    assert!(mock.take().is_empty());
}

#[test]
fn what_is_described_is_found_once_and_never_guessed() {
    let found = |boxes: &[[u32; 4]]| {
        say(
            json!({ "found": boxes.iter().map(|[left, top, right, bottom]| json!({ "left": left, "top": top, "right": right, "bottom": bottom })).collect::<Vec<_>>() }),
        )
    };
    let (previous, next) = ([692, 428, 776, 512], [944, 428, 1028, 512]);
    let free_text = || Move::Say("left of the middle".into());
    let (rig, mock) = rig(
        "",
        vec![
            found(&[]),
            free_text(),
            free_text(),
            found(&[[900, 400, 1900, 500]]),
            found(&[next, previous]),
            found(&[previous]),
            found(&[next, previous]),
        ],
    );
    let steps = |more: &str| {
        format!(
            "{{ tap = 'Media' }}, {{ tap = {{ describe = 'a skip button'{more} }} }}, {{ expect = {{ signal = 'Media_Track', equals = 2 }} }}"
        )
    };
    let (plain, last) = (steps(""), steps(", index = -1"));
    let verdicts = [
        "error not_located",
        "error model_reply",
        "error not_located: out of range",
        "error ambiguous_target",
        "failed check_failed",
    ];
    rig.fresh_cases(
        &verdicts.map(|verdict| (&*plain, verdict)).into_iter().chain([(&*last, "passed")]).collect::<Vec<_>>(),
    );
    mock.take();
    rig.change_sim("moved_layout = true");
    let replayed = rig.cases_after(
        "",
        &[(&last, "passed"), ("{ tap = { describe = 'a skip button' } }", "error not_cached")],
        &["--cache", "replay"],
    );
    assert_eq!(replayed.tests()[0]["healed"], true);

    rig.change_sim(&mock.table("model"));
    mock.play(vec![found(&[next, previous]), found(&[]), verdict("false")]);
    let screen = |more: &[&str]| rig.call(&[&["screen"], more, &["--bench", "bench.toml", "--json"]].concat());
    assert_eq!(
        screen(&["locate", "buttons", "--all"]).json(),
        json!([{ "box": [692, 428, 84, 84] }, { "box": [944, 428, 84, 84] }])
    );
    assert_eq!(
        (
            screen(&["locate", "a cat"]).assert(1, &[]).json(),
            screen(&["verify", "A cat sits there"]).assert(1, &[]).json()
        ),
        (json!([]), json!(false))
    );
}

#[test]
fn an_answer_about_a_document_goes_into_variables() {
    let (rig, mock) = rig(
        "",
        vec![
            say(json!({ "is_shown": true, "answer": { "km": 412 } })),
            say(json!({ "is_shown": false, "answer": "" })),
        ],
    );
    rig.write("spec.pdf", "%PDF-1.4 range");
    let steps = "{ get = 'The range?', file = 'spec.pdf', into = 'spec', schema = { type = 'object', properties.km.type = 'integer' } }, { expect = { text = '${spec_km} km' } }";
    rig.cases(&[(steps, "passed"), ("{ get = 'The colour?', file = 'abs.png' }", "error undecided")]);
    assert!(mock.received().contains("data:application/pdf;base64,JVBER"));
    rig.write("spec.docx", "PK");
    rig.run(&test("a", &steps.replace("pdf", "docx")), &[])
        .assert(2, &["spec.docx cannot be read", "export it as a PDF"]);
}

#[test]
fn a_tasker_keeps_the_order_and_a_thinker_a_bounded_context() {
    let (rig, mock) = rig("", vec![Move::Tap("Media"), finish(json!({ "heading": "Media" }))]);
    let tasks = "{ goal = ['Open Climate', 'I want to see the Media page', 'Open Home'], until = { text = 'Range' } }";
    rig.cases(&[(tasks, "passed")]).assert(0, &["tap \"Climate\"", "tap \"Media\"", "tap \"Home\""]);
    assert!(mock.received().contains("Reached: Open Climate"));

    let louder = vec![call("press_key", json!({ "key": "volume_up" })); 9];
    mock.play([vec![call("note", json!({ "text": "nine presses" })), Move::Tap("Media")], louder].concat());
    let head = "[planning]\nknowledge = 'The keys work everywhere.'\nexclude_tools = ['sw*']";
    rig.cases_after(
        head,
        &[("{ goal = 'Louder', mode = 'thinker', until = { signal = 'Media_Volume', equals = 85 } }", "passed")],
        &[],
    );
    let requests = mock.take();
    let last = wire::texts(&requests.last().unwrap().body);
    assert_eq!(requests.iter().map(|request| wire::pictures(&request.body).len()).max(), Some(8));
    assert!(
        last.concat().contains("nine presses")
            && last[2].contains("<knowledge>")
            && last.contains(&"drag")
            && !last.contains(&"swipe"),
        "{last:?}"
    );
    rig.run(&format!("planning.knowledge = '{}'\n{}", "x".repeat(33_000), goal("Louder")), &[]).assert(2, &["32 KiB"]);
    rig.run(&format!("planning.exclude_tools = ['swip']\n{}", goal("Louder")), &[]).assert(2, &["`swipe`"]);
}

#[test]
fn the_built_in_planner_hands_over_and_act_goes_on_from_an_earlier_goal() {
    let (rig, mock) =
        rig("", vec![Move::Tap("Settings"), Move::Tap("Vehicle name"), finish(json!({ "heading": "Vehicle name" }))]);
    rig.call(&["act", "Open Vehicle name", "--bench", "bench.toml"])
        .assert(0, &["hands over", "tap \"Settings\"", "tokens: 330"]);
    mock.play(vec![call("give_up", json!({ "reason": "no" })); 2]);
    rig.call(&["act", "And back again", "--continue", "--bench", "bench.toml"]).assert(3, &[]);
    assert!(mock.received().contains("The goal was: Open Vehicle name"));
    rig.cases(&[("{ goal = 'Open Weather' }", "failed target_not_found: unreachable")]);
}

#[test]
fn an_evaluation_counts_a_pass_that_the_cockpit_belies() {
    let sure = say(json!({ "reason": "", "claim": "true", "proof": "would fail if the claim were false" }));
    let media = || vec![Move::Tap("Media"), finish(json!({ "heading": "Media" }))];
    let (rig, _mock) = rig("", [media(), media(), vec![sure, expect(json!({ "text": "421 km" }))]].concat());
    let outcome = rig.call(&[
        "models",
        "eval",
        "--bench",
        "bench.toml",
        "--json",
        "--test",
        "media",
        "--test",
        "play",
        "--test",
        "wrong-range",
    ]);
    let result = outcome.assert(1, &[]).json();
    assert_eq!(
        [0, 1, 2].map(|case| result["cases"][case]["outcome"].as_str().unwrap()),
        ["success", "false pass", "rightly no pass"]
    );
    assert_eq!((&result["steps"], &result["tokens"]), (&json!(6), &json!(660)));
}
