"""Ships the top-level data folders inside the package; the rest is in pyproject.toml."""

from setuptools import find_packages, setup

DATA_FOLDERS = {f"composer.{name}": name for name in ("environments", "roles_data", "schemas")}

setup(
    packages=[*find_packages(include=["composer*"]), *DATA_FOLDERS],
    package_dir={"composer": "composer", **DATA_FOLDERS},
    include_package_data=False,
    package_data={
        "composer": ["py.typed"],
        "composer.templates": ["catalogs/*"],
        "": ["facts/*", "facts/*/*"],
        "composer.environments": ["services/*"],
        "composer.roles_data": ["*.yaml", "groups/*.yaml"],
        "composer.schemas": ["*.json"],
    },
)
