from pathlib import Path

import pytest

from composer.templates.releases import RELEASES
from tools.catalogs.build import branch_tree


@pytest.mark.parametrize("release", RELEASES)
def test_rendering_in_memory_equals_process_templates(release, rendered, tmp_path):
    tree = branch_tree(release)
    roles, networks = tmp_path / "roles.yaml", tmp_path / "networks.yaml"
    roles.write_bytes(
        tree.content("roles/Controller.yaml") + tree.content("roles/ComputeOvsDpdk.yaml")
    )
    usual = "network-data-samples/default-network-isolation.yaml"
    networks.write_bytes(tree.content(usual if tree.has(usual) else "network_data.yaml"))
    theirs = Path(rendered(release, roles_file=roles, networks_file=networks).path)
    catalog = tree.render(tree.document(str(roles)).data, tree.document(str(networks)).data)
    paths = list(filter(catalog.is_rendered, catalog.paths()))
    assert "puppet/computeovsdpdk-role.yaml" in paths
    assert [path for path in paths if catalog.content(path) != (theirs / path).read_bytes()] == []
