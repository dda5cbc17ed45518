"""The shape of environment files: their sections, and what lies in which."""

from collections.abc import Iterator

from composer.base.document import Document
from composer.base.findings import Severity
from composer.base.rule import Rule
from composer.base.schema import schema_findings
from composer.checks.rule import Problem, checks
from composer.deployment.layer import DEFAULTS, PARAMETERS, REGISTRY, SECTIONS, Layer
from composer.deployment.stack import ROOT
from composer.deployment.usage import file_name, is_no_mapping
from composer.overcloud.overcloud import Overcloud
from composer.templates.names import is_type
from composer.templates.template import is_template

ENVIRONMENT_SHAPE = Rule(
    "environment-shape",
    "error",
    """The environment does not fit its JSON Schema: a section is unknown or of the wrong kind, or a
    mapping has no target. The client or Heat refuses the file.""",
    """
      $ compose-env check --release train -e site.yaml
      # site.yaml
    - parameter_default:
    + parameter_defaults:
        NtpServer: [ntp.example.org]
    """,
)


@checks(ENVIRONMENT_SHAPE, even_in_stock=True)
def malformed_environments(overcloud: Overcloud) -> Iterator[Problem]:
    for layer in overcloud.deployment.named_layers:
        data, start = layer.source.data, layer.source.locate(())
        if is_template(data):
            message = f"{file_name(layer.location)} is a Heat template, not an environment."
            yield Problem(start, "", message, "Map a type to it in resource_registry instead.")
        elif isinstance(data, list):
            message = f"{file_name(layer.location)} holds a list, but an environment is a map."
            yield Problem(start, "", message, "Pass roles data with -r, and network data with -n.")
        elif data is not None and not is_usual(data):
            for finding in schema_findings(layer.source, "environment", ENVIRONMENT_SHAPE):
                empty = isinstance(data, dict) and finding.key in SECTIONS.keys() & data.keys()
                if not (empty and data[finding.key] is None):
                    yield Problem.of(finding)


def is_usual(data: object) -> bool:
    """Named parameters and plain mappings fit the schema, so need not wait for its validator."""
    if not isinstance(data, dict) or not data.keys() <= {REGISTRY, DEFAULTS, PARAMETERS}:
        return False
    if not all(isinstance(entries, dict) for entries in data.values()):
        return False
    return all(isinstance(key, str) for entries in data.values() for key in entries) and all(
        is_type(key) and isinstance(target, str) and target.strip()
        for key, target in data.get(REGISTRY, {}).items()
    )


EMPTY_FILE = Rule(
    "empty-file",
    "warning",
    """The environment holds nothing, which often means that the command that writes it failed. Heat
    accepts it, but the later clients of Wallaby and those of Zed stop at it.""",
    """
      $ compose-env check --release train -e site.yaml
      # site.yaml
    + parameter_defaults: {}
    """,
)


@checks(EMPTY_FILE)
def empty_files(overcloud: Overcloud) -> Iterator[Problem]:
    for layer in overcloud.deployment.named_layers:
        if layer.source.data is None:
            message = f"{file_name(layer.location)} is empty, or holds only comments."
            fix = "Leave it out of the command, or restore its content."
            stops = overcloud.deployment.stops_at_empty_file
            severity: Severity | None = "error" if stops else None
            yield Problem(layer.source.locate(()), "", message, fix, severity, stops)


EMPTY_SECTION = Rule(
    "empty-section",
    "warning",
    """A section has no entries. Up to Victoria the client's merge usually hides this from Heat.
    Where Heat sees it, as it always does from Wallaby on, it refuses the stack: an error.""",
    """
      $ compose-env check --release train -e site.yaml
      # site.yaml
    - resource_registry:
      parameter_defaults:
        NtpServer: [ntp.example.org]
    """,
)


@checks(EMPTY_SECTION)
def empty_sections(overcloud: Overcloud) -> Iterator[Problem]:
    for layer in overcloud.deployment.named_layers:
        data = layer.source.data
        # In a file with stray keys, they are most likely this section's entries, unindented.
        if not isinstance(data, dict) or not data.keys() <= SECTIONS.keys():
            continue
        for name in (name for name, entries in data.items() if entries is None):
            refused = overcloud.deployment.merged_by == "heat" or _stays_empty(overcloud, name)
            message = f"The section {name} is empty{', which Heat refuses' if refused else ''}."
            severity: Severity | None = "error" if refused else None
            fix = "Remove it, or indent its entries under it."
            yield Problem(layer.source.locate((name,)), name, message, fix, severity, refused)


WRONG_SECTION = Rule(
    "wrong-section",
    "error",
    """An entry lies where nothing reads it, or where Heat refuses it: outside any section, a
    mapping or Puppet's data among parameters, a parameter in the registry, or a nested template's
    parameter under parameters.""",
    """
      $ compose-env check --release train -e site.yaml
      # site.yaml
      parameter_defaults:
    -   nova::logging::debug: true
    +   ExtraConfig: {nova::logging::debug: true}
    """,
)


@checks(WRONG_SECTION)
def wrong_sections(overcloud: Overcloud) -> Iterator[Problem]:
    for layer in overcloud.parameter_names.layers:
        data = layer.source.data
        if isinstance(data, dict) and not is_template(data):
            yield from _outside_sections(overcloud, layer)
            yield from _among_parameters(overcloud, layer)
            yield from _in_registry(overcloud, layer)


REPEATED_KEY = Rule(
    "repeated-key",
    "error",
    """A map has the same key twice. Heat keeps the last and loses the first in silence. It is a
    warning in a template, and a note when the values are equal.""",
    """
      $ compose-env check --release train -e site.yaml
      # site.yaml
      parameter_defaults:
    -   NtpServer: [ntp1.example.org]
    -   NtpServer: [ntp2.example.org]
    +   NtpServer: [ntp1.example.org, ntp2.example.org]
    """,
)


@checks(REPEATED_KEY)
def repeated_keys(overcloud: Overcloud) -> Iterator[Problem]:
    deployment = overcloud.deployment
    sources = [(layer.source, False) for layer in deployment.named_layers]
    own = deployment.usage.user_templates
    sources += [(deployment.files.user_templates[location], True) for location in own]
    for source, template in sources:
        for path, first, last, same in source.repeated_keys if isinstance(source, Document) else ():
            key = str(path[-1])
            # Copies of the stock NIC layouts declare some parameters twice.
            harmless = same or (template and path[-2:-1] == ("parameters",))
            outcome = "with the same value" if same else "and only this one counts"
            message = f"{key} is written on line {first.line} too, {outcome}."
            fix = "Remove one of them." if same else "Join the two, or remove one."
            usual: Severity | None = "warning" if template else None
            yield Problem(last, key, message, fix, "note" if harmless else usual)


def _outside_sections(overcloud: Overcloud, layer: Layer) -> Iterator[Problem]:
    for key in layer.source.data:
        if isinstance(key, str) and key not in SECTIONS and (home := _home(overcloud, key)):
            message = f"{key} lies outside any section."
            yield Problem(
                layer.source.locate((key,)),
                key,
                message,
                f"Indent it under {home}.",
                even_in_stock=True,
            )


def _among_parameters(overcloud: Overcloud, layer: Layer) -> Iterator[Problem]:
    names = overcloud.parameter_names
    for setting in (*layer.settings(DEFAULTS), *layer.settings(PARAMETERS)):
        key, section = setting.key, setting.section
        refused = False
        if key in SECTIONS:
            message, fix = f"The section {key} lies inside {section}.", "Remove its indentation."
        elif key.startswith("OS::"):
            message, fix = f"{key} is a type, not a parameter.", f"Move it to {REGISTRY}."
        elif "::" in key and key not in names.active:
            message = f"{key} is a key of Puppet's data, not a parameter."
            fix = "Indent it under ExtraConfig or <Role>ExtraConfig."
        elif section == PARAMETERS and _is_nested_only(overcloud, key):
            message = f"{PARAMETERS} is for the root template alone, which does not declare {key}."
            fix, refused = f"Move it to {DEFAULTS}.", True
        else:
            continue
        yield Problem(setting.position, key, message, fix, even_in_stock=refused)


def _is_nested_only(overcloud: Overcloud, key: str) -> bool:
    names = overcloud.parameter_names
    if any(location == ROOT for location, _ in names.active.get(key, ())):
        return False
    stray = names.unused(key)
    return overcloud.deployment.roles_data.readable and not (stray and stray.slip_for)


def _in_registry(overcloud: Overcloud, layer: Layer) -> Iterator[Problem]:
    for setting in layer.settings(REGISTRY):
        key = setting.key
        if key in SECTIONS:
            message, fix = f"The section {key} lies inside {REGISTRY}.", "Remove its indentation."
        elif not is_type(key) and _home(overcloud, key) == DEFAULTS:
            message, fix = f"{key} is a parameter, not a type.", f"Move it to {DEFAULTS}."
        elif is_no_mapping(setting):
            message = f"{key} is not the name of a type, nor is it mapped to a template."
            fix = f"If it is a parameter, move it to {DEFAULTS}."
        else:
            continue
        yield Problem(setting.position, key, message, fix)


def _home(overcloud: Overcloud, key: str) -> str | None:
    if key.startswith("OS::"):
        return REGISTRY
    return DEFAULTS if key[:1].isupper() and overcloud.parameter_names.declarer(key) else None


def _stays_empty(overcloud: Overcloud, name: str) -> bool:
    """The client's merge keeps a map over a null, and otherwise the last value."""
    deployment = overcloud.deployment
    files = (layer.source.data for layer in deployment.layers)
    values = [data[name] for data in files if isinstance(data, dict) and name in data]
    hidden = any(isinstance(value, dict) for value in values) or values[-1] is not None
    return deployment.complete and not hidden
