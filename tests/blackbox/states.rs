//! Words that may mean two states, and widgets that are known by their place or by what a touch has opened.

use crate::support::Rig;
use crate::support::drawing::{Canvas, INTER};
use crate::support::scripted::Scripted;

pub const PAGE: [u8; 3] = [238; 3];
pub const INK: [u8; 3] = [20; 3];
pub const BLUE: [u8; 3] = [30, 110, 230];

pub fn label(canvas: Canvas, text: &str, x: i32, baseline: i32) -> Canvas {
    canvas.styled(text, (x, baseline), INK, INTER, 18.0)
}

pub fn framed(canvas: Canvas, [x, y, width, height]: [u32; 4], border: [u8; 3]) -> Canvas {
    canvas.block([x, y, width, height], border).block([x + 1, y + 1, width - 2, height - 2], [255; 3])
}

pub fn expect(cases: &[(&str, &str)], canvas: &Canvas) {
    let steps: Vec<String> = cases.iter().map(|(sentence, _)| format!("{{ expect = '''{sentence}''' }}")).collect();
    Rig::image(&canvas.0).cases(&Vec::from_iter(steps.iter().zip(cases).map(|(step, case)| (step.as_str(), case.1))));
}

#[test]
fn an_empty_ring_that_can_be_used_does_not_pass_as_disabled() {
    let ring = |canvas: Canvas, (name, row): (&&str, i32)| {
        let y = 40 + 36 * row;
        label(canvas.disc(40.0, y as f32, 10.0, [90; 3]).disc(40.0, y as f32, 8.5, [255; 3]), name, 60, y + 6)
    };
    let rings = ["Eco", "Sport", "Radio button 3"].iter().zip(0..).fold(Canvas::new(300, 160, PAGE), ring);
    let cases = [
        ("Sport is disabled", "error undecided"),
        ("Sport is greyed out", "failed check_failed"),
        ("Radio button 3 is disabled", "failed check_failed"),
        ("Radio button 3 is enabled", "passed"),
        ("Eco is enabled", "passed"),
        ("The top radio button is selected", "passed"),
        ("The middle radio button is selected", "failed check_failed"),
        ("The first two radio buttons are selected", "failed check_failed"),
        ("Eco and Sport are listed in this order", "passed"),
        ("Sport and Eco are listed in this order", "failed check_failed"),
        ("The background is light", "passed"),
        ("The background is dark", "failed check_failed"),
    ];
    expect(&cases, &rings.disc(40.0, 40.0, 4.5, INK));
}

#[test]
fn a_field_has_the_colour_of_its_border_and_the_text_of_its_twin() {
    let rows = [
        ("Home", "Kassel", [220, 30, 30]),
        ("Postal", "Kassel", [150; 3]),
        ("Work", "Bremen", [150; 3]),
        ("Note", "", [150; 3]),
    ];
    let form = rows.iter().zip(0..).fold(Canvas::new(460, 240, PAGE), |canvas, ((name, text, border), row)| {
        let field = framed(canvas, [130, 20 + 50 * row as u32, 280, 34], *border);
        label(label(field, name, 30, 43 + 50 * row), text, 140, 43 + 50 * row)
    });
    let cases = [
        ("The Home field gets a red border", "passed"),
        ("The Postal field gets a red border", "failed check_failed"),
        ("Postal shows the same text as Home", "passed"),
        ("Work shows the same text as Home", "failed check_failed"),
        ("Note is empty", "passed"),
        ("Note and Work are empty", "failed check_failed"),
    ];
    expect(&cases, &form);
}

#[test]
fn only_a_unit_may_be_left_out_of_a_label() {
    let rows = [("Flow (l/min)", "12"), ("Pressure (min/max)", "4")];
    let form = rows.iter().zip(0..).fold(Canvas::new(460, 140, PAGE), |canvas, ((name, text), row)| {
        let field = framed(canvas, [230, 20 + 50 * row as u32, 180, 34], [150; 3]);
        label(label(field, name, 30, 43 + 50 * row), text, 240, 43 + 50 * row)
    });
    expect(
        &[("Flow is 12", "passed"), ("Flow is 12 bar", "failed check_failed"), ("Pressure is 4", "error undecided")],
        &form,
    );
}

#[test]
fn a_slider_is_known_by_its_place_among_its_like() {
    let slider = |canvas: Canvas, (knob, row): (&u32, u32)| {
        let y = 40 + 50 * row;
        canvas.block([40, y, 300, 6], [200; 3]).block([40, y, *knob, 6], BLUE).disc(
            (40 + knob) as f32,
            y as f32 + 3.0,
            10.0,
            BLUE,
        )
    };
    let sliders =
        [60, 150, 240].iter().zip(0..).fold(label(Canvas::new(400, 420, PAGE), "Sound settings", 40, 380), slider);
    let cases = [
        ("The bottom slider is at about 80%", "passed"),
        ("The middle slider is at about 50%", "passed"),
        ("The top slider is at about 50%", "failed check_failed"),
    ];
    expect(&cases, &sliders);
}

fn after_tap(after: Canvas, before: Canvas, steps: &str, verdict: &str) {
    let device = Scripted::start_tappable(vec![vec![(0, before)], vec![(50, after)]]);
    device.rig("[timing]\ntimeout = '1s'").cases(&[(steps, verdict)]);
}

fn toolbar() -> Canvas {
    let page = label(framed(Canvas::new(480, 320, PAGE), [20, 20, 110, 32], [120; 3]), "Attach", 47, 42);
    (0..5).fold(page, |page, row| label(page, "Notes of the early shift", 200, 110 + 30 * row))
}

#[test]
fn texts_that_come_under_a_button_are_a_list_only_if_they_have_an_edge() {
    let items = |canvas: Canvas| label(label(canvas, "Image", 36, 78), "Document", 36, 104);
    let steps = "{ goal = 'Tap Attach' }, { expect = 'A menu with two entries opens' }";
    after_tap(items(framed(toolbar(), [20, 54, 140, 62], [120; 3])), toolbar(), steps, "passed");
    after_tap(items(toolbar()), toolbar(), steps, "failed check_failed");
}

#[test]
fn a_button_on_a_page_that_has_just_opened_has_not_become_active() {
    let with_eco = |ink: [u8; 3]| {
        let row = label(framed(toolbar(), [20, 260, 110, 32], [120; 3]), "Sport", 51, 282);
        framed(row, [150, 260, 110, 32], [120; 3]).styled("Eco", (189, 282), ink, INTER, 18.0)
    };
    let steps = "{ goal = 'Tap Attach' }, { expect = 'Eco becomes active' }";
    after_tap(with_eco(INK), with_eco([195; 3]), steps, "passed");
    after_tap(with_eco(INK), toolbar(), steps, "failed check_failed");
}

#[test]
fn a_lone_grey_switch_with_sharp_corners_has_no_known_state() {
    let switch = Canvas::new(420, 120, [24; 3]).block([280, 44, 64, 32], [95; 3]).block([284, 48, 24, 24], [255; 3]);
    let panel = switch.styled("Lane assist", (30, 67), [235; 3], INTER, 22.0);
    let cases = ["off", "on"].map(|state| format!("{{ expect = {{ switch = 'Lane assist', state = '{state}' }} }}"));
    Rig::image(&panel.0).cases(&[(&cases[0], "error undecided"), (&cases[1], "error undecided")]);
}
