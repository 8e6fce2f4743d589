//! What a bench sends back of a job: its events, its pictures and its part of the CAN trace.

use std::collections::btree_map::Entry;
use std::fs::File;
use std::ops::Range;
use std::os::unix::fs::FileExt;
use std::path::{Path, PathBuf};

use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use serde::{Deserialize, Serialize};

use super::records::{Ending, MAX_OBJECT_BYTES, encode, pack, unpack};
use super::{Pool, PoolError};
use crate::run::{Event, Record, TRACE_FILE};
use crate::service::bundle::Files;
use crate::util::files::{self, MIB};

/// Evidence up to this size goes into the job's state, which saves an object.
const MAX_INLINE_BYTES: usize = 16 * 1024;
const MAX_PICTURE_BYTES: u64 = 48 * MIB;
const MAX_TRACE_BYTES: u64 = 32 * MIB;

#[derive(Default, Serialize, Deserialize)]
pub struct Evidence {
    pub records: Vec<Record>,
    /// By the names that the records give them.
    pub pictures: Files,
    pub trace: String,
    /// The bench's CAN interfaces, in the order of their channels in an ASC file.
    pub interfaces: Vec<String>,
}

impl Evidence {
    /// From the bench's own run in `folder`. `trace` is the job's part of its CAN trace.
    pub fn gather(mut records: Vec<Record>, folder: &Path, trace: Range<u64>, interfaces: Vec<String>) -> Self {
        let (mut pictures, mut room, mut left_out) = (Files::new(), MAX_PICTURE_BYTES, Vec::new());
        // The last ones tell why a test has failed.
        for record in records.iter().rev() {
            let Event::Observed { picture: Some(picture), .. } = &record.event else { continue };
            if let Entry::Vacant(entry) = pictures.entry(PathBuf::from(&picture.file)) {
                match files::read(&folder.join(entry.key()), room) {
                    Ok(bytes) => {
                        room -= bytes.len() as u64;
                        entry.insert(STANDARD.encode(bytes));
                    }
                    Err(_) => left_out = vec!["some pictures"],
                }
            }
        }
        let text = if trace.is_empty() { Some(String::new()) } else { read_part(&folder.join(TRACE_FILE), trace) };
        left_out.extend(text.is_none().then_some("the CAN trace"));
        if !left_out.is_empty() {
            records.push(left_on_bench(&left_out.join(" and "), "they are too large to send"));
        }
        Self { records, pictures, trace: text.unwrap_or_default(), interfaces }
    }

    /// Uploads it where that is needed, and returns what the job's state is to hold.
    pub fn send(&self, pool: &Pool, name: &str) -> Result<Ending, PoolError> {
        if encode(self).len() as u64 > MAX_OBJECT_BYTES {
            return Ok(self.verdicts_alone("they are too large to send"));
        }
        let packed = pack(self);
        if packed.len() <= MAX_INLINE_BYTES {
            return Ok(Ending::Inline(STANDARD.encode(packed)));
        }
        pool.put_object(name, &packed).map(|()| Ending::Stored(name.into()))
    }

    /// For a server that has no room for the rest.
    pub fn verdicts_alone(&self, why: &str) -> Ending {
        let is_kept = |record: &&Record| matches!(record.event, Event::TestStarted { .. } | Event::TestEnded { .. });
        let records = self.records.iter().filter(is_kept).cloned().chain([left_on_bench("the steps", why)]);
        Ending::Inline(STANDARD.encode(pack(&Self { records: records.collect(), ..Self::default() })))
    }

    pub fn from_inline(text: &str) -> Result<Self, PoolError> {
        unpack("a test's result", &STANDARD.decode(text).unwrap_or_default())
    }
}

fn left_on_bench(what: &str, why: &str) -> Record {
    let text = format!("{what} of a test are only in the history of the bench that ran it: {why}");
    Record { ms: 0, event: Event::Notice { text } }
}

fn read_part(path: &Path, part: Range<u64>) -> Option<String> {
    let mut bytes = vec![0; Some(part.end - part.start).filter(|length| *length <= MAX_TRACE_BYTES)? as usize];
    File::open(path).ok()?.read_exact_at(&mut bytes, part.start).ok()?;
    String::from_utf8(bytes).ok()
}
