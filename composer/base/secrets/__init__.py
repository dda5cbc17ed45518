"""Which values may be shown, or written where others can read them.

No list of bad words could name every secret, so a text is a secret until it is known to be
harmless. How much it must prove depends on its name (`names`) and on how a template declares it;
what counts as proof is in `texts`. Those load on first use, which most runs are spared.
"""

import json
import os
import re
from collections.abc import Iterable, Mapping, Sequence
from typing import Any, Protocol

lazy from composer.base.secrets.names import Trust, trust_in
lazy from composer.base.secrets.texts import is_harmless_comment
lazy from composer.base.secrets.values import Screen

MASK = "<hidden>"


class Declaration(Protocol):
    """A parameter as one template declares it."""

    @property
    def type(self) -> str: ...

    @property
    def hidden(self) -> bool: ...

    @property
    def constraints(self) -> Sequence[Mapping[str, Any]]: ...


def without_url_secrets(text: str) -> str:
    """For text that may name a path which is a URL. Joining paths leaves it one slash."""
    if ":/" not in text:
        return text
    text = re.sub(r"(?<=[a-z]:/)(/?)[^\s/@]+@(?=[\w\[])", rf"\1{MASK}@", text)
    return re.sub(r"((?:https?|ftp):/[^\s?]{1,2000}\?)\S*[^\s,.]", rf"\1{MASK}", text)


def without_generated(text: str) -> str:
    """For a message that quotes a name or a path, in whose place a password may have been pasted.

    People's names are made of words. A generator's change between letters and digits all the time.
    """

    def judged(found: re.Match[str]) -> str:
        parts = re.findall(r"[A-Z]?[a-z]+|[A-Z]+(?![a-z])|[0-9]+", found[0])
        if 3 * len(parts) <= len(found[0]):
            return found[0]
        before = re.split(r"[\s=]", text[: found.start()])[-1]
        name = re.split(r"[\s/,:]", text[found.start() :])[0].rstrip(".")
        return found[0] if os.path.exists(before + name) else MASK

    return re.sub(r"(?<![A-Za-z0-9])(?<!sha256:)(?!0x)[A-Za-z0-9]{16,}", judged, text)


def screen(known: Iterable[Any] = (), *, show: bool = False) -> Screen:
    """For many values: it remembers its verdicts. `show` is --show-secrets, and hides nothing.

    `known` are values that are secret for certain. They are hidden wherever they have flowed to.
    """
    return Screen(known, show=show)


def looks_secret(name: object) -> bool:
    """Whether a parameter, variable or map key is named like a password or key."""
    return trust_in(str(name)) is Trust.NONE


def masked(
    name: object, value: Any, *, hidden: bool = False, declared: Sequence[Declaration] = ()
) -> Any:
    """`value` with all that may be a secret replaced.

    An empty `name` stands for a field that is no free-form data, such as a host's name in a spec.
    """
    return screen().masked(name, value, hidden=hidden, declared=declared)


def holds_secret(name: object, value: Any, *, declared: Sequence[Declaration] = ()) -> bool:
    return screen().holds_secret(name, value, declared=declared)


def prose_holds_secret(text: str) -> bool:
    """For a description or a comment, which may well speak of passwords."""
    return not is_harmless_comment(text)


def shown(
    name: object, value: Any, *, hidden: bool = False, declared: Sequence[Declaration] = ()
) -> str:
    """A value as a message may quote it: masked, on one line and short."""
    safe = masked(name, value, hidden=hidden, declared=declared)
    text = MASK if safe is MASK else json.dumps(safe, ensure_ascii=False, default=str)
    return text if len(text) <= 60 else text[:57] + "..."
