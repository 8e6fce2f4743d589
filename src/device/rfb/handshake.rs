//! Version, security and initialisation.

use std::io::{Read, Write};

use des::Des;
use des::cipher::{BlockCipherEncrypt, KeyInit};

use super::pixel_format::PixelFormat;
use super::{RfbError, Wire};

const NO_SECURITY: u8 = 1;
const VNC_AUTHENTICATION: u8 = 2;
const VENCRYPT: u8 = 19;
const X509_NONE: u32 = 260;
const X509_VNC: u32 = 261;
const X509_PLAIN: u32 = 262;

/// The servers whose habits matter, known by the names that they give their desktops.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Product {
    Qt,
    X11vnc,
    Other,
}

impl Product {
    fn named(name: &str) -> Self {
        let is_display = |(host, number): (&str, &str)| !host.contains([' ', '@']) && number.parse::<f32>().is_ok();
        match name {
            _ if name.starts_with("Qt for Embedded Linux") => Self::Qt,
            _ if name.rsplit_once(':').is_some_and(is_display) => Self::X11vnc,
            _ => Self::Other,
        }
    }
}

pub struct Desktop {
    pub size: (u16, u16),
    pub format: PixelFormat,
    pub product: Product,
}

pub struct Credentials<'a> {
    pub user: Option<&'a str>,
    pub password: Option<&'a str>,
}

/// With `encrypt`, which puts the stream under TLS, no other security is accepted.
pub fn perform<S: Read + Write>(
    stream: &mut S,
    credentials: &Credentials,
    encrypt: Option<impl FnOnce(&mut S) -> std::io::Result<()>>,
) -> Result<Desktop, RfbError> {
    let minor = negotiate_version(stream)?;
    let offered =
        if minor == 3 { vec![stream.u32()? as u8] } else { stream.u8().and_then(|count| stream.vec(count.into()))? };
    let security = match (offered.contains(&NO_SECURITY), offered.contains(&VNC_AUTHENTICATION), credentials.password) {
        _ if offered.iter().all(|kind| *kind == 0) => return Err(RfbError::Refused(text(stream)?)),
        _ if encrypt.is_some() => offered.contains(&VENCRYPT).then_some(VENCRYPT).ok_or(RfbError::NotEncrypted)?,
        (_, true, Some(_)) => VNC_AUTHENTICATION,
        (true, _, _) => NO_SECURITY,
        (_, true, None) => return Err(RfbError::NeedsPassword),
        _ => return Err(RfbError::Security(offered)),
    };
    if minor > 3 {
        stream.write_all(&[security])?;
    }
    if let Some(encrypt) = encrypt {
        let subtype = choose_subtype(stream, credentials)?;
        encrypt(stream)?;
        authenticate(stream, subtype, credentials)?;
    } else if security == VNC_AUTHENTICATION {
        authenticate(stream, X509_VNC, credentials)?;
    } else if minor == 8 {
        authenticate(stream, X509_NONE, credentials)?;
    }
    // Shared, so that an engineer who watches is not thrown out.
    stream.write_all(&[1])?;
    let (size, format) = ((stream.u16()?, stream.u16()?), PixelFormat::to_use(stream.array()?));
    Ok(Desktop { size, format, product: Product::named(&text(stream)?) })
}

/// VeNCrypt's part before TLS.
fn choose_subtype(stream: &mut (impl Read + Write), credentials: &Credentials) -> Result<u32, RfbError> {
    stream.skip_bytes(2)?;
    stream.write_all(&[0, 2])?;
    if stream.u8()? != 0 {
        return Err(RfbError::Protocol("it does not speak version 0.2 of VeNCrypt".into()));
    }
    let offered = (0..stream.u8()?).map(|_| stream.u32()).collect::<Result<Vec<_>, _>>()?;
    let has = |subtype: u32| offered.contains(&subtype);
    let subtype = match credentials {
        Credentials { user: Some(_), password: Some(_) } if has(X509_PLAIN) => X509_PLAIN,
        Credentials { password: Some(_), .. } if has(X509_VNC) => X509_VNC,
        _ if has(X509_NONE) => X509_NONE,
        _ if has(X509_VNC) => return Err(RfbError::NeedsPassword),
        _ if has(X509_PLAIN) => return Err(RfbError::NeedsUser),
        _ => return Err(RfbError::NotEncrypted),
    };
    stream.write_all(&subtype.to_be_bytes())?;
    if stream.u8()? == 1 { Ok(subtype) } else { Err(RfbError::Refused("it cannot start TLS".into())) }
}

/// `method` is one of VeNCrypt's subtypes, each of which is the same without TLS.
fn authenticate(stream: &mut (impl Read + Write), method: u32, credentials: &Credentials) -> Result<(), RfbError> {
    let [user, password] = [credentials.user, credentials.password].map(Option::unwrap_or_default);
    match method {
        X509_VNC => stream.array().and_then(|challenge| stream.write_all(&answer(challenge, password)))?,
        X509_PLAIN => {
            let lengths = [user, password].map(|text| (text.len() as u32).to_be_bytes());
            stream.write_all(&[lengths.as_flattened(), user.as_bytes(), password.as_bytes()].concat())?;
        }
        _ => {}
    }
    match (stream.u32()?, method) {
        (0, _) => Ok(()),
        (_, X509_NONE) => Err(RfbError::Refused(text(stream)?)),
        _ => Err(RfbError::WrongPassword),
    }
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

fn text(stream: &mut impl Read) -> Result<String, RfbError> {
    let length = u64::from(stream.u32()?);
    let start = stream.vec(length.min(1024))?;
    stream.skip_bytes(length.saturating_sub(1024))?;
    Ok(String::from_utf8_lossy(&start).into_owned())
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
            let credentials = Credentials { user: None, password: Some("password") };
            let desktop = perform(&mut Script(&bytes), &credentials, None::<fn(&mut Script) -> _>);
            assert!(!greetings().contains(&bytes) || desktop.unwrap().size == (1280, 720));
            let encrypted = perform(&mut Script(&bytes), &credentials, Some(|_: &mut Script| Ok(())));
            assert!(!greetings().contains(&bytes) || matches!(encrypted, Err(RfbError::NotEncrypted)));
        }
    }
}
