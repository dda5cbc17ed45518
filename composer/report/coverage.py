"""How every report ends: the templates that it used, and what it could not examine."""

from collections.abc import Iterable, Iterator

from composer.base.record import Record
from composer.base.secrets import without_generated, without_url_secrets
from composer.base.wording import listed
from composer.command.model import short_path
from composer.report.lines import inert
lazy from composer.deployment.deployment import Deployment


class Coverage(Record):
    templates: tuple[str, ...] = ()
    not_examined: tuple[str, ...] = ()

    def lines(self) -> list[str]:
        return [
            *(inert(f"Templates: {each}") for each in self.templates),
            *(inert(f"Not examined: {each}") for each in self.not_examined),
        ]

    def text(self) -> str:
        return "".join(f"{line}\n" for line in self.lines())

    def record(self) -> dict[str, list[str]]:
        """For the key `coverage` of a JSON report."""
        return {"templates": list(self.templates), "not_examined": list(self.not_examined)}

    def lacking(self, *gaps: str) -> Coverage:
        return self._replace(not_examined=tuple(dict.fromkeys([*self.not_examined, *gaps])))

    def joined(self, other: Coverage) -> Coverage:
        templates = tuple(dict.fromkeys([*self.templates, *other.templates]))
        return self._replace(templates=templates).lacking(*other.not_examined)


def coverage_of(
    deployments: Iterable[Deployment], *, quick: bool = False, evaluates: bool = True
) -> Coverage:
    """`evaluates` is False for a report that never evaluates templates, and so misses nothing."""
    coverage = Coverage()
    for deployment in deployments:
        gaps = [*(_unevaluated(deployment, quick) if evaluates else ()), *_unread(deployment)]
        coverage = coverage.joined(Coverage((deployment.catalog.tree.description,), tuple(gaps)))
    return coverage


def _unevaluated(deployment: Deployment, quick: bool) -> Iterator[str]:
    if not deployment.catalog.has_text:
        yield "what the stock templates compute, which needs --templates"
    elif quick:
        yield "what the stock templates compute, which --quick leaves out"


def _unread(deployment: Deployment) -> Iterator[str]:
    command, provisioning = deployment.command, deployment.provisioning
    data_files = (
        (command.roles_file, deployment.roles_data),
        (command.networks_file, deployment.network_data),
    )
    paths = [file.path for file in deployment.unread]
    paths += (named.path for named, data in data_files if named and not data.readable)
    if provisioning.baremetal and not provisioning.readable:
        paths.append(provisioning.baremetal.locate(()).file)
    if named := list(dict.fromkeys(short_path(path) for path in paths if path)):
        shown = (without_generated(without_url_secrets(path)) for path in named)
        yield f"{listed(shown)}, which could not be read"
    registry = deployment.registry
    if remote := sorted(key for key, each in registry.mappings.items() if registry.is_remote(each)):
        yield f"what the server gives for {listed(remote, most=4)}"
    if not deployment.command.complete:
        yield "the arguments that could not be worked out"
    if absent := [f"{short_path(file.path)} ({file.kind})" for file in deployment.absent]:
        yield f"{listed(absent)}, declared absent"
    if deployment.awaits_ports and not deployment.provisioning.runs:
        yield "nodes and ports, as no baremetal file was given"
    if not deployment.command.deploys:
        yield "whether these files make a whole deploy, as they were checked on their own"
