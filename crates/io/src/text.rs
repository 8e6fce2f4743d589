//! Text files, in whatever encoding they were saved.

use std::cell::{Cell, RefCell};
use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
pub use encoding_rs::Encoding;
use encoding_rs::UTF_8;

use crate::files::{FileError, read};

/// The name of the encoding of each file that was not UTF-8.
pub type Encodings = BTreeMap<PathBuf, &'static str>;

thread_local! {
    static ASSUMED: Cell<Option<&'static Encoding>> = const { Cell::new(None) };
    static USED: RefCell<Option<Encodings>> = const { RefCell::new(None) };
}

/// Runs `work`, in which a file that is not Unicode is read in this encoding, and not in the likeliest one.
pub fn assuming<T>(encoding: Option<&'static Encoding>, work: impl FnOnce() -> T) -> T {
    let (outer, result) = (ASSUMED.replace(encoding), work());
    ASSUMED.set(outer);
    result
}

pub fn noting_encodings<T>(work: impl FnOnce() -> T) -> (T, Encodings) {
    let outer = USED.replace(Some(Encodings::new()));
    let (result, own) = (work(), USED.take().unwrap_or_default());
    USED.set(outer.map(|outer| outer.into_iter().chain(own.clone()).collect()));
    (result, own)
}

pub fn read_text(path: &Path, limit: u64) -> Result<String, FileError> {
    let (bytes, mut detector) = (read(path, limit)?, EncodingDetector::new(Iso2022JpDetection::Deny));
    detector.feed(&bytes, true);
    // Without a hint of Western Europe, a lone ± or µ would be taken for a letter of another language.
    let likeliest = detector.guess(Some(b"de"), Utf8Detection::Allow);
    let assumed = ASSUMED.get().filter(|_| likeliest != UTF_8);
    let (text, used, has_errors) = assumed.unwrap_or(likeliest).decode(&bytes);
    if has_errors && assumed == Some(used) {
        return Err(FileError::OtherEncoding { path: path.into(), assumed: used.name() });
    }
    USED.with_borrow_mut(|noted| noted.as_mut().filter(|_| used != UTF_8)?.insert(path.into(), used.name()));
    Ok(text.replace("\r\n", "\n").replace('\r', "\n"))
}
