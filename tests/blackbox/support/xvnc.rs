//! A real VNC server, and real applications on it.

use std::io::{BufRead, BufReader, Write};
use std::net::{TcpListener, TcpStream};
use std::process::{Command, Stdio};

use tempfile::TempDir;

use super::{Process, Rig, wait_for};

pub const WIDGET_FACTORY: &[&str] = &["gtk3-widget-factory"];

pub struct Xvnc {
    pub port: u16,
    pub server: Process,
    display: String,
    home: TempDir,
}

pub fn free_port() -> u16 {
    TcpListener::bind("127.0.0.1:0").unwrap().local_addr().unwrap().port()
}

impl Xvnc {
    pub fn start(geometry: &str, password: Option<&str>) -> Self {
        Self::on_port(free_port(), geometry, password)
    }

    pub fn on_port(port: u16, geometry: &str, password: Option<&str>) -> Self {
        let security = if password.is_some() { "VncAuth" } else { "None" };
        Self::with(port, &["-geometry", geometry, "-depth", "24", "-SecurityTypes", security], password)
    }

    pub fn with(port: u16, options: &[&str], password: Option<&str>) -> Self {
        let home = TempDir::new().unwrap();
        let mut command = Command::new("Xvnc");
        command.args(["-displayfd", "1", "-nolisten", "tcp", "-noreset"]).args(options);
        command.args(["-interface", "127.0.0.1", "-rfbport", &port.to_string(), "-UseBlacklist=0"]);
        if let Some(password) = password {
            let file = home.path().join("passwd");
            let output = std::fs::File::create(&file).unwrap();
            let mut encoder =
                Process::start(Command::new("tigervncpasswd").arg("-f").stdin(Stdio::piped()).stdout(output));
            writeln!(encoder.0.stdin.take().unwrap(), "{password}").unwrap();
            assert!(encoder.0.wait().unwrap().success());
            command.arg("-PasswordFile").arg(file);
        }
        let mut server = Process::start(command.stdout(Stdio::piped()).stderr(Stdio::null()));
        let mut number = String::new();
        BufReader::new(server.0.stdout.as_mut().unwrap()).read_line(&mut number).unwrap();
        assert!(!number.is_empty(), "Xvnc did not start");
        wait_for("Xvnc's port", || TcpStream::connect(("127.0.0.1", port)).ok());
        Self { port, server, display: format!(":{}", number.trim()), home }
    }

    pub fn launch(&self, application: &[&str]) -> Process {
        let mut command = Command::new(application[0]);
        command.args(&application[1..]).env_clear().env("PATH", "/usr/bin:/bin").env("HOME", self.home.path());
        command.envs([("DISPLAY", self.display.as_str()), ("NO_AT_BRIDGE", "1"), ("GSETTINGS_BACKEND", "memory")]);
        command.env("DBUS_SESSION_BUS_ADDRESS", "disabled:");
        Process::start(command.stdout(Stdio::null()).stderr(Stdio::null()))
    }

    pub fn resize_window(&self, title: &str, width: u32, height: u32) {
        let search = ["timeout", "60", "xdotool", "search", "--sync", "--onlyvisible", "--name", title, "windowsize"];
        let mut xdotool = self.launch(&[&search[..], &[&width.to_string(), &height.to_string()]].concat());
        assert!(xdotool.0.wait().unwrap().success());
    }

    /// Starts an application, and waits until `rig` sees the text `sign` of it.
    pub fn open(&self, application: &[&str], rig: &Rig, sign: &str) -> Process {
        let mut process = self.launch(application);
        wait_for(sign, || {
            assert!(process.0.try_wait().unwrap().is_none(), "{application:?} has ended");
            let outcome = rig.call(&["screen", "find", sign, "--bench", "bench.toml"]);
            assert!(outcome.status < 2, "{outcome}");
            (outcome.status == 0).then_some(())
        });
        process
    }
}

/// Qt's gallery of controls.
pub fn gallery() -> String {
    format!("/usr/lib/{}-linux-gnu/qt5/examples/quickcontrols2/gallery/gallery", std::env::consts::ARCH)
}
