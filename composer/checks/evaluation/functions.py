"""Functions in the user's own templates, as far as evaluating them shows nothing.

Heat takes a misspelt function for data, and never reads the branch that an `if` passes over.
"""

from collections.abc import Iterator, Mapping
from typing import Any

from composer.base.document import Document
from composer.base.nested import parts_of
from composer.base.rule import Rule
from composer.base.wording import did_you_mean, nearest
from composer.checks.rule import Problem, checks
from composer.hot.sources import Sources
from composer.hot.syntax import calls_in, literal_name
from composer.hot.template import HotTemplate
from composer.hot.versions import FUNCTIONS, name_of
from composer.overcloud.evaluated_templates import own_templates
from composer.overcloud.overcloud import Overcloud

type _Path = tuple[Any, ...]
_SECTION_OF = {
    "get_attr": "resources",
    "get_param": "parameters",
    "get_resource": "resources",
    "if": "conditions",
}

TEMPLATE_VALUE = Rule(
    "template-value",
    "error",
    """In one of your own templates a function is misspelt or fails on its arguments, a property is
    missing or of the wrong kind, resources depend on each other in a circle, or a service has no
    role_data. The deploy fails, at the latest on reaching the template. It is a warning where this
    deploy does not come to it.""",
    """
      $ compose-env check --release train -e site.yaml
      # site.yaml
      resource_registry:
        OS::TripleO::NodeUserData: firstboot.yaml
      # firstboot.yaml
      heat_template_version: queens
      outputs:
    -   OS::stack_id: {value: {get_parm: OS::stack_name}}
    +   OS::stack_id: {value: {get_param: OS::stack_name}}
    """,
)


UNDEFINED_REFERENCE = Rule(
    "undefined-reference",
    "error",
    """One of your own templates refers to a parameter, resource or condition that it does not have.
    Heat refuses the stack, or fails on reaching the reference. It is a warning where this deploy
    does not come to it.""",
    """
      $ compose-env check --release train -e site.yaml
      # site.yaml
      resource_registry:
        OS::TripleO::NodeUserData: firstboot.yaml
      # firstboot.yaml
      heat_template_version: queens
      resources:
        userdata: {type: OS::Heat::CloudConfig}
      outputs:
    -   OS::stack_id: {value: {get_resource: user_data}}
    +   OS::stack_id: {value: {get_resource: userdata}}
    """,
)


@checks(TEMPLATE_VALUE, even_in_stock=True)
def functions_taken_for_data(overcloud: Overcloud) -> Iterator[Problem]:
    needed = overcloud.deployment.usage.needed
    for template, document in _sound_templates(overcloud):
        sections = {
            name: document.data.get(name) for name in ("conditions", "resources", "outputs")
        }
        for path, argument in _lone_keys(sections, ()):
            name = path[-1]
            if meant := _misspelt(name):
                message = f"Heat has no function {name}, and takes this for plain data."
                fix, sure = f"Write {meant}.", template.location in needed
            elif FUNCTIONS.get(name, "") > template.date and isinstance(argument, (dict, list)):
                message = f"This template's version has no {name}, so this is plain data."
                fix = f"Set heat_template_version to {name_of(FUNCTIONS[name])} or later."
                # The short names may well be meant as data.
                sure = template.location in needed and "_" in name
            else:
                continue
            yield Problem(document.locate(path), name, message, fix, None if sure else "warning")


@checks(TEMPLATE_VALUE, even_in_stock=True)
def services_without_data(overcloud: Overcloud) -> Iterator[Problem]:
    usage = overcloud.deployment.usage
    for template, document in _sound_templates(overcloud):
        is_service = any(use.parent is None for use in usage.uses.get(template.location, ()))
        if is_service and "role_data" not in template.outputs:
            message = "A service's template must have the output role_data."
            fix = "Add it, with at least a service_name."
            yield Problem(document.locate(("outputs",)), "outputs", message, fix)


@checks(UNDEFINED_REFERENCE, even_in_stock=True)
def references_not_reached(overcloud: Overcloud) -> Iterator[Problem]:
    for template, document in _sound_templates(overcloud):
        failures = (judged.failure for judged in overcloud.evaluation_failures)
        said = {each.name for each in failures if each.stack.template.location == template.location}
        for path, call in (found for at, top in template.parts() for found in calls_in(top, at)):
            section, name = _SECTION_OF.get(call[0]), literal_name(call)
            known = getattr(template, section) if section else ()
            if section and name and not (name in known or name in said or name.startswith("OS::")):
                said.add(name)
                message = f"The template has no {section[:-1]} {name}."
                fix = did_you_mean(name, known, f"Add it under {section}.")
                yield Problem(document.locate(path, value=True), name, message, fix, "warning")


def _sound_templates(overcloud: Overcloud) -> Iterator[tuple[HotTemplate, Document]]:
    """In the others, entries that are out of place would only be reported again."""
    sources = Sources(overcloud.deployment, stock=False)
    for template in filter(None, map(sources.template, own_templates(overcloud))):
        if not template.flaws:
            yield template, sources.document(template.location)


def _lone_keys(value: Any, path: _Path) -> Iterator[tuple[_Path, Any]]:
    """The key of each map that has only one, which is how a function is called."""
    if isinstance(value, Mapping) and len(value) == 1 and len(path) > 2:
        yield from (((*path, key), argument) for key, argument in value.items())
    for step, part in parts_of(value):
        yield from _lone_keys(part, (*path, step))


def _misspelt(name: object) -> str | None:
    """Only the long names: `repeats` or `of` may well be data."""
    if not isinstance(name, str) or name in FUNCTIONS:
        return None
    word = name.lower()
    alike = [
        function
        for function in FUNCTIONS
        if "_" in function
        and abs(len(function) - len(word)) < 2
        and (function[:4] == word[:4] or function[-4:] == word[-4:])
    ]
    # Ansible's set_fact and get_url fall short of this.
    return nearest(word, alike, 0.87) if alike else None
