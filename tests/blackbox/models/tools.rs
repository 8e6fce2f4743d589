//! Custom tools, files, and asking a person.

use std::io::Write;
use std::net::TcpListener;
use std::process::Stdio;

use serde_json::json;

use super::mock::{Mock, Move, call, read_request, respond};
use super::rig;
use crate::support::drawing::Canvas;
use crate::support::{BINARY, Process, Rig, project, test, wait_for, weights};

fn picture(tables: &str) -> Rig {
    let rig = Rig::image(&Canvas::lines(&["Ready", "68"]).0);
    rig.write("bench.toml", rig.read("bench.toml") + "\n" + tables);
    rig
}

#[test]
fn arguments_stay_values_in_a_command_and_in_a_request() {
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    let rig = picture(&format!(
        r#"[tools.say]
           description = 'Says'
           command = ['printf', '%.${{n}}s', '${{what}}']
           parameters = {{ what = 'string', n = {{ type = 'integer', maximum = 99, default = 5 }} }}
           [tools.canoe]
           description = 'Sets a variable'
           url = 'http://{}/set/${{name}}'
           body = '{{"name": "${{name}}", "value": ${{value}}}}'
           parameters = {{ name = 'string', value = 'number' }}"#,
        listener.local_addr().unwrap()
    ));
    let server = std::thread::spawn(move || {
        ["200 OK", "500 Oops"].map(|status| {
            let mut client = listener.accept().unwrap().0;
            read_request(&mut client).inspect(|_| respond(&mut client, status, "Ready")).unwrap()
        })
    });
    let shown = "into = 'x' }, { expect = { text = '${x}' } }";
    rig.cases(&[
        (&format!("{{ tool = 'say', with.what = 'Ready; touch $(pwd)/gotcha', {shown}"), "passed"),
        ("{ tool = 'say', with.what = '--help' }", "error tool_failed: an option"),
        (&format!(r#"{{ tool = 'canoe', with = {{ name = 'a"/b?c', value = '1.5' }}, {shown}"#), "passed"),
        ("{ tool = 'canoe', with = { name = 'a', value = 1 } }", "error tool_failed: 500"),
    ]);
    let [request, _] = server.join().unwrap();
    assert_eq!((&*request.line, request.body), ("POST /set/a%22%2Fb%3Fc", json!({ "name": "a\"/b?c", "value": 1.5 })));
    assert!(!rig.path("gotcha").exists());
    rig.run(&test("a", "{ tool = 'say', with = { what = 'x', n = 100 } }, { tool = 'sai' }"), &[])
        .assert(2, &["99", "`say`"]);
}

#[test]
fn a_models_tool_calls_replay_and_its_mistakes_come_back_to_it() {
    let tables = "[planning]\nfolder = 'granted'\n[tools.log]\ndescription = 'Logs'\ncommand = ['sh', '-c', 'echo $0 >>log; [ $0 != 0 ]', '${n}']\nparameters.n = 'integer'";
    let path = |tool: &'static str, path: &str| call(tool, json!({ "path": path }));
    let moves = vec![
        call("log", json!({ "n": 0 })),
        call("log", json!({ "n": 7 })),
        path("read_file", "../bench.toml"),
        path("read_file", "out/bench.toml"),
        call("write_file", json!({ "path": "a/b.txt", "text": "kept" })),
        path("list_files", "a"),
        path("load_image", "lamp.png"),
        call("search_signals", json!({ "words": "cabin temperature" })),
        call("read_signal", json!({ "name": "Media_Volume" })),
        call("send_console", json!({ "line": "version" })),
        call("read_console", json!({})),
        call("wait_until", json!({ "check": { "text": "Range" } })),
        Move::Tap("Media"),
    ];
    let (rig, mock) = rig(tables, moves);
    let wide: String = (0..375)
        .map(|id| {
            format!("\nBO_ {} M{id}: 8 Cockpit\n", 1000 + id)
                + &(0..8)
                    .map(|bit| format!(" SG_ Cabin_{id}_{bit} : {bit}|1@1+ (1,0) [0|1] \"\" Vehicle\n"))
                    .collect::<String>()
        })
        .collect();
    rig.write("cockpit.dbc", rig.read("cockpit.dbc").replace("\nBA_DEF_ BO_", &format!("{wide}\nBA_DEF_ BO_")));
    rig.write("granted/lamp.png", std::fs::read(rig.path("abs.png")).unwrap());
    std::os::unix::fs::symlink("..", rig.path("granted/out")).unwrap();
    let plan = test("a", "{ goal = 'Try all in the cabin, and the console too', until = { text = 'Paused' } }");
    rig.run(&plan, &[]).assert_verdicts(&["passed"]);
    let received = super::wire::texts(&mock.take().last().unwrap().body).join("\n");
    for told in [
        "Error: the tool `log` failed",
        "inside the granted folder",
        "\nb.txt",
        "HVAC_SetTemp (16 to 30 °C)",
        "\n40\n",
        "4.2.1",
    ] {
        assert!(received.contains(told), "{told} is not in {received}");
    }
    assert!(!received.contains("[display]") && received.matches("Cabin_").count() < 40);
    rig.run(&plan, &["--cache", "replay"]).assert_verdicts(&["passed"]);
    assert_eq!((rig.read("log"), rig.read("granted/a/b.txt")), ("0\n7\n7\n".into(), "kept".into()));
}

#[test]
fn the_tools_of_mcp_servers_serve_plans_and_models() {
    let (script, path) = (project("tests/blackbox/models/mcp_server.py"), weights().with_file_name("python-tools"));
    let port = TcpListener::bind("127.0.0.1:0").unwrap().local_addr().unwrap().port();
    let _remote = Process::start(
        std::process::Command::new("python3").arg(&script).arg(port.to_string()).env("PYTHONPATH", &path),
    );
    let mock =
        Mock::start("openai-chat", vec![call("lab_add", json!({ "a": 1000, "b": 234 })), call("far_add", json!({}))]);
    let rig = picture(&format!(
        "tools.lab.mcp = ['env', 'PYTHONPATH={}', 'python3', '{}']\ntools.far.mcp = 'http://127.0.0.1:{port}/mcp'\n{}",
        path.display(),
        script.display(),
        mock.table("model")
    ));
    wait_for("the MCP server", || std::net::TcpStream::connect(("127.0.0.1", port)).ok());
    let sum = |server: &str| {
        format!(
            "{{ tool = '{server}_add', with = {{ a = 60, b = 8 }}, into = 'x' }}, {{ expect = {{ text = '${{x}}' }} }}"
        )
    };
    rig.cases(&[
        (&sum("lab"), "passed"),
        (&sum("far"), "passed"),
        ("{ tool = 'lab_ad' }", "error tool_failed: `add`"),
        ("{ tool = 'lab_add', with = { a = -1, b = 0 } }", "error tool_failed"),
        ("{ goal = 'Add up', exclude_tools = ['far'] }", "error refused: far_add"),
    ]);
    assert!(mock.received().contains("1234"));
}

#[test]
fn a_rust_program_adds_a_tool() {
    let (rig, example) = (picture(""), std::path::Path::new(BINARY).with_file_name("examples/custom_tool"));
    let usual = rig.run_command(
        &test("a", "{ tool = 'fahrenheit', with.celsius = 20, into = 'f' }, { expect = { text = '${f}' } }"),
        &[],
    );
    let mut own = std::process::Command::new(example);
    rig.outcome(
        own.args(usual.get_args()).current_dir(rig.path("")).env("BENCHPILOT_MODELS", weights()).output().unwrap(),
    )
    .assert_verdicts(&["passed"]);
}

#[test]
fn a_person_answers_on_the_terminal_or_through_the_service_or_not_in_time() {
    let rig = picture("planning.ask_timeout = '3s'");
    let steps = "{ tool = 'ask', with.question = 'What does it say?', into = 'x' }, { expect = { text = '${x}' } }";
    let mut run = rig
        .run_command(&(test("a", steps) + &test("b", steps)), &[])
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .stderr(Stdio::piped())
        .spawn()
        .unwrap();
    let mut keyboard = run.stdin.take().unwrap();
    keyboard.write_all(b"Ready\n").unwrap();
    rig.outcome(run.wait_with_output().unwrap())
        .assert_verdicts(&["passed", "error tool_failed: nobody answered"])
        .assert(3, &["What does it say?"]);
    rig.cases(&[(steps, "error tool_failed: nobody is there")]);

    rig.write("bench.toml", rig.read("bench.toml").replace("'3s'", "'5m'"));
    rig.add_service("");
    let served = rig.serve();
    let id = served.create("/api/runs", r#"{"plans": ["plan.toml"]}"#);
    served.await_status("\"text\":\"What does it say?");
    let question = served.json("GET /api/status", "")["question"]["id"].as_u64().unwrap();
    served.refuses(&format!("POST /api/questions/{}", question ^ 1), r#"{"answer": "No"}"#, 404, "no longer");
    served.json(&format!("POST /api/questions/{question}"), r#"{"answer": "Ready"}"#);
    assert_eq!(served.follow(&id)["verdict"], "passed");
}
