//! Power by a request to a switched socket or a PDU.

use std::error::Error;
use std::net::TcpStream;
use std::time::Duration;

use reqwest::Url;

use super::{DEFAULT_TIMEOUT, Power};
use crate::config::Secrets;
use crate::device::{DeviceError, root_cause};
use crate::util::http::Request;

pub struct HttpSwitch {
    pub on: Request,
    pub off: Request,
    pub timeout: Option<Duration>,
    pub secrets: Secrets,
}

impl HttpSwitch {
    /// An error names the host alone, since the rest of an address may hold a password.
    fn with_url(
        &self,
        request: &Request,
        work: impl FnOnce(Url) -> Result<(), Box<dyn Error>>,
    ) -> Result<(), DeviceError> {
        const NAME: &str = "the power switch";
        let url = self.secrets.fill_for_program(&request.url).map_err(|error| DeviceError::unavailable(NAME, error))?;
        let url =
            Url::parse(url.expose()).map_err(|error| DeviceError::unavailable(NAME, format!("its `url`: {error}")))?;
        let name = format!("the power switch at {}", url.origin().ascii_serialization());
        work(url).map_err(|error| DeviceError::lost(name, root_cause(&*error)))
    }
}

impl Power for HttpSwitch {
    fn switch(&mut self, is_on: bool) -> Result<(), DeviceError> {
        let request = if is_on { &self.on } else { &self.off };
        self.with_url(request, |url| {
            let mut whole = Request { url: url.into(), ..request.clone() };
            for text in whole.headers.values_mut().chain(&mut whole.body) {
                *text = self.secrets.fill_for_program(text)?.expose().into();
            }
            crate::util::http::call(&whole, self.timeout.unwrap_or(DEFAULT_TIMEOUT)).map(drop)
        })
    }

    fn probe(&mut self) -> Result<(), DeviceError> {
        self.with_url(&self.on, |url| {
            let address = url.socket_addrs(|| None)?.into_iter().next().ok_or("its name has no address")?;
            Ok(TcpStream::connect_timeout(&address, self.timeout.unwrap_or(DEFAULT_TIMEOUT)).map(drop)?)
        })
    }
}
