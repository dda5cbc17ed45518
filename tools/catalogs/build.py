"""The facts of each branch, and the files in which the branches share them."""

import itertools
import json
import re
from collections import defaultdict
from collections.abc import Iterator

from composer.templates import facts
from composer.templates.catalog import is_stock_environment
from composer.templates.folder import FolderCatalog, FolderTree
from composer.templates.names import PROJECT
from composer.templates.releases import RELEASES
from composer.templates.render import JINJA_SUFFIX, renderings
from composer.templates.template import Template
from tools.catalogs.outlines import jinja_outline, plain_outline
from tools.catalogs.trimming import abridged, of_data, of_outputs, of_version
from tools.upstream import row_of, source_of

_HEADER = "# Facts of tripleo-heat-templates (Apache-2.0). Written by `tox -e catalogs -- --write`."
_TYPE_WORDS = {kind: word for word, kind in facts.TYPE_WORDS.items()}
_ENVIRONMENT = re.compile(r"(?m)^(resource_registry|parameter_defaults):")
_DATA_FILE = re.compile(
    r"roles/.*|(.*/)?\w*(roles|network|vip)_data[^/]*|(network-data|baremetal|plan)-samples/.*"
    r"|plan-environment\.yaml|j2_excludes\.yaml"
)


def branch_tree(release_name: str) -> FolderTree:
    return FolderTree(str(source_of(PROJECT, release_name)))


def catalog_files() -> dict[str, str]:
    """The text of each file of the catalogs' folder."""
    by_release = {name: release_facts(branch_tree(name)) for name in RELEASES}
    files = {
        facts.file_name(first, last): defaultdict(list)
        for first, last in itertools.combinations_with_replacement(RELEASES, 2)
    }
    for heading, fact in sorted(set().union(*by_release.values())):
        for holds, run in itertools.groupby(RELEASES, lambda r: (heading, fact) in by_release[r]):  # noqa: B023
            if holds:
                names = list(run)
                files[facts.file_name(names[0], names[-1])][heading].append(fact)
    return {name: _text(blocks) for name, blocks in files.items()}


def release_facts(tree: FolderTree) -> set[tuple[str, str]]:
    """Each under its heading. An outline's lines are in order, so it is a single fact."""
    catalog = tree.render(tree.default_roles.data, tree.default_networks.data)
    row = row_of(PROJECT, tree.release.name)
    return {
        (facts.ORIGIN, f"commit {row['commit'][:9]} ({row['date']})"),
        *((facts.JINJA_WORDS, word) for word in tree.jinja_words),
        *((facts.SHARED_SERVICES, key) for key in catalog.shared_services),
        *((path, fact) for path in tree.files for fact in ("", *_file_facts(catalog, path))),
    }


def is_data(tree: FolderTree, path: str) -> bool:
    """Whether a command could name the file as an environment or as data."""
    named = is_stock_environment(path) or _DATA_FILE.fullmatch(path)
    return path.endswith(".yaml") and bool(named or _ENVIRONMENT.search(tree.text(path)))


def _file_facts(catalog: FolderCatalog, path: str) -> Iterator[str]:
    tree = catalog.tree
    text = tree.text(path)
    if path.endswith(JINJA_SUFFIX):
        yield "\n".join(jinja_outline(tree, path))
        yield from _beside_outline(tree, path)
    elif path.endswith(".yaml") and "heat_template_version" in text and catalog.template(path):
        template = catalog.template(path)
        yield from _template_facts(template)
        yield "\n".join(plain_outline(text, of_outputs if template.odd_outputs else of_version))
    elif is_data(tree, path):
        yield "\n".join(plain_outline(text, of_data)) or facts.EMPTY


def _beside_outline(tree: FolderTree, source: str) -> Iterator[str]:
    roles, networks = tree.default_roles.data[:1], [{"name": "Storage", "vip": True}]
    path = next(iter(renderings([source], tree.release, roles, networks, ())))
    if not is_stock_environment(path) and (template := tree.render(roles, networks).template(path)):
        if template.service_name:
            yield f"service {template.service_name}"
        for name, parameter in template.parameters.items():
            if parameter.role_specific:
                yield f"role-specific {name}"


def _template_facts(template: Template) -> Iterator[str]:
    yield f"service {template.service_name}" if template.service_name else "template"
    if template.odd_outputs:
        yield "odd-outputs"
    for name, parameter in template.parameters.items():
        flags = (flag for flag in facts.FLAGS if getattr(parameter, flag))
        line = " ".join([_TYPE_WORDS[parameter.type], name, *flags])
        if parameter.default is not None:
            line += f" = {_json(abridged(name, parameter.default))}"
        yield f"{line}\t{_json(parameter.constraints)}" if parameter.constraints else line
    for use in template.uses:
        yield " ".join(["may-use" if use.conditional else "use", use.type, *use.properties])


def _json(value: object) -> str:
    return json.dumps(value, separators=(",", ":"))


def _text(blocks: dict[str, list[str]]) -> str:
    lines = [_HEADER]
    for heading, stated in blocks.items():
        lines += [f"@ {heading}", *filter(None, stated)]
    return "\n".join(lines) + "\n"
