"""The deployment that a spec comes to, before its cluster's settings are added."""

from collections.abc import Mapping, Sequence

from composer.base.findings import Position
from composer.base.record import Record
from composer.command.model import DeployCommand
from composer.deployment.deployment import Deployment
from composer.spec.data_files import ComposedFile, DataFileKind
from composer.spec.entries import ComposedEntry
from composer.spec.model import ResolvedSpec
from composer.spec.roles import DraftRole
from composer.spec.source import Spec


class SpecDeployment(Record):
    spec: Spec
    resolved: ResolvedSpec
    drafts: Sequence[DraftRole]
    # The files that the user gave beside the spec.
    given: DeployCommand
    # The deployment that the composed environment is added to, with the whole command.
    before: Deployment
    # All but the roles' counts, services and parameters, and what needs the cluster first.
    entries: Sequence[ComposedEntry]
    # Those that the deploy command must name.
    data_files: Mapping[DataFileKind, ComposedFile]
    # The text of each composed NIC layout, and its place in the spec, by its path in the folder.
    layouts: Mapping[str, str]
    layout_origins: Mapping[str, Position]
    # The names in the deploy's roles data, and the roles of the spec that it lacks.
    known_roles: Sequence[str]
    missing_roles: Sequence[str]
    # The spec's roles, and those of a user's own roles file that the spec leaves out.
    roles_data: ComposedFile
    # Whether the nodes' ports come from the user's own files, and not from the spec's hosts.
    has_own_ports: bool
