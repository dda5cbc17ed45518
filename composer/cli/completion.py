"""What a shell offers on Tab."""

from typing import Any
lazy import glob
lazy import shlex

lazy from click.shell_completion import CompletionItem

from composer.templates.releases import RED_HAT_NUMBERS, RELEASES
lazy from composer.spec.builtin import builtin_specs


def spec_names(incomplete: str) -> list[CompletionItem]:
    return [CompletionItem(name) for name in builtin_specs() if name.startswith(incomplete)]


def complete_file(_ctx: Any, _param: Any, incomplete: str) -> list[CompletionItem]:
    return [CompletionItem(incomplete, type="file")]


def complete_spec(ctx: Any, param: Any, incomplete: str) -> list[CompletionItem]:
    """A shell drops the names if it is also told to offer files, so those are listed here."""
    names = spec_names(incomplete)
    if not names:
        return complete_file(ctx, param, incomplete)
    files = sorted(glob.glob(f"{incomplete}*.yaml") + glob.glob(f"{incomplete}*.sh"))
    return [*names, *(CompletionItem(file) for file in files if file == shlex.quote(file))]


def complete_release(_ctx: Any, _param: Any, incomplete: str) -> list[str]:
    return [name for name in (*RELEASES, *RED_HAT_NUMBERS) if name.startswith(incomplete)]
