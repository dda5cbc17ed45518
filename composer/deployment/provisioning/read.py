"""From the provisioning files to what provisioning makes."""

from collections.abc import Sized

from composer.base.document import Source
from composer.command.model import DeployCommand
from composer.deployment.place import GeneratedSource, Placed
from composer.deployment.provisioning.networks import (
    control_plane_network,
    port_on,
    read_networks,
    version_1_entry,
)
from composer.deployment.provisioning.nodes import read_roles
from composer.deployment.provisioning.records import BAREMETAL_FLAG, Provisioning
from composer.templates.names import CONTROL_PLANE
from composer.templates.releases.client import ClientFacts
lazy from composer.deployment.control_plane import ControlPlane


def read_provisioning(
    command: DeployCommand,
    client: ClientFacts,
    network_data: Source,
    control_plane: ControlPlane | None,
    given: Provisioning,
) -> Provisioning:
    """`given` holds the files, and says whether provisioning runs. Raises InputError."""
    whole = client.provisions == "all"
    ctlplane = control_plane_network(control_plane)
    networks = read_networks(network_data, control_plane, client) if whole else {}
    known = {CONTROL_PLANE: ctlplane, **networks}
    flag = command.locate_flag(BAREMETAL_FLAG)
    # The tree's vip_data_default.yaml holds only the first.
    names = [CONTROL_PLANE]
    if "vips" in given.earlier:
        names += (
            name for name, each in networks.items() if each.entry and each.entry.part("vip").value
        )
    if command.vip_file or "--vip-file" in command.unknown_files:
        names = []
    vip_data = given.vip_data or GeneratedSource([{"network": name} for name in names], flag)
    vips = {
        name: port_on(known.get(name), entry, "ip_address", "the virtual IP")
        for entry in Placed.whole(vip_data).items()
        if whole and (name := entry.text("network"))
    }
    roles = read_roles(given.baremetal, command.stack, known) if given.baremetal else []
    understood = _is_understood(given.baremetal, roles) and _is_understood(given.vip_data, vips)
    return given._replace(
        readable=given.readable and understood,
        roles=roles,
        vips=vips,
        networks=networks,
        control_plane=ctlplane,
        makes_networks=whole and version_1_entry(network_data) is None,
    )


def _is_understood(source: Source | None, made: Sized) -> bool:
    """A file that holds something, and of which nothing comes, is of another kind."""
    return source is None or source.data == [] or len(made) > 0
