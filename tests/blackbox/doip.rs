//! Diagnostics over DoIP, on a bench with no bus: against doip-server, and against a script for what that cannot do.

use std::fs::File;
use std::io::{Read, Write};
use std::net::{Shutdown, TcpListener, TcpStream};
use std::sync::{Arc, Mutex};
use std::time::Duration;

use crate::support::{Process, Rig, restbus, test, wait_for};

/// The tool `gate` waits until the test writes the file `go`.
fn rig(address: &str) -> Rig {
    restbus::with_still_screen(&format!(
        "timing.timeout = '2m'
         [tools.gate]\ndescription = 'Waits'\ntimeout = '4m'\ncommand = ['sh', '-c', 'touch waiting; until rm go; do sleep 0.05; done 2>/dev/null']
         [[doip]]\naddress = '{address}'\ntester_address = 0x0E80
         ecus.head = {{ logical_address = 0x1010 }}\n"
    ))
}

const SERVICES: &str = "common_services:
  version: { request: '0x22F189', responses: ['0x62F189342E32'] }
  locked: { request: '0x22F190', responses: ['0x7F2233'] }
  mute: { request: '0x22F191', no_response: true }
  present: { request: '0x3E80', no_response: true }";

fn start_server(rig: &Rig, host: &str) -> Process {
    rig.write("gateway.yaml", "gateway: { ecus: [ecu.yaml] }");
    let services = "uds_services: { service_files: [services.yaml] }";
    rig.write("ecu.yaml", format!("ecu: {{ target_address: 0x1010, tester_addresses: [0x0E80], {services} }}"));
    rig.write("services.yaml", SERVICES);
    let start = format!(
        "import doip_server, logging; logging.basicConfig(level='INFO', force=True); \
         doip_server.start_doip_server('{host}', 13400, 'gateway.yaml')"
    );
    let (mut python, log) =
        (rig.inside(std::process::Command::new("python3")), File::create(rig.path("server.log")).unwrap());
    python.args(["-Bc", &start]).env("PYTHONPATH", crate::support::weights().with_file_name("python-tools"));
    let mut server = Process::start(python.stdout(log.try_clone().unwrap()).stderr(log));
    wait_for("doip-server", || {
        assert!(server.0.try_wait().unwrap().is_none(), "{}", rig.read("server.log"));
        rig.read("server.log").contains("ready to accept").then_some(())
    });
    server
}

#[test]
fn an_outside_server_answers_and_is_killed_and_restarted() {
    // On a loopback address of its own, the standard's port stays free while the server is away.
    let [.., high, low] = std::process::id().to_be_bytes();
    let host = format!("127.134.{high}.{low}");
    let (rig, mut server) = (rig(&host), None);
    rig.call(&["doctor"]).assert(3, &[&format!("DoIP {host}:13400"), "refused"]);
    server.replace(start_server(&rig, &host));
    rig.call(&["doctor"]).assert(0, &["routing is active"]);

    let (ask, gate) = ("{ diag = '22 F1 89', response = '62 F1 89 \"4.2\"' }", "{ tool = 'gate' }");
    let cases = [
        (
            format!(
                "{ask}, {{ read = {{ diag = '22 F1 89', as = 'text' }}, into = 'v' }}, {{ diag = '22 F1 89', response = '62 F1 89 \"${{v}}\"' }}"
            ),
            "passed",
        ),
        ("{ diag = '22 F1 89', response = '62 F1 89 \"4.3\"' }".into(), "failed check_failed: (\"4.2\")"),
        ("{ diag = '22 F1 90' }".into(), "failed check_failed: security access denied"),
        (format!("{ask}, {{ diag = '22 F1 91', timeout = '200ms' }}"), "failed check_failed: no answer came from 1010"),
        (format!("{{ tester_present = 'start' }}, {gate}, {ask}"), "passed"),
        (format!("{ask}, {gate}, {ask}"), "error device_lost: lost the DoIP entity"),
        (
            format!("{{ tester_present = 'start' }}, {gate}, {{ repeat = 600, steps = [{{ wait = '100ms' }}] }}"),
            "error device_lost: lost the DoIP entity",
        ),
        ("{ diag = '3E 80', timeout = '200ms' }".into(), "error device_lost: refused"),
        (format!("{gate}, {ask}"), "passed"),
        (format!("{ask}, {{ dut = 'off' }}, {gate}, {{ dut = 'on' }}, {ask}"), "passed"),
    ];
    let plan: String = cases.iter().enumerate().map(|(index, case)| test(&index.to_string(), &case.0)).collect();
    let at_gate = |work: &mut dyn FnMut()| {
        wait_for("the gate", || {
            assert!(!rig.read("out/events.jsonl").contains("run_ended"), "{}", rig.read("stdout"));
            std::fs::remove_file(rig.path("waiting")).ok()
        });
        work();
        rig.write("go", "");
    };
    let outcome = rig.run_and(&plan, "run_started", |_| {
        let has_come_thrice = || rig.read("server.log").matches("UDS Payload: 3e80").count() >= 3;
        at_gate(&mut || wait_for("tester-present", || has_come_thrice().then_some(())));
        for comes_back in [true, false, true, true] {
            at_gate(&mut || {
                server = None;
                server = comes_back.then(|| start_server(&rig, &host));
            });
        }
    });
    outcome.assert_verdicts(&cases.map(|case| case.1));
}

/// What the scripted entity got, each as its type and payload in hexadecimal.
type Heard = Arc<Mutex<Vec<String>>>;

fn serve(mut stream: TcpStream, heard: &Heard) -> std::io::Result<()> {
    let (mut writer, mut is_dead) = (stream.try_clone()?, false);
    writer.set_nodelay(true)?;
    // Byte by byte, since TCP keeps no message whole.
    let mut send = |text: &str| {
        let bytes = hex::decode(text.replace(' ', "")).unwrap();
        let whole = [&[2, 0xfd], &bytes[..2], &(bytes.len() as u32 - 2).to_be_bytes(), &bytes[2..]].concat();
        whole.chunks(1).try_for_each(|byte| writer.write_all(byte))
    };
    loop {
        let mut header = [0; 8];
        stream.read_exact(&mut header)?;
        let mut payload = vec![0; usize::from(header[7])];
        stream.read_exact(&mut payload)?;
        let message = format!("{} {}", hex::encode_upper(&header[2..4]), hex::encode_upper(payload));
        if is_dead {
            return stream.shutdown(Shutdown::Both);
        }
        heard.lock().unwrap().push(message.clone());
        let (ack, close) = ("8002 1010 0E80 00", "close");
        let answers: &[&str] = match message.as_str() {
            "0005 0E800000000000" => &["0006 0E80 1000 10 00000000"],
            "0005 0E810000000000" => &["0006 0E81 1000 00 00000000", close],
            "8001 0E8010103E00" => &[ack, "8001 1010 0E80 7E00"],
            "8001 0E8020203E00" => &["8002 2020 0E80 00", "8001 2020 0E80 7E00"],
            // The answer to this one follows that to the alive check.
            "8001 0E8010103101AA01" => &[ack, "8001 1010 0E80 7F3178", "0007"],
            "0008 0E80" => &["8001 1010 0E80 7F3178", "8001 1010 0E80 7101AA01"],
            "8001 0E801010220001" => &[ack, "8001 2020 0E80 620001", "8001 1010 0E81 620001"],
            "8001 0E801010220002" | "8001 0E8010101083" => &["8003 1010 0E80 06"],
            "8001 0E801010220003" | "8001 0E8010101181" => &[ack, close],
            "8001 0E801010220004" => &["0000 01"],
            "8001 0E8010101101" => &[ack, "8001 1010 0E80 5101", close],
            // As after a power cut, the next request is the first to find the connection gone.
            "8001 0E801010220005" => &[ack, "8001 1010 0E80 620005", "die"],
            _ => &[],
        };
        for answer in answers {
            match *answer {
                "close" => return stream.shutdown(Shutdown::Both),
                "die" => is_dead = true,
                bytes => send(bytes)?,
            }
        }
    }
}

#[test]
fn acknowledgements_alive_checks_delays_and_restarts_are_followed() {
    let (listener, heard) = (TcpListener::bind("127.0.0.1:0").unwrap(), Heard::default());
    let (rig, for_thread) = (rig(&listener.local_addr().unwrap().to_string()), Arc::clone(&heard));
    std::thread::spawn(move || {
        for stream in listener.incoming().flatten() {
            let _ = stream.set_read_timeout(Some(Duration::from_secs(240))).and_then(|()| serve(stream, &for_thread));
        }
    });
    let count = |kind: &str| heard.lock().unwrap().iter().filter(|message| message.starts_with(kind)).count();
    rig.cases(&[
        ("{ diag = '31 01 AA 01', response = '71 01 AA 01' }", "passed"),
        ("{ diag = '22 00 01', timeout = '300ms' }", "failed check_failed: no answer came from 1010"),
        ("{ diag = '22 00 02' }", "error device_lost: it cannot reach the ECU"),
        ("{ diag = '10 83' }", "error device_lost: it cannot reach the ECU"),
        ("{ diag = '22 00 03' }", "error device_lost: it closed the connection"),
        ("{ diag = '22 00 04' }", "error device_lost: refuses the header"),
        ("{ diag = '3E 80' }", "error device_lost: has not acknowledged"),
        ("{ diag = '11 01' }, { diag = '3E 00' }", "passed"),
        ("{ diag = '11 81' }, { diag = '3E 00' }", "passed"),
        ("{ diag = '22 00 05' }, { diag = '3E 00' }", "error device_lost: it closed the connection"),
        ("{ diag = '22 00 05' }, { dut = 'off' }, { dut = 'on' }, { diag = '3E 00' }", "passed"),
    ]);
    assert_eq!([count("8001 0E801010220003"), count("8001 0E8010101101")], [1, 1], "no request is carried out twice");

    let (before, bench) = (count("0005"), rig.read("bench.toml"));
    rig.write("bench.toml", format!("{bench}ecus.amplifier = {{ logical_address = 0x2020 }}"));
    rig.cases(&[("{ diag = '3E 00', ecu = 'head' }, { diag = '3E 00', ecu = 'amplifier' }", "passed")]);
    assert_eq!(count("0005"), before + 1, "the ECUs of an entity share a connection");

    rig.write("bench.toml", bench.replace("0x0E80", "0x0E81"));
    rig.cases(&[("{ diag = '3E 00', timeout = '100ms' }", "error device_lost: does not know this `tester_address`")]);
    rig.write("bench.toml", bench.replace("127.0.0.1", "tcp://127.0.0.1"));
    rig.run(&test("a", "{ diag = '3E 00' }"), &[]).assert(2, &["bench.toml:", "`address` is a host"]);
}
