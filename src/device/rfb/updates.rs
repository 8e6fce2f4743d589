//! The server's messages, applied to our copy of its framebuffer.

use std::io::Read;

use image::{GenericImage, RgbImage};
use vision::geometry::{MAX_SIDE, Rect};
use vision::picture;

use super::pixel_format::PixelFormat;
use super::zrle::Zrle;
use super::{RfbError, Wire};

const RAW: i32 = 0;
const COPY_RECT: i32 = 1;
const ZRLE: i32 = 16;
const DESKTOP_SIZE: i32 = -223;
const LAST_RECT: i32 = -224;
/// Asking for the cursor's shape makes the server leave it out of the picture.
const CURSOR: i32 = -239;

/// SetPixelFormat and SetEncodings.
pub fn preferences(format: PixelFormat, compress: bool) -> Vec<u8> {
    let mut bytes = [vec![0; 4], format.encoded()].concat();
    let encodings = [COPY_RECT, ZRLE, RAW, CURSOR, DESKTOP_SIZE, LAST_RECT]
        .into_iter()
        .filter(|encoding| compress || *encoding != ZRLE);
    bytes.extend([2, 0, 0, encodings.clone().count() as u8]);
    bytes.extend(encodings.flat_map(i32::to_be_bytes));
    bytes
}

pub struct Framebuffer {
    pub picture: RgbImage,
    /// Pixels not received since the size was set. Until there are none, the picture is not the server's.
    missing: i64,
    /// Whether the picture may have changed since this was last cleared.
    pub is_changed: bool,
    format: PixelFormat,
    zrle: Zrle,
}

#[derive(PartialEq)]
pub enum Received {
    Update,
    Resized,
    Other,
}

impl Framebuffer {
    pub fn new(width: u16, height: u16, format: PixelFormat) -> Result<Self, RfbError> {
        let mut framebuffer =
            Self { picture: RgbImage::default(), missing: 0, is_changed: true, format, zrle: Zrle::default() };
        framebuffer.resize(width.into(), height.into())?;
        Ok(framebuffer)
    }

    pub fn is_whole(&self) -> bool {
        self.missing <= 0
    }

    fn resize(&mut self, width: i32, height: i32) -> Result<(), RfbError> {
        if ![width, height].iter().all(|side| (1..=MAX_SIDE).contains(side)) {
            return Err(RfbError::Protocol(format!("its screen is {width}x{height}; the limit is {MAX_SIDE} a side")));
        }
        self.picture = RgbImage::new(width as u32, height as u32);
        (self.missing, self.is_changed) = (picture::bounds(&self.picture).area(), true);
        Ok(())
    }

    /// Reads the rest of the message that began with the byte `kind`.
    pub fn receive(&mut self, kind: u8, stream: &mut impl Read) -> Result<Received, RfbError> {
        let ignored = match kind {
            0 => return self.receive_update(stream),
            1 => stream.skip_bytes(3).and_then(|()| stream.u16()).map(|colours| 6 * u64::from(colours))?,
            2 => 0,
            3 => stream.skip_bytes(3).and_then(|()| stream.u32())?.into(),
            other => return Err(RfbError::Protocol(format!("it sent the unknown message type {other}"))),
        };
        stream.skip_bytes(ignored)?;
        Ok(Received::Other)
    }

    fn receive_update(&mut self, stream: &mut impl Read) -> Result<Received, RfbError> {
        stream.skip_bytes(1)?;
        let mut received = Received::Update;
        for _ in 0..stream.u16()? {
            let rect =
                Rect::new(stream.u16()?.into(), stream.u16()?.into(), stream.u16()?.into(), stream.u16()?.into());
            match stream.u32()? as i32 {
                LAST_RECT => break,
                CURSOR => stream.skip_bytes(
                    rect.area() as u64 * self.format.bytes as u64 + (rect.w as u64).div_ceil(8) * rect.h as u64,
                )?,
                DESKTOP_SIZE if rect.w as u32 == self.picture.width() && rect.h as u32 == self.picture.height() => {}
                DESKTOP_SIZE => {
                    self.resize(rect.w, rect.h)?;
                    received = Received::Resized;
                }
                encoding => self.receive_pixels(rect, encoding, stream)?,
            }
        }
        Ok(received)
    }

    fn receive_pixels(&mut self, rect: Rect, encoding: i32, stream: &mut impl Read) -> Result<(), RfbError> {
        let outside = || RfbError::Protocol(format!("its rectangle {rect} is outside the screen"));
        if !picture::bounds(&self.picture).encloses(rect) {
            return Err(outside());
        }
        // A round trip asks for one pixel, and that is no reason to compare the whole picture again.
        let corner = (rect.x as u32, rect.y as u32);
        let only_pixel = (rect.area() == 1).then(|| self.picture[corner]);
        match encoding {
            RAW => {
                let (mut row, width) = (vec![0; rect.w as usize * self.format.bytes], self.picture.width() as usize);
                let bytes: &mut [u8] = &mut self.picture;
                for y in rect.y..rect.bottom() {
                    stream.read_exact(&mut row)?;
                    let start = (y as usize * width + rect.x as usize) * 3;
                    self.format.decode_row(&row, &mut bytes[start..]);
                }
            }
            COPY_RECT => {
                let source = Rect::new(stream.u16()?.into(), stream.u16()?.into(), rect.w, rect.h);
                if !picture::bounds(&self.picture).encloses(source) {
                    return Err(outside());
                }
                let copy = picture::crop(&self.picture, source);
                self.picture.copy_from(&copy, rect.x as u32, rect.y as u32).map_err(|_| outside())?;
            }
            ZRLE => self.zrle.receive(rect, self.format, stream, &mut self.picture)?,
            other => return Err(RfbError::Protocol(format!("it used the encoding {other}, which was not offered"))),
        }
        self.missing -= rect.area();
        self.is_changed |= only_pixel.is_none_or(|old| old != self.picture[corner]);
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use std::io::Write;

    use proptest::prelude::*;

    use super::*;

    fn update(rect: [u16; 4], encoding: i32, body: &[u8]) -> Vec<u8> {
        [&[0, 0, 1][..], &rect.map(u16::to_be_bytes).concat(), &encoding.to_be_bytes(), body].concat()
    }

    fn deflated(tiles: &[u8]) -> Vec<u8> {
        let mut encoder = flate2::write::ZlibEncoder::new(Vec::new(), flate2::Compression::fast());
        encoder.write_all(tiles).and_then(|()| encoder.flush()).unwrap();
        [&(encoder.get_ref().len() as u32).to_be_bytes()[..], encoder.get_ref()].concat()
    }

    #[test]
    fn each_kind_of_zrle_tile_gives_the_same_pixels_as_raw() {
        let (a, b) = ([1, 2, 3], [4, 5, 6]);
        let tiles: [Vec<u8>; 4] = [
            [&[0][..], &a, &a, &a, &b].concat(),
            [&[2][..], &a, &b, &[0b0000_0000, 0b0100_0000]].concat(),
            [&[128][..], &a, &[2], &b, &[0]].concat(),
            [&[130][..], &a, &b, &[0x80, 2, 1]].concat(),
        ];
        let raw = update([0, 0, 2, 2], RAW, &[1, 2, 3, 0, 1, 2, 3, 0, 1, 2, 3, 0, 4, 5, 6, 0]);
        for message in tiles.iter().map(|tile| update([0, 0, 2, 2], ZRLE, &deflated(tile))).chain([raw]) {
            let mut framebuffer = Framebuffer::new(2, 2, PixelFormat::BGRX).unwrap();
            framebuffer.receive(0, &mut &message[..]).unwrap();
            assert_eq!(framebuffer.picture.as_raw(), &[3, 2, 1, 3, 2, 1, 3, 2, 1, 6, 5, 4]);
            assert!(framebuffer.is_whole());
        }
    }

    proptest! {
        #![proptest_config(crate::testing::seeded(500))]

        #[test]
        fn no_damage_to_a_stream_causes_a_panic(stream in crate::testing::damaged(&[
            [update([0, 0, 2, 2], RAW, &[9; 16]), vec![2, 3, 0, 0, 0, 0, 0, 0, 1, b'x', 0], update([1, 1, 1, 1], COPY_RECT, &[0; 4])].concat(),
            [update([0, 0, 9, 9], DESKTOP_SIZE, &[]), update([0, 0, 2, 2], ZRLE, &deflated(&[130, 1, 2, 3, 4, 5, 6, 0x80, 2, 1]))].join(&0),
        ])) {
            let (mut framebuffer, mut rest, mut kind) = (Framebuffer::new(4, 4, PixelFormat::BGRX).unwrap(), &stream[..], Some(0));
            while kind.is_some_and(|kind| framebuffer.receive(kind, &mut rest).is_ok()) {
                kind = rest.u8().ok();
            }
        }

        #[test]
        fn no_update_causes_a_panic(
            rect in [0u16..80, 0u16..80, 0u16..80, 0u16..80],
            encoding in prop::sample::select(vec![RAW, COPY_RECT, ZRLE, CURSOR, DESKTOP_SIZE, 7]),
            body in prop::collection::vec(prop_oneof![0u8..4, 126u8..132, any::<u8>()], 0..300),
        ) {
            let body = if encoding == ZRLE { deflated(&body) } else { body };
            let mut framebuffer = Framebuffer::new(100, 100, PixelFormat::BGRX).unwrap();
            let outcome = framebuffer.receive(0, &mut &update(rect, encoding, &body)[..]);
            prop_assert!(outcome.is_err() || encoding != 7);
        }
    }
}
