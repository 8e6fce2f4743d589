//! Tag lists as spreadsheets save them, by what a client of the bench's server then reads.

use std::io::{Read, Write};
use std::net::TcpStream;

use super::{change_bus, rig};
use crate::support::xvnc::free_port;
use crate::support::{test, wait_for};

const CLEAN: &str = "name,table,register,type,scale,default\nLevel,holding,1,i16,0.1,-2.5\nFlow,holding,2,f32,,1.5\n";

#[test]
fn a_saved_list_gives_the_registers_of_a_clean_one() {
    for list in [
        CLEAN,
        "\u{feff}Tank farm;;\r\n\r\nTag Name;Modbus Address;Data Type;Factor;Initial value;Comment\r\n\
         Level;40002;INT;0,1;-2,5;\"low; high\"\r\n;;;;;\r\nFlow;400003;Real;;1,5;\r\n",
        "NAME\tRegister\tType\tScale\tDefault\nLevel\t40002\tint16\t1E-01\t-2.5\nFlow\t4x0003\tFLOAT\t1\t1.5\n",
        "name,area,address,type,scale,default\nLevel,Holding Register,40002,i16,\"0,1\",-2.5\nFlow,4x,40003,f32,,1.5\n",
    ] {
        let port = free_port();
        let rig = rig(&format!("[[modbus]]\nname = 'plc'\nrole = 'server'\naddress = '{port}'\nmap = 'tags.csv'"));
        rig.write("tags.csv", list);
        let plan = test("a", "{ expect = { signal = 'Flow', equals = 2, timeout = '200s' } }");
        let outcome = rig.run_and(&plan, "step_started", |_| {
            let mut client = wait_for("the server", || TcpStream::connect(("127.0.0.1", port)).ok());
            let mut answer = [0; 17];
            client
                .write_all(&[0, 1, 0, 0, 0, 6, 1, 3, 0, 0, 0, 4])
                .and_then(|()| client.read_exact(&mut answer))
                .unwrap();
            assert_eq!(answer[9..], [0, 0, 0xff, 0xe7, 0x3f, 0xc0, 0, 0], "{list}");
            client
                .write_all(&[0, 2, 0, 0, 0, 6, 1, 6, 0, 2, 0x40, 0])
                .and_then(|()| client.read_exact(&mut [0; 12]))
                .unwrap();
        });
        outcome.assert_verdicts(&["passed"]);
    }
}

#[test]
fn what_is_wrong_or_ambiguous_is_named_with_its_line() {
    let modbus = "[[modbus]]\nname = 'plc'\nrole = 'server'\naddress = '1502'\n";
    let rig = rig(&format!("{modbus}map = 'tags.csv'"));
    rig.write("plan.toml", test("a", "{ wait = '1ms' }"));
    let check = || rig.call(&["check", "plan.toml", "--bench", "bench.toml"]);
    for (list, says) in [
        ("name,table,register\nA,holding,40001", "tags.csv:2: error: signal `A`: the address 40001 is ambiguous"),
        ("name,table,address\nA,holding,10", "is not in the 40001 style"),
        ("name,address,type\nA,10,u16", "a register's address is like 40001"),
        ("name,register\nA,10", "needs a `table`"),
        ("name,address\nA,40000", "is not in the 40001 style"),
        ("name,address,type\nA,465536,f32", "beyond the last register"),
        ("name,address\nA,40001.16", "from 0 to 15"),
        ("name,address\nA,40001\n\nA,40002", "tags.csv:4: error: signal `A`: it is listed twice"),
        ("name,address,scale\nA,40001,\"1,000\"", "is ambiguous"),
        ("name,address,scale\nA,40001,0,1", "more cells than the header"),
        ("name,address,scale,factor\nA,40001,1,2", "two columns give the `scale`"),
        ("name,address,type\nA,40001,flaot", "use one of: bool"),
        ("name,address,default\nA,40001,-1", "outside its range"),
        ("name,address\n\"A,40001\nB,40002", "never closed"),
        ("A,40001", "no header row"),
        ("name,address", "from 1 to 20000 signals"),
    ] {
        rig.write("tags.csv", list);
        check().assert(2, &[says]);
    }
    rig.write("tags.csv", "name,address,Skalierung\nA,40001,0.1");
    check().assert(0, &["the column `Skalierung` is not used"]);
    for (bus, says) in [
        (format!("{modbus}signals.A = {{ address = 40001, sacle = 2 }}"), "sacle"),
        (format!("{modbus}signals.A = {{ address = 40001.10 }}"), "has a fraction"),
        (format!("{modbus}poll = '1s'\nsignals.A = {{ address = 40001 }}"), "only a client"),
        (format!("{modbus}signals.A.address = 1\n{modbus}signals.B.address = 2"), "a `name` of its own"),
        ("[[mqtt]]\nname = 'a'\nurl = 'mqtt://u:p@127.0.0.1'\nsignals.A.topic = 'a'".into(), "`user` and `password`"),
        ("[[mqtt]]\nname = 'a'\nurl = 'mqtt://127.0.0.1'\nsignals.A.topic = 'a/#'".into(), "in full"),
        ("[[opcua]]\nname = 'a'\nrole = 'client'\nsignals.A.node = 'Speed'".into(), "needs a `node`"),
    ] {
        change_bus(&rig, &bus);
        check().assert(2, &[says]);
    }
}
