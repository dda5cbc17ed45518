"""The shape of roles data and network data."""

import re
from collections.abc import Iterator
from typing import Any

from composer.base.document import Document, KeyPath
from composer.base.findings import Severity
from composer.base.rule import Rule
from composer.base.schema import dotted, faults_by_schema, is_plainly_valid, load_schema
from composer.base.wording import listed, nearest
from composer.checks.blame import (
    bare,
)
from composer.checks.file_kinds import FILE_KINDS, of_another_kind
from composer.checks.rule import Problem, checks
from composer.deployment.data_files import DataFile
from composer.overcloud.overcloud import Overcloud
from composer.overcloud.parameters import definitions
from composer.templates.render import lower_name

_TAGS = (
    "ceph",
    "compute",
    "controller",
    "dpdk",
    "external_bridge",
    "openshift",
    "ovsdpdk",
    "primary",
    "standalone",
    "storage",
)


def _shape(overcloud: Overcloud, data: DataFile, kind: str) -> Iterator[Problem]:
    if data.stock:
        return
    start, flag = data.source.locate(()), FILE_KINDS[kind].flag
    if other := of_another_kind(data.source, kind):
        yield other
    elif data.source.data is None and kind == "networks":
        message = "The file is empty, so the overcloud has no network but ctlplane."
        yield Problem(start, "", message, "List the networks, or write [] for none.", "warning")
    elif not data.source.data and kind == "roles":
        yield Problem(start, "", "The file holds no roles.", f"List some, or leave out {flag}.")
    elif not _fits_schema(overcloud, data, kind):
        yield from _schema_problems(overcloud, data, kind)


def _fits_schema(overcloud: Overcloud, data: DataFile, kind: str) -> bool:
    """These files seldom change, and the validator is slow to load."""
    subject = load_schema(kind), data.source.data
    return overcloud.deployment.catalog.remembered(
        subject, lambda: is_plainly_valid(data.source.data, kind)
    )


def _schema_problems(overcloud: Overcloud, data: DataFile, kind: str) -> Iterator[Problem]:
    names = {index: name for name, index in data.indexes.items()}
    faults = list(faults_by_schema(data.source, kind))
    with_unknown_key = {fault.path for fault in faults if fault.kind == "unknown key"}
    idle_keys: set[str] = set()
    for fault in faults:
        # A key that is missing beside an unknown one is the same mistake.
        if fault.kind == "missing key" and fault.path in with_unknown_key:
            continue
        severity: Severity = "error"
        if fault.kind == "unknown key" and not _is_pool_or_route(fault.path):
            if _templates_read(overcloud, fault.key):
                continue
            nameless = len(fault.path) == 1 and fault.path[0] not in names
            if not nameless and not fault.meant:
                # A key that nothing reads is one custom, however many entries have it.
                severity = "note" if fault.key in idle_keys else "warning"
                idle_keys.add(fault.key)
        subject = None
        if fault.path and isinstance(fault.path[0], int):
            subject = dotted((names.get(fault.path[0], "The entry"), *fault.path[1:]))
        yield Problem(fault.position, fault.key, fault.message(subject), fault.fix, severity)


def _is_pool_or_route(path: KeyPath) -> bool:
    return len(path) > 2 and isinstance(path[-1], int) and bool(re.search("routes|pools", path[-2]))


def _templates_read(overcloud: Overcloud, word: str) -> bool:
    """Whether this tree's Jinja reads a key or tag that the official trees do not."""
    if any(word in _top_keys(kind) for kind in ("roles", "networks")):
        return False
    return word in overcloud.deployment.catalog.tree.jinja_words


def _top_keys(kind: str) -> Any:
    return load_schema(kind)["items"]["properties"]


ROLES_SHAPE = Rule(
    "roles-shape",
    "error",
    """The file given with `-r` does not follow `schemas/roles.json`: it is empty, is another kind
    of file, or has a key that is misspelt or of the wrong type. Rendering ignores a misspelt key,
    so the role gets the default. An unknown key that resembles no known one is a warning, and one
    that the tree's own Jinja files read is accepted.""",
    """
      $ compose-env check --release train -r roles.yaml
      # roles.yaml
      - name: Worker
    -   CountDefalt: 1
    +   CountDefault: 1
        ServicesDefault: [OS::TripleO::Services::Sshd]
    """,
)


@checks(ROLES_SHAPE)
def _roles_shape(overcloud: Overcloud) -> Iterator[Problem]:
    return _shape(overcloud, overcloud.deployment.roles_data, "roles")


NETWORKS_SHAPE = Rule(
    "networks-shape",
    "error",
    """The file given with `-n` does not follow `schemas/networks.json`, which covers versions 1 and
    2 of the format. Unknown keys are judged as in `roles-shape`, except in pools and routes, where
    Heat refuses them all.""",
    """
      $ compose-env check --release wallaby -n networks.yaml
      # networks.yaml
      - name: Storage
        vip: true
        subnets:
    -     storage_subnet: {ip_subnet: 172.16.1.0/24, vlann: 30}
    +     storage_subnet: {ip_subnet: 172.16.1.0/24, vlan: 30}
    """,
)


@checks(NETWORKS_SHAPE)
def _networks_shape(overcloud: Overcloud) -> Iterator[Problem]:
    return _shape(overcloud, overcloud.deployment.network_data, "networks")


REPEATED_DATA_KEY = Rule(
    "repeated-data-key",
    "error",
    """A role or network has a key twice, and the first value is lost. Often the dash that starts
    the next entry is missing. With equal values it is a note.""",
    """
      $ compose-env check --release train -r roles.yaml
      # roles.yaml
      - name: Worker
        ServicesDefault: [OS::TripleO::Services::Sshd]
    -   name: Spare
    + - name: Spare
        ServicesDefault: [OS::TripleO::Services::Sshd]
    """,
)


@checks(REPEATED_DATA_KEY)
def _repeated_keys(overcloud: Overcloud) -> Iterator[Problem]:
    deployment = overcloud.deployment
    for data in (deployment.roles_data, deployment.network_data):
        repeats = data.source.repeated_keys if isinstance(data.source, Document) else []
        # A forgotten dash folds two entries into one, and repeats most of their keys.
        folded = {r.path[0] for r in repeats if r.path[1:] == ("name",) and not r.same_value}
        for path, first, last, same_value in repeats:
            if path[0] in folded and path[1:] != ("name",):
                continue
            message = f"{path[-1]} is also on line {first.line}; only the last counts."
            fix = "Start this entry with a dash." if path[0] in folded else "Keep one of them."
            harmless = same_value or path[-1] == "description"
            yield Problem(last, str(path[-1]), message, fix, "note" if harmless else None)


REPEATED_NAME = Rule(
    "repeated-name",
    "error",
    """Two roles or two networks have one name, or one lower-case name. Their parameters and
    rendered files overwrite each other. Two identical entries are a warning.""",
    """
      $ compose-env check --release train -r roles.yaml
      # roles.yaml
      - {name: Worker, ServicesDefault: [OS::TripleO::Services::Sshd]}
    - - {name: Worker, ServicesDefault: []}
    + - {name: Spare, ServicesDefault: []}
    """,
)


@checks(REPEATED_NAME)
def _repeated_names(overcloud: Overcloud) -> Iterator[Problem]:
    deployment = overcloud.deployment
    for data, noun in ((deployment.roles_data, "role"), (deployment.network_data, "network")):
        items = data.source.data if data.readable and isinstance(data.source.data, list) else []
        # Files are rendered under these names, so two entries cannot share one.
        seen: dict[str, int] = {}
        for index, item in enumerate(items):
            if not isinstance(item, dict) or not isinstance(item.get("name"), str):
                continue
            lower = lower_name(item) if noun == "network" else item["name"].lower()
            first = min(seen.setdefault(name, index) for name in (f" {item['name']}", lower))
            if first != index:
                same = items[first]["name"] == item["name"]
                message = (
                    f"The {noun} on line {data.source.locate((first, 'name')).line} is also "
                    f"called {item['name'] if same else f'{lower} in lower case'}."
                )
                position = data.source.locate((index, "name"), value=True)
                severity: Severity = "warning" if items[first] == item else "error"
                yield Problem(position, item["name"], message, "Rename or remove one.", severity)


UNKNOWN_ROLE_TAG = Rule(
    "unknown-role-tag",
    "warning",
    """A role has a tag that resembles one that the templates act on, such as `compute` or
    `primary`, and so misses that treatment. Any other unknown tag is a note.""",
    """
      $ compose-env check --release train -r roles.yaml
      # roles.yaml
      - name: Worker
    -   tags: [primry]
    +   tags: [primary]
        ServicesDefault: [OS::TripleO::Services::Sshd]
    """,
)


@checks(UNKNOWN_ROLE_TAG)
def _unknown_tags(overcloud: Overcloud) -> Iterator[Problem]:
    for role in definitions(overcloud.deployment.roles_data):
        for tag in role.part("tags").items():
            if not isinstance(tag.value, str) or tag.value in _TAGS:
                continue
            if _templates_read(overcloud, tag.value):
                continue
            inside = (known for known in _TAGS if known in tag.value)
            meant = nearest(tag.value, _TAGS) or next(inside, None)
            lost = meant and meant not in role.value["tags"]
            fix = f"Did you mean {meant}?" if meant else f"The tags in use are {listed(_TAGS)}."
            message = f"No template looks for the tag {bare(tag.value)}."
            yield Problem(tag.locate(), tag.value, message, fix, "warning" if lost else "note")


NO_DEPRECATED_PARAMETERS = Rule(
    "no-deprecated-parameters",
    "error",
    """A role sets `uses_deprecated_params` but names no deprecated parameter. Up to Wallaby its
    template then has an empty parameter group, and Heat refuses the stack.""",
    """
      $ compose-env check --release train -r roles.yaml
      # roles.yaml
      - name: Worker
    -   uses_deprecated_params: true
        ServicesDefault: [OS::TripleO::Services::Sshd]
    """,
)


@checks(NO_DEPRECATED_PARAMETERS, even_in_stock=True)
def _empty_deprecations(overcloud: Overcloud) -> Iterator[Problem]:
    for role in definitions(overcloud.deployment.roles_data):
        flag = role.part("uses_deprecated_params")
        # The role template leaves scheduler hints out of the group.
        grouped = any(
            key.startswith("deprecated_param_") and not key.endswith("scheduler_hints")
            for key, _ in role.entries()
        )
        if (
            flag.value is True
            and not grouped
            and overcloud.release.roles.groups_deprecated_parameters
        ):
            message = (
                f"{role.name} has no deprecated_param_* key, "
                "so its template gets an empty parameter group, which Heat refuses."
            )
            key = "uses_deprecated_params"
            yield Problem(flag.locate(value=False), key, message, f"Remove {key}.")
