//! Setting the gadget up and taking it down, which needs root. Using it does not.

use std::path::{Path, PathBuf};
use std::{fs, io};

use usb_gadget::function::hid::Hid;
use usb_gadget::{Class, Config, Gadget, Id, Strings, Udc};

use super::descriptors::{descriptor, idle_report};
use crate::config::{HidConfig, Role};

const GADGETS: &str = "/sys/kernel/config/usb_gadget";
/// The bench has its own supply, and a host may refuse a device that asks for much.
const MILLIAMPERES: u16 = 2;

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
    #[error(
        "Linux has only four HID functions for all gadgets together; list fewer `devices`, such as devices = [\"touch\"]"
    )]
    TooManyFunctions,
    #[error("cannot change {GADGETS}: permission denied; run this as root")]
    NotRoot,
    #[error("cannot change {GADGETS}: {0}")]
    Io(io::Error),
}

impl From<io::Error> for GadgetError {
    fn from(error: io::Error) -> Self {
        if error.kind() == io::ErrorKind::PermissionDenied { Self::NotRoot } else { Self::Io(error) }
    }
}

fn name_of(controller: &Udc) -> String {
    controller.name().to_string_lossy().into()
}

pub fn controllers() -> Vec<String> {
    let mut names: Vec<String> = usb_gadget::udcs().unwrap_or_default().iter().map(name_of).collect();
    names.sort();
    names
}

fn folder(config: &HidConfig) -> PathBuf {
    Path::new(GADGETS).join(&config.name)
}

/// The node of one of the gadget's devices, if it is up and as the bench file describes it.
pub fn node(config: &HidConfig, role: Role) -> Option<PathBuf> {
    let wanted = descriptor(role, config);
    let has_role = |function: &PathBuf| {
        let stored = fs::read(function.join("report_desc")).unwrap_or_default();
        stored.strip_prefix(&wanted[..]).is_some_and(|padding| padding.iter().all(|byte| *byte == 0))
    };
    let mut functions = fs::read_dir(folder(config).join("functions")).ok()?.flatten().map(|entry| entry.path());
    let number = fs::read_to_string(functions.find(has_role)?.join("dev")).ok()?;
    let device = fs::read_link(Path::new("/sys/dev/char").join(number.trim())).ok()?;
    Some(Path::new("/dev").join(device.file_name()?))
}

/// Replaces a gadget of the same name, and returns the controller.
pub fn up(config: &HidConfig) -> Result<String, GadgetError> {
    if !Path::new(GADGETS).is_dir() {
        return Err(GadgetError::NoConfigfs);
    }
    let all = usb_gadget::udcs().unwrap_or_default();
    let controller = match (&config.udc, &all[..]) {
        (_, []) => return Err(GadgetError::NoController),
        (None, [only]) => Some(only),
        (named, all) => all.iter().find(|controller| Some(name_of(controller)) == *named),
    };
    let controller = controller.ok_or_else(|| GadgetError::WhichController(controllers()))?;
    down(config)?;
    let mut registered = describe(config).register().map_err(|error| match error.raw_os_error() {
        Some(libc::ENODEV) => GadgetError::TooManyFunctions,
        _ => error.into(),
    })?;
    registered.bind(Some(controller)).map_err(|error| match error.kind() {
        io::ErrorKind::ResourceBusy => GadgetError::Busy(name_of(controller)),
        _ => error.into(),
    })?;
    registered.detach();
    Ok(name_of(controller))
}

fn describe(config: &HidConfig) -> Gadget {
    let mut configuration = Config::new(&config.name);
    configuration.max_power = MILLIAMPERES;
    for role in config.roles() {
        let mut hid = Hid::builder();
        // Boot loaders know only the boot keyboard, which is subclass 1 and protocol 1.
        let is_boot = u8::from(role == Role::Keyboard);
        (hid.sub_class, hid.protocol) = (is_boot, is_boot);
        (hid.report_desc, hid.report_len) = (descriptor(role, config), idle_report(role).len() as u8);
        configuration.add_function(hid.build().1);
    }
    let (id, strings) = (Id::new(config.vendor_id, config.product_id), Strings::new("", &config.name, &config.name));
    let mut gadget = Gadget::new(Class::new(0, 0, 0), id, strings).with_config(configuration);
    gadget.name = Some(config.name.clone());
    gadget
}

/// Returns whether there was a gadget.
pub fn down(config: &HidConfig) -> Result<bool, GadgetError> {
    if !folder(config).exists() {
        return Ok(false);
    }
    let mut own = usb_gadget::registered()?.into_iter().filter(|gadget| gadget.name() == config.name.as_str());
    own.try_for_each(|gadget| gadget.remove())?;
    Ok(true)
}
