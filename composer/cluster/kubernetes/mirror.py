"""The variables that send all of Kubespray's downloads to a site's own mirror."""

import re
from collections.abc import Mapping
from typing import Any

from composer.base.jinja import holds_jinja
from composer.cluster.faults import Faults
from composer.cluster.kubernetes.coexistence import UNREACHABLE_DOWNLOAD
from composer.cluster.kubernetes.known_variables import KnownVariable
from composer.cluster.kubernetes.references import EXPRESSION
from composer.cluster.kubernetes.variables import KubesprayVariables
from composer.cluster.kubernetes.versions import SECTION


def use_mirror(
    section: Mapping[str, Any],
    variables: KubesprayVariables,
    known: Mapping[str, KnownVariable],
    faults: Faults,
) -> None:
    """The layout is that of Kubespray's contrib/offline: files keep their host, images lose it."""
    mirror = section["mirror"]
    scheme, _, registry = mirror.get("registry", "").rstrip("/").rpartition("://")
    files = mirror.get("files", "").rstrip("/")
    for name, (kind, default, _) in known.items():
        if kind == "image" and registry:
            variables.suggest({name: _value(_mirrored_image(registry, default))})
        elif kind == "download" and files:
            place = variables.version.repairs.get(name, default).partition("://")[2]
            variables.suggest({name: _value(f"{files}/{place}")})
    if scheme == "http":
        insecure = _without_tls(registry.partition("/")[0])
        variables.suggest({name: value for name, value in insecure.items() if name in known})
    if files and "source" not in section:
        message = "The nodes use the mirror, but a deploy would clone Kubespray from GitHub."
        fix = f"Set {SECTION}.source to a copy of Kubespray."
        faults.warn(UNREACHABLE_DOWNLOAD, (SECTION, "mirror"), message, fix, at_key=True)


def _mirrored_image(registry: str, image: str) -> str:
    path = re.sub(r"^[^/{]*\.[^/]*/?", "", image)
    return f"{registry}/{path}" if path else registry


def _value(text: str) -> Any:
    return {EXPRESSION: text} if holds_jinja(text) else text


def _without_tls(host: str) -> dict[str, Any]:
    plain = {"host": f"http://{host}", "capabilities": ["pull", "resolve"], "skip_verify": True}
    return {
        "containerd_registries_mirrors": [{"prefix": host, "mirrors": [plain]}],
        "crio_insecure_registries": [host],
        "docker_insecure_registries": [host],
    }
