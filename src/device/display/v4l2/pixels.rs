//! From a driver's bytes to RGB.

use image::RgbImage;
use vision::geometry::MAX_SIDE;
use yuv::{YuvBiPlanarImage, YuvConversionMode, YuvPackedImage, YuvPlanarImage, YuvRange, YuvStandardMatrix};
use zune_jpeg::JpegDecoder;
use zune_jpeg::zune_core::bytestream::ZCursor;
use zune_jpeg::zune_core::colorspace::ColorSpace;
use zune_jpeg::zune_core::options::DecoderOptions;

use crate::config::{CaptureConfig, Matrix, PixelFormat, Range};

/// The codes of each format that can be read, in the order in which they are preferred.
pub const FORMATS: [([u8; 4], PixelFormat); 13] = [
    (*b"YUYV", PixelFormat::Yuyv),
    (*b"UYVY", PixelFormat::Uyvy),
    (*b"NV12", PixelFormat::Nv12),
    (*b"NM12", PixelFormat::Nv12),
    (*b"BGR3", PixelFormat::Bgr),
    (*b"RGB3", PixelFormat::Rgb),
    (*b"NV16", PixelFormat::Nv16),
    (*b"NM16", PixelFormat::Nv16),
    (*b"NV24", PixelFormat::Nv24),
    (*b"XR24", PixelFormat::Bgrx),
    (*b"BGR4", PixelFormat::Bgrx),
    (*b"MJPG", PixelFormat::Mjpeg),
    (*b"JPEG", PixelFormat::Mjpeg),
];

/// A format as the driver describes it.
#[derive(Clone, Debug, PartialEq)]
pub struct Layout {
    pub fourcc: [u8; 4],
    pub width: u32,
    pub height: u32,
    /// Of each buffer plane; 0 where the driver does not say.
    pub strides: Vec<u32>,
    pub colorspace: u32,
    pub encoding: u32,
    pub quantization: u32,
}

#[derive(Debug, PartialEq)]
pub struct Damaged;

pub struct Decoder {
    layout: Layout,
    pub format: PixelFormat,
    pub range: Range,
    pub matrix: Matrix,
}

impl Decoder {
    /// `None` for a format or size that cannot be read.
    pub fn new(layout: Layout, config: &CaptureConfig) -> Option<Self> {
        let format = FORMATS.iter().find(|entry| entry.0 == layout.fourcc)?.1;
        let is_rgb = matches!(format, PixelFormat::Rgb | PixelFormat::Bgr | PixelFormat::Bgrx);
        // The numbers are those of V4L2's enums. A JPEG has its own conventions, whatever the driver says.
        let range = match (layout.quantization, layout.colorspace) {
            _ if format == PixelFormat::Mjpeg => Range::Full,
            (1, _) | (0, 7) => Range::Full,
            (0, _) if is_rgb => Range::Full,
            _ => Range::Limited,
        };
        let matrix = match (layout.encoding, layout.colorspace) {
            _ if format == PixelFormat::Mjpeg => Matrix::Bt601,
            (2 | 4, _) | (0, 3 | 12) => Matrix::Bt709,
            (6 | 7, _) | (0, 10) => Matrix::Bt2020,
            _ => Matrix::Bt601,
        };
        let fits = [layout.width, layout.height].iter().all(|side| (2..=MAX_SIDE as u32).contains(side));
        fits.then(|| Self {
            layout,
            format,
            range: config.range.unwrap_or(range),
            matrix: config.matrix.unwrap_or(matrix),
        })
    }

    pub fn size(&self) -> (u32, u32) {
        (self.layout.width, self.layout.height)
    }

    pub fn decode(&self, planes: &[&[u8]], picture: &mut RgbImage) -> Result<(), Damaged> {
        let (width, height) = self.size();
        if picture.dimensions() != (width, height) {
            *picture = RgbImage::new(width, height);
        }
        let first = *planes.first().ok_or(Damaged)?;
        let (range, matrix) = self.conversion();
        match self.format {
            PixelFormat::Mjpeg => self.jpeg(first, picture),
            PixelFormat::Rgb => self.rgb(first, 3, [0, 1, 2], picture),
            PixelFormat::Bgr => self.rgb(first, 3, [2, 1, 0], picture),
            PixelFormat::Bgrx => self.rgb(first, 4, [2, 1, 0], picture),
            PixelFormat::Yuyv | PixelFormat::Uyvy => {
                let length = 2 * width.next_multiple_of(2);
                let convert = if self.format == PixelFormat::Yuyv { yuv::yuyv422_to_rgb } else { yuv::uyvy422_to_rgb };
                let rows = rows(first, self.stride(0, length), length, height)?;
                rows.zip(picture.chunks_exact_mut(3 * width as usize)).try_for_each(|(yuy, rgb)| {
                    let row = YuvPackedImage { yuy, yuy_stride: length, width, height: 1 };
                    convert(&row, rgb, 3 * width, range, matrix).map_err(|_| Damaged)
                })
            }
            PixelFormat::Nv12 | PixelFormat::Nv16 | PixelFormat::Nv24 => self.two_planes(planes, picture),
        }
    }

    fn stride(&self, plane: usize, least: u32) -> u32 {
        self.layout.strides.get(plane).map_or(least, |stride| least.max(*stride))
    }

    fn conversion(&self) -> (YuvRange, YuvStandardMatrix) {
        let matrix = match self.matrix {
            Matrix::Bt601 => YuvStandardMatrix::Bt601,
            Matrix::Bt709 => YuvStandardMatrix::Bt709,
            Matrix::Bt2020 => YuvStandardMatrix::Bt2020,
        };
        (if self.range == Range::Full { YuvRange::Full } else { YuvRange::Limited }, matrix)
    }

    fn rgb(&self, bytes: &[u8], depth: u32, order: [usize; 3], picture: &mut RgbImage) -> Result<(), Damaged> {
        let (width, height) = self.size();
        let levels: [u8; 256] = std::array::from_fn(|level| match self.range {
            Range::Full => level as u8,
            Range::Limited => ((level.clamp(16, 235) - 16) * 255 / 219) as u8,
        });
        let rows = rows(bytes, self.stride(0, depth * width), depth * width, height)?;
        for (source, target) in rows.zip(picture.chunks_exact_mut(3 * width as usize)) {
            for (source, target) in source.chunks_exact(depth as usize).zip(target.chunks_exact_mut(3)) {
                target.copy_from_slice(&order.map(|channel| levels[usize::from(source[channel])]));
            }
        }
        Ok(())
    }

    fn two_planes(&self, planes: &[&[u8]], picture: &mut RgbImage) -> Result<(), Damaged> {
        let ((width, height), (range, matrix)) = (self.size(), self.conversion());
        let y_stride = self.stride(0, width);
        let (y_plane, rest) = planes[0].split_at_checked(y_stride as usize * height as usize).ok_or(Damaged)?;
        let (wider, rows) = match self.format {
            PixelFormat::Nv12 => (1, height.div_ceil(2)),
            PixelFormat::Nv16 => (1, height),
            _ => (2, height),
        };
        let uv_stride = if planes.len() > 1 { self.stride(1, wider * width) } else { wider * y_stride };
        let uv_plane = planes.get(1).unwrap_or(&rest).get(..uv_stride as usize * rows as usize).ok_or(Damaged)?;
        let convert = match self.format {
            PixelFormat::Nv12 => yuv::yuv_nv12_to_rgb,
            PixelFormat::Nv16 => yuv::yuv_nv16_to_rgb,
            _ => yuv::yuv_nv24_to_rgb,
        };
        let image = YuvBiPlanarImage { y_plane, y_stride, uv_plane, uv_stride, width, height };
        convert(&image, picture, 3 * width, range, matrix, YuvConversionMode::Balanced).map_err(|_| Damaged)
    }

    fn jpeg(&self, bytes: &[u8], picture: &mut RgbImage) -> Result<(), Damaged> {
        // Padding may follow the end mark.
        let end = bytes.array_windows().rposition(|mark| *mark == [0xff, 0xd9]).ok_or(Damaged)?;
        let is_usual = (self.range, self.matrix) == (Range::Full, Matrix::Bt601);
        // Unless it is strict, the decoder makes up the missing half of a frame.
        let options = DecoderOptions::default().set_strict_mode(true).jpeg_set_out_colorspace(if is_usual {
            ColorSpace::RGB
        } else {
            ColorSpace::YCbCr
        });
        let mut decoder = JpegDecoder::new_with_options(ZCursor::new(&bytes[..end + 2]), options);
        decoder.decode_headers().map_err(|_| Damaged)?;
        let (width, height) = self.size();
        if decoder.dimensions() != Some((width as usize, height as usize)) {
            return Err(Damaged);
        }
        decoder.decode_into(picture).map_err(|_| Damaged)?;
        if is_usual {
            return Ok(());
        }
        let [y, u, v] =
            [0, 1, 2].map(|channel| picture.as_raw()[channel..].iter().step_by(3).copied().collect::<Vec<_>>());
        let (y_stride, u_stride, v_stride) = (width, width, width);
        let image =
            YuvPlanarImage { y_plane: &y, y_stride, u_plane: &u, u_stride, v_plane: &v, v_stride, width, height };
        let (range, matrix) = self.conversion();
        yuv::yuv444_to_rgb(&image, picture, 3 * width, range, matrix).map_err(|_| Damaged)
    }
}

/// The last row need not have its padding.
fn rows(bytes: &[u8], stride: u32, length: u32, count: u32) -> Result<impl Iterator<Item = &[u8]>, Damaged> {
    let [stride, length, count] = [stride, length, count].map(|value| value as usize);
    let whole = bytes.get(..stride * (count - 1) + length).ok_or(Damaged)?;
    Ok(whole.chunks(stride).map(move |row| &row[..length]))
}

#[cfg(test)]
mod tests {
    use image::Rgb;
    use proptest::prelude::*;
    use vision::picture::{self, channel_distance};

    use super::*;

    fn decode(fourcc: &[u8; 4], side: u32, stride: u32, settings: &str, bytes: &[u8]) -> Result<RgbImage, Damaged> {
        let layout = Layout {
            fourcc: *fourcc,
            width: side,
            height: side,
            strides: vec![stride],
            colorspace: 8,
            encoding: 0,
            quantization: 0,
        };
        let config = toml::from_str(&format!("device = 'x'\n{settings}")).unwrap();
        let mut picture = RgbImage::default();
        Decoder::new(layout, &config).unwrap().decode(&[bytes], &mut picture).map(|()| picture)
    }

    #[track_caller]
    fn assert_all(picture: Result<RgbImage, Damaged>, color: [u8; 3]) {
        let picture = picture.unwrap();
        assert!(picture.pixels().all(|pixel| channel_distance(&pixel.0, &color) <= 3), "{:?}", picture[(0, 0)]);
    }

    #[test]
    fn stride_range_and_matrix_are_honoured() {
        let padded = |row: &[u8]| [row, &[0; 4]].concat().repeat(2);
        assert_all(decode(b"YUYV", 2, 8, "", &padded(&[81, 90, 81, 240])), [255, 0, 0]);
        assert_all(decode(b"UYVY", 2, 8, "matrix = 'bt709'", &padded(&[102, 63, 240, 63])), [255, 0, 0]);
        assert_all(decode(b"YUYV", 2, 8, "range = 'full'", &padded(&[16, 128, 16, 128])), [16; 3]);
        assert_all(decode(b"NV12", 2, 6, "", &[&padded(&[41, 41])[..], &[240, 110, 0, 0, 0, 0]].concat()), [0, 0, 255]);
        assert_all(decode(b"BGR3", 2, 10, "range = 'limited'", &padded(&[16, 126, 235, 16, 126, 235])), [255, 128, 0]);
        assert_eq!(decode(b"YUYV", 2, 8, "", &[128; 11]), Err(Damaged));
    }

    #[test]
    fn a_jpeg_may_lack_its_tables_and_have_padding_but_must_be_whole() {
        let grey = picture::jpeg(&RgbImage::from_pixel(64, 64, Rgb([235; 3])), 90).unwrap();
        assert_all(decode(b"MJPG", 64, 0, "range = 'limited'", &grey), [255; 3]);
        let (mut bare, mut rest) = (grey[..2].to_vec(), &grey[2..]);
        while rest[1] != 0xda {
            let (segment, after) = rest.split_at(2 + usize::from(u16::from_be_bytes([rest[2], rest[3]])));
            bare.extend(if segment[1] == 0xc4 { &[] } else { segment });
            rest = after;
        }
        assert_all(decode(b"MJPG", 64, 0, "", &[&bare, rest, &[0; 50]].concat()), [235; 3]);

        let busy = picture::jpeg(&RgbImage::from_fn(64, 64, |x, y| Rgb([(x * y) as u8; 3])), 90).unwrap();
        let half = &busy[..busy.len() * 2 / 3];
        assert!(decode(b"MJPG", 64, 0, "", &busy).is_ok());
        assert_eq!(decode(b"MJPG", 64, 0, "", half), Err(Damaged));
        assert_eq!(decode(b"MJPG", 64, 0, "", &[half, &[0xff, 0xd9]].concat()), Err(Damaged));
        assert_eq!(decode(b"MJPG", 32, 0, "", &busy), Err(Damaged));
    }

    proptest! {
        #![proptest_config(crate::testing::seeded(500))]

        #[test]
        fn no_frame_causes_a_panic(
            format in 0..FORMATS.len(), side in 2u32..8, stride in 0u32..40, bytes in prop::collection::vec(any::<u8>(), 0..400),
        ) {
            let _ = decode(&FORMATS[format].0, side, stride, "", &bytes);
        }
    }
}
