//! The EDID that tells an HDMI source which mode to send.

use std::path::{Path, PathBuf};

use crate::config::Edid;
use crate::util::files;
use crate::util::files::FileError;

const BLOCK: usize = 128;
const HEADER: [u8; 8] = [0, 255, 255, 255, 255, 255, 255, 0];

/// Why there is no EDID to give to the source.
#[derive(Debug, thiserror::Error)]
pub enum EdidError {
    #[error(transparent)]
    File(#[from] FileError),
    #[error("{path} is not an EDID, in binary or in hexadecimal")]
    NotAnEdid { path: PathBuf },
    #[error("{width}x{height}@{fps} needs a pixel clock outside 10 to 165 MHz; give an EDID file")]
    PixelClock { width: u32, height: u32, fps: u32 },
}

pub fn bytes(edid: &Edid) -> Result<Vec<u8>, EdidError> {
    match edid {
        Edid::File(path) => load(path),
        Edid::Mode { size, fps } => for_mode(size.width, size.height, *fps),
    }
}

/// Binary, or in hexadecimal as `v4l2-ctl --get-edid` prints it.
fn load(path: &Path) -> Result<Vec<u8>, EdidError> {
    let bytes = files::read(path, files::MIB)?;
    let digits: Vec<u8> = bytes.iter().copied().filter(|byte| !byte.is_ascii_whitespace()).collect();
    let bytes = hex::decode(digits).unwrap_or(bytes);
    let is_edid = bytes.starts_with(&HEADER) && bytes.len().is_multiple_of(BLOCK) && bytes.len() <= 256 * BLOCK;
    is_edid.then_some(bytes).ok_or_else(|| EdidError::NotAnEdid { path: path.into() })
}

/// An EDID 1.3 base block whose only mode has CVT's reduced blanking. The source then sends RGB, as to a DVI monitor.
fn for_mode(width: u32, height: u32, fps: u32) -> Result<Vec<u8>, EdidError> {
    const H_BLANK: u32 = 160;
    let line_micros = (1e6 / f64::from(fps) - 460.0) / f64::from(height);
    let v_blank = ((460.0 / line_micros) as u32 + 1).max(19);
    let clock = (u64::from(width + H_BLANK) * u64::from(height + v_blank) * u64::from(fps)).div_ceil(10_000);
    if width.max(height) > 4095 || !(1000..=16_500).contains(&clock) {
        return Err(EdidError::PixelClock { width, height, fps });
    }
    let split = |a: u32, b: u32| [a as u8, b as u8, ((a >> 8) << 4 | b >> 8) as u8];
    let (mm_wide, mm_high) = (width / 5, height / 5);
    let mut edid = HEADER.to_vec();
    // Maker "LNX", no serial number, made in 2020, version 1.3, digital input.
    edid.extend([0x31, 0xd8, 1, 0, 0, 0, 0, 0, 0, 30, 1, 3, 0x80, (mm_wide / 10) as u8, (mm_high / 10) as u8]);
    // Gamma 2.2 and the primaries of sRGB.
    edid.extend([120, 0x0e, 0xee, 0x91, 0xa3, 0x54, 0x4c, 0x99, 0x26, 0x0f, 0x50, 0x54]);
    edid.extend([0; 3].into_iter().chain([1; 16]));
    edid.extend((clock as u16).to_le_bytes().into_iter().chain(split(width, H_BLANK)).chain(split(height, v_blank)));
    edid.extend([48, 32, 3 << 4 | 10, 0].into_iter().chain(split(mm_wide, mm_high)).chain([0, 0, 0x1a]));
    edid.extend(b"\0\0\0\xfc\0benchpilot\n  ");
    edid.extend([0, 0, 0, 0xfd, 0, (fps - 1) as u8, (fps + 1) as u8, 1, 255, clock.div_ceil(1000) as u8, 0, 10]);
    edid.extend([b' '; 6].into_iter().chain([0, 0, 0, 0x10]));
    edid.resize(BLOCK - 1, 0);
    edid.push(edid.iter().fold(0u8, |sum, byte| sum.wrapping_sub(*byte)));
    Ok(edid)
}
