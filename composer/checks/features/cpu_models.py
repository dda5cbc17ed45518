"""The CPU that libvirt shows to guests."""

from collections.abc import Iterator

from composer.base.rule import Rule
from composer.base.wording import did_you_mean, listed
from composer.checks.blame import at_key, at_value
from composer.checks.features.reading import is_all_read, on_each_role
from composer.checks.rule import Problem, checks
from composer.overcloud.cpus import is_literal, setting_of
from composer.overcloud.overcloud import Overcloud
from composer.overcloud.roles import Role
from composer.overcloud.value import Value

_MODES = ("custom", "host-model", "host-passthrough", "none")

GUEST_CPU = Rule(
    "guest-cpu",
    "warning",
    """A CPU model for guests is given while the CPU mode is not `custom`, or extra flags while it
    is `none`, so Puppet drops them. Or nova-compute refuses the mode: it is unknown, or `custom`
    with no model.""",
    """
      $ compose-env check --release train -e site.yaml
      # site.yaml
      parameter_defaults:
        NovaLibvirtCPUModels: Skylake-Server
    +   NovaLibvirtCPUMode: custom
    """,
)


@checks(GUEST_CPU)
def guest_cpus(overcloud: Overcloud) -> Iterator[Problem]:
    return on_each_role(overcloud, _guest_cpu)


def _setting(role: Role, parameter: str, *names: str) -> Value:
    """Victoria dropped the prefix of these keys. The older ones win while both are read."""
    keys = (f"nova::compute::libvirt::{name}" for name in names)
    return setting_of(role, f"NovaLibvirt{parameter}", *keys)


def _guest_cpu(overcloud: Overcloud, role: Role) -> Iterator[Problem]:
    raw = role.hiera.get("nova::config::nova_config")
    if "NovaCompute" not in role.running or (raw and "cpu_mode" in str(raw.value)):
        return
    mode = _setting(role, "CPUMode", "libvirt_cpu_mode", "cpu_mode")
    models = _setting(role, "CPUModels", "libvirt_cpu_model", "cpu_models")
    flags = _setting(
        role, "CPUModelExtraFlags", "libvirt_cpu_model_extra_flags", "cpu_model_extra_flags"
    )
    if not all(map(is_literal, (mode, models))):
        return
    if misplaced := [word for word in models.words() if word.value in _MODES]:
        message = f"{misplaced[0].value} is a CPU mode, but {models.name} takes a model."
        yield at_value(misplaced[0], message, "Give it as the CPU mode.", "warning")
    elif mode.value and mode.value not in _MODES:
        # Heat judges the parameter itself.
        if "::" in mode.name:
            fix = did_you_mean(str(mode.value), _MODES, f"Use {listed(_MODES, 'or')}.")
            yield at_value(mode, f"Nova has no CPU mode {mode.shown}.", fix, "warning")
    elif models.words() and mode.value != "custom" and overcloud.is_certain(mode):
        message = f"{models.name} has no effect, as the CPU mode is not custom."
        yield at_key(models, message, "Set the mode to custom, or remove this.", "warning")
    elif mode.value == "custom" and not models.words() and is_all_read(overcloud):
        message = "The CPU mode is custom, but no CPU model is given."
        yield at_value(mode, message, "Name a model, or use host-model.", "warning")
    elif mode.value == "none" and flags.words():
        message = f"{flags.name} has no effect, as the CPU mode is none."
        yield at_key(flags, message, "Choose another mode, or remove this.", "warning")
