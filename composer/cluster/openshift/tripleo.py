"""What keeps a TripleO deploy from installing a cluster that is sound in itself."""

from composer.base.document import leaves
from composer.base.findings import Finding
from composer.base.jinja import holds_jinja
from composer.base.wording import listed
from composer.cluster.faults import NO_ENVIRONMENT, Faults
from composer.cluster.groups import is_listed, member_roles, off_network
from composer.cluster.model import Cluster
from composer.cluster.openshift.flows import STORAGE_NETWORK
from composer.cluster.openshift.front import HOSTNAME
from composer.cluster.openshift.model import OpenShiftCluster
from composer.cluster.openshift.placement import ALL_IN_ONE, GROUP_VARIABLE, INFRA_ONLY
from composer.cluster.openshift.section import OpenShiftSection
from composer.cluster.openshift.storage import APPLICATIONS, REGISTRY
from composer.cluster.secrets import VAULT, secrets_in
from composer.spec.openshift import (
    BALANCER,
    ETCD,
    GLUSTERFS,
    INFRA,
    PREFIX,
    SECTION,
    OpenShiftRoles,
)
from composer.templates.releases import RELEASES
from composer.templates.releases.nodes import OpenShiftDeploy

_BALANCED_PORT = 8443
_WITHOUT = {
    ETCD: ("{} runs etcd on the masters only.", f"Remove {ETCD}."),
    GLUSTERFS: ("{} has no GlusterFS service.", "Use Rocky or Stein."),
    BALANCER: (
        "On {}, TripleO's HAproxy does not balance OpenShift.",
        "Use Rocky or Stein, or remove the role and name an existing balancer in hostname.",
    ),
}


def is_balanced(cluster: Cluster, deploy: OpenShiftDeploy | None) -> bool:
    """Whether TripleO's own HAproxy runs, and serves the API and the routers."""
    running = any("HAproxy" in role.enabled for role in cluster.spec.roles if role.nodes)
    return running and deploy is not None and BALANCER in deploy.services


def obstacles(
    cluster: Cluster, openshift: OpenShiftCluster, roles: OpenShiftRoles, section: OpenShiftSection
) -> tuple[Finding, ...]:
    faults, release, deploy = Faults(cluster.spec.source), cluster.spec.release, roles.deploy
    installed = {r.title: r.nodes.openshift.version for r in RELEASES.values() if r.nodes.openshift}
    if deploy is None:
        releases = listed(installed, "or")
        message = f"{release.title} has no OpenShift services, so TripleO cannot install it."
        place = (SECTION,) if SECTION in cluster.spec.source.data else ("roles",)
        faults.error(
            NO_ENVIRONMENT, place, message, f"For an environment, use {releases}.", at_key=True
        )
    elif deploy.version != (wanted := section.version.name):
        message = f"{release.title} installs OpenShift {deploy.version}, not {wanted}."
        fitting = [title for title, version in installed.items() if version == wanted]
        fix = f"Use {listed(fitting, 'or')}." if fitting else "Install it with openshift-ansible."
        faults.error(NO_ENVIRONMENT, (SECTION, "version"), message, fix)
    else:
        _check_services(cluster, roles, deploy, faults)
        _check_api(cluster, openshift, section, faults)
        _check_variables(section, faults)
        if deploy.node_groups:
            _check_networks(cluster, faults)
            _check_glusterfs(cluster, openshift, faults)
        elif section.get("labels"):
            message = f"{release.title} gives every node the same labels."
            faults.error(
                NO_ENVIRONMENT, (SECTION, "labels"), message, "Remove labels.", at_key=True
            )
    return tuple(faults.findings)


def _check_services(
    cluster: Cluster, roles: OpenShiftRoles, deploy: OpenShiftDeploy, faults: Faults
) -> None:
    title = cluster.spec.release.title
    for role in member_roles(cluster):
        for job, written in roles.jobs[role.name].items():
            needed = deploy.services.get(job, ())
            off = [s for s in needed if s not in role.enabled and (PREFIX in s or job == BALANCER)]
            if job not in deploy.services:
                message, fix = _WITHOUT[job][0].format(title), _WITHOUT[job][1]
            elif off:
                message = f"{role.name} needs {listed(off)}, which the spec turns off."
                fix = "Leave it in the role and in the registry."
            elif job == INFRA and "HAproxy" in role.enabled and BALANCER in deploy.services:
                message = f"HAproxy and the router would both need ports 80 and 443 on {role.name}."
                fix = f"Remove HAproxy from the role, or run {INFRA} on another one."
            else:
                continue
            faults.findings.append(NO_ENVIRONMENT.finding(written.position, job, message, fix))


def _check_api(
    cluster: Cluster, openshift: OpenShiftCluster, section: OpenShiftSection, faults: Faults
) -> None:
    if not is_balanced(cluster, openshift.deploy):
        return
    if section.value("openshift_master_api_port") != _BALANCED_PORT:
        message = f"TripleO's HAproxy looks for the API on port {_BALANCED_PORT}."
        path = section.path("openshift_master_api_port")
        faults.error(NO_ENVIRONMENT, path, message, "Remove this variable.")
    behind = cluster.members(cluster.groups["lb"])
    if behind and not openshift.balanced_by_tripleo and HOSTNAME not in openshift.variables:
        message = "TripleO does not send all-in-one masters to its virtual address."
        fix = "Set openshift.hostname to a name for that address."
        faults.error(NO_ENVIRONMENT, (SECTION, "hostname"), message, fix, at_key=True)


def _check_variables(section: OpenShiftSection, faults: Faults) -> None:
    path = (SECTION, "vars")
    for secret in (secret for secret in secrets_in(section.vars) if secret.store == VAULT):
        message = "A TripleO deploy cannot open an Ansible vault."
        faults.error(NO_ENVIRONMENT, (*path, *secret.path), message, "Use from_env.", at_key=True)
    for steps, leaf in leaves(section.vars):
        if any(map(holds_jinja, (*steps, leaf))):
            message = f"A TripleO deploy would run the text of {steps[0]} as a Jinja template."
            faults.error(
                NO_ENVIRONMENT, (*path, *steps), message, "Write it without {{, {% and {#."
            )


def _check_networks(cluster: Cluster, faults: Faults) -> None:
    members = member_roles(cluster)
    storing = [role for role in members if role.name in cluster.disks]
    for network, roles in ((cluster.network, members), (STORAGE_NETWORK, storing)):
        usual = network in ("internal_api", STORAGE_NETWORK) and network in cluster.spec.networks
        for role in off_network(roles, network) if usual or is_listed(cluster, network) else ():
            message = f"{role} would have no address on the {network} network."
            fix = "Start the role with `from: Compute`, or add the network in the roles file."
            faults.error(NO_ENVIRONMENT, ("roles", role), message, fix, at_key=True)


def _check_glusterfs(cluster: Cluster, openshift: OpenShiftCluster, faults: Faults) -> None:
    """The templates tell the two GlusterFS clusters apart by the name of the node group."""
    names = {role: openshift.placement[role][GROUP_VARIABLE] for role in cluster.disks}
    theirs = {
        APPLICATIONS: {role for role, name in names.items() if name != INFRA_ONLY},
        REGISTRY: {role for role, name in names.items() if name in (INFRA_ONLY, ALL_IN_ONE)},
    }
    # Where both have the same nodes, openshift-ansible makes one cluster.
    if theirs[APPLICATIONS] == theirs[REGISTRY]:
        return
    for role, name in names.items():
        ours = {key for key, group in cluster.groups.items() if role in group.roles}
        if ours & theirs.keys() != {key for key in theirs if role in theirs[key]}:
            message = f"As {name}, {role} would join the wrong GlusterFS cluster in a deploy."
            fix = f"Remove {GLUSTERFS} from the role, or give it another node group."
            faults.error(NO_ENVIRONMENT, ("roles", role), message, fix, at_key=True)
