"""How Red Hat's templates differ from the branches that they are built on.

docs/releases.md says what was seen in a copy of Red Hat's templates, and what is inferred.
"""

import re
from collections.abc import Callable

from composer.base.record import Record
from composer.templates.facts import read_facts
from composer.templates.names import NONE, PLAN_ENVIRONMENT, SERVICE_PREFIX
from composer.templates.releases import Release

_REGISTRY = "overcloud-resource-registry-puppet.j2.yaml"
_HA = "environments/docker-ha.yaml"
_NOVA_COMPUTE = "deployment/nova/nova-compute-container-puppet.yaml"
_RHEL_9_MACHINE = "x86_64=pc-q35-rhel9.0.0"

_WITH_PLAN = ("13", "14", "15", "16", "16.0", "16.1", "16.2")
_ON_RHEL_8 = ("15", "16", "16.0", "16.1", "16.2")
_16 = ("16", "16.0", "16.1", "16.2")
_WITHOUT_SAHARA = ("16", "16.1", "16.2")
_EARLY_16 = ("16.0", "16.1")
_17_1 = ("17", "17.1")


class Amendment(Record):
    """To a file's lines in the catalog. Without `old`, `new` is added; the file may be new."""

    numbers: tuple[str, ...]
    path: str
    new: str
    old: str = ""


def _remapped(numbers: tuple[str, ...], service: str, old: str, new: str) -> Amendment:
    key = f"{SERVICE_PREFIX}{service}"
    return Amendment(numbers, _REGISTRY, f"{key}: {new}" if new else "", f"{key}: {old}")


def _known_service(numbers: tuple[str, ...], service: str) -> Amendment:
    last = f"{SERVICE_PREFIX}BootParams:"
    return Amendment(numbers, _REGISTRY, f"{SERVICE_PREFIX}{service}: {NONE}\n|  {last}", last)


def _sahara_off(part: str) -> tuple[Amendment, ...]:
    template = f"deployment/sahara/disable-sahara-{part}.yaml"
    mapping = f"|  {SERVICE_PREFIX}Sahara{part.capitalize()}: ../{template}"
    service = f"deployment/sahara/sahara-{part}-container-puppet.yaml"
    interface = (
        "DefaultPasswords",
        "EndpointMap",
        "RoleParameters",
        "ServiceData",
        "ServiceNetMap",
    )
    lines = [
        f"service sahara_{part}",
        'string RoleName = ""',
        *(f"json {n} = {{}}" for n in interface),
    ]
    return (
        Amendment(_WITHOUT_SAHARA, "environments/disable-sahara.yaml", mapping),
        Amendment(_WITHOUT_SAHARA, template, "\n".join([*lines, "|heat_template_version: rocky"])),
        Amendment(_WITHOUT_SAHARA, service, "boolean EnableSahara = false"),
    )


AMENDMENTS = (
    Amendment(_WITH_PLAN, PLAN_ENVIRONMENT, f"|  - path: {_HA}"),
    Amendment(_ON_RHEL_8, _HA, "ContainerCli: podman", "ContainerCli: docker"),
    _remapped(_ON_RHEL_8, "Podman", NONE, "deployment/podman/podman-baremetal-ansible.yaml"),
    _remapped(
        _ON_RHEL_8, "Docker", "deployment/deprecated/docker/docker-baremetal-ansible.yaml", NONE
    ),
    *(
        _remapped(_16, f"OpenShift::{part}", NONE, "")
        for part in ("Master", "Worker", "Infra", "GlusterFS")
    ),
    Amendment(_WITHOUT_SAHARA, "environments/disable-sahara.yaml", "3|resource_registry:"),
    *_sahara_off("api"),
    *_sahara_off("engine"),
    # What the branch still had when 16.0 and 16.1 were made.
    _known_service(_EARLY_16, "SkydiveAgent"),
    _known_service(_EARLY_16, "SkydiveAnalyzer"),
    Amendment(_EARLY_16, "deployment/nova/nova-base-puppet.yaml", "boolean NovaIPv6 = false"),
    Amendment(_EARLY_16, _NOVA_COMPUTE, 'string NovaComputeLibvirtVifDriver = ""'),
    Amendment(
        _EARLY_16,
        "deployment/tripleo-packages/tripleo-packages-baremetal-puppet.yaml",
        'string FastForwardRepoType = "tripleo-repos"\n'
        "json FastForwardRepoArgs = {}\n"
        'string FastForwardCustomRepoScriptContent = ""',
    ),
    _known_service(_17_1, "ManilaBackendFlashBlade"),
    Amendment(_17_1, _NOVA_COMPUTE, f'"{_RHEL_9_MACHINE}"', '"x86_64=q35"'),
)
# Files that Red Hat took from a later branch: its numbers, the branch, and the files.
BACKPORTS = (
    (
        _17_1,
        "zed",
        (
            "environments/manila-flashblade-config.yaml",
            "deployment/manila/manila-backend-flashblade-puppet.yaml",
        ),
    ),
)


def with_red_hats_differences(facts: dict[str, str], release: Release) -> dict[str, str]:
    for numbers, path, new, old in AMENDMENTS:
        if release.red_hat in numbers:
            lines = facts.get(path, "")
            facts[path] = lines.replace(old, new) if old else f"{lines}\n{new}"
    for numbers, branch, paths in BACKPORTS:
        if release.red_hat in numbers:
            later = read_facts(branch)
            facts.update({path: later[path] for path in paths})
    return facts


def recognised(branch: Release, text_of: Callable[[str], str]) -> Release:
    """Red Hat's release, if a tree of the branch says what only Red Hat's builds say."""
    numbers = branch.red_hat_numbers
    with_pacemaker = re.search(rf"(?m)^[^#\n]*path\W+{_HA}", text_of(PLAN_ENVIRONMENT))
    if numbers and (with_pacemaker or _RHEL_9_MACHINE in text_of(_NOVA_COMPUTE)):
        return branch._replace(red_hat=numbers[0])
    return branch
