"""JSON schemas for Python's types, and their values from JSON."""

import dataclasses
import enum
import inspect
import types
import typing
from collections.abc import Callable
from typing import Any, Literal, Union

PLAIN = {
    str: "string",
    int: "integer",
    float: "number",
    bool: "boolean",
    type(None): "null",
    list: "array",
    dict: "object",
}
MAX_DEPTH = 32


def is_pydantic(kind: Any) -> bool:
    return hasattr(kind, "model_json_schema")


def is_union(kind: Any) -> bool:
    return typing.get_origin(kind) in (Union, types.UnionType)


def schema_of(kind: Any, depth: int = 0) -> dict[str, Any]:
    origin, arguments = typing.get_origin(kind), typing.get_args(kind)
    if depth > MAX_DEPTH:
        raise TypeError(f"{kind} contains itself, and so has no schema")
    if isinstance(kind, dict):
        return kind
    if kind is Any:
        return {}
    if is_pydantic(kind):
        schema = kind.model_json_schema()
        return typing.cast(dict[str, Any], inlined(schema, schema.pop("$defs", {})))
    if isinstance(kind, type) and dataclasses.is_dataclass(kind):
        return parameters_of(kind, depth + 1)
    if isinstance(kind, type) and issubclass(kind, enum.Enum):
        return {"enum": [member.value for member in kind]}
    if origin is Literal:
        return {"enum": list(arguments)}
    if is_union(kind):
        return {"anyOf": [schema_of(argument, depth + 1) for argument in arguments]}
    if origin is list:
        return {"type": "array", "items": schema_of(arguments[0], depth + 1)}
    if origin is dict:
        return {"type": "object", "additionalProperties": schema_of(arguments[1], depth + 1)}
    if kind in PLAIN:
        return {"type": PLAIN[kind]}
    raise TypeError(f"{kind} has no JSON schema; use a dataclass, a Pydantic model, a list, a text, a number or a bool")


def parameters_of(function: Callable[..., Any], depth: int = 0) -> dict[str, Any]:
    """Of a function, or of a dataclass. A parameter with no annotation is a text."""
    hints, parameters = typing.get_type_hints(function), inspect.signature(function).parameters
    return {
        "type": "object",
        "properties": {name: schema_of(hints.get(name, str), depth) for name in parameters},
        "required": [name for name, own in parameters.items() if own.default is own.empty],
        "additionalProperties": False,
    }


def inlined(schema: Any, definitions: dict[str, Any], depth: int = 0) -> Any:
    """A reference would point nowhere once the schema is part of a model's request."""
    if depth > MAX_DEPTH:
        raise TypeError("the model contains itself, and so has no schema")
    if isinstance(schema, list):
        return [inlined(item, definitions, depth) for item in schema]
    if not isinstance(schema, dict):
        return schema
    own = {key: inlined(value, definitions, depth) for key, value in schema.items() if key != "$ref"}
    referred = definitions[schema["$ref"].rsplit("/", 1)[1]] if "$ref" in schema else {}
    return {**inlined(referred, definitions, depth + 1), **own} if referred else own


def value_of(kind: Any, value: Any) -> Any:
    """`value` fits the schema of `kind`, as the bench has checked."""
    origin, arguments = typing.get_origin(kind), typing.get_args(kind)
    if value is None or isinstance(kind, dict):
        return value
    if is_pydantic(kind):
        return kind.model_validate(value)
    if isinstance(kind, type) and dataclasses.is_dataclass(kind):
        return kind(**arguments_for(kind, value))
    if is_union(kind):
        others = [argument for argument in arguments if argument is not type(None)]
        return value_of(others[0], value) if len(others) == 1 else value
    if origin is list:
        return [value_of(arguments[0], item) for item in value]
    if origin is dict:
        return {key: value_of(arguments[1], item) for key, item in value.items()}
    if kind in (int, float) or isinstance(kind, type) and issubclass(kind, enum.Enum):
        return kind(value)
    return value


def arguments_for(function: Callable[..., Any], given: dict[str, Any]) -> dict[str, Any]:
    hints = typing.get_type_hints(function)
    return {name: value_of(hints.get(name, Any), value) for name, value in given.items()}
