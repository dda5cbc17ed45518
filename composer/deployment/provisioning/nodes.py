"""The roles of a baremetal file, expanded into nodes as tripleo-ansible expands them."""

import itertools
from collections.abc import Mapping

from composer.base.document import Source
from composer.base.files import INPUT_LIMIT
from composer.deployment.place import Placed
from composer.deployment.provisioning.networks import port_on
from composer.deployment.provisioning.records import (
    ProvisionedNetwork,
    ProvisionedNode,
    ProvisionedRole,
    is_count,
)
from composer.templates.names import CONTROL_PLANE, default_hostname_format, generated_hostname

MAX_PROVISIONED_NODES = 20_000
# Provisioning refuses these under `defaults`.
INSTANCE_ONLY_KEYS = ("hostname", "name", "provisioned")
_ATTACHED = {"network": CONTROL_PLANE, "vif": True}


def read_roles(
    baremetal: Source, stack: str, networks: Mapping[str, ProvisionedNetwork]
) -> list[ProvisionedRole]:
    """Whatever is malformed is passed over: the rules report it. Raises InputError."""
    entries = [entry for entry in Placed.whole(baremetal).items() if entry.text("name")]
    for entry, total in zip(entries, itertools.accumulate(map(wanted_count, entries))):
        if total > MAX_PROVISIONED_NODES:
            message = f"The roles up to here have more than {MAX_PROVISIONED_NODES:,} nodes."
            position = entry.place.inside("count").value_position
            raise INPUT_LIMIT.refusal(position, "count", message, "Correct the count.")
    return [_RoleExpansion(entry, stack, networks).role() for entry in entries]


def wanted_count(role: Placed) -> int:
    count = role.part("count").value
    return count if is_count(count) else 1


def is_provisioned(instance: Placed) -> bool:
    return instance.part("provisioned").value is not False


def written_hostname(instance: Placed) -> str | None:
    return instance.text("hostname") or instance.text("name")


class _RoleExpansion:
    def __init__(
        self, entry: Placed, stack: str, networks: Mapping[str, ProvisionedNetwork]
    ) -> None:
        self._entry = entry
        self._name: str = entry.value["name"]
        stem = "novacompute" if self._name == "Compute" else self._name
        self._format = entry.text("hostname_format") or default_hostname_format(stem)
        self._stack = stack
        self._networks = networks
        defaults = entry.part("defaults")
        self._settings = {
            key: value for key, value in defaults.entries().items() if key not in INSTANCE_ONLY_KEYS
        }
        self._network_config = defaults.part("network_config").entries()
        self._ports = _by_network(defaults)
        if _ATTACHED not in (port.value for port in defaults.part("networks").items()):
            # It is appended, and so beats whatever else the defaults say of the control plane.
            self._ports[CONTROL_PLANE] = Placed(_ATTACHED, entry.place.inside("name"))

    def role(self) -> ProvisionedRole:
        instances = list(self._entry.part("instances").items())
        count = wanted_count(self._entry)
        indexes = {self._generated(index): index for index in range(count + len(instances))}
        # An instance that is named as the format names one keeps that index.
        taken = {indexes.get(written_hostname(instance) or "") for instance in instances}
        free = (index for index in itertools.count() if index not in taken)
        unlisted = Placed({}, self._entry.place.inside("count"))
        instances += [unlisted] * (count - sum(map(is_provisioned, instances)))
        nodes: list[ProvisionedNode] = []
        removed: list[ProvisionedNode] = []
        for instance in instances:
            index = indexes.get(written_hostname(instance) or "")
            node = self._node(instance, next(free) if index is None else index)
            (nodes if is_provisioned(instance) else removed).append(node)
        return ProvisionedRole(self._name, self._format, nodes, removed, self._entry)

    def _generated(self, index: int) -> str:
        return generated_hostname(self._format, self._stack, index)

    def _node(self, instance: Placed, index: int) -> ProvisionedNode:
        generated = self._generated(index)
        hostname = written_hostname(instance) or generated
        ports = {
            name: port_on(self._networks.get(name), entry, "fixed_ip", hostname.lower())
            for name, entry in (self._ports | _by_network(instance)).items()
        }
        return ProvisionedNode(
            hostname,
            generated,
            index,
            self._name,
            ports,
            self._settings | instance.entries(),
            self._network_config | instance.part("network_config").entries(),
            instance.place,
        )


def _by_network(holder: Placed) -> dict[str, Placed]:
    ports = (*holder.part("nics").items(), *holder.part("networks").items())
    return {port.value["network"]: port for port in ports if port.text("network")}
