"""undercloud.conf, read into the control plane's subnets."""

import pytest

from composer.base.errors import InputError
from composer.base.findings import Position
from composer.deployment.control_plane import read_control_plane

ROUTED = """\
[DEFAULT]
local_ip = 192.0.2.1/24
undercloud_public_host = undercloud.example.org
undercloud_nameservers = 192.0.2.53
subnets = leaf0, leaf1
local_subnet = leaf0
local_mtu = 9000

[leaf0]
cidr = 192.0.2.0/24
# dhcp_start = 192.0.2.99
dhcp_start = 192.0.2.10,192.0.2.50
dhcp_end = 192.0.2.19,192.0.2.59
dhcp_exclude = 192.0.2.12,192.0.2.52-192.0.2.54
inspection_iprange = 192.0.2.100,192.0.2.120
gateway = "192.0.2.254"

[leaf1]
cidr: 198.51.100.0/24
gateway = 198.51.100.1
host_routes = [{destination: 10.0.0.0/8, nexthop: 198.51.100.2}]
dns_nameservers = 198.51.100.53
"""


def read(folder, content):
    path = folder / "undercloud.conf"
    path.write_bytes(content if isinstance(content, bytes) else content.encode())
    return read_control_plane(str(path), Position(""))


def spans(pairs):
    return [f"{first}-{last}" for first, last in pairs]


def test_routed_subnets(tmp_path):
    plane = read(tmp_path, ROUTED)
    local, remote = plane.subnets.values()
    assert (plane.mtu, plane.domain) == (9000, "localdomain")
    assert (str(local.cidr), str(local.gateway)) == ("192.0.2.0/24", "192.0.2.254")
    assert spans(local.dhcp_ranges) == ["192.0.2.10-192.0.2.19", "192.0.2.50-192.0.2.59"]
    assert spans(local.excluded) == ["192.0.2.12-192.0.2.12", "192.0.2.52-192.0.2.54"]
    assert spans([local.inspection_range]) == ["192.0.2.100-192.0.2.120"]
    assert spans(remote.dhcp_ranges) == ["198.51.100.0-198.51.100.255"]
    assert remote.routes == ({"destination": "10.0.0.0/8", "nexthop": "198.51.100.2"},)
    assert (local.nameservers, remote.nameservers) == (("192.0.2.53",), ("198.51.100.53",))
    assert (local.locate("dhcp_start")[1:], remote.locate("dhcp_start")[1:]) == ((12, 14), (18, 1))
    own = {each.option: str(each.address) for each in plane.own_addresses}
    assert own == {"local_ip": "192.0.2.1", "undercloud_admin_host": "192.168.24.3"}


def test_a_file_saved_on_windows_reads_the_same(tmp_path):
    saved = read(tmp_path, ROUTED.replace("\n", "\r\n").encode("utf-8-sig"))
    assert saved == read(tmp_path, ROUTED)


def test_defaults_and_the_older_names(tmp_path):
    (subnet,) = read(tmp_path, "[DEFAULT]\n").subnets.values()
    assert (subnet.name, spans(subnet.dhcp_ranges)) == (
        "ctlplane-subnet",
        ["192.168.24.5-192.168.24.24"],
    )
    older = "[DEFAULT]\nnetwork_cidr = 10.0.0.0/24\nnetwork_gateway = 10.0.0.1\n"
    (subnet,) = read(tmp_path, older).subnets.values()
    assert (str(subnet.cidr), str(subnet.gateway), subnet.locate("cidr").line) == (
        "10.0.0.0/24",
        "10.0.0.1",
        2,
    )


@pytest.mark.parametrize(
    ("old", "new", "said"),
    [
        ("[DEFAULT]\n", "", "1:1: error: This line is no heading, and no option under a heading."),
        ("local_mtu = 9000", "local_mtu 9000", "7:1: error: This line is no heading"),
        ("= 9000", "= jumbo", "7:13: error: local_mtu must be a whole number. Write it like 1500."),
        ("[leaf1]", "[leaf-1]", "5:11: error: subnets names leaf1, but no section gives its cidr."),
        (
            "0/24\n#",
            "0/24 # rack 1\n#",
            "10:8: error: cidr of leaf0 must be a range. Move the comment",
        ),
        ("100,192.0.2.120", "100", "15:22: error: inspection_iprange must be two addresses."),
        ("= 198.51.100.1", "= 198.51.100", "20:11: error: gateway must be made of addresses."),
    ],
)
def test_what_cannot_be_read_is_refused_at_its_line(tmp_path, old, new, said):
    with pytest.raises(InputError) as refusal:
        read(tmp_path, ROUTED.replace(old, new))
    (finding,) = refusal.value.findings
    assert str(finding).startswith(f"{tmp_path}/undercloud.conf:{said}")
