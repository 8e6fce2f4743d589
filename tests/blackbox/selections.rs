//! Which item or tab is selected, where a theme makes the rows look like fields or the tabs like a table.

use crate::controls::{listing, ticked};
use crate::looks::{BLUE, WHITE, column, frame, text};
use crate::panels::assert_twins;
use crate::support::drawing::{Canvas, DARK};

const ITEMS: [&str; 4] = ["Podcasts", "Classical", "Talk radio", "Audio books"];

fn assert_only_second_is_selected(canvas: &Canvas) {
    assert_twins(
        canvas,
        &[("Classical is selected", "Podcasts is selected"), ("Talk radio is not selected", "Talk radio is selected")],
    );
}

fn assert_none_is_selected(canvas: &Canvas) {
    let listed = listing(canvas);
    assert!(!listed.contains("(selected"), "{listed}");
}

#[test]
fn the_one_item_with_a_tick_before_or_after_it_is_selected() {
    for x in [40.0, 300.0] {
        let menu = |rows: &[f32]| {
            let list =
                column(frame(Canvas::new(380, 240, WHITE), [20, 24, 310, 196], [200; 3], WHITE), &ITEMS, 64, DARK);
            rows.iter().fold(list, |canvas, y| ticked(canvas, x, *y, BLUE))
        };
        assert_only_second_is_selected(&menu(&[97.0]));
        assert_none_is_selected(&menu(&[97.0, 185.0]));
    }
}

#[test]
fn a_tick_far_after_an_item_with_no_frame_selects_it() {
    let names = ["Podcasts", "Classical", "Weather", "Traffic"];
    let menu = |ticks: &[f32]| {
        let ticks = ticks.iter().fold(Canvas::new(420, 230, WHITE), |canvas, y| ticked(canvas, 370.0, *y, DARK));
        column(ticks, &names, 24, DARK)
    };
    assert_twins(&menu(&[97.0]), &[("Classical is selected", "Weather is selected")]);
    assert_none_is_selected(&menu(&[97.0, 185.0]));
}

#[test]
fn the_rules_of_a_list_make_no_fields() {
    let ruled =
        || (0..4).fold(Canvas::new(380, 240, WHITE), |canvas, row| canvas.block([20, 74 + 44 * row, 310, 1], [150; 3]));
    assert_only_second_is_selected(&column(ruled().block([20, 76, 310, 42], [190, 215, 250]), &ITEMS, 30, DARK));
    assert_none_is_selected(&column(ruled(), &ITEMS, 30, DARK));
}

#[test]
fn a_glossy_row_with_round_ends_is_an_item() {
    let row = (0..38u32).fold(Canvas::new(380, 240, WHITE), |canvas, y| {
        let inset = (19.0 - (361.0 - (y as f32 - 18.5).powi(2)).sqrt()) as u32;
        let shade = if y < 19 { y as u8 } else { 90 - y as u8 };
        canvas.block([20 + inset, 78 + y, 310 - 2 * inset, 1], [190 - shade, 215 - shade, 250 - shade / 2])
    });
    assert_only_second_is_selected(&column(row, &ITEMS, 36, DARK));
}

#[test]
fn the_rest_of_a_tab_bar_is_no_field() {
    let bar = frame(Canvas::new(760, 200, WHITE), [14, 14, 730, 56], [200; 3], WHITE);
    let tabs = ["Devices", "Network", "Sound"].into_iter().zip(0..).fold(bar, |canvas, (name, at)| {
        let face = if at == 1 { [225; 3] } else { WHITE };
        frame(canvas, [14 + 130 * at, 14, 131, 56], [200; 3], face).centred(
            name,
            (79 + 130 * at as i32, 50),
            DARK,
            21.0,
        )
    });
    assert_twins(
        &text(tabs, "Brightness 80", 24, 140, DARK),
        &[
            ("The Network tab is selected", "The Sound tab is selected"),
            ("The Sound tab is not selected", "The Network tab is not selected"),
        ],
    );
}

#[test]
fn the_first_tab_is_no_item_over_the_title_of_its_page() {
    let page = [238; 3];
    let tabs = ["Network", "Advanced", "General"].into_iter().zip(0..);
    let tabs = tabs.fold(Canvas::new(520, 200, page).block([10, 52, 500, 1], [150; 3]), |canvas, (name, at)| {
        let x = 14 + 132 * at;
        let canvas = match at {
            1 => frame(canvas, [x, 12, 126, 41], [150; 3], page).block([x + 2, 51, 122, 2], page),
            _ => frame(canvas, [x, 16, 126, 37], [150; 3], [215; 3]),
        };
        text(canvas, name, x as i32 + 9, 42 - 2 * i32::from(at == 1), DARK)
    });
    assert_twins(&text(tabs, "Options", 23, 90, DARK), &[("The Advanced tab is selected", "Network is selected")]);
}

#[test]
fn a_shaded_bar_selects_no_tab_for_its_letters() {
    let bar = (0..44)
        .fold(Canvas::new(560, 120, WHITE), |canvas, y| canvas.block([14, 14 + y, 520, 1], [150 + 2 * y as u8; 3]));
    let tabs = ["Sound", "Display", "Service", "Network"].into_iter().zip(0..);
    assert_none_is_selected(&tabs.fold(bar, |canvas, (name, at)| text(canvas, name, 34 + 125 * at, 43, DARK)));
}
