"""The undercloud's services, as upstream's code finds them when it connects.

Ironic has a free node of every name and size. Metalsmith's own code makes each node's ports.
"""

import pickle
import re
import sys
import types
from ipaddress import ip_network
from pathlib import Path

import keystoneauth1.session
import metalsmith
import openstack
from keystoneauth1.exceptions import EndpointNotFound
from metalsmith._nics import NICs

from tests.deploy.harness.neutron import Neutron, Record
from tests.deploy.harness.swift import Swift
from tests.deploy.harness.undercloud import HOME, SCRATCH

_FIXED_ADDRESS = re.compile(r"""(?:fixed_ip|ip_address)["']?\s*:\s*["']?([0-9a-f.:]+)""")
_STATE = Path(SCRATCH, "neutron.pickle")


class _NoCatalog(keystoneauth1.session.Session):
    def request(self, *_arguments, **_options):
        raise EndpointNotFound("the undercloud has no such service")

    def get_token(self):
        """Train's inventory only writes these two down."""

    def get_endpoint(self, **_service):
        return ""


class Connection:
    config = None
    session = _NoCatalog()
    swift = Swift(f"{SCRATCH}/swift")

    def start(self, job):
        """A new undercloud, with only its control plane."""
        texts = (path.read_text(errors="replace") for path in _site_files())
        self.network = Neutron({found for text in texts for found in _FIXED_ADDRESS.findall(text)})
        self._has_ironic = job.ironic
        ctlplane = self.network.create_network(
            name="ctlplane",
            dns_domain="ctlplane.localdomain.",
            mtu=1500,
            tags=[cidr for _name, cidr in job.ctlplane],
        )
        for name, cidr in job.ctlplane:
            block = ip_network(cidr)
            pool = {"start": str(block[10]), "end": str(block[-2])}
            router = str(block[1])
            self.network.create_subnet(
                ctlplane.id, cidr, router, [pool], name=name, dns_nameservers=[router]
            )
        self.address = next(self.network.subnets()).gateway_ip

    def save(self):
        """Each Ansible task is a process of its own."""
        _STATE.write_bytes(pickle.dumps(self.network))

    def load(self):
        self.network = pickle.loads(_STATE.read_bytes())

    def hosts_entry(self):
        return f"{self.address} undercloud.ctlplane.localdomain undercloud.ctlplane"

    def endpoint_for(self, service):
        return service == "network"

    @property
    def baremetal(self):
        if not self._has_ironic:
            raise EndpointNotFound("the undercloud has no Ironic")
        return _Ironic()


def _site_files():
    return (path for path in Path(HOME).rglob("*.y*ml") if path.is_file())


class _Ironic:
    def nodes(self, **_query):
        return []

    def attach_vif_to_node(self, node, port):
        UNDERCLOUD.network.update_port(port, device_id=node.id)


class _Provisioner:
    def __init__(self, **_options):
        self.connection = UNDERCLOUD

    def reserve_node(self, hostname, candidates, **_wishes):
        return UNDERCLOUD.network.add("node", name=(candidates or [None])[0], hostname=hostname)

    def provision_node(self, name, hostname, nics, **_image):
        node = UNDERCLOUD.network.get("node", name)
        NICs(UNDERCLOUD, node, nics, hostname=hostname).create_and_attach_ports()
        return self.show_instance(name)

    def wait_for_provisioning(self, _nodes, **_options):
        """They are ready at once."""

    def show_instance(self, name):
        neutron = UNDERCLOUD.network
        node = neutron.get("node", name)
        ports = [
            Record(port, network=neutron.get_network(port.network_id))
            for port in neutron.ports(device_id=node.id)
        ]
        return Record(uuid=node.id, hostname=node.hostname, node=node, nics=lambda: ports)


def _ansible_helpers():
    """What the openstack.cloud collection gives to modules."""
    helpers = types.ModuleType("openstack")
    helpers.openstack_cloud_from_module = lambda _module: (openstack, UNDERCLOUD)
    helpers.openstack_full_argument_spec = helpers.openstack_module_kwargs = dict
    return helpers


UNDERCLOUD = Connection()
openstack.connect = lambda *_arguments, **_options: UNDERCLOUD
metalsmith.Provisioner = _Provisioner
for _package in ("ansible", "ansible_collections.openstack.cloud.plugins"):
    sys.modules[f"{_package}.module_utils.openstack"] = _ansible_helpers()
