//! What each check means on one picture.

use crate::support::drawing::{Canvas, DARK, INTER, LIGHT};
use crate::support::{Rig, test};

const FAILED: &str = "failed check_failed";
const AMBER: [u8; 3] = [255, 176, 0];
const RED: [u8; 3] = [230, 40, 40];

#[track_caller]
fn assert_checks(rig: &Rig, checks: &[(&str, &str)]) {
    let steps: Vec<String> = checks.iter().map(|(check, _)| format!("{{ expect = {check} }}")).collect();
    rig.cases(&steps.iter().zip(checks).map(|(steps, (_, verdict))| (steps.as_str(), *verdict)).collect::<Vec<_>>());
}

#[test]
fn text_is_a_whole_element_and_contains_is_whole_words() {
    let rig = Rig::image(&Canvas::lines(&["Not connected\tEdit", "Cabin 22 °C", "Fan speed\tAuto"]).0);
    assert_checks(
        &rig,
        &[
            ("{ text = 'NOT   connected' }", "passed"),
            ("{ text = 'Connected' }", "failed check_failed: the nearest texts are \"Not connected\""),
            ("{ text = 'Fan speed Auto' }", FAILED),
            ("{ text = 'Exit' }", FAILED),
            ("{ text = 'Cabin 22℃' }", "passed"),
            ("{ text = '22 °C' }", FAILED),
            ("'The screen shows 22°C'", "passed"),
            ("'The screen shows 23°C'", FAILED),
            ("'The screen shows \"Connected\"'", FAILED),
            ("{ contains = 'connected' }", "passed"),
            ("{ contains = 'connect' }", FAILED),
            ("{ regex = '^Cabin \\d+' }", "passed"),
            ("{ regex = '^Cabin \\d{3}' }", FAILED),
            ("{ text = 'Auto', right_of = 'Fan speed' }", "passed"),
            ("{ text = 'Auto', right_of = 'Not connected' }", FAILED),
            ("{ text = 'Auto', below = 'Edit' }", "passed"),
            ("{ text = 'Edit', above = 'Auto' }", "passed"),
            ("{ text = 'Edit', left_of = 'Not connected' }", FAILED),
            ("{ text = 'Auto', near = 'Fan speed' }", "passed"),
            ("{ text = 'Edit', inside = [240, 0, 240, 70] }", "passed"),
            ("{ text = 'Edit', region = [0, 0, 240, 70] }", "failed check_failed"),
            // A region that cuts an element does not make its part a whole.
            ("{ text = 'connected', region = [75, 10, 160, 50] }", FAILED),
            ("{ all = [{ text = 'Edit' }, { text = 'Auto' }] }", "passed"),
            ("{ all = [{ text = 'Edit' }, { text = 'Manual' }] }", FAILED),
            ("{ any = [{ text = 'Exit' }, { text = 'Auto' }] }", "passed"),
            ("{ any = [{ text = 'Exit' }, { text = 'Manual' }] }", FAILED),
        ],
    );
}

#[test]
fn numbers_are_exact() {
    let rig = Rig::image(&Canvas::lines(&["122\t22.5", "22,5\t-22", "11:22\t22 5"]).0);
    let top = "region = [0, 0, 480, 110]";
    assert_checks(
        &rig,
        &[
            (&format!("{{ contains = '22', {top} }}"), FAILED),
            ("{ contains = '22', region = [0, 110, 240, 60] }", FAILED),
            ("{ text = '225' }", FAILED),
            ("{ text = '-22' }", "passed"),
            (&format!("{{ number = 22, {top} }}"), FAILED),
            (&format!("{{ number = 22, tolerance = 0.5, {top} }}"), "passed"),
            ("{ number = -22 }", "passed"),
            ("{ number = 122, unit = 'km' }", FAILED),
        ],
    );
    assert_checks(
        &Rig::image(&Canvas::lines(&["22°C", "22 %"]).0),
        &[
            ("{ contains = '22', region = [0, 0, 480, 60] }", "passed"),
            ("{ contains = '22', region = [0, 60, 480, 60] }", "passed"),
            ("{ number = 22, unit = '°C' }", "passed"),
        ],
    );
}

#[test]
fn check_warns_about_a_bare_number() {
    let rig = Rig::new("");
    rig.write("bare.toml", test("a", "{ expect = { text = '22' } }"));
    rig.call(&["check", "bare.toml"]).assert(0, &["bare.toml:3: warning", "a dial"]);
    rig.write("placed.toml", test("a", "{ expect = { text = '22', right_of = 'Cabin' } }"));
    rig.call(&["check", "placed.toml"]).assert(0, &["0 warnings"]);
}

/// A sign or a point is a few pixels, and losing one is a false pass.
#[test]
fn no_size_font_or_theme_loses_a_sign_or_a_point() {
    let system = |name: &str| std::fs::read(format!("/usr/share/fonts/truetype/dejavu/DejaVu{name}.ttf")).unwrap();
    for (font, ground, ink) in
        [(INTER.to_vec(), DARK, LIGHT), (system("Sans"), LIGHT, DARK), (system("SansMono"), DARK, AMBER)]
    {
        let (mut canvas, mut y) = (Canvas::new(900, 420, ground), 10);
        let sizes = [13, 15, 18, 22, 28, 36, 56];
        for size in sizes {
            y += size + 26;
            for (text, x) in [("-22 °C", 30), ("−7", 280), ("4.5", 440), ("-0.8", 640)] {
                canvas = canvas.styled(text, (x, y), ink, &font, size as f32);
            }
        }
        let rig = Rig::image(&canvas.0);
        for engine in ["pp-ocr", "tesseract"] {
            let wrong = ["22", "7", "45", "4", "5", "0.8", "8", "08", "-08"];
            let find = ["screen", "find", "--image", "screen.png", "--json", "--engine", engine, "--"];
            let found = rig.call(&[&find[..], &wrong, &["-22", "-7", "4.5", "-0.8"]].concat()).json();
            let count = |entry: &serde_json::Value| entry["matches"].as_array().unwrap().len();
            let (misread, read) = found.as_array().unwrap().split_at(wrong.len());
            assert!(misread.iter().all(|entry| count(entry) == 0), "{engine}: {}", serde_json::json!(misread));
            let least = if engine == "pp-ocr" { 26 } else { 14 };
            assert!(read.iter().map(count).sum::<usize>() >= least, "{engine}: {}", serde_json::json!(read));
        }
    }
}

#[test]
fn absent_means_nothing_like_it_on_a_picture_that_is_not_blank() {
    let rig = Rig::image(&Canvas::lines(&["Rear sensor fault", "Brake waming", "Error 43"]).0);
    assert_checks(
        &rig,
        &[
            ("{ text = 'Sensor fault', absent = true }", FAILED),
            ("{ text = 'Brake warning', absent = true }", "error undecided: misread"),
            ("{ text = 'Error 42', absent = true, for = '100ms' }", "passed"),
            ("{ text = 'Low oil', absent = true, below = 'Engine' }", "error undecided: not there to search from"),
        ],
    );
    assert_checks(
        &Rig::image(&Canvas::new(320, 200, DARK).0),
        &[("{ text = 'Sensor fault', absent = true }", "failed blank_screen")],
    );
}

#[test]
fn images_and_colours_are_told_apart_through_jpeg_noise() {
    let screen = Canvas::lines(&["Lamps"]).triangle(60, 100, AMBER).text("Stop", 300, 130, RED);
    let rig = Rig::image(&screen.through_jpeg(70).0);
    let lamp = |color| Canvas::new(48, 44, DARK).triangle(4, 4, color);
    lamp(AMBER).0.save(rig.path("amber.png")).unwrap();
    lamp(RED).0.save(rig.path("red.png")).unwrap();
    lamp(AMBER).block([0, 0, 16, 22], LIGHT).0.save(rig.path("badge.png")).unwrap();
    assert_checks(
        &rig,
        &[
            ("{ image = 'amber.png' }", "passed"),
            ("{ image = 'amber.png', region = [200, 0, 200, 200] }", FAILED),
            ("{ image = 'red.png' }", FAILED),
            ("{ image = 'red.png', absent = true, for = '100ms' }", "passed"),
            ("{ image = 'badge.png' }", FAILED),
            ("{ image = 'badge.png', mask = [[0, 0, 16, 22]] }", "passed"),
            ("{ color = 'amber', region = [50, 90, 60, 60] }", "passed"),
            ("{ color = 'red', region = [50, 90, 60, 60] }", "failed check_failed: amber"),
            ("{ text = 'Stop', color = 'red' }", "passed"),
            ("{ text = 'Stop', color = 'green' }", FAILED),
            ("'The screen shows \"Lamps\" in red'", FAILED),
        ],
    );
}

#[test]
fn a_unit_set_apart_and_a_wrapped_text_are_read_as_one() {
    let large = |canvas: Canvas, text: &str, x: i32| canvas.styled(text, (x, 90), LIGHT, INTER, 90.0);
    let values = [("50", 30), ("87", 330), ("31", 560)]
        .into_iter()
        .fold(Canvas::new(720, 300, DARK), |canvas, (text, x)| large(canvas, text, x));
    let texts = [
        ("km/h", 165, 90),
        ("mph", 352, 130),
        ("Door", 30, 210),
        ("open", 30, 238),
        ("Not", 330, 210),
        ("connected", 330, 238),
    ];
    let screen = texts.into_iter().fold(values, |canvas, (text, x, y)| canvas.text(text, x, y, LIGHT));
    assert_checks(
        &Rig::image(&screen.0),
        &[
            ("'The screen shows 50 km/h'", "passed"),
            ("{ number = 87, unit = 'mph' }", "passed"),
            ("'The screen shows 87 km/h'", FAILED),
            ("'The screen does not show 50 km/h'", FAILED),
            ("'The screen does not show 31 °C'", "error undecided: no unit"),
            ("'The screen does not show 87 km/h'", "passed"),
            ("{ text = 'Door open' }", "passed"),
            ("{ text = 'Door open', absent = true }", FAILED),
            ("{ text = 'Connected' }", FAILED),
        ],
    );
}

#[test]
fn a_switch_is_never_made_of_letters() {
    let page = image::open(crate::support::project("tests/screenshots/widget-factory-2.png")).unwrap().into_rgb8();
    assert_checks(
        &Rig::image(&page),
        &[("'\"Row 1\" is off'", "passed"), ("'\"Row 3\" is on'", "error undecided: no switch")],
    );
}

#[test]
fn a_minus_that_runs_into_an_icon_is_not_lost() {
    let weather = image::open(crate::support::project("tests/screenshots/qt-automotive.png")).unwrap().into_rgb8();
    let frosty = Canvas(weather).block([944, 171, 23, 5], [255; 3]);
    Rig::image(&frosty.0)
        .cases(&[("{ expect = { text = '31', region = [961, 144, 88, 51] } }", "failed check_failed")]);
}
