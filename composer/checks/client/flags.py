"""What the release's client refuses by looking at its arguments alone."""

import ipaddress
from collections.abc import Iterator

from composer.base.rule import Rule
from composer.base.wording import listed
from composer.checks.rule import Problem, checks
from composer.command.answers import INVALID_ANSWERS
from composer.command.clients import (
    COMMANDS,
    GLOBAL_FLAGS,
    CommandFacts,
    flags_by_release,
    meanings,
)
from composer.command.flags import INVALID_ARGUMENT, LACKS_VALUE_FIX, UNKNOWN_FLAG, ambiguous
from composer.command.model import STANDALONE, TypedFlag
from composer.overcloud.overcloud import Overcloud

REFUSED_FLAG = Rule(
    "refused-flag",
    "error",
    """The release's client still parses the flag, and then stops: the flag is no longer supported,
    needs another flag, or conflicts with one.""",
    """
    - $ compose-env check --release train --templates --deployed-server
    + $ compose-env check --release train --templates --deployed-server --disable-validations
    """,
)

_ROLES = {
    "block-storage": "BlockStorage",
    "ceph-storage": "CephStorage",
    "compute": "Compute",
    "control": "Controller",
    "swift-storage": "ObjectStorage",
}
_INSTEAD = {
    **{f"--{word}-scale": f"Set {role}Count instead." for word, role in _ROLES.items()},
    **{f"--{word}-flavor": f"Set Overcloud{role}Flavor instead." for word, role in _ROLES.items()},
    "--plan-environment-file": "Remove it, and pass the environments that it lists with -e.",
    "--provision-nodes": "Provision the nodes with -b instead.",
    "--rhel-reg": "Pass environments/rhsm.yaml and set RhsmVars instead.",
    "--update-plan-only": "Remove it. To stop once the stack is made, pass --stack-only.",
}


@checks(UNKNOWN_FLAG, even_in_stock=True)
def unknown_flags(overcloud: Overcloud) -> Iterator[Problem]:
    command, release = overcloud.deployment.command, overcloud.release
    flags, by_release = _flags(overcloud), flags_by_release(command.action)
    if not flags:
        message = f"The {release.label} client has no openstack {command.action}."
        fix = f"It is in {_span(list(by_release))}. Remove the command, or name that release."
        yield Problem(command.position, command.action, message, fix)
        return
    for typed in command.typed_flags:
        if meanings(typed.written, flags):
            continue
        having = [name for name, others in by_release.items() if typed.flag in others]
        doubtful = release.red_hat and (
            not having or typed.flag in _facts(overcloud).perhaps_backported
        )
        if doubtful:
            message = f"The official {release.title} client has no flag {typed.written}."
            fix = "Correct it, unless Red Hat's client adds it."
            yield Problem(typed.position, typed.written, message, fix, "warning")
            continue
        message = f"In {release.label}, openstack {command.action} has no flag {typed.written}."
        fix = f"Remove it: it is in {_span(having)}." if having else "Correct it, or remove it."
        yield Problem(typed.position, typed.written, message, _INSTEAD.get(typed.flag, fix))


@checks(INVALID_ARGUMENT, even_in_stock=True)
def flags_read_otherwise(overcloud: Overcloud) -> Iterator[Problem]:
    """An abbreviation, or a flag without its value, may be right on another release only."""
    flags = _flags(overcloud)
    for typed in overcloud.deployment.command.typed_flags:
        meant = meanings(typed.written, flags)
        if len(meant) > 1:
            finding = ambiguous(typed.written, meant, typed.position)
            yield Problem.of(finding)
        elif meant and meant != [typed.flag]:
            message = f"In {overcloud.release.label}, {typed.written} is short for {meant[0]}."
            yield Problem(typed.position, typed.written, message, "Write that, or remove it.")
        elif typed.flag in flags:
            yield from _wrong_value(typed, flags[typed.flag])


def _wrong_value(typed: TypedFlag, takes: str) -> Iterator[Problem]:
    if takes in ("=", "#") and not typed.has_value:
        yield Problem(typed.position, typed.flag, f"{typed.flag} lacks its value.", LACKS_VALUE_FIX)
    elif typed.has_value and not takes:
        message = f"{typed.flag} takes no value."
        yield Problem(typed.position, typed.flag, message, "Remove the value.")


@checks(REFUSED_FLAG, even_in_stock=True)
def refused_flags(overcloud: Overcloud) -> Iterator[Problem]:
    command, facts = overcloud.deployment.command, _facts(overcloud)
    if command.is_standalone:
        return
    client = f"The {overcloud.release.label} client"
    # Where an earlier step provisions the nodes, -b only tells us which file it reads.
    inputs = ["--baremetal-deployment"] if "nodes" in command.absent.values() else []
    for flag in sorted(command.flags.keys() & _flags(overcloud).keys() - set(inputs)):
        at = command.locate_flag(flag)
        if flag in facts.refused:
            yield Problem(at, flag, f"{client} refuses {flag}.", _INSTEAD[flag])
        for other in filter(command.flags.__contains__, facts.conflicts.get(flag, ())):
            message = f"{client} refuses {flag} together with {other}."
            yield Problem(command.locate_flag(other), other, message, "Remove one of them.")
        needed = facts.needs.get(flag, ())
        if flag == "--rhel-reg" and command.flags.get("--reg-method") != "portal":
            needed += ("--reg-sat-url",)
        lacking = [other for other in needed if other not in command.flags]
        # Files that are checked on their own may come with a part of the flags.
        if lacking and command.deploys and command.complete:
            message = f"{client} refuses {flag} without {listed(lacking)}."
            yield Problem(at, flag, message, f"Add {listed(lacking)}.")


@checks(REFUSED_FLAG, even_in_stock=True)
def standalone_flags(overcloud: Overcloud) -> Iterator[Problem]:
    command = overcloud.deployment.command
    if not command.is_standalone:
        return
    for flag in _facts(overcloud).standalone_needs if command.deploys and command.complete else ():
        if flag not in command.flags:
            message = f"In {overcloud.release.label}, openstack {STANDALONE} stops without {flag}."
            yield Problem(command.position, flag, message, "Add it.")
    create, update = "--force-stack-create", "--force-stack-update"
    if create in command.flags and update in command.flags:
        message = f"The client refuses {create} together with {update}."
        yield Problem(command.locate_flag(update), update, message, "Remove one of them.")


@checks(INVALID_ARGUMENT, even_in_stock=True)
def standalone_addresses(overcloud: Overcloud) -> Iterator[Problem]:
    command = overcloud.deployment.command
    for flag in ("--local-ip", "--control-virtual-ip", "--public-virtual-ip"):
        value = command.flags.get(flag) if command.is_standalone else None
        try:
            if value and "?" not in value:
                ipaddress.ip_interface(value)
        except ValueError:
            example = "192.0.2.10/24" if flag == "--local-ip" else "192.0.2.5"
            message, fix = f"{flag} takes an IP address.", f"Write one, such as {example}."
            yield Problem(command.locate_flag(flag), flag, message, fix)


@checks(INVALID_ANSWERS, even_in_stock=True)
def ignored_answers(overcloud: Overcloud) -> Iterator[Problem]:
    command = overcloud.deployment.command
    if _facts(overcloud).answers_name_data:
        return
    files = ("roles", "-r", command.roles_file), ("networks", "-n", command.networks_file)
    for key, flag, file in files:
        if file and file.flag == "--answers-file":
            message = f"The {overcloud.release.label} client ignores {key} in an answers file."
            yield Problem(file.position, key, message, f"Pass the file with {flag}.")


def _facts(overcloud: Overcloud) -> CommandFacts:
    return COMMANDS.row(overcloud.release.name, overcloud.release.red_hat)


def _flags(overcloud: Overcloud) -> dict[str, str]:
    own = _facts(overcloud).flags_of(overcloud.deployment.command.action)
    return {**GLOBAL_FLAGS, **own} if own else {}


def _span(releases: list[str]) -> str:
    first, last = releases[0].capitalize(), releases[-1].capitalize()
    return first if first == last else f"{first} to {last}"
