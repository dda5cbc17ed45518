"""Points image preparation at the later release, where it takes the maker's own images today."""

import re
from collections.abc import Container, Iterator

from composer.base.findings import Position
from composer.base.record import Record
from composer.command.model import file_and_line, short_path
from composer.deployment.layer import DEFAULTS
from composer.deployment.supplied import is_image
from composer.overcloud.value import Value
from composer.templates.releases import RELEASES, Release
from composer.upgrading.edits import Edit
from composer.upgrading.move import Move

PREPARE = "ContainerImagePrepare"
# The maker's namespaces, each with the tags that follow a release and pin no build of it.
_RED_HAT = (r"registry\.(access\.)?redhat\.(io|com)/rhosp(1[3-6]|-rhel[89])", r"1[3-7]\.\d|latest")
_UPSTREAM = (
    rf"(docker|quay)\.io/tripleo({'|'.join(RELEASES)})(centos\d)?",
    r"current-tripleo(-rdo)?",
)


class _ImageSource(Record):
    position: Position
    edits: list[Edit]
    # Why only the operator can say what it becomes.
    obstacle: str = ""


class Images:
    def __init__(self, move: Move) -> None:
        self._move = move
        self._entries = [_entry(each, move.new.release) for each in self._written()]
        self.edits = [edit for entry in self._entries for edit in entry.edits]

    def is_converted(self, made: Container[Edit]) -> bool:
        return any(edit in made for edit in self.edits)

    def left(self, made: Container[Edit]) -> Iterator[str]:
        """What the operator must still point at the later release, each with its place."""
        for position, edits, obstacle in self._entries:
            if obstacle or not all(edit in made for edit in edits):
                cause = obstacle or "shares its text with another, through an anchor"
                yield f"{file_and_line(position)}: This entry of {PREPARE} {cause}."
        firsts: dict[str, Position] = {}
        for setting in self._move.own_settings(DEFAULTS):
            if is_image(setting.key) and self._move.is_read_later(setting.key):
                firsts.setdefault(setting.position.file, setting.position)
        for position in firsts.values():
            place = file_and_line(position)
            yield f"{place}: This file names single images, which win over {PREPARE}."
        old = self._move.old
        unread = [file.path for file in old.absent if file.kind == "images"]
        if not self._entries and not unread:
            unread = [file.path for file in old.unread]
        for path in unread:
            yield f"{short_path(path)} was not read. If it sets {PREPARE}, change it there."

    def _written(self) -> Iterator[Value]:
        today = self._move.today
        by_role = (today.parameter(f"{role.name}Parameters").part(PREPARE) for role in today.roles)
        for given in (today.parameter(PREPARE).if_set, *by_role):
            yield from (entry for entry in given.items() if not entry.stock)


def wanted_names(release: Release) -> dict[str, str]:
    """Empty if the release has no images that are known to be its own."""
    namespace, prefix, tag, _ = release.images
    number = release.red_hat or ""
    tag = tag or (number if "." in number else release.red_hat_numbers[-1])
    return {"namespace": namespace, "name_prefix": prefix, "tag": tag} if namespace else {}


def _entry(entry: Value, release: Release) -> _ImageSource:
    position, wanted = entry.locate(), wanted_names(release)
    names = {
        key: each
        for key, each in entry.part("set").entries()
        if key in ("namespace", "name_prefix", "tag")
    }
    differing = {key: each for key, each in names.items() if str(each.value) != wanted.get(key)}
    if not differing:
        return _ImageSource(position, [])
    namespaces, tags = _RED_HAT if release.red_hat else _UPSTREAM
    if not wanted or not _is_unset_or(names.get("namespace"), namespaces):
        return _ImageSource(position, [], "takes its images from a place that only you know")
    if not _is_unset_or(names.get("tag"), tags):
        is_later = str(names["tag"].value).startswith(wanted["tag"]) and len(differing) == 1
        return _ImageSource(position, [], "" if is_later else "pins a build by its tag")
    if entry.part("modify_role").value:
        return _ImageSource(position, [], "modifies today's images")
    edits = [Edit("set", x.locate(value=False), key, wanted[key]) for key, x in differing.items()]
    return _ImageSource(position, edits)


def _is_unset_or(given: Value | None, pattern: str) -> bool:
    """A key that is left out has the default of whichever release runs."""
    return given is None or bool(re.fullmatch(pattern, str(given.value)))
