"""A preview as text or JSON."""

import json
import textwrap
from collections.abc import Iterable, Iterator, Mapping, Sequence, Sized
from typing import Any

from composer.analysis.preview import Preview
from composer.base.unknown import OPEN, with_placeholders
from composer.base.wording import counted, table
from composer.report.coverage import Coverage, coverage_of
from composer.report.lines import inert
from composer.templates.names import CONTROL_PLANE

_WIDTH = 100
# For each role in the overview. It shows fewer where there are many roles.
_MOST_HOSTS = 4
_POOLED = "<pool>"


def preview_as_text(preview: Preview) -> str:
    lines = _detail(preview) if preview.is_narrowed else _overview(preview)
    return "".join(f"{inert(line).rstrip()}\n" for line in lines) + _coverage(preview).text()


def preview_as_json(preview: Preview) -> str:
    """The hosts of a role share most of their text, so each value is written out only once."""
    texts: dict[int, str] = {}

    def host(record: Mapping[str, Any]) -> str:
        for value in record.values():
            if id(value) not in texts:
                texts[id(value)] = _json(value).replace("\n", "\n      ")
        return _object(((key, texts[id(value)]) for key, value in record.items()), "    ")

    hosts = _object(((name, host(record)) for name, record in preview.hosts.items()), "  ")
    others = {"vips": preview.vips, "coverage": _coverage(preview).record()}
    entries = [(key, _json(value).replace("\n", "\n  ")) for key, value in others.items()]
    return _object([("hosts", hosts), *entries], "") + "\n"


def outputs_as_json(preview: Preview) -> str:
    return _json(preview.outputs) + "\n"


def _json(value: Any) -> str:
    return json.dumps(value, indent=2)


def _object(entries: Iterable[tuple[str, str]], indent: str) -> str:
    body = ",\n".join(f"{indent}  {json.dumps(key)}: {text}" for key, text in entries)
    return f"{{\n{body}\n{indent}}}" if body else "{}"


def _coverage(preview: Preview) -> Coverage:
    return coverage_of([preview.overcloud.deployment])


def _overview(preview: Preview) -> Iterator[str]:
    staffed = [role for role in preview.roles if role.hosts]
    counts = f"{counted(len(preview.chosen_hosts), 'host')} in {counted(len(staffed), 'role')}"
    yield f"Stack {preview.overcloud.stack_name}: {counts}"
    most = _MOST_HOSTS if len(staffed) <= 5 else 1
    for role in staffed:
        sizes: dict[str, Sized] = {
            "host": role.hosts,
            "service": role.services,
            "container": role.container_names,
            "hiera key": role.hiera.values,
            "firewall rule": role.firewall,
        }
        yield ""
        yield f"{role.name}: {', '.join(counted(len(x), noun) for noun, x in sizes.items())}"
        shown = role.hosts if len(role.hosts) <= most + 1 else role.hosts[:most]
        networks = _own_networks(role.hosts[0].addresses)
        rows = [[host.name, *(_brief(host.addresses.get(x)) for x in networks)] for host in shown]
        yield from _table([["", *networks], *rows])
        if len(shown) < len(role.hosts):
            yield f"  and {len(role.hosts) - len(shown)} more"
    vips = preview.overcloud.evaluated.vips
    yield from ("", "Virtual IPs")
    yield from _table([[name, _brief(vips[name])] for name in _own_networks(vips)])
    yield ""
    if empty := [role.name for role in preview.roles if not role.hosts]:
        yield from textwrap.wrap(f"Roles without hosts: {', '.join(empty)}", _WIDTH)
    yield "For the detail, add --host NAME or --role NAME."


def _own_networks(addresses: Mapping[str, str]) -> list[str]:
    """Without isolation, a network only repeats the address on the control plane."""
    shared = addresses.get(CONTROL_PLANE)
    return [
        name for name, address in addresses.items() if name == CONTROL_PLANE or address != shared
    ]


def _brief(address: Any) -> str:
    return _POOLED if OPEN in str(address) else str(address or "")


def _detail(preview: Preview) -> Iterator[str]:
    (role,) = preview.roles
    shared = preview.of_role(role)
    if not preview.hosts:
        yield from (f"Role {role.name} has no hosts. Each would get this.", "")
    for name, host in preview.hosts.items():
        yield f"Host {name} (role {role.name})"
        networks = {**host["addresses"], **host["names"]}
        yield from _table(
            [[x, host["addresses"].get(x, ""), host["names"].get(x, "")] for x in networks]
        )
        yield ""
    yield f"Services ({len(shared['services'])})"
    yield from _wrapped(sorted(shared["services"]), "  ")
    yield from ("", f"Containers ({len(shared['containers'])})")
    for step, names in shared["containers_by_step"].items():
        yield from _wrapped(names, f"  {step}: ")
    for title, key in (("Firewall rules", "firewall"), ("Hiera", "hiera")):
        yield from ("", f"{title} ({len(shared[key])})")
        yield from (f"  {name}: {_inline(value)}" for name, value in shared[key].items())
    for name, host in list(preview.hosts.items())[:1]:
        yield from ("", f"NIC layout of {name}: {host['nic_layout'] or 'none is applied'}")
        yield from (f"  {x}" for entry in host["network_config"] or () for x in _interface(entry))
    yield ""


def _interface(entry: Any) -> Iterator[str]:
    if not isinstance(entry, dict):
        yield _inline(entry)
        return
    members = entry.get("members") if isinstance(entry.get("members"), list) else None
    said = ("type", "name", *(("members",) if members else ()))
    settings = (f"{key}={_inline(value)}" for key, value in entry.items() if key not in said)
    yield " ".join([*(str(entry[key]) for key in said[:2] if key in entry), *settings])
    yield from (f"  {line}" for member in members or () for line in _interface(member))


def _inline(value: Any) -> str:
    return json.dumps(value, ensure_ascii=False)


def _wrapped(words: Sequence[str], start: str) -> list[str]:
    text, indent = " ".join(words), " " * len(start)
    return textwrap.wrap(
        text, _WIDTH, initial_indent=start, subsequent_indent=indent, break_on_hyphens=False
    )


def _table(rows: Sequence[Sequence[Any]]) -> Iterator[str]:
    cells = [[with_placeholders(str(cell)) for cell in row] for row in rows]
    return (f"  {line}" for line in table(cells))
