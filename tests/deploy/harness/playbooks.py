"""Runs playbooks with the real Ansible, on this machine only.

A module runs in its task's own process. Packing it up for a new Python, which would then import
openstacksdk, takes a hundred times as long.
"""

import collections.abc
import contextlib
import io
import json
import os
import sys
import traceback
from concurrent import futures
from pathlib import Path
from unittest import mock

from tests.deploy.harness.cloud import UNDERCLOUD
from tests.deploy.harness.forking import in_fork
from tests.deploy.harness.undercloud import SCRATCH

_PLUGINS = "/usr/share/ansible/plugins"
# Ansible reads these as it is imported.
os.environ.update(
    ANSIBLE_LIBRARY=f"{_PLUGINS}/modules:{sys.prefix}/share/ansible/plugins/modules",
    ANSIBLE_LOCAL_TEMP="/home/ansible",
    ANSIBLE_REMOTE_TMP=SCRATCH,
    ANSIBLE_NO_TARGET_SYSLOG="true",
    ANSIBLE_INTERNAL_POLL_INTERVAL="0.01",
)

import ansible.module_utils  # noqa: E402
from ansible import context  # noqa: E402
from ansible.cli.playbook import PlaybookCLI  # noqa: E402
from ansible.errors import AnsibleError  # noqa: E402
from ansible.executor.playbook_executor import PlaybookExecutor  # noqa: E402
from ansible.module_utils import basic  # noqa: E402
from ansible.module_utils.common.json import AnsibleJSONEncoder  # noqa: E402
from ansible.plugins.action import ActionBase  # noqa: E402
from ansible.plugins.callback import CallbackBase  # noqa: E402
from ansible.plugins.loader import module_loader  # noqa: E402
from ansible.utils.unsafe_proxy import wrap_var  # noqa: E402

ansible.module_utils.__path__.append(f"{_PLUGINS}/module_utils")
# network_data_v2.py words its errors with a name that Python 3.10 dropped.
collections.Mapping = collections.abc.Mapping


class _Failures(CallbackBase):
    def __init__(self):
        super().__init__()
        self.messages = []

    def v2_runner_on_failed(self, result, ignore_errors=False):
        if not ignore_errors:
            parts = [result._result, *result._result.get("results", [])]
            said = [str(part[key]) for part in parts for key in ("msg", "error") if part.get(key)]
            self.messages.append(f"{result.task_name} ({result._host}): {' '.join(said)}")

    v2_runner_on_unreachable = v2_runner_on_failed


def run(playbook, inventory, variables, *, left_out=()):
    """None, or what the first task to fail said. The modules `left_out` succeed at once."""
    UNDERCLOUD.save()
    failure = in_fork(_play, str(playbook), str(inventory), variables, left_out)
    UNDERCLOUD.load()
    return failure


def _play(playbook, inventory, variables, left_out):
    def execute(action, module_name=None, module_args=None, task_vars=None, **_options):
        name = module_name or action._task.action
        if name in left_out:
            return {"changed": False}
        arguments = dict(action._task.args if module_args is None else module_args)
        action._update_module_args(name, arguments, task_vars or {})
        return wrap_var(_run_module(module_loader.find_plugin(name, ".py"), arguments))

    ActionBase._execute_module = execute
    local = {"ansible_connection": "local", "ansible_become": False}
    extra = json.dumps({**variables, **local}, default=str)
    command = PlaybookCLI(["ansible-playbook", "-f", "1", "-i", inventory, "-e", extra, playbook])
    command.parse()
    failures = _Failures()
    try:
        loader, hosts, variable_manager = command._play_prereqs()
        executor = PlaybookExecutor(context.CLIARGS["args"], hosts, variable_manager, loader, {})
        executor._tqm._stdout_callback = failures
        status = executor.run()
    except AnsibleError as error:
        return str(error)
    return next(iter(failures.messages), f"Ansible exited with {status}") if status else None


def _run_module(path, arguments):
    given = json.dumps({"ANSIBLE_MODULE_ARGS": arguments}, cls=AnsibleJSONEncoder)
    basic._ANSIBLE_ARGS = given.encode()
    UNDERCLOUD.load()
    with (
        contextlib.redirect_stdout(io.StringIO()) as printed,
        mock.patch("openstack.connection.Connection", return_value=UNDERCLOUD),
        mock.patch.object(futures, "ThreadPoolExecutor", _InLine),
    ):
        try:
            exec(compile(Path(path).read_bytes(), path, "exec"), {"__name__": "__main__"})
        except SystemExit:
            pass
        except Exception as error:
            traceback.print_exc()
            return {"failed": True, "msg": f"{type(error).__name__}: {error}"}
    UNDERCLOUD.save()
    return json.loads(printed.getvalue().splitlines()[-1])


class _InLine(futures.Executor):
    """Every run then hands out the same addresses."""

    def __init__(self, max_workers):
        if max_workers < 1:
            raise ValueError("max_workers must be greater than 0")

    def submit(self, function, /, *arguments, **options):
        future = futures.Future()
        try:
            future.set_result(function(*arguments, **options))
        except Exception as error:
            future.set_exception(error)
        return future
