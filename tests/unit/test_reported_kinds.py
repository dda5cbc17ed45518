"""Other faults of the kinds in tests/cases/fourth-trial, and sound settings that look like them."""

import pytest

from tests.unit.deployments import brief, check, said
from tests.unit.reported_cases import ROOT, change, write_twin
from tests.unit.test_reported_faults import findings_of

SIZES = "growvols_args: /=8GB /tmp=1GB /var/log=10GB /var/log/audit=1GB /home=1GB /var=100%"
NO_SPACE = "Swift on Controller keeps its objects in /srv, which is left at some 50 MB."
NO_KEY = "Hiera has no key {}, so this lookup gives an empty text. Look up {}."
DEFAULTS = "parameter_defaults:\n"
SWIFT = ("swift-on-an-ungrown-volume", "swift-without-space")
LOOKUP = ("hiera-address-of-a-former-network", "stray-lookup")
ENDPOINT = ("public-endpoint-on-the-plain-port", "endpoint-map")
STALE = ("deployed-networks-with-a-stale-prefix", "stale-networks")
CAPITALS = ("port-map-key-in-capitals", "node-without-port")


def edit(file, old, new):
    return {file: [{"old": old, "new": new}]}


def setting(text):
    return edit("site.yaml", DEFAULTS, f"{DEFAULTS}  {text}\n")


def looking_up(name):
    return edit("site.yaml", "internal_api_edge1", name)


@pytest.fixture
def varied(tmp_path, monkeypatch):
    """What a rule says of a faulty case after further changes."""
    monkeypatch.chdir(tmp_path)

    def run(name, rule, *changes):
        case = write_twin(ROOT / f"fourth-trial/{name}.yaml", tmp_path)
        for each in (case["fault"], *changes):
            change(tmp_path, each)
        return said([each for each in findings_of(case, notes=True) if each.rule == rule])

    return run


@pytest.mark.parametrize(
    ("case", "changes"),
    [
        (SWIFT, setting("SwiftUseLocalDir: false")),
        (SWIFT, edit("baremetal.yaml", "/home=1GB", "fs_srv=9GB")),
        (SWIFT, edit("baremetal.yaml", SIZES, "role_growvols_args: {Controller: /srv=9GB}")),
        (SWIFT, edit("baremetal.yaml", "/usr/share/ansible/tripleo-playbooks/", "")),
        (
            SWIFT,
            edit(
                "baremetal.yaml",
                "      - external\n",
                "      - external\n    image: {href: overcloud-full}\n",
            ),
        ),
        (LOOKUP, looking_up("internal_api_uri")),
        (LOOKUP, looking_up("storage_backend")),
        (LOOKUP, setting("NodeDataLookup: {abc: {internal_api_edge1: 10.21.0.9}}")),
        (ENDPOINT, setting("EnableLoadBalancer: false")),
        (
            ENDPOINT,
            setting("ExtraConfig: {tripleo::haproxy::service_ports: {zaqar_ws_ssl_port: 9000}}"),
        ),
        (ENDPOINT, edit("endpoints.yaml", "'9000'", "'443'")),
        (CAPITALS, edit("site.yaml", "HV0-ctlplane", "hv0-ctlplane")),
    ],
)
def test_sound_variants_pass(varied, case, changes):
    assert varied(*case, changes) == []


@pytest.mark.parametrize(
    ("case", "changes", "expected"),
    [
        (
            SWIFT,
            edit("baremetal.yaml", SIZES, "role_growvols_args: {default: /var=100%}"),
            f"{NO_SPACE} Give /srv a share here, such as /srv=10%.",
        ),
        (LOOKUP, looking_up("tenant1_uri"), NO_KEY.format("tenant1_uri", "tenant_uri")),
        (
            LOOKUP,
            looking_up("fqdn_storage_mgmt_leaf2"),
            NO_KEY.format("fqdn_storage_mgmt_leaf2", "fqdn_storage_mgmt"),
        ),
    ],
)
def test_other_faults_of_the_kind(varied, case, changes, expected):
    assert varied(*case, changes) == [expected]


def test_a_swift_role_of_another_name_gets_no_share(varied):
    renamed = [
        edit(file, "- name: Controller\n", "- name: Central\n")
        for file in ("roles_data.yaml", "baremetal.yaml")
    ]
    assert varied(*SWIFT, *renamed, edit("baremetal.yaml", SIZES, "{}")) == [
        "Swift on Central keeps its objects in /srv, which is left at some 50 MB. Run "
        "cli-overcloud-node-growvols.yaml for the role, with a share for /srv in growvols_args."
    ]


def test_a_later_mtu_is_lost(varied):
    later = edit("network_data.yaml", "- name: Tenant\n", "- name: Tenant\n  mtu: 9000\n")
    assert varied(*STALE, later)[0] == (
        "Tenant has 1500 here, but the MTU 9000 in the network data. "
        "Provision the networks again, or correct the network data."
    )


@pytest.mark.parametrize(
    ("text", "place"),
    [
        ("NeutronBridgeMappings: [a:br-a, b: br-b]", "1.yaml:1:54"),
        ("ComputeParameters: {NeutronBridgeMappings: [b: br-b]}", "1.yaml:1:66"),
    ],
)
def test_a_space_after_a_colon_makes_a_map(tmp_path, text, place):
    findings = check(tmp_path, f"parameter_defaults: {{{text}}}", only="stringified-value")
    assert brief(findings) == [("stringified-value", "warning", place)]
    assert said(findings) == [
        "NeutronBridgeMappings takes texts, but YAML reads this item as a map. "
        "Remove the space after the colon, or put the item in quotes."
    ]
