"""Which Ansible layout takes the place of each role's Heat one."""

import json
import os
from collections.abc import Iterator, Mapping
from typing import Any

from composer.base.document import leaves
from composer.base.findings import Finding, Severity
from composer.base.record import Record
from composer.base.wording import listed
from composer.deployment.control_plane import ControlPlane
from composer.deployment.deployment import Deployment
from composer.deployment.files import Location
from composer.deployment.usage import file_name
from composer.overcloud.nics.stock import JINJA_LAYOUTS
from composer.overcloud.nodes import Node
from composer.overcloud.overcloud import Overcloud
from composer.overcloud.roles import Role
from composer.templates.names import NO_LAYOUT, jinja_layout_parameter
from composer.upgrading.conversion.rules import INEXACT_CONVERSION
from composer.upgrading.conversion.sriov import PARAMETER, CardLeftOut, cards_of, with_cards
from composer.upgrading.conversion.translation import Translation

_SCRIPT = "network/scripts/run-os-net-config.sh"
_FOLDERS = {"bond-with-vlans": "bonds_vlans", "2-linux-bonds-vlans": "2_linux_bonds_vlans"}


class RoleLayout(Record):
    # One of tripleo-ansible's or the user's, or "" for none. None for a file in the new folder.
    named: str | None = None
    # That file's text. None if it is left to the user.
    text: str | None = None
    findings: tuple[Finding, ...] = ()
    source: Location | None = None
    # The cards whose virtual functions the new layout does not make.
    unplaced: tuple[CardLeftOut, ...] = ()


def role_layouts(deployment: Deployment) -> dict[str, RoleLayout]:
    """By role. One that has no nodes and no layout of the user's is left out."""
    overcloud = Overcloud(with_control_plane(deployment, None))
    found = {role.name: _layout(overcloud, role) for role in overcloud.roles}
    return {
        role.name: found[role.name]
        for role in overcloud.roles
        if role.count > 0 or (found[role.name].text and not found[role.name].findings)
    }


def unplaced_cards(overcloud: Overcloud, layouts: Mapping[str, RoleLayout]) -> Iterator[Finding]:
    for role in (role for role in overcloud.roles if role.name in layouts):
        layout = layouts[role.name]
        unwritten = (
            CardLeftOut(card, "its layout is not a converted one") for card in cards_of(role)
        )
        for (written, entry), cause in layout.unplaced if layout.text else unwritten:
            message = f"On {role.name}, {written.shown} of {PARAMETER} was not converted: {cause}."
            keys = ", ".join(f"{key}: {json.dumps(value)}" for key, value in entry.items())
            fix = "Correct it, and convert again."
            if entry:
                fix = f"Give that card one entry in the layout, with {keys}.".replace('"', "")
            yield INEXACT_CONVERSION.finding(written.locate(), PARAMETER, message, fix)


def with_control_plane(deployment: Deployment, control_plane: ControlPlane | None) -> Deployment:
    inputs = deployment.inputs._replace(control_plane=control_plane)
    parts = (deployment.command, deployment.files, deployment.roles_data, deployment.network_data)
    return Deployment(*parts, deployment.layers, deployment.findings, deployment.complete, inputs)


def _layout(overcloud: Overcloud, role: Role) -> RoleLayout:
    deployment = overcloud.deployment
    layout = overcloud.nic_layouts.applied(Node(role, 0, role.name, role.name, {}))
    jinja = overcloud.parameter(jinja_layout_parameter(role.name)).value
    if layout and jinja and layout.name == jinja:
        return RoleLayout(jinja)
    source = deployment.registry.resolve(role.heat_layout_type).location
    if layout is None or source is None or source == Location(NO_LAYOUT, True):
        return RoleLayout("")

    def doubt(message: str, fix: str, severity: Severity = "error") -> Finding:
        named = role.heat_layout
        at = deployment.command.position if named.stock else named.locate()
        return INEXACT_CONVERSION.finding(at, role.name, message, fix, severity)

    name = file_name(source)
    if layout.name.endswith("NetConfigOverride"):
        return RoleLayout("")
    if source.in_tree and not deployment.catalog.has_text and (heir := _heir(source.path, role)):
        message = f"{role.name} gets {heir} for the stock {name}, and the two were not compared."
        fix = "Give today's templates with --templates DIR, and it is converted exactly."
        return RoleLayout(heir, findings=(doubt(message, fix, "warning"),))
    if not isinstance(layout.shown, list):
        cause = "could not be evaluated" if deployment.files.exists(source) else "does not exist"
        message = f"The NIC layout of {role.name}, {name}, {cause}, so it was not converted."
        fix = "Correct that and convert again, or write the .j2 file that the new set names."
        return RoleLayout(findings=(doubt(message, fix),))
    own = deployment.files.user_templates.get(source)
    template = (own or deployment.catalog.document(source.path)).data
    translation = Translation(overcloud, layout, template, next(_written(template["resources"])))
    findings = []
    if translation.untranslated:
        message = f"{name} uses {listed(translation.untranslated, most=3)}, which Ansible lacks."
        findings.append(doubt(message, "Replace to_be_filled_in in the new layout."))
    if scripts := list(_own_scripts(deployment, source, template)):
        message = f"{name} applies the layout with {listed(scripts)}, which will no longer run."
        findings.append(doubt(message, "Move what it adds into a playbook.", "warning"))
    header = [f"The NICs of the role {role.name}, converted from its Heat template."]
    translation.entries, unplaced = with_cards(translation.entries, cards_of(role))
    return RoleLayout(None, translation.text(header), tuple(findings), source, tuple(unplaced))


def _written(value: Any) -> Iterator[Any]:
    for key, item in value.items() if isinstance(value, dict) else ():
        if key == "network_config":
            yield item
        yield from _written(item)


def _own_scripts(deployment: Deployment, source: Location, template: Any) -> Iterator[str]:
    for path, value in leaves(template["resources"]):
        if path[-2:] == ("template", "get_file") and not str(value).endswith(_SCRIPT[7:]):
            yield file_name(deployment.files.locate(str(value), source))


def _heir(path: str, role: Role) -> str | None:
    """tripleo-ansible's layout of the same name."""
    folder, name = os.path.basename(os.path.dirname(path)), os.path.basename(path)
    stem = name.removesuffix(".yaml").replace("-", "_")
    folder = _FOLDERS.get(folder, folder.replace("-", "_"))
    is_storage = role.name.startswith(("CephStorage", "ObjectStorage", "BlockStorage"))
    variants = [stem, *[f"{folder}_storage"] * is_storage, *[f"{folder}_dvr"] * ("dvr" in stem)]
    paths = (f"templates/{folder}/{each}.j2" for each in (*variants, folder))
    return next((each for each in (f"templates/{stem}.j2", *paths) if each in JINJA_LAYOUTS), None)
