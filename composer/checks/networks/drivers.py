"""Neutron's plug-ins, drivers and agents, which must be chosen to fit each other."""

from collections.abc import Iterator

from composer.base.rule import Rule
from composer.base.wording import listed, nearest
from composer.checks.blame import at_value, bare, blamed
from composer.checks.networks.neutron import NETWORK_TYPE_MISMATCH, UNKNOWN_PHYSICAL_NETWORK
from composer.checks.rule import Problem, checks
from composer.overcloud.nics.layout import is_true
from composer.overcloud.overcloud import Overcloud
from composer.overcloud.physical_networks import (
    BRIDGE_AGENTS,
    OVS_AGENTS,
    physical_networks,
    well_formed,
)

_PLUGINS, _EXTENSIONS = "NeutronServicePlugins", "NeutronPluginExtensions"
_MECHANISMS = "NeutronMechanismDrivers"
# Each mechanism driver, with its router plug-in and the services that it drives.
_SWITCHES = {"ovn": ("ovn-router", {"OVNController"}), "openvswitch": ("router", OVS_AGENTS)}
_CMS_OPTIONS = ("availability-zones", "enable-chassis-as-gw", "enable-chassis-as-extport-host")

NEUTRON_DRIVERS = Rule(
    "neutron-drivers",
    "warning",
    """Neutron's plug-ins, drivers and agents do not fit each other. Each list replaces its default
    whole, so one that was copied from another site often has the other driver's router plug-in, or
    lacks an entry. Distributed routing over tunnels without L2 population is an error: the Open
    vSwitch agent does not start.""",
    """
      $ compose-env check --release train -e site.yaml
      # site.yaml
      parameter_defaults:
    -   NeutronServicePlugins: router,qos
    +   NeutronServicePlugins: ovn-router,qos
    """,
)


def _words(overcloud: Overcloud, name: str) -> set[str]:
    return {word.value for word in overcloud.parameter(name).words()}


def _runs_neutron(overcloud: Overcloud) -> bool:
    return "NeutronApi" in overcloud.running and overcloud.deployment.complete


@checks(NEUTRON_DRIVERS)
def unfitting_lists(overcloud: Overcloud) -> Iterator[Problem]:
    if not _runs_neutron(overcloud):
        return
    plugins, drivers = overcloud.parameter(_PLUGINS), overcloud.parameter(_MECHANISMS)
    loaded, mechanisms = _words(overcloud, _PLUGINS), _words(overcloud, _MECHANISMS)
    chosen = mechanisms & _SWITCHES.keys()
    for driver, (router, services) in _SWITCHES.items():
        running = sorted(overcloud.running & services)
        # A misspelt name, or a driver whose services are off, has a finding of its own.
        if running and not chosen and not drivers.stock and not nearest(driver, mechanisms, 0.8):
            message = (
                f"The nodes run {running[0]}, but Neutron loads no driver that binds its ports."
            )
            yield at_value(drivers, message, f"Add {driver}.")
        if not running or chosen != {driver} or plugins.stock or router in loaded:
            continue
        routers = [each for each in plugins.words() if "router" in each.value.lower()]
        if other := next(
            (each for each in routers if each.value in ("router", "ovn-router")), None
        ):
            message = f"The plug-in {other.value} makes no routers for the {driver} driver."
            yield at_value(other, message, f"Write {router}.")
        elif not routers and not nearest(router, loaded, 0.8):
            message = f"{_PLUGINS} replaces the default whole, and leaves Neutron without routers."
            yield at_value(plugins, message, f"Add {router}.")
    extensions, given = _words(overcloud, _EXTENSIONS), overcloud.parameter(_EXTENSIONS)
    needed = ["port_security", *(["qos"] * ("qos" in loaded))]
    lacking = [name for name in needed if not nearest(name, extensions, 0.8)]
    if lacking and not given.stock:
        message = f"{_EXTENSIONS} replaces the default whole, so ports lose {listed(lacking)}."
        yield at_value(given, message, "List the default's entries too.")


@checks(NEUTRON_DRIVERS)
def distributed_routing(overcloud: Overcloud) -> Iterator[Problem]:
    if not overcloud.running & OVS_AGENTS or not overcloud.deployment.complete:
        return
    dvr, l2pop, tunnels = (
        overcloud.parameter(f"Neutron{name}")
        for name in ("EnableDVR", "EnableL2Pop", "TunnelTypes")
    )
    by_hiera = any(key.endswith("::l2_population") for r in overcloud.roles for key in r.hiera)
    drivers = overcloud.parameter(_MECHANISMS)
    if not any(word.value.strip("'\"") for word in tunnels.words()) or by_hiera:
        return
    mechanisms = _words(overcloud, _MECHANISMS)
    waits = is_true(l2pop) and _runs_neutron(overcloud)
    if is_true(dvr) and not is_true(l2pop):
        message = "With tunnels, distributed routing needs L2 population, or the agent stops."
        fix = "Add environments/services/neutron-ovs-dvr.yaml, and leave NeutronEnableL2Pop true."
        yield at_value(blamed(l2pop, dvr), message, fix, "error")
    elif waits and not nearest("l2population", mechanisms, 0.8):
        message = "The agents wait for L2 population to build tunnels, but Neutron lacks it."
        yield at_value(blamed(drivers, l2pop), message, f"Add l2population to {_MECHANISMS}.")


@checks(NEUTRON_DRIVERS)
def chassis_options(overcloud: Overcloud) -> Iterator[Problem]:
    for role in (r for r in overcloud.roles if r.count > 0 and "OVNController" in r.running):
        for word in role.parameter("OVNCMSOptions").words():
            name = word.value.strip("'\"").partition("=")[0]
            if name not in _CMS_OPTIONS and (meant := nearest(name, _CMS_OPTIONS, 0.65)):
                message = f"Neutron passes over the chassis option {bare(name)}."
                yield at_value(word, message, f"Write {meant}, with commas between options.")


@checks(NETWORK_TYPE_MISMATCH)
def unusable_types(overcloud: Overcloud) -> Iterator[Problem]:
    if not _runs_neutron(overcloud):
        return
    types, drivers = (overcloud.parameter(f"Neutron{n}") for n in ("NetworkType", "TypeDrivers"))
    ranges = overcloud.parameter("NeutronNetworkVLANRanges")
    tenants = _words(overcloud, types.name)
    # Tenants never get a flat network, and a VLAN only from a range.
    useless = {"flat"} if any(":" in word.value for word in ranges.words()) else {"flat", "vlan"}
    if tenants and tenants <= useless and not types.stock:
        message = "Neutron has no tunnel type or VLAN range to make a tenant's network from."
        yield at_value(types, message, "Name a tunnel type, or vlan with a range.", "warning")
    loaded = _words(overcloud, drivers.name)
    for kind, given in (("vlan", ranges), ("flat", overcloud.parameter("NeutronFlatNetworks"))):
        is_wanted = given.words() and not given.stock and kind not in tenants
        if is_wanted and loaded and not nearest(kind, loaded, 0.7):
            message = f"{kind} is not among the {drivers.name}, so {given.name} is not read."
            yield at_value(blamed(drivers, given), message, f"Add {kind} there.", "warning")


@checks(UNKNOWN_PHYSICAL_NETWORK)
def bridges_without_networks(overcloud: Overcloud) -> Iterator[Problem]:
    roles = [
        role for role in overcloud.roles if role.count > 0 and BRIDGE_AGENTS & role.running.keys()
    ]
    lists = [
        overcloud.parameter(f"Neutron{name}") for name in ("NetworkVLANRanges", "FlatNetworks")
    ]
    usable = physical_networks(*lists)
    by_hiera = any(
        "bridge_mappings" in k or "ml2::flat_networks" in k or "vlan_ranges" in k
        for r in overcloud.roles
        for k in r.hiera
    )
    if not roles or not _runs_neutron(overcloud) or by_hiera:
        return
    given = [role.parameter("NeutronBridgeMappings") for role in roles]
    mapped = {name: word for name, word in physical_networks(*given).items() if name}
    if not mapped and not given[0].stock and all(each.stock for each in lists):
        message = "No role maps a physical network, so no router or instance reaches the outside."
        yield at_value(given[0], message, "Write it like datacentre:br-ex.", "warning")
    unmapped = [name for name, word in usable.items() if name not in mapped and not word.stock]
    for name, word in mapped.items() if "*" not in usable else ():
        is_sound = not word.stock and well_formed("NeutronBridgeMappings", word)
        # A name that is misspelt in the lists has a finding there.
        if name not in usable and is_sound and not nearest(name, unmapped, 0.8):
            meant = nearest(name, usable.keys() - mapped.keys(), 0.8)
            message = f"Neutron can make no network on {bare(name)}."
            fix = f"Add it to {listed((each.name for each in lists), 'or')}."
            yield at_value(word, message, f"Did you mean {meant}?" if meant else fix, "warning")
