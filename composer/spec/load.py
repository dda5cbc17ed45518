"""Reads a spec, what it extends and its overrides, and checks their shape."""

from __future__ import annotations

import os
from collections.abc import Iterator, Sequence
from typing import Any

from composer.base.document import Document, KeyPath
from composer.base.errors import CannotRunError, InputError
from composer.base.findings import Finding, Position
from composer.base.schema import dotted, kind_of, schema_faults
from composer.base.wording import did_you_mean
from composer.spec.builtin import builtin_specs
from composer.spec.overrides import Override
from composer.spec.source import Spec, SpecLayer

MAX_EXTENDS = 20
# A key that marks another kind of file, and what that is.
_OTHER_KINDS = {
    "parameter_defaults": "a Heat environment",
    "resource_registry": "a Heat environment",
    "heat_template_version": "a Heat template",
}


def load_spec(name: str, overrides: Sequence[str] = ()) -> tuple[Spec, list[Finding]]:
    """The spec and its faults. What has the wrong shape is cut out, so that the rest is checked."""
    path = _find(name, "")
    if path is None:
        fix = did_you_mean(name, builtin_specs(), "`compose-env list` shows the built-in ones.")
        raise CannotRunError(f"{name} is neither a built-in spec nor a file. {fix}")
    documents = _lineage(path)
    layers: list[SpecLayer] = [*documents]
    layers += [Override(text, number) for number, text in enumerate(overrides, 1)]
    spec = Spec(os.path.splitext(os.path.basename(path))[0], layers)
    findings = [finding for document in documents for finding in _repeats(document)]
    faults = list(schema_faults(spec, "spec", "spec-schema"))
    findings += [finding for _, finding in faults]
    for fault_path, _ in faults:
        _discard(spec, fault_path)
    if not spec.data.get("roles"):
        if not findings:
            fix = "List some under roles, or name a spec that has them under extends."
            position = spec.locate(("roles",))
            findings.append(
                Finding("spec-schema", "error", position, "roles", "The spec has no roles.", fix)
            )
        raise InputError(findings)
    return spec, findings


def _find(name: str, folder: str) -> str | None:
    """A built-in name comes first: write ./k8s for a file of that name."""
    path = os.path.join(folder, os.path.expanduser(name))
    return builtin_specs().get(name) or (os.path.normpath(path) if os.path.exists(path) else None)


def _lineage(path: str) -> list[Document]:
    """The spec at `path`, after all that it extends."""
    documents = [_read(path, None)]
    while isinstance(name := documents[0].data.get("extends"), str):
        child = documents[0]
        position = child.locate(("extends",), value=True)
        parent = _find(name, os.path.dirname(child.file))
        if parent is None:
            message = f"{name} is neither a built-in spec nor a file beside this one."
            fix = did_you_mean(name, builtin_specs(), "Correct the path.")
            raise InputError.at(position, "missing-file", message, fix, name)
        if any(os.path.samefile(parent, document.file) for document in documents):
            message = f"Extending {name} leads back to this file."
            raise InputError.at(position, "spec-cycle", message, "Remove one extends.", name)
        if len(documents) > MAX_EXTENDS:
            message = f"More than {MAX_EXTENDS} specs extend one another."
            raise InputError.at(position, "input-limit", message, "Join some of them.", name)
        documents.insert(0, _read(parent, position))
    return documents


def _read(path: str, named_at: Position | None) -> Document:
    document = Document.read(path, named_at)
    data = document.data
    if not isinstance(data, dict):
        hint = " Roles data goes after -r." if isinstance(data, list) else ""
        message = f"A spec is a map with roles or extends, but this file is {kind_of(data)}.{hint}"
        fix = "Start from a built-in spec, as in `extends: k8s`."
        raise InputError.at(document.locate(()), "spec-schema", message, fix)
    for key, kind in _OTHER_KINDS.items():
        if key in data and "roles" not in data and "extends" not in data:
            message = f"This is {kind}, not a role spec."
            fix = "Give environments to `compose-env check -e`, or to `compose-env import -e`."
            raise InputError.at(document.locate((key,)), "spec-schema", message, fix, key)
    return document


def _repeats(document: Document) -> Iterator[Finding]:
    for path, first, last, same_value in document.repeated_keys:
        message = f"{dotted(path)} is also written on line {first.line}, and only one can count."
        severity: Any = "warning" if same_value else "error"
        yield Finding("spec-repeated-key", severity, last, str(path[-1]), message, "Keep one.")


def _discard(spec: Spec, path: KeyPath) -> None:
    """A list goes whole, since cutting out an item would move the others."""
    parent: Any = spec.data
    for depth, step in enumerate(path):
        if not isinstance(parent, dict) or step not in parent:
            return
        if depth == len(path) - 1 or isinstance(parent[step], list):
            del parent[step]
            spec.discarded.append(path[: depth + 1])
            return
        parent = parent[step]
