"""A Record behaves as the NamedTuple that mypy takes it for."""

import copy
import pickle
from typing import NamedTuple

import pytest

from composer.base.record import Record


class Ours(Record):
    name: str
    parent: Ours | None = None
    count: int = 2

    @property
    def twice(self):
        return 2 * self.count


class Theirs(NamedTuple):
    name: str
    parent: Theirs | None = None
    count: int = 2

    @property
    def twice(self):
        return 2 * self.count


@pytest.mark.parametrize(
    "use",
    [
        lambda kind: kind("a"),
        lambda kind: kind(count=3, name="a").twice,
        lambda kind: kind("a")._replace(parent=kind("b")),
        lambda kind: kind._make(["a", None, 1])._asdict(),
        lambda kind: (kind._fields, kind.__match_args__, hash(kind("a"))),
        lambda kind: copy.deepcopy(kind("a", kind("b"))),
        lambda kind: pickle.loads(pickle.dumps(kind("a"))),
    ],
)
def test_it_gives_the_same(use):
    assert repr(use(Ours)) == repr(use(Theirs)).replace("Theirs", "Ours")


@pytest.mark.parametrize("kind", [Ours, Theirs])
def test_it_refuses_the_same(kind):
    for misuse in (kind, lambda: kind("a", size=1), lambda: kind("a")._replace(size=1)):
        with pytest.raises(TypeError):
            misuse()
    with pytest.raises(TypeError):
        kind._make(["a"])
    for field in ("name", "size"):
        with pytest.raises(AttributeError):
            setattr(kind("a"), field, 1)
