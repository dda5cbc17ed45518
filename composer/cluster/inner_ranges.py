"""What any platform asks of the address ranges of its pods and services."""

from composer.base.addresses import Range, parse_range, range_fix
from composer.base.document import KeyPath
from composer.base.rule import Rule
from composer.base.secrets import shown
from composer.base.wording import counted
from composer.cluster.faults import Faults
from composer.cluster.model import Cidr

ADDRESS_RANGE = Rule(
    "address-range",
    "error",
    "A pod or service range is invalid, overlaps the other one or the hosts, or is too small.",
    """
      $ compose-env spec.yaml
      # spec.yaml
      extends: k8s
      kubernetes:
    -   vars: {kube_pods_subnet: 10.233.0.0/16}
    +   vars: {kube_pods_subnet: 10.234.0.0/16}
    """,
)


def read_range(text: str, family: int, example: str, path: KeyPath, faults: Faults) -> Range | None:
    value = parse_range(text)
    if value and value.version == family and "/" in text:
        return value
    message, fix = f"{shown('', text)} is not an IPv{family} range.", f"Write it like {example}."
    faults.error(ADDRESS_RANGE, path, message, fix if value else range_fix(text, fix))
    return None


def paired(pods: Range, services: Range, path: KeyPath, faults: Faults) -> tuple[Cidr, Cidr]:
    """Both with their labels. They must lie apart."""
    if pods.overlaps(services):
        message = f"The pod range {pods} overlaps the service range {services}."
        faults.error(ADDRESS_RANGE, path, message, "Move one of them.")
    return Cidr(str(pods), "pods"), Cidr(str(services), "services")


def subnets_in(pods: Range, prefix: int) -> int:
    return int(2 ** (prefix - pods.prefixlen)) if prefix >= pods.prefixlen else 0


def shortage(pods: Range, prefix: int, nodes: int) -> str | None:
    """The message, if the range lacks a subnet for each node."""
    if (subnets := subnets_in(pods, prefix)) >= nodes:
        return None
    return (
        f"The pod range {pods} holds {counted(subnets, f'/{prefix} subnet')}, "
        f"but the cluster has {counted(nodes, 'node')}."
    )
