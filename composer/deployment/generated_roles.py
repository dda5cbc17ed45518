"""The roles file that `openstack overcloud roles generate` would write."""

import glob
import os
from typing import Any

from composer.base.document import Document, Source
from composer.base.errors import refuse_errors
from composer.base.files import ReadingRule
from composer.base.findings import Finding
from composer.base.wording import did_you_mean, listed
from composer.command.model import DeployCommand, PathArgument, short_path
from composer.deployment.place import GeneratedSource, Place, Placed
lazy from composer.deployment.data_files import DataFinder

INVALID_GENERATED_ROLE = ReadingRule(
    "invalid-generated-role",
    "error",
    """`openstack overcloud roles generate` is given a role that has no file in the roles folder,
    or a copy whose name does not extend that of its original, as `Compute:ComputeLeaf1` does.
    It then writes no roles file.""",
    """
      $ compose-env check --release train --script deploy.sh
      # deploy.sh
    - openstack overcloud roles generate -o roles.yaml Controller Compute:Leaf1
    + openstack overcloud roles generate -o roles.yaml Controller Compute:ComputeLeaf1
      openstack overcloud deploy --templates -r roles.yaml
    """,
)


def generated_roles(command: DeployCommand, path: str, finder: DataFinder) -> Source:
    """Each role is placed at its word in the script, or in the user's own file of it."""
    folder = command.generated_roles_path.get(path)
    own = folder.path if folder and finder.in_tree(folder.path) != "roles" else None
    available = finder.tree.stock_role_names() if own is None else _role_names(own)
    words = {word.path: word for word in command.generated_roles[path]}.values()
    refuse_errors([fault for word in words if (fault := _refusal(word, available, own))])
    roles: list[Any] = []
    causes: dict[tuple[Any, ...], Any] = {}
    for word in words:
        original, name = _names(word)
        if own is None:
            entries = [
                Placed(
                    finder.tree.stock_role(original), Place(GeneratedSource(None, word.position))
                )
            ]
        else:
            document = Document.read(os.path.abspath(f"{own}/{original}.yaml"), word.position)
            entries = list(Placed.whole(document).items())
        for entry in entries:
            causes[len(roles),] = word.position
            causes |= {(len(roles), key): part for key, part in entry.entries().items()}
            renamed = name and entry.text("name") == original
            roles.append({**entry.value, "name": name} if renamed else entry.value)
    return GeneratedSource(roles, next((w.position for w in words), command.position), causes)


def _names(word: PathArgument) -> tuple[str, str | None]:
    original, *copies = word.path.split(":")
    return original, copies[0] if copies else None


def _role_names(folder: str) -> list[str]:
    paths = glob.glob(os.path.join(glob.escape(folder), "*.yaml"))
    return sorted(os.path.basename(path).removesuffix(".yaml") for path in paths)


def _refusal(word: PathArgument, available: list[str], folder: str | None) -> Finding | None:
    original, name = _names(word)
    if original not in available:
        holder = f"{short_path(folder)} has" if folder else "The templates have"
        message = f"{holder} no role {original}."
        choices = f"Name {listed(available, 'or')}." if available else "Correct --roles-path."
        fix = did_you_mean(original, available, choices)
    elif name is not None and (name == original or not name.startswith(original)):
        message = f"A copy of {original} must have a longer name that starts with {original}."
        fix = f"Write {original}:{original}{name if name and name != original else 'Leaf1'}."
    else:
        return None
    return INVALID_GENERATED_ROLE.finding(word.position, word.path, message, fix)
