"""Secrets that YAML turns into keys, which every report would name.

In `{AdminPassword: abc,def}` the comma ends the value, and `def` is a key.
"""

from collections.abc import Iterator

from composer.base.findings import Finding
from composer.base.rule import Rule
from composer.base.secrets import MASK, holds_secret, looks_secret
from composer.base.yaml_nodes import Nodes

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


def hide_cut_values(nodes: Nodes, braces: int) -> Iterator[Finding]:
    """Renames each such key in the map, so that nothing that reads the file can show it."""
    typed = nodes.unquoted
    # The name and the start of the last value, if it has no quotes.
    name, start = "", None
    end, hidden, reported = None, 0, False
    for key, value in nodes.pairs(braces):
        key_text, value_text = typed[key], typed[value]
        line, column = nodes.lines[key], nodes.columns[key]
        touches = end == (line, column - 1)
        end = nodes.lines[value], nodes.columns[value] + len(value_text or "")
        is_rest = False
        if start and key_text and value_text is not None:
            if value_text:
                # The rest may hold ": ", and a file without spaces has real keys after commas.
                is_rest = touches and looks_secret(name) and holds_secret("name", key_text)
            elif touches or (line, column) < end <= (line, column + len(key_text) + 1):
                # No colon follows the key.
                is_rest = holds_secret(name, f"{start},{key_text}")
        if not is_rest:
            name, start, reported = str(nodes.values[key]), value_text, False
            continue
        if not reported:
            message = f"A comma cuts the value of {name} short, and the rest is a key."
            yield CUT_VALUE.finding(nodes.position(key), MASK, message, "Put the value in quotes.")
        hidden, reported = hidden + 1, True
        nodes.values[key] = typed[key] = MASK if hidden == 1 else f"<hidden {hidden}>"
        nodes.values[value], typed[value] = None, ""
