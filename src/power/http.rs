//! Power by a request to a switched socket or a PDU.

use std::error::Error;
use std::net::TcpStream;
use std::time::Duration;

use reqwest::{Method, Url};

use super::{Power, USUAL_TIMEOUT};
use crate::config::{Request, Secrets};
use crate::device::{DeviceError, root_cause};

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
        let url = self
            .secrets
            .hand_over(&request.url)
            .and_then(|url| Url::parse(&url).map_err(|error| format!("its `url`: {error}")));
        let url = url.map_err(|problem| DeviceError::unavailable("the power switch", problem))?;
        let name = format!("the power switch at {}", url.origin().ascii_serialization());
        work(url).map_err(|error| DeviceError::lost(name, root_cause(&*error)))
    }
}

impl Power for HttpSwitch {
    fn switch(&mut self, is_on: bool) -> Result<(), DeviceError> {
        let request = if is_on { &self.on } else { &self.off };
        self.with_url(request, |url| {
            let method = request.method.as_deref().unwrap_or(if request.body.is_some() { "POST" } else { "GET" });
            // The switch is in the rack, and a redirect is more likely a login page than a success.
            let client = crate::http::client().no_proxy().redirect(reqwest::redirect::Policy::none());
            let client = client.timeout(self.timeout.unwrap_or(USUAL_TIMEOUT)).build()?;
            let mut call = client.request(Method::from_bytes(method.to_uppercase().as_bytes())?, url);
            for (name, value) in &request.headers {
                call = call.header(name, self.secrets.hand_over(value)?);
            }
            if let Some(body) = &request.body {
                call = call.body(self.secrets.hand_over(body)?);
            }
            let runtime = crate::http::runtime()?;
            match runtime.block_on(async { call.send().await }).map_err(reqwest::Error::without_url)?.status() {
                status if status.is_success() => Ok(()),
                status => Err(format!("it answered {status}").into()),
            }
        })
    }

    fn probe(&mut self) -> Result<(), DeviceError> {
        self.with_url(&self.on, |url| {
            let address = url.socket_addrs(|| None)?.into_iter().next().ok_or("its name has no address")?;
            Ok(TcpStream::connect_timeout(&address, self.timeout.unwrap_or(USUAL_TIMEOUT)).map(drop)?)
        })
    }
}
