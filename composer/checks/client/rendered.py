"""Files that exist only in the client's rendered copy of the tree, and whether it finds them."""

import os
from collections.abc import Iterator

from composer.base.findings import Severity
from composer.base.rule import Rule
from composer.checks.rule import Problem, checks
from composer.command.model import COMMAND_LINE, DeployCommand, path_within
from composer.deployment.deployment import Deployment
from composer.deployment.files import Location
from composer.deployment.layer import REGISTRY
from composer.overcloud.overcloud import Overcloud
from composer.templates.releases import INSTALLED_TREE

UNRENDERED_PATH = Rule(
    "unrendered-path",
    "error",
    """The client renders a copy of the tree. It looks in that copy for an `-e` file whose path, as
    written, holds the absolute path of `--templates`, and for a mapped file that lies under that
    folder. It looks for no `type` or `get_file` of your templates there. Any other path to a file
    that exists only after rendering leads nowhere.""",
    """
      $ compose-env check --release train --script deploy.sh
      # deploy.sh
      cd /usr/share/openstack-tripleo-heat-templates
    - openstack overcloud deploy --templates -e environments/network-environment.yaml
    + openstack overcloud deploy --templates -e $PWD/environments/network-environment.yaml
    """,
)


@checks(UNRENDERED_PATH, even_in_stock=True)
def named_environments(overcloud: Overcloud) -> Iterator[Problem]:
    deployment, command = overcloud.deployment, overcloud.deployment.command
    root = _root_on_undercloud(command)
    for argument in command.environments if command.deploys and root else ():
        location = deployment.files.locate(argument.path)
        if not argument.written or not _is_rendered(deployment, location, argument.path):
            continue
        inside = path_within(root or "", argument.on_undercloud) is not None
        follows = inside and overcloud.release.client.follows_relative_paths
        found = follows or f"{root}/" in argument.written
        # Typed beside compose-env's own --templates, the installed tree stands for that one.
        stands_in = command.position.file == COMMAND_LINE and os.path.isabs(argument.written)
        if not found and not stands_in:
            message = (
                f"{location.path} exists only after rendering, and the client finds such a file "
                "only by the absolute path of --templates."
            )
            fix = f"Write {root}/{location.path}."
            # A site's copy of the tree that is not here may be kept rendered.
            unseen = inside and root != INSTALLED_TREE and not _is_here(command)
            severity: Severity | None = "warning" if unseen else None
            yield Problem(argument.position, argument.written, message, fix, severity)


@checks(UNRENDERED_PATH)
def mapped_files(overcloud: Overcloud) -> Iterator[Problem]:
    deployment, command = overcloud.deployment, overcloud.deployment.command
    root = _root_on_undercloud(command)
    if command.position.file == COMMAND_LINE or root in (None, INSTALLED_TREE):
        return
    for layer in deployment.named_layers:
        for setting in () if layer.stock else layer.settings(REGISTRY):
            target = deployment.registry.target(setting)
            installed = target and path_within(INSTALLED_TREE, os.path.normpath(setting.value))
            if target and installed and _is_rendered(deployment, target, setting.value):
                message = (
                    f"{target.path} exists only after rendering, and the client renders {root}, "
                    "not the installed tree."
                )
                fix = f"Write {root}/{target.path}."
                yield Problem(setting.locate(value=True), setting.key, message, fix)


@checks(UNRENDERED_PATH)
def nested_files(overcloud: Overcloud) -> Iterator[Problem]:
    deployment = overcloud.deployment
    for template in deployment.usage.user_templates:
        for written, target, place in deployment.files.references(template):
            if _is_rendered(
                deployment, target, os.path.join(os.path.dirname(template.path), written)
            ):
                message = (
                    f"{target.path} exists only after rendering, and the client does not look "
                    "for a template's files in its rendered copy."
                )
                fix = "Name a type here, and map that type to the file in an environment."
                yield Problem(place.value_position, written, message, fix)


@checks(UNRENDERED_PATH)
def relative_tree(overcloud: Overcloud) -> Iterator[Problem]:
    """Provisioning writes --templates, as it was typed, into files that lie elsewhere."""
    deployment, templates = overcloud.deployment, overcloud.deployment.command.templates
    writes_paths = deployment.provisioning.runs and overcloud.release.client.provisions == "all"
    if not writes_paths or not templates or templates.position.file == COMMAND_LINE:
        return
    if templates.written and not os.path.isabs(templates.written):
        message = "With -b, a relative --templates leads nowhere from the generated environments."
        yield Problem(templates.position, "--templates", message, "Write the absolute path.")


def _root_on_undercloud(command: DeployCommand) -> str | None:
    """None if the script's --templates could not be known."""
    if command.templates is None:
        return INSTALLED_TREE if command.complete else None
    return os.path.normpath(command.templates.on_undercloud or command.templates.path)


def _is_here(command: DeployCommand) -> bool:
    return command.templates is not None and os.path.isdir(command.templates.path)


def _is_rendered(deployment: Deployment, location: Location, local_path: str) -> bool:
    """A site may keep its copy of the tree rendered."""
    if not location.in_tree or not deployment.catalog.is_rendered(location.path):
        return False
    return not os.path.isfile(deployment.command.path_map.local(local_path))
