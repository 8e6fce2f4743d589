//! A message: which of its signals a frame carries, and the frame for given values.

use std::time::Duration;

use super::container::Contained;
use super::{CanFrame, CanId, Protection, Signal};

/// Multiplexers that select each other more deeply than this, or in a circle, select nothing.
const MAX_MULTIPLEXING_DEPTH: usize = 8;
const MAX_PAGES: usize = 256;
const NULL_ADDRESS: u32 = 0xfe;

/// A signal's index in its message, and a raw value for it.
pub type Assignment = (usize, i128);

#[derive(Clone, Debug)]
pub struct Message {
    pub name: String,
    pub id: CanId,
    pub length: usize,
    pub is_fd: bool,
    pub is_j1939: bool,
    pub senders: Vec<String>,
    pub cycle: Option<Duration>,
    pub signals: Vec<Signal>,
    pub layout: Layout,
}

/// What an ARXML file says of a message's bytes beyond its signals.
#[derive(Clone, Debug, Default)]
pub struct Layout {
    /// Set for a PDU in a container. Its `id` is then the container's, and its `length` its own.
    pub contained: Option<Contained>,
    /// The payload before any signal is written. Zeros follow it.
    pub(super) blank: Vec<u8>,
    /// Bits that tell a receiver that signals have been written, each with the multiplexer's value that it needs.
    pub(super) update_bits: Vec<(usize, Option<Assignment>)>,
    pub protections: Vec<Protection>,
    /// Why some of the file's E2E settings are not among `protections`.
    pub unprotected_because: Option<String>,
    pub is_secured: bool,
}

impl Message {
    /// Whether a frame with this id is this message. A J1939 message may come with another priority and
    /// destination, and from any source if the DBC gives the null address.
    pub fn accepts(&self, id: CanId) -> bool {
        let is_from_source = [id.number() & 0xff, NULL_ADDRESS].contains(&(self.id.number() & 0xff));
        id == self.id
            || self.is_j1939
                && is_from_source
                && id.parameter_group().is_some_and(|group| Some(group) == self.id.parameter_group())
    }

    pub fn index_of(&self, name: &str) -> Option<usize> {
        self.signals.iter().position(|signal| signal.name == name)
    }

    /// The multiplexers that select a signal, innermost first, each with the signal that it selects.
    fn selectors(&self, index: usize) -> impl Iterator<Item = (usize, &Signal)> {
        let link = |index: usize| Some((self.signals[index].selector.as_ref()?.0, &self.signals[index]));
        std::iter::successors(link(index), move |(above, _)| link(*above)).take(MAX_MULTIPLEXING_DEPTH + 1)
    }

    pub fn is_multiplexer(&self, index: usize) -> bool {
        self.signals.iter().any(|signal| signal.selector.as_ref().is_some_and(|(above, _)| *above == index))
    }

    pub(super) fn disable_unreachable_signals(&mut self) {
        for index in 0..self.signals.len() {
            if self.selectors(index).count() > MAX_MULTIPLEXING_DEPTH
                || self.selectors(index).any(|(above, _)| self.signals[above].unusable.is_some())
            {
                self.signals[index].unusable.get_or_insert("its multiplexer cannot be used");
            }
        }
    }

    /// Whether a signal is only on other pages of this multiplexer.
    pub(super) fn excludes(&self, (multiplexer, value): Assignment, index: usize) -> bool {
        self.selectors(index).any(|(above, signal)| above == multiplexer && !signal.is_on_page(value))
    }

    pub(super) fn is_on(&self, page: Option<Assignment>, payload: &[u8]) -> bool {
        page.is_none_or(|(multiplexer, value)| self.read_payload(multiplexer, payload) == Some(value))
    }

    /// The name of the container frame that it travels in.
    pub fn container_name(&self) -> Option<&str> {
        self.layout.contained.as_ref().map(|contained| contained.container.frame.as_str())
    }

    /// Its bytes in a frame with its id: all of them, or in a container those of each time that it is there.
    pub fn payloads<'a>(&self, data: &'a [u8]) -> impl Iterator<Item = &'a [u8]> {
        let inside = self.layout.contained.iter().flat_map(move |Contained { container, header_id }| {
            container.unpack(data).filter(move |(id, _)| id == header_id).map(|(_, payload)| payload)
        });
        self.layout.contained.is_none().then_some(data).into_iter().chain(inside)
    }

    /// Whether a frame with its id has it, which a container need not.
    pub fn is_in(&self, data: &[u8]) -> bool {
        self.payloads(data).next().is_some()
    }

    fn is_selected(&self, index: usize, value_of: impl Fn(usize) -> Option<i128>) -> bool {
        self.signals[index].unusable.is_none()
            && self
                .selectors(index)
                .all(|(above, signal)| value_of(above).is_some_and(|value| signal.is_on_page(value)))
    }

    /// A signal's last raw value in this frame, if it has any.
    pub fn read(&self, index: usize, data: &[u8]) -> Option<i128> {
        self.read_all(index, data).last()
    }

    pub fn read_all(&self, index: usize, data: &[u8]) -> impl Iterator<Item = i128> {
        self.payloads(data).filter_map(move |payload| self.read_payload(index, payload))
    }

    #[inline]
    pub fn read_payload(&self, index: usize, data: &[u8]) -> Option<i128> {
        let signal = &self.signals[index];
        let is_always_there = signal.selector.is_none() && signal.unusable.is_none();
        (is_always_there || self.is_selected(index, |above| self.signals[above].read(data)))
            .then(|| signal.read(data))?
    }

    /// The signals of a frame, from the last payload of its own there.
    pub fn decode<'a>(&'a self, data: &'a [u8]) -> impl Iterator<Item = (&'a Signal, i128)> {
        let own = if self.layout.contained.is_none() { data } else { self.payloads(data).last().unwrap_or_default() };
        self.decode_payload(own)
    }

    pub fn decode_payload<'a>(&'a self, payload: &'a [u8]) -> impl Iterator<Item = (&'a Signal, i128)> {
        self.signals.iter().enumerate().filter_map(|(index, signal)| Some((signal, self.read_payload(index, payload)?)))
    }

    /// The multiplexer values with which a frame carries this signal.
    pub fn page_of(&self, index: usize) -> Vec<Assignment> {
        self.selectors(index)
            .filter_map(|(above, signal)| Some((above, *signal.selector.as_ref()?.1.first()?.start())))
            .collect()
    }

    /// Enough sets of multiplexer values to carry every signal; one empty set if nothing is multiplexed.
    pub fn pages(&self) -> Vec<Vec<Assignment>> {
        let mut pages: Vec<_> = (0..self.signals.len())
            .filter(|index| self.signals[*index].unusable.is_none())
            .map(|index| self.page_of(index))
            .collect();
        pages.push(Vec::new());
        pages.sort();
        pages.dedup();
        let all = pages.clone();
        pages.retain(|page| !all.iter().any(|other| other.len() > page.len() && other.ends_with(page)));
        pages.truncate(MAX_PAGES);
        pages
    }

    pub(super) fn payload_length(&self) -> usize {
        if self.layout.contained.is_some() { self.length } else { CanFrame::padded_length(self.length) }
    }

    /// Its bytes with these values, and start values elsewhere. Where two name the same bits, the later wins.
    pub fn payload(&self, values: &[Assignment]) -> Vec<u8> {
        let value_of = |index: usize| {
            Some(values.iter().rfind(|value| value.0 == index).map_or(self.signals[index].start_value, |value| value.1))
        };
        let starts = self.signals.iter().map(|signal| signal.start_value).enumerate();
        let starts = starts.filter(|(_, start)| *start != 0 || !self.layout.blank.is_empty());
        let mut data = self.layout.blank.clone();
        data.resize(self.payload_length(), 0);
        for (index, raw) in starts.chain(values.iter().copied()).filter(|(index, _)| self.is_selected(*index, value_of))
        {
            self.signals[index].write(raw, &mut data);
        }
        for &(bit, page) in &self.layout.update_bits {
            if bit / 8 < data.len() && self.is_on(page, &data) {
                data[bit / 8] |= 1 << (bit % 8);
            }
        }
        data
    }

    /// The frame with this payload. A PDU has its container to itself.
    pub fn frame(&self, payload: Vec<u8>) -> CanFrame {
        let data = match &self.layout.contained {
            Some(contained) => contained.container.pack([(contained, payload)]).unwrap_or_default(),
            None => payload,
        };
        CanFrame { id: self.id, data, is_fd: self.is_fd, switches_bit_rate: None }
    }

    pub fn encode(&self, values: &[Assignment]) -> CanFrame {
        self.frame(self.payload(values))
    }

    /// As few frames as carry all of `wanted`: for each, the multiplexer values, which go after `wanted`.
    pub fn pages_for(&self, wanted: &[Assignment]) -> Vec<Vec<Assignment>> {
        let mut pages: Vec<Vec<Assignment>> = Vec::new();
        for (index, _) in wanted {
            let carries = |page: &[Assignment]| {
                let given =
                    |above: usize| wanted.iter().chain(page).rfind(|value| value.0 == above).map(|value| value.1);
                self.is_selected(*index, given)
            };
            if !pages.iter().any(|page| carries(page)) {
                // A multiplexer that is given keeps its value wherever that selects the signal.
                let needed = self.selectors(*index).zip(self.page_of(*index));
                let unmet = needed.filter(|((above, signal), _)| {
                    !wanted.iter().any(|value| value.0 == *above && signal.is_on_page(value.1))
                });
                let page: Vec<Assignment> = unmet.map(|(_, assignment)| assignment).collect();
                let is_given = |above: &usize| wanted.iter().any(|value| value.0 == *above);
                match pages.iter_mut().find(|other| {
                    page.iter().all(|(above, _)| !is_given(above) && other.iter().all(|known| known.0 != *above))
                }) {
                    Some(other) => other.extend(page),
                    None => pages.push(page),
                }
            }
        }
        pages
    }
}
