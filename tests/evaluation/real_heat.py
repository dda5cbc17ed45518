"""What the real Heat makes of a deployment, or of one template."""

from heatclient.common import template_utils

from composer.templates.folder import FolderTree
from composer.templates.releases import RELEASES
from tests.evaluation.cloud import stand_in_cloud
from tests.heat import harness
from tests.heat.harness import client, engine, speed, stacks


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
    files = client._as_text({**nested, **files})
    with stand_in_cloud():
        request = client.Request(
            template, {} if merged_by_heat else environment, files, merged_by_heat
        )
        return stacks._create(request)
