"""A stand-in for the Mistral workflows that keep Train's plan and send it to Heat."""

import shutil
import subprocess
import sys
from pathlib import Path
from unittest import mock

import yaml
from heatclient.common import template_utils

from tests.deploy.harness.client import Stop, kolla_builder, overcloud_deploy, utils
from tests.deploy.harness.cloud import UNDERCLOUD
from tests.heat.harness.requests import Request

_PLAN = "plan-environment.yaml"
_IMAGES = "environments/containers-default-parameters.yaml"


def stand_in_for_mistral(outcome):
    plans = overcloud_deploy.plan_management
    plans.list_deployment_plans = mock.Mock(return_value=[])
    plans.create_plan_from_templates = _create
    plans.tarball = mock.Mock()
    overcloud_deploy.workflow_params.update_parameters = _update_parameters
    overcloud_deploy.workflow_params.invoke_plan_env_workflows = mock.Mock()
    overcloud_deploy.deployment.deploy_and_wait = _send
    overcloud_deploy.baremetal.deploy_roles = _no_metalsmith
    overcloud_deploy.DeployOvercloud._get_undercloud_host_entry = UNDERCLOUD.hosts_entry
    utils.get_stack = mock.Mock(return_value=None)
    merge = utils.process_multiple_environments

    def note_and_merge(files, *arguments, **options):
        outcome.environment_files = list(files)
        return merge(files, *arguments, **options)

    utils.process_multiple_environments = note_and_merge


def _no_metalsmith(*_arguments, **_options):
    raise SystemExit("the harness has no stand-in for Train's -b")


def _create(_clients, name, tree, roles, with_passwords, plan_file, networks, **_options):
    from tripleo_common.utils import passwords

    folder = shutil.copytree(tree, Path(UNDERCLOUD.swift.url, name), symlinks=True)
    overcloud_deploy.plan_management._upload_templates(
        UNDERCLOUD.swift, name, tree, roles, plan_file, networks
    )
    subprocess.run([sys.executable, "tools/process-templates.py"], cwd=folder, check=True)
    builder = kolla_builder.KollaImageBuilder(
        [kolla_builder.DEFAULT_TEMPLATE_FILE], kolla_builder.DEFAULT_TEMPLATE_DIR
    )
    images = builder.container_images_from_template()
    defaults = {key: image["imagename"] for image in images for key in image.get("params", [])}
    _write(name, _IMAGES, {"parameter_defaults": defaults})
    plan = _read(name, _PLAN)
    plan["environments"].append({"path": _IMAGES})
    plan["passwords"] = passwords.generate_passwords() if with_passwords else {}
    _write(name, _PLAN, plan)
    # The usual transport needs Swift's temporary URLs.
    _update_parameters(
        None, name, {"RootStackName": name, "SoftwareConfigTransport": "POLL_SERVER_HEAT"}
    )


def _update_parameters(_workflows, container, parameters):
    plan = template_utils.deep_update(_read(container, _PLAN), {"parameter_defaults": parameters})
    _write(container, _PLAN, plan)


def _send(_log, _clients, _stack, name, *_arguments, **_options):
    from tripleo_common.utils.plan import build_env_paths

    plan = _read(name, _PLAN)
    paths, _temporary = build_env_paths(UNDERCLOUD.swift, name, plan)
    _files, environment = template_utils.process_multiple_environments_and_files(paths)
    prepared = kolla_builder.container_images_prepare_multi(
        environment, _read(name, "roles_data.yaml"), dry_run=True
    )
    images = template_utils.deep_update(_read(name, _IMAGES), {"parameter_defaults": prepared})
    _write(name, _IMAGES, images)
    files, environment = template_utils.process_multiple_environments_and_files(paths)
    root = Path(UNDERCLOUD.swift.url, name, plan.get("template", "overcloud.yaml"))
    nested, template = template_utils.get_template_contents(str(root))
    raise Stop(Request(template, environment, {**nested, **files}, None, name))


def _read(container, name):
    return yaml.safe_load(UNDERCLOUD.swift.get_object(container, name)[1])


def _write(container, name, data):
    UNDERCLOUD.swift.put_object(container, name, yaml.safe_dump(data))
