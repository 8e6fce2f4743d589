//! From AUTOSAR 4 files to a [`Database`]. As with a DBC file, what is broken is left out with a warning.

mod e2e;
mod ecu_config;
mod node;
mod pdu;
mod signal;
mod system;
#[cfg(test)]
mod tests;
mod tree;

use std::collections::HashSet;
use std::fs::File;
use std::io::BufReader;
use std::path::PathBuf;

use node::Node;
use system::System;
use tree::{Tree, XmlError};

use super::{Database, Message, Signal};
use crate::util::files::{FileError, MIB};
use crate::util::suggest::{self, UnknownName};

/// One PDU may be in many frames, so a small file can describe very many signals.
const MAX_DATABASE_BYTES: usize = 128 * MIB as usize;

#[derive(Debug, thiserror::Error)]
pub enum ArxmlError {
    #[error("this benchpilot was built without ARXML; build it with the cargo feature `arxml`, or use a DBC file")]
    NotBuiltIn,
    #[error(transparent)]
    File(#[from] FileError),
    #[error("{path} is not an ARXML file that can be read: {problem}")]
    Xml { path: PathBuf, problem: XmlError },
    #[error("{files}: {problem}")]
    Contents { files: String, problem: ContentError },
}

#[derive(Debug, thiserror::Error)]
pub enum ContentError {
    #[error(transparent)]
    UnknownCluster(#[from] UnknownName),
    #[error("there are several CAN clusters; name one of these as `cluster`: {0}")]
    SeveralClusters(String),
    #[error("there is no CAN frame; give the system description or an ECU extract, with all of its files")]
    NoFrames,
    #[error("no CAN frame can be used; {0}")]
    NoUsableFrames(String),
    #[error("the messages take more than the limit of 128 MiB")]
    TooLarge,
}

/// The files may refer to each other. `cluster` is a short name or a path, and is needed where there are several.
pub fn load(paths: &[PathBuf], cluster: Option<&str>) -> Result<Database, ArxmlError> {
    if paths.is_empty() {
        return Ok(Database::default());
    }
    if !cfg!(feature = "arxml") {
        return Err(ArxmlError::NotBuiltIn);
    }
    let mut tree = Tree::new();
    for path in paths {
        let file = BufReader::new(File::open(path).map_err(FileError::reading(path))?);
        tree.add(file).map_err(|problem| ArxmlError::Xml { path: path.clone(), problem })?;
    }
    let files = paths.iter().map(|path| path.display().to_string()).collect::<Vec<_>>().join(", ");
    let mut database =
        read(&tree, cluster).map_err(|problem| ArxmlError::Contents { files: files.clone(), problem })?;
    database.warnings.iter_mut().for_each(|warning| *warning = format!("{files}: {warning}"));
    Ok(database)
}

fn read(tree: &Tree, cluster: Option<&str>) -> Result<Database, ContentError> {
    let (root, mut output) = (Node::root(tree), Output::default());
    match &chosen_cluster(root, cluster)?[..] {
        [] => ecu_config::read(root, &mut output),
        parts => {
            let system = System::of(root);
            parts.iter().for_each(|part| system.read(*part, &mut output));
        }
    }
    let mut database = output.database;
    if output.spent > MAX_DATABASE_BYTES {
        return Err(ContentError::TooLarge);
    }
    if database.messages.is_empty() {
        return Err(database.warnings.into_iter().next().map_or(ContentError::NoFrames, ContentError::NoUsableFrames));
    }
    database.warn_of_defects();
    Ok(database)
}

/// A cluster's elements, of which each file may have one.
fn chosen_cluster<'a>(root: Node<'a>, wanted: Option<&str>) -> Result<Vec<Node<'a>>, ContentError> {
    let all: Vec<Node> = root.all("CAN-CLUSTER").chain(root.all("J-1939-CLUSTER")).collect();
    let is_wanted = |cluster: &Node| wanted.is_none_or(|wanted| cluster.name() == wanted || cluster.path() == wanted);
    let chosen: Vec<Node> = all.iter().copied().filter(is_wanted).collect();
    let mut paths: Vec<String> = chosen.iter().map(|cluster| cluster.path()).collect();
    paths.sort();
    paths.dedup();
    match (paths.len(), wanted) {
        (0, Some(wanted)) => Err(suggest::unknown("cluster", wanted, all.iter().map(|cluster| cluster.name())).into()),
        (0 | 1, _) => Ok(chosen),
        _ => Err(ContentError::SeveralClusters(paths.join(", "))),
    }
}

/// The database as it grows, within its limit.
#[derive(Default)]
struct Output {
    database: Database,
    names: HashSet<String>,
    spent: usize,
}

impl Output {
    /// Returns whether the limit still holds.
    fn spend(&mut self, bytes: usize) -> bool {
        self.spent = self.spent.saturating_add(bytes);
        self.spent <= MAX_DATABASE_BYTES
    }

    fn admit(&mut self, signal: &Signal) -> bool {
        let names: usize = signal.value_names.iter().map(|entry| size_of_val(entry) + entry.1.len()).sum();
        self.spend(size_of::<Signal>() + signal.name.len() + signal.unit.len() + names)
    }

    fn warn(&mut self, warning: String) {
        if self.spend(size_of::<String>() + warning.len()) {
            self.database.warnings.push(warning);
        }
    }

    /// A frame may be sent with several ids, and a PDU in several containers.
    fn free_name(&self, name: &str, other: impl Fn() -> String) -> String {
        if self.names.contains(name) { other() } else { name.into() }
    }

    fn push(&mut self, mut message: Message) {
        message.disable_unreachable_signals();
        if self.spend(size_of::<Message>() + message.name.len()) {
            self.names.insert(message.name.clone());
            self.database.messages.push(message);
        }
    }
}
