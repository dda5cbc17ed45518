"""Whether a whole file holds a secret, and so must not be copied to where others read it."""

import re
from collections.abc import Callable, Iterator, Sequence
from typing import Any

from composer.base.document import Document
from composer.base.errors import InputError
from composer.base.files import as_text
from composer.base.secrets import Declaration
from composer.base.secrets.names import Trust, trust_in
from composer.base.secrets.texts import CLEARED, is_harmless, is_harmless_code, is_harmless_comment
from composer.base.secrets.values import Screen
from composer.base.yaml_comments import comments_in

type Declarations = Callable[[str], Sequence[Declaration]]

_YAML = (".yaml", ".yml", ".template", ".json")
# Heat's functions whose arguments are names, and those that pass their arguments on as the value.
_LOOKUPS = frozenset(("get_param", "get_attr", "get_resource", "get_file", "resource_facade"))
_PASSING = frozenset(
    {"list_join", "list_concat", "list_concat_unique", "map_merge", "map_replace", "repeat", "yaql"}
    | {"str_replace", "str_replace_strict", "str_split", "if", "template", "value", "values"}
)
_STRUCTURE = frozenset(("type", "depends_on", "condition", "expression", "description"))


def file_holds_secret(path: str, content: bytes, declarations: Declarations = lambda _: ()) -> bool:
    """For an environment, a Heat template, other YAML, or any other file. Comments count.

    `declarations` gives what the templates declare of a parameter.
    """
    try:
        text = as_text(content)
    except UnicodeError:
        return True
    if not path.endswith(_YAML):
        if len(text.split()) == 1 and not text.startswith("#!"):
            return not is_harmless(text, Trust.FORMS)
        return "\0" in text or not is_harmless_code(text)
    try:
        document = Document(path, text)
    except InputError:
        return not is_harmless_code(text)
    if not all(is_harmless_comment(comment.text) for comment in comments_in(text)):
        return True
    # The value that a repeated key has lost is still in the text.
    if document.cut_values or (document.repeated_keys and not is_harmless_code(text)):
        return True
    if _has_idle_anchor(text) and not is_harmless_code(text):
        return True
    data, screen = document.data, Screen()
    if not isinstance(data, dict):
        return screen.holds_secret("", data)
    if "heat_template_version" in data:
        return any(_template_secrets(screen, data))
    return any(_environment_secrets(screen, data, declarations))


def _has_idle_anchor(text: str) -> bool:
    """YAML takes a password that starts with & for an anchor, and drops it from the value."""
    anchors = set(re.findall(r"[:-] +&([^\s,\]}]+)", text))
    return bool(anchors and anchors - set(re.findall(r"\*([^\s,\]}]+)", text)))


def _environment_secrets(
    screen: Screen, data: dict[Any, Any], declarations: Declarations
) -> Iterator[bool]:
    for section, entries in data.items():
        if section in ("parameter_defaults", "parameters") and isinstance(entries, dict):
            yield from _parameter_secrets(screen, entries, declarations)
        elif section in ("resource_registry", "parameter_merge_strategies"):
            values = entries.values() if isinstance(entries, dict) else [entries]
            yield any(screen.holds_secret("", value) for value in values)
        else:
            yield screen.holds_secret("", {section: entries})


def _parameter_secrets(
    screen: Screen, entries: dict[Any, Any], declarations: Declarations
) -> Iterator[bool]:
    for name, value in entries.items():
        yield not screen.is_plain_key(name, value)
        if isinstance(value, dict) and str(name).endswith("Parameters"):
            yield from _parameter_secrets(screen, value, declarations)
        else:
            yield screen.holds_secret(name, value, declared=declarations(str(name)))


def _template_secrets(screen: Screen, template: dict[Any, Any]) -> Iterator[bool]:
    yield not is_harmless_comment(str(template.get("description", "")))
    for name, parameter in _entries(template.get("parameters")):
        default, hidden = parameter.get("default"), parameter.get("hidden") is True
        yield screen.masked(name, default, hidden=hidden) is not default
        yield not is_harmless_comment(str(parameter.get("description", "")))
    for _, resource in _entries(template.get("resources")):
        yield from _literal_secrets(screen, "", resource, ())
    for name, output in _entries(template.get("outputs")):
        yield from _literal_secrets(screen, str(name), output, ())


def _entries(section: Any) -> Iterator[tuple[Any, dict[Any, Any]]]:
    entries = section.items() if isinstance(section, dict) else ()
    return ((name, entry) for name, entry in entries if isinstance(entry, dict))


def _literal_secrets(
    screen: Screen, name: str, value: Any, placeholders: Sequence[str]
) -> Iterator[bool]:
    """Judges what a template writes out, under the nearest name that is no function's."""
    if isinstance(value, list):
        for item in value:
            yield from _literal_secrets(screen, name, item, placeholders)
    elif isinstance(value, dict):
        replaced = value.get("params", value.get("for_each")) if "template" in value else None
        inner = [*placeholders, *map(str, replaced)] if isinstance(replaced, dict) else placeholders
        label = value.get("name") if isinstance(value.get("name"), str) else None
        for key, item in value.items():
            yield not screen.is_plain_key(key)
            if key in _LOOKUPS:
                yield "://" in str(item) and screen.holds_secret("", item)
            elif key in _STRUCTURE and isinstance(item, (str, list)):
                yield not is_harmless_comment(str(item))
            elif item is replaced and trust_in(name) is Trust.NONE:
                yield from _literal_secrets(screen, name, list(_values(item)), placeholders)
            else:
                own = (label if key == "value" else None) or (name if key in _PASSING else str(key))
                arguments = item[1:] if key == "if" and isinstance(item, list) else item
                yield from _literal_secrets(screen, own, arguments, inner)
    else:
        if isinstance(value, str) and placeholders:
            longest_first = sorted(filter(None, placeholders), key=len, reverse=True)
            value = re.sub("|".join(map(re.escape, longest_first)) or "$^", CLEARED, value)
        if isinstance(value, str) and "\n" in value.strip() and trust_in(name) is not Trust.NONE:
            yield not is_harmless_code(value)
        else:
            yield screen.holds_secret(name, value)


def _values(entries: Any) -> Iterator[Any]:
    yield from entries.values() if isinstance(entries, dict) else ()
