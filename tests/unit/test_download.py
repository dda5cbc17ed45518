"""Downloads, from a package index of the test's own on loopback."""

import functools
import hashlib
import http.server
import io
import os
import tarfile
import threading
from pathlib import Path

import pytest

from composer.base.errors import CannotRunError
from composer.cli.progress import progress_bar
from composer.templates.official import download_progress, official_tree
from composer.templates.releases import RELEASES

NAME = "tripleo-heat-templates-17.0.0"


@pytest.fixture
def publish(tmp_path, monkeypatch):
    project = tmp_path / "index/tripleo-heat-templates"
    project.mkdir(parents=True)
    (project / "index.html").write_text(f'<a href="{NAME}.tar.gz">{NAME}.tar.gz</a>')
    handler = functools.partial(http.server.SimpleHTTPRequestHandler, directory=project.parent)
    server = http.server.HTTPServer(("127.0.0.1", 0), handler)
    threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
    monkeypatch.setenv("PIP_INDEX_URL", f"http://user:hunter2@127.0.0.1:{server.server_port}/")
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path / "cache"))

    def publish(member):
        with tarfile.open(project / f"{NAME}.tar.gz", "w:gz") as archive:
            archive.addfile(tarfile.TarInfo(member), io.BytesIO())
        digest = hashlib.sha256((project / f"{NAME}.tar.gz").read_bytes()).hexdigest()
        return RELEASES["zed"]._replace(sha256=digest)

    yield publish
    server.shutdown()
    server.server_close()


def refusal(release, tmp_path):
    with pytest.raises(CannotRunError) as refused:
        official_tree(release)
    assert os.listdir(tmp_path / "cache/compose-env/trees") == []
    return str(refused.value).removesuffix(" Try again, or give a tree with --templates DIR.")


def test_a_tree_is_downloaded_once_from_the_users_index(publish, tmp_path, capsys):
    release = publish(f"{NAME}/overcloud.j2.yaml")
    token = download_progress.set(progress_bar)
    folder = official_tree(release)
    download_progress.reset(token)
    assert os.listdir(folder) == ["overcloud.j2.yaml"]
    assert "Downloading the Zed templates" in capsys.readouterr().err
    next(tmp_path.rglob("*.tar.gz")).unlink()
    assert official_tree(release) == folder


def test_the_index_may_come_from_pips_configuration(publish, tmp_path, monkeypatch):
    settings = tmp_path / "pip.conf"
    settings.write_text(f"[global]\nindex-url = {os.environ['PIP_INDEX_URL']}\n")
    monkeypatch.delenv("PIP_INDEX_URL")
    monkeypatch.setenv("PIP_CONFIG_FILE", str(settings))
    assert Path(official_tree(publish(f"{NAME}/marker")), "marker").exists()


def test_an_altered_download(publish, tmp_path):
    publish(f"{NAME}/overcloud.j2.yaml")
    assert refusal(RELEASES["zed"], tmp_path) == (
        "The download of tripleo-heat-templates 17.0.0 is not the official file: "
        "its SHA-256 differs."
    )


def test_a_failed_download_does_not_show_the_indexs_password(publish, tmp_path):
    assert refusal(RELEASES["zed"], tmp_path) == (
        "Cannot download tripleo-heat-templates 17.0.0 from your package index (HTTPError)."
    )


def test_an_archive_with_a_path_outside_itself(publish, tmp_path):
    assert refusal(publish("../../escaped"), tmp_path) == "The archive holds a path outside itself."
    assert not list(tmp_path.rglob("escaped"))
