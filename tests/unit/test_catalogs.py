"""The built-in catalogs. tests/catalogs holds them against the trees that they are built from."""

import os
import re

import pytest

import composer
from composer.base.errors import CannotRunError
from composer.templates import fetch
from composer.templates.builtin import BuiltinTree
from composer.templates.facts import CATALOG_FOLDER, read_facts
from composer.templates.names import BASE_REGISTRY, NONE, full_name
from composer.templates.red_hat import AMENDMENTS
from composer.templates.releases import INSTALLED_TREE, RED_HAT_NUMBERS, release_named
from tests.unit.deployments import brief, check, load, stock

HA = "environments/docker-ha.yaml"


def catalog_of(release, roles=None, networks=None):
    tree = BuiltinTree(release_named(release))
    return tree.render(roles or tree.default_roles.data, networks or tree.default_networks.data)


@pytest.mark.parametrize(
    ("name", "branch", "label"),
    [
        ("train", "train", "Train"),
        ("13.0", "queens", "Red Hat OpenStack 13"),
        ("15", "stein", "Red Hat OpenStack 15"),
        ("16.2.6", "train", "Red Hat OpenStack 16.2"),
        ("17", "wallaby", "Red Hat OpenStack 17"),
    ],
)
def test_names_of_releases(name, branch, label):
    assert (release_named(name).name, release_named(name).label) == (branch, label)


@pytest.mark.parametrize("name", ["16.3", "18", "16.x", "13.05", ""])
def test_numbers_that_red_hat_never_used(name):
    with pytest.raises(CannotRunError, match=r"There is no release .* or Red Hat's 13, 14, 15"):
        release_named(name)


def test_a_release_needs_no_download(tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path))
    monkeypatch.delattr(fetch, "download_tree")
    assert composer.check(["-e", f"{INSTALLED_TREE}/{HA}"], release="ussuri") == []
    assert os.listdir(tmp_path) == []


def test_a_release_is_its_branchs_last_commit(tmp_path):
    assert check(tmp_path, stock("environments/fips.yaml"), release="17.1") == []
    gone = check(tmp_path, stock("environments/network-isolation.yaml"), release="17.1")
    assert [rule for rule, _, _ in brief(gone)] == ["missing-file"]
    assert catalog_of("17.1").tree.description == (
        "the built-in catalog of Wallaby at commit 811bf370b (2023-12-13), "
        "with the known differences of Red Hat OpenStack 17.1"
    )


def test_values_keep_their_places():
    document = catalog_of("train").environment(HA)
    assert document.data["parameter_defaults"]["ContainerCli"] == "docker"
    assert document.locate(("parameter_defaults", "ContainerCli"), value=True)[1:] == (27, 17)


def test_any_role_and_network_is_served():
    roles = [{"name": "Gpu", "CountDefault": 4, "networks": ["Backup"]}]
    networks = [{"name": "Backup", "vip": True, "ip_subnet": "198.51.100.0/24", "vlan": 7}]
    catalog = catalog_of("train", roles, networks)
    assert dict(catalog.declarations("GpuCount"))["overcloud.yaml"].default == 4
    assert catalog.template("network/backup.yaml").parameters["BackupNetCidr"].default == (
        "198.51.100.0/24"
    )
    isolation = catalog.environment("environments/network-isolation.yaml").data
    assert "OS::TripleO::Gpu::Ports::BackupPort" in isolation["resource_registry"]
    assert catalog.is_rendered("puppet/gpu-role.yaml")
    assert not catalog.is_rendered(HA)


def test_data_that_stops_rendering_is_an_error(tmp_path):
    networks = "- {name: Storage, name_lower: storage, ip_subnet: 172.16.1.0/24, subnets: }"
    (finding, *_) = check(tmp_path, networks=networks, only="render-failed")
    assert finding.severity == "error"
    assert finding.message.endswith("cannot be rendered: 'NoneType' object is not iterable.")


def test_a_catalog_says_that_it_has_no_text():
    with pytest.raises(CannotRunError, match=r"--templates DIR, or --templates 11\.6\.0"):
        catalog_of("train").content("overcloud.yaml")


def test_a_file_that_is_no_environment_is_not_passed_unread(tmp_path):
    with pytest.raises(CannotRunError, match="is no environment or data file"):
        check(tmp_path, stock("common/deploy-steps-tasks.yaml"))


def test_the_catalogs_hold_no_prose_and_no_keys():
    files = list(os.scandir(CATALOG_FOLDER))
    assert sum(file.stat().st_size for file in files) < 5_500_000
    for file in files:
        with open(file, encoding="utf-8") as stream:
            text = stream.read()
        assert not re.search(r"(?m)-----BEGIN|^\d*\| {0,4}(description: .|#)|get_attr", text)


@pytest.mark.parametrize(
    ("release", "pacemaker", "runtime"),
    [
        ("queens", False, "Docker"),
        ("13", True, "Docker"),
        ("15", True, "Podman"),
        ("train", False, "Docker"),
        ("16.2", True, "Podman"),
        ("17.1", True, "Podman"),
    ],
)
def test_red_hats_defaults(tmp_path, release, pacemaker, runtime):
    registry = load(tmp_path, release=release).registry
    names = ("Pacemaker", "Docker", "Podman")
    running = {name for name in names if registry.resolve(full_name(name)).location}
    assert running == {runtime, *(["Pacemaker"] if pacemaker else [])}


def test_red_hats_additions(tmp_path):
    flashblade = stock("environments/manila-flashblade-config.yaml")
    assert check(tmp_path, flashblade, release="17.1", only="missing-file") == []
    assert check(tmp_path, flashblade, release="wallaby", only="missing-file") != []
    assert check(tmp_path, stock("environments/disable-sahara.yaml"), release="16.1") == []
    registry = catalog_of("17.1").environment(BASE_REGISTRY).data["resource_registry"]
    assert registry[full_name("ManilaBackendFlashBlade")] == NONE


@pytest.mark.parametrize("number", RED_HAT_NUMBERS)
def test_each_of_red_hats_differences_finds_its_place(number):
    upstream, catalog = read_facts(release_named(number).name), catalog_of(number)
    amendments = [each for each in AMENDMENTS if number in each.numbers]
    assert [
        each for each in amendments if each.old and upstream[each.path].count(each.old) != 1
    ] == []
    new = {each.path for each in amendments} - upstream.keys()
    assert [path for path in new if "disable-sahara" not in path] == []
    for path in catalog.tree.plan_environments:
        assert catalog.environment(path).data["resource_registry"]


def test_a_minor_release_has_its_majors_row_but_for_what_it_changes():
    releases = [release_named(name) for name in (*RED_HAT_NUMBERS, "train", "wallaby")]
    assert [each.spelling for each in releases if each.lags_its_branch] == ["16.0", "16.1", "17.0"]
    assert [each.spelling for each in releases if each.images.mixed_systems_tool] == ["17", "17.1"]
    assert release_named("17.0").images.namespace == "registry.redhat.io/rhosp-rhel9"
