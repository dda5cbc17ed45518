"""Where container images come from."""

import re
from collections.abc import Iterator

from composer.base.rule import Rule
from composer.base.wording import did_you_mean, listed, nearest
from composer.checks.blame import at_key, at_value, bare
from composer.checks.features.indented import is_parameter
from composer.checks.features.reading import is_all_read, with_role_values
from composer.checks.features.releases import features_of
from composer.checks.rule import Problem, checks
from composer.overcloud.cpus import is_literal
from composer.overcloud.overcloud import Overcloud
from composer.overcloud.value import Value
from composer.templates.releases import RELEASES, Release
from composer.templates.releases.columns import RED_HAT

_PREPARE = "ContainerImagePrepare"
_ENTRY_KEYS = [
    "set", "push_destination", "pull_source", "tag_from_label", "includes", "excludes",
    "modify_role", "modify_vars", "modify_append_tag", "modify_only_with_labels",
    "modify_only_with_source", "multi_arch",
]  # fmt: skip
_CEPH_IMAGES = [
    "ceph", "ceph3", "ceph_alertmanager", "ceph_grafana", "ceph_haproxy", "ceph_keepalived",
    "ceph_node_exporter", "ceph_prometheus", "pushgateway",
]  # fmt: skip
_NAMING = ("namespace", "name_prefix", "name_suffix", "tag")
_SET_KEYS = [
    *(*_NAMING, "neutron_driver", "rhel_containers", "ceph_images", "default_tag"),
    *(f"{name}_stein" for name in _NAMING),
    *(f"{image}_{part}" for image in _CEPH_IMAGES for part in ("namespace", "image", "tag")),
]

IMAGE_PREPARE = Rule(
    "image-prepare",
    "error",
    """`ContainerImagePrepare` or `ContainerImageRegistryCredentials` is not in the form that
    tripleo-common reads. A misspelt or misplaced key is ignored, so images come from the default
    registry or never reach the undercloud's.""",
    """
      $ compose-env check --release train -e site.yaml
      # site.yaml
      parameter_defaults:
        ContainerImagePrepare:
    -   - push_destinaton: true
    +   - push_destination: true
          set: {namespace: quay.io/tripleotrain}
    """,
)


def _entries(overcloud: Overcloud) -> list[Value]:
    return [entry for given in with_role_values(overcloud, _PREPARE) for entry in given.items()]


@checks(IMAGE_PREPARE)
def malformed_entries(overcloud: Overcloud) -> Iterator[Problem]:
    for given in with_role_values(overcloud, _PREPARE):
        is_list = isinstance(given.value, list) and all(isinstance(e, dict) for e in given.value)
        if not is_list and not isinstance(given.value, str):
            yield at_key(
                given, f"{_PREPARE} must be a list of maps.", "Start each entry with a dash."
            )
    for entry in _entries(overcloud):
        yield from _keys(overcloud, entry, _ENTRY_KEYS, _SET_KEYS, "Move it under set.")
        yield from _keys(
            overcloud, entry.part("set"), _SET_KEYS, _ENTRY_KEYS, "Move it out of set."
        )
        yield from _values(entry)
        yield from _names(entry)


def _keys(
    overcloud: Overcloud, given: Value, known: list[str], others: list[str], move: str
) -> Iterator[Problem]:
    for key, value in given.entries():
        if key in known or is_parameter(overcloud, key):
            continue
        message = f"Nothing reads {bare(key)} at this place in {_PREPARE}."
        if key in others:
            yield at_key(value, message, move, "warning")
        else:
            # Vendors' builds, and templates of one's own, may read more.
            is_slip = nearest(key, known, 0.9) and not re.search("[0-9]", key)
            fix = did_you_mean(key, known, "Remove it.")
            yield at_key(value, message, fix, "error" if is_slip else "warning")


def _values(entry: Value) -> Iterator[Problem]:
    for key in ("includes", "excludes"):
        patterns = entry.part(key)
        if patterns.value and isinstance(patterns.value, str):
            message = f"{key} is a text, so each of its letters counts as a pattern."
            yield at_value(patterns, message, "Make it a list.")
        for pattern in patterns.items():
            if str(pattern.value).startswith("*"):
                yield at_value(
                    pattern, f"{pattern.shown} is not a regular expression.", "Drop the *."
                )
    label = entry.part("tag_from_label")
    if label.entries():
        message = "Without quotes, YAML takes tag_from_label for a map."
        yield at_value(label, message, "Put it in quotes.")
    destination = entry.part("push_destination")
    if isinstance(destination.value, str) and destination.value.lower() in ("true", "false"):
        message = "In quotes, push_destination is taken for the name of a registry."
        yield at_value(destination, message, "Remove the quotes.")
    elif re.match("https?://", str(destination.value)):
        message = "push_destination becomes the start of each image's name, so it takes no scheme."
        yield at_value(destination, message, "Write it like 192.0.2.1:8787.", "warning")


def _names(entry: Value) -> Iterator[Problem]:
    for key, value in entry.part("set").entries():
        if key.endswith("namespace") and re.search(r"^https?://|/$", str(value.value)):
            message = f"With this {bare(key)}, the names of the images are malformed."
            yield at_value(value, message, "Write it like registry.example.org/project.")
        elif key.endswith(("_image", "tag")) and re.fullmatch(r"\S+:\S+", str(value.value)):
            message = f"With this {bare(key)}, the image's name gets a second colon."
            yield at_value(
                value, message, "Give the namespace, the image and the tag apart.", "warning"
            )


@checks(IMAGE_PREPARE)
def malformed_credentials(overcloud: Overcloud) -> Iterator[Problem]:
    credentials = overcloud.parameter("ContainerImageRegistryCredentials")
    fix = "Write it like registry.example.org: {'USER': 'PASSWORD'}."
    faults = []
    if credentials.items():
        faults.append(at_key(credentials, f"{credentials.name} must be a map.", fix))
    for registry, login in credentials.entries():
        pairs = list(login.value.items()) if isinstance(login.value, dict) else []
        if is_parameter(overcloud, registry):
            continue
        if len(pairs) != 1 or not all(isinstance(part, str) for part in pairs[0]):
            message = "A registry's credentials must be one user with its password, both as texts."
            faults.append(at_key(login, message, fix))
        elif "/" in registry:
            message = "Credentials are looked up by the registry's host, with no scheme or path."
            faults.append(at_key(login, message, fix, "warning"))
    yield from faults or _unused_credentials(overcloud, credentials)


def _unused_credentials(overcloud: Overcloud, credentials: Value) -> Iterator[Problem]:
    login = overcloud.parameter("ContainerImageRegistryLogin")
    if not is_all_read(overcloud) or not credentials.known:
        return
    is_read = overcloud.parameters.declarations(credentials.name)
    if not credentials.value and (
        not is_read or overcloud.deployment.may_be_withheld(credentials.name)
    ):
        return
    if login.value is True and not credentials.value:
        message = "The nodes are to log in to registries, but there are no credentials."
        yield at_key(login, message, f"Set {credentials.name}.", "warning")
        return
    for entry in _entries(overcloud):
        namespace = entry.part("set").part("namespace")
        if not str(namespace.value).startswith("registry.redhat.io/"):
            continue
        if not credentials.part("registry.redhat.io").value:
            message = f"{credentials.name} has no login for registry.redhat.io."
            yield at_value(namespace, message, "Add one under that very name.", "warning")
        elif not entry.part("push_destination").value and login.value is False:
            message = "The nodes pull from registry.redhat.io themselves, but do not log in."
            fix = f"Set {login.name} or push_destination to true."
            yield at_value(namespace, message, fix, "warning")


IMAGE_RELEASE = Rule(
    "image-release",
    "error",
    """The namespace or tag names the images of another release than the templates'. Their Puppet
    modules and services do not fit. Another minor release, or another release of Ceph, is a
    warning.""",
    """
      $ compose-env check --release 17.1 -e site.yaml
      # site.yaml
      parameter_defaults:
        ContainerImagePrepare:
    -   - set: {namespace: registry.example.org/rhosp-rhel8, tag: '16.2'}
    +   - set: {namespace: registry.example.org/rhosp-rhel9, tag: '17.1'}
    """,
)


@checks(IMAGE_RELEASE)
def images_of_other_releases(overcloud: Overcloud) -> Iterator[Problem]:
    release = overcloud.release
    for entry in _entries(overcloud):
        names = entry.part("set")
        namespace, prefix, tag = (names.part(key) for key in ("namespace", "name_prefix", "tag"))
        place = tag if re.match(r"1[3-7]\.", str(tag.value)) else namespace
        found = _other_release(release, f"{namespace.value}/{prefix.value}:{tag.value}", place)
        # An entry for a few images may be meant to differ.
        yield from (
            p._replace(severity="warning") if entry.part("includes").value else p for p in found
        )
        ceph = re.search(r"rhceph-([0-9])-", str(names.part("ceph_image").value))
        fitting = features_of(release).red_hat_ceph
        if ceph and ceph[1] not in fitting and "CephMon" in overcloud.running:
            message = f"{release.label} does not install Red Hat Ceph Storage {ceph[1]}."
            fix = f"Use the image of release {listed(fitting, 'or')}."
            yield at_value(names.part("ceph_image"), message, fix, "warning")
    yield from _listed_images(overcloud)


def _listed_images(overcloud: Overcloud) -> Iterator[Problem]:
    """A file of images is generated as a whole, so its first says it for all."""
    reported = set()
    for setting in overcloud.parameter_names.settings():
        is_image = re.fullmatch(r"(Docker|Container)\w+Image", setting.key)
        if is_image and setting.key in overcloud.parameter_names.active:
            given = overcloud.parameter(setting.key)
            for problem in _other_release(overcloud.release, str(given.value), given):
                if problem.position.file not in reported:
                    reported.add(problem.position.file)
                    yield problem._replace(severity="warning")


def _other_release(release: Release, image: str, place: Value) -> Iterator[Problem]:
    if not is_literal(place):
        return
    fix = f"Use the images of {release.label}, or name the right release."
    named = re.search(rf"/tripleo-?({'|'.join(RELEASES)})", image)
    number = re.search(r"osp.*:(1[3-7])\.([0-9])\b", image) or re.search(
        r"/rhosp(1[3-7])()/", image
    )
    if named and named[1] != release.name:
        yield at_value(place, f"These are images of {named[1].capitalize()}.", fix)
    elif number:
        version = f"{number[1]}.{number[2]}".rstrip(".")
        message = f"These are images of Red Hat OpenStack {version}."
        if RED_HAT[number[1]] != release.name:
            yield at_value(place, message, fix)
        elif number[2] and "." in (release.red_hat or "") and version != release.red_hat:
            yield at_value(place, message, fix, "warning")
        elif number[1] == "16" and "/rhosp-rhel9" in image:
            yield at_value(
                place, f"There are no images of {version} in rhosp-rhel9.", "Use rhosp-rhel8."
            )
