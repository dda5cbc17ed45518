"""Reads a spec, what it extends and its overrides, and checks their shape."""

import os
from collections.abc import Iterator, Sequence
from typing import Any

from composer.base.document import Document, KeyPath
from composer.base.errors import CannotRunError, InputError
from composer.base.files import INPUT_LIMIT, MISSING_FILE
from composer.base.findings import Finding, Severity
from composer.base.rule import Rule
from composer.base.schema import dotted, faults_by_schema, kind_of
from composer.base.wording import did_you_mean
from composer.spec.builtin import builtin_specs
from composer.spec.examples import still_needed, without_examples
from composer.spec.rules import SPEC_CYCLE, SPEC_SCHEMA
from composer.spec.source import Spec, SpecLayer
lazy from composer.spec.overrides import Override

MAX_EXTENDS = 20
# A key that marks another kind of file, and what that is.
_OTHER_KINDS = {
    "parameter_defaults": "a Heat environment",
    "resource_registry": "a Heat environment",
    "heat_template_version": "a Heat template",
}


REPEATED_SPEC_KEY = Rule(
    "spec-repeated-key",
    "error",
    """A key is written twice in one map of the spec, so the first value is lost. A warning if both
    values are the same.""",
    """
      $ compose-env spec.yaml
      # spec.yaml
      extends: k8s
      roles:
        Compute: {count: 2}
    -   Compute: {add: [Tuned]}
    """,
)


def load_spec(name: str, overrides: Sequence[str] = ()) -> tuple[Spec, list[Finding]]:
    """The spec and its faults. What has the wrong shape is cut out, so that the rest is checked."""
    path = _find(name, "")
    if path is None:
        fix = did_you_mean(name, builtin_specs(), "`compose-env list` shows the built-in ones.")
        raise CannotRunError(f"{name} is neither a built-in spec nor a file. {fix}")
    return _loaded(Document.read(path), overrides)


def spec_from_text(text: str, file: str) -> tuple[Spec, list[Finding]]:
    """As `load_spec`, for a spec that is yet to be saved as `file`."""
    return _loaded(Document(os.path.abspath(file), text), ())


def _loaded(document: Document, overrides: Sequence[str]) -> tuple[Spec, list[Finding]]:
    documents = _lineage(_as_spec(document))
    layers: list[SpecLayer] = [*documents]
    layers += [Override(text, number) for number, text in enumerate(overrides, 1)]
    examples = without_examples(layers)
    spec = Spec(os.path.splitext(os.path.basename(document.file))[0], layers)
    findings = [finding for each in documents for finding in _repeats(each)]
    findings += (finding for layer in layers for finding in layer.cut_values)
    if missing := list(still_needed(spec, examples)):
        raise InputError([*findings, *missing])
    faults = list(faults_by_schema(spec, "spec"))
    findings += (fault.finding(SPEC_SCHEMA) for fault in faults)
    for fault in faults:
        is_at_key = fault.kind in ("unknown key", "wrong key")
        _discard(spec, (*fault.path, fault.key) if is_at_key else fault.path)
    if not spec.data.get("roles") and not findings:
        fix = "List some under roles, or name a spec that has them under extends."
        findings.append(
            spec.fault(SPEC_SCHEMA, ("roles",), "The spec has no roles.", fix, at_key=True)
        )
    # Without all its networks, most of what could be said of a spec would be false.
    if not spec.data.get("roles") or any(path[0] == "networks" for path in spec.discarded):
        raise InputError(findings)
    return spec, findings


def _find(name: str, folder: str) -> str | None:
    """A built-in name comes first: write ./k8s for a file of that name."""
    path = os.path.join(folder, os.path.expanduser(name))
    return builtin_specs().get(name) or (os.path.normpath(path) if os.path.exists(path) else None)


def _lineage(document: Document) -> list[Document]:
    """The spec, after all that it extends."""
    documents = [document]
    while isinstance(name := documents[0].data.get("extends"), str):
        child = documents[0]
        position = child.locate(("extends",), value=True)
        parent = _find(name, os.path.dirname(child.file))
        if parent is None:
            message = f"{name} is neither a built-in spec nor a file beside this one."
            fix = did_you_mean(name, builtin_specs(), "Correct the path.")
            raise MISSING_FILE.refusal(position, name, message, fix)
        if any(os.path.realpath(parent) == os.path.realpath(each.file) for each in documents):
            message = f"Extending {name} leads back to this file."
            raise SPEC_CYCLE.refusal(position, name, message, "Remove one extends.")
        if len(documents) > MAX_EXTENDS:
            message = f"More than {MAX_EXTENDS} specs extend one another."
            raise INPUT_LIMIT.refusal(position, name, message, "Join some of them.")
        documents.insert(0, _as_spec(Document.read(parent, position)))
    return documents


def _as_spec(document: Document) -> Document:
    data = document.data
    if not isinstance(data, dict):
        hint = " Roles data goes after -r." if isinstance(data, list) else ""
        message = f"A spec is a map with roles or extends, but this file is {kind_of(data)}.{hint}"
        fix = "Start from a built-in spec, as in `extends: k8s`."
        raise SPEC_SCHEMA.refusal(document.locate(()), "", message, fix)
    for key, kind in _OTHER_KINDS.items():
        if key in data and "roles" not in data and "extends" not in data:
            message = f"This is {kind}, not a role spec."
            fix = "Give environments to `compose-env check -e`, or to `compose-env import -e`."
            raise SPEC_SCHEMA.refusal(document.locate((key,)), key, message, fix)
    return document


def _repeats(document: Document) -> Iterator[Finding]:
    for path, first, last, same_value in document.repeated_keys:
        message = f"{dotted(path)} is also written on line {first.line}, and only one can count."
        severity: Severity | None = "warning" if same_value else None
        yield REPEATED_SPEC_KEY.finding(last, str(path[-1]), message, "Keep one.", severity)


def _discard(spec: Spec, path: KeyPath) -> None:
    """A list goes whole, since cutting out an item would move the others."""
    parent: Any = spec.data
    for depth, step in enumerate(path):
        if isinstance(parent, dict) and step not in parent:
            step = next((key for key in parent if str(key) == step), step)
        if not isinstance(parent, dict) or step not in parent:
            return
        if depth == len(path) - 1 or isinstance(parent[step], list):
            del parent[step]
            spec.discarded.append(path[: depth + 1])
            return
        parent = parent[step]
