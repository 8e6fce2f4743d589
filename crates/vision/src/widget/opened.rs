//! Lists and dialogs that their looks alone do not give away, but that a touch has just opened.

use super::{Kind, Measured, Widget, Widgets, panel};
use crate::change::{Change, NOISE};
use crate::frame::Frame;
use crate::geometry::{Point, Rect, merge_overlapping};
use crate::layout::Element;
use crate::picture::{channel_distance, dominant_color};

/// Between two changed parts of one pop-up.
const MAX_GAP: i32 = 12;

impl Widgets {
    /// `before` is the screen at the touch.
    pub fn add_opened(&mut self, before: &Frame, frame: &Frame, touch: Point) {
        let changed = Change::between(before, frame, frame.bounds(), &[], NOISE).areas;
        let areas = merge_overlapping(changed.into_iter().map(|area| area.grown(MAX_GAP, MAX_GAP)));
        for area in areas.into_iter().map(|area| area.grown(-MAX_GAP, -MAX_GAP)) {
            let is_new =
                |text: &&Element| area.overlaps(text.rect) && Change::is_visible_between(before, frame, text.rect, &[]);
            let texts: Vec<&Element> = self.texts.iter().filter(is_new).collect();
            let is_list_known = self.listed().any(|own| own.kind == Kind::List && own.rect.overlaps(area));
            // The frame of a page is taken for the dialog that lies on it.
            let is_around = |own: &Widget| {
                own.rect.area() > 3 * area.area()
                    && self
                        .texts
                        .iter()
                        .all(|text| !panel::is_answer(text) || !own.rect.encloses(text.rect) || texts.contains(&text))
            };
            let is_in_dialog = self.listed().any(|own| {
                own.kind == Kind::Dialog
                    && own.rect.overlaps(area)
                    && !(is_around(own) && texts.iter().any(|text| panel::is_answer(text)))
            });
            if 2 * area.area() > frame.bounds().area() || is_in_dialog {
                continue;
            } else if let Some(dialog) = dialog(self, [before, frame], area, &texts) {
                self.all.retain(|own| !(own.kind == Kind::Dialog && own.rect.overlaps(area)));
                self.all.push(dialog);
            } else if let Some((list, items)) = list(frame, area, &texts, touch).filter(|_| !is_list_known) {
                let labels: Vec<Rect> = self
                    .listed()
                    .filter(|own| own.kind.is_toggle())
                    .filter_map(|own| Some(own.label.as_ref()?.rect))
                    .collect();
                let is_item = |own: &&mut Widget| {
                    own.kind == Kind::Label && items.contains(&own.rect) && !labels.contains(&own.rect)
                };
                self.all.iter_mut().filter(is_item).for_each(|own| own.kind = Kind::Item);
                self.all.push(list);
            }
        }
    }
}

/// It has a button to answer with, and covers something or stands in the middle. A part of a form that unfolds does not.
fn dialog(screen: &Widgets, [before, frame]: [&Frame; 2], area: Rect, texts: &[&Element]) -> Option<Widget> {
    let is_answer = |own: &Widget| {
        own.kind == Kind::Button
            && own.label.as_ref().is_some_and(|label| texts.contains(&label) && panel::is_answer(label))
    };
    let answer = screen.listed().find(|own| is_answer(own))?;
    let is_centred = 20 * area.centre().x.abs_diff(before.bounds().centre().x) as i32 <= before.bounds().w;
    let under = before.crop(area.grown(-4, -4));
    let ground = dominant_color(under.chunks_exact(3));
    let covered = under.chunks_exact(3).filter(|pixel| channel_distance(pixel, &ground) > 60).count();
    // Two buttons that come under a question have no frame around them.
    let top = Rect { h: 3, ..area };
    let is_framed = || 10 * Change::between(before, frame, top, &[], 0).pixels >= 8 * i64::from(top.w);
    let is_asking = is_centred && is_framed() && screen.listed().filter(|own| is_answer(own)).count() > 1;
    let is_dialog =
        texts.len() >= 2 && 2 * area.h >= 5 * answer.rect.h && (100 * covered as i64 > area.area() || is_asking);
    is_dialog.then(|| Widget {
        label: texts.iter().copied().find(|text| area.encloses(text.rect)).cloned(),
        ..Widget::new(Kind::Dialog, area)
    })
}

/// One column of texts at the touch, with an edge before it. Returns the places of its items too.
fn list(frame: &Frame, area: Rect, texts: &[&Element], touch: Point) -> Option<(Widget, Vec<Rect>)> {
    let in_column =
        |first: &&Element| Vec::from_iter(texts.iter().copied().filter(|text| text.rect.x.abs_diff(first.rect.x) <= 2));
    let items = texts.iter().map(in_column).max_by_key(Vec::len).filter(|items| items.len() >= 2)?;
    let (whole, size) = (items.iter().map(|text| text.rect).reduce(Rect::union)?, items[0].cap_height());
    let pitches: Vec<i32> = items.array_windows().map(|[a, b]| b.baseline() - a.baseline()).collect();
    let is_regular = pitches.iter().all(|pitch| (size..=5 * size).contains(pitch) && pitch.abs_diff(pitches[0]) <= 3);
    let strip = frame.crop(
        Rect::from_edges((whole.x - 4 * size).max(area.x - 2), whole.y, whole.x - 1, whole.bottom())
            .clipped(frame.bounds()),
    );
    let is_edge = |x: u32| {
        let steps = (0..strip.height()).filter(|y| channel_distance(&strip[(x, *y)].0, &strip[(x - 1, *y)].0) >= NOISE);
        10 * steps.count() >= 9 * strip.height() as usize
    };
    let is_list = is_regular
        && texts.len() <= items.len() + 2
        && whole.distance(Rect::at(touch)) <= (8 * size) as f32
        && (1..strip.width()).any(is_edge);
    let list = Widget {
        measured: Some(Measured { value: items.len() as f64, margin: 0.0 }),
        items: Some(Element::new(items.iter().flat_map(|text| text.words.clone()).collect()).text),
        ..Widget::new(Kind::List, whole.grown(size / 2, size / 2))
    };
    is_list.then(|| (list, items.iter().map(|text| text.rect).collect()))
}
