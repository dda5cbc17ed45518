"""environments/<spec>/, as `-o` writes it for each built-in spec, with one services/ for all."""

import re
from pathlib import Path

import composer
from composer.base.folder import write_folder
from composer.emit.companions import OWN_FOLDER
from composer.spec.builtin import builtin_specs
from composer.spec.load import load_spec

ROOT = Path(__file__).resolve().parent.parent
_OWN_TEMPLATE = re.compile(rf": ((?:\.\./)?{OWN_FOLDER}/)".encode())


def write_environments(root: Path) -> list[str]:
    for name in builtin_specs():
        # Named, so that a tree installed on this machine makes no difference.
        release = load_spec(name)[0].data["release"]
        files = composer.compose(name, release=release, deploy_path=f"/home/stack/{name}").files()
        kept = {
            path: file._replace(content=_OWN_TEMPLATE.sub(rb": ../\1", file.content))
            for path, file in files.items()
            if not path.startswith(f"{OWN_FOLDER}/")
        }
        folder = root / "environments" / name
        write_folder(str(folder), kept)
    present = {path.parent.name for path in ROOT.glob("environments/*/summary.txt")}
    return [f"environments/{name}" for name in sorted({*present, *builtin_specs()})]
