"""Each built-in catalog states what its branch's tree states, for any roles and networks."""

import functools
import random

import pytest

from composer.base.document import leaves
from composer.base.errors import InputError
from composer.templates.builtin import BuiltinTree
from composer.templates.catalog import is_stock_environment
from composer.templates.releases import RELEASES
from tests.catalogs.definitions import random_networks, random_roles, spoilt
from tools.catalogs.build import branch_tree, is_data
from tools.catalogs.trimming import abridged

pytestmark = pytest.mark.parametrize("release", RELEASES)


@functools.cache
def trees(release):
    return branch_tree(release), BuiltinTree(RELEASES[release])


def template_facts(catalog, path):
    template = catalog.template(path)
    if template is None:
        return None
    parameters = {
        name: parameter._replace(default=abridged(name, parameter.default))
        for name, parameter in template.parameters.items()
    }
    # In a rendered template, only the text could confirm that hint.
    odd = template.odd_outputs and not catalog.is_rendered(path)
    return template._replace(parameters=parameters, odd_outputs=odd)


def document_facts(catalog, path):
    document = catalog.environment(path)
    data = document.data
    for entry in data if isinstance(data, list) else [data]:
        if isinstance(entry, dict):
            entry.pop("description", None)
    places = [
        (document.locate(at[:depth])[1:], document.locate(at[:depth], value=True)[1:])
        for at, _ in leaves(data)
        for depth in range(1, len(at) + 1)
    ]
    repeated = [(key.path, key.first[1:], key.last[1:]) for key in document.repeated_keys]
    return abridged("", data), places, repeated


def stated(catalog, path, *, is_document):
    try:
        return (document_facts if is_document else template_facts)(catalog, path)
    except InputError as error:
        return [finding.rule for finding in error.findings]


def differing(real, builtin, paths):
    kinds = {
        path: is_stock_environment(path) if real.is_rendered(path) else is_data(real.tree, path)
        for path in paths
        if path.endswith(".yaml")
    }
    return [
        path
        for path, is_document in kinds.items()
        for kind in [is_document and b"heat_template_version" not in real.content(path)]
        if stated(real, path, is_document=kind) != stated(builtin, path, is_document=kind)
    ]


def test_every_file_with_the_default_roles_and_networks(release):
    real, builtin = (
        t.render(t.default_roles.data, t.default_networks.data) for t in trees(release)
    )
    assert real.tree.release == RELEASES[release]
    assert builtin.paths() == real.paths()
    assert differing(real, builtin, real.paths()) == []
    assert builtin.shared_services == real.shared_services
    for fact in ("jinja_words", "plan_environments", "stock_services"):
        assert getattr(builtin.tree, fact) == getattr(real.tree, fact)


@pytest.mark.parametrize("seed", range(4))
def test_rendered_files_with_random_roles_and_networks(release, seed):
    chance = random.Random(f"{release} {seed}")
    networks = random_networks(chance)
    roles = random_roles(chance, trees(release)[1], networks)
    real, builtin = (tree.render(roles, networks) for tree in trees(release))
    assert builtin.paths() == real.paths()
    assert real.render_faults == builtin.render_faults == []
    # For some roles, a stock NIC template's layout is no YAML. A catalog holds no layouts.
    sound = [
        path
        for path in filter(real.is_rendered, real.paths())
        if "network/config/" not in path
        or stated(real, path, is_document=False) != ["invalid-yaml"]
    ]
    assert differing(real, builtin, sound) == []
    fresh = trees(release)[1].render(roles, networks)
    for name in chance.sample(sorted(real.parameter_names), 100):
        assert dict(fresh.declarations(name)).keys() == dict(real.declarations(name)).keys()


@pytest.mark.parametrize("seed", range(6))
def test_data_of_the_wrong_shape_stops_rendering_at_the_same_line(release, seed):
    chance = random.Random(f"{release} {seed}")
    networks = random_networks(chance)
    roles = random_roles(chance, trees(release)[1], networks)[:2]
    real, builtin = (
        [
            (fault.position.file.removeprefix(tree.root), fault.position.line, fault.message)
            for fault in tree.render(*spoilt(seed, roles, networks)).render_faults
        ]
        for tree in trees(release)
    )
    assert builtin == real
