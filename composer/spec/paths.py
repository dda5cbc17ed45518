"""Files that a spec names."""

import os

from composer.base.document import KeyPath
from composer.spec.source import Spec

TREE_VARIABLE = "$templates/"


def spec_path(spec: Spec, written: str, at: KeyPath, tree_root: str) -> str:
    """The absolute path of a file that is under `$templates/`, or beside the spec that names it."""
    if written.startswith(TREE_VARIABLE):
        return os.path.normpath(f"{tree_root}/{written.removeprefix(TREE_VARIABLE)}")
    return os.path.normpath(os.path.join(spec.folder_of(at), os.path.expanduser(written)))
