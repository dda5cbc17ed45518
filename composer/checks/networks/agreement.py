"""EndpointMap, and choices of a backend that the roles must bear out."""

from __future__ import annotations

import re
from collections.abc import Iterator
from typing import TYPE_CHECKING, Any

from composer.base.findings import Severity
from composer.base.wording import listed, nearest
from composer.checks.given import Given, counts_are_known, parameter
from composer.checks.rule import Problem
from composer.checks.services.roster import rosters, running_anywhere
from composer.deployment.layer import DEFAULTS
from composer.templates.names import full_name

if TYPE_CHECKING:
    from composer.deployment.deployment import Deployment

_ENDPOINTS = "EndpointMap"
_CEPH = "CephMon CephExternal CephClient"
# A parameter, a word in its value, and the services of which the overcloud then needs one.
_BACKENDS = (
    ("CinderBackupBackend", "ceph", _CEPH),
    ("CinderEnableRbdBackend", "true", _CEPH),
    ("GlanceBackend", "rbd", _CEPH),
    ("GlanceBackend", "swift", "SwiftProxy CephRgw ExternalSwiftProxy"),
    ("GlanceBackend", "cinder", "CinderApi"),
    ("GnocchiBackend", "rbd", _CEPH),
    ("NovaEnableRbdBackend", "true", _CEPH),
    ("NeutronMechanismDrivers", "ovn", "OVNController"),
    (
        "NeutronMechanismDrivers",
        "openvswitch",
        "NeutronOvsAgent ComputeNeutronOvsAgent ComputeNeutronOvsDpdk",
    ),
)


def _stock_endpoints(deployment: Deployment) -> dict[str, Any]:
    location = deployment.registry.resolve("OS::TripleO::EndpointMap").location
    template = deployment.files.template(location) if location else None
    declared = template.parameters.get(_ENDPOINTS) if template else None
    known = (declared and declared.default) or deployment.layers[0].section(DEFAULTS).get(
        _ENDPOINTS
    )
    return {str(name): entry for name, entry in known.items()} if isinstance(known, dict) else {}


def endpoints(deployment: Deployment) -> Iterator[Problem]:
    given = parameter(deployment, _ENDPOINTS)
    entries = dict(given.entries())
    known = _stock_endpoints(deployment) if isinstance(given.value, dict) else {}
    absent = known.keys() - entries.keys()
    yield from _unfit_for_tls(deployment, given)
    for name, entry in entries.items():
        if name in known:
            yield from _entry_problems(deployment, name, entry, known[name])
        elif known and not entry.stock and (meant := nearest(name, known, cutoff=0.93)):
            absent.discard(meant)
            message = f"No template reads the endpoint {name}."
            yield Problem(entry.locate(value=False), name, message, f"Did you mean {meant}?")
    if absent and deployment.complete:
        yield given.problem(
            f"EndpointMap replaces the default whole, and lacks {listed(sorted(absent), most=4)}.",
            "Start from the EndpointMap in this release's environments/ssl/, and keep every entry.",
            "error",
            key=True,
        )


def _unfit_for_tls(deployment: Deployment, given: Given) -> Iterator[Problem]:
    tls = parameter(deployment, "EnableInternalTLS")
    known = deployment.complete and deployment.catalog.whole
    if not known or str(tls.value).lower() != "true":
        return
    if (given.part("KeystoneInternal").part("protocol").value or "http") == "http":
        yield tls.problem(
            "Internal TLS is on, but EndpointMap still sends internal clients to http.",
            "Add environments/ssl/tls-everywhere-endpoints-dns.yaml after any other EndpointMap.",
            "warning",
        )
        return
    by_address = [
        (name, entry.part("host"))
        for name, entry in given.entries()
        if name.endswith(("Admin", "Internal"))
        and (entry.part("protocol").value, entry.part("host").value) == ("https", "IP_ADDRESS")
    ]
    for name, host in by_address[:1]:
        names = listed((name for name, _ in by_address), most=3)
        message = f"Internal certificates hold host names, but an address is used for {names}."
        severity: Severity = "note" if host.stock else "warning"
        yield Problem(host.locate(), name, message, "Write CLOUDNAME.", severity)


def _entry_problems(
    deployment: Deployment, name: str, entry: Given, usual: Any
) -> Iterator[Problem]:
    lacking = [key for key in ("protocol", "port", "host") if entry.part(key).value is None]
    port, host = entry.part("port"), entry.part("host")
    if lacking:
        message = f"The endpoint {name} lacks its {listed(lacking)}."
        yield Problem(entry.locate(value=False), name, message, "Give protocol, port and host.")
    elif not re.fullmatch(r"[0-9]{1,5}", str(port.value)) or not 0 < int(port.value) < 2**16:
        message = f"The port of the endpoint {name} is not a number from 1 to 65535."
        yield Problem(port.locate(), name, message, "Correct it.")
    elif name.endswith(("Admin", "Internal")) and _moved(entry, usual):
        message = f"{name} has port {port.shown}, but the service listens on {usual['port']}."
        severity: Severity = "note" if port.stock else "warning"
        yield Problem(port.locate(), name, message, "Use that, unless it was moved too.", severity)
    elif entry.part("protocol").value == "nfs" and host.value == "CLOUDNAME":
        message = f"The NFS server binds to the host of {name}, and takes only an address."
        harmless = host.stock and not deployment.registry.is_on(full_name("CephNfs"))
        yield Problem(
            host.locate(), name, message, "Write IP_ADDRESS.", "note" if harmless else "warning"
        )


def _moved(entry: Given, usual: Any) -> bool:
    return isinstance(usual, dict) and str(usual.get("port")) != str(entry.part("port").value)


def absent_backends(deployment: Deployment) -> Iterator[Problem]:
    if not counts_are_known(deployment):
        return
    running = running_anywhere(deployment)
    said = set()
    for name, word, providers in _BACKENDS:
        given = parameter(deployment, name)
        values = {item.value.lower() for item in given.words()} | {str(given.value).lower()}
        consumer = re.split(r"Enable|Backend|Mechanism", name)[0]
        in_use = any(service.startswith(consumer) for service in running)
        if (
            word in values
            and in_use
            and not running & {*providers.split()}
            and providers not in said
        ):
            said.add(providers)
            severity: Severity = "note" if given.stock else "warning"
            yield given.problem(
                f"{name} is {word}, but no role with nodes runs {listed(providers.split(), 'or')}.",
                "Add the environment that turns one of them on, or change the value.",
                severity,
            )


def no_quorum(deployment: Deployment) -> Iterator[Problem]:
    members = [r for r in rosters(deployment) if "Pacemaker" in r.running and r.role.nodes > 0]
    if counts_are_known(deployment) and sum(roster.role.nodes for roster in members) == 2:
        count = parameter(deployment, f"{members[0].name}Count")
        yield Problem(
            members[0].locate("Pacemaker") if count.value is None else count.locate(),
            full_name("Pacemaker") if count.value is None else count.name,
            "The Pacemaker cluster has two nodes, so losing either one stops the database.",
            "Use one node, or three.",
        )
