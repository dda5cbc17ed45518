"""One deploy, from the command line to the nodes' NIC layouts."""

import os
import sys
import time
from pathlib import Path

import oslo_i18n

from tests.deploy.harness import client, cloud, filesystem, layouts, plan, script
from tests.deploy.harness.outcome import Outcome
from tests.deploy.harness.undercloud import SCRATCH
from tests.heat.harness import RefusedError, requests, speed
from tests.heat.harness.engine import create_tables, engine

# Later underclouds have neither Mistral nor Nova, and their Heat knows no other service.
_WITH_PLANS = "train"


def prepare(release, *, shortcuts):
    """What every deploy of the release shares."""
    engine()
    # Heat turns it on for the whole process, and the client adds texts together.
    oslo_i18n.enable_lazy(False)
    if shortcuts:
        speed.speed_up()
    if release == _WITH_PLANS:
        from tests.deploy.harness import cloud_resources

        cloud_resources.register()


def deploy(release, job):
    filesystem.move_in(job.site)
    log = Path(SCRATCH, "log")
    with log.open("a") as stream:
        os.dup2(stream.fileno(), 1)
        os.dup2(stream.fileno(), 2)
    outcome = Outcome()
    try:
        _attempt(release, job, outcome)
    except RefusedError as error:
        outcome.refusal = error.refusal
    sys.stdout.flush()
    outcome.log = log.read_text(errors="replace")
    outcome.cpu_seconds = round(sum(os.times()[:4]), 1)
    return outcome


def _attempt(release, job, outcome):
    arguments = script.deploy_arguments(job.script) if job.script else job.arguments
    cloud.UNDERCLOUD.start(job)
    create_tables()
    if release == _WITH_PLANS:
        plan.stand_in_for_mistral(outcome)
    else:
        client.stand_in_for_ephemeral_heat(job, outcome)
    request = client.request_to_heat(arguments)
    if request is None or not job.reaches("validation"):
        return
    outcome.environment_files = request.environment_files or outcome.environment_files
    if not job.reaches("creation"):
        outcome.environment = requests.validated_environment(request)
        return
    start = time.perf_counter()
    outcome.environment, outcome.outputs, outcome.output_errors = requests.create(request)
    outcome.creation_seconds = time.perf_counter() - start
    if job.reaches("layouts"):
        layouts.at_deploy_time(request.stack_name, outcome)
