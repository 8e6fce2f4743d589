//! The `screen` commands, and the choice of an OCR engine.

use crate::support::drawing::Canvas;
use crate::support::{Rig, test};

#[test]
fn each_command_takes_a_picture_or_a_bench() {
    let picture = Canvas::lines(&["Fan <speed>\t42"]).0;
    let rig = Rig::image(&picture);
    for source in [["--image", "screen.png"], ["--bench", "bench.toml"]] {
        let call = |arguments: &[&str]| rig.call(&[&["screen"], arguments, &source].concat());
        let texts = call(&["text", "--json"]).assert(0, &[]).json();
        assert_eq!((&texts[1]["text"], texts[1]["box"][0].as_i64().unwrap() / 10), (&"42".into(), 27));
        assert!(texts[1]["confidence"].as_f64().unwrap() > 0.9);

        let found = call(&["find", "fan", "43", "--json"]).assert(1, &["the nearest texts are \"42\""]).json();
        assert_eq!((&found[0]["query"], &found[1]["matches"]), (&"fan".into(), &serde_json::json!([])));

        call(&["shot", "--out", "shot.png"]).assert(0, &[]);
        assert_eq!(image::open(rig.path("shot.png")).unwrap().into_rgb8(), picture);
        call(&["crop", "--region", "260,20,50,30", "--out", "crop.png"]).assert(0, &["50x30"]);
        call(&["crop", "--region", "900,20,50,30", "--out", "crop.png"]).assert(2, &["outside"]);
        call(&["annotate", "--out", "page.html"]).assert(0, &["2 elements"]);
        assert!(rig.read("page.html").contains("&lt;speed&gt;") && !rig.read("page.html").contains("<speed>"));
    }
    rig.call(&["screen", "text", "--image", "bench.toml"]).assert(2, &["not a PNG or JPEG"]);
}

#[test]
fn a_named_engine_is_never_changed_unless_the_bench_file_allows_it() {
    let rig = Rig::image(&Canvas::lines(&["Ready"]).0);
    let run = |ocr: &str, text: &str| {
        rig.write("bench.toml", format!("display = {{ kind = 'image', path = 'screen.png' }}\nocr = {{ {ocr} }}"));
        rig.run(&test("a", &format!("{{ expect = {text} }}")), &[])
    };
    let ready = "{ text = 'Ready' }";
    run("engine = 'pp-ocr', models = 'none'", ready).assert_verdicts(&["error unreadable: models fetch"]);
    let allowed = run("engine = 'pp-ocr', models = 'none', fallback = true", ready);
    assert_eq!(allowed.assert_verdicts(&["passed"]).result["ocr_engine"], "Tesseract");
    // An engine that cannot spell a text must not find it absent.
    run("engine = 'pp-ocr'", "{ text = 'Ошибка', absent = true }").assert_verdicts(&["error unreadable: fallback"]);
    run("", "{ text = 'ᚠᚢᚦ', absent = true }").assert_verdicts(&["error unreadable"]);
    rig.write("junk/det.onnx", "junk");
    rig.write("junk/rec.onnx", "junk");
    run("models = 'junk'", ready).assert_verdicts(&["error unreadable: cannot be used as OCR weights"]);
}

#[test]
fn fetching_refuses_weights_with_another_checksum() {
    let rig = Rig::new("");
    for file in ["det.onnx", "rec.onnx", "rec.yml"] {
        rig.write(&format!("stick/{file}"), "junk");
    }
    rig.call(&["models", "fetch", "--from", "stick", "--dir", "models"]).assert(3, &["checksum"]);
    assert!(!rig.path("models/rec.yml").exists() && !rig.path("models/det.onnx").exists());
}

#[test]
fn readings_that_are_kept_serve_the_same_pixels_alone_and_may_be_damaged() {
    let rig = Rig::new("");
    let read = |text: &str| {
        Canvas::lines(&[text]).0.save(rig.path("a.png")).unwrap();
        let mut command = rig.command(&["screen", "text", "--json", "--image", "a.png"]);
        rig.outcome(command.env("BENCHPILOT_READINGS", rig.path("")).output().unwrap()).json()[0]["text"].clone()
    };
    let rewrite = |change: fn(String) -> String| {
        for folder in std::fs::read_dir(rig.path("readings")).unwrap() {
            for path in std::fs::read_dir(folder.unwrap().path()).unwrap().map(|entry| entry.unwrap().path()) {
                std::fs::write(&path, change(std::fs::read_to_string(&path).unwrap())).unwrap();
            }
        }
    };
    assert_eq!([read("22 km"), read("23 km")], ["22 km", "23 km"]);
    rewrite(|entry| entry.replace("\"k\"", "\"c\""));
    assert_eq!(read("22 km"), "22 cm");
    rewrite(|entry| entry[..5].into());
    assert_eq!(read("22 km"), "22 km");
}
