"""What is left of a range of ports or addresses."""

from __future__ import annotations

from collections.abc import Iterable, Iterator


def gaps(whole: range, taken: Iterable[range]) -> Iterator[range]:
    """The runs of `whole` that none of `taken` covers, lowest first."""
    free = whole.start
    for span in [*sorted(taken, key=lambda span: span.start), range(whole.stop, whole.stop)]:
        if gap := range(free, min(span.start, whole.stop)):
            yield gap
        free = max(free, span.stop)
