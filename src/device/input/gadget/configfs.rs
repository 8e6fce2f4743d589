//! Setting the gadget up and taking it down, which needs root. Using it does not.

use std::path::{Path, PathBuf};
use std::{fs, io};

use super::descriptors::{descriptor, idle_report};
use crate::config::{HidConfig, Role};

const GADGETS: &str = "/sys/kernel/config/usb_gadget";
const CONTROLLERS: &str = "/sys/class/udc";
const STRINGS: &str = "strings/0x409";
const CONFIGURATION: &str = "configs/c.1";

#[derive(Debug, thiserror::Error)]
pub enum GadgetError {
    #[error("{GADGETS} is not there; run `modprobe libcomposite`, and mount configfs on /sys/kernel/config")]
    NoConfigfs,
    #[error(
        "this machine has no USB device controller, as most PCs have not; on a Raspberry Pi add \
         `dtoverlay=dwc2,dr_mode=peripheral` to config.txt"
    )]
    NoController,
    #[error("name one of the USB device controllers in `udc`: {}", .0.join(", "))]
    WhichController(Vec<String>),
    #[error("the controller {0} serves another gadget; take that one down, or unload its g_* module")]
    Busy(String),
    #[error("cannot change {0}: permission denied; run this as root")]
    NotRoot(PathBuf),
    #[error("cannot change {0}: {1}")]
    Io(PathBuf, io::Error),
}

fn at(path: &Path, change: impl FnOnce(&Path) -> io::Result<()>) -> Result<(), GadgetError> {
    change(path).map_err(|error| match error.kind() {
        io::ErrorKind::PermissionDenied => GadgetError::NotRoot(path.into()),
        _ => GadgetError::Io(path.into(), error),
    })
}

pub fn controllers() -> Vec<String> {
    entries(Path::new(CONTROLLERS)).iter().filter_map(|path| Some(path.file_name()?.to_str()?.into())).collect()
}

fn entries(folder: &Path) -> Vec<PathBuf> {
    let mut paths: Vec<PathBuf> =
        fs::read_dir(folder).into_iter().flatten().flatten().map(|entry| entry.path()).collect();
    paths.sort();
    paths
}

fn root(config: &HidConfig) -> PathBuf {
    Path::new(GADGETS).join(&config.name)
}

fn function(config: &HidConfig, role: Role) -> PathBuf {
    root(config).join(format!("functions/hid.{}", role.name()))
}

/// The node of one of the gadget's devices, if it is up and as the bench file describes it.
pub fn node(config: &HidConfig, role: Role) -> Option<PathBuf> {
    let function = function(config, role);
    if fs::read(function.join("report_desc"))
        .ok()?
        .strip_prefix(&descriptor(role, config)[..])?
        .iter()
        .any(|byte| *byte != 0)
    {
        return None;
    }
    let number = fs::read_to_string(function.join("dev")).ok()?;
    let device = fs::read_link(Path::new("/sys/dev/char").join(number.trim())).ok()?;
    Some(Path::new("/dev").join(device.file_name()?))
}

/// Replaces a gadget of the same name, and returns the controller.
pub fn up(config: &HidConfig) -> Result<String, GadgetError> {
    if !Path::new(GADGETS).is_dir() {
        return Err(GadgetError::NoConfigfs);
    }
    let controller = match (&config.udc, &controllers()[..]) {
        (_, []) => return Err(GadgetError::NoController),
        (None, [only]) => only.clone(),
        (Some(named), all) if all.contains(named) => named.clone(),
        (_, all) => return Err(GadgetError::WhichController(all.into())),
    };
    down(config)?;
    build(config, &controller).inspect_err(|_| drop(down(config)))?;
    Ok(controller)
}

fn build(config: &HidConfig, controller: &str) -> Result<(), GadgetError> {
    let root = root(config);
    let write = |path: PathBuf, value: &dyn ToString| at(&path, |path| fs::write(path, value.to_string()));
    for folder in [STRINGS, CONFIGURATION] {
        at(&root.join(folder), |path| fs::create_dir_all(path))?;
    }
    write(root.join("idVendor"), &config.vendor_id)?;
    write(root.join("idProduct"), &config.product_id)?;
    write(root.join(STRINGS).join("product"), &config.name)?;
    write(root.join(STRINGS).join("serialnumber"), &config.name)?;
    for role in config.roles() {
        let function = function(config, role);
        at(&function, |path| fs::create_dir(path))?;
        // Boot loaders know only the boot keyboard, which is subclass 1 and protocol 1.
        let is_boot = u8::from(role == Role::Keyboard);
        write(function.join("subclass"), &is_boot)?;
        write(function.join("protocol"), &is_boot)?;
        write(function.join("report_length"), &idle_report(role).len())?;
        at(&function.join("report_desc"), |path| fs::write(path, descriptor(role, config)))?;
        at(&root.join(CONFIGURATION).join(role.name()), |link| std::os::unix::fs::symlink(&function, link))?;
    }
    write(root.join("UDC"), &controller).map_err(|error| match error {
        GadgetError::Io(_, cause) if cause.kind() == io::ErrorKind::ResourceBusy => {
            GadgetError::Busy(controller.into())
        }
        other => other,
    })
}

/// Returns whether there was a gadget.
pub fn down(config: &HidConfig) -> Result<bool, GadgetError> {
    let root = root(config);
    if !root.exists() {
        return Ok(false);
    }
    if fs::read_to_string(root.join("UDC")).is_ok_and(|bound| !bound.trim().is_empty()) {
        at(&root.join("UDC"), |path| fs::write(path, "\n"))?;
    }
    for link in entries(&root.join(CONFIGURATION)).iter().filter(|path| path.is_symlink()) {
        at(link, |path| fs::remove_file(path))?;
    }
    let folders = ["configs", "functions", "strings"].iter().flat_map(|group| entries(&root.join(group)));
    folders.chain([root.clone()]).try_for_each(|folder| at(&folder, |path| fs::remove_dir(path))).map(|()| true)
}
