"""Two deploy scripts that lie in two checkouts of the same files."""

from __future__ import annotations

import os
from collections.abc import Mapping

from composer.command.model import path_within


def own_checkout(script: str, other: str, folders: Mapping[str, str]) -> dict[str, str] | None:
    """`folders`, with each that leads into the checkout of `other` led into that of `script`.

    So is the working folder. Otherwise both scripts would read the same files, and never differ.
    A checkout is what remains of a script's path without the end that the two paths share.
    """
    own, others = os.path.abspath(script), os.path.abspath(other)
    if own == others or os.path.basename(own) != os.path.basename(others):
        return None
    while os.path.basename(own) == os.path.basename(others):
        own, others = os.path.dirname(own), os.path.dirname(others)
    moved = {}
    for there, here in {os.getcwd(): os.getcwd(), **folders}.items():
        inside = path_within(others, here)
        is_own = path_within(own, here) is not None and len(own) > len(others)
        if inside is not None and not is_own and os.path.exists(os.path.join(own, inside)):
            moved[there] = os.path.normpath(os.path.join(own, inside))
    return {**folders, **moved} if moved else None
