import os
from pathlib import Path

import pytest

import composer
from tests.trees import published_tree
from tests.unit.adopting import SECRET, STOCK, environments, in_own_folder, run, save  # noqa: F401
from tests.unit.deployments import brief, said

ROLES = """\
# Our roles
- name: Edge
  CountDefault: 1
  tags: [primary, controller]
  ServicesDefault:
    - OS::TripleO::Services::Sshd
    - OS::TripleO::Services::PankoApi   # for billing
    - OS::TripleO::Services::NeutronServer
    - OS::TripleO::Services::Misspelt
"""


def upgraded(*texts, only, release="train", to="wallaby", more=()):
    flags = [*environments(*texts), *more]
    findings = composer.upgrade(flags, release=release, to=to, output="out").findings
    return [finding for finding in findings if finding.rule == only]


def copy_of(name):
    return Path("out", name).read_text()


def test_services_that_are_gone_or_renamed():
    save("roles.yaml", ROLES)
    found = upgraded(only="removed-service", more=["-r", "roles.yaml"])
    assert [place for _, _, place in brief(found)] == [f"roles.yaml:{n}:7" for n in (7, 8, 9)]
    assert said(found) == [
        "Edge lists PankoApi, which Wallaby lacks. Remove it: it is off.",
        "Edge runs NeutronServer, which Wallaby lacks. Write OS::TripleO::Services::NeutronApi.",
        "Edge lists Misspelt, which Wallaby lacks, as does today's tree. Correct or remove it. "
        "If your vendor adds it, give the vendor's trees.",
    ]
    fixed = ROLES.replace("- OS::TripleO::Services::Panko", "# - OS::TripleO::Services::Panko")
    assert copy_of("roles.yaml") == fixed.replace("NeutronServer", "NeutronApi")
    assert Path("roles.yaml").read_text() == ROLES
    left = composer.check(["-r", "out/roles.yaml"], release="wallaby")
    assert [f.key for f in left if f.rule == "unmapped-service"] == [
        "OS::TripleO::Services::Misspelt"
    ]


def test_a_service_that_goes_off_in_silence():
    text = "parameter_defaults: {ComputeServices: [OS::TripleO::Services::CertmongerUser]}"
    found = upgraded(text, only="switched-service")
    assert ("switched-service", "warning", "1.yaml:1:40") in brief(found)
    message = "On Compute, CertmongerUser runs today, but is off on Wallaby."
    assert message in [finding.message for finding in found]


def test_stock_roles_share_a_finding():
    assert "On Controller and Compute, Podman is off today, but runs on Wallaby." in [
        finding.message for finding in upgraded(only="switched-service")
    ]


def test_a_service_that_the_stock_role_gains():
    save("roles.yaml", "- {name: Controller, CountDefault: 1, ServicesDefault: []}")
    found = upgraded(only="added-service", release="queens", to="train", more=["-r", "roles.yaml"])
    assert "OS::TripleO::Services::PlacementApi" in [finding.key for finding in found]


def test_parameters_that_are_gone():
    text = """
        parameter_defaults:
          KeepalivedRestart: false
          SaharaWorkers: 2
          NtpServr: wrong already
          TimeZone: CET
    """
    found = upgraded(text, only="removed-parameter")
    assert brief(found) == [
        ("removed-parameter", "error", "1.yaml:2:3"),
        ("removed-parameter", "note", "1.yaml:3:3"),
    ]
    assert copy_of("1.yaml").splitlines()[1:3] == [
        "  # KeepalivedRestart: false",
        "  # SaharaWorkers: 2",
    ]


def test_a_renamed_parameter_and_stock_file():
    save("1.yaml", "parameter_defaults: {DockerKeystoneImage: registry/keystone}  # pinned")
    moved = f"{STOCK}/services-docker/barbican.yaml"
    script = save("deploy.sh", f"openstack overcloud deploy --templates -e {moved} -e 1.yaml")
    docker = f"{STOCK}/docker.yaml"
    script.write_text(script.read_text().replace("--templates", f"--templates -e {docker}"))
    script.chmod(0o755)
    composer.upgrade(script="deploy.sh", release="queens", to="train", output="out")
    assert copy_of("1.yaml") == (
        "parameter_defaults: {ContainerKeystoneImage: registry/keystone}  # pinned"
    )
    assert copy_of("deploy.sh") == script.read_text().replace("services-docker", "services")
    assert os.access("out/deploy.sh", os.X_OK)


def test_stock_files_that_are_gone():
    save(
        "nic.yaml",
        f"heat_template_version: rocky\noutputs:\n  a: {{get_file: {STOCK}/docker.yaml}}",
    )
    mapping = "resource_registry: {'OS::TripleO::NodeUserData': nic.yaml}"
    found = upgraded(f"{STOCK}/disable-panko.yaml", mapping, only="removed-file")
    assert [(f.key, str(f.position)) for f in found] == [
        ("environments/disable-panko.yaml", "<command line>:1:2"),
        ("environments/docker.yaml", "nic.yaml:3:17"),
    ]
    assert copy_of("nic.yaml") == Path("nic.yaml").read_text()


def test_a_removed_file_counts_although_todays_tree_is_on_this_machine():
    tree = published_tree("train")
    flags = ["--templates", tree, "-e", f"{tree}/environments/disable-panko.yaml"]
    findings = composer.upgrade(flags, to="wallaby").findings
    assert "environments/disable-panko.yaml" in [f.key for f in findings if f.severity == "error"]


def test_a_mapping_that_goes_dead():
    text = "resource_registry:\n  OS::TripleO::Services::PankoApi: OS::Heat::None\n"
    assert brief(upgraded(text, only="removed-mapping")) == [
        ("removed-mapping", "note", "1.yaml:2:3")
    ]
    assert copy_of("1.yaml").startswith("resource_registry: {}\n  # OS::")


def test_maps_that_are_no_longer_merged():
    first = f"# Ours\nparameter_defaults:\n  NovaApiPolicies: {{a: 1, password: {SECRET}}}\n"
    found = upgraded(first, "parameter_defaults: {NovaApiPolicies: {b: 2}}", only="changed-merge")
    assert said(found) == [
        "Wallaby merges NovaApiPolicies of 1.yaml:3 and this file in another way: it loses a and "
        "password. Add `NovaApiPolicies: merge` under parameter_merge_strategies in 1.yaml."
    ]
    flags = ["-e", "out/1.yaml", "-e", "out/2.yaml"]
    (merged,) = composer.explain("NovaApiPolicies", flags, release="wallaby").explanations
    assert merged.value == {"a": 1, "password": "<hidden>", "b": 2}


def test_nested_maps_are_left_to_the_user():
    texts = [f"parameter_defaults: {{ExtraConfig: {{a: {{{key}: 1}}}}}}" for key in "bc"]
    (found,) = upgraded(*texts, only="changed-merge")
    assert found.message.endswith("it loses a.b.")
    assert copy_of("1.yaml") == texts[0]


def test_only_errors_of_check_that_are_new():
    text = """
        parameter_defaults:
          NovaReservedHostMemory: lots
          ExtraConfig:
            tripleo::firewall::firewall_rules: {'300 x': {dport: 80}}
    """
    findings = composer.upgrade(environments(text), release="train", to="wallaby").findings
    assert [f.rule for f in findings if f.severity == "error"] == ["firewall-rules-ignored"]


def test_nothing_changes_within_a_release():
    save("roles.yaml", ROLES)
    flags = [*environments("parameter_defaults: {NtpServr: a}"), "-r", "roles.yaml"]
    assert composer.upgrade(flags, release="16.2", to="16.2").findings == []


def test_a_suppressed_finding_is_not_fixed():
    text = (
        "parameter_defaults:\n  KeepalivedRestart: no  # compose-env: ignore[removed-parameter] x"
    )
    assert upgraded(text, only="removed-parameter") == []
    assert copy_of("1.yaml") == text


def test_an_unread_file_fails():
    result = run("upgrade --release train --to wallaby -e absent.yaml")
    assert result.exit_code == 1
    assert "absent.yaml does not exist" in result.stdout


def test_the_originals_are_never_the_output():
    flags = environments("parameter_defaults: {KeepalivedRestart: no}")
    result = run("upgrade --release train --to wallaby -o .", *flags)
    assert (result.exit_code, os.listdir()) == (2, ["1.yaml"])
    assert "which this command takes as input" in result.stderr


@pytest.mark.parametrize(
    ("to", "cause"),
    [("queens", "Queens is earlier than Train"), ("walaby", "wallaby?"), ("./x", "Correct --to")],
)
def test_a_wrong_target(to, cause):
    result = run(f"upgrade --release train --to {to}")
    assert result.exit_code == 2
    assert cause in result.stderr


def test_a_script_without_its_flag_fails():
    result = run("upgrade --release train --to wallaby deploy.sh")
    assert result.exit_code == 1
    assert "Put --script before it." in result.stdout


def test_a_vendors_template_that_neither_tree_has():
    text = f"resource_registry: {{'OS::TripleO::Services::Vendor': {STOCK}/vendor.yaml}}"
    assert [f.key for f in upgraded(text, only="removed-file")] == ["environments/vendor.yaml"]


def test_copies_with_secrets_are_private_and_named():
    flags = environments(f"parameter_defaults: {{AdminPassword: {SECRET}}}", "")
    result = run("upgrade --release train --to wallaby -o out", *flags)
    assert result.stderr.endswith("as they hold secrets: 1.yaml.\n")
    assert os.stat("out/1.yaml").st_mode & 0o777 == 0o600
    assert os.stat("out/2.yaml").st_mode == os.stat("2.yaml").st_mode
    assert copy_of(".gitignore").startswith("/1.yaml\n")


SITE = f"""\
# Zürich
resource_registry:
  OS::TripleO::Services::LoginDefs: {STOCK}/../deployment/login-defs/login-defs-baremetal.yaml
parameter_defaults:
  ComputeServices: &shared   # both roles
    - OS::TripleO::Services::Sshd
    - OS::TripleO::Services::PankoApi
  ControllerServices: *shared
  <<: {{TimeZone: CET}}
  KeepalivedRestart: false   # since 2019
""".replace("environments/../", "")


@pytest.mark.parametrize(
    ("newline", "encoding"),
    [
        ("\n", "utf-8"),
        ("\r\n", "utf-8"),
        ("\r\n", "utf-8-sig"),
        ("\r", "utf-8"),
        ("\r\n", "utf-16"),
    ],
)
def test_a_copy_is_saved_as_its_original_was(newline, encoding):
    def saved(text):
        return text.replace("\n", newline).encode(encoding)

    original = save("my site/a b.yaml", "")
    original.write_bytes(saved(SITE))
    flags = ["-e", "my site/a b.yaml"]
    composer.upgrade(flags, release="train", to="wallaby", output="new site")
    fixed = SITE.replace("baremetal.yaml", "baremetal-ansible.yaml")
    for line in ("- OS::TripleO::Services::PankoApi", "KeepalivedRestart"):
        fixed = fixed.replace(line, f"# {line}")
    assert Path("new site/my site/a b.yaml").read_bytes() == saved(fixed)
    assert original.read_bytes() == saved(SITE)


def test_red_hats_pacemaker_stays_on():
    findings = composer.upgrade(release="16.2", to="17.1").findings
    assert [f for f in findings if "Pacemaker" in f.key or "Podman" in f.key] == []


def test_upstreams_pacemaker_is_never_to_be_turned_off():
    (found,) = (f for f in upgraded(only="switched-service") if f.key.endswith("::Pacemaker"))
    assert found.fix.startswith("Leave it on")


def test_a_file_with_a_secret_stays_where_it_lies():
    save("key.txt", f"password={SECRET}\n")
    save("boot.yaml", "heat_template_version: rocky\noutputs: {a: {value: {get_file: key.txt}}}")
    upgraded("resource_registry: {'OS::TripleO::NodeUserData': boot.yaml}", only="")
    assert not Path("out/key.txt").exists()
    assert f"get_file: {Path.cwd()}/key.txt" in copy_of("boot.yaml")


def test_a_copy_is_no_more_readable_than_its_original():
    flags = environments("parameter_defaults: {TimeZone: CET}")
    os.chmod("1.yaml", 0o640)
    composer.upgrade(flags, release="train", to="wallaby", output="out")
    assert os.stat("out/1.yaml").st_mode & 0o777 == 0o640


def test_an_input_in_the_folder_outlives_the_manifest():
    composer.upgrade(environments(""), release="train", to="wallaby", output="out")
    save("2.yaml", "")
    flags = ["-e", "2.yaml", "-e", "out/1.yaml"]
    composer.upgrade(flags, release="train", to="wallaby", output="out")
    assert Path("out/1.yaml").exists()


def test_hiera_that_a_later_file_replaces_with_a_list():
    text = "parameter_defaults: {ExtraConfig: {nova::glance_api_servers: [a]}}"
    later = "parameter_defaults: {ExtraConfig: [{}]}"
    (finding,) = upgraded(text, later, only="removed-hiera-key")
    assert finding.key == "nova::glance_api_servers"


def test_hiera_keys_that_puppet_no_longer_takes():
    text = """
        parameter_defaults:
          ControllerExtraConfig:
            keystone::token_caching: true  # faster
            nova::glance_api_servers: [a]
            neutron::designate::user_domain_id: default
            site::own: 1
    """
    assert [finding.fix for finding in upgraded(text, only="removed-hiera-key")] == [
        "Write keystone::cache::token_caching.",
        "Remove it, or find the option's new home.",
        "See whether neutron::designate::user_domain_name serves instead, and with which value.",
    ]
    assert copy_of("1.yaml").splitlines()[2:5] == [
        "    keystone::cache::token_caching: true  # faster",
        "    # nova::glance_api_servers: [a]",
        "    neutron::designate::user_domain_id: default",
    ]
