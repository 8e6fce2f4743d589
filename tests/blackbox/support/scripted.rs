//! A device behind RFB whose screens follow a script, for what must happen at an exact moment.

use std::io::{ErrorKind, Read, Result, Write};
use std::net::{TcpListener, TcpStream};
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

use super::Rig;
use super::drawing::Canvas;

/// Screens, each with its delay in milliseconds after a key went down.
pub type Scene = Vec<(u64, Canvas)>;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Input {
    Key { keysym: u32, down: bool },
    Pointer { x: u16, y: u16, buttons: u8 },
}

impl Input {
    pub fn is_press(self) -> bool {
        matches!(self, Self::Key { down: true, .. } | Self::Pointer { buttons: 1.., .. })
    }
}

pub struct Scripted {
    pub port: u16,
    inputs: Arc<Mutex<Vec<Input>>>,
}

impl Scripted {
    /// The key `a` plays the first scene, `b` the second, and so on. The first screen of all shows at the start.
    /// The key `q` drops the connection, and the next three too.
    pub fn start(scenes: Vec<Scene>) -> Self {
        Self::listen(scenes, None)
    }

    /// As [`Self::start`], and a tap anywhere plays the second scene.
    pub fn start_tappable(scenes: Vec<Scene>) -> Self {
        Self::listen(scenes, Some(1))
    }

    fn listen(scenes: Vec<Scene>, tapped: Option<usize>) -> Self {
        let listener = TcpListener::bind("127.0.0.1:0").unwrap();
        let server = Self { port: listener.local_addr().unwrap().port(), inputs: Arc::default() };
        let inputs = Arc::clone(&server.inputs);
        std::thread::spawn(move || {
            let mut clients = listener.incoming().flatten();
            while let Some(client) = clients.next() {
                // A client ends its turn by closing the connection.
                if serve(client, &scenes, tapped, &inputs).is_err_and(|error| error.kind() == ErrorKind::NetworkDown) {
                    clients.by_ref().take(3).for_each(drop);
                }
            }
        });
        server
    }

    pub fn rig(&self, more: &str) -> Rig {
        Rig::vnc(self.port, more)
    }

    pub fn inputs(&self) -> Vec<Input> {
        self.inputs.lock().unwrap().clone()
    }
}

fn take<const N: usize>(client: &mut TcpStream) -> Result<[u8; N]> {
    let mut bytes = [0; N];
    client.set_read_timeout(None)?;
    client.read_exact(&mut bytes).map(|()| bytes)
}

fn size_of(screen: &Canvas) -> Vec<u8> {
    [screen.0.width(), screen.0.height()].iter().flat_map(|side| (*side as u16).to_be_bytes()).collect()
}

fn serve(mut client: TcpStream, scenes: &[Scene], tapped: Option<usize>, inputs: &Mutex<Vec<Input>>) -> Result<()> {
    let mut screen = &scenes[0][0].1;
    client.set_nodelay(true)?;
    client.write_all(b"RFB 003.003\n")?;
    take::<12>(&mut client)?;
    client.write_all(&1u32.to_be_bytes())?;
    take::<1>(&mut client)?;
    client.write_all(&[&size_of(screen)[..], &[32, 24, 0, 1, 0, 255, 0, 255, 0, 255, 16, 8, 0], &[0; 7]].concat())?;

    let (mut playing, mut began): (&[(u64, Canvas)], _) = (&[], Instant::now());
    let (mut shifts, mut is_wanted, mut is_stale) = ([16, 8, 0], false, true);
    loop {
        let mut kind = [0];
        client.set_read_timeout(Some(Duration::from_millis(2)))?;
        match client.read(&mut kind).map(|count| (count, kind[0])) {
            Err(_) => {}
            Ok((0, _)) => return Ok(()),
            Ok((_, 0)) => shifts.copy_from_slice(&take::<19>(&mut client)?[13..16]),
            Ok((_, 2)) => (0..take::<3>(&mut client)?[2]).try_for_each(|_| take::<4>(&mut client).map(drop))?,
            Ok((_, 3)) => (is_wanted, is_stale) = (true, take::<9>(&mut client)?[0] == 0 || is_stale),
            Ok((_, 4)) => {
                let [down, _, _, keysym @ ..] = take::<7>(&mut client)?;
                let (keysym, down) = (u32::from_be_bytes(keysym), down == 1);
                inputs.lock().unwrap().push(Input::Key { keysym, down });
                if keysym == u32::from('q') {
                    return Err(ErrorKind::NetworkDown.into());
                }
                if let Some(scene) = scenes.get(keysym.wrapping_sub('a'.into()) as usize).filter(|_| down) {
                    (playing, began) = (scene, Instant::now());
                }
            }
            Ok(_) => {
                let [buttons, x1, x0, y1, y0] = take(&mut client)?;
                let (x, y) = (u16::from_be_bytes([x1, x0]), u16::from_be_bytes([y1, y0]));
                inputs.lock().unwrap().push(Input::Pointer { x, y, buttons });
                if let Some(index) = tapped.filter(|_| buttons != 0) {
                    (playing, began) = (&scenes[index], Instant::now());
                }
            }
        }
        // One screen at a time, so that none is skipped on a busy machine.
        if let [(delay, next), rest @ ..] = playing
            && began.elapsed() >= Duration::from_millis(*delay)
            && is_wanted
        {
            (screen, playing, is_stale) = (next, rest, true);
        }
        if is_wanted && is_stale {
            let mut update = [&[0, 0, 0, 1, 0, 0, 0, 0], &size_of(screen)[..], &[0; 4]].concat();
            for pixel in screen.0.pixels() {
                update.extend((0..3).map(|index| u32::from(pixel[index]) << shifts[index]).sum::<u32>().to_le_bytes());
            }
            client.write_all(&update)?;
            (is_wanted, is_stale) = (false, false);
        }
    }
}
