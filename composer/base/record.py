"""`typing.NamedTuple`, made in a third of the time.

That compiles a constructor for each class, and a run makes a hundred. Here records of one length
share the compiled code.
"""

import annotationlib
import collections
import functools
from collections.abc import Iterable
from types import FunctionType
from typing import TYPE_CHECKING, Any, Self


class _Tuple(tuple[Any, ...]):
    __slots__ = ()
    _fields: tuple[str, ...]

    @classmethod
    def _make(cls, values: Iterable[Any]) -> Self:
        made = tuple.__new__(cls, values)
        if len(made) != len(cls._fields):
            raise TypeError(f"{cls.__name__} has {len(cls._fields)} fields, not {len(made)}")
        return made

    def _replace(self, /, **changes: Any) -> Self:
        changed = tuple.__new__(type(self), map(changes.pop, self._fields, self))
        if changes:
            raise TypeError(f"{type(self).__name__} has no field {min(changes)}")
        return changed

    def _asdict(self) -> dict[str, Any]:
        return dict(zip(self._fields, self))

    def __getnewargs__(self) -> tuple[Any, ...]:
        return tuple(self)

    def __repr__(self) -> str:
        fields = ", ".join(f"{name}={value!r}" for name, value in self._asdict().items())
        return f"{type(self).__name__}({fields})"


@functools.cache
def _plain(length: int) -> Any:
    return collections.namedtuple("Plain", [""] * length, rename=True)


def _members(fields: tuple[str, ...], defaults: tuple[Any, ...]) -> dict[str, Any]:
    plain = _plain(len(fields))
    code = plain.__new__.__code__.replace(co_varnames=("_cls", *fields))
    return {
        "__new__": FunctionType(code, plain.__new__.__globals__, "__new__", defaults),
        "__slots__": (),
        "__match_args__": fields,
        "_fields": fields,
        **{field: getattr(plain, place) for field, place in zip(fields, plain._fields)},
    }


class _RecordType(type):
    def __new__(cls, name: str, bases: tuple[type, ...], body: dict[str, Any]) -> Any:
        annotate: Any = annotationlib.get_annotate_from_class_namespace(body)
        fields = tuple(
            annotationlib.call_annotate_function(annotate, annotationlib.Format.FORWARDREF)
        )
        defaults = tuple(body[field] for field in fields if field in body)
        return type(name, (_Tuple,), body | _members(fields, defaults))


if TYPE_CHECKING:
    from typing import NamedTuple as Record
else:
    Record = type.__new__(_RecordType, "Record", (), {})

__all__ = ["Record"]
