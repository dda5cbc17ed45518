"""Downloads, from a package index of the test's own on loopback."""

import functools
import hashlib
import http.server
import io
import os
import tarfile
import threading
from pathlib import Path

import pypi_simple
import pytest

from composer.base.errors import CannotRunError
from composer.cli.progress import showing_progress
from composer.templates.select import named_tree

VERSION = "11.3.1"
FILES = {"overcloud.j2.yaml": b"root", "capabilities-map.yaml": b"", "environments/a.yaml": b"{}"}


class Index:
    def __init__(self, folder, port):
        self.project = folder / "a-token/tripleo-heat-templates"
        self.project.mkdir(parents=True)
        self.server = f"http://127.0.0.1:{port}"
        self.url = f"http://user:hunter2@127.0.0.1:{port}/a-token/"

    def publish(self, files=FILES, version=VERSION, digest=None):
        name = f"tripleo-heat-templates-{version}"
        path = self.project / f"{name}.tar.gz"
        with tarfile.open(path, "w:gz") as archive:
            for member, content in files.items():
                info = tarfile.TarInfo(f"{name}/{member}")
                info.size = len(content)
                archive.addfile(info, io.BytesIO(content))
        digest = hashlib.sha256(path.read_bytes()).hexdigest() if digest is None else digest
        link = f"{path.name}#sha256={digest}" if digest else path.name
        (self.project / "index.html").write_text(f'<a href="{link}">{path.name}</a>')
        return path


class Quiet(http.server.SimpleHTTPRequestHandler):
    def log_message(self, *_):
        pass


@pytest.fixture
def index(tmp_path, monkeypatch):
    handler = functools.partial(Quiet, directory=tmp_path / "index")
    server = http.server.HTTPServer(("127.0.0.1", 0), handler)
    threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
    index = Index(tmp_path / "index", server.server_port)
    monkeypatch.setenv("PIP_INDEX_URL", index.url)
    monkeypatch.setattr(pypi_simple, "PYPI_SIMPLE_ENDPOINT", index.server)
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path / "cache"))
    monkeypatch.chdir(tmp_path)
    yield index
    server.shutdown()
    server.server_close()


def refusal(version=VERSION):
    with pytest.raises(CannotRunError) as refused:
        named_tree(version, None)
    assert os.listdir("cache/compose-env/trees") == []
    return str(refused.value).removesuffix(" Try again, or give a tree with --templates DIR.")


def test_a_version_is_downloaded_once_and_the_index_is_named(index, capsys):
    archive = index.publish()
    with showing_progress():
        tree = named_tree(VERSION, None)
    assert (tree.files, tree.description) == (
        sorted(FILES),
        "tripleo-heat-templates 11.3.1 (Train)",
    )
    assert (tree.templates_argument, tree.deploy_root[:10]) == (VERSION, "/usr/share")
    archive.unlink()
    with showing_progress():
        assert named_tree(VERSION, "16.1").release.red_hat == "16.1"
    said = capsys.readouterr().err
    assert said == f"Downloading tripleo-heat-templates 11.3.1 from {index.server}\n"


def test_a_folder_of_that_name_wins(index):
    Path(VERSION).mkdir()
    Path(VERSION, "overcloud.j2.yaml").touch()
    assert named_tree(VERSION, None).root == os.path.abspath(VERSION)


@pytest.mark.parametrize(
    "damage",
    [
        lambda root: (root / "environments/a.yaml").unlink(),
        lambda root: (root / "environments/a.yaml").write_text("[]"),
        lambda root: (root / "environments/b.yaml").touch(),
        lambda root: (root / "overcloud.j2.yaml").unlink(),
        lambda root: next(root.glob(".*")).unlink(),
    ],
    ids=["lost file", "changed file", "added file", "lost root", "lost digest"],
)
def test_a_damaged_copy_is_fetched_again(index, damage):
    index.publish()
    damage(Path(named_tree(VERSION, None).root))
    tree = named_tree(VERSION, None)
    assert {path: tree.content(path) for path in tree.files} == FILES
    assert len(os.listdir("cache/compose-env/trees")) == 1


def test_the_index_may_come_from_pips_configuration(index, tmp_path, monkeypatch):
    Path("pip.conf").write_text(f"[global]\nindex-url = {index.url}\n")
    monkeypatch.delenv("PIP_INDEX_URL")
    monkeypatch.setenv("PIP_CONFIG_FILE", str(tmp_path / "pip.conf"))
    index.publish()
    assert named_tree(VERSION, None).content("overcloud.j2.yaml") == b"root"


@pytest.mark.parametrize(("version", "digest"), [(VERSION, "0" * 64), ("17.0.0", None)])
def test_a_download_must_match_the_indexs_digest_or_the_one_that_we_know(index, version, digest):
    index.publish(version=version, digest=digest)
    assert refusal(version) == (
        f"The download of tripleo-heat-templates {version} from {index.server} "
        "is not the official file: its SHA-256 differs."
    )


def test_a_version_that_was_not_published(index):
    index.publish()
    assert refusal("11.9.0") == (
        f"{index.server} does not have tripleo-heat-templates 11.9.0. Name 11.3.1."
    )


def test_a_failed_download_does_not_show_the_indexs_password(index):
    index.publish().unlink()
    assert refusal() == (
        f"Cannot download tripleo-heat-templates 11.3.1 from {index.server} (HTTPError)."
    )


def test_an_archive_that_is_cut_short(index):
    archive = index.publish(digest="")
    archive.write_bytes(archive.read_bytes()[:60])
    assert refusal() == "The download is no whole archive."


def test_an_archive_with_a_path_outside_itself(index, tmp_path):
    index.publish({"../../escaped": b""})
    assert refusal() == "The archive holds a path outside itself."
    assert not list(tmp_path.rglob("escaped"))


@pytest.mark.parametrize("name", ["16.2", "train"])
def test_a_release_is_not_taken_for_a_version(index, name):
    with pytest.raises(CannotRunError, match=f"Write --release {name}"):
        named_tree(name, None)
