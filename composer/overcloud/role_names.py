"""Finds the role's name in a parameter or registry key that is made from one."""

import functools
from collections.abc import Collection, Iterable
lazy import string

from composer.base.wording import listed, nearest
from composer.deployment.deployment import Deployment


class RoleNames:
    """`known` are names that exist; `starts` are what may stand before a role's name in one."""

    def __init__(self, deployment: Deployment, known: Collection[str], *starts: str) -> None:
        self._deployment = deployment
        self.deployed = [role.name for role in deployment.roles]
        self._known, self._starts = known, starts

    @functools.cached_property
    def _forms(self) -> list[tuple[str, str]]:
        """What stands before and after the role in the names that every role has."""
        first, known = next(iter(self.deployed), ""), self._known
        forms = {
            (start, name[len(start + first) :])
            for start in self._starts
            for name in known
            if first and name.startswith(start + first) and name != start + first
        }
        shared = (f for f in forms if all(f[0] + role + f[1] in known for role in self.deployed))
        return sorted(shared, key=lambda form: (-len("".join(form)), form))

    @functools.cached_property
    def stock(self) -> list[str]:
        return self._deployment.catalog.tree.stock_role_names()

    def role_in(self, name: str) -> str | None:
        """What stands where a role's name would, unless it is a role of this deployment."""
        for start, end in self._forms:
            role = name[len(start) : -len(end)]
            if name.startswith(start) and name.endswith(end) and role.isalnum():
                return None if role in self.deployed else role
        return None

    def names_for(self, roles: Iterable[str]) -> set[str]:
        return {start + role + end for role in roles for start, end in self._forms}

    def is_no_slip(self, role: str) -> bool:
        """A stock role is no slip for a deployed one, nor ComputeB for ComputeA."""
        if role.lower() in map(str.lower, self.deployed):
            return False
        return _stem(role) in map(_stem, self.deployed) or role in self.stock

    def advice(self, role: str) -> str:
        related = [name for name in self.deployed if name.startswith(role)]
        meant = nearest(role, related, 0) or nearest(role, self.deployed, 0.7)
        otherwise = f"Pass roles data that has {role} with -r"
        if meant:
            return f"Did you mean the role {meant}? If not, p{otherwise[1:]}."
        return f"{otherwise}, or use one of the roles {listed(self.deployed)}."


def _stem(role: str) -> str:
    return role.rstrip(string.ascii_uppercase + string.digits)
