"""Where the data folders that ship with the package lie."""

from __future__ import annotations

import importlib
import os
from typing import Literal


def shipped(folder: Literal["environments", "roles_data", "schemas"], *names: str) -> str:
    """A real path, since Heat and people open these files too."""
    return os.path.join(importlib.import_module(f"composer.{folder}").__path__[0], *names)
