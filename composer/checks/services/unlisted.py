"""Services that an environment turns on and no role lists."""

from collections.abc import Iterator

from composer.base.rule import Rule
from composer.base.spelling import Speller
from composer.checks.rule import Problem, checks
from composer.deployment.layer import REGISTRY, Layer, Setting
from composer.overcloud.overcloud import Overcloud
from composer.templates.names import NONE, SERVICE_PREFIX, full_name, short_name

SERVICE_IN_NO_ROLE = Rule(
    "service-in-no-role",
    "warning",
    """An environment turns a service on, but no role lists it, so it is not deployed. In a stock
    environment it is a note, unless the file maps nothing else.""",
    """
      $ compose-env check --release train -e site.yaml
      # site.yaml
      resource_registry:
        OS::TripleO::Services::SiteClock:
          /usr/share/openstack-tripleo-heat-templates/deployment/timesync/chrony-baremetal-ansible.yaml
    + parameter_defaults:
    +   BlockStorageServices: [OS::TripleO::Services::SiteClock]
    """,
)


@checks(SERVICE_IN_NO_ROLE)
def in_no_role(overcloud: Overcloud) -> Iterator[Problem]:
    deployment = overcloud.deployment
    if not deployment.roles_data.readable:
        return
    registry = deployment.registry
    services = {service for role in overcloud.roles for service in role.services}
    used = services | {step.key for name in services for step in registry.resolve(name).chain}
    for layer in deployment.named_layers:
        enabled = [s for s in layer.settings(REGISTRY) if _turns_on(overcloud, s)]
        unused = [setting for setting in enabled if setting.key not in used]
        mapped = sum(target != NONE for target in layer.section(REGISTRY).values())
        if unused:
            yield from _unused(overcloud, layer, unused, whole_file=len(unused) == mapped)


def _turns_on(overcloud: Overcloud, setting: Setting) -> bool:
    deployment = overcloud.deployment
    registry, key = deployment.registry, setting.key
    if not key.startswith(SERVICE_PREFIX) or not registry.is_on(key):
        return False
    winner = registry.mappings.get(key)
    if winner is None or winner.layer is not setting.layer:
        return False
    # Stock files swap the templates of many services that a site may well not have.
    by_default = deployment.layers[0].section(REGISTRY).get(key, NONE)
    return not setting.layer.stock or by_default == NONE


def _unused(
    overcloud: Overcloud, layer: Layer, settings: list[Setting], *, whole_file: bool
) -> Iterator[Problem]:
    deployment = overcloud.deployment
    stock = deployment.catalog.tree.stock_services
    base = deployment.layers[0].section(REGISTRY)
    speller = Speller(short_name(key) for key in map(str, base) if key.startswith(SERVICE_PREFIX))
    for setting in settings:
        service = short_name(setting.key)
        carriers = sorted(name for name, services in stock.items() if service in services)
        known = bool(carriers) or setting.key in base
        # unused-mapping notes a slip in a stock file. In the user's, its error displaces this.
        noted = layer.stock and not known and speller.slip(service)
        if noted or (not carriers and _is_nested(overcloud, setting.key)):
            continue
        guess = None if known else speller.guess(service)
        wanted = (whole_file or not layer.stock) and deployment.complete
        example = f", as the stock role {min(carriers, key=len)} does" if carriers else ""
        yield Problem(
            setting.position,
            setting.key,
            f"{service} is turned on, but no role lists it, so it is not deployed.",
            f"List it in a role, unless you meant {full_name(guess)}."
            if guess
            else f"List it in a role{example}.",
            None if wanted else "note",
            even_in_stock=True,
        )
        # A stock file that does nothing is one mistake.
        whole_file = False


def _is_nested(overcloud: Overcloud, key: str) -> bool:
    """Whether it is a part of other services, and not for roles to list."""
    deployment = overcloud.deployment
    aliased = any(setting.value == key for setting in deployment.registry.mappings.values())
    return aliased or key in deployment.usage.types or key in deployment.catalog.shared_services
