"""Seeded damage to stock deployments. Nothing here knows the rules that are being tested.

Each deployment is one stock environment, drawn from all that the release has, and a site's own
file and templates. One mutation then hits its text, its data, its services or its templates.
"""

import copy
import random
import string
from pathlib import Path
from typing import NamedTuple

import yaml

from composer.base.document import Document

RELEASE_NAMES = ("queens", "train")

SERVICE = "OS::TripleO::Services::"
# Files that most deployments have. They are drawn as often as all the others together.
USUAL = """
    docker-ha low-memory-usage debug disable-telemetry network-environment network-isolation
    enable-swap services/barbican services/neutron-ovs ssl/tls-endpoints-public-ip
"""
# Types, and the stock templates of which a site keeps its own copy: the first that exists.
COPIED = {
    "OS::TripleO::ControllerExtraConfigPre": ["puppet/extraconfig/pre_deploy/per_node.yaml"],
    "OS::TripleO::NodeUserData": ["firstboot/userdata_root_password.yaml"],
    f"{SERVICE}Timezone": [
        "deployment/time/timezone-baremetal-ansible.yaml",
        "puppet/services/time/timezone.yaml",
    ],
}
POST_DEPLOY = """
heat_template_version: queens
parameters:
  servers: {type: json}
  EndpointMap: {type: json, default: {}}
  Greeting: {type: string, default: hello, constraints: [length: {min: 1}]}
resources:
  Script:
    type: OS::Heat::SoftwareConfig
    properties:
      group: script
      config: {str_replace: {template: echo WORD, params: {WORD: {get_param: Greeting}}}}
  Run:
    type: OS::Heat::SoftwareDeploymentGroup
    properties: {servers: {get_param: servers}, config: {get_resource: Script}}
"""
SITE = {
    "ControllerCount": 1,
    "ComputeCount": 2,
    "CloudDomain": "example.org",
    "NtpServer": ["192.0.2.5"],
    "MaxPoll": 12,
    "TimeZone": "UTC",
    "NodeRootPassword": "not-a-real-one",
    "ControllerHostnameFormat": "control-%index%",
    "ExtraConfig": {"nova::debug": True},
    "ComputeParameters": {"KernelArgs": "quiet"},
}
VALUES = [
    *(None, True, False, 0, 3, -1, 1.5, 70000),
    *("", "word", "two words", "a,b", "7", "yes", "192.0.2.9", '{"a": 1}'),
    *([], ["a", "b"], [1], [{"a": "b"}], {}, {"a": 1}, {"a": {"b": [1]}}),
]
SECTIONS = ("parameter_defaults", "parameters", "resource_registry", "parameter_merge_strategies")


# For Heat alone. It would hold the harness's port against the real type, which it does not match;
# and the deploy generates this key, whose default is invalid.
STAND_INS = f"""
resource_registry: {{OS::Neutron::Port: OS::Heat::None}}
parameter_defaults: {{CephManilaClientKey: {"Q" * 38}==}}
"""


class Mutant(NamedTuple):
    kind: str
    environments: list


def release_of(seed):
    return RELEASE_NAMES[seed % len(RELEASE_NAMES)]


def mutate(seed, tree, folder):
    """Writes the deployment to `folder`. `tree` is the rendered tree of `release_of(seed)`."""
    site = _Site(random.Random(seed), Path(tree), Path(folder))
    kind = KINDS[seed // len(RELEASE_NAMES) % len(KINDS)]
    getattr(site, kind)()
    return Mutant(kind, site.save())


def intact_site(tree, folder):
    """The site's own file, with no mutation and no stock environment."""
    return _Site(random.Random(0), Path(tree), Path(folder)).save()[-1:]


KINDS = (
    "environment_text",
    "environment_data",
    "parameter_value",
    "mapping",
    "service_list",
    "template_text",
    "template_data",
    "later_file",
)


class _Site:
    def __init__(self, chance, tree, folder):
        self.chance, self.tree, self.folder = chance, tree, folder
        self.base = _read(tree / "overcloud-resource-registry-puppet.yaml")
        self.files = {"stock.yaml": self._stock_environment()}
        self.files["own/post.yaml"] = yaml.safe_load(POST_DEPLOY)
        registry = {"OS::TripleO::NodeExtraConfigPost": "own/post.yaml"}
        for kind, paths in COPIED.items():
            path = next((tree / path for path in paths if (tree / path).exists()), None)
            if path and kind in self.base["resource_registry"]:
                registry[kind] = f"own/{path.name}"
                self.files[registry[kind]] = _read(path)
        self.templates = list(registry.values())
        self.site = {"resource_registry": registry, "parameter_defaults": copy.deepcopy(SITE)}
        self.files["site.yaml"] = self.site

    def save(self):
        for name, content in self.files.items():
            (self.folder / name).parent.mkdir(parents=True, exist_ok=True)
            (self.folder / name).write_text(content if isinstance(content, str) else _text(content))
        return [str(self.folder / name) for name in self.files if name not in self.templates]

    def environment_text(self):
        self._damage_text(self.chance.choice(["stock.yaml", "site.yaml"]))

    def template_text(self):
        self._damage_text(self.chance.choice(self.templates))

    def environment_data(self):
        self._damage_data(self.files[self.chance.choice(["stock.yaml", "site.yaml"])])

    def template_data(self):
        self._damage_data(self.files[self.chance.choice(self.templates)])

    def parameter_value(self):
        on = [path for path in self.base["resource_registry"].values() if path.endswith(".yaml")]
        path = self.chance.choice(["overcloud.yaml", self.chance.choice(on)])
        names = sorted(_read(self.tree / path).get("parameters") or SITE)
        self.site["parameter_defaults"][self.chance.choice(names)] = self.chance.choice(VALUES)

    def mapping(self):
        registry = self.base["resource_registry"]
        on = sorted(key for key, target in registry.items() if target != "OS::Heat::None")
        key, other = self.chance.choice(on), self.chance.choice(on)
        path = registry[other] if "::" in registry[other] else str(self.tree / registry[other])
        target = self.chance.choice(
            [path, path, other, key, self._typo(other), self._typo(path), "OS::Heat::None"]
        )
        key = self.chance.choice([key, key, key, key, self._typo(key), key[:-3] + "*"])
        self.site["resource_registry"][key] = target

    def service_list(self):
        name = self.chance.choice(["ControllerServices", "ComputeServices", "BlockStorageServices"])
        services = list(self.base["parameter_defaults"][name])
        place = self.chance.randrange(len(services))
        other = self.chance.choice(sorted(self.base["resource_registry"]))
        own = services[place]
        services[place : place + 1] = self.chance.choice(
            [[], [own, own], [self._typo(own)], [own.removeprefix(SERVICE)], [own, other], [None]]
        )
        as_text = self.chance.random() < 0.2
        self.site["parameter_defaults"][name] = (
            ",".join(map(str, services)) if as_text else services
        )

    def later_file(self):
        values = {**self.base["parameter_defaults"], **SITE}
        name = self.chance.choice(sorted(self.chance.choice([values, SITE])))
        value = self.chance.choice([values[name], self.chance.choice(VALUES)])
        later = self.files["later.yaml"] = {"parameter_defaults": {name: value}}
        strategy = self.chance.choice(["merge", "deep_merge", "overwrite", "append"])
        for file in self.chance.choice([[], [later], [later, self.site]]):
            file["parameter_merge_strategies"] = {name: strategy}

    def _stock_environment(self):
        folder = self.tree / "environments"
        usual = [folder / f"{name}.yaml" for name in USUAL.split()]
        others = sorted(path for path in folder.rglob("*.yaml") if ".j2." not in path.name)
        path = self.chance.choice([p for p in self.chance.choice([usual, others]) if p.exists()])
        data = _read(path) or {"parameter_defaults": {"Debug": True}}
        registry = data.get("resource_registry") or {}
        for key, target in registry.items():
            if isinstance(target, str) and "::" not in target:
                installed = target.removeprefix("/usr/share/openstack-tripleo-heat-templates/")
                start = path.parent if installed == target else self.tree
                registry[key] = str((start / installed).resolve())
        return data

    def _typo(self, word):
        # Of a path, only the part that is the same on every machine.
        start = len(str(self.tree)) if str(self.tree) in word else 0
        start += max(word.find(str(self.tree)), 0)
        at = start + int(self.chance.random() * max(len(word) - start, 1))
        here, after = word[at : at + 1], word[at + 1 : at + 2]
        letter = self.chance.choice(string.ascii_lowercase)
        typed = [after, here + here + after, after + here, letter + after, here.swapcase() + after]
        return word[:at] + self.chance.choice(typed) + word[at + 2 :]

    def _damage_text(self, name):
        lines = _text(self.files[name]).splitlines()
        at = self.chance.randrange(len(lines))
        line = lines[at]
        lines[at : at + 1] = self.chance.choice(
            [
                [],
                [line, line],
                ["  " + line],
                [line.removeprefix("  ")],
                [line.replace(": ", " ", 1)],
                [line.replace("  ", "\t", 1)],
                [self._typo(line)],
                [self._typo(line)],
            ]
        )
        self.files[name] = "\n".join(lines) + "\n"

    def _damage_data(self, data):
        parent, key = self.chance.choice(list(_places(data)))
        action = self.chance.choice(["drop", "replace", "misspell", "rename", "move"])
        if action == "drop":
            del parent[key]
        elif action == "misspell" and isinstance(parent[key], str):
            parent[key] = self._typo(parent[key])
        elif action in ("misspell", "rename") and isinstance(key, str):
            parent[self._typo(key)] = parent.pop(key)
        elif action == "move" and isinstance(key, str) and parent is not data:
            names = data if "heat_template_version" in data else SECTIONS
            homes = [name for name in names if isinstance(data.get(name, {}), dict)]
            data.setdefault(self.chance.choice(homes), {})[key] = parent.pop(key)
        else:
            parent[key] = self.chance.choice(VALUES)


def _places(value):
    for key in value if isinstance(value, dict) else range(len(value)):
        yield value, key
        if isinstance(value[key], (dict, list)):
            yield from _places(value[key])


def _read(path):
    return Document.read(str(path)).data


def _text(data):
    return yaml.safe_dump(data, sort_keys=False, width=10_000)
