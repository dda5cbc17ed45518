"""What remains for the operator after a conversion, in order."""

import textwrap
from collections.abc import Iterator, Sequence

from composer.base.findings import Finding
from composer.base.record import Record
from composer.base.wording import counted, listed
from composer.base.yaml_writer import printable
from composer.templates.releases import INSTALLED_TREE
from composer.upgrading.conversion.addresses import UNRECORDED_ADDRESS
from composer.upgrading.conversion.folder import Conversion
from composer.upgrading.conversion.images import PREPARE, wanted_names
from composer.upgrading.conversion.script import lost_flags
from composer.upgrading.move import Break, Move

_MACHINE_TYPE = "environments/nova-hw-machine-type-upgrade.yaml"
type _Step = tuple[str, Sequence[str]]


class Remainder(Record):
    move: Move
    # What the conversion did not settle, or settled at a cost.
    breaks: Sequence[Break]
    conversion: Conversion
    # The hosts whose NIC layout is shown to be the same.
    unchanged: Sequence[str]


def checklist(remainder: Remainder) -> str:
    move = remainder.move
    lines = [f"# From {move.old.release.label} to {move.title}: what remains", ""]
    nodes = counted(len(remainder.unchanged), "node")
    if remainder.unchanged:
        lines += [f"Rendered before and after, the NIC layout is the same on {nodes}.", ""]
    lines += ["Make corrections in today's files where you can, and convert again.", ""]
    for number, (text, items) in enumerate(_steps(remainder), 1):
        lines += _wrapped(text, f"{number}. ")
        lines += (line for item in dict.fromkeys(items) for line in _wrapped(item, "    - "))
    return "\n".join(lines) + "\n"


def _wrapped(text: str, start: str) -> list[str]:
    wrapper = textwrap.TextWrapper(100, start, " " * len(start))
    wrapper.break_long_words = wrapper.break_on_hyphens = False
    return wrapper.wrap(printable(text).replace("<", "\\<"))


def _steps(remainder: Remainder) -> Iterator[_Step]:
    yield from _in_the_files(remainder)
    yield from _images(remainder)
    yield from _on_the_undercloud(remainder)
    yield from _on_the_overcloud(remainder.move)


def _in_the_files(remainder: Remainder) -> Iterator[_Step]:
    move = remainder.move
    others = [x.finding for x in remainder.breaks if not x.stops and x.finding.severity != "note"]
    others = [finding for finding in others if not UNRECORDED_ADDRESS.made(finding)]
    if stopping := [f"{x.stops}: {x.finding.fix}" for x in remainder.breaks if x.stops]:
        yield "These services run today, and will stop. Decide on each:", stopping
    if errors := [finding for finding in others if finding.severity == "error"]:
        yield "Correct what could not be converted:", _said(errors, placed=True)
    if warnings := [finding for finding in others if finding.severity != "error"]:
        yield "Review what changes:", _said(warnings, placed=True)
    if flags := lost_flags(move):
        yield f"deploy.sh lacks {listed(flags)} of today's command. Add what you still need.", ()
    own = move.old.command.templates
    if own and own.path.rstrip("/") != INSTALLED_TREE:
        yield "Today's command names its own template tree. Carry over any changes made in it.", ()
    if roles := remainder.conversion.roles_with_cards:
        yield (
            f"On {listed(roles)}, the NIC layout now makes the virtual functions, and no longer "
            "Puppet. Apply it to a node only while no instance there uses one.",
            (),
        )


def _images(remainder: Remainder) -> Iterator[_Step]:
    move, conversion = remainder.move, remainder.conversion
    names = listed(f"{key} {value}" for key, value in wanted_names(move.new.release).items())
    if conversion.images.is_converted(conversion.copies.made):
        yield f"{PREPARE} now has {names}. The undercloud's upgrade needs the same.", ()
    if left := list(conversion.images.left(conversion.copies.made)):
        own = f" Its own have {names}." if names else ""
        yield f"Point these at the images of {move.title}.{own}", left
    tool = move.new.release.images.mixed_systems_tool
    mixed = f" While nodes still run RHEL 8, prepare their images with {tool}." if tool else ""
    yield f"Move the nodes' repositories to {move.title}.{mixed}", ()


def _on_the_undercloud(remainder: Remainder) -> Iterator[_Step]:
    stack = remainder.move.old.command.stack
    yield (
        f"Upgrade the undercloud. It exports the running stack to ~/overcloud-deploy/{stack}, "
        "with its passwords: keep that folder.",
        (),
    )
    if unnamed := remainder.conversion.unnamed_hosts:
        yield (
            f"Convert again with `--exports ~/overcloud-deploy/{stack}`. Only the running stack "
            f"knows which machine is {listed(unnamed, most=3)}, and which indexes "
            "deleted nodes left unused. Without that, provisioning may install other machines.",
            (),
        )
    if addresses := [x.finding for x in remainder.breaks if UNRECORDED_ADDRESS.made(x.finding)]:
        yield "Write down the addresses that only the running cloud knows:", _said(addresses)
    yield f"Put this folder at {remainder.conversion.home}, where the layouts are looked for.", ()


def _on_the_overcloud(move: Move) -> Iterator[_Step]:
    if "NovaCompute" in move.today.running and move.new.catalog.has(_MACHINE_TYPE):
        yield (
            "Record each instance's machine type before the default changes. Until then, set "
            f"NovaHWMachineType to today's, as {_MACHINE_TYPE} does.",
            (),
        )
    yield (
        "Follow your vendor's procedure: provision the networks, virtual IPs and nodes from these "
        "files, and give the environments of deploy.sh to `openstack overcloud upgrade prepare`. "
        "Use deploy.sh for the deploys after that.",
        (),
    )
    if move.today.running & {"CephMon", "CephOSD"}:
        yield (
            "Keep today's ceph_image until you upgrade Ceph with ceph-ansible, and have cephadm "
            "adopt it. Only then replace the ceph-ansible environments, mappings and CephAnsible "
            "parameters by those of cephadm.",
            (),
        )
    elif "CephExternal" in move.today.running:
        yield "Replace ceph-ansible-external.yaml by environments/external-ceph.yaml.", ()


def _said(findings: Sequence[Finding], *, placed: bool = False) -> list[str]:
    return [
        (f"{each.position.file}:{each.position.line}: " if placed else "")
        + f"{each.message} {each.fix}"
        for each in findings
    ]
