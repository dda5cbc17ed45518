"""Keys of ExtraConfig against the recorded Puppet modules."""

import pytest

from composer.templates.puppet import dropped_keys
from composer.templates.releases import RELEASES
from tests.unit.deployments import check, said
from tools.puppet_facts import parse_manifest


def judged(folder, *entries, release="train"):
    text = "parameter_defaults:\n  ExtraConfig:\n" + "".join(f"    {each}\n" for each in entries)
    return check(folder, text, release=release, only="unknown-hiera-key")


@pytest.mark.parametrize(
    ("key", "expected"),
    [
        ("nova::debug", "nova::debug is gone in Train. Use nova::logging::debug."),
        (
            "nova::compute::reserved_host_mem",
            "The class nova::compute has no parameter reserved_host_mem in Train. "
            "Did you mean nova::compute::reserved_host_memory?",
        ),
        (
            "nova::computes::reserved_host_memory",
            "puppet-nova has no class nova::computes in Train. "
            "Did you mean nova::compute::reserved_host_memory?",
        ),
        (
            "nova::compute::vnc_keymap",
            "nova::compute::vnc_keymap has no effect in Train. Remove it.",
        ),
        (
            "pacemaker::corosync::settle_trys",
            "The class pacemaker::corosync has no parameter settle_trys in Train. "
            "Did you mean pacemaker::corosync::settle_tries?",
        ),
        (
            "oslo::db::max_pool_size",
            "oslo::db is a defined type, so hiera does not fill its parameter max_pool_size. "
            "Remove it.",
        ),
        (
            "snmp::agent_address",
            "The class snmp has no parameter agent_address in Train. "
            "Did you mean snmp::agentaddress?",
        ),
        (
            "nuetron::dns_domain",
            "No Puppet module reads nuetron::dns_domain. Did you mean neutron::dns_domain?",
        ),
    ],
)
def test_a_lost_key_is_reported(tmp_path, key, expected):
    assert said(judged(tmp_path, f"{key}: 1")) == [expected]


def test_keys_that_something_reads_are_left_alone(tmp_path):
    entries = (
        "nova::config::nova_config: {}",
        "cinder::backend::netapp::volume_backend_name: a",
        "tripleo::haproxy::horizon::options: {}",
        "pacemaker::resource::bundle::deep_compare: true",
        "pacemaker::resource::ip::update_settle_secs: 900",
        "snmp::ro_community: a",
        "site::anything: 1",
        "nova::site_address: 192.0.2.1",
        "nova::my_ip: \"%{hiera('nova::site_address')}\"",
    )
    assert judged(tmp_path, *entries) == []


@pytest.mark.parametrize(("release", "severity"), [("train", "warning"), ("16.2", "note")])
def test_red_hat_may_have_backported_a_later_key(tmp_path, release, severity):
    found = judged(tmp_path, "nova::compute::libvirt::cpu_mode: none", release=release)
    assert [each.severity for each in found] == [severity]


def test_dropped_keys_come_with_their_successors():
    keys = ["nova::compute::libvirt::libvirt_cpu_mode", "nova::compute::enabled", "site::key"]
    assert list(dropped_keys(keys, RELEASES["train"], RELEASES["zed"])) == [
        (keys[0], "nova::compute::libvirt::cpu_mode")
    ]


def test_the_recorder_reads_signatures_and_tells_what_only_warns():
    manifest = parse_manifest(
        "# class wrong ($no)\n"
        "class a::b (\n  Optional[Enum['x', 'y']] $one = pick($c, ')'),\n"
        "  # DEPRECATED\n  $old = undef,\n) {\n"
        "  if $old { warning('gone') }\n  notice($one)\n}\n"
    )
    assert (manifest.name, manifest.parameters) == ("a::b", ["one", "old"])
    assert (list(manifest.deprecated), manifest.used) == (["old"], {"one"})


def test_each_key_of_a_map_from_many_files_keeps_its_place(tmp_path):
    files = [f"parameter_defaults:\n  ExtraConfig: {{nova::absent_{n}: 1}}" for n in range(8)]
    found = check(tmp_path, *files, only="unknown-hiera-key")
    assert [str(each.position).rpartition("/")[2] for each in found] == [
        f"{n}.yaml:2:17" for n in range(1, 9)
    ]
