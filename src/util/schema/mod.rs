//! JSON schemas, for tools' arguments and models' answers.

mod editors;

pub use editors::{add_keys, for_editors, one_table};
use serde_json::{Value, json};

/// What is wrong with a schema, or with a value that must fit it.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
pub enum SchemaError {
    #[error("it is no JSON schema: {cause}")]
    InvalidSchema { cause: String },
    #[error("{0}")]
    Mismatch(String),
}

/// An object of these properties and no others.
pub fn object(properties: Value, required: &[&str]) -> Value {
    json!({ "type": "object", "properties": properties, "required": required, "additionalProperties": false })
}

pub fn typed(kind: &str, description: &str) -> Value {
    json!({ "type": kind, "description": description })
}

/// With no `value`, only the schema is checked. It can refer to nothing outside itself.
pub fn check(schema: &Value, value: Option<&Value>) -> Result<(), SchemaError> {
    const PLACE: &str = "urn:schema";
    let one_line = |text: String| {
        text.lines()
            .skip(1)
            .map(|line| line.trim_start_matches([' ', '-']))
            .collect::<Vec<_>>()
            .join("; ")
            .replace("at '': ", "")
    };
    let (mut schemas, mut compiler) = (boon::Schemas::new(), boon::Compiler::new());
    compiler.use_loader(Box::new(boon::SchemeUrlLoader::new()));
    let compiled = compiler
        .add_resource(PLACE, schema.clone())
        .map_err(Box::new)
        .and_then(|()| Ok(compiler.compile(PLACE, &mut schemas)?));
    let index =
        compiled.map_err(|error| SchemaError::InvalidSchema { cause: format!("{error:#}").replace('\n', " ") })?;
    value.map_or(Ok(()), |value| {
        schemas.validate(value, index).map_err(|error| SchemaError::Mismatch(one_line(error.to_string())))
    })
}

/// Fills in defaults, and reads as a number or a flag each text that must be one: variables are always texts.
pub fn arguments(schema: &Value, given: &serde_json::Map<String, Value>) -> Result<Value, SchemaError> {
    let mut arguments = given.clone();
    for (name, property) in schema["properties"].as_object().into_iter().flatten() {
        let value = match (given.get(name), property["type"].as_str()) {
            (None, _) => property.get("default").cloned(),
            (Some(Value::String(text)), Some("number" | "integer" | "boolean")) => text.trim().parse().ok(),
            (Some(Value::Number(number)), Some("string")) => Some(number.to_string().into()),
            _ => None,
        };
        arguments.extend(value.map(|value| (name.clone(), value)));
    }
    let arguments = Value::Object(arguments);
    check(schema, Some(&arguments)).map(|()| arguments)
}
