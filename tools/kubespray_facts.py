"""Records the variables of each supported Kubespray, from its source.

Run it to rewrite composer/cluster/kubernetes/facts. tests/cluster holds those files current.
"""

import json
import re
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import jinja2
import yaml
from jinja2 import nodes

from composer.base.document import leaves
from composer.base.jinja import holds_jinja
from composer.cluster.kubernetes.known_variables import KnownVariable, facts_file
from composer.cluster.kubernetes.versions import VERSIONS
from tools.upstream import source_of

_JINJA = jinja2.Environment(extensions=["jinja2.ext.do", "jinja2.ext.loopcontrols"])
# Task keys whose text is an expression without braces.
_CONDITIONS = {"when", "that", "until", "failed_when", "changed_when"}
_BUILT_IN = re.compile(
    r"ansible_.*|_.*|item|loop|omit|groups|group_names|hostvars|vars|inventory_(host|dir|file).*"
    r"|play_hosts|playbook_dir|role_path|lookup|query|q|range|dict|undef|now|namespace"
)
_KINDS = {bool: "boolean", int: "number", float: "number", str: "text", list: "list", dict: "map"}
_IMAGE = re.compile(r"\w+_(image|img)_repo")
_DOWNLOAD = re.compile(r"\w+_(download|install)_url|\w+_rh_repo_(base_url|gpgkey)")
_DOWNLOAD_SITES = ("github_url", "dl_k8s_io_url", "storage_googleapis_url", "get_helm_url")
# The tables of checksums whose versions are the only ones that can be downloaded.
_CHECKSUMS = {
    "kube_version": "kubeadm_checksums",
    "calico_version": "calicoctl_binary_checksums",
}


class KubespraySource:
    """What one checkout defines, and what its tasks and templates do with each name."""

    def __init__(self, root: Path) -> None:
        self.defaults: dict[str, list[Any]] = defaultdict(list)
        # Role variables, which win over any inventory.
        self.constants: dict[str, Any] = {}
        self.uses: dict[str, set[str]] = defaultdict(set)
        self.own: set[str] = set()
        self.choices: dict[str, list[Any]] = defaultdict(list)
        self.removed: set[str] = set()
        files = [*root.glob("*.yml"), *root.glob("playbooks/*.yml"), *root.glob("roles/**/*")]
        for path in sorted(file for file in files if file.is_file()):
            self._read(path, path.relative_to(root).parts)

    def _read(self, path: Path, parts: tuple[str, ...]) -> None:
        if {"molecule", "files"} & set(parts):
            return
        if "templates" in parts:
            self._read_template(path.read_text(encoding="utf-8"))
        elif path.suffix in (".yml", ".yaml"):
            data = yaml.load(path.read_bytes(), yaml.CSafeLoader) or {}
            for name, value in data.items() if "defaults" in parts else ():
                self.defaults[name].append(value)
            if "vars" in parts and parts[1].endswith("defaults"):
                self.constants.update(data)
            self._read_tasks(data)

    def _read_tasks(self, data: Any) -> None:
        for path, text in leaves(data):
            key = next((step for step in reversed(path) if isinstance(step, str)), "")
            if key in ("register", "loop_var", "index_var"):
                self.own.add(text)
            elif key == "removed_vars":
                self.removed.add(text)
            elif key in _CONDITIONS and not holds_jinja(text):
                self._read_template(f"{{{{ {text} }}}}")
            elif holds_jinja(text):
                self._read_template(text)
            if key == "that":
                self._read_assertion(str(text))

    def _read_assertion(self, text: str) -> None:
        if match := re.fullmatch(r"(\w+)(?: ?\| ?d\('\w+'\))? in (\[[^]]*\])", text):
            self.choices[match[1]] += yaml.safe_load(match[2])
        elif match := re.fullmatch(r"(\w+) is not defined", text):
            self.removed.add(match[1])
        elif match := re.fullmatch(r"(cloud_provider) == '(\w+)'", text):
            self.choices[match[1]].append(match[2])

    def _read_template(self, text: str) -> None:
        try:
            tree = _JINJA.parse(text)
        except jinja2.TemplateSyntaxError:
            # Text for another template language, which Ansible never renders.
            return
        local = {name.name for name in tree.find_all(nodes.Name) if name.ctx != "load"}
        for name, use in _uses(tree):
            if name not in local or use in ("defined", "default", "d"):
                self.uses[name].add(use)


def _uses(tree: nodes.Node) -> Iterator[tuple[str, str]]:
    """Each name, with the filter, test or attribute that is applied to it."""
    for name in tree.find_all(nodes.Name):
        yield name.name, ""
    for node in tree.find_all((nodes.Filter, nodes.Test, nodes.Getattr, nodes.Getitem)):
        inner = node.node
        label = getattr(node, "name", None) or getattr(node, "attr", None)
        label = label or getattr(node.arg, "value", "")
        if isinstance(inner, nodes.Name):
            yield inner.name, str(label)
        elif label and getattr(getattr(inner, "node", None), "name", "") == "hostvars":
            yield from [(label, "")] if isinstance(node, (nodes.Getattr, nodes.Getitem)) else []
    for comparison in tree.find_all(nodes.Compare):
        constants = (constant.value for constant in comparison.find_all(nodes.Const))
        if isinstance(comparison.expr, nodes.Name) and any(
            isinstance(value, str) and value.lower() not in ("true", "false") for value in constants
        ):
            yield comparison.expr.name, "compared with text"


def _kind(defaults: list[Any], uses: set[str]) -> str:
    stated = [value for value in defaults if value not in (None, "") and not holds_jinja(value)]
    kinds = {_KINDS[type(value)] for value in stated}
    if len(kinds) != 1 or (uses & {"string", "mapping", "iterable"} and kinds & {"list", "map"}):
        return "any"
    (kind,) = kinds
    if kind in ("list", "map") and not any(stated):
        # An empty default is often of the wrong one of the two kinds.
        by_use = "map" if uses & {"items", "dict2items", "combine", "keys"} else "list"
        return kind if kind == by_use and (kind == "map" or "join" in uses) else "collection"
    return "any" if kind != "text" and "compared with text" in uses else kind


def _versions(source: KubespraySource, name: str) -> list[str]:
    table = _CHECKSUMS[name]
    found = source.constants.get(table) or next(iter(source.defaults.get(table, ())), {})
    versions = [version for version, checksum in found.get("amd64", {}).items() if checksum]
    oldest = next(iter(source.defaults.get(f"{name}_min_required", ())), "")
    return [v for v in versions if holds_jinja(oldest) or _numbers(v) >= _numbers(oldest)]


def _numbers(version: str) -> list[int]:
    return [int(number) for number in re.findall(r"\d+", version)]


def _known(source: KubespraySource, name: str) -> KnownVariable:
    defaults = source.defaults.get(name, [])
    if name in source.removed or name in source.constants:
        return KnownVariable("removed" if name in source.removed else "constant")
    default = defaults[0] if defaults else None
    if isinstance(default, str) and default and not default.startswith("{{"):
        if _IMAGE.fullmatch(name):
            return KnownVariable("image", default)
        if _DOWNLOAD.fullmatch(name) or name in _DOWNLOAD_SITES:
            return KnownVariable("download", default)
    choices = _versions(source, name) if name in _CHECKSUMS else source.choices.get(name, [])
    kind = _kind(defaults, source.uses.get(name, set()))
    worth_keeping = kind in ("boolean", "number") or (choices and not holds_jinja(default))
    return KnownVariable(kind, default if worth_keeping else None, tuple(dict.fromkeys(choices)))


def facts_text(tag: str) -> str:
    source = KubespraySource(source_of("kubespray", tag))
    used = {name for name in source.uses.keys() - source.own if not _BUILT_IN.fullmatch(name)}
    lines = ["name\tkind\tdefault\tchoices"]
    for name in sorted(used | source.defaults.keys() | source.removed):
        kind, default, choices = _known(source, name)
        cells = (name, kind, "" if default is None else json.dumps(default))
        lines.append("\t".join((*cells, json.dumps(choices) if choices else "")).rstrip("\t"))
    return "\n".join(lines) + "\n"


if __name__ == "__main__":
    for each in VERSIONS:
        Path(facts_file(each)).write_text(facts_text(each), encoding="utf-8")
