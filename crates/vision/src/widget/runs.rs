//! How far a bar or an arc is filled, from the colours along it.

use crate::color::chroma;
use crate::picture::{channel_distance, median_color};

const MIN_STEP: u8 = 20;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Runs {
    One([u8; 3]),
    /// The first colour takes this share of the length.
    Two(f64, [[u8; 3]; 2]),
}

/// `None` for what is neither plain nor parted in two. A fill may be shaded or striped.
pub fn of(colors: &[[u8; 3]]) -> Option<Runs> {
    let count = colors.len();
    let whole = median_color(colors.iter().copied());
    let is_like = |color: &[u8; 3], other: [u8; 3]| channel_distance(color, &other) < MIN_STEP;
    if count < 16 {
        return None;
    } else if colors.iter().filter(|color| !is_like(color, whole)).count() <= 2 {
        return Some(Runs::One(whole));
    }
    // The step that lasts: a seam between two segments comes back at once.
    let reach = (count / 25).max(3);
    let side = |from: usize, to: usize| median_color(colors[from..to.min(count)].iter().copied());
    let step = |at: &usize| {
        let lasting = channel_distance(&side(at.saturating_sub(reach), *at), &side(*at, at + reach));
        (lasting / 4, channel_distance(&colors[at - 1], &colors[*at]))
    };
    let cut = (2..count - 1).max_by_key(step)?;
    let [near, far] = [side(cut.saturating_sub(reach), cut), side(cut, count)];
    let gap = channel_distance(&near, &far);
    let is_rest = |color: &&[u8; 3]| 3 * u32::from(channel_distance(*color, &far)) < u32::from(gap);
    let (stray, rest) = (colors[..cut].iter().filter(is_rest).count(), colors[cut..].iter().filter(is_rest).count());
    (gap >= MIN_STEP && 6 * stray <= cut && 8 * (rest + 1) >= 7 * (count - cut))
        .then_some(Runs::Two(cut as f64 / count as f64, [near, far]))
}

/// Whether the second colour is the fill, as in a mirrored layout.
pub fn is_reversed([first, second]: [[u8; 3]; 2]) -> bool {
    chroma(second) >= 70 && 2 * u32::from(chroma(first)) < u32::from(chroma(second))
}

/// Whether neither has a colour, and the first stands out far less from the ground.
pub fn is_fainter_grey(first: [u8; 3], second: [u8; 3], ground: [u8; 3]) -> bool {
    let strength = |color: [u8; 3]| u32::from(channel_distance(&color, &ground));
    chroma(first).max(chroma(second)) < 40 && 2 * strength(first) < strength(second)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_bar_has_two_runs_and_a_pattern_none() {
        let (blue, grey) = ([30, 110, 230], [220; 3]);
        let line =
            |is_blue: &dyn Fn(usize) -> bool| Vec::from_iter((0..200).map(|at| if is_blue(at) { blue } else { grey }));
        assert_eq!(of(&line(&|at| at < 50)), Some(Runs::Two(0.25, [blue, grey])));
        assert_eq!(of(&line(&|at| at < 150 && at % 30 != 15)), Some(Runs::Two(0.75, [blue, grey])));
        assert_eq!(of(&line(&|_| true)), Some(Runs::One(blue)));
        assert_eq!(of(&line(&|at| (80..120).contains(&at))), None);
        assert_eq!(of(&line(&|at| at / 20 % 2 == 0)), None);
    }
}
