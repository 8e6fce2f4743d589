//! A bench whose rest-bus has each kind of message and protection.

use super::Rig;
use super::drawing::Canvas;

pub const ARXML: &str = include_str!("rest.arxml");

/// A bench with these tables, whose screen does not matter.
pub fn with_still_screen(tables: &str) -> Rig {
    let rig =
        Rig::new(&format!("display = {{ kind = 'image', path = 'screen.png' }}\nocr.engine = 'tesseract'\n{tables}"));
    Canvas::lines(&["Ready"]).0.save(rig.path("screen.png")).unwrap();
    rig
}

pub fn arxml_rig(interface: &str) -> Rig {
    let rig = with_still_screen(&format!(
        "[[can]]\nname = 'body'\ninterface = '{interface}'\narxml = ['rest.arxml']\nsimulate = ['Gateway']
         writable = ['Motion', 'Pages', 'Doors', 'Slope', 'Fan', 'Range', 'Wiper']\nidle = {{ Door = 3 }}\n"
    ));
    rig.write("rest.arxml", ARXML);
    rig
}

pub fn rig(interface: &str) -> Rig {
    let rig = with_still_screen(&format!(
        "[[can]]\nname = 'body'\ninterface = '{interface}'\ndbc = ['rest.dbc']\nsimulate = ['Gateway']
         writable = ['Speed', 'Alive', 'Ignition', 'Slope', 'Pages', '0x3E0']
         idle = {{ Ignition = 'On' }}
         messages.Motion.e2e = {{ profile = 1, data_id = 0x123 }}
         messages.Wide.e2e = {{ profile = 5, data_id = 0x1234 }}
         messages.Plain = {{ cycle = '30ms', counter = 'Count', checksum = {{ signal = 'Sum', kind = 'xor' }} }}
         ecus.head = {{ request = 0x7E0, response = 0x7E8 }}\n"
    ));
    rig.write("rest.dbc", include_str!("rest.dbc"));
    rig
}

/// The time and data of each frame with this id in the run's trace.
pub fn traced(rig: &Rig, id: &str) -> Vec<(f64, Vec<u8>)> {
    let frame = |line: &str| {
        let words: Vec<&str> = line.split(' ').collect();
        Some((
            words[0].trim_matches(['(', ')']).parse().unwrap(),
            hex::decode(words[2].strip_prefix(id)?.strip_prefix('#')?).unwrap(),
        ))
    };
    rig.read("out/can.log").lines().filter_map(frame).collect()
}
