"""The composed environment file."""

from collections.abc import Iterator, Sequence
from typing import Any

from composer.base.secrets import prose_holds_secret
from composer.base.wording import listed
from composer.base.yaml_writer import Noted, dump
from composer.deployment.files import Location
from composer.deployment.layer import DEFAULTS, REGISTRY
from composer.emit.layout import DeployPaths
from composer.spec.entries import COMPOSED_FILE, ComposedEntry
from composer.spec.planned import SpecDeployment
lazy from composer.spec.builtin import is_builtin

_MOST_ROLES = 5


def render(entries: Sequence[ComposedEntry], paths: DeployPaths, header: Sequence[str]) -> str:
    sections = {}
    for name in (REGISTRY, DEFAULTS):
        body: dict[str, Any] = {}
        heading = None
        for entry in (entry for entry in entries if entry.section == name):
            value = entry.value
            if isinstance(value, Location):
                value = paths.path(value) if name == REGISTRY else paths.absolute(value.path)
            comment = [*(["", entry.heading] if entry.heading != heading else ()), *entry.remarks]
            body[entry.key] = Noted(value, "\n".join(comment)) if comment else value
            heading = entry.heading
        if body:
            sections[name] = Noted(body, "")
    return dump(sections, header)


def title(planned: SpecDeployment) -> list[str]:
    spec, release = planned.spec, planned.resolved.release
    description = spec.data.get("description", "").strip()
    is_ours = is_builtin(spec.locate(("description",)).file)
    if not description or (not is_ours and prose_holds_secret(description)):
        roles = (f"{role.nodes} {role.name}" for role in planned.resolved.roles if role.nodes)
        description = f"Nodes: {listed(roles, most=_MOST_ROLES) or 'none'}"
    branch = f" ({release.title})" if release.red_hat else ""
    return [
        *description.splitlines(),
        f"Composed by compose-env from the spec {spec.name}, for {release.label}{branch}.",
    ]


def header(
    planned: SpecDeployment, command: Sequence[str], needs: Sequence[str], *, alone: bool
) -> list[str]:
    """`needs` are files outside the tree. `alone` says that no other file is being written."""
    lines = [*title(planned), "", f"With this file saved as {COMPOSED_FILE}, deploy it with:"]
    lines += (f"  {line}" for line in command)
    subnets = [each for each in planned.resolved.site.control_plane.subnets if each.cidr]
    if subnets:
        ranges = listed((f"{each.cidr} ({each.name})" for each in subnets), most=3)
        lines += ["", f"The undercloud's control plane must have {ranges}."]
    if alone and (others := list(_other_outputs(planned))):
        lines += ["", "It needs these files beside it, which the same spec gives:", *others]
    if needs:
        lines += ["", "It needs these files from outside the templates:"]
        lines += (f"  {path}" for path in needs)
    return lines


def _other_outputs(planned: SpecDeployment) -> Iterator[str]:
    yield from (f"  {kind.file}, with --emit {kind.kind}" for kind in planned.data_files)
    if planned.layouts:
        yield f"  {listed(planned.layouts, most=3)}, with -o DIR"
