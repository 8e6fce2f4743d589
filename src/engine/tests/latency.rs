//! Measured times against the truth, on a controlled clock: the cockpit behind a grabber with a frame rate.

use std::path::Path;
use std::sync::{Arc, Mutex};
use std::time::Duration;

use serde_json::{Value, json};
use vision::ocr::EngineChoice;

use crate::config::BenchConfig;
use crate::device::DeviceError;
use crate::device::display::{Display, History};
use crate::engine::{Bench, Measurement, Observation, Observer, action, check};
use crate::sim::Simulator;
use crate::step::{PlanDuration, ReasonCode};
use crate::util::clock::{StopFlag, Timestamp, controlled, millis, sleep_until};

#[derive(Default)]
struct Measurements(Mutex<Vec<Measurement>>);

impl Observer for Measurements {
    fn observe(&self, _: Observation) {}

    fn measured(&self, _: &str, measurement: Measurement) {
        self.0.lock().unwrap().push(measurement);
    }
}

struct Grabber {
    history: Arc<History>,
    period: Duration,
}

impl Display for Grabber {
    fn history(&self) -> &History {
        &self.history
    }

    fn confirm(&self) -> Result<Timestamp, DeviceError> {
        let asked = Timestamp::now();
        sleep_until(asked + self.period);
        Ok(asked)
    }
}

struct Rack {
    late_ms: u64,
    fps: u32,
    reading_takes: Duration,
}

impl Rack {
    fn run(&self, action: Value, check: Value) -> (Result<(), ReasonCode>, Vec<Measurement>) {
        let state = tempfile::tempdir().unwrap();
        let mut config =
            BenchConfig::load(&Path::new(env!("CARGO_MANIFEST_DIR")).join("config/demo/bench.toml")).unwrap();
        (config.state_dir, config.ocr.engine, config.sim.late) =
            (state.path().into(), EngineChoice::Tesseract, Some(PlanDuration(millis(self.late_ms))));
        let _clock = controlled::start();
        let cockpit = Simulator::unattended(&config.sim).unwrap();
        let (history, period) =
            (Arc::new(History::new(&cockpit.history().latest().frame.picture())), Duration::from_secs(1) / self.fps);
        let (source, sink, mut last) = (cockpit.clone(), Arc::clone(&history), cockpit.history().latest().frame);
        controlled::every(period, move || {
            Display::confirm(&source).unwrap();
            let frame = source.history().latest().frame;
            if !std::mem::replace(&mut last, frame.clone()).is(&frame) {
                sink.push(&frame.picture(), Timestamp::now());
            }
            sink.note_sample(Timestamp::now());
        });

        let measurements = Arc::new(Measurements::default());
        let mut bench = Bench::open(Arc::new(config), measurements.clone(), StopFlag::default()).unwrap();
        bench.finder.reading_takes = self.reading_takes;
        bench.devices.simulator = Some(cockpit);
        bench.install_screen(Arc::new(Grabber { history, period }), None);
        bench.begin_test(None);
        // So that the stimulus falls between two frames.
        sleep_until(Timestamp::now() + millis(11));
        action::perform(&mut bench, &action.try_into().unwrap()).unwrap();
        let outcome = check::verify(&mut bench, &check.try_into().unwrap()).map(drop).map_err(|error| error.code);
        (outcome, measurements.0.lock().unwrap().clone())
    }
}

#[test]
fn latency_is_within_a_frame_of_the_truth_however_slow_the_reading() {
    for (late_ms, reading_takes) in
        [50, 150, 400].into_iter().flat_map(|late| [(late, millis(0)), (late, millis(3000))])
    {
        let check = json!({ "text": "23 °C", "region": "climate control", "within": "300ms" });
        let (outcome, measured) =
            Rack { late_ms, fps: 30, reading_takes }.run(json!({ "set": { "HVAC_TargetTemp": 23 } }), check);
        let Measurement { value, uncertainty, .. } = measured[0];
        println!("{late_ms} ms, reading {reading_takes:?}: {value} ± {uncertainty} ms");
        assert!((value - late_ms as f64).abs() <= uncertainty && uncertainty <= 17.0);
        assert_eq!(outcome, if late_ms < 300 { Ok(()) } else { Err(ReasonCode::TooLate) });
    }
}

#[test]
fn a_touch_is_timed_to_the_screen_and_to_the_bus() {
    let rack = Rack { late_ms: 150, fps: 30, reading_takes: millis(0) };
    let pressed = json!({ "key": "volume_up" });
    let (_, measured) = rack.run(pressed, json!({ "signal": "Media_Volume", "equals": 45, "within": "1s" }));
    assert!((150.0..=200.0).contains(&measured[0].value), "{measured:?}");
    let (_, measured) =
        rack.run(json!({ "tap": [80, 480] }), json!({ "color": "blue", "region": [30, 420, 20, 100], "within": "1s" }));
    assert!((measured[0].value - 150.0).abs() <= measured[0].uncertainty, "{measured:?}");
}

#[test]
fn a_frame_rate_that_cannot_decide_gives_no_verdict() {
    let at = |fps: u32, signal: Value, check: Value| {
        Rack { late_ms: 50, fps, reading_takes: millis(0) }.run(json!({ "set": signal }), check).0
    };
    let lamp = json!({ "color": "amber", "region": "ABS lamp", "within": "120ms" });
    let blinking = json!({ "color": "green", "region": "left indicator", "blinks": { "hz": 1.5, "duty": 0.5 } });
    let toast = json!({ "color": "red", "region": "ABS lamp", "once": true, "timeout": "1s" });
    for (fps, verdicts) in [(30, [Ok(()), Ok(()), Err(ReasonCode::CheckFailed)]), (5, [Err(ReasonCode::Undecided); 3])]
    {
        let found = [
            at(fps, json!({ "ABS_Warning": "On" }), lamp.clone()),
            at(fps, json!({ "TurnIndicator": "Left" }), blinking.clone()),
            at(fps, json!({ "ABS_Warning": "On" }), toast.clone()),
        ];
        assert_eq!(found, verdicts, "{fps} fps");
    }
}
