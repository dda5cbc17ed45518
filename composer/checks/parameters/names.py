"""Parameters that no template in use declares, or that are on their way out."""

import functools
import re
from collections.abc import Iterator
from itertools import chain

from composer.base.findings import Position, Severity
from composer.base.rule import Rule
from composer.checks.rule import Problem, checks
from composer.deployment.files import Location
from composer.deployment.layer import DEFAULTS, PARAMETERS, REGISTRY, SECTIONS, Layer, Setting
from composer.deployment.usage import file_name
from composer.deployment.values import coerced
from composer.overcloud.overcloud import Overcloud
from composer.overcloud.parameter_names import UnusedName
from composer.overcloud.successors import parameter_successors

_FEATURES = (
    r"RhsmVars|KernelArgs|IsolCpusList|OvsPmdCoreList|NeutronPhysicalDevMappings|SSLCertificate"
    r"|CephExternal(MonHost|MultiConfig)|IdMServer|(Cinder|Manila)Enable\w+Backend"
    r"|MetricsQdrConnectors|NodeDataLookup|NovaComputeAvailabilityZone|Barbican\w+GlobalDefault"
)

UNKNOWN_PARAMETER = Rule(
    "unknown-parameter",
    "warning",
    """No template in the tree, and none of yours, declares the parameter, so Heat drops it in
    silence. A near miss of a declared name is an error. Parameters that only the client reads or
    generates, such as passwords and container images, are known.""",
    """
      $ compose-env check --release train -e site.yaml
      # site.yaml
      parameter_defaults:
    -   SiteTimeServers: [ntp.example.org]
    +   NtpServer: [ntp.example.org]
    """,
)


@checks(UNKNOWN_PARAMETER)
def unknown_parameters(overcloud: Overcloud) -> Iterator[Problem]:
    for setting, stray in _strays(overcloud):
        if not stray.declared_in and not stray.absent_role:
            yield unknown(overcloud, setting.position, setting.key, stray)


def unknown(overcloud: Overcloud, position: Position, name: str, stray: UnusedName) -> Problem:
    if joined := re.match(r"(\w+)[:= ]", name):
        # What follows is the value, which may be a secret.
        message = f"{joined[1]} and its value have run together into one key."
        fix = "Put a colon and a space between them."
        return Problem(position, joined[1], message, fix, "error")
    message = f"No template declares {name}."
    if name == "ExtraFirewallRules" and overcloud.release.nodes.firewall == "puppet":
        fix = "Put the rules under tripleo::firewall::firewall_rules in ExtraConfig."
        return Problem(position, name, message, fix, "error")
    if stray.slip_for:
        fix = f"Write {stray.slip_for}."
        return Problem(position, name, message, fix, "error")
    meant = _successor(overcloud, name) or stray.guess
    fix = f"Did you mean {meant}?" if meant else "Remove it: it has no effect."
    severity: Severity | None = None if overcloud.deployment.usage.whole else "note"
    return Problem(position, name, message, fix, severity)


INACTIVE_PARAMETER = Rule(
    "inactive-parameter",
    "note",
    """The parameter exists, but only in templates that this deployment does not use, usually those
    of a service that is off. It is a warning where a deploy so loses a whole feature, such as
    `RhsmVars`, `KernelArgs` or a storage back end, and where `<Role>Parameters` holds a parameter
    that only the services of other roles read.""",
    """
      $ compose-env check --release train -e site.yaml
      # site.yaml
      parameter_defaults:
        NtpServer: [ntp.example.org]
    -   ManilaWorkers: 4
    """,
)


@checks(INACTIVE_PARAMETER)
def inactive_parameters(overcloud: Overcloud) -> Iterator[Problem]:
    idle_template = functools.cache(lambda layer: _idle_template(overcloud, layer))
    for setting, stray in _strays(overcloud):
        if stray.declared_in and not setting.layer.stock and overcloud.deployment.usage.whole:
            problem = inactive(overcloud, setting.position, setting.key, stray.declared_in)
            is_told = idle_template(setting.layer)
            yield problem if is_told else weighed(overcloud, problem, setting.value)


def weighed(overcloud: Overcloud, problem: Problem, value: object) -> Problem:
    """A leftover does no harm, but nobody sets one of these without wanting the feature."""
    is_wanted = str(value).lower() not in ("none", "false", "", "[]", "{}")
    if is_wanted and overcloud.deployment.command.deploys and re.fullmatch(_FEATURES, problem.key):
        return problem._replace(severity="warning")
    return problem


def inactive(overcloud: Overcloud, position: Position, name: str, at: Location) -> Problem:
    message = f"{name} has no effect: {file_name(at)} declares it, but is not in use."
    return Problem(position, name, message, f"{_how_to_use(overcloud, at)}, or remove the setting.")


IDLE_FILE = Rule(
    "idle-file",
    "warning",
    """The file maps nothing and all its parameters are inactive. Most often the environment that
    turns their service on is missing from the command.""",
    """
      $ compose-env check --release train -e site.yaml
      # site.yaml
      parameter_defaults:
    -   ManilaWorkers: 4
    +   NovaWorkers: 4
    """,
)


@checks(IDLE_FILE)
def idle_files(overcloud: Overcloud) -> Iterator[Problem]:
    for layer in overcloud.parameter_names.layers:
        if unused := _idle_template(overcloud, layer):
            name = file_name(layer.location)
            message = f"{name} has no effect: no template in use declares any of its parameters."
            fix = f"{_how_to_use(overcloud, unused)}, or leave the file out."
            position = layer.named_at if layer.stock else layer.source.locate((DEFAULTS,))
            yield Problem(position, name, message, fix)


def _idle_template(overcloud: Overcloud, layer: Layer) -> Location | None:
    """One that would read the file's parameters, if the file does nothing as it is."""
    names, settings = overcloud.parameter_names, layer.settings(DEFAULTS)
    if not settings or layer.section(REGISTRY) or layer.section(PARAMETERS):
        return None
    if any(setting.key in names.active for setting in settings):
        return None
    strays = [names.unused(setting.key, setting.value) for setting in settings]
    unused = [stray.declared_in for stray in strays if stray and stray.declared_in]
    return unused[0] if len(unused) == len(settings) and overcloud.deployment.usage.whole else None


ABSENT_ROLE = Rule(
    "absent-role",
    "warning",
    """The parameter is named after a role that the roles data lacks, so Heat ignores it. Counting
    nodes for such a role is an error: the deploy succeeds without them. A count of 0 is a note.""",
    """
      $ compose-env check --release train -e site.yaml
      # site.yaml
      parameter_defaults:
    -   NetworkerExtraConfig: {neutron::logging::debug: true}
    +   ControllerExtraConfig: {neutron::logging::debug: true}
    """,
)


@checks(ABSENT_ROLE)
def absent_roles(overcloud: Overcloud) -> Iterator[Problem]:
    deployment = overcloud.deployment
    if not deployment.roles_data.readable:
        return
    names = overcloud.parameter_names
    last_written = {each.key: each for each in names.settings()}
    for setting, stray in _strays(overcloud):
        if (role := stray.absent_role) is None:
            continue
        # Where Heat merges the files it drops such a count, so none of them wins.
        count = deployment.setting(f"{role}Count") or last_written.get(f"{role}Count")
        severity: Severity = "warning" if count is None else "note"
        lost = False
        message = f"{setting.key} has no effect: the roles data has no role {role}."
        if count and _is_same(count, setting) and _counts_nodes(count):
            message = f"{setting.key} deploys no nodes: the roles data has no role {role}."
            severity, lost = "warning" if setting.layer.stock else "error", True
        fix = names.roles.advice(role)
        yield Problem(setting.position, setting.key, message, fix, severity, lost)


DEPRECATED_PARAMETER = Rule(
    "deprecated-parameter",
    "warning",
    """Each template in use that declares the parameter marks it as deprecated.""",
    """
      $ compose-env check --release train -e site.yaml
      # site.yaml
      parameter_defaults:
    -   NovaComputeExtraConfig: {nova::logging::debug: true}
    +   ComputeExtraConfig: {nova::logging::debug: true}
    """,
)


@checks(DEPRECATED_PARAMETER)
def deprecated_parameters(overcloud: Overcloud) -> Iterator[Problem]:
    names = overcloud.parameter_names
    for setting in names.settings():
        declarations = names.active.get(setting.key, ())
        if declarations and all(parameter.deprecated for _, parameter in declarations):
            where = file_name(declarations[0][0])
            message = f"{setting.key} is deprecated, and a later release may drop it in silence."
            successor = _successor(overcloud, setting.key)
            fix = f"Use {successor}." if successor else f"See {where} for what replaces it."
            if setting.key == "DnsServers":
                fix = "Set dns_nameservers for the control plane's subnets in undercloud.conf."
            yield Problem(setting.position, setting.key, message, fix)


def _successor(overcloud: Overcloud, name: str) -> str | None:
    by_role = (own for r in overcloud.roles for own, old in r.older_names.items() if old == name)
    known = filter(overcloud.parameter_names.declarer, parameter_successors(name))
    return next(chain(by_role, known), None)


def _strays(overcloud: Overcloud) -> Iterator[tuple[Setting, UnusedName]]:
    names = overcloud.parameter_names
    for setting in names.settings():
        # In a stock file only a count of nodes gives more than a note.
        if setting.layer.stock and not overcloud.notes and not setting.key.endswith("Count"):
            continue
        # The rule wrong-section knows more about the others.
        named_like_one = "::" not in setting.key and setting.key not in SECTIONS
        if named_like_one and (stray := names.unused(setting.key, setting.value)):
            yield setting, stray


def _how_to_use(overcloud: Overcloud, location: Location) -> str:
    template = overcloud.deployment.files.template(location)
    service = template and template.service_name
    if service and service.endswith("_base"):
        return f"Turn on a service of {service.removesuffix('_base')}"
    if service:
        return f"Turn on the service {service} and list it in a role"
    return f"Map a type that is in use to {file_name(location)}"


def _is_same(one: Setting, other: Setting) -> bool:
    return one[:3] == other[:3]


def _counts_nodes(count: Setting) -> bool:
    try:
        return bool(coerced("number", count.value) > 0)
    except ValueError:
        return False
