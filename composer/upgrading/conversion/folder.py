"""The files of a converted site."""

import contextlib
import functools
import os
import tempfile
from collections.abc import Iterator, Sequence
from typing import Any

from composer.base.document import Document
from composer.base.errors import CannotRunError
from composer.base.findings import Finding, Position
from composer.base.folder import File, write_folder
from composer.base.yaml_writer import dump
from composer.command.model import PathArgument, PathMap
from composer.command.script.reader import read_script
from composer.deployment.deployment import Deployment
from composer.deployment.layer import Layer
from composer.deployment.load import read_deployment
from composer.deployment.place import GeneratedSource
from composer.overcloud.overcloud import Overcloud
from composer.site.network_data import network_data
from composer.site.provisioning import baremetal_data, vip_data
from composer.templates.names import full_name
from composer.templates.releases import Release
from composer.upgrading.conversion import sriov
from composer.upgrading.conversion.addresses import unrecorded_addresses
from composer.upgrading.conversion.environments import Folding
from composer.upgrading.conversion.exports import Exports, with_exports
from composer.upgrading.conversion.images import Images
from composer.upgrading.conversion.layouts import role_layouts, unplaced_cards
from composer.upgrading.conversion.script import deploy_script
from composer.upgrading.conversion.site import site_of, unfolded
from composer.upgrading.copies import Copies, on_undercloud
from composer.upgrading.move import Break, Move
from composer.upgrading.settings import CHANGED_MERGE


def needs_conversion(old: Deployment, later: Release) -> bool:
    """Whether a whole site goes to a release that provisions it before the stack."""
    was, will = (each.client.provisions == "all" for each in (old.release, later))
    if was or not will or old.is_standalone:
        return False
    return old.command.deploys or any(network.isolated for network in Overcloud(old).networks)


def _absolute(at: Position) -> tuple[str, int, int]:
    return os.path.abspath(at.file), at.line, at.column


class Conversion:
    def __init__(self, move: Move, breaks: Sequence[Break], folder: str, exports: Exports) -> None:
        old = move.old
        if not (old.roles_data.readable and old.network_data.readable and old.command.complete):
            raise CannotRunError(
                "Nothing was converted, as the roles, the networks or a part of the command could "
                "not be read. Run this without -o, and supply what it names."
            )
        self._move = move
        self.home = on_undercloud(old.command.path_map, folder)
        self.site = with_exports(site_of(move.today), exports, move.today)
        self.layouts = role_layouts(old)
        self._converted = [each.source for each in self.layouts.values() if each.source]
        self.folding = Folding(move, self._converted)
        self.images = Images(move)
        moved = sriov.removals(move, breaks)
        self._folded = {edit.position: edit for edit in (*self.folding.edits(), *moved)}
        taken = set(map(_absolute, self._folded))
        edits = [x.edit for x in breaks if x.edit and _absolute(x.edit.position) not in taken]
        edits += (*self._folded.values(), *self.images.edits)
        self.copies = Copies([old], self._own_files(), edits, required=False)
        self.files = dict(self.copies.files)
        self.secret_files = list(self.copies.secret_files)
        self.checklist = self._free("CHECKLIST.md")
        unmerged = (x for x in breaks if CHANGED_MERGE.made(x.finding))
        self.merged = self.folding.merged_as_today(
            {x.finding.key for x in unmerged if x.edit not in self.copies.made},
            self._edited_layers(),
        )
        self._unwritten: list[str] = []
        self.script = self._write_all(exports)
        self.findings: list[Finding] = [
            *(finding for layout in self.layouts.values() for finding in layout.findings),
            *unplaced_cards(move.today, self.layouts),
            *(() if exports.networks else unfolded(move.today)),
            *self.folding.own_port_templates(),
            *unrecorded_addresses(move, self.site),
        ]
        self.unnamed_stock_files = {layer.location.path for layer in move.lost}
        self._replaced = {
            os.path.abspath(old.network_data.source.locate(()).file),
            *(at.path for at in (*self._converted, *self.folding.unmapped_layouts())),
        }
        self._removed = {
            (os.path.abspath(at.file), at.line)
            for at, edit in self._folded.items()
            if edit in self.copies.made
        }

    def takes_over(self, finding: Finding) -> bool:
        """Whether what it points at now lies in a new file."""
        file = os.path.abspath(finding.position.file)
        return (
            file in self._replaced
            or (file, finding.position.line) in self._removed
            or any(finding.key == layer.location.path for layer in self.folding.superseded)
            or (CHANGED_MERGE.made(finding) and finding.key in self.merged)
        )

    def replaces(self, each: Break) -> bool:
        """Whether it is of a service whose work the new layouts do."""
        finding = each.finding
        is_gone = each.edit is None or self.takes_over(finding)
        return finding.key == full_name(sriov.SERVICE) and is_gone

    @property
    def roles_with_cards(self) -> list[str]:
        """Those whose new layout makes virtual functions that Puppet makes today."""
        return [
            role.name
            for role in self._move.today.roles
            if (layout := self.layouts.get(role.name)) and layout.text and role.nodes
            if len(sriov.cards_of(role)) > len(layout.unplaced)
        ]

    @property
    def unnamed_hosts(self) -> list[str]:
        hosts = (host for role in self.site.roles for host in role.live_hosts)
        return [h.name for h in hosts if "name" not in h.baremetal and not self.site.preprovisioned]

    @contextlib.contextmanager
    def read_back(self) -> Iterator[tuple[Deployment, str]]:
        """The deployment that deploy.sh makes, and the private folder where it lies meanwhile."""
        given = self._move.old.command
        with tempfile.TemporaryDirectory(prefix="compose-env-") as scratch:
            folder = os.path.realpath(scratch)
            write_folder(folder, self.files)
            path_map = PathMap({**given.path_map.folders, self.home: folder, folder: folder})
            # `findings` already says which layouts are left to the user.
            unwritten = {os.path.join(folder, name): "networks" for name in self._unwritten}
            absent = {**given.absent, **unwritten}
            script = read_script(os.path.join(folder, self.script), path_map, absent=absent)
            command = script.commands[0]._replace(undercloud_conf=given.undercloud_conf)
            yield read_deployment(command, self._move.new.catalog.tree), folder

    def _own_files(self) -> list[str]:
        old = self._move.old
        paths = [x.location.path for x in old.named_layers if not x.location.in_tree]
        roles = old.command.roles_file
        is_own = roles and not old.files.locate(roles.path).in_tree and not self._generates_roles
        return [*paths, *([roles.path] if roles and is_own else [])]

    @property
    def _generates_roles(self) -> bool:
        return isinstance(self._move.old.roles_data.source, GeneratedSource)

    def _edited_layers(self) -> list[Layer]:
        def as_edited(layer: Layer) -> Layer:
            name = self.copies.names.get(layer.location.path)
            source = Document(name, self.files[name].content) if name else layer.source
            return Layer(source, layer.location, layer.named_at, layer.added)

        return list(map(as_edited, self._move.new.layers))

    def _write_all(self, exports: Exports) -> str:
        site, title = self.site, self._move.title
        templates = {role: self._layout(role) for role in self.layouts}
        options = list(self._roles_option())
        if exports.networks:
            name = self._free("network_data.yaml")
            self.files[name] = File.copy_of(exports.networks.file)
            options.append(("-n", name))
        elif site.isolated:
            networks = network_data(site.isolated, version_2=True)
            header = "The networks, with the values that environments gave them."
            options.append(("-n", self._add_yaml("network_data.yaml", networks, header)))
        staffed = site._replace(roles=tuple(role for role in site.roles if role.hosts))
        nodes = baremetal_data(staffed, {role: path for role, path in templates.items() if path})
        header = "The nodes. Each keeps its index by its place in its list: never reorder them."
        options.append(("-b", self._add_yaml("baremetal.yaml", nodes, header)))
        options.append(
            ("--vip-file", self._add_yaml("vips.yaml", vip_data(site), "The virtual IPs."))
        )
        options += (("-e", path) for path in self._environments())
        added = self.folding.environment(site, templates, self.merged)
        header = f"What {title} needs beside your own environments. Pass it last."
        options.append(("-e", self._add_yaml("converted.yaml", added, header)))
        name = self._free("deploy.sh")
        self.files[name] = File(deploy_script(self._move, options, self.checklist).encode(), 0o777)
        return name

    def _layout(self, role: str) -> str:
        layout = self.layouts[role]
        if layout.named is not None:
            return layout.named
        name = self._free(f"nics/{role}.j2")
        if layout.text and layout.source:
            file = File(layout.text.encode())
            if not layout.source.in_tree:
                file = File.copy_of(layout.source.path, file.content, 0o666)
            self._add(name, file)
        else:
            self._unwritten.append(name)
        return os.path.join(self.home, name)

    def _roles_option(self) -> Iterator[tuple[str, str]]:
        old = self._move.old
        if self._generates_roles:
            roles = list(self._move.new.roles_data.entries)
            header = f"The roles that the script generates, as {self._move.title} has them."
            yield "-r", self._add_yaml("roles_data.yaml", roles, header)
        elif argument := old.command.roles_file:
            in_tree = None if os.path.isfile(argument.path) else argument.in_tree
            yield "-r", self._in_tree(in_tree) if in_tree else self._path(argument)

    def _environments(self) -> Iterator[str]:
        old = self._move.old
        layers = {layer.location: layer for layer in old.named_layers}
        for argument in old.command.environments:
            layer = layers.get(old.files.locate(argument.path))
            # The later client stops at a file that holds nothing.
            if layer and (layer in self.folding.dropped or not layer.source.data):
                continue
            heir = (self._move.lost.get(layer) or self._for_ceph_ansible(layer)) if layer else None
            yield self._in_tree(heir) if heir else self._path(argument)

    def _for_ceph_ansible(self, layer: Layer) -> str | None:
        """A stock file that has gone over to cephadm, which a site takes only after its upgrade."""
        path = f"environments/ceph-ansible/{os.path.basename(layer.location.path)}"
        has_moved = self._move.new.catalog.has(path) and not self._move.old.catalog.has(path)
        return path if layer.location.in_tree and has_moved else None

    def _path(self, argument: PathArgument) -> str:
        old = self._move.old
        location = old.files.locate(argument.path)
        if location.in_tree:
            return self._in_tree(location.path)
        if name := self.copies.names.get(location.path):
            return f"./{name}" if name.startswith("-") else name
        return on_undercloud(old.command.path_map, location.path)

    def _in_tree(self, path: str) -> str:
        return os.path.join(self._move.new.catalog.tree.deploy_root, path)

    def _add_yaml(self, name: str, data: Any, header: str) -> str:
        name = self._free(name)
        self._add(name, File(dump(data, [header]).encode(), self.mode))
        return name

    @functools.cached_property
    def mode(self) -> int:
        """A new file is no more readable than those that its values come from."""
        mode = 0o666
        for path in filter(os.path.isfile, self._move.old.user_files):
            mode &= File.copy_of(path, b"").mode
        return mode

    def _add(self, name: str, file: File) -> None:
        if self.copies.holds_secret(name, file.content):
            file = file._replace(mode=0o600)
            self.secret_files.append(name)
        self.files[name] = file

    def _free(self, name: str) -> str:
        """A copy of the user's keeps its name."""
        while name in self.files:
            name = os.path.join(os.path.dirname(name), f"new-{os.path.basename(name)}")
        return name
