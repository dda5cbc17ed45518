"""Rules on the resource registry."""

from __future__ import annotations

from composer.checks.mappings import aliases, cycles, interface, keys, paths, refused
from composer.checks.rule import Rule

RULES = [
    Rule(
        "dangling-path",
        "error",
        "A mapping, or a get_file or type in one of your templates, names a file that does not "
        "exist. The client opens every such file and fails, even if a later environment overrides "
        "the mapping. A relative path starts at the file that holds it.",
        paths.dangling_paths,
    ),
    Rule(
        "not-a-template",
        "error",
        "The mapped file has no heat_template_version, or its name ends in neither .yaml nor "
        ".template. Heat refuses the stack. It is a warning while nothing uses the type.",
        paths.non_templates,
    ),
    Rule(
        "broken-alias",
        "error",
        "A type is mapped to another that nothing defines, or the mappings form a loop. Heat "
        "refuses the stack. It is a warning while nothing uses the type.",
        aliases.broken_aliases,
    ),
    Rule(
        "nesting-cycle",
        "error",
        "One of your templates nests itself, directly or through others. The client or Heat "
        "fails on it. It is a warning if the way leads through a type, and nothing uses that.",
        cycles.nesting_cycles,
    ),
    Rule(
        "unknown-type",
        "error",
        "A template in use has a resource whose type neither Heat nor the registry defines.",
        aliases.unknown_types,
    ),
    Rule(
        "unused-mapping",
        "warning",
        "No template and no role asks for this type, so the mapping is ignored and the real type "
        "keeps its default. A near miss of a real type is an error. A leftover that is mapped to "
        "OS::Heat::None, or is named after an absent role or network, is a note.",
        keys.unused_mappings,
    ),
    Rule(
        "wildcard-mapping",
        "warning",
        "A key that ends in * wins over every exact key that it matches, even a later one. Heat "
        "ignores a * elsewhere in a key, and a wildcard that is mapped to a file. It is an error "
        "when a type that was plainly meant stays as it is, or when the wildcard beats a mapping "
        "that comes with or after it.",
        aliases.wildcards,
    ),
    Rule(
        "refused-mapping",
        "error",
        "The client stops at some mappings. In Victoria and Wallaby: Heat NIC layouts, unless "
        "NetworkConfigWithAnsible is false. From Wallaby on: RedisVipPort, OVNDBsVipPort and the "
        "ports that --baremetal-deployment maps itself. In Zed: Neutron's types.",
        refused.refused_mappings,
    ),
    Rule(
        "refused-property",
        "error",
        "The template that a type leads to does not declare every property that the type is "
        "given. Heat refuses the stack. This is typical of a NIC layout or a service written for "
        "another release or other networks. It is a warning in a role with no nodes.",
        interface.refused_properties,
    ),
]
