"""JSON Schema validation, with each complaint turned into a finding at its line."""

import functools
import json
from collections.abc import Iterator
from typing import Any, Literal

lazy import jsonschema_rs
lazy from jsonschema import Draft7Validator, ValidationError

from composer.base.document import KeyPath, Source
from composer.base.findings import Finding, Position
from composer.base.nested import last_key
from composer.base.record import Record
from composer.base.resources import shipped
from composer.base.rule import Rule
from composer.base.wording import did_you_mean, listed, nearest

_KIND_NAMES = {
    "array": "a list",
    "boolean": "true or false",
    "integer": "a whole number",
    "null": "empty",
    "number": "a number",
    "object": "a map",
    "string": "text",
}
_KIND_OF = {
    list: "a list",
    bool: "a boolean",
    int: "a number",
    float: "a decimal number",
    type(None): "empty",
    dict: "a map",
    str: "text",
}
_BOUNDS = {
    "minimum": "at least {}",
    "maximum": "at most {}",
    "minItems": "a list of at least {}",
    "maxItems": "a list of at most {}",
    "minProperties": "a map of at least {}",
    "maxProperties": "a map of at most {}",
    "minLength": "at least {} long",
    "maxLength": "at most {} long",
    "uniqueItems": "free of repeats",
}


@functools.cache
def load_schema(name: str) -> Any:
    """`schemas/<name>.json`. The result is shared: copy it before changing it."""
    with open(shipped("schemas", f"{name}.json")) as stream:
        return json.load(stream)


def kind_of(value: object) -> str:
    return _KIND_OF.get(type(value), "a value that JSON cannot hold")


def dotted(path: KeyPath) -> str:
    steps = (f"[{step}]" if type(step) is int else f".{step}" for step in path)
    return "".join(steps).removeprefix(".")


class SchemaFault(Record):
    """One complaint of a schema. No value is quoted: it may be secret."""

    kind: Literal["unknown key", "missing key", "wrong key", "wrong value"]
    # Of the map that has or lacks the key, or of the wrong value.
    path: tuple[Any, ...]
    position: Position
    # The key that is unknown, missing or wrong; for a value, the nearest key above it.
    key: str
    # What follows the subject in the message, as in "lacks the key name".
    complaint: str
    fix: str
    # The known key that an unknown one resembles.
    meant: str | None = None

    def message(self, subject: str | None = None) -> str:
        """`subject` is the caller's own name for what lies at `path`."""
        if self.kind == "wrong key":
            return f"The key {self.key} {self.complaint}."
        return f"{subject or dotted(self.path) or 'The file'} {self.complaint}."

    def finding(self, rule: Rule) -> Finding:
        key = last_key(self.path) if self.kind == "missing key" else self.key
        return rule.finding(self.position, key, self.message(), self.fix, "error")


def schema_findings(source: Source, name: str, rule: Rule, under: KeyPath = ()) -> list[Finding]:
    return [fault.finding(rule) for fault in faults_by_schema(source, name, under)]


def faults_by_schema(source: Source, name: str, under: KeyPath = ()) -> Iterator[SchemaFault]:
    """What the schema `name` refuses in the value at `under`.

    Where a subschema has a `title`, it is what the value "must be"; its `examples` make the fix.
    """
    value = source.data
    for step in under:
        value = value[step]
    if is_plainly_valid(value, name):
        return
    errors = Draft7Validator(load_schema(name)).iter_errors(value)
    faults = (f for error in errors for f in _faults(error, source, (*under, *error.absolute_path)))
    # jsonschema goes through some maps in an order that differs from run to run.
    yield from sorted(faults, key=lambda fault: (fault.position, dotted(fault.path)))


def is_plainly_valid(value: Any, name: str) -> bool:
    """Spares valid input the import of jsonschema, a third of a run. That words the faults."""
    try:
        # jsonschema-rs would take YAML's .nan and .inf for null, and fail on half a character.
        json.dumps(value, allow_nan=False, ensure_ascii=False).encode()
        return _quick_validator(name).is_valid(value)
    except TypeError, ValueError:
        # JSON has no dates, and no keys but text.
        return False


@functools.cache
def _quick_validator(name: str) -> jsonschema_rs.Draft7Validator:
    return jsonschema_rs.Draft7Validator(load_schema(name), validate_formats=False)


def _faults(error: ValidationError, source: Source, path: tuple[Any, ...]) -> Iterator[SchemaFault]:
    schema: Any = error.schema
    instance: Any = error.instance
    if error.validator == "additionalProperties":
        known = schema.get("properties", {})
        for key in (key for key in instance if key not in known):
            meant = nearest(str(key), known)
            fix = f"Did you mean {meant}?" if meant else f"The keys are {listed(known, most=20)}."
            position, complaint = source.locate((*path, key)), f"has an unknown key, {key}"
            yield SchemaFault(
                "unknown key", path, position, last_key((*path, key)), complaint, fix, meant
            )
    elif error.validator == "required":
        for key in (key for key in schema["required"] if key not in instance):
            complaint = f"lacks the key {key}"
            yield SchemaFault("missing key", path, source.locate(path), key, complaint, "Add it.")
    elif list(error.relative_schema_path)[-2:-1] == ["propertyNames"]:
        position, complaint = source.locate((*path, instance)), f"must be {_wanted(error)}"
        yield SchemaFault("wrong key", path, position, str(instance), complaint, _fix(error))
    else:
        actual = f", but is {kind_of(instance)}" if error.validator == "type" else ""
        position = source.locate(path, value=instance is not None)
        complaint = f"must be {_wanted(error)}{actual}"
        yield SchemaFault("wrong value", path, position, last_key(path), complaint, _fix(error))


def _wanted(error: ValidationError) -> str:
    schema: Any = error.schema
    limit: Any = error.validator_value
    if error.validator in _BOUNDS:
        return _BOUNDS[str(error.validator)].format(limit)
    if error.validator == "enum":
        return listed(limit, "or")
    if error.validator == "type" and "title" not in schema:
        kinds = [limit] if isinstance(limit, str) else [kind for kind in limit if kind != "null"]
        return listed((_KIND_NAMES[kind] for kind in kinds), "or")
    return str(schema.get("title", "of another form"))


def _fix(error: ValidationError) -> str:
    schema: Any = error.schema
    if error.validator == "enum":
        return did_you_mean(str(error.instance), map(str, schema["enum"]), "Write one of them.")
    if "examples" in schema:
        return f"Write it like {json.dumps(schema['examples'][0])}."
    if schema.get("type") == "string" and isinstance(error.instance, (bool, int, float)):
        return "Put it in quotes."
    return "Correct it."
