//! An ECU that takes diagnostic requests, and the way to it.

use schemars::JsonSchema;
use serde::Deserialize;

use crate::dbc::{CanFrame, CanId};

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct EcuTable {
    request: u32,
    response: u32,
    padding: Option<u8>,
    /// Sends requests in CAN FD frames.
    #[serde(default)]
    fd: bool,
    /// Of the longest of those. By default 64.
    frame_length: Option<usize>,
}

/// On a CAN bus.
#[derive(Clone, Debug)]
pub struct Ecu {
    pub name: String,
    pub request: CanId,
    pub response: CanId,
    pub padding: u8,
    /// With CAN FD, the length of a request's longest frame.
    pub fd_length: Option<usize>,
}

#[derive(Clone, Copy)]
pub struct EcuRef<'a> {
    pub name: &'a str,
    pub link: EcuLink<'a>,
}

#[derive(Clone, Copy)]
pub enum EcuLink<'a> {
    Can { bus: usize, ecu: &'a Ecu },
    Doip { entity: usize, address: u16 },
}

impl EcuTable {
    /// The error says what it needs.
    pub fn resolve(&self, name: &str) -> Result<Ecu, &'static str> {
        let ids = CanId::of(self.request).zip(CanId::of(self.response));
        let (request, response) =
            ids.filter(|(request, response)| request != response).ok_or("two different CAN ids")?;
        let fd_length = match (self.fd, self.frame_length) {
            (false, None) => None,
            (false, Some(_)) => return Err("fd = true for a `frame_length`"),
            (true, None) => Some(64),
            (true, Some(length)) if length == 8 || CanFrame::FD_LENGTHS.contains(&length) => Some(length),
            (true, Some(_)) => return Err("a `frame_length` of 8, 12, 16, 20, 24, 32, 48 or 64"),
        };
        Ok(Ecu { name: name.into(), request, response, padding: self.padding.unwrap_or(0xcc), fd_length })
    }
}
