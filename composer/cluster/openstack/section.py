"""The spec's `openstack` section, whose shape the schema has already checked."""

from collections.abc import Mapping
from typing import Any

from composer.base.addresses import Range, parse_range, range_fix
from composer.base.document import KeyPath, leaves
from composer.base.nested import value_at
from composer.base.rule import Rule
from composer.base.secrets import shown
from composer.base.wording import did_you_mean, listed
from composer.cluster.faults import CANNOT_EMIT, Faults
from composer.cluster.model import Cluster
from composer.spec.builtin import is_builtin

SECTION = "openstack"

_VOLUME_KEYS = ("volume_size", "volume_type", "delete_volumes")
_EXAMPLES = {
    "image": "IMAGE",
    "flavor": "FLAVOR",
    "external_network": "NETWORK",
    "ssh_sources": "[YOUR_ADDRESS]",
}

HEAT_STACK = Rule(
    "heat-stack",
    "error",
    "The openstack section, or a host's address or disks, cannot be built on a cloud.",
    """
      $ compose-env spec.yaml --emit heat-stack
      # spec.yaml
      extends: k8s
      openstack:
        image: centos-stream-9
        flavor: m1.medium
        external_network: public
        ssh_sources: [192.0.2.7]
    -   subnet: 10.233.64.0/24
    +   subnet: 10.0.0.0/24
    """,
)


class OpenStackSection:
    def __init__(self, cluster: Cluster) -> None:
        self._cluster = cluster
        self.faults = Faults(cluster.spec.source)
        self.values: Mapping[str, Any] = cluster.spec.source.data.get(SECTION, {})

    def refuse(self, path: KeyPath, message: str, fix: str, at_key: bool = False) -> None:
        self.faults.error(HEAT_STACK, path, message, fix, at_key)

    def of_role(self, role: str) -> Mapping[str, Any]:
        """The role's own settings over those for all roles."""
        return {**self.values, **self.values.get("roles", {}).get(role, {})}

    def ranges(self, *steps: str) -> tuple[Range, ...]:
        """The valid ones among the ranges listed at `steps`."""
        texts = value_at(self.values, steps) or ()
        found = (self.range(text, (SECTION, *steps, index)) for index, text in enumerate(texts))
        return tuple(dict.fromkeys(filter(None, found)))

    def range(self, text: str, path: KeyPath) -> Range | None:
        value = parse_range(text)
        if value is None:
            fix = range_fix(text, "Write it like 192.0.2.0/24.")
            self.refuse(path, f"{shown('', text)} is not an address or a range.", fix)
        return value

    def check(self) -> None:
        self._check_complete()
        self._check_volumes()
        known = self._cluster.nodes
        for name in self.values.get("roles", ()):
            if name not in known:
                fix = did_you_mean(name, known, f"The roles are {listed(known)}.")
                message = f"The spec has no role {shown('', name)}."
                self.refuse((SECTION, "roles", name), message, fix, at_key=True)
        for path, value in leaves(self.values, (SECTION,)):
            if isinstance(value, str) and not value.removesuffix("\n").isprintable():
                self.refuse(path, "This holds a character that cannot be printed.", "Remove it.")
        if "key_name" in self.values and "public_key" in self.values:
            message = "key_name takes an existing key pair, and public_key makes a new one."
            self.refuse((SECTION, "key_name"), message, "Keep one of them.", at_key=True)

    def _check_volumes(self) -> None:
        """Only GlusterFS has extra disks for these keys to describe."""
        disks, roles = self._cluster.disks, self.values.get("roles", {})
        holders = [(name, ("roles", name), roles[name]) for name in roles if name not in disks]
        for whose, steps, settings in holders + (
            [] if disks else [("the cluster", (), self.values)]
        ):
            for path in ((SECTION, *steps, key) for key in _VOLUME_KEYS if key in settings):
                if not is_builtin(self.faults.source.locate(path).file):
                    message = f"{path[-1]} has no effect: {whose} has no GlusterFS disks."
                    fix = "Remove it. For the size of a host's own disk, set boot_volume_size."
                    self.refuse(path, message, fix, at_key=True)

    def _check_complete(self) -> None:
        source = self.faults.source
        settings = [self.of_role(role) for role, nodes in self._cluster.nodes.items() if nodes]
        missing = [key for key in _EXAMPLES if any(key not in each for each in settings)]
        if missing:
            wanted = ", ".join(f"{key}: {_EXAMPLES[key]}" for key in missing)
            message = f"A Heat stack needs {listed(missing)} in the spec's {SECTION} section."
            fix = f"Add `{SECTION}: {{{wanted}}}`, with your own values."
            self.faults.error(CANNOT_EMIT, (SECTION,), message, fix, at_key=True)
        elif is_builtin(source.locate((SECTION, "ssh_sources")).file) and not is_builtin(
            source.locate(()).file
        ):
            message = "The inherited ssh_sources are an example, and would let nobody in."
            fix = f"Add `{SECTION}: {{ssh_sources: {_EXAMPLES['ssh_sources']}}}`."
            own = not is_builtin(source.locate((SECTION,)).file)
            self.faults.error(CANNOT_EMIT, (SECTION if own else "extends",), message, fix, True)
