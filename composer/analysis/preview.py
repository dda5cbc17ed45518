"""What each host will get, as it may be shown: secrets masked, and unknowns in angle brackets."""

import functools
from collections.abc import Mapping
from typing import Any

from composer.analysis.concealing import screen_for
from composer.base.errors import CannotRunError
from composer.base.secrets import looks_secret
from composer.base.unknown import with_placeholders
from composer.base.wording import did_you_mean, listed
from composer.overcloud.evaluated import EvaluatedHost, EvaluatedRole
from composer.overcloud.nodes import Node
from composer.overcloud.overcloud import Overcloud
lazy from composer.base.secrets.values import Screen


class Preview:
    def __init__(
        self, overcloud: Overcloud, *, host: str | None, role: str | None, show_secrets: bool
    ) -> None:
        """Raises CannotRunError if there is no such host or role."""
        self.overcloud = overcloud
        self._evaluated = overcloud.evaluated
        self._show_secrets = show_secrets
        self._shared: dict[str, dict[str, Any]] = {}
        # Whether one host or one role was asked for.
        self.is_narrowed = host is not None or role is not None
        self.roles = list(self._evaluated.roles.values())
        self.chosen_hosts = list(self._evaluated.hosts.values())
        if host is not None:
            self.chosen_hosts = [_pick("host", host, self._evaluated.hosts)]
            self.roles = [self.chosen_hosts[0].role]
        elif role is not None:
            self.roles = [_pick("role", role, self._evaluated.roles)]
            self.chosen_hosts = self.roles[0].hosts

    @functools.cached_property
    def hosts(self) -> dict[str, dict[str, Any]]:
        """The key `hosts` of the JSON form. The hosts of a role share the values that are alike."""
        return {with_placeholders(host.name): self._record(host) for host in self.chosen_hosts}

    @functools.cached_property
    def vips(self) -> dict[str, str]:
        return {name: with_placeholders(address) for name, address in self._evaluated.vips.items()}

    @functools.cached_property
    def outputs(self) -> dict[str, Any]:
        """The stack's outputs, as Heat names them."""
        return {name: self._deeply(name, value) for name, value in self._evaluated.outputs.items()}

    def of_role(self, role: EvaluatedRole) -> dict[str, Any]:
        """What all its hosts have in common."""
        if role.name not in self._shared:
            steps = {step: list(containers) for step, containers in role.containers.items()}
            self._shared[role.name] = with_placeholders(
                {
                    "services": role.services,
                    "containers": role.container_names,
                    "containers_by_step": steps,
                    "hiera": self._screen.masked_entries(dict(sorted(role.hiera.values.items()))),
                    "firewall": self._screen.masked_entries(dict(sorted(role.firewall.items()))),
                }
            )
        return self._shared[role.name]

    def _record(self, host: EvaluatedHost) -> dict[str, Any]:
        own = {"role": host.role.name, "names": host.fqdns, "addresses": host.addresses}
        return {**with_placeholders(own), **self.of_role(host.role), **self._network_config(host)}

    def _network_config(self, host: EvaluatedHost) -> dict[str, Any]:
        """A layout of tripleo-ansible's is known only by its name."""
        node = self._nodes.get((host.role.name, host.number))
        layout = node and self.overcloud.nic_layouts.applied(node)
        entries = layout and layout.shown
        shown = entries and [self._screen.masked("network_config", entry) for entry in entries]
        return with_placeholders({"network_config": shown, "nic_layout": layout and layout.name})  # type: ignore[no-any-return]

    @functools.cached_property
    def _nodes(self) -> Mapping[tuple[str, int], Node]:
        return {(node.role.name, node.number): node for node in self.overcloud.nodes}

    def _deeply(self, name: str, value: Any) -> Any:
        """Hides no more than it must of a large value: each entry is judged by its own name."""
        if (
            isinstance(value, dict)
            and not looks_secret(name)
            and self._screen.holds_secret(name, value)
        ):
            if all(self._screen.is_plain_key(key) for key in value) and "value" not in value:
                return {with_placeholders(key): self._deeply(key, x) for key, x in value.items()}
            return with_placeholders(self._screen.masked_entries(value))
        return with_placeholders(self._screen.masked(name, value))

    @functools.cached_property
    def _screen(self) -> Screen:
        return screen_for(self._evaluated, self._show_secrets)


def _pick(what: str, name: str, known: Mapping[str, Any]) -> Any:
    if name in known:
        return known[name]
    fix = did_you_mean(name, known, f"It has {listed(known) or 'none'}.")
    raise CannotRunError(with_placeholders(f"The deployment has no {what} {name}. {fix}"))
