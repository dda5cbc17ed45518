# ruff: noqa: E501
"""What each release's client refuses by its arguments alone."""

from pathlib import Path

import pytest

from composer.api.inputs import read_inputs
from composer.checks.client import flags
from composer.checks.rule import CHECKS
from composer.overcloud.overcloud import Overcloud
from tests.unit.test_arguments import folder  # noqa: F401

ALONE = "tripleo deploy --local-ip 192.0.2.2/24"


def refusals(release, text, **options):
    inputs = read_inputs(text.split(), release=release, **options)
    (command,) = inputs.commands
    overcloud = Overcloud(inputs.load(command))
    found = [(x.rule, x.severity, x.position.column, x.message, x.fix) for x in command.findings]
    for rule, find, *_ in (check for check in CHECKS if check.find.__module__ == flags.__name__):
        found += [
            (rule.id, x.severity or rule.severity, x.position.column, x.message, x.fix)
            for x in find(overcloud)
        ]
    return found


@pytest.mark.parametrize(
    ("release", "text"),
    [
        ("queens", "--templates --compute-scale 3 --rhel-reg --reg-m portal --reg-o o --reg-a k"),
        ("train", "--templates --deployed-server --disable-v --network n.yaml -t 90 --debug"),
        ("train", "--deployed-server -b nodes.yaml"),
        ("wallaby", "--templates -b --network-config --provision-nodes --deployed-server -y"),
        ("train", "openstack overcloud update prepare --templates -y"),
        ("queens", "overcloud ffwd-upgrade prepare --templates --yes --ceph-ansible-playbook p"),
        ("train", f"sudo openstack {ALONE} --standalone --heat-native"),
        ("zed", ALONE),
    ],
)
def test_a_command_that_the_client_takes(release, text):
    assert refusals(release, text) == []


@pytest.mark.parametrize(
    ("release", "text", "rule", "column", "message", "fix"),
    [
        ("train", "--control-flavor c", "refused-flag", 1, "The Train client refuses --control-flavor.", "Set OvercloudControllerFlavor instead."),
        ("wallaby", "--compute-scale 3", "unknown-flag", 1, "In Wallaby, openstack overcloud deploy has no flag --compute-scale.", "Set ComputeCount instead."),
        ("16.2", "--vip-file v", "unknown-flag", 1, "In Red Hat OpenStack 16.2, openstack overcloud deploy has no flag --vip-file.", "Remove it: it is in Wallaby to Zed."),
        ("train", "--templates -y", "unknown-flag", 2, "In Train, openstack overcloud deploy has no flag -y.", "Remove it: it is in Wallaby to Zed."),
        ("train", "--vendor-mode fast", "unknown-flag", 1, "In Train, openstack overcloud deploy has no flag --vendor-mode.", "Correct it, or remove it."),
        ("wallaby", "--network n.yaml", "invalid-argument", 1, "--network is short for more than one flag.", "Write --network-config or --networks-file."),
        ("train", "-b", "invalid-argument", 1, "--baremetal-deployment lacks its value.", "Add the value, or remove the flag."),
        ("train", "--libvirt-type lxc", "invalid-argument", 1, "--libvirt-type does not take this value.", "Write kvm or qemu."),
        ("train", "--stack 1st", "invalid-argument", 2, "Heat refuses this name for a stack.", "Start it with a letter, and use only letters, digits, dots, - and _."),
        ("train", "--environment-directory d", "missing-file", 2, "d is not a directory.", "Correct the path."),
        ("train", "overcloud deploy", "invalid-argument", 1, "The client refuses a deploy command that does not say where its templates are.", "Add --templates."),
        ("train", "--templates --deployed-server", "refused-flag", 2, "The Train client refuses --deployed-server without --disable-validations.", "Add --disable-validations."),
        ("train", "--deployed-server --run-validations", "refused-flag", 2, "The Train client refuses --deployed-server together with --run-validations.", "Remove one of them."),
        ("train", "--templates -b b.yaml", "refused-flag", 2, "The Train client refuses --baremetal-deployment without --deployed-server.", "Add --deployed-server."),
        ("queens", "--templates --rhel-reg --reg-org o", "refused-flag", 2, "The Queens client refuses --rhel-reg without --reg-activation-key and --reg-sat-url.", "Add --reg-activation-key and --reg-sat-url."),
        ("wallaby", "--templates --network-config", "refused-flag", 2, "The Wallaby client refuses --network-config without --baremetal-deployment.", "Add --baremetal-deployment."),
        ("wallaby", "-b --setup-only", "refused-flag", 2, "The Wallaby client refuses --baremetal-deployment together with --setup-only.", "Remove one of them."),
        ("zed", "--provision-nodes", "refused-flag", 1, "The Zed client refuses --provision-nodes.", "Provision the nodes with -b instead."),
        ("17.1", "overcloud update converge --templates", "unknown-flag", 1, "The Red Hat OpenStack 17.1 client has no openstack overcloud update converge.", "It is in Queens to Victoria. Remove the command, or name that release."),
        ("train", ALONE, "refused-flag", 1, "In Train, openstack tripleo deploy stops without --standalone.", "Add it."),
        ("zed", f"{ALONE} --standalone", "invalid-argument", 5, "In Zed, --standalone is short for --standalone-role.", "Write that, or remove it."),
        ("zed", "tripleo deploy --local-ip eth0", "invalid-argument", 3, "--local-ip takes an IP address.", "Write one, such as 192.0.2.10/24."),
    ],
)  # fmt: skip
def test_a_command_that_the_client_refuses(release, text, rule, column, message, fix):
    assert refusals(release, text) == [(rule, "error", column, message, fix)]


@pytest.mark.parametrize("flag", ["--vendor-mode", "--disable-container-prepare"])
def test_red_hats_client_may_have_more_flags(flag):
    message = f"The official Train client has no flag {flag}."
    fix = "Correct it, unless Red Hat's client adds it."
    assert refusals("16.2", flag) == [("unknown-flag", "warning", 1, message, fix)]


def test_only_later_clients_take_roles_from_an_answers_file():
    Path("a").write_text("templates: /usr/share/openstack-tripleo-heat-templates\nroles: r.yaml\n")
    message = "The Train client ignores roles in an answers file."
    fix = "Pass the file with -r."
    assert refusals("train", "--answers-file a") == [("invalid-answers", "error", 1, message, fix)]
    assert refusals("wallaby", "--answers-file a") == []


@pytest.mark.parametrize(
    ("text", "files_only", "deploys"),
    [
        ("-e a", False, False),
        ("--templates 11.3.1", False, False),
        ("--templates", False, True),
        ("--templates tht", False, True),
        ("tripleo deploy", False, True),
        ("--templates", True, False),
    ],
)
def test_whether_a_whole_deploy_is_meant(text, files_only, deploys):
    assert read_inputs(text.split(), files_only=files_only).commands[0].deploys is deploys
