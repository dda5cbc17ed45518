import os
import shutil

import pytest

import composer
from composer.base.errors import InputError
from composer.templates.builtin import FACTS_PATH, BuiltinTree
from composer.templates.folder import FolderTree
from composer.templates.official import official_tree
from composer.templates.releases import RELEASES
from tests.unit.specs import composed

CUSTOM = """
    extends: k8s
    environments: [$templates/environments/ssl/inject-trust-anchor-hiera.yaml]
    roles:
      Controller: {add: [hardening], hosts: [{name: master}]}
      Edge: {from: Compute, nic_config: multinode, hosts: [{name: edge}]}
      Sriov: {from: ComputeSriov, count: 2, parameters: {TunedProfileName: fast}}
      Plain: {services: [base]}
    firewall: {exporter: {roles: [Edge], ports: [9100]}}
    parameters: {EdgeExtraConfig: {a: b}}
"""


def folder_tree(release):
    return FolderTree(official_tree(RELEASES[release]))


@pytest.mark.parametrize("release", RELEASES)
def test_a_trees_release_is_detected(release):
    assert folder_tree(release).release.name == release


@pytest.mark.parametrize("release", RELEASES)
@pytest.mark.parametrize(
    "spec", ["multinode-k8s", "overcloud-ha", CUSTOM], ids=["k8s", "ha", "own"]
)
def test_a_builtin_catalog_and_its_tree_give_the_same_files(spec, release, tmp_path):
    def files(**source):
        options = {"templates_path": "/srv/tht", **source}
        made = (
            composed(tmp_path, spec, **options)
            if "\n" in spec
            else composer.compose(spec, **options)
        )
        return made.files(), made.findings

    assert files(release=release) == files(templates=folder_tree(release).root)


@pytest.mark.parametrize("release", RELEASES)
def test_stock_roles_are_kept_whole_and_in_order(release):
    tree, builtin = folder_tree(release), BuiltinTree(RELEASES[release])
    assert builtin.stock_role_names() == tree.stock_role_names()
    for name in tree.stock_role_names():
        role = {key: value for key, value in tree.stock_role(name).items() if key != "description"}
        role["ServicesDefault"] = list(dict.fromkeys(role["ServicesDefault"]))
        assert builtin.stock_role(name) == role


@pytest.mark.parametrize("release", ["queens", "train", "zed"])
def test_a_builtin_catalog_serves_any_role_and_network(release):
    tree = folder_tree(release)
    roles = [*tree.default_roles.data, {"name": "Gpu", "networks": ["Backup"]}]
    networks = [*tree.default_networks.data, {"name": "Backup", "vip": True, "ip_subnet": "x"}]
    real, builtin = (t.render(roles, networks) for t in (tree, BuiltinTree(RELEASES[release])))
    assert {"GpuCount", "NovaComputeIPs", "BackupVirtualFixedIPs"} <= real.parameter_names
    assert builtin.parameter_names == real.parameter_names
    assert [path for path in real.paths() if "/" in path and not builtin.has(path)] == []
    nics = "environments/net-single-nic-with-vlans.yaml"
    assert builtin.environment(nics).data == real.environment(nics).data


def test_the_catalogs_stay_small():
    assert os.path.getsize(FACTS_PATH) <= 1_500_000


@pytest.fixture
def copy(tmp_path, monkeypatch):
    source = official_tree(RELEASES["zed"])
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path / "cache"))
    return shutil.copytree(source, tmp_path / "tree", ignore=shutil.ignore_patterns("releasenotes"))


def parameters(folder, path):
    tree = FolderTree(str(folder))
    catalog = tree.render(tree.default_roles.data, [])
    names = set(catalog.template(path).parameters)
    catalog.save()
    return names


@pytest.mark.parametrize(
    ("source", "path"),
    [
        ("deployment/tuned/tuned-baremetal-ansible.yaml",) * 2,
        ("common/deploy-steps.j2", "common/post.yaml"),
    ],
)
def test_the_cache_sees_a_change_that_keeps_size_and_time(copy, source, path):
    assert "EndpointMap" in parameters(copy, path)
    file = copy / source
    before = file.stat()
    file.write_text(file.read_text().replace("EndpointMap:", "EndpointMop:"))
    os.utime(file, ns=(before.st_atime_ns, before.st_mtime_ns))
    assert "EndpointMop" in parameters(copy, path)


@pytest.mark.parametrize("damage", [b"", b"1\n[]", b"\xff\x00", None])
def test_a_damaged_cache_changes_nothing(copy, tmp_path, damage):
    expected = parameters(copy, "overcloud.yaml")
    (stored,) = (tmp_path / "cache").rglob("*.json")
    stored.write_bytes(
        stored.read_bytes().replace(b"Count", b"Mount") if damage is None else damage
    )
    assert parameters(copy, "overcloud.yaml") == expected


def test_a_cache_that_cannot_be_written_changes_nothing(copy, tmp_path):
    (tmp_path / "cache").write_text("in the way")
    assert "ControllerCount" in parameters(copy, "overcloud.yaml")


def test_a_template_cannot_reach_python_while_it_is_rendered(copy):
    (copy / "common/post.j2.yaml").write_text("\n{{ roles.__class__.__mro__ }}")
    with pytest.raises(InputError) as refused:
        parameters(copy, "common/post.yaml")
    (finding,) = refused.value.findings
    assert (finding.rule, finding.position.line) == ("render-failed", 2)
