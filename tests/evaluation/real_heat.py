"""What the real Heat makes of a deployment, or of one template."""

from heatclient.common import template_utils

from composer.templates.folder import FolderTree
from composer.templates.releases import RELEASES
from tests.evaluation.cloud import stand_in_cloud
from tests.heat import harness
from tests.heat.harness import engine, requests, speed
from tests.heat.harness.requests import RefusedError, Request


def rendered_for(written, folder):
    return harness.render(
        RELEASES[written.release],
        folder / "rendered",
        tree=written.tree,
        roles_file=written.roles_file,
        networks_file=written.networks_file or FolderTree(written.tree).default_networks.file,
    )


def overcloud_outputs(written, folder):
    tree = rendered_for(written, folder)
    names = ("overcloud-resource-registry-puppet.yaml", *written.environments)
    request = read(
        tree.file("overcloud.yaml"),
        [tree.file(name) for name in names],
        merged_by_heat=tree.release.client.merged_by == "heat",
    )
    with stand_in_cloud():
        return outputs_of(request)


def read(template_path, environment_paths=(), *, merged_by_heat=False):
    order = [] if merged_by_heat else None
    with engine.offline():
        engine.assume_cloud()
        speed.speed_up()
        with requests.refusing("client"):
            files, environment = template_utils.process_multiple_environments_and_files(
                list(environment_paths), env_list_tracker=order
            )
            nested, template = template_utils.get_template_contents(str(template_path))
    return Request(template, {} if order else environment, {**nested, **files}, order)


def outputs_of(request):
    """Raises RefusedError, also for an output that is an error: the deploy cannot read it."""
    with engine.offline():
        try:
            stack = requests.create(request)
        finally:
            requests.empty_database()
    for name, error in stack.output_errors.items():
        raise RefusedError("creation", f"{name}: {error}")
    return stack.outputs


def refusal_of(request):
    try:
        outputs_of(request)
    except RefusedError as error:
        return error.refusal
    return None
