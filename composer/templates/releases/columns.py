"""How each group of columns of the release table is written."""

from collections.abc import Mapping
from typing import Any

NAMES = ("queens", "rocky", "stein", "train", "ussuri", "victoria", "wallaby", "zed")
# Red Hat's major numbers, and the branch that each is built on.
RED_HAT = {"13": "queens", "14": "rocky", "15": "stein", "16": "train", "17": "wallaby"}


class Columns[Row: tuple[Any, ...]]:
    """Queens' row, and what each later release changes in the one before it.

    `rhosp16={...}` gives what Red Hat's release changes in its branch. Nothing inherits that.
    """

    def __init__(self, queens: Row, **changes: Mapping[str, Any]) -> None:
        row: Any = queens
        self._rows: dict[str, Row] = {}
        for name in NAMES:
            row = self._rows[name] = row._replace(**changes.pop(name, {}))
        for key, changed in changes.items():
            number = key.removeprefix("rhosp")
            row = self._rows[RED_HAT[number]]
            self._rows[number] = row._replace(**changed)

    def row(self, name: str, red_hat: str | None) -> Row:
        return self._rows.get((red_hat or "").partition(".")[0]) or self._rows[name]
