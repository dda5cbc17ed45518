"""The shape of the user's own Heat templates, as far as Heat would refuse it."""

import functools
from collections.abc import Iterator

from composer.base.findings import Severity
from composer.base.rule import Rule
from composer.checks.rule import Problem, checks
from composer.deployment.layer import DEFAULTS
from composer.hot.shape import flaws_of
from composer.overcloud.evaluated_templates import own_templates
from composer.overcloud.overcloud import Overcloud

TEMPLATE_SHAPE = Rule(
    "template-shape",
    "error",
    """One of your own templates has an unknown version, section or key, a parameter without a valid
    type, or a default that breaks its constraints; or a stock template that you turn on is
    malformed. Heat refuses the stack. It is a warning while Heat has no need to read the
    template.""",
    """
      $ compose-env check --release train -e site.yaml
      # site.yaml
      resource_registry:
        OS::TripleO::NodeUserData: firstboot.yaml
      # firstboot.yaml
      heat_template_version: queens
      parameters:
    -   Motd: {type: text, default: Welcome}
    +   Motd: {type: string, default: Welcome}
    """,
)


@checks(TEMPLATE_SHAPE, even_in_stock=True)
def malformed_templates(overcloud: Overcloud) -> Iterator[Problem]:
    deployment = overcloud.deployment
    usage = deployment.usage
    # Where Heat merges the files, it reads the parameters of every template that it is sent.
    reads_all = deployment.merged_by == "heat"
    for location in own_templates(overcloud):
        document = deployment.files.user_templates[location]
        for path, message, fix in flaws_of(document.data, overcloud.release.heat.template_version):
            read = reads_all and path[0] in ("parameters", "heat_template_version")
            refused = read or location in usage.needed
            position = document.locate(path)
            yield Problem(position, str(path[-1]), message, fix, None if refused else "warning")


@checks(TEMPLATE_SHAPE, even_in_stock=True)
def malformed_stock_outputs(overcloud: Overcloud) -> Iterator[Problem]:
    """A built-in catalog keeps these, so they are found without a tree too."""
    deployment = overcloud.deployment
    for location, (use, *_) in deployment.usage.uses.items():
        chosen = use.cause and location.in_tree and location in deployment.usage.needed
        if chosen and (template := deployment.files.template(location)) and template.odd_outputs:
            document = deployment.catalog.environment(location.path)
            for path, message, fix in flaws_of(
                document.data, overcloud.release.heat.template_version
            ):
                if path[0] == "outputs":
                    yield Problem(document.locate(path), str(path[-1]), message, fix)


@checks(TEMPLATE_SHAPE, even_in_stock=True)
def refused_defaults(overcloud: Overcloud) -> Iterator[Problem]:
    """Heat tests these even where a property takes their place."""
    deployment = overcloud.deployment
    overridden = deployment.merged[DEFAULTS].values
    for location, template in own_templates(overcloud).items() if deployment.complete else ():
        document = deployment.files.user_templates[location]
        for name, parameter in template.parameters.items():
            if parameter.default is None or name in overridden or not parameter.is_tested_early:
                continue
            locate = functools.partial(document.locate, ("parameters", name, "default"))
            if why := deployment.judge.refusal(name, parameter, parameter.default, locate):
                severity: Severity | None = (
                    None if location in deployment.usage.needed else "warning"
                )
                message = f"The default of {name} must be {why.wanted}."
                yield Problem(locate(), "default", message, "Correct it.", severity)
