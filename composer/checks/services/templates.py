"""A service that is mapped to another service's template."""

import re
from collections.abc import Iterator

from composer.base.rule import Rule
from composer.base.spelling import letters_of
from composer.base.wording import nearest
from composer.checks.rule import Problem, checks
from composer.deployment.files import Location
from composer.deployment.layer import REGISTRY, Setting
from composer.overcloud.overcloud import Overcloud
from composer.overcloud.roles import service_name_of, stem
from composer.templates.names import SERVICE_PREFIX, is_type, short_name

WRONG_SERVICE_TEMPLATE = Rule(
    "wrong-service-template",
    "warning",
    """A service is mapped to the stock template of another service, although the tree has one of
    its own. The other service is deployed in its place.""",
    """
      $ compose-env check --release train -e site.yaml
      # site.yaml
      resource_registry:
        OS::TripleO::Services::Tuned:
    -     /usr/share/openstack-tripleo-heat-templates/deployment/snmp/snmp-baremetal-puppet.yaml
    +     /usr/share/openstack-tripleo-heat-templates/deployment/tuned/tuned-baremetal-ansible.yaml
    """,
)


@checks(WRONG_SERVICE_TEMPLATE, even_in_stock=True)
def wrong_template(overcloud: Overcloud) -> Iterator[Problem]:
    deployment = overcloud.deployment
    listed = {service for role in overcloud.roles for service in role.services}
    for key, setting in deployment.registry.mappings.items():
        location = deployment.registry.target(setting) if key.startswith(SERVICE_PREFIX) else None
        if location is None or not location.in_tree or _named_alike(key, stem(location.path)):
            continue
        # Of the base registry's templates, only those in use are worth reading.
        if setting.layer is deployment.layers[0] and key not in listed:
            continue
        name = service_name_of(deployment, key)
        if not name or _named_alike(key, name):
            continue
        owner = _owner(overcloud, key, name)
        own = _own_template(overcloud, setting, location) if owner else None
        twin = deployment.files.template(Location(own, True)) if own else None
        # Some services differ only in their key, as CephExternal and CephClient do.
        if owner and own and not (twin and twin.service_name == name):
            yield Problem(
                setting.locate(value=True),
                key,
                f"{short_name(key)} is mapped to the template of {short_name(owner)}.",
                f"Its own is {own}.",
            )


def _owner(overcloud: Overcloud, key: str, service_name: str) -> str | None:
    keys = (
        k
        for k in overcloud.deployment.layers[0].section(REGISTRY)
        if str(k).startswith(SERVICE_PREFIX)
    )
    start = _letters(service_name)
    alike = (k for k in keys if k != key and _letters(k).startswith(start))
    return min(alike, key=len, default=None)


def _own_template(overcloud: Overcloud, setting: Setting, mapped: Location) -> str | None:
    """A template named after the service, unless the tree itself pairs it with `mapped`."""
    deployment = overcloud.deployment
    found = []
    for path, sections in deployment.catalog.environments_mentioning(setting.key):
        target = sections.get(REGISTRY, {}).get(setting.key)
        if isinstance(target, str) and not is_type(target) and path != setting.layer.location.path:
            found.append(deployment.files.locate(target, Location(path, True)).path)
            if found[-1] == mapped.path:
                return None
    named = [p for p in filter(deployment.catalog.has, found) if _named_alike(setting.key, stem(p))]
    return nearest(mapped.path, [*named, *_files_of(overcloud, setting.key)], cutoff=0)


def _files_of(overcloud: Overcloud, key: str) -> list[str]:
    """The service templates whose file names spell the service."""
    spelled = re.compile(rf"{_letters(key)}(container|baremetal|pacemaker|$)")
    return [
        path
        for path in overcloud.deployment.catalog.paths()
        if path.startswith(("deployment/", "docker/services/", "puppet/services/"))
        and path.endswith(".yaml")
        and spelled.match(_letters(stem(path)))
    ]


def _named_alike(key: str, name: str) -> bool:
    service, other = _letters(key), _letters(name)
    return service in other or other in service or sorted(service) == sorted(other)


def _letters(name: str) -> str:
    return letters_of(short_name(name))
