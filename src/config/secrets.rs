//! `${secret:NAME}`: looked up at the last moment, and redacted from all output.

use std::path::PathBuf;
use std::sync::{Arc, Mutex};

use super::SecretError;
use crate::step::template::{self, SECRET_PREFIX};
use crate::util::files;
use crate::util::sync::lock;

const MAX_SECRET_BYTES: u64 = files::MIB;
const HIDDEN: &str = "•••";

#[derive(Clone, Default)]
pub struct Secrets {
    folder: Option<PathBuf>,
    entered: Arc<Mutex<Vec<String>>>,
    given_to_programs: Arc<Mutex<Vec<String>>>,
}

impl std::fmt::Debug for Secrets {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Secrets").field("folder", &self.folder).finish_non_exhaustive()
    }
}

impl Secrets {
    pub fn new(folder: Option<PathBuf>) -> Self {
        Self { folder, ..Self::default() }
    }

    pub fn get(&self, name: &str) -> Result<String, SecretError> {
        let variable = format!("BENCHPILOT_SECRET_{name}");
        let from_file = || {
            let credentials = std::env::var_os("CREDENTIALS_DIRECTORY").map(PathBuf::from);
            let paths = self
                .folder
                .iter()
                .chain(&credentials)
                .filter(|_| template::is_name(name))
                .map(|folder| folder.join(name));
            let path = paths.into_iter().find(|path| path.exists())?;
            Some(
                files::unwatched(|| files::read_text(&path, MAX_SECRET_BYTES)).ok()?.trim_end_matches('\n').to_string(),
            )
        };
        std::env::var(&variable)
            .ok()
            .or_else(from_file)
            .ok_or_else(|| SecretError::NotSet { name: name.to_string(), variable })
    }

    /// The final text of a template that has no placeholders left but secrets.
    pub fn fill(&self, text: &str) -> Result<String, SecretError> {
        template::finish(text, |name| match name.strip_prefix(SECRET_PREFIX) {
            Some(name) => self.get(name),
            None => Err(SecretError::NotASecret { name: name.to_string() }),
        })
    }

    /// As [`Self::fill`], for a text that goes to the device, which may show it or echo it.
    pub fn enter(&self, text: &str) -> Result<String, SecretError> {
        self.fill_and_record(text, &self.entered)
    }

    /// As [`Self::fill`], for a text that goes to another program, whose error messages may repeat it.
    pub fn fill_for_program(&self, text: &str) -> Result<String, SecretError> {
        self.fill_and_record(text, &self.given_to_programs)
    }

    /// Returns a key, which is redacted from all output from now on.
    pub fn mark_secret(&self, key: &str) -> String {
        // Local servers take a word such as "none" for a key, which is no secret.
        let mut known = lock(&self.given_to_programs);
        if key.len() >= 8 && !known.iter().any(|known| known == key) {
            known.push(key.into());
        }
        key.into()
    }

    fn fill_and_record(&self, text: &str, used: &Mutex<Vec<String>>) -> Result<String, SecretError> {
        for name in template::names(text).filter_map(|name| name.strip_prefix(SECRET_PREFIX)) {
            let (value, mut entered) = (self.get(name)?, lock(used));
            if !value.trim().is_empty() && !entered.contains(&value) {
                entered.push(value);
            }
        }
        self.fill(text)
    }

    pub fn entered(&self) -> Vec<String> {
        lock(&self.entered).clone()
    }

    /// `text` without any secret that was entered, in whatever case and spacing it was read back.
    pub fn redact(&self, text: &str) -> String {
        self.entered().iter().chain(&*lock(&self.given_to_programs)).fold(text.into(), |text: String, secret| {
            let letters =
                secret.chars().filter(|c| !c.is_whitespace()).map(|c| regex::escape(c.encode_utf8(&mut [0; 4])));
            match regex::Regex::new(&format!("(?i){}", letters.collect::<Vec<_>>().join(r"\s*"))) {
                Ok(pattern) => pattern.replace_all(&text, HIDDEN).into_owned(),
                Err(_) => text.replace(secret, HIDDEN),
            }
        })
    }
}
