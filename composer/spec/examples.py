"""The values of a built-in spec that only stand for a site's own."""

from collections.abc import Iterator, Sequence
from typing import Any

from composer.base.document import Document
from composer.base.findings import Finding
from composer.base.nested import value_at
from composer.base.rule import Rule
from composer.spec.source import Spec, SpecLayer, SpecPath

EXAMPLE_VALUE = Rule(
    "example-value",
    "error",
    """The spec lists its own hosts, so it no longer inherits the example names and addresses of the
    spec that it extends, and it does not state one that the cluster cannot do without.""",
    """
      $ compose-env spec.yaml
      # spec.yaml
      extends: k8s-external-lb
      roles: {Controller: {hosts: [{name: m0, address: 10.0.0.11}]}}
    + kubernetes: {loadbalancer_apiserver: {address: 10.0.0.5}}
    """,
)

_KEY = "examples"


def without_examples(layers: Sequence[SpecLayer]) -> list[tuple[SpecPath, SpecPath]]:
    """Cuts the examples out of each layer below one that lists hosts.

    Gives the path of each value that went, and of the hosts that sent it away.
    """
    dropped = []
    for index, layer in enumerate(layers):
        examples = value_at(layer.data, (_KEY,))
        later = (path for other in layers[index + 1 :] for path in _own_hosts(other))
        if (
            isinstance(layer, Document)
            and isinstance(examples, list)
            and (hosts := next(later, None))
        ):
            for path in (tuple(str(text).split(".")) for text in examples):
                parent = value_at(layer.data, path[:-1])
                if isinstance(parent, dict) and path[-1] in parent:
                    _drop(parent, path)
                    dropped.append((path, hosts))
    return dropped


def still_needed(spec: Spec, dropped: Sequence[tuple[SpecPath, SpecPath]]) -> Iterator[Finding]:
    """Those without which the map that held them means nothing."""
    for path, hosts in dropped:
        is_needed = path[-1] in ("address", "vip") and isinstance(spec.at(path[:-1]), dict)
        if is_needed and spec.at(path) is None:
            message = (
                f"The inherited {'.'.join(path)} is only an example, which these hosts do not get."
            )
            fix = f"State your own, or set {'.'.join(path[:-1])} to null."
            yield spec.fault(EXAMPLE_VALUE, hosts, message, fix, at_key=True)


def _own_hosts(layer: SpecLayer) -> Iterator[SpecPath]:
    """A layer with examples of its own is no site."""
    roles = value_at(layer.data, ("roles",))
    for name in roles if isinstance(roles, dict) and _KEY not in layer.data else ():
        if value_at(roles, (name, "hosts")):
            yield "roles", name, "hosts"


def _drop(parent: dict[str, Any], path: SpecPath) -> None:
    value = parent.pop(path[-1])
    if path[-1] == "hosts" and isinstance(value, list):
        parent.setdefault("count", len(value))
