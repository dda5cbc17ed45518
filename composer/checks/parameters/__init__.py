"""Rules on the names and values of parameters."""

from __future__ import annotations

from itertools import chain

from composer.checks.parameters import layouts, names, nested, required, scalars, values
from composer.checks.rule import Rule

RULES = [
    Rule(
        "unknown-parameter",
        "warning",
        "No template in the tree, and none of yours, declares the parameter, so Heat drops it in "
        "silence. A near miss of a declared name is an error. Parameters that only the client "
        "reads or generates, such as passwords and container images, are known.",
        lambda deployment: chain(
            names.unknown_parameters(deployment), nested.unknown_in_roles(deployment)
        ),
    ),
    Rule(
        "inactive-parameter",
        "note",
        "The parameter exists, but only in templates that this deployment does not use, usually "
        "those of a service that is off.",
        lambda deployment: chain(
            names.inactive_parameters(deployment), nested.inactive_in_roles(deployment)
        ),
    ),
    Rule(
        "idle-file",
        "warning",
        "The file maps nothing and all its parameters are inactive. Most often the environment "
        "that turns their service on is missing from the command.",
        names.idle_files,
    ),
    Rule(
        "absent-role",
        "warning",
        "The parameter is named after a role that the roles data lacks, so Heat ignores it. "
        "Counting nodes for such a role is an error: the deploy succeeds without them. A count "
        "of 0 is a note.",
        names.absent_roles,
    ),
    Rule(
        "misplaced-parameter",
        "error",
        "A Heat parameter lies in ExtraConfig or <Role>ExtraConfig, or a key of Puppet's data lies "
        "in <Role>Parameters. Nothing reads it there. It is a warning when <Role>Parameters holds "
        "a parameter that no template reads by role.",
        nested.misplaced_parameters,
    ),
    Rule(
        "deprecated-parameter",
        "warning",
        "Each template in use that declares the parameter marks it as deprecated.",
        names.deprecated_parameters,
    ),
    Rule(
        "missing-parameter",
        "error",
        "A template in use has a parameter with no default, which no environment sets and the "
        "deploy does not generate. Heat refuses the stack. It is a warning when the template is "
        "used only under a condition.",
        required.missing_parameters,
    ),
    Rule(
        "invalid-value",
        "error",
        "After Heat's own coercions, the merged value is not of the parameter's type or breaks "
        "one of its constraints. Heat refuses the stack, or fails on reaching the template. "
        "It is a warning for a number or boolean in <Role>Parameters, which Heat does not check, "
        "and for a secret that a later, unread file may replace.",
        lambda deployment: chain(
            values.invalid_values(deployment), nested.invalid_in_roles(deployment)
        ),
    ),
    Rule(
        "misspelt-hiera-key",
        "warning",
        "A key in ExtraConfig or <Role>ExtraConfig has one colon or three where Puppet's names "
        "have two, as in nova::compute:reserved_host_memory. The setting is lost.",
        nested.misspelt_hiera_keys,
    ),
    Rule(
        "broken-lookup",
        "warning",
        "A value in ExtraConfig or <Role>ExtraConfig calls hiera, lookup or alias without the "
        "whole `%{...}` around it. The service is configured with those very characters.",
        nested.broken_lookups,
    ),
    Rule(
        "missing-nic-layout",
        "warning",
        "<Role>NetworkConfigTemplate names a file that is not there, misspells one of "
        "tripleo-ansible's own, or names it from the environment's folder, where Ansible does not "
        "look. Heat never opens it, so the deploy fails on configuring the nodes. A folder that "
        "is neither here nor mapped is taken to be on the undercloud.",
        layouts.missing_layouts,
    ),
    Rule(
        "stringified-value",
        "warning",
        "A parameter of type string is given a list or a map. Heat accepts it and hands the "
        "template text such as ['a', 'b'].",
        values.stringified_values,
    ),
    Rule(
        "changed-scalar",
        "warning",
        "Heat reads YAML 1.1, in which an unquoted 0644 is 420, 1.10 is 1.1, yes is True and "
        "52:54:00:12:34:56 is 41135085296. It is an error where the parameter takes text and "
        "gets another number than was typed, and always in a role spec.",
        scalars.changed_scalars,
    ),
]
