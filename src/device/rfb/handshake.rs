//! Version, security and initialisation.

use std::io::{Read, Write};

use des::Des;
use des::cipher::{BlockCipherEncrypt, KeyInit};

use super::{RfbError, Wire};

const NO_SECURITY: u8 = 1;
const VNC_AUTHENTICATION: u8 = 2;

/// Returns the framebuffer's width and height.
pub fn perform(stream: &mut (impl Read + Write), password: Option<&str>) -> Result<(u16, u16), RfbError> {
    let minor = negotiate_version(stream)?;
    let offered =
        if minor == 3 { vec![stream.u32()? as u8] } else { stream.u8().and_then(|count| stream.vec(count.into()))? };
    let security = match (offered.contains(&NO_SECURITY), offered.contains(&VNC_AUTHENTICATION), password) {
        (_, true, Some(_)) => VNC_AUTHENTICATION,
        (true, _, _) => NO_SECURITY,
        (_, true, None) => return Err(RfbError::NeedsPassword),
        _ if offered.iter().all(|kind| *kind == 0) => return Err(RfbError::Refused(reason(stream)?)),
        _ => return Err(RfbError::Security(offered)),
    };
    if minor > 3 {
        stream.write_all(&[security])?;
    }
    if security == VNC_AUTHENTICATION {
        let challenge = stream.array()?;
        stream.write_all(&answer(challenge, password.unwrap_or_default()))?;
        if stream.u32()? != 0 {
            return Err(RfbError::WrongPassword);
        }
    } else if minor == 8 && stream.u32()? != 0 {
        return Err(RfbError::Refused(reason(stream)?));
    }
    // Shared, so that an engineer who watches is not thrown out.
    stream.write_all(&[1])?;
    let size = (stream.u16()?, stream.u16()?);
    stream.skip_bytes(16)?;
    let name_length = stream.u32()?;
    stream.skip_bytes(name_length.into())?;
    Ok(size)
}

fn negotiate_version(stream: &mut (impl Read + Write)) -> Result<u32, RfbError> {
    let greeting = String::from_utf8_lossy(&stream.array::<12>()?).into_owned();
    let version = greeting.strip_prefix("RFB ").and_then(|rest| {
        let (major, minor) = rest.trim_end().split_once('.')?;
        Some((major.parse::<u32>().ok()?, minor.parse::<u32>().ok()?))
    });
    let minor = match version.ok_or_else(|| RfbError::Protocol(format!("it greets with {greeting:?}")))? {
        (3, 7) => 7,
        (3, 8..) | (4.., _) => 8,
        _ => 3,
    };
    stream.write_all(format!("RFB 003.00{minor}\n").as_bytes())?;
    Ok(minor)
}

fn reason(stream: &mut impl Read) -> Result<String, RfbError> {
    let length = stream.u32()?.min(1024);
    Ok(String::from_utf8_lossy(&stream.vec(length.into())?).into_owned())
}

/// VNC keys DES with the password's first eight bytes, each with its bits reversed.
fn answer(mut challenge: [u8; 16], password: &str) -> [u8; 16] {
    let mut key = [0; 8];
    for (slot, byte) in key.iter_mut().zip(password.bytes()) {
        *slot = byte.reverse_bits();
    }
    let cipher = Des::new(&key.into());
    for block in challenge.as_chunks_mut::<8>().0 {
        cipher.encrypt_block(block.into());
    }
    challenge
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::testing::{damaged, seeded};

    struct Script<'a>(&'a [u8]);

    impl Read for Script<'_> {
        fn read(&mut self, buffer: &mut [u8]) -> std::io::Result<usize> {
            self.0.read(buffer)
        }
    }

    impl Write for Script<'_> {
        fn write(&mut self, bytes: &[u8]) -> std::io::Result<usize> {
            Ok(bytes.len())
        }

        fn flush(&mut self) -> std::io::Result<()> {
            Ok(())
        }
    }

    fn greetings() -> [Vec<u8>; 3] {
        let screen = [&[5, 0, 2, 208][..], &[0; 16], &[0, 0, 0, 2], b"hi"].concat();
        [
            [&b"RFB 003.008\n\x01\x01\0\0\0\0"[..], &screen].concat(),
            [&b"RFB 003.003\n\0\0\0\x01"[..], &screen].concat(),
            [&b"RFB 003.007\n\x02\x10\x02"[..], &[7; 16], &[0; 4], &screen].concat(),
        ]
    }

    proptest::proptest! {
        #![proptest_config(seeded(1000))]

        #[test]
        fn no_greeting_causes_a_panic(bytes in damaged(&greetings())) {
            let size = perform(&mut Script(&bytes), Some("password"));
            assert!(!greetings().contains(&bytes) || size.unwrap() == (1280, 720));
        }
    }
}
