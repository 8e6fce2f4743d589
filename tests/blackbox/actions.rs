//! Each action, by what it makes the simulated cockpit do.

use crate::support::{FRESH, Rig};

#[test]
fn touches_and_keys_arrive() {
    let steps = [
        "{ tap = 'Climate' }, { tap = { text = 'Auto', index = -1 } }, { expect = { signal = 'Seat_Auto', equals = 'On' } },
         { tap = [502, 632], repeat = 3 }, { expect = { signal = 'HVAC_SetTemp', equals = 21.5 } },
         { tap = 'Fan speed', offset = [430, 70] }, { expect = { signal = 'HVAC_FanLevel', min = 7 } }",
        "{ long_press = 'Trip' }, { expect = { text = '0.0 km' } },
         { pinch = [500, 450], scale = 2 }, { expect = { text = 'Zoom 2.0' } }",
        "{ tap = 'Media' }, { swipe = 'left', from = [500, 440], distance = 200 }, { expect = { text = 'Coast Road' } },
         { tap = { image = 'next track' } }, { expect = { signal = 'Media_Track', equals = 3 } },
         { drag = [900, 639], to = [1100, 639] }, { expect = { number = 80, unit = '%', tolerance = 1 } },
         { pointer_down = [1100, 639] }, { pointer_move = [750, 639] }, { pointer_up = true },
         { key = 'volume_up', repeat = 2 }, { expect = { signal = 'Media_Volume', equals = 20 } }",
        "{ tap = 'Settings' }, { tap = 'Vehicle name' }, { type = 'Blue Van', into = 'Name', clear = true },
         { expect = { text = 'Blue Van' } }, { key_down = 'ctrl' }, { key = 'a' }, { key_up = 'ctrl' }, { type = 'Grey' },
         { tap = 'Save' }, { expect = { text = 'Name saved' } }, { expect = { text = 'Grey', right_of = 'Vehicle name' } }",
        "{ tap = 'Settings' }, { scroll = 'down' }, { expect = { text = 'Bluetooth', absent = true } },
         { scroll_to = 'System' }, { tap = 'System' }, { expect = { heading = 'System' } },
         { expect = { text = 'Русский' } }, { screenshot = 'system page' }",
    ];
    let rig = Rig::sim("");
    let outcome = rig.fresh_cases(&steps.map(|steps| (steps, "passed")));
    assert!(outcome.result["notices"][0].as_str().unwrap().contains("Tesseract (rus+eng)"));
    let mut frames = std::fs::read_dir(rig.path("out/frames")).unwrap().flatten();
    assert!(frames.any(|file| file.file_name().to_string_lossy().ends_with("system-page.png")));
}

#[test]
fn signals_are_the_devices_own_and_go_back_between_tests() {
    Rig::sim("[timing]\ntimeout = '1s'").cases(&[
        ("{ set = { VehicleSpeed = 87 } }, { expect = { number = 87, region = 'speedometer' } }", "passed"),
        ("{ expect = { number = 0, region = 'speedometer' } }", "passed"),
        ("{ set = { Gear = 'D' } }, { expect = { signal = 'Gear', equals = 'D' } }", "error undecided: sent no"),
        ("{ expect = { signal = 'HVAC_Auto', equals = 'On' } }", "failed check_failed: Off"),
    ]);
}

#[test]
fn variables_sequences_and_blocks_steer_a_test() {
    let head = format!(
        "{FRESH}[sequences.louder]\nparams = ['times']\nsteps = [{{ repeat = '${{times}}', steps = [{{ key = 'volume_up' }}] }}]"
    );
    let cases = [
        (
            "{ tap = 'Settings' }, { tap = 'Phone' }, { read = { regex = 'PIN (\\d+)' }, into = 'pin' }, { key = 'escape' },
             { send_line = 'pair-${pin}' }, { expect = { console = '^pair-\\d{6}: not found' } }",
            "passed",
        ),
        (
            "{ use = 'louder', with = { times = 3 } }, { read = { signal = 'Media_Volume' }, into = 'volume' }, { tap = 'Media' },
             { expect = { text = '${volume} %' } }, { expect = { text = '55 %' } }",
            "passed",
        ),
        (
            "{ if = { text = 'Paused' }, then = [{ tap = 'Nowhere' }], else = [{ tap = 'Media' }] },
             { if = { text = 'Paused' }, then = [{ key = 'play_pause' }] }, { expect = { text = 'Playing' } }",
            "passed",
        ),
        (
            "{ send_line = 'reboot' }, { expect = { console = 'cockpit: ready', within = '9s' } }, { expect = { heading = 'Home' } }",
            "passed",
        ),
    ];
    Rig::sim("").cases_after(&head, &cases, &[]);
}

#[test]
fn a_test_or_a_step_names_its_display() {
    let rig = Rig::new(
        "displays.centre.kind = 'sim'\ninputs.centre.kind = 'sim'\ntiming.timeout = '1s'
         displays.cluster = { kind = 'image', path = 'cluster.png' }",
    );
    crate::support::drawing::Canvas::lines(&["Oil level"]).0.save(rig.path("cluster.png")).unwrap();
    rig.cases(&[
        ("{ tap = 'Media' }, { expect = { text = 'Oil level' }, display = 'cluster' }, { expect = { text = 'Volume' } }", "passed"),
        ("{ expect = 'The cluster shows \"Oil level\"' }", "passed"),
        ("{ expect = { text = 'Oil level' } }", "failed check_failed"),
        ("{ goal = 'Tap \"Oil level\"', display = 'cluster' }", "error refused: no input"),
    ]);
}
