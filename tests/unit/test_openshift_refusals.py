"""OpenShift clusters that cannot work, each refused at its line."""

import pytest

from tests.cluster_specs import refusal, told


@pytest.mark.parametrize(
    ("change", "expected"),
    [
        (
            "openshift: {version: 3.8}",
            "2:22: error: compose-env does not know OpenShift 3.8. Write 3.1, 3.6, 3.7, 3.9, 3.10 "
            "or 3.11. [openshift-version]",
        ),
        (
            "openshift: {hostnam: a.example.com}",
            "2:13: error: openshift has an unknown key, hostnam. Did you mean hostname? "
            "[spec-schema]",
        ),
        (
            "openshift: {hostname: 'https://a.example.com'}",
            '2:23: error: "https://a.example.com" is not a lower-case DNS name or an IPv4 '
            "address. Write it with no scheme, port or wildcard. [host-name]",
        ),
        (
            "openshift: {hostname: worker-0}",
            "2:23: error: worker-0 is the host worker-0, which is no master and no load balancer. "
            "Write the name of the load balancer or virtual address. [dead-endpoint]",
        ),
        (
            "openshift: {hostname: null}\nrelease: zed\nroles: {LoadBalancer: null}",
            "2:1: error: Nodes need one name for the API, which several masters serve. Set "
            "openshift.hostname to an existing load balancer, or run OpenShift::LoadBalancer on a "
            "role. [dead-endpoint]",
        ),
        (
            "openshift: {pacemaker: {vip: 192.0.2.9}}",
            "2:13: error: openshift.pacemaker has no effect: ha is native. Remove it, or set ha "
            "to pacemaker. [openshift-unused]",
        ),
        (
            "openshift: {glusterfs: {devices: [/dev/vdb]}}",
            "2:13: error: openshift.glusterfs has no effect: no node runs OpenShift::GlusterFS. "
            "Name it under services or add of the roles that have the disks. [openshift-unused]",
        ),
        (
            "openshift: {labels: {OpenShiftWroker: {zone: east}}}",
            "2:22: error: The spec has no role OpenShiftWroker that is an OpenShift node. Did you "
            "mean OpenShiftWorker? [openshift-unused]",
        ),
        (
            "openshift: {node_groups: {OpenShiftWorker: node-config-compte}}",
            "2:44: error: No node group node-config-compte is defined for OpenShiftWorker. Did "
            "you mean node-config-compute? [openshift-variable]",
        ),
        (
            "openshift: {version: '3.9', node_groups: {OpenShiftWorker: a}}",
            "2:29: error: OpenShift 3.9 has no node groups: they came with 3.10. Use "
            "openshift.labels. [openshift-version]",
        ),
        (
            "openshift: {vars: {openshift_master_api_port: 443}}",
            "2:47: error: The API and the routers would both need port 443 on the lb hosts. Give "
            "the API another port. [dead-endpoint]",
        ),
        (
            "openshift: {vars: {openshift_node_labels: {a: b}}}",
            "2:20: error: openshift_node_labels is composed from another part of the spec. Set "
            "openshift.labels. [openshift-variable]",
        ),
        (
            "openshift: {vars: {openshift_master_portal_net: 172.30.0.0/16}}",
            "2:20: error: openshift_master_portal_net is a variable of OpenShift 3.1, not of "
            "3.11. Use openshift_portal_net. [openshift-variable]",
        ),
        (
            "openshift: {vars: {openshift_pkg_version: 3.10}}",
            "2:43: error: YAML reads openshift_pkg_version as a number, in which 3.10 is 3.1. Put "
            "it in quotes. [openshift-variable]",
        ),
        (
            "openshift: {vars: {osm_cluster_network_cidr: 172.30.0.0/15}}",
            "2:46: error: The pod range 172.30.0.0/15 overlaps the service range 172.30.0.0/16. "
            "Move one of them. [address-range]",
        ),
        (
            "openshift: {vars: {osm_cluster_network_cidr: 10.128.0.0/22}}",
            "2:46: error: The pod range 10.128.0.0/22 holds 2 /23 subnets, but the cluster has 7 "
            "nodes. Widen openshift.vars.osm_cluster_network_cidr, or lower "
            "osm_host_subnet_length. [address-range]",
        ),
        (
            "openshift: {vars: {openshift_portal_net: 192.0.2.0/24}}",
            "2:42: error: The service range 192.0.2.0/24 overlaps 192.0.2.11 (master-0). Set "
            "openshift.vars.openshift_portal_net to a range that no host uses. [address-range]",
        ),
        (
            "openshift: {vars: {oreg_auth_password: hunter2}}",
            "2:20: error: oreg_auth_password is a password, and would be written into the "
            "outputs. Write {from_env: OREG_AUTH_PASSWORD} or {from_vault: "
            "vault_oreg_auth_password}. [openshift-secret]",
        ),
        (
            "openshift: {vars: {oreg_auth_password: {from_env: hunter2}}}",
            "2:20: error: from_env must be the name of an environment variable, in upper case. "
            "Write the name, not the secret. [openshift-secret]",
        ),
        (
            "openshift: {vars: {openshift_metrics_storage_kind: dynamic}}",
            "2:52: error: openshift_metrics_storage_kind is dynamic, but nothing provisions "
            "volumes. Run OpenShift::GlusterFS on three nodes, or set "
            "vars.openshift_master_dynamic_provisioning_enabled to true. [openshift-variable]",
        ),
        (
            "openshift: {version: '3.7', service_broker: true}",
            "2:29: error: The broker of OpenShift 3.7 claims a volume from the default storage "
            "class, and the cluster would have none. Run OpenShift::GlusterFS on three nodes, or "
            "set vars.openshift_hosted_etcd_storage_kind. [service-broker]",
        ),
        (
            "parameters: {OpenShiftGlobalVariables: {a: b}}",
            "2:14: error: OpenShiftGlobalVariables is composed from the openshift section. Remove "
            "it here, and set openshift.vars. [spec-conflict]",
        ),
        (
            "roles: {OpenShiftWorker: {add: [OpenShift::Wroker]}}",
            "2:33: error: There is no service OpenShift::Wroker. Did you mean OpenShift::Worker? "
            "[unknown-service]",
        ),
        (
            "roles: {OpenShiftWorker: null}",
            "2:1: error: The cluster has no workers: no node runs OpenShift::Worker. Add it to a "
            "role. [cluster-topology]",
        ),
        (
            "roles: {OpenShiftMaster: {hosts: [{name: a}, {name: b}]}}",
            "2:27: error: etcd would have 2 members, and needs an odd number. Give "
            "OpenShiftMaster 1, 3 or 5 nodes in all, or run OpenShift::Etcd on a role of its own. "
            "[cluster-topology]",
        ),
        (
            "roles: {OpenShiftMaster: {add: [OpenShift::LoadBalancer]}}",
            "2:9: error: OpenShift::LoadBalancer needs the ports that OpenShift::Master would use "
            "on OpenShiftMaster. Give the load balancer a role of its own. [cluster-topology]",
        ),
        (
            "roles: {OpenShiftInfra: {hosts: [{name: a, address: '2001:db8::1'}]}}",
            "2:53: error: a has an IPv6 address, and OpenShift 3 runs on IPv4 only. Use IPv4. "
            "[cluster-network]",
        ),
        (
            "roles: {OpenShiftWorker: {add: [Kubernetes::Master, Kubernetes::Worker], hosts: "
            "[{name: a}]}}",
            "5:3: error: OpenShiftMaster runs OpenShift, and the spec has a Kubernetes cluster "
            "too. Give each cluster a spec of its own. [cluster-topology]",
        ),
        (
            "firewall: {etcd: {roles: [OpenShiftMaster], ports: [2379]}}",
            "2:52: error: This opens tcp 2379 (etcd clients) to the world. Give the rule sources, "
            "or other ports. [exposed-port]",
        ),
    ],
)
def test_native_ha(tmp_path, change, expected):
    assert told(refusal(tmp_path, f"extends: openshift-ha\n{change}\n")) == [expected]


@pytest.mark.parametrize(
    ("change", "expected"),
    [
        (
            "openshift: {version: '3.6'}",
            "23:3: error: OpenShift 3.6 cannot run under Pacemaker: openshift-ansible refuses it "
            "from 3.2 on, and its code is gone from 3.9. Use ha: native with a role that runs "
            "OpenShift::LoadBalancer, or version 3.1. [openshift-version]",
        ),
        (
            "openshift: {pacemaker: {vip: null}}",
            "23:3: error: Pacemaker needs a virtual address for the API. Set "
            "openshift.pacemaker.vip to a free address on the masters' network. [dead-endpoint]",
        ),
        (
            "openshift: {pacemaker: {vip: 192.0.2.11}}",
            "2:30: error: The address 192.0.2.11 is already that of master-0. Choose one that no "
            "host has. [repeated-host]",
        ),
        (
            "openshift: {pacemaker: {password: hunter2}}",
            "2:35: error: openshift.pacemaker.password must be a reference to a secret, but is "
            'text. Write it like {"from_env": "OPENSHIFT_CLUSTER_PASSWORD"}. [spec-schema]',
        ),
        (
            "openshift: {service_broker: true}",
            "2:13: error: OpenShift 3.1 has no service broker. Remove it, or use 3.6 or later. "
            "[openshift-version]",
        ),
    ],
)
def test_pacemaker(tmp_path, change, expected):
    assert told(refusal(tmp_path, f"extends: openshift-pacemaker\n{change}\n")) == [expected]


@pytest.mark.parametrize(
    ("change", "expected"),
    [
        (
            "roles: {Compute: {hosts: [{name: a}, {name: b}]}}",
            "2:19: error: GlusterFS would have 2 nodes, and keeps each volume on three. Give "
            "Compute at least 3 nodes in all. [glusterfs]",
        ),
        (
            "openshift: {glusterfs: null}",
            "9:3: error: Compute runs GlusterFS, and the spec does not say which disks it may "
            "take. List empty ones under openshift.glusterfs.devices, such as [/dev/vdb]. "
            "[glusterfs]",
        ),
        (
            "openshift: {glusterfs: {devices: [/dev/vda]}}",
            "2:35: error: /dev/vda is a host's first disk, which usually holds its system. Name "
            "an empty disk. If this is one, write its path under /dev/disk/. [glusterfs]",
        ),
        (
            "openshift: {vars: {openshift_storage_glusterfs_wipe: true}}",
            "2:20: error: openshift_storage_glusterfs_wipe is composed from another part of the "
            "spec. Set openshift.glusterfs.wipe. [openshift-variable]",
        ),
        (
            "openshift: {version: '3.9', vars: {openshift_storage_glusterfs_storageclass_default: "
            "false}}",
            "2:36: error: The broker of OpenShift 3.9 claims a volume from the default storage "
            "class, and the cluster would have none. Remove this variable. [service-broker]",
        ),
    ],
)
def test_glusterfs_and_the_broker(tmp_path, change, expected):
    assert told(refusal(tmp_path, f"extends: openshift-gluster\n{change}\n")) == [expected]


def test_a_section_without_a_cluster(tmp_path):
    assert told(refusal(tmp_path, "extends: overcloud-minimal\nopenshift: {version: '3.11'}")) == [
        "2:1: error: The openshift section has no effect: no role runs an OpenShift service. Add "
        "OpenShift::Master and OpenShift::Worker to roles, or remove the section. "
        "[openshift-unused]"
    ]
