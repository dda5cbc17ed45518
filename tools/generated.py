"""Checks that the generated files are current, or with --write makes them so."""

import shutil
import sys
from collections.abc import Callable
from pathlib import Path
from tempfile import TemporaryDirectory

import click

from tools.catalogs.build import catalog_files
from tools.example_folders import write_environments
from tools.rules_page import rules_page
from tools.vocabulary import VOCABULARY_FILE, vocabulary_text

ROOT = Path(__file__).resolve().parent.parent


def write_catalogs(root: Path) -> list[str]:
    folder = "composer/templates/catalogs"
    for name, text in catalog_files().items():
        _write(root, f"{folder}/{name}", text)
    return [folder]


def write_rules(root: Path) -> list[str]:
    return [_write(root, "docs/rules.md", rules_page())]


def write_vocabulary(root: Path) -> list[str]:
    return [_write(root, VOCABULARY_FILE, vocabulary_text())]


WRITERS: dict[str, Callable[[Path], list[str]]] = {
    "catalogs": write_catalogs,
    "environments": write_environments,
    "rules": write_rules,
    "vocabulary": write_vocabulary,
}


@click.command(help=__doc__)
@click.argument("kinds", nargs=-1, required=True, type=click.Choice(list(WRITERS)))
@click.option("--write", is_flag=True)
def main(kinds: tuple[str, ...], write: bool) -> None:
    with TemporaryDirectory() as scratch:
        fresh = Path(scratch)
        paths = [path for kind in kinds for path in WRITERS[kind](fresh)]
        stale = [path for path in paths if _contents(fresh / path) != _contents(ROOT / path)]
        for path in stale:
            click.echo(f"{path} {'is rewritten' if write else 'is stale: add `-- --write`'}")
            if write:
                shutil.rmtree(ROOT / path, ignore_errors=True)
                if (fresh / path).exists():
                    shutil.move(fresh / path, ROOT / path)
    click.echo(f"{len(paths) - len(stale)} of {len(paths)} were current.")
    sys.exit(1 if stale and not write else 0)


def _write(root: Path, name: str, text: str) -> str:
    (root / name).parent.mkdir(parents=True, exist_ok=True)
    (root / name).write_text(text, encoding="utf-8")
    return name


def _contents(path: Path) -> dict[Path, bytes]:
    files = [path, *path.rglob("*")] if path.is_dir() else [path]
    return {file.relative_to(path): file.read_bytes() for file in files if file.is_file()}


if __name__ == "__main__":
    main()
