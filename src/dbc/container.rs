//! Container frames, which carry any choice of their PDUs, each behind a header with its id and length.

use std::ops::Range;
use std::sync::Arc;

use super::CanFrame;

#[derive(Debug, PartialEq)]
pub struct Container {
    /// The name of the frame's own message.
    pub frame: String,
    pub(super) has_long_headers: bool,
    pub(super) is_big_endian: bool,
    /// Where the frame has its PDUs.
    pub(super) bytes: Range<usize>,
    /// The frame with no PDU in it, where it holds more than PDUs, as a secured one does. Otherwise it is empty.
    pub(super) surroundings: Vec<u8>,
}

/// How a message travels in a container.
#[derive(Clone, Debug)]
pub struct Contained {
    pub container: Arc<Container>,
    /// Never 0, which is padding.
    pub(super) header_id: u32,
}

impl Container {
    /// The sizes of a header's id and length.
    fn header(&self) -> (usize, usize) {
        if self.has_long_headers { (4, 4) } else { (3, 1) }
    }

    fn number(&self, bytes: &[u8]) -> u32 {
        let push = |number: u32, byte: &u8| number << 8 | u32::from(*byte);
        if self.is_big_endian { bytes.iter().fold(0, push) } else { bytes.iter().rfold(0, push) }
    }

    fn field(&self, number: u32, size: usize) -> Vec<u8> {
        if self.is_big_endian { number.to_be_bytes()[4 - size..].into() } else { number.to_le_bytes()[..size].into() }
    }

    /// Each PDU of a frame with its id, up to the padding or to a PDU that is cut short.
    pub(super) fn unpack<'a>(&self, data: &'a [u8]) -> impl Iterator<Item = (u32, &'a [u8])> {
        let mut rest = data.get(self.bytes.start..self.bytes.end.min(data.len())).unwrap_or_default();
        std::iter::from_fn(move || {
            let (id, after) = rest.split_at_checked(self.header().0)?;
            let (length, after) = after.split_at_checked(self.header().1)?;
            let payload;
            (payload, rest) = after.split_at_checked(self.number(length) as usize)?;
            Some((self.number(id), payload)).filter(|(id, _)| *id != 0)
        })
        .fuse()
    }

    /// The data of the frame with these PDUs, unless they do not fit.
    pub(super) fn pack<'a>(&self, pdus: impl IntoIterator<Item = (&'a Contained, Vec<u8>)>) -> Option<Vec<u8>> {
        self.pack_into(&self.surroundings, pdus)
    }

    /// As [`Self::pack`], with the values that the frame's own signals have in `frame`.
    pub fn pack_into<'a>(
        &self,
        frame: &[u8],
        pdus: impl IntoIterator<Item = (&'a Contained, Vec<u8>)>,
    ) -> Option<Vec<u8>> {
        let ((id_size, length_size), mut packed) = (self.header(), Vec::new());
        for (pdu, payload) in pdus {
            packed.extend(
                [self.field(pdu.header_id, id_size), self.field(payload.len() as u32, length_size), payload].concat(),
            );
        }
        if packed.len() > self.bytes.len() {
            return None;
        }
        let (mut data, end) = (frame.get(..self.surroundings.len())?.to_vec(), self.bytes.start + packed.len());
        data.resize(CanFrame::padded_length(data.len().max(end)), 0);
        data[self.bytes.start..end].copy_from_slice(&packed);
        Some(data)
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    proptest! {
        #![proptest_config(crate::testing::seeded(300))]

        #[test]
        fn what_is_packed_is_unpacked_and_noise_causes_no_panic(
            has_long_headers: bool, is_big_endian: bool, start in 0usize..4, noise: Vec<u8>,
            pdus in prop::collection::vec((1u32..1 << 24, prop::collection::vec(any::<u8>(), 0..20)), 0..5),
        ) {
            let container = Container { frame: String::new(), has_long_headers, is_big_endian, bytes: start..64, surroundings: Vec::new() };
            let container = Arc::new(container);
            let places: Vec<_> = pdus.iter().map(|pdu| Contained { container: Arc::clone(&container), header_id: pdu.0 }).collect();
            let needed: usize = pdus.iter().map(|pdu| pdu.1.len() + if has_long_headers { 8 } else { 4 }).sum();
            let packed = container.pack(places.iter().zip(pdus.iter().map(|pdu| pdu.1.clone())));
            let unpacked = packed.map(|data| container.unpack(&data).map(|(id, payload)| (id, payload.to_vec())).collect::<Vec<_>>());
            prop_assert_eq!(unpacked, (start + needed <= 64).then_some(pdus));
            prop_assert!(container.unpack(&noise).count() <= 16);
        }
    }
}
