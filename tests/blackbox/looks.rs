//! Lists, tabs and toggles in looks that are easily taken for something else. Each true sentence has a false twin.

use crate::panels::assert_twins;
use crate::support::drawing::{Canvas, DARK, INTER, LIGHT};
use crate::support::{Rig, project};

pub const WHITE: [u8; 3] = [255; 3];
pub const BLUE: [u8; 3] = [20, 100, 215];

pub fn text(canvas: Canvas, words: &str, x: i32, baseline: i32, color: [u8; 3]) -> Canvas {
    canvas.styled(words, (x, baseline), color, INTER, 21.0)
}

pub fn column(canvas: Canvas, texts: &[&str], x: i32, color: [u8; 3]) -> Canvas {
    texts.iter().zip(0..).fold(canvas, |canvas, (words, row)| text(canvas, words, x, 60 + 44 * row, color))
}

pub fn frame(canvas: Canvas, [x, y, width, height]: [u32; 4], edge: [u8; 3], face: [u8; 3]) -> Canvas {
    canvas.block([x, y, width, height], edge).block([x + 2, y + 2, width - 4, height - 4], face)
}

#[test]
fn a_list_is_not_the_labels_of_the_fields_in_the_next_column() {
    let list = Canvas::new(720, 240, WHITE).block([20, 30, 300, 44], [214, 228, 250]);
    let fields = (0..4).fold(column(list, &["Mixer", "Dryer", "Chiller", "Conveyor"], 36, DARK), |canvas, row| {
        frame(canvas, [380, 35 + 44 * row, 300, 36], [120; 3], WHITE)
    });
    assert_twins(
        &column(fields, &["North", "South", "East", "West"], 392, DARK),
        &[("Mixer is selected", "Mixer is not selected"), ("Chiller is not selected", "Chiller is selected")],
    );
}

#[test]
fn close_tabs_are_parted_and_the_underlined_one_is_no_field() {
    let tabs = [("History", 30), ("Devices", 109), ("Network", 195), ("Sound", 285)];
    let row = tabs.iter().fold(Canvas::new(420, 120, WHITE), |canvas, (name, x)| text(canvas, name, *x, 50, DARK));
    assert_twins(
        &row.block([101, 62, 84, 3], BLUE),
        &[
            ("The Devices tab is selected", "The Network tab is selected"),
            ("The Devices tab is underlined in blue", "The Devices tab is underlined in red"),
        ],
    );
}

#[test]
fn a_dot_that_stands_clear_of_its_ring_is_no_lamp() {
    let rings = (0..3).fold(Canvas::new(300, 190, DARK), |canvas, row| {
        let y = 53.0 + 44.0 * row as f32;
        canvas.disc(40.0, y, 10.0, [133; 3]).disc(40.0, y, 8.5, [59; 3])
    });
    let lit = [70, 150, 255];
    let chosen = rings.disc(40.0, 97.0, 10.0, lit).disc(40.0, 97.0, 8.5, [59; 3]).disc(40.0, 97.0, 6.0, lit);
    assert_twins(
        &column(chosen, &["Eco", "Comfort", "Sport"], 66, LIGHT),
        &[("There are three radio buttons", "There are two radio buttons"), ("Comfort is selected", "Eco is selected")],
    );
}

#[test]
fn what_is_only_a_little_fainter_than_its_twin_is_greyed_out() {
    let faded = |color: [u8; 3]| color.map(|level| 255 - (u32::from(255 - level) * 7 / 10) as u8);
    let rows = [("Alarms", DARK), ("Logging", faded(DARK)), ("Updates", DARK)];
    let boxes = rows.iter().zip(0..).fold(Canvas::new(520, 260, WHITE), |canvas, ((name, ink), row)| {
        text(frame(canvas, [30, 42 + 44 * row, 20, 20], *ink, WHITE), name, 64, 60 + 44 * row as i32, *ink)
    });
    let buttons = boxes.block([200, 190, 120, 44], BLUE).block([350, 190, 120, 44], faded(BLUE));
    assert_twins(
        &text(text(buttons, "Apply", 237, 219, WHITE), "Reset", 387, 219, WHITE),
        &[
            ("The Logging checkbox is greyed out", "The Alarms checkbox is greyed out"),
            ("The Apply button is enabled", "The Reset button is enabled"),
        ],
    );
}

#[test]
fn a_list_is_empty_only_where_a_note_says_so() {
    let note = text(Canvas::new(420, 200, WHITE), "No messages", 30, 60, DARK);
    Rig::image(&note.0).cases(&[
        ("{ expect = 'The message list is empty' }", "passed"),
        ("{ expect = 'No messages are left' }", "passed"),
        ("{ expect = 'The alarm list is empty' }", "error undecided"),
    ]);
    let list = frame(Canvas::new(420, 260, [234, 238, 244]), [20, 24, 300, 150], [150; 3], WHITE);
    let filled = column(list, &["Door open", "Fuel low", "Service due"], 36, DARK);
    Rig::image(&filled.0).cases(&[("{ expect = 'The message list is empty' }", "failed check_failed")]);
    Rig::image(&Canvas::new(420, 200, WHITE).block([0, 0, 420, 30], BLUE).0)
        .cases(&[("{ expect = 'The list is empty' }", "error undecided")]);
}

#[test]
fn a_notebook_answers_only_for_its_own_tabs() {
    let picture = image::open(project("tests/screenshots/widget-factory-1.png")).unwrap().into_rgb8();
    assert_twins(
        &Canvas(picture),
        &[
            ("The leftmost notebook stays on \"page 1\"", "The leftmost notebook stays on \"page 2\""),
            ("In the third notebook, \"page 1\" is selected", "In the third notebook, \"page 3\" is selected"),
        ],
    );
}

#[test]
fn a_switch_with_a_narrow_knob_is_read_by_its_word() {
    let rows = [("Pump", true), ("Heater", false), ("Fan", true)];
    let panel = rows.iter().zip(0..).fold(Canvas::new(360, 220, [222; 3]), |canvas, ((name, is_on), row)| {
        let (y, baseline) = (30 + 56 * row, 58 + 56 * row as i32);
        let (knob_x, word, word_x) = if *is_on { (110, "ON", 54) } else { (30, "OFF", 80) };
        let track = frame(canvas, [30, y, 110, 42], [160; 3], [205; 3]);
        let switch = frame(track, [knob_x, y, 30, 42], [160; 3], [232; 3]);
        text(text(switch, word, word_x, baseline, [70; 3]), name, 164, baseline, DARK)
    });
    assert_twins(
        &panel,
        &[
            ("The Pump switch is on", "The Pump switch is off"),
            ("The Heater switch is off", "The Heater switch is on"),
            ("There are three switches", "There are two switches"),
        ],
    );
}

#[test]
fn the_shadow_in_a_sunken_ring_is_no_dot() {
    let rings = (0..3).fold(Canvas::new(300, 190, [240; 3]), |canvas, row| {
        let y = 53.0 + 44.0 * row as f32;
        let ring = canvas.disc(40.0, y, 12.0, [140; 3]).disc(40.0, y, 10.5, [244; 3]);
        ring.disc(40.0, y, 7.5, [190; 3]).disc(40.5, y + 0.5, 6.0, [228; 3])
    });
    Rig::image(&column(rings.disc(40.0, 97.0, 7.5, [20, 90, 140]), &["Eco", "Comfort", "Sport"], 66, DARK).0).cases(&[
        ("{ expect = 'Comfort is selected' }", "passed"),
        ("{ expect = 'Eco is selected' }", "failed check_failed"),
    ]);
}

#[test]
fn a_toggle_whose_mark_alone_is_faded_is_greyed_out() {
    let rows = [("Alarms", [70; 3], WHITE), ("Logging", [205; 3], [243; 3]), ("Updates", [70; 3], WHITE)];
    let boxes = rows.iter().zip(0..).fold(Canvas::new(320, 190, WHITE), |canvas, ((name, edge, face), row)| {
        text(frame(canvas, [30, 42 + 44 * row, 20, 20], *edge, *face), name, 64, 60 + 44 * row as i32, DARK)
    });
    assert_twins(&boxes, &[("The Logging checkbox is greyed out", "The Updates checkbox is greyed out")]);
}

#[test]
fn a_screen_of_many_buttons_shows_which_one_is_greyed_out() {
    let names =
        ["Start", "Stop", "Reset", "Purge", "Drain", "Flush", "Prime", "Clean", "Home", "Load", "Save", "Print"];
    let more = ["Open", "Close", "Lock", "Test", "Send", "Copy", "Undo", "Help"];
    let keys = names.iter().chain(&more).zip(0..).fold(Canvas::new(740, 320, WHITE), |canvas, (name, at)| {
        let (x, y) = (20 + 144 * (at % 5), 20 + 74 * (at / 5));
        let (edge, ink) = if *name == "Undo" { ([215; 3], [185; 3]) } else { ([130; 3], DARK) };
        frame(canvas, [x, y, 110, 50], edge, [244; 3]).centred(name, (x as i32 + 55, y as i32 + 32), ink, 21.0)
    });
    assert_twins(
        &keys,
        &[
            ("The Undo button is disabled", "The Undo button is enabled"),
            ("The Help button is enabled", "The Start button is disabled"),
        ],
    );
}

#[test]
fn a_text_that_goes_on_with_a_row_of_buttons_is_one() {
    let faces = Canvas::new(520, 140, WHITE).block([30, 50, 110, 44], BLUE).block([156, 50, 110, 44], [228; 3]);
    let names = [("Apply", 85, WHITE), ("Reset", 211, DARK), ("Close", 337, DARK)];
    let row = names.iter().fold(faces, |canvas, (name, x, ink)| canvas.centred(name, (*x, 79), *ink, 21.0));
    assert_twins(&row, &[("There are three buttons", "There are two buttons")]);
}

#[test]
fn a_ring_around_one_check_box_takes_the_focus_from_a_coloured_button() {
    let ring = frame(Canvas::new(560, 270, WHITE), [24, 80, 32, 32], BLUE, WHITE);
    let boxes = (0..3).fold(ring, |canvas, row| frame(canvas, [30, 42 + 44 * row, 20, 20], [90; 3], WHITE));
    let buttons = [("Apply", BLUE, WHITE), ("Reset", [228; 3], DARK), ("Close", [228; 3], DARK)];
    let form = buttons.iter().zip(0..).fold(boxes, |canvas, ((name, face, ink), at)| {
        canvas.block([140 + 130 * at, 200, 110, 44], *face).centred(name, (195 + 130 * at as i32, 229), *ink, 21.0)
    });
    assert_twins(
        &column(form, &["Alarms", "Logging", "Updates"], 68, DARK),
        &[
            ("The Logging checkbox has the focus", "The Alarms checkbox has the focus"),
            ("The Apply button is enabled", "The Apply button has the focus"),
        ],
    );
}

#[test]
fn grey_tabs_with_faces_are_not_greyed_out() {
    let names = [("Sound", [140; 3]), ("Display", DARK), ("Network", [140; 3]), ("Service", [140; 3])];
    let tabs = names.iter().zip(0..).fold(Canvas::new(560, 240, WHITE), |canvas, ((name, ink), at)| {
        frame(canvas, [20 + 124 * at, 20, 122, 46], [205; 3], [247; 3]).centred(
            name,
            (81 + 124 * at as i32, 50),
            *ink,
            21.0,
        )
    });
    let page =
        text(text(tabs.block([144, 63, 122, 3], BLUE), "Brightness 80", 24, 140, DARK), "Contrast 50", 24, 190, DARK);
    assert_twins(&page, &[("The Display tab is selected", "The Sound tab is selected")]);
    Rig::image(&page.0).cases(&[("{ expect = 'The Sound button is disabled' }", "error undecided")]);
}

#[test]
fn buttons_that_are_all_greyed_out_need_no_enabled_one_beside_them() {
    let page = column(Canvas::new(560, 220, [239; 3]), &["Line speed", "Batch size", "Operator"], 24, [0; 3]);
    let buttons = ["Start", "Purge", "Reset"].iter().zip(0..).fold(page, |canvas, (name, row)| {
        let face = frame(canvas, [260, 30 + 56 * row, 260, 40], [190; 3], [248; 3]);
        face.centred(name, (390, 57 + 56 * row as i32), [186; 3], 21.0)
    });
    assert_twins(&buttons, &[("The Purge button is disabled", "The Start button is enabled")]);
}

/// Three fields, and under them a default button between two plain ones.
fn form(edges: [[u8; 3]; 3]) -> Canvas {
    let labels = column(Canvas::new(560, 270, WHITE), &["Recipe", "Operator", "Station"], 24, DARK);
    let fields = edges
        .iter()
        .zip(0..)
        .fold(labels, |canvas, (edge, row)| frame(canvas, [180, 35 + 44 * row, 320, 36], *edge, WHITE));
    let buttons = [("Reset", [228; 3], DARK), ("Apply", BLUE, WHITE), ("Close", [228; 3], DARK)];
    buttons.iter().zip(0..).fold(
        column(fields, &["Rye bread", "Night shift", "North"], 192, DARK),
        |canvas, ((name, face, ink), at)| {
            canvas.block([140 + 130 * at, 200, 110, 44], *face).centred(name, (195 + 130 * at as i32, 229), *ink, 21.0)
        },
    )
}

#[test]
fn the_field_with_a_coloured_edge_has_the_focus_unless_that_is_red() {
    let grey = [190; 3];
    assert_twins(&form([grey, BLUE, grey]), &[("The Operator field has the focus", "The Recipe field has the focus")]);
    Rig::image(&form([grey, [220, 53, 69], grey]).0)
        .cases(&[("{ expect = 'The Operator field has the focus' }", "error undecided")]);
}

#[test]
fn the_default_button_of_a_form_may_not_have_the_focus() {
    Rig::image(&form([[190; 3]; 3]).0).cases(&[
        ("{ expect = 'The Apply button has the focus' }", "error undecided"),
        ("{ expect = 'The Close button has the focus' }", "failed check_failed"),
    ]);
}

#[test]
fn a_dotted_frame_inside_a_button_is_the_focus() {
    let along = (0..26).flat_map(|dot| [[404 + 4 * dot, 204, 2, 2], [404 + 4 * dot, 238, 2, 2]]);
    let down = (0..9).flat_map(|dot| [[404, 204 + 4 * dot, 2, 2], [504, 204 + 4 * dot, 2, 2]]);
    assert_twins(
        &along.chain(down).fold(form([[190; 3]; 3]), |canvas, dot| canvas.block(dot, DARK)),
        &[("The Close button has the focus", "The Apply button has the focus")],
    );
}

#[test]
fn tabs_with_thick_borders_are_no_buttons() {
    let names = ["Sound", "Display", "Network", "Service"];
    let tabs = names.iter().zip(0..).fold(
        Canvas::new(560, 200, [53; 3]).block([20, 20, 500, 48], [25; 3]),
        |canvas, (name, at)| {
            let face = if *name == "Display" { [96; 3] } else { [66; 3] };
            canvas.block([24 + 124 * at, 24, 120, 40], face).centred(name, (84 + 124 * at as i32, 52), [215; 3], 21.0)
        },
    );
    let rig = Rig::image(&text(tabs, "Brightness 80", 24, 140, WHITE).0);
    rig.call(&["screen", "widgets", "--image", "screen.png"]).assert(0, &["the tab \"Network\" (unselected)"]);
}

#[test]
fn a_selected_row_that_merges_with_its_frame_is_no_label_between_two_fields() {
    let list =
        frame(Canvas::new(400, 200, [20; 3]), [30, 28, 320, 136], [102; 3], [20; 3]).block([30, 74, 320, 44], [102; 3]);
    assert_twins(
        &column(list, &["Boiler room", "Office", "Workshop"], 50, WHITE),
        &[("Office is selected", "Workshop is selected")],
    );
}

#[test]
fn the_ring_of_the_focus_does_not_choose_a_radio_button() {
    let radio = |canvas: Canvas, row: i32| {
        let y = 53.0 + 44.0 * row as f32;
        canvas.disc(40.0, y, 11.0, [70; 3]).disc(40.0, y, 9.0, WHITE)
    };
    let ring = Canvas::new(300, 230, WHITE).disc(40.0, 97.0, 18.0, BLUE).disc(40.0, 97.0, 14.5, WHITE);
    let radios = (0..4).fold(ring, radio).disc(40.0, 53.0, 5.5, [70; 3]);
    assert_twins(
        &column(radios, &["Eco", "Comfort", "Sport", "Snow"], 68, DARK),
        &[
            ("Comfort is not selected", "Comfort is selected"),
            ("Eco is selected", "Eco is not selected"),
            ("Comfort has the focus", "Eco has the focus"),
        ],
    );
}

#[test]
fn dim_tabs_that_stand_apart_at_the_top_are_not_greyed_out() {
    let tabs =
        ["Sound", "Display", "Network"].iter().zip(0..).fold(Canvas::new(560, 240, [48; 3]), |canvas, (name, at)| {
            let (face, ink) = if at == 1 { ([12, 23, 40], [110, 150, 225]) } else { ([60; 3], [150; 3]) };
            canvas.block([20 + 140 * at, 20, 122, 50], face).centred(name, (81 + 140 * at as i32, 52), ink, 21.0)
        });
    let page = text(text(tabs, "Brightness 80", 24, 140, WHITE), "Contrast 50", 24, 190, WHITE);
    Rig::image(&page.0).cases(&[("{ expect = 'The Sound button is disabled' }", "error undecided")]);
}
