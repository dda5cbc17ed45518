"""Secrets that YAML turns into keys, which every report would name.

In `{AdminPassword: abc,def}` the comma ends the value, and `def` is a key.
"""

from __future__ import annotations

from collections.abc import Iterator

from yaml import MappingNode, Node, ScalarNode

from composer.base.findings import Finding
from composer.base.rule import Rule
from composer.base.secrets import MASK, holds_secret, looks_secret
from composer.base.yaml_loader import TAG, position_of

CUT_VALUE = Rule(
    "cut-value",
    "error",
    """Between braces, a comma ends a value that has no quotes, and YAML takes the rest for a key.
    The deploy then sets a shorter password than was meant. The rest is never shown.""",
    """
      $ compose-env check --release train -e site.yaml
      # site.yaml
    - parameter_defaults: {ExtraConfig: {site::password: first,second}}
    + parameter_defaults: {ExtraConfig: {site::password: "first,second"}}
    """,
)


def hide_cut_values(node: MappingNode, file: str) -> Iterator[Finding]:
    """Renames each such key in the map, so that nothing that reads the file can show it."""
    owner: tuple[ScalarNode, ScalarNode] | None = None
    reported, end = False, None
    for count, (key, value) in enumerate(node.value):
        touches = end == (key.start_mark.line, key.start_mark.column - 1)
        end = value.end_mark.line, value.end_mark.column
        if not _is_unquoted(key):
            owner = None
        elif owner and _is_the_rest(*owner, key, value, touches):
            if not reported:
                message = (
                    f"A comma cuts the value of {owner[0].value} short, and the rest is a key."
                )
                fix = "Put the value in quotes."
                yield CUT_VALUE.finding(position_of(key.start_mark, file), MASK, message, fix)
            taken = any(other.value == MASK for other, _ in node.value[:count])
            key.tag, key.value = TAG + "str", f"<hidden {count + 1}>" if taken else MASK
            value.tag, value.value, reported = TAG + "null", "", True
        else:
            owner, reported = (key, value) if _is_unquoted(value) and value.value else None, False


def _is_unquoted(node: Node) -> bool:
    return isinstance(node, ScalarNode) and not node.style and node.tag != TAG + "merge"


def _is_the_rest(name: Node, start: Node, key: Node, value: Node, touches: bool) -> bool:
    if not _is_unquoted(value):
        return False
    if value.value:
        # The rest may itself hold ": ", and a file without spaces has real keys after commas.
        return touches and looks_secret(name.value) and holds_secret("name", key.value)
    if value.start_mark.column > key.end_mark.column and not touches:
        return False
    return holds_secret(name.value, f"{start.value},{key.value}")
