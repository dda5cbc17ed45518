"""How much an evaluation may make, so that a runaway template is refused early."""

from typing import Any

from composer.hot.failure import RunawayError

# In bytes of JSON text, roughly.
LARGEST_VALUE = 20_000_000
MOST_IN_ALL = 200_000_000
MOST_RESOURCES = 200_000
MOST_COMPARED = 1_000_000_000
ITEM = 20


def afford(size: int) -> None:
    if size > LARGEST_VALUE:
        raise RunawayError(f"A value grows past {LARGEST_VALUE // 1_000_000} MB here.")


class EvaluationBudget:
    def __init__(self) -> None:
        self._spent = 0
        self._resources = 0
        # Holding the value keeps its id from being used again.
        self._sizes: dict[int, tuple[int, Any]] = {}

    def spend(self, size: int) -> None:
        self._spent += size
        afford(size)
        if self._spent > MOST_IN_ALL:
            raise RunawayError(f"The templates make over {MOST_IN_ALL // 1_000_000} MB of values.")

    def compare(self, size: int) -> None:
        """For a function that looks for each of many things in each of many."""
        if size > MOST_COMPARED:
            raise RunawayError(f"A function compares over {MOST_COMPARED // 1_000_000:,} MB here.")

    def add_resources(self, count: int) -> None:
        self._resources += count
        if self._resources > MOST_RESOURCES:
            raise RunawayError(f"The stack has more than {MOST_RESOURCES:,} resources.")

    def size_of(self, value: Any) -> int:
        """With each part counted as often as it is held, but visited once."""
        if isinstance(value, str):
            return ITEM + len(value)
        if not isinstance(value, (dict, list)):
            return ITEM
        known = self._sizes.get(id(value))
        if known is None:
            parts = [*value, *value.values()] if isinstance(value, dict) else value
            known = self._sizes[id(value)] = ITEM + sum(map(self.size_of, parts)), value
        return known[0]
