"""What the real Heat makes of a deployment, or of one template."""

from heatclient.common import template_utils

from composer.templates.folder import FolderTree
from composer.templates.releases import RELEASES
from tests.evaluation.cloud import stand_in_cloud
from tests.heat import harness
from tests.heat.harness import engine, requests, speed
from tests.heat.harness.requests import Request


def overcloud_outputs(written, folder):
    tree = harness.render(
        RELEASES[written.release],
        folder / "rendered",
        tree=written.tree,
        roles_file=written.roles_file,
        networks_file=written.networks_file or FolderTree(written.tree).default_networks.file,
    )
    paths = [
        tree.file(x) for x in ("overcloud-resource-registry-puppet.yaml", *written.environments)
    ]
    merged_by_heat = [] if tree.release.client.merged_by == "heat" else None
    with engine.offline():
        engine.engine()
        speed.remember_parsing()
        files, environment = template_utils.process_multiple_environments_and_files(
            paths, env_list_tracker=merged_by_heat
        )
        nested, template = template_utils.get_template_contents(tree.file("overcloud.yaml"))
    files = {**nested, **files}
    request = Request(template, {} if merged_by_heat else environment, files, merged_by_heat)
    with stand_in_cloud():
        return outputs_of(request)


def outputs_of(request):
    """Raises RefusedError, also for an output that is an error: the deploy cannot read it."""
    with engine.offline():
        try:
            stack = requests.create(request)
        finally:
            requests.empty_database()
    for name, error in stack.output_errors.items():
        raise requests.RefusedError("creation", f"{name}: {error}")
    return stack.outputs
