//! Who may join a pool, and what a job may bring.

use std::io::{Read, Write};
use std::process::{Command, Stdio};

use serde_json::{Value, json};

use super::rack::{Bench, GREEN, Rack, await_port, free_port, lamp};
use super::{IS_GREEN, attempts, note};
use crate::support::{Outcome, Process, Rig, contents, test};

#[test]
fn a_wrong_token_and_another_certificate_are_refused_at_both_ends() {
    let (rack, other) = (Rack::start(), Rack::start());
    let (plan, rig) = (test("t", IS_GREEN), Rig::image(&lamp(GREEN)));
    rack.equip(&rig, "a", rack.port, "");
    let good = rig.read("bench.toml");
    rig.write("bench.toml", good.replace("${secret:token}", "not-the-servers-token"));
    let bench = Bench::start(rig);
    bench.rig.await_log("has refused the token");
    bench.served.await_status("has refused the token");
    bench.served.refuses("GET /api/pools", "", 503, "has refused the token");

    let with = |variable: &str, value: &str| {
        let mut command = rack.run_command(&plan, &[]);
        command.env(variable, value);
        rack.finish(rack.begin(command))
    };
    let wrong = with("BENCHPILOT_POOL_TOKEN", "not-the-servers-token");
    wrong.assert(2, &["has refused the token; set BENCHPILOT_POOL_TOKEN"]);
    with("BENCHPILOT_POOL_TOKEN", "").assert(2, &["has refused a connection without a token"]);
    with("BENCHPILOT_POOL_CERTIFICATE", other.client.path("server/server.crt").to_str().unwrap())
        .assert(2, &["its certificate is not the one in"]);
    with("BENCHPILOT_POOL_CERTIFICATE", "").assert(2, &["no TLS", "BENCHPILOT_POOL_CERTIFICATE"]);
    let in_address =
        rack.client.call(&["pool", "status", "--pool", &rack.address().replace("//", "//not-the-servers-token@")]);
    in_address.assert(2, &["holds no token"]);
    assert!(
        ![wrong.to_string(), in_address.to_string(), bench.rig.read("service.log")]
            .concat()
            .contains("not-the-servers")
    );
    rack.run(&plan, &["--retries", "1"]).assert(2, &["cannot be used with"]);
    assert_eq!(rack.status()["runs"], json!([]));

    bench.rig.write("bench.toml", good);
    bench.served.process.signal(rustix::process::Signal::HUP);
    rack.run(&plan, &[]).assert_verdicts(&["passed"]);
}

/// A server of the user's own, and `pool status` on it under two names. Linux takes 0.0.0.0 for loopback,
/// and benchpilot does not.
fn status_on(configuration: &str, environment: &[(&str, &str)]) -> [Outcome; 2] {
    let (rig, port) = (Rig::new(""), free_port());
    rig.write("nats.conf", format!("listen: 127.0.0.1:{port}\n{configuration}"));
    rig.write("seed", SEED);
    let mut server = rig.inside(Command::new("/usr/sbin/nats-server"));
    let mut server = Process::start(server.args(["--config", "nats.conf"]).stderr(Stdio::null()));
    await_port(port, &mut server);
    ["127.0.0.1", "0.0.0.0"].map(|host| {
        let mut status = rig.command(&["pool", "status", "--pool", &format!("nats://{host}:{port}/cockpit")]);
        rig.outcome(status.envs(environment.iter().copied()).output().unwrap())
    })
}

/// An NKey that was made for this test.
const SEED: &str = "SUAEGMR2RMWCKSC3CJJ5WZKJFY5VL3BD7D26RBIESZHREYSFSPYCEK7WYI";
const PUBLIC_KEY: &str = "UC6CSUP444IYGUIKVODXT6JJ3NI5XPWT24YK7YEI6ISR65RLLHFOWYJL";

#[test]
fn off_loopback_credentials_and_tls_are_required() {
    let (rack, plain) = (Rack::start(), "jetstream { store_dir: \".\" }\n");
    let [certificate, key] = ["crt", "key"].map(|kind| rack.client.path("server/server").with_extension(kind));
    let tls = format!("{plain}tls {{ cert_file: {certificate:?}, key_file: {key:?}, timeout: 60 }}\n");
    let (token, pinned) =
        (("BENCHPILOT_POOL_TOKEN", "some-token"), ("BENCHPILOT_POOL_CERTIFICATE", certificate.to_str().unwrap()));
    let with_token = format!("{plain}authorization {{ token: some-token, timeout: 60 }}");
    for (configuration, environment, refusal) in [
        (plain, &[][..], "is not on loopback, so it needs credentials"),
        (&with_token, &[token], "Off loopback TLS is required"),
        (&tls, &[token, pinned], "asks for no credentials"),
    ] {
        let [near, far] = status_on(configuration, environment);
        near.assert(0, &["Runs: none"]);
        far.assert(2, &[refusal]);
    }
    let with_key = format!("{tls}authorization {{ users: [{{ nkey: {PUBLIC_KEY} }}], timeout: 60 }}");
    status_on(&with_key, &[("BENCHPILOT_POOL_CREDENTIALS", "seed"), pinned])[1].assert(0, &["Runs: none"]);
    status_on("", &[])[0].assert(2, &["has no JetStream"]);
}

/// Changes what a queued run has sent, as no client of ours would.
fn change_order(rack: &Rack, run: &str, change: impl FnOnce(&mut Value)) {
    let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build().unwrap();
    runtime.block_on(async {
        let options = async_nats::ConnectOptions::with_token(rack.client.read("server/token").trim().into());
        let options = options.add_root_certificates(rack.client.path("server/server.crt")).tls_server_name("localhost");
        let client =
            options.connection_timeout(std::time::Duration::from_secs(60)).connect(format!("127.0.0.1:{}", rack.port));
        let objects = async_nats::jetstream::new(client.await.unwrap())
            .get_object_store("benchpilot_cockpit_objects")
            .await
            .unwrap();
        let (mut packed, mut text) = (Vec::new(), String::new());
        tokio::io::AsyncReadExt::read_to_end(&mut objects.get(run).await.unwrap(), &mut packed).await.unwrap();
        flate2::read::GzDecoder::new(&packed[..]).read_to_string(&mut text).unwrap();
        let (mut order, mut encoder) =
            (text.parse::<Value>().unwrap(), flate2::write::GzEncoder::new(Vec::new(), Default::default()));
        change(&mut order["value"]);
        encoder.write_all(order.to_string().as_bytes()).unwrap();
        objects.put(run, &mut &encoder.finish().unwrap()[..]).await.unwrap();
    });
}

#[test]
fn a_bundle_that_reaches_outside_itself_is_refused() {
    let (rack, rig) = (Rack::start(), Rig::image(&lamp(GREEN)));
    let (outside, plan) = (rig.path("outside.toml"), test("t", &note("ran")));
    rig.write("outside.toml", "[sequences.a]\nsteps = [{ wait = '1ms' }]");
    let changed = |change: &dyn Fn(&mut Value)| {
        let run = rack.detach(&plan);
        change_order(&rack, &run, change);
        run
    };
    let planted = rig.path("planted").display().to_string();
    let picture = format!("{{ expect = {{ image = {:?} }} }}", rig.path("screen.png"));
    let by_variable = "{ tool = 'jot', with = { word = 'ran' }, into = 'path' }, { expect = { image = '${path}' } }";
    let runs = [
        (changed(&|order| order["files"]["../../../planted"] = "".into()), "../../../planted is not a relative path"),
        (changed(&|order| order["files"][&planted] = "".into()), "planted is not a relative path"),
        (changed(&|order| order["request"]["plans"] = json!(["../../../outside.toml"])), "`plans` are relative paths"),
        (rack.detach(&format!("include = [{outside:?}]\n{plan}")), "outside.toml is outside the plans' own folder"),
        (rack.detach(&test("t", &picture)), "screen.png is outside the plans' own folder"),
        (rack.detach(&test("t", by_variable)), "cannot name a file by a variable"),
    ];
    let bench = rack.join(rig, "a", "");
    for (run, why) in runs {
        let outcome = rack.fetch(&run);
        outcome.assert(2, &["the benches have refused the plans", why]);
        assert_eq!(outcome.tests()[0]["reason"]["code"], "refused");
    }
    assert!(bench.notes().is_empty() && !bench.rig.path("planted").exists());
    rack.run(&format!("tools.own = {{ command = ['true'] }}\n{plan}"), &[]).assert(2, &["unknown key", "tools"]);
}

#[test]
fn each_bench_keeps_its_tools_its_guard_and_its_secrets() {
    const SECRET: &str = "a-word-of-the-bench";
    let rack = Rack::start();
    rack.client.write("server/PIN", SECRET);
    let echo = "[tools.echo]\ndescription = 'Says'\ncommand = ['sh', '-c', 'echo $0 $BENCHPILOT_POOL_TOKEN', '${word}']\n\
                parameters.word = 'string'\n";
    let rig = Rig::sim(&format!("{echo}[guard]\nranges.VehicleSpeed = [0, 100]\n"));
    rack.equip(&rig, "cockpit", rack.port, "");
    let mut serve = rig.command(&["serve", "--bench", "bench.toml"]);
    serve
        .env("BENCHPILOT_POOL_TOKEN", "of-the-environment")
        .stderr(std::fs::File::create(rig.path("service.log")).unwrap());
    let _cockpit = rig.await_service(Process::start(&mut serve));
    let _lamp = rack.lamp_bench("lamp", GREEN, "");
    rack.await_benches("cockpit idle, lamp idle");
    let cases = [
        (
            "{ tool = 'echo', with = { word = '${secret:PIN}' }, into = 'said' }, { tool = 'jot', with = { word = '${said}' } }",
            "passed",
        ),
        ("{ set = { VehicleSpeed = 90 } }", "passed"),
        ("{ set = { VehicleSpeed = 190 } }", "error refused: outside 0 to 100"),
        ("{ set = { HVAC_Auto = 'On' } }", "error no_bench: `writable`"),
        ("{ tool = 'shell', with = { line = 'true' } }", "error no_bench: shell"),
    ];
    let plan: String = cases.iter().enumerate().map(|(index, (steps, _))| test(&index.to_string(), steps)).collect();
    let outcome = rack.run(&plan, &["--wait", "1s", "-v"]);
    outcome.assert_verdicts(&cases.map(|case| case.1));
    assert_eq!(outcome.tests()[..2].iter().map(attempts).collect::<Vec<_>>(), ["cockpit passed"; 2]);
    assert!(!rig.read("notes").is_empty() && !rig.read("notes").contains("of-the-environment"));
    let written = contents(&rack.client.path("out")).into_iter().flat_map(|(_, bytes)| bytes).collect::<Vec<_>>();
    let all = String::from_utf8_lossy(&written).to_string() + &outcome.to_string();
    assert!(all.contains("•••") && !all.contains(SECRET) && !all.contains(rack.client.read("server/token").trim()));
}
