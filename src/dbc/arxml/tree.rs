//! ARXML files as one compact tree. They are read as a stream, since a vehicle's description has hundreds of megabytes.

use std::collections::HashMap;
use std::io::BufRead;

use quick_xml::events::{BytesStart, Event};

use crate::util::files::MIB;

/// Of all the files of a bus together.
const MAX_BYTES: u64 = 512 * MIB;
const MAX_ELEMENTS: usize = 8_000_000;
const MAX_TEXT_BYTES: u64 = MIB;
const MAX_TAGS: usize = 20_000;
const MAX_DEPTH: usize = 256;
/// Prose and tools' notes, which are much of a file.
const SKIPPED: [&str; 5] = ["DESC", "INTRODUCTION", "LONG-NAME", "ADMIN-DATA", "ANNOTATIONS"];
/// These are kept as if they were child elements.
const ATTRIBUTES: [&str; 2] = ["BASE", "INTERVAL-TYPE"];

#[derive(Debug, thiserror::Error)]
pub enum XmlError {
    #[error("its XML is broken at byte {position}: {cause}")]
    Syntax { position: u64, cause: quick_xml::Error },
    #[error("it ends in the middle of <{0}>")]
    CutShort(String),
    #[error("it has no <AUTOSAR> element at its root")]
    NotAutosar,
    #[error("it is AUTOSAR 3 or older; export it as AUTOSAR 4, or as a DBC file")]
    TooOld,
    #[error("it exceeds the limit of {0}; export an extract for one ECU or bus")]
    TooLarge(&'static str),
}

/// Elements lie in the order of the files, so an element's descendants are those up to its `end`.
pub struct Element {
    pub tag: u32,
    pub parent: u32,
    pub end: u32,
    pub text: (u32, u32),
}

pub struct Tree {
    /// The first stands above the files' roots.
    pub elements: Vec<Element>,
    pub tags: Vec<String>,
    pub text: String,
    /// By the element that its path goes through last, and its short name. Of several with one path, the first.
    pub named: HashMap<(u32, Box<str>), u32>,
    tag_numbers: HashMap<String, u32>,
    bytes_left: u64,
}

/// An element whose end has not come yet.
struct Open {
    index: u32,
    /// The element under which the names inside it are filed.
    scope: u32,
}

impl Tree {
    pub fn new() -> Self {
        Self {
            elements: vec![Element { tag: 0, parent: 0, end: 1, text: (0, 0) }],
            tags: vec![String::new()],
            text: String::new(),
            named: HashMap::new(),
            tag_numbers: HashMap::new(),
            bytes_left: MAX_BYTES,
        }
    }

    pub fn add(&mut self, file: impl BufRead) -> Result<(), XmlError> {
        let mut reader = quick_xml::Reader::from_reader(file.take(0));
        reader.config_mut().expand_empty_elements = true;
        let (mut open, mut skipped, first) = (Vec::<Open>::new(), 0, self.elements.len());
        let (mut buffer, mut text) = (Vec::new(), String::new());
        loop {
            buffer.clear();
            // The reader holds a whole tag or text in memory, however long.
            reader.get_mut().set_limit(MAX_TEXT_BYTES);
            let event = reader.read_event_into(&mut buffer);
            let taken = MAX_TEXT_BYTES - reader.get_ref().limit();
            if taken == MAX_TEXT_BYTES || text.len() as u64 > MAX_TEXT_BYTES {
                return Err(XmlError::TooLarge("1 MiB for one tag or text"));
            }
            self.bytes_left = self.bytes_left.checked_sub(taken).ok_or(XmlError::TooLarge("512 MiB"))?;
            let position = reader.buffer_position();
            let broken = |cause| XmlError::Syntax { position, cause };
            match event.map_err(broken)? {
                Event::Start(_) if open.len() + skipped >= MAX_DEPTH => return Err(XmlError::TooLarge("256 levels")),
                Event::Start(tag) if skipped > 0 || SKIPPED.contains(&tag.local_name().as_ref()) => skipped += 1,
                Event::End(_) if skipped > 0 => skipped -= 1,
                Event::Start(tag) => {
                    text.clear();
                    self.begin(&tag, &mut open)?;
                }
                Event::End(_) => self.end(&mut open, std::mem::take(&mut text).trim()),
                Event::Eof => break,
                _ if skipped > 0 => {}
                Event::Text(part) => text += &part,
                Event::CData(part) => text += &part,
                Event::GeneralRef(name) => {
                    text += &quick_xml::escape::unescape(&format!("&{};", &*name)).map_err(|why| broken(why.into()))?
                }
                _ => {}
            }
        }
        self.elements[0].end = self.elements.len() as u32;
        match open.last() {
            Some(last) => Err(XmlError::CutShort(self.tag_of(last.index).into())),
            None if self.elements.len() == first => Err(XmlError::NotAutosar),
            None => Ok(()),
        }
    }

    pub fn tag_of(&self, index: u32) -> &str {
        &self.tags[self.elements[index as usize].tag as usize]
    }

    fn begin(&mut self, tag: &BytesStart, open: &mut Vec<Open>) -> Result<(), XmlError> {
        let name = tag.local_name();
        match (open.len(), name.as_ref()) {
            (0, name) if name != "AUTOSAR" => return Err(XmlError::NotAutosar),
            (1, "TOP-LEVEL-PACKAGES") => return Err(XmlError::TooOld),
            _ => {}
        }
        let (parent, scope) = open.last().map_or((0, 0), |above| (above.index, above.scope));
        let index = self.push(name.as_ref(), parent)?;
        open.push(Open { index, scope });
        for attribute in tag.attributes().flatten().filter(|attribute| ATTRIBUTES.contains(&attribute.key.as_ref())) {
            let child = self.push(attribute.key.as_ref(), index)?;
            self.set_text(child, &attribute.value);
        }
        Ok(())
    }

    fn end(&mut self, open: &mut Vec<Open>, text: &str) {
        let Some(Open { index, .. }) = open.pop() else { return };
        self.elements[index as usize].end = self.elements.len() as u32;
        self.set_text(index, text);
        if let ("SHORT-NAME", Some(owner)) = (self.tag_of(index), open.last_mut()) {
            owner.scope = *self.named.entry((owner.scope, text.into())).or_insert(owner.index);
        }
    }

    fn push(&mut self, tag: &str, parent: u32) -> Result<u32, XmlError> {
        if self.elements.len() > MAX_ELEMENTS {
            return Err(XmlError::TooLarge("8 million elements"));
        }
        let tag = match self.tag_numbers.get(tag) {
            Some(known) => *known,
            None if self.tags.len() > MAX_TAGS => return Err(XmlError::TooLarge("20,000 different tags")),
            None => {
                self.tags.push(tag.into());
                *self.tag_numbers.entry(tag.into()).or_insert(self.tags.len() as u32 - 1)
            }
        };
        let index = self.elements.len() as u32;
        self.elements.push(Element { tag, parent, end: index + 1, text: (0, 0) });
        Ok(index)
    }

    fn set_text(&mut self, index: u32, text: &str) {
        let start = self.text.len() as u32;
        self.text += text;
        self.elements[index as usize].text = (start, self.text.len() as u32);
    }
}
