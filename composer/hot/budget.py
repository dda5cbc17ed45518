"""How much an evaluation may do and make, so that a runaway template is refused early.

Work is counted, not timed, so a template is refused on every machine or on none. A step is about
what it takes to look at one item of a list.
"""

from typing import Any

from composer.hot.failure import RunawayError

FIRST_STEPS = 4_000_000
# What the deployment's own size adds: a stack for a host, a port or a service of a role.
STEPS_PER_STACK = 500
STEPS_PER_PATTERN_STEP = 2
MOST_RESOURCES = 200_000
# A stock stack brings its own steps, so nothing else bounds a list that asks for one over and over.
MOST_REPEATS = 500
FREE_COPIES = 3
# In bytes of JSON text, roughly.
LARGEST_VALUE = 20_000_000
ITEM = 20


def afford(size: int) -> None:
    if size > LARGEST_VALUE:
        raise RunawayError(f"A value grows past {LARGEST_VALUE // 1_000_000} MB here.")


class EvaluationBudget:
    def __init__(self) -> None:
        self.steps_allowed: float = FIRST_STEPS
        self.steps_taken = 0.0
        self.resources = self.repeats = 0
        # Holding the value keeps its id from being used again.
        self._sizes: dict[int, tuple[int, Any]] = {}

    def work(self, count: float) -> None:
        self.steps_taken += count
        if self.steps_taken > self.steps_allowed:
            raise RunawayError("The templates take too many steps to work out.")

    def spend(self, size: int) -> None:
        """For making a value, or reading all of one."""
        afford(size)
        self.work(size / (2 * ITEM))

    def add_resources(self, count: int) -> None:
        self.resources += count
        if self.resources > MOST_RESOURCES:
            raise RunawayError(f"The stack has more than {MOST_RESOURCES:,} resources.")

    def add_copies(self, name: str, count: int) -> None:
        """For the members of one chain that are all the stock template `name`."""
        self.repeats += max(0, count - FREE_COPIES)
        if self.repeats > MOST_REPEATS:
            raise RunawayError(
                f"The lists of services repeat stock templates more than {MOST_REPEATS:,} times: "
                f"one has {name} {count:,} times.",
                "List each service once in a role.",
            )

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

    def items_in(self, value: Any) -> int:
        return self.size_of(value) // ITEM
