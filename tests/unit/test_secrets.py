"""What is shown and what is hidden, for values and for files."""

import json
import random
import textwrap
from types import SimpleNamespace

import pytest

from composer.base.document import Document
from composer.base.secrets import MASK, holds_secret, masked, screen, without_generated
from composer.base.secrets.files import file_holds_secret
from composer.base.unknown import unknown
from tests.planted import CARRIERS, FILE_CARRIERS, SECRET_NAMES, made_up_secret

ORDINARY = {
    "nova::cpu_allocation_ratio": 4.0,
    "nova::compute::libvirt::libvirt_cpu_mode": "host-passthrough",
    "nova::compute::cpu_shared_set": "0-3,^2,28",
    "nova::keystone::authtoken::project_name": "service",
    "nova::keystone::authtoken::auth_url": "https://overcloud.acme.example:13000/v3",
    "nova::rabbit_password": "%{hiera('rabbitmq::default_pass')}",
    "nova::database_connection": f"mysql+pymysql://nova:{unknown('a')}@{unknown('b')}/nova"
    "?read_default_file=/etc/my.cnf.d/tripleo.cnf",
    "keystone::token_expiration": 7200,
    "keystone::token_provider": "fernet",
    "horizon::ssl_key": "/etc/pki/tls/private/horizon.key",
    "acme::zorbs": ["192.0.2.0/24", "2001:db8::1", "52:54:00:aa:bb:cc", "ntp1.acme.com", "8GB"],
    "acme::site_name": "frankfurt-2",
    "KernelArgs": "default_hugepagesz=1GB hugepages=32 iommu=pt intel_iommu=on isolcpus=2-19,22",
    "BondInterfaceOvsOptions": "mode=802.3ad lacp_rate=1 xmit_hash_policy=layer3+4 miimon=100",
    "NeutronBridgeMappings": "datacentre:br-ex,provnet:br-prov",
    "NovaPCIPassthrough": [{"vendor_id": "8086", "address": "0000:05:00.0", "devname": "ens1f0"}],
    "NovaSchedulerDefaultFilters": ["ComputeFilter", "NUMATopologyFilter"],
    "NovaApiPolicies": {"a": {"key": "os_compute_api:os-admin-password", "value": "rule:admin"}},
    "NovaNfsOptions": "context=system_u:object_r:nfs_t:s0",
    "HostnameMap": {"overcloud-compute-0": "fra-rack12-zorb"},
    "NodeDataLookup": {"32E87B4C-C4A7-418E-865B-191684A6883B": {"devices": ["/dev/sdb"]}},
    "ControllerSchedulerHints": {"capabilities:node": "controller-%index%"},
    "ComputeHostnameFormat": "%stackname%-novacompute-%index%",
    "CephClusterFSID": "4b5c8c0a-ff60-454b-a1b4-9747aa737d19",
    "TimeZone": "Europe/Berlin",
    "NtpServer": ["0.pool.ntp.org", "clock"],
    "user_tree_dn": "ou=Users,dc=acme,dc=com",
    "ContainerImagePrepare": [
        {"set": {"namespace": "registry.redhat.io/rhosp-rhel8", "tag": 16.2}}
    ],
    "firewall_rules": {"300 allow custom app": {"dport": [80, "8000-8100"], "proto": "tcp"}},
    "tripleo::haproxy::foo": None,
    "json": '{"workers": 4, "debug": true}',
    "AdminPassword": "",
    "PasswordAuthentication": "yes",
}


@pytest.mark.parametrize("name", ORDINARY)
def test_ordinary_settings_stay_readable(name):
    assert masked(name, ORDINARY[name]) == ORDINARY[name]
    assert not holds_secret("ExtraConfig", {name: ORDINARY[name]})


@pytest.mark.parametrize("carrier", CARRIERS, ids=lambda carrier: json.dumps(carrier("X"))[:50])
def test_planted_secrets_are_hidden(carrier):
    chance = random.Random(1)
    for secret in (made_up_secret(chance) for _ in range(60)):
        assert secret not in json.dumps(masked("ExtraConfig", carrier(secret)))


@pytest.mark.parametrize("name", SECRET_NAMES)
@pytest.mark.parametrize("value", ["storage", 123456, "192.0.2.1", ["a"], {"a": "b"}])
def test_a_secret_name_hides_even_a_harmless_form(name, value):
    assert masked(name, value) is MASK


@pytest.mark.parametrize("word", ["redhat", "Admin123", "storage", "Network2024!", "sunshine"])
def test_a_plain_word_under_an_unusual_name_is_hidden(word):
    assert masked("acme::geheimnis", word) is MASK


@pytest.mark.parametrize("word", ["Sunshine2019", "falcon_2024", "pepper123"])
def test_a_word_with_a_year_is_hidden_under_any_name(word):
    assert masked("acme::users", ["admin", word, "zorb01"]) == ["admin", MASK, "zorb01"]
    assert masked("acme::url", f"https://example.org/v1/{word}") is MASK
    assert masked("acme::interface", "vlan2019") == "vlan2019"


def test_a_message_loses_only_what_looks_generated(tmp_path):
    generated = "xK9q2Lm7Zp4Rt8Vw3Nb6Yc1Hd"
    (tmp_path / generated).mkdir()
    kept = f"ComputeHCIOvsDpdkR740xdParameters wwn-0x5c0c5a0a1b2c3d4e {tmp_path}/{generated}/a."
    assert without_generated(f"{kept} /gone/{generated}.") == f"{kept} /gone/{MASK}."


def declared(kind="string", hidden=False, **constraint):
    return [SimpleNamespace(type=kind, hidden=hidden, constraints=[constraint])]


def test_the_declaration_counts():
    assert masked("AcmeHelper", "zorbadm") is MASK
    assert masked("AcmeHelper", "zorbadm", declared=declared()) == "zorbadm"
    assert masked("AcmeHost", "192.0.2.1", declared=declared(hidden=True)) is MASK
    assert masked("AcmePassword", "zorbadm", declared=declared()) is MASK
    assert masked("AcmeToken", "zorb", declared=declared(allowed_values=["zorb"])) == "zorb"
    assert masked("AcmeToken", "zorc", declared=declared(allowed_values=["zorb"])) is MASK
    assert masked("AcmeTokens", 5, declared=declared("number")) == 5


def test_a_known_secret_is_hidden_wherever_it_flows():
    hiera = {"db::user": "zorbadm", "db::url": "mysql://db/zorbadm", "db::host": "db"}
    assert screen().masked_entries(hiera) == hiera
    assert list(screen(["zorbadm"]).masked_entries(hiera).values()) == [MASK, MASK, "db"]
    assert screen(["zorbadm"], show=True).masked("password", "zorbadm") == "zorbadm"


def test_a_key_that_is_a_secret_hides_only_itself_in_a_large_map():
    hiera = {"a::b": 1, "https://me:pw@example.org/": 2}
    assert screen().masked_entries(hiera) == {"a::b": 1, "<hidden 2>": MASK}


@pytest.mark.parametrize(
    ("text", "keys"),
    [
        ("{AdminPassword: abc,def}", ["AdminPassword", MASK]),
        (
            "{AdminPassword: abc, def,123, Debug: true}",
            ["AdminPassword", MASK, "<hidden 2>", "Debug"],
        ),
        ("{AdminPassword: abc,X9q2Zk: z}", ["AdminPassword", MASK]),
        ("{AdminPassword: abc,Debug: true}", ["AdminPassword", "Debug"]),
        ("{AdminPassword: abc, NtpServer: }", ["AdminPassword", "NtpServer"]),
        ("{AdminPassword: 'abc,def'}", ["AdminPassword"]),
        ("{NeutronTypeDrivers: vlan,flat}", ["NeutronTypeDrivers", "flat"]),
    ],
)
def test_the_rest_of_a_cut_secret_is_no_key(text, keys):
    document = Document("a.yaml", text)
    assert list(document.data) == keys
    assert len(document.cut_values) == keys.count(MASK)


@pytest.mark.parametrize("name", FILE_CARRIERS)
def test_a_file_with_a_secret(name):
    chance = random.Random(2)
    for secret in (made_up_secret(chance) for _ in range(30)):
        assert file_holds_secret(name, FILE_CARRIERS[name].replace("SECRET", secret).encode()), (
            secret
        )


ORDINARY_FILES = {
    "nics.j2": """
        {% set mtu_list = [ctlplane_mtu] %}
        network_config:
        - type: linux_bond  # to the ToR switches
          name: bond_api
          bonding_options: "mode=802.3ad lacp_rate=1"
          members: [{type: interface, name: enp3s0f1, primary: true}]
          addresses:
          - ip_netmask: {{ lookup('vars', networks_lower[network] ~ '_ip') }}/{{ ctlplane_cidr }}
    """,
    "nics.yaml": """
        heat_template_version: rocky
        description: Zorbville's IPv6 layout. The password is set elsewhere.
        parameters:
          BondOptions: {type: string, default: bond_mode=active-backup}
          RootPassword: {type: string, hidden: true}
        resources:
          OsNetConfigImpl:
            type: OS::Heat::SoftwareConfig
            properties:
              group: script
              password: {get_param: RootPassword}
              config:
                str_replace:
                  template: {get_file: ../scripts/run-os-net-config.sh}
                  params:
                    $network_config:
                      network_config:
                      - {type: ovs_bridge, name: br-zorb, ovs_options: {get_param: BondOptions}}
                      - {type: vlan, device: enp3s0f1, routes: {list_concat_unique: [[]]}}
          Register:
            type: OS::Heat::SoftwareConfig
            properties:
              config:
                str_replace:
                  template: |
                    #!/bin/bash
                    zorbctl register --password THE_PASSWORD
                  params: {THE_PASSWORD: {get_param: RootPassword}}
        outputs:
          OS::stack_id: {value: {get_resource: OsNetConfigImpl}}
    """,
    "wipe.sh": """
        #!/bin/bash
        set -eux
        LOG=/var/log/wipe.log
        for disk in $(lsblk -no NAME); do sgdisk -Z "/dev/${disk}" >> "$LOG" 2>&1; done
        mkdir -p /etc/zorb
        mysql --password="$DB_PASSWORD" < /root/init.sql
    """,
    "env.yaml": """
        # Passwords: see the file beside this one.
        resource_registry: {OS::TripleO::NodeUserData: ../Zorb/firstboot.yaml}
        parameter_defaults:
          ComputeParameters: {NovaVcpuPinSet: 2-7}
          CloudDomain: acme.example
    """,
    "ca.pem": "-----BEGIN CERTIFICATE-----\nMIIBx9Qz+/7a\nk3Jq==\n-----END CERTIFICATE-----\n",
    "id.pub": "ssh-ed25519 AAAAC3NzaC1lZDI1NTE5AAAAIx9Qz stack@undercloud\n",
}


@pytest.mark.parametrize("name", ORDINARY_FILES)
def test_an_ordinary_file(name):
    assert not file_holds_secret(name, textwrap.dedent(ORDINARY_FILES[name]).encode())


@pytest.mark.parametrize(
    ("entries", "expected"),
    [("AdminPassword: &FAKE01xx", True), ("Debug: &on true\n  NovaDebug: *on", False)],
)
def test_a_password_that_yaml_takes_for_an_anchor_is_still_in_the_file(entries, expected):
    assert file_holds_secret("a.yaml", f"parameter_defaults:\n  {entries}\n".encode()) is expected
