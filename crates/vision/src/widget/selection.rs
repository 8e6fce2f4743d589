//! A network's opinion on which of several peers is selected. It sees where one is unlike all the others.

use super::highlight::{self, Highlight};
use super::line::Line;
use super::network::Network;
use super::peers::Peers;
use super::{Screen, Table, controls, greyed};
use crate::glyph::GlyphError;
use crate::layout::Element;

static NETWORK: Network = Network::new(include_bytes!("selection.onnx"));
/// Two differ from each other alike. Each is compared with every other, which takes too long for more.
const MEMBERS: std::ops::RangeInclusive<usize> = 3..=40;
// Chances of being selected.
const POSSIBLE: f32 = 0.5;
const LIKELY: f32 = 0.9;
const SURE: f32 = 0.97;
const SAMPLES: i32 = 28;
// So many samples are as long as a text is high.
const UPRIGHT_SAMPLES: i32 = 9;
const SIDEWAYS_SAMPLES: i32 = 5;

/// It settles what the rules left open, or did not see. Where the two choose different members, the selection is unknown.
pub fn review(screen: &Screen, peers: &Peers, looks: &mut [Highlight]) -> Result<(), GlyphError> {
    if !MEMBERS.contains(&looks.len()) {
        return Ok(());
    }
    let chances = NETWORK.chances(&rows(screen, peers))?;
    let Some(chosen) = chances.iter().position(|chance| *chance > POSSIBLE) else { return Ok(()) };
    let (look, text) = (looks[chosen], peers.members[chosen]);
    // A control that took the focus and ignored the touch stands out too.
    let has_ring = look.is_focused == Some(true) || controls::may_have_focus(screen, text.rect);
    if look.is_selected == Some(true) || has_ring || highlight::may_be_warning(screen, text) {
        return Ok(());
    }
    let is_unopposed = !highlight::has_selection(looks);
    if is_unopposed && chances[chosen] > if look.is_selected.is_none() { LIKELY } else { SURE } {
        for (at, look) in looks.iter_mut().enumerate() {
            *look = Highlight { is_selected: Some(at == chosen), is_focused: look.is_focused.or(Some(at == chosen)) };
        }
    } else if is_unopposed {
        looks[chosen] = Highlight::default();
    } else if chances[chosen] > LIKELY {
        looks.fill(Highlight::default());
    }
    Ok(())
}

/// A row of tabs over the titles of its page looks like a short or ragged table. In another, a header may show the sort order.
pub fn without_tab_bars(screen: &Screen, tables: Vec<Table>) -> Result<Vec<Table>, GlyphError> {
    let mut kept = Vec::new();
    for table in tables {
        let headers = Peers { members: table.headers.iter().collect(), is_row: true };
        let has_gaps = || table.rows.iter().any(|row| screen.texts_in(*row).count() < table.headers.len());
        let may_be_bar = (table.rows.len() == 1 || has_gaps()) && MEMBERS.contains(&headers.members.len());
        if !may_be_bar || NETWORK.chances(&rows(screen, &headers))?.iter().all(|chance| *chance <= SURE) {
            kept.push(table);
        }
    }
    Ok(kept)
}

/// As `rows_of` in scripts/widget_networks/selection/rows.py makes them.
fn rows(screen: &Screen, peers: &Peers) -> Vec<Vec<f32>> {
    let median = |mut numbers: Vec<i32>| *numbers.select_nth_unstable(peers.members.len() / 2).1;
    let places = || peers.members.iter().map(|text| text.rect);
    let (top, end) = (median(places().map(|own| own.y).collect()), places().map(|own| own.right()).fold(0, i32::max));
    let size = median(places().map(|own| own.h).collect()).max(UPRIGHT_SAMPLES);
    let (near, far) = (size / 6, size / 2);
    let row = |text: &&Element| {
        let (own, (ink, ground)) = (text.rect, greyed::colors(screen, text));
        let (right, top) = if peers.is_row { (own.right(), top) } else { (end, own.y) };
        let (centre, middle) = (own.centre().x, top + size * 2 / 5);
        let weight = (100.0 * highlight::weight(screen, text, ground)).min(9999.0);
        let mut numbers = vec![peers.is_row.into(), 100 * own.h / size, weight as i32];
        numbers.extend(ink.into_iter().chain(ground).map(i32::from));
        for span in
            [centre - far..centre + far, own.x..own.right(), own.x - far..own.x - near, right + near..right + far]
        {
            for way in [-1, 1] {
                let line = Line { is_sideways: false, start: middle, way, span: span.clone() };
                numbers.extend(line.colors(screen, 0..SAMPLES, UPRIGHT_SAMPLES, size));
            }
        }
        for (start, way) in [(own.x - 1, -1), (right, 1)] {
            let line = Line { is_sideways: true, start, way, span: middle - near..middle + near };
            numbers.extend(line.colors(screen, 0..SAMPLES, SIDEWAYS_SAMPLES, size));
        }
        numbers.into_iter().map(|number| number as f32).collect()
    };
    peers.members.iter().map(row).collect()
}
