"""What a composed deployment must say, by release."""

from collections.abc import Mapping
from typing import Literal

from composer.base.record import Record
from composer.templates.names import DEPLOYED_SERVERS
from composer.templates.releases.columns import Columns


class ComposingFacts(Record):
    # Services of other releases, and what stands for them in this one.
    replacements: Mapping[str, str]
    # What the deploy command needs before it runs Ansible, for our services or on running nodes.
    ansible_flags: tuple[str, ...]
    ansible_environments: tuple[str, ...]
    # Where the tree's defaults install one container engine and use another: the one to settle on.
    container_cli: Literal["docker", "podman"] | None

    # Whether nodes, networks and VIPs come from the baremetal file and its kin, and not from Heat.
    provisions_by_file: bool
    preprovisioned_flags: tuple[str, ...]
    preprovisioned_environments: tuple[str, ...]
    # Whether Heat looks for a role's image and flavor unless it has `disable_constraints`.
    role_constraints: bool
    # Whether a network can have more than one subnet.
    leaves: bool
    # Whether only the from_pool port templates read <Role>IPs.
    ports_from_pool: bool

    # Whether NIC layouts are Ansible templates. The next three are then tripleo-ansible's paths.
    jinja_layouts: bool
    # The layout for CI nodes.
    multinode_nics: str
    # All networks as VLANs on one NIC. Of Heat templates, the folder that has one for each role.
    single_nic_vlans: str
    # The control plane on a bridge, and whether a role that names no layout is left with none.
    static_bridge: str
    layout_required: bool
    # Whether Heat passes a layout its prefix lengths, gateways and routes.
    layouts_are_told: bool
    # Whether a Heat layout must take EC2MetadataIp, and whether it must also route to it.
    metadata_address: Literal["routed", "declared"] | None


def _preprovisioned(system: str) -> tuple[str, ...]:
    return DEPLOYED_SERVERS, f"environments/deployed-server-bootstrap-environment-{system}.yaml"


COMPOSING = Columns(
    ComposingFacts(
        replacements={"Timesync": "Ntp", "Chrony": "Ntp", "Podman": "Docker"},
        ansible_flags=("--config-download",),
        ansible_environments=("environments/config-download-environment.yaml",),
        container_cli=None,
        provisions_by_file=False,
        preprovisioned_flags=("--deployed-server", "--disable-validations"),
        preprovisioned_environments=_preprovisioned("centos"),
        role_constraints=True,
        leaves=False,
        ports_from_pool=True,
        jinja_layouts=False,
        multinode_nics="ci/common/net-config-multinode.yaml",
        single_nic_vlans="network/config/single-nic-vlans",
        static_bridge="net-config-static-bridge.yaml",
        layout_required=False,
        layouts_are_told=False,
        metadata_address="routed",
    ),
    rocky={"ansible_flags": (), "ansible_environments": (), "ports_from_pool": False},
    stein={
        "replacements": {"Ntp": "Timesync"},
        "container_cli": "docker",
        "leaves": True,
        "layouts_are_told": True,
        "metadata_address": "declared",
    },
    train={
        "replacements": {"Ntp": "Timesync", "Docker": "Podman"},
        "container_cli": "podman",
        "preprovisioned_environments": (DEPLOYED_SERVERS,),
        "role_constraints": False,
        "metadata_address": None,
    },
    ussuri={"container_cli": None},
    victoria={
        "jinja_layouts": True,
        "multinode_nics": "templates/ci/multinode.j2",
        "single_nic_vlans": "templates/single_nic_vlans/single_nic_vlans.j2",
        "static_bridge": "templates/net_config_static_bridge.j2",
        "layout_required": True,
    },
    wallaby={
        "provisions_by_file": True,
        "preprovisioned_flags": (),
        "preprovisioned_environments": (),
        "layout_required": False,
    },
    rhosp13={"preprovisioned_environments": _preprovisioned("rhel")},
    rhosp14={"preprovisioned_environments": _preprovisioned("rhel")},
    # RHEL 8 has no Docker.
    rhosp15={
        "replacements": {"Ntp": "Timesync", "Docker": "Podman"},
        "container_cli": "podman",
        "preprovisioned_environments": _preprovisioned("rhel"),
    },
)
