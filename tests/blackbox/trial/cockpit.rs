//! Defects and harmless changes on the simulator.

use std::collections::BTreeMap;

use super::random::Random;
use super::{Trial, in_parallel};
use crate::support::{FRESH, Rig, UPDATE_POP_UP};

const SUITE: &str = include_str!("suite.toml");
const TESTS: [&str; 9] = ["cabin", "outside", "speed", "range", "facts", "bluetooth", "fan", "volume", "lamps"];
const DEFECTS: [&str; 13] = [
    "one digit",
    "sign",
    "decimal point",
    "unit",
    "wrong field",
    "swapped labels",
    "dead button",
    "missing lamp",
    "late",
    "frozen",
    "black",
    "wrong colour",
    "wrong lamp",
];
const HARMLESS: [&str; 10] = [
    "shift",
    "moved layout",
    "theme",
    "font size",
    "scale",
    "JPEG noise",
    "limited range",
    "slow animation",
    "pop-up",
    "clock",
];
const REGIONS: [(&str, [i32; 4]); 6] = [
    ("dialog", [480, 265, 320, 60]),
    ("climate control", [1110, 50, 150, 40]),
    ("speedometer", [540, 24, 200, 64]),
    ("brake lamp", [195, 20, 70, 72]),
    ("belt lamp", [275, 20, 70, 72]),
    ("beam lamp", [355, 20, 70, 72]),
];

#[derive(Default)]
struct Case {
    kind: &'static str,
    is_defect: bool,
    test: &'static str,
    params: [String; 3],
    options: BTreeMap<&'static str, String>,
}

impl Case {
    fn new(kind: &'static str, random: &mut Random) -> Self {
        // No value is one that the cockpit shows at rest.
        let params = [
            format!("{}.5", random.between(16, 29)),
            random.between(-39, -1).to_string(),
            random.between(11, 250).to_string(),
        ];
        Self { kind, test: random.pick(&TESTS), params, ..Self::default() }
    }

    fn change_harmlessly(&mut self, kind: &str, random: &mut Random) {
        let (option, value) = match kind {
            "shift" => ("shift", format!("[{}, {}]", random.between(-14, 14), random.between(-12, 12))),
            "moved layout" => ("moved_layout", "true".into()),
            "theme" => ("theme", "'light'".into()),
            "font size" => ("font_scale", format!("{:?}", f64::from(random.between(80, 120)) / 100.0)),
            "scale" => ("scale", format!("{:?}", random.pick(&[0.625, 0.75, 0.8, 0.9, 1.125, 1.25, 1.5]))),
            "JPEG noise" => ("jpeg_quality", random.between(35, 85).to_string()),
            "limited range" => ("limited_range", "true".into()),
            "slow animation" => ("transition", format!("'{}ms'", random.between(400, 1200))),
            "pop-up" => ("popup", format!("'{}ms'", random.between(0, 4000))),
            _ => ("clock_ahead", random.between(1, 1439).to_string()),
        };
        self.options.insert(option, value);
    }

    fn inject_defect(&mut self, random: &mut Random) {
        let [cabin, outside, speed] = &self.params;
        let (cabin, outside) = (format!("{cabin} °C"), format!("{outside} °C"));
        let values = [
            ("cabin", &*cabin),
            ("range", "128.4 km"),
            ("facts", "18.6 GB"),
            ("outside", &*outside),
            ("range", "412 km"),
            ("volume", "45 %"),
            ("speed", &**speed),
            ("facts", "CK-20417"),
        ];
        let misprint = |test, right: &str, wrong: &str| (test, "misprint", format!("{{ '{right}' = '{wrong}' }}"));
        let swap = |(test, a, b)| (test, "misprint", format!("{{ '{a}' = '{b}', '{b}' = '{a}' }}"));
        let lamps = ["ABS_Warning", "HighBeam", "Seatbelt_Warning"];
        // With the number of inputs and frames after which the picture must still change.
        let moving = [
            ("cabin", 2),
            ("outside", 1),
            ("speed", 1),
            ("range", 2),
            ("facts", 2),
            ("bluetooth", 2),
            ("fan", 1),
            ("volume", 2),
            ("lamps", 1),
        ];
        let (test, option, value) = match self.kind {
            "one digit" => {
                let (test, text) = random.pick(&values);
                misprint(test, text, &random.other_digit(text))
            }
            "sign" => {
                let (test, text) = if random.is_one_in(3) { values[3] } else { random.pick(&values[..7]) };
                misprint(test, text, &text.strip_prefix('-').map_or(format!("-{text}"), String::from))
            }
            "decimal point" => {
                let (test, text) = random.pick(&values[..7]);
                let last = text.rfind(|c: char| c.is_ascii_digit()).unwrap();
                let wrong = if text.contains('.') {
                    text.replace('.', "")
                } else {
                    format!("{}.{}", &text[..last], &text[last..])
                };
                misprint(test, text, &wrong)
            }
            "unit" => {
                let (test, text) = random.pick(&[&values[..6], &[("speed", "km/h")]].concat());
                let units = [
                    ("°C", "°F"),
                    ("km/h", "mph"),
                    ("km", random.pick(&["mi", "m"])),
                    ("GB", random.pick(&["MB", "kB"])),
                    ("%", "dB"),
                ];
                let (right, wrong) = units.into_iter().find(|(unit, _)| text.ends_with(unit)).unwrap();
                misprint(test, text, &text.replace(right, wrong))
            }
            "wrong field" => swap(random.pick(&[
                ("cabin", &*cabin, "14 °C"),
                ("outside", &*outside, "20 °C"),
                ("range", "412 km", "128.4 km"),
                ("facts", "18.6 GB", "CK-20417"),
                ("volume", "45 %", "Synth mix"),
            ])),
            "swapped labels" => swap(random.pick(&[
                ("outside", "Outside", "Cabin"),
                ("range", "Range", "Trip"),
                ("facts", "Free storage", "Serial number"),
                ("facts", "System information", "System"),
                ("bluetooth", "Bluetooth", "Key tones"),
                ("bluetooth", "Bluetooth", "Wi-Fi"),
                ("fan", "Fan speed", "Seat heating"),
                ("cabin", "Climate", "Media"),
            ])),
            "dead button" => {
                let buttons = [
                    ("cabin", "Climate"),
                    ("range", "Media"),
                    ("range", "Home"),
                    ("facts", "Settings"),
                    ("facts", "System information"),
                    ("bluetooth", "Bluetooth"),
                    ("fan", "Auto"),
                    ("volume", "Media"),
                ];
                let (test, label) = random.pick(&buttons);
                (test, "dead_button", format!("'{label}'"))
            }
            "missing lamp" => ("lamps", "miswired", format!("{{ {} = '' }}", random.pick(&lamps))),
            "wrong lamp" => {
                let at = random.between(0, 2) as usize;
                let [a, b] = [lamps[at], lamps[(at + 1) % 3]];
                ("lamps", "miswired", format!("{{ {a} = '{b}', {b} = '{a}' }}"))
            }
            "wrong colour" => ("lamps", "wrong_color", "true".into()),
            "late" => (random.pick(&["lamps", "speed"]), "late", format!("'{}ms'", random.between(750, 1500))),
            kind => {
                let (test, inputs) = random.pick(&moving);
                (
                    test,
                    if kind == "black" { "black_from" } else { "frozen_from" },
                    random.between(1, inputs).to_string(),
                )
            }
        };
        (self.test, self.is_defect) = (test, true);
        self.options.insert(option, value);
    }

    fn options(&self) -> String {
        self.options.iter().map(|(option, value)| format!("{option} = {value}\n")).collect()
    }

    /// Regions are pixels in the bench file, so they follow a new resolution, as a user would have them.
    fn rig(&self, state: &Rig) -> Rig {
        let scale: f64 = self.options.get("scale").map_or(1.0, |scale| scale.parse().unwrap());
        let region = |(name, rect): (&str, [i32; 4])| {
            format!("'{name}' = {:?}\n", rect.map(|side| (f64::from(side) * scale) as i32))
        };
        let rig = Rig::sim("");
        let devices = rig.read("bench.toml").split("[regions]").next().unwrap().to_string();
        let (state, regions, options) = (state.path("state"), REGIONS.map(region).concat(), self.options());
        let pop_up = UPDATE_POP_UP.replace("'Update available'", "{ text = 'Update available', region = 'dialog' }");
        let alias = "HVAC = { signal = 'HVAC_TargetTemp', region = 'climate control' }";
        rig.write(
            "bench.toml",
            format!(
                "{devices}[regions]\n{regions}[aliases]\n{alias}\n[sim]\n{options}[timing]\ntimeout = '3s'\n{pop_up}"
            ),
        );
        if state.exists() {
            std::fs::create_dir(rig.path("state")).unwrap();
            for shared in ["trajectories", "maps"] {
                std::os::unix::fs::symlink(state.join(shared), rig.path("state").join(shared)).unwrap();
            }
        }
        rig
    }

    fn run(&self, rig: &Rig, plan: &str, more: &[&str]) -> crate::support::Outcome {
        let params =
            ["t", "outside", "speed"].iter().zip(&self.params).map(|(name, value)| format!("--param={name}={value}"));
        let params: Vec<String> = params.collect();
        rig.run(plan, &[&params.iter().map(String::as_str).collect::<Vec<_>>(), more].concat())
    }
}

/// `counts` are of the defects and of the harmless changes.
pub fn trials(random: &mut Random, counts: [usize; 2], workers: u64) -> Vec<Trial> {
    let sound = Case::new("", random);
    let recorded = sound.rig(&Rig::new(""));
    sound.run(&recorded, &format!("{FRESH}{SUITE}"), &[]).assert(0, &[]);

    let kinds = DEFECTS.iter().cycle().take(counts[0]).chain(HARMLESS.iter().cycle().take(counts[1]));
    let case = |kind: &&'static str| {
        let mut case = Case::new(kind, random);
        // A defect must also be caught where a route has to heal, and changes come together.
        if random.is_one_in(2) {
            case.change_harmlessly(random.pick(&HARMLESS), random);
        }
        if DEFECTS.contains(kind) {
            case.inject_defect(random)
        } else {
            case.change_harmlessly(kind, random)
        }
        case
    };
    in_parallel(&kinds.map(case).collect::<Vec<_>>(), workers, |case| {
        let outcome = case.run(&case.rig(&recorded), SUITE, &["--cache", "replay", "--test", case.test]);
        Trial::new(case.kind, case.is_defect, &format!("{} {:?}\n{}", case.test, case.params, case.options()), &outcome)
    })
}
