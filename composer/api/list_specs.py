"""`list`: what ships with the package."""

from composer.base.document import Document
from composer.base.record import Record
from composer.spec.builtin import builtin_groups, builtin_specs


class Shipped(Record):
    """Names and their descriptions."""

    specs: dict[str, str]
    groups: dict[str, str]


def list_specs() -> Shipped:
    return Shipped(_described(builtin_specs()), _described(builtin_groups()))


def _described(files: dict[str, str]) -> dict[str, str]:
    return {name: Document.read(path).data["description"] for name, path in files.items()}
