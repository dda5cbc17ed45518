"""The model that every command and rule reads."""

import os

import pytest

from composer.overcloud.overcloud import Overcloud
from tests.unit.deployments import brief, check, load


def overcloud_of(folder, *environments, **options):
    return Overcloud(load(folder, *environments, **options))


def role_of(overcloud, name):
    return next(role for role in overcloud.roles if role.name == name)


def place(value):
    return os.path.basename(str(value.locate()))


@pytest.mark.parametrize(
    "setting",
    [
        "NovaEnableRbdBackend: true",
        "NovaEnableRbdBackend: 1",
        "NovaEnableRbdBackend: 'yes'",
        "ComputeParameters: {NovaEnableRbdBackend: 'on'}",
    ],
)
def test_a_switch_is_on_however_it_is_written(tmp_path, setting):
    text = f"parameter_defaults:\n  {setting}"
    compute = role_of(overcloud_of(tmp_path, text), "Compute")
    assert compute.parameter("NovaEnableRbdBackend").value is True
    assert [rule for rule, _, _ in brief(check(tmp_path, text))] == ["backend-not-deployed"]


def test_a_role_has_its_own_value_only_where_a_template_reads_one(tmp_path):
    overcloud = overcloud_of(
        tmp_path,
        """
        parameter_defaults:
          NovaReservedHostMemory: '2048'
          ComputeParameters: {NovaReservedHostMemory: '8192', NtpServer: a}
        """,
    )
    compute, controller = role_of(overcloud, "Compute"), role_of(overcloud, "Controller")
    assert compute.parameter("NovaReservedHostMemory").value == 8192
    assert place(compute.parameter("NovaReservedHostMemory")) == "1.yaml:3:47"
    assert controller.parameter("NovaReservedHostMemory").value == 2048
    assert compute.parameter("NtpServer").is_default


def test_an_item_of_a_text_with_commas_lies_at_the_text(tmp_path):
    servers = overcloud_of(tmp_path, "parameter_defaults: {NtpServer: 'a,b'}").parameter(
        "NtpServer"
    )
    assert [(item.value, place(item)) for item in servers.items()] == [
        ("a", "1.yaml:1:33"),
        ("b", "1.yaml:1:33"),
    ]


def test_a_roles_hiera_wins_over_its_older_name_and_that_of_all_roles(tmp_path):
    overcloud = overcloud_of(
        tmp_path,
        """
        parameter_defaults:
          ExtraConfig: {a: 1, b: 1, c: 1}
          NovaComputeExtraConfig: {b: 2, c: 2}
          ComputeExtraConfig: {c: 3}
        """,
    )
    hiera = role_of(overcloud, "Compute").hiera
    assert {key: value.value for key, value in hiera.items()} == {"a": 1, "b": 2, "c": 3}
    assert place(hiera["b"]) == "1.yaml:3:31"


def test_nodes_skip_removed_indexes_and_keep_their_names_and_addresses(tmp_path):
    overcloud = overcloud_of(
        tmp_path,
        """
        parameter_defaults:
          ComputeCount: 2
          ComputeRemovalPolicies: [{resource_list: [1]}]
          HostnameMap: {site-novacompute-2: gpu}
          ComputeIPs: {tenant: [172.16.0.251, DELETED, 172.16.0.253]}
        """,
        stack="site",
    )
    nodes = role_of(overcloud, "Compute").nodes
    assert [(n.number, n.hostname, n.addresses["tenant"].value) for n in nodes] == [
        (0, "site-novacompute-0", "172.16.0.251"),
        (2, "gpu", "172.16.0.253"),
    ]


def test_a_service_vip_lies_on_the_network_that_took_over_internal_api(tmp_path):
    overcloud = overcloud_of(
        tmp_path,
        "parameter_defaults: {RedisVirtualFixedIPs: [{ip_address: 172.16.2.9}]}",
        networks="""
        - name: InternalApi
          name_lower: internal_api_cloud_1
          service_net_map_replace: internal_api
          vip: true
          ip_subnet: 172.16.2.0/24
        """,
    )
    (vip,) = overcloud.vips
    assert (vip.owner, vip.network.lower) == ("Redis", "internal_api_cloud_1")


def test_an_mtu_too_long_for_python_to_convert_counts_as_none(tmp_path):
    networks = f"[{{name: Storage, ip_subnet: 172.16.1.0/24, mtu: '{'9' * 5000}'}}]"
    (network,) = overcloud_of(tmp_path, networks=networks).networks
    assert network.mtu == 1500
