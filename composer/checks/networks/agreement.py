"""EndpointMap, and choices of a backend that the roles must bear out."""

import re
from collections.abc import Iterator
from typing import Any

from composer.base.findings import Severity
from composer.base.nested import value_at
from composer.base.rule import Rule
from composer.base.wording import listed, nearest
from composer.checks.blame import (
    at_key,
    at_value,
)
from composer.checks.rule import Problem, checks
from composer.deployment.layer import DEFAULTS
from composer.overcloud.overcloud import Overcloud
from composer.overcloud.value import Value
from composer.templates.names import full_name

_ENDPOINTS = "EndpointMap"
_GLANCE_INTERNAL_PORT = 9293
_PUBLIC_TLS = "environments/ssl/tls-endpoints-public-ip.yaml"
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


def _stock_endpoints(overcloud: Overcloud) -> dict[str, Any]:
    deployment = overcloud.deployment
    location = deployment.registry.resolve("OS::TripleO::EndpointMap").location
    template = deployment.files.template(location) if location else None
    declared = template.parameters.get(_ENDPOINTS) if template else None
    known = (declared and declared.default) or deployment.layers[0].section(DEFAULTS).get(
        _ENDPOINTS
    )
    return {str(name): entry for name, entry in known.items()} if isinstance(known, dict) else {}


ENDPOINT_MAP = Rule(
    "endpoint-map",
    "error",
    """`EndpointMap` lacks entries of the default that it replaces, or has one that is misspelt or
    incomplete. Heat cannot build the endpoint's URL, even for a service that is off. This befalls a
    TLS file that was copied from an older release. It is a warning if an internal endpoint has
    another port than the service listens on, or is not https to a host name under internal TLS,
    if a public one has TLS on the plain port, and if no role runs the GlanceApiInternal that one
    leads to.""",
    """
      $ compose-env check --release train -e site.yaml
      # site.yaml
      parameter_defaults:
    -   EndpointMap:
    +   EndpointMapOverride:
          NovaPublic: {protocol: https, host: cloud.example.org, port: '13774'}
    """,
)


@checks(ENDPOINT_MAP)
def endpoints(overcloud: Overcloud) -> Iterator[Problem]:
    given = overcloud.parameter(_ENDPOINTS).if_set
    entries = dict(given.entries())
    known = _stock_endpoints(overcloud) if isinstance(given.value, dict) else {}
    absent = known.keys() - entries.keys()
    yield from _unfit_for_tls(overcloud, given)
    for name, entry in entries.items():
        if name in known:
            yield from _entry_problems(overcloud, name, entry, known[name])
        elif known and not entry.stock and (meant := nearest(name, known, cutoff=0.93)):
            absent.discard(meant)
            message = f"No template reads the endpoint {name}."
            yield Problem(entry.locate(value=False), name, message, f"Did you mean {meant}?")
    if absent and overcloud.deployment.complete:
        yield at_key(
            given,
            f"EndpointMap replaces the default whole, and lacks {listed(sorted(absent), most=4)}.",
            "Start from the EndpointMap in this release's environments/ssl/, and keep every entry.",
            "error",
        )._replace(even_in_stock=True)


def _unfit_for_tls(overcloud: Overcloud, given: Value) -> Iterator[Problem]:
    deployment = overcloud.deployment
    tls = overcloud.parameter("EnableInternalTLS")
    if not deployment.complete or tls.value is not True:
        return
    if (given.part("KeystoneInternal").part("protocol").value or "http") == "http":
        yield at_value(
            tls,
            "Internal TLS is on, but EndpointMap still sends internal clients to http.",
            "Add environments/ssl/tls-everywhere-endpoints-dns.yaml after any other EndpointMap.",
            "warning",
        )._replace(even_in_stock=True)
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
        yield Problem(host.locate(), name, message, "Write CLOUDNAME.", "warning")


def _entry_problems(overcloud: Overcloud, name: str, entry: Value, usual: Any) -> Iterator[Problem]:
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
        yield Problem(port.locate(), name, message, "Use that, unless it was moved too.", "warning")
    elif not _moved(entry, usual) and (served := _port_under_tls(overcloud, name, entry)):
        message = f"{name} has the plain port, but with TLS HAProxy listens on {served}."
        yield Problem(port.locate(), name, message, f"Write {served}.", "warning")
    elif entry.part("protocol").value == "nfs" and host.value == "CLOUDNAME":
        message = f"The NFS server binds to the host of {name}, and takes only an address."
        serves = overcloud.deployment.registry.is_on(full_name("CephNfs"))
        yield Problem(host.locate(), name, message, "Write IP_ADDRESS.", "warning", serves)


def _port_under_tls(overcloud: Overcloud, name: str, entry: Value) -> str | None:
    """Where HAProxy serves a public endpoint that has TLS, if the entry says otherwise."""
    has_tls = name.endswith("Public") and entry.part("protocol").value in ("https", "wss")
    catalog = overcloud.deployment.catalog
    if not has_tls or entry.stock or "HAproxy" not in overcloud.running:
        return None
    is_balanced_here = overcloud.parameter("EnableLoadBalancer").value is not False
    if (
        not is_balanced_here
        or overcloud.has_hiera("haproxy", "port")
        or not catalog.has(_PUBLIC_TLS)
    ):
        return None
    port = value_at(catalog.environment(_PUBLIC_TLS).data, (DEFAULTS, _ENDPOINTS, name, "port"))
    return str(port) if port and str(port) != str(entry.part("port").value) else None


@checks(ENDPOINT_MAP)
def unserved_image_endpoint(overcloud: Overcloud) -> Iterator[Problem]:
    """Roles that are older than GlanceApiInternal lack it."""
    service, deployment = "GlanceApiInternal", overcloud.deployment
    if service in overcloud.running or not deployment.registry.is_on(full_name(service)):
        return
    given = overcloud.parameter(_ENDPOINTS).if_set
    given = given if given.value else given._replace(value=_stock_endpoints(overcloud))
    port = given.part("GlanceInternal").part("port")
    roles = [each for each in overcloud.roles if each.count > 0 and "GlanceApi" in each.running]
    has_clients = overcloud.running & {"NovaCompute", "CinderVolume"}
    if roles and has_clients and port.number == _GLANCE_INTERNAL_PORT and deployment.complete:
        message = f"Nova and Cinder reach Glance on port {port.number}, but no role runs {service}."
        fix = f"Add {full_name(service)} to {roles[0].name}."
        is_later = service in overcloud.release.roles.later_services
        severity: Severity = "note" if is_later else "warning"
        yield Problem(roles[0].locate("GlanceApi"), full_name(service), message, fix, severity)


def _moved(entry: Value, usual: Any) -> bool:
    return isinstance(usual, dict) and str(usual.get("port")) != str(entry.part("port").value)


BACKEND_NOT_DEPLOYED = Rule(
    "backend-not-deployed",
    "warning",
    """A parameter chooses Ceph, Swift, Cinder, OVN or Open vSwitch as a backend, but no role with
    nodes runs it or its client.""",
    """
      $ compose-env check --release train -e site.yaml
      # site.yaml
      parameter_defaults:
    -   GlanceBackend: rbd
    +   GlanceBackend: swift
    """,
)


@checks(BACKEND_NOT_DEPLOYED)
def absent_backends(overcloud: Overcloud) -> Iterator[Problem]:
    said = set()
    for name, word, providers in _BACKENDS if overcloud.counts_are_known else ():
        if overcloud.running & {*providers.split()}:
            continue
        consumer = re.split(r"Enable|Backend|Mechanism", name)[0]
        for role in overcloud.roles:
            chosen = role.parameter(name).if_set
            values = {str(item.value).lower() for item in (chosen, *chosen.words())}
            in_use = role.count > 0 and any(s.startswith(consumer) for s in role.running)
            if word in values and in_use and providers not in said:
                said.add(providers)
                names = listed(providers.split(), "or")
                message = f"{name} is {word}, but no role with nodes runs {names}."
                fix = "Add the environment that turns one of them on, or change the value."
                yield at_value(chosen, message, fix)


NO_QUORUM = Rule(
    "no-quorum",
    "warning",
    """Pacemaker runs on exactly two nodes. The database needs a majority, so it is down whenever
    either node is.""",
    """
      $ compose-env check --release wallaby -e site.yaml
      # site.yaml
      parameter_defaults:
    -   ControllerCount: 2
    +   ControllerCount: 3
    """,
)


@checks(NO_QUORUM, even_in_stock=True)
def no_quorum(overcloud: Overcloud) -> Iterator[Problem]:
    members = [r for r in overcloud.roles if "Pacemaker" in r.running and r.count > 0]
    if overcloud.counts_are_known and sum(role.count for role in members) == 2:
        count = overcloud.parameter(f"{members[0].name}Count").if_set
        yield Problem(
            members[0].locate("Pacemaker") if count.value is None else count.locate(),
            full_name("Pacemaker") if count.value is None else count.name,
            "The Pacemaker cluster has two nodes, so losing either one stops the database.",
            "Use one node, or three.",
        )
