"""The resource types that Heat itself provides."""

from collections.abc import Mapping

from composer.base.record import Record
from composer.deployment.values import TYPES


class Property(Record):
    # A parameter's type, or "integer" or "any".
    kind: str
    required: bool = False
    choices: tuple[str, ...] = ()
    least: int | None = None
    # Of a map whose keys are fixed.
    keys: Mapping[str, Property] | None = None
    # Of a list.
    items: Property | None = None


def _list_of_maps(**keys: Property) -> Property:
    return Property("comma_delimited_list", items=Property("json", keys=keys))


def _one_of(*choices: str) -> Property:
    return Property("string", choices=choices)


_TEXT, _MAP, _LIST = Property("string"), Property("json"), Property("comma_delimited_list")
_NAME, _FLAG, _ANY = Property("string", required=True), Property("boolean"), Property("any")
_VARIABLE = {
    "name": _NAME,
    "description": _TEXT,
    "type": _one_of("String", "Number", "CommaDelimitedList", "Json", "Boolean"),
}
_CONFIG = {
    "group": _TEXT,
    "config": _TEXT,
    "options": _MAP,
    "inputs": _list_of_maps(**_VARIABLE, default=_ANY, replace_on_change=_FLAG),
    "outputs": _list_of_maps(**_VARIABLE, error_output=_FLAG),
}
_DEPLOYMENT = {
    "actions": Property(
        "comma_delimited_list", items=_one_of("CREATE", "UPDATE", "DELETE", "SUSPEND", "RESUME")
    ),
    "config": _TEXT,
    "input_values": _MAP,
    "name": _TEXT,
    "signal_transport": _one_of(
        "CFN_SIGNAL", "TEMP_URL_SIGNAL", "HEAT_SIGNAL", "NO_SIGNAL", "ZAQAR_SIGNAL"
    ),
}
_STRUCTURED = {**_DEPLOYMENT, "input_key": _TEXT, "input_values_validate": _one_of("LAX", "STRICT")}
_SERVERS = {"servers": Property("json", required=True)}

# The properties of the types that TripleO's and operators' own templates are made of.
PROPERTIES: Mapping[str, Mapping[str, Property]] = {
    "OS::Heat::CloudConfig": {"cloud_config": _MAP},
    "OS::Heat::MultipartMime": {
        "group": _TEXT,
        "parts": _list_of_maps(
            config=_NAME, filename=_TEXT, subtype=_TEXT, type=_one_of("text", "multipart")
        ),
    },
    "OS::Heat::RandomString": {
        "character_classes": _LIST,
        "character_sequences": _LIST,
        "length": Property("integer", least=1),
        "salt": _TEXT,
        "sequence": _TEXT,
    },
    "OS::Heat::ResourceChain": {
        "concurrent": _FLAG,
        "resource_properties": _MAP,
        "resources": Property("comma_delimited_list", required=True),
    },
    "OS::Heat::ResourceGroup": {
        "count": Property("integer", least=0),
        "index_var": _TEXT,
        "removal_policies": _list_of_maps(resource_list=_LIST),
        "removal_policies_mode": _one_of("append", "update"),
        "resource_def": Property(
            "json", required=True, keys={"type": _NAME, "properties": _MAP, "metadata": _MAP}
        ),
    },
    "OS::Heat::SoftwareConfig": _CONFIG,
    "OS::Heat::SoftwareDeployment": {**_DEPLOYMENT, "server": _NAME},
    "OS::Heat::SoftwareDeploymentGroup": {**_DEPLOYMENT, **_SERVERS},
    "OS::Heat::SoftwareDeployments": {**_DEPLOYMENT, **_SERVERS},
    "OS::Heat::StructuredConfig": {**_CONFIG, "config": _MAP},
    "OS::Heat::StructuredDeployment": {**_STRUCTURED, "server": _NAME},
    "OS::Heat::StructuredDeploymentGroup": {**_STRUCTURED, **_SERVERS},
    "OS::Heat::StructuredDeployments": {**_STRUCTURED, **_SERVERS},
    "OS::Heat::Value": {"type": _one_of(*TYPES), "value": Property("any", required=True)},
}

_OTHER_NAMES = """
    AccessPolicy AutoScalingGroup Delay DeployedServer HARestarter InstanceGroup None
    ScalingPolicy SoftwareComponent Stack SwiftSignal SwiftSignalHandle
    TestResource UpdateWaitConditionHandle WaitCondition WaitConditionHandle
"""
CORE_TYPES = frozenset([*PROPERTIES, *(f"OS::Heat::{name}" for name in _OTHER_NAMES.split())])

# Which of these services' types exist depends on the undercloud, so all are taken on trust.
_SERVICES = """
    Aodh Barbican Blazar Ceilometer Cinder Designate Glance Ironic Keystone Magnum Manila Mistral
    Monasca Neutron Nova Octavia Sahara Senlin Swift Trove Vitrage Zaqar Zun
"""
_PREFIXES = ("AWS::", *(f"OS::{name}::" for name in _SERVICES.split()))


def is_heat_type(name: str) -> bool:
    return name in CORE_TYPES or name.startswith(_PREFIXES)
