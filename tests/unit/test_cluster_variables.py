"""Kubespray's variables: what is refused, what is added, and what reaches which hosts."""

import subprocess
import sys

import pytest
import yaml

import composer
from composer.base.errors import InputError
from composer.cluster.kubernetes.editor_schema import variable_schemas
from composer.cluster.kubernetes.known_variables import known_variables
from composer.cluster.kubernetes.versions import VERSIONS
from tests.cluster_specs import composed, parameters, refusal, told, two_nodes

GPU = {"node_labels": {"example.org/gpu": "a100"}, "node_taints": ["gpu=a100:NoSchedule"]}


def with_section(section, release="zed"):
    return f"extends: k8s\nrelease: {release}\nkubernetes:\n  {section}\n"


def inventory(composition):
    return yaml.load(composition.emit("kubespray"), yaml.BaseLoader)["all"]


@pytest.mark.parametrize(
    ("variable", "expected"),
    [
        (
            "htp_proxy: x",
            "4:10: error: Kubespray v2.31.0 has no variable htp_proxy. Did you mean http_proxy?",
        ),
        (
            "deploy_netchecker: true",
            "4:10: error: Kubespray v2.31.0 has no variable deploy_netchecker. Remove it: it "
            "belongs to v2.4.0, v2.11.0 and v2.27.1.",
        ),
        (
            "ipip: true",
            "4:10: error: Kubespray v2.31.0 has no variable ipip. Use calico_ipip_mode.",
        ),
        (
            "kubeadm_checksums: {}",
            "4:10: error: Kubespray v2.31.0 overrides any kubeadm_checksums that it is given. "
            "Remove it.",
        ),
        (
            "kube_version: v1.34.3",
            "4:24: error: Kubespray v2.31.0 takes kube_version without a v. Write 1.34.3.",
        ),
        (
            "kube_version: 1.30.6",
            '4:24: error: Kubespray v2.31.0 cannot install Kubernetes "1.30.6". Write 1.33.11, '
            "1.34.7 or 1.35.4, or an earlier patch of those.",
        ),
        (
            "container_manager: podman",
            '4:29: error: Kubespray v2.31.0 refuses "podman" as container_manager. Write docker, '
            "crio or containerd.",
        ),
        (
            "helm_enabled: 'true'",
            "4:24: error: helm_enabled must be true or false, but is text. Write it without "
            "quotes: to Ansible, any text is true.",
        ),
        ("ndots: many", "4:17: error: ndots must be a number, but is text. Write a number."),
        (
            "upstream_dns_servers: 192.0.2.53",
            "4:32: error: upstream_dns_servers must be a list, but is text. Write a list.",
        ),
        (
            "download_localhost: true",
            "4:30: error: With download_localhost: true, download_run_once must be true. Change "
            "one of the two.",
        ),
        (
            "cloud_provider: external",
            "4:26: error: An external cloud provider needs a name. Set external_cloud_provider, "
            "such as openstack.",
        ),
    ],
)
def test_a_variable_that_kubespray_would_refuse_or_ignore(tmp_path, variable, expected):
    findings = refusal(tmp_path, with_section(f"vars: {{{variable}}}"))
    assert told(findings) == [f"{expected} [kubespray-variable]"]


@pytest.mark.parametrize(
    ("release", "variables"),
    [
        ("zed", "kube_version: 1.34.3, http_proxy: 'http://proxy.example.org:3128'"),
        ("zed", "cloud_provider: external, external_cloud_provider: openstack"),
        ("zed", "cloud_provider: '', ansible_user: core, cilium_kube_proxy_replacement: strict"),
        ("zed", "site: east, cluster_name: {jinja: '{{ site }}.local'}"),
        ("zed", "helm_enabled: {jinja: '{{ ndots > 1 }}'}, typha_enabled: true"),
        ("ussuri", "kube_version: v1.30.6"),
        ("ussuri", "kube_version: v1.31.14, kubeadm_checksums: {amd64: {v1.31.14: abc}}"),
        ("stein", "kube_version: v1.14.3, cloud_provider: openstack"),
    ],
)
def test_real_variables_pass_in_silence(tmp_path, release, variables):
    assert composed(tmp_path, with_section(f"vars: {{{variables}}}", release)).findings == []


@pytest.mark.parametrize("version", VERSIONS.values(), ids=list(VERSIONS))
def test_the_version_table_agrees_with_the_recorded_variables(version):
    known = known_variables(version.tag)
    assert set(version.repairs) <= set(known)
    for name, default in version.defaults.items():
        assert known[name].default in (None, default), name


def test_the_recorded_variables_are_read_only_for_a_spec_that_has_some():
    code = (
        "import composer, sys; composer.compose('multinode-k8s').emit();"
        "print([name for name in sys.modules if name.endswith('known_variables')])"
    )
    assert subprocess.check_output([sys.executable, "-c", code], text=True) == "[]\n"


def test_an_editor_is_offered_names_types_and_choices():
    schemas = variable_schemas()
    assert schemas["helm_enabled"]["type"] == ["boolean", "object", "null"]
    assert schemas["container_manager"]["examples"] == ["docker", "crio", "containerd"]
    assert schemas["ipv6_stack"]["description"] == "In Kubespray v2.31.0."


@pytest.mark.parametrize(
    ("release", "section", "expected"),
    [
        ("train", {}, "v2.11.0"),
        ("train", {"node_os_version": 8}, "v2.27.1"),
        ("15", {}, "v2.27.1"),
        ("16.2", {}, "v2.27.1"),
        ("victoria", {}, "v2.27.1"),
        ("17.1", {}, "v2.31.0"),
        ("17.1", {"node_os_version": 8}, "v2.27.1"),
    ],
)
def test_the_default_kubespray_suits_the_nodes(tmp_path, release, section, expected):
    composition = composed(tmp_path, {"extends": "k8s", "kubernetes": section}, release=release)
    assert parameters(composition)["KubesprayVersion"] == expected


def test_a_kubespray_that_does_not_support_the_nodes_is_refused(tmp_path):
    assert told(refusal(tmp_path, with_section("kubespray: v2.11.0"), release="16.2")) == [
        "4:14: error: Kubespray v2.11.0 supports CentOS and RHEL 7, and the nodes of Red Hat "
        "OpenStack 16.2 run version 8. Use v2.27.1, or set kubernetes.node_os_version if yours run "
        "another. [kubespray-version]"
    ]


def test_nodes_that_the_release_cannot_deploy_still_get_an_inventory(tmp_path):
    composition = composed(tmp_path, with_section("node_os_version: 7"))
    assert "Kubespray v2.11.0" in composition.emit("kubespray")
    with pytest.raises(InputError, match=r"4:20: error: Zed deploys only CentOS and RHEL 9\."):
        composition.emit()


def test_role_variables_reach_only_their_role(tmp_path):
    composition = composed(tmp_path, two_nodes(role_vars={"Compute": GPU}))
    assert parameters(composition)["KubesprayRoleVars"] == {"Compute": GPU}
    written = inventory(composition)
    assert written["children"]["role_Compute"] == {"vars": GPU, "hosts": {"worker": "null"}}
    assert not GPU.keys() & {*written["vars"], *parameters(composition)["KubesprayVars"]}


@pytest.mark.parametrize(
    ("role_vars", "expected"),
    [
        (
            "Computes: {}",
            "4:15: error: The spec has no role Computes that is part of the cluster. Did you mean "
            "Compute? [kubespray-variable]",
        ),
        (
            "Compute: {kube_apiserver_port: 443}",
            "4:25: error: kube_apiserver_port must be the same on every host. Set it under "
            "kubernetes.vars. [kubespray-variable]",
        ),
        (
            "Compute: {node_lables: {}}",
            "4:25: error: Kubespray v2.31.0 has no variable node_lables. Did you mean node_labels? "
            "[kubespray-variable]",
        ),
        (
            "Compute: {node_taints: [gpu=a100]}",
            "4:39: error: kubernetes.role_vars.Compute.node_taints[0] must be a taint, as "
            "KEY=VALUE:EFFECT with NoSchedule, PreferNoSchedule or NoExecute. Write it like "
            '"example.org/gpu=a100:NoSchedule". [spec-schema]',
        ),
        (
            "Compute: {gvisor_enabled: true, container_manager: crio}",
            "4:41: error: With gvisor_enabled: true, container_manager must be containerd. Change "
            "one of the two. [kubespray-variable]",
        ),
    ],
)
def test_faults_in_role_variables(tmp_path, role_vars, expected):
    assert told(refusal(tmp_path, with_section(f"role_vars: {{{role_vars}}}"))) == [expected]


def test_a_roles_pods_must_fit_its_nodes_subnet(tmp_path):
    spec = two_nodes(network_plugin="flannel", role_vars={"Compute": {"kubelet_max_pods": 300}})
    [finding] = refusal(tmp_path, spec)
    assert finding.message == "A node may run 300 pods, but its /24 subnet has room for 254."


@pytest.mark.parametrize(
    ("value", "message"),
    [
        (
            "{from_env: hunter2}",
            "from_env must be the name of an environment variable, in upper case.",
        ),
        ("{from_evn: NAME}", "http_proxy would be a map with the key from_evn."),
        ("{from_vault: http_proxy}", "http_proxy would be defined as itself."),
        ("{jinja: '{{ hunter2 '}", "The expression in http_proxy is not valid Jinja."),
        ("{jinja: '{{ http_proxy }}'}", "http_proxy would be defined by itself."),
        ("{jinja: 3}", "An expression is a map with the one key jinja."),
    ],
)
def test_a_reference_that_cannot_be_followed(tmp_path, value, message):
    [finding] = refusal(tmp_path, with_section(f"vars: {{http_proxy: {value}}}"))
    assert (finding.rule, finding.message) == ("kubespray-reference", message)
    assert "hunter2" not in str(finding)


def test_a_password_from_the_environment_goes_only_through_the_script(tmp_path):
    secret = {"rh_subscription_password": {"from_env": "RHSM_PASSWORD"}}
    composition = composed(tmp_path, two_nodes(role_vars={"Compute": secret}))
    assert not composition.cluster.kubespray.holds_secret
    with pytest.raises(InputError, match="An environment file cannot read RHSM_PASSWORD"):
        composition.emit()
    files = composition.files()
    assert yaml.safe_load(files["env.yaml"].content)["parameter_defaults"]["KubesprayRoleVars"] == {
        "Compute": secret
    }
    assert b"KubespraySecrets" in files["deploy.sh"].content
    assert "# The environment must hold RHSM_PASSWORD.\n" in composition.emit("kubespray")


def test_a_deploy_needs_to_be_told_where_the_vault_is(tmp_path):
    spec = two_nodes(vars={"rh_subscription_password": {"from_vault": "vault_rhsm"}})
    composition = composed(tmp_path, spec)
    assert inventory(composition)["vars"]["rh_subscription_password"] == "{{ vault_rhsm }}"
    with pytest.raises(InputError, match="has no vault in which to find vault_rhsm"):
        composition.emit()
    vault = spec["kubernetes"]["vault"] = {"file": "/vault.yaml", "password_file": "/password"}
    assert parameters(composed(tmp_path, spec))["KubesprayVault"] == vault


def test_a_password_that_is_written_out_is_noticed(tmp_path):
    spec = two_nodes(role_vars={"Compute": {"rh_subscription_password": "made-up-4711"}})
    assert composed(tmp_path, spec).cluster.kubespray.holds_secret
    plain = two_nodes(vars={"ndots": 3, "container_manager": "crio"}, role_vars={"Compute": GPU})
    assert not composed(tmp_path, plain).cluster.kubespray.holds_secret


MIRROR = {"registry": "http://registry.example.org:5000/k8s", "files": "https://example.org/f/"}


def test_a_mirror_replaces_every_download_but_those_that_the_spec_names(tmp_path):
    spec = two_nodes(mirror=MIRROR, source="/opt/kubespray", vars={"quay_image_repo": "quay.io"})
    given = parameters(composed(tmp_path, spec))["KubesprayVars"]
    assert given["kube_image_repo"] == "registry.example.org:5000/k8s"
    assert given["quay_image_repo"] == "quay.io"
    assert given["dl_k8s_io_url"] == "https://example.org/f/dl.k8s.io"
    assert given["docker_insecure_registries"] == ["registry.example.org:5000"]


def test_a_mirror_serves_a_kubespray_that_names_each_download_in_full(tmp_path):
    spec = two_nodes(kubespray="v2.11.0", mirror=MIRROR, source="/opt/kubespray")
    given = parameters(composed(tmp_path, spec))["KubesprayVars"]
    assert given["etcd_image_repo"] == "registry.example.org:5000/k8s/coreos/etcd"
    assert given["kubeadm_download_url"]["jinja"].startswith(
        "https://example.org/f/storage.googleapis.com/kubernetes-release/release/{{ kubeadm_version"
    )
    assert given["dockerproject_rh_repo_gpgkey"] == (
        "https://example.org/f/download.docker.com/linux/centos/gpg"
    )


def test_old_versions_are_kept_from_swap_and_from_a_closed_repository():
    queens, train = (
        parameters(composer.compose("multinode-k8s", release=release))["KubesprayVars"]
        for release in ("queens", "train")
    )
    assert queens["kubelet_fail_swap_on"] is False
    assert train["dockerproject_rh_repo_base_url"].startswith("https://download.docker.com/")


@pytest.mark.parametrize(
    ("spec", "mode", "state"),
    [
        ("", "permissive", None),
        ("parameters: {SELinuxMode: enforcing}", "enforcing", "enforcing"),
        ("kubernetes: {vars: {preinstall_selinux_state: enforcing}}", "enforcing", "enforcing"),
        ("roles: {BlockStorage: {count: 1, services: [Sshd]}}", "enforcing", "enforcing"),
    ],
)
def test_both_installers_set_selinux_alike(tmp_path, spec, mode, state):
    given = parameters(composed(tmp_path, f"extends: k8s\n{spec}"))
    assert given["SELinuxMode"] == mode
    assert given["KubesprayVars"].get("preinstall_selinux_state") == state


def test_podman_keeps_its_runc():
    given = parameters(composer.compose("k8s", release="16.2"))["KubesprayVars"]
    assert given["runc_package_name"] != "runc"
    assert given["runc_bin_dir"] == "/usr/bin"


def test_tripleo_keeps_forwarding_ipv6_for_ipv6_pods(tmp_path):
    spec = with_section("vars: {ipv6_stack: true}")
    assert parameters(composed(tmp_path, spec))["KernelIpv6ConfAllForwarding"] == 1


@pytest.mark.parametrize(
    ("spec", "message"),
    [
        (
            "parameters: {PurgeFirewallRules: true}",
            "With this PurgeFirewallRules, each deploy would delete the rules of kube-proxy and "
            "the network plugin.",
        ),
        (
            "parameters: {KernelIpForward: 0}",
            "With this KernelIpForward, each deploy would stop the nodes from forwarding the pods' "
            "packets.",
        ),
        (
            "kubernetes: {vars: {container_manager: crio}}",
            "Kubespray would replace the Docker that TripleO runs on Controller and Compute.",
        ),
        (
            "kubernetes: {role_vars: {Compute: {container_manager: crio}}}",
            "Kubespray would replace the Docker that TripleO runs on Controller and Compute.",
        ),
    ],
)
def test_a_setting_by_which_one_installer_would_undo_the_other(tmp_path, spec, message):
    [finding] = refusal(tmp_path, f"extends: k8s\nrelease: rocky\n{spec}")
    assert (finding.rule, finding.message) == ("installer-conflict", message)


@pytest.mark.parametrize(
    ("settings", "expected"),
    [
        ("volume_size: 50", "3:13: error: volume_size has no effect: the cluster"),
        ("roles: {Compute: {volume_type: ssd}}", "3:31: error: volume_type has no effect: Compute"),
    ],
)
def test_a_key_for_disks_that_no_host_has_is_refused(tmp_path, settings, expected):
    spec = f"extends: k8s-ha\n\nopenstack: {{{settings}, ssh_sources: [192.0.2.7]}}"
    with pytest.raises(InputError) as raised:
        composed(tmp_path, spec).emit("heat-stack")
    assert told(raised.value.findings) == [
        f"{expected} has no GlusterFS disks. Remove it. For the size of a host's own disk, set "
        "boot_volume_size. [heat-stack]"
    ]
