"""Changes to environments, their order and their mappings."""

from tests.deploy.harness import TEMPLATES
from tests.deploy.seeded.site import PROVISIONING_RELEASES, Changes

CHANGES = Changes()
_SERVICE = "OS::TripleO::Services::"


@CHANGES.on()
def later_file_wins(site):
    name, good, bad = site.pick(
        [("MaxPoll", 12, 99), ("ValidateNtp", True, "perhaps"), ("ComputeCount", 1, "one")]
    )
    for number, value in enumerate(site.chance.sample([good, bad], 2)):
        site.include(f"{number}.yaml", {"parameter_defaults": {name: value}})


@CHANGES.on()
def merge_strategy(site):
    name, value = site.pick([("NtpPool", ["pool.example.org"]), ("ExtraConfig", {"site::a": 1})])
    strategies = {"parameter_merge_strategies": {name: site.pick(["merge", "deep_merge"])}}
    site.include("early.yaml", {"parameter_defaults": {name: value}})
    site.include("late.yaml", {"parameter_defaults": {name: value}, **strategies})


@CHANGES.on()
def nearly_empty_file(site):
    site.include("empty.yaml", site.pick(["", "# Nothing yet.\n", "{}\n", "parameter_defaults:\n"]))


@CHANGES.on()
def malformed_file(site):
    texts = [
        "parameter_default:\n  TimeZone: UTC\n",
        "parameter_defaults:\n\tTimeZone: UTC\n",
        "parameter_defaults:\n- TimeZone: UTC\n",
        "parameters:\n  TimeZone: UTC\n",
        "resource_registry:\n  OS::TripleO::NodeUserData:\n",
    ]
    site.include("more.yaml", site.pick(texts))


@CHANGES.on()
def value_of_another_type(site):
    name = site.pick(["ComputeRemovalPolicies", "CloudDomain", "NtpServer", "KernelDisableIPv6"])
    site.parameters[name] = site.pick([{"a": "b"}, ["a"], "a.example.org", 1])


@CHANGES.on()
def mapped_port(site):
    kind = site.pick(
        [
            "OS::TripleO::Compute::Ports::TenantPort",
            "OS::TripleO::Network::Ports::InternalApiVipPort",
            "OS::TripleO::Compute::Ports::ExternalPort",
        ]
    )
    site.registry[kind] = f"{TEMPLATES}/network/ports/noop.yaml"


@CHANGES.on(*PROVISIONING_RELEASES)
def protected_mapping(site):
    site.registry["OS::TripleO::Compute::Ports::TenantPort"] = (
        f"{TEMPLATES}/network/ports/deployed_tenant.yaml"
    )
    site.flags += site.pick([[], [["--disable-protected-resource-types"]]])


@CHANGES.on()
def mapping_of_some_release(site):
    kind, target = site.pick(
        [
            ("OS::TripleO::Network::Ports::RedisVipPort", f"{TEMPLATES}/network/ports/noop.yaml"),
            ("OS::TripleO::Compute::Net::SoftwareConfig", f"{TEMPLATES}/net-config-bridge.yaml"),
            ("OS::TripleO::DeployedServer::ControlPlanePort", "OS::Neutron::Port"),
            (f"{_SERVICE}Docker", "OS::Heat::None"),
        ]
    )
    site.registry[kind] = target


@CHANGES.on()
def own_service(site):
    site.files["own/service.yaml"] = service = {
        "heat_template_version": "rocky",
        "parameters": {
            name: {"type": kind, "default": default}
            for kind, default, names in [
                ("json", {}, ["DefaultPasswords", "EndpointMap", "RoleParameters"]),
                ("json", {}, ["ServiceData", "ServiceNetMap"]),
                ("string", "", ["RoleName"]),
            ]
            for name in names
        },
        "outputs": {"role_data": {"value": {"service_name": "own"}}},
    }
    site.roles[1]["ServicesDefault"].append(f"{_SERVICE}Own")
    site.registry[f"{_SERVICE}Own"] = "own/service.yaml"
    slip = site.pick(["none", "none", "unmapped", "path", "parameter", "version"])
    if slip == "unmapped":
        site.registry.clear()
    elif slip == "path":
        site.registry[f"{_SERVICE}Own"] = "service.yaml"
    elif slip == "parameter":
        del service["parameters"]["ServiceNetMap"]
    elif slip == "version":
        service["heat_template_version"] = "train"


@CHANGES.on()
def roles_data(site):
    controller, compute = site.roles
    slip = site.pick(["no primary", "no networks", "another network", "bare service"])
    if slip == "no primary":
        controller["tags"] = []
    elif slip == "no networks":
        site.roles.append({"name": "Spare", "ServicesDefault": compute["ServicesDefault"][:]})
    elif slip == "another network":
        compute["networks"]["Backup"] = {"subnet": "backup_subnet"}
    else:
        compute["ServicesDefault"].append("Tuned")
