//! Running out of frame history.

use std::sync::Arc;

use image::{Rgb, RgbImage};
use serde_json::json;
use vision::ocr::EngineChoice;

use crate::config::BenchConfig;
use crate::device::DeviceError;
use crate::device::display::{Display, History};
use crate::engine::{Bench, NullObserver, check};
use crate::step::{Check, ReasonCode};
use crate::util::clock::{StopFlag, Timestamp, controlled, millis, sleep_until};

struct Recording(History);

impl Display for Recording {
    fn history(&self) -> &History {
        &self.0
    }

    fn confirm(&self) -> Result<Timestamp, DeviceError> {
        Ok(Timestamp::now())
    }
}

/// The verdict of a check that began ten seconds ago, on a restless screen of which `kept` frames are kept.
fn verdict(check: serde_json::Value, kept: usize) -> Result<(), ReasonCode> {
    let state = tempfile::tempdir().unwrap();
    let mut config = BenchConfig { state_dir: state.path().into(), ..BenchConfig::of_image("unused".as_ref()) };
    config.ocr.engine = EngineChoice::Tesseract;
    let mut bench = Bench::open(Arc::new(config), Arc::new(NullObserver), StopFlag::default()).unwrap();
    let picture =
        |tick: u64| RgbImage::from_fn(64, 64, |x, _| Rgb([0, 0, if u64::from(x) <= tick % 30 { 255 } else { 0 }]));
    let _clock = controlled::start();
    let recording = Arc::new(Recording(History::new(&picture(0)).with_budget(kept * 64 * 64 * 3)));
    bench.install_screen(recording.clone(), None);
    bench.begin_test(None);
    for tick in 1..300 {
        sleep_until(Timestamp::now() + millis(33));
        recording.0.push(&picture(tick), Timestamp::now());
    }
    check::verify(&mut bench, &Check::try_from(check).unwrap()).map(drop).map_err(|error| error.code)
}

#[test]
fn dropped_frames_give_no_verdict_either_way() {
    let red = json!({ "color": "red", "region": [0, 0, 64, 64] });
    let no_red = json!({ "color": "red", "region": [0, 0, 64, 64], "absent": true });
    assert_eq!(verdict(no_red.clone(), 300), Ok(()));
    assert_eq!(verdict(no_red, 5), Err(ReasonCode::FramesDropped));
    assert_eq!(verdict(red.clone(), 300), Err(ReasonCode::CheckFailed));
    assert_eq!(verdict(red, 5), Err(ReasonCode::FramesDropped));
}
