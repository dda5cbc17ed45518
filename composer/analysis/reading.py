"""Whether enough of a deployment was read to say what it amounts to."""

from composer.base.findings import errors_in
from composer.deployment.deployment import Deployment
from composer.deployment.files import Location
from composer.deployment.layer import Layer
from composer.overcloud.overcloud import Overcloud


def is_read_whole(deployment: Deployment) -> bool:
    """A file that is declared absent counts as read."""
    is_declared = lacks_nodes(deployment) and deployment.network_data.readable
    is_sound = not errors_in(deployment.findings) and deployment.usage.whole
    return is_sound and (deployment.provisioning.readable or is_declared)


def uses_remote_template(deployment: Deployment) -> bool:
    """It may read any parameter, and nest any type."""
    chains = (nesting.resolution.chain for nesting in deployment.usage.nestings)
    return any(chain and deployment.registry.is_remote(chain[-1]) for chain in chains)


def lacks_nodes(deployment: Deployment) -> bool:
    """Whether counts and names lie in an absent file, and no baremetal file says what it holds."""
    return "nodes" in deployment.provisioning.earlier and not deployment.command.baremetal_file


def named_locations(deployment: Deployment) -> list[Location]:
    """Of the environments that the command names, those that are declared absent too."""
    return [deployment.files.locate(each.path) for each in deployment.command.environments]


def layers_after(deployment: Deployment, path: str) -> list[Layer]:
    """The named environments that come after an absent one, and so win over it."""
    paths = [location.path for location in named_locations(deployment)]
    absent = {file.path for file in deployment.absent}
    earlier = paths[: len(paths) - paths[::-1].index(path)]
    return deployment.named_layers[sum(each not in absent for each in earlier) :]


def evaluation_gap(overcloud: Overcloud) -> str | None:
    """Why `overcloud.evaluated` cannot be relied on, as the end of a sentence. None if it can."""
    if not overcloud.deployment.catalog.has_text:
        return "which needs --templates"
    if not is_read_whole(overcloud.deployment):
        return "as not all files were read"
    evaluation = overcloud.evaluated.evaluation
    if evaluation.stopped or evaluation.recorded:
        return "as Heat would fail, and `compose-env check` says why"
    return None
