//! Where no widget fits a name, whether that proves that there is none.

use vision::color::{chroma, of_area, of_letters};
use vision::geometry::Rect;
use vision::glyph::Glyph;
use vision::layout::Element;
use vision::text::TextMatcher;
use vision::widget::{Kind, drawings_of, is_telltale};

use super::WidgetSearch;
use crate::engine::finder::naming::Naming;
use crate::engine::finder::{Doubt, Match, MatchMode};
use crate::step::{Relation, WidgetKind};

impl WidgetSearch<'_> {
    pub(super) fn doubt(&self, naming: &Naming, mode: MatchMode) -> Option<Match> {
        let (name, whole) = (self.name, self.frame.bounds());
        let wanted = TextMatcher::of_text(&name.label);
        let is_like = |text: &&Element| {
            let read = TextMatcher::of_text(text.text.trim_end_matches(':'));
            read.equals(&wanted) || (mode == MatchMode::Possible || !text.is_clear()) && read.looks_like(&wanted)
        };
        let is_placed = |rect: Rect| !self.placed(vec![Match { rect, ..Match::default() }]).is_empty();
        let is_named_elsewhere = self.query.is_narrowed() && !naming.widgets(self.screen, false).is_empty();
        // An empty frame is not seen as a group.
        let label = self.screen.texts.iter().filter(is_like).find(|text| {
            name.only.is_some()
                || name.kind == WidgetKind::Group && mode == MatchMode::Exact && !is_named_elsewhere
                || is_placed(text.rect)
        });

        // "The Area filter" may be what is labelled Area.
        let may_describe =
            || mode != MatchMode::Possible && self.screen.texts.iter().any(|text| naming.is_partly(&text.text));
        let drawing = naming.icon.and_then(|icon| self.possible_places(icon).into_iter().find(|rect| is_placed(*rect)));
        match (name.kind, label, drawing) {
            (WidgetKind::Control | WidgetKind::Button, None, Some(rect)) | (WidgetKind::Icon, _, Some(rect)) => {
                Some(Match::doubted(rect, Doubt::UnnamedIcon))
            }
            (WidgetKind::Icon, ..) if !name.label.is_empty() => None,
            (WidgetKind::Lamp, ..) if name.colored.is_some() && !name.loose && !name.label.is_empty() => None,
            (WidgetKind::Page, ..) if !name.loose || label.is_some() => None,
            (WidgetKind::Dialog | WidgetKind::List, ..) if name.label.is_empty() => None,
            // A pop-up that is only a line of text on a box is not seen as one.
            (WidgetKind::Dialog, ..) if name.loose => {
                let says_more = |text: &&Element| {
                    let read = TextMatcher::of(text);
                    name.label.contains(' ') && !read.find(&wanted).is_empty() && !read.equals(&wanted)
                };
                let text = self.screen.texts.iter().find(says_more)?;
                Some(Match { text: Some(text.text.clone()), ..Match::doubted(text.rect, Doubt::NoWidget) })
            }
            // "The dial" is the only one, and that is elsewhere.
            (WidgetKind::Gauge, ..)
                if name.label.is_empty() && mode == MatchMode::Exact && self.is_beside_only_dial() =>
            {
                None
            }
            // The menu that was opened is gone, and the button that it is named after stays.
            (WidgetKind::List, ..) if mode == MatchMode::Possible && self.is_opened_list_gone() => None,
            // A list that has no frame is not seen as one.
            (WidgetKind::List, ..) if name.loose && mode == MatchMode::Possible => None,
            (_, Some(text), _) => {
                Some(Match { text: Some(text.text.clone()), ..Match::doubted(text.rect, Doubt::NoWidget) })
            }
            _ if name.label.is_empty() || (name.loose || may_describe()) && !is_named_elsewhere => {
                Some(Match::doubted(whole, Doubt::UnknownName))
            }
            _ => None,
        }
    }

    fn is_opened_list_gone(&self) -> bool {
        let is_named_after = |opened: Rect| {
            self.screen
                .texts
                .iter()
                .any(|text| text.text == self.name.label && text.rect.distance(opened) < (4 * text.size) as f32)
        };
        self.memory.opened_list().is_some_and(|opened| {
            is_named_after(opened.rect)
                && !self.screen.all.iter().any(|list| list.kind == Kind::List && list.rect.coincides(opened.rect))
        })
    }

    fn is_beside_only_dial(&self) -> bool {
        let is_side = |(relation, _): &(Relation, Match)| !matches!(relation, Relation::Near | Relation::Inside);
        self.anchors.iter().any(is_side) && self.screen.listed().filter(|own| own.kind == Kind::Gauge).count() == 1
    }

    /// An icon of an unusual drawing, or one that is taken for letters or for another, must not count as absent.
    fn possible_places(&self, icon: &str) -> Vec<Rect> {
        let drawings = drawings_of(icon);
        let last = drawings.iter().find_map(|drawing| self.memory.seen_icons.get(drawing).copied());
        let could_be_lit = |rect: Rect| !is_telltale(icon) || chroma(of_area(&self.frame.crop(rect.grown(2, 2)))) >= 60;
        let is_suspect = |rect: &Rect| {
            could_be_lit(*rect) && last.is_none_or(|last| last.coincides(*rect) && last.w.abs_diff(rect.w) <= 6)
        };
        let may_be = |glyph: &&Glyph| {
            drawings.iter().any(|drawing| glyph.may_be(drawing)) || !glyph.is_toggle() && is_suspect(&glyph.rect)
        };
        let is_squarish =
            |text: &&Element| text.text.chars().count() <= 3 && text.rect.w < 2 * text.rect.h && !text.is_quantity();
        let misread = self
            .screen
            .texts
            .iter()
            .filter(is_squarish)
            .filter(|text| is_telltale(icon) || last.is_some() || !text.is_clear());
        let misread = misread.map(|text| text.rect).filter(is_suspect);
        // A tell-tale may be its own name in colour.
        let spelt = self
            .screen
            .texts
            .iter()
            .filter(|text| is_telltale(icon) && self.vocabulary.icon(&text.text).is_some_and(|own| own == icon));
        let spelt = spelt
            .filter(|text| chroma(of_letters(&self.frame.crop(text.rect.grown(2, 2)))) >= 60)
            .map(|text| text.rect);
        self.screen.unnamed.iter().filter(may_be).map(|glyph| glyph.rect).chain(misread).chain(spelt).collect()
    }
}
