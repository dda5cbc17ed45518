"""Devices that guests get, and the physical networks that they are on."""

import re
from collections.abc import Iterator

from composer.base.rule import Rule
from composer.base.wording import did_you_mean, listed
from composer.checks.blame import at_key, at_value, bare
from composer.checks.features.reading import is_all_read, misspelt_keys, on_each_role
from composer.checks.rule import Problem, checks
from composer.overcloud.cpus import is_literal, setting_of
from composer.overcloud.overcloud import Overcloud
from composer.overcloud.physical_networks import physical_networks
from composer.overcloud.roles import Role
from composer.overcloud.value import Value

_DEVICE_KEYS = ("address", "devname", "vendor_id", "product_id", "physical_network", "trusted")
_ALIASES = "nova::pci::aliases"
_ALIAS_KEYS = ("name", "vendor_id", "product_id", "device_type", "numa_policy", "capability_type")
_ALIAS_VALUES = {
    "device_type": ("type-PCI", "type-PF", "type-VF", "vdpa"),
    "numa_policy": ("required", "legacy", "preferred", "socket"),
}
_ADDRESS = r"(?:(?:([0-9a-f]{0,4}|\*):)?([0-9a-f]{0,2}|\*):)?([01]?[0-9a-f]?|\*)(\.[0-7*]?)?"


def passed_devices(role: Role) -> Value:
    return setting_of(role, "NovaPCIPassthrough", "nova::compute::pci::passthrough")


PCI_DEVICE = Rule(
    "pci-device",
    "error",
    """An entry of `NovaPCIPassthrough` or `nova::pci::aliases` is one that Nova refuses: it has
    both an address and a name, an identifier that YAML reads as a number, or a malformed
    address. It is a warning where an alias matches no device that is passed through, or is not
    given to both the API's nodes and the compute nodes.""",
    """
      $ compose-env check --release train -e site.yaml
      # site.yaml
      parameter_defaults:
        NovaSchedulerDefaultFilters: [ComputeFilter, PciPassthroughFilter]
        NovaPCIPassthrough:
    -   - {vendor_id: 8086, product_id: '154c'}
    +   - {vendor_id: '8086', product_id: '154c'}
    """,
)


@checks(PCI_DEVICE)
def malformed_devices(overcloud: Overcloud) -> Iterator[Problem]:
    yield from on_each_role(overcloud, _devices)
    yield from on_each_role(overcloud, _aliases)


def _devices(_: Overcloud, role: Role) -> Iterator[Problem]:
    if "NovaCompute" in role.running:
        yield from _as_list(passed_devices(role))
    for device in passed_devices(role).items() if "NovaCompute" in role.running else ():
        yield from misspelt_keys(device, _DEVICE_KEYS)
        if device.part("trusted").value is True:
            message = "Nova compares trusted as a text, so no trusted port gets this device."
            yield at_value(device.part("trusted"), message, "Write 'true', in quotes.", "warning")
        yield from _identifiers(device)
        address = device.part("address")
        if address.value and device.part("devname").value:
            message = "Nova refuses a PCI device with both an address and a devname."
            yield at_key(address, message, "Keep the address.", "error")
        elif address.value and is_literal(address) and not _is_address(address.value):
            message = f"{address.shown} is not a PCI address."
            yield at_value(address, message, "Write it like '0000:05:00.1', in quotes.", "error")


def _as_list(given: Value) -> Iterator[Problem]:
    # The templates hand the parameter over as JSON, in which one map will do.
    if given.entries() and "::" in given.name:
        message = f"Puppet takes {given.name} only as a list of maps."
        yield at_key(given, message, "Start each entry with a dash.", "error")


def _is_address(written: object) -> bool:
    if isinstance(written, str):
        return bool(re.fullmatch(_ADDRESS, written.lower().strip()))
    return isinstance(written, dict)


def _identifiers(device: Value) -> Iterator[Problem]:
    for key in ("vendor_id", "product_id"):
        given = device.part(key)
        is_text = isinstance(given.value, str)
        if given.value is None or not is_literal(given):
            continue
        if not is_text or not re.fullmatch(r"(0x)?[0-9a-f]{1,4}|\*", given.value.lower().strip()):
            message = f"Nova takes {key} only as a text of four hexadecimal digits."
            yield at_value(given, message, "Write it like '8086', in quotes.", "error")


def _aliases(_: Overcloud, role: Role) -> Iterator[Problem]:
    if _ALIASES not in role.hiera:
        return
    yield from _as_list(role.hiera[_ALIASES])
    for alias in role.hiera[_ALIASES].items():
        yield from _identifiers(alias)
        if alias.entries() and {*alias.value} <= {*_ALIAS_KEYS[1:]}:
            yield at_value(alias, "Nova refuses a PCI alias with no name.", "Add one.", "error")
        for key, value in alias.entries():
            if key not in _ALIAS_KEYS and key != "dev_type":
                fix = did_you_mean(key, _ALIAS_KEYS, "Remove it.")
                yield at_key(value, f"Nova refuses {bare(key)} in a PCI alias.", fix, "error")
            elif (
                key in _ALIAS_VALUES and value.value not in _ALIAS_VALUES[key] and is_literal(value)
            ):
                fix = f"Use {listed(_ALIAS_VALUES[key], 'or')}."
                yield at_value(value, f"Nova has no {key} {value.shown}.", fix, "error")


@checks(PCI_DEVICE)
def idle_aliases(overcloud: Overcloud) -> Iterator[Problem]:
    staffed = [role for role in overcloud.roles if role.count > 0]
    passing = [r for r in staffed if "NovaCompute" in r.running and passed_devices(r).items()]
    concerned = [*(role for role in staffed if "NovaApi" in role.running), *passing]
    given = [role.hiera[_ALIASES] for role in concerned if _ALIASES in role.hiera]
    if not given or not passing or not is_all_read(overcloud):
        return
    products = {
        str(device.part("product_id").value).lower()
        for role in passing
        for device in passed_devices(role).items()
    }
    # A device that goes by its address may be of any kind.
    are_known = not products & {"none", "*"} and not overcloud.parameter("NodeDataLookup").value
    for alias in given[0].items() if are_known else ():
        product = alias.part("product_id")
        if isinstance(product.value, str) and product.value.lower() not in products:
            message = f"No entry of NovaPCIPassthrough has the product_id {bare(product.value)}."
            yield at_value(product, message, "Pass that device through, or correct it.", "warning")
    named = {str(each.part("product_id").value) for one in given for each in one.items()}
    for role in concerned:
        own = {str(each.part("product_id").value) for each in passed_devices(role).items()}
        if _ALIASES not in role.hiera and ("NovaApi" in role.running or own & named):
            message = f"{role.name} lacks these PCI aliases, which Nova needs there too."
            yield at_key(given[0], message, "Move them to ExtraConfig.", "warning")


SRIOV_NETWORK = Rule(
    "sriov-network",
    "warning",
    """`NeutronPhysicalDevMappings`, `NovaPCIPassthrough`, the NUMA mapping and Neutron's lists of
    physical networks disagree, so no port on that network can be made or bound. A malformed mapping
    is an error, and so is a card that the first two put on different networks.""",
    """
      $ compose-env check --release train -e site.yaml
      # site.yaml
      parameter_defaults:
        ComputeParameters:
    -     NeutronPhysnetNUMANodesMapping: {datacenter: [0]}
    +     NeutronPhysnetNUMANodesMapping: {datacentre: [0]}
    """,
)


@checks(SRIOV_NETWORK)
def disagreeing_networks(overcloud: Overcloud) -> Iterator[Problem]:
    yield from on_each_role(overcloud, _sriov)
    yield from on_each_role(overcloud, _numa)


def _device_mappings(role: Role) -> Value:
    key = "neutron::agents::ml2::sriov::physical_device_mappings"
    return setting_of(role, "NeutronPhysicalDevMappings", key)


def _sriov(overcloud: Overcloud, role: Role) -> Iterator[Problem]:
    mappings = _device_mappings(role)
    if "NeutronSriovAgent" not in role.running or not is_literal(mappings):
        return
    cards: dict[str, tuple[str, Value]] = {}
    for word in mappings.words():
        network, _, card = (part.strip(" '\"") for part in word.value.partition(":"))
        if network.startswith("{"):
            # The rule stringified-value speaks for a map.
            return
        if not network or not card or ":" in card:
            message = f"{word.shown} does not map a physical network to a card."
            yield at_value(word, message, "Write it like sriov1:ens1f0.", "error")
            return
        if card in cards:
            message = f"The SR-IOV agent refuses a second mapping of {bare(card)}."
            yield at_value(word, message, "Keep one.", "error")
            return
        cards[card] = network, word
    disagreements = list(_against_nova(overcloud, role, cards))
    yield from disagreements or _against_neutron(overcloud, dict(cards.values()))


def _against_nova(
    overcloud: Overcloud, role: Role, cards: dict[str, tuple[str, Value]]
) -> Iterator[Problem]:
    devices, mapped = passed_devices(role), dict(cards.values())
    # Offloaded ports are bound through a bridge.
    bound = mapped.keys() | physical_networks(role.parameter("NeutronBridgeMappings"))
    named = [
        (each.part("physical_network"), str(each.part("devname").value)) for each in devices.items()
    ]
    agrees = is_literal(devices) and not overcloud.parameter("NodeDataLookup").value
    for given, card in named if agrees else ():
        if not given.value:
            continue
        if card in cards and cards[card][0] != str(given.value):
            in_nova, in_neutron = bare(str(given.value)), bare(cards[card][0])
            message = f"Nova puts {bare(card)} on {in_nova}, but Neutron on {in_neutron}."
            yield at_value(given, message, "Use one physical network in both.", "error")
            agrees = False
        elif str(given.value) not in bound and overcloud.is_certain(_device_mappings(role)):
            message = f"NeutronPhysicalDevMappings maps no card to {bare(str(given.value))}."
            yield at_value(
                given, message, did_you_mean(str(given.value), mapped, "Map one."), "warning"
            )
            agrees = False
    if (
        agrees
        and "NovaCompute" in role.running
        and (named or (is_all_read(overcloud) and not devices.value))
    ):
        for network in sorted(mapped.keys() - {str(given.value) for given, _ in named}):
            message = f"NovaPCIPassthrough has no device on {bare(network)}, so no guest gets one."
            yield at_value(
                mapped[network], message, "Add one, with its physical_network.", "warning"
            )


def _against_neutron(overcloud: Overcloud, mapped: dict[str, Value]) -> Iterator[Problem]:
    if "NeutronApi" not in overcloud.running or not mapped:
        return
    drivers = overcloud.parameter("NeutronMechanismDrivers")
    has_driver = any(word.value.strip("'\"") == "sriovnicswitch" for word in drivers.words())
    if not has_driver and overcloud.is_certain(drivers):
        message = "SR-IOV ports cannot be bound without the mechanism driver sriovnicswitch."
        place = next(iter(mapped.values())) if drivers.stock else drivers
        yield at_value(place, message, "Add it to NeutronMechanismDrivers.", "warning")
    lists = [
        overcloud.parameter(f"Neutron{name}") for name in ("NetworkVLANRanges", "FlatNetworks")
    ]
    known = physical_networks(*lists)
    is_in_hiera = overcloud.has_hiera("plugins::ml2::")
    if "*" in known or is_in_hiera or not overcloud.is_certain(*lists) or lists[0].stock:
        return
    for network, word in mapped.items():
        if network not in known:
            message = f"Neutron can make no network on {bare(network)}."
            fix = "Add it to NeutronNetworkVLANRanges or NeutronFlatNetworks."
            yield at_value(word, message, fix, "warning")


def _numa(overcloud: Overcloud, role: Role) -> Iterator[Problem]:
    mappings = [role.parameter("NeutronBridgeMappings"), _device_mappings(role)]
    known = physical_networks(*mappings)
    given = role.parameter("NeutronPhysnetNUMANodesMapping")
    if "NovaCompute" not in role.running or not known or not overcloud.is_certain(mappings[0]):
        return
    for network, nodes in given.entries():
        if network not in known and not any(key.endswith("bridge_mappings") for key in role.hiera):
            message = f"The role maps no bridge to {bare(network)}, so its NUMA nodes are ignored."
            yield at_key(
                nodes, message, did_you_mean(network, known, "Name a physical network."), "warning"
            )
