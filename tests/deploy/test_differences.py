"""An empty diff, held against the real client, provisioning code and Heat.

Sites are edited at random. An edit with a diff claims nothing. Those without one are all made at
once, and the real deploy must then give what it gave before.
"""

import copy
import importlib.util
import json
import os
import random
import re

import pytest
import yaml

import composer
from composer.base.document import leaves
from tests.sampling import sampled
from tests.unit import provisioned_site
from tests.unit.deployments import write
from tools.upstream import source_of

SERVICE = "OS::TripleO::Services::"
LOOKUPS = ("ServiceData", "ServiceNetMap", "DefaultPasswords", "RoleParameters", "EndpointMap")
ROLE_SERVICES = (
    "Kernel",
    "Tuned",
    "Sshd",
    "Timezone",
    "TripleoFirewall",
    "BarbicanApi",
    "NovaCompute",
    "NovaLibvirt",
)
COMMON = {
    "service.yaml": {
        "heat_template_version": "rocky",
        "description": "A service of the site's",
        "parameters": {
            **{name: {"type": "json", "default": {}} for name in LOOKUPS},
            "RoleName": {"type": "string", "default": ""},
            "SiteLevel": {"type": "number", "default": 3},
        },
        "outputs": {
            "role_data": {
                "value": {
                    "service_name": "tuned",
                    "config_settings": {
                        "my::size": {"get_param": ["RoleParameters", "MySize"]},
                        "my::level": {"get_param": "SiteLevel"},
                        "my::text": {"get_file": "motd.txt"},
                    },
                }
            }
        },
    },
    "site.yaml": {
        "resource_registry": {
            f"{SERVICE}Tuned": "service.yaml",
            f"{SERVICE}Snmp": "OS::Heat::None",
        },
        "parameter_defaults": {
            "CloudDomain": "example.org",
            "Debug": False,
            "NtpServer": ["a.example.org", "b.example.org"],
            "NovaReservedHostMemory": 4096,
            "NovaCPUAllocationRatio": 2,
            "SiteLevel": 3,
            "TimeZone": "CET",
            "BarbicanWorkers": 2,
            "ControllerServices": [
                f"{SERVICE}{x}" for x in ("Kernel", "Tuned", "Keystone", "MySQL")
            ],
            "ComputeServices": [SERVICE + name for name in ROLE_SERVICES],
            "ComputeParameters": {"MySize": 10, "NovaReservedHostMemory": 2048, "Nonsense": 1},
            "ExtraConfig": {"a::b": 1, "a::c": None, "a::d": [1, "2", True]},
        },
    },
    "later.yaml": {"parameter_defaults": {"TimeZone": "UTC", "ExtraConfig": {"a::b": 2}}},
}
SITES = {
    "train": (COMMON, "-e site.yaml -e later.yaml"),
    "wallaby": (
        {
            **{k: yaml.safe_load(x) for k, x in provisioned_site.FILES.items() if k != "deploy.sh"},
            **COMMON,
        },
        "-n networks.yaml --vip-file vips.yaml -b baremetal.yaml"
        " -e nics.yaml -e site.yaml -e later.yaml",
    ),
}
# What people add to each kind of file, much of which only says the default again.
ADDED = [
    *(("KeystoneDebug", value) for value in ("", False, "false")),
    *(("NeutronPublicInterface", "nic1"), ("NovaWorkers", "0"), ("KernelArgs", "")),
    *(("ManilaWorkers", 4), ("NoSuchSetting", 1), ("ObjectStorageCount", 0)),
    *(("mtu", 1500), ("vip", False), ("enabled", True), ("shared", False), ("routes", [])),
    *(("managed", True), ("provisioned", True), ("vif", False), ("dns_name", "overcloud")),
    ("subnet", "external_subnet"),
]


def places(value, path=()):
    steps = value.items() if isinstance(value, dict) else enumerate(value)
    for step, item in steps:
        yield (*path, step)
        if isinstance(item, (dict, list)):
            yield from places(item, (*path, step))


def respelt(value, draw):
    if isinstance(value, bool):
        return draw.choice([str(value), int(value), "yes" if value else "no"])
    if isinstance(value, int):
        return draw.choice([str(value), float(value)])
    if isinstance(value, list):
        return draw.choice([",".join(map(str, value)), value[::-1], value + value[:1]])
    if isinstance(value, dict):
        return draw.choice([json.dumps(value), dict(reversed(value.items()))])
    return draw.choice([str(value).upper(), f"{value} ", [value]])


def edited(files, draw):
    files = copy.deepcopy(files)
    name = draw.choice([*files, "site.yaml", "site.yaml"])
    *path, last = draw.choice(list(places(files[name])) or [("parameter_defaults",)])
    holder = files[name]
    for step in path:
        holder = holder[step]
    action = draw.choice(["respell", "respell", "add", "add", "drop", "null", "change", "move"])
    if action == "add" and isinstance(holder, dict):
        holder.update([draw.choice(ADDED)])
    elif action == "move" and path == ["parameter_defaults"]:
        file, section = draw.choice(
            [
                ("later.yaml", "parameter_defaults"),
                ("site.yaml", "parameter_defaults"),
                ("later.yaml", "parameters"),
            ]
        )
        value = holder.pop(last)
        files[file] = {**files[file], section: {**(files[file].get(section) or {}), last: value}}
    elif action == "drop":
        del holder[last]
    elif action == "change":
        holder[last] = holder[last] + 1 if type(holder[last]) is int else "other"
    else:
        holder[last] = None if action == "null" else respelt(holder[last], draw)
    return files


def saved(folder, files, flags):
    for name, data in files.items():
        write(folder, name, yaml.safe_dump(data, sort_keys=False))
    write(folder, "motd.txt", "Welcome")
    write(folder, "deploy.sh", f"openstack overcloud deploy --templates {flags}\n")
    return folder


def differs(old, new, release):
    """None if a side is refused, which claims nothing either."""
    try:
        scripts = old / "deploy.sh", new / "deploy.sh"
        return bool(composer.diff(*scripts, release=release).changes)
    except composer.ComposeEnvError:
        return None


def settled(outcome):
    """The outputs' values, without the ids, passwords and keys that each deploy makes up anew."""
    root = outcome.outputs["RoleData"]["Controller"]["config_settings"][
        "mysql::server::root_password"
    ]
    identifier = outcome.environment["parameter_defaults"]["DeployIdentifier"]
    uuid = r"[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12}"
    key = r"[\w+/-]{38,43}==?|\b[A-Za-z0-9]{25}\b|(?:ssh-rsa |-----BEGIN)[\s\S]*"
    anew = re.compile(f"{root}|{identifier}|{uuid}|{key}")
    return {path: (type(x), anew.sub("made up", str(x))) for path, x in leaves(outcome.outputs)}


def instances(files, release):
    """What tripleo-ansible makes of the baremetal file, with the defaults of its later steps."""
    plugins = os.path.join(source_of("tripleo-ansible", release), "tripleo_ansible/ansible_plugins")
    spec = importlib.util.spec_from_file_location(
        "real", f"{plugins}/module_utils/baremetal_deploy.py"
    )
    spec.loader.exec_module(real := importlib.util.module_from_spec(spec))
    roles, ctlplane = copy.deepcopy(files["baremetal.yaml"]), [{"network": "ctlplane", "vif": True}]
    made = real.expand(roles, "overcloud", True, {"href": "overcloud-full"}, ctlplane)[0]
    keys = ("hostname", "name", "profile", "image", "network_config")
    return [[node.get(key) for key in keys] + [node.get("managed", True)] for node in made]


@pytest.mark.parametrize(
    ("release", "seed"),
    sampled([(release, seed) for seed in range(5) for release in SITES], [("wallaby", 0)]),
)
def test_edits_without_a_diff_change_nothing(undercloud, tmp_path, monkeypatch, release, seed):
    first, flags = SITES[release]
    old, new = saved(tmp_path / "old", first, flags), tmp_path / "new"
    monkeypatch.chdir(old)
    draw, files, verdicts = random.Random(f"{release}{seed}"), first, []
    for _ in range(120):
        if repr(candidate := edited(files, draw)) != repr(files):
            verdicts.append(differs(old, saved(new, candidate, flags), release))
            files = candidate if verdicts[-1] is False else files
    assert verdicts.count(False) >= 10
    assert verdicts.count(True) >= 30
    saved(new, files, flags)

    before, after = (undercloud(release).run_script(each) for each in (old, new))
    assert (before.refusal, after.refusal) == (None, None)
    assert before.outputs["RoleData"]["Compute"]["config_settings"]["my::size"] == 10
    assert after.generated == before.generated
    assert after.layouts == before.layouts
    assert settled(after) == settled(before)
    if "baremetal.yaml" in files:
        assert instances(files, release) == instances(first, release)
