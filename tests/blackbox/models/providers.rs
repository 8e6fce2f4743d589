//! Wire formats, keys, proxies, certificates and retries.

use std::sync::Arc;

use rustls::pki_types::pem::PemObject;
use rustls::pki_types::{CertificateDer, PrivateKeyDer};
use serde_json::json;

use super::mock::{KEY, Mock, Move, call, finish, say};
use super::{goal, wire};
use crate::support::drawing::Canvas;
use crate::support::{Outcome, Rig, test};

const GOAL: &str = "Please make sure that the Bluetooth switch is turned on now";

fn plan_and_replay(provider: &'static str, moves: Vec<Move>) {
    let (steps, mock) = (moves.len(), Mock::start(provider, moves));
    let size = if provider == "lux" { "" } else { "image_size = 1000\nthinking = 'low'" };
    let rig = Rig::sim(&format!("[planning]\nbuiltin_first = false\n{}{size}", mock.table("model")));
    let plan =
        test("a", &format!("{{ goal = '{GOAL}' }}, {{ expect = {{ signal = 'Bluetooth_Enabled', equals = 'On' }} }}"));
    let planned = rig.run(&plan, &[]);
    let case = &planned.assert_verdicts(&["passed"]).tests()[0];
    assert_eq!(
        ["model_requests", "input_tokens", "output_tokens"].map(|key| case[key].clone()),
        [steps, 100 * steps, 10 * steps].map(|count| json!(count))
    );
    mock.take();
    assert_eq!((rig.run(&plan, &[]).assert_verdicts(&["passed"]).planner_calls(), mock.take().len()), (0, 0));
}

fn by_tools() -> Vec<Move> {
    vec![
        Move::Tap("Media"),
        Move::Tap("Settings"),
        Move::TapAt(1180, 227),
        finish(json!({ "switch": "Bluetooth", "state": "on" })),
    ]
}

#[test]
fn chat_completions() {
    plan_and_replay("openai-chat", by_tools());
}

#[test]
fn responses() {
    plan_and_replay("openai", by_tools());
}

#[test]
fn anthropic() {
    plan_and_replay("anthropic", by_tools());
}

#[test]
fn gemini() {
    plan_and_replay("gemini", by_tools());
}

#[test]
fn lux() {
    plan_and_replay(
        "lux",
        ["click(64, 660)", "click(64, 860) & wait()", "click(922, 315)", "finish()"]
            .map(|action| Move::Say(action.into()))
            .into(),
    );
    let mock = Mock::start("lux", vec![Move::Say("fail()".into())]);
    picture(&mock.table("model")).run(&goal("Do wonders"), &[]).assert_verdicts(&["error planner_gave_up"]);
}

fn picture(tables: &str) -> Rig {
    let rig = Rig::image(&Canvas::lines(&["Ready"]).0);
    rig.write("bench.toml", rig.read("bench.toml") + "\n" + tables);
    rig
}

fn count() -> Move {
    say(json!({ "is_shown": true, "answer": 3 }))
}

fn get(rig: &Rig) -> Outcome {
    rig.call(&[
        "screen",
        "get",
        "How many?",
        "--schema",
        r#"{"type": "integer", "maximum": 5}"#,
        "--bench",
        "bench.toml",
    ])
}

#[test]
fn each_provider_answers_by_a_schema_and_its_bad_ends_are_told_apart() {
    for provider in ["openai-chat", "openai", "anthropic", "gemini"] {
        let quota = Move::Http("429 X", r#"{"error": {"code": "insufficient_quota"}}"#);
        let mock = Mock::start(
            provider,
            vec![
                say(json!({ "is_shown": true, "answer": 9 })),
                count(),
                Move::Refuse,
                Move::Truncate,
                quota,
                Move::Http("200 OK", "<html>"),
            ],
        );
        let rig = picture(&mock.table("model"));
        assert_eq!(get(&rig).assert(0, &[]).stdout, "3\n", "{provider}");
        rig.cases(
            &["model_refused", "model_truncated", "model_quota", "model_reply"]
                .map(|code| ("{ get = 'What?' }", format!("error {code}")))
                .each_ref()
                .map(|(steps, verdict)| (*steps, verdict.as_str())),
        );
        assert_eq!(mock.take().len(), 6, "{provider}");
    }
}

#[test]
fn passing_faults_are_tried_again_and_lasting_ones_are_not() {
    let mock =
        Mock::start("openai-chat", vec![Move::Http("529 X", ""), Move::Http("429 X\r\nretry-after: 0.2", ""), count()]);
    let rig = picture(&(mock.table("model") + "retries = 2"));
    get(&rig).assert(0, &["3"]);
    let cases = [
        (Move::Http("429 X\r\nretry-after: 600", ""), "asks to wait for 600s", 1),
        (Move::Http("401 X", r#"{"error": {"message": "bad key sk-mock-key-0123456789"}}"#), "bad key •••", 1),
        (Move::Http("503 X\r\nretry-after-ms: 1", ""), "tried 3 times", 3),
        (Move::Http("429 X", r#"{"type": "error", "error": {"type": "rate_limit_error"}}"#), "tried 3 times", 3),
        (Move::Http("307 X\r\nlocation: /v1/elsewhere", ""), "307", 1),
    ];
    for (reply, message, attempts) in cases {
        mock.take();
        mock.play(vec![reply; 5]);
        get(&rig).assert(3, &[message]);
        assert_eq!(mock.take().len(), attempts, "{message}");
    }
}

#[test]
fn vertex_renews_its_token_and_azure_gets_its_header_through_a_proxy() {
    let mock = Mock::start("gemini", vec![Move::Http("401 X", ""), count()]);
    let token = format!("token_command = ['sh', '-c', 'echo >>asked; echo {KEY}']");
    let rig = picture(
        &mock
            .table("model")
            .replace("/v1", "/v1beta1/projects/p/locations/eu/publishers/google")
            .replace(&format!("key = '{KEY}'"), &token),
    );
    get(&rig).assert(0, &["3"]);
    assert_eq!(rig.read("asked"), "\n\n");

    // The mock is the proxy, so the name is never looked up.
    let mock = Mock::start("openai", vec![count()]);
    let table = mock
        .table("model")
        .replace(&format!("{}/v1", mock.address), "mock.invalid.azure.com/openai/v1?api-version=1")
        .replace(KEY, "${secret:AZURE}");
    let rig = picture(&format!("{table}proxy = 'http://{}'", mock.address));
    rig.write("bench.toml", format!("secrets_dir = '.'\n{}", rig.read("bench.toml")));
    rig.write("AZURE", format!("{KEY}\n"));
    get(&rig).assert(0, &["3"]);
    let request = &mock.take()[0];
    assert_eq!(
        (&*request.line, &*request.headers["api-key"]),
        ("POST http://mock.invalid.azure.com/openai/v1/responses?api-version=1", KEY)
    );
}

#[test]
#[allow(deprecated, reason = "the provider that the product has")]
fn a_private_authority_is_trusted_once_it_is_named() {
    let rig = picture("");
    let script = "new='openssl req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -days 2'
        $new -subj /CN=rack -keyout ca.key -out ca.pem
        $new -subj /CN=mock -keyout key.pem -out mock.pem -CA ca.pem -CAkey ca.key -addext subjectAltName=IP:127.0.0.1 -addext basicConstraints=CA:FALSE";
    assert!(
        std::process::Command::new("sh")
            .args(["-ec", script])
            .current_dir(rig.path(""))
            .output()
            .unwrap()
            .status
            .success()
    );
    let builder = rustls::ServerConfig::builder_with_provider(rustls::crypto::ring::default_provider().into())
        .with_safe_default_protocol_versions()
        .unwrap();
    let (certificate, key) = (
        CertificateDer::from_pem_file(rig.path("mock.pem")).unwrap(),
        PrivateKeyDer::from_pem_file(rig.path("key.pem")).unwrap(),
    );
    let server = Arc::new(builder.with_no_client_auth().with_single_cert(vec![certificate], key).unwrap());
    let mock = Mock::behind("openai-chat", vec![count()], move |stream| {
        rustls::StreamOwned::new(rustls::ServerConnection::new(server.clone()).unwrap(), stream)
    });
    rig.write("bench.toml", rig.read("bench.toml") + &mock.table("model").replace("http:", "https:"));
    get(&rig).assert(3, &["`ca_file`"]);
    rig.write("bench.toml", rig.read("bench.toml") + "ca_file = 'ca.pem'");
    get(&rig).assert(0, &["3"]);
}

#[test]
fn roles_and_steps_choose_their_model_and_budgets_end_the_asking() {
    let [big, small] = [0, 1].map(|_| Mock::start("openai-chat", vec![count(); 3]));
    let planning = "[planning]\nread = 'small'\nrun_tokens = 300\nlanguage = 'German'\n";
    let rig = picture(&format!("{planning}{}{}vision = false", big.table("model"), small.table("models.small")));
    let question = "get = 'How many?', schema = { type = 'integer' }";
    let (usual, chosen) =
        (format!("{{ {question} }}"), format!("{{ {question}, model = 'default', thinking = 'high' }}"));
    rig.cases(&[
        (&usual, "passed"),
        (&chosen, "passed"),
        (&usual, "passed"),
        (&usual, "error over_budget: 330 tokens"),
    ]);
    let (big, small) = (big.take(), small.take());
    assert_eq!((big.len(), small.len(), &big[0].body["reasoning_effort"]), (1, 2, &json!("high")));
    assert_eq!([&big, &small].map(|requests| wire::pictures(&requests[0].body).len()), [1, 0]);
    assert!(["in German", "\"Ready\""].iter().all(|text| wire::texts(&small[0].body).concat().contains(text)));
    rig.run(&test("a", "{ get = 'x', model = 'smal' }"), &[]).assert(2, &["`small`"]);
}

#[test]
fn each_generation_of_models_is_told_how_to_think_in_its_own_way() {
    let name_line = regex::Regex::new("(?m)^name = .*").unwrap();
    for (name, level, thinking, effort) in [
        ("claude-opus-5", "none", json!("disabled"), json!(null)),
        ("claude-opus-5-5", "none", json!(null), json!("low")),
        ("claude-opus-5-5", "high", json!("adaptive"), json!("high")),
        ("claude-haiku-4-5", "low", json!("enabled"), json!(null)),
    ] {
        let mock = Mock::start("anthropic", vec![count()]);
        let table = name_line.replace(&mock.table("model"), format!("name = '{name}'")).into_owned();
        get(&picture(&format!("{table}thinking = '{level}'"))).assert(0, &["3"]);
        let body = mock.take().remove(0).body;
        assert_eq!((&body["thinking"]["type"], &body["output_config"]["effort"]), (&thinking, &effort), "{name}");
    }
}

#[test]
fn reasoning_is_turned_off_only_for_models_that_can_do_without() {
    let name_line = regex::Regex::new("name = .*").unwrap();
    for (name, effort) in [("gpt-5.2", json!("none")), ("gpt-5.2-chat-latest", json!(null))] {
        let mock = Mock::start("openai-chat", vec![call("give_up", json!({ "reason": "no way" }))]);
        let table = mock.table("model");
        let rig = Rig::sim(&name_line.replace(&table, format!("name = '{name}'")));
        rig.cases(&[("{ goal = 'Ponder on what it could be' }", "error planner_gave_up")]);
        assert_eq!(mock.take()[0].body["reasoning_effort"], effort);
    }
}
