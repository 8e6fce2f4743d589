//! Displays, scales, tables, cards and messages, as panels and dashboards draw them.

use crate::states::{BLUE, INK, PAGE, expect, framed, label};
use crate::support::drawing::{Canvas, INTER};
use crate::support::scripted::Scripted;

const FAILED: &str = "failed check_failed";
const UNDECIDED: &str = "error undecided";

/// Digits of 116 pixels, by the letters of their segments.
fn seven_segments(canvas: Canvas, signs: &[&str]) -> Canvas {
    let segment = |name: char| match name {
        'a' => [13, 0, 31, 11],
        'b' => [46, 6, 11, 50],
        'c' => [46, 60, 11, 50],
        'd' => [13, 105, 31, 11],
        'e' => [0, 60, 11, 50],
        'f' => [0, 6, 11, 50],
        'g' => [12, 52, 33, 11],
        _ => [23, 105, 11, 11],
    };
    let all = signs.iter().zip(0..).flat_map(|(sign, place)| sign.chars().map(move |name| (segment(name), place)));
    all.fold(canvas, |canvas, ([x, y, width, height], place)| {
        canvas.block([50 + 70 * place + x, 80 + y, width, height], INK)
    })
}

#[test]
fn a_large_seven_segment_number_keeps_its_sign_and_its_point() {
    let panel = || label(framed(Canvas::new(520, 300, PAGE), [20, 50, 440, 180], [150; 3]), "Temperature", 20, 40);
    let panel = || label(panel(), "Climate chamber", 20, 280);
    let cases = [
        ("The temperature is -28.6", "passed"),
        ("The temperature is 28.6", FAILED),
        ("The temperature is -286", FAILED),
    ];
    expect(&cases, &seven_segments(panel(), &["g", "abged", "abcdefg", ".", "afgecd"]));
    expect(&[("The temperature is 28", UNDECIDED)], &seven_segments(panel(), &["abged", "abcdefg", "afge"]));
}

#[test]
fn a_bar_has_the_value_of_its_scale() {
    let bar = Canvas::new(300, 400, PAGE).block([140, 60, 18, 300], [205; 3]).block([140, 210, 18, 150], BLUE);
    let scale = ["140", "120", "100", "80", "60", "40"].iter().zip(0..);
    let bar = scale.fold(bar, |bar, (number, row)| label(bar, number, 172, 66 + 60 * row));
    let cases = [("The gauge reads 90", "passed"), ("The gauge reads 50", FAILED), ("The bar is half full", "passed")];
    expect(&cases, &label(bar, "Boiler", 124, 36));
}

#[test]
fn a_field_may_carry_its_label_in_its_frame_or_show_a_hint() {
    let outlined =
        |canvas: Canvas, y: u32| canvas.block([30, y, 320, 50], [120; 3]).block([31, y + 1, 318, 48], [255; 3]);
    let notched = |canvas: Canvas, name: &str, value: &str, y: u32| {
        let frame =
            outlined(canvas, y).block([42, y, 62, 1], [255; 3]).styled(name, (46, y as i32 + 5), [70; 3], INTER, 15.0);
        label(frame, value, 46, y as i32 + 32)
    };
    let form = notched(notched(Canvas::new(400, 340, [255; 3]), "Source", "Tank 4", 30), "Target", "Mixer", 110);
    let form = outlined(outlined(form, 190), 260).styled("Search recipes", (46, 222), [170; 3], INTER, 18.0);
    let cases = [
        ("The Source field shows Tank 4", "passed"),
        ("The Target field shows Tank 4", FAILED),
        ("The Source field is empty", FAILED),
        ("The \"Search recipes\" field is empty", "passed"),
    ];
    expect(&cases, &form);
}

/// A sidebar of three pages, and a table of two close rows.
fn customers() -> Canvas {
    let page = Canvas::new(800, 400, [255; 3]).block([0, 0, 170, 400], PAGE).block([200, 40, 560, 26], [215; 3]);
    let page = ["Overview", "Customers", "Setup"]
        .iter()
        .zip(0..)
        .fold(page, |page, (name, row)| label(page, name, 24, 50 + 40 * row));
    let rows = [["First name", "Last name", "Orders"], ["Julia", "Jefferson", "12"], ["Tim", "Northington", "7"]];
    let cells = rows
        .iter()
        .zip(0..)
        .flat_map(|(cells, row)| cells.iter().zip(0..).map(move |(cell, column)| (cell, row, column)));
    cells.fold(page, |page, (cell, row, column)| label(page, cell, 210 + 190 * column, 60 + 24 * row))
}

#[test]
fn a_table_is_not_judged_by_the_next_row_or_by_the_sidebar() {
    let cases = [
        ("Tim's last name is Northington", "passed"),
        ("Tim's last name in the table is Jefferson", FAILED),
        ("Two customers are listed", "passed"),
        ("Three customers are listed", FAILED),
        ("The sidebar has three entries", "passed"),
        ("The sidebar has two entries", FAILED),
    ];
    expect(&cases, &customers());
}

#[test]
fn a_message_may_be_reported_but_not_by_one_that_nearly_says_it() {
    let lines = [
        "Self test passed.",
        "Sensor of fan 2 has failed",
        "The door is not locked",
        "Press Start when the tank is full",
    ];
    let page = lines
        .iter()
        .zip(0..)
        .fold(Canvas::new(520, 330, PAGE), |page, (line, row)| label(page, line, 30, 50 + 70 * row));
    let cases = [
        ("A message reports that the self test passed", "passed"),
        ("A warning says that the door is not locked", "passed"),
        ("A warning says that the door is locked", UNDECIDED),
        ("A warning says that fan 2 has failed", UNDECIDED),
        ("A message says that the tank is full", UNDECIDED),
        ("A dialog reports that the self test passed", FAILED),
    ];
    expect(&cases, &page);
}

#[test]
fn a_dark_disc_over_its_label_is_a_lamp_that_is_off() {
    let lamp = |page: Canvas, name: &str, x: f32, color: [u8; 3]| {
        let disc = page.disc(x, 40.0, 14.0, [70; 3]).disc(x, 40.0, 12.5, [15; 3]).disc(x, 40.0, 9.0, color);
        disc.styled(name, (x as i32 - 25, 76), [235; 3], INTER, 18.0)
    };
    let cluster = lamp(lamp(Canvas::new(360, 120, [22; 3]), "Brake", 90.0, [60; 3]), "Ready", 250.0, [0, 170, 0]);
    let cases = [
        ("Brake is lit", FAILED),
        ("The Ready lamp is on", "passed"),
        ("Ready is green", "passed"),
        ("Brake is green", FAILED),
    ];
    expect(&cases, &cluster);
}

#[test]
fn a_step_is_one_tap_however_far_it_takes_the_value() {
    let showing = |value: &str| {
        let signs = Canvas::new(480, 200, PAGE)
            .block([190, 59, 16, 2], INK)
            .block([330, 59, 16, 2], INK)
            .block([337, 52, 2, 16], INK);
        label(label(label(signs, "Warn limit", 30, 66), value, 252, 66), "Driving", 30, 160)
    };
    let steps = "{ goal = 'Raise Warn limit by one step' }, { expect = 'Warn limit shows 130' }";
    for (after, verdict) in [("130", "passed"), ("110", FAILED), ("120", FAILED)] {
        let device = Scripted::start_tappable(vec![vec![(0, showing("120"))], vec![(50, showing(after))]]);
        device.rig("[timing]\ntimeout = '1s'").cases(&[(steps, verdict)]);
    }
}

#[test]
fn a_unit_keeps_its_case_and_one_that_is_not_known_is_not_taken_for_another() {
    let rows = [("Power", "12 mW"), ("Memory", "64 MB"), ("Output (pcs/shift)", "300")];
    let page = rows.iter().zip(0..).fold(Canvas::new(420, 200, PAGE), |page, ((name, value), row)| {
        label(label(page, name, 30, 50 + 50 * row), value, 260, 50 + 50 * row)
    });
    let cases = [
        ("Power is 12 mW", "passed"),
        ("Power is 12 MW", FAILED),
        ("Memory is 64 Mb", FAILED),
        ("\"Output (pcs/shift)\" is 300", "passed"),
        ("\"Output (pcs/shift)\" is 300 kg/h", UNDECIDED),
    ];
    expect(&cases, &page);
}

#[test]
fn a_reported_message_has_not_gone_when_a_word_of_it_changes() {
    let showing = |message: &str| label(label(Canvas::new(480, 200, PAGE), message, 30, 66), "Driving", 30, 160);
    let steps = "{ expect = 'A warning says that the rear door is locked' }, { tap = 'Driving' }, \
        { expect = 'The warning is gone' }";
    for (after, verdict) in [("Ready", "passed"), ("The rear door is not locked", UNDECIDED)] {
        let pages = vec![vec![(0, showing("The rear door is locked"))], vec![(50, showing(after))]];
        Scripted::start_tappable(pages).rig("[timing]\ntimeout = '1s'").cases(&[(steps, verdict)]);
    }
}

#[test]
fn a_bar_of_segments_is_as_full_as_they_are_lit() {
    let segment = |page: Canvas, at: u32| page.block([130 + 16 * at, 40, 12, 30], if at < 6 { BLUE } else { [205; 3] });
    let page = label(label((0..8).fold(Canvas::new(360, 160, PAGE), segment), "Diesel", 30, 62), "Driving", 30, 130);
    let cases = [
        ("The Diesel bar is at about 75%", "passed"),
        ("The Diesel bar is full", FAILED),
        ("The Diesel bar is half full", FAILED),
    ];
    expect(&cases, &page);
}

#[test]
fn a_list_may_have_columns_and_no_headers() {
    let rows =
        [["Morning Light", "Verne", "3:12"], ["Coastal Road", "Harbours", "4:05"], ["Last Exit", "Bloom", "3:37"]];
    let card = label(framed(Canvas::new(560, 300, PAGE), [20, 20, 520, 250], [180; 3]), "Playlist", 40, 56);
    let page = rows.iter().zip(0..).fold(card, |page, ([title, artist, length], row)| {
        let y = 110 + 50 * row;
        label(label(page, title, 40, y).styled(artist, (260, y), [110; 3], INTER, 15.0), length, 470, y)
    });
    let cases = [
        ("The playlist has three entries", "passed"),
        ("The playlist has four entries", FAILED),
        ("Coastal Road is 4:05 long", "passed"),
        ("Coastal Road is 3:12 long", FAILED),
        ("The last track is Last Exit", "passed"),
    ];
    expect(&cases, &page);
}

#[test]
fn the_value_beside_an_entry_is_no_entry_of_its_own() {
    let rows =
        [["Coast FM", "88.6 MHz"], ["Jazz Lounge", "91.3 MHz"], ["City Talk", "95.8 MHz"], ["Sport Live", "99.1 MHz"]];
    let card = framed(Canvas::new(640, 400, PAGE), [20, 60, 400, 260], [180; 3]).block([24, 130, 392, 50], BLUE);
    let page = rows.iter().zip(0..).fold(card, |page, ([name, frequency], row)| {
        let (y, ink) = (106 + 56 * row, if row == 1 { [255; 3] } else { INK });
        page.styled(name, (40, y), ink, INTER, 18.0).styled(frequency, (310, y), ink, INTER, 18.0)
    });
    let cases = [
        ("The third item is City Talk", "passed"),
        ("The second item is City Talk", FAILED),
        ("The time is 14:37", "passed"),
        ("The time is 14:38", FAILED),
    ];
    expect(&cases, &label(page, "14:37  8°C outside", 20, 34));
}

#[test]
fn a_see_through_button_on_a_dark_page_is_disabled() {
    let page = Canvas::new(420, 200, [33, 37, 41]).styled("Packaging", (30, 40), [222; 3], INTER, 17.0);
    let page = page.block([30, 80, 64, 38], [20, 84, 179]).styled("Start", (43, 105), [177, 179, 180], INTER, 16.0);
    let page = page.block([230, 140, 64, 38], [13, 110, 253]).styled("Stop", (244, 165), [255; 3], INTER, 16.0);
    let cases = [
        ("The Start button is enabled", FAILED),
        ("The Start button is disabled", "passed"),
        ("The Stop button is enabled", "passed"),
    ];
    expect(&cases, &page);
}

#[test]
fn a_badge_is_not_any_text_with_its_word() {
    let page = label(label(Canvas::new(420, 200, PAGE), "Filler", 30, 56), "Offline", 30, 150);
    let page = page.block([200, 36, 84, 28], [20, 140, 60]).styled("Running", (210, 56), [255; 3], INTER, 17.0);
    let cases = [
        ("A green Running badge is shown next to Filler", "passed"),
        ("The Running badge is red", FAILED),
        ("The badge next to Filler shows Running", "passed"),
        ("A Fault badge is shown", FAILED),
        ("An Offline badge is shown", UNDECIDED),
        ("The \"Running\" badge is not shown", FAILED),
    ];
    expect(&cases, &page);
}
