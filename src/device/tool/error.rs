//! Why a tool gave no result.

use crate::config::SecretError;
use crate::step::PlanDuration;
use crate::util::files::FileError;
use crate::util::process::ProcessError;
use crate::util::schema::SchemaError;
use crate::util::suggest::UnknownName;

/// Why a call of a tool gave no result.
#[derive(Debug, thiserror::Error)]
pub enum ToolError {
    #[error(transparent)]
    UnknownName(#[from] UnknownName),
    #[error(transparent)]
    Arguments(#[from] SchemaError),
    #[error(transparent)]
    Secret(#[from] SecretError),
    #[error(transparent)]
    File(#[from] FileError),
    #[error(transparent)]
    Process(#[from] ProcessError),
    #[error("\"{argument}\" would be taken for an option")]
    LooksLikeOption { argument: String },
    #[error("the MCP server `{name}` cannot be used: {cause}")]
    Server { name: String, cause: Box<ToolError> },
    #[error("no folder is granted; name one as `folder` under [planning]")]
    NoFolder,
    #[error("\"{path}\" is no plain file or folder inside the granted folder")]
    OutsideFolder { path: String },
    #[error("cannot list \"{path}\": {cause}")]
    List { path: String, cause: std::io::Error },
    #[error("\"..\" would lead to another address")]
    LeavesAddress,
    #[error("it did not answer within {limit}")]
    Timeout { limit: PlanDuration },
    /// An HTTP or MCP request has failed, with its root cause.
    #[error("{0}")]
    Request(String),
    /// The tool ran, and reported this.
    #[error("{0}")]
    Failed(String),
}
