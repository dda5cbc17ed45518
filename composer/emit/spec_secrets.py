"""Which composed values and files hold a secret that the spec wrote."""

from collections.abc import Iterator
from typing import Any

from composer.base.document import leaves
from composer.base.secrets import MASK, looks_secret, screen
from composer.base.yaml_writer import plain
from composer.cluster.model import Cluster
from composer.cluster.secrets import with_secrets
from composer.deployment.deployment import Deployment
from composer.deployment.layer import DEFAULTS
from composer.spec.entries import ComposedEntry
from composer.spec.planned import SpecDeployment

_PLATFORMS = ("kubernetes", "openshift", "openstack")
_KUBESPRAY_PARAMETERS = ("KubesprayVars", "KubesprayRoleVars")
# A shorter text may stand inside another by chance.
_TELLING_LENGTH = 6


class SpecSecrets:
    """`deployment` has the composed environment, and so the declarations of its parameters."""

    def __init__(self, planned: SpecDeployment, cluster: Cluster, deployment: Deployment) -> None:
        self._spec = planned.spec
        self._deployment = deployment
        self._screen = screen()
        self._role_parameters = {f"{x.name}Parameters": x.parameters for x in planned.drafts}
        self._by_section = {name: set(self._in_section(name)) for name in _PLATFORMS}
        self._in_kubespray = bool(cluster.kubespray and cluster.kubespray.holds_secret)
        if not self._in_kubespray:
            self._by_section["kubernetes"] = set(self._in_section("kubernetes", variables=False))
        self._texts = {text for texts in self._by_section.values() for text in texts}

    def in_entry(self, entry: ComposedEntry) -> bool:
        if entry.section != DEFAULTS:
            return False
        if entry.key in _KUBESPRAY_PARAMETERS:
            return self._in_kubespray
        own = {key: each.value for key, each in self._role_parameters.get(entry.key, {}).items()}
        written = self._spec.data.get("parameters", {}).get(entry.key)
        if entry.key in self._role_parameters and isinstance(written, dict):
            own.update(written)
        elif written is not None:
            own[entry.key] = written
        if any(self._in_parameter(str(name), value) for name, value in own.items()):
            return True
        parts = leaves(plain(entry.value)) if self._texts else ()
        return any(str(x) in self._texts or self.in_text(str(x)) for _, x in parts)

    def in_section(self, name: str | None) -> bool:
        return bool(name and self._by_section[name]) or (
            name == "kubernetes" and self._in_kubespray
        )

    def in_text(self, text: str) -> bool:
        lines = (line.strip() for secret in self._texts for line in secret.splitlines())
        return any(len(line) >= _TELLING_LENGTH and line in text for line in lines)

    def in_baremetal_keys(self) -> bool:
        roles = self._spec.data["roles"].values()
        holders = (each for role in roles for each in (role, *role.get("hosts", ())))
        keys = (item for holder in holders for item in holder.get("baremetal", {}).items())
        return any(any(self._hidden(key, value)) for key, value in keys)

    def _in_parameter(self, name: str, value: Any) -> bool:
        return self._screen.holds_secret(
            name, value, declared=self._deployment.declared_anywhere(name)
        )

    def _in_section(self, section: str, *, variables: bool = True) -> Iterator[str]:
        for key, value in self._spec.data.get(section, {}).items():
            by_role = value.values() if key == "role_vars" else [value]
            if key in ("vars", "role_vars"):
                for given in by_role if variables else ():
                    for name, each in (given or {}).items():
                        yield from self._hidden(str(name), each, free_form=True)
            else:
                yield from self._hidden(key, value)

    def _hidden(self, key: str, value: Any, *, free_form: bool = False) -> Iterator[str]:
        # A reference only names a secret that lies elsewhere.
        value = with_secrets(value, lambda *_: "")
        name = key if free_form or looks_secret(key) else ""
        return _masked_leaves(value, self._screen.masked(name, value))


def _masked_leaves(value: Any, masked: Any) -> Iterator[str]:
    if masked is value:
        return
    if masked is MASK or type(masked) is not type(value) or not isinstance(value, (dict, list)):
        found = leaves(value)
        yield from (str(x) for _, x in found if x != "" and not isinstance(x, (bool, type(None))))
    elif isinstance(value, dict):
        for key, item in value.items():
            yield from _masked_leaves(
                *((item, masked[key]) if key in masked else ([key, item], MASK))
            )
    else:
        for item, safe in zip(value, masked):
            yield from _masked_leaves(item, safe)
