"""A value from a parameter or a data file, which knows who wrote each part of it."""

from __future__ import annotations

from collections.abc import Iterable
from typing import TYPE_CHECKING, Any, NamedTuple

from composer.base.document import KeyPath, Source
from composer.base.findings import Position, Severity
from composer.base.secrets import shown
from composer.checks.rule import Problem
from composer.deployment.layer import DEFAULTS, PARAMETERS

if TYPE_CHECKING:
    from composer.deployment.deployment import DataFile, Deployment

_MILDEST_FIRST: tuple[Severity, ...] = ("note", "warning", "error")


class _Origin(NamedTuple):
    source: Source
    path: KeyPath
    stock: bool


class Given(NamedTuple):
    """Any shape is safe: a part that is not there has the value None."""

    # The parameter, role or network.
    name: str
    value: Any
    # The files that had a say in it, strongest first.
    origins: tuple[_Origin, ...]
    inside: tuple[Any, ...] = ()

    def part(self, step: Any) -> Given:
        return self._part(step, self.value.get(step) if isinstance(self.value, dict) else None)

    def entries(self) -> list[tuple[str, Given]]:
        items = self.value.items() if isinstance(self.value, dict) else ()
        return [(str(key), self._part(key, item)) for key, item in items]

    def items(self) -> list[Given]:
        items = self.value if isinstance(self.value, list) else ()
        return [self._part(index, item) for index, item in enumerate(items)]

    def words(self) -> list[Given]:
        """The texts of a list, or of a text with commas."""
        return [
            item._replace(value=word.strip())
            for item in self.items() or [self]
            if isinstance(item.value, str)
            for word in item.value.split(",")
            if word.strip()
        ]

    @property
    def stock(self) -> bool:
        return self._origin.stock

    @property
    def shown(self) -> str:
        return shown(self.name, self.value)

    def locate(self, *, value: bool = True) -> Position:
        origin = self._origin
        return origin.source.locate((*origin.path, *self.inside), value=value)

    def problem(self, message: str, fix: str, severity: Severity, *, key: bool = False) -> Problem:
        """At the value, or at its key."""
        return Problem(self.locate(value=not key), self.name, message, fix, severity)

    def _part(self, step: Any, value: Any) -> Given:
        return Given(self.name, value, self.origins, (*self.inside, step))

    @property
    def _origin(self) -> _Origin:
        holders = (o for o in self.origins if _holds(o.source.data, (*o.path, *self.inside)))
        return next(holders, self.origins[0])


def parameter(deployment: Deployment, name: str) -> Given:
    """What the environments give the parameter."""
    origins = [
        _Origin(step.setting.layer.source, (section, name), step.setting.layer.stock)
        for section in (PARAMETERS, DEFAULTS)
        for step in reversed(deployment.merged[section].history.get(name, ()))
        if step.effect in ("set", "replaced", "merged")
    ]
    unset = _Origin(deployment.layers[0].source, (), True)
    return Given(name, deployment.value(name), (*origins, unset))


def parameter_or_default(deployment: Deployment, name: str) -> Given:
    """As `parameter`, else the default of a template in use. Built-in catalogs have none."""
    given = parameter(deployment, name)
    if given.value is not None or not deployment.catalog.whole:
        return given
    declared = deployment.stack.declarations.get(name)
    return given._replace(value=declared[0][1].default if declared else None)


def definitions(data: DataFile) -> list[Given]:
    """The roles or networks of a data file. None, if it could not be read."""
    return [
        Given(e["name"], e, (_Origin(data.source, (data.indexes[e["name"]],), data.stock),))
        for e in (data.entries if data.readable else ())
    ]


def bare(name: str) -> str:
    """A name from inside a value, as a message may quote it."""
    return shown("", name).strip('"')


def blamed(*involved: Given) -> Given:
    """Of values that disagree, the first that the user wrote."""
    return next((given for given in involved if not given.stock), involved[0])


def mildest(*severities: Severity) -> Severity:
    return min(severities, key=_MILDEST_FIRST.index)


def ceiling(deployment: Deployment, involved: Iterable[Given]) -> Severity:
    """The most that a clash of these values can be, as an unread file may override some."""
    values = list(involved)
    if deployment.complete and deployment.network_data.readable and deployment.roles_data.readable:
        return "error"
    if any(given.stock for given in values):
        return "note"
    return "error" if len({given.locate().file for given in values}) == 1 else "warning"


def counts_are_known(deployment: Deployment) -> bool:
    """False where an unread file, or node provisioning, may set counts and host names."""
    provisioned = "--baremetal-deployment" in deployment.command.flags
    return deployment.complete and deployment.roles_data.readable and not provisioned


def _holds(data: Any, path: KeyPath) -> bool:
    for step in path:
        in_list = isinstance(data, list) and isinstance(step, int) and 0 <= step < len(data)
        if not in_list and not (isinstance(data, dict) and step in data):
            return False
        data = data[step]
    return True
