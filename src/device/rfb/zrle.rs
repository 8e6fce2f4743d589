//! The ZRLE encoding: run lengths and palettes in tiles, inside one zlib stream for the whole connection.

use std::io::Read;

use flate2::{Decompress, FlushDecompress};
use image::{Rgb, RgbImage};
use vision::geometry::Rect;

use super::pixel_format::PixelFormat;
use super::{RfbError, Wire};

const TILE_SIDE: i32 = 64;

pub struct Zrle(Decompress);

impl Default for Zrle {
    fn default() -> Self {
        Self(Decompress::new(true))
    }
}

fn damaged() -> RfbError {
    RfbError::Protocol("its ZRLE data is damaged".into())
}

impl Zrle {
    pub fn receive(
        &mut self,
        rect: Rect,
        format: PixelFormat,
        stream: &mut impl Read,
        picture: &mut RgbImage,
    ) -> Result<(), RfbError> {
        // No tile needs more than four bytes a pixel and a palette.
        let most =
            rect.area() as usize * 4 + 400 * (rect.w / TILE_SIDE + 1) as usize * (rect.h / TILE_SIDE + 1) as usize;
        let length = stream.u32()? as usize;
        if length > 2 * most {
            return Err(damaged());
        }
        let (packed, mut tiles) = (stream.vec(length as u64)?, Vec::with_capacity(most));
        let consumed_before = self.0.total_in();
        loop {
            let (consumed, produced) = ((self.0.total_in() - consumed_before) as usize, tiles.len());
            self.0.decompress_vec(&packed[consumed..], &mut tiles, FlushDecompress::Sync).map_err(|_| damaged())?;
            if (self.0.total_in() - consumed_before) as usize == consumed && tiles.len() == produced {
                break;
            }
        }
        let mut tiles = &tiles[..];
        for y in (rect.y..rect.bottom()).step_by(TILE_SIDE as usize) {
            for x in (rect.x..rect.right()).step_by(TILE_SIDE as usize) {
                let tile = Rect::new(x, y, TILE_SIDE, TILE_SIDE).clipped(rect);
                for (pixel, at) in decode_tile(tile, format, &mut tiles).ok_or_else(damaged)?.into_iter().zip(0..) {
                    picture.put_pixel((x + at % tile.w) as u32, (y + at / tile.w) as u32, pixel);
                }
            }
        }
        Ok(())
    }
}

fn decode_tile(tile: Rect, format: PixelFormat, data: &mut &[u8]) -> Option<Vec<Rgb<u8>>> {
    let pixel = |data: &mut &[u8]| format.take_compact(data);
    let count = tile.area() as usize;
    let kind = data.u8().ok()?;
    let palette: Vec<Rgb<u8>> = (0..kind & 0x7f).map(|_| pixel(data)).collect::<Option<_>>()?;
    let mut pixels = Vec::with_capacity(count);
    match kind {
        0 => return (0..count).map(|_| pixel(data)).collect(),
        1 => pixels.resize(count, palette[0]),
        2..=16 => {
            let bits = if kind == 2 {
                1
            } else if kind <= 4 {
                2
            } else {
                4
            };
            for _ in 0..tile.h {
                let row = data.split_off(..(tile.w as usize * bits).div_ceil(8))?;
                for bit in (0..tile.w as usize).map(|column| column * bits) {
                    pixels.push(*palette.get(usize::from(row[bit / 8] >> (8 - bits - bit % 8) & ((1 << bits) - 1)))?);
                }
            }
        }
        128 | 130.. => {
            while pixels.len() < count {
                let (colour, is_run) = if kind == 128 {
                    (pixel(data)?, true)
                } else {
                    let index = data.u8().ok()?;
                    (*palette.get(usize::from(index & 0x7f))?, index >= 0x80)
                };
                let end = pixels.len() + if is_run { run_length(data)? } else { 1 };
                (end <= count).then(|| pixels.resize(end, colour))?;
            }
        }
        _ => return None,
    }
    Some(pixels)
}

fn run_length(data: &mut &[u8]) -> Option<usize> {
    let mut length = 1;
    loop {
        let part = data.u8().ok()?;
        length += usize::from(part);
        if part < 255 {
            return Some(length);
        }
    }
}
