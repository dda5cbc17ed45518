"""The commands and flags of each release's python-tripleoclient: columns of the release table."""

from collections.abc import Iterable, Mapping

from composer.base.record import Record
from composer.command.model import DEPLOY, STANDALONE
from composer.templates.releases.columns import NAMES, Columns

_UPDATE = "overcloud update prepare", "overcloud update converge"
_UPGRADE = "overcloud upgrade prepare", "overcloud upgrade converge"
_FAST_FORWARD = "overcloud ffwd-upgrade prepare", "overcloud ffwd-upgrade converge"
ACTIONS = (DEPLOY, *_UPDATE, *_UPGRADE, *_FAST_FORWARD, STANDALONE)

# Each flag and what it takes: `=` a value, `#` a whole number, `?` perhaps a value, or nothing.
type Flags = Mapping[str, str]


def _flags(added: str, base: Flags | None = None, without: Iterable[str] = ()) -> Flags:
    flags = {flag: takes for flag, takes in (base or {}).items() if flag not in without}
    for word in added.split():
        name = word.rstrip("=#?")
        flags[f"--{name}"] = word[len(name) :]
    return flags


# Those of `openstack` itself. Each authentication plugin adds more that start with --os-.
GLOBAL_FLAGS = _flags("debug insecure log-file= os-beta-command quiet timing verbose verify")
SHORT_FLAGS = {
    "-b": "--baremetal-deployment",
    "-e": "--environment-file",
    "-n": "--networks-file",
    "-p": "--plan-environment-file",
    "-q": "--quiet",
    "-r": "--roles-file",
    "-t": "--timeout",
    "-v": "--verbose",
    "-y": "--yes",
}
CHOICES = {
    "--heat-type": ("pod", "container", "native"),
    "--libvirt-type": ("kvm", "qemu"),
    "--reg-method": ("satellite", "portal"),
}

_SIZES = _flags("""
    block-storage-flavor= block-storage-scale# ceph-storage-flavor= ceph-storage-scale#
    compute-flavor= compute-scale# control-flavor= control-scale# swift-storage-flavor=
    swift-storage-scale#""")
_REGISTRATION = _flags("reg-activation-key= reg-force reg-method= reg-org= reg-sat-url= rhel-reg")
_QUEENS = _flags(
    """answers-file= config-download deployed-server disable-password-generation disable-validations
    dry-run environment-directory= environment-file= force-postconfig libvirt-type= networks-file=
    no-cleanup no-proxy= ntp-server= output-dir= overcloud-ssh-key= overcloud-ssh-user=
    plan-environment-file= roles-file= run-validations skip-deploy-identifier skip-postconfig stack=
    templates? timeout# update-plan-only validation-errors-nonfatal validation-warnings-fatal""",
    {**_SIZES, **_REGISTRATION},
)
_ROCKY = _flags(
    """config-download-only config-download-timeout# no-config-download overcloud-ssh-network=
    override-ansible-cfg= stack-only""",
    _QUEENS,
)
_STEIN = _flags("deployment-python-interpreter= inflight-validations", _ROCKY)
_USSURI = _flags(
    """baremetal-deployment= limit= overcloud-ssh-enable-timeout# overcloud-ssh-port-timeout#
    skip-tags= tags=""",
    _STEIN,
    without=_REGISTRATION,
)
_TRAIN = _flags("ansible-forks#", _USSURI)
_VICTORIA = _flags("disable-container-prepare", _TRAIN)
_WALLABY = _flags(
    """allow-deprecated-network-data baremetal-deployment? config-dir= config-type=
    disable-protected-resource-types heat-container-api-image= heat-container-engine-image=
    heat-type= network-config no-preserve-config provision-nodes rm-heat setup-only skip-heat-pull
    vip-file= working-dir= yes""",
    _VICTORIA,
    without=[*_SIZES, "--plan-environment-file"],
)

_ALONE_ROCKY = _flags("""
    cleanup control-virtual-ip= deployment-user= environment-file= force-stack-create
    force-stack-update heat-api-port= heat-container-image= heat-native heat-user=
    hieradata-override? keep-running local-domain= local-ip= output-dir= output-only
    plan-environment-file= public-virtual-ip= roles-file= stack= standalone standalone-role=
    templates? timeout# upgrade yes""")
_ALONE_STEIN = _flags(
    "deployment-python-interpreter= heat-native? inflight-validations networks-file=", _ALONE_ROCKY
)
_ALONE_VICTORIA = _flags(
    "ansible-forks# disable-container-prepare reproduce-command transport=", _ALONE_STEIN
)

_NEEDS_DEPLOYED_SERVER = {"--baremetal-deployment": ("--deployed-server",)}
_NEEDS_NO_VALIDATIONS = {"--deployed-server": ("--disable-validations",)}


class CommandFacts(Record):
    overcloud_flags: Flags
    # The commands that build on `overcloud deploy`, and the flags that each adds.
    lifecycle: Mapping[str, str]
    # Those of `tripleo deploy`; none before it existed.
    standalone_flags: Mapping[str, str] = {}
    # The flags without which `tripleo deploy` stops.
    standalone_needs: tuple[str, ...] = ()
    # Flags that are still parsed, and then stop the deploy.
    refused: tuple[str, ...] = ()
    # Flags that stop the deploy without the others, and with the others.
    needs: Mapping[str, tuple[str, ...]] = {}
    conflicts: Mapping[str, tuple[str, ...]] = {}
    # Whether an answers file may give roles and networks.
    answers_name_data: bool = False
    # Flags of the next branches, which Red Hat's client may have been given.
    perhaps_backported: Mapping[str, str] = {}

    def flags_of(self, action: str) -> Flags:
        """Empty if the release has no such command."""
        if action == STANDALONE:
            return self.standalone_flags
        if action == DEPLOY:
            return self.overcloud_flags
        known = action in self.lifecycle
        return _flags(self.lifecycle[action], self.overcloud_flags) if known else {}


COMMANDS = Columns(
    CommandFacts(
        overcloud_flags=_QUEENS,
        lifecycle={
            **dict(zip((*_UPDATE, *_UPGRADE), ("ceph-ansible-playbook=", "") * 2)),
            **dict(zip(_FAST_FORWARD, ("ceph-ansible-playbook= yes", "yes"))),
        },
        needs={**_NEEDS_NO_VALIDATIONS, "--rhel-reg": ("--reg-org", "--reg-activation-key")},
        conflicts={"--deployed-server": ("--run-validations",)},
    ),
    rocky={
        "overcloud_flags": _ROCKY,
        "lifecycle": {
            **dict.fromkeys((*_UPDATE, *_UPGRADE), ""),
            **dict.fromkeys(_FAST_FORWARD, "yes"),
        },
        "standalone_flags": _ALONE_ROCKY,
        "standalone_needs": ("--local-ip", "--standalone"),
    },
    stein={"overcloud_flags": _STEIN, "standalone_flags": _ALONE_STEIN},
    train={
        "overcloud_flags": _TRAIN,
        "lifecycle": dict.fromkeys((*_UPDATE, *_UPGRADE), "yes"),
        "standalone_flags": _flags("ansible-forks#", _ALONE_STEIN),
        "refused": tuple(_SIZES),
        "needs": {**_NEEDS_NO_VALIDATIONS, **_NEEDS_DEPLOYED_SERVER},
    },
    ussuri={
        "overcloud_flags": _USSURI,
        "standalone_flags": _flags("transport=", _ALONE_STEIN),
        "standalone_needs": ("--local-ip",),
    },
    victoria={"overcloud_flags": _VICTORIA, "standalone_flags": _ALONE_VICTORIA},
    wallaby={
        "overcloud_flags": _WALLABY,
        "lifecycle": dict.fromkeys((_UPDATE[0], *_UPGRADE), ""),
        "standalone_flags": _flags("system-upgrade", _ALONE_VICTORIA),
        "refused": ("--update-plan-only",),
        "needs": {"--network-config": ("--baremetal-deployment",)},
        "conflicts": {
            "--baremetal-deployment": (
                "--provision-nodes",
                "--config-download-only",
                "--setup-only",
            )
        },
        "answers_name_data": True,
    },
    zed={
        "lifecycle": dict.fromkeys((_UPDATE[0], _UPGRADE[0]), ""),
        "standalone_flags": _flags("", _ALONE_VICTORIA, without=["--standalone"]),
        "refused": ("--update-plan-only", "--provision-nodes"),
        "conflicts": {"--baremetal-deployment": ("--config-download-only", "--setup-only")},
    },
    rhosp13={"perhaps_backported": _flags("yes", _STEIN, without=_QUEENS)},
    rhosp15={"perhaps_backported": _flags("yes", _TRAIN, without=_STEIN)},
    rhosp16={"perhaps_backported": _flags("disable-container-prepare")},
)


def flags_by_release(action: str) -> dict[str, Flags]:
    """For each branch that has the command, its flags and those of `openstack`."""
    each = {name: COMMANDS.row(name, None).flags_of(action) for name in NAMES}
    return {name: {**GLOBAL_FLAGS, **flags} for name, flags in each.items() if flags}


def every_flag() -> frozenset[str]:
    tables = (flags for action in ACTIONS for flags in flags_by_release(action).values())
    return frozenset(flag for flags in tables for flag in flags)


def meanings(written: str, flags: Iterable[str]) -> list[str]:
    """The flags that a short flag, a long one or its start may stand for."""
    flags = list(flags)
    whole = SHORT_FLAGS.get(written, written)
    if whole in flags or written.startswith("--os-"):
        return [whole]
    return sorted(flag for flag in flags if written.startswith("--") and flag.startswith(written))
