//! Why the bench file cannot give, or does not allow, what a step asks of it.

use std::path::PathBuf;

use crate::dbc::candump::CandumpError;
use crate::dbc::{CanId, ValueError};
use crate::step::{ParseError, Region};
use crate::util::files::FileError;
use crate::util::suggest::UnknownName;

/// Why the bench file has nothing that a name could mean.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
pub enum LookupError {
    #[error(transparent)]
    UnknownName(#[from] UnknownName),
    #[error("the bench has no {table}; add a [{table}] table to the bench file")]
    MissingTable { table: &'static str },
    #[error("the display `{display}` has no input to touch it with; add an [input] table to the bench file")]
    NoInput { display: String },
    #[error("the region `{name}` is on the display `{display}`; add display = \"{display}\" to the step")]
    RegionOnOtherDisplay { name: String, display: String },
    #[error("{region} is outside the picture of {width}x{height}")]
    RegionOutsidePicture { region: Region, width: i32, height: i32 },
    #[error("Lux can only plan; add another model under [models.NAME] to locate and to read")]
    OnlyLux,
    #[error("DLT and logcat only give lines; `send_line` needs a serial console")]
    OnlyLogs,
    #[error("the {kind} `{name}` is ambiguous; write one of: {candidates}")]
    Ambiguous { kind: &'static str, name: String, candidates: String },
    #[error("the signal `{name}` cannot be used: {cause}")]
    UnusableSignal { name: String, cause: &'static str },
    #[error("the bench has no bus; add a [[can]] table to the bench file, or one such as [[modbus]]")]
    NoBus,
    #[error(
        "this step is for another kind of bus; frames need CAN, and a fault of a whole bus needs a server that has it"
    )]
    UnsuitedBus,
    #[error("`{name}` is a value that is read, and no message that is sent; check it as a `signal`")]
    NoMessage { name: String },
    #[error("the signal `{name}` is in a table that a client can only read")]
    SignalReadOnly { name: String },
    #[error(
        "the bench has no ECU; give its `request` and `response` ids under [can.ecus.NAME], or add a [[doip]] table"
    )]
    NoEcu,
    #[error("the signal `{name}` may not be sent; list it under `writable` of the bus `{bus}`")]
    SignalNotWritable { name: String, bus: String },
    #[error("the signal `{name}` is computed for each frame; use a `fault` step to spoil it")]
    SignalComputed { name: String },
}

/// What the bench file's `[guard]` refuses.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
pub enum GuardError {
    #[error("the goal says \"{words}\", which is among the bench's `forbidden_words`")]
    ForbiddenWords { words: String },
    #[error("{value} is outside {min} to {max}, which the bench's `ranges` allow for `{signal}`")]
    OutOfRange { value: f64, min: f64, max: f64, signal: String },
    #[error("\"{line}\" is not among the bench's `console_lines`")]
    ForbiddenLine { line: String },
    #[error("{package} is not among the `apps` of the bench's [guard]")]
    ForbiddenApp { package: String },
}

/// Why a step may not do something on a bus.
#[derive(Debug, thiserror::Error)]
pub enum BusActionError {
    #[error(transparent)]
    Lookup(#[from] LookupError),
    #[error(transparent)]
    Value(#[from] ValueError),
    #[error(transparent)]
    Parse(#[from] ParseError),
    #[error(transparent)]
    Frame(#[from] CandumpError),
    #[error(transparent)]
    File(#[from] FileError),
    #[error("there is no rest-bus; list nodes or messages under `simulate` in the bench file")]
    NoRestbus,
    #[error("the message `{message}` {reason}")]
    CannotInject { message: String, reason: &'static str },
    #[error("the id {id} may not be sent; list \"0x{id}\" or its message under `writable`")]
    IdNotWritable { id: CanId },
    #[error("only data frames can be sent")]
    NotADataFrame,
    #[error("{path}:{line}: {cause}")]
    InvalidLogLine { path: PathBuf, line: usize, cause: CandumpError },
    #[error("{path} has frames of {first} and {second}; name one as `channel`")]
    SeveralChannels { path: PathBuf, first: String, second: String },
    #[error("none of the {left_out} frames in {path} may be sent; check `writable` and `channel`")]
    NoWritableFrame { left_out: usize, path: PathBuf },
}

/// Why a template cannot be filled with its secrets.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
pub enum SecretError {
    #[error("the secret `{name}` is not set; export {variable}, or put a file `{name}` into the bench's `secrets_dir`")]
    NotSet { name: String, variable: String },
    #[error("`${{{name}}}` has no value here")]
    NotASecret { name: String },
}

/// What a model's table lacks to reach its server.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
pub enum ModelConfigError {
    #[error("`url` is an address like \"http://127.0.0.1:8000/v1\"")]
    InvalidUrl,
    #[error("it has no key; export {variable}, or write key = \"${{secret:NAME}}\"")]
    NoKey { variable: &'static str },
}

/// Why `[planning]`, or a step's options for the planner, cannot be used.
#[derive(Debug, thiserror::Error)]
pub enum OptionsError {
    #[error(transparent)]
    Parse(#[from] ParseError),
    #[error(transparent)]
    UnknownName(#[from] UnknownName),
    #[error(transparent)]
    File(#[from] FileError),
    #[error("the knowledge of the bench, the plan and the step is larger than the limit of {limit_kib} KiB")]
    KnowledgeTooLarge { limit_kib: usize },
}

/// Why a file's `format` cannot be read.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
pub enum FormatError {
    #[error("it has format {format}, which is newer than this benchpilot reads; upgrade benchpilot")]
    Newer { format: i64 },
    #[error("there is no format {format}; write format = 1")]
    Unknown { format: i64 },
}
