"""NIC layouts for Ansible, which Heat passes on by name without opening them."""

from __future__ import annotations

import os
from collections.abc import Iterator

from composer.checks.given import parameter
from composer.checks.parameters.lookup import lookup_of
from composer.checks.rule import Problem
from composer.checks.usage import file_name
from composer.deployment.deployment import Deployment


def missing_layouts(deployment: Deployment) -> Iterator[Problem]:
    files = deployment.files
    for role in deployment.roles if deployment.catalog.whole else ():
        name = f"{role.name}NetworkConfigTemplate"
        setting, given = deployment.setting(name), parameter(deployment, name)
        if not setting or given.stock or name not in lookup_of(deployment).active:
            continue
        if not isinstance(given.value, str) or role.nodes <= 0:
            continue
        location = files.locate(given.value, setting.layer.location)
        if not os.path.isabs(given.value):
            if files.exists(location):
                message = f"Ansible does not look for {name} beside this file."
                yield given.problem(message, "Write its whole path on the undercloud.", "warning")
        elif not files.exists(location):
            # Any other folder may well be on the undercloud.
            mapped = deployment.command.path_map.local(given.value) != os.path.normpath(given.value)
            if mapped or os.path.isdir(os.path.dirname(files.absolute(location))):
                message = f"{name} names {file_name(location)}, which does not exist."
                yield given.problem(message, files.fix_for_missing(location), "warning")
