//! Tools that a Rust program adds to benchpilot.

use std::sync::{Arc, OnceLock};

use serde_json::Value;

/// Something that plans and models can call by name, like a tool of the bench file.
///
/// Hand it to [`crate::cli::main_with_tools`].
pub trait Tool: Send + Sync {
    /// Up to 64 letters, digits, `_` and `-`, beginning with a letter.
    fn name(&self) -> &str;

    /// What a model is told about it.
    fn description(&self) -> &str;

    /// A JSON schema of the object that holds its arguments.
    fn parameters(&self) -> Value;

    /// Gets arguments that fit the schema, and must return in a bounded time. An error goes back to the model, or
    /// ends a plan's test as an `error`.
    fn call(&self, arguments: &Value) -> Result<String, Box<dyn std::error::Error + Send + Sync>>;
}

/// Set once, before any bench file is read.
pub static PROGRAM_TOOLS: OnceLock<Vec<Arc<dyn Tool>>> = OnceLock::new();
