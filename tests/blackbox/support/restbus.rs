//! A bench whose rest-bus has each kind of message and protection.

use super::Rig;
use super::drawing::Canvas;

pub fn rig(interface: &str) -> Rig {
    let rig = Rig::new(&format!(
        "display = {{ kind = 'image', path = 'screen.png' }}\nocr.engine = 'tesseract'
         [[can]]\nname = 'body'\ninterface = '{interface}'\ndbc = ['rest.dbc']\nsimulate = ['Gateway']
         writable = ['Speed', 'Alive', 'Ignition', 'Slope', 'Pages', '0x3E0']
         idle = {{ Ignition = 'On' }}
         messages.Motion.e2e = {{ profile = 1, data_id = 0x123 }}
         messages.Wide.e2e = {{ profile = 5, data_id = 0x1234 }}
         messages.Plain = {{ cycle = '30ms', counter = 'Count', checksum = {{ signal = 'Sum', kind = 'xor' }} }}
         ecus.head = {{ request = 0x7E0, response = 0x7E8 }}\n"
    ));
    rig.write("rest.dbc", include_str!("rest.dbc"));
    Canvas::lines(&["Ready"]).0.save(rig.path("screen.png")).unwrap();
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
