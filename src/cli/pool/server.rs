//! `pool serve`: starts `nats-server` with JetStream, TLS and a token.

use std::net::SocketAddr;
use std::os::unix::process::CommandExt;
use std::path::{Path, PathBuf};
use std::process::Command;

use crate::cli::setup::write_private;
use crate::cli::{Exit, Status, warn};
use crate::service::pool::TOKEN_VARIABLE;
use crate::util::files::{self, MIB};
use crate::util::{host, tls};

const CONFIGURATION: &str = include_str!("../../../config/nats-server.conf");

#[derive(clap::Args)]
pub struct Arguments {
    /// The folder of the queue. The token, the certificate and nats-server.conf are made there unless it has them
    #[arg(long, value_name = "DIR")]
    state: PathBuf,
    #[arg(long, value_name = "ADDRESS:PORT", default_value = "0.0.0.0:4222")]
    listen: SocketAddr,
}

/// It returns only if the server cannot be started.
pub fn serve(Arguments { state, listen }: &Arguments) -> Result<Status, Exit> {
    let [configuration, token, certificate] = ["nats-server.conf", "token", "server.crt"].map(|name| state.join(name));
    files::create_folder(state).map_err(Exit::usage)?;
    if !configuration.exists() {
        files::write(&configuration, CONFIGURATION.as_bytes()).map_err(Exit::error)?;
    }
    if !certificate.exists() {
        let (text, key) = tls::self_signed(host::usual_names().into()).map_err(Exit::error)?;
        write_private(&state.join("server.key"), &key)?;
        files::write(&certificate, text.as_bytes()).map_err(Exit::error)?;
    }
    warn(format!(
        "Benches and clients need the token in {} and the certificate {}.",
        token.display(),
        certificate.display()
    ));
    // Debian has the server in /usr/sbin, which is not on a user's path.
    let path = format!("{}:/usr/sbin", std::env::var("PATH").unwrap_or("/usr/bin".into()));
    let cause = Command::new("nats-server")
        .args([
            "--config",
            "nats-server.conf",
            "--addr",
            &listen.ip().to_string(),
            "--port",
            &listen.port().to_string(),
        ])
        .current_dir(state)
        .env("PATH", path)
        // The server reads the variable as a part of its configuration.
        .env(TOKEN_VARIABLE, format!("\"{}\"", token_in(&token)?))
        .exec();
    Err(Exit::usage(format!("cannot start nats-server: {cause}; install Debian's package nats-server")))
}

fn token_in(path: &Path) -> Result<String, Exit> {
    if !path.exists() {
        let mut random = [0; 24];
        getrandom::fill(&mut random).map_err(Exit::error)?;
        write_private(path, &format!("{}\n", hex::encode(random)))?;
    }
    let token = files::read_text(path, MIB).map_err(Exit::usage)?.trim().to_string();
    if token.len() < 16 || !token.bytes().all(|byte| byte.is_ascii_alphanumeric() || b"-_".contains(&byte)) {
        return Err(Exit::usage(format!("the token in {} needs at least 16 letters, digits, _ and -", path.display())));
    }
    Ok(token)
}
