"""Where the data folders that ship with the package lie."""

import os
from typing import Literal

_PACKAGE = os.path.dirname(os.path.dirname(os.path.abspath(__file__)))


def shipped(folder: Literal["environments", "roles_data", "schemas"], *names: str) -> str:
    """A real path, since Heat and people open these files too."""
    # Installed, the folders are inside the package; in a checkout they are beside it.
    installed = os.path.isdir(os.path.join(_PACKAGE, folder))
    return os.path.join(_PACKAGE if installed else os.path.dirname(_PACKAGE), folder, *names)
