//! Tables, lamps, keypads and small dials, in the words of a test case. Each true sentence has a false twin.

use crate::support::Rig;
use crate::support::drawing::{Canvas, DARK, INTER, LIGHT};

const GREEN: [u8; 3] = [40, 200, 80];
const GREY: [u8; 3] = [84, 88, 96];

#[track_caller]
pub fn assert_twins(canvas: &Canvas, twins: &[(&str, &str)]) {
    let step = |sentence: &str| format!("{{ expect = '{sentence}' }}");
    let cases = twins.iter().flat_map(|(right, wrong)| [(step(right), "passed"), (step(wrong), "failed check_failed")]);
    let cases: Vec<(String, &str)> = cases.collect();
    Rig::image(&canvas.0).cases(&Vec::from_iter(cases.iter().map(|(step, verdict)| (step.as_str(), *verdict))));
}

fn small(canvas: Canvas, text: &str, x: i32, baseline: i32) -> Canvas {
    canvas.styled(text, (x, baseline), LIGHT, INTER, 20.0)
}

fn table(rows: [[&str; 3]; 4]) -> Canvas {
    let mut canvas = Canvas::new(640, 280, DARK).block([20, 30, 600, 44], [52, 60, 76]);
    for (cells, row) in rows.iter().zip(0..) {
        canvas = canvas.block([20, 74 + 44 * row as u32, 600, 1], GREY);
        for (cell, column) in cells.iter().zip(0..) {
            canvas = small(canvas, cell, 36 + 210 * column, 59 + 44 * row);
        }
    }
    canvas
}

#[test]
fn a_row_whose_cells_disagree_has_no_state_of_its_own() {
    let canvas = table([
        ["Name", "Command", "Feedback"],
        ["Bypass", "Open", "Closed"],
        ["Mixer", "On", "Off"],
        ["Heater", "On", "On"],
    ]);
    Rig::image(&canvas.0).cases(&[
        ("{ expect = 'Bypass is Open' }", "error undecided"),
        ("{ expect = 'Mixer is on' }", "error undecided"),
        ("{ expect = 'Heater is on' }", "passed"),
    ]);
    assert_twins(&canvas, &[("The feedback of Bypass is Closed", "The feedback of Bypass is Open")]);
}

#[test]
fn a_cell_belongs_to_its_row_and_its_column() {
    let canvas = table([
        ["Name", "Status", "Hours"],
        ["Inlet valve", "Open", "9"],
        ["Bypass", "Closed", "120"],
        ["Outlet valve", "Blocked", "1400"],
    ]);
    assert_twins(
        &canvas,
        &[
            ("The status of Bypass is Closed", "The status of Bypass is Open"),
            ("The hours of Bypass are 120", "The hours of Bypass are 1400"),
            ("The table is sorted by Hours in ascending order", "The table is sorted by Hours in descending order"),
            ("The table has three rows", "The table has four rows"),
        ],
    );
}

#[test]
fn a_card_has_its_own_status_and_its_own_values() {
    let cards = [("Pump 1", "Stopped", "0 rpm"), ("Pump 2", "Running", "900 rpm"), ("Pump 3", "Not running", "15 rpm")];
    let canvas = cards.iter().zip(0..).fold(Canvas::new(900, 400, DARK), |canvas, ((title, status, speed), column)| {
        let x = 20 + 290 * column;
        let card = canvas.block([x as u32, 30, 270, 150], [48, 54, 66]).text(title, x + 16, 66, LIGHT);
        small(small(small(card, status, x + 16, 106), "Speed", x + 16, 146), speed, x + 170, 146)
    });
    assert_twins(
        &canvas,
        &[
            ("Pump 2 is running", "Pump 1 is running"),
            ("The status of Pump 1 is stopped", "Pump 3 is running"),
            ("The speed of Pump 2 is 900 rpm", "The speed of Pump 1 is 900 rpm"),
        ],
    );
}

#[test]
fn a_plain_lamp_belongs_to_its_label() {
    let lamps = [("Heater", GREEN), ("Mixer", GREY), ("Conveyor", GREEN)];
    let canvas = lamps.iter().zip(0..).fold(Canvas::new(400, 220, DARK), |canvas, ((label, color), row)| {
        small(canvas.disc(48.0, 52.0 + 50.0 * row as f32, 10.0, *color), label, 72, 58 + 50 * row)
    });
    assert_twins(
        &canvas,
        &[
            ("The Heater lamp is on", "The Mixer lamp is on"),
            ("The Mixer lamp is off", "The Conveyor lamp is off"),
            ("The Heater lamp is green", "The Heater lamp is red"),
        ],
    );
}

#[test]
fn a_lit_dot_among_empty_rings_is_the_chosen_radio_button() {
    let ring = |canvas: Canvas, (label, row): (&&str, i32)| {
        let y = 50 + 36 * row;
        small(canvas.disc(50.0, y as f32, 15.0, GREEN).disc(50.0, y as f32, 13.5, DARK), label, 78, y + 6)
    };
    let rings = ["Name", "Date", "Size"].iter().zip(0..).fold(Canvas::new(300, 180, DARK), ring);
    let twins = [("The Date radio button is selected", "The Size radio button is selected")];
    assert_twins(&rings.disc(50.0, 86.0, 7.5, GREEN), &twins);
}

#[test]
fn a_card_of_values_tells_their_colour_their_unit_and_what_they_are_not() {
    let rows = [
        ("Bluetooth", "Not connected", LIGHT),
        ("Network", "Connected", GREEN),
        ("Hotspot", "Off", LIGHT),
        ("Range", "312 km", LIGHT),
        ("Rear left", "1.6 bar", [244, 66, 66]),
        ("Software", "4.12.0", LIGHT),
        ("Mode", "Eco", LIGHT),
    ];
    let card = Canvas::new(640, 400, DARK).block([20, 20, 440, 350], [40, 46, 58]);
    let canvas = rows.iter().zip(0..).fold(card, |canvas, ((label, value, color), row)| {
        small(canvas, label, 40, 60 + 44 * row).styled(value, (300, 60 + 44 * row), *color, INTER, 20.0)
    });
    assert_twins(
        &canvas,
        &[
            ("Bluetooth is not connected", "Network is not connected"),
            ("Network is connected", "Bluetooth is connected"),
            ("The hotspot is turned off", "The hotspot is turned on"),
            ("The range is shown in km", "The range is shown in mi"),
            ("The range is not zero", "The range is not 312 km"),
            ("Range 312 km is displayed", "Range 12 km is displayed"),
            ("Rear left shows 1.6 bar in red", "The range shows 312 km in red"),
            ("The mode is Eco", "The mode is Sport"),
        ],
    );
    Rig::image(&canvas.0).cases(&[("{ expect = 'The date is displayed' }", "error undecided")]);
}

fn form(rows: &[(&str, &str, &str)]) -> Canvas {
    rows.iter().zip(0..).fold(Canvas::new(520, 260, [225; 3]), |canvas, ((label, value, unit), row)| {
        let (top, baseline) = (24 + 50 * row as u32, 47 + 50 * row);
        let field = canvas.block([200, top, 180, 32], [110; 3]).block([201, top + 1, 178, 30], [255; 3]);
        [(label, 24), (value, 208), (unit, 390)]
            .iter()
            .fold(field, |canvas, (text, x)| canvas.styled(text, (*x, baseline), [10; 3], INTER, 20.0))
    })
}

#[test]
fn a_field_has_the_unit_that_stands_after_it_or_in_its_label() {
    let canvas = form(&[("Temperature", "64.2", "°C"), ("Setpoint", "65.0", "°C"), ("Pressure", "3.8", "bar")]);
    assert_twins(
        &canvas,
        &[
            ("The temperature is 64.2 °C", "The temperature is 64.2 °F"),
            ("The pressure is 3.8 bar", "The pressure is 3.8 psi"),
            ("The temperature is below the setpoint", "The temperature is above the setpoint"),
        ],
    );
    let twins = [(r#"The "Length (mm)" field shows 40 mm"#, r#"The "Length (mm)" field shows 40 cm"#)];
    assert_twins(&form(&[("Length (mm)", "40", ""), ("Name", "Alex", "")]), &twins);
}

#[test]
fn a_value_has_no_colour_or_unit_that_is_not_its_own() {
    let lines = Canvas::lines(&["", "Cabin\t21°", "Tank\t0 l"]);
    let canvas = lines.text("Coolant:", 30, 45, [244, 66, 66]).text("90 °C", 124, 45, LIGHT);
    assert_twins(&canvas, &[("The coolant shows 90 °C in white", "The coolant shows 90 °C in red")]);
    let rig = Rig::image(&canvas.0);
    for sentence in ["The cabin is shown in °F", "The tank is above 0 l", "The tank is not 0"] {
        let outcome = rig.run(&crate::support::test("wrong", &format!("{{ expect = '{sentence}' }}")), &[]);
        assert_ne!(outcome.status, 0, "{outcome}");
    }
}

#[test]
fn the_dots_of_a_password_are_counted() {
    let fields = form(&[("Name", "Alex", ""), ("Password", "", ""), ("Note", "", "")]);
    let canvas = (0..5).fold(fields, |canvas, dot| canvas.disc(212.0 + 10.0 * dot as f32, 90.0, 2.6, [10; 3]));
    assert_twins(
        &canvas,
        &[
            ("The Password field is masked", "The Name field is masked"),
            ("The Password field shows five dots", "The Password field shows four dots"),
            ("The Name field is not empty", "The Note field is not empty"),
        ],
    );
    let hint = (0..5).fold(form(&[("Name", "Alex", ""), ("Password", "", "")]), |canvas, dot| {
        canvas.disc(212.0 + 10.0 * dot as f32, 90.0, 2.6, [125; 3])
    });
    Rig::image(&hint.0).cases(&[("{ expect = 'The Password field is not empty' }", "error undecided")]);
}

#[test]
fn check_boxes_in_a_row_take_their_labels_from_the_side_on_which_all_have_one() {
    let tick = |canvas: Canvas, x: u32| {
        let stroke = |canvas: Canvas, along: i32| {
            canvas.disc(x as f32 + 4.0 + along as f32, 62.5 - (along - 3).abs() as f32, 1.2, [255; 3])
        };
        (0..10).fold(canvas.block([x, 50, 18, 18], [0, 110, 250]), stroke)
    };
    let item = |canvas: Canvas, (label, (start, x)): (&str, (i32, u32))| {
        let empty = canvas.block([x, 50, 18, 18], [90; 3]).block([x + 1, 51, 16, 16], [255; 3]);
        if label == "Water" { tick(empty, x) } else { empty }.styled(label, (start, 65), [10; 3], INTER, 20.0)
    };
    let (labels_after, labels_before) = ([(64, 40), (124, 100), (208, 184)], [(40, 70), (96, 150), (176, 208)]);
    for places in [labels_after, labels_before] {
        let row = ["Oil", "Water", "Air"].into_iter().zip(places).fold(Canvas::new(480, 120, [245; 3]), item);
        assert_twins(&row, &[("Water is ticked", "Air is ticked"), ("Oil is unticked", "Water is unticked")]);
    }
}

#[test]
fn a_range_and_a_bar_that_may_fill_from_either_end_have_no_percentage() {
    let ground = Canvas::new(480, 200, [245; 3]);
    let labelled = [("Price", 56), ("Oil", 136)]
        .iter()
        .fold(ground, |canvas, (label, baseline)| canvas.styled(label, (24, *baseline), [10; 3], INTER, 20.0));
    let track = labelled.block([120, 46, 240, 8], [200, 200, 215]).block([180, 46, 120, 8], [30, 100, 240]);
    let range = track.disc(180.0, 49.5, 10.0, [30, 100, 240]).disc(300.0, 49.5, 10.0, [30, 100, 240]);
    Rig::image(&range.block([120, 122, 240, 16], [215; 3]).block([300, 122, 60, 16], [50; 3]).0).cases(&[
        ("{ expect = 'The Price slider is at about 75%' }", "error undecided"),
        ("{ expect = 'The Price slider is at about 25%' }", "error undecided"),
        ("{ expect = 'The Oil bar is at about 75%' }", "error undecided"),
    ]);
}

#[test]
fn a_line_of_text_under_a_table_is_no_row() {
    let rows =
        [["Name", "Status", "Hours"], ["Inlet", "Open", "9"], ["Bypass", "Closed", "120"], ["Outlet", "Open", "14"]];
    let canvas = small(small(table(rows), "Updated", 48, 235), "by the operator", 258, 235);
    assert_twins(&canvas, &[("The table has three rows", "The table has four rows")]);
}

#[test]
fn a_key_of_a_keypad_is_not_a_number_that_is_shown() {
    let mut canvas = Canvas::new(300, 340, DARK).block([20, 20, 260, 56], [0; 3]).text("42", 230, 58, LIGHT);
    for key in 0..9 {
        let (x, y) = (20 + 90 * (key % 3), 96 + 76 * (key / 3));
        canvas = canvas.block([x, y, 80, 66], GREY).text(&(key + 1).to_string(), x as i32 + 33, y as i32 + 42, LIGHT);
    }
    let rig = Rig::image(&canvas.0);
    let outcome = rig.run(&crate::support::test("key", "{ expect = 'The display shows 8' }"), &[]);
    assert_ne!(outcome.status, 0, "{outcome}");
    rig.cases(&[("{ expect = 'The display shows 42' }", "passed")]);
}

#[test]
fn a_dial_with_letters_gives_a_share_of_its_scale() {
    let dial = |degrees: f32| {
        let needle = (0..90).fold(Canvas::new(400, 260, DARK), |canvas, along| {
            let (across, up) = degrees.to_radians().sin_cos();
            canvas.disc(200.0 + across * along as f32, 190.0 - up * along as f32, 1.6, [240, 70, 50])
        });
        needle.text("E", 116, 122, LIGHT).text("F", 272, 122, LIGHT).text("Range 310 km", 120, 40, LIGHT)
    };
    assert_twins(&dial(0.0), &[("The fuel gauge is half full", "The fuel needle points at F")]);
    assert_twins(&dial(44.0), &[("The fuel needle points at F", "The fuel gauge is half full")]);
}

#[test]
fn one_lamp_of_a_row_does_not_speak_for_the_others() {
    let row = |canvas: Canvas, (label, lit, y): (&str, i32, i32)| {
        let lamp = |canvas: Canvas, at| {
            canvas.disc(220.0 + 40.0 * at as f32, y as f32, 11.0, if at < lit { GREEN } else { GREY })
        };
        (0..3).fold(small(canvas, label, 30, y + 6), lamp)
    };
    let canvas = [("Massage", 2, 50), ("Cooling", 0, 130), ("Lumbar", 3, 210)]
        .into_iter()
        .fold(Canvas::new(400, 260, DARK), row);
    assert_twins(
        &canvas,
        &[
            ("Two Massage lamps are lit", "Only one Massage lamp is on"),
            ("All Lumbar lamps are on", "All Massage lamps are on"),
            ("Cooling is off", "Lumbar is off"),
        ],
    );
    Rig::image(&canvas.0).cases(&[
        ("{ expect = 'Massage is off' }", "error undecided"),
        ("{ expect = 'The Massage lamps are green' }", "error undecided"),
    ]);
}

#[test]
fn an_option_that_says_off_counts_only_when_it_is_chosen() {
    let row = |canvas: Canvas, (label, chosen, top): (&str, u32, u32)| {
        let segment = |canvas: Canvas, (text, at): (&&str, u32)| {
            let face = canvas.block([200 + 82 * at, top, 80, 44], if at == chosen { [40, 120, 250] } else { GREY });
            small(face, text, 236 + 82 * at as i32 - 4 * text.len() as i32 + 4, top as i32 + 28)
        };
        ["Off", "1", "2", "3"].iter().zip(0..).fold(small(canvas, label, 30, top as i32 + 28), segment)
    };
    let canvas = [("Heating", 2, 30), ("Massage", 0, 150)].into_iter().fold(Canvas::new(560, 230, DARK), row);
    assert_twins(&canvas, &[("Heating is set to 2", "Heating is set to 1")]);
    Rig::image(&canvas.0)
        .cases(&[("{ expect = 'Massage is off' }", "passed"), ("{ expect = 'Heating is off' }", "error undecided")]);
}

#[test]
fn a_cell_is_named_by_its_row_and_its_header_in_one() {
    let canvas = table([
        ["Heater", "Setpoint", "Actual"],
        ["Upper jaw", "180 °C", "179 °C"],
        ["Lower jaw", "175 °C", "142 °C"],
        ["Fin seal", "165 °C", "164 °C"],
    ]);
    assert_twins(&canvas, &[("Lower jaw actual is 142 °C", "Lower jaw setpoint is 142 °C")]);
}

#[test]
fn a_label_has_the_value_in_its_row_or_under_it_and_not_the_number_above() {
    let card = Canvas::new(640, 300, DARK).styled("7.2 bar", (40, 60), LIGHT, INTER, 32.0);
    let row = small(small(card, "Oil temperature", 40, 100), "84 °C", 330, 100);
    let canvas = small(small(row, "05:48", 480, 150), "Gear", 480, 190).styled("A11", (480, 240), LIGHT, INTER, 48.0);
    assert_twins(
        &canvas,
        &[("Oil temperature is 84 °C", "Oil temperature is 7.2 bar"), ("Gear shows A11", "Gear shows 05:48")],
    );
}

#[test]
fn a_background_is_not_the_colour_of_the_letters() {
    const RED: [u8; 3] = [220, 40, 40];
    let canvas = Canvas::new(400, 200, DARK)
        .block([20, 24, 200, 44], RED)
        .text("Stopped", 60, 54, LIGHT)
        .text("Fault", 60, 140, RED);
    assert_twins(&canvas, &[(r#""Stopped" is shown on a red background"#, r#""Fault" is shown on a red background"#)]);
}

#[test]
fn a_closed_drop_down_offers_nothing_that_stands_elsewhere() {
    let canvas = form(&[("Port", "COM3", ""), ("Parity", "None", "")]);
    let cases = [("{ expect = 'The Port drop-down offers None' }", "failed check_failed")];
    Rig::image(&canvas.0).cases(&cases);
}

#[test]
fn a_square_switch_that_says_off_is_not_on() {
    let row = |canvas: Canvas, (label, top): (&str, u32)| {
        let switch = canvas.block([300, top, 76, 30], [125, 133, 143]).block([303, top + 3, 26, 24], [255; 3]);
        let worded = switch.styled("OFF", (337, top as i32 + 21), [255; 3], INTER, 18.0);
        worded.styled(label, (24, top as i32 + 22), [10; 3], INTER, 20.0)
    };
    let canvas =
        [("Blade heating", 30), ("Noise reduction", 72)].into_iter().fold(Canvas::new(420, 140, [255; 3]), row);
    assert_twins(&canvas, &[("Noise reduction is off", "Noise reduction is on")]);
}

#[test]
fn rows_are_counted_by_what_they_say() {
    let pumps = table([
        ["Pump", "Flow", "Status"],
        ["P-101", "12 bar", "Running"],
        ["P-102", "0 bar", "Stopped"],
        ["P-103", "9 bar", "Running"],
    ]);
    let legend = small(pumps, "Running", 400, 262);
    assert_twins(
        &legend,
        &[
            ("Two pumps are running", "Three pumps are running"),
            ("Two of the three pumps are Running", "Two of the four pumps are Running"),
            ("Three pumps are shown", "All three pumps are Running"),
        ],
    );
    Rig::image(&legend.0).cases(&[("{ expect = 'Two fans are running' }", "error undecided")]);
}
