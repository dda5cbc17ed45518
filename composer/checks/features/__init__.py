"""Rules on what Heat passes on unread, and Ceph, Nova, the kernel or HAProxy then refuses."""

import re

from composer.overcloud.overcloud import Overcloud

_SETTINGS = re.compile(
    r"Ceph|Cpu|cpu|CoreList|Dpdk|KernelArgs|PCI|PhysicalDev|NUMA|SSL|CAMap|ContainerImage|"
    r"Image'|Filters|TimeZone|LDAP|Neutron\w+(Drivers?|Plugins|Extensions|TunnelTypes)|"
    r"LibvirtType|LibvirtCPU|nova::|Fencing|Nfs(Enabled|Share|Backend|Servers)"
)


def applies(overcloud: Overcloud) -> bool:
    if any(re.search("Ceph|Dpdk|Sriov", service) for service in overcloud.running):
        return True
    if overcloud.parameter("EnableInternalTLS").value is True:
        return True
    if any(
        role.entry.part("ansible_playbooks").value
        for role in overcloud.deployment.provisioning.roles
    ):
        return True
    own = [each for each in overcloud.parameter_names.settings() if not each.layer.stock]
    maps = {*overcloud.role_parameter_maps, *overcloud.hiera_maps}
    written = [each.value if each.key in maps else [each.key] for each in own]
    written += [
        role.definition.part("RoleParametersDefault").value
        for role in overcloud.roles
        if not role.definition.stock
    ]
    names = [list(each) for each in written if isinstance(each, (dict, list))]
    # Copies of the stock roles all name a profile, so only an environment's counts.
    return bool(_SETTINGS.search(str(names))) or any(
        "TunedProfileName" in str((each.key, each.value)) for each in own
    )
