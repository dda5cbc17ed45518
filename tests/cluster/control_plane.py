"""etcd and three API servers, started from what Kubespray renders for a composed inventory.

They run as plain processes: there is no kubelet and no container engine.
"""

import shutil

import yaml

from tests.cluster.kubespray import with_facts

KUBERNETES = "1.34.3"
_ROLES = (
    "etcd_defaults",
    "network_plugin/calico_defaults",
    "kubernetes/kubeadm_common",
    "kubernetes/node",
    "kubernetes/control-plane",
    "kubespray_defaults",
)
_OF_MASTERS = {
    "etcd/templates/etcd.env.j2": "etcd.env",
    "etcd/templates/openssl.conf.j2": "openssl.conf",
    "etcd/templates/make-ssl-etcd.sh.j2": "make-ssl-etcd.sh",
    "kubernetes/control-plane/templates/kubeadm-config.v1beta4.yaml.j2": "kubeadm.yaml",
}
_OF_WORKERS = {"kubernetes/node/templates/loadbalancer/nginx.conf.j2": "nginx.conf"}
# Of all that kubeadm-setup.yml does, these only set facts.
_FACT_TASKS = ("Kubeadm | aggregate all SANs", "Set kubeadm_config_api_fqdn define")
_SHARED_KEYS = ("ca.crt", "ca.key", "sa.key", "sa.pub", "front-proxy-ca.crt", "front-proxy-ca.key")


def render(checkout, machine, inventory, folder, group):
    """Writes the files of one group's hosts, each in `folder`/its name."""
    setup = checkout.roles / "kubernetes/control-plane/tasks/kubeadm-setup.yml"
    masters = group == "kube_control_plane"
    facts = [task for task in yaml.safe_load(setup.read_text()) if task["name"] in _FACT_TASKS]
    files = [
        {
            "template": {
                "src": str(checkout.roles / source),
                "dest": f"{folder}/{{{{ inventory_hostname }}}}/{name}",
            }
        }
        for source, name in (_OF_MASTERS if masters else _OF_WORKERS).items()
    ]
    common = {
        "gather_facts": False,
        # A new cluster: its first health check fails.
        "vars": {"etcd_cluster_is_healthy": {"rc": 1}},
        "roles": [checkout.settings_of(machine.root, *_ROLES)],
    }
    plays = [
        {**common, "hosts": "all", "tasks": [{"import_role": {"name": "network_facts"}}]},
        {**common, "hosts": group, "tasks": [*(facts if masters else ()), *files]},
    ]
    checkout.play(machine, with_facts(inventory), plays)


def make_certificates(masters):
    first = masters[0]
    names = " ".join(master.name for master in masters)
    first.run(
        *("bash", first.root / "make-ssl-etcd.sh", "-f", first.root / "openssl.conf"),
        *("-d", first.root / "etc/ssl/etcd/ssl"),
        variables={"MASTERS": names, "HOSTS": names},
    )
    for master in masters:
        keys = master.root / "etc/kubernetes/ssl"
        keys.mkdir(parents=True)
        if master is not first:
            shutil.copytree(first.root / "etc/ssl", master.root / "etc/ssl")
            for name in _SHARED_KEYS:
                shutil.copy(first.root / "etc/kubernetes/ssl" / name, keys)
        for phase in ("certs all", "kubeconfig super-admin", "control-plane apiserver"):
            options = ("--rootfs", master.root, "--config", "/kubeadm.yaml")
            master.run("kubeadm", "init", "phase", *phase.split(), *options)


def start_master(master):
    def within(text):
        return text.replace("=/etc/", f"={master.root}/etc/").replace(
            "=/var/", f"={master.root}/var/"
        )

    lines = within((master.root / "etcd.env").read_text()).splitlines()
    settings = dict(line.split("=", 1) for line in lines if line.startswith("ETCD_"))
    master.start("etcd", "etcd", variables=settings)
    manifest = master.root / "etc/kubernetes/manifests/kube-apiserver.yaml"
    (container,) = yaml.safe_load(manifest.read_text())["spec"]["containers"]
    master.start("kube-apiserver", *map(within, container["command"]))


def start_proxy(worker):
    # Debian builds the stream module apart.
    settings = f"load_module /usr/lib/nginx/modules/ngx_stream_module.so; pid {worker.root}/pid;"
    worker.start(
        "nginx", "nginx", "-c", worker.root / "nginx.conf", "-g", f"daemon off; {settings}"
    )
