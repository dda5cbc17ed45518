"""Each node's NIC layout, as the release's own code writes it."""

import json
import re
from pathlib import Path
from unittest import mock

from tests.deploy.harness import os_net_config, playbooks
from tests.deploy.harness.cloud import UNDERCLOUD
from tests.deploy.harness.undercloud import SCRATCH
from tests.heat.harness import RefusedError
from tests.heat.harness.engine import admin_context, engine

_IN_SCRIPT = re.compile(r"echo '(.*)' > /etc/os-net-config/config.json")
_RENDERED = "rendered/{{ inventory_hostname }}"
_ROLE = {"import_role": {"name": "tripleo_network_config", "tasks_from": "os_net_config.yml"}}


def at_provisioning(inventory, outcome):
    folder = Path(SCRATCH, "provisioning")
    _write(folder / "inventory.yaml", inventory)
    _judge(_render(folder, "allovercloud", _ROLE, {}), outcome.provisioned_layouts)


def at_deploy_time(stack_name, outcome):
    folder = Path(SCRATCH, "config-download")
    outputs = outcome.outputs
    variables = _config_download(folder, stack_name, outcome)
    if "HostnameNetworkConfigMap" in outputs:
        texts = _from_scripts(folder, variables, outputs)
    else:
        # A node that has a layout keeps it, unless told otherwise.
        due = [
            host
            for host, own in variables.items()
            if host not in outcome.provisioned_layouts or own["network_config_update"]
        ]
        for host in due:
            config = outputs.get("RoleNetworkConfigMap", {}).get(variables[host]["role"])
            _write(folder / "from-heat" / host, config)
        from_heat = f"{folder}/from-heat/{{{{ inventory_hostname }}}}"
        task = {**_ROLE, "vars": {"tripleo_network_config_script_path": from_heat}}
        texts = _render(folder, due, task, outputs["RoleConfig"]["global_vars"])
    _judge(texts, outcome.deployed_layouts)


def _config_download(folder, stack_name, outcome):
    """Writes the inventory and its variables. Returns each host's."""
    from tripleo_common.inventory import TripleoInventory

    outputs = outcome.outputs
    by_host = {}
    for role, variables in outputs["RoleGroupVars"].items():
        from_services = outputs["RoleData"][role].get("ansible_group_vars") or {}
        _write(folder / "group_vars" / role, {**from_services, **variables})
        for host, own in (outputs["AnsibleHostVarsMap"][role] or {}).items():
            _write(folder / "host_vars" / host.lower(), own)
            by_host[host.lower()] = {**variables, **own, "role": role}
    heat = mock.Mock()
    heat.stacks.environment.return_value = outcome.environment
    heat.stacks.get.return_value.outputs = [
        {"output_key": name, "output_value": value} for name, value in outputs.items()
    ]
    with mock.patch("openstack.connection.Connection", return_value=UNDERCLOUD):
        TripleoInventory(
            session=UNDERCLOUD.session, hclient=heat, plan_name=stack_name, ansible_ssh_user="admin"
        ).write_static_inventory(str(folder / "inventory.yaml"))
    return by_host


def _from_scripts(folder, variables, outputs):
    """Train's Heat writes a script for Ansible to render. It holds the file, but for two names."""
    (folder / "scripts").mkdir()
    for host, config in outputs["HostnameNetworkConfigMap"].items():
        script = engine().show_software_config(admin_context(), config)["config"]
        (folder / "scripts" / host.lower()).write_text(script or "")
    task = {
        "template": {"src": "scripts/{{ inventory_hostname }}", "dest": f"{folder}/{_RENDERED}"}
    }
    texts = {}
    for host, script in _render(folder, list(variables), task, {}).items():
        if found := _IN_SCRIPT.search(script):
            own = variables[host]
            text = found[1].replace(': "bridge_name', f': "{own["neutron_physical_bridge_name"]}')
            texts[host] = text.replace("interface_name", own["neutron_public_interface_name"])
    return texts


def _render(folder, hosts, task, variables):
    """What the task writes, by host."""
    if not hosts:
        return {}
    (folder / "rendered").mkdir()
    _write(folder / "play.json", [{"hosts": hosts, "gather_facts": False, "tasks": [task]}])
    ours = {
        "nic_config_file": f"{folder}/{_RENDERED}",
        "tripleo_network_config_async_timeout": 0,
        "tripleo_network_config_hide_sensitive_logs": False,
    }
    if failure := playbooks.run(
        folder / "play.json",
        folder / "inventory.yaml",
        {**variables, **ours},
        left_out=["tripleo_os_net_config"],
    ):
        raise RefusedError("layouts", failure)
    return {path.name: path.read_text() for path in sorted(folder.glob("rendered/*"))}


def _judge(texts, layouts):
    layouts.update({host: os_net_config.judge(text) for host, text in texts.items()})
    for host, layout in layouts.items():
        if layout.error:
            raise RefusedError("layouts", f"os-net-config on {host}: {layout.error}")


def _write(path, data):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(json.dumps(data, default=str))
