//! The pale rest of a track. It may have no outline, but on average it still differs from what lies on both its sides.

use std::ops::RangeInclusive;

use crate::picture::channel_distance;

/// In pixels along the track. JPEG's ripples cancel out over as many.
const WINDOW: i32 = 8;
const MIN_CONTRAST: u8 = 5;

/// How far a track between these rows goes on. `color` takes the distance from its end, and a row.
/// It may begin after a `gap`, as behind the halo of a knob.
pub fn length(color: impl Fn(i32, i32) -> [u8; 3], (top, bottom): (i32, i32), gap: i32, room: i32) -> i32 {
    let mean = |columns: RangeInclusive<i32>, rows: RangeInclusive<i32>| {
        let pixels: Vec<[u8; 3]> =
            columns.flat_map(|x| rows.clone().map(move |y| (x, y))).map(|(x, y)| color(x, y)).collect();
        [0, 1, 2].map(|at| (pixels.iter().map(|own| usize::from(own[at])).sum::<usize>() / pixels.len()) as u8)
    };
    let inset = (bottom - top) / 3;
    let rows = [top + 1 + inset..=bottom - inset, top - 3..=top - 1, bottom + 2..=bottom + 4];
    let [track, over, under] = rows.clone().map(|rows| mean(gap..=gap + WINDOW, rows));
    let contrast = channel_distance(&track, &over).min(channel_distance(&track, &under));
    if contrast < MIN_CONTRAST || channel_distance(&over, &under) >= contrast {
        return 0;
    }
    let goes_on = |x: &i32| {
        let [own, over, under] = rows.clone().map(|rows| mean(x - 1..=x + 1, rows));
        channel_distance(&own, &track) < channel_distance(&own, &over).min(channel_distance(&own, &under))
    };
    (gap..room).take_while(goes_on).last().filter(|last| *last >= gap + WINDOW).map_or(0, |last| last + 1)
}
