//! Widgets and icons of real applications, in the words of a test case.

use crate::support::xvnc::{Xvnc, gallery};
use crate::support::{Rig, project};

fn screenshot(name: &str) -> Rig {
    Rig::image(&image::open(project(&format!("tests/screenshots/{name}.png"))).unwrap().into_rgb8())
}

/// Opens a page of Qt's gallery, and then runs the cases on it one after the other.
fn on_gallery_page(page: &str, cases: &[(&str, &str)]) {
    let server = Xvnc::start("480x560", None);
    let rig = Rig::vnc(server.port, "[timing]\ntimeout = '2s'");
    let _application = server.open(&[&gallery(), "-style", "material"], &rig, "Qt Quick Controls");
    let open = format!(
        "{{ goal = 'Open the hamburger menu' }}, {{ goal = 'Open {page}' }}, {{ expect = {{ icon = 'back' }} }}"
    );
    rig.cases(&[&[(open.as_str(), "passed")], cases].concat());
}

#[test]
fn a_checkbox_is_ticked_once_and_a_greyed_one_fails() {
    on_gallery_page(
        "CheckBox",
        &[
            ("{ expect = 'The Second checkbox is ticked' }", "failed check_failed"),
            ("{ goal = 'Tick the Second checkbox' }, { expect = 'It is ticked' }", "passed"),
            (
                "{ goal = 'Tick the Second checkbox' }, { expect = 'Das Kontrollkästchen \"Second\" ist angehakt' }",
                "passed",
            ),
            ("{ expect = 'The Third checkbox is greyed out' }, { expect = 'There are three checkboxes' }", "passed"),
            ("{ goal = 'Untick the Third checkbox' }", "failed check_failed"),
            ("{ expect = 'The flux capacitor is on' }", "error undecided: The screen has"),
        ],
    );
}

#[test]
fn a_slider_is_dragged_until_it_is_there() {
    on_gallery_page(
        "Slider",
        &[
            ("{ goal = 'Set the horizontal slider to 80%' }, { expect = 'It is at about 80%' }", "passed"),
            ("{ expect = 'The vertical slider is at about 80%' }", "failed check_failed"),
            // While the first value must last, the next step touches the other slider.
            (
                "{ goal = 'Set the horizontal slider to 80%' }, { expect = { slider = '', percent = 80, tolerance = 5 } }, { goal = 'Set the vertical slider to 20%' }",
                "passed",
            ),
        ],
    );
}

#[test]
fn a_spin_box_is_stepped_and_compared_with_its_earlier_value() {
    on_gallery_page(
        "SpinBox",
        &[
            ("{ goal = 'Set the spin box to 53' }, { expect = { spinbox = '', number = 53 } }", "passed"),
            ("{ goal = 'Tap + twice' }, { expect = 'The spin box went up by two' }", "passed"),
            // The first change must last until the second step, and is still measured from its own.
            (
                "{ goal = 'Tap +' }, { expect = 'The spin box went up by one' }, { goal = 'Tap +' }, { expect = 'It went up by one' }",
                "passed",
            ),
            ("{ goal = 'Tap + twice' }, { expect = 'The spin box went up by one' }", "failed check_failed"),
        ],
    );
}

#[test]
fn an_option_is_picked_from_a_drop_down() {
    on_gallery_page(
        "ComboBox",
        &[
            (
                "{ goal = 'Choose Third from the first drop-down' }, { expect = 'The first drop-down shows Third' }",
                "passed",
            ),
            ("{ goal = 'Choose Fourth from the first drop-down' }", "failed check_failed: its list has no"),
        ],
    );
}

#[test]
fn widgets_are_listed_and_annotated() {
    let rig = screenshot("widget-factory-1");
    let listed = rig.call(&["screen", "widgets", "--image", "screen.png", "--json"]).assert(0, &[]).json();
    for kind in ["checkbox", "radio", "switch", "slider", "dropdown", "spinbox"] {
        assert!(listed.as_array().unwrap().iter().any(|widget| widget["kind"] == kind), "no {kind} in {listed}");
    }
    rig.call(&["screen", "annotate", "--image", "screen.png", "--out", "page.html"]).assert(0, &[]);
    assert!(rig.read("page.html").contains("the checkbox"));
}

#[test]
fn a_site_has_its_own_words_and_check_says_what_they_mean() {
    let rig = screenshot("widget-factory-1");
    rig.write("bench.toml", "vocabulary = ['site.toml']\ndisplay = { kind = 'image', path = 'screen.png' }");
    rig.write("site.toml", "language = 'en'\n[kind]\ntab = 'rider'");
    rig.cases(&[
        ("{ expect = 'The \"Page 1\" rider is selected' }", "passed"),
        ("{ expect = 'The \"Page 2\" rider is selected' }", "failed check_failed"),
    ]);
    rig.write("words.csv", "ID,Action,Expected\nA,,The Media rider is selected\n");
    let check = ["check", "words.csv", "--bench", "bench.toml"];
    rig.call(&check).assert(0, &["the tab \"Media\" is selected"]);
    rig.write("site.toml", "language = 'en'\n[kind]\ntabs = 'rider'");
    rig.call(&check).assert(2, &["site.toml", "`tab`"]);
}
