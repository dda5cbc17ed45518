"""The text of an imported spec."""

import itertools
import os
import shlex
import textwrap
from collections.abc import Iterator, Mapping
from typing import Any

from composer.analysis.diff.command import FILE_FLAGS
from composer.analysis.diff.lending import borrowed, without_files_of
from composer.analysis.importing.keys import LocalFile, SiteKeys
from composer.analysis.importing.overlay import SECRET, STOCK, FileJudge, Overlay
from composer.analysis.importing.roles import role_entry
from composer.base.nested import map_leaves
from composer.base.record import Record
from composer.base.wording import listed
from composer.base.yaml_writer import Inline, Noted, dump, plain
from composer.command.model import DEFAULT_STACK, DeployCommand
from composer.deployment.files import Location
from composer.deployment.layer import Setting
from composer.overcloud.overcloud import Overcloud
from composer.spec.data_files import DATA_FILE_KINDS
from composer.spec.mappings import OWN_TEMPLATES
from composer.spec.paths import TREE_VARIABLE
from composer.templates.names import NONE, full_name, is_type, short_name
from composer.templates.releases import INSTALLED_TREE

UNSAVED_NAME = "spec.yaml"
_SERVICE_KEYS = ("services", "add", "remove")
_ENGINES = {"ContainerCli", full_name("Docker"), full_name("Podman")}


class SpecChoice(Record):
    """One way to say a deployment."""

    overlay: Overlay
    site: SiteKeys = SiteKeys()
    # Mappings to state as they stand, since composing would choose others.
    pinned: frozenset[str] = frozenset()
    keeps_roles_file: bool = True


class SpecWriter:
    """Paths are relative to `saved_as`. If that is not known they are absolute."""

    def __init__(
        self, overcloud: Overcloud, choice: SpecChoice, judge: FileJudge, saved_as: str | None
    ) -> None:
        self._overcloud = overcloud
        self._deployment = overcloud.deployment
        self._choice = choice
        self._overlay = choice.overlay
        self._judge = judge
        self._saved_as = saved_as
        self._data = self._spec()

    def text(self) -> str:
        return dump(self._data, self._header())

    @property
    def given(self) -> DeployCommand:
        """What the spec is composed with."""
        deployment = self._deployment
        command = without_files_of(plain(self._data), borrowed(deployment.command))
        # Files on their own get a baremetal file only where the deploy is theirs to complete.
        deploys = not deployment.awaits_ports
        command = command._replace(environments=(), deploys=deploys)
        return command if self._choice.keeps_roles_file else command._replace(roles_file=None)

    def _spec(self) -> dict[str, Any]:
        deployment, site = self._deployment, self._choice.site
        parameters = {k: x for k, x in self._overlay.parameters.items() if k not in site.replaced}
        parameters.update(site.parameters)
        mappings = {k: x for k, x in self._overlay.mappings.items() if k not in site.replaced}
        mappings.update(
            (key, deployment.registry.mappings[key]) for key in sorted(self._choice.pinned)
        )
        roles = dict(self._roles(parameters, mappings))
        registry: dict[str, Any] = {key: self._target(each) for key, each in mappings.items()}
        for key, remark in self._kept_as_found(roles, {*parameters, *mappings}):
            if key not in registry and key in deployment.registry.mappings:
                registry[key] = self._target(deployment.registry.mappings[key])
                registry[key] = Noted(registry[key], remark) if remark else registry[key]
        environments = [at for at in self._overlay.environments if at.path not in site.replaced]
        sections = {
            "networks": site.top.get("networks"),
            "environments": [self._path(location) for location in environments],
            "roles": {name: Inline(r) if len(r) == 1 else r for name, r in roles.items()},
            "parameters": parameters,
            "registry": registry,
        }
        stack = deployment.command.stack
        return {
            "release": deployment.release.spelling,
            **({} if stack == DEFAULT_STACK else {"stack": stack}),
            **{key: value for key, value in site.top.items() if key not in sections},
            **{key: Noted(section, "") for key, section in sections.items() if section},
        }

    def _roles(
        self, parameters: dict[str, Any], mappings: dict[str, Setting]
    ) -> Iterator[tuple[str, dict[str, Any]]]:
        """Takes what it says of a role out of `parameters` and `mappings`."""
        choice, deployment = self._choice, self._deployment
        by_file = choice.keeps_roles_file
        # Composing writes roles data anew for the spec's networks, of the roles that it names.
        may_omit = by_file and not (deployment.roles_data.stock and "networks" in choice.site.top)
        in_baremetal = {role.name for role in deployment.provisioning.roles}
        for role in self._overcloud.roles:
            name, keys = role.name, self._with_paths(choice.site.roles.get(role.name, {}))
            is_idle = role.count == 0 and role.listed_in_data and name not in in_baremetal
            is_idle = is_idle and (role.emptied or role.is_meant_to_be_empty)
            if may_omit and is_idle and deployment.release.client.empties_idle_roles:
                # The client gives it no services, as long as no file lists them.
                continue
            entry = role_entry(self._overcloud, role, by_file=by_file)
            if "hosts" in keys:
                del entry["count"]
            parameters.pop(f"{name}Count", None)
            parameters.pop(f"{name}Services", None)
            if "nics" in keys:
                keys.pop("nic_config", None)
            elif layout := self._heat_layout(role.heat_layout_type, mappings):
                entry["nic_config"] = layout
            if (own := parameters.get(f"{name}Parameters")) and isinstance(own, dict):
                entry["parameters"] = parameters.pop(f"{name}Parameters")
            yield name, {**entry, **keys}

    def _heat_layout(self, key: str, mappings: dict[str, Setting]) -> str | None:
        facts = self._deployment.release.composing
        target = self._target(mappings[key]) if key in mappings else NONE
        # Where layouts are Ansible templates, the mapping is better left to speak for itself.
        if is_type(target) or facts.jinja_layouts:
            return None
        del mappings[key]
        return "multinode" if target == TREE_VARIABLE + facts.multinode_nics else target

    def _kept_as_found(
        self, roles: Mapping[str, Mapping[str, Any]], said: set[str]
    ) -> Iterator[tuple[str, str]]:
        """Services that composing would turn on, swap or settle unless the spec maps them."""
        deployment = self._deployment
        facts = deployment.release.composing
        named = {n for r in roles.values() for key in _SERVICE_KEYS for n in r.get(key, ())}
        listed = {name for role in self._overcloud.roles for name in role.listed}
        swapped = (named & facts.replacements.keys()) | (listed & OWN_TEMPLATES.keys())
        yield from ((full_name(name), "") for name in sorted(swapped))
        if facts.container_cli and not said & _ENGINES:
            yield full_name("Docker"), "As it was. Without this, composing settles on one engine."
        remark = "Listed, but off. A spec turns on what it names, unless it maps it."
        for name in sorted((named & listed) - swapped):
            if not deployment.registry.is_on(full_name(name)):
                yield full_name(name), remark
                remark = ""

    def _with_paths(self, keys: Any) -> Any:
        return map_leaves(lambda x: self._local(x.path) if isinstance(x, LocalFile) else x, keys)

    def _target(self, mapping: Setting) -> str:
        location = self._deployment.registry.target(mapping)
        return self._path(location) if location else str(mapping.value)

    def _path(self, location: Location) -> str:
        if location.in_tree:
            return TREE_VARIABLE + location.path
        return self._local(location.path)

    def _local(self, path: str) -> str:
        if self._saved_as is None:
            return path
        folder = os.path.dirname(os.path.abspath(self._saved_as))
        if os.path.commonpath([folder, path]) == os.sep:
            return path
        relative = os.path.relpath(path, folder)
        return relative if relative.split(os.sep)[0] in (".", "..") else f"./{relative}"

    def _header(self) -> Iterator[str]:
        overlay, deployment = self._overlay, self._deployment
        where = "In this folder" if self._saved_as else f"With this file saved as {UNSAVED_NAME}"
        yield f"Imported by compose-env. {where}, compose it with:"
        yield f"  {shlex.join(self._command())}"
        if flags := self._flags():
            yield f"A spec holds no flags of the deploy. Go on passing {' '.join(flags)}."
        if deployment.command.generated_roles and self.given.roles_file:
            yield "The script generates the roles file: do that first."
        kept = [x for x in deployment.layers if overlay.kept.get(x, STOCK) != STOCK]
        if kept or deployment.absent:
            yield from ("", "These stay as -e files, under environments:")
        for layer in kept:
            names = listed(self._judge.secrets_in(layer), most=4)
            which = f" ({names})" if overlay.kept[layer] == SECRET else ""
            yield f"  {self._path(layer.location)}: {overlay.kept[layer]}{which}"
        yield from (f"  {self._local(x.path)}: is kept out of git" for x in deployment.absent)
        dropped = list(overlay.dropped())
        if dropped:
            yield from ("", "Left out, since nothing in this deployment reads them:")
        for file, group in itertools.groupby(dropped, lambda each: each.position.file):
            yield f"  In {self._path(deployment.files.locate(file))}:"
            names = ", ".join(short_name(each.name) for each in group)
            yield from (f"    {line}" for line in textwrap.wrap(names, 90, break_long_words=False))

    def _flags(self) -> list[str]:
        facts = self._deployment.release.composing
        held = set(FILE_FLAGS)
        if self._data.get("provisioning") == "preprovisioned":
            held.update(facts.preprovisioned_flags, facts.ansible_flags)
        if any(at.path in facts.ansible_environments for at in self._overlay.environments):
            held.update(facts.ansible_flags)
        return [flag for flag in self.given.flags if flag not in held]

    def _command(self) -> Iterator[str]:
        deployment, given = self._deployment, self.given
        tree, named = deployment.catalog.tree, given.templates
        yield from ("compose-env", "./" + os.path.basename(self._saved_as or UNSAVED_NAME))
        yield from ("--release", deployment.release.spelling)
        if argument := tree.templates_argument:
            yield from ("--templates", self._local(argument) if argument == tree.root else argument)
        is_elsewhere = named and named.path != argument
        if (
            named
            and is_elsewhere
            and os.path.abspath(named.path) not in (tree.root, INSTALLED_TREE)
        ):
            yield from ("--templates-path", self._local(os.path.abspath(named.path)))
        files = [(kind.flag, getattr(given, kind.field)) for kind in DATA_FILE_KINDS]
        if deployment.provisioning.earlier:
            # The baremetal and VIP files only stood for what provisioning has made of them.
            files = [(flag, file) for flag, file in files if flag in ("-r", "-n")]
        sources = {"-r": deployment.roles_data.source, "-n": deployment.network_data.source}
        for flag, file in ((flag, file) for flag, file in files if file):
            is_found = flag in sources and not deployment.command.generated_roles
            path = sources[flag].locate(()).file if is_found else file.path
            yield from (flag, self._local(os.path.abspath(path)))
        if deployment.user_files:
            for there, here in deployment.command.path_map.folders.items():
                yield from ("--map", f"{there}={self._local(here)}") if there != here else ()
