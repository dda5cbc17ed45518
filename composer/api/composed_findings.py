"""The rules as they apply to a composed deployment."""

from collections.abc import Iterator, Sequence
from typing import Any

from composer.base.errors import InputError
from composer.base.findings import Finding, Position
from composer.base.schema import load_schema
from composer.checks.engine import findings_in
from composer.checks.parameters.names import INACTIVE_PARAMETER, UNKNOWN_PARAMETER
from composer.checks.parameters.required import MISSING_PARAMETER
from composer.checks.parameters.scalars import CHANGED_SCALAR
from composer.checks.parameters.values import INVALID_VALUE
from composer.cluster.hosts import HOST_COUNT, HOST_NAME
from composer.command.model import path_within
from composer.deployment.deployment import Deployment
from composer.deployment.layer import DEFAULTS
from composer.overcloud.overcloud import Overcloud
from composer.spec.builtin import is_builtin
from composer.spec.entries import COMPOSED_FOLDER
from composer.spec.hosts import address_path
from composer.spec.rules import HOST_ADDRESS, REPEATED_HOST
lazy from composer.checks.nics.networks import NETWORK_NOT_ON_NIC
lazy from composer.spec.planned import SpecDeployment

_HOST_RULES = (HOST_ADDRESS, HOST_COUNT, HOST_NAME, REPEATED_HOST)


def composed_findings(
    planned: SpecDeployment, overcloud: Overcloud, known: Sequence[Finding], *, is_whole: bool
) -> list[Finding]:
    """Errors and warnings, apart from those at the places of `known` ones.

    Unless `is_whole`, an error has kept some parameters or NICs from being composed.
    """
    deployment, taken = overcloud.deployment, {finding.position for finding in known}
    # A faulty host is also faulty in each file that is composed from it.
    of_hosts = (x for x in known if any(rule.made(x) for rule in _HOST_RULES))
    lines = {finding.position[:2] for finding in of_hosts}
    stock = {x.source.locate(()).file: x.named_at for x in deployment.layers if x.stock}
    in_spec = {layer.file for layer in planned.spec.layers}
    layouts = {f"{COMPOSED_FOLDER}/{path}": at for path, at in planned.layout_origins.items()}
    findings = list(_addresses_not_given(planned, overcloud))
    try:
        findings[:0] = _values_that_heat_skips(deployment)
    except InputError as error:
        findings[:0] = error.findings
    refused = {(finding.key, finding.position.line) for finding in findings}
    for finding in findings_in(overcloud):
        file = finding.position.file
        if file in in_spec:
            finding = _in_spec(finding)
        elif file in layouts and not is_whole:
            continue
        elif file in layouts:
            message = f"In the composed {path_within(COMPOSED_FOLDER, file)}: {finding.message}"
            finding = finding._replace(position=layouts[file], message=message)
        elif file in stock and finding.severity != "error":
            continue
        elif file in stock:
            # The user can change only the line that brings the stock file in.
            message = f"In {file}: {finding.message}"
            finding = finding._replace(position=stock[file], message=message)
        repeats = finding.position in taken or (finding.key, finding.position.line) in refused
        follows = finding.position[:2] in lines or (not is_whole and _is_about_a_gap(finding))
        if finding.severity != "note" and not repeats and not follows:
            findings.append(finding)
    return findings


def _is_about_a_gap(finding: Finding) -> bool:
    return MISSING_PARAMETER.made(finding) or NETWORK_NOT_ON_NIC.made(finding)


def _in_spec(finding: Finding) -> Finding:
    """A spec is held to more: nothing is written that the templates will not act on."""
    if UNKNOWN_PARAMETER.made(finding):
        sections = ("kubernetes", "openshift")
        homes = (name for name in sections if finding.key in load_schema(name)["properties"])
        fix = next((f"Move it under {name}." for name in homes), finding.fix)
        return finding._replace(severity="error", fix=fix)
    if CHANGED_SCALAR.made(finding):
        # The output would hold the changed value, and no longer show what was typed.
        return finding._replace(severity="error")
    if INACTIVE_PARAMETER.made(finding) and not is_builtin(finding.position.file):
        return finding._replace(severity="warning")
    return finding


def _addresses_not_given(planned: SpecDeployment, overcloud: Overcloud) -> Iterator[Finding]:
    """Where the user's own files give the ports, the spec's addresses must be theirs."""
    spec, site = planned.spec, planned.resolved.site
    if not planned.has_own_ports:
        return
    nodes = {node.hostname.lower(): node for node in overcloud.nodes}
    for role in site.roles:
        for index, host in enumerate(role.hosts):
            node = None if host.retired else nodes.get(host.name)
            for name, address in host.addresses.items() if node else ():
                network = site.networks[name]
                given = node.addresses.get(network.name_lower) if node else None
                if given is None or str(given.address) != address:
                    other = f"the address {given.address}" if given else "no fixed address"
                    message = f"Your own files give {host.name} {other} on {name}, not {address}."
                    path = address_path(spec, role.name, index, network)
                    yield spec.fault(HOST_ADDRESS, path, message, "Make them agree.")


def _values_that_heat_skips(deployment: Deployment) -> Iterator[Finding]:
    """Heat tests neither a role's own parameters nor those of templates that are not in use."""
    by_role = {f"{role.name}Parameters" for role in deployment.roles}
    for setting in deployment.layers[-1].settings(DEFAULTS):
        if setting.key in by_role and isinstance(setting.value, dict):
            for name, value in setting.value.items():
                yield from _refused(deployment, str(name), value, setting.locate(name, value=True))
        elif setting.key not in deployment.stack.declarations:
            yield from _refused(deployment, setting.key, setting.value, setting.locate(value=True))


def _refused(deployment: Deployment, name: str, value: Any, at: Position) -> Iterator[Finding]:
    """A finding if each template that declares the parameter refuses the value."""
    why = None
    for parameter in () if value is None else deployment.declared_anywhere(name):
        if not (why := deployment.judge.refusal(name, parameter, value, lambda: at)):
            return
    if why:
        yield INVALID_VALUE.finding(at, name, f"{name} must be {why.wanted}.", "Correct the value.")
