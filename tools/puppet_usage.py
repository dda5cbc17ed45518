"""Rebuilds composer/templates/puppet/facts/usage from clones of the Puppet modules."""

import collections
import os
import re
from collections.abc import Callable, Iterable, Iterator
from pathlib import Path

import click

from composer.templates.puppet import ABSENT, MODULES, TAKEN
from composer.templates.puppet.usage import (
    DOES,
    EVERY_NODE,
    FILLS,
    KNOWS,
    MAY,
    SETS,
    TESTS,
    USAGE,
    service_label,
)
from composer.templates.releases import RELEASES
from tools.puppet_facts import STRING_OR_COMMENT, last_commit, parse_manifest, sources
from tools.upstream import source_of

_INCLUDE = re.compile(
    r"""\b(?:include|contain|require|inherits|class\s*\{)[\s(]*['"]?(?:::)?([\w:]*\w)"""
)
# A name in quotes or in a list, or that of a defined type before its resource.
_NAME = re.compile(r"""(?:['"]|- |(?<![\w$:]))(?:::)?([a-z]\w*(?:::\w+)+)(?:['"]|\n|\s*\{)""")
# A name that a variable or a function completes.
_START = re.compile(r"""(?<![\w$:])(?:::)?((?:[a-z]\w*::){2,})[$'"A-Z]""")
_NO_USE = re.compile(r"""Class\[[^]]*]|\b(warning|fail|hiera|lookup) ?\(\s*('[^']*'|"[^"]*")""")
# Containers are configured at a step past the last.
_EVERY_DEPLOY = re.compile(r"if[\s(]*\$step >= \d[\s)]*(or\b.*)?", re.DOTALL)
_VALIDATION = re.compile(r"validate_(hash|array|bool)(?:',|\()\s*\$(\w+)\s*\)")
_KINDS = {"hash": "Hash", "array": "Array", "bool": "Boolean"}
_SERVICE_FOLDERS = ("deployment/", "docker/services/", "puppet/services/", "extraconfig/services/")


def blocks(text: str) -> Iterator[tuple[str, list[str]]]:
    """The manifest in pieces, each with the conditions and loops that it lies in."""
    # Braces in texts would upset the count.
    code = STRING_OR_COMMENT.sub(
        lambda found: "" if found[0][0] == "#" else re.sub("[{}]", "", found[0]), text
    )
    around: list[str] = []
    piece = ""
    for before, brace in re.findall(r"([^{}]*)([{}])", code):
        piece += before + brace
        bare = STRING_OR_COMMENT.sub("''", before)
        opening = re.search(r"\b(if|elsif|else|unless|case)\b.*|\|\s*$", bare, re.DOTALL)
        condition = opening[0].strip() if opening and brace == "{" else ""
        if condition or (brace == "}" and around[-1]):
            yield piece, list(filter(None, around))
            piece = ""
        around = [*around, condition] if brace == "{" else around[:-1]
    yield piece, []


class PuppetClass:
    """What one manifest may do, and what it does on every deploy."""

    def __init__(self, text: str, parameters: list[str]) -> None:
        pieces = list(blocks(text))
        self.parameters = parameters
        self.code = "".join(piece for piece, _ in pieces)
        self.sure_code = "\n".join(
            piece for piece, around in pieces if all(map(_EVERY_DEPLOY.fullmatch, around))
        )
        # A class that an `else` declares, after another branch has, is declared either way.
        declared = _INCLUDE.findall(self.code)
        self.sure_classes = {*_INCLUDE.findall(self.sure_code)} | {
            name
            for piece, around in pieces
            if around[-1:] == ["else"] and all(map(_EVERY_DEPLOY.fullmatch, around[:-1]))
            for name in _INCLUDE.findall(piece)
            if declared.count(name) > 1
        }
        self.validated = [
            (_KINDS[kind], name)
            for piece, around in pieces
            for kind, name in _VALIDATION.findall(piece)
            if name in parameters and all(_is_about(name, each) for each in around)
        ]

    @property
    def switches(self) -> list[str]:
        """Parameters that are true or false by default, and that a condition takes as they are."""
        defaults = re.findall(r"\$(\w+)\s*=\s*(?:true|false)\s*[,)]", self.code)
        tested = re.findall(r"\b(?:if|unless|and|or) +!? ?\$(\w+) +(?=\{|and\b|or\b)", self.code)
        return sorted({*defaults} & {*tested} & {*self.parameters})

    def options(self, types: set[str]) -> Iterator[str]:
        for resource, body in re.findall(r"\b(\w+)\s*\{([^{}]*)\}", self.sure_code):
            declared = re.findall(r"""['"]([\w.-]+/[\w.-]+)['"]\s*:([^;]*)""", body)
            for option, value in declared if resource in types else ():
                names = (name.removesuffix("_real") for name in re.findall(r"\$(\w+)", value))
                yield f"{resource}:{option}={next((n for n in names if n in self.parameters), '')}"

    def possible_options(self, types: set[str]) -> Iterator[tuple[str, str]]:
        for resource, body in re.findall(r"\b(\w+)\s*\{([^{}]*)\}", self.code):
            options = re.findall(r"""['"](\w+/\w+)['"]\s*:""", body) if resource in types else ()
            yield from ((resource, option) for option in options)

    def filled(self, types: set[str]) -> Iterator[str]:
        made = re.findall(r"create_resources\(\s*'(\w+)',\s*\$(\w+)\s*\)", self.sure_code)
        return (f"{n}={kind}" for kind, n in made if kind in types and n in self.parameters)


def _is_about(name: str, condition: str) -> bool:
    """Whether it only asks if the parameter was given."""
    rest = re.sub(r"is_service_default|empty|\band\b|!= undef|[\s!()]", "", condition)
    return condition.startswith("if") and not rest[2:].replace(f"${name}", "")


def named_classes(text: str, known: Iterable[str]) -> set[str]:
    """All that the text might declare."""
    text = _NO_USE.sub("", text)
    names, starts = {*_INCLUDE.findall(text), *_NAME.findall(text)}, tuple(_START.findall(text))
    return {name for name in known if name in names or name.startswith(starts)}


def _reached[T](starts: Iterable[T], following: Callable[[T], Iterable[T]]) -> set[T]:
    reached, waiting = set(), list(starts)
    while waiting:
        if (one := waiting.pop()) not in reached:
            reached.add(one)
            waiting += following(one)
    return reached


def _tree_texts(release: str) -> dict[str, str]:
    tree = Path(source_of("tripleo-heat-templates", release))
    return {
        str(path.relative_to(tree)): re.sub(r"(?m)^\s*#.*", "", path.read_text())
        for path in tree.rglob("*")
        if path.suffix in (".yaml", ".pp", ".sh", ".py", ".j2")
        if path.relative_to(tree).parts[0] not in ("ci", "releasenotes", "tools", "zuul.d")
    }


def _nesting(texts: dict[str, str]) -> dict[str, set[str]]:
    """The files that each file may take in, by path or by any mapping of a type."""

    def beside(path: str, name: str) -> str:
        return os.path.normpath(os.path.join(os.path.dirname(path), name))

    mapped = collections.defaultdict(set)
    for path, text in texts.items():
        for kind, name in re.findall(r"(OS::TripleO::[\w:]+): +(\S+\.yaml)", text):
            mapped[kind].add(beside(path, name))
    return {
        path: {
            other
            for name in re.findall(r"(?:type|get_file): +([\w:./-]+)", text)
            for each in mapped.get(name, [beside(path, name)])
            for other in (each, each.replace(".yaml", ".j2.yaml"))
            if other in texts
        }
        for path, text in texts.items()
    }


def _includers(release: str, classes: dict[str, PuppetClass]) -> Iterator[tuple[str, str, str]]:
    may = {name: named_classes(each.code, classes) for name, each in classes.items()}
    does = {name: each.sure_classes & classes.keys() for name, each in classes.items()}
    texts = _tree_texts(release)
    nested = _nesting(texts)
    named = {path: named_classes(text, classes) for path, text in texts.items()}
    for path, text in texts.items():
        if path.startswith(_SERVICE_FOLDERS) and path.endswith(".yaml"):
            label = service_label(path)
            starts = (name for each in _reached([path], nested.get) for name in named[each])
            yield from ((name, MAY, label) for name in _reached(starts, may.get))
            profiles = (n for n in _INCLUDE.findall(text) if n.startswith("tripleo::profile::"))
            sure = _reached(filter(classes.get, profiles), does.get)
            yield from ((name, DOES, label) for name in sure)
        elif path.startswith(("common/", "puppet/manifests/", "docker/docker-puppet")):
            yield from ((name, MAY, EVERY_NODE) for name in _reached(named[path], may.get))


def _facts(clones: Path, release: str) -> Iterator[tuple[str, str, str]]:
    """Each with its class, its kind and its word."""
    classes, kept, types = {}, set(), set()
    for clone in (clones / f"puppet-{module}" for module in MODULES):
        commit = last_commit(clone, release)
        for path, text in sources(clone, commit, "manifests", "lib") if commit else ():
            if "/type/" in path and r"\S+\/\S+" in text:
                types.add(Path(path).stem)
            elif path.endswith(".pp") and (manifest := parse_manifest(text)):
                classes[manifest.name] = PuppetClass(text, manifest.parameters)
                if manifest.kind == "class" and manifest.parameters:
                    kept.add(manifest.name)
    yield from (fact for fact in _includers(release, classes) if fact[0] in kept)
    for each in classes.values():
        yield from ((resource, KNOWS, option) for resource, option in each.possible_options(types))
    for name in kept:
        yield from ((name, kind, word) for kind, word in classes[name].validated)
        yield from ((name, TESTS, word) for word in classes[name].switches)
        yield from ((name, FILLS, word) for word in classes[name].filled(types))
        yield from ((name, SETS, word) for word in classes[name].options(types))


@click.command(help=__doc__)
@click.argument("clones", type=click.Path(exists=True, file_okay=False, path_type=Path))
def main(clones: Path) -> None:
    if absent := [name for name in MODULES if not (clones / f"puppet-{name}").is_dir()]:
        raise click.UsageError(f"{clones} lacks a clone of puppet-{absent[0]}.")
    facts = [set(_facts(clones, release)) for release in RELEASES]
    every = sorted(set.union(*facts))
    included = {owner for owner, kind, _ in every if kind == DOES}
    lines = collections.defaultdict(lambda: collections.defaultdict(list))
    for owner, kind, word in every:
        if kind != SETS or owner in included:
            marks = "".join(
                TAKEN if kind == KNOWS or (owner, kind, word) in each else ABSENT for each in facts
            )
            lines[owner][f"{kind} {marks}"].append(word)
    for module in MODULES:
        text = f"# From openstack/puppet-{module} (Apache-2.0), by tools/puppet_usage.py.\n"
        for owner in (each for each in lines if re.split("::|_", each)[0] == module):
            text += f"@ {owner}\n"
            text += "".join(f"{head} {' '.join(words)}\n" for head, words in lines[owner].items())
        Path(USAGE, f"{module}.txt").write_text(text)


if __name__ == "__main__":
    main()
