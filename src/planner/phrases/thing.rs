//! Something on the screen that a sentence speaks of.

use super::place::Place;
use crate::step::{Color, Orientation, Position, Query, Relation, Selector, WidgetKind, WidgetName, WidgetState};
use crate::vocabulary::Vocabulary;

#[derive(Clone, Default)]
pub struct Thing {
    /// Empty for any of its kind.
    pub label: String,
    pub kind: Option<WidgetKind>,
    /// The word that told its kind, which may as well be the end of its label: `Navigation bar`.
    pub noun: String,
    /// Of a lamp whose label is the meaning of its icon: what the sentence called it.
    pub spoken_as: Option<String>,
    /// The sentence is about "its status".
    pub is_status: bool,
    /// Its words may be a description, and not what the screen says.
    pub is_loose: bool,
    pub is_quoted: bool,
    /// After an article, a last word in lower case may say what it is: `the NEW tag`.
    pub has_article: bool,
    pub begins_sentence: bool,
    /// It was called a lamp, which is there only while it is lit.
    pub is_lamp: bool,
    /// Its label is a name under `[images]`.
    pub is_image: bool,
    /// A goal has tapped it, so a value that "it" shows is that of something else.
    pub was_tapped: bool,
    pub index: Option<i32>,
    pub color: Option<Color>,
    pub orientation: Option<Orientation>,
    pub position: Option<Position>,
    pub only: Option<WidgetState>,
    pub place: Place,
    /// The last one of its kind that was spoken of, which is meant unless more is said of this one.
    pub earlier: Option<Box<Thing>>,
}

impl Thing {
    /// A frame with tabs, which has no label.
    pub fn notebook() -> Self {
        Self { label: "notebook".into(), kind: Some(WidgetKind::Group), is_loose: true, ..Self::default() }
    }

    /// As a widget, of the kind `usual` if the sentence names none.
    pub fn as_widget(&self, usual: WidgetKind) -> Query {
        let name = WidgetName {
            kind: self.kind.unwrap_or(usual),
            label: self.label.clone(),
            loose: self.is_loose || self.label.is_empty() && self.index.is_some(),
            orientation: self.orientation,
            position: self.position,
            only: self.only,
            colored: None,
        };
        let image = Selector::Image { image: self.label.clone(), similarity: None, mask: Vec::new() };
        self.placed(if self.is_image { image } else { name.into() })
    }

    pub fn placed(&self, selector: Selector) -> Query {
        self.place.narrow(Query { index: self.index, ..Query::new(selector) })
    }

    pub fn query(&self) -> Query {
        self.as_widget(WidgetKind::Control)
    }

    /// Whether its label alone finds it, as that of a button does.
    pub fn is_text(&self) -> bool {
        use WidgetKind::{Button, Control, Item, Tab};
        let is_bare = !self.label.is_empty() && !self.is_loose && !self.is_image && self.only.is_none();
        is_bare
            && self.position.is_none()
            && self.kind.is_none_or(|kind| matches!(kind, Button | Tab | Item | Control) && self.index.is_none())
    }

    /// The widget of that kind that a text is said to be in.
    pub fn holder(&self, kind: WidgetKind) -> Option<&Query> {
        let [(Relation::Inside, anchor)] = &self.place.relations[..] else { return None };
        anchor.query().filter(|own| self.is_text() && own.selector.widget().is_some_and(|name| name.kind == kind))
    }

    pub fn is_dial(&self, vocabulary: &Vocabulary) -> bool {
        self.kind == Some(WidgetKind::Gauge) || vocabulary.is("instrument", &self.label)
    }

    pub fn is_needle(&self, vocabulary: &Vocabulary) -> bool {
        self.noun.rsplit(' ').next().is_some_and(|last| vocabulary.is("needle", last))
    }

    pub fn is_plural(&self) -> bool {
        self.noun.ends_with('s') && !self.noun.ends_with("ss")
    }

    pub fn as_text(&self) -> Query {
        self.placed(Selector::Text { text: self.label.clone() })
    }

    /// For what is switched on and off, which a bar, a display or a view is not.
    pub fn as_setting(&self) -> Self {
        use WidgetKind::{Gauge, Group, List, Progress, Readout};
        match self.kind {
            // A group is switched by the check box in its title.
            Some(Group) if self.label.is_empty() && self.place.is_narrowed() && self.index.is_none() => {
                Self { kind: Some(WidgetKind::Checkbox), position: Some(Position::Top), ..self.clone() }
            }
            Some(Progress | Readout | Gauge | Group | List) if !self.label.is_empty() && !self.is_quoted => {
                Self { is_loose: self.is_loose, ..self.with_noun_in_label() }
            }
            _ => self.clone(),
        }
    }

    /// Where the word that told its kind is rather the end of its name, as in `the batch number`.
    pub fn with_noun_in_label(&self) -> Self {
        Self {
            label: format!("{} {}", self.label, self.noun).trim().into(),
            kind: None,
            is_loose: true,
            ..self.clone()
        }
    }

    /// A lamp cannot be touched, but its switch has its name.
    pub fn as_switched(&self) -> Self {
        match &self.spoken_as {
            Some(words) if self.is_lamp && !self.is_image => Self {
                label: words.clone(),
                kind: Some(WidgetKind::Control),
                is_loose: true,
                is_lamp: false,
                ..self.clone()
            },
            None if self.kind == Some(WidgetKind::Lamp)
                && !self.noun.is_empty()
                && !self.is_quoted
                && self.index.is_none() =>
            {
                Self { kind: Some(WidgetKind::Control), is_lamp: false, ..self.with_noun_in_label() }
            }
            _ => self.as_setting(),
        }
    }

    /// `OutBack` for `the OutBack curve`.
    pub fn without_noun(&self) -> Option<Self> {
        let (name, noun) = self.label.rsplit_once(' ')?;
        let is_described = self.has_article
            && self.is_text()
            && !self.is_quoted
            && self.kind.is_none()
            && noun.chars().all(char::is_lowercase);
        is_described.then(|| Self { label: name.into(), ..self.clone() })
    }

    /// For what has a value, where the word for a kind that has none ends its label: `Rows per page`.
    pub fn as_valued(&self, vocabulary: &Vocabulary) -> Self {
        let is_label = matches!(self.kind, Some(WidgetKind::Page | WidgetKind::Group))
            && self.label.contains(' ')
            && !self.is_quoted
            && !self.noun.is_empty();
        // "The mode" has that very word for its label.
        let is_noun = self.kind == Some(WidgetKind::Control)
            && self.label.is_empty()
            && self.index.is_none()
            && self.only.is_none();
        // "The mould position" is not what is labelled Mould, where something has both words.
        let is_own_name = self.kind == Some(WidgetKind::Readout)
            && self.index.is_none()
            && !self.is_quoted
            && vocabulary.is("own_name", &self.noun);
        match is_label || is_noun {
            _ if is_own_name => Self {
                is_loose: self.is_loose || self.label.is_empty(),
                kind: self.kind,
                noun: String::new(),
                ..self.with_noun_in_label()
            },
            true => self.with_noun_in_label(),
            false => self.clone(),
        }
    }

    /// What is in it if it is a group with a title, and else where it was said to be.
    pub fn as_place(&self) -> Option<Place> {
        let is_titled = self.kind == Some(WidgetKind::Group) && !self.label.is_empty() && !self.is_loose;
        Some(if is_titled { Place::related(Relation::Inside, self.query()) } else { self.place.clone() })
            .filter(Place::is_narrowed)
    }

    /// For a relation.
    pub fn anchor(&self) -> Query {
        if self.is_text() && self.color.is_none() { self.as_text() } else { self.in_its_color() }
    }

    /// Where its colour tells which one is meant, and is not what is checked.
    pub fn in_its_color(&self) -> Query {
        let mut query = self.query();
        if let Selector::Widget(name) = &mut query.selector {
            name.colored = self.color;
        }
        query
    }

    /// What "it" is afterwards, when its colour and its state may have changed.
    pub fn as_remembered(&self) -> Self {
        Self { color: None, only: None, earlier: None, is_status: false, ..self.clone() }
    }

    /// The one of its kind that was touched last. A drop-down may have been named by what it showed before.
    pub fn as_touched(&self) -> Self {
        Self { kind: self.kind, ..Self::default() }
    }
}
