"""What the rules on features share: going through roles, and through the keys of a map."""

import os
import re
from collections.abc import Callable, Collection, Iterable, Iterator

from composer.base.findings import Severity
from composer.base.wording import nearest
from composer.checks.blame import at_key, bare, gravest_on_role, mildest
from composer.checks.rule import Problem
from composer.overcloud.cpus import is_literal
from composer.overcloud.overcloud import Overcloud
from composer.overcloud.roles import Role
from composer.overcloud.value import Value

# mount cuts at the first colon, which spoils a URL and a bare IPv6 address.
MOUNTABLE_SHARE = r"(\[[^]]+]|[^\s:/]+):(?!//|[^/]*:).*"


def on_each_role(
    overcloud: Overcloud, find: Callable[[Overcloud, Role], Iterable[Problem]]
) -> Iterator[Problem]:
    """A value that several roles share gives one problem. `find` must state each severity."""
    seen = set()
    for role in sorted(overcloud.roles, key=lambda role: role.count <= 0):
        for problem in find(overcloud, role):
            if (place := (problem.position, problem.message)) not in seen:
                seen.add(place)
                gravest = gravest_on_role(role) if role.count_is_known else "error"
                yield problem._replace(severity=mildest(problem.severity or "error", gravest))


def with_role_values(overcloud: Overcloud, name: str) -> list[Value]:
    """The parameter, and what each <Role>Parameters holds under its name."""
    own = (overcloud.parameter(each).part(name) for each in overcloud.role_parameter_maps)
    values = [overcloud.parameter(name), *(each._replace(name=name) for each in own)]
    return [each for each in values if each.value and not each.is_default]


def in_use(overcloud: Overcloud, *names: str) -> list[Value]:
    """None unless all are read, and the site has had a say in one."""
    values = [overcloud.parameter(name) for name in names]
    are_read = all(name in overcloud.parameter_names.active for name in names)
    is_chosen = any(not each.stock for each in values)
    return values if are_read and is_chosen and all(map(is_literal, values)) else []


def is_all_read(overcloud: Overcloud) -> bool:
    """Whether a setting that is not seen is likely to be missing from the deploy."""
    command = overcloud.deployment.command
    is_site = command.deploys or command.names_a_site
    return overcloud.counts_are_known and is_site and command.plan_file is None


def if_unset(overcloud: Overcloud, severity: Severity = "error") -> Severity:
    """Only a whole deploy makes it sure that no other file has the setting."""
    return severity if overcloud.deployment.command.deploys else mildest(severity, "warning")


def names_an_option(written: str) -> bool:
    """oslo.config puts the value of another option in place of $word."""
    return bool(re.search(r"\$[A-Za-z_]", written.replace("\\$", "$$").replace("$$", " ")))


def recorded_names(file: str) -> list[str]:
    """The words of a file of facts/, after the line that says where they are from."""
    with open(os.path.join(os.path.dirname(__file__), "facts", file)) as stream:
        return stream.read().partition("\n")[2].split()


def misspelt_keys(
    given: Value, known: Collection[str], severity: Severity = "warning"
) -> Iterator[Problem]:
    """For a map that may hold other keys too: only near misses count."""
    for key, value in given.entries():
        meant = None if key in known else nearest(key, known, 0.87)
        if meant and given.part(meant).value is None:
            message = f"Nothing reads {bare(key)} in {given.name}."
            yield at_key(value, message, f"Did you mean {meant}?", severity)
