"""A deployment as a role spec that composes to the same effect."""

import functools
from collections.abc import Callable, Collection, Iterable, Iterator
from typing import Any

from composer.analysis.diff import Comparison
from composer.analysis.diff.change import Change
from composer.analysis.importing.keys import SiteKeys
from composer.analysis.importing.networks import control_plane_keys, network_keys
from composer.analysis.importing.nics import nic_keys
from composer.analysis.importing.nodes import node_keys
from composer.analysis.importing.overlay import (
    INEXPRESSIBLE,
    MERGED_WITH_SECRET,
    SECRET,
    Dropped,
    FileJudge,
    Overlay,
)
from composer.analysis.importing.writing import SpecChoice, SpecWriter
from composer.analysis.parameters import default_of
from composer.analysis.reading import lacks_nodes, layers_after
from composer.base.errors import CannotRunError, InputError, refuse_errors
from composer.base.findings import Finding, errors_in
from composer.base.progress import as_step
from composer.base.record import Record
from composer.base.wording import listed
from composer.base.yaml_writer import plain
from composer.command.model import DeployCommand, short_path
from composer.deployment.deployment import Deployment
from composer.deployment.layer import DEFAULTS, REGISTRY, Layer
from composer.overcloud.overcloud import Overcloud
from composer.templates.names import full_name

# Composes a spec's text with what a command gives, and gives what applies the rules to it too.
# Both raise InputError.
type Compose = Callable[[str, DeployCommand], tuple[Overcloud, Callable[[], object]]]
# Each composes the whole spec. Past these, the roles keep their files.
_MOST_NIC_TRIALS = 4


class ImportedSpec(Record):
    text: str
    # The files that stay as -e files because of their secrets.
    secret_files: list[str]
    dropped: list[Dropped]


class _Trial:
    def __init__(
        self, choice: SpecChoice, text: str, changes: list[Change], judge: Callable[[], object]
    ) -> None:
        self.choice, self.text, self.changes, self._judge = choice, text, changes, judge

    @functools.cached_property
    def errors(self) -> list[Finding]:
        try:
            self._judge()
        except InputError as error:
            return errors_in(error.findings)
        return []

    @property
    def is_proven(self) -> bool:
        """Comparing is the cheaper test."""
        return not self.changes and not self.errors


class Importer:
    """Each spec is composed and compared with the deployment, which must have been read whole."""

    def __init__(
        self, overcloud: Overcloud, compose: Compose, saved_as: str | None, *, show_secrets: bool
    ) -> None:
        self._overcloud = overcloud
        self._deployment = overcloud.deployment
        self._compose = compose
        self._saved_as = saved_as
        self._judge = FileJudge(overcloud, show_secrets=show_secrets)

    def imported(self, own_errors: Callable[[], list[Finding]]) -> ImportedSpec:
        """`own_errors` are the deployment's, which are raised if they keep it from composing."""
        _require_counts(self._deployment)
        best = self._with_files_as_they_are(own_errors)
        trials = (self._mended(best.choice._replace(site=keys)) for keys in self._site_keys())
        best = self._with_nics(next((each for each in trials if each.is_proven), best))
        if self._deployment.command.roles_file:
            without = self._tried(best.choice._replace(keeps_roles_file=False))
            best = without if without.is_proven else best
        overlay = best.choice.overlay
        secret = [layer for layer in self._deployment.layers if overlay.kept.get(layer) == SECRET]
        return ImportedSpec(best.text, [x.location.path for x in secret], list(overlay.dropped()))

    def _with_files_as_they_are(self, own_errors: Callable[[], list[Finding]]) -> _Trial:
        """Each round keeps more environments, so this ends."""
        kept, judge = self._judge.reasons_to_keep(), self._judge
        while True:
            overlay = Overlay(self._deployment, kept, judge.readers)
            secrets = [
                k for k, x in overlay.parameters.items() if judge.concealer.holds_secret(k, x)
            ]
            if more := self._setters(secrets, kept):
                kept.update(dict.fromkeys(more, MERGED_WITH_SECRET))
                continue
            if secrets:
                raise CannotRunError(
                    f"A flag gives {listed(secrets)} what may be a secret. "
                    "Set it in an -e file, or give --show-secrets."
                )
            trial = self._mended(SpecChoice(overlay))
            if trial.is_proven:
                return trial
            names = [error.key for error in trial.errors] or [*map(_name_in, trial.changes)]
            if not (more := self._setters(names, kept)):
                gone = {each.position for each in overlay.dropped()}
                refuse_errors([error for error in own_errors() if error.position not in gone])
                raise _no_spec(trial)
            kept.update(dict.fromkeys(more, INEXPRESSIBLE))

    def _site_keys(self) -> Iterator[SiteKeys]:
        """The most that may go into the spec first."""
        overcloud = self._overcloud
        if self._deployment.awaits_ports or self._deployment.provisioning.earlier:
            return
        networks, nodes = network_keys(overcloud), node_keys(overcloud)
        if nodes and self._judge.concealer.screen.holds_secret("", list(_passed_on(nodes))):
            nodes = None
        if networks and nodes:
            yield networks.joined(nodes)
        # A spec that states its networks composes the baremetal file too.
        if networks and not self._deployment.provisioning.runs:
            yield networks
        if nodes and (control := control_plane_keys(overcloud)).top:
            yield nodes.joined(control)
        if nodes:
            yield nodes

    def _with_nics(self, best: _Trial) -> _Trial:
        """All roles at once; then without those whose layouts came out otherwise."""
        found = ((role.name, nic_keys(self._overcloud, role)) for role in self._overcloud.roles)
        by_role = {name: keys for name, keys in found if keys}
        for _ in range(_MOST_NIC_TRIALS):
            if not by_role:
                break
            site = best.choice.site
            for keys in by_role.values():
                site = site.joined(keys)
            trial = self._mended(best.choice._replace(site=site))
            if trial.is_proven:
                return trial
            faulty = {str(change.role) for change in trial.changes if change.kind == "layout"}
            for name in faulty & by_role.keys() or list(by_role)[:1]:
                del by_role[name]
        return best

    def _mended(self, choice: SpecChoice) -> _Trial:
        """States again what composing left out or chose otherwise, until that helps no more."""
        while True:
            trial = self._tried(choice)
            is_lost = any(change.kind in ("layout", "network") for change in trial.changes)
            if is_lost and not any(map(self._is_default_layout, trial.changes)):
                return trial
            mended = choice
            for change in trial.changes:
                mended = self._with_stated(mended, change)
            if mended == choice:
                return trial
            choice = mended

    def _is_default_layout(self, change: Change) -> bool:
        """Whether composing gave a layout to a role that the deployment leaves to the templates."""
        name = _name_in(change)
        setting = self._deployment.registry.mappings.get(name) or self._deployment.setting(name)
        is_layout = name.endswith(("::Net::SoftwareConfig", "NetworkConfigTemplate"))
        return is_layout and (setting is None or bool(setting.layer.added))

    def _with_stated(self, choice: SpecChoice, change: Change) -> SpecChoice:
        site, name = choice.site, _name_in(change)
        if change.kind not in ("parameter", "mapping"):
            return choice
        if name in site.replaced and not self._is_default_layout(change):
            is_layout = any("nics" in keys for keys in site.roles.values())
            return (
                choice
                if is_layout
                else choice._replace(site=site._replace(replaced=site.replaced - {name}))
            )
        if change.kind == "mapping":
            mapping = self._deployment.registry.mappings.get(name)
            is_plain = mapping and not self._deployment.registry.is_remote(mapping)
            return choice._replace(pinned=choice.pinned | {name}) if is_plain else choice
        if name in self._overcloud.role_parameter_maps and len(change.path) > 1:
            name = str(change.path[1])
        value = self._deployment.merged[DEFAULTS].values.get(name)
        value = default_of(self._overcloud, name) if value is None else value
        is_said = name in choice.overlay.parameters or name in site.parameters
        if value is None or is_said or self._judge.concealer.holds_secret(name, value):
            return choice
        is_flat = not isinstance(value, dict) or not value
        return (
            choice._replace(site=site.joined(SiteKeys(parameters={name: value})))
            if is_flat
            else choice
        )

    @as_step("Proving a spec")
    def _tried(self, choice: SpecChoice) -> _Trial:
        writer = SpecWriter(self._overcloud, choice, self._judge, self._saved_as)
        text = writer.text()
        try:
            composed, judge = self._compose(text, writer.given)
        except InputError as error:
            return _Trial(choice, text, [], functools.partial(refuse_errors, error.findings))
        changes = Comparison(self._overcloud, composed).changes
        return _Trial(
            choice, text, [*changes, *_listed_otherwise(self._overcloud, composed)], judge
        )

    def _setters(self, names: Iterable[str], kept: Collection[Layer]) -> list[Layer]:
        """The files, not yet kept, that have a say in any of `names`."""
        wanted = {form for name in names for form in (name, full_name(name))}
        return [
            layer
            for layer in self._deployment.named_layers
            if layer not in kept
            for each in (*layer.settings(REGISTRY), *layer.settings(DEFAULTS))
            if each.key in wanted or (isinstance(each.value, dict) and wanted & {*each.value})
        ]


def _require_counts(deployment: Deployment) -> None:
    """A spec states each role's count, and would so win over one that only an absent file has."""
    for file in deployment.absent if lacks_nodes(deployment) else ():
        later = {key for x in layers_after(deployment, file.path) for key in x.section(DEFAULTS)}
        unset = [role.name for role in deployment.roles if f"{role.name}Count" not in later]
        if file.kind == "nodes" and unset:
            raise CannotRunError(
                f"{short_path(file.path)} may say how many nodes {listed(unset)} get, and a spec "
                "would override that. Add -b with the baremetal file that it was made from."
            )


def _passed_on(nodes: SiteKeys) -> Iterator[Any]:
    """What the spec would copy from the baremetal file, where a config drive may lie."""
    for role in plain(nodes.roles).values():
        yield from (each.get("baremetal") for each in (role, *role.get("hosts", ())))


def _listed_otherwise(old: Overcloud, new: Overcloud) -> Iterator[Change]:
    """A service that is off has no effect yet, but a later -e file may turn it on."""
    lists = {role.name: list(role.listed) for role in new.roles}
    for role in old.roles:
        if not role.emptied and lists.get(role.name) != list(role.listed):
            yield Change("role", role.name, (f"{role.name}Services",), list(role.listed), None)


def _name_in(change: Change) -> str:
    return str(change.path[0]) if change.path else f"{change.role}Count"


def _no_spec(trial: _Trial) -> CannotRunError:
    cause = " ".join(dict.fromkeys(error.message for error in trial.errors))
    cause = cause or f"A spec would change {listed(dict.fromkeys(map(_name_in, trial.changes)))}."
    return CannotRunError(
        f"No spec gives this deployment. {cause} Correct that, or go on with the -e files."
    )
