"""`--set PATH=VALUE` as one more layer of a spec."""

from typing import Any
lazy import csv

from composer.base.document import Document, KeyPath
from composer.base.errors import InputError
from composer.base.findings import Position
from composer.spec.rules import SPEC_SCHEMA


class Override:
    """The `number`th --set, which findings show as the line of a file named `--set`."""

    file = "--set"

    def __init__(self, text: str, number: int) -> None:
        self._position = Position(self.file, number)
        dotted, equals, value = text.partition("=")
        self.path = tuple(next(csv.reader(dotted.splitlines()[:1], delimiter="."), ()))
        if not equals or not self.path or "" in self.path or "\n" in dotted:
            message = "This --set is not of the form PATH=VALUE."
            fix = "Write it like roles.Compute.count=3."
            raise SPEC_SCHEMA.refusal(self._position, "", message, fix)
        try:
            self._value = Document(self.file, value)
        except InputError as error:
            raise InputError(f._replace(position=self._position) for f in error.findings) from None
        self.cut_values = [f._replace(position=self._position) for f in self._value.cut_values]
        self.data: Any = self._value.data
        for key in reversed(self.path):
            self.data = {key: self.data}

    def locate(self, path: KeyPath, *, value: bool = False) -> Position:
        return self._position

    def holds(self, path: KeyPath) -> bool:
        shared = tuple(path[: len(self.path)]) == self.path[: len(path)]
        return shared and self._value.holds(path[len(self.path) :])

    def unquoted(self, path: KeyPath) -> str | None:
        return self._value.unquoted(path[len(self.path) :])
