//! Lists, tabs and toggles in looks that are easily taken for something else. Each true sentence has a false twin.

use crate::panels::assert_twins;
use crate::support::drawing::{Canvas, DARK, INTER, LIGHT};
use crate::support::{Rig, project};

const WHITE: [u8; 3] = [255; 3];
const BLUE: [u8; 3] = [20, 100, 215];

fn text(canvas: Canvas, words: &str, x: i32, baseline: i32, color: [u8; 3]) -> Canvas {
    canvas.styled(words, (x, baseline), color, INTER, 21.0)
}

fn column(canvas: Canvas, texts: &[&str], x: i32, color: [u8; 3]) -> Canvas {
    texts.iter().zip(0..).fold(canvas, |canvas, (words, row)| text(canvas, words, x, 60 + 44 * row, color))
}

fn frame(canvas: Canvas, [x, y, width, height]: [u32; 4], edge: [u8; 3], face: [u8; 3]) -> Canvas {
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
