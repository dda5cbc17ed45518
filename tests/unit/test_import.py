import os
import shutil
from pathlib import Path

import pytest
import yaml

import composer
from composer.templates.releases import INSTALLED_TREE
from composer.templates.select import whole_tree
from tests.trees import published_tree
from tests.unit.adopting import SECRET, STOCK, environments, in_own_folder, run, save  # noqa: F401

SERVICE = "OS::TripleO::Services::"


def imported(*texts, release="train", more=()):
    """The spec, once the command in its header has composed it and `diff` has found no change."""
    flags = [*environments(*texts), *more]
    save("deploy.sh", f"openstack overcloud deploy --templates {' '.join(flags)}")
    text = composer.import_deployment(flags, release=release, output="spec.yaml").text
    composed = run(text.splitlines()[1].removeprefix("#   compose-env "))
    assert composed.exit_code == 0, composed.stderr
    assert SECRET not in text + composed.output
    # From Wallaby on, a command without a baremetal file is no whole deploy.
    files_only = release in ("wallaby", "zed")
    difference = composer.diff("deploy.sh", "spec.yaml", release=release, files_only=files_only)
    assert difference.changes == []
    return yaml.safe_load(text)


@pytest.mark.parametrize("release", ["queens", "train", "wallaby"])
def test_stock_multinode_environments_round_trip(release):
    file = Path(published_tree(release), "ci/environments/scenario007-multinode-containers.yaml")
    options = {"templates": published_tree(release)}
    composer.import_deployment(["-e", file], output="spec.yaml", **options)
    assert composer.diff(file, "spec.yaml", quick=True, **options).changes == []


@pytest.mark.parametrize("release", ["queens", "train"])
def test_stock_kubernetes_templates_are_kept(release):
    spec = imported(f"{INSTALLED_TREE}/ci/environments/scenario006-multinode.yaml", release=release)
    assert "environments" not in spec
    assert spec["registry"][f"{SERVICE}Kubernetes::Master"].startswith("$templates/")
    assert spec["roles"]["Compute"]["nic_config"] == "multinode"


def test_a_small_change_to_a_stock_role_is_add_and_remove():
    roles = whole_tree(None, "train").default_roles.data
    services = [name for name in roles[1]["ServicesDefault"] if name != f"{SERVICE}Kernel"]
    listing = {"ComputeServices": [*services, f"{SERVICE}Memcached"], "ComputeCount": 4}
    spec = imported(yaml.safe_dump({"parameter_defaults": listing}))
    assert spec["roles"]["Compute"] == {"count": 4, "add": ["Memcached"], "remove": ["Kernel"]}


def test_named_services_are_neither_turned_on_nor_swapped():
    names = ", ".join(SERVICE + name for name in ("Docker", "Sshd", "BarbicanApi"))
    spec = imported(f"parameter_defaults: {{ComputeServices: [{names}]}}")
    assert spec["roles"]["Compute"]["services"] == ["Docker", "Sshd", "BarbicanApi"]
    assert list(spec["registry"]) == [f"{SERVICE}Docker", f"{SERVICE}BarbicanApi"]
    assert spec["registry"][f"{SERVICE}BarbicanApi"] == "OS::Heat::None"


def test_stock_files_stay_and_keep_their_say():
    early = f"resource_registry: {{'{SERVICE}HAproxy': OS::Heat::None}}"
    spec = imported(early, f"{STOCK}/docker-ha.yaml", "parameter_defaults: {TimeZone: CET}")
    assert spec["environments"] == ["$templates/environments/docker-ha.yaml"]
    assert spec["parameters"] == {"TimeZone": "CET"}
    assert f"{SERVICE}HAproxy" not in spec["registry"]


def test_dead_settings_are_dropped_and_listed():
    spec = imported(
        f"parameter_defaults: {{NtpServr: a, BarbicanPassword: {SECRET},"
        " ComputeParameters: {Nonsense: 1, KernelArgs: quiet}}"
    )
    assert "parameters" not in spec
    assert spec["roles"]["Compute"]["parameters"] == {"KernelArgs": "quiet"}
    listing = "#   In ./1.yaml:\n#     NtpServr, BarbicanPassword, ComputeParameters.Nonsense\n"
    assert listing in Path("spec.yaml").read_text()


@pytest.mark.parametrize(
    "entry",
    [
        f"AdminPassword: {SECRET}",
        f"ExtraConfig: {{'nova::db::password': {SECRET}}}",
        f"ComputeParameters: {{NovaPassword: {SECRET}}}",
        f"BannerText: '-----BEGIN PRIVATE KEY----- {SECRET}'",
        f"ExtraConfig: {{url: 'mysql://nova:{SECRET}@db/nova'}}",
    ],
)
def test_a_file_with_a_secret_stays(entry):
    spec = imported(f"parameter_defaults:\n  TimeZone: CET\n  {entry}")
    assert (spec["environments"], spec.get("parameters")) == (["./1.yaml"], None)
    result, name = run("import --release train -e 1.yaml"), entry.partition(":")[0]
    assert "Secrets were not copied. These stay as -e files: 1.yaml.\n" in result.stderr
    assert f"{os.getcwd()}/1.yaml: holds secrets, which are not copied ({name})" in result.stdout


@pytest.mark.parametrize("release", ["train", "zed"])
def test_a_map_shared_with_a_secret_file_keeps_its_value(release):
    spec = imported(
        "parameter_defaults: {ExtraConfig: {a: 1, b: 1}}",
        f"parameter_defaults: {{ExtraConfig: {{b: 2, c: 3, password: {SECRET}}}}}",
        "parameter_defaults: {ExtraConfig: {c: 4}}",
        release=release,
    )
    assert spec["environments"] == ["./2.yaml"]
    assert spec["parameters"] == {"ExtraConfig": {"a": 1, "c": 4}}


@pytest.mark.parametrize(
    "text",
    [
        "parameters: {ComputeCount: 2}",
        "resource_registry: {resources: {Compute: {hooks: pre-update}}}",
        "resource_registry: {'Site::Thing': OS::Heat::None}",
    ],
)
def test_what_a_spec_cannot_say_stays_in_its_file(text):
    assert imported(text)["environments"] == ["./1.yaml"]


def test_own_roles_and_stack():
    role = f"- {{name: %s, tags: [%s], ServicesDefault: ['{SERVICE}Sshd']}}\n"
    save("roles.yaml", role % ("Gpu", "primary, controller") + role % ("Spare", ""))
    spec = imported(
        "parameter_defaults: {GpuCount: 2}", more=["-r", "roles.yaml", "--stack", "lab"]
    )
    assert (spec["stack"], spec["roles"]) == ("lab", {"Gpu": {"count": 2}, "Spare": {"count": 0}})


def test_paths_lead_from_the_saved_spec():
    save("site/hook.yaml", "heat_template_version: rocky")
    save("site/env.yaml", "resource_registry: {'OS::TripleO::NodeUserData': hook.yaml}")
    os.mkdir("site/specs")
    assert run("import --release train -e site/env.yaml -o site/specs/a.yaml").exit_code == 0
    shutil.move("site", "moved")
    assert f"{os.getcwd()}/moved/hook.yaml" in composer.compose("moved/specs/a.yaml").emit()


@pytest.mark.parametrize(
    ("text", "place"),
    [
        ("parameter_defaults: {ComputeCount: three}", "1.yaml:1:36"),
        ("parameter_defaults: {NovaReservedHostMemory: lots}", "1.yaml:1:46"),
        ("parameter_defaults: [", "1.yaml:"),
    ],
)
def test_errors_point_into_the_users_file_and_nothing_is_written(text, place):
    result = run("import --release train -o spec.yaml", *environments(text))
    assert (result.exit_code, os.path.exists("spec.yaml")) == (1, False)
    assert result.stderr.startswith(place)


def test_no_file_is_overwritten():
    result = run("import --release train -o 1.yaml", *environments("# mine"))
    assert (result.exit_code, Path("1.yaml").read_text()) == (2, "# mine")


def test_what_flags_set_moves_into_the_spec():
    flags = ["--control-scale", "3", "--ntp-server", "a.example.org", "--timeout", "90"]
    spec = imported(release="queens", more=flags)
    assert spec["roles"]["Controller"] == {"count": 3}
    assert spec["parameters"] == {"NtpServer": "a.example.org"}
    assert "Go on passing --timeout.\n" in Path("spec.yaml").read_text()


def test_a_baremetal_file_that_cannot_be_read_is_not_guessed():
    result = run("import --release wallaby --baremetal-deployment nodes.yaml")
    assert (result.exit_code, result.stdout) == (1, "")
    assert "nodes.yaml does not exist" in result.stderr


def test_a_script_without_its_flag_is_not_taken_for_an_empty_deployment():
    result = run("import --release train deploy.sh")
    assert (result.exit_code, result.stdout) == (1, "")
    assert "Put --script before it." in result.stderr
