//! Controls as the makers of panels and old toolkits draw them. Each true sentence has a false twin.

use crate::controls::listing;
use crate::looks::{BLUE, WHITE, column, frame, text};
use crate::panels::assert_twins;
use crate::support::Rig;
use crate::support::drawing::{Canvas, DARK, INTER};

const NAMES: [&str; 3] = ["Defrost", "Roaming", "Subtitles"];
const PAGE: [u8; 3] = [217; 3];

fn assert_no_state(canvas: &Canvas, states: &[&str]) {
    let listed = listing(canvas);
    assert!(states.iter().all(|state| !listed.contains(&format!("({state}"))), "{listed}");
}

#[test]
fn a_switch_whose_knob_says_its_state_is_read_by_that_word() {
    let switches =
        [true, false, true].into_iter().zip(0..).fold(Canvas::new(380, 190, DARK), |canvas, (is_on, row)| {
            let (top, (x, knob, word)) = (36 + 44 * row, if is_on { (76, BLUE, "ON") } else { (24, [120; 3], "OFF") });
            let halves = canvas.block([24, top, 104, 34], [70; 3]).block([x, top, 52, 34], knob);
            halves.styled(word, (x as i32 + if is_on { 13 } else { 9 }, top as i32 + 23), WHITE, INTER, 17.0)
        });
    assert_twins(
        &column(switches, &NAMES, 146, WHITE),
        &[("Defrost is on", "Defrost is off"), ("Roaming is off", "Roaming is on")],
    );
}

#[test]
fn a_round_knob_at_the_left_is_not_on_though_its_track_says_so() {
    let track = Canvas::new(380, 110, WHITE).block([41, 36, 60, 34], [150; 3]);
    let switch = track.disc(41.0, 53.0, 17.0, [150; 3]).disc(101.0, 53.0, 17.0, [150; 3]).disc(41.0, 53.0, 14.0, WHITE);
    assert_no_state(&column(switch.styled("ON", (72, 59), WHITE, INTER, 17.0), &NAMES[..1], 140, DARK), &["on"]);
}

#[test]
fn filled_discs_beside_one_with_a_dot_are_empty_radio_buttons() {
    let discs =
        |y: &[f32]| y.iter().fold(Canvas::new(320, 190, DARK), |canvas, y| canvas.disc(38.0, *y, 14.0, [35, 80, 140]));
    let radios = column(discs(&[53.0, 97.0, 141.0]).disc(38.0, 97.0, 8.0, [90, 165, 255]), &NAMES, 64, WHITE);
    assert_twins(
        &radios,
        &[("Roaming is selected", "Defrost is on"), ("Subtitles is not selected", "Subtitles is on")],
    );
    let lamps = listing(&column(discs(&[53.0, 97.0, 141.0]), &NAMES, 64, WHITE));
    assert!(lamps.contains("lamp \"Defrost\" (on"), "{lamps}");
}

#[test]
fn marks_far_smaller_than_their_labels_are_read() {
    let boxes = (0..3).fold(Canvas::new(420, 220, PAGE), |canvas, row| {
        let top = 44 + 52 * row;
        let empty = canvas.block([24, top, 13, 13], [110; 3]).block([25, top + 1, 11, 11], WHITE);
        let crossed = (0..7 * (row % 2)).fold(empty, |canvas, by| {
            canvas.block([27 + by, top + 3 + by, 2, 1], DARK).block([32 - by, top + 3 + by, 2, 1], DARK)
        });
        crossed.styled(NAMES[row as usize], (44, top as i32 + 17), DARK, INTER, 34.0)
    });
    assert_twins(&boxes, &[("Roaming is ticked", "Defrost is ticked"), ("Defrost is not ticked", "Roaming is off")]);
}

#[test]
fn a_box_filled_to_its_rim_is_on_only_beside_an_empty_one() {
    let boxes = |filled: &[u32], inset: u32| {
        let boxes = (0..3).fold(Canvas::new(320, 190, PAGE), |canvas, row| {
            let (top, side) = (46 + 44 * row, 14 - 2 * inset);
            let empty = canvas
                .block([24, top, 16, 16], WHITE)
                .block([24, top, 15, 15], [130; 3])
                .block([25, top + 1, 14, 14], WHITE);
            if filled.contains(&row) {
                empty.block([25 + inset, top + 1 + inset, side, side], [74, 105, 132])
            } else {
                empty
            }
        });
        column(boxes, &NAMES, 50, DARK)
    };
    assert_twins(&boxes(&[1], 0), &[("Roaming is ticked", "Defrost is ticked")]);
    assert_no_state(&boxes(&[0, 1, 2], 0), &["on"]);
    assert_no_state(&boxes(&[1], 3), &["on"]);
}

#[test]
fn the_one_enabled_label_among_unknown_marks_is_not_selected() {
    let marks = (0..3).fold(Canvas::new(320, 190, WHITE), |canvas, row| {
        let top = 42 + 44 * row;
        let cross =
            canvas.block([24, top, 20, 3], DARK).block([24, top, 3, 20], DARK).block([32, top + 8, 12, 12], DARK);
        text(cross, NAMES[row as usize], 56, top as i32 + 18, if row == 1 { DARK } else { [150; 3] })
    });
    assert_no_state(&marks, &["selected", "unselected"]);
}

#[test]
fn a_knob_inside_a_trough_is_a_slider_and_a_scroll_bar_is_none() {
    let trough = |canvas: Canvas, top: u32, percent: u32| {
        frame(canvas, [170, top, 304, 22], [130; 3], [190; 3]).block([172 + 27 * percent / 10, top + 2, 30, 18], BLUE)
    };
    let sliders = trough(trough(Canvas::new(520, 150, PAGE), 42, 20), 86, 70);
    assert_twins(
        &column(sliders, &["Volume", "Balance"], 24, DARK),
        &[("The Volume slider is at about 20%", "The Balance slider is at about 20%")],
    );
    let pane = frame(Canvas::new(520, 220, PAGE), [170, 20, 304, 150], [130; 3], WHITE);
    let listed = listing(&text(trough(pane, 168, 40), "History", 24, 186, DARK));
    assert!(!listed.contains("slider"), "{listed}");
}

#[test]
fn a_number_with_a_cursor_on_one_digit_is_read_whole() {
    let field = frame(Canvas::new(380, 110, WHITE), [150, 32, 120, 42], [120; 3], WHITE);
    let digits = text(text(field, "28", 162, 60, DARK).block([185, 42, 13, 23], BLUE), "7", 186, 60, WHITE);
    assert_twins(&column(digits, &["Retries"], 24, DARK), &[("Retries is 287", "Retries is 7")]);
}

#[test]
fn a_field_whose_text_is_selected_may_have_the_focus() {
    let fields = (0..3).fold(Canvas::new(520, 190, PAGE), |canvas, row| {
        let field = frame(canvas, [170, 35 + 44 * row, 300, 36], [120; 3], WHITE);
        let (field, ink) = if row == 1 { (field.block([178, 84, 76, 26], [60; 3]), WHITE) } else { (field, DARK) };
        text(field, "Gateway", 179, 60 + 44 * row as i32, ink)
    });
    let (form, step) = (column(fields, &["Host", "Relay", "Proxy"], 24, DARK), "{ expect = 'Relay has the focus' }");
    Rig::image(&form.0).cases(&[(step, "error undecided")]);
}

#[test]
fn a_wide_tab_with_its_name_at_the_left_is_no_field() {
    let bar = Canvas::new(720, 160, [240; 3]).block([244, 20, 228, 44], WHITE);
    let tabs = ["Network", "Overview", "Sound"].iter().zip(0..);
    assert_twins(
        &tabs.fold(bar, |canvas, (name, at)| {
            text(canvas, name, 36 + 224 * at, 50, if at == 1 { DARK } else { [90; 3] })
        }),
        &[("Overview is selected", "Network is selected")],
    );
}
