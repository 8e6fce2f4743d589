//! Dials, steppers, segments and cards, in the words of a test case. Each true sentence has a false twin.

use crate::panels::assert_twins;
use crate::support::Rig;
use crate::support::drawing::{Canvas, DARK, INTER, LIGHT};

const PAGE: [u8; 3] = [234, 238, 244];
const WHITE: [u8; 3] = [255; 3];
const FACE: [u8; 3] = [226, 231, 240];
const BLUE: [u8; 3] = [20, 100, 215];

fn label(canvas: Canvas, text: &str, x: u32, baseline: u32, color: [u8; 3]) -> Canvas {
    canvas.styled(text, (x as i32, baseline as i32), color, INTER, 21.0)
}

/// Buttons of 110 pixels with a seam between them.
fn segments(canvas: Canvas, options: &[(&str, [u8; 3])], x: u32, y: u32) -> Canvas {
    options.iter().zip(0..).fold(canvas, |canvas, ((text, face), at)| {
        let (left, ink) = (x + 112 * at, if *face == FACE { DARK } else { WHITE });
        label(canvas.block([left, y, 110, 48], *face), text, left + 55 - 5 * text.len() as u32, y + 31, ink)
    })
}

fn on_dial(degrees: f32, radius: f32) -> (f32, f32) {
    (200.0 + radius * degrees.to_radians().sin(), 190.0 - radius * degrees.to_radians().cos())
}

/// Its seven numbers stand 40 degrees apart, and its red needle points between the fourth and the fifth.
fn dial(numbers: [&str; 7]) -> Canvas {
    let numbered = numbers.iter().zip(0..).fold(Canvas::new(400, 340, DARK), |canvas, (text, step)| {
        let (x, y) = on_dial(-120.0 + 40.0 * step as f32, 135.0);
        label(canvas, text, x as u32 - 5 * text.len() as u32, y as u32 + 7, LIGHT)
    });
    (0..100)
        .map(|along| on_dial(20.0, along as f32))
        .fold(numbered, |canvas, (x, y)| canvas.disc(x, y, 2.0, [240, 50, 40]))
}

const SPEEDS: [&str; 7] = ["20", "40", "60", "80", "100", "120", "140"];

#[test]
fn a_red_zone_begins_at_its_number() {
    let band = (80..=120).map(|degrees| on_dial(degrees as f32, 165.0));
    assert_twins(
        &band.fold(dial(SPEEDS), |canvas, (x, y)| canvas.disc(x, y, 4.0, [220, 30, 30])),
        &[
            ("The red zone of the dial begins at 120", "The red zone of the dial begins at 100"),
            ("The scale of the dial is red from 120 to 140", "The scale of the dial is red from 120 to 130"),
        ],
    );
}

#[test]
fn a_needle_must_agree_with_the_digits() {
    let with_digits = |digits: &str| dial(SPEEDS).styled(digits, (178, 275), LIGHT, INTER, 44.0).0;
    let step = "{ expect = 'The needle agrees with the digits' }";
    Rig::image(&with_digits("90")).cases(&[(step, "passed")]);
    Rig::image(&with_digits("50")).cases(&[(step, "failed check_failed")]);
}

#[test]
fn a_comma_on_a_scale_parts_thousands() {
    let dial = dial(["1,000", "1,500", "2,000", "2,500", "3,000", "3,500", "4,000"]);
    assert_twins(&dial, &[("The needle is near 2750", "The needle is near 2.75")]);
}

#[test]
fn a_dial_has_its_scale_and_the_colour_of_its_needle() {
    assert_twins(
        &dial(SPEEDS),
        &[
            ("The needle is red", "The needle is white"),
            ("The scale of the dial runs from 20 to 140", "The scale of the dial runs from 0 to 140"),
            ("The scale of the dial goes up to 140", "The scale of the dial goes up to 120"),
        ],
    );
}

#[test]
fn the_side_of_a_slider_is_a_place_whichever_way_it_fills() {
    let track = Canvas::new(480, 160, WHITE).block([40, 96, 400, 8], [200; 3]).block([340, 96, 100, 8], BLUE);
    let slider = label(track.disc(340.0, 100.0, 13.0, BLUE), "Balance", 40, 60, DARK);
    assert_twins(&slider, &[("The Balance slider is in the right half", "The Balance slider is in the left half")]);
}

#[test]
fn the_round_buttons_of_a_stepper_are_no_dials() {
    let card = |canvas: Canvas, title: &str, value: &str, x: u32| {
        let faces = [60, 380]
            .iter()
            .fold(canvas.block([x, 20, 440, 160], WHITE), |canvas, by| canvas.disc((x + by) as f32, 110.0, 34.0, FACE));
        let signs = faces
            .block([x + 51, 109, 18, 3], DARK)
            .block([x + 371, 109, 17, 3], DARK)
            .block([x + 378, 102, 3, 17], DARK);
        label(signs, title, x + 26, 56, DARK).styled(value, (x as i32 + 155, 126), DARK, INTER, 50.0)
    };
    let zones = card(card(Canvas::new(940, 200, PAGE), "Driver", "22.5°C", 20), "Passenger", "20.0°C", 480);
    assert_twins(
        &zones,
        &[
            ("The driver temperature is 22.5°C", "The driver temperature is 20.0°C"),
            ("The Passenger spin box shows 20.0°C", "The Passenger spin box shows 22.5°C"),
        ],
    );
    Rig::image(&zones.0).cases(&[("{ expect = 'A dial is shown' }", "error undecided")]);
}

#[test]
fn a_label_has_the_value_of_the_segments_under_it() {
    let row = |canvas: Canvas, title: &str, options: &[(&str, [u8; 3])], y: u32| {
        segments(label(canvas, title, 40, y, DARK), options, 40, y + 16)
    };
    let flow = row(Canvas::new(440, 280, WHITE), "Air flow", &[("Face", FACE), ("Feet", BLUE), ("Screen", FACE)], 50);
    let both = row(flow, "Seat heating", &[("Low", FACE), ("Medium", FACE), ("High", BLUE)], 170);
    assert_twins(
        &both,
        &[("Air flow is set to Feet", "Air flow is set to Face"), ("Seat heating is High", "Seat heating is Feet")],
    );
}

#[test]
fn a_plain_button_between_two_coloured_ones_is_not_the_lit_one() {
    let (navy, faces) = ([8, 28, 50], [("Mute", [50, 200, 255]), ("Hold", [14, 40, 66]), ("Hang up", [215, 45, 45])]);
    let call = segments(Canvas::new(440, 160, navy), &faces, 50, 60);
    assert_twins(&call, &[("Hold is not highlighted", "Hold is highlighted")]);
}

#[test]
fn a_card_is_known_by_its_tag_and_has_the_status_that_it_names() {
    let card = |canvas: Canvas, title: &str, [status, current]: [&str; 2], x: u32| {
        let titled = canvas
            .block([x, 20, 280, 220], WHITE)
            .text(title, x as i32 + 14, 54, DARK)
            .block([x + 14, 68, 252, 1], [110; 3]);
        let rows = [("Status", status, 120), ("Current", current, 180)];
        rows.iter().fold(titled, |canvas, (name, value, y)| {
            label(label(canvas, name, x + 14, *y, DARK), value, x + 165, *y, DARK)
        })
    };
    let first = card(Canvas::new(620, 260, PAGE), "Pump P-101", ["RUNNING", "18.6 A"], 20);
    let pumps = card(first, "Pump P-102", ["STOPPED", "0.0 A"], 320);
    assert_twins(
        &pumps,
        &[
            ("P-101 is RUNNING", "P-102 is RUNNING"),
            ("P-101 draws 18.6 A", "P-102 draws 18.6 A"),
            ("The status of P-102 is STOPPED", "The status of P-101 is STOPPED"),
            ("Two pumps are shown", "Two pumps are running"),
        ],
    );
}

#[test]
fn what_is_under_a_title_ends_with_its_card() {
    let card = |canvas: Canvas, title: &str, options: &[(&str, [u8; 3])], y: u32| {
        let titled = label(canvas.block([20, y, 400, 150], WHITE), title, 40, y + 36, DARK);
        options
            .iter()
            .zip(0..)
            .fold(titled, |canvas, (option, row)| segments(canvas, &[*option], 40 + 20 * row, y + 46 + 52 * row))
    };
    let first = card(Canvas::new(440, 360, [190, 198, 210]), "Doors", &[("Open", FACE), ("Shut", FACE)], 20);
    let cards = card(first, "Lights", &[("Flash", FACE)], 190);
    assert_twins(&cards, &[("There are two buttons under Doors", "There are three buttons under Doors")]);
}

#[test]
fn the_fullest_bar_is_found_among_its_like() {
    let bar = |canvas: Canvas, (name, percent, y): (&str, u32, u32)| {
        label(canvas, name, 40, y, DARK)
            .block([40, y + 14, 400, 20], [205; 3])
            .block([40, y + 14, 4 * percent, 20], BLUE)
    };
    let levels =
        [("Salt", 15, 50), ("Water", 55, 140), ("Glycol", 85, 230)].into_iter().fold(Canvas::new(480, 310, WHITE), bar);
    assert_twins(
        &levels,
        &[
            ("Glycol is the fullest", "Water is the fullest"),
            ("Salt has the shortest bar", "Glycol has the shortest bar"),
        ],
    );
}

#[test]
fn the_knob_of_a_switch_has_its_side() {
    let switch = |canvas: Canvas, y: u32, track: [u8; 3], knob: f32| {
        let middle = y as f32 + 16.0;
        canvas
            .disc(256.0, middle, 16.0, track)
            .disc(288.0, middle, 16.0, track)
            .block([256, y, 32, 32], track)
            .disc(knob, middle, 12.0, WHITE)
    };
    let labels = label(label(Canvas::new(360, 180, PAGE), "Heating", 40, 54, DARK), "Lighting", 40, 124, DARK);
    assert_twins(
        &switch(switch(labels, 30, BLUE, 288.0), 100, [150; 3], 256.0),
        &[
            (
                "The first switch is on and its knob is on the right",
                "The first switch is on and its knob is on the left",
            ),
            (
                "The second switch is off and its knob is on the left",
                "The second switch is off and its knob is on the right",
            ),
        ],
    );
}

#[test]
fn a_swatch_has_its_colour() {
    let button = Canvas::new(360, 140, WHITE).block([150, 40, 150, 44], [205; 3]).block([156, 46, 138, 32], BLUE);
    assert_twins(&label(button, "Trace", 40, 70, DARK), &[("The colour swatch is blue", "The colour swatch is red")]);
}

#[test]
fn a_calendar_is_known_by_its_weeks() {
    let days = |per_row: u32| {
        (0..28).fold(Canvas::new(520, 300, WHITE), |canvas, day| {
            label(canvas, &(day + 1).to_string(), 30 + 68 * (day % per_row), 50 + 52 * (day / per_row), DARK)
        })
    };
    Rig::image(&days(7).0).cases(&[("{ expect = 'A calendar is shown' }", "passed")]);
    Rig::image(&days(6).0).cases(&[("{ expect = 'A calendar is shown' }", "error undecided")]);
}

#[test]
fn selected_digits_are_read_in_their_box() {
    for (digit, other) in [("6", "8"), ("7", "1")] {
        let field = Canvas::new(300, 70, PAGE).block([150, 24, 56, 22], BLUE).block([151, 25, 54, 20], WHITE);
        let selected = field.block([155, 27, 10, 16], [48, 140, 198]).block([155, 27, 1, 16], [207, 115, 57]).styled(
            digit,
            (156, 40),
            WHITE,
            INTER,
            15.0,
        );
        let shows = |digit: &str| format!("Copies is {digit}");
        assert_twins(&selected.styled("Copies:", (80, 40), DARK, INTER, 15.0), &[(&shows(digit), &shows(other))]);
    }
}
