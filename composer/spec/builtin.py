"""The specs and service groups that ship with the package."""

import os

from composer.base.resources import shipped


def builtin_specs() -> dict[str, str]:
    """Name -> file."""
    return _files_in(shipped("roles_data"))


def builtin_groups() -> dict[str, str]:
    """Name -> file."""
    return _files_in(shipped("roles_data", "groups"))


def is_builtin(file: str) -> bool:
    return file.startswith(shipped("roles_data", ""))


def _files_in(folder: str) -> dict[str, str]:
    names = sorted(n.removesuffix(".yaml") for n in os.listdir(folder) if n.endswith(".yaml"))
    return {name: os.path.join(folder, f"{name}.yaml") for name in names}
