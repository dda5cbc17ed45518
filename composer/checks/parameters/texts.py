"""Texts that were pasted from a guide or a template, and never meant as they stand."""

import re
from collections.abc import Iterator

from composer.base.document import leaves
from composer.base.nested import value_at
from composer.base.rule import Rule
from composer.checks.rule import Problem, checks
from composer.overcloud.overcloud import Overcloud

# Curly quotes, dashes, and spaces that do not break or have no width.
_TYPOGRAPHIC = frozenset("\u2018\u2019\u201c\u201d\u2013\u2014\u00a0\u200b")
_LIST = "comma_delimited_list"
_PROSE = ("Banner", "MessageOfTheDay", "Description", "Help", "description", "display", "text")
# Puppet's <SERVICE DEFAULT> and <None> mean something.
_PLACEHOLDER = r"(?:[\w.:/-]*[:/=])?<(?!SERVICE DEFAULT|None>|_)[A-Za-z][\w .-]*>(?:[:/.]\S*)?"

PASTED_TEXT = Rule(
    "pasted-text",
    "warning",
    """A value still holds a placeholder such as `<address>`, or the curly quotes, dashes or spaces
    of a web page. Or a list is written inside quotes. YAML and Heat take it all as plain text, and
    so does the service.""",
    """
      $ compose-env check --release train -e site.yaml
      # site.yaml
      parameter_defaults:
    -   CinderStorageAvailabilityZone: <zone>
    +   CinderStorageAvailabilityZone: east
    """,
)


@checks(PASTED_TEXT)
def pasted_texts(overcloud: Overcloud) -> Iterator[Problem]:
    names, deployment = overcloud.parameter_names, overcloud.deployment
    for setting in names.settings():
        if setting.layer.stock or setting.layer.generated or setting.key not in names.active:
            continue
        for inside, text in leaves(setting.value):
            if not isinstance(text, str) or (text.isascii() and not {*text} & {"<", "["}):
                continue
            by_role = setting.key in overcloud.role_parameter_maps and inside
            name, steps = (str(inside[0]), inside[1:]) if by_role else (setting.key, inside)
            kinds = {each.type for each in overcloud.parameters.declarations(name)}
            fault = _fault(text, str((name, *steps)), is_list=not steps and kinds == {_LIST})
            if fault and value_at(deployment.value(setting.key), inside) == text:
                # A site may keep placeholders in git, and the real values in a later file.
                is_open = deployment.may_override(setting.layer) or deployment.may_be_withheld(name)
                position = setting.locate(*inside, value=True)
                message = f"This value of {name} {fault[0]}."
                yield Problem(position, name, message, fault[1], "note" if is_open else None)


def _fault(text: str, names: str, *, is_list: bool) -> tuple[str, str] | None:
    if "\n" in text.strip() or any(word in names for word in _PROSE):
        return None
    if odd := sorted(_TYPOGRAPHIC.intersection(text)):
        return f"has the character U+{ord(odd[0]):04X}", "Type it again in plain characters."
    if re.fullmatch(_PLACEHOLDER, text):
        return "still has a placeholder in angle brackets", "Put the real value in its place."
    if is_list and re.fullmatch(r"""\[(['"].*|[^]]*,.*)]""", text):
        return "is a list in quotes, so its brackets are kept", "Remove the outer quotes."
    return None
