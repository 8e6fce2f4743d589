//! The widgets of a screen, from its pixels and its texts. What cannot be told is `None`, and never a guess.

mod appearance;
mod arrows;
mod badge;
mod bars;
mod calendar;
mod caption;
mod controls;
mod entry;
mod fitting;
mod flat;
mod floating;
mod focus;
mod form;
mod gauge;
mod greyed;
mod highlight;
mod icon;
mod lcd;
mod led;
mod line;
mod list;
mod masked;
mod mixed;
mod network;
mod notebook;
mod opened;
mod options;
mod panel;
mod parting;
mod peers;
mod readout;
mod ringing;
mod ruler;
mod runs;
mod screen;
mod scrollbar;
mod section;
mod segments;
mod selection;
mod stepper;
mod sunken;
mod surfaces;
mod swatch;
mod switches;
mod table;
mod tank;
mod texts;
mod tick;
mod toggle;
mod track;
mod tree;
mod wall;
mod worded;
mod zero;

use std::fmt;

pub use gauge::USUAL_SWEEP;
pub use icon::{drawings_of, icon_names, is_telltale, may_be_telltale};
pub use masked::MASK;
use screen::Screen;
pub use scrollbar::SCROLL_BAR;
use serde::Serialize;
pub use table::Table;

use crate::frame::Frame;
use crate::geometry::{Point, Rect, sort_reading_order};
use crate::glyph::{Glyph, GlyphError, GlyphNetwork};
use crate::layout::Element;
use crate::text::TextMatcher;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Kind {
    Checkbox,
    Radio,
    Switch,
    /// A round or square light beside its label.
    Lamp,
    Button,
    Tab,
    Item,
    Dropdown,
    Field,
    Spinbox,
    Slider,
    Progress,
    Gauge,
    Icon,
    Dialog,
    List,
    /// A frame or a card with a title.
    Group,
    /// A text that is none of the others.
    #[default]
    Label,
}

impl Kind {
    pub fn is_toggle(self) -> bool {
        matches!(self, Self::Checkbox | Self::Radio | Self::Switch | Self::Lamp)
    }

    fn is_entry(self) -> bool {
        matches!(self, Self::Field | Self::Dropdown | Self::Spinbox)
    }

    pub fn is_container(self) -> bool {
        matches!(self, Self::Dialog | Self::List | Self::Group)
    }
}

impl fmt::Display for Kind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.serialize(f)
    }
}

/// Where a finger changes a widget's value.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Handle {
    /// The places of a slider's knob at 0%, at 100%, and now.
    Track {
        start: Point,
        end: Point,
        knob: Point,
    },
    Stepper {
        down: Point,
        up: Point,
    },
    /// In degrees clockwise from the top.
    Dial {
        centre: Point,
        radius: f32,
        angle: f32,
    },
    /// What opens a drop-down.
    Arrow(Point),
}

#[derive(Clone, Debug, Default)]
pub struct Widget {
    pub kind: Kind,
    /// Of a toggle, its mark alone.
    pub rect: Rect,
    pub label: Option<Element>,
    /// What an icon means.
    pub icon: Option<&'static str>,
    /// The icon that says what a widget with no label is for.
    pub symbol: Option<&'static str>,
    /// On, selected or lit.
    pub is_on: Option<bool>,
    /// Of a switch.
    pub is_knob_right: Option<bool>,
    /// Of a check box that is neither on nor off.
    pub is_mixed: bool,
    pub is_enabled: Option<bool>,
    pub is_focused: Option<bool>,
    /// It is one of a row or a column of which one is highlighted.
    pub is_option: bool,
    /// The text that it holds or shows as its value.
    pub text: Option<Element>,
    /// What a needle or an arc points at, or how many items a list has.
    pub measured: Option<Measured>,
    pub percent: Option<Measured>,
    /// The texts of a list, which tell it from another in its place.
    pub items: Option<String>,
    /// Written on a dial, or after a box with a number.
    pub unit: Option<String>,
    /// Written on a dial, as in `x1000`.
    pub factor: Option<f64>,
    /// The colours of a dial's scale just before and just after its needle.
    pub zone: Option<[[u8; 3]; 2]>,
    /// Where the red stretch of a dial's scale begins and ends.
    pub red_zone: Option<[Measured; 2]>,
    /// The first and the last number of a dial.
    pub scale: Option<[f64; 2]>,
    /// The colour of a dial's needle.
    pub needle: Option<[u8; 3]>,
    /// The colour of a gauge's arc, as far as it is filled.
    pub fill: Option<[u8; 3]>,
    pub handle: Option<Handle>,
    /// Of a drop-down: its text has a box of its own, as it has where one can type.
    pub has_text_box: bool,
    /// It may be mere decoration, and so is that kind only for a plan that says so.
    pub is_tentative: bool,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Measured {
    pub value: f64,
    /// How far the true value may be from it.
    pub margin: f64,
}

impl Widget {
    pub fn new(kind: Kind, rect: Rect) -> Self {
        Self { kind, rect, ..Self::default() }
    }

    pub fn name(&self) -> Option<&str> {
        self.icon.or(self.label.as_ref().map(|label| label.text.trim_end_matches([':', ' '])))
    }

    /// Digits are exact, and so go before a needle that agrees with them. Small ones that do not may be an odometer's.
    pub fn number(&self) -> Option<Measured> {
        let written = self.text.as_ref().filter(|text| text.is_sure()).and_then(only_number);
        match (written, self.measured) {
            (Some(value), Some(needle)) if (value - needle.value).abs() > 2.0 * needle.margin => {
                self.text.as_ref().filter(|text| 9 * text.size < self.rect.w).map(|_| needle)
            }
            (Some(value), _) => Some(Measured { value, margin: 0.0 }),
            (None, needle) => needle,
        }
    }

    /// Whether it is a slider that fills from the right, or from the top.
    pub fn is_reversed(&self, is_upright: bool) -> bool {
        let Some(Handle::Track { start, end, .. }) = self.handle else { return false };
        if is_upright { start.y < end.y } else { start.x > end.x }
    }

    pub fn state(&self) -> Option<&'static str> {
        match (self.is_on, self.kind.is_toggle() || self.kind == Kind::Icon) {
            _ if self.is_mixed => Some("mixed"),
            (Some(is_on), true) => Some(if is_on { "on" } else { "off" }),
            (Some(true), _) => Some("selected"),
            (_, false) if self.is_enabled == Some(false) && self.kind == Kind::Button => Some("disabled"),
            (is_on, _) => is_on.map(|_| "unselected"),
        }
    }

    /// A text, or the number of a gauge or a list.
    pub fn value(&self) -> serde_json::Value {
        match (self.kind, self.number()) {
            (Kind::Gauge | Kind::List | Kind::Slider | Kind::Progress, Some(number)) => rounded(number).into(),
            (Kind::Field, _) if self.text.is_none() => "".into(),
            _ => self.text.as_ref().map(|text| text.text.clone()).into(),
        }
    }
}

fn rounded(number: Measured) -> f64 {
    let digits = if number.margin > 0.0 { 1 - number.margin.log10().floor() as i32 } else { 9 };
    let scale = 10f64.powi(digits.clamp(0, 9));
    (number.value * scale).round() / scale
}

fn only_number(text: &Element) -> Option<f64> {
    if let [(number, _)] = TextMatcher::of(text).numbers(None)[..] { Some(number) } else { None }
}

impl Serialize for Widget {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let listed = serde_json::json!({
            "kind": self.kind,
            "label": self.name().or(self.symbol),
            "box": self.rect,
            "label_box": self.label.as_ref().map(|label| label.rect),
            "state": self.state(),
            "value": self.value(),
            "percent": self.percent.map(rounded),
            "enabled": self.is_enabled,
            "focused": self.is_focused,
        });
        listed.serialize(serializer)
    }
}

/// Such as `the checkbox "Sound" (on, disabled)`.
impl fmt::Display for Widget {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "the {}", self.kind)?;
        self.name().or(self.symbol).iter().try_for_each(|name| write!(f, " \"{name}\""))?;
        let mut facts: Vec<String> = [
            self.state().map(String::from),
            Some(self.value()).filter(|value| !value.is_null()).map(|value| value.to_string()),
            self.percent.map(|percent| format!("{:.0}%", percent.value)),
            (self.is_focused == Some(true)).then(|| "focused".into()),
            (self.is_enabled == Some(false)).then(|| "disabled".into()),
        ]
        .into_iter()
        .flatten()
        .collect();
        facts.dedup_by(|a, b| a == b);
        if facts.is_empty() { Ok(()) } else { write!(f, " ({})", facts.join(", ")) }
    }
}

/// A dial that is marked with letters has an icon in its middle.
fn add_dial_icons(network: &mut GlyphNetwork, screen: &mut Screen, dials: &[Widget]) -> Result<(), GlyphError> {
    for own in dials.iter().filter(|dial| dial.symbol.is_some()).map(|dial| dial.rect) {
        let middle = own.grown(-own.w / 3, -own.h / 8);
        if !screen.glyphs.iter().any(|glyph| glyph.name().is_some() && middle.encloses(glyph.rect)) {
            screen.glyphs.extend(crate::glyph::under_needle(network, &screen.picture, middle)?);
        }
    }
    Ok(())
}

/// Those that remember what they have seen.
#[derive(Default)]
pub struct Networks {
    glyphs: GlyphNetwork,
    detector: controls::Detector,
}

#[derive(Default)]
pub struct Widgets {
    /// In reading order.
    pub all: Vec<Widget>,
    /// Each is among the widgets too, as a list.
    pub tables: Vec<Table>,
    /// The list along the left edge that leads to the pages.
    pub sidebar: Option<Rect>,
    /// The days of a month, in rows of a week.
    pub calendar: Option<Rect>,
    /// The frames that have tabs and a page, from the left.
    pub notebooks: Vec<Rect>,
    /// The patches of colour on buttons that choose one.
    pub swatches: Vec<Rect>,
    /// They may be among the widgets too, as labels or buttons.
    pub badges: Vec<Widget>,
    /// The drawings that could not be named.
    pub unnamed: Vec<Glyph>,
    /// Without what the drawings were misread as.
    pub texts: Vec<Element>,
    /// The largest text at the top, or the only one on a bar across the top.
    pub title: Option<Element>,
}

impl Widgets {
    /// `texts` are all those of the frame.
    pub fn read(networks: &mut Networks, frame: &Frame, texts: &[Element]) -> Result<Self, GlyphError> {
        let mut screen = Screen::new(networks, frame, texts)?;
        screen.texts = table::with_cells_apart(&screen);
        let displays = lcd::find(&screen);
        screen.texts.retain(|text| !displays.iter().any(|own| own.rect.overlaps(text.rect)));
        screen.texts.extend(displays.iter().filter_map(|own| own.text.clone()));
        let mut all = gauge::find(&screen);
        add_dial_icons(&mut networks.glyphs, &mut screen, &all)?;
        all.extend(displays);
        all.extend(switches::find_sure(&screen));
        for find in [segments::find, track::find, tank::find, entry::find, led::find, toggle::find] {
            all.extend(find(&screen, &all));
        }
        // The box of a value is no empty bar.
        let fields: Vec<Rect> =
            all.iter().filter(|own| own.kind == Kind::Field && own.text.is_some()).map(|own| own.rect).collect();
        all.retain(|bar| {
            !(bar.kind == Kind::Progress && bar.is_tentative && fields.iter().any(|own| own.coincides(bar.rect)))
        });
        controls::boxes::review(&screen, &mut all);
        toggle::drop_focus_frame(&screen, &mut all);
        masked::read(&screen, &mut all);
        led::take_filled_marks(&screen, &mut all);
        led::settle_kinds(&screen, &mut all);
        // A toggle's label is no item of a list, and an item is the label of nothing.
        caption::assign(&screen, &mut all, Kind::is_toggle);
        led::take_status_lamps(&screen, &mut all);
        led::share_labels(&mut all);
        switches::read(&screen, &mut all);
        let tables = selection::without_tab_bars(&screen, table::find(&screen, &all))?;
        let columns = peers::add_labels(&screen, &tables, &mut all)?;
        form::free_labels(&screen, &mut all);
        flat::take_for_buttons(&screen, &mut all);
        ruler::read(&screen, &mut all);
        readout::add_percentages(&screen, &mut all);
        caption::assign(&screen, &mut all, |kind| !kind.is_toggle());
        readout::add_readouts(&screen, &mut all);
        readout::add_units(&screen, &mut all);
        readout::share_with_sliders(&mut all);
        let opinions = appearance::compare(&screen, &all)?;
        greyed::judge(&screen, &opinions, &mut all);
        focus::judge(&screen, &opinions, &mut all);
        icon::take_stop_signs(&screen, &mut all);
        for find in [icon::find, scrollbar::find, panel::dialogs] {
            all.extend(find(&screen, &all));
        }
        caption::add_symbols(&mut all);
        list::add_tables(&screen, &tables, &mut all);
        list::add_lists(&screen, &columns, &mut all);
        for find in [panel::groups, section::find] {
            all.extend(find(&screen, &all));
        }
        let (containers, mut all): (Vec<_>, Vec<_>) = all.into_iter().partition(|widget| widget.kind.is_container());
        sort_reading_order(&mut all, |widget| widget.rect);
        let is_in_use = |glyph: &Glyph| {
            let is_tick = |widget: &Widget| {
                widget.kind == Kind::Gauge
                    && widget.rect.overlaps(glyph.rect)
                    && !(12..=widget.rect.w / 4).contains(&glyph.rect.w.min(glyph.rect.h))
            };
            all.iter().any(|widget| {
                widget.kind != Kind::Label
                    && widget.rect.grown(4, 4).encloses(glyph.rect)
                    && glyph.rect.grown(4, 4).encloses(widget.rect)
                    || is_tick(widget)
            })
        };
        let unnamed =
            screen.glyphs.iter().filter(|glyph| glyph.name().is_none() && !is_in_use(glyph)).cloned().collect();
        all.extend(containers);
        Ok(Self {
            sidebar: list::sidebar(&screen, &all, &tables),
            notebooks: notebook::find(&screen, &all),
            all,
            tables,
            badges: badge::find(&screen),
            swatches: swatch::find(&screen),
            calendar: calendar::find(&screen.texts),
            unnamed,
            title: panel::title(&screen).cloned(),
            texts: screen.texts,
        })
    }

    /// Whether a reading is really one of the icons or marks.
    pub fn is_drawing(&self, reading: &Element) -> bool {
        let is_it =
            |widget: &Widget| (widget.icon.is_some() || widget.kind.is_toggle()) && widget.rect.coincides(reading.rect);
        reading.may_be_drawing()
            && self.listed().any(is_it)
            && !self.texts.iter().any(|text| text.rect.coincides(reading.rect))
    }

    pub fn is_in_sidebar(&self, place: Rect) -> bool {
        self.sidebar.is_some_and(|sidebar| sidebar.contains(place.centre()))
    }

    /// The table and the row that something stands in.
    pub fn row_at(&self, place: Rect) -> Option<(&Table, Rect)> {
        self.tables.iter().find_map(|table| Some((table, *table.rows.iter().find(|row| row.contains(place.centre()))?)))
    }

    /// The list that something stands in.
    pub fn list_around(&self, place: Rect) -> Option<&Widget> {
        self.listed().find(|list| list.kind == Kind::List && list.rect.encloses(place))
    }

    /// The frame or the card whose title stands there.
    pub fn group_titled(&self, title: Rect) -> Option<&Widget> {
        self.all
            .iter()
            .find(|own| own.kind == Kind::Group && own.label.as_ref().is_some_and(|label| label.rect.coincides(title)))
    }

    /// The groups and dialogs that something stands in, the smallest first.
    pub fn groups_around(&self, place: Rect) -> Vec<&Widget> {
        let is_around =
            |group: &&Widget| matches!(group.kind, Kind::Group | Kind::Dialog) && group.rect.contains(place.centre());
        let mut groups: Vec<&Widget> = self.all.iter().filter(is_around).collect();
        groups.sort_by_key(|group| group.rect.area());
        groups
    }

    /// Those that are worth showing to a person or a model.
    pub fn listed(&self) -> impl Iterator<Item = &Widget> {
        self.all.iter().filter(|widget| !widget.is_tentative && widget.kind != Kind::Label)
    }
}
