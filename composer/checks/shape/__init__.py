"""Rules on reading files, and on the shape of environments and templates."""

from __future__ import annotations

from itertools import chain

from composer.checks.rule import Rule
from composer.checks.shape import environments, functions, templates

RULES = [
    Rule(
        "missing-file",
        "error",
        "A file that the command names does not exist, cannot be read, or is a Jinja source. The "
        "rest is still checked, but nothing is reported as unset or unused, since the file may "
        "set or use it.",
    ),
    Rule(
        "invalid-yaml",
        "error",
        "The file is not YAML, so the client stops. It is a warning in a mapped template that "
        "nothing uses.",
    ),
    Rule(
        "input-limit",
        "error",
        "The file is too large, too deeply nested, or has aliases that expand too far.",
    ),
    Rule(
        "render-failed",
        "error",
        "A Jinja file of the tree cannot be rendered with these roles and networks.",
    ),
    Rule(
        "rule-crashed",
        "error",
        "One of these rules failed, which is a fault in compose-env. It counts as an error so that "
        "a gate does not pass what it has not checked.",
    ),
    Rule(
        "environment-shape",
        "error",
        "The environment does not fit its JSON Schema: a section is unknown or of the wrong kind, "
        "or a mapping has no target. The client or Heat refuses the file.",
        environments.malformed_environments,
    ),
    Rule(
        "empty-file",
        "warning",
        "The environment holds nothing, which often means that the command that writes it failed. "
        "Heat accepts it, but the later clients of Wallaby and those of Zed stop at it.",
        environments.empty_files,
    ),
    Rule(
        "empty-section",
        "warning",
        "A section has no entries. Up to Victoria the client's merge usually hides this from Heat. "
        "Where Heat sees it, as it always does from Wallaby on, it refuses the stack: an error.",
        environments.empty_sections,
    ),
    Rule(
        "wrong-section",
        "error",
        "An entry lies where nothing reads it, or where Heat refuses it: outside any section, a "
        "mapping or Puppet's data among parameters, a parameter in the registry, or a nested "
        "template's parameter under parameters.",
        environments.wrong_sections,
    ),
    Rule(
        "repeated-key",
        "error",
        "A map has the same key twice. Heat keeps the last and loses the first in silence. It is "
        "a warning in a template, and a note when the values are equal.",
        environments.repeated_keys,
    ),
    Rule(
        "template-shape",
        "error",
        "One of your own templates has an unknown version, section or key, a parameter without a "
        "valid type, or a default that breaks its constraints; or a stock template that you turn "
        "on has malformed outputs. Heat refuses the stack. It is a warning while Heat has no need "
        "to read the template.",
        lambda deployment: chain(
            templates.malformed_templates(deployment), templates.malformed_stock_outputs(deployment)
        ),
    ),
    Rule(
        "template-value",
        "error",
        "In one of your own templates a function is misspelt or has the wrong arguments, a "
        "property of one of Heat's types is missing or of the wrong kind, or a service has no "
        "role_data. The deploy fails, at the latest on reaching the template.",
        templates.malformed_values,
    ),
    Rule(
        "undefined-reference",
        "error",
        "One of your own templates refers to a parameter, resource or condition that it does not "
        "have. Heat refuses the stack, or fails on reaching the reference. It is a warning under "
        "a condition.",
        functions.undefined_references,
    ),
]
