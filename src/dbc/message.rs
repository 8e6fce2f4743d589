//! A message: which of its signals a frame carries, and the frame for given values.

use std::time::Duration;

use super::{CanFrame, CanId, Signal};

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

    pub(super) fn has_unusable_multiplexer(&self, index: usize) -> bool {
        self.selectors(index).count() > MAX_MULTIPLEXING_DEPTH
            || self.selectors(index).any(|(above, _)| self.signals[above].unusable.is_some())
    }

    fn is_selected(&self, index: usize, value_of: impl Fn(usize) -> Option<i128>) -> bool {
        self.signals[index].unusable.is_none()
            && self
                .selectors(index)
                .all(|(above, signal)| value_of(above).is_some_and(|value| signal.is_on_page(value)))
    }

    /// A signal's raw value, if this frame carries it.
    #[inline]
    pub fn read(&self, index: usize, data: &[u8]) -> Option<i128> {
        let signal = &self.signals[index];
        let is_always_there = signal.selector.is_none() && signal.unusable.is_none();
        (is_always_there || self.is_selected(index, |above| self.signals[above].read(data)))
            .then(|| signal.read(data))?
    }

    pub fn decode<'a>(&'a self, data: &'a [u8]) -> impl Iterator<Item = (&'a Signal, i128)> {
        self.signals.iter().enumerate().filter_map(|(index, signal)| Some((signal, self.read(index, data)?)))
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

    /// The frame with these values, and start values elsewhere. Where two name the same bits, the later wins.
    pub fn encode(&self, values: &[Assignment]) -> CanFrame {
        let value_of = |index: usize| {
            Some(values.iter().rfind(|value| value.0 == index).map_or(self.signals[index].start_value, |value| value.1))
        };
        let starts = self.signals.iter().map(|signal| signal.start_value).enumerate().filter(|(_, start)| *start != 0);
        let padded = CanFrame::FD_LENGTHS.into_iter().find(|length| self.length > 8 && *length >= self.length);
        let mut data = vec![0; padded.unwrap_or(self.length)];
        for (index, raw) in starts.chain(values.iter().copied()).filter(|(index, _)| self.is_selected(*index, value_of))
        {
            self.signals[index].write(raw, &mut data);
        }
        CanFrame { id: self.id, data, is_fd: self.is_fd, switches_bit_rate: None }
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
