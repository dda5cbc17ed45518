"""A role's `nics`, and the wiring of a role that states none."""

import itertools
import re
from collections.abc import Iterator, Mapping
from typing import Any, Literal

from composer.base.findings import Finding
from composer.base.rule import Rule
from composer.base.scalars import as_integer
from composer.base.wording import did_you_mean, listed
from composer.site.parameters import DEFAULT_BRIDGE
from composer.site.records import SiteNetwork, SiteNic
from composer.spec.networks import network_named
from composer.spec.roles import SpecValue
from composer.spec.source import Spec, SpecPath
from composer.templates.names import CONTROL_PLANE

SPEC_NICS = Rule(
    "spec-nics",
    "error",
    """A role's `nics` cannot be wired: a network of the role is on no NIC or on two, a NIC or a
    name is used twice, two networks are untagged on one link, or keys do not go together.""",
    """
      $ compose-env spec.yaml
      # spec.yaml
      extends: k8s
      networks: {InternalApi: {vlan: 20, cidr: 172.16.2.0/24}}
      roles:
        Compute:
          nics:
            - {interface: nic1, networks: [ctlplane]}
    +       - {interface: nic2, networks: [InternalApi]}
    """,
)

# Each kind of entry, and the keys that go with it.
_COMMON = ("networks", "untagged", "mtu")
_KEYS = {
    "interface": (*_COMMON, "bridge", "physnet"),
    "bond": (*_COMMON, "bridge", "physnet", "name", "type", "mode", "options"),
    "dpdk": (*_COMMON, "bridge", "physnet", "name", "mode", "options", "rx_queues"),
    "sriov": (*_COMMON, "physnet", "vfs"),
}
_OVS_ONLY_MODES = ("balance-slb", "balance-tcp")
_OVS_MODES = ("active-backup", *_OVS_ONLY_MODES)
# Without link monitoring a Linux bond never fails over, and balance-tcp needs LACP.
_LINUX_OPTIONS = {"miimon": "100"}
_OVS_OPTIONS = {"balance-tcp": {"lacp": "active"}}


def default_nics(vlans: Mapping[str, int | None], *, bridged: bool) -> tuple[SiteNic, ...]:
    """The control plane and all VLANs on the first NIC, and each other network on the next."""
    own = [name for name, vlan in vlans.items() if vlan is None and name != CONTROL_PLANE]
    links = [tuple(name for name in vlans if name not in own), *((name,) for name in own)]
    outer = next((link for link in links if "External" in link), links[0]) if bridged else None
    return tuple(
        SiteNic(
            "interface", (f"nic{number}",), link, link[0], DEFAULT_BRIDGE if link == outer else None
        )
        for number, link in enumerate(links, 1)
    )


class NicReader:
    """`vlans` gives each network of the role, and its VLAN in the role's leaf."""

    def __init__(
        self,
        spec: Spec,
        role: str,
        networks: Mapping[str, SiteNetwork],
        vlans: Mapping[str, int | None],
        findings: list[Finding],
    ) -> None:
        self._spec = spec
        self._role = role
        self._networks = networks
        self._vlans = vlans
        self._findings = findings
        self._taken: set[tuple[str, str]] = set()

    def read(self, written: SpecValue) -> tuple[SiteNic, ...]:
        known = len(self._findings)
        nics = [self._nic(entry, (*written.path, n)) for n, entry in enumerate(written.value)]
        unwired = [name for name in self._vlans if ("network", name) not in self._taken]
        if unwired and len(self._findings) == known:
            message = f"{self._role} is on {listed(unwired)}, which none of its NICs carries."
            fix = "Add each to an entry's networks, or leave it out of the role's networks."
            self._refuse(written.path, message, fix, at_key=True)
        return tuple(filter(None, nics))

    def _nic(self, entry: Mapping[str, Any], path: SpecPath) -> SiteNic | None:
        kinds = [key for key in _KEYS if key in entry]
        if len(kinds) != 1:
            message = f"An entry of nics has exactly one of {listed(_KEYS, 'or')}."
            self._refuse(path, message, "Write one entry for each.")
            return None
        (kind,) = kinds
        for key in (key for key in entry if key not in (kind, *_KEYS[kind])):
            fix = f"Remove it: {kind} takes {listed(_KEYS[kind])}."
            self._refuse((*path, key), f"{key} does not go with {kind}.", fix, at_key=True)
        devices = tuple([entry[kind]] if isinstance(entry[kind], str) else entry[kind])
        for index, device in enumerate(devices):
            self._take("device", device, (*path, kind, index))
        networks = tuple(self._carried(entry, path))
        nic = SiteNic(
            self._kind(kind, entry, path),
            devices,
            networks,
            self._untagged(entry, networks, path),
            entry.get("bridge") or (self._next("br-dpdk") if kind == "dpdk" else None),
            physnet=entry.get("physnet"),
            mtu=as_integer(entry.get("mtu")),
            virtual_functions=as_integer(entry.get("vfs")),
            rx_queues=as_integer(entry.get("rx_queues")),
        )
        if len(devices) > 1:
            name = entry.get("name") or self._next("dpdkbond" if kind == "dpdk" else "bond")
            nic = nic._replace(name=name, options=self._options(nic, entry, path))
        for noun, key in (("device", "name"), ("device", "bridge"), ("physnet", "physnet")):
            if getattr(nic, key) and not (key == "physnet" and kind == "sriov"):
                self._take(noun, getattr(nic, key), (*path, key))
        for key, message, fix in self._mismatches(nic, entry):
            self._refuse((*path, key), message, fix)
        return nic

    def _kind(
        self, kind: str, entry: Mapping[str, Any], path: SpecPath
    ) -> Literal["interface", "linux_bond", "ovs_bond", "dpdk", "sriov"]:
        if kind != "bond":
            return "dpdk" if kind == "dpdk" else "sriov" if kind == "sriov" else "interface"
        usual = "ovs" if entry.get("mode") in _OVS_ONLY_MODES else "linux"
        if entry.get("type", usual) == "linux":
            return "linux_bond"
        if "bridge" not in entry:
            message = "An OVS bond works only inside a bridge."
            self._refuse(path, message, "Add bridge, or use a mode of Linux bonds.")
        return "ovs_bond"

    def _options(self, nic: SiteNic, entry: Mapping[str, Any], path: SpecPath) -> str:
        mode, is_linux = entry.get("mode", "active-backup"), nic.kind == "linux_bond"
        if mode in _OVS_ONLY_MODES if is_linux else mode not in _OVS_MODES:
            message = f"{'Linux' if is_linux else 'OVS'} bonds have no mode {mode}."
            fix = (
                "Write 802.3ad, or type: ovs." if is_linux else f"Write {listed(_OVS_MODES, 'or')}."
            )
            self._refuse((*path, "mode"), message, fix)
        own = entry.get("options", "").split()
        named = {word.partition("=")[0] for word in own}
        usual = {"mode": mode, **_LINUX_OPTIONS} if is_linux else {"bond_mode": mode}
        usual.update(_OVS_OPTIONS.get(mode, {}))
        if "arp_interval" in named:
            named.add("miimon")
        if "mode" in entry and named & {"mode", "bond_mode"}:
            self._refuse((*path, "options"), "The mode is given twice.", "Remove it from options.")
        return " ".join([*(f"{key}={usual[key]}" for key in usual if key not in named), *own])

    def _carried(self, entry: Mapping[str, Any], path: SpecPath) -> Iterator[str]:
        for index, written in enumerate(entry.get("networks", ())):
            name, at = network_named(self._networks, written), (*path, "networks", index)
            if name is None:
                fix = did_you_mean(written, self._networks, "Add it under networks.")
                self._refuse(at, f"The deploy has no network {written}.", fix)
            elif name not in self._vlans:
                fix = "Add it to the role's networks, or remove it here."
                self._refuse(at, f"{self._role} is not on {name}.", fix)
            else:
                self._take("network", name, at)
                yield name

    def _untagged(
        self, entry: Mapping[str, Any], networks: tuple[str, ...], path: SpecPath
    ) -> str | None:
        stated = network_named(self._networks, entry.get("untagged", ""))
        if "untagged" in entry and stated not in networks:
            message = f"This entry does not carry {entry['untagged']}."
            self._refuse((*path, "untagged"), message, "Name one of its networks.")
        untagged = [name for name in networks if name == stated or self._vlans[name] is None]
        if len(untagged) > 1:
            message = f"{listed(untagged)} would both be untagged on one link."
            self._refuse((*path, "networks"), message, "Give one a vlan, or a NIC of its own.")
        return next(iter(untagged), None)

    def _mismatches(self, nic: SiteNic, entry: Mapping[str, Any]) -> Iterator[tuple[str, str, str]]:
        if nic.kind == "dpdk" and len(nic.networks) > 1:
            yield "networks", "A DPDK bridge has an address on one network.", "Keep one."
        if nic.kind == "dpdk" and CONTROL_PLANE in nic.networks:
            message = "A node loses its control plane when DPDK takes the NIC."
            yield "networks", message, "Put ctlplane on another NIC."
        for key in ("name", "mode", "options") if nic.kind == "dpdk" and not nic.name else ():
            if key in entry:
                yield key, f"{key} is for a bond, and this is one NIC.", "Remove it."
        if nic.kind == "sriov" and nic.virtual_functions is None:
            yield "sriov", "An SR-IOV port needs its number of virtual functions.", "Add vfs."
        if nic.kind == "sriov" and nic.physnet and re.fullmatch(r"nic\d+", nic.devices[0]):
            message = f"Neutron's SR-IOV agent does not know the alias {nic.devices[0]}."
            yield "sriov", message, "Write the device's own name, such as ens1f0."
        if nic.physnet and not nic.bridge and nic.kind != "sriov":
            yield "physnet", "Neutron reaches a physical network through a bridge.", "Add bridge."
        for name in nic.networks:
            needed = self._networks[name].mtu or 0
            if nic.mtu and needed > nic.mtu:
                yield (
                    "mtu",
                    f"{name} has an MTU of {needed}, more than this.",
                    "Raise or remove it.",
                )

    def _next(self, stem: str) -> str:
        names = (f"{stem}{number}" for number in itertools.count())
        return next(name for name in names if ("device", name) not in self._taken)

    def _take(self, noun: str, name: str, path: SpecPath) -> None:
        if (noun, name) in self._taken:
            self._refuse(path, f"{self._role} uses the {noun} {name} twice.", "Keep one.")
        self._taken.add((noun, name))

    def _refuse(self, path: SpecPath, message: str, fix: str, *, at_key: bool = False) -> None:
        self._findings.append(self._spec.fault(SPEC_NICS, path, message, fix, at_key=at_key))
