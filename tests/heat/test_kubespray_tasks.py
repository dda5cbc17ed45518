"""The master service's tasks, made by real Heat and run by real Ansible."""

import stat
import subprocess
from pathlib import Path

import jinja2
import pytest

from tests.heat import config_download, harness
from tests.heat.config_download import recording_kubespray, run_tasks
from tests.sampling import sampled

MASTER = Path(__file__).parents[2] / "environments/services/kubernetes-master.yaml"
OLD_GROUPS = {
    "masters": "kube-master",
    "workers": "kube-node",
    "etcd": "etcd",
    "cluster": "k8s-cluster",
}


def inventory(**services):
    """Three roles, laid out as tripleo-common does it from Queens to Zed."""
    roles = {
        role: {
            "hosts": {
                host: {
                    "ansible_host": f"192.0.2.{number}",
                    "ctlplane_ip": f"192.0.2.{number}",
                    "internal_api_ip": f"2001:db8::{number}",
                }
            },
            "vars": {"ansible_ssh_user": "tripleo-admin"},
        }
        for role, host, number in (("A", "a-0", 11), ("B", "b-0", 12), ("C", "c-0", 13))
    }
    services = {"kubernetes_master": "A", "kubernetes_worker": "B", **services}
    groups = {
        service: {"children": {role: {} for role in names}}
        for service, names in services.items()
        if names
    }
    return {**roles, **groups}


@pytest.fixture
def deploy(tmp_path):
    def create_and_run(hosts=None, arguments=(), environment=None, **parameters):
        parameters = {
            "KubesprayVersion": "v2.31.0",
            "KubespraySource": str(recording_kubespray(tmp_path / "kubespray")),
            "KubesprayAnsiblePlaybook": config_download.ANSIBLE_PLAYBOOK,
            **parameters,
        }
        tasks = harness.create_template(MASTER, parameters)["role_data"]["external_deploy_tasks"]
        return run_tasks(
            tasks, hosts or inventory(), tmp_path, arguments=arguments, environment=environment
        )

    return create_and_run


def recorded(run):
    assert run.succeeded, run.output[-3000:]
    return run.record


def test_kubespray_runs_once_on_the_hosts_that_tripleo_knows(deploy):
    run = deploy(
        arguments=["--private-key", "/keys/id_rsa"],
        KubesprayVars={"loadbalancer_apiserver_localhost": False, "half": 21},
        KubesprayRoleVars={"A": {"sample": [{"jinja": "{{ half * 2 }}"}, {"from_env": "WORD"}]}},
        KubespraySecrets={"WORD": "{{ made-up"},
    )
    record = recorded(run)
    assert record["groups"] == {
        "kube_control_plane": ["a-0"],
        "kube_node": ["b-0"],
        "etcd": ["a-0"],
        "k8s_cluster": ["a-0", "b-0"],
    }
    assert record["hosts"]["b-0"] == {
        "ansible_host": "192.0.2.12",
        "ansible_user": "tripleo-admin",
        "ansible_ssh_private_key_file": "/keys/id_rsa",
        "ansible_become": True,
        "ip": "192.0.2.12",
        "loadbalancer_apiserver_localhost": False,
    }
    assert record["hosts"]["b-0"]["loadbalancer_apiserver_localhost"] is False
    assert record["hosts"]["a-0"]["sample"] == ["42", "{{ made-up"]
    assert "made-up" not in run.output + run.log
    assert record["ran_docker_tasks"]
    assert run.log.count("PLAY RECAP") == 1


def test_text_stays_text_and_secrets_stay_out_of_logs(deploy, tmp_path):
    sample = {
        "jinja": ["{{ 7*7 }}", "{% if %}", "{# note #}", "{{{{%", "\\{{ a }}", "#jinja2:x"],
        "look-alikes": ["false", "1.10", "0644", "null", "[1]", "", "\\u007b"],
        "typed": [True, 1.5, 6443, None, {}],
        "text": "naïve 😀 $(touch hacked) 'a' \"b\"\nsecond line\n",
        "password": "correct-horse",
    }
    odd = recording_kubespray(tmp_path / "it's $(touch hacked); `touch hacked`")
    program = tmp_path / "play {{ 7*7 }}; touch hacked"
    program.symlink_to(config_download.ANSIBLE_PLAYBOOK)
    run = deploy(
        KubesprayVars={"sample": sample},
        KubespraySource=str(odd),
        KubesprayAnsiblePlaybook=str(program),
    )
    assert recorded(run)["hosts"]["a-0"]["sample"] == sample
    assert not list(tmp_path.rglob("hacked"))
    assert "correct-horse" not in run.output + run.log
    assert stat.S_IMODE(run.folder.stat().st_mode) == 0o700
    for file in ("settings.json", "inventory/group_vars/all.yml", "kubespray.log"):
        assert stat.S_IMODE((run.folder / file).stat().st_mode) == 0o600


def test_tripleos_ansible_settings_stay_behind(deploy, tmp_path):
    (tmp_path / "tripleo.cfg").write_text("[defaults]\nprivate_key_file = /keys/from-config\n")
    record = recorded(
        deploy(
            environment={
                "ANSIBLE_CONFIG": str(tmp_path / "tripleo.cfg"),
                "ANSIBLE_ROLES_PATH": "/tripleo/roles",
                "https_proxy": "kept",
            }
        )
    )
    assert {line for line in record["environment"] if line.startswith("ANSIBLE_")} == {
        f"ANSIBLE_CONFIG={tmp_path}/kubespray/ansible.cfg",
        f"ANSIBLE_CACHE_PLUGIN_CONNECTION={tmp_path}/config download/kubespray/facts",
        "ANSIBLE_INVENTORY_ANY_UNPARSED_IS_FAILED=true",
    }
    assert "https_proxy=kept" in record["environment"]
    assert record["hosts"]["a-0"]["ansible_ssh_private_key_file"] == "/keys/from-config"


def test_a_git_source_is_checked_out_at_the_tag(deploy, tmp_path):
    repository = tmp_path / "repository"

    def git(*arguments):
        identity = ["-c", "user.name=test", "-c", "user.email=test@example.com"]
        subprocess.run(["git", *identity, *arguments], cwd=repository, check=True)

    repository.mkdir()
    git("init", "--quiet")
    for revision, label in (
        ("old", ["tag", "v2.30.0"]),
        ("new", ["tag", "v2.31.0"]),
        ("branch", ["branch", "v2.31.0"]),
        ("untagged", ["branch", "v2.32.0"]),
    ):
        recording_kubespray(repository, revision)
        git("add", ".")
        git("commit", "--quiet", "--message", revision)
        git(*label)

    def at(version):
        # As for a new cluster each time.
        (tmp_path / "config download/kubespray/installed.json").unlink(missing_ok=True)
        return deploy(KubespraySource=repository.as_uri(), KubesprayVersion=version)

    assert recorded(at("v2.30.0"))["revision"] == "old"
    assert recorded(at("v2.31.0"))["revision"] == "new"
    untagged = at("v2.32.0")
    assert (untagged.succeeded, untagged.record) == (False, None)
    assert "Failed to check out Kubespray v2.32.0" in untagged.output


def test_own_etcd_hosts_ipv6_and_tripleos_docker(deploy):
    hosts = inventory(kubernetes_etcd="C", docker="A")
    record = recorded(deploy(hosts, KubernetesNetwork="internal_api"))
    assert record["groups"]["etcd"] == ["c-0"]
    assert record["groups"]["k8s_cluster"] == ["a-0", "b-0"]
    assert record["hosts"]["c-0"] == {
        "ansible_host": "192.0.2.13",
        "ansible_user": "tripleo-admin",
        "ansible_become": True,
        "ip6": "2001:db8::13",
        "ipv4_stack": False,
        "ipv6_stack": True,
    }
    assert record["hosts"]["a-0"]["deploy_container_engine"] is False
    assert record["hosts"]["a-0"]["container_manager"] == "docker"


def test_an_old_kubespray_gets_its_own_groups_led_by_the_first_master_and_skips_docker(deploy):
    hosts = inventory(kubernetes_worker="AB", kubernetes_master="CBA", docker="AB")
    old = {"KubesprayVersion": "v2.4.0", "KubesprayGroups": OLD_GROUPS}
    record = recorded(deploy(hosts, **old, KubernetesFirstMaster="b-0"))
    assert record["groups"] == {
        "kube-master": ["b-0", "a-0", "c-0"],
        "kube-node": ["a-0", "b-0"],
        "etcd": ["b-0", "a-0", "c-0"],
        "k8s-cluster": ["a-0", "b-0", "c-0"],
    }
    assert not record["ran_docker_tasks"]


def test_a_host_that_the_deploy_leaves_out_is_left_alone(deploy):
    run = deploy(arguments=["--limit", "!b-0"])
    record = recorded(run)
    assert "ok: [b-0]" in run.log.partition("run Kubespray")[0]
    assert record["groups"]["kube_node"] == ["b-0"]
    assert list(record["hosts"]) == ["a-0"]


def test_nothing_runs_when_the_roles_have_no_hosts(deploy):
    assert recorded(deploy(inventory(kubernetes_master="", kubernetes_worker=""))) is None


def test_over_ssh_kubespray_runs_as_root_who_can_read_mistrals_key():
    role_data = harness.create_template(MASTER, {"KubesprayVersion": "v2.11.0"})["role_data"]
    (block,) = role_data["external_deploy_tasks"]
    becomes = jinja2.Template(block["become"])
    assert [becomes.render(ansible_connection=how) for how in ("ssh", "local")] == ["True", "False"]
    assert not [task for task in block["block"] if "become" in task]


@pytest.mark.parametrize(
    ("settings", "message"),
    sampled(
        [
            (
                {"KubesprayVars": {"make_it_fail": True}},
                "Failed to run Kubespray v2.31.0 (exit status",
            ),
            ({"KubesprayAnsiblePlaybook": "absent-playbook"}, "Could not start absent-playbook"),
            ({"KubespraySource": "/absent"}, "/absent has no cluster.yml."),
            ({"KubernetesNetwork": "storage"}, "a-0 has no address on the network storage."),
            (
                {"KubernetesFirstMaster": "b-0"},
                "KubernetesFirstMaster is b-0, which is not a master",
            ),
            ({"hosts": inventory(kubernetes_master="")}, "No host is a Kubernetes master."),
        ],
        2,
    ),
)
def test_the_deploy_fails_with_the_cause(deploy, settings, message):
    run = deploy(**settings)
    assert (run.succeeded, run.record) == (False, None)
    assert message in run.output


@pytest.mark.parametrize(
    "parameters",
    [
        {},
        {"KubesprayVersion": "master"},
        {"KubesprayVersion": "v2.31.0; true"},
        {"KubesprayVersion": "v2.31.0", "KubernetesNetwork": "{{ 7*7 }}"},
    ],
)
def test_heat_refuses_a_bad_version_or_network(parameters):
    with pytest.raises(harness.RefusedError, match=r"KubesprayVersion|KubernetesNetwork"):
        harness.create_template(MASTER, parameters)
