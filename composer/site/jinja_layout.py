"""A role's NIC layout as an Ansible template."""

import re
from collections.abc import Iterable

from composer.base.yaml_writer import dump
from composer.site.network_config import Item, network_config
from composer.site.records import Site, SiteRole
from composer.templates.names import CONTROL_PLANE

# Braces would be quoted as YAML, so a variable is written in another form and then replaced.
_MARKED = re.compile(r"variable<(\w+)>")


def jinja_layout(site: Site, role: SiteRole, header: Iterable[str]) -> str:
    text = dump({"network_config": network_config(site, role, _Variables(site))}, header)
    return _MARKED.sub(r"{{ \1 }}", text)


class _Variables:
    """Those that Ansible has both at provisioning and in the deploy."""

    def __init__(self, site: Site) -> None:
        self._site = site

    def address(self, network: str) -> str:
        prefix = "subnet_cidr" if network == CONTROL_PLANE else "cidr"
        return f"{self._of(network, 'ip')}/{self._of(network, prefix)}"

    def vlan(self, network: str) -> str:
        return self._of(network, "vlan_id")

    def routes(self, network: str) -> str:
        # The default route is among them.
        return self._of(network, "host_routes")

    def resolver(self) -> Item:
        servers = self._of(CONTROL_PLANE, "dns_nameservers")
        return {"dns_servers": servers, "domain": "variable<dns_search_domains>"}

    def _of(self, network: str, suffix: str) -> str:
        return f"variable<{self._site.networks[network].name_lower}_{suffix}>"
