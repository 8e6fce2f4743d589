//! Has a network compare a screen's controls, to tell which are greyed out and which has the keyboard's focus.

mod patch;

use std::collections::BTreeMap;

use super::network::{Network, log_odds};
use super::{Kind, Screen, Widget, greyed};
use crate::glyph::GlyphError;
use crate::layout::Element;

static NETWORK: Network = Network::new(include_bytes!("appearance.onnx"));
/// Each control is compared with every other, which takes too long for more.
const MAX_CONTROLS: usize = 200;
/// In percent of the texts that label no toggle or button, from the faintest to the strongest.
const USUAL_TEXTS: [usize; 2] = [50, 90];

/// In log odds.
#[derive(Clone, Copy)]
pub struct Opinion {
    pub disabled: f32,
    pub focused: f32,
}

/// By the index of the control among the widgets.
pub type Opinions = BTreeMap<usize, Opinion>;

pub fn compare(screen: &Screen, widgets: &[Widget]) -> Result<Opinions, GlyphError> {
    let is_control = |own: &Widget| !own.is_tentative && own.kind != Kind::Label && patch::KINDS.contains(&own.kind);
    let (indices, controls): (Vec<usize>, Vec<&Widget>) =
        widgets.iter().enumerate().filter(|(_, own)| is_control(own)).unzip();
    if !(1..=MAX_CONTROLS).contains(&controls.len()) {
        return Ok(Opinions::new());
    }
    let (size, texts) = (patch::label_size(&controls), usual_texts(screen, &controls));
    let rows: Vec<Vec<f32>> = controls.into_iter().chain(&texts).map(|own| patch::row(screen, size, own)).collect();
    let chances = NETWORK.chances(&rows)?;
    let opinions = chances.as_chunks().0.iter().map(|own| own.map(log_odds));
    Ok(indices.into_iter().zip(opinions.map(|[disabled, focused]| Opinion { disabled, focused })).collect())
}

/// They show how strong the letters of what is enabled may be.
fn usual_texts(screen: &Screen, controls: &[&Widget]) -> Vec<Widget> {
    let labels = || controls.iter().filter(|own| !own.kind.is_entry()).filter_map(|own| own.label.as_ref());
    let is_other = |text: &&Element| text.is_label() && labels().all(|label| label.rect != text.rect);
    let mut others: Vec<&Element> = screen.texts.iter().filter(is_other).collect();
    others.sort_by_cached_key(|text| greyed::contrast(screen, text) as u8);
    let usual = USUAL_TEXTS.iter().filter_map(|percent| others.get(others.len() * percent / 100));
    usual.map(|text| Widget { label: Some((*text).clone()), ..Widget::new(Kind::Label, text.rect) }).collect()
}
