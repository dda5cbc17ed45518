"""A family's word lists must load each module for every name that the module judges."""

import ast
import importlib
import inspect
import re

import pytest

from composer.checks import features, networks
from composer.checks.features import form_table, needs
from tests.unit.deployments import load

# These are read only to judge another setting, which loads the module.
READ_BESIDE = {
    "agreements": "NovaReservedHostMemory NtpPool NtpServer nova::compute::reserved_host_memory",
    "drivers": "ml2::flat_networks",
    "needs": """EnableFencing GlanceCacheEnabled NovaSchedulerLimitTenantsToPlacementAggregate
        cinder::backend dhcp::enable_""",
    "nfs": "GlanceBackend GlanceMultistoreConfig NetappShareLocation",
    "storage": """CephClientUserName CephClusterFSID CephClusterName GlanceApiOptVolumes
        GlanceNetappNfsEnabled GlanceNfsEnabled GlanceNfsShare NodeDataLookup SwiftRawDisks
        SwiftRingBuild""",
    "vlans": "NeutronBridgeMappings",
}
TABLE_DRIVEN = ("agreements", "choices", "indented", "ironic", "needs", "nfs", "storage")


@pytest.fixture(scope="module")
def declared(tmp_path_factory):
    """The parameters of all releases."""
    folder = tmp_path_factory.mktemp("site")
    catalogs = (load(folder, release=r).catalog for r in ("queens", "train", "wallaby", "zed"))
    templates = (each for catalog in catalogs for _, each in catalog.templates_mentioning(""))
    return {name for each in templates for name in each.parameters if name[0].isupper()}


@pytest.fixture
def unheeded(monkeypatch):
    """Those of the names that leave the module idle."""
    monkeypatch.setattr(features, "_names_in_use", lambda name: [name])
    monkeypatch.setattr(networks, "_own_names", lambda name: [name])

    def of(family, module, names):
        assert names
        return {name for name in names if module in family.idle_modules(name)}

    return of


def texts_in(module):
    """Each literal, and each key of a table, which may be put together."""
    nodes = ast.walk(ast.parse(inspect.getsource(module)))
    tables = (x for name, x in vars(module).items() if name.isupper() and isinstance(x, dict))
    literals = {node.value for node in nodes if isinstance(node, ast.Constant)}
    return literals.union(*tables)


@pytest.mark.parametrize(
    ("family", "name"),
    [
        *((features, name) for name in TABLE_DRIVEN),
        *((networks, name) for name in networks._SUBJECTS),
    ],
)
def test_each_parameter_that_a_module_names_loads_it(declared, unheeded, family, name):
    texts = texts_in(importlib.import_module(f"{family.__name__}.{name}"))
    # Such as "SchedulerHints", which follows a role's name.
    endings = tuple(x for x in texts if re.fullmatch(r"([A-Z][a-z]+){2,}|[A-Z]+s", str(x)))
    by_role = {f"Compute{each}" for each in endings if f"Compute{each}" in declared}
    hiera_keys = {x for x in texts if re.fullmatch(r"[a-z]\w+(::\w+)+", str(x))}
    mappings = {x for x in texts if re.fullmatch(r"OS::[\w:]+", str(x))}
    names = (texts & declared) | by_role | hiera_keys | mappings
    assert unheeded(family, name, names) == {*READ_BESIDE.get(name, "").split()}


def test_each_name_with_a_form_loads_its_module(declared, unheeded):
    names = {*form_table.FORMS, *filter(form_table.form_of, declared)}
    assert unheeded(features, "value_forms", names) == set()


def test_each_name_with_a_need_loads_its_module(declared, unheeded):
    names = {need.parameter for need in (*needs._SETTINGS, *needs._SERVICES)}
    arrays = (re.fullmatch(needs.ARRAY_ADDRESS, name) for name in declared)
    assert unheeded(features, "needs", names | {found[1] for found in arrays if found}) == set()
