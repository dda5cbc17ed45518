import os
import random
import shutil
from pathlib import Path

import pytest
import yaml

import composer
from composer.templates.releases import INSTALLED_TREE
from composer.templates.select import whole_tree
from tests.sampling import sampled
from tests.sites.drawn import drawn_spec
from tests.sites.large import spec_text
from tests.trees import published_tree
from tests.unit import provisioned_site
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


def test_a_value_that_a_template_looks_up_by_role_is_kept():
    names = ("ServiceData", "ServiceNetMap", "DefaultPasswords", "RoleParameters", "EndpointMap")
    settings = {"my::size": {"get_param": ["RoleParameters", "MySize"]}}
    template = {
        "heat_template_version": "rocky",
        "parameters": {**{x: {"type": "json"} for x in names}, "RoleName": {"type": "string"}},
        "outputs": {"role_data": {"value": {"service_name": "tuned", "config_settings": settings}}},
    }
    save("service.yaml", yaml.safe_dump(template))
    spec = imported(
        f"resource_registry: {{'{SERVICE}Tuned': service.yaml}}\n"
        "parameter_defaults: {ComputeParameters: {MySize: 99}}"
    )
    assert spec["roles"]["Compute"]["parameters"] == {"MySize": 99}


def test_each_list_of_services_stays_exactly_as_it_was():
    original = composer.compose("k8s", release="train")
    save("env.yaml", original.emit())
    composer.import_deployment(["-e", "env.yaml"], release="train", output="spec.yaml")
    again = composer.compose("spec.yaml").deployment
    assert [role.services for role in again.roles] == [
        x.services for x in original.deployment.roles
    ]
    assert "CellController" not in Path("spec.yaml").read_text()


def test_a_file_that_is_kept_out_of_git_keeps_its_place():
    flags = environments(
        "parameter_defaults: {ContainerNovaApiImage: a}",
        "/srv/images.yaml",
        "parameter_defaults: {TimeZone: CET}",
    )
    found = composer.import_deployment(
        flags, release="train", absent={"/srv/images.yaml": "images"}, output="spec.yaml"
    )
    spec = yaml.safe_load(found.text)
    assert (spec["environments"], spec["parameters"]) == (
        ["./1.yaml", "/srv/images.yaml"],
        {"TimeZone": "CET"},
    )


def test_what_follows_an_absent_file_still_wins_over_it():
    flags = environments(
        "/srv/images.yaml", f"{STOCK}/podman.yaml", "parameter_defaults: {ContainerNovaApiImage: a}"
    )
    found = composer.import_deployment(
        flags, release="train", absent={"/srv/images.yaml": "images"}
    )
    assert yaml.safe_load(found.text)["parameters"] == {"ContainerNovaApiImage": "a"}


def test_a_named_file_is_not_written_even_if_it_is_missing():
    result = run("import --release train -e keys.yaml --absent keys.yaml=secrets -o keys.yaml")
    assert (result.exit_code, os.path.exists("keys.yaml")) == (2, False)


def test_secrets_are_copied_only_on_request_and_kept_private():
    flags = environments(f"parameter_defaults: {{AdminPassword: {SECRET}}}")
    assert run("import --release train --show-secrets -o spec.yaml", *flags).exit_code == 0
    assert yaml.safe_load(Path("spec.yaml").read_text())["parameters"] == {"AdminPassword": SECRET}
    assert os.stat("spec.yaml").st_mode & 0o077 == 0


@pytest.mark.parametrize("release", ["16.2", "17.1"])
@pytest.mark.parametrize("seed", sampled(range(20), [0, 2]))
def test_composing_then_importing_gives_the_spec_again(release, seed):
    drawn = {**drawn_spec(random.Random(seed)), "release": release}
    save("spec.yaml", yaml.safe_dump(drawn, sort_keys=False))
    composer.compose("spec.yaml").write("out")
    found = composer.import_deployment(script="out/deploy.sh", release=release, output="back.yaml")
    assert composer.diff("out/deploy.sh", "back.yaml", release=release).changes == []
    assert composer.diff("spec.yaml", "back.yaml").changes == []
    back = yaml.safe_load(found.text)
    assert "out/" not in yaml.safe_dump(back)
    for name, role in drawn["roles"].items():
        assert [x["name"] for x in back["roles"][name]["hosts"]] == [
            x["name"] for x in role["hosts"]
        ]


def test_files_that_no_spec_gives_again_stay():
    """One node of two is provisioned by Ironic, and a spec has one way for all."""
    provisioned_site.save(Path.cwd())
    found = composer.import_deployment(script="deploy.sh", release="wallaby", output="spec.yaml")
    assert found.text.splitlines()[1].endswith(
        "-n ./networks.yaml --vip-file ./vips.yaml -b ./baremetal.yaml"
    )
    assert composer.diff("deploy.sh", "spec.yaml", release="wallaby").changes == []


def test_a_baremetal_file_as_people_write_it():
    unmanaged = provisioned_site.FILES["baremetal.yaml"].partition("    - hostname: mine")
    edits = [("baremetal.yaml", "".join(unmanaged[1:]), "    - {hostname: mine, name: node1}\n")]
    edits += [
        (
            "baremetal.yaml",
            "  defaults:\n    networks: [",
            "  defaults:\n    profile: big\n    networks: [",
        )
    ]
    provisioned_site.save(Path.cwd(), edits)
    found = composer.import_deployment(script="deploy.sh", release="wallaby", output="spec.yaml")
    assert found.text.splitlines()[1].endswith("--release wallaby")
    spec = yaml.safe_load(found.text)
    assert spec["networks"]["External"]["vip"] == "198.51.100.5"
    assert spec["roles"]["Compute"]["baremetal"] == {"profile": "big"}
    assert spec["roles"]["Compute"]["hosts"] == [
        {"name": "old", "retired": True, "baremetal": {"name": "node0"}},
        {"name": "mine", "baremetal": {"name": "node1"}},
        {"name": "cmp-2"},
    ]
    assert composer.diff("deploy.sh", "spec.yaml", release="wallaby").changes == []


def test_counts_in_an_absent_file_are_not_guessed():
    provisioned_site.save(Path.cwd())
    absent = {f"{kind}-deployed.yaml": kind for kind in ("networks", "vips", "nodes")}
    flags = ["--templates", "-n", "networks.yaml", "-e", "nics.yaml"]
    flags += (word for file in absent for word in ("-e", file))
    with pytest.raises(composer.CannotRunError, match="Add -b with the baremetal file"):
        composer.import_deployment(flags, release="wallaby", absent=absent)
    flags += ["-b", "baremetal.yaml", "--vip-file", "vips.yaml"]
    text = composer.import_deployment(flags, release="wallaby", absent=absent, output="s.yaml").text
    assert text.splitlines()[1].endswith("--release wallaby -n ./networks.yaml")
    spec = yaml.safe_load(text)
    assert spec["environments"] == [f"./{file}" for file in absent]
    assert spec["roles"]["Compute"] == {"count": 2}


def test_a_routed_control_plane_comes_from_undercloud_conf():
    save("spec.yaml", spec_text(hosts=6, roles=2, leaves=1))
    composer.compose("spec.yaml").write("out")
    control = yaml.safe_load(Path("spec.yaml").read_text())["networks"]["ctlplane"]
    subnets = {"ctlplane-subnet": control, **control["leaves"]}
    sections = (
        f"[{k}]\ncidr = {x['cidr']}\ngateway = {x['gateway']}\n" for k, x in subnets.items()
    )
    save("undercloud.conf", f"[DEFAULT]\nsubnets = {','.join(subnets)}\n{''.join(sections)}")
    found = composer.import_deployment(
        script="out/deploy.sh", release="17.1", undercloud_conf="undercloud.conf"
    )
    assert found.text.splitlines()[1].endswith("--release 17.1")
    assert yaml.safe_load(found.text)["networks"]["ctlplane"]["leaves"].keys() == {"leaf1"}
