"""Values that Heat passes on as text, and a service looks up in a list of its own."""

import re
from collections.abc import Iterator

from composer.base.rule import Rule
from composer.base.wording import did_you_mean, listed, nearest
from composer.checks.blame import at_key, at_value, bare
from composer.checks.features.pci import passed_devices
from composer.checks.features.reading import on_each_role, recorded_names
from composer.checks.features.releases import EVERY_FILTER, features_of
from composer.checks.rule import Problem, checks
from composer.overcloud.cpus import CpuPlan, is_literal, setting_of
from composer.overcloud.overcloud import Overcloud
from composer.overcloud.roles import Role
from composer.overcloud.value import Value

_SCHEDULER = "nova::scheduler::filter::scheduler_"
_CLOSED = {
    "NovaComputeLibvirtType": "kvm qemu lxc parallels uml xen",
    "NeutronTunnelTypes": "geneve gre vxlan",
}
# Plug-ins add to these, so only a near miss counts.
_OPEN = {
    "GlanceDiskFormats": "aki ami ari iso ploop qcow2 raw vdi vhd vhdx vmdk",
    "GlanceImageImportPlugins": "image_conversion image_decompression inject_image_metadata no_op",
    "IronicEnabledHardwareTypes": """fake-hardware ibmc idrac ilo ilo5 intel-ipmi ipmi irmc
        manual-management redfish snmp xclarity""",
    "NotificationDriver": "log messaging messagingv2 noop routing test",
    "NeutronTypeDrivers": "flat geneve gre local vlan vxlan",
    "NeutronMechanismDrivers": """baremetal l2population linuxbridge macvtap openvswitch ovn
        sriovnicswitch""",
    "NeutronOVSFirewallDriver": "iptables iptables_hybrid noop openvswitch",
    "NeutronPluginExtensions": """data_plane_status dns dns_domain_keywords dns_domain_ports
        port_device_profile port_numa_affinity_policy port_security qos
        subnet_dns_publish_fixed_ip tag_ports_during_bulk_creation uplink_status_propagation""",
    "NeutronServicePlugins": """auto_allocate conntrack_helper firewall firewall_v2 flavors local_ip
        log metering ndp_proxy network_ip_availability network_segment_range odl-router
        odl-router_v2 ovn-router placement port_forwarding qos revisions router segments tag
        timestamp trunk""",
}
# The templates' own description has this name, which Glance skips.
_MISNAMED = {"inject_metadata": "inject_image_metadata"}

UNKNOWN_CHOICE = Rule(
    "unknown-choice",
    "error",
    """A scheduler filter or weigher, a time zone, a driver or a plug-in is not one that the release
    has. The scheduler or Neutron does not start, or Ansible stops. Where plug-ins can add names,
    only a near miss counts, as a warning.""",
    """
      $ compose-env check --release train -e site.yaml
      # site.yaml
      parameter_defaults:
    -   NovaSchedulerDefaultFilters: [ComputeFilter, RamFilter]
    +   NovaSchedulerDefaultFilters: [ComputeFilter]
    """,
)


def _filters(overcloud: Overcloud, role: Role) -> Value:
    hiera_keys = (f"{_SCHEDULER}enabled_filters", f"{_SCHEDULER}default_filters")
    newer = setting_of(role, "NovaSchedulerEnabledFilters", *hiera_keys)
    is_read = newer.name in hiera_keys or overcloud.parameters.declarations(newer.name)
    return newer if newer.words() and is_read else role.parameter("NovaSchedulerDefaultFilters")


@checks(UNKNOWN_CHOICE)
def unknown_scheduler_classes(overcloud: Overcloud) -> Iterator[Problem]:
    return on_each_role(overcloud, _scheduler)


def _scheduler(overcloud: Overcloud, role: Role) -> Iterator[Problem]:
    if "NovaScheduler" not in role.running:
        return
    facts, label = features_of(overcloud.release), overcloud.release.label
    available = setting_of(role, "NovaSchedulerAvailableFilters", f"{_SCHEDULER}available_filters")
    has_plug_ins = any(not word.value.startswith("nova.") for word in available.words())
    for word in filter(is_literal, _filters(overcloud, role).words()):
        name = word.value
        if name in facts.scheduler_filters:
            continue
        if name in EVERY_FILTER:
            message = f"Nova no longer has {name} in {label}, so the scheduler does not start."
            yield at_value(word, message, "Remove it: Placement does its work.", "error")
        elif not has_plug_ins:
            message = f"Nova has no filter {bare(name)}, so the scheduler does not start."
            fix = did_you_mean(name, facts.scheduler_filters, "Remove it.")
            yield at_value(word, message, fix, "error")
    weighers = role.hiera.get(f"{_SCHEDULER}weight_classes")
    known = [f"nova.scheduler.weights.{name}" for name in facts.scheduler_weighers]
    for word in filter(is_literal, weighers.words() if weighers else ()):
        if word.value not in known and re.match(r"nova\.|\w+$", word.value):
            fix = did_you_mean(word.value, known, "Give the whole path of its class.")
            yield at_value(
                word, f"Nova has no weigher {bare(word.value)} in {label}.", fix, "error"
            )


@checks(UNKNOWN_CHOICE)
def unknown_drivers(overcloud: Overcloud) -> Iterator[Problem]:
    return on_each_role(overcloud, _drivers)


def _drivers(_: Overcloud, role: Role) -> Iterator[Problem]:
    for name, choices in {**_CLOSED, **_OPEN}.items():
        known, given = choices.split(), role.parameter(name)
        for word in () if given.stock else filter(is_literal, given.words()):
            if word.value.strip("'\"") in ("", *known):
                continue
            message = f"{word.shown} is not among the choices for {name}."
            if meant := nearest(_MISNAMED.get(word.value, word.value), known, 0.85):
                yield at_value(word, message, f"Did you mean {meant}?", "warning")
            elif name in _CLOSED:
                yield at_value(word, message, f"Use {listed(known, 'or')}.", "warning")


@checks(UNKNOWN_CHOICE)
def unknown_collectd_plugins(overcloud: Overcloud) -> Iterator[Problem]:
    lists = [overcloud.parameter(f"Collectd{kind}Plugins") for kind in ("Default", "Extra")]
    words = [word for each in lists if not each.stock for word in filter(is_literal, each.words())]
    prefix = "collectd::plugin::"
    if (
        words
        and "Collectd" in overcloud.running
        and (module := overcloud.puppet.modules.of(prefix))
    ):
        known = [name.removeprefix(prefix) for name in module.classes if name.startswith(prefix)]
        for word in (each for each in words if each.value not in known):
            message = f"puppet-collectd has no class for the plug-in {word.shown}, so Puppet stops."
            yield at_value(word, message, did_you_mean(word.value, known, "Remove it."), "warning")


@checks(UNKNOWN_CHOICE)
def unknown_time_zones(overcloud: Overcloud) -> Iterator[Problem]:
    return on_each_role(overcloud, _time_zone)


def _time_zone(_: Overcloud, role: Role) -> Iterator[Problem]:
    given = role.parameter("TimeZone")
    if given.stock or not given.value or not isinstance(given.value, str) or not is_literal(given):
        return
    # This machine's own database may lack the older names, which the nodes have.
    zones = recorded_names("time_zones.txt")
    if re.sub("^(posix|right)/", "", given.value) not in zones:
        fix = did_you_mean(
            given.value, zones, "Use a name that `timedatectl list-timezones` prints."
        )
        yield at_value(given, f"There is no time zone {given.shown}.", fix, "error")


MISSING_FILTER = Rule(
    "missing-filter",
    "warning",
    """Compute nodes pass devices through or pin guests, and the scheduler's list lacks the filter
    for that. Such guests are sent to nodes that cannot run them. Where
    `NovaSchedulerEnabledFilters` is set, even by a stock file, `NovaSchedulerDefaultFilters` is
    ignored.""",
    """
      $ compose-env check --release train -e site.yaml
      # site.yaml
      parameter_defaults:
        NovaComputeCpuDedicatedSet: 2-19
    -   NovaSchedulerDefaultFilters: [ComputeFilter]
    +   NovaSchedulerDefaultFilters: [ComputeFilter, NUMATopologyFilter]
    """,
)


@checks(MISSING_FILTER)
def missing_filters(overcloud: Overcloud) -> Iterator[Problem]:
    scheduling = (r for r in overcloud.roles if r.count > 0 and "NovaScheduler" in r.running)
    if (role := next(scheduling, None)) is None:
        return
    filters, older = _filters(overcloud, role), role.parameter("NovaSchedulerDefaultFilters")
    names = {word.value for word in filters.words()}
    if not is_literal(filters) or not overcloud.is_certain(filters):
        return
    lost = [bare(word.value) for word in older.words() if word.value not in names]
    if lost and not older.stock:
        message = f"{filters.name} replaces this list, so {listed(lost)} will not be used."
        yield at_key(older, message, f"Put the whole list in {filters.name}.")
        return
    if names and not filters.stock and not nearest("ComputeFilter", names, 0.8):
        message = "This list replaces the default, and without ComputeFilter dead nodes get guests."
        yield at_key(filters, message, f"Add it to {filters.name}.")
    needs: dict[str, Value] = {}
    for each in (r for r in overcloud.roles if r.count > 0 and "NovaCompute" in r.running):
        plan = CpuPlan(overcloud, each)
        if passed_devices(each).items():
            needs["PciPassthroughFilter"] = passed_devices(each)
        needs.update(
            ("NUMATopologyFilter", s.written) for s in (plan.pinned, plan.dedicated) if s.cpus
        )
    for name, cause in needs.items():
        # A slip in its name is reported as such.
        if not nearest(name, names, 0.9):
            message = f"{cause.name} needs {name}, which is not among the scheduler's filters."
            # Without the NUMA filter the compute node still claims the CPUs, or asks for another.
            is_mild = filters.stock and name == "NUMATopologyFilter"
            place = cause if filters.stock else filters
            yield at_key(place, message, f"Add it to {filters.name}.", "note" if is_mild else None)
