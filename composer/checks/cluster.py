"""The findings that composer.cluster gives while a spec is composed."""

from __future__ import annotations

from composer.checks.rule import Rule

RULES = [
    Rule("host-count", "error", "A role's count disagrees with the number of its hosts."),
    Rule("host-name", "error", "A host's name is not a lower-case DNS name."),
    Rule(
        "host-address",
        "error",
        "The address of a host or load balancer is not one that a host can have.",
    ),
    Rule("repeated-host", "error", "Two hosts have the same name or the same address."),
    Rule(
        "firewall-rule",
        "error",
        "A firewall rule of the spec has a name, role, port, protocol or source that the release "
        "cannot act on.",
    ),
    Rule(
        "no-firewall",
        "warning",
        "A role of the cluster does not run TripleoFirewall, so its rules are never applied.",
    ),
    Rule(
        "exposed-port",
        "error",
        "A rule or a port setting would open a private port, such as etcd's, to every address.",
    ),
    Rule(
        "cluster-topology",
        "error",
        "The cluster has no master, no worker, or an even number of etcd members.",
    ),
    Rule(
        "cluster-network",
        "error",
        "The nodes cannot all reach each other on the chosen network or IP version.",
    ),
    Rule(
        "address-range",
        "error",
        "A pod or service range is invalid, overlaps the other one or the hosts, or is too small.",
    ),
    Rule(
        "tight-range",
        "warning",
        "Calico has fewer address blocks than nodes, or a range overlaps the default ctlplane.",
    ),
    Rule("dead-endpoint", "error", "Some node would look for the API where nothing answers."),
    Rule(
        "api-access",
        "warning",
        "Workers depend on one master of several, or Kubespray does not use a load balancer "
        "or proxy as the spec suggests.",
    ),
    Rule(
        "network-plugin",
        "error",
        "This Kubespray lacks the network plugin, or the plugin's settings exclude each other.",
    ),
    Rule("plugin-ports", "warning", "compose-env opens no ports for this network plugin."),
    Rule(
        "kubespray-variable",
        "error",
        "A Kubespray variable is set twice, belongs to another version, or has a value that "
        "cannot work.",
    ),
    Rule(
        "kubespray-lookalike",
        "warning",
        "A Kubespray variable looks misspelt, or holds a Jinja expression that will stay text.",
    ),
    Rule(
        "kubernetes-unused",
        "error",
        "The kubernetes section cannot take effect, or only some Kubernetes services use "
        "compose-env's templates.",
    ),
    Rule(
        "openshift-version",
        "error",
        "The version of OpenShift is unknown, or lacks what the spec asks for, such as Pacemaker "
        "after 3.1.",
    ),
    Rule(
        "openshift-variable",
        "error",
        "An openshift-ansible variable is composed from another part of the spec, belongs to "
        "another version, or has a value that cannot work.",
    ),
    Rule(
        "openshift-lookalike",
        "warning",
        "An openshift-ansible variable holds a Jinja expression that will stay text.",
    ),
    Rule(
        "openshift-secret",
        "error",
        "The openshift section holds a password, or a reference to one that cannot be followed.",
    ),
    Rule("openshift-unused", "error", "The openshift section, or a part of it, has no effect."),
    Rule(
        "glusterfs",
        "error",
        "A GlusterFS cluster has fewer than three nodes, no disks, or a host's first disk.",
    ),
    Rule(
        "service-broker",
        "error",
        "The service broker would lack its catalog or its volume.",
    ),
    Rule(
        "no-environment",
        "error",
        "This release's templates cannot install the OpenShift cluster. The outputs that stand "
        "alone still apply. A warning with `-o`, which writes those.",
    ),
    Rule(
        "heat-stack",
        "error",
        "The openstack section, or a host's address or disks, cannot be built on a cloud.",
    ),
    Rule("cannot-emit", "error", "The spec lacks what this kind of output is made from."),
]
