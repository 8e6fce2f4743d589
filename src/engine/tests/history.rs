//! Running out of frame history.

use std::sync::Arc;

use image::{Rgb, RgbImage};
use serde_json::json;
use vision::ocr::EngineChoice;

use crate::config::BenchConfig;
use crate::device::DeviceError;
use crate::device::display::{Display, History};
use crate::engine::{Bench, NullObserver};
use crate::step::{Check, ReasonCode};
use crate::util::clock::{StopFlag, Timestamp, millis};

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
    let (history, began) =
        (History::new(&picture(0)).with_budget(kept * 64 * 64 * 3), Timestamp::now() - millis(10_000));
    (1..300).for_each(|tick| history.push(&picture(tick), began + millis(33 * tick)));
    bench.devices.screens[0].display = Ok(Arc::new(Recording(history)));
    (bench.cursor, bench.stimulus) = (began, bench.moment(began));
    bench.verify(&Check::try_from(check).unwrap()).map_err(|fault| fault.code)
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
