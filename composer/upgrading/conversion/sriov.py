"""The virtual functions that Puppet makes today, as entries of a NIC layout."""

import copy
import re
from collections.abc import Iterator, Sequence
from typing import Any

from composer.base.record import Record
from composer.deployment.layer import REGISTRY
from composer.overcloud.roles import Role
from composer.overcloud.value import Value
from composer.templates.names import full_name
from composer.upgrading.edits import Edit
from composer.upgrading.move import Break, Move
from composer.upgrading.settings import REMOVED_PARAMETER

PARAMETER = "NeutronSriovNumVFs"
SERVICE = "NeutronSriovHostConfig"

_ITEM = re.compile(r"([\w.-]+):([0-9]{1,5})(?::(legacy|switchdev))?")
_NUMBERED = re.compile(r"nic[0-9]+")
# os-net-config takes these keys for an interface, and not for a sriov_pf.
_INTERFACE_ONLY = ("linkdelay", "dcb", "ovs_extra")


class Card(Record):
    written: Value
    # Its sriov_pf entry. Empty if what is written is not DEVICE:NUMBER[:MODE].
    entry: dict[str, Any]


class CardLeftOut(Record):
    card: Card
    cause: str


def cards_of(role: Role) -> list[Card]:
    words = role.parameter(PARAMETER).if_set.words() if SERVICE in role.running else []
    return [Card(word, _entry(word.value)) for word in words]


def removals(move: Move, breaks: Sequence[Break]) -> Iterator[Edit]:
    """Of the parameter and the service, wherever the user's files have them."""
    for finding in (each.finding for each in breaks):
        if REMOVED_PARAMETER.made(finding) and finding.key == PARAMETER:
            yield Edit("remove", finding.position, PARAMETER)
    for setting in move.own_settings(REGISTRY):
        if setting.key == full_name(SERVICE):
            yield Edit("remove", setting.position, setting.key)
    for role in move.today.roles:
        if SERVICE in role.listed and not role.has_stock_list:
            yield Edit("remove", role.locate(SERVICE), full_name(SERVICE))


def with_cards(entries: Any, cards: Sequence[Card]) -> tuple[Any, list[CardLeftOut]]:
    """A copy of a network_config that makes the virtual functions too, and those it cannot make."""
    entries = copy.deepcopy(entries) if cards else entries
    return entries, [CardLeftOut(card, cause) for card in cards if (cause := _place(entries, card))]


def _entry(text: str) -> dict[str, Any]:
    if not (found := _ITEM.fullmatch(text)):
        return {}
    mode = {"link_mode": found[3]} if found[3] == "switchdev" else {}
    # os-net-config turns promiscuous mode on unless it is told not to. Puppet leaves it off.
    return {"type": "sriov_pf", "name": found[1], "numvfs": int(found[2]), **mode, "promisc": False}


def _place(entries: list[Any], card: Card) -> str | None:
    """Why it cannot be done, or None once it is."""
    if not card.entry:
        return "it is not DEVICE:NUMBER or DEVICE:NUMBER:MODE"
    devices = [each for each in _devices(entries, "") if each[0].get("type") != "sriov_vf"]
    same = [each for each in devices if each[0].get("name") == card.entry["name"]]
    if not same:
        names = (str(each.get("name")) for each, _ in devices)
        if numbered := next(filter(_NUMBERED.fullmatch, names), None):
            return f"only the node knows whether the layout has that card already, as {numbered}"
        entries.append(dict(card.entry))
        return None
    device, holder = same[0]
    if device.get("type") == "sriov_pf":
        agrees = all(str(device.get(key)) == str(card.entry.get(key)) for key in _keys(card))
        return None if agrees else "the layout's own sriov_pf says otherwise"
    is_plain = device.get("type") == "interface" and device.keys().isdisjoint(_INTERFACE_ONLY)
    if not is_plain or "dpdk" in holder:
        return "the layout uses that card in a way that a sriov_pf does not allow"
    device.update(card.entry)
    return None


def _keys(card: Card) -> list[str]:
    return [key for key in ("numvfs", "link_mode") if key in card.entry]


def _devices(entries: Any, holder: str) -> Iterator[tuple[dict[str, Any], str]]:
    """Each with the type of the device that it is a member of."""
    for entry in entries if isinstance(entries, list) else ():
        if isinstance(entry, dict):
            yield entry, holder
            yield from _devices(entry.get("members"), str(entry.get("type")))
