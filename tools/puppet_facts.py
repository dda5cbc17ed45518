"""Rebuilds composer/templates/puppet/facts from clones of the Puppet modules."""

import collections
import io
import re
import subprocess
import tarfile
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

import click
import yaml

from composer.templates.puppet import (
    ABSENT,
    CLASS,
    DEFINED_TYPE,
    FACTS,
    IDLE,
    LOOKED_UP,
    MODULES,
    OTHER_MODULES,
    TAKEN,
)
from composer.templates.releases import RELEASES
from tools.upstream import source_of

STRING_OR_COMMENT = re.compile(r"""'(?:[^'\\]|\\.)*'|"(?:[^"\\]|\\.)*"|#[^\n]*""", re.DOTALL)
_HEAD = re.compile(r"^(class|define)\s+([\w:]+)\s*(\(?)", re.MULTILINE)
_ONLY_WARNS = re.compile(r"\bif\b[^{}]*\{\s*warning\(\s*''\s*\)\s*\}(?!\s*els)")
_LOOKUP = re.compile(r"""\b(?:hiera\w*|lookup)\(\s*['"]([\w:${}]+::[\w:${}]+)['"]""")
# A key that a template names other than to set it.
_MENTION = re.compile(r"""(?<![\w:])[a-z]\w*(?:::\w+)+(?![\w:]|['"]?\s*:\s)""")


class Manifest(NamedTuple):
    kind: str
    name: str
    parameters: list[str]
    # The deprecated parameters, each with what its documentation and warnings say.
    deprecated: dict[str, str]
    # The variables that the body uses for more than a warning.
    used: set[str]


def parse_manifest(text: str) -> Manifest | None:
    code = STRING_OR_COMMENT.sub(lambda found: "" if found[0][0] == "#" else "''", text)
    head = _HEAD.search(code)
    if head is None:
        return None
    parameters, end = _signature(code, head.end()) if head[3] else ([], head.end())
    used = set(re.findall(r"\$(\w+)", _ONLY_WARNS.sub("", code[end:])))
    quoted = (found for found in STRING_OR_COMMENT.findall(text) if found[0] == '"')
    used.update(name for found in quoted for name in re.findall(r"\$\{?(\w+)", found))
    marked = re.search(r"^ +# *deprecated(.*?)^\)", text, re.MULTILINE | re.DOTALL | re.IGNORECASE)
    names = re.findall(r"^[^#$\n]*\$(\w+)", marked[1], re.MULTILINE) if marked else []
    deprecated = {name: _said_of(name, text) for name in names if name in parameters}
    return Manifest(head[1], head[2], parameters, deprecated, used)


def _signature(code: str, start: int) -> tuple[list[str], int]:
    names, depth, expects_name = [], 0, True
    for token in re.compile(r"\$\w+|[()\[\]{},]").finditer(code, start):
        if token[0] in "([{":
            depth += 1
        elif token[0] in ")]}":
            if depth == 0:
                return names, token.end()
            depth -= 1
        elif depth == 0 and token[0] == ",":
            expects_name = True
        elif depth == 0 and expects_name:
            names.append(token[0][1:])
            expects_name = False
    raise ValueError("The list of parameters does not end.")


def _said_of(name: str, text: str) -> str:
    warned = re.findall(rf"if [^{{\n]*\${name}\b[^{{]*\{{\s*warning\((.*?)\)\n", text, re.DOTALL)
    documented = re.findall(rf"\[\*{name}\*\]\n((?:#.+\n)+)", text)
    return " ".join(warned + documented)


def _successor(manifest: Manifest, name: str, keys: set[str]) -> str | None:
    advice = re.split(
        r"(?i)\b(?:use|favou?r of|replaced by|renamed to)\b", manifest.deprecated[name]
    )
    for word in re.findall(r"\w+(?:::\w+)+|\w+_\w+|\w+(?= parameter)", " ".join(advice[1:])):
        for key in (word, f"{manifest.name}::{word}", f"{word}::{name}"):
            if key in keys and key != f"{manifest.name}::{name}":
                return key
    return None


def _git(clone: Path, *arguments: str) -> bytes:
    return subprocess.run(["git", "-C", clone, *arguments], capture_output=True).stdout


def last_commit(clone: Path, release: str) -> str | None:
    ends = (f"{release}-eol", f"origin/unmaintained/{release}", f"origin/stable/{release}")
    found = (_git(clone, "rev-parse", "-q", "--verify", f"{end}^{{commit}}") for end in ends)
    return next((commit.decode().strip() for commit in found if commit), None)


def pinned_commit(clones: Path, module: str, release: str) -> str:
    """What RDO last built of a module. Retired releases are only in rdoinfo's history."""
    rdoinfo, clone, path = clones / "rdoinfo", clones / f"puppet-{module}", f"tags/{release}.yml"
    changed = _git(rdoinfo, "log", "-1", "--format=%H %cI", "--diff-filter=AM", "--", path)
    last, date = changed.decode().split()
    packages = yaml.load(_git(rdoinfo, "show", f"{last}:{path}"), yaml.CSafeLoader)["packages"]
    tags = next(each["tags"] for each in packages if each["project"] == f"puppet-{module}")
    if tags[release] is None:
        # With no pin RDO followed master, whose last commit may have retired the module.
        newest = ("log", "-1", "--first-parent", "--format=%H", "--diff-filter=AM")
        found = _git(clone, *newest, f"--before={date}", "origin/master", "--", "manifests")
    else:
        pin = tags[release]["source-branch"].replace("stable/", "origin/stable/")
        found = _git(clone, "rev-parse", "--verify", f"{pin}^{{commit}}")
    return found.decode().strip()


def sources(clone: Path, commit: str, *wanted: str) -> Iterator[tuple[str, str]]:
    folders = _git(clone, "ls-tree", "--name-only", commit, *wanted).decode()
    with tarfile.open(fileobj=io.BytesIO(_git(clone, "archive", commit, *folders.split()))) as tar:
        for member in filter(tarfile.TarInfo.isfile, tar):
            yield member.name, tar.extractfile(member).read().decode()


def _named_by_templates(release: str) -> set[str]:
    tree = Path(source_of("tripleo-heat-templates", release))
    folders = (
        "common",
        "deployment",
        "docker",
        "extraconfig",
        "puppet",
        "container_config_scripts",
    )
    paths = (path for folder in folders for path in (tree / folder).rglob("*"))
    lines = (
        line
        for path in paths
        if path.suffix in (".yaml", ".pp", ".sh", ".py", ".j2")
        for line in path.read_text().splitlines()
        if "::" in line and not line.lstrip().startswith("#")
    )
    return {key for line in lines for key in _MENTION.findall(line)}


class Recording:
    def __init__(self) -> None:
        self.commits: dict[str, list[str]] = collections.defaultdict(list)
        # By module, heading and name: a mark for each release.
        self.marks = collections.defaultdict(lambda: collections.defaultdict(dict))
        self.successors: dict[str, str] = {}

    def add(self, clones: Path, release: str) -> None:
        texts: list[tuple[str, str]] = []
        commits = {name: last_commit(clones / f"puppet-{name}", release) for name in MODULES}
        commits |= {name: pinned_commit(clones, name, release) for name in OTHER_MODULES}
        for module, commit in commits.items():
            if commit:
                self.commits[module].append(f"= {release} {commit}")
                folders = ("manifests", "templates") if module in MODULES else ("manifests",)
                texts += sources(clones / f"puppet-{module}", commit, *folders)
        everything = "\n".join(text for _, text in texts)
        borrowed = set(re.findall(r"\$\{?(?:::)?(\w+(?:::\w+)+)", everything))
        in_templates = {
            word
            for path, text in texts
            if not path.endswith(".pp")
            for word in re.findall(r"@(\w+)", text)
        }
        parsed = (parse_manifest(text) for path, text in texts if path.endswith(".pp"))
        manifests = [manifest for manifest in parsed if manifest]
        keys = {f"{each.name}::{name}" for each in manifests for name in each.parameters}
        for manifest in manifests:
            heading = f"{CLASS if manifest.kind == 'class' else DEFINED_TYPE} {manifest.name}"
            self._mark(manifest.name, heading, "", release, TAKEN)
            for name in manifest.parameters:
                key = f"{manifest.name}::{name}"
                is_used = name in manifest.used or name in in_templates or key in borrowed
                # Other makers' modules have their own ways to mark and to read a parameter.
                is_ours = key.partition("::")[0] in MODULES
                is_idle = is_ours and name in manifest.deprecated and not is_used
                self._mark(key, heading, name, release, IDLE if is_idle else TAKEN)
                if name in manifest.deprecated and (later := _successor(manifest, name, keys)):
                    self.successors[key] = later
        looked_up = {re.sub(r"\$\{[^}]*\}", "*", key) for key in _LOOKUP.findall(everything)}
        for key in looked_up | (_named_by_templates(release) - {each.name for each in manifests}):
            self._mark(key, LOOKED_UP, key, release, TAKEN)

    def _mark(self, key: str, heading: str, name: str, release: str, mark: str) -> None:
        self.marks[key.partition("::")[0]][heading].setdefault(name, {})[release] = mark

    def lines(self, module: str) -> Iterator[str]:
        source = (
            f"openstack/puppet-{module} (Apache-2.0)"
            if module in MODULES
            else f"puppet-{module}, as RDO pinned it"
        )
        yield f"# From {source}, by tools/puppet_facts.py."
        yield from self.commits[module]
        for heading, names in sorted(self.marks[module].items()):
            by_marks = collections.defaultdict(list)
            for name, marks in sorted(names.items()):
                by_marks["".join(marks.get(release, ABSENT) for release in RELEASES)].append(name)
            yield f"@ {heading}"
            yield from (" ".join([marks, *filter(None, each)]) for marks, each in by_marks.items())
        for key, later in sorted(self.successors.items()):
            if key.startswith(f"{module}::"):
                yield f"> {key} {later}"


@click.command(help=__doc__)
@click.argument("clones", type=click.Path(exists=True, file_okay=False, path_type=Path))
def main(clones: Path) -> None:
    needed = ["rdoinfo", *(f"puppet-{name}" for name in (*MODULES, *OTHER_MODULES))]
    if absent := [name for name in needed if not (clones / name).is_dir()]:
        raise click.UsageError(f"{clones} lacks a clone of {absent[0]}.")
    recording = Recording()
    for release in RELEASES:
        recording.add(clones, release)
    for module in (*MODULES, *OTHER_MODULES):
        Path(FACTS, f"{module}.txt").write_text("\n".join(recording.lines(module)) + "\n")


if __name__ == "__main__":
    main()
