//! What `above`, `right_of`, `near` and the others mean.

use vision::geometry::Rect;
use vision::layout::Element;

use crate::step::Relation;

/// `texts` are the screen's elements, which tell what belongs to another row or column.
pub(super) fn holds(relation: Relation, candidate: Rect, anchor: Rect, texts: &[Element]) -> bool {
    let centre = candidate.centre();
    let others = || texts.iter().filter(|text| !text.rect.overlaps(anchor) && !text.rect.overlaps(candidate));
    let labels = || others().filter(|text| text.is_label()).map(|text| text.rect);
    // What is not in line with the anchor counts only if no label beside the anchor is more in line with it.
    let is_in_column = || {
        let off = candidate.gap_x(anchor);
        off < 0 || !labels().any(|label| label.shares_row(anchor) && label.gap_x(candidate) < off)
    };
    let is_in_row = || {
        let off = |from: Rect| (from.centre().y - centre.y).abs();
        candidate.shares_row(anchor) || !labels().any(|label| label.gap_x(anchor) < 0 && off(label) < off(anchor))
    };
    match relation {
        Relation::Inside => anchor.contains(centre),
        Relation::Above => centre.y < anchor.y && is_in_column(),
        Relation::Below => centre.y >= anchor.bottom() && is_in_column(),
        Relation::LeftOf => centre.x < anchor.x && is_in_row(),
        Relation::RightOf => centre.x >= anchor.right() && is_in_row(),
        Relation::Near => {
            let (distance, reach) = (candidate.distance(anchor), 8.0 * anchor.h.max(candidate.h) as f32);
            let is_in_line = candidate.shares_row(anchor) || candidate.gap_x(anchor) < 0 && distance <= reach;
            let is_next = is_in_line && !others().any(|text| candidate.union(anchor).contains(text.rect.centre()));
            is_next || distance <= reach && !labels().any(|label| label.distance(candidate) < distance)
        }
    }
}
