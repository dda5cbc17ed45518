"""The form of the baremetal and VIP files."""

from collections.abc import Iterator

from composer.base.document import Document, KeyPath, Source, leaves
from composer.base.findings import Severity
from composer.base.rule import Rule
from composer.base.schema import SchemaFault, dotted, faults_by_schema
from composer.checks.file_kinds import of_another_kind
from composer.checks.rule import Problem, checks
from composer.deployment.place import Placed
from composer.deployment.provisioning.nodes import INSTANCE_ONLY_KEYS
from composer.overcloud.overcloud import Overcloud

# Maps whose keys are the user's own.
_FREE_FORM = {"capabilities", "cloud_config", "extra_vars", "meta_data", "net_config_data_lookup"}

BAREMETAL_SHAPE = Rule(
    "baremetal-shape",
    "error",
    """The file given with `-b` does not follow `schemas/baremetal.json`, has a key that this
    release does not take or takes only in an instance, or has a key twice. Provisioning refuses
    all but the last, of which it loses the first value.""",
    """
      $ compose-env check --release wallaby -b baremetal.yaml
      # baremetal.yaml
      - name: Controller
      - name: Compute
    -   defualts: {profile: compute}
    +   defaults: {profile: compute}
    """,
)


@checks(BAREMETAL_SHAPE)
def malformed_baremetal_file(overcloud: Overcloud) -> Iterator[Problem]:
    source = overcloud.deployment.provisioning.baremetal
    if source is None:
        return
    if other := _other_kind(source, "nodes"):
        yield other
        return
    for fault in own_faults(source, "baremetal"):
        yield Problem(
            fault.position, fault.key, fault.message(subject(source, fault.path)), fault.fix
        )
    yield from _repeated_keys(source, "name")
    yield from _keys_of_other_releases(overcloud, source)
    for role in Placed.whole(source).items():
        defaults = role.part("defaults")
        for key, given in defaults.entries().items():
            if key in INSTANCE_ONLY_KEYS:
                message = f"Provisioning refuses {key} among a role's defaults."
                yield Problem(given.place.position, key, message, "Move it under instances.")
        for instance in (defaults, *role.part("instances").items()):
            yield from _image_problems(instance.part("image"))
            if "nics" in instance.entries() and overcloud.release.client.provisions == "all":
                message = "Provisioning gives every node networks, and refuses nics beside them."
                fix = "Write networks, with vif: true for each port that Ironic attaches."
                yield Problem(instance.place.inside("nics").position, "nics", message, fix)


def _keys_of_other_releases(overcloud: Overcloud, source: Source) -> Iterator[Problem]:
    refused = set(overcloud.release.client.later_baremetal_keys)
    for path, _ in leaves(source.data) if refused else ():
        for length, step in enumerate(path, 1):
            if step in refused:
                message = f"Provisioning in {overcloud.release.title} does not take {step}."
                yield Problem(source.locate(path[:length]), step, message, "Remove it.")
            if step in refused or step in _FREE_FORM:
                break


def _image_problems(image: Placed) -> Iterator[Problem]:
    if not (href := image.text("href")):
        return
    kind = _link_kind(href)
    if href.startswith("/"):
        message = "A path without file:// is taken for the name of a Glance image."
        position = image.place.inside("href").value_position
        yield Problem(position, "href", message, "Start the href with file://.")
        return
    for key in ("kernel", "ramdisk", "checksum"):
        text, position = image.text(key), image.place.inside(key).position
        if text and kind is None:
            message = f"An href that is no address names a Glance image, which takes no {key}."
            yield Problem(position, key, message, "Start the href with file:// or http://.")
        elif text and key != "checksum" and _link_kind(text) != kind:
            message = f"The {key} must be a {kind}:// address, as the image is."
            yield Problem(position, key, message, f"Start it with {kind}://.")
        elif not text and key == "checksum" and kind == "http":
            yield Problem(position, key, "An image on a web server needs a checksum.", "Add it.")


def _link_kind(link: str) -> str | None:
    if link.startswith(("http://", "https://")):
        return "http"
    return "file" if link.startswith("file://") else None


VIPS_SHAPE = Rule(
    "vips-shape",
    "error",
    """The file given with `--vip-file` does not follow `schemas/vips.json`, or has a network or a
    key twice. Provisioning ignores a misspelt key, so a fixed address is lost. An unknown key that
    resembles no known one is a warning.""",
    """
      $ compose-env check --release wallaby --files-only --vip-file vips.yaml
      # vips.yaml
      - network: ctlplane
    -   ip_adress: 192.168.24.200
    +   ip_address: 192.168.24.200
    """,
)


@checks(VIPS_SHAPE)
def malformed_vip_file(overcloud: Overcloud) -> Iterator[Problem]:
    source = overcloud.deployment.provisioning.vip_data
    if source is None:
        return
    if other := _other_kind(source, "vips"):
        yield other
        return
    for fault in own_faults(source, "vips"):
        severity: Severity = "error"
        fix = fault.fix
        if fault.kind == "unknown key" and fault.key in ("fixed_ip", "fixed_ips", "ip", "address"):
            fix = "Write ip_address."
        elif fault.kind == "unknown key" and not fault.meant:
            severity = "warning"
        message = fault.message(subject(source, fault.path, "network"))
        yield Problem(fault.position, fault.key, message, fix, severity)
    yield from _repeated_keys(source, "network")
    first: dict[str, Placed] = {}
    for entry in Placed.whole(source).items():
        if (name := entry.text("network")) and first.setdefault(name, entry) is not entry:
            message = (
                f"{name} is also on line {first[name].place.position.line}, "
                "and a network has one virtual IP."
            )
            harmless = entry.value == first[name].value
            position = entry.place.inside("network").value_position
            yield Problem(position, name, message, "Keep one.", "warning" if harmless else None)


def own_faults(source: Source, schema: str) -> list[SchemaFault]:
    """A key that is missing beside a misspelt one is the same mistake."""
    faults = list(faults_by_schema(source, schema))
    misspelt = {(fault.path, fault.meant) for fault in faults}
    return [f for f in faults if f.kind != "missing key" or (f.path, f.key) not in misspelt]


def subject(source: Source, path: KeyPath, naming_key: str = "name") -> str | None:
    """`path`, with the entry's name for its index."""
    if not path or not isinstance(source.data, list):
        return None
    entry = source.data[path[0]]
    name = entry.get(naming_key) if isinstance(entry, dict) else None
    return dotted((name if isinstance(name, str) and name else "The entry", *path[1:]))


def _other_kind(source: Source, kind: str) -> Problem | None:
    entries = Placed.whole(source).items()
    own_keys = {"nodes": {"count", "instances", "defaults"}, "vips": {"network"}}[kind]
    is_own = any(own_keys & entry.entries().keys() for entry in entries)
    return None if is_own else of_another_kind(source, kind)


def _repeated_keys(source: Source, naming_key: str) -> Iterator[Problem]:
    repeats = source.repeated_keys if isinstance(source, Document) else []
    # A forgotten dash folds two entries into one, and repeats most of their keys.
    starters = (naming_key, "hostname", "network")
    folded = {
        r.path[:-1]: r for r in reversed(repeats) if r.path[-1] in starters and not r.same_value
    }
    for repeat in repeats:
        path, first, last, same_value = repeat
        if folded.get(path[:-1], repeat) is repeat:
            message = f"{path[-1]} is also on line {first.line}; only the last counts."
            fix = "Start this entry with a dash." if path[:-1] in folded else "Keep one of them."
            yield Problem(last, str(path[-1]), message, fix, "note" if same_value else None)
