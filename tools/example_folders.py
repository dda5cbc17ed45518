"""environments/<spec>/, as `-o` writes it for each built-in spec."""

from __future__ import annotations

from pathlib import Path

import composer
from composer.spec.builtin import builtin_specs
from composer.spec.load import load_spec

ROOT = Path(__file__).resolve().parent.parent


def write_environments(root: Path) -> list[str]:
    for name in builtin_specs():
        # Named, so that a tree installed on this machine makes no difference.
        release = load_spec(name)[0].data["release"]
        composer.compose(name, release=release).write(str(root / "environments" / name))
    present = {path.parent.name for path in ROOT.glob("environments/*/summary.txt")}
    return [f"environments/{name}" for name in sorted({*present, *builtin_specs()})]
