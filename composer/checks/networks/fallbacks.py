"""Services and settings that miss their network or role, so that the default takes over."""

from collections.abc import Iterator

from composer.base.rule import Rule
from composer.base.wording import did_you_mean, listed
from composer.checks.blame import at_key, bare
from composer.checks.rule import Problem, checks
from composer.overcloud.networks import Network
from composer.overcloud.overcloud import Overcloud
from composer.overcloud.roles import Role
from composer.overcloud.value import Value
from composer.templates.names import CONTROL_PLANE

FALLS_BACK_TO_CTLPLANE = Rule(
    "falls-back-to-ctlplane",
    "error",
    """The templates put each service on a network by its usual lower-case name, and on ctlplane if
    no network has that name. So a network with another `name_lower` carries nothing unless its
    `service_net_map_replace` gives the usual one. It is a warning if a role is on an isolated
    network but has no port there, and so uses its ctlplane address.""",
    """
      $ compose-env check --release wallaby -n networks.yaml
      # networks.yaml
      - name: InternalApi
        name_lower: internal
    +   service_net_map_replace: internal_api
        vip: true
        subnets: {internal_subnet: {ip_subnet: 172.16.2.0/24}}
    """,
)

# The networks that the stock ServiceNetMap names, and the lower-case names that it knows them by.
_USUAL = {
    "External": "external",
    "InternalApi": "internal_api",
    "Storage": "storage",
    "StorageMgmt": "storage_mgmt",
    "StorageNFS": "storage_nfs",
    "Tenant": "tenant",
}
_REPLACE = "service_net_map_replace"


@checks(FALLS_BACK_TO_CTLPLANE)
def renamed_networks(overcloud: Overcloud) -> Iterator[Problem]:
    if _REPLACE not in overcloud.deployment.catalog.tree.jinja_words:
        return
    networks = [network for network in overcloud.networks if network.enabled]
    standing_for = {_known_as(network) for network in networks}
    lacking = [name for name in _USUAL.values() if name not in standing_for]
    mapped = {str(home.value) for _, home in overcloud.service_networks.written}
    for network in (each for each in networks if each.lower not in mapped):
        replace, usual = network.definition.part(_REPLACE), _USUAL.get(network.name)
        if replace.value and replace.value not in (*_USUAL.values(), "management", network.lower):
            message = f"{_REPLACE} names {bare(str(replace.value))}, which no service is put on."
            otherwise = f"Write {usual or listed(lacking, 'or') or 'the name that it replaces'}."
            fix = otherwise if usual else did_you_mean(str(replace.value), lacking, otherwise)
            yield Problem(
                replace.locate(), _REPLACE, message, fix, None if usual in lacking else "warning"
            )
        elif usual in lacking and overcloud.deployment.complete:
            message = (
                f"No network stands for {usual}, so its services use ctlplane, not {network.name}."
            )
            position = (
                replace if replace.value else network.definition.part("name_lower")
            ).locate()
            yield Problem(position, _REPLACE, message, f"Set {_REPLACE} to {usual}.")


def _known_as(network: Network) -> str:
    return str(network.definition.part(_REPLACE).value or network.lower)


@checks(FALLS_BACK_TO_CTLPLANE, even_in_stock=True)
def roles_without_ports(overcloud: Overcloud) -> Iterator[Problem]:
    """With provisioning, rules on the baremetal file say this better."""
    if not overcloud.deployment.complete or overcloud.release.client.ephemeral_heat:
        return
    staffed = [role for role in overcloud.roles if role.count > 0]
    served = {n for role in staffed for n in role.subnets if n.isolated and role.has_port(n)}
    for role in staffed:
        lost = [
            n for n in role.subnets if n in served and not role.has_port(n) and role.uses(n.lower)
        ]
        if lost:
            mapping = overcloud.deployment.registry.resolve(role.port_type(lost[0].name)).chain
            own = next((each for each in mapping if not each.layer.stock), None)
            message = (
                f"{role.name} has no port on {listed(n.name for n in lost)}, where other roles do, "
                f"so its services use {CONTROL_PLANE}."
            )
            fix = f"Map {role.port_type(lost[0].name)} to that network's port template."
            position = own.position if own else role.locate_networks()
            yield Problem(position, role.port_type(lost[0].name), message, fix, "warning")


SETTING_FOR_EMPTY_ROLE = Rule(
    "setting-for-empty-role",
    "warning",
    """Addresses, scheduler hints or a NIC layout are given to a role with no nodes, while a role of
    the same kind that has nodes is given none. Most often the role's name is the wrong one. Or
    the only compute role was never given a count.""",
    """
      $ compose-env check --release train -r roles.yaml -e site.yaml
      # roles.yaml
      - {name: Compute, ServicesDefault: []}
      - {name: ComputeSriov, CountDefault: 2, ServicesDefault: []}
      # site.yaml
      parameter_defaults:
    -   ComputeSchedulerHints: {'capabilities:node': compute-%index%}
    +   ComputeSriovSchedulerHints: {'capabilities:node': compute-%index%}
    """,
)


@checks(SETTING_FOR_EMPTY_ROLE)
def settings_for_empty_roles(overcloud: Overcloud) -> Iterator[Problem]:
    if not overcloud.counts_are_known or overcloud.deployment.awaits_ports:
        return
    own = {role: _own_settings(overcloud, role) for role in overcloud.roles}
    for empty, settings in ((role, own[role]) for role in own if role.count <= 0):
        for kind, value in settings.items():
            bare_roles = (r for r in own if r.count > 0 and kind not in own[r])
            if meant := next((role for role in bare_roles if _are_alike(role, empty)), None):
                message = f"{empty.name} has no nodes, and {meant.name}, which has, gets no {kind}."
                fix = f"Did you mean {value.name.replace(empty.name, meant.name, 1)}?"
                yield at_key(value, message, fix)


def _own_settings(overcloud: Overcloud, role: Role) -> dict[str, Value]:
    hints = role.under_both_names(f"{role.name}SchedulerHints")[::-1]
    named = [
        *(("addresses", each) for each in role.address_maps),
        *(("scheduler hints", each) for each in hints),
        ("NIC layout", overcloud.parameter(f"{role.name}NetworkConfigTemplate")),
        ("NIC layout", role.heat_layout),
    ]
    return {
        kind: each for kind, each in named if each.value and not each.stock and not each.generated
    }


def _are_alike(one: Role, other: Role) -> bool:
    both_compute = all("NovaCompute" in role.listed for role in (one, other))
    return both_compute or one.name.startswith(other.name) or other.name.startswith(one.name)


@checks(SETTING_FOR_EMPTY_ROLE)
def uncounted_compute_roles(overcloud: Overcloud) -> Iterator[Problem]:
    if not overcloud.ports_are_known or overcloud.running & {"NovaCompute", "NovaIronic"}:
        return
    computes = (
        r for r in overcloud.roles if "NovaCompute" in r.running and not r.is_meant_to_be_empty
    )
    for role in computes:
        if value := next(iter(_own_settings(overcloud, role).values()), None):
            message = (
                f"{role.name} has no count, and so no nodes. The overcloud gets no compute node."
            )
            yield at_key(value, message, f"Set {role.name}Count.")
            return
