"""What each command costs on a usual site and a very large one, and how it grows on each axis."""

import functools

from tests.bench.commands import COMMANDS, NEED_A_TREE
from tests.bench.sized_site import Size, SizedSite

_LARGE = Size(roles=60, leaves=20, hosts=700)
# A size that is large enough for the axis to show, and the same with ten times as much of it.
_AXES = {
    "6 roles": (Size(roles=6, hosts=70), Size(roles=60, hosts=70)),
    "4 networks": (Size(), Size(networks=40)),
    "100 hosts": (Size(7, 6, hosts=100), Size(7, 6, hosts=1000)),
    "100 files": (Size(files=100), Size(files=1000)),
    "100 findings": (Size(findings=100), Size(findings=1000)),
}


@functools.cache
def _site(session, size):
    return SizedSite(session.scratch / "-".join(map(str, size)), size, session.seed)


def large_site(session):
    title = "3 roles and 10 nodes, and 60 roles, 20 leaves and 700 nodes"
    columns = ("Usual", "Large", "Growth")
    session.heading(title, "Command", "Templates", *columns, "Usual, in Python", *columns[1:])
    sources = {"tree": {"templates": session.wallaby}, "catalog": {"release": "17.1"}}
    for name, make in COMMANDS.items():
        for source in ["tree"] if name in NEED_A_TREE else sources:
            pair = [make(_site(session, n), session, sources[source]) for n in (Size(), _LARGE)]
            usual, large = (each.on_command_line(session) for each in pair)
            calls = [each.in_python() for each in pair]
            growth = session.held(large / usual, most=15)
            in_python = session.held(calls[1] / calls[0])
            session.row(f"`{name}`", source, usual, large, growth, *calls, in_python)


def axes(session):
    session.heading("Growth in time or memory, for ten times as many", "Command", *_AXES)
    for name, make in COMMANDS.items():
        cells = []
        for sizes in _AXES.values():
            pair = [make(_site(session, n), session, {"templates": session.wallaby}) for n in sizes]
            small, large = (each.on_command_line(session) for each in pair)
            cells.append(session.held(large.growth_from(small), most=10))
        session.row(f"`{name}`", *cells)
