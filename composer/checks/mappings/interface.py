"""Templates that do not take what the type they stand for is given."""

from collections.abc import Iterator

from composer.base.findings import Severity
from composer.base.rule import Rule
from composer.base.wording import did_you_mean, listed
from composer.checks.rule import Problem, checks
from composer.deployment.heat_types import PROPERTIES
from composer.deployment.usage import CONDITIONAL, DORMANT, Nesting, file_name
from composer.overcloud.overcloud import Overcloud

REFUSED_PROPERTY = Rule(
    "refused-property",
    "error",
    """The template that a type leads to does not declare every property that the type is given.
    Heat refuses the stack. This is typical of a NIC layout or a service written for another release
    or other networks. It is a warning in a role with no nodes, and where the catalog stands in for
    16.0, 16.1 or 17.0, whose own templates may give less.""",
    """
      $ compose-env check --release train -e site.yaml
      # site.yaml
      resource_registry:
        OS::TripleO::NodeExtraConfig: extra.yaml
      # extra.yaml
      heat_template_version: queens
    + parameters:
    +   server: {type: string}
    """,
)


@checks(REFUSED_PROPERTY, even_in_stock=True)
def refused_properties(overcloud: Overcloud) -> Iterator[Problem]:
    usage = overcloud.deployment.usage
    reported: set[object] = set()
    doubts: list[Problem] = []
    for nesting in usage.nestings:
        name, taken = _receiver(overcloud, nesting)
        extra = [key for key in nesting.properties if taken is not None and key not in taken]
        is_layout = nesting.type.endswith("::Net::SoftwareConfig")
        # What a layout is given comes from the network data.
        if not extra or (is_layout and not overcloud.deployment.network_data.readable):
            continue
        mapped = nesting.resolution.chain and nesting.cause in nesting.resolution.chain
        position = (
            usage.blame(nesting) if mapped else usage.place_of(nesting, "properties", extra[0])
        )
        severity = _severity(nesting)
        # One template that lacks the same for many types is one fault.
        faults = [(position, name), (name, *extra, severity)] if mapped else [(position, name)]
        if not reported.isdisjoint(faults):
            continue
        reported.update(faults)
        giver = file_name(nesting.parent) if nesting.parent else "its role"
        if mapped:
            message = f"{nesting.type} is given {listed(extra)}, which {name} does not declare."
            fix = "Declare each under parameters there, or map a template that is made for it."
            fits_otherwise = len(extra) < len(nesting.properties)
            if severity == "error" and fits_otherwise and not is_layout and _is_ahead(overcloud):
                fix = "Check with the undercloud's own tree: --templates DIR."
                doubts.append(Problem(position, nesting.type, message, fix, "warning"))
                continue
        else:
            message = f"{name} does not take {listed(extra)}, which {giver} gives it."
            fix = did_you_mean(extra[0], taken or (), "Pass only what it declares.")
        yield Problem(position, nesting.type, message, fix, severity)
    # One run with the right tree settles them all.
    if doubts:
        more = f" The same goes for {len(doubts) - 1} more." if doubts[1:] else ""
        older = f" {overcloud.release.label} is older than the catalog, and may give less."
        yield doubts[0]._replace(message=doubts[0].message + more + older)


def _is_ahead(overcloud: Overcloud) -> bool:
    return overcloud.release.lags_its_branch and not overcloud.deployment.catalog.has_text


def _receiver(overcloud: Overcloud, nesting: Nesting) -> tuple[str, list[str] | None]:
    """What a use leads to, and the properties that it takes, if they are known."""
    _, kind, _, location = nesting.resolution
    if location is None:
        return kind, list(PROPERTIES[kind]) if kind in PROPERTIES else None
    template = overcloud.deployment.files.template(location)
    return file_name(location), list(template.parameters) if template else None


def _severity(nesting: Nesting) -> Severity:
    own = nesting.cause is not None and not nesting.cause.layer.stock
    if nesting.certainty == DORMANT:
        return "warning" if own else "note"
    if nesting.certainty == CONDITIONAL and not own:
        return "warning" if nesting.cause else "note"
    return "error"
