"""Bounds on the work that one script may cause. They count steps, never time."""

from collections.abc import Iterator
from contextlib import contextmanager

from composer.base.errors import InputError
from composer.base.files import INPUT_LIMIT
from composer.base.findings import Position

MAX_SCRIPT_BYTES = 128 * 2**10
# For one reading, and for the readings of all of a script's cases together.
MAX_STEPS = 300_000
MAX_STEPS_IN_ALL = 1_000_000
MAX_NESTING = 60
MAX_COMMANDS = 50
CHARACTERS_PER_STEP = 16


def past_limit(position: Position, what: str) -> InputError:
    fix = "Split the script, or give the flags to compose-env check without --script."
    return INPUT_LIMIT.refusal(position, "", f"The script {what}.", fix)


class Budget:
    def __init__(self, position: Position) -> None:
        # The command being read, where a limit is reported.
        self.position = position
        self.steps = 0.0
        self._depth = 0

    def spend(self, steps: int = 1, characters: int = 0) -> None:
        self.steps += steps + characters / CHARACTERS_PER_STEP
        if self.steps > MAX_STEPS:
            raise past_limit(self.position, f"takes more than {MAX_STEPS:,} steps to read")

    @contextmanager
    def nested(self) -> Iterator[None]:
        self.spend(2)
        if self._depth == MAX_NESTING:
            raise past_limit(self.position, f"nests more than {MAX_NESTING} deep, or calls itself")
        self._depth += 1
        try:
            yield
        finally:
            self._depth -= 1
