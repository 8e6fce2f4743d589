//! Which touch leads from which screen to which. It only ever suggests a way: no verdict rests on it.

mod explore;
mod navigate;
mod signature;

use std::collections::{BTreeSet, VecDeque};
use std::path::PathBuf;

pub use explore::explore;
pub use navigate::{Navigator, plain_label, signature_of};
use serde::{Deserialize, Serialize};
pub use signature::{ScreenSignature, is_steady};
use vision::frame::Frame;
use vision::geometry::Rect;
use vision::picture;
use vision::text::TextMatcher;

use crate::config::{BenchConfig, check_format};
use crate::engine::RedactedFrame;
use crate::step::{Action, ReasonCode, StepError};
use crate::util::files::{self, MIB};

const MAX_SCREENS: usize = 500;
const FILE: &str = "map.json";

#[derive(Serialize, Deserialize)]
pub struct Screen {
    #[serde(flatten)]
    pub look: ScreenSignature,
    /// Labels that show once it is scrolled.
    #[serde(default, skip_serializing_if = "BTreeSet::is_empty")]
    pub further: BTreeSet<String>,
    pub size: [i32; 2],
    /// Where the labels are in its picture. In another layout, a link has met them elsewhere.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub places: Vec<(String, Rect)>,
    pub links: Vec<Link>,
    /// The labels that `explore` has tried here.
    #[serde(default, skip_serializing_if = "BTreeSet::is_empty")]
    pub tried: BTreeSet<String>,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct Link {
    #[serde(rename = "do")]
    pub action: Action,
    /// The label that it touches, and where that was.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub label: Option<(String, Rect)>,
    pub to: usize,
}

#[derive(Default, Serialize, Deserialize)]
pub struct Map {
    format: i64,
    pub screens: Vec<Screen>,
    #[serde(skip)]
    pub folder: PathBuf,
}

impl Screen {
    /// Where its picture has the label that a link touches.
    pub fn place_of(&self, link: &Link) -> Option<Rect> {
        let (label, touched) = link.label.as_ref().filter(|(label, _)| !self.further.contains(label))?;
        if self.places.is_empty() {
            return Some(*touched);
        }
        let twins = self.places.iter().filter(|(own, _)| own == label).map(|(_, place)| *place);
        twins.min_by_key(|place| place.distance(*touched) as i32)
    }

    pub fn has(&self, label: &str) -> bool {
        let wanted = TextMatcher::of_text(label);
        self.look.labels.iter().chain(&self.further).any(|own| TextMatcher::of_text(own).equals(&wanted))
    }
}

impl Map {
    /// A damaged one is set aside, and the second value says so.
    pub fn load(config: &BenchConfig, screen: usize) -> Result<(Self, Option<String>), StepError> {
        let name = [Some(&config.screens[screen].name), config.variant.as_ref()]
            .into_iter()
            .flatten()
            .cloned()
            .collect::<Vec<_>>()
            .join("-");
        let folder = config.state_dir.join("maps").join(name.replace(|c: char| !c.is_alphanumeric(), "-"));
        let (path, empty) = (folder.join(FILE), Self { format: 1, screens: Vec::new(), folder: folder.clone() });
        if !path.exists() {
            return Ok((empty, None));
        }
        let json: serde_json::Value = files::read_text(&path, 32 * MIB)
            .map_err(|error| ReasonCode::Storage.because(error))?
            .parse()
            .unwrap_or_default();
        check_format(json["format"].as_i64())
            .map_err(|why| ReasonCode::Storage.because(format!("{} was left as it is: {why}", path.display())))?;
        let is_whole = |map: &Self| {
            map.screens
                .iter()
                .flat_map(|screen| &screen.links)
                .all(|link| link.to < map.screens.len() && link.action.kind.needs_input())
        };
        Ok(serde_json::from_value(json).ok().filter(is_whole).map_or_else(
            || {
                let _ = std::fs::rename(&path, path.with_extension("damaged"));
                (empty, Some(format!("{} was damaged, and is set aside as map.damaged", path.display())))
            },
            |map| (Self { folder, ..map }, None),
        ))
    }

    pub fn save(&self) -> Result<(), StepError> {
        let json = serde_json::to_value(self).map_err(|error| ReasonCode::Storage.because(error))?;
        files::write(&self.folder.join(FILE), files::readable_json(&json, 4).as_bytes())
            .map_err(|error| ReasonCode::Storage.because(error))
    }

    pub fn picture_of(&self, screen: usize) -> PathBuf {
        self.folder.join(format!("screen-{screen}.jpg"))
    }

    pub fn recognise(&self, look: &ScreenSignature) -> Option<usize> {
        let distances = self
            .screens
            .iter()
            .enumerate()
            .filter_map(|(index, screen)| Some((screen.look.distance(look, &screen.further)?, index)));
        distances.min().map(|(_, index)| index)
    }

    /// The screen's number, which is a new one if it is not known. `None` once the map is full.
    pub fn enter(&mut self, look: ScreenSignature, seen: &RedactedFrame) -> Result<Option<usize>, StepError> {
        let (frame, elements) = (&seen.frame, &seen.elements);
        let number = match self.recognise(&look) {
            Some(known) if !self.screens[known].places.is_empty() => return Ok(Some(known)),
            Some(known) => known,
            None if self.screens.len() == MAX_SCREENS || look.labels.is_empty() => return Ok(None),
            None => self.add(look, frame),
        };
        let bytes = picture::jpeg(&frame.picture(), 70).map_err(|error| ReasonCode::Storage.because(error))?;
        files::write(&self.picture_of(number), &bytes).map_err(|error| ReasonCode::Storage.because(error))?;
        let heading = vision::layout::heading(elements, frame.bounds());
        let labels = elements.iter().filter(|element| element.is_label() && Some(*element) != heading);
        let screen = &mut self.screens[number];
        screen.places = labels.map(|element| (element.text.clone(), element.rect)).collect();
        screen.size = [frame.bounds().w, frame.bounds().h];
        Ok(Some(number))
    }

    /// Without a picture, for a map that is not saved.
    pub fn add(&mut self, look: ScreenSignature, frame: &Frame) -> usize {
        let size = [frame.bounds().w, frame.bounds().h];
        self.screens.push(Screen {
            look,
            further: BTreeSet::new(),
            size,
            places: Vec::new(),
            links: Vec::new(),
            tried: BTreeSet::new(),
        });
        self.screens.len() - 1
    }

    pub fn link(&mut self, from: usize, link: Link) {
        let links = &mut self.screens[from].links;
        links.retain(|old| old.action != link.action);
        links.extend((link.to != from).then_some(link));
    }

    /// A screen's own links, and those of a navigation bar: labels that lead to one screen from wherever they were tried.
    pub fn ways_from(&self, from: usize) -> Vec<&Link> {
        let (screen, all) = (&self.screens[from], || self.screens.iter().flat_map(|screen| &screen.links));
        let text = |link: &'_ Link| link.label.as_ref().map(|(text, _)| text.clone());
        let is_bar = |link: &&Link| {
            text(link).is_some_and(|label| {
                let is_everywhere =
                    [screen, &self.screens[link.to]].iter().all(|screen| screen.look.labels.contains(&label));
                is_everywhere && all().all(|other| other.to == link.to || text(other).as_ref() != Some(&label))
            })
        };
        screen.links.iter().chain(all().filter(is_bar)).collect()
    }

    /// The first link of a shortest way to each of the nearest screens that are wanted.
    pub fn first_steps(
        &self,
        from: usize,
        is_wanted: impl Fn(usize) -> bool,
        may_take: impl Fn(usize, &Link) -> bool,
    ) -> Vec<(usize, &Link)> {
        let (mut seen, mut found) = (BTreeSet::from([from]), Vec::new());
        let mut pending = VecDeque::from([(from, None::<&Link>, 0)]);
        let mut nearest = usize::MAX;
        while let Some((screen, first, depth)) = pending.pop_front().filter(|(.., depth)| *depth < nearest) {
            for link in self.ways_from(screen).into_iter().filter(|link| may_take(screen, link) && seen.insert(link.to))
            {
                if is_wanted(link.to) {
                    nearest = depth + 1;
                    found.push((link.to, first.unwrap_or(link)));
                }
                pending.push_back((link.to, first.or(Some(link)), depth + 1));
            }
        }
        found
    }
}
