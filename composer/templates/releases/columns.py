"""How each group of columns of the release table is written."""

from collections.abc import Mapping
from typing import Any

NAMES = ("queens", "rocky", "stein", "train", "ussuri", "victoria", "wallaby", "zed")
# Red Hat's major numbers, and the branch that each is built on.
RED_HAT = {"13": "queens", "14": "rocky", "15": "stein", "16": "train", "17": "wallaby"}


class Columns[Row: tuple[Any, ...]]:
    """Queens' row, and what each later release changes in the one before it.

    `rhosp16={...}` gives what Red Hat's release changes in its branch, which no other branch
    inherits. `rhosp16_1={...}` gives what one minor release changes in that; a bare 16 is the last.
    """

    def __init__(self, queens: Row, **changes: Mapping[str, Any]) -> None:
        row: Any = queens
        self._rows: dict[str, Row] = {}
        for name in NAMES:
            row = self._rows[name] = row._replace(**changes.pop(name, {}))
        for major, name in RED_HAT.items():
            row = self._rows[name]
            changed = changes.pop(f"rhosp{major}", None)
            self._rows[major] = row._replace(**changed) if changed else row
        for key, changed in changes.items():
            major, minor = key.removeprefix("rhosp").split("_")
            row = self._rows[major]
            self._rows[f"{major}.{minor}"] = row._replace(**changed)

    def row(self, name: str, red_hat: str | None) -> Row:
        return self._rows.get(red_hat or name) or self._rows[str(red_hat).partition(".")[0]]
