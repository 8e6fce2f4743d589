//! Modbus devices that misbehave in ways that could pass for good behaviour.

use std::io::{Read, Write};
use std::net::TcpStream;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use super::rig;
use crate::support::terminal::Terminal;
use crate::support::xvnc::free_port;
use crate::support::{test, wait_for};

#[test]
fn a_panel_that_dies_of_a_value_has_not_left_the_alarm_off() {
    let port = free_port();
    let rig = rig(&format!(
        "[[modbus]]\nname = 'plc'\nrole = 'server'\naddress = '{port}'\ntimeout = '2s'\nwritable = ['Level']
         signals = {{ Level.address = 40001, Alarm.address = 1 }}"
    ));
    let plan = test("a", "{ set = { Level = 99 } }, { expect = { signal = 'Alarm', equals = 'Off', timeout = '1s' } }");
    let outcome = rig.run_and(&plan, "step_started", |_| {
        let mut panel = wait_for("the server", || TcpStream::connect(("127.0.0.1", port)).ok());
        wait_for("the level", || {
            let mut answer = [0; 11];
            panel
                .write_all(&[0, 1, 0, 0, 0, 6, 1, 3, 0, 0, 0, 1])
                .and_then(|()| panel.read_exact(&mut answer))
                .unwrap();
            (answer[10] == 99).then_some(())
        });
    });
    assert_eq!(outcome.tests()[0]["verdict"], "error", "{outcome}");
}

#[test]
fn a_late_answer_on_a_serial_line_is_not_taken_for_the_next() {
    let rig = rig("[[modbus]]\nname = 'plc'\nrole = 'client'\ndevice = 'tty'\ntimeout = '1s'
         signals = { Running.address = 40001, Ready.address = 40011 }");
    let (line, is_over) = (Terminal::plug_in(&rig.path("tty")), AtomicBool::new(false));
    // Running is 0 and Ready is 1. The third answer comes when the bench has given up and asked again.
    let device = || {
        let (mut requests, mut answered) = (Vec::new(), 0);
        while !is_over.load(Ordering::SeqCst) {
            std::thread::sleep(Duration::from_millis(20));
            requests.extend(line.take_bytes());
            if requests.len() >= if answered == 2 { 16 } else { 8 } {
                let is_ready = requests.drain(..8).nth(3) == Some(10);
                line.print(if is_ready { &[1, 3, 2, 0, 1, 0x79, 0x84] } else { &[1, 3, 2, 0, 0, 0xb8, 0x44] });
                answered += 1;
            }
        }
    };
    let check = "{ expect = { signal = 'Ready', equals = 1, for = '1s', timeout = '3s' } }";
    let plan =
        test("late", check) + &test("again", &format!("{check}, {{ expect = {{ signal = 'Running', equals = 0 }} }}"));
    let outcome = std::thread::scope(|scope| {
        scope.spawn(device);
        let output = rig.run_command(&plan, &[]).output();
        is_over.store(true, Ordering::SeqCst);
        rig.outcome(output.unwrap())
    });
    outcome.assert_verdicts(&["error device_lost: no answer came", "passed"]);
}
