"""Services that need or exclude each other."""

import functools
import re
from collections.abc import Iterator

from composer.base.findings import Severity
from composer.base.rule import Rule
from composer.base.wording import listed
from composer.checks.blame import (
    gravest_on_role,
    mildest,
)
from composer.checks.rule import Problem, checks
from composer.checks.services.requirements import (
    CONTAINER,
    EXCLUSIONS,
    NEEDS,
    PACEMAKER_MANAGED,
    TLS_AWARE,
    Need,
)
from composer.overcloud.overcloud import Overcloud
from composer.overcloud.roles import Role, template_of
from composer.templates.names import full_name

_IMAGE = re.compile(r"(Docker|Container)\w*Image")


EXCLUSIVE_SERVICES = Rule(
    "exclusive-services",
    "warning",
    """Two services do the same job, such as OVNController and NeutronOvsAgent on one role, or
    SwiftProxy and CephRgw in one overcloud. Pacemaker with PacemakerRemote is an error.""",
    """
      $ compose-env check --release train -e site.yaml
      # site.yaml
      parameter_defaults:
        ComputeServices:
          - OS::TripleO::Services::Timesync
    -     - OS::TripleO::Services::Ptp
    - resource_registry:
    -   OS::TripleO::Services::Ptp:
    -     /usr/share/openstack-tripleo-heat-templates/deployment/time/ptp-baremetal-ansible.yaml
    """,
)


@checks(EXCLUSIVE_SERVICES, even_in_stock=True)
def exclusive(overcloud: Overcloud) -> Iterator[Problem]:
    deployment = overcloud.deployment
    roles = overcloud.roles
    everywhere = {s: role for role in roles if role.count > 0 for s in role.running}
    for these, those, reason, severity, same_role in EXCLUSIONS:
        groups = [dict.fromkeys(r.running, r) for r in roles] if same_role else [everywhere]
        for group in groups:
            pairs = ((a, b) for a in these.split() for b in those.split())
            for one, other in (pair for pair in pairs if pair[0] in group and pair[1] in group):
                resolved = (deployment.registry.resolve(full_name(s)) for s in (one, other))
                if len({resolution.location for resolution in resolved}) == 1:
                    continue
                role = group[one]
                where = f"{role.name} runs" if same_role else "The overcloud runs"
                yield Problem(
                    role.locate(one),
                    full_name(one),
                    f"{where} {one} and {other}, which both {reason}.",
                    "Remove one from the role, or map it to OS::Heat::None.",
                    mildest(
                        severity,
                        gravest_on_role(role)
                        if deployment.complete or not role.has_stock_list
                        else "note",
                    ),
                )


MISSING_SERVICE = Rule(
    "missing-service",
    "warning",
    """A service runs without one that it needs: containers without a runtime or
    ContainerImagePrepare, an RBD backend without a Ceph client, NovaCompute without NovaLibvirt,
    and the like. Heat accepts it, and the deploy or the service fails later. MySQL without
    Clustercheck, and a Pacemaker template on a role that does not list Pacemaker, are errors. On a
    role that is meant to have no nodes it is a note.""",
    """
      $ compose-env check --release train -e site.yaml
      # site.yaml
      parameter_defaults:
        ComputeServices:
          - OS::TripleO::Services::Iscsid
    +     - OS::TripleO::Services::Podman
    """,
)


@checks(MISSING_SERVICE, even_in_stock=True)
def missing(overcloud: Overcloud) -> Iterator[Problem]:
    said: set[tuple[str, str]] = set()
    for role, service, need in unmet_needs(overcloud):
        scope = role.name if need.same_role else ""
        if (scope, need.any_of) not in said:
            said.add((scope, need.any_of))
            yield _missing(overcloud, role, service, need)


def unmet_needs(overcloud: Overcloud) -> Iterator[tuple[Role, str, Need]]:
    roles = sorted(overcloud.roles, key=lambda role: role.count <= 0)
    anywhere = {service for role in roles for service in role.running}
    staffed = [role for role in roles if role.count > 0 or not overcloud.counts_are_known]
    kinds = functools.cache(lambda service: _kinds(overcloud, service))
    for need in NEEDS:
        options, subjects = need.any_of.split(), set(need.services.split())
        if not need.even_if_off and not _turned_on(overcloud, need):
            continue
        if need.for_instances and "NovaCompute" not in anywhere:
            continue
        if need.central_only and not any("Keystone" in role.listed for role in staffed):
            continue
        for role in roles:
            here = role.listed if need.listing_is_enough else role.running
            elsewhere = overcloud.running if role.count > 0 else anywhere
            present = here if need.same_role else elsewhere
            if any(option in present for option in options) or not _holds(role, need):
                continue
            for service in role.running:
                meant = service in subjects or subjects & kinds(service)
                if meant and (need.kind is None or need.kind in kinds(service)):
                    yield role, service, need
                    break


def _turned_on(overcloud: Overcloud, need: Need) -> list[str]:
    return [s for s in need.any_of.split() if overcloud.deployment.registry.is_on(full_name(s))]


def _kinds(overcloud: Overcloud, service: str) -> set[str]:
    deployment = overcloud.deployment
    location = deployment.registry.resolve(full_name(service)).location
    template = template_of(deployment, service)
    if template is None or location is None or not location.in_tree:
        return set()
    kinds = {CONTAINER} if any(map(_IMAGE.fullmatch, template.parameters)) else set()
    if "EnableInternalTLS" in template.parameters:
        kinds.add(TLS_AWARE)
    managed = re.search(r"/pacemaker/(?!clustercheck|pacemaker)|-pacemaker-", location.path)
    return kinds | {PACEMAKER_MANAGED} if managed else kinds


def _holds(role: Role, need: Need) -> bool:
    if need.beside and need.beside not in role.running:
        return False
    if need.unless_off and role.parameter(need.unless_off).value is False:
        return False
    if need.when is None:
        return True
    name, wanted = need.when
    return bool(role.parameter(name).if_set.value == wanted)


def _missing(overcloud: Overcloud, role: Role, service: str, need: Need) -> Problem:
    deployment = overcloud.deployment
    options = need.any_of.split()
    available = _turned_on(overcloud, need)
    off = [option for option in options if option in role.listed]
    severity: Severity = need.severity
    if off and need.same_role:
        # Vendors' trees turn more on by default, and so may a file that could not be read.
        severity = "warning" if deployment.complete else "note"
    idle = [r for r in overcloud.roles if not need.same_role and r.running.keys() & {*options}]
    if idle:
        fix = f"{idle[0].name} has it, but no nodes: set {idle[0].name}Count."
    elif available:
        fix = f"Add {full_name(available[0])} to {role.name if need.same_role else 'a role'}"
        fix += f", or turn on {listed(off, 'or', most=3)}." if off else "."
    elif off:
        fix = f"Add the environment that turns {off[0]} on."
    else:
        fix = f"Add {full_name(options[0])} to {role.name} and turn it on, or use another template."
    known = [option for option in options if full_name(option) in deployment.registry.mappings]
    names = listed(list(dict.fromkeys([*available, *off, *known] or options))[:2], "or")
    where = "on the same role" if need.same_role else "on some role"
    comma = "," if need.reason.startswith(("or ", "as ")) else ""
    return Problem(
        role.locate(service),
        full_name((available or off or options)[0]),
        f"{service} on {role.name} needs {names} {where}{comma} {need.reason}.",
        fix,
        mildest(severity, gravest_on_role(role)),
    )


@checks(MISSING_SERVICE, even_in_stock=True)
def computes_without_a_cloud(overcloud: Overcloud) -> Iterator[Problem]:
    """A stack of compute nodes alone finds its cloud through what another stack exported."""
    running, is_whole = overcloud.running, overcloud.deployment.command.deploys
    if not is_whole or not overcloud.counts_are_known or running & {"Keystone", "NovaConductor"}:
        return
    if overcloud.deployment.absent or overcloud.parameter("EndpointMapOverride").value:
        return
    for role in [r for r in overcloud.roles if r.count > 0 and "NovaCompute" in r.running][:1]:
        idle = next((each for each in overcloud.roles if "Keystone" in each.running), None)
        message = (
            f"{role.name} has no cloud to join: no node runs Keystone, "
            "and EndpointMapOverride is not set."
        )
        fix = "Add the file that `openstack overcloud export` writes for the central stack"
        fix += f", or set {idle.name}Count." if idle else "."
        count = overcloud.parameter(f"{idle.name}Count") if idle else None
        position = count.locate() if count and not count.stock else role.locate("NovaCompute")
        yield Problem(position, full_name("Keystone"), message, fix)
