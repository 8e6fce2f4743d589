//! The home, climate and media pages.

use vision::geometry::Rect;

use super::cockpit::{Cockpit, Command, Slider, TRACKS, Toggle};
use super::icons::{self, Icon};
use super::scene::{At, Control, Figure, Font, GREEN, Scene, WHITE, faded, middle, on_circle, rgb};
use super::view::CONTENT;

const LABEL: Font = Font::Regular(22.0);

pub fn home(scene: &mut Scene, cockpit: &Cockpit) {
    let palette = scene.palette;
    map(scene, Rect { w: 680, ..CONTENT }, cockpit.zoom);

    let (title, album) = TRACKS[cockpit.track];
    scene.card(Rect::new(860, 188, 404, 176));
    artwork(scene, Rect::new(884, 212, 128, 128), cockpit.track);
    scene.text(title, 1036, 270, Font::Bold(26.0), palette.text);
    scene.text(album, 1036, 306, Font::Regular(20.0), palette.muted);

    scene.card(Rect::new(860, 380, 404, 176));
    scene.text("Range", 888, 424, LABEL, palette.muted);
    scene.text("412 km", 888, 480, Font::Bold(44.0), palette.text);
    scene.bar(Rect::new(888, 510, 348, 14), 0.78, GREEN);

    let trip = Rect::new(860, 572, 404, 132);
    scene.card(trip);
    scene.control(trip, Control::Trip);
    scene.text("Trip", 888, 616, LABEL, palette.muted);
    scene.text(&format!("{:.1} km", cockpit.trip_km), 888, 670, Font::Bold(36.0), palette.text);
    scene.aligned("Hold to reset", 1236, 616, Font::Regular(18.0), palette.muted, 1.0);
}

fn map(scene: &mut Scene, card: Rect, zoom: f32) {
    let palette = scene.palette;
    scene.card(card);
    scene.control(card, Control::Map);
    let (centre, inner) = (middle(card), card.grown(-14, -14));
    let place = |(x, y): At| {
        let x = (centre.0 + x * zoom).clamp(inner.x as f32, inner.right() as f32);
        (x, (centre.1 + y * zoom).clamp(inner.y as f32, inner.bottom() as f32))
    };
    let block = |from: At, to: At| {
        let (from, to) = (place(from), place(to));
        Rect::from_edges(from.0 as i32, from.1 as i32, to.0 as i32, to.1 as i32)
    };
    let (avenues, streets) = (
        [-700.0, -450.0, -220.0, -60.0, 90.0, 230.0, 460.0, 700.0],
        [-520.0, -300.0, -140.0, -10.0, 130.0, 320.0, 520.0],
    );
    for (column, x) in avenues.windows(2).enumerate() {
        for (row, y) in streets.windows(2).enumerate() {
            let rect = block((x[0] + 8.0, y[0] + 8.0), (x[1] - 8.0, y[1] - 8.0));
            let fill = match (column, row) {
                (2, 2) | (5, 4) => faded(GREEN, 0.16),
                (4 | 5, 3) => faded(palette.accent, 0.18),
                _ => faded(palette.raised, 0.55),
            };
            if rect.w.min(rect.h) >= 20 {
                scene.panel(rect, 10.0, fill);
            }
        }
    }
    let route =
        [(-220.0, 130.0), (-60.0, 130.0), (-60.0, -10.0), (90.0, -10.0), (90.0, -140.0), (230.0, -140.0)].map(place);
    scene.line(route, 10.0, palette.accent);
    for (end, color) in [(route[0], palette.accent), (route[5], GREEN)] {
        scene.disc(end, 14.0, WHITE);
        scene.disc(end, 9.0, color);
    }
    scene.panel(Rect::new(card.x + 24, card.y + 24, 270, 88), 16.0, palette.ground);
    scene.text("Turn left in 300 m", card.x + 44, card.y + 62, Font::Bold(24.0), palette.text);
    scene.text("Harbour Road", card.x + 44, card.y + 94, Font::Regular(20.0), palette.muted);
    scene.panel(Rect::new(card.right() - 184, card.bottom() - 68, 160, 44), 12.0, palette.ground);
    scene.centred(
        &format!("Zoom {zoom:.1}"),
        card.right() - 104,
        card.bottom() - 39,
        Font::Regular(20.0),
        palette.muted,
    );
}

fn artwork(scene: &mut Scene, rect: Rect, track: usize) {
    let (from, to) = [(0x5b2bd9, 0xff5e8a), (0x0c8fb8, 0xffd27a), (0x15337a, 0x35d6b0)][track % 3];
    scene.add(Figure::Panel { rect, radius: 16.0, fade_to: Some(rgb(to)) }, rgb(from));
    let side = rect.w as f32;
    let at = |x: f32, y: f32| (rect.x as f32 + x * side, rect.y as f32 + y * side);
    scene.disc(at(0.68, 0.34), side * 0.14, faded(WHITE, 0.75));
    let hills = [(0.0, 0.76), (0.28, 0.46), (0.52, 0.72), (0.7, 0.6), (1.0, 0.84), (0.0, 0.84)];
    scene.add(Figure::Polygon { points: hills.map(|(x, y)| at(x, y)).into() }, faded(rgb(0x090d14), 0.5));
}

fn round_button(scene: &mut Scene, rect: Rect, icon: Icon, label: &str, is_active: bool, command: Command) {
    let color = scene.face(rect, rect.h as f32 / 2.0, scene.fill_for(is_active), label, command);
    icons::draw(scene, icon, middle(rect), rect.h as f32 * 0.4, color);
}

pub fn climate(scene: &mut Scene, cockpit: &Cockpit) {
    let palette = scene.palette;
    scene.card(Rect { w: 520, ..CONTENT });
    let (centre, reached) = ((424.0, 410.0), 140.0 + 260.0 * ((cockpit.temperature - 16.0) / 14.0) as f32);
    scene.arc(centre, 176.0, (140.0, 400.0), 18.0, palette.raised);
    scene.arc(centre, 176.0, (140.0, reached), 18.0, palette.accent);
    scene.disc(on_circle(centre, 176.0, reached), 15.0, WHITE);
    scene.centred(&cockpit.shown_temperature(), 424, 428, Font::Bold(68.0), palette.text);
    scene.centred("Temperature", 424, 478, LABEL, palette.muted);
    round_button(scene, Rect::new(304, 590, 84, 84), Icon::Minus, "colder", false, Command::Warmer(-0.5));
    round_button(scene, Rect::new(460, 590, 84, 84), Icon::Plus, "warmer", false, Command::Warmer(0.5));

    scene.card(Rect::new(700, 188, 564, 300));
    scene.text("Fan speed", 732, 242, Font::Regular(24.0), palette.text);
    scene.aligned(&cockpit.fan.to_string(), 1232, 244, Font::Bold(30.0), palette.text, 1.0);
    scene.slider(Rect::new(748, 300, 468, 10), f32::from(cockpit.fan) / 7.0, Slider::Fan);
    scene.card(Rect::new(700, 504, 564, 200));
    scene.text("Seat heating", 732, 558, Font::Regular(24.0), palette.text);
    for (label, x, y, toggle) in [
        ("Auto", 732, 376, Toggle::FanAuto),
        ("Cooling", 992, 376, Toggle::Cooling),
        ("Auto", 732, 596, Toggle::SeatAuto),
    ] {
        scene.button(Rect::new(x, y, 240, 76), label, cockpit.is_on(toggle), Command::Flip(toggle));
    }
}

pub fn media(scene: &mut Scene, cockpit: &Cockpit) {
    let palette = scene.palette;
    scene.card(CONTENT);
    let cover = Rect::new(204, 228, 436, 436);
    artwork(scene, cover, cockpit.track);
    scene.control(cover, Control::Artwork);
    let ((title, album), is_playing) = (TRACKS[cockpit.track], cockpit.is_on(Toggle::Playing));
    scene.text(if is_playing { "Playing" } else { "Paused" }, 692, 264, LABEL, palette.muted);
    scene.text(title, 692, 326, Font::Bold(46.0), palette.text);
    scene.text(album, 692, 368, Font::Regular(24.0), palette.muted);
    round_button(scene, Rect::new(692, 428, 84, 84), Icon::Previous, "previous", false, Command::Skip(-1));
    let icon = if is_playing { Icon::Pause } else { Icon::Play };
    round_button(scene, Rect::new(808, 418, 104, 104), icon, "play", true, Command::Flip(Toggle::Playing));
    round_button(scene, Rect::new(944, 428, 84, 84), Icon::Next, "next", false, Command::Skip(1));
    scene.text("Volume", 692, 596, LABEL, palette.muted);
    scene.aligned(&format!("{} %", cockpit.volume), 1212, 596, Font::Bold(24.0), palette.text, 1.0);
    scene.slider(Rect::new(700, 634, 500, 10), f32::from(cockpit.volume) / 100.0, Slider::Volume);
}
