"""Spares a short run the work that its libraries do on import, for features that it never uses."""

import os
import re
import sys
from collections.abc import Sequence
from importlib.machinery import ModuleSpec, SourceFileLoader
lazy import inspect
lazy from typing import Any

lazy import click.core

# Packages that are known not to count on the side effects of their imports.
_IMPORTING_LAZILY = sys.stdlib_module_names | {"click", "composer", "jinja2", "jsonschema_rs"}
_compile = re.compile


class _PatternOnDemand:
    def __init__(self, *arguments: Any) -> None:
        self._arguments = arguments

    def __getattr__(self, name: str) -> Any:
        setattr(self, name, getattr(_compile(*self._arguments), name))
        return getattr(self, name)


def _compile_late_for_parsers(pattern: Any, flags: int = 0) -> Any:
    """Their patterns serve pure parsers, in whose place the ones in C run."""
    is_parser = sys._getframe(1).f_globals.get("__package__") in ("json", "yaml")
    return _PatternOnDemand(pattern, flags) if is_parser else _compile(pattern, flags)


class _InspectOnDemand:
    """click loads that module to dedent each option's help, although ours have one line."""

    def cleandoc(self, text: str) -> str:
        return inspect.cleandoc(text) if "\n" in text else text

    def __getattr__(self, name: str) -> Any:
        return getattr(inspect, name)


class _OwnModules:
    """A check loads some 200 of them, and the usual search for them takes some 3% of its time."""

    @staticmethod
    def find_spec(name: str, path: Sequence[str] | None, _: object = None) -> ModuleSpec | None:
        if not path or not name.startswith("composer."):
            return None
        file = f"{path[0]}/{name.rpartition('.')[2]}.py"
        if not os.access(file, os.R_OK):
            return None
        spec = ModuleSpec(name, SourceFileLoader(name, file), origin=file)
        spec.has_location = True
        return spec


def defer_work() -> None:
    """This changes the whole process, so the Python API must not call it."""
    sys.set_lazy_imports_filter(lambda by, *_: str(by).partition(".")[0] in _IMPORTING_LAZILY)
    sys.set_lazy_imports("all")
    sys.meta_path.insert(0, _OwnModules)
    re.compile = _compile_late_for_parsers
    vars(click.core)["inspect"] = _InspectOnDemand()
