//! The scrolling settings list and the pages under it.

use vision::geometry::Rect;

use super::cockpit::{Cockpit, Command, Dialog, Page, Toggle};
use super::icons::{self, Icon};
use super::scene::{Control, Font, SCREEN, Scene, WHITE, middle};
use super::shell::VERSION;
use super::view::CONTENT;
use crate::step::Key;
use crate::util::clock::Timestamp;

const ROW_PITCH: i32 = 86;
const ROW_FONT: Font = Font::Regular(24.0);
const ROWS: [(&str, Command); 11] = [
    ("Bluetooth", Command::Flip(Toggle::Bluetooth)),
    ("Phone", Command::Ask(Dialog::Pairing)),
    ("Wi-Fi", Command::Flip(Toggle::WiFi)),
    ("Vehicle name", Command::Open(Page::VehicleName)),
    ("Key tones", Command::Flip(Toggle::KeyTones)),
    ("Lane assist", Command::Flip(Toggle::LaneAssist)),
    ("Lock when driving", Command::Flip(Toggle::AutoLock)),
    ("Parking sensors", Command::Flip(Toggle::ParkingSensors)),
    ("System information", Command::Open(Page::SystemInformation)),
    ("System", Command::Open(Page::System)),
    ("Factory reset", Command::Ask(Dialog::FactoryReset)),
];
pub const MAX_SCROLL: i32 = ROWS.len() as i32 * ROW_PITCH - CONTENT.h;

fn row_rect(index: i32) -> Rect {
    Rect::new(CONTENT.x, CONTENT.y + index * ROW_PITCH, CONTENT.w - 20, ROW_PITCH - 8)
}

pub fn list(scene: &mut Scene, cockpit: &Cockpit) {
    let palette = scene.palette;
    scene.control(CONTENT, Control::List);
    for ((label, command), index) in ROWS.into_iter().zip(0..) {
        let row = row_rect(index).moved(0, -cockpit.scroll);
        if !row.overlaps(CONTENT) {
            continue;
        }
        scene.face(row, 16.0, palette.card, label, command);
        scene.text(label, row.x + 28, row.y + 48, ROW_FONT, palette.text);
        let value = match command {
            Command::Flip(toggle) => {
                let (track, is_on) = (Rect::new(row.right() - 100, row.y + 20, 72, 38), cockpit.is_on(toggle));
                scene.panel(track, 19.0, scene.fill_for(is_on));
                scene.disc(((track.x + if is_on { 53 } else { 19 }) as f32, middle(track).1), 15.0, WHITE);
                continue;
            }
            Command::Ask(Dialog::Pairing) => "Not connected",
            Command::Open(Page::VehicleName) => &cockpit.name,
            _ => "",
        };
        scene.aligned(value, row.right() - 84, row.y + 47, Font::Regular(22.0), palette.muted, 1.0);
        icons::draw(scene, Icon::Forward, ((row.right() - 38) as f32, middle(row).1), 20.0, palette.muted);
    }
    // Rows that stick out are covered, since the painter does not clip.
    let opacity = std::mem::replace(&mut scene.opacity, 1.0);
    for cover in [
        Rect::new(CONTENT.x, 96, CONTENT.w, CONTENT.y - 96),
        Rect::from_edges(CONTENT.x, CONTENT.bottom(), CONTENT.right(), SCREEN.h),
    ] {
        scene.panel(cover, 0.0, palette.ground);
        scene.control(cover, Control::Shield);
    }
    scene.opacity = opacity;
    let whole = CONTENT.h + MAX_SCROLL;
    let thumb = Rect::new(
        CONTENT.right() - 8,
        CONTENT.y + cockpit.scroll * CONTENT.h / whole,
        6,
        CONTENT.h * CONTENT.h / whole,
    );
    scene.panel(thumb, 3.0, palette.raised);
}

pub fn info_page(scene: &mut Scene, page: Page) {
    let info_page = match page {
        Page::System => [("Language", "English"), ("Second language", "Русский"), ("Units", "Metric")],
        _ => [("Software version", VERSION), ("Serial number", "CK-20417"), ("Free storage", "18.6 GB")],
    };
    for ((label, value), index) in info_page.into_iter().zip(0..) {
        let row = row_rect(index);
        scene.panel(row, 16.0, scene.palette.card);
        scene.text(label, row.x + 28, row.y + 48, ROW_FONT, scene.palette.text);
        scene.aligned(value, row.right() - 28, row.y + 48, ROW_FONT, scene.palette.muted, 1.0);
    }
}

pub fn name_editor(scene: &mut Scene, cockpit: &Cockpit, now: Timestamp) {
    let (palette, field) = (scene.palette, Rect { h: 84, ..CONTENT });
    scene.panel(field, 16.0, palette.accent);
    scene.panel(field.grown(-2, -2), 14.0, palette.card);
    scene.text("Name", field.x + 28, field.y + 51, Font::Regular(22.0), palette.muted);
    scene.text(&cockpit.draft, field.x + 150, field.y + 52, Font::Regular(26.0), palette.text);
    if now.since(cockpit.page_opened).as_millis() % 1000 < 500 {
        scene.disc(((field.right() - 36) as f32, middle(field).1), 6.0, palette.accent);
    }
    let key =
        |column: i32, row: i32, width: i32| Rect::new(CONTENT.x + 55 * column, 292 + 104 * row, 55 * width - 10, 94);
    for ((letters, indent), row) in [("qwertyuiop", 0), ("asdfghjkl", 1), ("zxcvbnm", 2)].into_iter().zip(0..) {
        for (letter, index) in letters.chars().zip(0..) {
            scene.button(
                key(indent + 2 * index, row, 2),
                &letter.to_string(),
                false,
                Command::Press(Key::Char(letter)),
            );
        }
    }
    let color = scene.face(key(16, 2, 3), 14.0, palette.raised, "erase", Command::Press(Key::Backspace));
    icons::draw(scene, Icon::Erase, middle(key(16, 2, 3)), 30.0, color);
    scene.button(key(4, 3, 11), "Space", false, Command::Press(Key::Char(' ')));
    scene.button(key(15, 3, 5), "Save", true, Command::Press(Key::Enter));
}
