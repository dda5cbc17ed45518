"""The composed environment file."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

from composer.base.yaml_writer import Noted, dump
from composer.deployment.files import Location
from composer.deployment.layer import DEFAULTS, REGISTRY
from composer.emit.layout import Layout
from composer.spec.entries import COMPOSED_FILE, Entry
from composer.spec.resolve import Plan


def render(plan: Plan, entries: Sequence[Entry], layout: Layout, needs: Sequence[str]) -> str:
    """`needs` are the files outside the tree that the environment leans on."""
    sections = {}
    for name in (REGISTRY, DEFAULTS):
        body: dict[str, Any] = {}
        heading = None
        for entry in (entry for entry in entries if entry.section == name):
            value = layout.path(entry.value) if isinstance(entry.value, Location) else entry.value
            comment = [*(["", entry.heading] if entry.heading != heading else ()), *entry.remarks]
            body[entry.key] = Noted(value, "\n".join(comment)) if comment else value
            heading = entry.heading
        if body:
            sections[name] = Noted(body, "")
    return dump(sections, _header(plan, layout, needs))


def title(plan: Plan) -> list[str]:
    release, description = plan.resolved.release, plan.spec.data.get("description")
    vendor = f" (Red Hat OpenStack {release.red_hat})" if release.red_hat else ""
    return [
        *(description.strip().splitlines() if description else ()),
        f"Composed by compose-env from the spec {plan.spec.name}, for {release.title}{vendor}.",
    ]


def _header(plan: Plan, layout: Layout, needs: Sequence[str]) -> list[str]:
    header = [*title(plan), "", f"With this file saved as {COMPOSED_FILE}, deploy it with:"]
    header += [f"  {line}" for line in layout.command()]
    if needs:
        header += ["", "It needs these files from outside the templates:"]
        header += [f"  {path}" for path in needs]
    return header
