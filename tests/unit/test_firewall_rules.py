"""A site's own firewall rules, by engine."""

import pytest
import yaml

from tests.unit.deployments import brief, check, said

HIERA = "tripleo::firewall::firewall_rules"
WEB = {"300 web": {"dport": [80]}}


def defaults(**values):
    return yaml.safe_dump({"parameter_defaults": values}, sort_keys=False)


def site(release, rules):
    if release == "train":
        return defaults(ExtraConfig={HIERA: rules})
    return defaults(ExtraFirewallRules=rules)


@pytest.mark.parametrize("release", ["train", "wallaby", "zed"])
def test_sound_rules(tmp_path, release):
    rules = {
        "300 web": {"dport": [80, "8000-8010"], "source": "192.0.2.0/24", "state": ["NEW"]},
        "301 dns": {"dport": 53, "proto": "udp", "source": "2001:db8::/32"},
        "302 vrrp": {"proto": "vrrp"},
    }
    assert check(tmp_path, site(release, rules), release=release) == []


@pytest.mark.parametrize(
    ("release", "rule", "severity", "text"),
    [
        (
            "train",
            {"proto": "udp"},
            "error",
            "The rule 300 a has no port, which Puppet refuses for TCP and UDP. Add dport, or "
            "write proto: all.",
        ),
        (
            "train",
            {"dprot": 80},
            "error",
            "Train's firewall refuses the key dprot. Did you mean dport?",
        ),
        ("train", {"proto": 4}, "error", "Puppet takes no protocol numbers. Write ipv4."),
        (
            "train",
            {"dport": ["1-2"] * 8},
            "error",
            "A rule takes at most 15 ports, and a range counts as two. Split the rule.",
        ),
        (
            "train",
            {"dport": 70000},
            "error",
            "70000 is not a port or a range of ports. Write a list like [80, '30000-32767'].",
        ),
        (
            "train",
            None,
            "error",
            "The rule 300 a is not a map. Indent dport and its other keys under it.",
        ),
        (
            "wallaby",
            {"proto": "tcp"},
            "warning",
            "The rule 300 a has no port and no source, so it lets everything in. Add dport.",
        ),
        (
            "wallaby",
            {"dport": 80, "iniface": "eth0"},
            "error",
            "Wallaby's firewall ignores the key iniface. Did you mean interface?",
        ),
        (
            "wallaby",
            {"port": 80},
            "error",
            "Wallaby's firewall does not read the value of port. Write dport.",
        ),
        (
            "wallaby",
            {"dport": 80, "action": "accept"},
            "error",
            "Wallaby hands action to Ansible, which takes insert, append or drop. Remove it: a "
            "rule accepts unless jump says otherwise.",
        ),
        (
            "wallaby",
            {"dport": 80, "source": ["192.0.2.1"]},
            "error",
            "A rule takes one source, as text. Write one rule for each range.",
        ),
        (
            "zed",
            {"dport": "6443"},
            "error",
            'The nftables templates take each character of "6443" for a port. '
            'Write a list: ["6443"].',
        ),
        (
            "zed",
            {"dport": 80, "state": "NEW"},
            "error",
            'The nftables templates take each character of "NEW" for a state. '
            'Write a list: ["NEW"].',
        ),
        (
            "zed",
            {"dport": 80, "source": "192.0.2/24"},
            "error",
            '"192.0.2/24" is not an address or a range. Write it like 192.0.2.0/24.',
        ),
        (
            "zed",
            {"proto": "ipip"},
            "warning",
            "ipip names protocol 94, not the IP-in-IP that tunnels use. Write '4'.",
        ),
    ],
)
def test_forms(tmp_path, release, rule, severity, text):
    findings = check(tmp_path, site(release, {"300 a": rule}), release=release)
    assert [(f.rule, f.severity) for f in findings] == [("firewall-rule-form", severity)]
    assert said(findings) == [text]


@pytest.mark.parametrize(("name", "severity"), [("web", "error"), ("9999 web", "warning")])
def test_only_puppet_needs_a_number(tmp_path, name, severity):
    rules = {name: {"dport": 80}}
    assert brief(check(tmp_path, site("train", rules))) == [
        ("firewall-rule-form", severity, "1.yaml:4:7")
    ]
    assert check(tmp_path, site("zed", rules), release="zed") == []


@pytest.mark.parametrize("release", ["ussuri", "zed"])
@pytest.mark.parametrize("key", [HIERA, "tripleo.sshd.firewall_rules"])
def test_hiera_keys_after_train(tmp_path, release, key):
    findings = check(tmp_path, defaults(ComputeExtraConfig={key: WEB}), release=release)
    assert brief(findings) == [("firewall-rules-ignored", "error", "1.yaml:3:5")]
    assert findings[0].fix == "Move the rules to ExtraFirewallRules in ComputeParameters."


@pytest.mark.parametrize(
    ("release", "values"),
    [
        ("train", {"ExtraFirewallRules": WEB}),
        ("queens", {"ComputeParameters": {"ExtraFirewallRules": WEB}}),
    ],
)
def test_extra_rules_before_their_release_are_one_error(tmp_path, release, values):
    findings = check(tmp_path, defaults(**values), release=release)
    assert [(f.severity, f.key) for f in findings] == [("error", "ExtraFirewallRules")]


def test_a_misspelt_service(tmp_path):
    findings = check(tmp_path, defaults(ExtraConfig={"tripleo::nova_apy::firewall_rules": WEB}))
    assert said(findings) == [
        "No role runs a service called nova_apy, so these rules are not applied. Did you mean "
        "nova_api?"
    ]


def test_no_firewall_service(tmp_path):
    off = "resource_registry: {OS::TripleO::Services::TripleoFirewall: OS::Heat::None}"
    assert brief(check(tmp_path, off, site("train", WEB))) == [
        ("firewall-rules-ignored", "warning", "2.yaml:3:5")
    ]


def test_a_roles_rules_replace_the_shared_ones(tmp_path):
    own = {"301 dns": {"dport": 53}}
    values = defaults(ExtraFirewallRules=WEB, ComputeParameters={"ExtraFirewallRules": own})
    assert said(check(tmp_path, values, release="zed")) == [
        "On Compute these rules replace those for all roles, so it goes without 300 web. Repeat "
        "them here."
    ]
    both = defaults(
        ExtraFirewallRules=WEB, ComputeParameters={"ExtraFirewallRules": {**WEB, **own}}
    )
    assert check(tmp_path, both, release="zed") == []
