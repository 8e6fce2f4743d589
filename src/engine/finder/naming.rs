//! Which widgets a name stands for: by their label first, and by their kind second.

use vision::layout::Element;
use vision::text::{TextMatcher, name_and_unit};
use vision::widget::{Kind, SCROLL_BAR, Widget, Widgets, drawings_of, may_be_telltale};

use super::description::{self, Description, Fit};
use crate::step::{Orientation, WidgetKind, WidgetName, template};
use crate::vocabulary::Vocabulary;

/// From the best to the worst.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Likeness {
    Same,
    /// But for a word such as "button", or in another word for the same thing.
    Synonym,
    /// The text that a drop-down or a field holds.
    Content,
    Icon,
    /// With short forms, or with the title of its group.
    WordByWord,
    /// Of a value, without a word that its name ends in. "The driver name" is more likely the Name under Driver.
    Shortened,
    /// Of a description, some words.
    Partly,
}

pub(super) struct Naming<'a> {
    name: &'a WidgetName,
    vocabulary: &'a Vocabulary,
    label: String,
    /// What the label means, as a quantity and as an icon.
    pub quantity: Option<&'a str>,
    pub icon: Option<&'a str>,
}

/// The kinds that a plan's word for a widget may mean, the likeliest first. One is often drawn like another.
fn kinds(kind: WidgetKind) -> &'static [&'static [Kind]] {
    use Kind::*;
    match kind {
        WidgetKind::Checkbox => &[&[Checkbox], &[Switch, Radio, Lamp], &[Button, Item]],
        WidgetKind::Radio => &[&[Radio], &[Checkbox, Lamp, Switch], &[Button, Tab, Item]],
        WidgetKind::Switch => &[&[Switch], &[Checkbox, Radio, Lamp], &[Button]],
        WidgetKind::Lamp => &[&[Lamp], &[Radio, Checkbox]],
        WidgetKind::Button => &[&[Button], &[Tab, Item, Checkbox, Radio, Switch, Dropdown], &[Label, Field, Icon]],
        WidgetKind::Tab => &[&[Tab], &[Button, Item], &[Radio], &[Label]],
        WidgetKind::Item => &[&[Item], &[Tab, Button, Checkbox, Radio, Switch], &[Label, Field]],
        WidgetKind::Dropdown => &[&[Dropdown], &[Field, Spinbox]],
        WidgetKind::Field => &[&[Field], &[Spinbox, Dropdown]],
        WidgetKind::Spinbox => &[&[Spinbox], &[Field, Dropdown]],
        WidgetKind::Slider => &[&[Slider], &[Gauge, Progress, Spinbox]],
        WidgetKind::Progress => &[&[Progress], &[Slider, Gauge]],
        WidgetKind::Gauge => &[&[Gauge], &[Progress, Slider]],
        WidgetKind::Icon => &[&[Icon], &[Lamp]],
        WidgetKind::Dialog => &[&[Dialog]],
        WidgetKind::List => &[&[List]],
        WidgetKind::Group => &[&[Group], &[List, Dialog]],
        WidgetKind::Page => &[&[Tab, Item, Button]],
        WidgetKind::Notice | WidgetKind::Badge | WidgetKind::Record | WidgetKind::EmptyList => &[&[]],
        WidgetKind::Control => &[
            &[Checkbox, Radio, Switch, Lamp, Button, Tab, Item],
            &[Dropdown, Field, Spinbox, Slider],
            &[Label, Progress, Gauge, Icon],
        ],
        WidgetKind::Readout => &[&[Spinbox, Gauge, Slider, Progress, Dropdown, Field], &[Label, Item, Tab, Button]],
    }
}

/// What else may be a part of a widget's name: its groups, its row and the page that is open.
fn titles_of<'s>(screen: &'s Widgets, widget: &Widget) -> Vec<&'s str> {
    let own = widget.rect;
    let groups: Vec<&Widget> = screen.groups_around(own).into_iter().filter(|group| group.rect != own).collect();
    let list = screen.list_around(own).or(groups.first().copied());
    let is_in_row = |text: &&Element| match screen.row_at(own) {
        Some((_, row)) => row.contains(text.rect.centre()),
        // `Save all` is not the Save beside `Delete all`.
        None if matches!(widget.kind, Kind::Button | Kind::Icon | Kind::Radio) => {
            let is_its_label = |other: &Widget| {
                other.kind != Kind::Item && other.label.as_ref() == Some(text) && !other.kind.is_container()
            };
            text.rect.x < own.x
                && (own.y - 8..own.bottom() + 8).contains(&text.rect.centre().y)
                && list.map_or(widget.kind != Kind::Icon, |list| list.rect.overlaps(text.rect))
                && !screen.listed().any(is_its_label)
        }
        None => false,
    };
    let in_row = screen.texts.iter().filter(is_in_row);
    let is_open_page = |tab: &&Widget| {
        let is_in_bar = tab.kind == Kind::Tab && screen.groups_around(tab.rect).is_empty();
        tab.is_on == Some(true) && (is_in_bar || tab.kind == Kind::Item && tab.rect.x < tab.rect.w / 2)
    };
    let pages = screen.listed().filter(is_open_page).filter_map(|tab| tab.label.as_ref()).chain(&screen.title);
    let pages = pages.filter(|_| matches!(widget.kind, Kind::Label | Kind::Item));
    groups
        .into_iter()
        .filter_map(|group| group.label.as_ref())
        .chain(pages)
        .chain(in_row)
        .map(|title| title.text.as_str())
        .collect()
}

/// `Timeout` for `Timeout (s)`.
fn without_unit(label: &str) -> &str {
    name_and_unit(label).map_or(label, |(name, _)| name)
}

/// Whether a label is a noun and then this tag, as `Pump P-101` is.
pub(super) fn is_tagged(label: &str, tag: &str) -> bool {
    let is_tag =
        tag.starts_with(char::is_uppercase) && tag.contains(char::is_numeric) && !tag.contains(char::is_lowercase);
    is_tag
        && label
            .strip_suffix(tag)
            .and_then(|noun| noun.strip_suffix(' '))
            .is_some_and(|noun| noun.chars().all(|c| c.is_alphabetic() || c == ' '))
}

impl<'a> Naming<'a> {
    pub fn new(name: &'a WidgetName, vocabulary: &'a Vocabulary) -> Self {
        let label = template::literal(&name.label);
        Self {
            name,
            vocabulary,
            quantity: vocabulary.meaning("quantity", &label).or_else(|| {
                let (name, noun) = label.rsplit_once(' ')?;
                vocabulary.meaning("quantity", name).filter(|_| vocabulary.meaning("kind", noun) == Some("readout"))
            }),
            icon: vocabulary.icon(&label).or_else(|| {
                let (name, noun) = label.rsplit_once(' ')?;
                vocabulary.icon(name).filter(|_| vocabulary.meaning("kind", noun) == Some("lamp"))
            }),
            label,
        }
    }

    pub fn may_be(name: WidgetKind, kind: Kind) -> bool {
        kinds(name).iter().any(|tier| tier.contains(&kind))
    }

    /// For a text that labels no widget, such as a table's header.
    pub fn is_name_of(&self, label: &str) -> bool {
        [label, without_unit(label)]
            .iter()
            .any(|own| TextMatcher::of_text(own).equals(&TextMatcher::of_text(&self.label)))
            || self.is_synonym(label)
            || Description::new(&self.label, self.vocabulary).fit(label, &[]) == Some(Fit::Whole)
    }

    /// Whether it is made of the two, as `Upper jaw setpoint` is of a row's name and a header.
    /// The cell's unit may say the rest.
    pub fn joins(&self, row: &str, header: &str, quantity: Option<&str>) -> bool {
        let (name, title) =
            (Description::new(&self.label, self.vocabulary), format!("{header} {}", quantity.unwrap_or_default()));
        name.fit(row, &[&title]) == Some(Fit::Whole)
            && name.fit(row, quantity.as_slice()).is_none()
            && !self.is_name_of(row)
    }

    /// Whether a text is some of its words, so that it may be a description of what that text labels.
    pub fn is_partly(&self, text: &str) -> bool {
        Description::new(&self.label, self.vocabulary).has_part(text)
    }

    /// With `is_misread`, a label may differ in a letter.
    pub fn widgets<'w>(&self, screen: &'w Widgets, is_misread: bool) -> Vec<Vec<&'w Widget>> {
        let tiers = kinds(self.name.kind);
        let rank = |widget: &Widget| {
            let tier = tiers.iter().position(|kinds| kinds.contains(&widget.kind));
            // An entry of a menu may have a check box.
            let is_ticked_entry = self.name.kind == WidgetKind::Item
                && self.label.is_empty()
                && self.name.only.is_none()
                && widget.kind == Kind::Checkbox
                && widget.label.as_ref().is_some_and(|label| {
                    screen.row_at(label.rect).is_none()
                        && screen.list_around(label.rect.union(widget.rect)).is_some()
                        && !screen.listed().any(|own| own.kind == Kind::Item && own.label.as_ref() == Some(label))
                });
            // What can be typed into is counted among the fields.
            let is_counted_field = self.name.kind == WidgetKind::Field
                && self.label.is_empty()
                && (self.name.loose || self.name.position.is_some() || self.name.only.is_some())
                && widget.has_text_box;
            if is_ticked_entry || is_counted_field {
                return Some((Likeness::Same, 0));
            }
            let is_any_lamp = self.name.kind == WidgetKind::Lamp && self.label.is_empty();
            if is_any_lamp && widget.is_on.is_some() && widget.icon.is_some_and(may_be_telltale) {
                return Some((Likeness::Same, 0));
            }
            let tier = tier.or_else(|| self.is_switch_of_lamp(widget).then_some(tiers.len()))?;
            let is_upright = |way: Orientation| (widget.rect.h > widget.rect.w) == (way == Orientation::Vertical);
            // What is written on a dial labels nothing but the dial.
            let is_on_dial =
                || screen.all.iter().any(|dial| dial.kind == Kind::Gauge && dial.rect.encloses(widget.rect));
            let is_lettering = self.name.kind == WidgetKind::Readout && widget.kind == Kind::Label && is_on_dial();
            // What a drop-down shows stands for the drop-down.
            let is_held = |own: &Widget| own.kind == Kind::Dropdown && own.text == widget.label;
            let is_content =
                self.name.kind == WidgetKind::Control && widget.kind == Kind::Label && screen.listed().any(is_held);
            if is_lettering || is_content || !self.name.orientation.is_none_or(is_upright) {
                return None;
            } else if self.label.is_empty() {
                // A bar that is full or empty looks like a rule.
                let is_thick_bar = widget.kind == Kind::Progress
                    && widget.rect.w.min(widget.rect.h) >= 10
                    && widget.percent.is_some_and(|share| share.value > 0.0);
                let is_sure = !widget.is_tentative || widget.kind.is_container() || is_thick_bar;
                let is_scaled_bar =
                    self.name.kind == WidgetKind::Gauge && widget.kind == Kind::Progress && widget.measured.is_some();
                // Tabs that stand apart are seen as buttons, of which one is highlighted.
                let is_tab_button =
                    self.name.kind == WidgetKind::Tab && widget.kind == Kind::Button && widget.is_option;
                if is_scaled_bar || is_tab_button || self.name.kind == WidgetKind::Field && widget.kind == Kind::Spinbox
                {
                    return Some((Likeness::Same, tier));
                }
                return (tier == 0 && is_sure || self.name.only.is_some() && self.name.kind == WidgetKind::Control)
                    .then_some((Likeness::Same, 0));
            }
            // A rule or an empty box may have taken a label that belongs to something else.
            let is_named_so = tier == 0 && !matches!(self.name.kind, WidgetKind::Control | WidgetKind::Readout);
            let tier = if widget.is_tentative && !is_named_so { tiers.len() + tier } else { tier };
            Some((self.likeness(widget, is_misread).or_else(|| self.likeness_in_words(screen, widget, tier))?, tier))
        };
        let mut ranked: Vec<_> = screen.all.iter().filter_map(|widget| Some((rank(widget)?, widget))).collect();
        ranked.sort_by_key(|(rank, _)| *rank);
        ranked.chunk_by(|a, b| a.0 == b.0).map(|equal| equal.iter().map(|(_, widget)| *widget).collect()).collect()
    }

    /// "The reading lights" may be a switch that says so. One that says only "ABS" is not the ABS lamp.
    fn is_switch_of_lamp(&self, widget: &Widget) -> bool {
        let noun = widget.name().and_then(|label| label.rsplit(' ').next());
        (self.name.kind, widget.kind) == (WidgetKind::Lamp, Kind::Switch)
            && noun.is_some_and(|noun| self.vocabulary.meaning("kind", noun) == Some("lamp"))
    }

    /// For a description that no label fits: the widgets of that kind that no label gives to something else.
    pub fn unlabelled<'w>(&self, screen: &'w Widgets) -> Vec<&'w Widget> {
        let own = kinds(self.name.kind)[0];
        let is_of_kind =
            |widget: &&Widget| own.contains(&widget.kind) && (!widget.is_tentative || widget.kind == Kind::Dialog);
        let all: Vec<&Widget> = screen.all.iter().filter(is_of_kind).collect();
        match self.name.kind {
            WidgetKind::List
                if self.vocabulary.meaning("kind", &self.label) == Some("table") && !screen.tables.is_empty() =>
            {
                all.into_iter().filter(|list| screen.tables.iter().any(|table| table.rect == list.rect)).collect()
            }
            WidgetKind::Dialog | WidgetKind::List => all,
            WidgetKind::Slider if self.label == SCROLL_BAR => Vec::new(),
            WidgetKind::Control | WidgetKind::Readout | WidgetKind::Icon | WidgetKind::Button => Vec::new(),
            _ if all.len() == 1 && all[0].label.is_none() => all,
            _ => Vec::new(),
        }
    }

    fn likeness(&self, widget: &Widget, is_misread: bool) -> Option<Likeness> {
        if let Some(drawing) = widget.icon {
            return self.icon.filter(|icon| drawings_of(icon).contains(&drawing)).map(|_| Likeness::Icon);
        }
        if widget.symbol.is_some_and(|symbol| {
            symbol == self.label
                || self
                    .icon
                    .is_some_and(|icon| drawings_of(symbol).contains(&icon) || drawings_of(icon).contains(&symbol))
        }) {
            return Some(Likeness::Icon);
        } else if self.name.kind == WidgetKind::Icon {
            // A tell-tale may be a plain lamp with its name beside it.
            return (self.icon.is_some() && self.vocabulary.icon(widget.name()?) == self.icon)
                .then_some(Likeness::Icon);
        }
        let wanted = TextMatcher::of_text(self.label.trim_end_matches(':'));
        let is_same = |text: &str| {
            // `Save as...`, `< Back` and `Temp.` are called without their marks.
            let bare = TextMatcher::of_text(text.trim_start_matches(['<', ' ']).trim_end_matches(['.', '…', '>', ' ']));
            let read = TextMatcher::of_text(text);
            read.equals(&wanted)
                || TextMatcher::of_text(without_unit(text)).equals(&wanted)
                || widget.kind != Kind::Label && bare.equals(&wanted)
                || is_misread && read.looks_like(&wanted)
        };
        // "The section" is `Section #3`, where there is no other.
        let is_numbered = |label: &str| {
            label.rsplit_once(' ').is_some_and(|(name, number)| is_same(name) && !number.contains(char::is_alphabetic))
        };
        let own_parts = widget
            .label
            .as_ref()
            .filter(|_| self.name.kind == WidgetKind::Readout)
            .and_then(|label| label.label_and_value());
        let label = own_parts.as_ref().map(|[label, _]| label.text.trim_end_matches(':'));
        let holds_it = matches!(widget.kind, Kind::Dropdown | Kind::Field | Kind::Spinbox)
            && self.name.kind != WidgetKind::Readout
            && widget.text.as_ref().is_some_and(|text| is_same(&text.text));
        match label.filter(|_| !widget.name().is_some_and(is_same)).or(widget.name()) {
            Some(label) if is_same(label) => Some(Likeness::Same),
            Some(label) if self.name.kind == WidgetKind::Readout && self.is_shortened_to(label) => {
                Some(Likeness::Shortened)
            }
            Some(label) if self.name.kind.has_value() && self.is_choice_of(label) => Some(Likeness::Shortened),
            Some(label) if is_tagged(label, &self.label) => Some(Likeness::Synonym),
            Some(label) if self.is_synonym(label) || self.is_synonym(without_unit(label)) => Some(Likeness::Synonym),
            _ if holds_it => Some(Likeness::Content),
            Some(label) if self.without_remark(label).is_some_and(is_same) => Some(Likeness::Synonym),
            Some(label)
                if self.name.kind == WidgetKind::Readout && !self.without("extent", &self.label, label).is_empty() =>
            {
                Some(Likeness::Partly)
            }
            Some(label) if self.is_owner(widget, label) => Some(Likeness::Partly),
            Some(label) if self.name.loose && self.is_described(widget, label) => Some(Likeness::Partly),
            Some(label) if self.name.loose && is_misread && is_numbered(label) => Some(Likeness::Partly),
            _ => None,
        }
    }

    fn likeness_in_words(&self, screen: &Widgets, widget: &Widget, tier: usize) -> Option<Likeness> {
        if matches!(self.name.kind, WidgetKind::Icon | WidgetKind::Page)
            || widget.is_tentative
                && widget.kind != Kind::Group
                && (widget.kind, self.name.kind) != (Kind::Lamp, WidgetKind::Lamp)
        {
            return None;
        }
        let name = Description::new(&self.label, self.vocabulary);
        let titles = titles_of(screen, widget);
        let parts = widget
            .label
            .as_ref()
            .filter(|_| self.name.kind == WidgetKind::Readout)
            .and_then(|label| label.label_and_value());
        let label = parts.as_ref().map(|[label, _]| label.text.as_str()).or(widget.name());
        let is_its_verb = |(verb, _): (&str, _)| match widget.icon {
            Some(drawing) => self.vocabulary.icon(verb).is_some_and(|icon| drawings_of(icon).contains(&drawing)),
            None => label.is_some_and(|label| self.vocabulary.meaning("command", label) == Some(verb)),
        };
        let is_command = self.name.kind == WidgetKind::Button
            && self.name.loose
            && name.command().is_some_and(is_its_verb)
            && !screen.listed().any(|own| own.kind == Kind::Spinbox && own.rect.contains(widget.rect.centre()));
        // That a text is shown is proved by that very text.
        let is_mere_text = matches!(widget.kind, Kind::Label | Kind::Icon) && self.name.kind != WidgetKind::Readout;
        let is_selectable =
            widget.is_on.is_some() && widget.kind != Kind::Label && self.name.kind != WidgetKind::Readout;
        let is_called_toggle =
            self.name.loose && matches!(self.name.kind, WidgetKind::Checkbox | WidgetKind::Radio | WidgetKind::Switch);
        let is_other_quantity =
            |label: &str| self.vocabulary.meaning("quantity", label).is_some_and(|own| Some(own) != self.quantity);
        let fit = match label {
            _ if is_command => name.fit_as_command(&titles),
            Some(label)
                if self.name.loose && name.command().is_none() && name.is_apposed(label)
                    || is_selectable && name.is_option(label) =>
            {
                Some(Fit::Whole)
            }
            _ if is_mere_text || widget.icon.is_some() => None,
            Some(label)
                if matches!(widget.kind, Kind::Field | Kind::Spinbox | Kind::Dropdown) && name.is_subject_of(label) =>
            {
                Some(Fit::Part)
            }
            Some(label)
                if widget.kind.is_toggle() && (name.begins(label) || is_called_toggle && name.is_topic_of(label)) =>
            {
                return Some(Likeness::Partly);
            }
            Some(label) => name
                .fit(label, &titles)
                .filter(|fit| *fit == Fit::Whole || self.name.loose && !is_other_quantity(label)),
            None => None,
        };
        // "The pump 2 lamp" is the one on that card, whatever is written beside it.
        let is_named_after_group = || {
            let is_of_its_kind = (tier == 0 || self.name.kind == WidgetKind::Lamp)
                && !matches!(self.name.kind, WidgetKind::Control | WidgetKind::Readout | WidgetKind::Button);
            is_of_its_kind
                && (label.is_none() || matches!(widget.kind, Kind::Lamp | Kind::Dropdown | Kind::Field))
                && !matches!(widget.kind, Kind::Group | Kind::Dialog)
                && name.is_title_of(&titles)
        };
        match fit {
            Some(Fit::Whole) => Some(Likeness::WordByWord),
            Some(Fit::Part) => Some(Likeness::Partly),
            None => is_named_after_group().then_some(Likeness::Partly),
        }
    }

    /// `Age` for `Age (in years)` and `Phone` for `Phone (optional)`.
    fn without_remark<'l>(&self, label: &'l str) -> Option<&'l str> {
        let (name, remark) = label.strip_suffix(')')?.rsplit_once(" (")?;
        self.vocabulary.is("remark", remark).then_some(name)
    }

    fn is_synonym(&self, label: &str) -> bool {
        let is_same = |a: &str, b: &str| TextMatcher::of_text(a).equals(&TextMatcher::of_text(b));
        // `Count part` begins with a verb.
        let may_lack_word = !matches!(self.name.kind, WidgetKind::Control | WidgetKind::Readout)
            || label.to_lowercase().starts_with(&self.label.to_lowercase());
        self.name.loose && self.quantity.is_some() && self.vocabulary.meaning("quantity", label) == self.quantity
            || self.without("kind", label, &self.label).iter().any(|rest| is_same(rest, &self.label)) && may_lack_word
            || self.is_shortened_to(label)
    }

    fn is_shortened_to(&self, label: &str) -> bool {
        let is_label = |rest: &String| TextMatcher::of_text(rest).equals(&TextMatcher::of_text(label));
        self.without("kind", &self.label, label).iter().any(is_label)
    }

    /// "The massage programme" is what is chosen under Massage.
    fn is_choice_of(&self, label: &str) -> bool {
        self.name.loose && !self.without("choice", &self.label, label).is_empty()
    }

    /// "The driver temperature" is under "Driver". A capital on its last word makes it a label.
    fn is_owner(&self, widget: &Widget, label: &str) -> bool {
        let is_label = |rest: &String| TextMatcher::of_text(rest).equals(&TextMatcher::of_text(label));
        let ends_in_noun = self.label.rsplit(' ').next().is_some_and(|last| last.starts_with(char::is_lowercase));
        (self.name.loose || ends_in_noun && widget.kind != Kind::Label)
            && self.quantity.is_none()
            && (self.name.kind.has_value() || widget.kind.is_container())
            && self.without("quantity", &self.label, label).iter().any(is_label)
// "The rear left tyre" is not all that is under Tyre.
&& self.label.split(' ').all(|word| !self.vocabulary.is("axle", word) || label.to_lowercase().contains(word))
    }

    /// "The volume slider" may be labelled "Media volume".
    fn is_described(&self, widget: &Widget, label: &str) -> bool {
        let (read, wanted) = (TextMatcher::of_text(label), TextMatcher::of_text(&self.label));
        let is_extra = |word: &&str| {
            word.contains(char::is_alphabetic) && !self.label.split(' ').any(|own| own.eq_ignore_ascii_case(word))
        };
        // A whole sentence that has the word is no label, and "Outside temperature" is not "the temperature".
        widget.kind != Kind::Label
            && !matches!(self.quantity, Some("time" | "date"))
            && label.split(' ').count() <= 3
            && !read.find(&wanted).is_empty()
            && !description::change_meaning(self.vocabulary, label.split([' ', '(', '/', ')']).filter(is_extra))
            && self.vocabulary.meaning("quantity", label).is_none()
    }

    /// What is left of `text` without words of that table at either end, where the rest could be `other`.
    fn without(&self, table: &str, text: &str, other: &str) -> Vec<String> {
        let words: Vec<&str> = text.split_whitespace().collect();
        let kept = other.split_whitespace().count();
        let cuts = words.len().checked_sub(kept).filter(|cut| (1..=3).contains(cut) && kept > 0);
        let ends = cuts.into_iter().flat_map(|cut| [(&words[..kept], &words[kept..]), (&words[cut..], &words[..cut])]);
        let is_like = |rest: &[&str]| rest.concat().to_lowercase() == other.replace(' ', "").to_lowercase();
        let ends = ends.filter(|(rest, cut)| is_like(rest) && self.vocabulary.meaning(table, &cut.join(" ")).is_some());
        ends.map(|(rest, _)| rest.join(" ")).collect()
    }
}
