"""Which provisioning files a spec's deploy takes."""

from collections.abc import Iterator, Mapping, Sequence

from composer.base.findings import Finding
from composer.deployment.deployment import Deployment
from composer.deployment.files import Location
from composer.site.records import Site
from composer.spec.data_files import (
    BAREMETAL,
    VIPS,
    ComposedFile,
    DataFileKind,
    baremetal_file,
    vips_file,
)
from composer.spec.entries import ComposedEntry
from composer.spec.rules import SPEC_UNUSED
from composer.spec.source import Spec, SpecPath
from composer.spec.stated import has_own_ports
from composer.templates.names import CONTROL_PLANE, jinja_layout_parameter
lazy from composer.site.provisioning import vip_data

_DEFAULT_VIPS = [{"network": CONTROL_PLANE}]


def provisioning_files(
    spec: Spec,
    before: Deployment,
    site: Site,
    entries: Sequence[ComposedEntry],
    findings: list[Finding],
) -> dict[DataFileKind, ComposedFile]:
    """None where Heat creates the ports, or the user's own files give them."""
    command, files = before.command, {}
    by_file = before.release.composing.provisions_by_file and command.deploys
    if by_file and not has_own_ports(spec, before):
        files[BAREMETAL] = baremetal_file(spec, site, jinja_layouts(site, entries))
    elif command.deploys:
        cause = "your own files give the nodes" if by_file else "this release takes none"
        message = f"This goes into the baremetal file, and {cause}."
        for path in _baremetal_keys(spec):
            findings.append(
                spec.fault(SPEC_UNUSED, path, message, "Remove it.", "warning", at_key=True)
            )
    provisions = files or (by_file and command.baremetal_file)
    if provisions and not command.vip_file and vip_data(site) != _DEFAULT_VIPS:
        files[VIPS] = vips_file(spec, site)
    return files


def jinja_layouts(site: Site, entries: Sequence[ComposedEntry]) -> Mapping[str, str]:
    """By role name."""
    values = {entry.key: entry.value for entry in entries}
    layouts = ((role.name, values.get(jinja_layout_parameter(role.name))) for role in site.roles)
    return {name: x.path if isinstance(x, Location) else x for name, x in layouts if x}


def _baremetal_keys(spec: Spec) -> Iterator[SpecPath]:
    for name, role in spec.data["roles"].items():
        hosts = (n for n, host in enumerate(role.get("hosts", ())) if "baremetal" in host)
        if "baremetal" in role:
            yield "roles", name, "baremetal"
        elif (first := next(hosts, None)) is not None:
            yield "roles", name, "hosts", first, "baremetal"
