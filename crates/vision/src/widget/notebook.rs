//! Frames that hold a row or a column of tabs and the open page.

use super::{Kind, Screen, Widget};
use crate::geometry::Rect;
use crate::shapes::Shape;

/// From the left. Each is the smallest outline around one selected tab and its peers that has room for a page.
pub fn find(screen: &Screen, known: &[Widget]) -> Vec<Rect> {
    let tabs = || known.iter().filter(|own| matches!(own.kind, Kind::Tab | Kind::Item) && own.is_on.is_some());
    let is_notebook = |frame: &Rect| {
        let inside: Vec<&Widget> = tabs().filter(|tab| frame.encloses(tab.rect)).collect();
        let bar = inside.iter().map(|tab| tab.rect).reduce(Rect::union).unwrap_or_default();
        let [across, down] = [bar.x - frame.x, bar.y - frame.y];
        let is_at_edge =
            |before: i32, own: i32, whole: i32| 3 * own < whole && before.min(whole - own - before) < 3 * screen.size;
        inside.len() > 1
            && inside.iter().filter(|tab| tab.is_on == Some(true)).count() == 1
            && if inside[0].kind == Kind::Tab {
                is_at_edge(down, bar.h, frame.h)
            } else {
                is_at_edge(across, bar.w, frame.w)
                    && !known
                        .iter()
                        .any(|list| list.kind == Kind::List && list.rect.coincides(*frame) && 2 * list.rect.w > frame.w)
            }
    };
    let mut frames: Vec<Rect> = screen.outlines[1].iter().map(Shape::enclosed).filter(is_notebook).collect();
    frames.sort_by_key(|frame| frame.area());
    let mut found: Vec<Rect> = Vec::new();
    for frame in frames {
        if !found.iter().any(|own| own.overlaps(frame)) {
            found.push(frame);
        }
    }
    found.sort_by_key(|frame| frame.x);
    found
}
