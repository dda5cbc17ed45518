"""The release's own `overcloud deploy`, up to the request that it sends to Heat."""

import contextlib
import io
import logging
import os
import re
import sys
import traceback
from pathlib import Path
from unittest import mock

import yaml

from tests.deploy.harness import layouts, playbooks
from tests.deploy.harness.cloud import UNDERCLOUD
from tests.deploy.harness.undercloud import SCRATCH
from tests.heat.harness import RefusedError
from tests.heat.harness.requests import Request

# Libraries for services that no deploy gets as far as.
for _library in (
    "ansible_runner",
    "mistral_lib",
    "tripleo_common.actions",
    "tripleo_common.actions.config",
    "tripleo_common.utils.safe_import",
    "validations_libs",
    "validations_libs.validation_actions",
):
    sys.modules[_library] = mock.MagicMock()

# Upstream's data files lie under the prefix.
with mock.patch.object(sys, "prefix", "/usr"):
    from tripleo_common.image import image_uploader, kolla_builder
    from tripleoclient import utils
    from tripleoclient.v1 import overcloud_deploy

_PROVISIONING = re.compile(r"cli-overcloud-(network|network-vip|node)-(un)?provision\.yaml")


class Stop(BaseException):
    """Carries a request or a refusal past the client's own handlers."""


def request_to_heat(arguments):
    """None if the command ends well without one, as under --dry-run."""
    _stand_in_for_registries_and_logins()
    logging.basicConfig(level=logging.WARNING, format="%(message)s", force=True)
    application = mock.MagicMock()
    application.client_manager.tripleoclient.object_store = UNDERCLOUD.swift
    command = overcloud_deploy.DeployOvercloud(application, mock.Mock(verbose_level=1, debug=False))
    with contextlib.redirect_stderr(io.StringIO()) as usage:
        try:
            parsed = command.get_parser("openstack overcloud deploy").parse_args(arguments)
        except SystemExit:
            raise RefusedError("client", usage.getvalue().splitlines()[-1]) from None
    try:
        command.take_action(parsed)
    except Stop as stop:
        if isinstance(stop.args[0], RefusedError):
            raise stop.args[0] from None
        return stop.args[0]
    except Exception as error:
        traceback.print_exc()
        raise RefusedError("client", f"{type(error).__name__}: {error}") from None
    return None


def stand_in_for_ephemeral_heat(job, outcome):
    """Wallaby and Zed provision with Ansible, then start a Heat of their own."""

    def send(_clients, stack, template, files, environment_files, *_rest):
        raise Stop(Request(template, {}, files, environment_files, stack))

    def run_playbook(playbook, inventory, playbook_dir, extra_vars=None, **_options):
        name = os.path.basename(playbook)
        try:
            if _PROVISIONING.fullmatch(name):
                _provision(os.path.join(playbook_dir, playbook), extra_vars, outcome)
            elif name == "cli-overcloud-node-network-config.yaml" and job.reaches("layouts"):
                layouts.at_provisioning(inventory, outcome)
            else:
                print(f"Not run, as it logs in to the nodes: {playbook}")
        except RefusedError as error:
            raise Stop(error) from None

    utils.run_ansible_playbook = run_playbook
    utils.get_undercloud_host_entry = UNDERCLOUD.hosts_entry
    utils.archive_deploy_artifacts = mock.Mock()
    overcloud_deploy.DeployOvercloud.setup_ephemeral_heat = mock.Mock()
    overcloud_deploy.deployment.deploy_without_plan = send
    # oslo.log would set up a second time, for the client, what Heat has set up.
    overcloud_deploy.logging = mock.MagicMock()


def _provision(playbook, variables, outcome):
    if failure := playbooks.run(playbook, "localhost,", variables):
        raise RefusedError("provisioning", failure)
    for name, path in variables.items():
        if name.endswith("_deployed_path"):
            outcome.generated[os.path.basename(path)] = yaml.safe_load(Path(path).read_text())


def _stand_in_for_registries_and_logins():
    kolla_builder.detect_insecure_registries = mock.Mock(return_value={})
    image_uploader.get_undercloud_registry = lambda: f"{UNDERCLOUD.address}:8787"
    image_uploader.BaseImageUploader.discover_image_tags = mock.Mock(return_value={})
    image_uploader.BaseImageUploader.filter_images_with_labels = mock.Mock(return_value=[])
    Path(SCRATCH, "login.pub").write_text("unused")
    overcloud_deploy.DeployOvercloud.get_key_pair = mock.Mock(return_value=f"{SCRATCH}/login")
    # It only warns, and costs a second validation.
    overcloud_deploy.workflow_params.check_deprecated_parameters = mock.Mock()
