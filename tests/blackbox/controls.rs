//! Controls that have no clear outline, and things that only look like controls. Each true sentence has a false twin.

use crate::looks::{BLUE, WHITE, column, frame, text};
use crate::panels::assert_twins;
use crate::support::Rig;
use crate::support::drawing::{Canvas, DARK};

pub fn ticked(canvas: Canvas, x: f32, y: f32, color: [u8; 3]) -> Canvas {
    (0..=26).fold(canvas, |canvas, step| {
        let along = step as f32 / 2.0;
        canvas.disc(x - 6.0 + along, y + 5.0 - (along - 4.0).abs() * 1.1, 1.6, color)
    })
}

/// `knob` goes from 0 at the left to 1 at the right.
fn switch(canvas: Canvas, x: u32, y: u32, knob: f32) -> Canvas {
    let (track, left, middle) = (if knob > 0.0 { BLUE } else { [190; 3] }, x as f32 + 15.0, y as f32 + 15.0);
    let pill =
        canvas.disc(left, middle, 15.0, track).disc(left + 26.0, middle, 15.0, track).block([x + 15, y, 26, 30], track);
    pill.disc(left + 26.0 * knob, middle, 12.0, WHITE)
}

fn sliders(percents: [u32; 3], track: [u8; 3]) -> Canvas {
    let rows = ["Volume", "Balance", "Treble"].into_iter().zip(percents).zip(0..);
    rows.fold(Canvas::new(520, 200, WHITE), |canvas, ((name, percent), row)| {
        let (top, filled) = (43 + 52 * row, 3 * percent);
        let canvas = canvas.block([170, top, 300, 6], track).block([170, top, filled, 6], BLUE);
        text(canvas.disc((170 + filled) as f32, top as f32 + 3.0, 9.0, BLUE), name, 24, top as i32 + 10, DARK)
    })
}

pub fn listing(canvas: &Canvas) -> String {
    Rig::image(&canvas.0).call(&["screen", "widgets", "--image", "screen.png"]).assert(0, &[]).stdout.clone()
}

#[test]
fn a_barely_visible_box_in_a_framed_row_is_a_check_box() {
    let rows = (0..4).fold(Canvas::new(400, 230, [37; 3]), |canvas, row| {
        frame(canvas, [20, 32 + 44 * row, 340, 42], [29; 3], [51; 3])
            .block([34, 42 + 44 * row, 22, 22], if row % 3 == 0 { [34, 170, 221] } else { [45; 3] })
    });
    let rows = ticked(ticked(rows, 45.0, 53.0, WHITE), 45.0, 185.0, WHITE);
    assert_twins(
        &column(rows, &["Defrost", "Roaming", "Subtitles", "Hotspot"], 70, WHITE),
        &[("Roaming is not ticked", "Roaming is ticked"), ("Hotspot is ticked", "Hotspot is not ticked")],
    );
}

#[test]
fn a_tick_in_a_disc_is_a_toggle_among_empty_rings() {
    let green = [10, 190, 95];
    let tick = |canvas: Canvas, y: f32| ticked(canvas.disc(44.0, y, 14.0, green), 44.0, y, WHITE);
    let ring = |canvas: Canvas, y: f32| canvas.disc(44.0, y, 13.0, [170; 3]).disc(44.0, y, 11.5, WHITE);
    let names = ["Defrost", "Roaming", "Subtitles"];
    let toggles = tick(ring(tick(Canvas::new(320, 190, WHITE), 53.0), 97.0), 141.0);
    assert_twins(&column(toggles, &names, 72, DARK), &[("Subtitles is on", "Roaming is on")]);
}

#[test]
fn the_lines_of_a_tree_are_no_check_boxes() {
    let trunks = Canvas::new(320, 240, WHITE).block([30, 20, 1, 200], [120; 3]).block([44, 30, 1, 156], [120; 3]);
    let tree = (0..4).fold(trunks, |canvas, row| canvas.block([44, 53 + 44 * row, 30, 1], [120; 3]));
    let listed = listing(&column(tree, &["Boiler", "Chiller", "Dryer", "Mixer"], 84, DARK));
    assert!(!listed.contains("checkbox"), "{listed}");
}

#[test]
fn a_column_of_switches_keeps_to_the_labels_on_one_side() {
    let switches = (0..4)
        .fold(Canvas::new(560, 230, WHITE), |canvas, row| switch(canvas, 250, 38 + 44 * row, f32::from(row == 1)));
    let labelled = column(switches, &["Defrost", "Roaming", "Subtitles", "Hotspot"], 24, DARK);
    let listed = listing(&text(text(labelled, "Operator", 352, 100, DARK), "Host name", 352, 196, DARK));
    assert!(
        listed.contains("the switch \"Roaming\" (on)") && listed.contains("the switch \"Hotspot\" (off)"),
        "{listed}"
    );
}

#[test]
fn the_one_bright_tab_among_dim_ones_with_faint_faces_is_selected() {
    let names = ["Service", "Display", "Security", "General"];
    let tabs = names.iter().zip(0..).fold(
        Canvas::new(600, 220, [59; 3]).block([10, 10, 580, 46], [52; 3]),
        |canvas, (name, at)| {
            let (face, ink) = if at == 1 { ([59; 3], [238; 3]) } else { ([55; 3], [145; 3]) };
            frame(canvas, [14 + 132 * at, 14, 124, 42], [44; 3], face)
                .block([16 + 132 * at, 54, 120, 2], if at == 1 { face } else { [44; 3] })
                .centred(name, (76 + 132 * at as i32, 43), ink, 21.0)
        },
    );
    assert_twins(
        &text(text(tabs, "Brightness 80", 24, 120, [238; 3]), "Contrast 50", 24, 170, [238; 3]),
        &[("Display is selected", "Service is selected")],
    );
}

#[test]
fn toggles_and_a_list_are_read_through_jpeg() {
    let boxes = (0..4).fold(Canvas::new(760, 230, WHITE), |canvas, row| {
        let canvas = switch(canvas, 240, 38 + 44 * row, f32::from(row == 2));
        frame(
            canvas,
            [24, 42 + 44 * row, 22, 22],
            if row == 1 { BLUE } else { [220; 3] },
            if row == 1 { BLUE } else { WHITE },
        )
    });
    let form = column(ticked(boxes, 35.0, 97.0, WHITE), &["Defrost", "Roaming", "Subtitles", "Hotspot"], 56, DARK);
    let form =
        column(form, &["Echo", "Logging", "Cooling", "Alarms"], 308, DARK).block([500, 119, 230, 44], [226, 236, 250]);
    let form = column(form, &["Mixer", "Dryer", "Chiller", "Conveyor"], 516, DARK);
    assert_twins(
        &form.through_jpeg(40),
        &[
            ("Roaming is ticked", "Defrost is ticked"),
            ("Subtitles is not ticked", "Hotspot is ticked"),
            ("Cooling is on", "Logging is on"),
            ("Echo is off", "Alarms is on"),
            ("Chiller is selected", "Dryer is selected"),
        ],
    );
}

#[test]
fn a_drop_down_with_only_a_line_under_it_is_read_through_jpeg() {
    let entries = (0..2).fold(Canvas::new(520, 200, WHITE), |canvas, row| {
        let top = 24 + 84 * row;
        let face = canvas.block([160, top, 320, 64], [252; 3]).block([160, top + 59, 320, 5], [130; 3]);
        (0..7).fold(face, |arrow, down| arrow.block([440 + down, top + 28 + down, 14 - 2 * down, 1], DARK))
    });
    let entries = text(text(entries, "Region", 24, 63, DARK), "Americas", 184, 63, DARK);
    assert_twins(
        &text(text(entries, "Protocol", 24, 147, DARK), "Serial", 184, 147, DARK).through_jpeg(40),
        &[("The Region drop-down shows Americas", "The Protocol drop-down shows Americas")],
    );
}

#[test]
fn the_ring_of_the_focus_does_not_select_a_button() {
    let ring = frame(Canvas::new(520, 130, WHITE), [184, 34, 152, 58], BLUE, WHITE);
    let buttons = ["Eco", "Comfort", "Sport"].iter().zip(0..).fold(ring, |canvas, (name, at)| {
        frame(canvas, [24 + 164 * at, 38, 144, 50], [190; 3], [240; 3]).centred(
            name,
            (96 + 164 * at as i32, 70),
            DARK,
            21.0,
        )
    });
    assert_twins(&buttons, &[("Comfort has the focus", "Comfort is selected")]);
}

#[test]
fn a_switch_whose_knob_is_stuck_in_the_middle_is_not_on() {
    let knobs = [1.0, 0.0, 0.5].into_iter().zip(0..);
    let switches =
        knobs.fold(Canvas::new(320, 190, WHITE), |canvas, (knob, row)| switch(canvas, 24, 38 + 44 * row, knob));
    Rig::image(&column(switches, &["Defrost", "Roaming", "Subtitles"], 96, DARK).0)
        .cases(&[("{ expect = 'Defrost is on' }", "passed"), ("{ expect = 'Subtitles is on' }", "error undecided")]);
}

#[test]
fn the_ripples_of_jpeg_do_not_move_a_sliders_knob() {
    let form = sliders([30, 70, 55], [225; 3]);
    assert_twins(
        &form.through_jpeg(60),
        &[
            ("The Volume slider is near 30%", "The Volume slider is near 50%"),
            ("The Balance slider is near 70%", "The Balance slider is near 90%"),
            ("The Treble slider is near 55%", "The Treble slider is near 35%"),
        ],
    );
}

#[test]
fn a_box_with_a_question_mark_is_not_ticked() {
    let boxes = (0..3).fold(Canvas::new(320, 190, WHITE), |canvas, row| {
        let face = if row == 1 { WHITE } else { BLUE };
        frame(canvas, [24, 42 + 44 * row, 22, 22], if row == 1 { [120; 3] } else { BLUE }, face)
    });
    let boxes = ticked(boxes, 35.0, 53.0, WHITE).centred("?", (35, 148), WHITE, 20.0);
    Rig::image(&column(boxes, &["Defrost", "Roaming", "Subtitles"], 60, DARK).0).cases(&[
        ("{ expect = 'Defrost is ticked' }", "passed"),
        ("{ expect = 'Subtitles is ticked' }", "error undecided"),
    ]);
}

#[test]
fn a_pale_track_does_not_end_at_its_knob() {
    let form = sliders([40, 65, 55], [245; 3]);
    assert_twins(
        &form.through_jpeg(80),
        &[
            ("The Volume slider is near 40%", "The Volume slider is above 90%"),
            ("The Balance slider is near 65%", "The Balance slider is above 90%"),
        ],
    );
}

#[test]
fn a_sunken_box_among_raised_ones_is_on() {
    let (page, lit, shaded) = ([207; 3], WHITE, [125; 3]);
    let boxes = |sunken: &[u32]| {
        let boxes = (0..3).fold(Canvas::new(320, 190, page), |canvas, row| {
            let [upper, lower, face] =
                if sunken.contains(&row) { [shaded, lit, [170; 3]] } else { [lit, shaded, page] };
            let y = 42 + 44 * row;
            canvas.block([24, y, 22, 22], lower).block([24, y, 20, 20], upper).block([26, y + 2, 18, 18], face)
        });
        column(boxes, &["Defrost", "Roaming", "Subtitles"], 60, DARK)
    };
    assert_twins(
        &boxes(&[1]),
        &[("Roaming is ticked", "Roaming is not ticked"), ("Defrost is not ticked", "Defrost is ticked")],
    );
    let listed = listing(&boxes(&[0, 1, 2]));
    assert!(!listed.contains("(off") && !listed.contains("(on"), "{listed}");
}

#[test]
fn a_gloss_is_no_dash() {
    let marks = |inside: [u32; 4]| {
        let boxes = (0..3).fold(Canvas::new(320, 190, WHITE), |canvas, row| {
            frame(canvas, [24, 42 + 44 * row, 22, 22], [120; 3], WHITE)
        });
        listing(&column(
            ticked(boxes, 35.0, 53.0, BLUE).block(inside, [175; 3]),
            &["Defrost", "Roaming", "Echo"],
            60,
            DARK,
        ))
    };
    let (glossy, dashed) = (marks([25, 97, 20, 4]), marks([29, 96, 12, 3]));
    assert!(!glossy.contains("mixed"), "{glossy}");
    assert!(dashed.contains("\"Roaming\" (mixed"), "{dashed}");
}

#[test]
fn a_filled_box_under_a_ticked_one_of_its_colour_is_no_lamp() {
    let marks = |second: [u8; 3]| {
        let boxes = Canvas::new(320, 190, WHITE).block([24, 42, 22, 22], BLUE).block([24, 86, 22, 22], second);
        column(ticked(boxes, 35.0, 53.0, WHITE), &["Defrost", "Roaming"], 60, DARK)
    };
    assert_twins(&marks(BLUE), &[("Defrost is on", "Roaming is on")]);
    let listed = listing(&marks([220, 40, 40]));
    assert!(listed.contains("lamp \"Roaming\""), "{listed}");
}

#[test]
fn a_heavy_ring_among_light_ones_is_not_off() {
    let rings = (0..3).fold(Canvas::new(320, 190, WHITE), |canvas, row| {
        let (y, (color, hole)) = (53.0 + 44.0 * row as f32, if row == 1 { (BLUE, 8.5) } else { ([170; 3], 10.5) });
        canvas.disc(36.0, y, 12.0, color).disc(36.0, y, hole, WHITE)
    });
    let listed = listing(&column(rings, &["Daily", "Weekly", "Monthly"], 60, DARK));
    assert!(listed.contains("\"Daily\" (off") && !listed.contains("\"Weekly\" (off"), "{listed}");
}
