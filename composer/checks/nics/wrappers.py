"""What a Heat template must wrap around its devices, for them to reach os-net-config."""

from collections.abc import Iterator

from composer.base.document import leaves
from composer.base.wording import nearest
from composer.checks.blame import bare
from composer.checks.nics.files import BROKEN_NIC_LAYOUT
from composer.checks.rule import Problem, checks
from composer.overcloud.overcloud import Overcloud
from composer.overcloud.value import Origin, Value
from composer.templates.names import jinja_layout_parameter

_SCRIPT, _OUTPUT = "run-os-net-config.sh", "OS::stack_id"


@checks(BROKEN_NIC_LAYOUT)
def broken_wrappers(overcloud: Overcloud) -> Iterator[Problem]:
    deployment = overcloud.deployment
    # Templates that take Jinja layouts read a Heat one by its `config` output.
    roles = (
        role
        for role in overcloud.roles
        if role.count > 0
        if not overcloud.parameters.declarations(jinja_layout_parameter(role.name))
    )
    locations = (deployment.registry.resolve(role.heat_layout_type).location for role in roles)
    for location in dict.fromkeys(filter(None, locations)):
        if deployment.files.template(location) and (
            document := deployment.files.user_templates.get(location)
        ):
            yield from _faults(Value("layout", document.data, (Origin(document, (), False),)))


def _faults(template: Value) -> Iterator[Problem]:
    for _, resource in template.part("resources").entries():
        properties = resource.part("properties")
        config = properties.part("config")
        replace = config.part("str_replace")
        if (
            config.part("os_net_config").value
            and properties.part("group").value == "os-apply-config"
        ):
            message = "Since Queens, nothing applies a layout of the group os-apply-config."
            fix = "Convert it with tools/yaml-nic-config-2-script.py of the templates."
            yield Problem(properties.part("group").locate(), "group", message, fix)
        elif any(
            str(leaf).endswith(f"/{_SCRIPT}") for _, leaf in leaves(replace.part("template").value)
        ):
            yield from _misspelt(replace.part("params"))
            outputs = template.part("outputs")
            if outputs.part(_OUTPUT).value is None:
                message = f"Without the output {_OUTPUT}, the deploy does not find this layout."
                fix = f"Add it, with the value {{get_resource: {bare(str(resource.inside[-1]))}}}."
                place = outputs if outputs.value else resource
                yield Problem(place.locate(value=False), _OUTPUT, message, fix)


def _misspelt(holder: Value) -> Iterator[Problem]:
    for wanted in ("$network_config", "network_config"):
        entries = dict(holder.entries())
        if wanted not in entries:
            if written := nearest(wanted, entries, 0.7):
                message = f"This key is not {wanted}, so {_SCRIPT} finds no devices."
                yield Problem(
                    entries[written].locate(value=False), wanted, message, f"Write {wanted}."
                )
            return
        holder = entries[wanted]
