"""A deploy command, reduced to what decides the stack."""

import os
from collections.abc import Mapping

from composer.base.findings import Finding, Position
from composer.base.record import Record

COMMAND_LINE = "<command line>"
DEPLOY = "overcloud deploy"
STANDALONE = "tripleo deploy"
DEFAULT_STACK = "overcloud"
UNDERCLOUD_HOME = "/home/stack"
# What a file that is kept out of git may be declared to hold.
ABSENT_KINDS = ("secrets", "images", "networks", "vips", "nodes")
# Or it is no environment, but a script that deploys nothing and sets no flag.
HELPER = "helper"
DECLARABLE_KINDS = (*ABSENT_KINDS, HELPER)


class PathMap(Record):
    """Folders on the undercloud, and where each lies on this machine (`--map FROM=TO`)."""

    folders: Mapping[str, str] = {}

    @property
    def home(self) -> str:
        """What `~` means: the undercloud's home if that, or a part of it, is mapped."""
        inside = (path_within(UNDERCLOUD_HOME, os.path.abspath(at)) for at in self.folders)
        return UNDERCLOUD_HOME if any(x is not None for x in inside) else os.path.expanduser("~")

    def local(self, path: str) -> str:
        """`path`, redirected by the longest mapped folder that holds it."""
        path = os.path.normpath(path)
        for folder in sorted(self.folders, key=len, reverse=True):
            inside = path_within(os.path.normpath(folder), path)
            if inside is not None:
                return os.path.normpath(os.path.join(self.folders[folder], inside))
        return path


class PathArgument(Record):
    # After `--map`; absolute, or relative to the working folder.
    path: str
    position: Position
    # The text that the client is given, and the absolute path that it makes of it on the
    # undercloud. Both are empty for a path that no deploy command names.
    written: str = ""
    on_undercloud: str = ""
    # The flag that brings the file in, such as --environment-directory or --answers-file.
    flag: str = ""

    @property
    def in_tree(self) -> str | None:
        """Where in the template tree the client looks for a roles file that is not at `path`."""
        return None if os.path.isabs(self.path) else self.path


class TypedFlag(Record):
    flag: str
    # -e, an abbreviation, or the flag itself.
    written: str
    position: Position
    has_value: bool


class DeployCommand(Record):
    position: Position = Position(COMMAND_LINE)
    templates: PathArgument | None = None
    # Weakest first: environment directories, the answers file, then -e.
    environments: tuple[PathArgument, ...] = ()
    roles_file: PathArgument | None = None
    networks_file: PathArgument | None = None
    # Those of -b, --vip-file, -p and --hieradata-override. A bare -b is only in `flags`.
    baremetal_file: PathArgument | None = None
    vip_file: PathArgument | None = None
    plan_file: PathArgument | None = None
    hieradata_file: PathArgument | None = None
    undercloud_conf: PathArgument | None = None
    stack: str = DEFAULT_STACK
    # Every other flag by its long name, with its value or "".
    flags: Mapping[str, str] = {}
    path_map: PathMap = PathMap()
    # What was wrong with the command, or could not be known without running it.
    findings: tuple[Finding, ...] = ()
    # False if an argument that may name a file could not be known.
    complete: bool = True
    # The flags of data files, such as "--roles-file", whose path could not be known.
    unknown_files: tuple[str, ...] = ()
    # For each argument that could not be known, how many `environments` come before it.
    unknown_at: tuple[int, ...] = ()
    # The files and folders that reading the command needed, and did not find.
    not_found: tuple[str, ...] = ()
    # The conditions of the script whose outcome this command assumes, each with its place.
    assumes: tuple[str, ...] = ()

    # Where each flag was written, by its long name.
    flag_positions: Mapping[str, Position] = {}
    typed_flags: tuple[TypedFlag, ...] = ()
    # The words after `openstack`, such as "overcloud update prepare" or "tripleo deploy".
    action: str = DEPLOY
    # False where files are checked on their own, with no claim to be a whole deploy.
    deploys: bool = False
    # Whether it names several files and has no --files-only, so that they are probably all.
    names_a_site: bool = False
    # Files that are declared to be kept out of git, by absolute local path, with their kinds.
    absent: Mapping[str, str] = {}
    # Roles files that the script makes with `overcloud roles generate`, by absolute local path:
    # its arguments, such as Compute:ComputeA.
    generated_roles: Mapping[str, tuple[PathArgument, ...]] = {}
    # The --roles-path of those that give one.
    generated_roles_path: Mapping[str, PathArgument] = {}

    @property
    def is_standalone(self) -> bool:
        return self.action == STANDALONE

    @property
    def tree_aliases(self) -> list[str]:
        """Folders whose files mean those of the tree that is checked."""
        return [self.templates.path] if self.templates else []

    def locate_flag(self, flag: str) -> Position:
        """Where it is given; else where the command is."""
        return self.flag_positions.get(flag, self.position)

    @property
    def named_files(self) -> list[str]:
        data = self.roles_file, self.networks_file, self.baremetal_file, self.vip_file
        files = (*self.environments, *data, self.plan_file, self.hieradata_file)
        return [file.path for file in files if file]


def path_within(folder: str, path: str) -> str | None:
    """`path` relative to `folder`, or None if it lies elsewhere. Both are normalised."""
    if path == folder:
        return ""
    prefix = folder.rstrip(os.sep) + os.sep
    return path[len(prefix) :] if path.startswith(prefix) else None


def short_path(path: str, folder: str = os.curdir) -> str:
    """`path` relative to `folder` if it lies inside it, else absolute."""
    if path == COMMAND_LINE:
        return path
    path = os.path.abspath(path)
    inside = path_within(os.path.abspath(folder), path)
    return path if inside is None else inside or os.curdir


def file_and_line(position: Position) -> str:
    """As a message cites another place."""
    return f"{short_path(position.file)}:{position.line}"


def typed_path(path: str | os.PathLike[str] | None) -> PathArgument | None:
    """A file that an option of compose-env's own names."""
    return PathArgument(os.fspath(path), Position(COMMAND_LINE)) if path else None
