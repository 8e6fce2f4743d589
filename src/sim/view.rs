//! Puts the whole screen together: page, navigation rail, cluster strip and what lies over them.

use std::time::Duration;

use vision::geometry::Rect;

use super::cockpit::{Cockpit, Command, Dialog, Page};
use super::icons::{self, Icon};
use super::scene::{Control, Font, Palette, SCREEN, Scene, faded, rgb};
use super::shell::{BOOT_TIME, DISPLAY_UP};
use super::touch::Touch;
use super::{cluster, pages, settings};
use crate::step::Key;
use crate::util::clock::{Timestamp, millis};

const TRANSITION: Duration = millis(220);
const RAIL: Rect = Rect::new(16, 112, 132, 592);
/// Where a page is, unless the layout is moved.
pub const CONTENT: Rect = Rect::new(164, 188, 1100, 516);

pub fn compose(cockpit: &Cockpit, touch: Option<&Touch>, now: Timestamp) -> Scene {
    let mut scene = Scene::new(Palette::of(cockpit.options.theme), touch.and_then(Touch::held));
    if cockpit.is_booting() {
        boot_screen(&mut scene, now.since(cockpit.powered_at));
        return scene;
    }
    scene.panel(SCREEN, 0.0, scene.palette.ground);
    // The moved layout has the rail on the right, as in a right-hand-drive car.
    let (page_shift, rail_shift) = if cockpit.options.moved_layout { (-148, 1116) } else { (0, 0) };
    let arrived = 1.0
        - (1.0
            - now
                .since(cockpit.page_opened)
                .div_duration_f32(cockpit.options.transition.map_or(TRANSITION, |duration| duration.0.max(millis(1))))
                .min(1.0))
        .powi(2);
    (scene.shift, scene.opacity) = ((page_shift + (60.0 * (1.0 - arrived)) as i32, 0), arrived);
    page(&mut scene, cockpit, now);
    (scene.shift, scene.opacity) = ((rail_shift, 0), 1.0);
    rail(&mut scene, cockpit.page.section());
    scene.shift = (0, 0);
    cluster::draw(&mut scene, cockpit, now);
    if let Some(open) = cockpit.dialog {
        dialog(&mut scene, cockpit, open);
    }
    if let Some((text, _)) = cockpit.toast {
        scene.panel(Rect::new(520, 120, 240, 52), 26.0, scene.palette.raised);
        scene.centred(text, 640, 154, Font::Regular(22.0), scene.palette.text);
    }
    super::injected_faults::scene(&mut scene, &cockpit.options);
    if let Some(at) = touch.map(|touch| touch.last).filter(|_| cockpit.options.show_touches) {
        scene.disc((at.x as f32, at.y as f32), 14.0, rgb(0xff00ff));
    }
    scene
}

fn boot_screen(scene: &mut Scene, since_power_on: Duration) {
    if since_power_on >= DISPLAY_UP {
        scene.panel(SCREEN, 0.0, scene.palette.ground);
        scene.centred("Starting", 640, 350, Font::Bold(44.0), scene.palette.text);
        scene.bar(
            Rect::new(490, 390, 300, 8),
            since_power_on.div_duration_f32(BOOT_TIME).min(1.0),
            scene.palette.accent,
        );
    }
}

fn page(scene: &mut Scene, cockpit: &Cockpit, now: Timestamp) {
    match cockpit.page {
        Page::Home => pages::home(scene, cockpit),
        Page::Climate => pages::climate(scene, cockpit),
        Page::Media => pages::media(scene, cockpit),
        Page::Settings => settings::list(scene, cockpit),
        Page::VehicleName => settings::name_editor(scene, cockpit, now),
        Page::System | Page::SystemInformation => settings::info_page(scene, cockpit.page),
    }
    let mut title_x = CONTENT.x + 8;
    if cockpit.page.section() != cockpit.page {
        let back = Rect::new(CONTENT.x, 118, 56, 56);
        let color = scene.face(back, 28.0, scene.palette.raised, "back", Command::Press(Key::Back));
        icons::draw(scene, Icon::Back, super::scene::middle(back), 24.0, color);
        title_x += 84;
    }
    scene.text(cockpit.page.title(), title_x, 160, Font::Bold(36.0), scene.palette.text);
}

fn rail(scene: &mut Scene, current: Page) {
    scene.card(RAIL);
    let entries = [
        (Page::Home, Icon::Home),
        (Page::Climate, Icon::Climate),
        (Page::Media, Icon::Media),
        (Page::Settings, Icon::Settings),
    ];
    for ((page, icon), index) in entries.into_iter().zip(0..) {
        let rect = Rect::new(RAIL.x + 10, RAIL.y + 10 + 145 * index, RAIL.w - 20, 137);
        let fill = if page == current { scene.palette.accent } else { scene.palette.card };
        let color = scene.face(rect, 14.0, fill, page.title(), Command::Open(page));
        icons::draw(scene, icon, (rect.centre().x as f32, rect.y as f32 + 52.0), 36.0, color);
        scene.centred(page.title(), rect.centre().x, rect.y + 106, Font::Regular(20.0), color);
    }
}

fn dialog(scene: &mut Scene, cockpit: &Cockpit, dialog: Dialog) {
    let close = Command::Press(Key::Escape);
    let (title, text, buttons) = match dialog {
        Dialog::Pairing => ("Pairing", format!("PIN {}", cockpit.pin), vec![("Cancel", close)]),
        Dialog::FactoryReset => {
            ("Erase all settings?", "This cannot be undone.".into(), vec![("Cancel", close), ("Erase", Command::Reset)])
        }
        Dialog::Update => ("Update available", "New maps are ready to install.".into(), vec![("Later", close)]),
    };
    scene.panel(SCREEN, 0.0, faded(rgb(0), 0.62));
    scene.control(SCREEN, Control::Shield);
    scene.card(Rect::new(380, 236, 520, 268));
    scene.centred(title, 640, 306, Font::Bold(30.0), scene.palette.text);
    scene.centred(&text, 640, 364, Font::Regular(24.0), scene.palette.muted);
    let left = 650 - 110 * buttons.len() as i32;
    for ((label, command), index) in buttons.into_iter().zip(0..) {
        scene.button(Rect::new(left + 220 * index, 410, 200, 64), label, index == 1, command);
    }
}
