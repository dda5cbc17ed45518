"""A rule that judges an overcloud, and what it yields."""

from collections.abc import Callable, Iterable, Mapping

from composer.base.findings import Finding, Position, Severity
from composer.base.record import Record
from composer.base.rule import Rule
lazy from composer.overcloud.overcloud import Overcloud

type Find = Callable[[Overcloud], Iterable[Problem]]


class Problem(Record):
    position: Position
    key: str
    message: str
    fix: str
    # Where this case is not of the rule's usual severity.
    severity: Severity | None = None
    # Whether this case counts in a stock file too, although the rule's others do not.
    even_in_stock: bool = False

    @classmethod
    def of(cls, finding: Finding) -> Problem:
        """What a lower layer found, for the engine to weigh."""
        return cls(finding.position, finding.key, finding.message, finding.fix)


class Check(Record):
    rule: Rule
    find: Find
    # A blemish in one of the tree's own files is only a note, unless it stops or harms the deploy.
    even_in_stock: bool
    # Whether it runs only when no other check has found an error.
    last_resort: bool
    # A rule whose warning at the same place says no more than an error of this check does.
    supersedes: Rule | None = None


CHECKS: list[Check] = []


def checks(
    judged_by: Rule,
    *,
    even_in_stock: bool = False,
    last_resort: bool = False,
    supersedes: Rule | None = None,
) -> Callable[[Find], Find]:
    """Makes the engine run the function. Several functions may serve one rule."""

    def register(find: Find) -> Find:
        CHECKS.append(Check(judged_by, find, even_in_stock, last_resort, supersedes))
        return find

    return register


def unmentioned(subjects: Mapping[str, str], names: Iterable[object]) -> list[str]:
    """The modules none of whose words, given with spaces between, lies in any of `names`."""
    text = str(list(names))
    return [
        module
        for module, words in subjects.items()
        if not any(word in text for word in words.split())
    ]
