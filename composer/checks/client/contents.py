"""What else the client refuses in the files that it is given."""

import os
from collections.abc import Iterator

from composer.base.document import leaves
from composer.base.findings import Severity
from composer.base.rule import Rule
from composer.base.schema import dotted
from composer.checks.order import FAILED_MERGE
from composer.checks.rule import Problem, checks
from composer.command.model import short_path
from composer.deployment.additions import plan_environments
from composer.deployment.layer import DEFAULTS, Layer
from composer.deployment.merge import merge_as_client
from composer.deployment.place import Place, Placed
from composer.deployment.usage import cited
from composer.overcloud.overcloud import Overcloud
from composer.templates.names import BASE_REGISTRY
lazy from composer.deployment.provisioning.networks import version_1_entry

_CONFIRMATIONS = {"--yes", "--allow-deprecated-network-data"}

DEPRECATED_NETWORK_DATA = Rule(
    "deprecated-network-data",
    "error",
    """From Wallaby on, network data in version 1 makes the client ask whether to go on, and it
    stops if there is no terminal. With `--vip-file` it always stops. One `ip_subnet` or
    `ipv6_subnet` beside a network's name makes the whole file version 1.""",
    """
      $ compose-env check --release wallaby --files-only -n networks.yaml --vip-file vips.yaml
      # networks.yaml
      - name: Storage
        vip: true
    -   ip_subnet: 172.16.1.0/24
    +   subnets: {storage_subnet: {ip_subnet: 172.16.1.0/24}}
      # vips.yaml
      - network: ctlplane
      - network: storage
    """,
)


@checks(DEPRECATED_NETWORK_DATA, even_in_stock=True)
def version_1_networks(overcloud: Overcloud) -> Iterator[Problem]:
    deployment, command = overcloud.deployment, overcloud.deployment.command
    named = command.networks_file
    if overcloud.release.client.provisions != "all" or deployment.is_standalone or not named:
        return
    if not (entry := version_1_entry(deployment.network_data.source)):
        return
    key, cause = entry.place.path[-1], "This makes the network data version 1"
    fix = "Move each network's addresses under subnets"
    if deployment.provisioning.vip_data:
        message = f"{cause}, with which the client refuses --vip-file."
        yield Problem(entry.place.position, key, message, f"{fix}.")
        return
    # The client asks before it reads an answers file.
    asks = command.deploys and command.complete and named.flag != "--answers-file"
    if asks and _CONFIRMATIONS.isdisjoint(command.flags):
        message = f"{cause}, so the client asks whether to go on, and stops without a terminal."
        fix += ", or pass --allow-deprecated-network-data."
        yield Problem(entry.place.position, key, message, fix)


REFUSED_ON_CONVERGE = Rule(
    "refused-on-converge",
    "error",
    """`overcloud upgrade converge` refuses the keys that name the images of earlier releases,
    such as `namespace_stein` and `ceph3_image`, anywhere in `parameter_defaults`.""",
    """
      $ compose-env check --release train --script converge.sh
      # converge.sh
      openstack overcloud upgrade converge --yes --templates -e images.yaml
      # images.yaml
      parameter_defaults:
        ContainerImagePrepare:
          - set:
              tag: current-tripleo
    -         tag_stein: current-tripleo
    """,
)


@checks(REFUSED_ON_CONVERGE)
def leftovers_of_the_upgrade(overcloud: Overcloud) -> Iterator[Problem]:
    deployment, refused = overcloud.deployment, overcloud.release.client.refused_on_converge
    if deployment.command.action != "overcloud upgrade converge":
        return
    for layer in deployment.named_layers:
        for path, _ in leaves(layer.section(DEFAULTS), (DEFAULTS,)):
            if path[-1] in refused:
                message = f"The client refuses {path[-1]} once the upgrade converges."
                yield Problem(layer.source.locate(path), path[-1], message, "Remove it.")


MISSING_NTP_SERVER = Rule(
    "missing-ntp-server",
    "error",
    """Up to Stein the client refuses `--control-scale` above 1 unless `--ntp-server` or a file sets
    `NtpServer`.""",
    """
    - $ compose-env check --release queens --control-scale 3
    + $ compose-env check --release queens --control-scale 1
    """,
)


@checks(MISSING_NTP_SERVER)
def controllers_without_ntp(overcloud: Overcloud) -> Iterator[Problem]:
    deployment = overcloud.deployment
    flags = (layer for layer in deployment.layers if layer.added == "parameters")
    for layer in flags if overcloud.release.client.demands_ntp and deployment.complete else ():
        count = layer.section(DEFAULTS).get("ControllerCount")
        if isinstance(count, int) and count > 1 and not deployment.value("NtpServer"):
            position = layer.source.locate((DEFAULTS, "ControllerCount"))
            message = "The client refuses several controllers without an NTP server."
            yield Problem(position, "NtpServer", message, "Pass --ntp-server, or set NtpServer.")


INVALID_PLAN = Rule(
    "invalid-plan",
    "error",
    """The file given with `-p` replaces the tree's `plan-environment.yaml`, and its `environments`
    lack the base registry. Heat then knows none of TripleO's types. If it lacks another of the
    tree's, such as the one that turns Pacemaker on, it is a warning.""",
    """
      $ compose-env check --release train -p plan.yaml
      # plan.yaml
      version: 1.0
      name: overcloud
      template: overcloud.yaml
    - environments: []
    + environments: [{path: overcloud-resource-registry-puppet.yaml}]
    """,
)


@checks(INVALID_PLAN)
def incomplete_plan(overcloud: Overcloud) -> Iterator[Problem]:
    deployment = overcloud.deployment
    if (plan := deployment.plan) is None:
        return
    listed = {os.path.normpath(path.value) for path in plan_environments(plan)}
    passed = {layer.location.path for layer in deployment.named_layers}
    position = Placed.whole(plan).part("environments").place.position
    for path in deployment.catalog.tree.plan_environments:
        if path not in listed and path not in passed:
            severity: Severity = "error" if path == BASE_REGISTRY else "warning"
            message = f"This plan replaces the tree's own, and does not list {path}."
            yield Problem(
                position, path, message, f"Add - path: {path} under environments.", severity
            )


CLASHING_FILE_NAME = Rule(
    "clashing-file-name",
    "error",
    """`tripleo deploy` copies each environment to the root of the tree, and stops if a file of that
    name is already there.""",
    """
      $ compose-env check --release train --script deploy.sh
      # deploy.sh
      T=/usr/share/openstack-tripleo-heat-templates
      openstack tripleo deploy --templates --standalone --yes --local-ip 192.0.2.2/24 \\
        -r $T/roles/Standalone.yaml -e $T/environments/standalone/standalone-tripleo.yaml \\
    -   -e a/site.yaml -e b/site.yaml
    +   -e a/site.yaml
      # a/site.yaml
      parameter_defaults: {TimeZone: UTC}
      # b/site.yaml
      parameter_defaults: {Debug: true}
    """,
)


@checks(CLASHING_FILE_NAME)
def clashing_names(overcloud: Overcloud) -> Iterator[Problem]:
    deployment = overcloud.deployment
    copied: dict[str, Layer] = {}
    for layer in deployment.named_layers if deployment.is_standalone else ():
        if layer.location.in_tree:
            continue
        name = os.path.basename(layer.location.path)
        first = copied.setdefault(name, layer)
        if first is not layer or deployment.catalog.tree.has(name):
            other = f"the tree's {name}" if first is layer else short_path(first.location.path)
            message = f"The client copies this file into the tree, where it meets {other}."
            yield Problem(layer.named_at, name, message, "Rename the file, and pass it once.")


DOUBLED_VALUE = Rule(
    "doubled-value",
    "warning",
    """From Wallaby on the client sends each of your files to Heat twice. A `merge` strategy then
    joins a list or a text to itself, and `deep_merge` does so inside maps. It is an error for a
    text, which no longer means what it did.""",
    """
      $ compose-env check --release wallaby --files-only -e site.yaml
      # site.yaml
    - parameter_merge_strategies: {NtpServer: merge}
      parameter_defaults:
        NtpServer: [ntp.example.org]
    """,
)


@checks(DOUBLED_VALUE)
def doubled_values(overcloud: Overcloud) -> Iterator[Problem]:
    deployment = overcloud.deployment
    histories = deployment.merged[DEFAULTS].history.values()
    for step in (step for steps in histories for step in steps):
        setting, joins = step.setting, step.strategy in ("merge", "deep_merge")
        if not joins or setting.layer.added or step.effect not in ("set", "merged"):
            continue
        whole = Placed(setting.value, Place(setting.layer.source, (setting.section, setting.key)))
        if doubled := next(_joined(whole, deep=step.strategy == "deep_merge"), None):
            text = isinstance(doubled.value, str) and not (
                doubled is whole and _is_list(overcloud, setting.key)
            )
            message = (
                f"The client sends this file twice, so {step.strategy} joins "
                f"{dotted(doubled.place.path[1:])} to itself."
            )
            fix = "Give the whole value in one file, without the strategy."
            yield Problem(
                doubled.place.position, setting.key, message, fix, "error" if text else None
            )


def _is_list(overcloud: Overcloud, name: str) -> bool:
    return any(each.type != "string" for each in overcloud.parameters.declarations(name))


def _joined(part: Placed, *, deep: bool) -> Iterator[Placed]:
    if isinstance(part.value, (str, list)) and part.value:
        yield part
    for inner in part.entries().values() if deep else ():
        yield from _joined(inner, deep=True)


@checks(FAILED_MERGE, even_in_stock=True)
def unmergeable_in_the_client(overcloud: Overcloud) -> Iterator[Problem]:
    """Where Heat merges, the client first merges all that it sends for its own use."""
    deployment = overcloud.deployment
    if deployment.merged_by == "client":
        return
    for section, merged in merge_as_client(deployment.sent).items():
        for key, steps in merged.history.items():
            at = next((n for n, step in enumerate(steps) if step.effect == "unmergeable"), None)
            by_heat = deployment.merged[section].history.get(key, ())
            if at is None or any(step.failed for step in by_heat):
                continue
            pair = [step.setting for step in steps[at - 1 : at + 1]]
            own, other = pair if pair[1].layer.added or pair[1].layer.stock else pair[::-1]
            message = (
                f"The client cannot merge {key} with what {cited(deployment, other)} sets: "
                "one has a map where the other has none."
            )
            yield Problem(own.position, key, message, "Give both the same form, or remove one.")
