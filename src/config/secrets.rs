//! `${secret:NAME}`: looked up at the last moment, and redacted from all output.

use std::path::PathBuf;
use std::sync::{Arc, Mutex};

use super::SecretError;
use crate::step::template::{self, SECRET_PREFIX};
use crate::util::files;
use crate::util::sync::lock;

const MAX_SECRET_BYTES: u64 = files::MIB;
const HIDDEN: &str = "•••";

/// A text that may hold a secret. It cannot be printed or stored, and so cannot slip into a message.
#[derive(Clone, PartialEq)]
pub struct Secret(String);

impl Secret {
    /// For the device or the program that it is meant for.
    pub fn expose(&self) -> &str {
        &self.0
    }
}

impl std::fmt::Debug for Secret {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str(HIDDEN)
    }
}

/// A secret that has left the bench, and may come back in what others say.
struct Exposed {
    secret: Secret,
    /// `None` for one that is too long for a pattern.
    spellings: Option<regex::Regex>,
    is_on_device: bool,
}

#[derive(Clone, Default)]
pub struct Secrets {
    folder: Option<PathBuf>,
    exposed: Arc<Mutex<Vec<Exposed>>>,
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

    pub fn get(&self, name: &str) -> Result<Secret, SecretError> {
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
            .map(Secret)
            .ok_or_else(|| SecretError::NotSet { name: name.to_string(), variable })
    }

    /// The final text of a template that has no placeholders left but secrets.
    pub fn fill(&self, text: &str) -> Result<Secret, SecretError> {
        let filled = template::finish(text, |name| match name.strip_prefix(SECRET_PREFIX) {
            Some(name) => self.get(name).map(|secret| secret.0),
            None => Err(SecretError::NotASecret { name: name.to_string() }),
        });
        filled.map(Secret)
    }

    /// As [`Self::fill`], for a text that goes to the device, which may show it or echo it.
    pub fn enter(&self, text: &str) -> Result<Secret, SecretError> {
        self.fill_and_record(text, true)
    }

    /// As [`Self::fill`], for a text that goes to another program, whose error messages may repeat it.
    pub fn fill_for_program(&self, text: &str) -> Result<Secret, SecretError> {
        self.fill_and_record(text, false)
    }

    /// Returns a key, which is redacted from all output from now on.
    pub fn mark_secret(&self, key: &str) -> Secret {
        // Local servers take a word such as "none" for a key, which is no secret.
        if key.len() >= 8 {
            self.record(Secret(key.into()), false);
        }
        Secret(key.into())
    }

    fn fill_and_record(&self, text: &str, is_on_device: bool) -> Result<Secret, SecretError> {
        for name in template::names(text).filter_map(|name| name.strip_prefix(SECRET_PREFIX)) {
            self.record(self.get(name)?, is_on_device);
        }
        self.fill(text)
    }

    fn record(&self, secret: Secret, is_on_device: bool) {
        let mut exposed = lock(&self.exposed);
        match exposed.iter_mut().find(|known| known.secret == secret) {
            Some(known) => known.is_on_device |= is_on_device,
            None if secret.0.trim().is_empty() => {}
            None => {
                exposed.push(Exposed { spellings: regex::Regex::new(&spellings(&secret.0)).ok(), secret, is_on_device })
            }
        }
    }

    pub fn entered(&self) -> Vec<Secret> {
        lock(&self.exposed).iter().filter(|known| known.is_on_device).map(|known| known.secret.clone()).collect()
    }

    /// `text` without any secret that has left the bench, in whatever case, spacing and escaping it came back.
    pub fn redact(&self, text: &str) -> String {
        lock(&self.exposed).iter().fold(text.into(), |text: String, known| match &known.spellings {
            Some(pattern) => pattern.replace_all(&text, HIDDEN).into_owned(),
            None => text.replace(&known.secret.0, HIDDEN),
        })
    }
}

/// A pattern for a secret as it is, and as a regular expression, a URL, JSON or XML spell it, also one inside another.
fn spellings(secret: &str) -> String {
    let of_letter = |letter: char| {
        let plain = regex::escape(letter.encode_utf8(&mut [0; 4]));
        if letter.is_ascii_alphanumeric() {
            return plain;
        }
        let percent: String = letter.to_string().bytes().map(|byte| format!("%(?:25)*{byte:02x}")).collect();
        let json: String = letter.encode_utf16(&mut [0; 2]).iter().map(|unit| format!(r"\\+u{unit:04x}")).collect();
        let code = u32::from(letter);
        let named = if "<>&\"'".contains(letter) { "|&[a-z]{2,4};" } else { "" };
        let plain = if letter.is_whitespace() { r"\+|\\+[ nrt]|".into() } else { format!(r"\\*{plain}") };
        format!("(?:{percent}|{json}|&#0*{code};|&#x0*{code:x};{named}|{plain})")
    };
    format!("(?i){}", secret.trim().chars().map(of_letter).collect::<Vec<_>>().join(r"\s*"))
}

#[cfg(test)]
mod tests {
    #[test]
    fn a_secret_is_struck_however_it_is_escaped() {
        let secrets = super::Secrets::default();
        secrets.mark_secret("p.ä \"&/word");
        let spellings = [
            "P.Ä\"& /WORD",
            r#"p\.ä "\&/word"#,
            "p.%C3%A4+%22%26%2Fword",
            r#"p.\u00e4 \"&\/word"#,
            "p.ä &quot;&#38;/word",
            "p.%25C3%25A4%2520%2522%2526%252Fword",
        ];
        for spelling in spellings {
            assert_eq!(secrets.redact(&format!("[{spelling}] pword")), "[•••] pword", "{spelling}");
        }
    }
}
