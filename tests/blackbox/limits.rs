//! Inputs beyond the stated limits, each under a cap on memory.

use std::io::{Read, Write};
use std::net::TcpListener;
use std::os::unix::net::UnixStream;

use rustix::process::{Pid, Resource, Rlimit, prlimit};

use crate::support::{BINARY, Outcome, Rig, test, weights};

const MAX_MEMORY_BYTES: u64 = 512 << 20;

fn capped(rig: &Rig, arguments: &[&str]) -> Outcome {
    let mut command = std::process::Command::new("prlimit");
    command.arg(format!("--data={MAX_MEMORY_BYTES}")).arg(BINARY).args(arguments).current_dir(rig.path(""));
    rig.outcome(command.env("BENCHPILOT_MODELS", weights()).output().unwrap())
}

#[test]
fn endless_files_are_refused() {
    let rig = Rig::sim("");
    rig.write("plan.toml", test("a", "{ replay = 'endless.log' }"));
    for extension in ["toml", "csv", "xlsx", "dbc", "arxml", "png", "log"] {
        std::os::unix::fs::symlink("/dev/zero", rig.path(&format!("endless.{extension}"))).unwrap();
    }
    for (command, limit) in [
        ("check endless.toml", 16),
        ("check endless.csv", 16),
        ("check endless.xlsx", 16),
        ("check plan.toml --bench endless.toml", 1),
        ("check plan.toml --bench bench.toml", 128),
        ("can list --dbc endless.dbc", 32),
        ("can list --arxml endless.arxml", 1),
        ("can decode endless.log --dbc cockpit.dbc", 1),
        ("screen text --image endless.png", 64),
    ] {
        capped(&rig, &command.split(' ').collect::<Vec<_>>()).assert(2, &[&format!("limit of {limit} MiB")]);
    }
    image::GrayImage::new(9000, 9000).save(rig.path("vast.png")).unwrap();
    capped(&rig, &["screen", "text", "--image", "vast.png"]).assert(2, &["8192 pixels a side"]);
    image::GrayImage::new(8000, 8000).save(rig.path("vast.png")).unwrap();
    rig.write("plan.toml", test("a", "{ expect = { image = 'vast.png' } }"));
    capped(&rig, &["check", "plan.toml"]).assert(2, &["limit of 3840x2160"]);
}

#[test]
fn small_plans_that_expand_without_end_are_refused() {
    let rig = Rig::new("");
    let levels = |count: usize, step: &dyn Fn(usize) -> String| {
        let sequences = (0..count).map(|level| {
            format!("sequences.s{level}.params = ['p']\nsequences.s{level}.steps = [{}]\n", step(level + 1))
        });
        let last = format!("sequences.s{count} = {{ params = ['p'], steps = [{{ tap = '${{p}}' }}] }}\n");
        sequences.collect::<String>() + &last + &test("a", "{ use = 's0', with = { p = 'word' } }")
    };
    let nested = |open: &str, inner: &str, close: &str, depth: usize| {
        format!("{}{inner}{}", open.repeat(depth), close.repeat(depth))
    };
    let rows = format!("params = [{}]\n", (0..2000).map(|row| format!("{{ n = {row} }},")).collect::<String>());
    let long_text = format!("params.p = '{}'\n", "x".repeat(15_000));
    for (plan, limit) in [
        (levels(12, &|next| format!("{{ use = 's{next}' }},").repeat(10)), "limit of 500000 steps"),
        (
            levels(12, &|next| format!("{{ use = 's{next}', with = {{ p = '{}' }} }}", "${p}".repeat(100))),
            "limit of 16 KiB",
        ),
        (levels(20, &|next| format!("{{ use = 's{next}' }}")), "limit of 16"),
        (test("a", &"{ tap = 'A' },".repeat(2000)) + &rows, "limit of 500000 steps"),
        (long_text.clone() + &test("a", &"{ tap = '${p}' },".repeat(200)) + &rows, "limit of 500000 steps"),
        (long_text.clone() + &test("a", &format!("{{ tap = '{}' }}", "${p}".repeat(100_000))), "limit of 16 KiB"),
        (long_text + &test(&"${p}".repeat(100_000), "{ tap = 'A' }"), "limit of 16 KiB"),
        (test("a", &nested("{ repeat = 1, steps = [", "{ tap = 'A' }", "] }", 20)), "limit of 16"),
        (test("a", &nested("{ tap = { text = 'A', near = ", "'B'", " } }", 10_000)), "plan.toml:3"),
        (test("a", "{ expect = { regex = '((a{999}){999}){999}' } }"), "limit"),
    ] {
        rig.write("plan.toml", &plan);
        capped(&rig, &["check", "plan.toml"]).assert(2, &[limit]);
    }
}

#[test]
fn an_endless_reply_and_an_endless_request_are_cut_off() {
    let model = TcpListener::bind("127.0.0.1:0").unwrap();
    let url = format!("http://{}/v1", model.local_addr().unwrap());
    let rig = Rig::sim(&format!("[model]\nprovider = 'openai-chat'\nname = 'mock'\nurl = '{url}'\nretries = 0\n"));
    std::thread::spawn(move || {
        for mut stream in model.incoming().flatten() {
            crate::models::mock::read_request(&mut stream);
            stream.write_all(b"HTTP/1.1 200 OK\r\n\r\n").unwrap();
            while stream.write_all(&[b' '; 65536]).is_ok() {}
        }
    });
    rig.write("plan.toml", test("a", "{ verify = 'The screen looks right' }"));
    capped(&rig, &["run", "plan.toml", "--bench", "bench.toml"]).assert(3, &["16 MiB"]);

    rig.add_service("");
    let served = rig.serve();
    prlimit(
        Some(Pid::from_child(&served.process.0)),
        Resource::Data,
        Rlimit { current: Some(MAX_MEMORY_BYTES), maximum: Some(MAX_MEMORY_BYTES) },
    )
    .unwrap();
    for route in ["/api/runs", "/api/sessions"] {
        let mut stream = UnixStream::connect(rig.path("state/api.sock")).unwrap();
        write!(stream, "POST {route} HTTP/1.1\r\nhost: localhost\r\ncontent-length: 99999999999\r\n\r\n").unwrap();
        while stream.write_all(&[b' '; 65536]).is_ok() {}
        let mut status = [0; 12];
        stream.read_exact(&mut status).unwrap();
        assert_eq!(&status, b"HTTP/1.1 413");
    }
    assert_eq!(served.json("GET /health", "")["status"], "ok");
}

#[test]
fn many_requirements_on_many_rows_are_refused() {
    let rig = Rig::new("");
    let rows: String = (0..20_000).map(|row| format!("{{ n = {row} }},")).collect();
    let more = format!("requirements = [{}]\nparams = [{rows}]\n", "'r',".repeat(4000));
    rig.write("plan.toml", test("a", "{ wait = '1s' }") + &more);
    capped(&rig, &["check", "plan.toml"]).assert(2, &["limit of 500000 steps"]);
}

#[test]
fn a_large_dbc_file_takes_less_than_fifteen_times_its_size() {
    let rig = Rig::new("");
    let message = |id: u32| {
        let signals =
            (0..8).map(|at| format!(" SG_ Signal_{id}_{at} : {}|8@1+ (1,0) [0|255] \"km/h\" Cluster\n", 8 * at));
        format!("BO_ {id} Message_{id}: 8 Body\n{}", signals.collect::<String>())
    };
    let text = (0..16_000).map(message).collect::<String>() + "VAL_ 7 Signal_7_0 0 \"Shut\" 1 \"Open\";\n";
    rig.write("large.dbc", &text);
    let mut command = std::process::Command::new("prlimit");
    command.arg(format!("--data={}", 15 * text.len())).arg(BINARY).current_dir(rig.path(""));
    rig.outcome(command.args(["can", "list", "Signal_7_0", "--dbc", "large.dbc"]).output().unwrap())
        .assert(0, &["Shut, Open"]);
}

#[test]
fn a_large_arxml_file_takes_less_than_three_times_its_size_and_a_small_one_cannot_expand_without_end() {
    let (rig, sample) = (Rig::new(""), crate::support::restbus::ARXML);
    let (head, rest) = sample.split_once("<AR-PACKAGE><SHORT-NAME>Frames").unwrap();
    let packages = &rest[..rest.find("</AR-PACKAGES>").unwrap()];
    let copy = |number| {
        let inner = format!("<AR-PACKAGES><AR-PACKAGE><SHORT-NAME>Frames{packages}</AR-PACKAGES>");
        format!("<AR-PACKAGE><SHORT-NAME>Copy{number}</SHORT-NAME>{inner}</AR-PACKAGE>")
    };
    let text = format!("{head}{}<AR-PACKAGE><SHORT-NAME>Frames{rest}", (0..800).map(copy).collect::<String>());
    rig.write("large.arxml", &text);
    let mut command = std::process::Command::new("prlimit");
    command.arg(format!("--data={}", 3 * text.len())).arg(BINARY).current_dir(rig.path(""));
    rig.outcome(command.args(["can", "list", "Gear", "--arxml", "large.arxml"]).output().unwrap())
        .assert(0, &["D & S"]);

    // Each of many frames has a signal with a long table of names.
    let repeated = |text: &str, tag: &str, count: usize| {
        let (start, end) =
            (text.find(&format!("<{tag}>")).unwrap(), text.find(&format!("</{tag}>")).unwrap() + tag.len() + 3);
        [&text[..start], &text[start..end].repeat(count), &text[end..]].concat()
    };
    let named = sample.replace("<LOWER-LIMIT>65535<", "<LOWER-LIMIT>65300<").replace("Unknown", &"x".repeat(250));
    rig.write("small.arxml", repeated(&named, "CAN-FRAME-TRIGGERING", 10_000));
    capped(&rig, &["can", "list", "--arxml", "small.arxml"]).assert(2, &["limit of 128 MiB"]);
}

#[test]
fn a_dense_plan_is_refused_at_once_and_a_long_one_is_read_test_by_test() {
    let rig = Rig::new("");
    for dense in [format!("a = [{}]", "1,".repeat(8_000_000)), test("a", &"{tap='A'},".repeat(1_500_000))] {
        rig.write("plan.toml", dense);
        capped(&rig, &["check", "plan.toml"]).assert(2, &["limit of 250000 keys and values"]);
    }
    let plan: String = (0..3000).map(|id| format!("[[test]]\nid = '{id}'\n[[test.steps]]\ntap = [1, 2]\n")).collect();
    rig.write("plan.toml", plan + "[sequences.last]\nsteps = [{ tap = 'A' }]\n[[test]]\nid = 'z'\nsteps = [{ use = 'last' }, { tip = 'A' }]");
    capped(&rig, &["check", "plan.toml"]).assert(2, &["plan.toml:12005: error", "3001 tests, 1 error"]);
}
