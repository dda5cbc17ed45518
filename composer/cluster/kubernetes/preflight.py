"""The combinations of variables that Kubespray's own checks refuse, well into a deploy."""

import re
from collections.abc import Iterator, Mapping
from typing import Any

from composer.cluster.faults import Faults
from composer.cluster.kubernetes.known_variables import KnownVariable
from composer.cluster.kubernetes.references import is_reference
from composer.cluster.kubernetes.variables import KUBESPRAY_VARIABLE, KubesprayVariables

_OLDEST_CONTAINERD = [1, 3, 7]
# A switch or a choice, the value that makes it demanding, and what it then needs of another.
_NEEDS: tuple[tuple[str, Any, str, tuple[Any, ...]], ...] = (
    ("download_localhost", True, "download_run_once", (True,)),
    ("etcd_deployment_type", "docker", "container_manager", ("docker",)),
    ("kata_containers_enabled", True, "container_manager", ("containerd", "crio")),
    ("gvisor_enabled", True, "container_manager", ("containerd",)),
    ("kube_external_ca_mode", True, "auto_renew_certificates", (False,)),
    ("typha_enabled", True, "calico_datastore", ("kdd",)),
    ("calico_apiserver_enabled", True, "calico_datastore", ("kdd",)),
    ("cilium_ipsec_enabled", True, "cilium_encryption_type", ("ipsec",)),
)


def check_preflight(
    variables: KubesprayVariables, known: Mapping[str, KnownVariable], faults: Faults
) -> None:
    if variables.version.checks_combinations:
        recorded = {name: each.default for name, each in known.items()}
        values = {**recorded, **variables.version.defaults, **variables.given}
        for names, message, fix in _refusals(values):
            if not any(is_reference(values.get(name)) for name in names):
                faults.error(KUBESPRAY_VARIABLE, variables.path(*names), message, fix)


def _refusals(values: Mapping[str, Any]) -> Iterator[tuple[tuple[str, ...], str, str]]:
    for name, demanding, other, allowed in _NEEDS:
        if values.get(name) == demanding and values.get(other) not in allowed:
            wanted = " or ".join(str(value).lower() for value in allowed)
            message = f"With {name}: {str(demanding).lower()}, {other} must be {wanted}."
            yield (name, other), message, "Change one of the two."
    if values["cloud_provider"] == "external" and not values["external_cloud_provider"]:
        message = "An external cloud provider needs a name."
        yield ("cloud_provider",), message, "Set external_cloud_provider, such as openstack."
    ipsec = values["cilium_encryption_enabled"] and values["cilium_encryption_type"] == "ipsec"
    if ipsec and values["kube_network_plugin"] == "cilium" and not values.get("cilium_ipsec_key"):
        fix = "Set cilium_ipsec_key, or cilium_encryption_type: wireguard."
        yield ("cilium_encryption_enabled",), "Cilium's IPsec needs a key.", fix
    containerd = [int(n) for n in re.findall(r"[0-9]{1,9}", str(values["containerd_version"]))]
    if containerd and containerd < _OLDEST_CONTAINERD:
        oldest = ".".join(map(str, _OLDEST_CONTAINERD))
        message = f"Kubespray needs containerd {oldest} or later."
        yield ("containerd_version",), message, "Remove containerd_version."
    plugins = values["kube_apiserver_enable_admission_plugins"]
    if isinstance(plugins, list) and any("," in str(plugin) for plugin in plugins[:1]):
        message = "Kubespray refuses admission plugins that are joined by commas."
        yield ("kube_apiserver_enable_admission_plugins",), message, "Give each its own item."
