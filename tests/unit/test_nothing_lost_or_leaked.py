"""No command changes an input or shows a secret, whatever the site and wherever it writes."""

import hashlib
import json
import os
import random

import pytest

from composer.base.errors import CannotRunError
from composer.base.files import replace_file
from composer.base.folder import MANIFEST, PRIVATE_MANIFEST, File, write_folder
from composer.cli.report_options import FORMATS
from tests.planted_site import DEPLOYMENT, Site


@pytest.mark.parametrize("seed", range(26))
def test_check(tmp_path, seed):
    site = Site(tmp_path, seed, slips=True)
    style = "text" if seed < 13 else FORMATS[seed % len(FORMATS)]
    report = site.run("check", *DEPLOYMENT, "--notes", "--format", style)
    assert "slip.yaml" in report.stdout
    site.run("check", *DEPLOYMENT, "--write-baseline", "baseline.json")
    assert (tmp_path / "baseline.json").exists()


@pytest.mark.parametrize("name", ["site/empty.yaml", "link/site/empty.yaml", "site.sh", "gone"])
def test_a_baseline_never_replaces_an_input(tmp_path, name):
    more = ["-e", "site/empty.yaml", "-e", "gone", "--write-baseline", name]
    assert Site(tmp_path, 1).run("check", *DEPLOYMENT, *more).exit_code == 2
    assert not (tmp_path / "gone").exists()


@pytest.mark.parametrize("style", FORMATS)
def test_a_secret_in_place_of_a_name_or_a_path(tmp_path, style):
    site, generated, chosen = Site(tmp_path, 1), "xK9q2Lm7Zp4Rt8Vw3Nb6Yc1Hd", "Sunshine2019"
    site.secrets += [generated, chosen]
    files = {
        "a.yaml": f"parameter_defaults: {{ServiceNetMap: {{NovaApiNetwork: {chosen}}}}}\n"
        f"resource_registry: {{OS::TripleO::NodeUserData: {generated}}}",
        "a.sh": f"openstack overcloud deploy --templates -e a.yaml -r {generated}",
    }
    for name, text in files.items():
        (tmp_path / name).write_text(text)
        (tmp_path / name).chmod(0o600)
    report = site.run("check", "--release", "train", "--script", "a.sh", "--format", style)
    assert all(rule in report.stdout for rule in ("unknown-network", "missing-file"))
    assert site.run("check", "--templates", generated).exit_code == 2


# Each with the exit code that shows that it did its work.
COMMANDS = {
    "explain": (0, "explain", "ExtraConfig", *DEPLOYMENT),
    "diff": (1, "diff", "site/plain.yaml", "site/env.yaml", "--release", "train"),
    "import": (0, "import", *DEPLOYMENT, "-o", "imported.yaml"),
    "upgrade": (0, "upgrade", "--to", "ussuri", *DEPLOYMENT, "--notes", "-o", "upgraded"),
    "-o": (0, "spec.yaml", "-o", "out"),
}


@pytest.mark.parametrize("seed", range(4))
@pytest.mark.parametrize("command", COMMANDS)
def test_other_commands(tmp_path, command, seed):
    code, *arguments = COMMANDS[command]
    result = Site(tmp_path, seed).run(*arguments)
    assert result.exit_code == code, result.output


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize("folder", [".", "link"])
def test_composing_into_the_folder_of_its_inputs(tmp_path, folder, seed):
    site = Site(tmp_path, seed)
    for overrides in ([], ["--set", "environments=[]"]):
        assert site.run("spec.yaml", *overrides, "-o", folder).exit_code == 0


NAMES = ("a.yaml", "b.yaml", "site/c.yaml", "site/d.yaml")


def states(paths):
    return [(path.read_bytes(), path.stat().st_mode, path.stat().st_ino) for path in paths]


def write_old_manifest(folder, names):
    digests = {name: hashlib.sha256((folder / name).read_bytes()).hexdigest() for name in names}
    (folder / MANIFEST).write_text(json.dumps({"version": 1, "files": digests}))


def test_no_sequence_of_writes_touches_an_input(tmp_path):
    written = 0
    for seed in range(150):
        chance, folder = random.Random(seed), tmp_path / str(seed)
        (folder / "site").mkdir(parents=True)
        (folder / "link").symlink_to(".")
        own = chance.sample(NAMES, chance.randrange(1, 3))
        paths = [folder / name for name in own]
        for path in paths:
            path.write_text("same")
            path.chmod(chance.choice([0o600, 0o644]))
        if chance.random() < 0.5:
            write_old_manifest(folder, own)
        before = states(paths)
        for _ in range(3):
            # A run may name them through a link.
            named = [folder / chance.choice([".", "link"]) / name for name in own]
            contents = [File(b"same"), File(b"other", 0o600), File.copy_of(str(paths[0]))]
            files = {name: chance.choice(contents) for name in chance.sample(NAMES, 2)}
            try:
                write_folder(str(folder / chance.choice([".", "link"])), files, map(str, named))
            except CannotRunError:
                pass
            else:
                written += 1
                assert all((folder / n).read_bytes() == f.content for n, f in files.items())
            assert states(paths) == before, seed
    assert written > 200


def test_a_file_that_was_an_input_once_is_never_ours(tmp_path):
    own = tmp_path / "own.yaml"
    own.write_text("a: 1")
    write_folder(str(tmp_path), {"own.yaml": File.copy_of(str(own)), "ours": File(b"")})
    write_folder(str(tmp_path), {})
    assert sorted(os.listdir(tmp_path)) == [MANIFEST, "own.yaml"]


@pytest.mark.parametrize(("spec", "stays"), [("out/spec.yaml", True), ("spec.yaml", False)])
def test_an_old_manifest_removes_nothing_among_inputs(tmp_path, spec, stays):
    (tmp_path / "out").mkdir()
    (tmp_path / "out/old.yaml").write_text("a: 1")
    write_old_manifest(tmp_path / "out", ["old.yaml"])
    write_folder(str(tmp_path / "out"), {"new.yaml": File(b"")}, [str(tmp_path / spec)])
    assert (tmp_path / "out/old.yaml").exists() == stays


@pytest.mark.parametrize("mode", [0o400, 0o600, 0o640, 0o700, 0o644])
def test_a_copy_is_no_more_readable(tmp_path, mode):
    (tmp_path / "own").write_text("a")
    (tmp_path / "own").chmod(mode)
    write_folder(str(tmp_path / "out"), {"copy": File.copy_of(str(tmp_path / "own"))})
    assert (tmp_path / "out/copy").stat().st_mode & 0o077 & ~mode == 0


def test_the_digest_of_a_private_file_is_private(tmp_path):
    for content in (b"one", b"two"):
        write_folder(str(tmp_path), {"keys": File(content, 0o600), "plain": File(b"")})
    assert list(json.loads((tmp_path / MANIFEST).read_text())["files"]) == ["plain"]
    assert (tmp_path / PRIVATE_MANIFEST).stat().st_mode & 0o077 == 0
    write_folder(str(tmp_path), {})
    assert os.listdir(tmp_path) == [MANIFEST]


def test_a_replaced_file_stays_private(tmp_path):
    (tmp_path / "a").touch(0o600)
    replace_file(str(tmp_path / "a"), "new")
    assert (tmp_path / "a").stat().st_mode & 0o777 == 0o600
