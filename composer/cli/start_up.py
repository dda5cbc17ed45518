"""Spares a short run the work that its libraries do on import, for features that it never uses."""

import re
import sys
from typing import Any

# Packages that are known not to count on the side effects of their imports.
_IMPORTING_LAZILY = sys.stdlib_module_names | {"click", "composer", "jinja2", "jsonschema_rs"}
_compile = re.compile


class _PatternOnDemand:
    def __init__(self, *arguments: Any) -> None:
        self._arguments = arguments

    def __getattr__(self, name: str) -> Any:
        setattr(self, name, getattr(_compile(*self._arguments), name))
        return getattr(self, name)


def _compile_late_for_pyyaml(pattern: Any, flags: int = 0) -> Any:
    """One pattern of its pure parser, which libyaml makes needless, is a twentieth of a check."""
    is_pyyaml = sys._getframe(1).f_globals.get("__package__") == "yaml"
    return _PatternOnDemand(pattern, flags) if is_pyyaml else _compile(pattern, flags)


def defer_work() -> None:
    """This changes the whole process, so the Python API must not call it."""
    sys.set_lazy_imports_filter(lambda by, *_: str(by).partition(".")[0] in _IMPORTING_LAZILY)
    sys.set_lazy_imports("all")
    re.compile = _compile_late_for_pyyaml
