//! How a server packs its pixels.

use image::Rgb;

#[derive(Clone, Copy, PartialEq)]
pub struct PixelFormat {
    pub bytes: usize,
    is_big_endian: bool,
    /// Of red, green and blue: the highest value, and how far it is shifted.
    channels: [(u16, u8); 3],
}

impl PixelFormat {
    /// Most servers' own.
    pub const BGRX: Self = Self { bytes: 4, is_big_endian: false, channels: [(255, 16), (255, 8), (255, 0)] };

    /// The server's own, as some panels can send no other. One with a palette, or none that makes sense, is asked for [`Self::BGRX`].
    pub fn to_use(own: [u8; 16]) -> Self {
        let [bits, _, is_big_endian, is_true_colour, ..] = own;
        let channels =
            [0, 1, 2].map(|index| (u16::from_be_bytes([own[4 + 2 * index], own[5 + 2 * index]]), own[10 + index]));
        let fits = |(max, shift): &(u16, u8)| {
            *max > 0
                && max.leading_zeros() + max.trailing_ones() == 16
                && max.count_ones() + u32::from(*shift) <= bits.into()
        };
        let is_usable = is_true_colour != 0 && [8, 16, 32].contains(&bits) && channels.iter().all(fits);
        if is_usable {
            Self { bytes: usize::from(bits / 8), is_big_endian: is_big_endian != 0, channels }
        } else {
            Self::BGRX
        }
    }

    pub fn encoded(&self) -> Vec<u8> {
        let head = [8 * self.bytes as u8, self.mask().count_ones() as u8, self.is_big_endian.into(), 1];
        let (maxima, shifts) = (self.channels.map(|(max, _)| max.to_be_bytes()), self.channels.map(|(_, shift)| shift));
        [&head[..], maxima.as_flattened(), &shifts, &[0; 3]].concat()
    }

    fn mask(&self) -> u32 {
        self.channels.iter().fold(0, |mask, (max, shift)| mask | u32::from(*max) << shift)
    }

    /// `bytes` are those of one pixel.
    pub fn colour(&self, bytes: &[u8]) -> Rgb<u8> {
        self.unpacked(self.number(bytes))
    }

    /// Fills RGB bytes from a row of pixels.
    pub fn decode_row(&self, row: &[u8], rgb: &mut [u8]) {
        let pairs = rgb.chunks_exact_mut(3).zip(row.chunks_exact(self.bytes));
        if *self == Self::BGRX {
            pairs.for_each(|(to, from)| to.copy_from_slice(&[from[2], from[1], from[0]]));
        } else {
            pairs.for_each(|(to, from)| to.copy_from_slice(&self.colour(from).0));
        }
    }

    /// Takes a pixel as ZRLE sends it: of four bytes, without the one at an end that holds no colour.
    pub fn take_compact(&self, data: &mut &[u8]) -> Option<Rgb<u8>> {
        let (length, shift) = match self.mask() {
            mask if self.bytes == 4 && mask >> 24 == 0 => (3, 0),
            mask if self.bytes == 4 && mask & 0xff == 0 => (3, 8),
            _ => (self.bytes, 0),
        };
        Some(self.unpacked(self.number(data.split_off(..length)?) << shift))
    }

    fn number(&self, bytes: &[u8]) -> u32 {
        let append = |number: u32, byte: &u8| number << 8 | u32::from(*byte);
        if self.is_big_endian { bytes.iter().fold(0, append) } else { bytes.iter().rev().fold(0, append) }
    }

    fn unpacked(&self, pixel: u32) -> Rgb<u8> {
        Rgb(self.channels.map(|(max, shift)| match (u32::from(max), pixel >> shift) {
            (255, value) => value as u8,
            (max, value) => (((value & max) * 255 + max / 2) / max) as u8,
        }))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn orange_is_orange_in_every_format() {
        let formats: [([u8; 13], &[u8], &[u8]); 4] = [
            ([16, 16, 0, 1, 0, 31, 0, 63, 0, 31, 11, 5, 0], &[0x00, 0xfc], &[0x00, 0xfc]),
            ([16, 16, 1, 1, 0, 31, 0, 63, 0, 31, 11, 5, 0], &[0xfc, 0x00], &[0xfc, 0x00]),
            ([32, 24, 1, 1, 0, 255, 0, 255, 0, 255, 24, 16, 8], &[255, 130, 0, 7], &[255, 130, 0]),
            ([8, 8, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0], &[0, 130, 255, 7], &[0, 130, 255]),
        ];
        for (own, raw, mut compact) in formats {
            let format = PixelFormat::to_use([&own[..], &[0; 3]].concat().try_into().unwrap());
            assert_eq!(
                (format.colour(raw), format.take_compact(&mut compact)),
                (Rgb([255, 130, 0]), Some(Rgb([255, 130, 0])))
            );
            assert!(compact.is_empty() && PixelFormat::to_use(format.encoded().try_into().unwrap()) == format);
        }
    }
}
