"""Files as people save them give the same result as clean ones."""

import contextlib
import json
import os

import pytest

import composer
from tests.spoilt_sites import SITES, findings_of, save
from tests.unit.process import run

CLEAN = {
    "spec.yaml": """\
description: Zürich
extends: k8s
release: train
environments: [site.yaml]
roles:
  Controller: {add: [Tuned], count: 1}
  Compute: {add: [Tuned], count: 2}
parameters:
  MessageOfTheDay: |
    Grüezi
    mitenand
""",
    "site.yaml": """\
parameter_defaults:
  ControllerParameters: {TunedProfileName: leise-ü}
  ComputeParameters: {TunedProfileName: leise-ü}
""",
    "faulty.yaml": "parameter_defaults:\n  NtpServér: [ntp.example.org]\n",
    "roles.yaml": """\
- {name: Controller, tags: [primary, controller], networks: [InternalApi], ServicesDefault: []}
- {name: Compute, networks: [InternalApi], ServicesDefault: []}
""",
    "networks.yaml": """\
- name: InternalApi
  name_lower: internal_api
  vip: true
  ip_subnet: 172.16.2.0/24
  allocation_pools: [{start: 172.16.2.4, end: 172.16.3.250}]
""",
    "deploy.sh": """\
# Für Zürich
cd "$(dirname "$0")"
openstack overcloud deploy --templates \\
  -r roles.yaml -n networks.yaml \\
  -e site.yaml -e faulty.yaml
""",
}
WITH_ANCHORS = {
    "spec.yaml": CLEAN["spec.yaml"]
    .replace("Controller: {", "Controller: &tuned {")
    .replace("Compute: {add: [Tuned]", "Compute: {<<: *tuned"),
    "site.yaml": """\
parameter_defaults:
  ControllerParameters: &quiet {TunedProfileName: leise-ü}
  ComputeParameters: *quiet
""",
    "roles.yaml": """\
- {name: Controller, tags: [primary, controller], <<: &both {networks: [InternalApi],
   ServicesDefault: []}}
- {name: Compute, <<: *both}
""",
}
FORMS = {
    "CRLF": lambda name, text: text.replace("\n", "\r\n"),
    "byte-order mark": lambda name, text: "\ufeff" + text,
    "document markers": lambda name, text: f"---\n{text}...\n" if "yaml" in name else text,
    "anchors": lambda name, text: WITH_ANCHORS.get(name, text),
    "no final newline": lambda name, text: text if "|" in text else text.rstrip(),
}


def results(folder, form=lambda name, text: text, **variables):
    """The composed environment, and the findings of check without their lines."""
    folder.mkdir()
    for name, text in CLEAN.items():
        (folder / name).write_bytes(form(name, text).encode())
    env = {**os.environ, **variables}
    composed = run(folder / "spec.yaml", env=env)
    script = ["--script", folder / "deploy.sh"]
    checked = run("check", "--release", "train", "--format", "json", *script, env=env)
    assert (composed.returncode, composed.stderr, checked.stderr) == (0, "", "")
    findings = [
        (os.path.basename(f["file"]), f["rule"], f["key"], f["fix"])
        for f in json.loads(checked.stdout)["findings"]
        if f["severity"] != "note"
    ]
    return composed.stdout.replace("'", "").replace(str(folder), "."), findings


@pytest.fixture(scope="module")
def clean(tmp_path_factory):
    return results(tmp_path_factory.mktemp("forms") / "clean")


def test_the_clean_files(clean):
    environment, findings = clean
    assert "  MessageOfTheDay: |\n    Grüezi\n    mitenand\n" in environment
    assert ("faulty.yaml", "unknown-parameter", "NtpServér", "Write NtpServer.") in findings
    assert "networks.yaml" in [finding[0] for finding in findings]


@pytest.mark.parametrize("form", FORMS)
def test_each_form(tmp_path, clean, form):
    environment, findings = results(tmp_path / "site", FORMS[form])
    # Bash itself does not read such a script alike.
    others = [finding for finding in findings if finding[1] != "crlf-script"]
    assert (environment, others) == clean
    assert len(findings) - len(others) == (form == "CRLF")


@pytest.mark.parametrize("locale", ["C.UTF-8", "C"])
def test_a_folder_with_spaces_and_accents_in_any_locale(tmp_path, clean, locale):
    assert results(tmp_path / "my site à", LC_ALL=locale) == clean


def findings_on_site(folder, name, content):
    site = SITES["17.1"]
    save(folder, site.files)
    (folder / name).write_bytes(content)
    paths = {"script": folder / "deploy.sh", "undercloud_conf": folder / "undercloud.conf"}
    with contextlib.chdir(folder):
        found = composer.check(release="17.1", path_map={"/home/stack": "."}, **paths)
    return [(f.position.file, f.rule, f.message) for f in found if f.severity != "note"]


def test_a_whole_site_saved_on_windows(tmp_path):
    files = {name: text for name, text in SITES["17.1"].files.items() if name[-3:] != ".sh"}
    assert findings_on_site(tmp_path, "post.sh", b"true") == []
    save(tmp_path, {name: "\ufeff" + text.replace("\n", "\r\n") for name, text in files.items()})
    found = findings_of(SITES["17.1"], "check", tmp_path, tmp_path)
    assert [each for each in found if each.severity != "note"] == []


@pytest.mark.parametrize("name", ["roles.yaml", "networks.yaml", "baremetal.yaml", "vips.yaml"])
def test_what_the_client_opens_as_text_may_not_be_utf_16(tmp_path, name):
    message = "The file is saved as UTF-16, and the client opens it as UTF-8."
    content = SITES["17.1"].files[name].encode("utf-16")
    assert findings_on_site(tmp_path, name, content) == [(name, "invalid-yaml", message)]


def test_undercloud_conf_in_utf_16(tmp_path):
    content = SITES["17.1"].files["undercloud.conf"].encode("utf-16")
    ((_, rule, message),) = findings_on_site(tmp_path, "undercloud.conf", content)
    assert rule == "invalid-undercloud-conf"
    assert message == "The file is not UTF-8 text. It may be saved as UTF-16."


def test_a_comment_after_local_ip_is_part_of_its_value(tmp_path):
    content = SITES["17.1"].files["undercloud.conf"].replace("1/24", "1/24  # ours", 1).encode()
    ((_, _, message),) = findings_on_site(tmp_path, "undercloud.conf", content)
    assert message == "local_ip must be an address with its prefix length."
