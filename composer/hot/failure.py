"""The ways in which evaluating fails. No message quotes a value, which may be a secret."""

from typing import Any, Literal, NoReturn

from composer.base.record import Record
from composer.base.schema import kind_of
from composer.base.unknown import Undecided
lazy from composer.deployment.files import Location
lazy from composer.hot.stack import NestedStack

# form: the template is written wrongly. reference: it names what it lacks. value: a function or a
# resource cannot take a value. interface: a type, file, property or parameter does not fit the
# registry and the environments. limit: the evaluation was stopped.
type FailureKind = Literal["form", "reference", "value", "interface", "limit"]


class Failure(Record):
    kind: FailureKind
    stack: NestedStack
    # The keys that lead to the place in the stack's template.
    path: tuple[Any, ...]
    # What is evaluated there.
    node: Any
    message: str
    fix: str
    # The name that a reference misses.
    name: str

    @property
    def place(self) -> tuple[Location, tuple[Any, ...]]:
        return self.stack.template.location, self.path


class MisuseError(Exception):
    """Raised by code that does not know where in a template it is at work."""

    def __init__(
        self, message: str, fix: str = "", kind: FailureKind = "value", name: str = ""
    ) -> None:
        self.message, self.fix, self.kind, self.name = message, fix, kind, name
        # The keys that lead from a resource's properties to the value at fault.
        self.inside: tuple[Any, ...] = ()


class NotDecidedError(Exception):
    """The result depends on a value that is not known here."""

    def __init__(self, value: Undecided) -> None:
        self.value = value


class RunawayError(Exception):
    """Ends the whole evaluation."""

    def __init__(self, message: str, fix: str = "") -> None:
        self.message, self.fix = message, fix
        self.place: tuple[NestedStack, Any] | None = None


def decided(value: Any) -> Any:
    if type(value) is Undecided:
        raise NotDecidedError(value)
    return value


def refuse(subject: str, wanted: str, value: Any) -> NoReturn:
    raise MisuseError(f"{subject} must be {wanted}, but is {kind_of(decided(value))}.")
