//! Reading an element: its children, its numbers and what it refers to.

use super::tree::{Element, Tree};
use crate::dbc::ProfileError;

/// What is wrong with a part of a file. The rest can still be used.
#[derive(Clone, Debug, thiserror::Error)]
pub enum Defect {
    #[error("{owner} refers to {target}, which is in none of the files")]
    Dangling { owner: String, target: String },
    #[error("{owner} has no {tag}")]
    Missing { owner: String, tag: &'static str },
    #[error("{owner} has `{text}` as its {tag}, which is not a number that fits there")]
    BadNumber { owner: String, tag: String, text: String },
    #[error("{owner} {what}")]
    Unsupported { owner: String, what: &'static str },
    #[error(transparent)]
    Profile(#[from] ProfileError),
}

#[derive(Clone, Copy)]
pub struct Node<'a> {
    tree: &'a Tree,
    pub index: u32,
}

/// AUTOSAR writes whole numbers as C does, and tools add `1.0` and `true`.
pub fn integer(text: &str) -> Option<i128> {
    let (sign, digits) = text.strip_prefix('-').map_or((1, text.trim_start_matches('+')), |digits| (-1, digits));
    let radix = |digits: &str, radix| u64::from_str_radix(digits, radix).ok().map(i128::from);
    let magnitude = match digits.as_bytes() {
        b"true" => Some(1),
        b"false" => Some(0),
        [b'0', b'x' | b'X', ..] => radix(&digits[2..], 16),
        [b'0', b'b' | b'B', ..] => radix(&digits[2..], 2),
        [b'0', rest @ ..] if rest.iter().all(u8::is_ascii_digit) => radix(digits, 8),
        _ => radix(digits, 10).or_else(|| {
            digits
                .parse::<f64>()
                .ok()
                .filter(|number| number.fract() == 0.0 && number.abs() < 2e19)
                .map(|whole| whole as i128)
        }),
    };
    magnitude.map(|magnitude| sign * magnitude)
}

impl<'a> Node<'a> {
    pub fn root(tree: &'a Tree) -> Self {
        Self { tree, index: 0 }
    }

    fn element(self) -> &'a Element {
        &self.tree.elements[self.index as usize]
    }

    fn at(self, index: u32) -> Self {
        Self { index, ..self }
    }

    pub fn tag(self) -> &'a str {
        self.tree.tag_of(self.index)
    }

    pub fn text(self) -> &'a str {
        let (start, end) = self.element().text;
        &self.tree.text[start as usize..end as usize]
    }

    pub fn children(self) -> impl Iterator<Item = Self> {
        let inside = move |index: u32| (index < self.element().end).then(|| self.at(index));
        std::iter::successors(inside(self.index + 1), move |child| inside(child.element().end))
    }

    pub fn child(self, tag: &str) -> Option<Self> {
        self.children().find(|child| child.tag() == tag)
    }

    /// The descendants with this tag. Looking at any depth passes over AUTOSAR's wrappers for lists and variants.
    pub fn all(self, tag: &'static str) -> impl Iterator<Item = Self> {
        (self.index + 1..self.element().end).map(move |index| self.at(index)).filter(move |node| node.tag() == tag)
    }

    /// The first descendant with the first tag, its first with the second, and so on.
    pub fn find(self, tags: &[&'static str]) -> Option<Self> {
        tags.iter().try_fold(self, |node, tag| node.all(tag).next())
    }

    /// Itself, and then the elements that it is in.
    pub fn ancestors(self) -> impl Iterator<Item = Self> {
        std::iter::successors(Some(self), |node| (node.index != 0).then(|| node.at(node.element().parent)))
    }

    /// A child's text, or nothing.
    pub fn word(self, tag: &str) -> &'a str {
        self.child(tag).map_or("", Self::text)
    }

    pub fn is_set(self, tag: &str) -> bool {
        matches!(self.word(tag), "true" | "1")
    }

    pub fn is_big_endian(self, tag: &str) -> bool {
        self.word(tag) == "MOST-SIGNIFICANT-BYTE-FIRST"
    }

    pub fn name(self) -> &'a str {
        self.word("SHORT-NAME")
    }

    pub fn path(self) -> String {
        let names: Vec<&str> = self.ancestors().map(Self::name).filter(|name| !name.is_empty()).collect();
        names.iter().rev().flat_map(|name| ["/", name]).collect()
    }

    pub fn missing(self, tag: &'static str) -> Defect {
        Defect::Missing { owner: self.path(), tag }
    }

    pub fn unsupported(self, what: &'static str) -> Defect {
        Defect::Unsupported { owner: self.path(), what }
    }

    fn bad_number(self) -> Defect {
        Defect::BadNumber { owner: self.path(), tag: self.tag().into(), text: self.text().chars().take(40).collect() }
    }

    pub fn integer<T: TryFrom<i128>>(self) -> Result<T, Defect> {
        integer(self.text()).and_then(|number| number.try_into().ok()).ok_or_else(|| self.bad_number())
    }

    pub fn float(self) -> Result<f64, Defect> {
        let whole = integer(self.text()).map(|number| number as f64);
        whole.or_else(|| self.text().parse().ok()).ok_or_else(|| self.bad_number())
    }

    /// A child's whole number.
    pub fn optional<T: TryFrom<i128>>(self, tag: &str) -> Result<Option<T>, Defect> {
        self.child(tag).map(Self::integer).transpose()
    }

    pub fn required<T: TryFrom<i128>>(self, tag: &'static str) -> Result<T, Defect> {
        self.optional(tag)?.ok_or_else(|| self.missing(tag))
    }

    /// What this reference points at.
    pub fn target(self) -> Result<Self, Defect> {
        let found = self.absolute_path().and_then(|path| {
            let down = |scope: u32, name: &str| self.tree.named.get(&(scope, name.into())).copied();
            path.split('/').skip(1).try_fold(0, down)
        });
        found
            .map(|index| self.at(index))
            .ok_or_else(|| Defect::Dangling { owner: self.path(), target: self.text().into() })
    }

    /// What the reference that [`Self::find`] finds points at.
    pub fn follow(self, tags: &[&'static str]) -> Result<Option<Self>, Defect> {
        self.find(tags).map(Self::target).transpose()
    }

    pub fn referred(self, tag: &'static str) -> Result<Self, Defect> {
        self.follow(&[tag])?.ok_or_else(|| self.missing(tag))
    }

    /// A relative reference starts at a base that one of the packages around it declares.
    fn absolute_path(self) -> Option<String> {
        if self.text().starts_with('/') {
            return Some(self.text().into());
        }
        let is_meant = |base: &Self| match self.child("BASE") {
            Some(label) => base.word("SHORT-LABEL") == label.text(),
            None => base.is_set("IS-DEFAULT"),
        };
        let packages = self.ancestors().filter(|node| node.tag() == "AR-PACKAGE");
        let base =
            packages.filter_map(|package| package.child("REFERENCE-BASES")).flat_map(Self::children).find(is_meant)?;
        let start = if base.is_set("BASE-IS-THIS-PACKAGE") { base.path() } else { base.word("PACKAGE-REF").into() };
        start.starts_with('/').then(|| format!("{start}/{}", self.text()))
    }
}
