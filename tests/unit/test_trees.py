"""Template trees in folders: which release they are, how they render, and what is kept of them."""

import os
import shutil

import pytest

import composer
from composer.base.errors import InputError
from composer.templates.folder import FolderTree
from composer.templates.releases import RELEASES, release_named
from tests.trees import published_tree
from tests.unit.process import invoke, run

HA = "environments/docker-ha.yaml"
BROKEN = "parameter_defaults:\n{% for role in roles %}\n  {{role.name}}Count: 1\n"
HUGE = """parameter_defaults:
  ExtraConfig:
{% for a in range(100000) %}{% for b in range(100000) %}    k{{a}}_{{b}}: 1
{% endfor %}{% endfor %}
"""


def copy_of(release, folder):
    unused = shutil.ignore_patterns("releasenotes", "ci")
    return shutil.copytree(published_tree(release), folder / "tree", ignore=unused)


@pytest.fixture
def small(tmp_path, monkeypatch):
    """A tree of a few files, with a cache of its own."""
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path / "cache"))
    template = "heat_template_version: rocky\nparameters:\n  Size: {type: number}\n"
    files = {
        "overcloud.j2.yaml": "{% include 'common/steps.j2' %}",
        "common/steps.j2": template,
        "common/other.j2.yaml": "{% include 'part.yaml' %}",
        "common/part.yaml": template,
        "deployment/plain.yaml": template,
    }
    for name, text in files.items():
        (tmp_path / "tree" / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / "tree" / name).write_text(text)
    return tmp_path / "tree"


def parameters(folder, path):
    catalog = FolderTree(str(folder)).render([{"name": "Gpu"}], [])
    names = set(catalog.template(path).parameters)
    catalog.save()
    return names


@pytest.mark.parametrize("release", RELEASES)
def test_a_trees_release_is_detected(release):
    assert FolderTree(published_tree(release)).release == RELEASES[release]


@pytest.mark.parametrize(
    ("telltale", "path", "text", "label"),
    [
        ("capabilities-map.yaml", "plan-environment.yaml", f"environments:\n- path: {HA}", "16"),
        ("puppet/services/ceph-base.yaml", "plan-environment.yaml", f"  - path: {HA}", "13"),
        (
            "network/network.network.j2.yaml",
            "deployment/nova/nova-compute-container-puppet.yaml",
            "default: 'x86_64=pc-q35-rhel9.0.0'",
            "17",
        ),
    ],
)
def test_red_hats_tree_is_recognised(small, telltale, path, text, label):
    for name, content in ((telltale, ""), (path, text)):
        (small / name).parent.mkdir(parents=True, exist_ok=True)
        (small / name).write_text(content)
    assert FolderTree(str(small)).description == f"{small} (Red Hat OpenStack {label})"


def test_a_tree_given_with_red_hats_number_keeps_its_own_contents():
    tree = FolderTree(published_tree("train"), release_named("16.2"))
    assert HA not in tree.plan_environments
    assert tree.document(HA).data["parameter_defaults"]["ContainerCli"] == "docker"


def test_every_jinja_file_is_rendered_whether_or_not_it_is_used(tmp_path):
    tree = copy_of("zed", tmp_path)
    files = {
        "broken.j2.yaml": BROKEN,
        "huge.j2.yaml": HUGE,
        "include.j2.yaml": 'parameter_defaults:\n{% include "common.yaml" %}\n',
        "common.yaml": "  TimeZone: UTC\n",
    }
    for name, text in files.items():
        (tree / "environments" / name).write_text(text)
    findings = composer.check(
        ["-e", tree / "environments/include.yaml"], templates=tree, quick=True
    )
    errors = [finding for finding in findings if finding.severity == "error"]
    assert [(f.rule, os.path.basename(str(f.position))) for f in errors] == [
        ("render-failed", "broken.j2.yaml:3:1"),
        ("input-limit", "huge.j2.yaml:3:1"),
    ]
    assert errors[1].message == (
        "environments/huge.j2.yaml was not rendered to its end: "
        "it loops too often, or makes too much text."
    )


def test_a_source_that_fails_for_every_role_is_reported_once(small):
    (small / "common/role.role.j2.yaml").write_text("{{role.name}}\n{{ role.a.b }}")
    roles = [{"name": "One"}, {"name": "Two"}]
    (fault,) = FolderTree(str(small)).render(roles, []).render_faults
    assert (fault.position.line, fault.message) == (
        2,
        "common/role.role.j2.yaml cannot be rendered: 'dict object' has no attribute 'a'.",
    )


def test_only_a_roles_or_networks_own_file_can_be_excluded(small):
    (small / "role.role.j2.yaml").write_text("{{role}}")
    (small / "j2_excludes.yaml").write_text("name: [one-role.yaml, overcloud.yaml]")
    catalog = FolderTree(str(small)).render([{"name": "One"}, {"name": "Two"}], [])
    assert (catalog.has("one-role.yaml"), catalog.has("overcloud.yaml")) == (False, True)
    assert catalog.content("two-role.yaml") == b"Two"


def test_a_template_cannot_change_the_roles_data(small):
    (small / "a.j2.yaml").write_text("{{ roles[0].tags.append('x') }}")
    roles = [{"name": "Gpu", "tags": []}]
    assert FolderTree(str(small), RELEASES["train"]).render(roles, []).render_faults == []
    assert roles == [{"name": "Gpu", "tags": []}]


def test_a_template_cannot_reach_python_while_it_is_rendered(small):
    (small / "overcloud.j2.yaml").write_text("\n{{ roles.__class__.__mro__ }}")
    with pytest.raises(InputError) as refused:
        parameters(small, "overcloud.yaml")
    (finding,) = refused.value.findings
    assert (finding.rule, finding.position.line) == ("render-failed", 2)


@pytest.mark.parametrize(
    ("source", "path"),
    [
        ("deployment/plain.yaml", "deployment/plain.yaml"),
        ("common/steps.j2", "overcloud.yaml"),
        ("common/part.yaml", "common/other.yaml"),
    ],
)
def test_the_cache_sees_a_change_that_keeps_size_and_time(small, source, path):
    assert parameters(small, path) == {"Size"}
    file = small / source
    before = file.stat()
    file.write_text(file.read_text().replace("Size:", "Site:"))
    os.utime(file, ns=(before.st_atime_ns, before.st_mtime_ns))
    assert parameters(small, path) == {"Site"}


@pytest.mark.parametrize("damage", [b"", b"1\n[]", b"\xff\x00", None])
def test_a_damaged_cache_changes_nothing(small, tmp_path, damage):
    parameters(small, "overcloud.yaml")
    (stored,) = (tmp_path / "cache").rglob("*.jsonl")
    stored.write_bytes(stored.read_bytes().replace(b"Size", b"Site") if damage is None else damage)
    assert parameters(small, "overcloud.yaml") == {"Size"}


def test_a_cache_that_cannot_be_written_changes_nothing(small, tmp_path):
    (tmp_path / "cache").write_text("in the way")
    assert parameters(small, "overcloud.yaml") == {"Size"}


def test_a_roles_file_that_was_valid_is_judged_again_once_it_changes(tmp_path):
    roles = tmp_path / "roles.yaml"

    def faults(more):
        roles.write_text(f"- {{name: Worker, ServicesDefault: []{more}}}")
        found = composer.check(["-r", roles], templates=published_tree("zed"), quick=True)
        return [each.message for each in found if each.rule == "roles-shape"]

    # Rendering is not given tags that are no list, so both files share one cache.
    assert faults("") == []
    assert faults(", tags: primary") == ["Worker.tags must be a list, but is text."]


def test_a_remembered_declarer_is_dropped_once_it_no_longer_declares(small):
    def declarer():
        catalog = FolderTree(str(small)).render([{"name": "A"}], [])
        found = catalog.declarer("Moved")
        catalog.save()
        return found

    for name, other in ("ab", "ba"):
        template = "heat_template_version: rocky\nparameters: {Moved: {type: string}}\n"
        (small / f"{name}.yaml").write_text(template)
        (small / f"{other}.yaml").write_text(template.replace("Moved", "Other"))
        assert [declarer(), declarer()] == [f"{name}.yaml"] * 2


@pytest.mark.parametrize("text", ["{{ roles[0].name }}", "{{ roles[0].absent.name }}"])
def test_looking_ahead_finds_the_same_faults(tmp_path, monkeypatch, text):
    tree = shutil.copytree(published_tree("zed"), tmp_path / "tree")
    (tree / "environments/site.j2.yaml").write_text(text)
    words = ["check", "--quick", "--files-only", "--templates", str(tree)]
    ahead = run(*words)
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path / "other"))
    assert invoke(*words).stdout == ahead.stdout
    assert ("site.j2.yaml cannot be rendered" in ahead.stdout) == ("absent" in text)
