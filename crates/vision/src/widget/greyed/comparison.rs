//! Has the network compare a screen's toggles and buttons.

use super::look::Look;
use crate::glyph::GlyphError;
use crate::widget::Kind;
use crate::widget::network::{Network, log_odds};

static NETWORK: Network = Network::new(include_bytes!("greyed.onnx"));
/// It has learnt from screens with no more than these.
const MAX_COMPARED: usize = 16;
// Chances of being disabled. To take a disabled widget for enabled is the likelier mistake, so that needs more certainty.
const MAX_ENABLED: f32 = 0.07;
const MIN_DISABLED: f32 = 0.75;
// How much the detector's opinion counts. It cannot tell a faint mark from a faded one as well as a button.
const TOGGLE_SAY: f32 = 0.2;
const BUTTON_SAY: f32 = 0.5;

/// Whether each is enabled. `texts` show how strong the screen's other texts are.
pub fn are_enabled(looks: &[Look], texts: &[Look]) -> Result<Vec<Option<bool>>, GlyphError> {
    let mut chances: Vec<Option<f32>> = vec![None; looks.len()];
    while let Some(next) = chances.iter().position(Option::is_none) {
        let compared = most_alike(looks, next);
        let rows = compared.iter().map(|index| &looks[*index]).chain(texts).map(|look| &look.numbers);
        let answers = NETWORK.chances(&Vec::from_iter(rows))?;
        for (at, index) in compared.into_iter().enumerate() {
            // Of another kind, the peers may have been left out.
            if looks.len() <= MAX_COMPARED || looks[index].kind == looks[next].kind {
                chances[index].get_or_insert(answers.get(at).copied().unwrap_or(f32::NAN));
            }
        }
    }
    Ok(looks.iter().zip(chances).map(|(look, chance)| is_enabled(look, chance?)).collect())
}

fn is_enabled(look: &Look, chance: f32) -> Option<bool> {
    let say = if look.kind == Kind::Button { BUTTON_SAY } else { TOGGLE_SAY };
    let odds = (1.0 - say) * log_odds(chance) + say * log_odds(look.seen.unwrap_or(chance));
    (odds < log_odds(MAX_ENABLED)).then_some(true).or((odds > log_odds(MIN_DISABLED)).then_some(false))
}

/// The look at `index` comes first.
fn most_alike(looks: &[Look], index: usize) -> Vec<usize> {
    let (own, mut all) = (&looks[index], Vec::from_iter(0..looks.len()));
    all.sort_by_key(|at| {
        let other = &looks[*at];
        let distance = own.rect.x.abs_diff(other.rect.x) + own.rect.y.abs_diff(other.rect.y);
        (*at != index, other.kind != own.kind, other.kind.is_toggle() != own.kind.is_toggle(), distance)
    });
    all.truncate(MAX_COMPARED);
    all
}
