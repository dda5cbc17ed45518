"""Which class stands for a resource, by way of the registry."""

from collections.abc import Mapping
from typing import Any

from composer.base.wording import did_you_mean
from composer.deployment.files import Location, is_url
from composer.deployment.heat_types import CORE_TYPES, is_heat_type
from composer.deployment.usage import file_name
from composer.hot.failure import MisuseError
from composer.hot.resources import base, cloud, nested
from composer.hot.stack import NestedStack
from composer.templates.names import NONE, is_type

_CLASSES: Mapping[str, type[base.Resource]] = {
    NONE: base.Nothing,
    "OS::Heat::CloudConfig": base.SoftwareConfig,
    "OS::Heat::MultipartMime": base.SoftwareConfig,
    "OS::Heat::RandomString": base.RandomString,
    "OS::Heat::ResourceChain": nested.ResourceChain,
    "OS::Heat::ResourceGroup": nested.ResourceGroup,
    "OS::Heat::SoftwareConfig": base.SoftwareConfig,
    "OS::Heat::SoftwareDeployment": base.SoftwareDeployment,
    "OS::Heat::StructuredConfig": base.SoftwareConfig,
    "OS::Heat::StructuredDeployment": base.SoftwareDeployment,
    "OS::Heat::Value": base.ValueResource,
    "OS::Neutron::Net": cloud.NetworkResource,
    "OS::Neutron::Port": cloud.PortResource,
    "OS::Neutron::Subnet": cloud.SubnetResource,
    "OS::Nova::Server": cloud.ServerResource,
}


def make_resource(stack: NestedStack, name: str, definition: Mapping[str, Any]) -> base.Resource:
    try:
        target = _target(stack, definition["type"])
        if isinstance(target, str):
            return _CLASSES.get(target, base.Resource)(stack, name, definition, target)
        if target and (stack.evaluation.sources.stock or not target.in_tree):
            return _from_file(stack, name, definition, target)
    except MisuseError as error:
        stack.fail(error, path=("resources", name, "type"))
    else:
        if target:
            return base.Resource(stack, name, definition, target.path)
    return base.Unreadable(stack, name, definition, definition["type"])


def _target(stack: NestedStack, written: str) -> Location | str | None:
    """A file, or one of Heat's own types. None for what the client fetches from a server."""
    deployment = stack.evaluation.deployment
    if not is_type(written):
        return (
            None if is_url(written) else deployment.files.locate(written, stack.template.location)
        )
    resolution = deployment.registry.resolve(written)
    if resolution.location is None:
        if resolution.outcome == "loop" or not is_heat_type(resolution.type):
            known = [*deployment.registry.mappings, *CORE_TYPES]
            fix = did_you_mean(resolution.type, known, "Map it in resource_registry.")
            raise MisuseError(f"Nothing defines the type {resolution.type}.", fix, "interface")
        return resolution.type
    if deployment.registry.is_remote(resolution.chain[-1]):
        return None
    # Inside a template, Heat forgets the mapping that led to it.
    if is_heat_type(resolution.type) and _lies_in(stack, resolution.location):
        return resolution.type
    return resolution.location


def _lies_in(stack: NestedStack, location: Location) -> bool:
    outer = stack.owner
    return stack.template.location == location or bool(outer and _lies_in(outer.stack, location))


def _from_file(
    stack: NestedStack, name: str, definition: Mapping[str, Any], location: Location
) -> base.Resource:
    if stack.evaluation.deployment.files.is_declared_absent(location):
        return base.Unreadable(stack, name, definition, location.path)
    template = stack.evaluation.sources.template(location)
    if template is None:
        message = f"{file_name(location)} cannot be read as a template."
        raise MisuseError(message, "Correct the path or the file.", "interface")
    if template.flaws:
        stack.evaluation.record_flaws(template)
        return base.Unreadable(stack, name, definition, location.path)
    return nested.TemplateResource(stack, name, definition, template)
