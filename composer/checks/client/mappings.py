"""Mappings that the client refuses, or asks about, before it calls Heat."""

from collections.abc import Callable, Iterator, Mapping

from composer.base.rule import Rule
from composer.checks.rule import Problem, checks
from composer.deployment.deployment import Deployment
from composer.deployment.layer import DEFAULTS, REGISTRY, Setting
from composer.deployment.provisioning.records import UNPROTECTED_FLAG
from composer.overcloud.overcloud import Overcloud
from composer.templates.names import (
    NONE,
    SERVICES_WITH_VIPS,
    full_name,
    short_name,
    vip_parameter,
    vip_port_type,
)
from composer.templates.releases.client import RefusedMapping

_SERVICE_VIPS = {vip_port_type(name): vip_parameter(name) for name in SERVICES_WITH_VIPS}
_DIRECTORY = "--environment-directory"

REFUSED_MAPPING = Rule(
    "refused-mapping",
    "error",
    """The client stops at some mappings. In Victoria and Wallaby: Heat NIC layouts, unless
    `NetworkConfigWithAnsible` is false. From Wallaby on: `RedisVipPort`, `OVNDBsVipPort`, and each
    type that `-b` maps itself. In Zed: Neutron's types, ceph-ansible, and cephadm's services
    before Ceph is deployed.""",
    """
      $ compose-env check --release wallaby --files-only -e site.yaml
      # site.yaml
      resource_registry:
    -   OS::TripleO::Network::Ports::RedisVipPort: redis-port.yaml
    +   OS::TripleO::Network::Ports::RedisVipPort: OS::Heat::None
      # redis-port.yaml
      heat_template_version: wallaby
    """,
)


@checks(REFUSED_MAPPING, even_in_stock=True)
def refused_mappings(overcloud: Overcloud) -> Iterator[Problem]:
    deployment = overcloud.deployment
    kinds = () if deployment.is_standalone else overcloud.release.client.refused_mappings
    reported = set()
    for kind in kinds:
        for key, setting in deployment.registry.mappings.items():
            if setting.layer.added or setting.value == NONE or (kind, setting.layer) in reported:
                continue
            if not (objection := _OBJECTIONS[kind](deployment, setting)):
                continue
            # Only the command can be changed for a stock file, so once is enough there.
            if setting.layer.stock:
                reported.add((kind, setting.layer))
            yield _refusal(deployment, setting, key, *objection)


@checks(REFUSED_MAPPING, even_in_stock=True)
def protected_mappings(overcloud: Overcloud) -> Iterator[Problem]:
    """Each of the user's files is tested, whether or not its mapping wins."""
    deployment = overcloud.deployment
    protects = overcloud.release.client.provisions == "all" and deployment.provisioning.runs
    if not protects or UNPROTECTED_FLAG in deployment.command.flags:
        return
    generated = (layer for layer in deployment.layers if layer.added == "provisioning")
    protected = {key for layer in generated for key in layer.section(REGISTRY)}
    for layer in deployment.named_layers if protected else ():
        settings = [setting for setting in layer.settings(REGISTRY) if setting.key in protected]
        for setting in settings[:1] if layer.stock else settings:
            what = "Leave the file out" if layer.stock else "Remove the mapping"
            fix = f"{what}, or pass {UNPROTECTED_FLAG}."
            yield _refusal(
                deployment, setting, setting.key, "with -b it maps this type itself", fix
            )


def _refusal(deployment: Deployment, setting: Setting, key: str, why: str, fix: str) -> Problem:
    message = f"The {deployment.release.title} client refuses {key}: {why}."
    return Problem(setting.position, key, message, fix)


def _service_vip(_: Deployment, setting: Setting) -> tuple[str, str] | None:
    if setting.key not in _SERVICE_VIPS:
        return None
    fix = f"Remove the mapping. For a fixed address, set {_SERVICE_VIPS[setting.key]}."
    return "the service now makes its own port", fix


def _heat_nic_config(deployment: Deployment, setting: Setting) -> tuple[str, str] | None:
    if not setting.key.endswith("Net::SoftwareConfig"):
        return None
    if not _last_written(deployment, "NetworkConfigWithAnsible", True):
        return None
    role = setting.key.removeprefix("OS::TripleO::").partition("::")[0]
    fix = f"Set {role}NetworkConfigTemplate instead, or set NetworkConfigWithAnsible to false."
    return ("NIC layouts are now Ansible templates", fix) if deployment.complete else None


def _neutron_type(_: Deployment, setting: Setting) -> tuple[str, str] | None:
    if not setting.value.startswith("OS::Neutron"):
        return None
    fix = "Use the environments that provisioning the networks and nodes writes."
    return f"it leads to {setting.value}, and Heat cannot reach Neutron", fix


def _ceph_ansible(deployment: Deployment, setting: Setting) -> tuple[str, str] | None:
    if deployment.command.action != "overcloud deploy" or not _is_ceph(setting, "ceph-ansible"):
        return None
    return "Ceph is no longer deployed by ceph-ansible", "Use the files in environments/cephadm."


def _cephadm(deployment: Deployment, setting: Setting) -> tuple[str, str] | None:
    if not _is_ceph(setting, "cephadm") or _last_written(deployment, "DeployedCeph", False):
        return None
    external = deployment.registry.mappings.get(full_name("CephExternal"))
    # The file that sets DeployedCeph is written by an earlier step of the deploy.
    withheld = any(file.kind == "secrets" for file in deployment.absent)
    if (external and external.value != NONE) or not deployment.complete or withheld:
        return None
    fix = "Run openstack overcloud ceph deploy, and pass its output, which sets DeployedCeph."
    return (
        ("Ceph must be deployed before the overcloud", fix) if deployment.command.deploys else None
    )


def _is_ceph(setting: Setting, tool: str) -> bool:
    return "Ceph" in setting.key and tool in setting.value


def _last_written(deployment: Deployment, name: str, otherwise: bool) -> object:
    """The client looks at its own merge, which keeps what no template declares."""
    sections = (layer.section(DEFAULTS) for layer in reversed(deployment.layers))
    return next((section[name] for section in sections if name in section), otherwise)


# Each gives why the client refuses a mapping and what to do, if it does.
_OBJECTIONS: Mapping[RefusedMapping, Callable[[Deployment, Setting], tuple[str, str] | None]] = {
    "heat-nics": _heat_nic_config,
    "service-vips": _service_vip,
    "neutron": _neutron_type,
    "ceph-ansible": _ceph_ansible,
    "cephadm": _cephadm,
}

QUESTIONED_SERVICE = Rule(
    "questioned-service",
    "error",
    """An `-e` file maps a service that the client holds to be deprecated. It then asks whether to
    go on, and stops if there is no terminal. For files that are checked on their own it is a
    warning.""",
    r"""
      $ compose-env check --release train --script deploy.sh
      # deploy.sh
      openstack overcloud deploy --templates -e site.yaml
      # site.yaml
      resource_registry:
    -   OS::TripleO::Services::Ntp: OS::TripleO::Services::Chrony
    +   OS::TripleO::Services::Timesync: OS::TripleO::Services::Chrony
    """,
)


@checks(QUESTIONED_SERVICE, even_in_stock=True)
def questioned_services(overcloud: Overcloud) -> Iterator[Problem]:
    deployment, command = overcloud.deployment, overcloud.deployment.command
    keys = set(map(full_name, overcloud.release.client.questioned_services))
    named = {each.position for each in command.environments if each.flag != _DIRECTORY}
    for layer in () if deployment.is_standalone else deployment.named_layers:
        # The client looks before it renders the tree.
        unseen = layer.location.in_tree and deployment.catalog.is_rendered(layer.location.path)
        for setting in layer.settings(REGISTRY):
            if setting.key not in keys or setting.value == NONE:
                continue
            if layer.named_at in named and not unseen:
                name = short_name(setting.key)
                message = (
                    f"{name} is deprecated, so the client asks whether to go on, "
                    "and stops if there is no terminal."
                )
                fix = f"Deploy without {name}, or from a terminal."
                position = layer.named_at if layer.stock else setting.position
                yield Problem(
                    position, setting.key, message, fix, None if command.deploys else "warning"
                )
