"""A tree's Jinja files, rendered in memory as its tools/process-templates.py would."""

from __future__ import annotations

import copy
import functools
import os
import traceback
from collections.abc import Iterator, Mapping
from typing import TYPE_CHECKING, Any, NamedTuple

from composer.base.errors import InputError
from composer.base.findings import Position
from composer.templates.catalog import Definitions
from composer.templates.releases import Release

if TYPE_CHECKING:
    from jinja2 import Environment

_ROLE_SUFFIX = ".role.j2.yaml"
_NETWORK_SUFFIX = ".network.j2.yaml"
_SUFFIX = ".j2.yaml"


class _Job(NamedTuple):
    source: str
    variables: Mapping[str, Any]


def is_jinja(path: str) -> bool:
    return path.endswith((_SUFFIX, ".j2"))


class Renderer:
    """Knows at once which files rendering gives, and renders each only on demand."""

    def __init__(
        self,
        root: str,
        sources: Mapping[str, str],
        release: Release,
        roles: Definitions,
        networks: Definitions,
    ) -> None:
        self._root = root
        self._sources = sources
        self._roles = [with_implied_tags(role, release) for role in copy.deepcopy(roles)]
        self._networks = [
            {**network, "idx": index, "name_lower": lower_name(network)}
            for index, network in enumerate(copy.deepcopy(networks))
        ]
        self._jobs = {output: job for source in sources for output, job in self._jobs_of(source)}

    @property
    def outputs(self) -> Mapping[str, object]:
        return self._jobs

    def render(self, output: str) -> str:
        job = self._jobs[output]
        try:
            return self._jinja.get_template(job.source).render(job.variables)
        except Exception as error:  # A template's expressions can raise anything.
            frames = traceback.extract_tb(error.__traceback__)
            places = [Position(f.filename, f.lineno or 1) for f in frames if is_jinja(f.filename)]
            raise InputError.at(
                places[-1] if places else Position(os.path.join(self._root, job.source)),
                "render-failed",
                f"{output} cannot be rendered: {error}.",
                "Give the roles data or network data what this line needs.",
                output,
            ) from None

    def _jobs_of(self, source: str) -> Iterator[tuple[str, _Job]]:
        folder, name = os.path.split(source)
        if name.endswith(_ROLE_SUFFIX):
            for role in self._roles:
                lower = role["name"].lower()
                output = f"{lower}-{name.removesuffix(_ROLE_SUFFIX)}.yaml"
                if "network/config" in source:
                    output = nic_file(role)
                # Older templates take the role's name where newer ones take the role.
                subject = role if "{{role.name}}" in self._sources[source] else role["name"]
                variables = {"role": subject, "networks": self._networks}
                yield os.path.join(folder, output), _Job(source, variables)
        elif name.endswith(_NETWORK_SUFFIX):
            word = "port" if folder.endswith("ports") else "network"
            for network in self._networks:
                if network.get("enabled") is not False:
                    stem = name.removesuffix(_NETWORK_SUFFIX).replace(word, network["name_lower"])
                    yield os.path.join(folder, f"{stem}.yaml"), _Job(source, {"network": network})
        elif name.endswith(_SUFFIX):
            variables = {"roles": self._roles, "networks": self._networks}
            yield source.removesuffix(_SUFFIX) + ".yaml", _Job(source, variables)

    @functools.cached_property
    def _jinja(self) -> Environment:
        from jinja2 import FunctionLoader
        from jinja2.sandbox import SandboxedEnvironment

        sources, root = self._sources, self._root

        class TreeEnvironment(SandboxedEnvironment):
            def join_path(self, template: str, parent: str) -> str:
                beside = os.path.normpath(os.path.join(os.path.dirname(parent), template))
                return beside if beside in sources else template

        def load(name: str) -> tuple[str, str, None] | None:
            return (sources[name], os.path.join(root, name), None) if name in sources else None

        return TreeEnvironment(loader=FunctionLoader(load), optimized=False)


def nic_file(role: Mapping[str, Any]) -> str:
    return str(role.get("deprecated_nic_config_name") or f"{role['name'].lower()}.yaml")


def lower_name(network: Mapping[str, Any]) -> str:
    return str(network.get("name_lower") or network["name"].lower())


def with_implied_tags(role: Mapping[str, Any], release: Release) -> Mapping[str, Any]:
    if not release.implied_tags:
        return role
    tags = role.get("tags", ())
    implied = (tag for tag, start in release.implied_tags.items() if role["name"].startswith(start))
    return {**role, "tags": [*tags, *(tag for tag in implied if tag not in tags)]}
