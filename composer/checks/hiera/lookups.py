"""Look-ups in hiera values that hiera takes for plain text."""

from __future__ import annotations

import re
from collections.abc import Iterator

from composer.base.rule import Rule
from composer.checks.hiera import own_entries
from composer.checks.rule import Problem, checks
from composer.overcloud.overcloud import Overcloud
from composer.overcloud.value import Value

_CALL = r"""(?:hiera|lookup|alias)\(\s*['"][\w:.-]+['"]\s*\)"""
_SOUND = re.compile(r"%\{[^{}]*\}")
_LEFT_OVER = re.compile(rf"(?<![\w.]){_CALL}")

LOOKUP_LEFT_AS_TEXT = Rule(
    "lookup-left-as-text",
    "warning",
    """A value in ExtraConfig calls `hiera`, `lookup` or `alias` outside `%{...}`. Hiera does not
    look it up, and the service gets the call itself as its setting.""",
    """
      $ compose-env check --release train -e site.yaml
      # site.yaml
      parameter_defaults:
        ComputeExtraConfig:
    -     nova::compute::vncserver_proxyclient_address: "hiera('internal_api')"
    +     nova::compute::vncserver_proxyclient_address: "%{hiera('internal_api')}"
    """,
)


@checks(LOOKUP_LEFT_AS_TEXT)
def lookups_left_as_text(overcloud: Overcloud) -> Iterator[Problem]:
    for key, value in own_entries(overcloud):
        for text in _texts(value):
            # Several lines are more likely a script or a manifest that the value carries.
            if "\n" not in text.value.strip() and _LEFT_OVER.search(_SOUND.sub("", text.value)):
                message = f"The look-up in {key} stays text, as it is not inside %{{...}}."
                yield Problem(text.locate(), key, message, """Write it like "%{hiera('key')}".""")


def _texts(value: Value) -> Iterator[Value]:
    if isinstance(value.value, str):
        yield value
    elif isinstance(value.value, (dict, list)):
        for part in (*value.items(), *(each for _, each in value.entries())):
            yield from _texts(part)
