//! The messages of DoIP (ISO 13400-2) that a tester sends and gets over TCP.

use crate::config::DoipEntity;
use crate::device::diag::MAX_RESPONSE_BYTES;

const HEADER_BYTES: usize = 8;
const HEADER_REFUSED: u16 = 0x0000;
const ACTIVATION_REQUEST: u16 = 0x0005;
const ACTIVATION_RESPONSE: u16 = 0x0006;
const ALIVE_CHECK_REQUEST: u16 = 0x0007;
const ALIVE_CHECK_RESPONSE: u16 = 0x0008;
const DIAGNOSTIC: u16 = 0x8001;
const ACKNOWLEDGED: u16 = 0x8002;
const NOT_ACKNOWLEDGED: u16 = 0x8003;

pub const ACTIVATED: u8 = 0x10;

#[derive(Debug, PartialEq)]
pub enum Incoming {
    Activation(u8),
    AliveCheck,
    Diagnostic {
        source: u16,
        target: u16,
        data: Vec<u8>,
    },
    /// With the code of a refusal.
    Acknowledgement(Option<u8>),
    /// A message of a type that is not for a tester.
    Other(u16),
}

#[derive(Debug, PartialEq, thiserror::Error)]
pub enum WireError {
    #[error("it sends something that is not DoIP")]
    NotDoip,
    #[error("it sends a message of {0} bytes, which is above the limit of 64 KiB")]
    TooLong(u32),
    #[error("it sends a message of the type {0:04X} that is too short")]
    TooShort(u16),
    #[error("it refuses the header of a message with code {0:02X}; check `version`")]
    HeaderRefused(u8),
}

fn message(entity: &DoipEntity, kind: u16, rest: &[u8]) -> Vec<u8> {
    let (version, length) = (entity.version, 2 + rest.len() as u32);
    [&[version, !version], &kind.to_be_bytes(), &length.to_be_bytes()[..], &entity.tester.to_be_bytes(), rest].concat()
}

pub fn activation_request(entity: &DoipEntity) -> Vec<u8> {
    let oem = entity.oem_specific.iter().flat_map(|number| number.to_be_bytes());
    message(
        entity,
        ACTIVATION_REQUEST,
        &[entity.activation_type, 0, 0, 0, 0].into_iter().chain(oem).collect::<Vec<_>>(),
    )
}

pub fn alive_check_response(entity: &DoipEntity) -> Vec<u8> {
    message(entity, ALIVE_CHECK_RESPONSE, &[])
}

pub fn diagnostic(entity: &DoipEntity, target: u16, request: &[u8]) -> Vec<u8> {
    message(entity, DIAGNOSTIC, &[&target.to_be_bytes(), request].concat())
}

/// Takes the first message off the bytes that have come, once it is whole.
pub fn take(received: &mut Vec<u8>) -> Result<Option<Incoming>, WireError> {
    let Some(&[version, inverse, high, low, ref length @ ..]) = received.first_chunk::<HEADER_BYTES>() else {
        return Ok(None);
    };
    let (kind, length) = (u16::from_be_bytes([high, low]), u32::from_be_bytes(*length));
    if version != !inverse {
        return Err(WireError::NotDoip);
    }
    if length as usize > MAX_RESPONSE_BYTES + 4 {
        return Err(WireError::TooLong(length));
    }
    let Some(payload) = received.get(HEADER_BYTES..HEADER_BYTES + length as usize) else { return Ok(None) };
    let incoming = match (kind, payload) {
        (HEADER_REFUSED, &[code, ..]) => return Err(WireError::HeaderRefused(code)),
        (ACTIVATION_RESPONSE, &[_, _, _, _, code, ..]) => Incoming::Activation(code),
        (ALIVE_CHECK_REQUEST, _) => Incoming::AliveCheck,
        (DIAGNOSTIC, &[a, b, c, d, ref data @ ..]) if !data.is_empty() => Incoming::Diagnostic {
            source: u16::from_be_bytes([a, b]),
            target: u16::from_be_bytes([c, d]),
            data: data.into(),
        },
        (ACKNOWLEDGED, [_, _, _, _, _, ..]) => Incoming::Acknowledgement(None),
        (NOT_ACKNOWLEDGED, &[_, _, _, _, code, ..]) => Incoming::Acknowledgement(Some(code)),
        (HEADER_REFUSED | ACTIVATION_RESPONSE | DIAGNOSTIC..=NOT_ACKNOWLEDGED, _) => {
            return Err(WireError::TooShort(kind));
        }
        _ => Incoming::Other(kind),
    };
    received.drain(..HEADER_BYTES + length as usize);
    Ok(Some(incoming))
}

pub fn explain_activation(code: u8) -> String {
    let meaning = match code {
        0x00 => "it does not know this `tester_address`",
        0x01 => "all of its sockets are in use",
        0x02 => "the socket belongs to another `tester_address`",
        0x03 => "another tester is connected with this `tester_address`",
        0x04 => "it wants authentication",
        0x05 => "the confirmation was rejected",
        0x06 => "it does not support this `activation_type`",
        0x07 => "it wants TLS, which is not supported",
        0x11 => "it waits for a confirmation in the vehicle",
        _ => "see the maker's documents",
    };
    format!("it refuses the routing activation with code {code:02X}: {meaning}")
}

pub fn explain_refusal(target: u16, code: u8) -> String {
    let meaning = match code {
        0x02 => "the `tester_address` is invalid",
        0x03 => "it does not know this `logical_address`",
        0x04 => "the request is too long",
        0x05 => "it is out of memory",
        0x06 => "it cannot reach the ECU",
        0x07 => "it does not know the ECU's network",
        0x08 => "the transport to the ECU failed",
        _ => "see the maker's documents",
    };
    format!("it does not pass a request on to {target:04X}, with code {code:02X}: {meaning}")
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    proptest! {
        #![proptest_config(crate::testing::seeded(300))]

        #[test]
        fn a_message_is_taken_once_it_is_whole_and_noise_causes_no_panic(
            data in prop::collection::vec(any::<u8>(), 1..40), cut in 0usize..60, kind in 0u8..9, high in 0u8..2, noise: Vec<u8>,
        ) {
            let whole = [&[2, 0xfd, 0x80, 1, 0, 0, 0, 4 + data.len() as u8, 0x10, 0x10, 0x0e, 0x80], &data[..]].concat();
            let (first, second) = whole.split_at(cut % whole.len());
            let mut received = first.to_vec();
            prop_assert_eq!(take(&mut received), Ok(None));
            received.extend([second, &noise].concat());
            prop_assert_eq!(take(&mut received), Ok(Some(Incoming::Diagnostic { source: 0x1010, target: 0x0e80, data })));
            prop_assert_eq!(&received, &noise);
            let _ = take(&mut received);
            let _ = take(&mut [&[2, 0xfd, high << 7, kind, 0, 0, 0, cut as u8 % 8], &noise[..]].concat());
        }
    }
}
